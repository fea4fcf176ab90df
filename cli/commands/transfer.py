"""Receipts, and moving a campaign about."""

import sys

import click
import msgspec

from cli import screen
from cli.context import WORKERS, Context, command
from ledger import Imported, Unreadable


@command("receipt", "receipt --qr")
@click.option("--qr", is_flag=True, help="Also draw it as a QR code.")
def receipt(context: Context, qr: bool) -> None:
    """Print the receipt that pins the log as it is now."""
    ledger = context.open(None)
    if context.json:
        screen.emit({"receipt": ledger.receipt, "campaign": ledger.id})
        return
    if qr:
        import segno

        segno.make(ledger.receipt, micro=False).terminal(compact=True)
    screen.say(ledger.receipt)


@command("export", "export winter-ball.jsonl")
@click.argument("file", metavar="FILE|-")
def export(context: Context, file: str) -> None:
    """Write the log as a file that anyone can verify.

    It holds no secret in the clear, so the same file serves players and as your backup.
    """
    if file == "-" and context.json:
        raise Unreadable("usage", "An export on standard output leaves no room for --json.")
    ledger = context.open(None)
    if file == "-":
        sys.stdout.buffer.writelines(ledger.lines())
        return
    ledger.export(file)
    head = ledger._log.head(ledger._log.size)
    if context.json:
        screen.emit({"file": file, "entries": head.size, "receipt": head.receipt})
    else:
        screen.say(f"Wrote {head.size:,} entries to {file}.")
        screen.say(f"Receipt: {head.receipt}")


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
