"""Opening hidden values."""

from collections.abc import Sequence
from typing import Any

import click

from cli.context import CHARACTER, Context
from cli.playing import Fields, MoveCommand, move_command
from cli.terminal import screen
from ledger import Move, moves
from ledger.play.transaction import try_out
from ledger.rules.common.secrets import Disclosure
from projections import Entry
from projections.secrets import describe_secret

difficulty = click.option("--difficulty", is_flag=True, help="Open difficulties too.")


class DisclosureCommand(MoveCommand):
    """An opening cannot be taken back, so it can be tried first."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, summary=_opened, **kwargs)

    def invoke(self, ctx: click.Context) -> None:
        if not ctx.params["dry_run"]:
            super().invoke(ctx)
            return
        context: Context = ctx.obj
        book = context.for_writing()
        trial = try_out(book, self.build(ctx))
        commands = [command for command in trial.commands if isinstance(command, Disclosure)]
        teller = context.view(book).teller
        opened = [describe_secret(ref, teller) for c in commands for ref in c.refs]
        report_dry_run(context, opened, trial.warnings)
        for warning in trial.warnings:
            screen.warn(warning)


def _opened(entries: Sequence[Entry]) -> Fields:
    return {"opened": [secret for entry in entries for secret in entry.fields.get("opened", ())]}


def report_dry_run(context: Context, secrets: list[Fields], warnings: Sequence[str]) -> None:
    if context.json:
        screen.emit({"dry_run": True, "opened": secrets, "warnings": list(warnings)})
        return
    screen.say("This would open:" if secrets else "This would open nothing.")
    for secret in secrets:
        screen.say(f"  {secret['text']}", indent=4)


dry_run = click.option("--dry-run", is_flag=True, help="Only list what would be opened.")


@move_command("reveal", "reveal --session 1 --dry-run", cls=DisclosureCommand)
@click.argument("entries", nargs=-1, metavar="[ENTRY]...")
@click.option("--session", type=int, metavar="N", help="Its hidden cards, except random events.")
@difficulty
@dry_run
def reveal(context: Context, dry_run: bool, **given: Any) -> Move:
    """Open hidden values to everyone, for good.

    An ENTRY opens its cards and texts, and the ranks behind its totals.
    """
    return moves.Reveal(**given)


@move_command("tell", "tell 41 Rupert", cls=DisclosureCommand)
@click.argument("entry")
@click.argument("name", **CHARACTER)
@difficulty
@dry_run
def tell(context: Context, dry_run: bool, **given: Any) -> Move:
    """Open an entry's hidden values to one more character."""
    return moves.Tell(**given)
