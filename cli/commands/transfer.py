"""What a ledger hands out: receipts and exports."""

import sys
from typing import TYPE_CHECKING, Any

import click

from cli.context import Context, LookCommand, command
from cli.terminal import screen
from ledger import Unreadable
from ledger.store.files import write_file

if TYPE_CHECKING:
    from projections.viewer import Viewer


class ReceiptCommand(LookCommand):
    def look(self, view: "Viewer", at: int | str | None) -> dict[str, Any]:
        log = view.log
        return {"receipt": log.head(view.seq(at) + 1).receipt, "campaign": log.origin.id}

    def draw(self, view: "Viewer", at: int | str | None) -> bool:
        screen.say(f"Receipt: {self.look(view, at)['receipt']}", bold=True)
        return False


@command("receipt", "receipt --qr", cls=ReceiptCommand)
@click.option("--qr", is_flag=True, help="Also draw it as a QR code.")
def receipt(context: Context, qr: bool) -> None:
    """Print the receipt that pins the log as it is now."""
    book = context.open(None)
    latest = book.receipt
    if context.json:
        screen.emit({"receipt": latest, "campaign": book.id})
        return
    if qr:
        screen.qr_code(latest)
    screen.say(latest)


@command("export", "export winter-ball.jsonl")
@click.argument("file", metavar="FILE|-")
def export(context: Context, file: str) -> None:
    """Write the log as a file that anyone can verify.

    It holds no secret in the clear, so the same file serves players and as your backup.
    """
    if file == "-" and context.json:
        raise Unreadable("usage", "An export on standard output leaves no room for --json.")
    book = context.open(None)
    if file == "-":
        sys.stdout.buffer.writelines(book.lines())
        return
    write_file(file, book.lines())
    head = book.log.head(book.log.size)
    if context.json:
        screen.emit({"file": file, "entries": head.size, "receipt": head.receipt})
    else:
        screen.say(f"Wrote {head.size:,} entries to {file}.")
        screen.say(f"Receipt: {head.receipt}")
