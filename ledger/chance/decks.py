"""Decks, committed in both directions: from slot to card, and from card to slot."""

import re
from collections.abc import Sequence

import msgspec

from ledger import limits
from ledger.chance.cards import JOKERS, NAMED, PACK, Card
from ledger.errors import Unverified
from ledger.log.canonical import Int, Record, check_hash, tagged
from ledger.log.envelopes import Opening

_CARD_REF = re.compile(r"([a-z]+-(0|[1-9][0-9]{0,14})):(0|[1-9][0-9]{0,5})")


Face = Int | str  # A playing card's number in its pack, or another card's name.


def card_of(face: Face) -> Card:
    return Card(face) if isinstance(face, int) else Card(NAMED, face)


def is_face(face: Face) -> bool:
    return 0 <= face < PACK + JOKERS if isinstance(face, int) else 0 < len(face) <= limits.NAME


def deck_size(packs: int, jokers: int, cards: Sequence[Face]) -> int:
    return len(cards) or packs * (PACK + jokers)


class DeckCommitment(Record):
    """Of whole `packs`, or else of the listed `cards`."""

    deck: str
    name: str
    packs: Int
    jokers: Int
    nonce: str
    by_slot: list[str]
    by_card: list[str]
    cards: list[Face] = []

    def card(self, number: int) -> Card:
        return card_of(self.cards[number] if self.cards else number % (PACK + self.jokers))

    def is_whole(self) -> bool:
        size = deck_size(self.packs, self.jokers, self.cards)
        return len(self.by_slot) == len(self.by_card) == size


class Deck(msgspec.Struct, omit_defaults=True):
    """A deck in play. `taken` maps each drawn slot to the entry that drew it.

    One with an `owner` is that character's own, and nobody else draws from it.
    """

    id: str
    at: int
    size: int
    taken: dict[int, int] = {}
    owner: int = 0

    @property
    def free(self) -> int:
        return self.size - len(self.taken)


def deck_id(kind: str, seq: int) -> str:
    """Naming a deck after its entry makes it unique, and easy to find."""
    return f"{kind}-{seq}"


def card_ref(deck: str, slot: int) -> str:
    return f"{deck}:{slot}"


def locate(ref: str) -> tuple[str, int, int] | None:
    """The deck, the deck's entry and the slot of a card's ref; None for any other ref."""
    match = _CARD_REF.fullmatch(ref)
    return (match[1], int(match[2]), int(match[3])) if match else None


def commit_pair(campaign: str, deck: str, slot: int, card: int, salt: str) -> tuple[str, str]:
    return (
        tagged("slot", campaign, deck, slot, card, salt),
        tagged("card", campaign, deck, slot, card, salt),
    )


def check_card(campaign: str, deck: DeckCommitment, slot: int, opening: Opening) -> None:
    card = opening.value
    if type(card) is int and 0 <= card < len(deck.by_card) and slot < len(deck.by_slot):
        by_slot, by_card = commit_pair(campaign, deck.deck, slot, card, check_hash(opening.salt))
        if by_slot == deck.by_slot[slot]:
            if by_card == deck.by_card[card]:
                return
            raise Unverified(
                "duplicate-card",
                f"Slot {slot} of {deck.deck} opens to a card that was committed to another slot.",
            )
    raise Unverified(
        "bad-opening", f"Slot {slot} of {deck.deck} is opened to a card that it never held."
    )
