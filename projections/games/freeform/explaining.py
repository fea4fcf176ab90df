"""A freeform roll, card or pool, step by step."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ledger import limits
from ledger.chance.decks import card_of
from ledger.rules.events import Claim, Event
from ledger.rules.freeform import decks, hands, pools
from ledger.rules.freeform.dice import Die, Group
from ledger.rules.freeform.expressions import Named, Test
from ledger.rules.freeform.rolls import BlindRoll, DiceRolled
from ledger.rules.freeform.state import Freeform
from ledger.rules.freeform.writing import working, written_dice
from projections.games.common.explaining import Explaining
from projections.games.freeform.sentences import roll_of
from projections.games.freeform.wording import named, standing
from projections.teller import Teller, counted

_TESTS = {"<": "under {}", "<=": "{} or less", "=": "{}", ">=": "{} or more", ">": "over {}"}


class FreeformExplaining(Explaining):
    def before(self, event: Event, state: Freeform, teller: Teller) -> Iterator[str]:
        match command := event.body.command:
            case DiceRolled(redo=int(seq)):
                yield self.retold(seq, teller)
            case decks.CardsDrawn() | hands.FromHand():
                held = counted(len(state.hands.get(command.who, ())), "card")
                yield f"{teller.name(command.who)} held {held}."
            case pools.PoolStep() if pool := state.pools.get(command.who, {}).get(command.pool):
                was = standing(pool.value, pool.max)
                yield f"{teller.name(command.who)}'s {command.pool} was {was}."
            case _:
                yield from super().before(event, state, teller)

    def reckoning(self, event: Event, teller: Teller) -> Iterator[str]:
        match command := event.body.command:
            case DiceRolled():
                yield from _roll(command, event, teller)
            case decks.DeckAdded():
                yield _contents(event)
            case decks.DeckShuffled():
                out = counted(len(event.body.result.out), "card")
                yield f"It has each card that was in no hand. The hands keep theirs: {out}."
                yield _contents(event)
            case decks.CardsDrawn() if (got := len(event.body.result.cards)) < command.count:
                yield f"The deck ran out after {got} of {command.count}. The rest are drawn apart."
            case hands.CardsGiven():
                yield "A hidden card stays hidden, but the one who gave it knows what it is."
            case hands.FromHand():
                yield "The cards go face up to the discards, from which an empty deck is remade."
            case pools.PoolChanged():
                change, value = event.body.result.change, event.body.result.pool.value
                sign = "-" if command.by < 0 else "+"
                yield f"{command.pool} is {value - change} {sign} {abs(change)} = {value}."
                if change != command.by:
                    yield "A gain stops at the pool's maximum."
            case _:
                yield from super().reckoning(event, teller)

    def blind_dice(self, event: Event, teller: Teller) -> tuple[int, list[int]]:
        rolled = roll_of(event, teller) if isinstance(event.body.command, DiceRolled) else None
        sides = [
            group.dice.sides for group in (rolled.groups if rolled else ()) for _ in group.rolled
        ]
        return len(sides), sides

    def subject(self, claim: Claim, event: Event, teller: Teller) -> str:
        if isinstance(claim, BlindRoll):
            return "the sealed dice are those that the lane gave"
        return super().subject(claim, event, teller)


def _contents(event: Event) -> str:
    assert event.body.deck is not None
    copies = Counter(card_of(face).code for face in event.body.deck.cards)
    cards = ", ".join(f"{n} × " * (n > 1) + named([code]) for code, n in copies.items())
    return f"Its order is locked in, and hidden. Its cards are {cards}."


def _roll(command: DiceRolled, event: Event, teller: Teller) -> Iterator[str]:
    expression, rolled = command.expression, roll_of(event, teller)
    for name, value in {term.name: term.value for term in expression.each(Named)}.items():
        yield f"{teller.name(command.who)}'s sheet gives {name} as {value}."
    if rolled is None:
        yield "The roll is blind: its dice are sealed to the GMs."
        return
    yield from (" ".join(_group(group)) for group in rolled.groups)
    rounding = " Division rounds down." * ("/" in expression.each(str))
    yield f"So the roll is {working(expression, rolled)}.{rounding}"
    if expression.compare and rolled.target is not None:
        yield f"It had to be {_test((expression.compare, rolled.target))}: {rolled.outcome}."


def _test(test: Test) -> str:
    return _TESTS[test[0]].format(test[1])


def _faces(dice: Iterable[Die]) -> str:
    return " ".join(str(die.face) for die in dice)


def _group(group: Group) -> Iterator[str]:
    dice, rolled = group
    yield f"{written_dice(dice)} shows {_faces(rolled[: dice.count])}."
    extra = dice.count + sum(die.rerolled for die in rolled)
    if dice.reroll and extra > dice.count:
        again = _faces(rolled[dice.count : extra])
        yield f"Each die of {_test(dice.reroll)} is rolled again, once: {again}."
    if rolled[extra:]:
        yield f"Each {dice.sides} adds another die: {_faces(rolled[extra:])}."
        if sum(die.face == dice.sides for die in rolled) > limits.EXPLOSIONS:
            yield f"A die explodes at most {limits.EXPLOSIONS} times in a row."
    if dice.keep:
        kept, end = [die for die in rolled if die.counts], ("lowest", "highest")[dice.keeps_high]
        yield f"It keeps the {end} {counted(len(kept), 'die', 'dice')}: {_faces(kept)}."
    if dice.successes:
        yield f"Each die of {_test(dice.successes)} counts as one, which makes {group.value}."
