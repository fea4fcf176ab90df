"""What stands between a page and the real table: a network that fails, or a GM who lies."""

import asyncio
import json
import threading

from starlette.responses import HTMLResponse, JSONResponse, Response

from ledger.log.canonical import b64
from ledger.log.merkle import Prover, leaf_hash

# A page that draws nothing, so that a test sees the seat itself.
SCRIPT = """
import { enter } from "/seat/enter.js";
import { stakesShown } from "/seat/consent.js";
window.stakesShown = stakesShown;
window.seat = await enter(document.body, "%s");
"""
BARE = (
    f'<meta charset="utf-8"><link rel="icon" href="data:,"><script type="module">{SCRIPT}</script>'
)

GONE = Response("Bad gateway", 502)


class Between:
    """Give it to `running_table` as `wrap`.

    `hooks[route](body, forward)` is awaited in place of the table, which `forward()` asks. `calls`
    has each call that came, as (route, body).
    """

    def __init__(self):
        self.hooks, self.calls = {}, []

    def __call__(self, app):
        async def serve(scope, receive, send):
            path = scope.get("path", "")
            if path.startswith("/bare-"):
                await HTMLResponse(BARE % path.removeprefix("/bare-"))(scope, receive, send)
            elif path.startswith("/api/") and scope["method"] == "POST":
                await self._call(app, path.removeprefix("/api/"), scope, receive, send)
            else:
                await app(scope, receive, send)

        return serve

    async def _call(self, app, route, scope, receive, send):
        came = [await receive()]
        while came[-1].get("more_body"):
            came.append(await receive())
        if came[-1]["type"] != "http.request":
            return
        body = json.loads(b"".join(message["body"] for message in came))
        self.calls.append((route, body))

        cors = []

        async def again():
            return came.pop(0) if came else await receive()

        async def forward():
            sent = []

            async def keep(message):
                sent.append(message)

            plain = [header for header in scope["headers"] if header[0] != b"accept-encoding"]
            await app(scope | {"headers": plain}, again, keep)
            cors.extend(h for h in sent[0]["headers"] if h[0].startswith(b"access-control-"))
            data = b"".join(message.get("body", b"") for message in sent)
            if sent[0]["status"] != 200 or route == "published":
                return Response(data, sent[0]["status"])
            return json.loads(data)

        # A poll that began before a hook was set must not slip past it.
        answer = None
        if route not in self.hooks:
            answer = await forward()
        if hook := self.hooks.get(route) if answer is None or route == "slice" else None:

            async def had():
                return answer

            answer = await hook(body, forward if answer is None else had)
        response = answer if isinstance(answer, Response) else JSONResponse(answer)
        if response is not GONE:
            response.raw_headers += cors
        await response(scope, receive, send)

    def requests(self):
        """Every request that a page has sent, once for each sending."""
        return [r for route, body in self.calls if route == "requests" for r in body["requests"]]

    def edit(self, route, change):
        """Lets `change(answer)` alter each of the table's answers in place."""

        async def hook(body, forward):
            if isinstance(answer := await forward(), dict):
                change(answer)
            return answer

        self.hooks[route] = hook

    def cut_off(self, *routes):
        async def hook(body, forward):
            return GONE

        self.hooks |= dict.fromkeys(routes, hook)

    def hold(self, route, when):
        """Stops the next call `before` or `after` the table has it, until the Hold is released.

        Its page then gets no answer.
        """
        hold = Hold()

        async def hook(body, forward):
            del self.hooks[route]
            if when == "after":
                await forward()
            hold.reached.set()
            await asyncio.to_thread(hold.released.wait, 120)
            return GONE

        self.hooks[route] = hook
        return hold


class Hold:
    def __init__(self):
        self.reached, self.released = threading.Event(), threading.Event()


def update_from(forger, head):
    """The update that a table would send if the forger's log were its own."""
    *raws, last = forger.lines()
    prover, start = Prover([*map(leaf_hash, raws)]), head["size"]
    entries = [
        {"entry": json.loads(raw), "path": [*map(b64, prover.prove_inclusion(seq))]}
        for seq, raw in enumerate(raws[start:], start)
    ]
    path = [*map(b64, prover.prove_consistency(start))]
    part = {**json.loads(last), "path": path, "entries": entries}
    return {"part": part, "root": b64(prover.root(0, start)), "more": False, "published": 0}
