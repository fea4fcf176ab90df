"""The public report of a log that grows: the whole page, and the news for a page that is open."""

import secrets
from collections.abc import Callable
from contextlib import closing

import msgspec

from cli.web.pages.replay import Cell, Replay
from cli.web.pages.report import render_replay
from ledger.campaign.history import Log
from ledger.log.heads import read_receipt
from ledger.play.book import Book
from projections.noting import Notes
from projections.viewer import Viewer


class _Edition(Replay):
    """A replay that tells again what later entries change, and knows when each cell changed."""

    def __init__(self, view: Viewer) -> None:
        super().__init__(view)
        self.name = secrets.token_hex(8)  # Each edition numbers its sentences in its own way.
        self.receipt = ""
        self._notes = Notes[Cell]()
        self._changes: dict[Cell, tuple[int, object]] = {}  # The latest comes last.

    def follow(self, view: Viewer) -> None:
        self._notes.watch(view)
        self.catch_up(view)
        self._notes.telling = None
        self.receipt = view.log.head(view.log.size).receipt

    def changes_since(self, size: int) -> list[tuple[Cell, object]]:
        found = []
        for cell, (at, value) in reversed(self._changes.items()):
            if at <= size:
                break
            found.append((cell, value))
        return found[::-1]

    def _to_tell(self, start: int) -> set[Cell]:
        events = (step.event for step in self.line.steps[start:])
        return super()._to_tell(start) | self._notes.touched_by(events)

    def _begin(self, cell: Cell) -> None:
        self._notes.telling = cell

    def _changed(self, cell: Cell, value: object) -> None:
        if self.receipt:  # No page is older than the first telling.
            self._changes.pop(cell, None)
            self._changes[cell] = self.line.size, value


class LiveReport:
    """Each call opens the ledger anew, so it sees even a file that was put in another's place."""

    def __init__(self, open_book: Callable[[], Book]) -> None:
        self._open = open_book
        self._edition: _Edition | None = None
        self._page = ("", b"")

    def page(self) -> bytes:
        with closing(self._open()) as book:
            view = Viewer(book)
            edition = self._caught_up(view)
            if self._page[0] != edition.receipt:
                live = {"edition": edition.name, "receipt": edition.receipt}
                self._page = edition.receipt, render_replay(view, edition, live).encode()
        return self._page[1]

    def news(self, name: str, receipt: str) -> bytes:
        """JSON for a page of that edition, which has the log up to that receipt."""
        with closing(self._open()) as book:
            view = Viewer(book)
            if alarm := _alarm(view.log, receipt):
                return msgspec.json.encode({"alarm": alarm})
            edition = self._caught_up(view)
        changes: list[tuple[Cell, object]]
        if name == edition.name:
            changes = edition.changes_since(read_receipt(receipt)[0])
        else:
            changes = [((part,), whole) for part, whole in edition.data.items()]
        news = {"edition": edition.name, "receipt": edition.receipt, "changes": changes}
        return msgspec.json.encode(news)

    def _caught_up(self, view: Viewer) -> _Edition:
        edition = self._edition
        if edition is None or _alarm(view.log, edition.receipt):
            edition, self._page = _Edition(view), ("", b"")
        if edition.line.size < view.log.size:
            self._edition = None  # One that fails halfway is of no further use.
            edition.follow(view)
            self._edition = edition
        return edition


def _alarm(log: Log, receipt: str) -> str | None:
    size, receipt = read_receipt(receipt)
    if size > log.size:
        return "rewound"
    return None if log.head(size).receipt == receipt else "forked"
