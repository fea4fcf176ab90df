"""Each kind of die and each deck, for `luck`."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from ledger.rules.events import Event
from ledger.rules.freeform import expressions
from ledger.rules.freeform.decks import CardsDrawn
from ledger.rules.freeform.rolls import DiceRolled
from projections.games.common.luck import Cards, Dealt, Dice, Luck, Measure, Rolled
from projections.games.freeform.sentences import read_if_dice

_DECK = "deck "
_JOKER = 14


class FreeformLuck(Luck):
    def measure(self, kind: str) -> Measure:
        if kind.startswith(_DECK):
            title, valued = f"cards of “{kind.removeprefix(_DECK)}”", "counting ace 1 to king 13"
            return Cards(title, lambda card: card.face or _JOKER, f"{valued}, and a joker {_JOKER}")
        faces = range(-1, 2) if kind == "dF" else range(1, int(kind[1:]) + 1)
        high = faces[(len(faces) + 1) // 2 :]
        hit = f"of {high[0]}" + " or more" * (len(high) > 1)
        return Dice(f"rolls of a {kind}", faces, high, score=(f"roll {hit}", f"rolls {hit}"))

    def drawn(self, event: Event) -> Sequence[Rolled | Dealt]:
        """Every die counts, also one that was dropped or rolled again."""
        command, result, draw = event.body.command, event.body.result, event.body.draw
        if isinstance(command, CardsDrawn) and draw:
            return [Dealt(_DECK + command.deck, result.cards, draw.deck)]
        assert isinstance(command, DiceRolled)
        kinds = Counter[str]()
        for dice in command.expression.each(expressions.Dice):
            kinds[dice.kind] += dice.count
        return [Rolled(k, result.dice, n, partial(_of_kind, command, k)) for k, n in kinds.items()]

    def is_aimless(self, event: Event) -> bool:
        command = event.body.command
        if isinstance(command, CardsDrawn):
            return command.discard and not command.purpose.strip()
        assert isinstance(command, DiceRolled)
        return not (command.expression.compare or command.purpose.strip())


def _of_kind(command: DiceRolled, kind: str, dice: Sequence[object]) -> list[int] | None:
    rolled = read_if_dice(command, dice)
    if rolled is None:
        return None
    return [die.face for group in rolled.groups if group.dice.kind == kind for die in group.rolled]
