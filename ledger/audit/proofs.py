"""Making a proof: a few entries, their paths to the checkpoint, and the openings asked for."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from ledger import limits
from ledger.audit.receipts import check_receipt
from ledger.campaign.aggregate import Campaign
from ledger.campaign.history import Log, damaged
from ledger.campaign.knowledge import Knowledge
from ledger.chance.decks import locate
from ledger.errors import Refused, Unreadable, Unverified
from ledger.log.canonical import Int, Record, b64, encode
from ledger.log.envelopes import Opening
from ledger.log.heads import read_receipt
from ledger.log.keys import Key
from ledger.log.merkle import Prover, leaf_hash
from ledger.rules.common.sessions import SessionClosed
from ledger.rules.disclosure import behind
from ledger.rules.events import Event
from ledger.rules.moves.base import EntryName, entry_number
from ledger.rules.moves.common import hides_something
from ledger.rules.past import earlier, is_void, origin

PROOF_FORMAT = 1
_SMALL = 29_900
_CLOSE = b'"type":"%s"}' % SessionClosed.TYPE.encode()  # How a canonical entry of that type ends.


class Included(Record):
    entry: dict[str, Any]
    path: list[str]


class Extended(Record):
    """An earlier head, and the path that shows the checkpoint's log to extend it."""

    size: Int
    root: str
    path: list[str]


class Proof(Record):
    proof: Int
    checkpoint: str
    entries: list[Included]
    openings: list[Opening] = []
    heads: list[Extended] = []


def named_by(event: Event) -> set[str]:
    """The secrets that a proof may open on the strength of this entry.

    A rank's commitment stands in each claim that uses it, which spares the proof a whole sheet.
    """
    claimed = _strings(msgspec.to_builtins(event.body.claims))
    return {*(share.ref for share in event.body.shares), *(s for s in claimed if not locate(s))}


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def proof_file(proof: Proof) -> bytes:
    data = encode(proof) + b"\n"
    if len(data) > limits.PROOF_BYTES:
        raise Refused(
            "too-large",
            f"A proof may have {limits.PROOF_BYTES:,} bytes. Prove single entries instead.",
        )
    return data


def make_proof(
    log: Log,
    key: Key | None,
    entry: EntryName | None,
    character: str | None,
    difficulty: bool,
    receipts: Sequence[str],
) -> tuple[Proof, int | None, int]:
    """The proof, its entry's number, and how many secrets stay shut that were asked for."""
    seq = None
    for receipt in receipts:
        if problem := check_receipt(log, receipt):
            raise Unverified(problem.code, problem.message, problem.entry)
    state = log.load(log.size).state
    characters = None if character is None else state.siblings(state.find(character).id)
    knowledge = Knowledge(log, key, characters)
    if entry is not None:
        event = _find(log, entry)
        seq, refs = event.seq, behind(log, knowledge, event, difficulty)
        subjects = [seq, *event.cites()]
    elif characters is not None:
        knowledge.learn_all()
        subjects, refs = _part_of(log, characters, difficulty)
    else:
        raise Unreadable("usage", "Name the entry to prove, or a character.")
    openings = [opening for ref in refs if (opening := knowledge.opening(ref))]
    named = [
        who
        for e in map(log.event, subjects[:1])
        for who in e.body.command.characters(e.body.result)
    ]
    sizes = {read_receipt(receipt)[0] for receipt in receipts}
    proof = _assemble(log, subjects, named, openings, sizes)
    return proof, seq, len(refs) - len(openings)


def _find(log: Log, name: EntryName) -> Event:
    if (seq := entry_number(name)) is not None:
        return earlier(log, seq)
    for event in map(log.event, reversed(range(log.size))):
        if (hides_something(event) or event.drawer is not None) and not is_void(log, event.seq):
            return event
    raise Refused("unknown-entry", "No entry has a secret or a draw. `fairdeal log` lists them.")


def _part_of(
    log: Log, characters: Collection[int], difficulty: bool
) -> tuple[list[int], list[str]]:
    """The entries in which these characters take part, and the secrets that they were given."""
    subjects, theirs = list(characters), set(characters)
    refs: dict[str, None] = {}
    for event in map(log.origin.ruleset.decode, log.vouched(Campaign(log.origin).tree, log.size)):
        body = event.body
        if not theirs.isdisjoint(body.command.characters(body.result)):
            subjects.append(event.seq)
        for share in body.shares:
            if not theirs.isdisjoint(share.to) and (difficulty or share.kind != "difficulty"):
                refs[share.ref] = None
    return subjects, list(refs)


def _needed(log: Log, subjects: Iterable[int], openings: list[Opening]) -> set[int]:
    events = {seq: log.event(seq) for seq in subjects}
    for event in list(events.values()):
        if (redo := event.body.redo) is not None:
            events[redo.entry] = log.event(redo.entry)
    named = {ref for event in events.values() for ref in named_by(event)}
    for opening in openings:
        if opening.ref not in named and (found := origin(log, opening.ref)):
            events[found[0].seq] = found[0]
    bodies = [event.body for event in events.values()]
    opened = [*openings, *(opening for body in bodies for opening in body.openings)]
    decks = {place[1] for opening in opened if (place := locate(opening.ref))}
    lanes = {int(b.draw.lane.split("-")[1]) for b in bodies if b.draw and b.draw.dice}
    return {0, *events, *decks, *lanes}


def _assemble(
    log: Log, subjects: list[int], named: list[int], openings: list[Opening], sizes: set[int]
) -> Proof:
    """The entries that add the `named` characters go in too, unless they alone make it large."""
    seqs, leaves, raws, closes = _needed(log, subjects, openings), [], {}, []
    for seq, raw in enumerate(log.raws(0, log.size)):
        leaves.append(leaf_hash(raw))
        if seq in seqs or seq in named:
            raws[seq] = raw
        if raw.endswith(_CLOSE):
            closes.append(seq + 1)
    prover = Prover(leaves)
    if b64(prover.root(0, len(leaves))) != log.head(log.size).root:
        raise damaged()
    entries = [
        Included(msgspec.json.decode(raw), [*map(b64, prover.prove_inclusion(seq))])
        for seq, raw in raws.items()
    ]
    # The first closing receipt that covers each subject, or else the last one that there is.
    after = {bisect_right(closes, seq) for seq in subjects}
    closing = {closes[min(at, len(closes) - 1)] for at in after} if closes else ()
    heads = [
        Extended(size, b64(prover.root(0, size)), [*map(b64, prover.prove_consistency(size))])
        for size in sorted({*sizes, *closing} - {log.size})
    ]
    proof = Proof(PROOF_FORMAT, log.checkpoint, entries, openings, heads)
    lean = replace(proof, entries=[one for one in entries if one.entry["seq"] in seqs])
    return lean if len(encode(lean)) < _SMALL <= len(encode(proof)) else proof
