"""The desk that only tries a move."""

import msgspec

from ledger.campaign.aggregate import Campaign
from ledger.campaign.history import Log
from ledger.errors import Refused
from ledger.log.keys import Key
from ledger.play.desks.keyed import KeyedDesk, encoded
from ledger.play.world import World
from ledger.rules import steps
from ledger.rules.command import AnyCommand, Needs
from ledger.rules.common.seats import not_chance
from ledger.rules.events import Body, Request, Stakes
from ledger.rules.past import VOID
from ledger.rules.probe import Probe, Stop
from ledger.rules.table import NeedsLane, Table


class TrialDesk(KeyedDesk):
    """Checks each step against the state as it is, logs nothing, and sees no chance."""

    def __init__(self, campaign: Campaign, log: Log, key: Key, world: World) -> None:
        super().__init__(campaign, log, key, world)
        self.commands: list[AnyCommand] = []

    def step(self, command: AnyCommand, asked: int | None = None) -> None:
        self.probe(Body(command, asked=asked))
        self.commands.append(command)

    def probe(self, body: Body, signed: bool = True) -> tuple[int, Stakes] | None:
        """Raise what the rules would. Gives the character and stakes of the step's draw, if any."""
        table = Table(self.ruleset, self.state, self.past, Probe(self), body)
        try:
            steps.decide(self.state, self.campaign.head.root if signed else None, table)
        except Stop as stop:
            return stop.draw
        except (Needs, NeedsLane):
            if self.state.seats[self.acting].role == "player":
                raise
        return None

    def request_for(self, command: AnyCommand, asked: int | None) -> Request:
        """A seat's request for a step, as yet without counter, link, envelopes and signature."""
        seat = self.state.seats.get(self.acting)
        return Request(
            self.state.campaign,
            self.acting,
            0,
            self.campaign.head,
            command.TYPE,
            msgspec.json.decode(encoded(command)),
            asked=asked,
            absent=self.move.absent and seat is not None and seat.role == "gm",
        )

    def stakes_for(self, command: AnyCommand, request: Request) -> Stakes | None:
        """Try a seat's request. Gives the stakes, if the seat has to give a link for it."""
        asked, seat = request.asked, self.state.seats.get(self.acting)
        try:
            draw = self.probe(Body(command, request=request, asked=asked), bool(request.sig))
        except Refused:
            # A redo needs its void, which is not in the log yet.
            if not any(earlier.TYPE == VOID for earlier in self.commands):
                raise
            draw = None
        self.commands.append(command)
        if seat and seat.role == "player":
            if asked is not None and draw is None:
                raise not_chance()
            return draw and draw[1]
        if draw and self.player_to_ask(command, asked) is None:
            self.guard_cut(*draw, unseen=self.past.size)
        return None
