"""Playing cards: their numbers, and the ways in which people write them."""

import re
from typing import NamedTuple

from ledger.errors import Unreadable

SUITS = ("clubs", "diamonds", "hearts", "spades")
SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
PACK = 52
JOKERS = 2
RED_JOKER, BLACK_JOKER = 52, 53
NAMED = 54  # The number of any card that is no playing card.
ON_PAPER = "paper"  # In a hand, it stands for the ref of a printed card, which nobody can open.
_FACES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_WORDS = "ace two three four five six seven eight nine ten jack queen king"
FACE_NAMES = _WORDS.split()
_FACE_OF = {
    **{face.lower(): index for index, face in enumerate(_FACES)},
    **{word: index for index, word in enumerate(FACE_NAMES)},
    "t": 9,
    "knave": 10,
}
_SUIT_OF = {
    spelling: index
    for index, suit in enumerate(SUITS)
    for spelling in (suit, suit[:-1], suit[0], SYMBOLS[suit], "♧♢♡♤"[index])
}


class Card(NamedTuple):
    """A card by its place in one pack, 0 to 53; or one that has a `name` instead."""

    number: int
    name: str = ""

    @property
    def suit(self) -> str | None:
        return SUITS[self.number // 13] if self.number < PACK else None

    @property
    def face(self) -> int:
        """Ace 1 to king 13; 0 for a joker."""
        return self.number % 13 + 1 if self.number < PACK else 0

    @property
    def code(self) -> str:
        if self.suit is None:
            return self.name or ("RJ" if self.number == RED_JOKER else "BJ")
        return _FACES[self.face - 1] + self.suit[0].upper()

    @property
    def symbol(self) -> str:
        if self.suit is None:
            return self.name or ("red joker" if self.number == RED_JOKER else "black joker")
        return _FACES[self.face - 1] + SYMBOLS[self.suit]


CODES = {Card(number).code: Card(number) for number in range(PACK + JOKERS)}


def read_card(text: str) -> Card:
    plain = re.sub(r"\bof\b|[\s_\-\ufe0e\ufe0f]", "", text.lower())
    if plain in ("rj", "redjoker", "bj", "blackjoker"):
        return Card(RED_JOKER if plain[0] == "r" else BLACK_JOKER)
    for face, index in _FACE_OF.items():
        if plain.startswith(face) and plain[len(face) :] in _SUIT_OF:
            return Card(_SUIT_OF[plain[len(face) :]] * 13 + index)
    raise Unreadable("bad-card", "That is not a card. Write one as QH, 10S, AC, RJ or BJ.")
