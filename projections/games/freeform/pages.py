"""Freeform's dice, cards and pools on the table and in a handout."""

from collections.abc import Mapping, Sequence

from ledger.rules.events import Event
from ledger.rules.freeform import decks, dice, hands, pools
from ledger.rules.freeform.expressions import passes
from ledger.rules.freeform.rolls import DiceRolled
from ledger.rules.freeform.state import Freeform
from ledger.rules.freeform.writing import written_dice
from ledger.rules.state import Character
from projections import pieces
from projections.games.common.holdings import Pool
from projections.games.common.pages import Pages, whose
from projections.games.freeform.sentences import roll_of
from projections.games.freeform.wording import SYMBOLS, standing
from projections.pieces import Gauge, Handout, Scene, Spot
from projections.teller import Teller, codes

_CHIPS = 12  # A larger pool is only a number.
_DICE = 120  # A scene only counts the rest.


class FreeformPages(Pages):
    layout = "hands"
    uncoloured = "other"
    footnote = "Dice that are struck through do not count."

    def cards(self) -> Mapping[str, Sequence[pieces.Worth]]:
        return dict.fromkeys(SYMBOLS, ())

    def scene(self, event: Event, teller: Teller) -> Scene | None:
        match command := event.body.command:
            case DiceRolled():
                return _roll(roll_of(event, teller))
            case decks.CardsDrawn():
                return _cards(event.body.result.cards, f"from “{command.deck}”", teller)
            case hands.FromHand():
                return _cards(command.refs, event.type.removeprefix("cards."), teller)
            case pools.PoolStep():
                value = pieces.Total(event.body.result.pool.value)
                return Scene([Spot([value], command.pool)], dull=True)
        return super().scene(event, teller)

    def gauges(self, pool: Pool) -> list[Gauge]:
        gauges = [_gauge(name, one["value"], one["max"]) for name, one in pool.items()]
        # Among several, it would not be plain whose chips are whose.
        return gauges if len(gauges) == 1 else [Gauge(gauge.text) for gauge in gauges]

    def handout(self, state: Freeform, characters: Sequence[Character], teller: Teller) -> Handout:
        handout = Handout([])
        for character in characters:
            owner, sheet = whose(character, characters), state.sheets[character.id]
            if hand := state.hands.get(character.id):
                row = pieces.Row(f"{owner} hand", codes(map(teller.card, hand)))
                handout.sections.append(pieces.Hand([row], proven=False))
            for name, pool in state.pools.get(character.id, {}).items():
                named = f"{owner} {name}" if len(characters) > 1 else name
                handout.sections.append(_gauge(named, pool.value, pool.max))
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


def _dice(group: dice.Group, room: int) -> Spot:
    kind, rest = group.dice, len(group.rolled) - room
    laid = [
        pieces.Thrown(
            kind.kind,
            die.face,
            hit=die.counts and passes(kind.successes, die.face),
            dropped=not die.counts,
            exploded=die.exploded,
        )
        for die in group.rolled[:room]
    ]
    more = [pieces.Nothing(f"and {rest:,} more")] if rest > 0 else []
    return Spot([*laid, *more], written_dice(kind))


def _roll(rolled: dice.Roll | None) -> Scene:
    against = f" against {rolled.target:,}" if rolled and rolled.target is not None else ""
    total = Spot([pieces.Total(rolled and rolled.total)], f"total{against}")
    groups = rolled.groups if rolled else ()
    return Scene([*(_dice(group, _DICE // len(groups)) for group in groups), total])
