"""Making or extending a ledger from an export."""

from contextlib import suppress

import click

from cli import screen
from cli.context import WORKERS, Context, command
from ledger import Unreadable, Unverified


@command("import", "import winter-ball.jsonl --ledger copy.ledger")
@click.argument("file")
@click.option("--receipt", "receipts", multiple=True, metavar="R", help="One that it must extend.")
@click.option("--once", metavar="TOKEN", expose_value=False, help="An import acts once anyway.")
def import_(context: Context, file: str, receipts: tuple[str, ...]) -> None:
    """Verify an export, and create or extend a ledger from it.

    On a player's copy, it also shows the answers to that player's requests.
    """
    from cli.copies import note_alarms, report_intake, with_evidence
    from ledger import import_log
    from ledger.audit.intake import read_origin
    from ledger.audit.verify import lines_of

    key = context.reading_key(prompt=True)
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
            with suppress(Unreadable), lines_of(file) as lines, lines_of(file) as again:
                context.campaign = read_origin(lines).id
                fault = with_evidence(context, context.open(key), fault, lambda: again)
        raise fault from None
    context.campaign = imported.campaign
    ledger = context.open(key)
    note_alarms(context, ledger, imported)
    report_intake(context, ledger, imported.added)
