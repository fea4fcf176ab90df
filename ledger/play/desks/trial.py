"""The desk that only tries a move."""

from ledger.campaign.aggregate import Campaign
from ledger.campaign.history import Log
from ledger.log.keys import Key
from ledger.play.desks.keyed import KeyedDesk
from ledger.play.world import World
from ledger.rules import steps
from ledger.rules.command import AnyCommand, Needs
from ledger.rules.events import Body, Stakes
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

    def probe(self, body: Body) -> tuple[int, Stakes] | None:
        """Raise what the rules would. Gives the character and stakes of the step's draw, if any."""
        table = Table(self.ruleset, self.state, self.past, Probe(self), body)
        try:
            steps.decide(self.state, self.campaign.head.root, table)
        except Stop as stop:
            return stop.draw
        except (Needs, NeedsLane):
            if self.state.seats[self.key.public].role == "player":
                raise
        return None
