"""The client joined to a server's URL: for the command line, and as `sync` and `send` for bots."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec.structs import replace

from ledger.audit.doubts import unanswered
from ledger.audit.verdict import Problem
from ledger.campaign.history import Progress
from ledger.errors import FairdealError, Unreadable
from ledger.log.keys import Key
from ledger.play.book import Book, open_book
from ledger.play.transaction import Played
from ledger.remote.client import Client
from ledger.remote.copy import Copy
from ledger.remote.http import Server
from ledger.remote.importing import Imported, import_lines, note_taken_in
from ledger.rules.moves.base import Move
from ledger.store.files import StrPath
from ledger.store.urls import is_url
from ledger.store.writes import owning_up


class Synced(Imported, frozen=True):
    """`answers` are the entries that answer this key's requests, and that no call gave before.

    `by_gm` are, likewise, those that a GM made for or to its characters.
    `warnings` has the server's reason for each request that it turned away.
    """

    answers: list[int] = []
    warnings: list[str] = []
    by_gm: list[int] = []


def client_for(copy: Copy, move: Move, alarms: list[Problem], workers: int = 0) -> Client:
    """A client for a move on a copy, of the server that it last synced with."""
    if copy.book.is_host or (url := copy.server) is None:
        copy.check_seated(move)
        raise Unreadable(
            "no-server",
            "On a copy, a move is a request. Add --out FILE to send it by post, or first run "
            "`fairdeal sync URL`.",
        )
    return Client(copy, Server(url), alarms, workers)


@contextmanager
def caught_up(
    location: StrPath,
    key: Key | None,
    url: str | None,
    campaign: str | None,
    alarms: list[Problem],
    receipts: Sequence[str],
    workers: int,
    progress: Progress | None,
) -> Iterator[tuple[Client, int, list[str]]]:
    """Make or update a copy, and send again what waits.

    Gives its client, the first entry that was new, and the server's excuses.
    """
    first = None
    if url is not None and (is_url(location) or not Path(location).exists()):
        first = import_lines(Server(url).lines(0), location, key, receipts, workers, progress)
        campaign = first.campaign
        alarms += first.problems
    with closing(open_book(location, key, campaign)) as book:
        copy = Copy(book)
        if (url := url or copy.server) is None:
            raise Unreadable("no-server", "This copy knows no server yet. Give the GM's URL.")
        server = Server(url)
        client = Client(copy, server, alarms, workers)
        if first is None:
            note_taken_in((first := client.pull(receipts, progress)).added)
        copy.remember_server(server.url)
        excuses = client.resend().values() if key else ()
        note_taken_in(range(first.added.stop, book.size))
        yield client, first.added.start, [f"The server turned a request away: {e}" for e in excuses]


@owning_up()
def sync(
    location: StrPath,
    key: Key | None = None,
    url: str | None = None,
    *,
    campaign: str | None = None,
    receipts: Sequence[str] = (),
    workers: int = 0,
    progress: Progress | None = None,
) -> Synced:
    """Make or update a copy from the host's server, and send again any request that waits.

    The copy remembers the URL. Read the result's `problems`: they are the alarms.
    """
    with (
        _alarms() as alarms,
        caught_up(location, key, url, campaign, alarms, receipts, workers, progress) as found,
    ):
        client, start, warnings = found
        copy, book = client.copy, client.copy.book
        unsettled = copy.unsettled()
        alarms += map(unanswered, client.waiting())
        copy.settle(request for request, _ in unsettled.answered)
        by_gm = copy.by_gms(size := book.size)
        copy.mark_told(size)
        return Synced(
            book.id,
            range(start, book.size),
            book.receipt,
            list(dict.fromkeys(alarms)),
            [request.counter for request in unsettled.waiting],
            [entry for _, entry in unsettled.answered],
            warnings,
            by_gm,
        )


@owning_up()
def send(book: Book, move: Move) -> Played:
    with _alarms() as alarms:
        client = client_for(Copy(book), move, alarms)
        sent = client.play(move)
        client.copy.settle(sent.requests)
        return replace(
            sent.played, warnings=[*sent.played.warnings, *(f"ALARM: {a.message}" for a in alarms)]
        )


@contextmanager
def _alarms() -> Iterator[list[Problem]]:
    """Each is raised only once, so those met on the way to an error go into its `details`."""
    alarms: list[Problem] = []
    try:
        yield alarms
    except FairdealError as error:
        error.details += [problem.message for problem in alarms]
        raise
