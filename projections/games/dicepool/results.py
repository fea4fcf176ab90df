"""The results of rolls, which a point of willpower may amend."""

from collections.abc import Sequence

from ledger.rules.dicepool import values
from ledger.rules.dicepool.checks import CheckStarted
from ledger.rules.dicepool.rolls import DiceRolled, Rolled
from ledger.rules.dicepool.willpower import WillpowerResisted, WillpowerSpent
from ledger.rules.events import Event
from projections.games.common.results import Result, Results
from projections.games.common.sentences import Sentences
from projections.games.dicepool.sentences import ENDINGS, beginning, check_fields, dice_of
from projections.teller import Teller, aside


class DicePoolResults(Results):
    def __init__(self, sentences: Sentences) -> None:
        self._sentences = sentences

    def has_result(self, event: Event) -> bool:
        return isinstance(event.body.command, DiceRolled)

    def amends(self, event: Event) -> int | None:
        command, result = event.body.command, event.body.result
        if isinstance(command, WillpowerSpent) and result.successes is not None:
            return command.roll
        return None

    def result(self, event: Event, amendments: Sequence[Event], teller: Teller) -> Result:
        command = event.body.command
        assert isinstance(command, DiceRolled)
        rolled: Rolled = event.body.result
        dice, fields = dice_of(rolled, teller), self._sentences.tell(event, teller)[1]
        successes = None if dice is None else values.successes(dice)
        outcome = None if successes is None else values.outcome(successes)
        for spent in (amendment.body.result for amendment in amendments):
            successes, outcome = spent.successes, spent.outcome
            fields |= {"successes": successes, "outcome": outcome}
            fields |= check_fields(spent.check, teller)
        part_of = ""
        if check := rolled.check:
            # The status is that of just after the roll, which a spend may have changed.
            settled = not check.running and not amendments
            part_of = f"check #{check.entry}" + f" {check.status}" * settled
        return Result(
            who=command.who,
            outcome=outcome,
            score=f"{successes} of {rolled.pool}",
            matter=fields["purpose"] or " + ".join(command.traits),
            fields=fields,
            hidden=outcome is None,
            part_of=part_of,
            amended_by="willpower",
        )

    def recount(self, name: str, result: Result, amended: bool) -> str:
        fields = result.fields
        text = f"{name} rolls {' + '.join(fields['traits']) or 'the dice'}"
        text += f" against {fields.get('opponent')}" * ("opponent" in fields)
        text += f"{aside(fields['purpose'])}: {result.outcome}"
        text += ", with a point of willpower" * amended
        return f"{text}.{_ending(fields.get('status'))}"

    def turn(self, event: Event, teller: Teller) -> str | None:
        match command := event.body.command:
            case CheckStarted():
                return beginning(command, teller)
            case WillpowerResisted():
                does = "holds out with willpower" if command.points else "lets the roll stand"
                ending = _ending(event.body.result.check.status)
                return f"{teller.name(command.who)} {does}.{ending}"
        return None


def _ending(status: str | None) -> str:
    if status in ("succeeded", "failed"):
        return f" The check has {status}."
    return f" {ENDINGS[status]}" if status in ENDINGS and status != "waiting" else ""
