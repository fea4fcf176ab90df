"""Who has to act and on what, at one entry and as that changes from entry to entry."""

from collections.abc import Collection, Iterable, Iterator
from heapq import nlargest
from typing import NamedTuple

from ledger.campaign.history import Log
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
    return {item for due in dues if (item := _item(due, game, teller))}


def _item(due: Due, game: Game, teller: Teller) -> Item | None:
    if due.kind != _RULING:
        who = listed(map(teller.name, due.who), "or") or "GM"
        return Item(due.entry, due.kind, who, game.sentences.task(due, teller))
    ruling = game.sentences.ruling_due(due.entry, teller)
    return ruling and Item(due.entry, ruling[0], "GM", ruling[1])


class Queue(NamedTuple):
    items: list[tuple[Due, Item]]
    sealed: int  # Results that may need a ruling, which this viewer cannot tell.
    older: int | None  # The latest entry that may need one, and was not looked at.


def queue(teller: Teller, game: Game, rulings: int, looks: int) -> Queue:
    """What is due, at a cost that does not grow with the log.

    Results without a ruling pile up, and a sealed one has to be opened to tell if it needs one. So
    it `looks` at only so many, the latest first, and lists only so many `rulings`.
    """
    business = _business(teller.state, teller.ruleset, game)
    items = [(due, item) for due in business if (item := _item(due, game, teller))]
    sealed, most = 0, len(items) + rulings
    for looked, due in enumerate(_rulings(nlargest(looks + 1, teller.state.rulings))):
        if looked == looks or len(items) == most:
            return Queue(items, sealed, due.entry)
        teller.withheld = False
        if item := _item(due, game, teller):
            items.append((due, item))
        else:
            sealed += teller.withheld
    return Queue(items, sealed, None)


def pending(teller: Teller, game: Game, log: Log) -> set[Item]:
    """All that is due in the teller's state, which is one of this log's."""
    business = _business(teller.state, teller.ruleset, game)
    rulings = teller.state.rulings and teller.state.rulings - log.sifted_out()
    return worded([*business, *_rulings(rulings)], game, teller)


def pending_for(teller: Teller, game: Game, of: Collection[int]) -> set[Item]:
    """Only what waits for one of these characters."""
    business = _business(teller.state, teller.ruleset, game)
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
