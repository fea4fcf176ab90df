"""The route by which a GM's console follows the table. It sends the parts that have changed."""

import asyncio
import time
from hashlib import sha256
from typing import Any

import msgspec
from starlette.routing import Route

from cli.web.table.calls import Call, route
from cli.web.table.table import HOLD_SECONDS, Table
from ledger.hosting.invitations import Invitations
from ledger.hosting.warm import Warm
from ledger.log.canonical import Int
from ledger.log.keys import fingerprint
from projections.console import Console

Parts = dict[str, bytes]  # Each is JSON.

_REMEMBERED = 32  # A console whose picture is older than so many others is sent a whole one.
_GATHER_SECONDS = 0.1  # Moves go first, and a burst of them makes one picture.
_PRESENCE_SECONDS = 1  # Nothing wakes a call when a page has stayed away.


class _Watch(msgspec.Struct):
    secrets: bool = False
    before: Int | None = None
    have: str | None = None
    wait: bool = False


def _encoded(parts: dict[str, Any]) -> Parts:
    return {name: msgspec.json.encode(part) for name, part in parts.items()}


class _Easel:
    """Draws each picture once for all GMs. Use it in the engine's thread."""

    def __init__(self, warm: Warm) -> None:
        self.warm = warm
        self._consoles = {secrets: Console(warm.book, secrets) for secrets in (False, True)}
        self._size = 0
        self._latest: dict[bool, Parts] = {}

    def picture(self, secrets: bool, before: int | None) -> Parts | None:
        """None asks for another turn, after any moves that wait."""
        if not self._consoles[secrets].is_ready(self.warm.state):
            return None
        if self._size != self.warm.log.size:
            self._size, self._latest = self.warm.log.size, {}
        if before is None and secrets in self._latest:
            return self._latest[secrets]
        parts = _encoded(self._consoles[secrets].picture(self.warm.state, before))
        if before is None:
            self._latest[secrets] = parts
        return parts


def _stir(table: Table) -> object:
    """It changes whenever a picture may have."""
    engine, notice = table.engine, table.notices[-1] if table.notices else None
    return engine.size, engine.published, engine.opened, notice, table.connected()


class _Consoles:
    def __init__(self) -> None:
        self._easel: _Easel | None = None
        self._sent: dict[str, Parts] = {}

    async def _look(self, call: Call, asked: _Watch) -> Parts:
        table = call.table

        def look(warm: Warm) -> tuple[Parts, dict[str, Any]] | None:
            call.gm(warm)
            if self._easel is None or self._easel.warm is not warm:
                self._easel = _Easel(warm)
            if (picture := self._easel.picture(asked.secrets, asked.before)) is None:
                return None
            gms = (seat for seat in warm.state.seats.values() if seat.role == "gm")
            return picture, {
                "gms": [{"name": s.name, "key": s.key, "fingerprint": s.fingerprint} for s in gms],
                "discreet": table.discreet(warm),
                "published": warm.published,
                "hosts": Invitations(warm.book).is_hosts(call.key),
            }

        run = table.engine.run_later if asked.wait else table.engine.run
        while (seen := await run(look)) is None:
            pass
        picture, room = seen
        room["connected"] = sorted(map(fingerprint, table.connected()))
        notices = {f"notice {at}": {"time": at, "text": text} for at, text in table.notices}
        return picture | _encoded({"room": room, **notices})

    async def watch(self, call: Call) -> dict[str, Any]:
        asked, table = await call.body(_Watch), call.table
        had, until = self._sent.get(asked.have or ""), time.monotonic() + HOLD_SECONDS
        while True:
            then = _stir(table)
            parts = await self._look(call, asked)
            if parts != had or not asked.wait or not await _stirred(call, then, until):
                break
        tag = sha256(msgspec.msgpack.encode(parts)).hexdigest()[:32]
        self._sent.pop(tag, None)
        self._sent[tag] = parts
        if len(self._sent) > _REMEMBERED:
            del self._sent[next(iter(self._sent))]
        old = had or {}
        changed = {name: msgspec.Raw(new) for name, new in parts.items() if old.get(name) != new}
        gone = [name for name in old if name not in parts]
        return {"tag": tag, "whole": had is None, "parts": changed, "gone": gone}


async def _stirred(call: Call, then: object, until: float) -> bool:
    """Waits for a change, unless the time runs out or the page leaves."""
    table = call.table
    while time.monotonic() < until and not await call.request.is_disconnected():
        if await table.engine.until(lambda: _stir(table) != then, _PRESENCE_SECONDS):
            await asyncio.sleep(_GATHER_SECONDS)
            return not await call.request.is_disconnected()
    return False


def routes() -> list[Route]:
    return [route("console", _Consoles().watch)]
