"""D2 to D6, D9, D13, D15: building a pool and rolling it."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import UNSET, UnsetType

from ledger import limits
from ledger.chance import lanes
from ledger.chance.sealed import Sealed
from ledger.errors import Refused
from ledger.log.canonical import Added, Int, Record
from ledger.rules.command import Command
from ledger.rules.common.corrections import check_redo
from ledger.rules.common.seats import check_loan
from ledger.rules.dicepool import checks, values
from ledger.rules.dicepool.state import DicePool
from ledger.rules.dicepool.traits import VIRTUES, WILLPOWER
from ledger.rules.events import Claim, Openings, Past
from ledger.rules.names import check_number, check_text
from ledger.rules.past import earlier
from ledger.rules.table import Table


class BlindDice(Claim, tag="blind-dice"):
    seed: str
    value: str
    count: Int

    def judge(self, openings: Openings) -> list[int]:
        return lanes.dice(lanes.blind_seed(self.seed, openings.value(self.value)), self.count)


class Leaning(Record):
    """A virtue that bears on a roll, with its rating in dice unless `dice` says otherwise."""

    virtue: str
    dice: Int | None = None


class Part(Record):
    """One term of a pool. `who` is a helper."""

    kind: str
    dice: Int
    name: str = ""
    who: Int | None = None


class Rolled(checks.InCheck):
    """A blind or private roll has sealed dice, and no successes or outcome here."""

    parts: list[Part]
    pool: Int
    dice: list[Int] | Sealed
    successes: Int | None = None
    outcome: str | None = None
    frightened: bool = False


class DiceRolled(Command[DicePool, Rolled]):
    TYPE: ClassVar[str] = "dice.rolled"
    RESULT: ClassVar[type] = Rolled
    VOIDABLE: ClassVar[bool] = True

    who: Int
    traits: list[str] = []
    dice: Int = 0
    modifier: Int = 0
    virtue: Leaning | None = None
    against: Leaning | None = None
    helpers: list[tuple[Int, str]] = []
    fear: bool = False
    untrained: bool = False
    blind: bool = False
    reported: list[Int] | None = None
    check: Int | None = None
    redo: Int | None = None
    purpose: str = ""
    opponent: Added = 0  # The character whose player lends a link to this NPC's roll.
    private: Sealed | UnsetType = UNSET  # It holds the purpose, and seals the dice too.

    def since(self) -> int:
        return 2 if self.opponent or self.private else 1

    @property
    def is_sealed(self) -> bool:
        return self.blind or bool(self.private)

    @property
    def readers(self) -> Sequence[int]:
        """Who may know what it seals, besides the GMs."""
        return () if self.blind else (self.who, *(helper for helper, _ in self.helpers))

    def parts(self, state: DicePool) -> list[Part]:
        person = state.person(self.who)
        check_number(self.dice, 0, limits.DICE, "The number of dice")
        check_number(self.modifier, -limits.DICE, limits.DICE, "A modifier")
        if len(set(self.traits)) != len(self.traits) or len(self.traits) > 2:
            raise Refused("bad-pool", "A roll takes one trait, or two different ones.")
        parts = [Part("trait", self._dots(state, self.who, name), name) for name in self.traits]
        for kind, leaning, sign in (("virtue", self.virtue, 1), ("against", self.against, -1)):
            if leaning:
                dice = virtue_rating(state, self.who, leaning.virtue)
                dice = dice if leaning.dice is None else leaning.dice
                check_number(dice, 0, limits.DICE, "A virtue's dice")
                parts.append(Part(kind, sign * dice, leaning.virtue))
        if len({self.who, *(helper for helper, _ in self.helpers)}) <= len(self.helpers):
            raise Refused("bad-helper", "Each helper counts once, and the leader is none of them.")
        for helper, skill in self.helpers:
            if state.rolled_trait(skill).kind != "skill":
                raise Refused("bad-helper", f"A helper adds a skill, and {skill} is not one.")
            parts.append(Part("helper", self._dots(state, helper, skill), skill, helper))
        others = (self.dice, self.modifier, -person.health, -person.psyche)
        for kind, dice in zip(("dice", "modifier", "health", "psyche"), others, strict=True):
            if dice:
                parts.append(Part(kind, dice))
        return parts

    def _dots(self, state: DicePool, who: int, name: str) -> int:
        trait, dots = state.rolled_trait(name), state.person(who).dots.get(name, 0)
        if trait.kind == "dynamic" and name != WILLPOWER:
            raise Refused("bad-pool", f"{name} is not rolled. `fairdeal harm` sets its penalty.")
        if trait.training and not dots and not self.untrained:
            raise Refused(
                "untrained",
                f"{name} is no use without training, and {state.character(who).name} has none. "
                "A GM can allow it with --untrained.",
            )
        return dots

    def pool(self, state: DicePool, parts: Sequence[Part]) -> tuple[int, bool]:
        """The dice to roll, and whether fear has left none."""
        if self.fear and not state.people[self.who].willpower:
            return 0, True
        pool = max(sum([part.dice for part in parts]), 0)
        check_number(pool, 0, limits.DICE, "The pool, with all its modifiers,")
        return pool, False

    def decide(self, state: DicePool, table: Table) -> Rolled:
        check_text(self.purpose)
        parts = self.parts(state)
        pool, frightened = self.pool(state, parts)
        if self.is_sealed and (self.check is not None or self.reported is not None):
            kind = "blind" if self.blind else "private"
            raise Refused(
                "bad-blind", f"A {kind} roll can be neither reported nor part of a check. Drop one."
            )
        if self.private:
            if self.purpose:
                raise Refused("wrong-secrecy", "A private roll has its purpose under seal.")
            table.hide(self.private, self.kind_of(self.private.sealed), self.readers)
        if self.opponent:
            check_loan(state, self.who, self.opponent, not self.is_sealed and self.reported is None)
        check = None if self.check is None else checks.running(state, self.check)
        if check:
            checks.check_turn(state, check, self.who)
        dice = self._dice(state, table, pool)
        if isinstance(dice, Sealed):
            return Rolled(parts, pool, dice)
        count = values.successes(dice)
        rolled = Rolled(parts, pool, dice, count, values.outcome(count), frightened)
        if check:
            offered = checks.offer(state, check, count)
            rolled.check = checks.advance(check, table.seq, self.who, count, 1, offered)
            rolled.prior = check.last
        return rolled

    def _dice(self, state: DicePool, table: Table, pool: int) -> list[int] | Sealed:
        if self.redo is not None:
            self._check_redo(table.past, self.redo, pool)
            if kept := table.kept_draw(self.who, self.redo):
                return self._again(kept, kept.seed(state.campaign), table, pool)
        if self.reported is not None:
            if len(self.reported) != pool or not set(self.reported) <= set(range(1, 7)):
                raise Refused(
                    "wrong-report",
                    f"The pool is {pool}. Give --reported that many dice, each from 1 to 6."
                    if pool
                    else "This pool has no dice, and fails without a roll. Leave out --reported.",
                )
            table.report(self.who)
            return list(self.reported)
        if not pool:
            return []
        if self.is_sealed:
            return self._sealed(table, *table.roll_blind(self.who, pool, self.readers), pool)
        return table.roll(self.who, pool)

    def _check_redo(self, past: Past, seq: int, pool: int) -> None:
        before = check_redo(past, seq, self.TYPE).body.command
        assert isinstance(before, DiceRolled)
        if before.check is not None and self.check is None:
            raise Refused("bad-redo", f"A redo of #{seq} stays part of a check.")
        if before.reported and pool and self.reported is None:
            raise Refused("bad-redo", f"#{seq} took real dice, so its redo does too.")
        if before.private and not (self.private and self.blind == before.blind):
            raise Refused("bad-redo", f"A redo of #{seq} stays private, and as blind as it was.")

    def _again(self, kept: lanes.Draw, seed: str, table: Table, pool: int) -> list[int] | Sealed:
        if self.reported is not None or self.is_sealed != bool(kept.blind):
            raise Refused("bad-redo", "A redo keeps its dice, and whether they were sealed.")
        if kept.blind:
            return self._sealed(table, seed, kept.blind.value, pool)
        assert table.body.redo is not None
        table.body.redo.dice = lanes.dice(seed, pool)
        return table.body.redo.dice

    def _sealed(self, table: Table, seed: str, value: str, pool: int) -> Sealed:
        sealed: Sealed = table.claim(BlindDice(seed, value, pool), list, self.readers)
        return sealed

    def evolve(self, state: DicePool, result: Rolled, seq: int) -> None:
        person = state.people[self.who]
        if self.is_sealed and state.version > 1:
            person.blind = seq
        else:
            person.latest, person.spent, person.blind = seq, False, None
        if result.check:
            state.track(result.check)

    def cites(self, result: Rolled) -> Sequence[int]:
        return result.cited() if self.redo is None else [*result.cited(), self.redo]

    def characters(self, result: Rolled) -> Sequence[int]:
        opponents = [self.opponent] if self.opponent else []
        return [self.who, *(helper for helper, _ in self.helpers), *opponents]

    def parties(self, past: Past) -> Sequence[int]:
        started = None if self.check is None else earlier(past, self.check).body
        in_check = started.command.characters(started.result) if started else ()
        return [self.who, *([self.opponent] if self.opponent else []), *in_check]

    def asked_of(self) -> int:
        return self.opponent or self.who

    def actor(self, state: DicePool) -> int | None:
        for_gms = self.untrained or self.reported is not None or self.redo is not None
        return None if for_gms or self.opponent else self.who

    def audience(self, result: Rolled) -> Sequence[int] | None:
        return self.readers if self.is_sealed else None

    def audience_if_asked(self, past: Past) -> Sequence[int] | None:
        return self.readers if self.is_sealed else None

    def kind_of(self, ref: str) -> str:
        """An ask shows its player the terms, and a blind roll's purpose is not for her."""
        return "text" if self.blind else "terms"

    def fits(self, state: DicePool, ref: str, value: object) -> bool:
        match value:
            case {"purpose": str(purpose), **rest}:
                return not rest and len(purpose) <= limits.TEXT
        return False

    def has_outcome(self, result: Rolled) -> bool:
        return True

    def still_due(self, state: DicePool) -> bool:
        return self.check is None or self.check in state.checks


def virtue_rating(state: DicePool, who: int, virtue: str) -> int:
    if virtue not in VIRTUES:
        raise Refused("not-a-virtue", f"“{virtue}” is no virtue. Name one of {', '.join(VIRTUES)}.")
    return state.person(who).dots.get(virtue, 0)
