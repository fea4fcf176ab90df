"""The one gate, through which writer, importer and verifier pass every entry.

An entry is admitted only if all of this holds:

- it is canonical, has the next `seq`, and its `prev` is the root of the entries before it;
- the host signed it;
- deciding its command again, with the chance and secrets that it offers, gives this very body.

The gate has no rule of any game. What envelopes hold is left to their readers.
"""

from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from ledger import limits
from ledger.campaign.aggregate import Campaign
from ledger.chance.decks import DeckCommitment
from ledger.chance.grades import Grade
from ledger.chance.lanes import Blind, Draw, Lane, LaneCommitment
from ledger.errors import Refused, Unverified
from ledger.log.canonical import Record, canonical, check_hash, check_value, encode, parse
from ledger.log.entries import check_entry, check_prev, check_time
from ledger.log.envelopes import Opening
from ledger.rules import steps
from ledger.rules.common.seats import DrawAsked
from ledger.rules.events import Body, Claim, Event, Past, Stakes
from ledger.rules.past import origin
from ledger.rules.ruleset import Ruleset
from ledger.rules.table import Table

T = TypeVar("T")
_Faults = tuple[tuple[tuple[str, ...], str, str], ...]
_DRAW_FAULTS = (
    (("lane", "n", "link"), "wrong-link", "The draw does not use the next link of its lane."),
    (("contribution",), "wrong-contribution", "The draw ignores the player's word or link."),
    (
        ("dice", "sides", "blind"),
        "wrong-dice",
        "The dice are not those that the seed and the pool give.",
    ),
    (("deck", "slots"), "wrong-slots", "The cards are not in the slots that the seed gives."),
)
_BODY_FAULTS = (
    (("draw",), "wrong-draw", "The draw is not the one that the command calls for."),
    (("redo",), "wrong-dice", "The redo does not keep the chance of the draw that it corrects."),
    (("lanes",), "wrong-lanes", "The lanes are not those that the command calls for."),
    (("deck",), "wrong-deck", "The deck is not the one that the rules call for."),
    (("openings",), "wrong-openings", "It opens other secrets than the command calls for."),
    (("claims",), "wrong-claim", "A claim rests on other values than the log fixed for it."),
    (("result",), "wrong-result", "The result is not what the rules give."),
    (
        ("reported", "shares", "names"),
        "wrong-record",
        "It misstates a name, what was reported, or who may know.",
    ),
)


class Admitted(msgspec.Struct, frozen=True, gc=False):
    raw: bytes
    event: Event
    grade: Grade | None
    veto: bool = False  # It refuses a request that the rules allowed.


def admit(campaign: Campaign, past: Past, line: bytes, later: bool = False) -> Admitted:
    """Check the next entry, in any JSON spelling. It is for the caller to apply it.

    With `later`, the caller takes on checking the signature and `prev` of an admitted entry.
    """
    seq, host = campaign.tree.size, campaign.origin.host
    try:
        raw, event = _read(campaign.ruleset, host, line, seq)
        try:
            _check_seq(event, seq)
            if not later:
                check_prev(campaign.tree, raw)
            grade = _check(campaign, past, event)
        except (Refused, Unverified):
            if later:
                return admit(campaign, past, line)  # What was put off may be the first fault.
            # A line that someone else edited is not the host's breach of a rule.
            check_entry(host, raw, seq)
            raise
        if not later:
            check_entry(host, raw, seq)
    except Refused as refusal:
        message = f"The host signed what the rules refuse: {refusal.message}"
        raise Unverified(refusal.code, message, seq) from None
    except Unverified as fault:
        raise fault.at(seq) from None
    return Admitted(raw, event, grade, steps.is_veto(campaign.ruleset, campaign.state, past, event))


def _read(ruleset: Ruleset, host: str, line: bytes, seq: int) -> tuple[bytes, Event]:
    if len(line) > limits.LINE_BYTES:
        raise Unverified("too-long", f"An entry may have {limits.LINE_BYTES:,} bytes.")
    try:
        event = ruleset.decode(line)
        if encode(event) == line:
            return line, event
    except Unverified:
        pass
    raw = canonical(parse(line))
    check_entry(host, raw, seq)
    event = ruleset.decode(raw)
    if encode(event) != raw:
        raise Unverified("not-canonical", "The entry spells out a default, or misspells bytes.")
    return raw, event


def _check_seq(event: Event, seq: int) -> None:
    if event.seq != seq:
        raise Unverified(
            "wrong-seq", f"Entry #{event.seq} stands here: lines were dropped, repeated or swapped."
        )


def _check(campaign: Campaign, past: Past, event: Event) -> Grade | None:
    state, body, root = campaign.state, event.body, event.prev
    check_time(event.time)
    if body.once:
        check_hash(body.once)
    if isinstance(body.command, DrawAsked):
        check_value(body.command.command, depth=3)
    expected = type(body)(body.command, request=body.request, asked=body.asked, once=body.once)
    try:
        steps.decide(state, root, Table(campaign.ruleset, state, past, _Offered(body), expected))
    except (Refused, Unverified):
        _check_slots_so_far(expected.draw, body.draw)
        raise
    expected.envelopes = body.envelopes
    if expected != body:
        _compare(expected.draw, body.draw, _DRAW_FAULTS)
        _compare(expected, body, _BODY_FAULTS)
        raise AssertionError("two bodies differ in no field")
    if body.envelopes:
        _check_envelopes(past, body)
    return steps.grade(state, past, body, event.seq)


def _check_slots_so_far(expected: Draw | None, draw: Draw | None) -> None:
    """An entry that drew other cards lacks the openings for the right ones. Name the cause."""
    if expected and expected.slots and draw:
        so_far = replace(draw, slots=draw.slots and draw.slots[: len(expected.slots)])
        _compare(expected, so_far, _DRAW_FAULTS)


def _compare(expected: Record | None, found: Record | None, faults: _Faults) -> None:
    for fields, code, message in faults if expected and found else ():
        if any(getattr(expected, field) != getattr(found, field) for field in fields):
            raise Unverified(code, message) from None


def _check_envelopes(past: Past, body: Body) -> None:
    """An envelope's ref is a mark of its entry, so a made-up one could pass for a void, say."""
    shared = {share.ref for share in body.shares}
    for envelope in body.envelopes:
        if envelope.ref not in shared and origin(past, envelope.ref) is None:
            raise Unverified("wrong-record", "An envelope is for no secret of this log.")


class _Offered:
    """The gate's source of chance and secrets: what the entry itself offers, in order."""

    __slots__ = ("_body", "_claims", "_lanes", "_openings")

    def __init__(self, body: Body) -> None:
        self._body = body
        self._lanes = iter(body.lanes)
        self._claims = iter(body.claims)
        self._openings = {each.ref: each for each in body.openings} if body.openings else {}

    def lane(self, lane: str, blinds: bool) -> LaneCommitment:
        return _present(next(self._lanes, None), "wrong-lanes", "a lane")

    def deck(self, deck: str, size: int) -> DeckCommitment:
        return _present(self._body.deck, "wrong-deck", "a deck")

    def wants(self, who: int, stakes: Stakes) -> None:
        pass

    def link(self, lane: Lane) -> str:
        return _present(self._body.draw, "wrong-draw", "a draw").link

    def blind(self, lane: Lane, count: int) -> Blind:
        draw = _present(self._body.draw, "wrong-draw", "a draw")
        return _present(draw.blind, "wrong-blind", "a blind value")

    def opening(self, ref: str) -> Opening | None:
        return self._openings.get(ref)

    def says(self, claim: Claim, sealed: bool) -> Any:
        return _present(next(self._claims, None), "wrong-claim", "a claim").says


def _present(value: T | None, code: str, what: str) -> T:
    if value is None:
        raise Unverified(code, f"The entry lacks {what} that its command calls for.")
    return value
