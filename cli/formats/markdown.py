"""The log as Markdown: a story to paste into a forum, in which users' text stays text."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from cli.terminal import screen
from projections import Entry, times
from projections.games.common.wording import Wording
from projections.teller import Fields, listed

# Entities where a backslash is not heeded everywhere; "@" would summon a forum's users.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "&#64;"})
_MARKUP = re.compile(r"[\\`*_\[\]{}|~^$]|:(?=//)|(?<=www)\.", re.IGNORECASE)
# What starts a heading, a list or a rule, but only at the beginning of a line.
_BLOCK = re.compile(r"^(?=[#+=-])|^\d+(?=[.)])")
_FEW = 6


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", screen.safe(text)).translate(_ENTITIES)


def _item(entry: Entry) -> str:
    text = escape(entry.text)
    if entry.voided is not None:
        text = f"~~{text}~~ Voided at #{entry.voided}."
    return f"- **#{entry.entry}** {text}{f' *({entry.grade})*' if entry.grade else ''}"


def _routine(entry: Entry, wording: Wording) -> tuple[str, str | None] | None:
    """The same for entries of which the reader can see little but whose they are."""
    plain = entry.hidden and entry.voided is None and not entry.fields.get("purpose")
    return (entry.type, entry.grade) if plain and entry.type in wording.routine else None


def _items(entries: Iterable[Entry], wording: Wording) -> Iterator[str]:
    for routine, group in groupby(entries, lambda entry: _routine(entry, wording)):
        alike = list(group)
        if routine and len(alike) > _FEW:
            first, *rest = alike
            names = escape(listed(entry.characters[0] for entry in rest))
            yield _item(first)
            yield f"- **#{rest[0].entry} to #{rest[-1].entry}** Likewise, sealed, for {names}."
        else:
            yield from map(_item, alike)


def story_lines(
    title: str, entries: Iterable[Entry], receipt: str, wording: Wording
) -> Iterator[str]:
    """Each ends in a newline."""
    yield _title(title)
    for session, group in groupby(entries, lambda entry: entry.session):
        told = list(group)
        yield _heading(session, told[0].time) + "\n"
        yield from (f"{item}\n" for item in _items(told, wording))
    yield _source(receipt)


def recap_lines(recap: Fields, receipt: str) -> Iterator[str]:
    """Narration stands in paragraphs, with lists of results between them."""
    yield _title(recap["title"])
    for session in recap["sessions"]:
        yield _heading(session["session"], session["time"])
        for narrated, lines in groupby(session["lines"], lambda line: line["kind"] == "narration"):
            if narrated:
                parts = (part for line in lines for part in re.split(r"\n\s*\n", line["text"]))
                yield from (f"\n{_plain(part)}\n" for part in parts if part.strip())
            else:
                yield "\n"
                yield from map(_result, lines)
    if not recap["sessions"]:
        yield "\nThere is nothing to tell yet.\n"
    yield _source(receipt)


def _result(line: Fields) -> str:
    if line["kind"] == "ruling":
        return f"- *{_plain(line['text'])}*\n"
    rulings = "".join(f" *{_plain(ruling)}*" for ruling in line["rulings"])
    return f"- {_plain(line['text'])}{rulings}\n"


def _plain(text: str) -> str:
    """On one line, which it may begin."""
    return _BLOCK.sub(r"\g<0>\\", escape(" ".join(text.split())))


def _title(title: str) -> str:
    return "# " + re.sub("#$", "&#35;", escape(title)) + "\n"


def _heading(session: int, time: str) -> str:
    name = f"Session {session}" if session else "Before the first session"
    return f"\n## {name}\n\n*{times.day(time)}, {times.clock(time)} {times.zone(time)}*\n"


def _source(receipt: str) -> str:
    return f"\nFrom the signed log with the receipt `{receipt}`.\n"
