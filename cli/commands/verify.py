"""Checking a log, as a stranger would."""

import re
from contextlib import closing

import click
import msgspec

from cli.context import WORKERS, Context, command
from cli.terminal import screen
from cli.terminal.verdicts import answer, caveats, tell_verdict
from ledger import KeptCut, Key, Verdict, verify
from ledger.log.keys import fingerprint
from ledger.play.book import open_book
from ledger.store.locations import is_database

_UNLOGGED = (
    "A draw that you signed and the GM never logged leaves no trace in an export. The copy that "
    "you play on reports it."
)


def _cuts(ctx: click.Context, param: click.Parameter, typed: tuple[str, ...]) -> list[KeptCut]:
    matches = [re.fullmatch(r"([^=]+)=(.+)@([^@]+)", cut, re.DOTALL) for cut in typed]
    if not all(matches):
        raise click.BadParameter("write it as NAME=WORD@RECEIPT")
    return [KeptCut(*match.groups()) for match in matches if match]


@command("verify", "verify night.jsonl\nverify night.jsonl --cut Zoë=otter@RECEIPT")
@click.argument("file", required=False, metavar="[FILE|-]")
@click.option("--receipt", "receipts", multiple=True, metavar="R", help="One that you kept.")
@click.option(
    "--cut",
    "cuts",
    multiple=True,
    callback=_cuts,
    metavar="NAME=WORD@RECEIPT",
    help="A word, with the receipt that came before it.",
)
@click.option("--proof", metavar="FILE", help="A proof from this log: show what it left out.")
@click.option("--strict", is_flag=True, help="Fail on a doubt too.")
def verify_command(
    context: Context,
    file: str | None,
    receipts: tuple[str, ...],
    cuts: list[KeptCut],
    proof: str | None,
    strict: bool,
) -> None:
    """Check a ledger, export, proof or page. It needs no key.

    Every signature, die, slot and rule is worked out again. With --gm, or with a player's key, so
    are the claims that the key can open. For the player of that key, or of a --cut, it also says
    what was checked for her, and names each doubt: a lawful way in which the GM could steer.
    """
    key, source = context.reading_key(), context.whole_file(file) if file else context.location
    with screen.progress("Verifying") as progress:
        verdict = verify(
            source,
            key=key,
            gm=context.wants_gm,
            receipts=receipts,
            cuts=cuts,
            proof=proof and context.whole_file(proof),
            campaign=context.campaign,
            workers=WORKERS,
            progress=progress,
        )
    waiting = _unanswered(context, source, key, verdict)
    apart = [_UNLOGGED] * (verdict.ok and verdict.reader == "player" and not is_database(source))
    failures = [*verdict.problems, *verdict.doubts * strict]
    if context.json:
        fields = msgspec.to_builtins(verdict) | {"unanswered": list(waiting)}
        fields |= {"answer": " ".join(map(answer, verdict.players))}
        fields |= {"notes": [*caveats(verdict), *apart]}
        error = {"error": msgspec.to_builtins(failures[0])} if failures else {}
        screen.emit({"ok": not failures, **fields, **error})
    else:
        tell_verdict(verdict)
        for note in apart:
            screen.hint(note)
    for message in waiting.values():
        screen.warn(message)
    if context.wants_gm and verdict.ok and verdict.claims["sealed"] and not verdict.reader:
        cause = (
            "A proof has no use for a key" if verdict.kind == "proof" else "This key has no seat"
        )
        screen.warn(f"{cause}, so --gm opened nothing, and the sealed claims were not checked.")
    if failures:
        raise click.exceptions.Exit(1)


def _unanswered(context: Context, source: str, key: Key | None, verdict: Verdict) -> dict[int, str]:
    """A sound log can still leave out a request. Only its signer's copy knows of that."""
    if not (verdict.ok and key and fingerprint(key.public) != verdict.host and is_database(source)):
        return {}
    from ledger.audit.doubts import unanswered
    from ledger.remote.copy import Copy

    with closing(open_book(source, key, context.campaign)) as book:
        waiting = Copy(book).unsettled().waiting
    return {request.counter: unanswered(request).message for request in waiting}
