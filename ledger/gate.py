"""The one gate, through which writer, importer and verifier pass every entry.

An entry is admitted only if all of this holds:

- it is canonical, has the next `seq`, and its `prev` is the root of the entries before it;
- the host signed it;
- deciding its command again, with the chance and secrets that it offers, gives this very body.

The gate has no rule of any game. Envelopes are left to their readers.
"""

import re
from typing import Any, NamedTuple, TypeVar

from ledger import limits
from ledger.campaign import Campaign
from ledger.chance.decks import DeckCommitment
from ledger.chance.grades import Grade
from ledger.chance.lanes import Blind, Lane, LaneCommitment
from ledger.errors import Refused, Unverified
from ledger.log.canonical import b64, canonical, check_hash, check_value, encode, parse
from ledger.log.entries import check_entry
from ledger.log.envelopes import Opening
from ledger.rules import steps
from ledger.rules.common.seats import AskDraw
from ledger.rules.events import Body, Claim, Event, Past, Stakes
from ledger.rules.ruleset import Ruleset
from ledger.rules.table import Table

T = TypeVar("T")
_TIME = re.compile(r"[0-9]{4}-[01][0-9]-[0-3][0-9]T[0-2][0-9]:[0-5][0-9]:[0-6][0-9]Z")
_DRAW_FAULTS = (
    (("lane", "n", "link"), "wrong-link", "The draw does not use the next link of its lane."),
    (("contribution",), "wrong-contribution", "The draw ignores the player's word or link."),
    (("dice", "blind"), "wrong-dice", "The dice are not those that the seed and the pool give."),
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
    (("reported", "shares"), "wrong-record", "It misstates what was reported, or who may know."),
)


class Admitted(NamedTuple):
    raw: bytes
    event: Event
    grade: Grade | None


def admit(campaign: Campaign, past: Past, line: bytes, signature_later: bool = False) -> Admitted:
    """Check the next entry, in any JSON spelling. It is for the caller to apply it.

    With `signature_later`, the caller takes on checking the signature of an admitted entry.
    """
    seq, host = campaign.tree.size, campaign.origin.host
    try:
        raw, event = _read(campaign.ruleset, host, line, seq)
        try:
            grade = _check(campaign, past, event)
        except (Refused, Unverified):
            # A line that someone else edited is not the host's breach of a rule.
            check_entry(host, raw, seq)
            raise
        if not signature_later:
            check_entry(host, raw, seq)
    except Refused as refusal:
        message = f"The host signed what the rules refuse: {refusal.message}"
        raise Unverified(refusal.code, message, seq) from None
    except Unverified as fault:
        raise fault.at(seq) from None
    return Admitted(raw, event, grade)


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


def _check(campaign: Campaign, past: Past, event: Event) -> Grade | None:
    state, body, root = campaign.state, event.body, b64(campaign.tree.root())
    if event.seq != campaign.tree.size:
        raise Unverified(
            "wrong-seq", f"Entry #{event.seq} stands here: lines were dropped, repeated or swapped."
        )
    if event.prev != root:
        raise Unverified("wrong-prev", "The entry continues another history than this one.")
    if not _TIME.fullmatch(event.time):
        raise Unverified("bad-time", "The entry's time is not a UTC time.")
    if body.once:
        check_hash(body.once)
    if isinstance(body.command, AskDraw):
        check_value(body.command.command)
    expected = type(body)(body.command, request=body.request, asked=body.asked, once=body.once)
    steps.decide(state, root, Table(campaign.ruleset, state, past, _Offered(body), expected))
    expected.envelopes = body.envelopes
    if expected != body:
        raise _difference(expected, body)
    return steps.grade(state, past, body, event.seq)


def _difference(expected: Body, body: Body) -> Unverified:
    for ours, theirs, faults in (
        (expected.draw, body.draw, _DRAW_FAULTS),
        (expected, body, _BODY_FAULTS),
    ):
        for fields, code, message in faults if ours and theirs else ():
            if any(getattr(ours, field) != getattr(theirs, field) for field in fields):
                return Unverified(code, message)
    raise AssertionError("two bodies differ in no field")


class _Offered:
    """The gate's source of chance and secrets: what the entry itself offers, in order."""

    __slots__ = ("_body", "_claims", "_lanes", "_openings")

    def __init__(self, body: Body) -> None:
        self._body = body
        self._lanes = iter(body.lanes)
        self._claims = iter(body.claims)
        self._openings = {opening.ref: opening for opening in body.openings}

    def lane(self, lane: str, blinds: bool) -> LaneCommitment:
        return _present(next(self._lanes, None), "wrong-lanes", "a lane")

    def deck(self, deck: str, name: str, packs: int, jokers: int) -> DeckCommitment:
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
