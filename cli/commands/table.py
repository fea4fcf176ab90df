"""Playing from phones: the table, its invitations, and its pages for others to publish."""

from pathlib import Path

import click

from cli.context import CHARACTER, Context, command
from cli.hosting import host_table, hosts_book
from cli.terminal import screen
from cli.web.pages.invitations import render_invitations
from cli.web.table.address import Wanted
from cli.web.table.files import files_to_publish
from ledger import Unreadable
from ledger.hosting import settings as noted
from ledger.hosting.invitations import Invitations
from ledger.store.files import make_folder, write_file
from ledger.store.writes import note_written
from projections.teller import counted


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
    host_table(context, Wanted(host, port, url, app, discreet))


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
    book = hosts_book(context)
    settings, invitations = noted.needed_settings(book.stored()), Invitations(book)
    if role == "gm":
        made = [invitations.for_gm(name) for name in names or [None]]
    else:
        made = invitations.for_players(None if everyone else names)
    invites = {each.invitation.name: each.url(book.id, settings) for each in made}
    if made:
        note_written("The invitations are made. The same command makes new ones.")
    if out:
        page = render_invitations(book.title, invites, not settings.proxied)
        write_file(out, [page.encode()], private=True)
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
    log = hosts_book(context).stored()
    receipt = noted.publish(log)
    note_written("The log is published.")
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
    files = files_to_publish()
    for path, data in files.items():
        make_folder(Path(out, path).parent)
        write_file(Path(out, path), [data])
    if context.json:
        screen.emit({"folder": out, "files": sorted(files)})
        return
    screen.say(f"Wrote {len(files)} files to {out}. Publish that folder over HTTPS.")
    screen.hint("The host then runs: fairdeal table --url TABLE --app ADDRESS-OF-THAT-FOLDER")
