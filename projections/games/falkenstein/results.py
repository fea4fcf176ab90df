"""The results of challenges, contests and out-of-game actions."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ledger.rules.events import Event
from ledger.rules.falkenstein.actions import ActionAnswered, Submitted
from ledger.rules.falkenstein.challenges import ChallengeAnswered
from ledger.rules.falkenstein.trials import Trial, TrialCommand
from projections.games.common.results import Result, Results
from projections.games.common.sentences import Sentences
from projections.games.falkenstein.sentences import outcome_named, terms_of
from projections.teller import Teller, aside


class Score(NamedTuple):
    """A trial as one viewer sees it, with None for what is sealed or still to come."""

    ability: str | None
    resist: str | None
    purpose: str | None
    total: int | None
    difficulty: int | None
    outcome: str | None


def score_of(event: Event, teller: Teller) -> Score:
    command, trial = event.body.command, event.body.result
    opening: Any = command
    added = None
    if isinstance(command, ChallengeAnswered):
        opening, added = teller.past.event(command.entry).body.command, command.purpose
    terms, opposed = terms_of(opening, teller), len(trial.sides) > 1
    return Score(
        terms["ability"],
        terms.get("resist"),
        terms["purpose"] or added,
        teller.value(trial.sides[0].total, int),
        teller.value(trial.sides[-1].total if opposed else opening.difficulty, int),
        teller.value(trial.outcome, str),
    )


class FalkensteinResults(Results):
    def __init__(self, sentences: Sentences) -> None:
        self._sentences = sentences

    def has_result(self, event: Event) -> bool:
        body = event.body
        return isinstance(body.command, TrialCommand) and body.result.outcome is not None

    def replaces(self, event: Event) -> int | None:
        return event.body.result.replaces if isinstance(event.body.result, Submitted) else None

    def result(self, event: Event, amendments: Sequence[Event], teller: Teller) -> Result:
        trial: Trial = event.body.result
        seen, fields = score_of(event, teller), self._sentences.tell(event, teller)[1]
        return Result(
            who=trial.sides[0].who,
            outcome=seen.outcome,
            score=str(seen.total) + ("" if seen.difficulty is None else f" v {seen.difficulty}"),
            matter=str(seen.purpose or fields.get("action") or seen.ability or ""),
            fields=fields,
            hidden=seen.outcome is None or seen.difficulty is None,
        )

    def recount(self, name: str, result: Result, amended: bool) -> str:
        fields, outcome = result.fields, outcome_named(str(result.outcome))
        tries = f"{name} tries {fields['ability'] or 'something'}"
        if rival := fields.get("against"):
            tries += f" against {rival}" + f"'s {fields['resist']}" * bool(fields["resist"])
            outcome += f" for {name}" * (result.outcome != "push")
        return f"{tries}{aside(fields['purpose'] or fields.get('action'))}: {outcome}."

    def turn(self, event: Event, teller: Teller) -> str | None:
        if not isinstance(event.body.command, ActionAnswered):
            return None
        fields = self._sentences.tell(event, teller)[1]
        answer = fields["answer"]
        return f"{fields['name']}{aside(fields['action'])}: {answer}" if answer else None
