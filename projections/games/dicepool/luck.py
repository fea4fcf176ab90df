"""The dice-pool game's one kind of die, for `luck`."""

from ledger.rules.dicepool.rolls import DiceRolled
from ledger.rules.dicepool.values import successes
from ledger.rules.dicepool.willpower import WillpowerSpent
from ledger.rules.events import Event
from projections.games.common.luck import Dice, Luck, Rolled

_FACES = range(1, 7)
_D6 = Dice("dice", _FACES, [face for face in _FACES if successes([face])])


class DicePoolLuck(Luck):
    def measure(self, kind: str) -> Dice:
        return _D6

    def drawn(self, event: Event) -> list[Rolled]:
        return [Rolled("dice", event.body.result.dice, event.body.result.pool)]

    def is_aimless(self, event: Event) -> bool:
        roll = event.body.command
        assert isinstance(roll, DiceRolled)
        return roll.check is None and not (roll.fear or roll.private or roll.purpose.strip())

    def gives_stakes(self, event: Event) -> bool:
        return isinstance(event.body.command, WillpowerSpent) or super().gives_stakes(event)
