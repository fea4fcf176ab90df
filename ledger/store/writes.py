"""What a command has written so far, so that a later failure does not invite doing it twice."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from ledger.errors import FairdealError, Unreadable

_RETRY = re.compile(r",? (?:and|then) (?:try|run it) again| Try again[^.]*\.")
_LISTED = 3


class _Write(NamedTuple):
    told: str
    repeatable: bool


_so_far: ContextVar[list[_Write] | None] = ContextVar("writes", default=None)


def note_written(told: str, *, repeatable: bool = True) -> None:
    """`told` is a sentence. A write is `repeatable` if the same command would do no harm."""
    if (writes := _so_far.get()) is not None:
        writes.append(_Write(told, repeatable))


def note_logged(entries: range, *, sure: bool = True) -> None:
    several = len(entries) > 1
    which = f"#{entries[0]} to #{entries[-1]}" if several else f"#{entries[0]}"
    verb = "may be" if not sure else "are" if several else "is"
    note_written(f"{which} {verb} logged.", repeatable=False)


@contextmanager
def owning_up(*, apart: bool = False) -> Iterator[None]:
    """An error that follows a write within this is marked as `written`, and names the write.

    Within another, it leaves that to the outer one, unless this is a command `apart`.
    """
    if _so_far.get() is not None and not apart:
        yield
        return
    token = _so_far.set(writes := list[_Write]())
    try:
        yield
    except FairdealError as error:
        _own_up(error, writes)
        raise
    finally:
        _so_far.reset(token)


def _own_up(error: FairdealError, writes: list[_Write]) -> None:
    final = [write for write in writes if not write.repeatable]
    # A refusal or an alarm tells for itself what it has kept.
    if not (final or (writes and isinstance(error, Unreadable))):
        return
    told = [write.told for write in final or writes]
    if len(told) > _LISTED:
        told[_LISTED - 1 :] = [f"So are {len(told) - _LISTED + 1:,} more."]
    cause = error.message
    if final:
        told.append("Do not repeat the command before you have looked at `fairdeal log`.")
        cause = _RETRY.sub("", cause)
    error.written, error.message = True, f"{' '.join(told)} What failed: {cause}"
