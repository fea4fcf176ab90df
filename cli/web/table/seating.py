"""The routes by which people come to the table, and those that open it further."""

import hmac
from contextlib import closing
from typing import Any, Literal

import msgspec
from starlette.concurrency import run_in_threadpool

from cli.web.pages.invitations import qr_code
from cli.web.table.calls import Call, route
from cli.web.table.following import waiting
from ledger import Refused
from ledger.hosting.invitations import HOSTS_NAME, Invitations
from ledger.hosting.settings import keep_settings, publish
from ledger.hosting.slices import owed_on_arrival
from ledger.hosting.warm import Warm
from ledger.rules.events import Request

Fields = dict[str, Any]


class _Secret(msgspec.Struct):
    secret: str


class _Sit(_Secret):
    request: Request


class _Start(_Secret):
    title: str
    rules: str


class _Invite(msgspec.Struct):
    names: list[str] = []
    all: bool = False
    role: Literal["player", "gm"] = "player"
    name: str | None = None


async def _invitation(call: Call) -> Fields:
    secret = (await call.body(_Secret)).secret

    def look(warm: Warm) -> Fields:
        invitation = Invitations(warm.book).look(secret)
        return {
            "role": invitation.role,
            "name": invitation.name,
            "who": invitation.who,
            "replaces": bool(invitation.replaces),
            "first": msgspec.Raw(warm.log.origin.raw),
            "checkpoint": warm.log.checkpoint,
        }

    return await call.table.engine.run(look)


async def _seat(call: Call) -> Fields:
    asked = await call.body(_Sit)

    def take(warm: Warm) -> Fields:
        def owed(who: list[int]) -> list[str]:
            return owed_on_arrival(warm, who, waiting(warm))

        return {"entry": Invitations(warm.book).take(asked.secret, asked.request, owed)}

    return await call.table.engine.run(take)


async def _start(call: Call) -> Fields:
    asked, table = await call.body(_Start), call.table
    start, given = table.start, asked.secret.encode(errors="replace")
    if start is None or not hmac.compare_digest(given, start.secret.encode()):
        raise Refused(
            "bad-invitation",
            "This link starts no campaign here. Use the one that `fairdeal table` printed last.",
        )
    # In the event loop, which has nothing else to do yet, so that a double tap cannot race.
    with closing(start.create(asked.title, asked.rules)) as book:
        keep_settings(book.stored(), table.settings)
        secret = Invitations(book).for_gm(HOSTS_NAME, hosts=True).secret
        table.begin(book.id)
        return {"campaign": book.id, "secret": secret}


async def _invite(call: Call) -> Fields:
    asked, settings = await call.body(_Invite), call.table.settings

    def make(warm: Warm) -> list[Fields]:
        call.hosts_browser(warm)
        invitations = Invitations(warm.book)
        if asked.role == "gm":
            made = [invitations.for_gm(asked.name)]
        else:
            made = invitations.for_players(None if asked.all else asked.names)
        return [
            {
                "name": each.invitation.name,
                "url": each.url(warm.book.id, settings),
                "replaces": bool(each.invitation.replaces),
            }
            for each in made
        ]

    invites = await call.table.engine.run(make)
    for invite in invites:
        invite["qr"] = await run_in_threadpool(qr_code, invite["url"])
    return {"invites": invites}


async def _publish(call: Call) -> Fields:
    def work(warm: Warm) -> Fields:
        call.gm(warm)
        return {"receipt": publish(warm.log)}

    return await call.table.engine.run(work)


ROUTES = [
    route("invitation", _invitation, login=False),
    route("seat", _seat, login=False),
    route("start", _start, login=False),
    route("invite", _invite),
    route("publish", _publish),
]
