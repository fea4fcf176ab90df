"""The routes by which a GM's console looks back: a search, a pool's statement and a recap.

Each may read the whole log, so it takes a few entries at a turn, and moves get theirs between.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import msgspec

from cli.formats.markdown import recap_lines
from cli.web.table.calls import Call, route
from ledger.hosting.warm import Warm
from ledger.log.canonical import Int
from projections import Entry
from projections.console import PAGE
from projections.folds.fold import Fold
from projections.teller import Fields
from projections.viewer import Viewer

T = TypeVar("T")
TURN = 200


class _Search(msgspec.Struct):
    search: str | None = None
    since: str | None = None
    until: str | None = None
    before: Int | None = None
    secrets: bool = False


class _Whose(msgspec.Struct):
    name: str
    pool: str | None = None


class _Night(msgspec.Struct):
    session: Int


async def _look(call: Call, look: Callable[[Viewer], T], secrets: bool = False) -> T:
    def turn(warm: Warm) -> T:
        call.gm(warm)
        return look(Viewer(warm.book, gm=secrets))

    return await call.table.engine.run(turn)


async def _search(call: Call) -> Fields:
    asked = await call.body(_Search)

    def among(seqs: range, view: Viewer) -> list[Entry]:
        found = view.history(
            seqs[0], seqs[-1], search=asked.search, since=asked.since, until=asked.until
        )
        return list(found)[::-1]

    stop = await _look(call, lambda view: view.log.size)
    stop = stop if asked.before is None else min(stop, asked.before)
    found: list[Entry] = []
    while stop > 0 and len(found) <= PAGE and not await call.request.is_disconnected():
        seqs = range(max(stop - TURN, 0), stop)
        found += await _look(call, partial(among, seqs), asked.secrets)
        stop = seqs.start
    return {"entries": [*map(_listed, found[:PAGE])], "more": len(found) > PAGE}


def _listed(entry: Entry) -> Fields:
    names = ("entry", "time", "text", "grade", "voided", "hidden")
    return {name: getattr(entry, name) for name in names} | {"outcome": entry.fields.get("outcome")}


async def _folded(call: Call, fold: Fold, read: Callable[[Viewer], Fields]) -> Fields:
    def turn(view: Viewer) -> Fields | None:
        view.catch_up(fold, min(fold.size + TURN, view.log.size) - 1)
        return read(view) if fold.size == view.log.size else None

    while (told := await _look(call, turn)) is None:
        pass
    return told


async def _statement(call: Call) -> Fields:
    asked = await call.body(_Whose)
    statement = await _look(call, lambda view: view.begin_statement(asked.name, asked.pool))
    return await _folded(call, statement, lambda view: statement.read(view.teller))


async def _recap(call: Call) -> Fields:
    session = (await call.body(_Night)).session
    recap = await _look(call, lambda view: view.begin_recap(session))

    def written(view: Viewer) -> Fields:
        receipt = view.log.head(view.log.size).receipt
        return {"markdown": "".join(recap_lines(recap.read(view.teller), receipt))}

    return await _folded(call, recap, written)


ROUTES = [route("search", _search), route("statement", _statement), route("recap", _recap)]
