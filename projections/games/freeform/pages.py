"""Freeform's dice, cards and pools on the table and in a handout."""

from collections.abc import Mapping, Sequence

from ledger.rules.events import Event
from ledger.rules.freeform import decks, dice, hands, pools
from ledger.rules.freeform.expressions import Dice, passes
from ledger.rules.freeform.rolls import DiceRolled
from ledger.rules.freeform.state import Freeform
from ledger.rules.freeform.writing import shown_die, written, written_dice
from ledger.rules.state import Character
from projections import pieces
from projections.games.common.holdings import Pool
from projections.games.common.pages import Pages, whose
from projections.games.freeform.sentences import roll_of
from projections.games.freeform.wording import SYMBOLS, counters, each_pool, standing
from projections.pieces import Gauge, Handout, Scene, Spot
from projections.teller import Teller, codes

_CHIPS = 12  # A larger pool is only a number.


class FreeformPages(Pages):
    layout = "hands"
    footnote = "Dice in brackets do not count."

    def cards(self) -> Mapping[str, Sequence[pieces.Worth]]:
        return dict.fromkeys(SYMBOLS, ())

    def scene(self, event: Event, teller: Teller) -> Scene | None:
        match command := event.body.command:
            case DiceRolled():
                return _roll(command, roll_of(event, teller))
            case decks.CardsDrawn():
                return _cards(event.body.result.cards, f"from “{command.deck}”", teller)
            case hands.FromHand():
                return _cards(command.refs, event.type.removeprefix("cards."), teller)
            case pools.PoolStep():
                value = pieces.Total(event.body.result.pool.value)
                return Scene([Spot([value], command.pool)], dull=True)
        return super().scene(event, teller)

    def gauges(self, pool: Pool) -> list[Gauge]:
        return [_gauge(*one) for one in each_pool(pool)]

    def handout(self, state: Freeform, characters: Sequence[Character], teller: Teller) -> Handout:
        handout = Handout([])
        for character in characters:
            owner, sheet = whose(character, characters), state.sheets[character.id]
            if hand := state.hands.get(character.id):
                row = pieces.Row(f"{owner} hand", codes(map(teller.card, hand)))
                handout.sections.append(pieces.Hand([row]))
            handout.sections.extend(self.gauges(counters(state.pools.get(character.id, {}))))
            numbers = [
                pieces.Trait(n, value) for n, value in sheet.items() if isinstance(value, int)
            ]
            rolls = [(name, text) for name, text in sheet.items() if isinstance(text, str)]
            groups = [pieces.Traits("numbers", numbers)] if numbers else []
            if sheet:
                handout.sections.append(pieces.Sheet(f"{owner} sheet", groups, rolls))
        return handout


def _gauge(name: str, value: int, most: int | None) -> Gauge:
    text = f"{name} {standing(value, most)}"
    return Gauge(text, value, most) if most and 0 <= value <= most <= _CHIPS else Gauge(text)


def _cards(refs: Sequence[str], caption: str, teller: Teller) -> Scene:
    return Scene([Spot([*map(pieces.PlayingCard, codes(map(teller.card, refs)))], caption)])


def _die(kind: Dice, die: dice.Die) -> pieces.Die | pieces.Token:
    hit = die.counts and passes(kind.successes, die.face)
    if kind.kind == "d6" and die.counts and not die.exploded:
        return pieces.Die(die.face, hit)
    return pieces.Token(shown_die(die), hit)


def _roll(command: DiceRolled, rolled: dice.Roll | None) -> Scene:
    total = Spot([pieces.Total(rolled and rolled.total)], written(command.expression, values=True))
    spots = [
        Spot([_die(group.dice, die) for die in group.rolled], written_dice(group.dice))
        for group in (rolled.groups if rolled else ())
    ]
    return Scene([*spots, total])
