"""The results of rolls, and what a recap says of cards."""

from collections.abc import Sequence

from ledger.rules.events import Event
from ledger.rules.freeform.decks import CardsDrawn
from ledger.rules.freeform.hands import CardsPlayed
from ledger.rules.freeform.rolls import DiceRolled
from projections.games.common.results import Result, Results
from projections.games.common.sentences import Sentences
from projections.teller import Teller, aside


class FreeformResults(Results):
    def __init__(self, sentences: Sentences) -> None:
        self._sentences = sentences

    def has_result(self, event: Event) -> bool:
        return isinstance(event.body.command, DiceRolled)

    def result(self, event: Event, amendments: Sequence[Event], teller: Teller) -> Result:
        """Without a comparison, the total is all the outcome that there is."""
        command, fields = event.body.command, self._sentences.tell(event, teller)[1]
        assert isinstance(command, DiceRolled)
        total, outcome = fields["total"], fields["outcome"]
        return Result(
            who=command.who,
            outcome=None if total is None else outcome or str(total),
            score=f"{total} v {fields['target']}" if outcome else fields["expression"],
            matter=command.purpose or fields["expression"] * bool(outcome or total is None),
            fields=fields,
            hidden=total is None,
        )

    def recount(self, name: str, result: Result, amended: bool) -> str:
        fields = result.fields
        ending = f"{fields['total']}" + f", {fields['outcome']}" * bool(fields["outcome"])
        return f"{name} rolls {fields['expression']}{aside(fields['purpose'])}: {ending}."

    def turn(self, event: Event, teller: Teller) -> str | None:
        command = event.body.command
        shown = isinstance(command, CardsDrawn) and not command.hidden
        if shown or isinstance(command, CardsPlayed):
            return self._sentences.tell(event, teller)[0]
        return None
