"""Running a file of commands as one transaction."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click

from cli import screen
from cli.commands.show import ShowCommand
from cli.context import Context, command
from cli.inputs import read_text
from cli.main import root, usage_error
from cli.playing import HOW_TO_SEE, MoveCommand, footer
from ledger import FairdealError, Ledger, Move, Played, Unreadable, limits

_QUOTES = '"“”„‟'
_WORD = re.compile(rf"(?:[^\s{_QUOTES}]+|[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}])++|(\S)")
_STRAIGHT = re.compile(r'(?:[^\s"]+|"[^"]*")++|(\S)')


class Line(NamedTuple):
    number: int
    command: MoveCommand | ShowCommand
    move: Move | None = None
    at: str | None = None


def split_words(line: str) -> list[str]:
    """Only double quotes group words. Between straight ones, curly ones are text."""
    outside = re.sub('"[^"]*"', "", line)
    straight = not any(quote in outside for quote in _QUOTES)
    words = []
    for match in (_STRAIGHT if straight else _WORD).finditer(line):
        if match[1]:
            raise Unreadable("usage", "A double quote is not closed.")
        # A word processor turns two hyphens into a dash.
        word = re.sub("^[–—](?=[a-z]{2})", "--", match[0])
        words.append(re.sub('"' if straight else f"[{_QUOTES}]", "", word))
    return words


def _parse(context: Context, number: int, words: list[str]) -> Line:
    found: click.Command = root
    ctx = click.Context(root, info_name="fairdeal", obj=context, help_option_names=[])
    while isinstance(found, click.Group):
        if not words:
            ctx.fail("Name a command.")
        name, inner, words = found.resolve_command(ctx, words)
        assert inner is not None
        found = inner
        if isinstance(found, click.Group):
            ctx = click.Context(found, ctx, name)
    if not isinstance(found, MoveCommand | ShowCommand):
        ctx.fail(f"A script holds commands that play, and `show`. Run `{found.name}` by itself.")
    ctx = found.make_context(found.name, words, ctx)
    if isinstance(found, ShowCommand):
        return Line(number, found, at=ctx.params["at"])
    if ctx.params["out"] is not None or ctx.params.get("dry_run"):
        ctx.fail("A script takes neither --out nor --dry-run.")
    return Line(number, found, found.build(ctx))


def read_script(context: Context, file: str) -> Iterator[Line]:
    lines = read_text(file, limits.SCRIPT_BYTES).split("\n")
    if len(lines) > limits.SCRIPT_LINES:
        raise Unreadable("too-large", f"A script may have {limits.SCRIPT_LINES:,} lines. Split it.")
    context.folder = Path(file).parent
    for number, line in enumerate(lines, 1):
        line = line.strip().lstrip("\ufeff\u200b")
        if not line or line.startswith("#"):
            continue
        try:
            if len(line) > limits.SCRIPT_LINE:
                raise Unreadable("too-long", f"A line may have {limits.SCRIPT_LINE:,} characters.")
            words = split_words(line)
            yield _parse(context, number, words[words[0] == "fairdeal" :])
        except click.ClickException as error:
            raise _on_line(usage_error(error), number) from None
        except FairdealError as error:
            raise _on_line(error, number) from None


def _on_line(error: FairdealError, number: int) -> FairdealError:
    located = type(error)(
        error.code, f"line {number}: {error.message} Nothing was logged.", error.entry
    )
    located.details = error.details
    return located


@command("run", "run night.txt")
@click.argument("file", metavar="FILE|-")
@click.option("--once", metavar="TOKEN", help="Act once, however often retried.")
def run(context: Context, file: str, once: str | None) -> None:
    """Run a file of commands: all of them, or none.

    Write one command a line, without the word fairdeal. A line that starts with # is a comment,
    and only double quotes group words.
    """
    lines = list(read_script(context, file))
    moving = [(line.number, line.move) for line in lines if line.move is not None]
    ledger = context.for_writing()
    before = context.view(ledger)._log.size
    try:
        with screen.progress("Playing", len(moving)) as progress:
            results = ledger.play_all([move for _, move in moving], once=once, progress=progress)
    except FairdealError as error:
        raise error if error.move is None else _on_line(error, moving[error.move][0]) from None
    _report(context, ledger, lines, results, before - 1)


def _report(
    context: Context, ledger: Ledger, lines: list[Line], results: list[Played], at: int
) -> None:
    view, spans = context.view(ledger), [played.entries for played in results if played.entries]
    first, last = min((s[0] for s in spans), default=1), max((s[-1] for s in spans), default=0)
    told = {entry.entry: entry for entry in view.history(first, last)} if spans else {}
    remaining, fields = iter(results), []
    for line in lines:
        if isinstance(line.command, ShowCommand):
            found = line.command.look(view, at if line.at in (None, "last") else line.at)
            if not context.json:
                line.command.draw(found)
            fields.append(found)
            continue
        played = next(remaining)
        entries = [told[seq] for seq in played.entries]
        at = max([at, *played.entries[-1:]])
        if context.json:
            fields.append(line.command.result(played, entries))
        else:
            line.command.tell(played, entries)
            footer(played.receipt, entries, hints=False)
        for warning in played.warnings:
            screen.warn(f"line {line.number}: {warning}")
    receipt = view._log.head(last + 1).receipt if spans else ledger.receipt
    if context.json:
        entry = max((played.entry for played in results if played.entry is not None), default=None)
        screen.emit({"results": fields, "entry": entry, "receipt": receipt})
    elif any(entry.hidden for entry in told.values()):
        screen.hint(HOW_TO_SEE)
