"""A coin on the table, and the purse in a handout."""

from projections.games.common.pages import Pages, whose
from projections.pieces import Gauge, Handout, Scene, Spot, Token
from projections.teller import counted
from tests.coins.game.sentences import SIDES
from tests.coins.rules.tosses import HEADS, Tossed


class CoinsPages(Pages):
    footnote = "A gold coin is won."

    def scene(self, event, teller):
        toss, side = event.body.command, event.body.result
        if isinstance(toss, Tossed):
            return Scene([Spot([Token(SIDES[side], hit=side == HEADS)], teller.name(toss.who))])
        return super().scene(event, teller)

    def handout(self, state, characters, teller):
        purses = [(whose(one, characters), state.purses[one.id]) for one in characters]
        return Handout([Gauge(f"{owner} purse: {counted(n, 'coin')}") for owner, n in purses])
