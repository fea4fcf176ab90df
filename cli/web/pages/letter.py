"""A letter as a file: plain text to paste into a message, or a page to print."""

import textwrap
from typing import Literal

from cli.terminal import screen
from cli.web.pages.handout import file_name
from cli.web.pages.page import render_letter
from ledger.rules.state import Character
from projections.teller import Fields, listed

Form = Literal["text", "html"]
_WIDTH = 72
_NOTHING = "There is nothing to tell."


def worded(letter: Fields) -> Fields:
    """The headings and items that the file, the console and her phone all show."""

    def item(text: str, *rulings: str) -> Fields:
        lines, *ruled = (typed.strip().expandtabs(4).splitlines() for typed in (text, *rulings))
        return {"lines": lines, "rulings": ruled}

    several = len({*letter["characters"], *(note["name"] for note in letter["notes"])}) > 1
    sections = {"Your doings": [item(one["text"], *one["rulings"]) for one in letter["results"]]}
    for note in letter["notes"]:
        heading = f"What befell {note['name'] if several else 'you'}"
        sections.setdefault(heading, []).append(item(note["text"]))
    sections["Secrets that you were told"] = [*map(item, letter["told"])]
    sections["What everyone knows"] = [*map(item, letter["narration"])]
    night = letter["session"]
    return {
        "title": letter["title"],
        "when": f"Since night {night}" if night else "The story so far",
        "to": listed(letter["characters"]),
        "sections": [{"heading": name, "items": its} for name, its in sections.items() if its],
        "nothing": "" if any(sections.values()) else _NOTHING,
    }


def letter_file(letter: Fields, character: Character, form: Form) -> tuple[str, str]:
    """Its name, and what it holds."""
    words = worded(letter)
    name = f"letter-{letter['session']}-{file_name(character, 'txt' if form == 'text' else form)}"
    return name, _text(words) if form == "text" else render_letter(words)


def _text(words: Fields) -> str:
    lines = _wrapped([f"To {words['to']}", f"{words['title']}: {words['when']}", "Private."], "")
    for section in words["sections"]:
        heading = screen.safe(section["heading"])
        lines += ["", heading, "=" * min(len(heading), _WIDTH)]
        for item in section["items"]:
            first, *rest = _wrapped(item["lines"] or [""], "  ")
            lines += ["", f"* {first[2:]}", *rest]
            for ruling in item["rulings"]:
                lines += _wrapped(ruling, "  > ")
    lines += ["", words["nothing"]] * bool(words["nothing"])
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _wrapped(lines: list[str], indent: str) -> list[str]:
    room = _WIDTH - len(indent)
    wrapped = (textwrap.wrap(screen.safe(line), room, break_on_hyphens=False) for line in lines)
    return [indent + part for parts in wrapped for part in parts or [""]]
