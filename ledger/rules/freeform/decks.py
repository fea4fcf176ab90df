"""Decks, and drawing from them. Each discard is face up, so anyone can see what a shuffle holds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import ClassVar

from msgspec.structs import replace

from ledger import limits
from ledger.chance.cards import CODES
from ledger.chance.decks import Face, is_face
from ledger.errors import Refused
from ledger.log.canonical import Int, Record
from ledger.rules.command import Command, Needs, TableCommand
from ledger.rules.events import Past, Stakes
from ledger.rules.freeform.state import Freeform, Pack, check_distinct
from ledger.rules.names import check_name, check_number, check_text, fold
from ledger.rules.past import deck_of
from ledger.rules.table import Table

KIND = "deck"


class DeckAdded(TableCommand[Freeform, None]):
    TYPE: ClassVar[str] = "deck.added"
    CAST: ClassVar[bool] = True

    name: str
    faces: list[Face]

    def decide(self, state: Freeform, table: Table) -> None:
        check_name(self.name, "the deck")
        check_distinct([*state.packs, self.name])
        if len(state.packs) >= limits.DECKS:
            raise Refused("too-many", f"A campaign may have {limits.DECKS} decks.")
        check_number(len(self.faces), 1, limits.CARDS, "The number of a deck's cards")
        names = [face for face in self.faces if isinstance(face, str)]
        if not (all(map(is_face, self.faces)) and all(map(fold, names))) or CODES.keys() & names:
            raise Refused("bad-name", f"Give each card a name of 1 to {limits.NAME} characters.")
        table.shuffle(KIND, self.name, 0, 0, self.faces)

    def evolve(self, state: Freeform, result: None, seq: int) -> None:
        state.packs[self.name] = Pack(self.faces)


class Shuffled(Record):
    out: list[str] = []  # The deck's cards that stay in hands.


def face_up(past: Past, ref: str) -> Face | None:
    """What a card is, if the log has opened it."""
    for seq in past.marked(ref):
        for opening in past.event(seq).body.openings:
            if opening.ref == ref and (place := deck_of(past, ref)):
                return place[0].cards[int(opening.value)]
    return None


class DeckShuffled(TableCommand[Freeform, Shuffled]):
    """All the cards of a deck that are in no hand."""

    TYPE: ClassVar[str] = "deck.shuffled"
    RESULT: ClassVar[type] = Shuffled
    HOUSEKEEPING: ClassVar[bool] = True

    name: str

    def decide(self, state: Freeform, table: Table) -> Shuffled:
        whole = Counter[Face | None](state.pack(self.name).cards)
        held, discards = state.drawn(self.name)
        if state.decks[self.name].free:
            shown = Counter(face_up(table.past, ref) for ref in held)
            if None in shown:
                raise Refused(
                    "deck-in-use",
                    f"Listing the rest of “{self.name}” would give away the hidden cards in hands. "
                    "Have those played or discarded first. An empty deck is remade by itself.",
                )
            free = whole - shown
        else:
            free = Counter(face_up(table.past, ref) for ref in discards)
        cards = [face for face in whole if face is not None for _ in range(free[face])]
        if not cards:
            raise too_few(self.name, 0)
        table.shuffle(KIND, self.name, 0, 0, cards)
        return Shuffled(held)

    def evolve(self, state: Freeform, result: Shuffled, seq: int) -> None:
        pack = state.packs[self.name]
        pack.out, pack.ran_out = list(result.out), False

    def kept_out(self, result: Shuffled) -> Sequence[str]:
        return result.out


def available(state: Freeform, name: str) -> int:
    return len(state.pack(name).cards) - len(state.drawn(name)[0])


def too_few(name: str, left: int) -> Refused:
    return Refused(
        "deck-empty",
        f"“{name}” has too few cards outside the hands ({left:,}). Have some played or discarded.",
    )


def owed_decks(state: Freeform) -> Iterator[DeckShuffled]:
    """A keyed player has to see a deck before she signs for a card of it.

    One that was dealt out whole waits until it is wanted, or its first discard would be a deck.
    """
    asked = {ask.command["deck"] for ask in state.asks.values() if ask.type == CardsDrawn.TYPE}
    for name, deck in state.decks.items() if len(state.seats) > 1 else ():
        if (
            not deck.free
            and (state.packs[name].ran_out or name in asked)
            and available(state, name)
        ):
            yield DeckShuffled(name)


class Cards(Record):
    cards: list[str]


class CardsDrawn(Command[Freeform, Cards]):
    """Into the hand, or with `discard`, turned over and put aside. It takes what the deck has."""

    TYPE: ClassVar[str] = "cards.drawn"
    RESULT: ClassVar[type] = Cards
    VOIDABLE: ClassVar[bool] = True

    who: Int
    deck: str
    count: Int = 1
    hidden: bool = False
    discard: bool = False
    purpose: str = ""

    def decide(self, state: Freeform, table: Table) -> Cards:
        state.character(self.who)
        check_text(self.purpose)
        check_number(self.count, 1, limits.CARDS_AT_ONCE, "The number of cards")
        if self.hidden and self.discard:
            raise Refused("wrong-secrecy", "Discards lie face up, so none is hidden. Drop one.")
        if (left := available(state, self.deck)) < self.count:
            raise too_few(self.deck, left)
        if not (deck := state.decks[self.deck]).free:
            raise Needs(
                DeckShuffled(self.deck), f"“{self.deck}” has run out, and the GM has to shuffle it."
            )
        drawing = table.draw_on(self.who, deck, Stakes(deck=deck.id, cards=self.count))
        cards = list(islice(drawing, min(self.count, deck.free)))
        for ref in cards:
            if self.hidden:
                table.share(ref, "card", (self.who,))
            else:
                table.open(ref)
        return Cards(cards)

    def evolve(self, state: Freeform, result: Cards, seq: int) -> None:
        if not self.discard:
            state.put(self.who, dict.fromkeys(result.cards, seq))
        if not state.decks[self.deck].free:
            state.packs[self.deck].ran_out = available(state, self.deck) > 0

    def sequel(self, past: Past, seq: int) -> "CardsDrawn | None":
        """The rest, if the deck ran out on the way."""
        rest = self.count - len(past.event(seq).body.result.cards)
        return replace(self, count=rest) if rest else None

    def characters(self, result: Cards) -> Sequence[int]:
        return (self.who,)

    def parties(self, past: Past) -> Sequence[int]:
        return (self.who,)

    def actor(self, state: Freeform) -> int | None:
        return self.who if self.count == 1 else None

    def asked_of(self) -> int:
        return self.who

    def audience(self, result: Cards | None) -> Sequence[int] | None:
        return (self.who,) if self.hidden else None

    def audience_if_asked(self, past: Past) -> Sequence[int] | None:
        return self.audience(None)

    def has_outcome(self, result: Cards) -> bool:
        return True

    def cards_at_stake(self, state: Freeform) -> tuple[str, int]:
        """A refusal opens no more, or the rest of a deck would give the hidden hands away."""
        return KIND, 1
