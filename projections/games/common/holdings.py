"""What a game reads off the public state. It is the same for every viewer."""

from collections.abc import Sequence
from typing import Any, NamedTuple

Pool = dict[str, Any]  # One character's counters by name: numbers, or the game's own JSON values.


class Held(NamedTuple):
    who: int
    cards: Sequence[str]  # Their refs.


class Balance(NamedTuple):
    """One counter that has a statement, such as willpower."""

    pool: str
    value: int
    most: int | None


class Due(NamedTuple):
    """Something that an entry waits for. An entry has at most one of each kind."""

    entry: int
    kind: str  # "approval", "ruling" and "unfinished" are taken: every game has them.
    who: Sequence[int] = ()  # The characters who may act; none for the GM.
    detail: Any = None  # What its sentence needs of the state. Later entries must not alter it.
