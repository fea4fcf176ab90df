"""The table at every entry. Only what changes is kept."""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar

from ledger.rules.ruleset import Ruleset
from ledger.rules.state import State
from projections import inventory
from projections.folds.fold import Fold
from projections.folds.outcomes import Outcome, Outcomes, Thread
from projections.folds.pending import Item, Pending, worded
from projections.games.common.game import Game
from projections.games.common.holdings import Due, Pool
from projections.history import Entry, Step, entry_of
from projections.teller import Teller

T = TypeVar("T")
Track = list[tuple[int, T]]  # Each entry that changed a value, with the new one.


class Place(NamedTuple):
    """A character at the table, under the name of the time."""

    name: str
    npc: bool
    retired: bool
    hand: tuple[str, ...] | None  # The refs of its cards.
    pool: Pool | None
    shares: str | None  # One player has one hand, and this other character holds it.


class Wait(NamedTuple):
    """It lasts from the entry `since` to just before `until`."""

    item: Item
    since: int
    until: int | None


class _Turn(NamedTuple):
    """A change in what is due for one earlier entry, or in the names by which it is told."""

    entry: int
    gone: list[Due]
    come: list[Due]
    names: dict[int, str]
    renamed: bool


class Timeline(Fold):
    """What `history`, `hands`, `pools`, `decks`, `outcomes` and `pending` give at each entry."""

    def __init__(self, game: Game, ruleset: Ruleset) -> None:
        super().__init__(game)
        self.steps: list[Step] = []
        self.places: dict[int, Track[Place]] = {}  # By character.
        self.decks: Track[list[inventory.DeckCount]] = []
        self.threads: dict[int, Thread] = {}  # The one that an entry began or changed, if any.
        self.turned: dict[int, set[int]] = {}  # The entries whose waits an entry changed.
        self._threads: dict[int, Track[Thread]] = {}
        self._turns: dict[int, list[_Turn]] = {}  # By the entry that is waited on.
        self._names: dict[int, str] = {}
        self._outcomes, self._pending = Outcomes(game), Pending(game, ruleset)

    def _take(self, step: Step) -> None:
        seq, state = step.event.seq, step.state
        self.steps.append(step)
        for who, place in _places(state, self.game):
            _note(self.places.setdefault(who, []), seq, place)
        _note(self.decks, seq, inventory.decks(state, self.game, own=False))
        self._outcomes.feed(step)
        if thread := self._outcomes.changed:
            self.threads[seq] = thread
            _note(self._threads.setdefault(thread.event.seq, []), seq, thread)
        self._pending.feed(step)
        gone, come = self._pending.gone, self._pending.come
        names = {who: character.name for who, character in state.characters.items()}
        renamed = not self._names.items() <= names.items()
        if names != self._names:
            self._names = names
        dues = [*gone, *come, *(self._pending.dues() if renamed else ())]
        for entry in {due.entry for due in dues}:
            went, came = ([due for due in some if due.entry == entry] for some in (gone, come))
            self._turns.setdefault(entry, []).append(_Turn(seq, went, came, self._names, renamed))
            self.turned.setdefault(seq, set()).add(entry)

    def entry(self, seq: int, teller: Teller) -> Entry:
        return entry_of(self.steps[seq], self.game, teller)

    def outcome(self, thread: Thread, teller: Teller) -> Outcome:
        return self._outcomes.outcome(thread, teller)

    def outcomes_of(self, seq: int, teller: Teller) -> Track[Outcome]:
        return [(at, self.outcome(thread, teller)) for at, thread in self._threads[seq]]

    def outcomes(self, teller: Teller) -> dict[int, Track[Outcome]]:
        """By the entry of the result."""
        return {seq: self.outcomes_of(seq, teller) for seq in self._threads}

    def waits(self, teller: Teller) -> list[Wait]:
        return [wait for seq in sorted(self._turns) for wait in self.waits_of(seq, teller)]

    def waits_of(self, seq: int, teller: Teller) -> list[Wait]:
        waits: list[Wait] = []
        live: dict[tuple[int, str], tuple[Due, set[Item]]] = {}
        index: dict[Item, int] = {}
        for turn in self._turns[seq]:
            before = {item for due in turn.gone for item in live.pop((due.entry, due.kind))[1]}
            fresh, after = turn.come, set[Item]()
            if turn.renamed:
                before.update(*(items for _, items in live.values()))
                fresh = [*fresh, *(due for due, _ in live.values())]
            then = Teller(teller.state, teller.knowledge, turn.names)
            for due in fresh:
                items = worded([due], self.game, then)
                live[due.entry, due.kind] = due, items
                after |= items
            for at in map(index.pop, before - after):
                waits[at] = waits[at]._replace(until=turn.entry)
            for item in sorted(after - before):
                index[item] = len(waits)
                waits.append(Wait(item, turn.entry, None))
        return waits


def _note(track: Track[Any], seq: int, value: object) -> None:
    if not track or track[-1][1] != value:
        track.append((seq, value))


def _places(state: State, game: Game) -> Iterator[tuple[int, Place]]:
    hands = {who: tuple(cards) for who, cards in game.hands(state)}
    pools, everyone = game.pools(state), state.characters
    holding = {everyone[who].holder: everyone[who].name for who in sorted(hands)}
    for who, one in everyone.items():
        shares = holding.get(one.holder) if holding and who not in hands else None
        yield who, Place(one.name, one.npc, one.retired, hands.get(who), pools.get(who), shares)
