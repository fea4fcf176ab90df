"""The verifier for players who will install nothing."""

import click

from cli.context import Context, command
from cli.terminal import screen
from cli.web.pages import checker
from ledger.store.files import write_file


@command("verifier", "verifier --out verifier.html")
@click.option("--out", required=True, metavar="FILE.html", help="Where to write the page.")
def verifier(context: Context, out: str) -> None:
    """Write a page that checks exports and proofs in a browser.

    It needs no ledger, key or network, and is the same for every campaign. It checks signatures,
    dice, cards, rules, receipts and words. Only `fairdeal verify` opens what was sent to your key.
    """
    write_file(out, [checker.page().encode()])
    if context.json:
        screen.emit({"file": out})
        return
    screen.say(f"Wrote {out}. Open it, and drop an export, proof, report or handout on it.")
    screen.hint("A page from the GM could lie, so players should get this one from someone else.")
