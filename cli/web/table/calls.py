"""What every route of the table does: read the call, learn who makes it, and answer in JSON."""

import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cli.web.server.door import TurnedAway, error, read_body, unavailable
from cli.web.table.table import Table
from ledger import FairdealError, Refused, Unreadable, limits
from ledger.hosting.invitations import Invitations, Spent
from ledger.hosting.login import check_login
from ledger.hosting.slices import no_seat
from ledger.hosting.warm import Warm
from ledger.rules.state import Seat

B = TypeVar("B")

_STATUS = {
    "bad-login": 401,
    "wrong-clock": 401,
    "no-seat": 403,
    "not-allowed": 403,
    "bad-invitation": 403,
    "invitation-used": 403,
}


class Call:
    def __init__(self, request: Request, table: Table) -> None:
        self.request = request
        self.table = table
        self.key = ""  # The public key that is logged in.

    async def body(self, shape: type[B], limit: int = limits.SERVED_BYTES) -> B:
        try:
            return msgspec.json.decode(await read_body(self.request, limit), type=shape)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as fault:
            raise TurnedAway(400, "usage", f"The call is malformed: {fault}") from None

    def seat(self, warm: Warm) -> Seat:
        """The caller's, which must not have been dismissed."""
        seat = warm.state.seats.get(self.key)
        if seat is None or seat.role == "host":
            raise no_seat()
        return seat

    def gm(self, warm: Warm) -> Seat:
        if (seat := self.seat(warm)).role != "gm":
            raise Refused("not-allowed", "Only a GM can do that. Ask yours.")
        return seat

    def hosts_browser(self, warm: Warm) -> Seat:
        seat = self.gm(warm)
        if not Invitations(warm.book).is_hosts(self.key):
            raise Refused("not-allowed", "Only the host's own console can do that.")
        return seat


def route(name: str, answer: Callable[[Call], Awaitable[Any]], login: bool = True) -> Route:
    """`answer` gives a response, or else a value to send as JSON."""

    async def endpoint(request: Request) -> Response:
        table: Table = request.app.state.table
        call = Call(request, table)
        try:
            if login:
                given = request.headers.get("authorization", "").removeprefix("Fairdeal ")
                call.key = check_login(given, table.campaign, time.time())
            value = await answer(call)
        except FairdealError as fault:
            return _failure(table, fault)
        if isinstance(value, Response):
            return value
        return Response(msgspec.json.encode(value), media_type="application/json")

    return Route(f"/api/{name}", endpoint, methods=["POST"])


def _failure(table: Table, fault: FairdealError) -> Response:
    if isinstance(fault, Spent):
        table.notify(f"Someone tried an invitation for {fault.name} that no longer works.")
    mistyped = isinstance(fault, Unreadable) and fault.code.startswith(("usage", "bad-"))
    if not fault.written and (mistyped or isinstance(fault, Refused)):
        more = {"details": fault.details} if mistyped and fault.details else {}
        return error(_STATUS.get(fault.code, 409), fault.code, fault.message, **more)
    table.tell_host(fault.message)
    return unavailable(fault, "The table's ledger cannot be used just now. Tell the GM.")
