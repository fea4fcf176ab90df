"""The routes by which a console sets a campaign up. Some have the host's own key act."""

from typing import Any

import msgspec
from starlette.concurrency import run_in_threadpool

from cli import roster_changes
from cli.formats.card_lists import cards_in
from cli.formats.rosters import rows_of
from cli.web.table.calls import Call, route
from ledger import Refused, Unreadable, limits, moves
from ledger.hosting.warm import Warm
from ledger.play.transaction import play, try_out
from ledger.rules.registry import GAMES
from projections.viewer import Viewer

Fields = dict[str, Any]


class _Roster(msgspec.Struct):
    name: str
    file: bytes
    encoding: str | None = None
    secrets: bool = False
    log: bool = False


class _CardList(msgspec.Struct):
    name: str
    file: bytes


class _Dismiss(msgspec.Struct):
    fingerprint: str


async def _games(call: Call) -> Fields:
    return {"games": {name: listing.heading for name, listing in GAMES.items()}}


def _read(asked: _Roster) -> moves.ImportRoster:
    try:
        "a".encode(asked.encoding or "utf-8")
    except (LookupError, ValueError):
        raise Unreadable("usage", "That is no code page. Pick another.") from None
    try:
        return moves.ImportRoster(rows_of(asked.file, asked.name[: limits.NAME], asked.encoding))
    except Unreadable as error:
        raise Refused(error.code, error.message) from None  # The fault is not the ledger's.


def _take(warm: Warm, move: moves.ImportRoster, asked: _Roster) -> Fields:
    try:
        trial = try_out(warm.book, move)
        foreseen = roster_changes.foresee(trial, Viewer(warm.book), lambda _: asked.secrets)
        changes = [change for change, _ in foreseen]
        if asked.log:
            play(warm.book, [move])
    except (Refused, Unreadable) as error:
        if not error.details:
            raise
        return {"summary": error.message, "changes": [], "warnings": [], "faults": error.details}
    summary = roster_changes.summarise(changes, trial.warnings)
    return {
        "summary": roster_changes.counts(summary, "" if asked.log else "would be "),
        "changes": [change["text"] for change in changes],
        "warnings": trial.warnings,
        "faults": [],
    }


async def _roster(call: Call) -> Fields:
    engine = call.table.engine
    await engine.run(call.hosts_browser)  # Before so large a body is read.
    asked = await call.body(_Roster, limits.ROSTER_BYTES * 4 // 3)
    move = await run_in_threadpool(_read, asked)
    return await engine.run(lambda warm: _take(warm, move, asked))


async def _cards(call: Call) -> Fields:
    await call.table.engine.run(call.gm)
    asked = await call.body(_CardList, limits.CARD_LIST_BYTES * 4 // 3)
    try:
        return {"cards": await run_in_threadpool(cards_in, asked.file, asked.name[: limits.NAME])}
    except Unreadable as error:
        raise Refused(error.code, error.message) from None


async def _dismiss(call: Call) -> Fields:
    asked = await call.body(_Dismiss)

    def work(warm: Warm) -> Fields:
        if call.hosts_browser(warm).fingerprint == asked.fingerprint:
            raise Refused("not-allowed", "This console cannot dismiss itself.")
        if not any(seat.fingerprint == asked.fingerprint for seat in warm.state.seats.values()):
            raise Refused("unknown-seat", "That key has been dismissed already.")
        return {"entry": play(warm.book, [moves.Dismiss(asked.fingerprint)])[0].entry}

    return await call.table.engine.run(work)


ROUTES = [
    route("games", _games, login=False),
    route("roster", _roster),
    route("cards", _cards),
    route("dismiss", _dismiss),
]
