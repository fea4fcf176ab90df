"""Reading the log, and replaying it."""

import sys
from collections.abc import Iterable

import click
import msgspec

from cli.context import CHARACTER, Context, command
from cli.terminal import screen
from cli.terminal.entries import hint_hidden, tell_dated
from ledger import Unreadable


@command(
    "log",
    "log --session 1 --character Zoë\nlog --card queen --gm\nlog --format csv > campaign.csv",
)
@click.option("--session", type=int, metavar="N", help="Only this session and the weeks after it.")
@click.option("--character", metavar="NAME", help="Only this character's entries.", **CHARACTER)
@click.option("--type", "entry_type", metavar="TYPE", help="Only this type, such as dice.rolled.")
@click.option("--search", metavar="TEXT", help="Only entries with all these words.")
@click.option("--card", metavar="CARD", help="Only with this card: QC, queen, clubs or joker.")
@click.option("--since", metavar="DATE", help="From this local day or time on: 2027-01-09.")
@click.option("--until", metavar="DATE", help="Up to and including this one.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "csv", "markdown"], case_sensitive=False),
    default="text",
    help="csv is for a spreadsheet, markdown for a forum.",
)
def log(
    context: Context,
    session: int | None,
    character: str | None,
    entry_type: str | None,
    search: str | None,
    card: str | None,
    since: str | None,
    until: str | None,
    form: str,
) -> None:
    """List the entries, or write them for a spreadsheet or forum.

    A search sees only what is shown, so add --gm or --as NAME to find a hidden card.
    """
    view = context.view()
    entries = view.history(
        session=session,
        character=character,
        type=entry_type,
        search=search,
        card=card,
        since=since,
        until=until,
    )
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
        hidden = [entry.hidden for entry in tell_dated(entries, view)]
        if not hidden:
            screen.say("No entry matches.")
        elif entry_type and entry_type.lower().startswith("willpower"):
            screen.hint("Refunds and new ratings count too: fairdeal show willpower NAME")
        blinkered = bool(search or card) and view.name != "gm"
        if blinkered:
            screen.hint("What is hidden from this view was not searched.")
        if blinkered or any(hidden):
            hint_hidden(view.name)


@command("recap", "recap --session 2 > night-2.md")
@click.option("--session", type=int, metavar="N", help="Only this session and the weeks after it.")
def recap(context: Context, session: int | None) -> None:
    """Write the story so far, in Markdown for a forum.

    It has the narration, and each result once with its rulings. It leaves out housekeeping, what
    was voided, and what is sealed.
    """
    from cli.formats.markdown import recap_lines

    view = context.view()
    story = view.recap(session)
    lines = recap_lines(story, view.log.head(view.log.size).receipt)
    if context.json:
        screen.emit(story | {"markdown": "".join(lines)})
        return
    if view.private:
        screen.warn("This recap may hold secrets. Read it through before you post it.")
    _document(lines)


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
