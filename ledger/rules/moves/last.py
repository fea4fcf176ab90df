"""What a GM means by `last`, in a log to which players and other GMs write too."""

from collections.abc import Iterator

from ledger.errors import Refused
from ledger.rules.common.seats import player_key
from ledger.rules.events import Applies, Event
from ledger.rules.moves.base import Desk, EntryName, entry_number
from ledger.rules.past import VOID, is_void


def own_entry(desk: Desk, name: EntryName, applies: Applies | set[int], what: str) -> Event:
    """Like `Desk.entry`, but `last` is never another GM's, and is queried if it may surprise."""
    event = latest = desk.entry(name, applies, what)
    if entry_number(name) is not None or desk.own_characters() is not None:
        return event
    doubt = ""
    if any(seat.role == "gm" for seat in desk.state.seats.values()):
        event = _own(desk, applies, latest, what)
    if event.seq != latest.seq:
        passed = f"`last` means your own #{event.seq} ({event.type}), not #{latest.seq}"
        if _gm_behind(desk, latest) is None:
            doubt = f"{passed}, which a player made unasked."
        else:
            desk.warn(f"{passed}, which is another GM's.")
    # Where only what waits can be meant, later moves are passed over as a matter of course.
    if not isinstance(applies, set) and (skipped := _skipped(desk, event)):
        doubt = (
            f"`last` means #{event.seq} ({event.type}), since this command does not apply to your "
            f"latest move, #{skipped.seq} ({skipped.type})."
        )
    desk.takes_for_last(event.seq, doubt)
    return event


def _standing(desk: Desk, after: int, through: int) -> Iterator[Event]:
    """The entries that were not voided, the latest first."""
    return (desk.past.event(n) for n in range(through, after, -1) if not is_void(desk.past, n))


def _own(desk: Desk, applies: Applies | set[int], latest: Event, what: str) -> Event:
    """The caller's latest. Failing that, the latest that is no GM's."""
    found: Iterator[Event]
    if isinstance(applies, set):
        found = map(desk.past.event, sorted(applies, reverse=True))
    else:
        found = filter(applies, _standing(desk, 0, latest.seq))
    nobodys = None
    for event in found:
        if (gm := _gm_behind(desk, event)) == desk.acting:
            return event
        if gm is None and nobodys is None:
            nobodys = event
    if nobodys is None:
        raise Refused(
            "unknown-entry",
            f"You have no {what}: with several GMs, `last` is your own. The latest is another "
            f"GM's, #{latest.seq}. If you mean that one, give its number.",
        )
    return nobodys


def _gm_behind(desk: Desk, event: Event) -> str | None:
    """The key of the GM who made an entry, or who made the one that a player answers with it."""
    if event.body.command.is_sequel() and not event.body.request:
        event = desk.past.event(event.seq - 1)
    while player_key(desk.past, event):
        cause = event.body.asked or min(event.cites(), default=None)
        if cause is None:
            return None
        event = desk.past.event(cause)
    if request := event.body.request:
        return request.key
    return next(seat.key for seat in desk.state.seats.values() if seat.role == "host")


def _skipped(desk: Desk, target: Event) -> Event | None:
    """The caller's latest move, if it came after the target and is about something else."""
    for event in _standing(desk, target.seq, desk.past.size - 1):
        if event.body.command.HOUSEKEEPING or event.type == VOID or player_key(desk.past, event):
            continue
        if _gm_behind(desk, event) == desk.acting:
            return None if target.seq in event.cites() else event
    return None
