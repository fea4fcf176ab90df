"""Who has to act and on what, at one entry and as that changes from entry to entry."""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from projections.games import Game
from projections.games.common import asked_for
from projections.teller import Teller


class Item(NamedTuple):
    entry: int
    kind: str
    who: str
    text: str


def approvals(teller: Teller) -> Iterator[Item]:
    for at, ask in teller.state.asks.items():
        yield Item(at, "approval", teller.name(ask.who), f"approve {asked_for(ask, teller)}")


def pending(teller: Teller, game: Game) -> set[Item]:
    state, sheets = teller.state, teller.ruleset.sheets
    items = {*approvals(teller), *map(Item._make, game.pending(teller))}
    for character in state.characters.values():
        if not character.retired and (lacking := sheets.lacking(state, character.id)):
            text = f"complete the unfinished sheet with {' and '.join(lacking)}"
            items.add(Item(character.id, "unfinished", character.name, text))
    return items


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
        narrowed = copy(self._teller)
        narrowed.state = replace(narrowed.state, rulings=rulings)
        return pending(narrowed, self._game)
