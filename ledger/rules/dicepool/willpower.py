"""D5, D10 to D13: harm, and spending and regaining willpower."""

from collections.abc import Sequence
from typing import ClassVar

from ledger import limits
from ledger.errors import Refused
from ledger.log.canonical import Int, Record
from ledger.rules.command import Command
from ledger.rules.dicepool import checks, values
from ledger.rules.dicepool.rolls import DiceRolled, Rolled, virtue_rating
from ledger.rules.dicepool.state import Check, DicePool
from ledger.rules.names import check_number, check_text
from ledger.rules.table import Table


class Willpower(checks.InCheck):
    """The pool after a change. A spend also gives what its roll now counts as."""

    willpower: Int
    change: Int
    successes: Int | None = None
    outcome: str | None = None


class WillpowerStep(Command[DicePool, Willpower]):
    RESULT: ClassVar[type] = Willpower
    VOIDABLE: ClassVar[bool] = True

    who: Int

    def _pay(self, state: DicePool, points: int) -> Willpower:
        left = state.person(self.who).willpower
        if points > left:
            raise Refused(
                "no-willpower",
                f"{state.character(self.who).name} has {left} willpower. Sleep or indulging a "
                "virtue restores it.",
            )
        return Willpower(left - points, -points)

    def _gain(self, state: DicePool, points: int) -> Willpower:
        person = state.person(self.who)
        points = min(points, person.rating - person.willpower)
        return Willpower(person.willpower + points, points)

    def evolve(self, state: DicePool, result: Willpower, seq: int) -> None:
        state.people[self.who].willpower = result.willpower
        state.track(result.check)

    def cites(self, result: Willpower) -> Sequence[int]:
        return result.cited()

    def characters(self, result: Willpower) -> Sequence[int]:
        return (self.who,)

    def onlookers(self, result: Willpower) -> Sequence[int]:
        return checks.taking_part(result.check)


class WillpowerSpent(WillpowerStep):
    TYPE: ClassVar[str] = "willpower.spent"

    roll: Int

    def decide(self, state: DicePool, table: Table) -> Willpower:
        person, result = state.person(self.who), self._pay(state, 1)
        if person.latest != self.roll:
            raise no_roll(state, self.who)
        if person.spent:
            raise Refused(
                "already-spent", f"A point went on #{self.roll} already. One is the most."
            )
        body = table.past.event(self.roll).body
        rolled: Rolled = body.result
        assert isinstance(body.command, DiceRolled)
        if rolled.successes is None or (body.command.is_sealed and state.version > 1):
            raise is_blind(self.roll)
        if rolled.successes and state.options["willpower"] != "adds":
            raise Refused("had-success", f"#{self.roll} had a success, so a point adds nothing.")
        result.successes = rolled.successes + 1
        result.outcome = values.outcome(result.successes)
        if rolled.check:
            check = checks.latest(state, table.past, rolled.check.entry)
            # Even a point that comes too late rests on what ended the check, lest a void lose it.
            result.check, result.prior = check, check.last
            if not ended_later(check, self.roll):
                offered = checks.offer(state, check, check.offered + 1)
                result.check = checks.advance(check, table.seq, self.who, 1, 0, offered)
        return result

    def evolve(self, state: DicePool, result: Willpower, seq: int) -> None:
        super().evolve(state, result, seq)
        state.people[self.who].spent = True

    def cites(self, result: Willpower) -> Sequence[int]:
        return sorted({self.roll, *result.cited()})

    def actor(self, state: DicePool) -> int:
        return self.who

    def has_outcome(self, result: Willpower) -> bool:
        return True


def ended_later(check: Check, roll: int) -> bool:
    """D11 works a check out again only for the roll that ended it."""
    return not check.running and check.last != roll


def is_blind(roll: int, step: str = "Rule on it.") -> Refused:
    return Refused("bad-blind", f"#{roll} has sealed dice, which a spend would give away. {step}")


def no_roll(state: DicePool, who: int) -> Refused:
    name = state.character(who).name
    return Refused("no-roll", f"Willpower goes only on {name}'s latest roll. Roll first.")


class WillpowerResisted(WillpowerStep):
    """`offer` is the roll or spend that it answers, so that a signed one fits no other."""

    TYPE: ClassVar[str] = "willpower.resisted"

    check: Int
    offer: Int
    points: Int

    def decide(self, state: DicePool, table: Table) -> Willpower:
        check = state.checks.get(self.check)
        if check is None or check.subject != self.who or not check.offered:
            raise nothing_to_resist(state, self.who)
        if check.last != self.offer:
            raise Refused(
                "stakes-changed",
                f"It is now #{check.last} that waits. Look at it, and choose again.",
            )
        check_number(
            self.points, 0, check.offered, "The points, one for each success of that roll,"
        )
        result = self._pay(state, self.points)
        result.check = checks.advance(check, table.seq, check.who[0], -self.points, 0)
        result.prior = check.last
        return result

    def actor(self, state: DicePool) -> int:
        return self.who


def nothing_to_resist(state: DicePool, who: int) -> Refused:
    return Refused(
        "not-waiting",
        f"No persuasion waits for {state.character(who).name}. Successes are bought down "
        "straight after their roll.",
    )


class WillpowerSlept(WillpowerStep):
    TYPE: ClassVar[str] = "willpower.slept"

    hours: Int

    def decide(self, state: DicePool, table: Table) -> Willpower:
        check_number(self.hours, 0, 24, "A night's hours")
        return self._gain(state, int(self.hours >= values.SLEEP_HOURS))


class WillpowerIndulged(WillpowerStep):
    TYPE: ClassVar[str] = "willpower.indulged"

    virtue: str
    points: Int = 1
    purpose: str = ""

    def since(self) -> int:
        return 2 if self.purpose else 1

    def decide(self, state: DicePool, table: Table) -> Willpower:
        if virtue_rating(state, self.who, self.virtue) < values.STRONG_VIRTUE:
            raise Refused(
                "weak-virtue",
                f"Only a virtue rated {values.STRONG_VIRTUE} or more restores willpower, and "
                f"{self.virtue} is below that. See `fairdeal show sheets`.",
            )
        check_number(self.points, 1, limits.NUMBER, "The points")
        check_text(self.purpose)
        return self._gain(state, self.points)


class Penalties(Record):
    """`prior` is the entry whose penalties these replace."""

    health: Int
    psyche: Int
    prior: Int | None = None


class HarmSet(Command[DicePool, Penalties]):
    TYPE: ClassVar[str] = "harm.set"
    RESULT: ClassVar[type] = Penalties
    VOIDABLE: ClassVar[bool] = True

    who: Int
    health: Int | None = None
    psyche: Int | None = None
    purpose: str = ""

    def since(self) -> int:
        return 2 if self.purpose else 1

    def decide(self, state: DicePool, table: Table) -> Penalties:
        person = state.person(self.who)
        health = person.health if self.health is None else self.health
        psyche = person.psyche if self.psyche is None else self.psyche
        for dice in (health, psyche):
            check_number(dice, 0, limits.DICE, "A penalty, in dice,")
        check_text(self.purpose)
        return Penalties(health, psyche, person.harmed)

    def evolve(self, state: DicePool, result: Penalties, seq: int) -> None:
        person = state.people[self.who]
        person.health, person.psyche, person.harmed = result.health, result.psyche, seq

    def cites(self, result: Penalties) -> Sequence[int]:
        return () if result.prior is None else (result.prior,)

    def characters(self, result: Penalties) -> Sequence[int]:
        return (self.who,)
