"""Playing on a copy: a move becomes a signed request, which goes by post or to the server."""

import sys
from typing import TYPE_CHECKING

import click

from cli import screen
from cli.context import Context
from cli.copies import pull, tell_alarms
from cli.playing import MoveCommand
from ledger import Ledger, Move, Played, Problem, Refused, Unreadable, Unverified, moves
from ledger.files import write_file
from ledger.rules.common.seats import TakeSeat
from ledger.rules.events import Request
from ledger.rules.requests import RefuseRequest
from ledger.seats.copy import Asked, Copy, unanswered
from ledger.seats.post import write_post

if TYPE_CHECKING:
    from cli.client import Server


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
    from cli.client import Server

    server = Server(url)
    alarms = list(pull(context, ledger, server).problems)
    asked = ask(context, copy, server, move, alarms)
    seqs = answers(context, copy, server, asked.requests, alarms)
    try:
        for seq in seqs:
            if isinstance(no := ledger._log.event(seq).body.command, RefuseRequest):
                raise Refused(no.code, f"The host logged a refusal: {no.reason}", seq)
        span = range(min(seqs), max(seqs) + 1) if seqs else range(0)
        entry = max(seqs, default=None)
        played = Played(entry, span, ledger.receipt, asked.warnings, asked.repeated)
        command.report(context, ledger, played, only=seqs)
        sys.stdout.flush()
    except Refused:
        copy.outbox().settle(asked.requests)
        raise
    finally:
        tell_alarms(alarms)
    # Only now, so that a retry after a crash shows this result and does not draw again.
    copy.outbox().settle(asked.requests)
    if alarms:
        raise click.exceptions.Exit(1)


def ask(context: Context, copy: Copy, server: "Server", move: Move, alarms: list[Problem]) -> Asked:
    """The requests for a move, on a new joint lane if the old one will not do."""
    try:
        return copy.request(move)
    except Refused as refusal:
        if refusal.code != "renew-needed":
            raise
    renewal = copy.request(moves.Renew()).requests
    answers(context, copy, server, renewal, alarms)
    copy.outbox().settle(renewal)
    return copy.request(move)


def resend(
    context: Context, copy: Copy, server: "Server", alarms: list[Problem]
) -> dict[int, Refused]:
    """Send every request that waits, and take in the answers. Gives the server's excuses."""
    waiting = [request for request in copy.standing().waiting if request.type != TakeSeat.TYPE]
    if not waiting:
        return {}
    excuses = server.send(waiting)
    alarms += pull(context, copy.ledger, server).problems
    return excuses


def answers(
    context: Context, copy: Copy, server: "Server", requests: list[Request], alarms: list[Problem]
) -> list[int]:
    excuses, outbox, seqs = resend(context, copy, server, alarms), copy.outbox(), []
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
        again = "This is the request made before, which has had no answer here. " * asked.repeated
        screen.say(
            f"{again}Send {'that block' if out == '-' else out} to the host. "
            "Then `fairdeal import` their next export to see the result.",
            err=out == "-",
        )
    for warning in asked.warnings:
        screen.warn(warning)
    for request in copy.standing().waiting:
        if request.draw and request not in asked.requests:
            screen.warn(f"{unanswered(request).message} The host must take that one in first.")
