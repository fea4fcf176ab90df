"""The log as Markdown: a story to paste into a forum, in which users' text stays text."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from cli.terminal import screen
from projections import Entry
from projections.games.common.wording import Wording
from projections.teller import listed

# Entities where a backslash is not heeded everywhere; "@" would summon a forum's users.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "&#64;"})
_MARKUP = re.compile(r"[\\`*_\[\]{}|~^$]|:(?=//)|(?<=www)\.", re.IGNORECASE)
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
    yield "# " + re.sub("#$", "&#35;", escape(title)) + "\n"
    for session, told in groupby(entries, lambda entry: entry.session):
        yield f"\n## {f'Session {session}' if session else 'Before the first session'}\n\n"
        yield from (f"{item}\n" for item in _items(told, wording))
    yield f"\nFrom the signed log with the receipt `{receipt}`.\n"
