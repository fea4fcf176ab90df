"""The decks that need no list, and the cards of one that has."""

from collections.abc import Sequence

from ledger.chance.cards import CODES, FACE_NAMES, JOKERS, PACK, read_card
from ledger.chance.decks import Face
from ledger.errors import Unreadable
from ledger.rules.names import fold, nearest, tidy

_TRUMPS = (
    "The Fool, The Magician, The High Priestess, The Empress, The Emperor, The Hierophant, "
    "The Lovers, The Chariot, Strength, The Hermit, Wheel of Fortune, Justice, The Hanged Man, "
    "Death, Temperance, The Devil, The Tower, The Star, The Moon, The Sun, Judgement, The World"
)
_RANKS = (*FACE_NAMES[:10], "page", "knight", "queen", "king")
_SUITS = ("Wands", "Cups", "Swords", "Pentacles")
PACKS: dict[str, Sequence[Face]] = {
    "standard": range(PACK),
    "jokers": range(PACK + JOKERS),
    "tarot": [*_TRUMPS.split(", "), *(f"{r.title()} of {s}" for s in _SUITS for r in _RANKS)],
}


def faces(cards: str | Sequence[str]) -> list[Face]:
    """A pack by its name, or a list with a name for each copy of each card."""
    if isinstance(cards, str):
        if fold(cards) not in PACKS:
            raise Unreadable(
                "unknown-pack",
                f"No pack is called “{cards}”.{nearest(cards, PACKS)} Or list cards.",
            )
        return list(PACKS[fold(cards)])
    try:
        return [read_card(card).number for card in cards]
    except Unreadable:
        # Among other cards, “Ah” or “as” may be names. Only a code such as QH is never one.
        spellings: dict[str, str] = {}
        names = [spellings.setdefault(fold(card), tidy(card)) for card in cards]
        return [CODES[name].number if name in CODES else name for name in names]
