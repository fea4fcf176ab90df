"""Keeping a copy up to date, and telling its owner what the new entries mean for them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from cli.context import WORKERS, Context
from cli.playing import Fields, tell_entry
from cli.terminal import screen
from ledger import Imported, Key, Ledger, Problem, Unreadable, Unverified
from ledger.audit.forks import prove_fork
from ledger.remote.copy import Copy, unanswered
from ledger.remote.importing import extend
from ledger.rules.common.seats import SeatTaken
from ledger.store.files import write_file
from ledger.store.locations import is_url
from projections import View
from projections.pending import pending

if TYPE_CHECKING:
    from ledger.remote.http import Server

_TRIES = 20
_HOW_TO = {
    "approval": "approve {}",
    "answer": "answer {} CHOICE",
    "check": "roll NAME TRAITS --check {}",
    "resist": "willpower resist NAME POINTS",
}


def pull(
    context: Context, ledger: Ledger, server: "Server", receipts: Sequence[str] = ()
) -> Imported:
    """Verify and store all that the server has added."""
    tries = _TRIES
    while True:
        log = ledger._stored()
        try:
            with closing(server.lines(log.size)) as lines, screen.progress("Verifying") as progress:
                imported = extend(log, log.size, lines, ledger._key, receipts, WORKERS, progress)
            note_alarms(context, ledger, imported)
            return imported
        except Unverified as fault:
            raise with_evidence(context, ledger, fault, lambda: server.lines(0)) from None
        except Unreadable as error:
            # Another command on this copy took the same entries in first.
            if error.code != "ledger-busy" or not (tries := tries - 1):
                raise


def note_alarms(context: Context, ledger: Ledger, imported: Imported) -> None:
    context.alarms += imported.problems
    if any(problem.code == "request-lost" for problem in imported.problems):
        copy = Copy(ledger)
        copy.outbox().settle(copy.unsettled().lost)  # So that each is an alarm once.


def with_evidence(
    context: Context, ledger: Ledger, fault: Unverified, other: Callable[[], Iterator[bytes]]
) -> Unverified:
    """Save a fork as a file that anyone can check, and say where it is."""
    log = ledger._log
    evidence = prove_fork(log, other()) if fault.code == "forked" else None
    if evidence is None:
        return fault
    folder = Path() if is_url(context.location) else Path(context.location).parent
    path = folder / f"fork-{log.head(log.size).receipt[:-24]}.json"
    write_file(path, [evidence])
    message = (
        f"{fault.message} Both signed heads are saved: anyone can run `fairdeal verify {path}`."
    )
    return Unverified(fault.code, message, fault.entry)


def report_intake(context: Context, ledger: Ledger, added: range, sent: bool = False) -> None:
    """What came in, the answers to this key's requests, and every alarm; these end in exit 1.

    An unanswered request is an alarm if it was just `sent` to a server, and else a warning.
    """
    warnings, answers = list[Problem](), []
    view, copy = View(ledger), Copy(ledger)
    unsettled = copy.unsettled() if ledger._key else None
    if unsettled:
        for request in unsettled.waiting:
            alarm = sent and request.type != SeatTaken.TYPE
            (context.alarms if alarm else warnings).append(unanswered(request))
        answers = [entry for _, seq in unsettled.answered for entry in view.history(seq, seq)]
    turns = my_turns(view, ledger._key)
    if context.json:
        problems = context.take_alarms()
        screen.emit(
            {
                "ok": not problems,
                "campaign": ledger.id,
                "added": len(added),
                "entries": ledger.size,
                "entry": ledger.size - 1,
                "receipt": ledger.receipt,
                "answers": msgspec.to_builtins(answers),
                "approvals": approvals(turns),
                "pending": turns,
                "unanswered": [request.counter for request in unsettled.waiting]
                if unsettled
                else [],
                "problems": msgspec.to_builtins(problems),
                **({"error": msgspec.to_builtins(problems[0])} if problems else {}),
            }
        )
    else:
        new = f"{len(added):,} new {'entry' if len(added) == 1 else 'entries'}"
        screen.say(f"Verified {new} of “{ledger.title}”, which now has {ledger.size:,}.")
        for entry in answers:
            tell_entry(entry)
        screen.say(f"Receipt: {ledger.receipt}")
        for item in turns:
            seq, how = item["entry"], _HOW_TO[item["kind"]].format(item["entry"])
            screen.say(f"#{seq} waits for you to {item['text']}: fairdeal {how}", indent=2)
        if ledger._is_host and added and view._state.session:
            screen.hint(
                "A restored ledger needs new lanes. The next session brings them; to cut or draw "
                "before that, first run `fairdeal shuffle`."
            )
        if is_url(context.location):
            screen.hint(f"Among several campaigns, this one is --campaign {ledger.id[:12]}")
    for warning in warnings:
        screen.warn(f"{warning.message} The same command gives the same request to send again.")
    if unsettled:
        copy.outbox().settle(request for request, _ in unsettled.answered)
    if context.json and problems:
        raise click.exceptions.Exit(1)


def my_turns(view: View, key: Key | None) -> list[Fields]:
    """What waits for a move by this key's characters."""
    seat = view._state.seats.get(key.public) if key else None
    items = pending(view._teller, view._game, seat.characters if seat else ())
    return [item._asdict() for item in sorted(items) if item.kind in _HOW_TO]


def approvals(turns: list[Fields]) -> list[Fields]:
    return [item for item in turns if item["kind"] == "approval"]
