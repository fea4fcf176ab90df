"""Checking a proof without the log. Its entries have not passed the gate, so may be senseless."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from ledger import limits
from ledger.audit.proofs import PROOF_FORMAT, Extended, Included, Proof, named_by
from ledger.audit.tally import false_claim
from ledger.audit.verdict import Problem, Verdict
from ledger.campaign.aggregate import Origin
from ledger.campaign.knowledge import judgement_of
from ledger.chance import lanes
from ledger.chance.cards import JOKERS, PACK
from ledger.chance.decks import locate
from ledger.chance.sealed import Sealed
from ledger.errors import Refused, Unreadable, Unverified
from ledger.log.canonical import canonical, encode, tagged, unb64
from ledger.log.entries import check_entry
from ledger.log.envelopes import Opening
from ledger.log.heads import Head, open_checkpoint, read_receipt
from ledger.log.keys import fingerprint
from ledger.log.merkle import check_consistency, check_inclusion, leaf_hash
from ledger.rules.common.characters import CharacterAdded
from ledger.rules.disclosure import in_words
from ledger.rules.events import Event
from ledger.rules.past import Reader, check_opening
from ledger.rules.ruleset import NEWER, undecodable

_KINDS = {"event": "event card", "terms": "set of terms", "blind": "blind value"}


class Excerpt(Reader):
    """The entries of a proof, as a log with gaps, and what it opens."""

    def __init__(self, size: int, events: dict[int, Event]) -> None:
        self.past = self
        self.size = size
        self.events = events
        self.known: dict[str, Opening] = {}

    def event(self, seq: int) -> Event:
        if seq not in self.events:
            raise Unverified("bad-opening", "A card is opened, but its deck is not in the proof.")
        return self.events[seq]

    def marked(self, key: str) -> Sequence[int]:
        return ()

    def opening(self, ref: str) -> Opening | None:
        return self.known.get(ref)


def check_proof(document: dict[str, Any], receipts: Sequence[str] = ()) -> Verdict:
    verdict, kept = Verdict(kind="proof"), [read_receipt(receipt) for receipt in receipts]
    try:
        proof = _read(document)
        origin = Origin(canonical(proof.entries[0].entry))
        verdict.campaign, verdict.title = origin.id, origin.created.title
        verdict.host = fingerprint(origin.host)
        head = open_checkpoint(proof.checkpoint, origin.id, origin.host)
        heads = {h.size: h for h in (head, *(_extended(head, old) for old in proof.heads))}
        events = [_included(origin, head, included) for included in proof.entries]
        excerpt = Excerpt(head.size, {event.seq: event for event in events})
        _open(excerpt, origin.id, proof.openings)
        rolls = list(_check_dice(excerpt, origin.id))
    except Unverified as fault:
        verdict.problems.append(Problem.of(fault))
        return verdict
    verdict.entries, verdict.receipt = len(events), head.receipt
    verdict.shown = [*_secrets(excerpt), *rolls, *_judge(excerpt, verdict)]
    for size, receipt in kept:
        if size not in heads:
            raise Unreadable(
                "needs-log",
                f"This proof can be held only against a receipt that starts with "
                f"{' or '.join(map(str, sorted(heads)))}. Ask for one made with `fairdeal prove "
                f"--receipt {receipt}`, or verify an export.",
            )
        if receipt == heads[size].receipt:
            verdict.receipts.append(receipt)
        else:
            message = f"The proof is from another log than receipt {receipt}, or that is miscopied."
            verdict.problems.append(Problem(size - 1, "rewritten", message))
    verdict.unvouched = [e.seq for e in events if kept and e.seq >= max(kept)[0]]
    return verdict


def _read(document: dict[str, Any]) -> Proof:
    if document["proof"] != PROOF_FORMAT:
        raise Unverified("unknown-format", f"The proof's format is unknown. {NEWER}")
    try:
        proof = msgspec.convert(document, Proof)
    except msgspec.ValidationError as error:
        raise undecodable(error) from None
    seqs: list[Any] = [included.entry.get("seq") for included in proof.entries]
    if not seqs or any(type(seq) is not int for seq in seqs) or seqs != sorted(set(seqs)):
        raise Unverified("malformed", "The proof's entries are missing or out of order.")
    return proof


def _extended(head: Head, old: Extended) -> Head:
    with suppress(Unverified):
        root, *path = (unb64(node, 32) for node in (old.root, *old.path))
        if check_consistency(old.size, root, head.size, unb64(head.root), path):
            return Head(old.size, old.root)
    raise Unverified("bad-path", "An earlier head is not shown to be part of the signed log.")


def _included(origin: Origin, head: Head, included: Included) -> Event:
    seq = included.entry["seq"]
    try:
        raw = canonical(included.entry)
        if len(raw) > limits.LINE_BYTES:
            raise Unverified("too-long", f"An entry may have {limits.LINE_BYTES:,} bytes.")
        check_entry(origin.host, raw, seq)
        if not _leads_to(head, raw, seq, included.path):
            raise Unverified(
                "bad-path", "This entry is not shown to be in the log that was signed."
            )
        if seq == 0:
            return origin.event
        event = origin.ruleset.decode(raw)
        if encode(event) != raw:
            raise Unverified("not-canonical", "The entry spells out a default, or misspells bytes.")
        _check_bounds(event)
    except Unverified as fault:
        raise fault.at(seq) from None
    return event


def _leads_to(head: Head, raw: bytes, seq: int, path: list[str]) -> bool:
    try:
        nodes = [unb64(node, 32) for node in path]
    except Unverified:
        return False
    return check_inclusion(leaf_hash(raw), seq, head.size, nodes, unb64(head.root))


def _check_bounds(event: Event) -> None:
    """The little of the gate's work that reading cards and judging claims rely on."""
    deck, claims = event.body.deck, event.body.claims
    if deck and not (
        0 <= deck.jokers <= JOKERS
        and len(deck.by_slot) == len(deck.by_card) == deck.packs * (PACK + deck.jokers)
    ):
        raise Unverified("wrong-deck", "The deck does not have the cards that its packs hold.")
    if sum(abs(getattr(claim, "count", 0)) for claim in claims) > limits.DICE:
        raise Unverified("wrong-claim", "A claim is about more dice than a pool may have.")


def _open(excerpt: Excerpt, campaign: str, openings: list[Opening]) -> None:
    events = excerpt.events.values()
    named = {ref: event.seq for event in reversed(events) for ref in named_by(event)}
    inside = [(event.seq, opening) for event in events for opening in event.body.openings]
    for seq, opening in (*inside, *((named.get(o.ref), o) for o in openings)):
        if seq is None:
            raise Unverified("bad-opening", "A secret is opened that no entry of the proof names.")
        try:
            check_opening(excerpt, campaign, opening)
        except Unverified as fault:
            raise fault.at(seq) from None
        excerpt.known[opening.ref] = opening


def _check_dice(excerpt: Excerpt, campaign: str) -> Iterator[str]:
    last: dict[str, tuple[int, str]] = {}
    for seq, event in excerpt.events.items():
        draw, redo = event.body.draw, event.body.redo
        last |= {lane.lane: (0, lane.tip) for lane in event.body.lanes}
        if draw and draw.dice and draw.lane in last:
            if not _follows(draw, *last[draw.lane]):
                raise Unverified("wrong-link", "The draw's link is not one of its lane.", seq)
            last[draw.lane], dice = (draw.n, draw.link), draw.dice
        elif redo and redo.dice and redo.entry in excerpt.events:
            draw, dice = excerpt.events[redo.entry].body.draw, redo.dice
        else:
            continue
        if draw is None or dice != lanes.dice(draw.seed(campaign), len(dice)):
            raise Unverified("wrong-dice", "The dice are not those that the seed gives.", seq)
        source = f"keeps the seed of #{redo.entry}" if redo else f"is draw {draw.n} of its lane"
        yield f"#{seq} {source}, which gives the dice {' '.join(map(str, dice))}."


def _follows(draw: lanes.Draw, n: int, earlier: str) -> bool:
    if not n < draw.n <= lanes.LINKS:
        return False
    link = draw.link
    for _ in range(draw.n - n):
        link = tagged("link", link)
    return link == earlier


def _secrets(excerpt: Excerpt) -> Iterator[str]:
    """Characters go by number if the proof leaves out the large entries that name them."""
    told: dict[str, tuple[str, str]] = {}
    played: dict[str, str] = {}
    for seq, event in reversed(excerpt.events.items()):
        body = event.body
        played |= dict.fromkeys(body.command.cards(), f" and used at #{seq},")
        for ref in named_by(event):
            what = _named(excerpt, event, ref, "sealed value")
            if ref not in told or what != "sealed value":
                told[ref] = "", f"{what} that #{seq} rests on"
        for opening in body.openings:
            kind = "card" if locate(opening.ref) else ""
            told[opening.ref] = kind, f"{kind or 'value'} opened at #{seq}"
        for share in body.shares:
            what = _KINDS.get(share.kind, share.kind)
            what = _named(excerpt, event, share.ref, what, next(iter(share.to), None))
            told[share.ref] = share.kind, f"{what}, sealed at #{seq},"
    for ref in excerpt.known:
        kind, what = told[ref]
        yield f"The {what}{played.get(ref, '')} is {_value(excerpt, ref, kind)}."


def _named(excerpt: Excerpt, event: Event, ref: str, what: str, who: int | None = None) -> str:
    what, who = event.body.command.name_secret(event.body, ref) or (what, who)
    return what if who is None else f"{what} of {_character(excerpt, who)}"


def _character(excerpt: Excerpt, who: int) -> str:
    added = excerpt.events[who].body.command if who in excerpt.events else None
    return added.name if isinstance(added, CharacterAdded) else f"the character added at #{who}"


def _value(excerpt: Excerpt, ref: str, kind: str) -> str:
    with suppress(Refused):
        if kind in ("card", "event"):
            card = excerpt.card(ref)
            return card.symbol if card.suit else f"the {card.symbol}"
    return in_words(excerpt.value(ref))


def _judge(excerpt: Excerpt, verdict: Verdict) -> Iterator[str]:
    for seq, event in excerpt.events.items():
        for claim in event.body.claims:
            judgement = judgement_of(claim, excerpt)
            verdict.claims[judgement] += 1
            if judgement == "false" and false_claim(seq, claim) not in verdict.problems:
                verdict.problems.append(false_claim(seq, claim))
            elif judgement == "proven":
                says = claim.says
                said = encode(excerpt.value(says.sealed) if isinstance(says, Sealed) else says)
                what = claim.__struct_config__.tag
                yield f"So the claim of #{seq} is proven ({what}: {said.decode()})."
