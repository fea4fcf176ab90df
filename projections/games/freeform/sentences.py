"""A freeform campaign, in words."""

from collections.abc import Sequence
from contextlib import suppress

from ledger.chance.lanes import Cup, blind_seed
from ledger.errors import Refused
from ledger.rules.events import Event
from ledger.rules.freeform import decks, hands, pools
from ledger.rules.freeform.dice import Roll, read_off, roll_from
from ledger.rules.freeform.rolls import DiceRolled
from ledger.rules.freeform.sheets import Values
from ledger.rules.freeform.voids import Refunds
from ledger.rules.freeform.writing import reckoned, written
from projections.games.common.sentences import Sentences
from projections.games.freeform.wording import named, standing
from projections.teller import Fields, Teller, Told, aside, codes, counted


class FreeformSentences(Sentences):
    STAKES = {"name": "the character", "expression": "the roll"}

    def tell(self, event: Event, teller: Teller) -> Told:
        match command := event.body.command:
            case DiceRolled():
                return _roll(command, event, teller)
            case decks.DeckAdded() | decks.DeckShuffled():
                return _shuffled(command, event)
            case decks.CardsDrawn():
                return _drawn(command, event.body.result.cards, teller)
            case hands.FromHand():
                return _from_hand(command, teller)
            case pools.PoolSet() | pools.PoolChanged():
                return _pool(command, event.body.result, teller)
        return super().tell(event, teller)

    def asked(self, command: object, teller: Teller) -> str:
        if isinstance(command, decks.CardsDrawn):
            how = "hidden" if command.hidden else "face up"
            cards = counted(command.count, "card")
            return f"{cards} of “{command.deck}”, {how}{aside(command.purpose)}"
        assert isinstance(command, DiceRolled)
        command.expression.check()
        lent = command.opponent is not None
        whose = f"{teller.name(command.who)}'s opposing roll" if lent else "a roll"
        text = f"{whose} of {written(command.expression, values=True)}{', blind' * command.blind}"
        return text + aside(command.purpose)

    def would_have(self, event: Event, teller: Teller) -> str:
        body, draw, request = event.body, event.body.draw, event.body.request
        if draw and request and request.draw and request.draw.stakes.terms:
            with suppress(Refused):
                wanted = teller.ruleset.command(request.type, request.command)
                if isinstance(wanted, DiceRolled) and (draw.dice or body.openings):
                    seed = draw.seed(teller.state.campaign)
                    seed = blind_seed(seed, body.openings[0].value) if draw.blind else seed
                    rolled = roll_from(wanted.expression, Cup(seed))
                    return f" The roll would have been {reckoned(wanted.expression, rolled)}."
        return super().would_have(event, teller)

    def changes(self, sheet: Values, teller: Teller, new: bool) -> Told:
        told = (f"no more {n}" if value is None else f"{n} {value}" for n, value in sheet.values)
        return ", ".join(told), {"traits": dict(sheet.values)}

    def refunds(self, result: Refunds, teller: Teller) -> Told:
        if moved := result.cards:
            cards = _cards(moved.refs, teller)
            if moved.taker is None:
                return f"Discarded: {cards}.", {}
            return f"{teller.name(moved.taker)} gets back {cards}.", {}
        if (restored := result.pool) is None:
            return "", {}
        name, pool = teller.name(restored.who), restored.pool
        now = f"is {standing(pool.value, pool.max)}" if pool else "is gone"
        return f"{name}'s {restored.name} {now}.", {"refund": restored.change}


def roll_of(event: Event, teller: Teller) -> Roll | None:
    """None if the dice are sealed, or open to something that is not this roll's dice."""
    command, dice = event.body.command, teller.value(event.body.result.dice, list)
    assert isinstance(command, DiceRolled)
    return None if dice is None else read_if_dice(command, dice)


def read_if_dice(command: DiceRolled, dice: Sequence[object]) -> Roll | None:
    faces = [die for die in dice if type(die) is int]
    with suppress(Refused):
        return read_off(command.expression, faces) if len(faces) == len(dice) else None
    return None


def _roll(command: DiceRolled, event: Event, teller: Teller) -> Told:
    name, rolled, expression = teller.name(command.who), roll_of(event, teller), command.expression
    opponent = None if command.opponent is None else teller.name(command.opponent)
    text = f"Redoing #{command.redo}: " * (command.redo is not None)
    text += f"{name} rolls {written(expression)}" + f", against {opponent}" * bool(opponent)
    text += f"{', blind' * command.blind}{aside(command.purpose)}: "
    text += f"{reckoned(expression, rolled)}." if rolled else "sealed."
    return text, {
        "name": name,
        "expression": written(expression),
        "dice": rolled and rolled.faces,
        "dropped": rolled and rolled.dropped,
        "total": rolled and rolled.total,
        "target": rolled and rolled.target,
        "outcome": rolled and rolled.outcome,
        "purpose": command.purpose,
        "blind": command.blind,
        "redo": command.redo,
        **({"opponent": opponent} if opponent else {}),
    }


def _shuffled(command: decks.DeckAdded | decks.DeckShuffled, event: Event) -> Told:
    assert event.body.deck is not None
    size = len(event.body.deck.cards)
    what = "added and shuffled" if isinstance(command, decks.DeckAdded) else "shuffled anew"
    text = f"The deck “{command.name}” is {what}, with {counted(size, 'card')}."
    return text, {"deck": command.name, "size": size}


def _cards(refs: Sequence[str], teller: Teller) -> str:
    return named(codes(map(teller.card, refs))) or counted(len(refs), "hidden card")


def _card_fields(who: int, refs: Sequence[str], purpose: str, teller: Teller) -> Fields:
    cards = codes(map(teller.card, refs))
    return {"name": teller.name(who), "card": cards[0], "cards": cards, "purpose": purpose}


def _drawn(command: decks.CardsDrawn, refs: Sequence[str], teller: Teller) -> Told:
    fields = _card_fields(command.who, refs, command.purpose, teller)
    does = "turns over" if command.discard else "draws"
    cards = counted(len(refs), "hidden card" if command.hidden else "card")
    text = f"{fields['name']} {does} {cards} from “{command.deck}”{aside(command.purpose)}"
    shown = named(fields["cards"])
    return f"{text}{': ' * bool(shown)}{shown}.", fields | {
        "deck": command.deck,
        "face_up": not command.hidden,
    }


def _from_hand(command: hands.FromHand, teller: Teller) -> Told:
    fields = _card_fields(command.who, command.refs, command.purpose, teller)
    does = "plays" if isinstance(command, hands.CardsPlayed) else "discards"
    if isinstance(command, hands.CardsGiven):
        fields["to"] = teller.name(command.to)
        does = f"gives {fields['to']}"
    return (
        f"{fields['name']} {does} {_cards(command.refs, teller)}{aside(command.purpose)}.",
        fields,
    )


def _pool(
    command: pools.PoolSet | pools.PoolChanged, result: pools.Balance, teller: Teller
) -> Told:
    name, pool, purpose = teller.name(command.who), result.pool, aside(command.purpose)
    now = standing(pool.value, pool.max)
    if isinstance(command, pools.PoolSet):
        least = f", down to {pool.min:,} at the least" * bool(pool.min)
        text = f"{name}'s {command.pool} is set to {now}{least}{purpose}."
    else:
        does = f"{'spends' if command.by < 0 else 'gains'} {abs(command.by):,} {command.pool}"
        capped = f", but has room for only {result.change:,}" * (result.change != command.by)
        text = f"{name} {does}{purpose}{capped}. {command.pool}: {now}."
    bounds = {"value": pool.value, "min": pool.min, "max": pool.max}
    fields = {"name": name, "pool": command.pool, "change": result.change, **bounds}
    return text, fields | {"purpose": command.purpose}
