"""Making or extending a ledger from an export."""

import click
import msgspec

from cli import screen
from cli.context import WORKERS, Context, command
from ledger import Imported


@command("import", "import winter-ball.jsonl --ledger copy.ledger")
@click.argument("file")
@click.option("--receipt", "receipts", multiple=True, metavar="R", help="One that it must extend.")
def import_(context: Context, file: str, receipts: tuple[str, ...]) -> None:
    """Verify an export, and create or extend a ledger from it."""
    from ledger import import_log

    key = context.reading_key()
    with screen.progress("Verifying") as progress:
        imported = import_log(
            file, context.location, key, receipts=receipts, workers=WORKERS, progress=progress
        )
    report_import(context, imported)


def report_import(context: Context, imported: Imported) -> None:
    size = imported.added.stop
    if context.json:
        fields = {"campaign": imported.campaign, "added": len(imported.added), "entries": size}
        problems = msgspec.to_builtins(imported.problems)
        screen.emit(
            {**fields, "problems": problems, "entry": size - 1, "receipt": imported.receipt}
        )
    else:
        screen.say(
            f"Verified and took in {len(imported.added):,} entries; the ledger has {size:,}."
        )
        screen.say(f"Receipt: {imported.receipt}")
        for problem in imported.problems:
            screen.say(f"#{problem.entry} {problem.code}: {problem.message}", indent=2, fg="red")
    if imported.problems:
        raise click.exceptions.Exit(1)
