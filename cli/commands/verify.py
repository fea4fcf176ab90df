"""Checking a log, as a stranger would."""

import re
from contextlib import closing

import click
import msgspec

from cli.context import WORKERS, Context, command
from cli.terminal import screen
from ledger import KeptCut, Key, Verdict, verify
from ledger.log.keys import fingerprint
from ledger.play.book import open_book
from ledger.store.locations import is_database
from projections.teller import counted

_MEANINGS = {
    "joint": "the host could neither foresee nor choose them",
    "cut": "the host could foresee them, but not alter their sequence",
    "dealer": "the host could have chosen their sequence in advance",
    "reported": "typed in from the table, so the host's word",
}
_LISTED = 12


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
def verify_command(
    context: Context, file: str | None, receipts: tuple[str, ...], cuts: list[KeptCut]
) -> None:
    """Check a ledger, export, proof or page. It needs no key.

    Every signature, die, slot and rule is worked out again. With --gm, or with a player's key, so
    are the claims that the key can open.
    """
    key, source = context.reading_key(), context.whole_file(file) if file else context.location
    with screen.progress("Verifying") as progress:
        verdict = verify(
            source,
            key=key,
            gm=context.wants_gm,
            receipts=receipts,
            cuts=cuts,
            campaign=context.campaign,
            workers=WORKERS,
            progress=progress,
        )
    waiting = _unanswered(context, source, key, verdict)
    if context.json:
        fields = msgspec.to_builtins(verdict) | {"unanswered": list(waiting)}
        error = {} if verdict.ok else {"error": fields["problems"][0]}
        screen.emit({"ok": verdict.ok, **fields, "notes": caveats(verdict), **error})
    else:
        tell_verdict(verdict)
    for message in waiting.values():
        screen.warn(message)
    if context.wants_gm and verdict.ok and verdict.claims["sealed"] and not verdict.reader:
        cause = (
            "A proof has no use for a key" if verdict.kind == "proof" else "This key has no seat"
        )
        screen.warn(f"{cause}, so --gm opened nothing, and the sealed claims were not checked.")
    if not verdict.ok:
        raise click.exceptions.Exit(1)


def _unanswered(context: Context, source: str, key: Key | None, verdict: Verdict) -> dict[int, str]:
    """A sound log can still leave out a request. Only its signer's copy knows of that."""
    if not (verdict.ok and key and fingerprint(key.public) != verdict.host and is_database(source)):
        return {}
    from ledger.remote.copy import Copy, unanswered

    with closing(open_book(source, key, context.campaign)) as book:
        waiting = Copy(book).unsettled().waiting
    return {request.counter: unanswered(request).message for request in waiting}


def _numbers(seqs: list[int]) -> str:
    more = f" and {len(seqs) - _LISTED:,} more" if len(seqs) > _LISTED else ""
    return ", ".join(f"#{seq}" for seq in seqs[:_LISTED]) + more


def caveats(verdict: Verdict) -> list[str]:
    """What a pass does not show."""
    if not verdict.ok:
        return []
    notes = []
    if verdict.in_page:
        notes.append("This checks the data inside the page, and not what the page says about it.")
    if verdict.kind == "proof":
        notes.append(
            "Only the whole log can show that the draws picked these places in the deck, who held "
            "each card when it was played, the grades, that the rules were kept, and that nothing "
            "here was voided."
        )
        if not verdict.receipts:
            notes.append(
                f"Anyone can sign a log. Check that {verdict.host} is your GM's key, or add the "
                "receipt that closed the session, if the proof is later: --receipt R"
            )
        elif verdict.unvouched:
            notes.append(f"Your receipt is too early to vouch for {_numbers(verdict.unvouched)}.")
    elif not verdict.receipts and not verdict.cuts:
        notes.append(
            "This shows that the log is consistent, not that it is the one that the table saw. "
            "For that, add a receipt that you kept: --receipt R"
        )
    if unconfirmed := verdict.grades["cut"] - sum(len(cut.confirmed) for cut in verdict.cuts):
        notes.append(
            f"Unconfirmed: {counted(unconfirmed, 'cut draw')}, as the host could have invented the "
            "word. To confirm a character's: --cut NAME=WORD@RECEIPT"
        )
    if verdict.claims["sealed"]:
        notes.append("A sealed claim is the host's word until the values behind it are opened.")
    return notes


def tell_verdict(verdict: Verdict) -> None:
    title = f"“{verdict.title}”" if verdict.title else "The file"
    if not verdict.ok:
        screen.say(f"FAILED: {title} does not verify.", bold=True, fg="red")
        for problem in verdict.problems:
            where = "" if problem.entry is None else f"#{problem.entry} "
            screen.say(f"  {where}{problem.code}: {problem.message}", indent=4)
        if verdict.kind == "fork":
            _tell_shown(verdict)
        return
    if verdict.kind == "proof":
        _tell_proof(verdict)
    else:
        _tell_log(verdict)
    screen.say(f"Receipt: {verdict.receipt}")
    for note in caveats(verdict):
        screen.hint(note)


def _tell_shown(verdict: Verdict) -> None:
    for sentence in verdict.shown:
        screen.say(f"  {sentence}", indent=4)


def _tell_claims(verdict: Verdict) -> None:
    if any(verdict.claims.values()):
        counts = ", ".join(f"{n:,} {word}" for word, n in verdict.claims.items())
        screen.say(f"Claims: {counts}.")


def _tell_proof(verdict: Verdict) -> None:
    screen.say(f"OK: a proof from “{verdict.title}”.", bold=True, fg="green")
    entries = counted(verdict.entries, "entry", "entries")
    shows = " They show:" if verdict.shown else " It opens no secret."
    screen.say(f"The key {verdict.host} signed its {entries} as part of one log.{shows}")
    _tell_shown(verdict)
    _tell_claims(verdict)
    for receipt in verdict.receipts:
        screen.say(f"That log extends your receipt {receipt}.", indent=2)


def _tell_log(verdict: Verdict) -> None:
    screen.say(f"OK: “{verdict.title}”, {verdict.entries:,} entries.", bold=True, fg="green")
    screen.say("Every signature, die, slot and rule checks out.")
    if any(verdict.grades.values()):
        rows = ((f"{n:,}", grade, _MEANINGS[grade]) for grade, n in verdict.grades.items() if n)
        screen.say()
        screen.table(("Draws", "Grade", "Meaning"), rows)
        screen.say()
    _tell_claims(verdict)
    steered = {"Voided": verdict.voided, "Redone": verdict.redone, "Refused": verdict.refused}
    for what, draws in steered.items():
        for name, seqs in draws.items():
            screen.say(f"{what} draws of {name}: {_numbers(seqs)}.", indent=2)
    for receipt in verdict.receipts:
        screen.say(f"The log extends your receipt {receipt}.", indent=2)
    for cut in verdict.cuts:
        others = f" Other draws: {_numbers(cut.others)}." if cut.others else ""
        screen.say(
            f"Confirmed: {counted(len(cut.confirmed), 'cut draw')} of {cut.name}.{others}", indent=2
        )
