"""To `luck`, a coin is a die with two faces."""

from projections.games.common.luck import Dice, Luck, Rolled
from tests.coins.game.sentences import SIDES
from tests.coins.rules.tosses import HEADS, TAILS

_COIN = Dice(
    "tosses",
    (TAILS, HEADS),
    [HEADS],
    unit=("toss", "tosses"),
    score=("head", "heads"),
    label=SIDES.get,
)


class CoinsLuck(Luck):
    def measure(self, kind):
        return _COIN

    def drawn(self, event):
        return [Rolled("coins", [event.body.result], 1)]
