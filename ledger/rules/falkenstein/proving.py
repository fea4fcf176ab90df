"""Falkenstein in a proof: what a trial's parts must agree on, and how they are told."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from ledger.chance.decks import card_ref
from ledger.chance.sealed import Sealed
from ledger.rules.events import Body, Claim, Event, Hidden, Past
from ledger.rules.falkenstein import values
from ledger.rules.falkenstein.actions import ActionResolved, CardBanked
from ledger.rules.falkenstein.challenges import ChallengeAnswered, ContestOpened
from ledger.rules.falkenstein.claims import (
    BlindCard,
    Counts,
    Fits,
    Outcome,
    OutcomeRow,
    OutcomeTable,
    Total,
    Unrepeated,
)
from ledger.rules.falkenstein.decks import CardDrawn, EventDrawn, HandDealt
from ledger.rules.falkenstein.paper import HandReported
from ledger.rules.falkenstein.slips import ContestReported, Slip
from ledger.rules.falkenstein.state import Falkenstein
from ledger.rules.falkenstein.trials import Side, Trial, TrialCommand
from ledger.rules.proving import Excerpt, Proving, quoted

_CHOICES = {
    "stand": "stands",
    "play": "plays from the hand",
    "draw": "draws a card",
    "reported": "has a card typed in from the table",
    "paper": "plays from a paper hand, by the GM's word",
    "slip": "has a total typed in from a slip, which is the GM's word",
}


class FalkensteinProving(Proving):
    def agrees(self, event: Event, excerpt: Excerpt) -> bool:
        body, trial = event.body, event.body.result
        rows = [claim for claim in body.claims if isinstance(claim, OutcomeRow)]
        if not isinstance(trial, Trial):
            return not any(isinstance(c, Total | Outcome | OutcomeRow) for c in body.claims)
        question = _question(event, excerpt)
        return (
            _sides_agree(body, question)
            and _choice_agrees(body)
            and _claims_agree(body, question, str(excerpt.options["unopposed-tie"]))
            and all(_row_agrees(row, event, excerpt) for row in rows)
        )

    def caption(self, event: Event, excerpt: Excerpt) -> str | None:
        command = event.body.command
        if isinstance(command, TrialCommand):
            return _trial(event, excerpt)
        if isinstance(command, HandReported):
            name = excerpt.name(command.who, event.seq)
            return f"says that {name} was dealt a hand on paper, which is the GM's word"
        if not isinstance(command, HandDealt | CardDrawn | EventDrawn | CardBanked):
            return super().caption(event, excerpt)
        name = excerpt.name(command.who, event.seq)
        if isinstance(command, CardBanked):
            return f"banks a card for {name}"
        what = {HandDealt: "deals a hand to", CardDrawn: "draws a card for"}
        return f"{what.get(type(command), 'draws an event for')} {name}{quoted(command.purpose)}"

    def proven(self, claim: Claim, said: Any, event: Event, excerpt: Excerpt) -> str:
        at = f"#{event.seq}"
        match claim:
            case Total():
                totals = [each for each in event.body.claims if isinstance(each, Total)]
                index = next(i for i, each in enumerate(totals) if each is claim)
                name = excerpt.name(event.body.result.sides[index].who, event.seq)
                suit = f", with {claim.basis.chosen(excerpt)[1]} as the suit" * bool(claim.cards)
                return f"{name}'s total of {said} at {at} adds up{suit}"
            case Outcome():
                return f"the outcome of {at}, {said}, follows from those numbers"
            case BlindCard():
                return f"the card of {at} is the one that its draw gives, off a whole pack"
            case OutcomeTable():
                return f"the table of outcomes in {at} is the one for that difficulty"
            case OutcomeRow() if said:
                return f"the outcome of {at} is the one that #{claim.entry} lists for that total"
            case OutcomeRow():
                return f"the total of {at} is beyond those that #{claim.entry} lists an outcome for"
            case Counts():
                return f"the card of {at} is no 7 or 8, and so counts"
            case Unrepeated():
                return f"up to {at}, no card was named too often for that paper hand"
            case Fits():
                return f"the list of actions in {at} keeps to its lines"
        return f"the outcome that {at} follows up was a push"

    def spell(self, kind: str, value: object) -> str:
        if kind == "rank" and type(value) is int and value in values.RANK_NAMES:
            return f"{values.RANK_NAMES[value]} ({value})"
        return super().spell(kind, value)

    def from_hand(self, event: Event) -> Sequence[str]:
        command = event.body.command
        if not isinstance(command, TrialCommand):
            return command.cards()
        side = command.played(event.body.result)
        return side.cards if side and side.kind == "play" else ()

    def in_play(self, state: Falkenstein, past: Past) -> Iterator[tuple[Sequence[str], str]]:
        for hand in state.hands.values():
            yield hand.cards, f"cards that {state.characters[hand.who].name} still holds"
        for card in state.banked.values():
            if not card.used:
                name = state.characters[card.who].name
                yield [card.card], f"the card that {name} banked at #{card.at}, and has yet to use"
        for seq in state.unanswered():
            body = past.event(seq).body
            refs = [share.ref for share in body.shares if share.kind == "difficulty"]
            yield refs, f"the difficulty of #{seq}, which still waits for its answer"
            if isinstance(body.result, Trial):
                cards = body.result.sides[0].cards
                yield cards, f"the first side's cards in #{seq}, which still waits for its answer"


def _question(event: Event, excerpt: Excerpt) -> Body | None:
    """The entry that set a trial's terms: this one, or the one that it answers, if included."""
    command = event.body.command
    if not isinstance(command, ChallengeAnswered):
        return event.body
    return excerpt.events[command.entry].body if command.entry in excerpt.events else None


def _sides_agree(body: Body, question: Body | None) -> bool:
    command: Any = body.command
    sides: list[Side] = body.result.sides
    whose = [side.who for side in sides]
    if not isinstance(command, ChallengeAnswered):
        contest = isinstance(command, ContestOpened | ContestReported)
        return whose == ([command.who, command.against] if contest else [command.who])
    if len(sides) not in (1, 2) or whose[-1] != command.who:
        return False
    if question is None:
        return True
    asked = question.result
    return (
        isinstance(asked, Trial)
        and asked.outcome is None
        and [side.who for side in asked.sides] == whose
        and [side.basis for side in asked.sides]
        == [claim.basis for claim in body.claims if isinstance(claim, Total)]
        and all(a.cards == b.cards for a, b in zip(asked.sides[:-1], sides, strict=False))
    )


def _choice_agrees(body: Body) -> bool:
    """The side that chose here has just the cards that its choice brought."""
    if isinstance(body.command, Slip):
        written = body.command.written()
        return bool(body.result.sides == [Side(who, None, "slip", [], n) for who, _, n in written])
    if (choice := getattr(body.command, "choice", None)) is None:
        return isinstance(body.command, ActionResolved) or body.result.outcome is None
    side: Side = body.result.sides[-1 if isinstance(body.command, ChallengeAnswered) else 0]
    cards = [
        card.sealed for card in ([choice.card] if choice.card else choice.named)
    ] or choice.cards
    if choice.kind == "draw" and (draw := body.draw):
        blind = [c.says for c in body.claims if isinstance(c, BlindCard)]
        cards = [card_ref(str(draw.deck), slot) for slot in draw.slots or ()]
        cards += [says.sealed for says in blind if isinstance(says, Sealed)]
    elif choice.kind == "draw":
        cards = [share.ref for share in body.shares if share.kind == "card" and body.redo]
    count = {"stand": 0, "play": len(cards), "paper": len(cards)}.get(choice.kind, 1)
    return (side.kind, side.cards, len(cards)) == (choice.kind, cards, count)


def _claims_agree(body: Body, question: Body | None, tie: str) -> bool:
    trial: Trial = body.result
    totals = [(c.cards, c.says) for c in body.claims if isinstance(c, Total)]
    outcomes = [claim for claim in body.claims if isinstance(claim, Outcome)]
    if trial.outcome is None:
        return not totals and not outcomes
    added_up = () if isinstance(body.command, Slip) else trial.sides
    if totals != [(side.cards, side.total) for side in added_up]:
        return False
    first, last = trial.sides[0].total, trial.sides[-1].total
    if first is None or last is None:
        return False
    if len(trial.sides) == 1:
        if question is None:
            level = outcomes[0].difficulty if outcomes else None
        else:
            level = getattr(question.command, "difficulty", None)
        return level is not None and outcomes == [Outcome(first, level, tie, says=trial.outcome)]
    if isinstance(first, int) and isinstance(last, int):
        return not outcomes and trial.outcome == values.outcome(first, last)
    return outcomes == [Outcome(first, last, says=trial.outcome)]


def _row_agrees(row: OutcomeRow, event: Event, excerpt: Excerpt) -> bool:
    """The row is of this result, in the table of the entry that this one answers."""
    body = event.body
    answers = body.command.entry if isinstance(body.command, ChallengeAnswered) else body.asked
    sealed = [c.difficulty for c in body.claims if isinstance(c, Outcome)]
    if excerpt.is_slice and row.entry not in excerpt.events:
        return row.entry == answers
    return (
        row.entry == answers
        and row.entry < event.seq
        and row.entry in excerpt.events
        and [c for c in excerpt.events[row.entry].body.claims if isinstance(c, OutcomeTable)]
        == [row.table]
        and sealed == [Sealed(row.table.difficulty)]
        and (row.total, row.outcome) == (body.result.sides[0].total, body.result.outcome)
    )


def _terms(body: Body, excerpt: Excerpt) -> dict[str, Any]:
    """The abilities and the purpose. Sealed ones are left out, unless the proof opens them."""
    command = body.command
    sealed = getattr(command, "private", None) or getattr(command, "terms", None)
    if sealed is None:
        return {field: getattr(command, field, "") for field in ("ability", "resist", "purpose")}
    with suppress(Hidden):
        if isinstance(terms := excerpt.value(sealed.sealed), dict):
            return terms
    return {}


def _trial(event: Event, excerpt: Excerpt) -> str:
    body, trial = event.body, event.body.result
    command, terms = body.command, _terms(body, excerpt)
    names = [excerpt.name(side.who, event.seq) for side in trial.sides]
    abilities = [terms.get(field) or "a sealed ability" for field in ("ability", "resist")]
    if isinstance(command, ChallengeAnswered):
        what = f"answers #{command.entry}"
    elif len(names) > 1:
        what = f"is a contest of {names[0]} in {abilities[0]} against {names[1]} in {abilities[1]}"
    else:
        kind = "an out-of-game action" if isinstance(command, ActionResolved) else "a challenge"
        what = f"is {kind} for {names[0]} in {abilities[0]}"
    told = [what + quoted(terms.get("purpose"))]
    chooser = -1 if isinstance(command, ChallengeAnswered) else 0
    if chosen := trial.sides[chooser].kind:
        told.append(f"{names[chooser]} {_CHOICES[chosen]}")
    if trial.outcome in values.OUTCOMES:
        totals = " against ".join(str(s.total) for s in trial.sides if isinstance(s.total, int))
        whose = f" for {names[0]}" * (len(names) > 1)
        told.append(f"The GM logs {totals or 'a sealed total'}: {trial.outcome}{whose}")
    return ". ".join(told)
