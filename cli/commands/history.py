"""Reading the log, and replaying it."""

import click
import msgspec

from cli import screen
from cli.context import CHARACTER, Context, command
from cli.playing import tell_entry


@command("log", "log --session 1 --character Zoë")
@click.option("--session", type=int, metavar="N", help="Only this session and the weeks after it.")
@click.option("--character", metavar="NAME", help="Only this character's entries.", **CHARACTER)
@click.option("--type", "entry_type", metavar="TYPE", help="Only this type, such as dice.rolled.")
def log(
    context: Context, session: int | None, character: str | None, entry_type: str | None
) -> None:
    """List the entries."""
    entries = context.view().history(session=session, character=character, type=entry_type)
    if context.json:
        screen.emit({"entries": msgspec.to_builtins(list(entries))})
        return
    for entry in entries:
        tell_entry(entry)


@command("replay", "replay --from 30 --to 60 --gm")
@click.option("--from", "first", default="0", metavar="ENTRY", help="The first entry to play.")
@click.option("--to", "last", metavar="ENTRY", help="The last entry to play.")
def replay(context: Context, first: str, last: str | None) -> None:
    """Play entries back."""
    for entry in context.view().history(first, last):
        tell_entry(entry)
