"""Working a roll out, from dice that come one at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ledger import limits
from ledger.chance.lanes import Cup
from ledger.errors import Refused
from ledger.rules.freeform.expressions import (
    COMPARE,
    Dice,
    Expression,
    Leaf,
    Named,
    arithmetic,
    fold_terms,
    passes,
)

Roller = Callable[[Dice], int]  # Gives what the next die of that kind shows.


@dataclass(slots=True)
class Die:
    face: int
    rerolled: bool = False
    exploded: bool = False
    dropped: bool = False

    @property
    def counts(self) -> bool:
        return not (self.rerolled or self.dropped)


class Group(NamedTuple):
    dice: Dice
    rolled: list[Die]

    @property
    def value(self) -> int:
        return sum(self.dice.worth(die.face) for die in self.rolled if die.counts)


class Roll(NamedTuple):
    groups: list[Group]
    total: int
    target: int | None
    outcome: str | None

    @property
    def dice(self) -> list[Die]:
        return [die for group in self.groups for die in group.rolled]

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]

    @property
    def dropped(self) -> list[int]:
        """The places, from 0, of the dice that do not count."""
        return [place for place, die in enumerate(self.dice) if not die.counts]


def _group(dice: Dice, roller: Roller) -> Group:
    """In the order of a real table: all the dice, then the rerolls, then each round of extras."""
    rolled = [Die(roller(dice)) for _ in range(dice.count)]
    for die in rolled[:] if dice.reroll else ():
        if passes(dice.reroll, die.face):
            die.rerolled = True
            rolled.append(Die(roller(dice)))
    latest = [die for die in rolled if die.counts]
    for _ in range(limits.EXPLOSIONS * dice.explode):
        if not (bursting := [die for die in latest if die.face == dice.sides]):
            break
        for die in bursting:
            die.exploded = True
        latest = [Die(roller(dice)) for _ in bursting]
        rolled += latest
    if dice.keep:
        # The sort is stable, so of equal dice the earlier is kept.
        best = sorted((d for d in rolled if d.counts), key=_face, reverse=dice.keeps_high)
        for die in best[dice.kept(len(best)) :]:
            die.dropped = True
    return Group(dice, rolled)


def _face(die: Die) -> int:
    return die.face


def roll(expression: Expression, roller: Roller) -> Roll:
    """Of an expression that has passed its `check`."""
    groups: list[Group] = []

    def value(term: Leaf) -> int:
        if isinstance(term, Dice):
            groups.append(_group(term, roller))
            return groups[-1].value
        return term.value if isinstance(term, Named) else term

    total = fold_terms(expression.terms, value, arithmetic)
    if expression.compare is None:
        return Roll(groups, total, None, None)
    target = fold_terms(expression.target, value, arithmetic)
    succeeds = COMPARE[expression.compare](total, target)
    return Roll(groups, total, target, "success" if succeeds else "failure")


def roll_from(expression: Expression, cup: Cup) -> Roll:
    return roll(expression, lambda dice: dice.faces[cup.roll(dice.sides) - 1])


def read_off(expression: Expression, faces: Sequence[int]) -> Roll:
    """The roll that has just these dice, in the order rolled. Raises Refused if there is none."""
    left = iter(enumerate(faces, 1))

    def roller(dice: Dice) -> int:
        if (found := next(left, None)) is None:
            raise _misreported(f"The roll needs another {dice.kind} after these {len(faces)}.")
        if found[1] not in dice.faces:
            shows = f"{dice.faces[0]} to {dice.faces[-1]}"
            raise _misreported(f"Die {found[0]} is a {dice.kind}, which shows {shows}.")
        return found[1]

    rolled = roll(expression, roller)
    if next(left, None):
        raise _misreported(f"The roll takes only {len(rolled.dice)} of these {len(faces)} dice.")
    return rolled


def _misreported(cause: str) -> Refused:
    return Refused(
        "wrong-report",
        f"{cause} List each group in turn: its dice, then its rerolls, then what explodes.",
    )
