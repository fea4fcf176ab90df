"""What the log proves of an entry, to this viewer and to the public, and what it does not."""

from ledger.campaign.knowledge import Knowledge, judgement_of
from projections.explain.doubts import Doubted
from projections.games.common.explaining import Explaining
from projections.history import Step
from projections.teller import Teller, counted, with_command


def sections(
    step: Step, doubted: Doubted, explaining: Explaining, teller: Teller, public: Knowledge
) -> list[tuple[str, list[str]]]:
    event, grade, body = step.event, step.grade, step.event.body
    checked = "the GM signed this entry after all those before it, and that it keeps to the rules"
    proven: list[str] = [
        with_command("Anyone can check with ", "fairdeal verify", f" that {checked}.")
    ]
    word, false = [], []
    if doubted.displaced:
        word.append(
            "That the earlier draws which had taken its first picks were not aimed at them."
        )
    if body.draw and (body.draw.dice or body.draw.slots) and not doubted.sentences:
        what = "dice" if body.draw.dice else "places in the deck"
        proven.append(f"That check also works out the {what} again: no others would pass.")
    for claim in body.claims:
        says, mine = explaining.subject(claim, event, teller), judgement_of(claim, teller.knowledge)
        if mine == "false":
            false.append(f"The GM signed that {says}. The values behind it show otherwise.")
        elif mine == "sealed":
            word.append(f"That {says}, until the sealed values behind it are opened.")
        elif judgement_of(claim, public) == "proven":
            proven.append(f"Proven to everyone: {says}.")
        else:
            proven.append(f"Proven to you, but the GM's word to the public: {says}.")
    drawn = [s.ref for s in body.shares if s.kind in ("card", "event") and body.reported is None]
    shut = [
        ref for ref in dict.fromkeys((*drawn, *body.command.cards())) if not public.opening(ref)
    ]
    if seen := len([ref for ref in shut if teller.knowledge.opening(ref)]):
        proven.append(
            f"Proven to you, but hidden from the public: {counted(seen, 'card')}, as locked in."
        )
    if len(shut) > seen:
        word.append(
            f"The face of {counted(len(shut) - seen, 'card')} that you cannot see. A card is "
            "locked in, so it cannot be swapped, but only opening it proves it."
        )
    if grade and grade.name == "cut" and body.draw:
        word.append(
            with_command(
                f"That a player chose “{body.draw.contribution}”, after the lane was locked in. "
                "Whoever kept the receipt can confirm it: ",
                "fairdeal verify --cut NAME=WORD@RECEIPT",
                ".",
            )
        )
    elif grade and grade.name == "reported":
        word.append("That the table really saw what was typed in.")
    elif grade and grade.name == "dealer":
        word.append("That the GM did not arrange for this result.")
    if body.request is None and body.command.has_outcome(body.result):
        word.append("That this is what the table asked for, and when.")
    return [
        ("What is FALSE", false),
        ("What is proven", proven),
        ("What is still the GM's word", list(dict.fromkeys(word))),
    ]
