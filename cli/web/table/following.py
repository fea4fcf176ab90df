"""The routes by which a page reads: its slice, its history, and the published log."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any

import msgspec
from starlette.responses import StreamingResponse

from cli.web.table.calls import Call, route
from cli.web.table.table import HOLD_SECONDS, Table
from ledger.hosting.preparing import knowledge_of
from ledger.hosting.slices import Slice
from ledger.hosting.warm import Warm
from ledger.log.canonical import Int
from ledger.log.heads import Head
from ledger.play.transaction import transact
from ledger.rules.common.notes import NoteSent
from ledger.rules.common.secrets import SecretsTold
from ledger.rules.events import Event
from projections import games
from projections.letters import reads_as_note
from projections.teller import Teller

Update = dict[str, Any]
_PAGE = 200


class _Follow(msgspec.Struct):
    head: Head | None = None
    wait: bool = False
    published: Int | None = None


class _Older(msgspec.Struct):
    head: Head
    before: Int


class _From(msgspec.Struct):
    start: Int = msgspec.field(name="from", default=0)


def waiting(warm: Warm) -> list[int]:
    """The entries that still wait for someone, or run."""
    due = games.find(warm.log.origin.ruleset).due(warm.state)
    return [*warm.state.asks, *(each.entry for each in due)]


def _sentences(warm: Warm, slice: Slice, seqs: Sequence[int]) -> dict[int, str]:
    if slice.seat is None:  # A sentence has what the character knows now, and this key is out.
        return {}
    tell = games.find(warm.log.origin.ruleset).sentences.tell
    teller = Teller(warm.state, knowledge_of(warm, slice))
    events = (event for event in map(warm.log.event, seqs) if not _is_note(warm, event))
    return {event.seq: str(tell(event, teller)[0]) for event in events}


def _is_note(warm: Warm, event: Event) -> bool:
    """A note needs no sentence, and that of a ruling which was told would name its entry."""
    if isinstance(told := event.body.command, SecretsTold):
        return any(reads_as_note(warm.log.event(seq)) for seq in told.entries)
    return isinstance(told, NoteSent)


def _deliver(warm: Warm, slice: Slice, seqs: Sequence[int]) -> None:
    if (seat := slice.seat) and (refs := slice.undelivered(seqs)):
        transact(warm.book, lambda desk: desk.deliver(seat, refs))


def update(table: Table, warm: Warm, key: str, head: Head | None, always: bool = False) -> Update:
    """What is new for a key. `always` asks for the present head, even if nothing is."""
    slice = table.slice(warm, key)
    fields: Update = {
        "more": False,
        "sentences": {},
        "discreet": table.discreet(warm),
        "published": min(warm.published, slice.stop),
    }
    if head and not always and slice.has(head) and not slice.grown(head.size):
        return fields
    piece = slice.after(head) if head else slice.first(waiting(warm))
    if head:  # A void can bring back a card that was hers before this phone was.
        _deliver(warm, slice, [seq for seq in piece.seqs if seq < head.size])
    known = {"root": piece.root, "floor": piece.floor}
    fields |= {name: value for name, value in known.items() if value is not None}
    told = _sentences(warm, slice, piece.seqs)
    return fields | {"part": piece.part, "more": piece.more, "sentences": told}


async def _slice(call: Call) -> Update:
    asked, table = await call.body(_Follow), call.table
    engine, head = table.engine, asked.head

    def look(warm: Warm) -> tuple[Update, Slice, tuple[int, int]]:
        found = update(table, warm, call.key, head, not asked.wait)
        return found, table.slice(warm, call.key), (engine.opened, warm.published)

    found, slice, then = await (engine.run_later if asked.wait else engine.run)(look)
    if head is None or "part" in found or asked.published not in (None, found["published"]):
        return found

    def has_news() -> bool:
        return slice.grown(head.size) or (engine.opened, engine.published) != then

    with table.listening(call.key):
        # A page that has gone must not count as connected until the time is up.
        gone = asyncio.ensure_future(call.request.receive())
        gone.add_done_callback(lambda _: None if gone.cancelled() else engine.wake())
        try:
            await engine.until(lambda: gone.done() or has_news(), HOLD_SECONDS)
        finally:
            gone.cancel()
    return await engine.run_later(lambda warm: update(table, warm, call.key, head))


async def _history(call: Call) -> Update:
    asked = await call.body(_Older)

    def look(warm: Warm) -> Update:
        slice = call.table.slice(warm, call.key)
        piece = slice.before(asked.head, asked.before)
        _deliver(warm, slice, piece.seqs)
        told = _sentences(warm, slice, piece.seqs)
        return {"part": piece.part, "sentences": told, "floor": piece.floor}

    return await call.table.engine.run(look)


async def _published(call: Call) -> StreamingResponse:
    start, engine = (await call.body(_From)).start, call.table.engine
    first, seqs, last = await engine.run(lambda w: call.table.slice(w, call.key).published(start))

    def page(at: int) -> Callable[[Warm], bytes]:
        stop = min(at + _PAGE, seqs.stop)
        return lambda warm: b"".join(raw + b"\n" for raw in warm.log.raws(at, stop))

    async def lines() -> AsyncIterator[bytes]:
        yield first + b"\n"
        for at in seqs[::_PAGE]:  # A page at a time, so that moves get their turns.
            yield await engine.run_later(page(at))
        yield last + b"\n"

    return StreamingResponse(lines(), media_type="application/jsonl")


ROUTES = [route("slice", _slice), route("history", _history), route("published", _published)]
