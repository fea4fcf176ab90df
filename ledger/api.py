"""An open ledger: the one object through which programs and the command line play and read."""

import io
import secrets
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import TracebackType
from typing import Self, TypeVar

import msgspec

from ledger.campaign.aggregate import Campaign
from ledger.campaign.history import Draft, Log, Progress, damaged
from ledger.errors import FairdealError, Unreadable, Unverified
from ledger.log.canonical import b64
from ledger.log.heads import Head, sign_checkpoint
from ledger.log.keys import Key
from ledger.log.merkle import Tree, leaf_hash
from ledger.play.desks.host import HostDesk, found
from ledger.play.desks.keyed import TrialDesk, World, check_token
from ledger.rules.events import Request
from ledger.rules.moves.base import Move
from ledger.rules.state import Options
from ledger.store.catalogue import CREATED, created_with
from ledger.store.database import LostRace
from ledger.store.files import StrPath, write_file
from ledger.store.locations import choose_campaign, connect, is_database, new_home
from ledger.store.stored import RESTORED, StoredLog, save

T = TypeVar("T")
WORLD = World(
    lambda: secrets.token_bytes(32), lambda: time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
)
_RACE_SECONDS = 120


class Played(msgspec.Struct, frozen=True):
    """What one move logged. `entry` holds its result, and is None if there was nothing to do."""

    entry: int | None
    entries: range
    receipt: str
    warnings: list[str] = []
    repeated: bool = False  # Its `once` token had been used, and this is the first result.


class Ledger:
    """One campaign, from `Ledger.create` or `Ledger.open`. Use each in one thread at a time."""

    def __init__(self, log: Log, key: Key | None, world: World = WORLD) -> None:
        self._log = log
        self._key = key
        self._world = world
        self._warnings: list[str] = []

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
        check_token(once)
        note = None if once is None else key.derive("once", once)
        if note and (made := created_with(location, note)):
            return cls.open(location, key, campaign=made)
        return cls._create(location, key, WORLD, title, rules, dict(options or {}), note)

    @classmethod
    def _create(
        cls,
        location: StrPath,
        key: Key,
        world: World,
        title: str,
        rules: str,
        options: Options,
        note: bytes | None = None,
    ) -> Self:
        origin = found(key, world, title, rules, options)
        draft = Draft(Campaign(origin), None, io.BytesIO())
        draft.checkpoint = sign_checkpoint(key, origin.id, draft.campaign.head)
        with new_home(location) as database:
            save(database, draft, key, [(CREATED, 0, note)] if note else [])
        return cls(StoredLog(connect(location), origin.id, key), key, world)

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
        if not is_database(location):
            return cls._open_export(location, key, workers, progress)
        database = connect(location)
        try:
            return cls(StoredLog(database, choose_campaign(database, campaign), key), key)
        except BaseException:
            database.close()
            raise

    @classmethod
    def _open_export(
        cls, path: StrPath, key: Key | None, workers: int, progress: Progress | None
    ) -> Self:
        from ledger.audit.exports import audit
        from ledger.audit.intake import new_draft, read_origin
        from ledger.audit.verify import lines_of

        with lines_of(path) as lines:
            draft = new_draft(read_origin(lines))
            problems = audit(draft, lines, workers=workers, progress=progress).problems
        if not draft.checkpoint:
            draft.close()
            raise Unverified(problems[-1].code, problems[-1].message, problems[-1].entry)
        ledger = cls(draft, key)
        ledger._warnings = [
            f"This log fails verification at #{p.entry}: {p.message}" for p in problems
        ]
        return ledger

    @property
    def id(self) -> str:
        return self._log.origin.id

    @property
    def title(self) -> str:
        return self._log.origin.created.title

    @property
    def rules(self) -> str:
        return self._log.origin.created.rules

    @property
    def size(self) -> int:
        """The number of entries."""
        return self._latest().size

    @property
    def receipt(self) -> str:
        log = self._latest()
        return log.head(log.size).receipt

    def _latest(self) -> Log:
        """The log with whatever any writer has added since it was last looked at."""
        if isinstance(self._log, StoredLog):
            self._log = self._log.refreshed()
        return self._log

    def _stored(self) -> StoredLog:
        log = self._latest()
        if not isinstance(log, StoredLog):
            raise Unreadable(
                "read-only", "An export can only be read. `fairdeal import` makes a ledger of it."
            )
        return log

    def _own_key(self) -> Key:
        if self._key is None:
            raise Unreadable("no-key", "That needs a key. Open the ledger with yours.")
        return self._key

    @property
    def _is_host(self) -> bool:
        return self._key is not None and self._key.public == self._log.origin.host

    def play(self, move: Move) -> Played:
        """Make a move as the host. It is durable when this returns."""
        return self.play_all([move])[0]

    def play_all(
        self, moves: Sequence[Move], *, once: str | None = None, progress: Progress | None = None
    ) -> list[Played]:
        """Make several moves in one transaction: all of them, or none.

        An error's `move` is the index of the one that failed.
        """
        check_token(once)

        def work(desk: HostDesk) -> list[Played]:
            shared = [None if once is None else f"{once}\n{i}" for i in range(len(moves))]
            replayed = any(token and desk.done(token) for token in shared)
            results = []
            for index, (move, token) in enumerate(zip(moves, shared, strict=True)):
                try:
                    check_token(move.once)
                    results.append(_play(desk, move, move.once or token, replayed))
                except FairdealError as error:
                    error.move = index
                    raise
                if progress:
                    progress(index + 1)
            return results

        return self._transaction(work)

    def request(self, move: Move) -> str:
        """On a seat's copy: sign and store a move, and give the text for the host to `accept`."""
        from ledger.remote.copy import Copy
        from ledger.remote.post import write_post

        return write_post(Copy(self).request(move).requests)

    def accept(self, post: str, *, seats: bool = False, veto: str | None = None) -> list[Played]:
        """Answer the requests in a text, as the host. One answered before is not answered again.

        What the rules refuse is logged as a refusal, as is everything if `veto` gives a reason. A
        request that may not enter the log raises Refused, and then nothing is written. That
        includes a request for a seat, unless `seats` allows it.
        """
        from ledger.remote.post import read_post

        return self._answer(read_post(post), seats, veto)

    def _answer(self, requests: Sequence[Request], seats: bool, veto: str | None) -> list[Played]:
        def work(desk: HostDesk) -> list[Played]:
            results = []
            for request in requests:
                before = desk.draft.size
                seq = desk.answer(request, seats, veto)
                entries = range(before, desk.draft.size) or range(seq, seq + 1)
                results.append(
                    Played(seq, entries, desk.draft.head(entries.stop).receipt, [], seq < before)
                )
            return results

        return self._transaction(work)

    def _transaction(self, work: Callable[[HostDesk], T]) -> T:
        self._stored()
        key = self._own_key()
        if not self._is_host:
            raise wrong_key()

        def attempt() -> T:
            log = self._stored()
            draft = Draft(log.load(log.size), log, io.BytesIO())
            draft.keeps_snapshots = True
            restored = log.last_note(RESTORED)
            result = work(HostDesk(draft, key, self._world, restored[0] if restored else 0))
            if draft.size > draft.start:
                draft.checkpoint = sign_checkpoint(key, self.id, draft.campaign.head)
                try:
                    save(log.database, draft, key)
                except LostRace:
                    if self._latest().size == log.size:
                        raise damaged(log.size) from None
                    raise
            return result

        return retrying(attempt)

    def _try(self, move: Move) -> TrialDesk:
        """Check a move against the rules without making it, and without a look at any chance."""
        log = self._latest()
        desk = TrialDesk(log.load(log.size), log, self._own_key(), self._world)
        desk.move = move
        desk.carry_out(move)
        return desk

    def lines(self) -> Iterator[bytes]:
        """The export, a line at a time. A damaged ledger raises before the checkpoint."""
        log, tree = self._latest(), Tree()
        for line in log.lines():
            if tree.size < log.size:
                tree.append(leaf_hash(line))
            elif Head(tree.size, b64(tree.root())) != log.head(log.size):
                raise damaged()
            yield line + b"\n"

    def export(self, path: StrPath) -> None:
        write_file(path, self.lines())

    def close(self) -> None:
        self._log.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        self.close()


def wrong_key() -> Unreadable:
    return Unreadable(
        "wrong-key",
        "This key is not the host's, and has no seat in this campaign. Point --key at the right "
        "one, or ask for a seat with `fairdeal join`.",
    )


def _play(desk: HostDesk, move: Move, token: str | None, replayed: bool) -> Played:
    draft, desk.warnings = desk.draft, []
    before = draft.size
    entries = desk.done(token) if replayed and token else desk.play(move, token)
    repeated = bool(entries) and entries.start < before
    receipt = draft.head(entries.stop if entries else draft.size).receipt
    main = (seq for seq in reversed(entries) if not draft.event(seq).body.command.HOUSEKEEPING)
    entry = next(main, entries[-1] if entries else None)
    return Played(entry, entries, receipt, desk.warnings, repeated)


def retrying(attempt: Callable[[], T]) -> T:
    """After a lost race, wait a little, then reload and decide again."""
    deadline, pause = time.monotonic() + _RACE_SECONDS, 0.005
    while True:
        try:
            return attempt()
        except LostRace:
            if time.monotonic() > deadline:
                raise Unreadable(
                    "ledger-busy", "Other writers kept getting in first. Try again in a moment."
                ) from None
        time.sleep(pause * secrets.randbelow(1000) / 1000)
        pause = min(2 * pause, 0.5)
