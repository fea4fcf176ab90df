"""Falkenstein's three kinds of deck, for `luck`."""

from ledger.chance.cards import Card
from ledger.chance.decks import card_ref
from ledger.rules.events import Event
from ledger.rules.falkenstein import values
from ledger.rules.falkenstein.decks import CardDrawn, EventDrawn
from projections.games.common.luck import Cards, Dealt, Luck


def _in_suit(card: Card) -> int:
    return values.card_value(card, card.suit)


_MEASURES = {
    "fortune": Cards("Fortune cards", _in_suit, "each valued in its own suit"),
    "random": Cards("random cards", _in_suit, "each valued in its own suit"),
    "events": Cards(
        "event cards", lambda card: card.face, "counting ace 1 to king 13", values.is_redrawn
    ),
}


class FalkensteinLuck(Luck):
    def measure(self, kind: str) -> Cards:
        return _MEASURES[kind]

    def drawn(self, event: Event) -> list[Dealt]:
        body, draw = event.body, event.body.draw
        choice = getattr(body.command, "choice", None)
        if body.reported is not None and not (choice and choice.kind == "reported"):
            return []  # Of a paper hand the log has only the cards that its player picked.
        if draw is None or draw.blind:
            return [Dealt("random", [s.ref for s in body.shares if s.kind == "card"], None)]
        if not (draw.deck and draw.slots):
            return []
        refs = [card_ref(draw.deck, slot) for slot in draw.slots]
        kept = body.result.cards if isinstance(body.command, EventDrawn) else refs
        return [Dealt(draw.deck.rpartition("-")[0], kept, draw.deck)]

    def is_aimless(self, event: Event) -> bool:
        command = event.body.command
        return isinstance(command, CardDrawn) and not command.purpose.strip()
