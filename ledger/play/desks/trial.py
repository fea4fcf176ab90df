"""The desk that only tries a move."""

from typing import Any, NoReturn

from ledger.campaign.aggregate import Campaign
from ledger.campaign.history import Log
from ledger.chance.lanes import Lane
from ledger.log.envelopes import Opening
from ledger.log.keys import Key
from ledger.play.desks.keyed import KeyedDesk
from ledger.play.world import World
from ledger.rules import steps
from ledger.rules.command import AnyCommand, Needs
from ledger.rules.events import Body, Claim, Hidden, Stakes
from ledger.rules.moves.base import Desk
from ledger.rules.table import NeedsLane, Table


class _Stop(Exception):
    """The rest of the decision needs the host. Any arguments are a draw's character and stakes."""


class _Probe:
    """A source with no chance in it, and only the secrets of the desk's own key."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def _stop(self, *_: object) -> NoReturn:
        raise _Stop

    lane = deck = _stop

    def link(self, lane: Lane) -> NoReturn:
        raise _Stop

    def blind(self, lane: Lane, count: int) -> NoReturn:
        raise _Stop

    def wants(self, who: int, stakes: Stakes) -> None:
        raise _Stop(who, stakes)

    def opening(self, ref: str) -> Opening:
        return self._desk.opening(ref) or self._stop()

    def says(self, claim: Claim, sealed: bool) -> Any:
        try:
            return self._stop() if sealed else claim.judge(self._desk)
        except Hidden:
            raise _Stop from None


class TrialDesk(KeyedDesk):
    """Checks each step against the state as it is, logs nothing, and sees no chance."""

    def __init__(self, campaign: Campaign, log: Log, key: Key, world: World) -> None:
        super().__init__(campaign, log, key, world)
        self.commands: list[AnyCommand] = []

    def step(self, command: AnyCommand, asked: int | None = None) -> None:
        self.probe(Body(command, asked=asked))
        self.commands.append(command)

    def probe(self, body: Body) -> tuple[int, Stakes] | None:
        """Raise what the rules would. Gives the character and stakes of the step's draw, if any."""
        table = Table(self.ruleset, self.state, self.past, _Probe(self), body)
        try:
            steps.decide(self.state, self.campaign.head.root, table)
        except _Stop as stop:
            return (stop.args[0], stop.args[1]) if stop.args else None
        except (Needs, NeedsLane):
            if self.state.seats[self.key.public].role == "player":
                raise
        return None
