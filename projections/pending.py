"""Who has to act and on what, at one entry and as that changes from entry to entry."""

from collections.abc import Collection, Iterator
from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from projections.games import Game, Pending
from projections.games.common import asked_for
from projections.teller import Teller, listed


class Item(NamedTuple):
    entry: int
    kind: str
    who: str
    text: str


def _business(teller: Teller, game: Game) -> Iterator[Pending]:
    state, sheets = teller.state, teller.ruleset.sheets
    for at, ask in state.asks.items():
        yield at, "approval", [ask.who], f"approve {asked_for(ask, teller)}"
    yield from game.pending(teller)
    for character in state.characters.values():
        if not character.retired and (lacking := sheets.lacking(state, character.id)):
            text = f"complete the unfinished sheet with {' and '.join(lacking)}"
            yield character.id, "unfinished", [character.id], text


def pending(teller: Teller, game: Game, of: Collection[int] | None = None) -> set[Item]:
    """All of it, or only what waits for one `of` some characters."""
    if of is not None:
        teller = _with_rulings(teller, set())
    return {
        Item(entry, kind, listed(map(teller.name, who), "or") or "GM", text)
        for entry, kind, who, text in _business(teller, game)
        if of is None or any(one in of for one in who)
    }


def _with_rulings(teller: Teller, rulings: set[int]) -> Teller:
    narrowed = copy(teller)
    narrowed.state = replace(teller.state, rulings=rulings)
    return narrowed


class Business:
    """Follows a teller whose state moves on.

    Rulings that are never given pile up, so each is put into words only as it comes or goes.
    """

    def __init__(self, teller: Teller, game: Game) -> None:
        self._teller = teller
        self._game = game
        self._others = self._items(set())
        self._rulings: dict[int, set[Item] | None] = dict.fromkeys(teller.state.rulings)

    def changes(self, reworded: bool = False) -> tuple[set[Item], set[Item]]:
        """What has gone, and what has come. `reworded` says that a name may have changed."""
        awaited, others = self._teller.state.rulings, self._items(set())
        before, after, self._others = self._others, set(others), others
        for seq in set(self._rulings) if reworded else self._rulings.keys() - awaited:
            before |= self._rulings.pop(seq) or self._items({seq}) - others
        for seq in awaited - self._rulings.keys():
            self._rulings[seq] = items = self._items({seq}) - others
            after |= items
        return before - after, after - before

    def _items(self, rulings: set[int]) -> set[Item]:
        return pending(_with_rulings(self._teller, rulings), self._game)
