"""Receipts, and moving a campaign about."""

import sys

import click

from cli import screen
from cli.commands.importing import import_ as import_
from cli.context import Context, command
from ledger import Unreadable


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


@command("recover", "recover broken.ledger --out saved.ledger")
@click.argument("source", required=False)
@click.option("--out", required=True, metavar="FILE", help="The new ledger.")
def recover(context: Context, source: str | None, out: str) -> None:
    """Save the sound start of a damaged ledger or export.

    Every entry is checked, up to the first that is missing or fails. SOURCE, which is the ledger
    unless you name one, stays as it is. This needs the host's key.
    """
    from ledger.recovery import recover, takes_host_key

    if not context.key_path.exists():
        raise takes_host_key("no-key", f"There is no key at {context.key_path}")
    key = context.key()
    with screen.progress("Recovering") as progress:
        saved = recover(source or context.location, out, key, context.campaign, progress)
    size, stop = saved.head.size, saved.stopped
    if context.json:
        stopped = stop and {"entry": stop.entry, "code": stop.code, "message": stop.message}
        fields = {"file": out, "campaign": saved.campaign, "entries": size, "stopped": stopped}
        screen.emit({**fields, "entry": size - 1, "receipt": saved.head.receipt})
        return
    screen.say(f"Saved {size:,} {'entry' if size == 1 else 'entries'} to {out}.")
    if stop:
        screen.say(f"Stopped at #{stop.entry}, {stop.code}: {stop.message}", indent=2)
    else:
        screen.say("That is every entry found, up to the last checkpoint found.")
    screen.say(f"Receipt: {saved.head.receipt}")
    screen.hint(
        "If anyone has a longer export, `fairdeal import` it into the new ledger before you play "
        "on. Otherwise, receipts for more entries will fail: tell the players why."
    )
    screen.hint("Next: fairdeal shuffle, which starts the new lanes that a restored ledger needs.")
