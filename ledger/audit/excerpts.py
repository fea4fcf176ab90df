"""Checking a proof without the log. Its entries have not passed the gate, so may be senseless."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from ledger import limits
from ledger.audit import showing
from ledger.audit.evidence import EVIDENCE_FORMAT, Evidence, Holder
from ledger.audit.proofs import PROOF_FORMAT, Extended, Included, Proof, named_by, players_in
from ledger.audit.redraws import redraw
from ledger.audit.tally import false_claim
from ledger.audit.verdict import Problem, Verdict
from ledger.campaign.aggregate import Origin
from ledger.campaign.knowledge import judgement_of
from ledger.chance.cards import JOKERS
from ledger.chance.decks import is_face, locate
from ledger.errors import Refused, Unreadable, Unverified
from ledger.log.canonical import b64, canonical, check_hash, encode, unb64
from ledger.log.entries import check_entry
from ledger.log.envelopes import Opening
from ledger.log.heads import Head, open_checkpoint, read_receipt
from ledger.log.keys import fingerprint
from ledger.log.merkle import check_consistency, leaf_hash, root_after
from ledger.rules.common.requests import RequestRefused, check_answers, check_signed
from ledger.rules.common.seats import DrawAsked
from ledger.rules.common.versions import RulesUpgraded
from ledger.rules.events import Event, unsealed
from ledger.rules.past import check_opening
from ledger.rules.proving import Excerpt
from ledger.rules.ruleset import NEWER, undecodable


class Examined(NamedTuple):
    """A proof whose entries and openings hold. Its claims may yet be false."""

    verdict: Verdict
    excerpt: Excerpt
    head: Head
    heads: dict[int, Head]  # By size: that one, and those that it is shown to extend.
    holder: Holder | None  # If it is a phone's evidence.


def check_proof(document: dict[str, Any], receipts: Sequence[str] = ()) -> Verdict:
    verdict, kept = Verdict(kind="proof"), [read_receipt(receipt) for receipt in receipts]
    try:
        _, excerpt, head, heads, _ = examine(document, verdict)
    except Unverified as fault:
        verdict.problems.append(Problem.of(fault))
        return verdict
    for size, receipt in kept:
        if size not in heads:
            raise _needs_log(size > head.size, receipt)
        if receipt == heads[size].receipt:
            verdict.receipts.append(receipt)
        else:
            message = f"The proof is from another log than receipt {receipt}, or that is miscopied."
            verdict.problems.append(Problem(size - 1, "rewritten", message))
    verdict.unvouched = [seq for seq in excerpt.events if kept and seq >= max(kept)[0]]
    return verdict


def _needs_log(later: bool, receipt: str) -> Unreadable:
    cause = "was made before" if later else "does not cover"
    return Unreadable(
        "needs-log",
        f"This proof {cause} that receipt, so only the log can link the two. Ask for an export, "
        f"and run `fairdeal verify EXPORT --proof PROOF --receipt {receipt}`. Or ask for a proof "
        f"made with `fairdeal prove --receipt {receipt}`.",
    )


def examine(document: dict[str, Any], verdict: Verdict) -> Examined:
    """Fill in the verdict as far as the proof holds. Raises at any fault but a false claim."""
    proof = _read(document)
    origin = Origin(
        canonical(proof.first if isinstance(proof, Evidence) else proof.entries[0].entry)
    )
    verdict.campaign, verdict.title = origin.id, origin.created.title
    verdict.host = fingerprint(origin.host)
    heads, events = _of_parts(origin, proof) if isinstance(proof, Evidence) else _of(origin, proof)
    head = heads[max(heads)]
    by_seq = {event.seq: event for event in events}
    excerpt = Excerpt(head.size, origin.created.options, by_seq, isinstance(proof, Evidence))
    _open(excerpt, origin.id, proof.openings)
    _check_records(origin, excerpt, heads)
    holder = None
    if isinstance(proof, Evidence):
        holder = Holder(excerpt, origin.id, proof.key)
        holder.check()
        blinds = {seq: list[str]() for seq in holder.unbroken}
    else:
        blinds = {each.entry: each.before for each in proof.blinds}
    draws = dict(redraw(excerpt, origin.id, blinds))
    game = origin.ruleset.proving
    for event in events[1:]:
        if not game.agrees(event, excerpt):
            message = "The entry's result and claims are not those of its own move."
            raise Unverified("wrong-result", message, event.seq)
    verdict.entries, verdict.receipt = len(events), head.receipt
    verdict.shown = [
        *showing.entries(excerpt, game, draws),
        *showing.secrets(excerpt, game),
        *_judge(origin, excerpt, heads, verdict),
    ]
    if holder:
        graded, verdict.slice_of = holder.grades(heads), fingerprint(holder.key)
        verdict.grades = {grade: len(seqs) for grade, seqs in graded.items()}
        verdict.shown += showing.grades(verdict.slice_of, graded.items())
    return Examined(verdict, excerpt, head, heads, holder)


def _read(document: dict[str, Any]) -> Proof | Evidence:
    if document["proof"] not in (PROOF_FORMAT, EVIDENCE_FORMAT):
        raise Unverified("unknown-format", f"The proof's format is unknown. {NEWER}")
    try:
        if document["proof"] == EVIDENCE_FORMAT:
            return msgspec.convert(document, Evidence)
        proof = msgspec.convert(document, Proof)
    except msgspec.ValidationError as error:
        raise undecodable(error) from None
    seqs: list[Any] = [included.entry.get("seq") for included in proof.entries]
    if not seqs or any(type(seq) is not int for seq in seqs) or seqs != sorted(set(seqs)):
        raise Unverified("malformed", "The proof's entries are missing or out of order.")
    return proof


def _of(origin: Origin, proof: Proof) -> tuple[dict[int, Head], list[Event]]:
    head = open_checkpoint(proof.checkpoint, origin.id, origin.host)
    heads = {h.size: h for h in (head, *(_extended(head, old) for old in proof.heads))}
    return heads, [_included(origin, head, included)[0] for included in proof.entries]


def _of_parts(origin: Origin, evidence: Evidence) -> tuple[dict[int, Head], list[Event]]:
    """Each part is at an earlier part's head, or extends the last. Each entry shows a head too."""
    seqs = [each.entry.get("seq") for part in evidence.parts for each in part.entries]
    if not evidence.parts or any(type(seq) is not int for seq in seqs):
        raise Unverified("malformed", "The evidence has no parts, or an entry without a number.")
    heads: dict[int, Head] = {}
    events, last = {0: origin.event}, None
    for part in evidence.parts:
        head = open_checkpoint(part.checkpoint, origin.id, origin.host)
        if heads.get(head.size) != head:
            if last:
                _extended(head, Extended(last.size, last.root, part.path))
            heads[head.size] = last = head
        for included in part.entries:
            event, after = _included(origin, head, included)
            events[event.seq], heads[after.size] = event, after
    return heads, [events[seq] for seq in sorted(events)]


def _extended(head: Head, old: Extended) -> Head:
    with suppress(Unverified):
        root, *path = (unb64(node, 32) for node in (old.root, *old.path))
        if check_consistency(old.size, root, head.size, unb64(head.root), path):
            return Head(old.size, old.root)
    raise Unverified("bad-path", "An earlier head is not shown to be part of the signed log.")


def _included(origin: Origin, head: Head, included: Included) -> tuple[Event, Head]:
    """An entry, and the log's head just after it."""
    seq = included.entry["seq"]
    try:
        raw = canonical(included.entry)
        if len(raw) > limits.LINE_BYTES:
            raise Unverified("too-long", f"An entry may have {limits.LINE_BYTES:,} bytes.")
        check_entry(origin.host, raw, seq)
        after = _head_after(head, raw, seq, included.path)
        if seq == 0:
            return origin.event, after
        event = origin.ruleset.decode(raw)
        if encode(event) != raw:
            raise Unverified("not-canonical", "The entry spells out a default, or misspells bytes.")
        _check_bounds(event)
    except Unverified as fault:
        raise fault.at(seq) from None
    return event, after


def _head_after(head: Head, raw: bytes, seq: int, path: list[str]) -> Head:
    with suppress(Unverified):
        nodes = [unb64(node, 32) for node in path]
        if root := root_after(leaf_hash(raw), seq, head.size, nodes, unb64(head.root)):
            return Head(seq + 1, b64(root))
    raise Unverified("bad-path", "This entry is not shown to be in the log that was signed.")


def _check_bounds(event: Event) -> None:
    """The little of the gate's work that reading cards and judging claims rely on."""
    body = event.body
    deck, claims, command, draw = body.deck, body.claims, body.command, body.draw
    hashes = [draw.link] if draw else []
    hashes += [draw.blind.value, draw.blind.rest] if draw and draw.blind else ()
    for text in (*hashes, *(opening.salt for opening in body.openings)):
        check_hash(text)
    if command.RESULT and body.result is None and not isinstance(command, DrawAsked):
        raise Unverified("wrong-result", "The entry lacks its result.")
    if deck and not (
        0 <= deck.jokers <= JOKERS and deck.is_whole() and all(map(is_face, deck.cards))
    ):
        raise Unverified("wrong-deck", "The deck does not have the cards that its packs hold.")
    rolled = draw or body.redo
    sides = rolled.sides if rolled else []
    if rolled and sides and (len(sides) != len(rolled.dice or ()) or min(sides) < 1):
        raise Unverified("wrong-dice", "The dice and their sides do not match.")
    if sum(abs(getattr(claim, "count", 0)) for claim in claims) > limits.DICE:
        raise Unverified("wrong-claim", "A claim is about more dice than a pool may have.")


def _open(excerpt: Excerpt, campaign: str, openings: list[Opening]) -> None:
    events = excerpt.events.values()
    named = {ref: event.seq for event in reversed(events) for ref in named_by(event)}
    inside = [(event.seq, opening) for event in events for opening in event.body.openings]
    if excerpt.is_slice:  # A reveal is sent to everyone, and other players' own decks are not.
        inside = [(n, o) for n, o in inside if not (at := locate(o.ref)) or at[1] in excerpt.events]
    for seq, opening in (*inside, *((named.get(o.ref), o) for o in openings)):
        if seq is None:
            raise Unverified("bad-opening", "A secret is opened that no entry of the proof names.")
        try:
            check_opening(excerpt, campaign, opening)
        except Unverified as fault:
            raise fault.at(seq) from None
        excerpt.known[opening.ref] = opening


def _check_records(origin: Origin, excerpt: Excerpt, heads: dict[int, Head]) -> None:
    """Each entry keeps to the version that the proof shows, and to what was signed for it."""
    version = origin.created.version
    for seq, event in excerpt.events.items():
        body, request = event.body, event.body.request
        if version == 1 and (body.names or body.command.since() > 1):
            message = "The entry is of version 2, but the proof lacks the upgrade."
            raise Unverified("upgrade-needed", message, seq)
        if body.names and [who for who, _ in body.names] != [*body.command.characters(body.result)]:
            raise Unverified("wrong-record", "The names are not those of its characters.", seq)
        if isinstance(body.command, RulesUpgraded):
            version = body.command.to
        if request is None:
            continue
        try:
            check_signed(origin.id, request)
            if not isinstance(body.command, RequestRefused):
                check_answers(body.command, request, body.asked)
        except (Refused, Unverified) as fault:
            message = "The entry does not do what a request of this campaign was signed for."
            raise Unverified(fault.code, message, seq) from None
        if request.head.size > seq or heads.get(request.head.size, request.head) != request.head:
            raise Unverified("unknown-head", "The request was signed on seeing another log.", seq)


def _judge(
    origin: Origin, excerpt: Excerpt, heads: dict[int, Head], verdict: Verdict
) -> Iterator[str]:
    players = players_in(excerpt.events.values()) - {origin.host}
    for seq, event in excerpt.events.items():
        request = event.body.request
        # Her signature dates the table only if the head that she signed is of this very log.
        dated = request if request and request.head.size in heads else None
        for claim in event.body.claims:
            judgement = judgement_of(claim, excerpt)
            verdict.claims[judgement] += 1
            if judgement == "false" and false_claim(seq, claim) not in verdict.problems:
                verdict.problems.append(false_claim(seq, claim))
            if judgement != "proven" or getattr(claim, "entry", 0) not in excerpt.events:
                continue
            said = unsealed(claim.says, excerpt)
            yield f"So {origin.ruleset.proving.proven(claim, said, event, excerpt)}."
            at = claim.fixed_at(excerpt)
            if at and dated and dated.key in players and at < dated.head.size:
                verdict.fixed += 1
                yield f"That was fixed before the key {fingerprint(dated.key)} signed for #{seq}."
