"""A roster's row of headings: where it is, and which columns hold no trait."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ledger import limits
from ledger.rules.names import spaced

Row = tuple[int, Sequence[str]]  # Its number in its file, and its cells.
NAME, PLAYER, NPC, TRAIT = "Name", "Player", "NPC", "trait"

# On a form that also asks for the character's name, these ask for that of whoever fills it in.
_ANYONES = {"name", "names", "fullname"}
_SENDERS = _ANYONES | {"yourname", "deinname"}
_CHARACTERS = {"charactername", "character'sname", "yourcharacter'sname", "nameofcharacter"}
_CHARACTERS |= {"yourcharactername", "charaktername"}
_HEADINGS = {
    heading: role
    for role, headings in {
        NAME: {*_ANYONES, *_CHARACTERS, "character", "characters", "charakter", "figur"},
        PLAYER: {"player", "players", "playername", "player'sname", "playedby", "spielername"}
        | {"spieler", "spielerin", "spieler/in", "spieler*in", "spieler:in"},
        NPC: {"npc", "nsc"},
    }.items()
    for heading in headings
}
_EDGES = " \t\n\r\xa0\u2007\u2009\u202f\u3000\u200b\u200e\u200f\u2060\ufeff"
_NOTHING = re.compile(r":?[-–—]+:?|[nN]/[aA]|NA|NULL|null|NaN|\\N")


@lru_cache(maxsize=1024)
def clean(cell: str) -> str:
    cell = cell.strip(_EDGES)
    return "" if _NOTHING.fullmatch(cell) else cell


def label_of(heading: str) -> str:
    return " ".join(heading.split()).rstrip(":*? ")


def _key(heading: str) -> str:
    if len(heading) > limits.NAME:
        return ""
    return spaced(label_of(clean(heading))).removeprefix("whatis").removeprefix("what's")


def find_headings(rows: Iterable[Row]) -> tuple[int, int] | None:
    """The index of the row of headings, and how many it has. A lone “Name” may be a title."""
    lone, passed = None, 0
    for index, (_, cells) in enumerate(rows):
        filled = [*filter(None, cells)]
        if any(_HEADINGS.get(_key(cell)) == NAME for cell in filled):
            if (count := sum(1 for cell in filled if clean(cell))) > 1:
                return index, count
            lone = lone or (index, count)
        if (passed := passed + len(filled)) > limits.ROSTER_PREAMBLE:
            break
    return lone


def roles_of(headings: Sequence[str]) -> list[str]:
    """What each column holds. Any that is not known is taken for a trait."""
    keys = [*map(_key, headings)]
    roles = [_HEADINGS.get(key, TRAIT) for key in keys]
    if not _CHARACTERS.isdisjoint(keys):
        for at in (at for at, key in enumerate(keys) if key in _SENDERS):
            roles[at] = TRAIT if PLAYER in roles else PLAYER
    return roles


def asks_senders_name(heading: str) -> bool:
    return _key(heading) in _SENDERS


def trait_labels(heading: str) -> list[str]:
    """The ways to read a heading. A form heads each row of a grid as in Abilities [Fencing]."""
    _, bracket, row = heading.rpartition("[")
    labels = [heading, row[:-1].strip()] if bracket and row.endswith("]") else [heading]
    return [label[: 2 * limits.NAME] for label in labels]
