"""What a void gives back in the dice-pool game."""

from collections.abc import Sequence
from typing import ClassVar

from ledger.log.canonical import Int
from ledger.rules.common.corrections import EntryVoided, Voided
from ledger.rules.dicepool.checks import InCheck, taking_part
from ledger.rules.dicepool.state import Check, DicePool
from ledger.rules.dicepool.willpower import HarmSet, Penalties, WillpowerSpent, WillpowerStep
from ledger.rules.table import Table


class Refunds(Voided):
    who: Int | None = None
    willpower: Int = 0  # Points that come back, or that go again if they were gained.
    unspends: Int | None = None  # A roll that may take a point again.
    harm: Penalties | None = None
    check: Check | None = None


class VoidEntry(EntryVoided[DicePool, Refunds]):
    RESULT: ClassVar[type] = Refunds

    def decide(self, state: DicePool, table: Table) -> Refunds:
        event, about, awaits = self.check(table)
        command, result = event.body.command, event.body.result
        refunds = Refunds(about, awaits)
        if isinstance(result, InCheck) and result.prior is not None:
            refunds.check = table.past.event(result.prior).body.result.check
        if isinstance(command, WillpowerStep):
            person, refunds.who = state.people[command.who], command.who
            restored = min(max(person.willpower - result.change, 0), person.rating)
            refunds.willpower = restored - person.willpower
            refunds.unspends = command.roll if isinstance(command, WillpowerSpent) else None
        if isinstance(command, HarmSet):
            refunds.who, refunds.harm = command.who, Penalties(0, 0)
            if result.prior is not None:
                before = table.past.event(result.prior).body.result
                refunds.harm = Penalties(before.health, before.psyche, result.prior)
        return refunds

    def onlookers(self, result: Refunds) -> Sequence[int]:
        return taking_part(result.check)

    def evolve(self, state: DicePool, result: Refunds, seq: int) -> None:
        self.withdraw(state, result)
        state.checks.pop(self.entry, None)
        state.track(result.check)
        for who in result.about.who:
            if state.people[who].latest == self.entry:
                state.people[who].latest = None
            if state.people[who].blind == self.entry:
                state.people[who].blind = None
        if result.who is None:
            return
        person = state.people[result.who]
        person.willpower += result.willpower
        if result.unspends is not None and result.unspends == person.latest:
            person.spent = False
        if harm := result.harm:
            person.health, person.psyche, person.harmed = harm.health, harm.psyche, harm.prior
