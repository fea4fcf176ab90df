"""What a copy's owner is told as requests are signed, and handed over to send by post."""

import sys

import click

from cli.context import Context
from cli.terminal import screen
from ledger import Refused
from ledger.log.keys import fingerprint
from ledger.play.book import Book
from ledger.remote.copy import Asked, Copy
from ledger.remote.post import write_post
from ledger.rules.common.seats import SeatTaken
from ledger.rules.events import Request
from ledger.rules.probe import SharedDeck
from ledger.store.files import write_file
from ledger.store.writes import note_written
from projections.teller import counted
from projections.viewer import Viewer


def own_copy(book: Book) -> Copy:
    return Copy(book, _show_deck)


def _show_deck(deck: SharedDeck) -> None:
    screen.say(f"You draw from {deck}.", err=True)
    at_terminal = sys.stdin.isatty() and sys.stderr.isatty()
    if at_terminal and deck.taken_by_others and not click.confirm("Draw?", True, err=True):
        raise Refused("declined", "Nothing was signed or sent.")


def _signed_for(request: Request, view: Viewer) -> str:
    sentences, teller = view.game.sentences, view.teller
    if request.draw is None:
        return sentences.signed(teller.ruleset.command(request.type, request.command), teller)
    dice = request.draw.stakes.dice
    pool = f", with {counted(dice, 'die', 'dice')}" * bool(dice)
    return sentences.asked_for(request, teller) + pool


def write_out(context: Context, copy: Copy, asked: Asked, out: str) -> None:
    text = write_post(asked.requests) if asked.requests else ""
    if text:
        sent = any(request.type != SeatTaken.TYPE for request in asked.requests)
        note_written(
            "Your request is signed and kept. The same command gives it again, also with another "
            f"--out{', and `fairdeal sync` would send it' * sent}."
        )
    if text and out != "-":
        write_file(out, [text.encode()])
    if context.json:
        counters = [request.counter for request in asked.requests]
        fields = {"request": text, "counters": counters, "repeated": asked.repeated}
        screen.emit({**fields, "entry": None, "receipt": copy.book.receipt})
    elif not text:
        screen.say("There was nothing to do, so there is no request.")
    else:
        if out == "-":
            screen.verbatim(text)
        view = Viewer(copy.book)
        for wanted in filter(None, (_signed_for(request, view) for request in asked.requests)):
            screen.say(f"You have signed for {wanted}.", err=out == "-")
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
