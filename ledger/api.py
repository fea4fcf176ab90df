"""What programs get: an open ledger, and the functions that take one. docs/api.md describes it.

All that is public here is promised for good, so it only hands over to `play`, `remote` and `audit`.
The last two load on first use, which keeps a bot's start short.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from types import TracebackType
from typing import Self

from ledger.campaign.history import Progress
from ledger.log.keys import Key
from ledger.play import transaction
from ledger.play.book import Book, create_book, open_book
from ledger.play.transaction import Played
from ledger.rules.moves.base import EntryName, Move
from ledger.store.files import StrPath
from ledger.store.packing import write_export


class Ledger:
    """One campaign, from `Ledger.create` or `Ledger.open`. Use each in one thread at a time."""

    def __init__(self, book: Book) -> None:
        self._book = book

    @classmethod
    def create(
        cls,
        location: StrPath,
        key: Key,
        title: str,
        rules: str,
        options: Mapping[str, int | str] | None = None,
        *,
        once: str | None = None,
    ) -> Self:
        """Start a campaign in a new file, or as one more in a PostgreSQL database.

        A retry with the same `once` token opens the campaign that the first try made.
        """
        return cls(create_book(location, key, title, rules, dict(options or {}), once))

    @classmethod
    def open(
        cls,
        location: StrPath,
        key: Key | None = None,
        *,
        campaign: str | None = None,
        workers: int = 0,
        progress: Progress | None = None,
    ) -> Self:
        """Open a ledger; or an export, which is verified first and can only be read."""
        return cls(open_book(location, key, campaign, workers, progress))

    @property
    def id(self) -> str:
        return self._book.id

    @property
    def title(self) -> str:
        return self._book.title

    @property
    def rules(self) -> str:
        return self._book.origin.created.rules

    @property
    def size(self) -> int:
        """The number of entries."""
        return self._book.size

    @property
    def receipt(self) -> str:
        return self._book.receipt

    def play(self, move: Move, *, as_character: str | None = None) -> Played:
        """Make a move as the host. It is durable when this returns.

        With `as_character` it is refused unless that character's player could ask for it, and
        `last` and `best` are that player's.
        """
        return transaction.play(self._book, [move], as_character=as_character)[0]

    def play_all(
        self, moves: Sequence[Move], *, once: str | None = None, progress: Progress | None = None
    ) -> list[Played]:
        """Make several moves in one transaction: all of them, or none.

        An error's `move` is the index of the one that failed.
        """
        return transaction.play(self._book, moves, once, progress)

    def request(self, move: Move) -> str:
        """On a seat's copy: sign and store a move, and give the text for the host to `accept`."""
        from ledger.remote.copy import Copy
        from ledger.remote.post import write_post

        return write_post(Copy(self._book).request(move).requests)

    def send(self, move: Move) -> Played:
        """On a seat's copy: make a move through the server that it last synced with."""
        from ledger.remote.online import send

        return send(self._book, move)

    def accept(self, post: str, *, seats: bool = False, veto: str | None = None) -> list[Played]:
        """Answer the requests in a text, as the host. One answered before is not answered again.

        What the rules refuse is logged as a refusal, as is everything if `veto` gives a reason. A
        request that may not enter the log raises Refused, and then nothing is written. That
        includes a request for a seat, unless `seats` allows it.
        """
        from ledger.remote.post import read_post

        return transaction.answer(self._book, read_post(post), seats, veto)

    def lines(self, *, start: int = 0) -> Iterator[bytes]:
        """The export, a line at a time. A damaged ledger raises before the checkpoint."""
        return self._book.lines(start)

    def export(self, path: StrPath, *, start: int = 0) -> None:
        """Write the log from the entry `start` on. A name that ends in .gz is compressed."""
        write_export(path, self.lines(start=start))

    def close(self) -> None:
        self._book.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        self.close()


def book_of(ledger: Ledger) -> Book:
    """For the other public names that take a Ledger. As a member, it would be promised."""
    return ledger._book  # noqa: SLF001


def prove(
    ledger: Ledger,
    entry: EntryName | None = None,
    *,
    character: str | None = None,
    difficulty: bool = False,
    receipts: Sequence[str] = (),
    warn: Callable[[str], object] | None = None,
) -> bytes:
    """A proof file, of one entry or of all that a character took part in. Nothing is logged.

    It opens what the ledger's key can open, and with `character` only what that one may know.
    It can be held against any of `receipts`, and those that its session has had so far.
    `warn` is called with each warning, as when it opens another's secret or one still in play.
    """
    from ledger.audit.proofs import make_proof, proof_file

    book = book_of(ledger)
    proof, _, warnings = make_proof(book.latest(), book.key, entry, character, difficulty, receipts)
    if warn:
        for warning in warnings:
            warn(warning)
    return proof_file(proof)
