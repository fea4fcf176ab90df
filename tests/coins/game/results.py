"""Each toss is a result."""

from projections.games.common.results import Result, Results
from tests.coins.game.sentences import SIDES
from tests.coins.rules.tosses import HEADS, Tossed


class CoinsResults(Results):
    def has_result(self, event):
        return isinstance(event.body.command, Tossed)

    def result(self, event, amendments, teller):
        toss, side = event.body.command, SIDES[event.body.result]
        outcome = "success" if event.body.result == HEADS else "failure"
        fields = {"name": teller.name(toss.who), "side": side, "outcome": outcome}
        return Result(toss.who, outcome, score=side, matter=toss.purpose, fields=fields)
