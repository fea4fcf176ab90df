"""The desk at which the host words a seat's move, for that seat's page to check and sign."""

from typing import NamedTuple

from ledger.campaign.knowledge import Knowledge
from ledger.errors import Refused
from ledger.hosting.slices import Slice
from ledger.hosting.warm import Warm
from ledger.log.envelopes import Opening
from ledger.play.desks.trial import TrialDesk
from ledger.rules.command import AnyCommand
from ledger.rules.common.requests import for_gms
from ledger.rules.events import Applies, Event, Request, Stakes
from ledger.rules.moves.base import PLAYERS_MOVES, EntryName, Move, entry_number
from ledger.rules.probe import SharedDeck, shared_deck


class Prepared(NamedTuple):
    command: AnyCommand
    request: Request
    openings: list[Opening]
    stakes: Stakes | None
    deck: SharedDeck | None


def knowledge_of(warm: Warm, slice: Slice) -> Knowledge:
    """The host's key, narrowed to what one seat may know."""
    return Knowledge(warm.log, warm.book.key, slice.characters if slice.role == "player" else None)


class PreparingDesk(TrialDesk):
    """For a player it knows only her secrets and her slice, so that no error tells her more."""

    def __init__(self, warm: Warm, slice: Slice) -> None:
        super().__init__(warm.log.campaign, warm.log, warm.book.own_key(), warm.book.world)
        self.acting = slice.key
        self.steps: list[Prepared] = []
        self._slice = slice
        self._knowledge = knowledge_of(warm, slice)

    def prepare(self, move: Move) -> list[Prepared]:
        if self._slice.role == "player":
            if type(move) not in PLAYERS_MOVES:
                raise for_gms()
            if (name := getattr(move, "name", None)) is not None and (
                self.who(name) not in self._slice.characters
            ):
                raise Refused("not-your-character", "You can act only for your own characters.")
        self.move = move
        self.carry_out(move)
        return self.steps

    def entry(self, name: EntryName, applies: Applies | set[int], what: str) -> Event:
        if self._slice.role == "player" and (
            (seq := entry_number(name)) is None or seq not in self._slice
        ):
            raise Refused("unknown-entry", f"You have no such {what}.")
        return super().entry(name, applies, what)

    def step(self, command: AnyCommand, asked: int | None = None) -> None:
        request = self.request_for(command, asked)
        stakes = self.stakes_for(command, request)
        sealed = command.secrets() if asked is None else []
        openings = [opening for ref in sealed if (opening := self.opening(ref))]
        own = self._slice.characters
        deck = shared_deck(self.state, self.past, stakes, own) if stakes else None
        self.steps.append(Prepared(command, request, openings, stakes, deck))
