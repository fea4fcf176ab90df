"""A book is one open campaign: its log, and the key that it was opened with.

It is what stands behind the public `Ledger`, and what the command line holds.
"""

import io
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from ledger.campaign.aggregate import Campaign
from ledger.campaign.draft import Draft
from ledger.campaign.history import Log, Progress, damaged
from ledger.campaign.parts import Part
from ledger.errors import Unreadable, Unverified
from ledger.log.canonical import b64, encode
from ledger.log.heads import Head, sign_checkpoint
from ledger.log.keys import Key
from ledger.log.merkle import Tree, leaf_hash
from ledger.play.desks.host import found
from ledger.play.desks.keyed import check_token
from ledger.play.world import WORLD, World
from ledger.rules.state import Options, State
from ledger.store.catalogue import CREATED, created_with
from ledger.store.files import StrPath
from ledger.store.locations import choose_campaign, connect, is_database, new_home
from ledger.store.stored import StoredLog, save
from ledger.store.urls import is_url
from ledger.store.writes import owning_up


class Book:
    """`log` is as it was last looked at, and `latest()` looks again. Use it in one thread."""

    def __init__(self, log: Log, key: Key | None, world: World = WORLD) -> None:
        self.log = log
        self.key = key
        self.world = world
        self.origin = log.origin
        self.folder = Path()  # Where files about it go, such as the evidence of a fork.
        self.warnings: list[str] = []  # What is wrong with an export that was opened all the same.

    def latest(self) -> Log:
        """The log with whatever any writer has added since it was last looked at."""
        if isinstance(self.log, StoredLog):
            self.log = self.log.refreshed()
        return self.log

    def stored(self) -> StoredLog:
        log = self.latest()
        if not isinstance(log, StoredLog):
            raise Unreadable(
                "read-only", "An export can only be read. `fairdeal import` makes a ledger of it."
            )
        return log

    def state(self) -> State:
        log = self.latest()
        return log.load(log.size).state

    @property
    def id(self) -> str:
        return self.origin.id

    @property
    def title(self) -> str:
        return self.origin.created.title

    @property
    def size(self) -> int:
        return self.latest().size

    @property
    def receipt(self) -> str:
        log = self.latest()
        return log.head(log.size).receipt

    def own_key(self) -> Key:
        if self.key is None:
            raise Unreadable("no-key", "That needs a key. Open the ledger with yours.")
        return self.key

    @property
    def is_host(self) -> bool:
        return self.key is not None and self.key.public == self.origin.host

    def lines(self, start: int = 0) -> Iterator[bytes]:
        """The export from an entry on, by lines. A damaged ledger raises before the checkpoint."""
        log, tree = self.latest(), Tree()
        if not 0 <= start <= log.size:
            raise Unreadable(
                "usage", f"The log ends at #{log.size - 1}. Start the export at 0 to {log.size}."
            )
        if start:
            yield encode(Part(self.id, start)) + b"\n"
        for seq, line in enumerate(log.lines()):
            if tree.size < log.size:
                tree.append(leaf_hash(line))
            elif Head(tree.size, b64(tree.root())) != log.head(log.size):
                raise damaged()
            if seq >= start:
                yield line + b"\n"

    def close(self) -> None:
        self.log.close()


def wrong_key() -> Unreadable:
    return Unreadable(
        "wrong-key",
        "This key is not the host's, and has no seat in this campaign. Point --key at the right "
        "one, or ask for a seat with `fairdeal join`.",
    )


@owning_up()
def create_book(
    location: StrPath,
    key: Key,
    title: str,
    rules: str,
    options: Options,
    once: str | None = None,
    world: World = WORLD,
    version: int | None = None,
) -> Book:
    """A retry with the same `once` token opens the campaign that the first try made."""
    check_token(once)
    note = None if once is None else key.derive("once", once)
    if note and (made := created_with(location, note)):
        return open_book(location, key, made)
    origin = found(key, world, title, rules, options, version)
    draft = Draft(Campaign(origin), None, io.BytesIO())
    draft.checkpoint = sign_checkpoint(key, origin.id, draft.campaign.head)
    with new_home(location) as database:
        save(database, draft, key, [(CREATED, 0, note)] if note else [])
    return Book(StoredLog(connect(location), origin.id, key), key, world)


def open_book(
    location: StrPath,
    key: Key | None = None,
    campaign: str | None = None,
    workers: int = 0,
    progress: Progress | None = None,
) -> Book:
    """Open a ledger; or an export, which is verified first and can only be read."""
    if not is_database(location):
        return _open_export(location, key, workers, progress)
    database = connect(location)
    try:
        book = Book(StoredLog(database, choose_campaign(database, campaign), key), key)
    except BaseException:
        database.close()
        raise
    book.folder = Path() if is_url(location) else Path(location).parent
    return book


def rules_of(location: StrPath, campaign: str | None) -> str:
    """The name of a campaign's game, from its first entry alone."""
    if is_database(location):
        with closing(open_book(location, None, campaign)) as book:
            return book.origin.created.rules
    if not Path(location).is_file():  # A pipe can be read only once.
        return ""
    from ledger.audit.intake import read_origin
    from ledger.audit.verify import lines_of

    with lines_of(location) as lines:
        return read_origin(lines).created.rules


def _open_export(path: StrPath, key: Key | None, workers: int, progress: Progress | None) -> Book:
    # Only here, so that a command at the table does not wait for the verifier to load.
    from ledger.audit.exports import audit
    from ledger.audit.intake import new_draft, read_origin
    from ledger.audit.verify import lines_of

    with lines_of(path) as lines:
        draft = new_draft(read_origin(lines))
        problems = audit(draft, lines, workers=workers, progress=progress).problems
    if not draft.checkpoint:
        draft.close()
        raise Unverified(problems[-1].code, problems[-1].message, problems[-1].entry)
    book = Book(draft, key)
    book.warnings = [f"This log fails verification at #{p.entry}: {p.message}" for p in problems]
    return book
