"""Playing from phones: the table, its invitations, and its pages for others to publish."""

import secrets
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cli.context import CHARACTER, Context, command
from cli.terminal import screen
from ledger import Unreadable
from ledger.hosting import settings as noted
from ledger.hosting.invitations import HOSTS_NAME, Invitations, page_url
from ledger.play.book import Book, create_book, open_book
from ledger.store.files import os_errors, write_file
from ledger.store.urls import is_url
from projections.teller import counted

if TYPE_CHECKING:
    from cli.web.table.address import Wanted


def _hosts_book(context: Context) -> Book:
    book = context.for_writing()
    book.stored()
    if not book.is_host:
        raise Unreadable("wrong-key", "Only the host does that. Point --key at the host's key.")
    return book


@command("table", "table\ntable --url https://table.example/")
@click.option("--host", metavar="ADDRESS", help="This computer's, on the room's network.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="8721 at first.")
@click.option("--url", metavar="URL", help="Its address behind a proxy or tunnel that speaks TLS.")
@click.option("--app", metavar="URL", help="Where someone else publishes `fairdeal app`.")
@click.option(
    "--discreet/--open", default=None, help="Send a phone only its own doings, or every entry."
)
def table(
    context: Context,
    host: str | None,
    port: int | None,
    url: str | None,
    app: str | None,
    discreet: bool | None,
) -> None:
    """Host a night that everyone plays from a phone's browser.

    It prints the link to your console, which can start a campaign if there is none. Falkenstein
    is discreet unless told otherwise. Each setting holds until you give another.
    """
    from cli.web.table.address import Wanted

    host_table(context, Wanted(host, port, url, app, discreet))


def host_table(context: Context, wanted: "Wanted", invite_all: bool = False) -> None:
    """Runs until Ctrl-C."""
    from cli.web.server.running import run
    from cli.web.table.address import settle
    from cli.web.table.certificate import certificate_for
    from cli.web.table.server import make_app
    from cli.web.table.table import Start, Table

    location = context.location
    book = _hosts_book(context) if is_url(location) or Path(location).exists() else None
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
    from cli.web.table.address import LOOPBACK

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


WARNING = (
    "The browser will warn that the connection is not private, since the table made its own "
    "certificate. Choose Advanced or Show Details, and then go on to the site."
)


@command("invite", 'invite Zoë\ninvite --all --out cards.html\ninvite --role gm "Second GM"')
@click.argument("names", nargs=-1, metavar="[NAME]...", **CHARACTER)
@click.option("--all", "everyone", is_flag=True, help="Every player who has no key yet.")
@click.option("--role", type=click.Choice(["player", "gm"]), default="player", help="Of the seat.")
@click.option("--out", metavar="FILE.html", help="Write cards to print and cut apart.")
def invite(
    context: Context, names: tuple[str, ...], everyone: bool, role: str, out: str | None
) -> None:
    """Make personal links to the table. Each works once.

    Using one replaces any key that the character has, in the open. Whoever holds a link can take
    that place, so hand each to its player alone.
    """
    if everyone if role == "gm" else everyone == bool(names):
        raise Unreadable("usage", "Name the characters to invite, or give --all or --role gm.")
    book = _hosts_book(context)
    settings, invitations = noted.needed_settings(book.stored()), Invitations(book)
    if role == "gm":
        made = [invitations.for_gm(name) for name in names or [None]]
    else:
        made = invitations.for_players(None if everyone else names)
    invites = {each.invitation.name: each.url(book.id, settings) for each in made}
    if out:
        from cli.web.pages.invitations import render_invitations

        warning = "" if settings.proxied else WARNING
        write_file(out, [render_invitations(book.title, invites, warning).encode()], private=True)
    for each in made:
        if each.invitation.replaces:
            screen.warn(f"{each.invitation.name} has a key already. Using this link ends that one.")
    if context.json:
        screen.emit({"invites": invites, **({"file": out} if out else {})})
    elif not invites:
        screen.say("No player lacks a key. To replace one, name the character.")
    elif out:
        screen.say(
            f"Wrote {counted(len(invites), 'invitation')} to {out}. Print it, and cut it up."
        )
    else:
        for name, url in invites.items():
            screen.say(f"{name}:", bold=True)
            screen.verbatim(url)


@command("publish", "publish")
def publish(context: Context) -> None:
    """Let every phone read the whole log so far, and check it against what it was shown.

    At a discreet table this shows everyone's doings, though no sealed value.
    """
    log = _hosts_book(context).stored()
    receipt = noted.publish(log)
    if context.json:
        screen.emit({"receipt": receipt})
        return
    screen.say(f"The log is published up to #{log.size - 1}. Each phone now checks it.")
    screen.say(f"Receipt: {receipt}", bold=True)


@command("app", "app --out site")
@click.option("--out", required=True, metavar="DIR", help="The folder to write them to.")
def app(context: Context, out: str) -> None:
    """Write the table's pages, for someone other than the host to publish.

    A host who serves the pages could alter them. Pages from elsewhere keep the players' keys out
    of the host's reach.
    """
    from cli.web.table.files import files_to_publish

    files = files_to_publish()
    for path, data in files.items():
        with os_errors(f"make {out}"):
            Path(out, path).parent.mkdir(parents=True, exist_ok=True)
        write_file(Path(out, path), [data])
    if context.json:
        screen.emit({"folder": out, "files": sorted(files)})
        return
    screen.say(f"Wrote {len(files)} files to {out}. Publish that folder over HTTPS.")
    screen.hint("The host then runs: fairdeal table --url TABLE --app ADDRESS-OF-THAT-FOLDER")
