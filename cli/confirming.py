"""Asking a GM at a terminal before `last` takes an entry that they may not mean."""

import sys

import click

from cli.context import Context
from cli.terminal import screen
from cli.terminal.entries import tell_entry
from ledger.errors import Refused
from ledger.play.book import Book


def at_terminal() -> bool:
    return all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def confirm_last(context: Context, book: Book) -> None:
    """Have the desks of this book ask, where they would otherwise warn afterwards."""
    agreed: list[int] = []

    def confirm(seq: int, doubt: str) -> None:
        # The move is decided again if someone wrote while the question stood.
        if seq in agreed or not (doubt or agreed):
            return
        screen.say(doubt or f"The log has moved on, and `last` now means #{seq}.")
        tell_entry(next(context.view(book).history(seq, seq)))
        if not click.confirm(f"Go ahead with #{seq}?"):
            raise Refused("declined", "Nothing was logged. Give the number of the entry you mean.")
        agreed.append(seq)

    book.world = book.world._replace(confirm=confirm)
