"""Coins, in words."""

from projections.games.common.sentences import Sentences
from projections.teller import aside
from tests.coins.rules.tosses import HEADS, TAILS, Tossed

SIDES = {HEADS: "heads", TAILS: "tails"}


class CoinsSentences(Sentences):
    def tell(self, event, teller):
        command = event.body.command
        if isinstance(command, Tossed):
            name, side = teller.name(command.who), SIDES[event.body.result]
            text = f"{name} tosses a coin{aside(command.purpose)}: {side}."
            return text, {"name": name, "side": side, "purpose": command.purpose}
        return super().tell(event, teller)

    def refunds(self, result, teller):
        return "The coin goes back." * result.coins, {"refund": -result.coins}
