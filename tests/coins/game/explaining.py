"""How a toss works out."""

from projections.games.common.explaining import Explaining
from projections.teller import counted
from tests.coins.game.sentences import SIDES
from tests.coins.rules.tosses import Tossed


class CoinsExplaining(Explaining):
    def before(self, event, state, teller):
        if isinstance(toss := event.body.command, Tossed):
            yield f"{teller.name(toss.who)} had {counted(state.purses[toss.who], 'coin')}."
        yield from super().before(event, state, teller)

    def reckoning(self, event, teller):
        if isinstance(event.body.command, Tossed):
            [die], side = event.body.draw.dice, SIDES[event.body.result]
            yield f"A die stands for the coin, and odd is heads. It shows {die}, so {side}."
        yield from super().reckoning(event, teller)
