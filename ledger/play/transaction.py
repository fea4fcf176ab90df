"""The host's writes. Each is one transaction, decided again if another writer got in first."""

import io
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import msgspec

from ledger.campaign.draft import Draft
from ledger.campaign.history import Progress, damaged
from ledger.errors import FairdealError, Refused, Unreadable
from ledger.log.heads import sign_checkpoint
from ledger.play.book import Book, wrong_key
from ledger.play.desks.character import CharacterDesk
from ledger.play.desks.host import HostDesk
from ledger.play.desks.keyed import check_token
from ledger.play.desks.trial import TrialDesk
from ledger.play.tokens import REUSED, Tokens
from ledger.rules.events import Request
from ledger.rules.moves.base import Move
from ledger.store.database import UNCONFIRMED, LostRace
from ledger.store.races import retrying
from ledger.store.stored import RESTORED, save
from ledger.store.writes import note_logged, owning_up

T = TypeVar("T")


class Played(msgspec.Struct, frozen=True):
    """What one move logged. `entry` holds its result, and is None if there was nothing to do."""

    entry: int | None
    entries: range
    receipt: str
    warnings: list[str] = []
    repeated: bool = False  # Its `once` token had been used, and this is the first result.


def play(
    book: Book,
    moves: Sequence[Move],
    once: str | None = None,
    progress: Progress | None = None,
    as_character: str | None = None,
) -> list[Played]:
    """Make all of the moves, or none. An error's `move` is the index of the one that failed."""
    check_token(once)

    def work(desk: HostDesk) -> list[Played]:
        shared = [None if once is None else f"{once}\n{i}" for i in range(len(moves))]
        replayed = any(token and desk.done(token) for token in shared)
        tokens, results = Tokens(desk, book.stored()), []
        for index, (move, token) in enumerate(zip(moves, shared, strict=True)):
            before, desk.warnings = desk.draft.size, []
            try:
                check_token(move.once)
                token = move.once or token
                hers = None if as_character is None else CharacterDesk(desk, as_character)
                entries = desk.done(token) if replayed and token else desk.play(move, token, hers)
            except FairdealError as error:
                error.move = index
                raise
            if move.once and desk.draft.size > before:
                tokens.keep(move.once, [move], before)
            elif move.once and tokens.reused(move.once, [move]):
                desk.warn(REUSED)
            results.append(_played(desk, entries, before))
            if progress:
                progress(index + 1)
        # The whole list is compared, or a move added at its end would be dropped unnoticed.
        if once and replayed and tokens.reused(f"{once}\n", moves):
            results[0].warnings.append(REUSED)
        elif once and not replayed and desk.draft.size > desk.draft.start:
            tokens.keep(f"{once}\n", moves, desk.draft.start)
        return results

    return transact(book, work)


def _played(desk: HostDesk, entries: range, before: int) -> Played:
    draft = desk.draft
    repeated = bool(entries) and entries.start < before
    receipt = draft.head(entries.stop if entries else draft.size).receipt
    main = (seq for seq in reversed(entries) if not draft.event(seq).body.command.HOUSEKEEPING)
    entry = next(main, entries[-1] if entries else None)
    return Played(entry, entries, receipt, desk.warnings, repeated)


def answer(
    book: Book, requests: Sequence[Request], seats: bool = False, veto: str | None = None
) -> list[Played]:
    """Log the answer to each request, or a refusal. One answered before is not answered again."""

    def work(desk: HostDesk) -> list[Played]:
        results = []
        for request in requests:
            before = desk.draft.size
            seq = desk.answer(request, seats, veto)
            entries = range(before, desk.draft.size) or range(seq, seq + 1)
            receipt = desk.draft.head(entries.stop).receipt
            results.append(Played(seq, entries, receipt, [], seq < before))
        return results

    return transact(book, work)


def answer_each(book: Book, requests: Sequence[Request]) -> list[dict[str, Any]]:
    """A server's answers: for each request its `entry`, or the `error` that kept it out."""

    def one(desk: HostDesk, request: Request) -> dict[str, Any]:
        try:
            return {"counter": request.counter, "entry": desk.answer(request, False, None)}
        except Refused as no:
            return {"counter": request.counter, "error": {"code": no.code, "message": no.message}}

    return transact(book, lambda desk: [one(desk, request) for request in requests])


@owning_up()
def transact(book: Book, work: Callable[[HostDesk], T]) -> T:
    book.stored()  # That an export cannot be written matters more than whose key this is.
    key = book.own_key()
    if not book.is_host:
        raise wrong_key()

    def attempt() -> T:
        log = book.stored()
        draft = Draft(log.load(log.size), log, io.BytesIO())
        draft.keeps_snapshots = True
        restored = log.last_note(RESTORED)
        desk = HostDesk(draft, key, book.world, restored[0] if restored else 0)
        result = work(desk)
        if draft.size > draft.start:
            draft.checkpoint = sign_checkpoint(key, book.id, draft.campaign.head)
            try:
                save(log.database, draft, key, desk.notes)
            except LostRace:
                if book.size == draft.start:
                    raise damaged(draft.start) from None
                raise
            except Unreadable as error:
                if error.written:
                    note_logged(range(draft.start, draft.size), sure=error.code == UNCONFIRMED)
                else:
                    error.message += " Nothing was logged."
                raise
            note_logged(range(draft.start, draft.size))
        return result

    return retrying(attempt)


def try_out(book: Book, move: Move) -> TrialDesk:
    """Check a move against the rules without making it, and without a look at any chance."""
    log = book.latest()
    desk = TrialDesk(log.load(log.size), log, book.own_key(), book.world)
    desk.move = move
    desk.carry_out(move)
    return desk
