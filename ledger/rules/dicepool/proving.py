"""The dice pool in a proof."""

from typing import Any

from ledger.rules.dicepool.rolls import BlindDice, DiceRolled
from ledger.rules.dicepool.values import outcome, successes
from ledger.rules.disclosure import in_words
from ledger.rules.events import Claim, Event
from ledger.rules.proving import Excerpt, Proving, quoted


class DicePoolProving(Proving):
    def agrees(self, event: Event, excerpt: Excerpt) -> bool:
        body = event.body
        if not isinstance(body.command, DiceRolled):
            return not body.claims
        blind = [(c.says, c.count) for c in body.claims if isinstance(c, BlindDice)]
        if blind:
            return blind == [(body.result.dice, body.result.pool)]
        chance = body.draw or body.redo
        dice = (chance.dice if chance else body.command.reported) or []
        rolled, count = body.result, successes(dice)
        due = dice, len(dice), count, outcome(count)
        return (rolled.dice, rolled.pool, rolled.successes, rolled.outcome) == due

    def caption(self, event: Event, excerpt: Excerpt) -> str | None:
        roll, seq = event.body.command, event.seq
        if not isinstance(roll, DiceRolled):
            return super().caption(event, excerpt)
        kind = "blind " * roll.blind + "private " * bool(roll.private)
        told = f"is a {kind}roll for {excerpt.name(roll.who, seq)}"
        told += f" of {' + '.join(roll.traits)}" if roll.traits else ""
        told += f" against {excerpt.name(roll.opponent, seq)}" if roll.opponent else ""
        typed = ". Its dice were typed in from the table" * (event.body.reported is not None)
        return told + quoted(roll.purpose) + typed

    def proven(self, claim: Claim, said: Any, event: Event, excerpt: Excerpt) -> str:
        return f"the dice of #{event.seq} are those that its draw gives: {in_words(said)}"
