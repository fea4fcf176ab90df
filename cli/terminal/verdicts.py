"""A verdict in words. The answer for the player who asks comes first."""

from collections.abc import Iterator

from cli.terminal import screen
from ledger.audit.verdict import Findings, Problem, Verdict
from projections.teller import counted, listed

_MEANINGS = {
    "joint": "a key went in: a GM without it could not foresee them",
    "cut": "a word went in: the GM could foresee them",
    "dealer": "the GM's word: they could have been chosen in advance",
    "reported": "the GM's word: typed in from the table",
}
_LISTED = 12


def numbers(seqs: list[int]) -> str:
    more = f" and {len(seqs) - _LISTED:,} more" if len(seqs) > _LISTED else ""
    return ", ".join(f"#{seq}" for seq in seqs[:_LISTED]) + more


def _are(seqs: list[int], what: str, said: str) -> str:
    return f"{counted(len(seqs), what)} {'is' if len(seqs) == 1 else 'are'} {said}"


def answer(found: Findings) -> str:
    """What was checked for one character, and what was not, in one sentence."""
    good = [
        _are(seqs, what, said)
        for seqs, what, said in (
            (found.checked, "draw", "checked by your key"),
            (found.confirmed, "draw", "confirmed by your word"),
            (found.fixed, "outcome", "as fixed beforehand"),
        )
        if seqs
    ]
    unknown = [(found.gms_word, "draw"), (found.unproven, "outcome")]
    word = [counted(len(seqs), what) for seqs, what in unknown if seqs]
    verb = "is" if len(found.gms_word) + len(found.unproven) == 1 else "are"
    bad = [_are(found.in_doubt, "draw", "in doubt")] * bool(found.in_doubt)
    bad += [f"{listed(word)} {verb} only the GM's word"] * bool(word)
    return f"For {found.name}, {'; '.join([listed(good) or 'no draw could be checked', *bad])}."


def caveats(verdict: Verdict) -> list[str]:
    """What a pass does not show."""
    if not verdict.ok:
        return []
    page = ["This checks the data inside the page, and not what the page says about it."]
    notes = _of_proof(verdict) if verdict.kind == "proof" else _of_log(verdict)
    sealed = ["A sealed claim is the GM's word until the values behind it are opened."]
    return [*page * verdict.in_page, *notes, *sealed * bool(verdict.claims["sealed"])]


def _of_proof(verdict: Verdict) -> Iterator[str]:
    if verdict.slice_of:
        yield (
            "A slice cannot show that it is complete: the table may have withheld entries, and "
            "whoever saved it may have left some out. Nor does it show that others saw the same "
            "log, which cards of a shared deck were left, or that pools, ranks, hands and "
            "willpower kept the rules. With an export, run `fairdeal verify EXPORT --proof FILE`."
        )
    else:
        yield (
            "Only the whole log can show that the names, ranks and keys are these characters', "
            "that each draw was the next in turn, who held each card, the grades, that the rules "
            "were kept, and that nothing here was voided. With an export, run `fairdeal verify "
            "EXPORT --proof FILE`."
        )
    if verdict.fixed:
        yield (
            "An outcome was fixed for you only if that key is yours. It does not show that the "
            "difficulty was reasonable, and the GM who set it knew your hand."
        )
    if not verdict.receipts:
        yield (
            f"Anyone can sign a log. Check that {verdict.host} is your GM's key, or add a "
            "receipt that you kept from that session: --receipt R"
        )
    elif verdict.unvouched:
        yield f"Your receipt is too early to vouch for {numbers(verdict.unvouched)}."


def _of_log(verdict: Verdict) -> Iterator[str]:
    if not verdict.receipts and not verdict.cuts:
        yield (
            "This shows that the log is consistent, not that it is the one that the table saw. "
            "For that, add a receipt that you kept: --receipt R"
        )
    if verdict.players:
        return
    if unconfirmed := verdict.grades["cut"]:
        yield (
            f"Unconfirmed: {counted(unconfirmed, 'cut draw')}, as the GM could have invented the "
            "word."
        )
    if any(verdict.grades.values()):
        yield (
            "A GM can steer within the rules. To learn whether one player's draws are in doubt, "
            "give that player's --key, or --cut NAME=WORD@RECEIPT"
        )


def tell_verdict(verdict: Verdict) -> None:
    if not verdict.ok:
        title = f"“{verdict.title}”" if verdict.title else "The file"
        screen.say(f"FAILED: {title} does not verify.", bold=True, fg="red")
        _tell_each([*verdict.problems, *verdict.doubts])
        if verdict.kind == "fork":
            _tell_shown(verdict)
        return
    if verdict.kind == "proof":
        _tell_proof(verdict)
    else:
        _tell_answer(verdict)
        _tell_log(verdict)
        _tell_left_out(verdict)
    screen.say(f"Receipt: {verdict.receipt}")
    for note in caveats(verdict):
        screen.hint(note)


def _tell_each(problems: list[Problem]) -> None:
    for problem in problems:
        where = "" if problem.entry is None else f"#{problem.entry} "
        screen.say(f"  {where}{problem.code}: {problem.message}", indent=4)


def _tell_shown(verdict: Verdict) -> None:
    for sentence in verdict.shown:
        screen.say(f"  {sentence}", indent=4)


def _tell_claims(verdict: Verdict) -> None:
    if any(verdict.claims.values()):
        counts = ", ".join(f"{n:,} {word}" for word, n in verdict.claims.items())
        screen.say(f"Claims: {counts}.")


def _tell_proof(verdict: Verdict) -> None:
    what = f"the evidence of the key {verdict.slice_of}" if verdict.slice_of else "a proof"
    screen.say(f"OK: {what} from “{verdict.title}”.", bold=True, fg="green")
    entries = counted(verdict.entries, "entry", "entries")
    shows = " They show:" if verdict.shown else ""
    screen.say(f"The key {verdict.host} signed its {entries} as part of one log.{shows}")
    _tell_shown(verdict)
    if verdict.slice_of:
        screen.say("No draw on that key's lanes is missing before the last one that is shown.")
    _tell_claims(verdict)
    for receipt in verdict.receipts:
        screen.say(f"That log extends your receipt {receipt}.", indent=2)


def _tell_left_out(verdict: Verdict) -> None:
    if verdict.proof is None:
        return
    screen.say()
    screen.say(f"The proof is from this log.{' It shows:' * bool(verdict.shown)}", bold=True)
    _tell_shown(verdict)
    screen.say("The log adds:" if verdict.left_out else "The log adds nothing to it.", bold=True)
    for note in verdict.left_out:
        where = "" if note.entry is None else f"#{note.entry}: "
        screen.say(f"  {where}{note.message}", indent=4)
    screen.say()


def _tell_answer(verdict: Verdict) -> None:
    log = f"“{verdict.title}”, {verdict.entries:,} entries."
    if not verdict.players and not verdict.doubts:
        screen.say(f"OK: {log}", bold=True, fg="green")
        return
    lead, colour = ("IN DOUBT", "yellow") if verdict.doubts else ("OK", "green")
    said = " ".join(map(answer, verdict.players)) or "The proof holds, but is not the whole story."
    screen.say(f"{lead}: {said}", bold=True, fg=colour)
    if verdict.doubts:
        screen.say("The GM kept the rules, but had ways to steer. Ask about these:")
        _tell_each(verdict.doubts[:_LISTED])
        if more := len(verdict.doubts[_LISTED:]):
            screen.say(f"  And {more:,} more, which --json lists.")
    screen.say()
    for found in verdict.players:
        for sentence in _findings(found):
            screen.say(sentence, indent=2)
    screen.say()
    screen.say(f"The log is {log}")


def _findings(found: Findings) -> Iterator[str]:
    if seqs := found.checked:
        yield (
            f"Checked: {counted(len(seqs), 'draw')} of {found.name} ({numbers(seqs)}). Your key "
            "went into each, so nobody could foresee or choose it."
        )
    if seqs := found.confirmed:
        yield (
            f"Confirmed: {counted(len(seqs), 'cut draw')} of {found.name} ({numbers(seqs)}). Each "
            "follows from your word. But the GM could foresee the results, and choose when to use "
            "them."
        )
    if seqs := found.fixed:
        yield (
            f"Fixed: each total's outcome in {numbers(seqs)}, before you chose or drew. That does "
            "not show that the difficulty was reasonable, and the GM who set it knew your hand."
        )
    if seqs := found.in_doubt:
        yield f"In doubt: {numbers(seqs)}, until the questions above are answered."
    if seqs := found.gms_word:
        yield (
            f"The GM's word: what was drawn in {numbers(seqs)}. Each was typed in, is still "
            "sealed, was another's draw against you, or rests on more than your own word or key."
        )
    if seqs := found.unproven:
        yield (
            f"The GM's word: the outcome of {numbers(seqs)}, from a rank, card or difficulty that "
            "is still sealed."
        )


def _tell_log(verdict: Verdict) -> None:
    screen.say("Every signature, die, slot and rule checks out.")
    if any(verdict.grades.values()):
        rows = ((f"{n:,}", grade, _MEANINGS[grade]) for grade, n in verdict.grades.items() if n)
        screen.say()
        screen.table(("Draws", "Grade", "Meaning"), rows)
        screen.say()
    _tell_claims(verdict)
    if verdict.fixed:
        screen.say(f"Outcomes fixed before their players chose or drew: {verdict.fixed:,}.")
    steered = {"Voided": verdict.voided, "Redone": verdict.redone, "Refused": verdict.refused}
    for what, draws in steered.items():
        for name, seqs in draws.items():
            screen.say(f"{what} draws of {name}: {numbers(seqs)}.", indent=2)
    if verdict.vetoes:
        screen.say(f"Vetoes of what the rules allowed: {numbers(verdict.vetoes)}.", indent=2)
    for receipt in verdict.receipts:
        screen.say(f"The log extends your receipt {receipt}.", indent=2)
