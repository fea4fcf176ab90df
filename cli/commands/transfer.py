"""What a ledger hands out: receipts and exports."""

import sys
from typing import TYPE_CHECKING, Any

import click

from cli.context import Context, LookCommand, command
from cli.terminal import screen
from ledger import Unreadable
from ledger.store.packing import write_export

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


@command("export", "export winter-ball.jsonl\nexport turn.jsonl.gz --from 120")
@click.argument("file", metavar="FILE|-")
@click.option(
    "--from",
    "start",
    default=0,
    type=int,
    metavar="N",
    help="Start at this entry, for those who have the earlier ones.",
)
def export(context: Context, file: str, start: int) -> None:
    """Write the log as a file that anyone can verify.

    It holds no secret in the clear, so the same file serves players and as your backup.
    A FILE that ends in .gz is compressed.
    """
    if file == "-" and context.json:
        raise Unreadable("usage", "An export on standard output leaves no room for --json.")
    book = context.open(None)
    if file == "-":
        sys.stdout.buffer.writelines(book.lines(start))
        return
    write_export(file, book.lines(start))
    head = book.log.head(book.log.size)
    if context.json:
        screen.emit({"file": file, "entries": head.size, "from": start, "receipt": head.receipt})
    else:
        some = f"{head.size - start:,} of " if start else ""
        screen.say(f"Wrote {some}{head.size:,} entries to {file}.")
        screen.say(f"Receipt: {head.receipt}")
        if start:
            screen.hint(f"It is no backup by itself. The next part starts with --from {head.size}.")
