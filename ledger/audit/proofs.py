"""Making a proof: a few entries, their paths to the checkpoint, and the openings asked for."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ledger import limits
from ledger.audit.pins import session_of
from ledger.audit.receipts import check_receipt
from ledger.audit.survey import Survey
from ledger.campaign.aggregate import Campaign
from ledger.campaign.history import Log
from ledger.campaign.knowledge import Knowledge
from ledger.chance.decks import locate
from ledger.chance.lanes import lane_place
from ledger.errors import Refused, Unreadable, Unverified
from ledger.log.canonical import Int, Record, b64, encode
from ledger.log.envelopes import Opening
from ledger.log.heads import read_receipt
from ledger.log.keys import Key
from ledger.rules.common.seats import SeatTaken, player_key, seat_mark
from ledger.rules.common.versions import UPGRADE_MARK
from ledger.rules.disclosure import behind, of_live, of_several, still_sealed
from ledger.rules.events import Event
from ledger.rules.moves.base import EntryName, entry_number
from ledger.rules.moves.common import hides_something
from ledger.rules.past import earlier, is_void, origin
from ledger.rules.state import State

PROOF_FORMAT = 1
_SMALL = 14_990  # Receipts that nobody asked for do not take a proof past this many bytes.
_FURTHER = 64  # Nor does any proof answer for more of them.


class Included(Record):
    entry: dict[str, Any]
    path: list[str]


class Extended(Record):
    """An earlier head, and the path that shows the checkpoint's log to extend it."""

    size: Int
    root: str
    path: list[str]


class Blinds(Record):
    """The blind values that an entry's lane gave out since the last one in the proof."""

    entry: Int
    before: list[str]


class Proof(Record):
    proof: Int
    checkpoint: str
    entries: list[Included]
    openings: list[Opening] = []
    heads: list[Extended] = []
    blinds: list[Blinds] = []


class Made(NamedTuple):
    proof: Proof
    entry: int | None
    warnings: list[str]  # For whoever is about to hand it over.


def named_by(event: Event) -> set[str]:
    """The secrets that a proof may open on the strength of this entry.

    A rank's commitment stands in each claim that uses it, which spares the proof a whole sheet.
    """
    claimed = _strings(msgspec.to_builtins(event.body.claims))
    return {*(share.ref for share in event.body.shares), *(s for s in claimed if not locate(s))}


def players_in(events: Iterable[Event]) -> set[str]:
    """The keys that these entries show to be players'. Only a player's request has a link."""
    keys = set()
    for body in (event.body for event in events):
        seated = isinstance(body.command, SeatTaken) and body.command.role == "player"
        if body.request and (seated or body.request.draw):
            keys.add(body.request.key)
    return keys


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
) -> Made:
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
    proof, further = _prove(Survey(log, state.session), knowledge, seq, subjects, refs, receipts)
    openings = proof.openings
    opened = still_sealed(log, (opening.ref for opening in openings))
    warnings = [*_exposed(log, state, opened, characters)]
    shut = [ref for ref in refs if not knowledge.opening(ref)]
    if characters is None or entry is None:
        warnings += _unopened(len(shut))
    if characters is not None and difficulty and _lacks_difficulty(log, subjects, knowledge):
        warnings.append(
            f"A difficulty stays sealed, as {state.find(character or '').name} was never told it. "
            "To open it, prove its entry without --as, or first run `fairdeal tell ENTRY NAME "
            "--difficulty`."
        )
    if seq is not None and is_void(log, seq):
        warnings.append(f"#{seq} was voided, which this proof does not show. The log does.")
    if left := len({*further} - {log.size, *(head.size for head in proof.heads)}):
        warnings.append(
            f"To stay small, it answers for all but {left} of its session's receipts. "
            "--receipt R adds one."
        )
    return Made(proof, seq, warnings)


def prove_entry(survey: Survey, knowledge: Knowledge, seq: int) -> Proof:
    """One of many proofs from the same log. It opens no difficulty, and comes with no warnings."""
    event = survey.log.event(seq)
    refs = behind(survey.log, knowledge, event, difficulty=False)
    return _prove(survey, knowledge, seq, [seq, *event.cites()], refs, ())[0]


def _prove(
    survey: Survey,
    knowledge: Knowledge,
    seq: int | None,
    subjects: list[int],
    refs: list[str],
    receipts: Sequence[str],
) -> tuple[Proof, list[int]]:
    """The proof, and the sizes of the further receipts that it answers for if it has room."""
    log = survey.log
    openings = [opening for ref in refs if (opening := knowledge.opening(ref))]
    events = _needed(log, subjects, openings)
    sizes = {read_receipt(receipt)[0] for receipt in receipts} | _dated(log, subjects)
    further: list[int] = []
    if session := session_of(log, survey.sessions, log.size if seq is None else seq):
        opening_size, found = survey.receipts(session)
        sizes.add(opening_size)
        # Those that came with the proof's own entries matter most, and then the latest.
        further = sorted(found, key=lambda size: (size - 1 not in events, -size))
    return _assemble(survey, events, subjects, openings, sizes, further), further


def _exposed(log: Log, state: State, refs: list[str], own: list[int] | None) -> Iterator[str]:
    if several := of_several(state, log, refs, own or ()):
        yield several + " To open only one side's, add --as NAME." * (own is None)
    yield from of_live(log.origin.ruleset.proving.in_play(state, log), set(refs))


def _unopened(shut: int) -> list[str]:
    secrets = "one secret" if shut == 1 else f"{shut} secrets"
    told = f"This key cannot open {secrets} behind it, which the proof leaves sealed."
    return [f"{told} The GM's key opens all."] * bool(shut)


def _lacks_difficulty(log: Log, subjects: list[int], knowledge: Knowledge) -> bool:
    shares = (share for seq in subjects for share in log.event(seq).body.shares)
    return any(s.kind == "difficulty" and not knowledge.opening(s.ref) for s in shares)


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


def _dated(log: Log, subjects: Iterable[int]) -> set[int]:
    """The heads that players signed, where those can show an outcome to have been fixed."""
    bodies = (log.event(seq).body for seq in subjects if log.version_at(seq) > 1)
    return {
        body.request.head.size
        for body in bodies
        if body.request and body.claims and body.command.has_outcome(body.result)
    }


def _needed(log: Log, subjects: list[int], openings: list[Opening]) -> dict[int, Event]:
    """The subjects, and all that checking them takes but names and upgrades."""
    events: dict[int, Event] = {}

    def add(seqs: Iterable[int]) -> None:
        waiting = list(seqs)
        while waiting:
            if (seq := waiting.pop()) not in events:
                event = events[seq] = log.event(seq)
                waiting += event.cites() if event.body.claims else ()
                waiting += [event.body.redo.entry] if event.body.redo else ()

    add(subjects)
    named = {ref for event in events.values() for ref in named_by(event)}
    add(f[0].seq for o in openings if o.ref not in named and (f := origin(log, o.ref)))
    bodies = [event.body for event in events.values()]
    opened = [*openings, *(opening for body in bodies for opening in body.openings)]
    add(place[1] for opening in opened if (place := locate(opening.ref)))
    drawn = [b.draw for b in bodies if b.draw and (b.draw.dice or b.draw.blind)]
    signed = [log.event(seq).body for seq in subjects]
    drawn += [b.draw for b in signed if b.draw and b.request and b.request.draw]
    add(lane_place(draw.lane)[0] for draw in drawn)
    players = players_in(events.values())
    for event in map(log.event, subjects):
        if _dated(log, [event.seq]) and (key := player_key(log, event)) and key not in players:
            add([max(seq for seq in log.marked(seat_mark(key)) if seq < event.seq)])
    add([0])
    return events


def _unnamed(events: Collection[Event], subjects: Collection[int]) -> set[int]:
    """The characters in play there whom the entries do not name themselves, as in version 1."""
    named = {who for event in events for who, _ in event.body.names}
    bodies = (e.body for e in events if e.seq in subjects or e.body.shares or e.drawer is not None)
    return {who for body in bodies for who in body.command.characters(body.result)} - named


def _blinds(log: Log, events: dict[int, Event]) -> Iterator[Blinds]:
    """Version 1's proofs go without, as release 1.0.0 has to read them."""
    draws = {seq: e.body.draw for seq, e in events.items() if e.body.draw and e.body.draw.blind}
    before: dict[str, list[str]] = {draw.lane: [] for draw in draws.values()}
    if not draws or log.version_at(max(draws)) == 1:
        return
    start = min(lane_place(lane)[0] for lane in before)
    for seq, raw in enumerate(log.raws(start, max(draws) + 1), start):
        draw = log.event(seq).body.draw if b'"blind":{' in raw else None
        if draw and draw.blind and draw.lane in before:
            if seq in draws:
                yield Blinds(seq, before[draw.lane])
            before[draw.lane] = [] if seq in draws else [*before[draw.lane], draw.blind.value]


def _assemble(
    survey: Survey,
    events: dict[int, Event],
    subjects: list[int],
    openings: list[Opening],
    sizes: set[int],
    further: list[int],
) -> Proof:
    log, prover, closes = survey.log, survey.prover, survey.closes
    unnamed = _unnamed(events.values(), set(subjects))
    seqs = {*events, *unnamed, *(seq for who in unnamed for seq in survey.renames[who])}
    seqs |= {seq for seq in log.marked(UPGRADE_MARK) if seq < max(seqs)}
    entries = [
        Included(msgspec.json.decode(survey.raw(seq)), [*map(b64, prover.prove_inclusion(seq))])
        for seq in sorted(seqs)
    ]

    def extended(size: int) -> Extended:
        return Extended(
            size, b64(prover.root(0, size)), [*map(b64, prover.prove_consistency(size))]
        )

    # The first closing receipt that covers each subject, or else the last one that there is.
    after = {bisect_right(closes, seq) for seq in subjects}
    closing = {closes[min(at, len(closes) - 1)] for at in after} if closes else ()
    sizes = {*sizes, *closing, log.size}
    heads = [*map(extended, sizes - {log.size})]
    proof = Proof(PROOF_FORMAT, log.checkpoint, entries, openings, heads, [*_blinds(log, events)])
    room = _SMALL - len(encode(proof))
    small = room >= 0
    for head in map(extended, [size for size in further if size not in sizes][:_FURTHER]):
        room -= len(encode(head)) + 1
        if small and room < 0:
            break
        heads.append(head)
    return replace(proof, heads=sorted(heads, key=lambda head: head.size))
