"""Making or extending a ledger from an export, or from what is left of a damaged one."""

from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING

import click

from cli.context import WORKERS, Context, command
from cli.terminal import screen
from ledger import Unreadable, Unverified

if TYPE_CHECKING:
    from ledger import Key


@command("import", "import winter-ball.jsonl --ledger copy.ledger")
@click.argument("file", metavar="FILE|-")
@click.option("--receipt", "receipts", multiple=True, metavar="R", help="One that it must extend.")
@click.option("--once", metavar="TOKEN", expose_value=False, help="An import acts once anyway.")
def import_(context: Context, file: str, receipts: tuple[str, ...]) -> None:
    """Verify an export, and create or extend a ledger from it.

    The export may be compressed, or start at a later entry that the ledger has reached.
    On a player's copy, it also shows the answers to that player's requests.
    """
    from cli.copies import report_intake
    from ledger import import_log
    from ledger.remote.copy import Copy

    key, file = context.reading_key(prompt=True), context.whole_file(file)
    try:
        with screen.progress("Verifying") as progress:
            imported = import_log(
                file,
                context.location,
                key,
                campaign=context.campaign,
                receipts=receipts,
                workers=WORKERS,
                progress=progress,
            )
    except Unverified as fault:
        if fault.code == "forked":
            with suppress(Unreadable):
                fault = _with_evidence(context, key, file, fault)
        raise fault from None
    context.campaign = imported.campaign
    book = context.open(key)
    Copy(book).note_alarms(imported.problems, context.alarms)
    report_intake(context, book, imported.added)


def _with_evidence(context: Context, key: "Key | None", file: str, fault: Unverified) -> Unverified:
    from ledger.audit.intake import read_origin
    from ledger.audit.verify import lines_of
    from ledger.campaign.parts import split_part
    from ledger.remote.copy import Copy

    with lines_of(file) as lines, lines_of(file) as again:
        part, theirs = split_part(again)
        context.campaign = part.campaign if part else read_origin(lines).id
        book = context.open(key)
        # Our entries stand in for those that a partial export lacks, if they are the same.
        before = book.log.raws(0, part.start if part else 0)
        told = Copy(book).with_evidence(fault, lambda: chain(before, theirs))
    if part and told is fault:
        advice = "Keep this file, and import a whole export: that saves a proof of the fork."
        return Unverified(fault.code, f"{fault.message} {advice}", fault.entry)
    return told


@command("recover", "recover broken.ledger --out saved.ledger")
@click.argument("source", required=False)
@click.option("--out", required=True, metavar="FILE", help="The new ledger.")
def recover(context: Context, source: str | None, out: str) -> None:
    """Save the sound start of a damaged ledger or export.

    Every entry is checked, up to the first that is missing or fails. SOURCE, which is the ledger
    unless you name one, stays as it is. This needs the host's key.
    """
    from ledger.audit.recovery import recover, takes_host_key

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
