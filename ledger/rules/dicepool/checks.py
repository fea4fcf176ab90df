"""D7, D8, D12: extended checks, chases and persuasion."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from ledger import limits
from ledger.errors import Refused
from ledger.log.canonical import Int, Record
from ledger.rules.command import Command
from ledger.rules.dicepool.state import Check, CheckKind, DicePool
from ledger.rules.events import Past
from ledger.rules.names import check_number, check_text
from ledger.rules.past import citing
from ledger.rules.table import Table


class InCheck(Record, kw_only=True):
    """The part of a result that moves a check on from where the entry `prior` left it."""

    check: Check | None = None
    prior: Int | None = None

    def cited(self) -> list[int]:
        return sorted({self.check.entry, self.prior}) if self.check and self.prior else []


def _status(check: Check) -> str:
    sums, rolls = check.sums, check.rolls
    if check.kind == "chase":
        escaped = len(set(rolls)) == 1 and sums[0] - max(sums[1:]) >= check.target
        return "escaped" if escaped else "open"
    if check.kind == "persuasion":
        if check.offered:
            return "waiting"
        if sums[0] > check.target:
            return "convinced"
        return "resisted" if rolls[0] >= check.total else "open"
    if (sum(sums) if check.total else max(sums)) >= check.target:
        return "succeeded"
    used_up = sum(rolls) >= check.total if check.total else min(rolls) >= check.each
    return "failed" if used_up else "open"


def advance(
    check: Check, seq: int, who: int, successes: int, rolls: int, offered: int = 0
) -> Check:
    """The check after someone gained or lost successes."""
    after = replace(check, last=seq, sums=[*check.sums], rolls=[*check.rolls], offered=offered)
    after.sums[check.who.index(who)] += successes
    after.rolls[check.who.index(who)] += rolls
    after.status = _status(after)
    return after


def offer(state: DicePool, check: Check, successes: int) -> int:
    """A persuasion waits only if there are successes to buy down, and points to do it with."""
    return successes if check.subject is not None and state.people[check.subject].willpower else 0


def running(state: DicePool, entry: int) -> Check:
    if entry not in state.checks:
        raise Refused(
            "no-check", f"#{entry} is not a check that is still open. See `fairdeal show pending`."
        )
    return state.checks[entry]


def latest(state: DicePool, past: Past, entry: int) -> Check:
    """A check as it stands, even one that is over."""
    if entry in state.checks:
        return state.checks[entry]
    steps = [e.body for e in citing(past, entry) if e.body.command.RESTS]
    return [b.result.check for b in steps if isinstance(b.result, InCheck) and b.result.check][-1]


def check_turn(state: DicePool, check: Check, who: int) -> None:
    name = state.character(who).name
    if who not in check.who:
        raise Refused("not-in-check", f"{name} does not roll in the check of #{check.entry}.")
    if check.status == "waiting":
        raise Refused(
            "check-waiting",
            "The last roll may still be bought down. Use `fairdeal willpower resist NAME POINTS` "
            "first; 0 lets it stand.",
        )
    if who not in to_roll(check):
        why = (
            "until the others have rolled this round" if check.kind == "chase" else "in this check"
        )
        raise Refused("no-rolls-left", f"{name} has no roll left {why}.")


def to_roll(check: Check) -> list[int]:
    """Who may roll next."""
    most = min(check.rolls) + 1 if check.kind == "chase" else check.each or check.total
    return [who for who, rolls in zip(check.who, check.rolls, strict=True) if rolls < most]


def taking_part(check: Check | None) -> Sequence[int]:
    if check is None:
        return ()
    return check.who if check.subject is None else [*check.who, check.subject]


class CheckStep(Command[DicePool, InCheck]):
    RESULT: ClassVar[type] = InCheck
    VOIDABLE: ClassVar[bool] = True

    def evolve(self, state: DicePool, result: InCheck, seq: int) -> None:
        state.track(result.check)

    def cites(self, result: InCheck) -> Sequence[int]:
        return result.cited()

    def characters(self, result: InCheck) -> Sequence[int]:
        return taking_part(result.check)

    def has_outcome(self, result: InCheck) -> bool:
        return True


class CheckStarted(CheckStep):
    TYPE: ClassVar[str] = "check.started"

    kind: CheckKind
    who: list[Int]
    target: Int = 0
    each: Int = 0
    total: Int = 0
    subject: Int | None = None
    purpose: str = ""

    def decide(self, state: DicePool, table: Table) -> InCheck:
        check_text(self.purpose)
        people = [state.character(who) for who in self.who]
        if len(set(self.who)) != len(people) or len(people) < 1 + (self.kind == "chase"):
            raise Refused("bad-check", "Name each character who takes part, once.")
        if bool(self.each) + bool(self.total) != (self.kind != "chase"):
            raise Refused("bad-check", "Limit the rolls to 1 or more, either for each or in total.")
        for limit in (self.each, self.total):
            check_number(limit, 0, limits.NUMBER, "The number of rolls")
        target = self.target
        if self.subject is None and self.kind != "persuasion":
            check_number(target, 1, limits.NUMBER, "A target or lead")
        elif self.subject in (None, *self.who) or self.kind != "persuasion" or self.each or target:
            raise Refused("bad-check", "A persuasion is of one character by another.")
        elif [person.npc for person in people] != [True]:
            raise Refused("not-an-npc", "Only an NPC persuades by dice. Players talk.")
        else:
            assert self.subject is not None
            target = state.person(self.subject).rating
        none = [0] * len(people)
        check = Check(table.seq, table.seq, self.kind, list(self.who), target, none, none)
        return InCheck(check=replace(check, each=self.each, total=self.total, subject=self.subject))


class CheckEnded(CheckStep):
    TYPE: ClassVar[str] = "check.ended"

    entry: Int

    def decide(self, state: DicePool, table: Table) -> InCheck:
        check = running(state, self.entry)
        ended = replace(check, last=table.seq, status="ended", offered=0)
        return InCheck(check=ended, prior=check.last)
