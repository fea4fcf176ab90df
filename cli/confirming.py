"""Asking a GM at a terminal before a step that they may not mean, and cannot take back."""

import sys

import click

from cli.context import Context
from cli.terminal import screen
from cli.terminal.entries import tell_entry
from ledger.errors import Refused
from ledger.play.book import Book


def at_terminal() -> bool:
    return all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def ask_first(context: Context, book: Book) -> None:
    """Have the desks of this book ask, where they would otherwise warn afterwards."""
    agreed: list[int] = []
    heard: set[str] = set()

    def confirm(seq: int, doubt: str) -> None:
        # The move is decided again if someone wrote while the question stood.
        if seq in agreed or not (doubt or agreed):
            return
        screen.say(doubt or f"The log has moved on, and `last` now means #{seq}.")
        tell_entry(next(context.view(book).history(seq, seq)))
        if not click.confirm(f"Go ahead with #{seq}?"):
            raise Refused("declined", "Nothing was logged. Give the number of the entry you mean.")
        agreed.append(seq)

    def consent(warning: str) -> None:
        if warning not in heard:
            screen.warn(warning)
            if not click.confirm("Go ahead all the same?"):
                raise Refused("declined", "Nothing was logged.")
            heard.add(warning)

    book.world = book.world._replace(confirm=confirm, consent=consent)
