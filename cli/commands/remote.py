"""Playing online: the host's server, and a copy's sync with it."""

import secrets
import sys

import click

from cli.context import WORKERS, Context, command
from cli.terminal import screen
from ledger import Refused, Unreadable, moves
from ledger.play.book import Book
from ledger.store.races import retrying
from ledger.store.writes import note_written

_TOKEN = "token"


def _token(book: Book, renew: bool) -> str:
    """The same at every start, so that players keep their URL. Only the key gives it."""

    def nonce() -> bytes:
        log = book.stored()
        note = log.last_note(_TOKEN)
        if note is None or renew:
            note = note[0] + 1 if note else 0, secrets.token_bytes(32)
            log.save_notes([(_TOKEN, *note)])
            if renew:
                note_written("The old URL has ended.")
        return note[1]

    return book.own_key().derive("url", book.id, retrying(nonce).hex())[:20].hex()


@command("serve", "serve --port 8720")
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Loopback unless given.")
@click.option(
    "--port", default=8720, type=click.IntRange(0, 65535), metavar="N", help="0 picks one."
)
@click.option("--new-url", is_flag=True, help="Stop the old URL from working.")
def serve(context: Context, host: str, port: int, new_url: bool) -> None:
    """Answer players' requests, and show the public replay.

    Anyone with the URL can read the public log. Seats are given only by `accept`.
    """
    from cli.web.server.running import listen, run
    from cli.web.server.serving import make_app

    book = context.for_writing()
    if not book.is_host:
        raise Unreadable("wrong-key", "Only the host serves. Point --key at the host's key.")
    with listen(host, port) as listener:
        token = _token(book, new_url)
        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/{token}/"
        if context.json:
            screen.emit({"url": url})
        else:
            screen.verbatim(url)
            screen.say(
                "Players run `fairdeal sync URL`, or open it. Ctrl-C stops the server.", err=True
            )
        sys.stdout.flush()
        run(make_app(context.location, book.own_key(), book.id, token, screen.warn), listener)


@command("sync", "sync https://table.example/TOKEN/\nsync")
@click.argument("url", required=False)
@click.option("--receipt", "receipts", multiple=True, metavar="R", help="One that it must extend.")
@click.option("--yes", is_flag=True, help="Approve every draw that the GM has asked for.")
def sync(context: Context, url: str | None, receipts: tuple[str, ...], yes: bool) -> None:
    """Make or update your copy from the host's server.

    It verifies all that it takes in, sends again any request without an answer, and offers the
    draws that the GM has asked for.
    """
    from cli.copies import approvals, my_turns, report_intake, show_changes
    from ledger.remote.online import caught_up
    from projections.viewer import Viewer

    key = context.key() if context.key_path.exists() else None
    where = context.location, key, url, context.campaign
    with screen.progress("Verifying") as progress:
        syncing = caught_up(*where, context.alarms, receipts, WORKERS, progress)
        client, start, excuses = context.cleanup.enter_context(syncing)
    book = client.copy.book
    for excuse in excuses:
        screen.warn(excuse)
    view = Viewer(book)
    asks = approvals(my_turns(view, key))
    if asks and not (yes or context.json):
        show_changes(client.copy, view)
    for item in asks:
        seq = item["entry"]
        if context.alarms or not (yes or (not context.json and _offer(item))):
            continue
        try:
            client.ask(moves.Approve(seq), seen=view.log.size)
        except Refused as refusal:
            screen.warn(f"#{seq} cannot be drawn: {refusal.message}")
    report_intake(context, book, range(start, book.size), sent=True)


def _offer(item: dict[str, object]) -> bool:
    screen.say(f"#{item['entry']} {item['who']} is asked to {item['text']}.", indent=2)
    try:
        return click.confirm("Draw now?")
    except click.Abort:
        screen.say()
        return False
