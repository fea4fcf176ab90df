"""Finding earlier entries. Each entry is indexed under its marks, which derive from it alone."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from ledger.chance.cards import JOKERS, PACK, Card
from ledger.chance.decks import Deck, DeckCommitment, card_ref, check_card, locate
from ledger.chance.lanes import lane_place
from ledger.chance.sealed import check_sealed
from ledger.errors import Refused, Unverified
from ledger.log.envelopes import Opening
from ledger.rules.events import Event, Hidden, Past, Request, Share
from ledger.rules.state import State

VOID = "entry.voided"
ref_of = attrgetter("ref")


def about_mark(seq: int) -> str:
    return f"about {seq}"


def void_mark(seq: int) -> str:
    return f"void {seq}"


def deck_mark(name: str) -> str:
    return f"deck {name}"


def once_mark(token: str) -> str:
    return f"once {token}"


def request_mark(request: Request) -> str:
    return f"request {request.key} {request.counter}"


def marks(event: Event) -> set[str]:
    """A secret's ref marks each entry that draws, shares or opens it."""
    body = event.body
    keys = {
        *body.command.marks(body.result),
        *map(about_mark, event.cites()),
        *map(ref_of, (*body.shares, *body.openings, *body.envelopes)),
    }
    if (draw := body.draw) and draw.deck and draw.slots:
        for slot in draw.slots:
            keys.add(card_ref(draw.deck, slot))
    if body.deck:
        keys.add(deck_mark(body.deck.name))
    if body.request:
        keys.add(request_mark(body.request))
    if body.once:
        keys.add(once_mark(body.once))
    return keys


class Before:
    """A log as it was before one of its entries."""

    def __init__(self, past: Past, size: int) -> None:
        self.size = size
        self.event = past.event
        self._past = past

    def marked(self, key: str) -> Sequence[int]:
        return [seq for seq in self._past.marked(key) if seq < self.size]


def earlier(past: Past, seq: int) -> Event:
    if not 0 <= seq < past.size:
        raise Refused(
            "unknown-entry",
            f"There is no entry #{seq}: the log ends at #{past.size - 1}. `fairdeal log` lists it.",
        )
    return past.event(seq)


def is_void(past: Past, seq: int) -> bool:
    return bool(past.marked(void_mark(seq)))


def unvoided(past: Past, seq: int) -> Event:
    """An earlier entry that has not been voided."""
    event = earlier(past, seq)
    if voids := past.marked(void_mark(seq)):
        raise Refused("voided", f"#{seq} was voided at #{voids[0]}. Name another entry.")
    return event


def citing(past: Past, seq: int) -> list[Event]:
    """The entries about entry `seq` that have not been voided."""
    return [past.event(later) for later in past.marked(about_mark(seq)) if not is_void(past, later)]


def origin(past: Past, ref: str) -> tuple[Event, Share] | None:
    """The entry that first hid a secret."""
    for seq in past.marked(ref):
        event = past.event(seq)
        for share in event.body.shares:
            if share.ref == ref:
                return event, share
    return None


def owner_of(past: Past, lane: str) -> int | None:
    seq, index = lane_place(lane)
    return past.event(seq).body.lanes[index].owner


def deck_of(past: Past, ref: str) -> tuple[DeckCommitment, int] | None:
    """The deck and slot of a card's ref; None for a sealed value."""
    if (place := locate(ref)) is None:
        return None
    deck = past.event(place[1]).body.deck if place[1] < past.size else None
    if deck is None or deck.deck != place[0] or place[2] >= len(deck.by_slot):
        raise Unverified("bad-opening", "A card is named that no deck of this log holds.")
    return deck, place[2]


def commitment_of(past: Past, ref: str) -> str:
    place = deck_of(past, ref)
    return place[0].by_slot[place[1]] if place else ref


def check_opening(past: Past, campaign: str, opening: Opening) -> None:
    if place := deck_of(past, opening.ref):
        check_card(campaign, *place, opening)
    else:
        check_sealed(campaign, opening)


class Reader(ABC):
    """Someone who knows some secrets. `value` and `card` raise Hidden for the others."""

    past: Past

    @abstractmethod
    def opening(self, ref: str) -> Opening | None: ...

    def value(self, ref: str) -> Any:
        if (opening := self.opening(ref)) is None:
            raise Hidden(ref)
        return opening.value

    def salt(self, ref: str) -> str:
        if (opening := self.opening(ref)) is None:
            raise Hidden(ref)
        return opening.salt

    def card(self, ref: str) -> Card:
        """A deck's card, or a reported one, which is sealed as its number in one pack."""
        number = self.value(ref)
        if place := deck_of(self.past, ref):
            return place[0].card(number)
        if type(number) is not int or not 0 <= number < PACK + JOKERS:
            raise Refused("bad-secret", "A sealed card is not one that a pack has.")
        return Card(number)


def find_deck(state: State, past: Past, deck: str, before: int) -> Deck | None:
    """A deck by its id, as it was before an entry. One that was replaced is rebuilt."""
    for live in state.decks.values():
        if live.id == deck:
            return live
    return rebuild_deck(past, deck, before)


def rebuild_deck(past: Past, deck: str, before: int) -> Deck | None:
    try:
        place = deck_of(past, card_ref(deck, 0))
    except Unverified:
        place = None
    if place is None:
        return None
    old = Deck(deck, int(deck.rpartition("-")[2]), len(place[0].by_slot))
    for slot in range(old.size):
        for seq in past.marked(card_ref(deck, slot)):
            draw = past.event(seq).body.draw
            if seq < before and draw and draw.deck == deck and slot in (draw.slots or ()):
                old.taken[slot] = seq
    return old
