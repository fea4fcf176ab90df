"""Telling a copy's owner what the new entries mean for them."""

import click
import msgspec

from cli.context import Context
from cli.terminal import screen
from cli.terminal.entries import tell_entry
from ledger import Key, Problem
from ledger.audit.doubts import unanswered
from ledger.play.book import Book
from ledger.remote.copy import Copy
from ledger.rules.common.seats import SeatTaken
from ledger.store.locations import is_url
from projections.folds.pending import pending_for
from projections.teller import Fields
from projections.viewer import Viewer

_HOW_TO = {
    "approval": "approve {}",
    "answer": "answer {} CHOICE",
    "check": "roll NAME TRAITS --check {}",
    "resist": "willpower resist NAME POINTS",
}


def report_intake(context: Context, book: Book, added: range, sent: bool = False) -> None:
    """What came in, the answers to this key's requests, and every alarm; these end in exit 1.

    An unanswered request is an alarm if it was just `sent` to a server, and else a warning.
    """
    warnings: list[Problem] = []
    view, copy = Viewer(book), Copy(book)
    unsettled = copy.unsettled()
    for request in unsettled.waiting:
        alarm = sent and request.type != SeatTaken.TYPE
        (context.alarms if alarm else warnings).append(unanswered(request))
    answers = [entry for _, seq in unsettled.answered for entry in view.history(seq, seq)]
    shown = {entry.entry for entry in answers}
    deeds = set(copy.by_gms(view.log.size)) - shown
    told = view.history(min(deeds), max(deeds)) if deeds else ()
    by_gm = [entry for entry in told if entry.entry in deeds]
    turns = my_turns(view, book.key)
    if context.json:
        problems = context.take_alarms()
        screen.emit(
            {
                "ok": not problems,
                "campaign": book.id,
                "added": len(added),
                "entries": book.size,
                "entry": book.size - 1,
                "receipt": book.receipt,
                "answers": msgspec.to_builtins(answers),
                "by_gm": msgspec.to_builtins(by_gm),
                "approvals": approvals(turns),
                "pending": turns,
                "unanswered": [request.counter for request in unsettled.waiting],
                "problems": msgspec.to_builtins(problems),
                **({"error": msgspec.to_builtins(problems[0])} if problems else {}),
            }
        )
    else:
        new = f"{len(added):,} new {'entry' if len(added) == 1 else 'entries'}"
        screen.say(f"Verified {new} of “{book.title}”, which now has {book.size:,}.")
        for entry in answers:
            tell_entry(entry)
        if by_gm:
            screen.say("What a GM did for or to your characters:")
        for entry in by_gm:
            tell_entry(entry)
        screen.say(f"Receipt: {book.receipt}")
        _tell_turns(turns)
        if book.is_host and added and view.state.session:
            screen.hint(
                "A restored ledger needs new lanes. The next session brings them; to cut or draw "
                "before that, first run `fairdeal shuffle`."
            )
        if is_url(context.location):
            screen.hint(f"Among several campaigns, this one is --campaign {book.id[:12]}")
    for warning in warnings:
        screen.warn(f"{warning.message} The same command gives the same request to send again.")
    copy.settle(request for request, _ in unsettled.answered)
    if book.key and not book.is_host:
        copy.mark_told(view.log.size)
    if context.json and problems:
        raise click.exceptions.Exit(1)


def show_turns(copy: Copy) -> None:
    """After a move through a server, which also took in whatever the GM has asked since."""
    view = Viewer(copy.book)
    turns = my_turns(view, copy.book.key)
    if approvals(turns):
        show_changes(copy, view)
    _tell_turns(turns, err=True)
    copy.mark_shown(view.log.size)


def show_changes(copy: Copy, view: Viewer) -> None:
    """What a GM has done to a player since she last looked, which may bear on what she approves."""
    seen = copy.seen
    for seq in copy.by_gms(view.log.size):
        if seq >= seen and seq not in view.state.asks:
            screen.say(f"#{seq} {next(view.history(seq, seq)).text}", indent=4, err=True)


def _tell_turns(turns: list[Fields], err: bool = False) -> None:
    for item in turns:
        seq, how = item["entry"], _HOW_TO[item["kind"]].format(item["entry"])
        screen.say(f"#{seq} waits for you to {item['text']}: fairdeal {how}", indent=2, err=err)


def my_turns(view: Viewer, key: Key | None) -> list[Fields]:
    """What waits for a move by this key's characters."""
    seat = view.state.seats.get(key.public) if key else None
    items = pending_for(view.teller, view.game, seat.characters if seat else ())
    turns = [item._asdict() for item in sorted(items) if item.kind in _HOW_TO]
    for turn in approvals(turns):
        turn["text"] += view.game.sentences.at_stake(view.state.asks[turn["entry"]], view.teller)
    return turns


def approvals(turns: list[Fields]) -> list[Fields]:
    return [item for item in turns if item["kind"] == "approval"]
