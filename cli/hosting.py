"""Running a table from the command line, and telling the host how to reach it."""

import secrets
import sys
from functools import partial
from pathlib import Path

from cli.context import Context
from cli.terminal import screen
from cli.web.pages.invitations import WARNING
from cli.web.server.running import run
from cli.web.table.address import LOOPBACK, Wanted, settle
from cli.web.table.certificate import certificate_for
from cli.web.table.server import make_app
from cli.web.table.table import Start, Table
from ledger import Unreadable
from ledger.hosting import settings as noted
from ledger.hosting.invitations import HOSTS_NAME, Invitations, page_url
from ledger.play.book import Book, create_book, open_book
from ledger.store.urls import is_url


def hosts_book(context: Context) -> Book:
    book = context.for_writing()
    book.stored()
    if not book.is_host:
        raise Unreadable("wrong-key", "Only the host does that. Point --key at the host's key.")
    return book


def host_table(context: Context, wanted: Wanted, invite_all: bool = False) -> None:
    """Runs until Ctrl-C."""

    location = context.location
    book = hosts_book(context) if is_url(location) or Path(location).exists() else None
    last = noted.settings_of(book.stored()) if book else None
    settings, listener = settle(wanted, last)
    with listener:
        key = book.own_key() if book else context.key_or_new()
        campaign: str | Start
        invites = {}
        if book:
            campaign, invitations = book.id, Invitations(book)
            gm_url = invitations.for_gm(HOSTS_NAME, hosts=True).url(book.id, settings)
            noted.keep_settings(book.stored(), settings)
            for each in invitations.for_players(None) if invite_all else ():
                invites[each.invitation.name] = each.url(book.id, settings)
        else:
            secret = secrets.token_hex(16)
            campaign = Start(secret, partial(create_book, location, key, options={}))
            gm_url = page_url(settings, "gm", {"start": secret})
        folder = context.key_path.parent
        pem = None if settings.proxied else certificate_for(settings.host, folder)
        chosen = book.id if book else None
        hosted = Table(settings, lambda: open_book(location, key, chosen), screen.warn, campaign)
        _announce(context, settings, last, gm_url, invites)
        run(make_app(hosted), listener, (pem, pem) if pem else None)


def _announce(
    context: Context,
    settings: noted.Settings,
    last: noted.Settings | None,
    gm_url: str,
    invites: dict[str, str],
) -> None:

    if context.json:
        screen.emit(
            {"url": settings.url, "gm_url": gm_url, **({"invites": invites} if invites else {})}
        )
    else:
        screen.verbatim(f"The table is at {settings.url}")
        screen.say()
        screen.say("Open your console with this link. It works once, so keep it to yourself:")
        screen.verbatim(gm_url)
        for name, url in invites.items():
            screen.say()
            screen.say(f"To play {name}:")
            screen.verbatim(url)
        screen.say()
        if not settings.proxied:
            screen.say(f"{WARNING} Ctrl-C stops the table.")
    if last and (last.app or last.url) != (settings.app or settings.url):
        screen.warn(
            f"The last table was at {last.app or last.url}. A browser keeps its place for one "
            "address only, so each player needs their saved seat, or a new invitation."
        )
    if settings.host == LOOPBACK and not (settings.proxied or settings.chosen):
        screen.warn(
            "This computer is on no private network, so no phone can reach it. Join the room's "
            "Wi-Fi or start a hotspot, and run this again. Or name the address with --host."
        )
    sys.stdout.flush()
