"""Who has to act and on what, at one entry and as that changes from entry to entry."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from ledger.rules.ruleset import Ruleset
from ledger.rules.state import State
from projections.folds.fold import Fold
from projections.games.common.game import Game
from projections.games.common.holdings import Due
from projections.history import Step
from projections.teller import Teller, listed

_RULING = "ruling"


class Item(NamedTuple):
    """What is due, in words."""

    entry: int
    kind: str
    who: str
    text: str


def _business(state: State, ruleset: Ruleset, game: Game) -> Iterator[Due]:
    """All that is due, but for rulings."""
    for at, ask in state.asks.items():
        yield Due(at, "approval", [ask.who], ask)
    yield from game.due(state)
    for character in state.characters.values():
        if not character.retired and (lacking := ruleset.sheets.lacking(state, character.id)):
            yield Due(character.id, "unfinished", [character.id], lacking)


def _rulings(entries: Iterable[int]) -> list[Due]:
    return [Due(seq, _RULING) for seq in entries]


def worded(dues: Iterable[Due], game: Game, teller: Teller) -> set[Item]:
    """It leaves out a ruling that this viewer cannot tell is needed."""
    items = set()
    for due in dues:
        if due.kind != _RULING:
            who = listed(map(teller.name, due.who), "or") or "GM"
            items.add(Item(due.entry, due.kind, who, game.sentences.task(due, teller)))
        elif ruling := game.sentences.ruling_due(due.entry, teller):
            items.add(Item(due.entry, ruling[0], "GM", ruling[1]))
    return items


def pending(teller: Teller, game: Game, of: Collection[int] | None = None) -> set[Item]:
    """All that is due in the teller's state, or only what waits for one `of` some characters."""
    business = _business(teller.state, teller.ruleset, game)
    if of is None:
        return worded([*business, *_rulings(teller.state.rulings)], game, teller)
    return worded((due for due in business if any(who in of for who in due.who)), game, teller)


class Pending(Fold):
    """`gone` and `come` are what the entry fed last has changed."""

    def __init__(self, game: Game, ruleset: Ruleset) -> None:
        super().__init__(game)
        self.gone: list[Due] = []
        self.come: list[Due] = []
        self._ruleset = ruleset
        self._business: dict[tuple[int, str], Due] = {}
        self._rulings: set[int] = set()  # Apart, since those that are never given pile up.

    def skip_to(self, state: State, size: int) -> None:
        """All that is due follows from the state, so the entries before it need not be fed."""
        self._follow(state)
        self.size = size

    def _take(self, step: Step) -> None:
        self._follow(step.state)

    def _follow(self, state: State) -> None:
        old = self._business
        new = {(due.entry, due.kind): due for due in _business(state, self._ruleset, self.game)}
        ruled, awaited = self._rulings - state.rulings, state.rulings - self._rulings
        self.gone = [due for key, due in old.items() if new.get(key) != due] + _rulings(ruled)
        self.come = [due for key, due in new.items() if old.get(key) != due] + _rulings(awaited)
        self._business = new
        self._rulings ^= ruled | awaited

    def dues(self) -> list[Due]:
        return [*self._business.values(), *_rulings(self._rulings)]

    def read(self, teller: Teller) -> set[Item]:
        return worded(self.dues(), self.game, teller)
