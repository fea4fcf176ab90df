"""Reading the log, and replaying it."""

import sys
from collections.abc import Iterable

import click
import msgspec

from cli.context import CHARACTER, Context, command
from cli.terminal import screen
from cli.terminal.entries import hint_hidden, tell_entry
from ledger import Unreadable


@command("log", "log --session 1 --character Zoë\nlog --format csv > campaign.csv")
@click.option("--session", type=int, metavar="N", help="Only this session and the weeks after it.")
@click.option("--character", metavar="NAME", help="Only this character's entries.", **CHARACTER)
@click.option("--type", "entry_type", metavar="TYPE", help="Only this type, such as dice.rolled.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "csv", "markdown"], case_sensitive=False),
    default="text",
    help="csv is for a spreadsheet, markdown for a forum.",
)
def log(
    context: Context, session: int | None, character: str | None, entry_type: str | None, form: str
) -> None:
    """List the entries, or write them for a spreadsheet or forum."""
    view = context.view()
    entries = view.history(session=session, character=character, type=entry_type)
    if context.json:
        screen.emit({"entries": msgspec.to_builtins(list(entries))})
    elif form == "csv":
        from cli.formats.spreadsheet import csv_lines

        # Without the byte order mark, Excel reads UTF-8 as the local code page.
        _document(csv_lines(entries, view.game.wording), start="\ufeff")
    elif form == "markdown":
        from cli.formats.markdown import story_lines

        receipt = view.log.head(view.log.size).receipt
        _document(story_lines(view.state.title, entries, receipt, view.game.wording))
    else:
        told = hidden = False
        for entry in entries:
            tell_entry(entry)
            told, hidden = True, hidden or entry.hidden
        if not told:
            screen.say("No entry matches.")
        elif hidden:
            hint_hidden(view.name)


def _document(lines: Iterable[str], start: str = "") -> None:
    """Into a pipe or a file it goes as UTF-8, whatever the console's encoding."""
    if sys.stdout.isatty():
        for line in lines:
            screen.verbatim(line)
        return
    sys.stdout.buffer.write(start.encode())
    sys.stdout.buffer.writelines(line.encode() for line in lines)
    sys.stdout.buffer.flush()


@command("replay", "replay --from 30 --to 60 --gm\nreplay --from 30 --step")
@click.option("--from", "first", default="0", metavar="ENTRY", help="The first entry to play.")
@click.option("--to", "last", metavar="ENTRY", help="The last entry to play.")
@click.option("--step", is_flag=True, help="One at a time, forwards and back.")
def replay(context: Context, first: str, last: str | None, step: bool) -> None:
    """Play entries back, with what each one changed.

    It ends with the hands, pools and pending business after the last. With --step, use the arrow
    keys, or pipe in one order a line: next, back, first, last, a number, table, explain or quit.
    """
    from cli.terminal import stepper
    from projections.replay import frames

    if step and context.json:
        raise Unreadable("usage", "--step is for people. Leave out either it or --json.")
    view = context.view()
    played, end = frames(view, first, last), view.seq(last)
    if context.json:
        entries = [
            msgspec.to_builtins(frame.entry) | {"changes": msgspec.to_builtins(frame.changes)}
            for frame in played
        ]
        screen.emit({"entries": entries, "at": end, **stepper.table_at(view, end)})
    elif step:
        loaded = []
        with screen.progress("Replaying") as progress:
            for frame in played:
                loaded.append(frame)
                progress(len(loaded))
        stepper.step_through(view, loaded)
    else:
        for frame in played:
            stepper.tell_frame(frame)
        stepper.tell_table(view, end)
