"""Running a file of commands as one transaction."""

from collections.abc import Iterator
from itertools import islice

import click

from cli.context import Context, LookCommand, command
from cli.formats.inputs import encoding_option
from cli.formats.scripts import Line, on_line, read_script
from cli.terminal import screen
from cli.terminal.entries import footer, hint_hidden
from ledger import FairdealError, Played, Refused
from ledger.play.book import Book
from ledger.play.transaction import play
from projections import Entry
from projections.viewer import Viewer


@command("run", "run night.txt")
@click.argument("file", metavar="FILE|-", type=click.Path(readable=False))
@click.option("--once", metavar="TOKEN", help="Act once, however often retried.")
@encoding_option
def run(context: Context, file: str, once: str | None, encoding: str | None) -> None:
    """Run a file of commands: all of them, or none.

    Write one command a line, without the word fairdeal. A line that starts with # is a comment,
    and only double quotes group words.
    """
    book = context.for_writing()
    view = context.view(book)
    if not book.is_host and book.own_key().public in view.state.seats:
        raise Refused("not-the-host", "Only the host runs scripts. Give the commands one by one.")
    lines = []
    with screen.progress("Reading") as progress:
        for line in read_script(context, file, encoding):
            lines.append(line)
            progress(line.number)
    moving = [(line.number, line.move) for line in lines if line.move is not None]
    try:
        with screen.progress("Playing", len(moving)) as progress:
            results = play(book, [move for _, move in moving], once, progress)
    except FairdealError as error:
        raise error if error.move is None else on_line(error, moving[error.move][0]) from None
    logged = [played for played in results if played.entries]
    retried = once is not None and logged and all(played.repeated for played in logged)
    start = logged[0].entries.start if retried else view.log.size
    _report(context, book, lines, results, start - 1)


def _with_entries(view: Viewer, results: list[Played]) -> Iterator[tuple[Played, list[Entry]]]:
    """One walk through the log serves all the moves that follow each other in it."""
    position, walk = None, iter(list[Entry]())
    for played in results:
        if played.entries:
            if played.entries.start != position:
                walk = view.history(played.entries.start)
            position = played.entries.stop
        yield played, list(islice(walk, len(played.entries)))


def _report(
    context: Context, book: Book, lines: list[Line], results: list[Played], at: int
) -> None:
    """`at` is the last entry before the script's own."""
    view = context.view(book)
    told, fields, hidden = _with_entries(view, results), [], False
    for line in lines:
        if isinstance(line.command, LookCommand):
            if line.move is not None:
                next(told)
            then = at if line.at is None else line.at
            if context.json:
                fields.append(line.command.look(view, then))
            else:
                hidden |= line.command.draw(view, then)
            continue
        played, entries = next(told)
        at = max([at, *played.entries[-1:]])
        if context.json:
            fields.append(line.command.result(played, entries))
        else:
            line.command.tell(played, entries)
            footer(played.receipt, entries, None)
            hidden = hidden or any(entry.hidden for entry in entries)
        for warning in played.warnings:
            screen.warn(f"line {line.number}: {warning}")
    if context.json:
        entry = max((played.entry for played in results if played.entry is not None), default=None)
        screen.emit({"results": fields, "entry": entry, "receipt": view.log.head(at + 1).receipt})
    elif not lines:
        screen.say("The script has no commands, so nothing was logged.")
    elif hidden:
        hint_hidden(view.name)
