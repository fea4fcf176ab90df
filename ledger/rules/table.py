"""The table, through which a rule gets chance and secrets, and which records what it used.

Whatever only the host can supply comes from a Source. The host's source makes it; the gate's reads
it from the entry. The table checks it in either case.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, Protocol

from msgspec.structs import replace

from ledger.chance.cards import Card
from ledger.chance.decks import Deck, DeckCommitment, Face, card_ref, deck_id, deck_size
from ledger.chance.lanes import (
    Blind,
    Cup,
    Draw,
    Lane,
    LaneCommitment,
    check_blind,
    dice,
    follows,
    picks,
)
from ledger.chance.sealed import Sealed
from ledger.errors import Refused, Unverified
from ledger.log.canonical import check_hash
from ledger.log.envelopes import Opening
from ledger.rules.events import AnyRecorded, Body, Claim, Past, Redo, Share, Stakes, Text
from ledger.rules.names import check_text
from ledger.rules.past import check_opening, deck_of
from ledger.rules.state import State


class NeedsLane(Refused):
    def __init__(self, owner: int) -> None:
        super().__init__("lane-needed", "The character has no lane with a link left.")
        self.owner = owner


class Source(Protocol):
    def lane(self, lane: str, blinds: bool) -> LaneCommitment: ...
    def deck(self, deck: str, size: int) -> DeckCommitment: ...
    def wants(self, who: int, stakes: Stakes) -> None:
        """Told of a draw before it happens; may interrupt it."""

    def link(self, lane: Lane) -> str: ...
    def blind(self, lane: Lane, count: int) -> Blind: ...
    def opening(self, ref: str) -> Opening | None: ...
    def says(self, claim: Claim, sealed: bool) -> Any: ...


class Vocabulary(Protocol):
    """The part of a ruleset that a rule needs."""

    version: int

    def command(self, entry_type: str, fields: dict[str, Any]) -> AnyRecorded: ...


class Table:
    def __init__(
        self, ruleset: Vocabulary, state: State, past: Past, source: Source, body: Body
    ) -> None:
        self.past = past
        self.seq = past.size
        self.body = body
        self.for_player = body.by_player(state)  # Whether a player's own link goes into the draw.
        self.ruleset = ruleset
        self._state = state
        self._source = source

    def command(self, entry_type: str, fields: dict[str, Any]) -> AnyRecorded:
        """The command inside a request or an ask."""
        command = self.ruleset.command(entry_type, fields)
        check_version(self._state, command)
        return command

    def commit_lane(self, owner: int | None = None, seat: str = "", theirs: str = "") -> None:
        state = self._state
        blinds = state.BLIND_ROLLS or (state.BLIND_CARDS and state.version > 1 and bool(seat))
        lane = f"lane-{self.seq}-{len(self.body.lanes)}"
        made = self._source.lane(lane, blinds)
        tip, nonce = check_hash(made.tip), check_hash(made.nonce)
        blind_tip = check_hash(made.blinds) if blinds else ""
        self.body.lanes.append(LaneCommitment(lane, tip, nonce, blind_tip, owner, seat, theirs))

    def shuffle(
        self, kind: str, name: str, packs: int, jokers: int, cards: Sequence[Face] = ()
    ) -> None:
        deck = deck_id(kind, self.seq)
        made = self._source.deck(deck, deck_size(packs, jokers, cards))
        made = replace(made, deck=deck, name=name, packs=packs, jokers=jokers, cards=list(cards))
        if not made.is_whole():
            raise Unverified("wrong-deck", "The deck does not have the cards that its packs hold.")
        for commitment in (made.nonce, *made.by_slot, *made.by_card):
            check_hash(commitment)
        self.body.deck = made

    def use_link(self, who: int, stakes: Stakes) -> tuple[Draw, Lane]:
        """Start the entry's one draw: on a player's joint lane, or else on the table lane."""
        state, request = self._state, self.body.request
        self._source.wants(who, stakes)
        if request and self.for_player:
            if request.draw is None or request.draw.stakes != stakes:
                raise stakes_changed()
            lane, contribution = state.lanes[request.draw.lane], request.draw.link
        else:
            owner = state.characters[who].lane_owner
            found = state.lanes.get(state.table_lanes.get(owner, ""))
            if found is None or found.spent:
                raise NeedsLane(owner)
            lane, contribution = found, found.word
        link = self._source.link(lane)
        if not follows(link, lane.link):
            raise Unverified("wrong-link", "The link is not the next one of its lane.")
        self.body.draw = Draw(lane.id, lane.n + 1, link, contribution, who)
        return self.body.draw, lane

    def roll(self, who: int, count: int) -> list[int]:
        draw, _ = self.use_link(who, Stakes(dice=count))
        draw.dice = dice(draw.seed(self._state.campaign), count)
        return draw.dice

    def cup(self, who: int, stakes: Stakes) -> Cup:
        """A roll that goes on for as many dice as the rule takes from it, of any sides."""
        draw, _ = self.use_link(who, stakes)
        cup = Cup(draw.seed(self._state.campaign))
        draw.dice, draw.sides = cup.dice, cup.sides
        return cup

    def roll_blind(self, who: int, count: int, to: Sequence[int] = ()) -> tuple[str, str]:
        """The seed, and the ref of the sealed value that hides the dice from all but `to`."""
        return self.draw_sealed(who, Stakes(dice=count, blind=True), to)

    def draw_blind(self, who: int, terms: Sequence[str]) -> tuple[str, str]:
        """The same for one card off a whole pack, whose drawer is sent the value too."""
        return self.draw_sealed(who, Stakes(blind=True, cards=1, terms=list(terms)), (who,))

    def draw_sealed(self, who: int, stakes: Stakes, to: Sequence[int] = ()) -> tuple[str, str]:
        """The same for any blind stakes."""
        draw, lane = self.use_link(who, stakes)
        count = stakes.dice or stakes.cards
        if not lane.blinds:
            raise old_lane()
        draw.blind = replace(self._source.blind(lane, count), count=count)
        check_blind(lane, draw.blind)
        self.share(draw.blind.value, "blind", to)
        return draw.seed(self._state.campaign), draw.blind.value

    def draw(self, who: int, deck: Deck, count: int, terms: Sequence[str] = ()) -> list[str]:
        cards = self.draw_on(who, deck, Stakes(deck=deck.id, cards=count, terms=list(terms)))
        return list(islice(cards, count))

    def draw_on(self, who: int, deck: Deck, stakes: Stakes) -> Iterator[str]:
        """A draw that goes on for as many cards as the rule takes from it."""
        draw, _ = self.use_link(who, stakes)
        draw.deck, draw.slots = deck.id, []
        return self._take(deck, draw.seed(self._state.campaign), draw.slots)

    @staticmethod
    def _take(deck: Deck, seed: str, slots: list[int]) -> Iterator[str]:
        free = deck.free
        for slot in picks(seed, deck.size):
            if len(slots) >= free:
                raise Refused("deck-empty", "The deck has too few cards left. Shuffle a new one.")
            if slot not in deck.taken and slot not in slots:
                slots.append(slot)
                yield card_ref(deck.id, slot)

    def kept_draw(self, who: int, corrected: int) -> Draw | None:
        """The draw behind an entry that is being corrected, which this entry then cites."""
        body = self.past.event(corrected).body
        seq = body.redo.entry if body.redo else corrected
        draw = self.past.event(seq).body.draw
        if draw:
            self.body.redo = Redo(seq, who)
        return draw

    def report(self, who: int) -> None:
        self.body.reported = who

    def share(self, ref: str, kind: str, to: Sequence[int] = ()) -> None:
        self.body.shares.append(Share(ref, kind, list(to)))

    def hide(self, value: Sealed, kind: str, to: Sequence[int] = ()) -> None:
        self.share(check_hash(value.sealed), kind, to)

    def note(self, text: Text, audience: Sequence[int] | None) -> None:
        """Take a text that must be exactly as secret as the entry that it is about."""
        if isinstance(text, Sealed) != (audience is not None):
            raise Refused("wrong-secrecy", "A ruling or reason must be as secret as its entry.")
        if isinstance(text, Sealed):
            self.hide(text, "text", audience or ())
        elif not text.strip():
            raise Refused("empty-text", "The text is empty. Say what was decided.")
        else:
            check_text(text)

    def open(self, ref: str) -> None:
        if not self._open(ref, lambda _: True):
            raise Unverified("missing-opening", "A secret that had to be opened was not.")

    def open_if(self, ref: str, test: Callable[[Card], bool]) -> bool:
        """Open a card if it passes the test. A card left shut needs a claim that it fails it."""
        place = deck_of(self.past, ref)
        assert place is not None
        return self._open(ref, lambda opening: test(place[0].card(opening.value)))

    def _open(self, ref: str, test: Callable[[Opening], bool]) -> bool:
        opening = self._source.opening(ref)
        if opening is None:
            return False
        check_opening(self.past, self._state.campaign, opening)
        if passed := test(opening):
            self.body.openings.append(opening)
        return passed

    def claim(
        self,
        claim: Claim,
        kind: type,
        audience: Sequence[int] | None = None,
        sealed_as: str = "result",
    ) -> Any:
        """What the host says of a claim: a value of `kind`, or Sealed if there is an audience."""
        says = self._source.says(claim, audience is not None)
        if type(says) is not (kind if audience is None else Sealed):
            raise Unverified("wrong-claim", "A claim has the wrong kind of value.")
        if isinstance(says, Sealed) and audience is not None:
            self.hide(says, sealed_as, audience)
        self.body.claims.append(replace(claim, says=says))
        return says

    def affirm(self, claim: Claim, otherwise: Refused) -> None:
        """Claim in public that something is so, or refuse the step."""
        if not self.claim(claim, bool):
            raise otherwise


def check_version(state: State, command: AnyRecorded) -> None:
    if (needed := command.since()) > state.version:
        raise Refused(
            "upgrade-needed",
            f"That needs version {needed} of the rules, and this campaign plays version "
            f"{state.version}. Between sessions, the host runs `fairdeal upgrade`.",
        )


def old_lane() -> Refused:
    return Refused(
        "renew-needed",
        "Your joint lane is from before the upgrade. Ask for a new lane with `fairdeal renew`.",
    )


def stakes_changed() -> Refused:
    return Refused(
        "stakes-changed",
        "The dice, deck or terms are no longer those that the player signed for. "
        "Sync, and ask again.",
    )
