"""What a user types, made ready for a command: the names of decks, pools and cards."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from ledger.chance.cards import FACE_NAMES, Card, read_card
from ledger.errors import Refused, Unreadable
from ledger.rules.events import Hidden
from ledger.rules.freeform.hands import not_in_hand
from ledger.rules.freeform.state import Freeform
from ledger.rules.moves.base import Desk, listed
from ledger.rules.names import fold, spaced, tidy, words

_FIGURES = {str(number): word for number, word in enumerate(FACE_NAMES[1:10], 2)}


def spelling(typed: str, known: Iterable[str]) -> str:
    """The known name that this is, whatever its case and accents; or else itself."""
    return next((name for name in known if spaced(name) == spaced(typed)), tidy(typed))


def deck_named(state: Freeform, typed: str | None) -> str:
    """With only one deck, it need not be named."""
    if typed is None and len(state.packs) != 1:
        decks = f"Name one of {', '.join(state.packs)}." if state.packs else "`deck add` makes one."
        raise Refused("unknown-deck", f"There is not just one deck. {decks}")
    name = next(iter(state.packs)) if typed is None else spelling(typed, state.packs)
    state.pack(name)
    return name


def _words(name: str) -> set[str]:
    return {_FIGURES.get(word, word) for word in words(name)}


def _meant(typed: str, cards: Sequence[Card]) -> set[Card]:
    """By its whole name, as a playing card, or by some of its words: “fool”, “3 cups”."""
    if whole := {card for card in cards if fold(card.name) == fold(typed) != ""}:
        return whole
    with suppress(Unreadable):
        if (card := read_card(typed)) in cards:
            return {card}
    return {card for card in cards if _words(typed) and _words(typed) <= _words(card.name)}


def held_cards(desk: Desk, who: int, typed: Sequence[str]) -> list[str]:
    """No error names a card, since the hand may be hidden from whoever reads it."""
    state = desk.game(Freeform)
    try:
        held = {ref: desk.card(ref) for ref in state.hands.get(who, ())}
    except Hidden:
        raise Refused("not-your-character", "This key cannot open that hand.") from None
    cards, refs = list(held.values()), list[str]()
    for text in listed(typed):
        if text in held and text not in refs:  # A page picks among like cards by their refs.
            refs.append(text)
            continue
        # A comma parts cards, unless it belongs to a card's own name.
        for name in [text] if _meant(text, cards) else text.split(","):
            if len(meant := _meant(name, cards)) > 1:
                raise Refused(
                    "ambiguous-name", f"“{name}” could be several cards. Give more of it."
                )
            copies = [ref for ref in held if held[ref] in meant and ref not in refs]
            if not copies:
                raise not_in_hand(state, who)
            refs.append(copies[0])
    return refs
