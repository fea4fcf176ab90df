"""Playing on a copy: a move becomes a signed request, which goes by post or to the server."""

import sys
from typing import TYPE_CHECKING

from cli.context import Context
from cli.copies import pull
from cli.playing import MoveCommand
from cli.terminal import screen
from ledger import Ledger, Move, Played, Refused, Unreadable, Unverified, moves
from ledger.log.keys import fingerprint
from ledger.remote.copy import Asked, Copy, unanswered
from ledger.remote.post import write_post
from ledger.rules.common.requests import RequestRefused
from ledger.rules.common.seats import SeatTaken
from ledger.rules.events import Request
from ledger.store.files import write_file
from projections import View
from projections.games.common import asked_for

if TYPE_CHECKING:
    from ledger.remote.http import Server


def send(
    command: MoveCommand, context: Context, ledger: Ledger, move: Move, out: str | None
) -> None:
    copy = Copy(ledger)
    if out is not None or isinstance(move, moves.Join):
        _post(context, copy, copy.request(move), out or "-")
        return
    if ledger._is_host or (url := copy.server) is None:
        copy.check_seated(move)
        raise Unreadable(
            "no-server",
            "On a copy, a move is a request. Add --out FILE to send it by post, or first run "
            "`fairdeal sync URL`.",
        )
    from ledger.remote.http import Server

    server = Server(url)
    seen = ledger.size
    try:
        problems = pull(context, ledger, server).problems
    except Unreadable as error:
        raise Unreadable(error.code, f"{error} Your move was not made: give it again.") from None
    if problems:
        first, *context.alarms = context.take_alarms()
        raise Unverified(first.code, f"{first.message} Your move was not made.", first.entry)
    asked = ask(context, copy, server, move, seen)
    seqs = answers(context, copy, server, asked.requests)
    for seq in seqs:
        if isinstance(no := ledger._log.event(seq).body.command, RequestRefused):
            copy.outbox().settle(asked.requests)
            raise Refused(no.code, f"The host logged a refusal: {no.reason}", seq)
    entry = max(seqs, default=None)
    # A new lane or deck that follows an answer is part of it, and brings its receipt.
    for later in map(ledger._log.event, range(min(seqs, default=ledger.size), ledger.size)):
        if later.seq - 1 in seqs and later.body.command.HOUSEKEEPING and later.seq not in seqs:
            seqs.append(later.seq)
    span = range(min(seqs), max(seqs) + 1) if seqs else range(0)
    played = Played(entry, span, ledger.receipt, asked.warnings, asked.repeated)
    command.report(context, ledger, played, only=seqs)
    sys.stdout.flush()
    # Only now, so that a retry after a crash shows this result and does not draw again.
    copy.outbox().settle(asked.requests)


def ask(context: Context, copy: Copy, server: "Server", move: Move, seen: int) -> Asked:
    """The requests for a move, on a new joint lane if the old one will not do."""
    try:
        return copy.request(move, seen)
    except Refused as refusal:
        if refusal.code != "renew-needed":
            raise
    renewal = copy.request(moves.Renew()).requests
    answers(context, copy, server, renewal)
    copy.outbox().settle(renewal)
    return copy.request(move, seen)


def resend(context: Context, copy: Copy, server: "Server") -> dict[int, Refused]:
    """Send every request that waits, and take in the answers. Gives the server's excuses."""
    waiting = [request for request in copy.unsettled().waiting if request.type != SeatTaken.TYPE]
    if not waiting:
        return {}
    excuses = server.send(waiting)
    pull(context, copy.ledger, server)
    return excuses


def answers(context: Context, copy: Copy, server: "Server", requests: list[Request]) -> list[int]:
    try:
        excuses = resend(context, copy, server)
    except Unreadable as error:
        kept = "Your request is kept, and `fairdeal sync` sends it again."
        raise Unreadable(error.code, f"{error} {kept}") from None
    outbox, seqs = copy.outbox(), []
    for request in requests:
        if (seq := outbox.answer(request)) is None:
            problem, excuse = unanswered(request), excuses.get(request.counter)
            said = f" The server says: {excuse.message}" if excuse else ""
            raise Unverified(
                problem.code, f"{problem.message}{said} `fairdeal sync` sends it again."
            )
        seqs.append(seq)
    return seqs


def _post(context: Context, copy: Copy, asked: Asked, out: str) -> None:
    text = write_post(asked.requests) if asked.requests else ""
    if text and out != "-":
        write_file(out, [text.encode()])
    if context.json:
        counters = [request.counter for request in asked.requests]
        fields = {"request": text, "counters": counters, "repeated": asked.repeated}
        screen.emit({**fields, "entry": None, "receipt": copy.ledger.receipt})
    elif not text:
        screen.say("There was nothing to do, so there is no request.")
    else:
        if out == "-":
            screen.verbatim(text)
        teller = View(copy.ledger)._teller
        for drawing in (request for request in asked.requests if request.draw):
            screen.say(f"You have signed for {asked_for(drawing, teller)}.", err=out == "-")
        again = "This is the request made before, which has had no answer here. " * asked.repeated
        screen.say(
            f"{again}Send {'that block' if out == '-' else out} to the host. "
            f"Then {'`fairdeal sync`' if copy.server else '`fairdeal import` their next export'} "
            "to see the result.",
            err=out == "-",
        )
        for join in (request for request in asked.requests if request.type == SeatTaken.TYPE):
            told = f"Tell the host, some other way, that your key is {fingerprint(join.key)}."
            screen.say(told, err=out == "-")
    for warning in asked.warnings:
        screen.warn(warning)
    for request in copy.unsettled().waiting:
        if request.draw and request not in asked.requests:
            screen.warn(
                f"This copy has no answer yet to your request {request.counter} ({request.type}). "
                "The host must take that one in first."
            )
