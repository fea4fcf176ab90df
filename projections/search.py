"""Finding entries. It reads only their sentences, and so sees no more than their viewer does.

The pages search in the same way, with cli/web/pages/assets/finding.js.
"""

import re

from ledger.chance.cards import CODES, FACE_NAMES, SUITS, Card, read_card
from ledger.errors import Unreadable
from ledger.rules.events import Event
from ledger.rules.names import fold
from projections.history import Entry
from projections.times import When, local, read_moment

_CARDS = {card.symbol: card for card in CODES.values()}
_SYMBOL = re.compile("|".join(_CARDS))
_TERM = re.compile(rf"\w+ of (?:{'|'.join(SUITS)})|\S+")  # A card's name stays in one piece.


class Search:
    """An entry must meet all that is given. Each word of `text` must begin a word of the entry."""

    def __init__(
        self,
        text: str | None = None,
        card: str | None = None,
        since: When | None = None,
        until: When | None = None,
    ) -> None:
        terms = _TERM.findall(fold(text or ""))
        self._terms = [re.compile(f"(?<![a-z0-9]){re.escape(term)}") for term in terms]
        self._cards = None if card is None else _meant_by(card)
        self._since = None if since is None else read_moment(since)
        self._until = None if until is None else read_moment(until, end=True)
        if self._since and self._until and self._since > self._until:
            raise Unreadable("bad-date", "The first date is after the last. Swap them.")

    def spans(self, event: Event) -> bool:
        """A slip counts when it happened and when it was entered, so backdating hides none."""
        if not (self._since or self._until):
            return True
        moments = filter(None, map(local, (event.time, event.body.command.happened())))
        return any((self._since or at) <= at <= (self._until or at) for at in moments)

    def finds(self, entry: Entry) -> bool:
        if not self._terms and self._cards is None:
            return True
        cards = [_CARDS[symbol] for symbol in _SYMBOL.findall(entry.text)]
        if self._cards is not None and self._cards.isdisjoint(cards):
            return False
        names = (f"{_face(card)} of {card.suit} {card.code}" for card in cards if card.suit)
        words = fold(" ".join([f"#{entry.entry}", entry.text, *names]))
        return all(term.search(words) for term in self._terms)


def _face(card: Card) -> str:
    return FACE_NAMES[card.face - 1] if card.suit else "joker"


def _meant_by(text: str) -> set[Card]:
    """One card, or all of a face or a suit."""
    word = fold(text)

    def kinds(card: Card) -> list[str]:
        marks = (
            [card.code[:-1].lower(), card.symbol[-1], card.suit, card.suit[:-1]]
            if card.suit
            else []
        )
        return [_face(card), f"{_face(card)}s", *marks]

    try:
        return {card for card in _CARDS.values() if word in kinds(card)} or {read_card(text)}
    except Unreadable:
        raise Unreadable(
            "bad-card",
            f"“{text}” is not a card. Write QH, queen, hearts or joker, or use --search.",
        ) from None
