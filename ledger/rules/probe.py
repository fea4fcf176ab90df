"""Deciding a step as far as that goes without the host: up to its draw, or a secret of others."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

from ledger.chance.lanes import Lane
from ledger.log.envelopes import Opening
from ledger.rules.command import Command
from ledger.rules.events import AnyRecorded, Body, Claim, Hidden, Past, Stakes
from ledger.rules.past import Reader
from ledger.rules.state import State
from ledger.rules.table import Table, Vocabulary


class Stop(Exception):
    """The rest needs the host. `draw` has the character and stakes, if that is for a draw."""

    def __init__(self, draw: tuple[int, Stakes] | None = None) -> None:
        self.draw = draw


class Probe:
    """A source with no chance in it, and only the secrets of one reader, or of none."""

    def __init__(self, reader: Reader | None = None) -> None:
        self._reader = reader

    def _stop(self, *_: object) -> NoReturn:
        raise Stop

    lane = deck = _stop

    def link(self, lane: Lane) -> NoReturn:
        raise Stop

    def blind(self, lane: Lane, count: int) -> NoReturn:
        raise Stop

    def wants(self, who: int, stakes: Stakes) -> None:
        raise Stop((who, stakes))

    def opening(self, ref: str) -> Opening:
        return (self._reader and self._reader.opening(ref)) or self._stop()

    def says(self, claim: Claim, sealed: bool) -> Any:
        if self._reader and not sealed:
            with suppress(Hidden):
                return claim.judge(self._reader)
        return claim.AFFIRMED or self._stop()


def stakes_of(ruleset: Vocabulary, state: State, past: Past, command: AnyRecorded) -> Stakes | None:
    """What a keyed player would sign for, in approving a command now. None if it draws nothing.

    Raises what the rules would.
    """
    assert isinstance(command, Command)
    table = Table(ruleset, state, past, Probe(), Body(command))
    table.for_player = True
    try:
        command.decide(state, table)
    except Stop as stop:
        return stop.draw and stop.draw[1]
    return None


class SharedDeck(NamedTuple):
    """What a player must be told before she signs for a draw from it."""

    name: str
    left: int
    taken_by_others: int

    def __str__(self) -> str:
        return (
            f"the shared deck “{self.name}”, which has {self.left:,} cards left after others took "
            f"{self.taken_by_others:,}"
        )


def shared_deck(
    state: State, past: Past, stakes: Stakes, own: Collection[int]
) -> SharedDeck | None:
    for name, deck in state.decks.items():
        if deck.id == stakes.deck and not deck.owner:
            others = sum(past.event(seq).drawer not in own for seq in deck.taken.values())
            return SharedDeck(name, deck.free, others)
    return None
