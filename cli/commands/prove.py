"""Opening secrets to whoever gets one file."""

import json

import click

from cli.commands.secrets import difficulty, dry_run, report_dry_run
from cli.context import CHARACTER, Context, command
from cli.terminal import screen
from ledger import Unreadable
from ledger.audit.proofs import Proof, make_proof, proof_file
from ledger.log.heads import open_checkpoint
from ledger.play.book import Book
from ledger.store.files import write_file
from projections.secrets import describe_secret


@command("prove", "prove 58 --out card.json\nprove --for Zoë --out zoe.html")
@click.argument("entry", required=False)
@click.option("--for", "name", metavar="NAME", help="All that this one may know.", **CHARACTER)
@click.option("--out", metavar="FILE", help="The proof. FILE.html is a page that checks itself.")
@click.option(
    "--receipt", "receipts", multiple=True, metavar="R", help="One more to check it against."
)
@difficulty
@dry_run
def prove(
    context: Context,
    entry: str | None,
    name: str | None,
    out: str | None,
    receipts: tuple[str, ...],
    difficulty: bool,
    dry_run: bool,
) -> None:
    """Write a small file that proves a card, a total or a roll.

    An ENTRY opens its cards and texts, and the ranks behind its totals, to whoever gets the file.
    With --as NAME, it opens only that character's side. Nothing is added to the log, and
    `fairdeal verify FILE` checks the file without it. A proof can be held against the
    receipts that its session has had so far.
    """
    if (entry is None) == (name is None):
        raise Unreadable("usage", "Name either the ENTRY to prove, or a character with --for.")
    if not dry_run and out in (None, "", "-"):
        raise Unreadable("usage", "Name the file with --out FILE, or just look with --dry-run.")
    book = context.open(context.key() if context.key_path.exists() else context.reading_key())
    character = context.character if name is None else name
    proof, seq, warnings = make_proof(
        book.latest(), book.key, entry, character, difficulty, receipts
    )
    view = context.view(book)
    opened = [describe_secret(opening.ref, view.teller) for opening in proof.openings]
    if dry_run:
        report_dry_run(context, opened, warnings)
    else:
        assert out is not None
        as_page = out.lower().endswith((".html", ".htm"))
        data = _page(proof, book) if as_page else proof_file(proof)
        write_file(out, [data], private=True)
        seqs = [included.entry["seq"] for included in proof.entries]
        if context.json:
            receipt = open_checkpoint(proof.checkpoint, book.id, view.log.origin.host).receipt
            fields = {"file": out, "bytes": len(data), "entries": seqs, "opened": opened}
            screen.emit({"entry": seq, **fields, "receipt": receipt, "warnings": warnings})
        else:
            what = view.state.find(name or "").name if seq is None else f"#{seq}"
            opens = "Whoever gets it can see:" if opened else "It opens no secret."
            screen.say(f"Wrote a proof for {what} to {out} ({len(data) / 1000:,.1f} kB). {opens}")
            for secret in opened:
                screen.say(f"  {secret['text']}", indent=4)
            screen.hint("Nothing was logged. Anyone can check the file with `fairdeal verify`.")
            if view.state.open and not any(head.size > seqs[-1] for head in proof.heads):
                screen.hint(
                    "To hold it against the closing receipt, use an export: "
                    "`fairdeal verify EXPORT --proof FILE`."
                )
    for warning in warnings:
        screen.warn(warning)


def _page(proof: Proof, book: Book) -> bytes:
    from cli.web.pages.proof import render_proof
    from ledger.audit.excerpts import check_proof

    data = proof_file(proof).decode()
    return render_proof(data, book.title, check_proof(json.loads(data)).shown).encode()
