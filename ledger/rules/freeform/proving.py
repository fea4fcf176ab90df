"""Freeform in a proof."""

from collections.abc import Iterator, Sequence
from typing import Any

from ledger.chance.decks import card_ref
from ledger.chance.sealed import Sealed
from ledger.errors import Refused
from ledger.rules.disclosure import in_words, still_sealed
from ledger.rules.events import Body, Claim, Event, Past
from ledger.rules.freeform.decks import CardsDrawn
from ledger.rules.freeform.dice import read_off
from ledger.rules.freeform.hands import CardsGiven, CardsPlayed, FromHand
from ledger.rules.freeform.rolls import BlindRoll, DiceRolled, Rolled, result_of
from ledger.rules.freeform.state import Freeform
from ledger.rules.freeform.writing import reckoned, written
from ledger.rules.past import ref_of
from ledger.rules.proving import Excerpt, Proving, quoted


class FreeformProving(Proving):
    def agrees(self, event: Event, excerpt: Excerpt) -> bool:
        body, command = event.body, event.body.command
        if isinstance(command, DiceRolled):
            try:
                return _roll_agrees(command, body)
            except Refused:
                return False
        if isinstance(command, CardsDrawn):
            draw = body.draw
            drawn = [card_ref(str(draw.deck), slot) for slot in draw.slots or ()] if draw else None
            decks = (other.body.deck for other in excerpt.events.values())
            names = {deck.name for deck in decks if deck and draw and deck.deck == draw.deck}
            return body.result.cards == drawn and names <= {command.deck} and not body.claims
        if isinstance(command, FromHand):
            passed = [*map(ref_of, (*body.openings, *body.shares))]
            return passed == command.refs and not body.claims
        return not body.claims

    def caption(self, event: Event, excerpt: Excerpt) -> str | None:
        command, seq = event.body.command, event.seq
        if not isinstance(command, DiceRolled | CardsDrawn | FromHand):
            return super().caption(event, excerpt)
        name, purpose = excerpt.name(command.who, seq), quoted(command.purpose)
        if isinstance(command, CardsDrawn):
            return f"is {name}'s draw from the deck {in_words(command.deck)}{purpose}"
        if isinstance(command, CardsGiven):
            return f"is {name}'s gift to {excerpt.name(command.to, seq)}{purpose}"
        if isinstance(command, FromHand):
            return (
                f"is {name}'s {'play' if isinstance(command, CardsPlayed) else 'discard'}{purpose}"
            )
        told = f"is a {'blind ' * command.blind}roll for {name} of "
        told += " ".join(written(command.expression, values=True).split())
        if command.opponent is not None:
            told += f" against {excerpt.name(command.opponent, seq)}"
        told += purpose
        if not command.blind:
            told += f": {_reckoned(command, event.body.result.dice)}"
        return told + ". Its dice were typed in from the table" * (command.reported is not None)

    def proven(self, claim: Claim, said: Any, event: Event, excerpt: Excerpt) -> str:
        assert isinstance(claim, BlindRoll)
        return f"the dice of #{event.seq} are those that its draw gives: {_reckoned(claim, said)}"

    def in_play(self, state: Freeform, past: Past) -> Iterator[tuple[Sequence[str], str]]:
        for who, hand in state.hands.items():
            yield still_sealed(past, hand), f"a card in {state.characters[who].name}'s hand"


def _reckoned(of: DiceRolled | BlindRoll, dice: list[int]) -> str:
    return reckoned(of.expression, read_off(of.expression, dice))


def _roll_agrees(command: DiceRolled, body: Body) -> bool:
    expression, request = command.expression, body.request
    expression.check()
    if request and request.draw and request.draw.stakes != command.stakes():
        return False
    result: Rolled = body.result
    if command.blind:
        claims = [(c.says, c.expression) for c in body.claims if isinstance(c, BlindRoll)]
        sealed = isinstance(result.dice, Sealed) and result == Rolled(result.dice)
        return sealed and command.reported is None and claims == [(result.dice, expression)]
    if isinstance(result.dice, Sealed) or body.claims:
        return False
    rolled, chance = read_off(expression, result.dice), body.draw or body.redo
    if result != result_of(rolled):
        return False
    if chance is None:
        return command.reported == result.dice
    thrown = [(group.dice, die.face) for group in rolled.groups for die in group.rolled]
    return (
        command.reported is None
        and chance.sides == [dice.sides for dice, _ in thrown]
        and chance.dice == [dice.faces.index(face) + 1 for dice, face in thrown]
    )
