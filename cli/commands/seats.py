"""Keys, seats, and the host's answers to requests."""

import os
import sys
from typing import Any

import click

from cli.context import CHARACTER, Context, Group, command
from cli.formats.inputs import encoding_option, read_text
from cli.playing import MoveCommand, move_command, result_of
from cli.terminal import screen
from cli.terminal.entries import footer, tell_entries
from ledger import Key, Move, Refused, Unreadable, create_key, limits, moves
from ledger.log.keys import fingerprint
from ledger.play.book import Book
from ledger.play.transaction import answer
from ledger.remote.post import read_post
from ledger.rules.common.requests import RequestRefused, check_signed
from ledger.rules.common.seats import SeatTaken
from ledger.rules.events import Request
from ledger.rules.past import request_mark
from ledger.store.keyfiles import relock_key
from ledger.store.locations import is_database
from ledger.store.writes import note_written
from projections.viewer import Viewer

key = Group("key", "Make, protect or show your key.", "key new --passphrase")


def _tell_key(context: Context, mine: Key) -> None:
    short = fingerprint(mine.public)
    if context.json:
        screen.emit({"key": mine.public, "fingerprint": short, "file": str(context.key_path)})
    else:
        screen.say(f"Fingerprint: {short}")
        screen.say(f"Public key:  {mine.public}")
        screen.say(f"File:        {context.key_path}")
        screen.hint("Back the file up, and show it to nobody.")


@command("new", "key new --key second.pem --passphrase", key)
@click.option("--passphrase", is_flag=True, help="Ask for one. [FAIRDEAL_PASSPHRASE]")
def new(context: Context, passphrase: bool) -> None:
    """Make a key. An existing one is never replaced."""
    secret = os.environ.get("FAIRDEAL_PASSPHRASE")
    if passphrase and not secret:
        secret = click.prompt("Passphrase", hide_input=True, confirmation_prompt=True, err=True)
    made = create_key(context.key_path, secret)
    note_written(f"The key {context.key_path} is made.")
    _tell_key(context, made)


@command("protect", "key protect", key)
@click.option("--passphrase", is_flag=True, help="Ask for one, even if FAIRDEAL_PASSPHRASE is set.")
def protect(context: Context, passphrase: bool) -> None:
    """Set, change or strengthen your key's passphrase.

    The key stays the same, and its file is replaced. Do this once for a key that got its
    passphrase from release 1.0.0.
    """
    mine, secret = context.unlocked_key(), os.environ.get("FAIRDEAL_PASSPHRASE")
    if passphrase or not secret:
        secret = click.prompt("New passphrase", hide_input=True, confirmation_prompt=True, err=True)
    relock_key(context.key_path, mine, str(secret))
    _tell_key(context, mine)
    screen.say("Older copies of the file keep their old lock, or none: replace them.", err=True)


@command("show", "key show", key)
def show(context: Context) -> None:
    """Show your key's public half, and its fingerprint."""
    _tell_key(context, context.key())


class JoinCommand(MoveCommand):
    def open(self, context: Context) -> Book:
        is_database(context.location)  # Make no key for a ledger that is not there.
        return context.open(context.key_or_new())


@move_command("join", "join Zoë --out join.txt\njoin --role gm --out join.txt", cls=JoinCommand)
@click.argument("names", nargs=-1, metavar="[NAME]...", **CHARACTER)
@click.option("--role", type=click.Choice(["player", "gm"]), default="player", help="The seat.")
def join(context: Context, names: tuple[str, ...], role: str) -> Move:
    """On a copy of the log: ask the host for a seat.

    A player names their character, and gets all that have the same player. A further GM may give
    a name to be known by. This makes a key if you have none.
    """
    return moves.Join(gm=" ".join(names) or "Second GM") if role == "gm" else moves.Join(names)


def _describe(book: Book, request: Request) -> str:
    check_signed(book.id, request)
    view = Viewer(book)
    log = view.log
    state, wanted = (
        view.state,
        log.origin.ruleset.command(request.type, request.command),
    )
    seat, signer = state.seats.get(request.key), f"The key {fingerprint(request.key)}"
    if not isinstance(wanted, SeatTaken):
        what = (
            view.game.sentences.asked_for(request, view.teller)
            if request.draw and wanted.asked_of()
            else request.type
        )
        return f"{signer} ({seat.name if seat else 'no seat'}) asks for {what}."
    names = ", ".join(state.character(who, or_retired=True).name for who in wanted.who)
    role = f"the player of {names}" if wanted.role == "player" else "a GM, who sees EVERY secret"
    return f"{signer} asks for a seat as {role}."


def _confirm_seats(book: Book, requests: list[Request]) -> None:
    """A post is unreadable to people, and a seat hands over secrets for good."""
    new = [request for request in requests if not book.log.marked(request_mark(request))]
    joins = [request for request in new if request.type == SeatTaken.TYPE]
    for_players = len(joins) == len(new) and all(r.command.get("role") == "player" for r in joins)
    if joins and len(new) > 1 and not for_players:
        raise Refused(
            "hidden-seat",
            "This text asks for a seat among other things, which is how one could be slipped "
            "past you. Read it with --dry-run, and have the request for the seat sent by itself.",
        )
    if joins and sys.stderr.isatty():
        for request in joins:
            screen.say(_describe(book, request), err=True)
        screen.say("Is that the fingerprint they told you? Press y to give the seat.", err=True)
        # From the terminal itself, since the request may have come down a pipe.
        if click.getchar().lower() != "y":
            raise Refused("declined", "No seat was given, and nothing was logged.")


@command("accept", "accept post.txt")
@click.argument("file", metavar="FILE|-")
@click.option("--dry-run", is_flag=True, help="Only say who asks for what.")
@click.option("--no-seats", is_flag=True, help="Turn away a request for a seat.")
@click.option("--refuse", metavar="REASON", help="Veto it, in the open.")
@click.option("--once", metavar="TOKEN", expose_value=False, help="A request acts once anyway.")
@encoding_option
def accept(
    context: Context,
    file: str,
    dry_run: bool,
    no_seats: bool,
    refuse: str | None,
    encoding: str | None,
) -> None:
    """As the host, answer a request, or give a seat.

    The text may be quoted, rewrapped or wrapped in prose. Afterwards, send out an export.
    """
    requests, book = read_post(read_text(file, limits.POST_BYTES, encoding)), context.for_writing()
    context.view(book)  # A mistyped --as must fail before anything is written.
    if dry_run:
        described = [_describe(book, request) for request in requests]
        if context.json:
            screen.emit({"dry_run": True, "requests": described})
        for line in () if context.json else described:
            screen.say(line)
        return
    if refuse is not None and not refuse.strip():
        raise Unreadable("usage", "Give the reason for the refusal.")
    if not no_seats and refuse is None:
        _confirm_seats(book, requests)
    results = answer(book, requests, not no_seats, refuse)
    view = context.view(book)
    told = [list(view.history(played.entries[0], played.entries[-1])) for played in results]
    fields = [result_of(played, entries) for played, entries in zip(results, told, strict=True)]
    refused = all(result["type"] == RequestRefused.TYPE for result in fields)
    if context.json:
        error: dict[str, Any] = {}
        if refused:
            error = {"error": {**fields[-1]["refused"], "entry": fields[-1]["entry"]}}
        screen.emit({**fields[-1], "results": fields, **error})
    else:
        for played, entries in zip(results, told, strict=True):
            if played.repeated:
                screen.hint("Already answered:")
            tell_entries(entries)
        footer(book.receipt, [entry for entries in told for entry in entries], view.name)
    if refused:
        raise click.exceptions.Exit(3)


@move_command("dismiss", "dismiss Zoë")
@click.argument("name", **CHARACTER)
def dismiss(context: Context, name: str) -> Move:
    """End a seat, as when its key is lost.

    NAME is a character, a GM's name or a key's fingerprint. The key gets no new secrets, and its
    old entries stay valid.
    """
    return moves.Dismiss(name)


@move_command("approve", "approve last")
@click.argument("entry")
@click.option("--uncut", is_flag=True, help="As a GM: draw even if that falls to dealer.")
def approve(context: Context, entry: str) -> Move:
    """Make a draw that the GM asked for.

    From its player, it is a joint draw. From a GM, it goes ahead without the player, on the
    table's lane, and its grade shows that.
    """
    return moves.Approve(entry)


@move_command("renew", "renew --out renew.txt")
def renew(context: Context) -> Move:
    """As a player, start a new joint lane.

    Do it after putting back a backup of your copy.
    """
    return moves.Renew()
