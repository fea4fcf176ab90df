"""What a phone's evidence shows beyond a proof: it holds every draw on its key's lanes."""

from collections.abc import Iterator, Mapping
from itertools import islice

from ledger.audit.proofs import Included
from ledger.chance.decks import card_ref, locate
from ledger.chance.grades import GRADES, GradeName
from ledger.chance.lanes import Draw, picks
from ledger.errors import Unverified
from ledger.log.canonical import Int, Record
from ledger.log.envelopes import Opening
from ledger.log.heads import Head
from ledger.log.keys import fingerprint
from ledger.rules.common.requests import RequestRefused
from ledger.rules.common.seats import SeatDismissed, SeatTaken
from ledger.rules.common.sessions import LanesCut
from ledger.rules.events import Event
from ledger.rules.proving import Excerpt

EVIDENCE_FORMAT = 2


class Part(Record):
    checkpoint: str
    path: list[str]
    entries: list[Included]


class Evidence(Record):
    proof: Int
    key: str
    first: dict[str, object]
    parts: list[Part]
    openings: list[Opening] = []


class Holder:
    """The key whose slice it is. `check` raises at a fault, and the rest may be asked after it."""

    def __init__(self, excerpt: Excerpt, campaign: str, key: str) -> None:
        self.key = key
        self.characters: set[int] = set()
        self.unbroken: list[int] = []  # The draws on her lanes.
        self._events = excerpt.events
        self._campaign = campaign
        self._lanes: dict[str, int] = {}  # The entry of each.
        self._links: dict[str, int] = {}  # How many each of her lanes has given.
        self._taken: dict[str, int] = {}  # The entry that took each card of her own decks.

    def check(self) -> None:
        seats = [event.body.command for event in self._events.values() if self._seats(event)]
        if not seats:
            raise Unverified("no-seat", "The evidence does not show its key taking a seat.")
        # Only for those of her first seat is she sent what came before it.
        first = seats[0].who if isinstance(seats[0], SeatTaken) else []
        held: set[int] = set()
        for seq, event in self._events.items():
            body, command = event.body, event.body.command
            for made in body.lanes:
                self._lanes[made.lane] = seq
                if made.seat == self.key or made.owner in first:
                    self._links[made.lane] = 0
            if isinstance(command, SeatTaken) and self._seats(event):
                held.update(command.who)
                self.characters.update(command.who)
            elif isinstance(command, SeatDismissed) and command.key == self.key:
                held.clear()
            try:
                self._check_link(event)
                self._check_slots(event)
                self._check_envelopes(event, held)
            except Unverified as fault:
                raise fault.at(seq) from None

    def _seats(self, event: Event) -> bool:
        return isinstance(event.body.command, SeatTaken) and self._signed(event)

    def _signed(self, event: Event) -> bool:
        return event.body.request is not None and event.body.request.key == self.key

    def _check_link(self, event: Event) -> None:
        draw, request = event.body.draw, event.body.request
        if request and request.draw and self._signed(event):
            if not draw or draw.lane != request.draw.lane:
                raise Unverified("wrong-draw", "The entry lacks the draw that was signed for.")
        elif not draw or draw.lane not in self._links:
            return
        if draw.lane not in self._links or draw.n > self._links[draw.lane] + 1:
            raise Unverified(
                "missing-link",
                "An earlier draw of this player is not in the evidence. Either the table withheld "
                "it, or it was taken out of the file.",
            )
        self._links[draw.lane] = draw.n
        self.unbroken.append(event.seq)

    def _deck(self, draw: Draw) -> Event | None:
        place = locate(card_ref(str(draw.deck), 0))
        event = self._events.get(place[1]) if place else None
        return event if event and event.body.deck and event.body.deck.deck == draw.deck else None

    def _check_slots(self, event: Event) -> None:
        """Nobody else draws from her own deck, so each slot follows from her own draws."""
        draw, request = event.body.draw, event.body.request
        if not (draw and draw.slots is not None and request and request.draw):
            return
        made = self._deck(draw) if self._signed(event) else None
        if not (made and made.body.deck and made.body.command.characters(None)):
            return
        size, deck = len(made.body.deck.by_slot), made.body.deck.deck
        left = size - sum(ref.startswith(f"{deck}:") for ref in self._taken)
        free = self._free(draw, deck, size, event.seq)
        if draw.slots != list(islice(free, max(min(request.draw.stakes.cards, left), 0))):
            raise Unverified("wrong-slots", "These are not the cards that the draw takes.")

    def _free(self, draw: Draw, deck: str, size: int, seq: int) -> Iterator[int]:
        for slot in picks(draw.seed(self._campaign), size):
            if card_ref(deck, slot) not in self._taken:
                self._taken[card_ref(deck, slot)] = seq
                yield slot

    def _check_envelopes(self, event: Event, held: set[int]) -> None:
        address = fingerprint(self.key)
        sent = {envelope.ref for envelope in event.body.envelopes if envelope.to == address}
        if any(held.intersection(s.to) and s.ref not in sent for s in event.body.shares):
            raise Unverified("bad-envelope", "A secret of this player was not sent to her key.")

    def grades(self, heads: Mapping[int, Head]) -> dict[GradeName, list[int]]:
        """Her draws, each under the best grade that these entries show."""
        graded: dict[GradeName, list[int]] = {name: [] for name in GRADES}
        for seq, event in self._events.items():
            hers = event.drawer in self.characters or (event.body.draw and self._signed(event))
            if hers and not isinstance(event.body.command, RequestRefused):
                graded[self._grade(event, heads)].append(seq)
        return graded

    def _grade(self, event: Event, heads: Mapping[int, Head]) -> GradeName:
        draw, request = event.body.draw, event.body.request
        if draw is None:
            return "dealer" if event.body.redo else "reported"
        made = self._deck(draw)
        if event.seq not in self.unbroken or (draw.deck and not made):
            return "dealer"
        committed = max(self._lanes[draw.lane], made.seq if made else 0)
        if not (request and request.draw):
            cuts = (e.body for seq, e in self._events.items() if committed < seq < event.seq)
            cut = any(
                body.command.word == draw.contribution and draw.lane in body.result.lanes
                for body in cuts
                if isinstance(body.command, LanesCut)
            )
            return "cut" if cut else "dealer"
        if made and made.body.deck and draw.slots:
            # Who took a slot of a shared deck is not shown, so it may have been after she signed.
            size = len(made.body.deck.by_slot)
            if not all(0 <= slot < size for slot in draw.slots):
                return "dealer"
            for slot in draw.passed_over(self._campaign, size):
                taker = self._taken.get(card_ref(made.body.deck.deck, slot), event.seq)
                committed = max(committed, taker)
        return "joint" if request.head.size in heads and committed < request.head.size else "dealer"
