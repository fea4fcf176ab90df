"""The odds of a roll: worked out where that is cheap, and otherwise estimated by trying it."""

from collections import Counter, defaultdict
from collections.abc import Callable
from math import comb
from operator import add
from random import Random

from ledger import limits
from ledger.rules.freeform.dice import roll
from ledger.rules.freeform.expressions import (
    COMPARE,
    Dice,
    Expression,
    Leaf,
    Named,
    Operator,
    arithmetic,
    bounds,
    fold_terms,
    passes,
)
from ledger.rules.freeform.moves import RollDice, command_of
from ledger.rules.freeform.state import Freeform
from ledger.rules.freeform.writing import written
from projections.teller import Fields, Teller

Chances = dict[int, float]
_STEPS = 2_000_000  # About half a second.
_STEPS_AT_A_GLANCE = 100_000
_STEPS_A_DIE = 8
_TRIALS = range(10, 20_001)
_CERTAIN = {0: 1.0}


class _Costly(Exception):
    pass


class _Reckoner:
    def __init__(self, steps: int) -> None:
        self._steps = steps

    def _spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise _Costly

    def combine(self, one: Chances, other: Chances, how: Callable[[int, int], int]) -> Chances:
        self._spend(len(one) * len(other))
        both = defaultdict[int, float](float)
        for a, p in one.items():
            for b, q in other.items():
                both[how(a, b)] += p * q
        return both

    def apply(self, sign: Operator, left: Chances, right: Chances = _CERTAIN) -> Chances:
        return self.combine(left, right, lambda a, b: arithmetic(sign, a, b))

    def leaf(self, term: Leaf) -> Chances:
        if not isinstance(term, Dice):
            return {term.value if isinstance(term, Named) else term: 1.0}
        if term.keep and term.explode:
            raise _Costly
        again = sum(passes(term.reroll, face) for face in term.faces) / term.sides
        faces = {f: (again + (not passes(term.reroll, f))) / term.sides for f in term.faces}
        faces = {face: chance for face, chance in faces.items() if chance}
        if term.keep:
            return self._kept(term, faces)
        die, total = self._die(term, faces, limits.EXPLOSIONS * term.explode), _CERTAIN
        for _ in range(term.count):
            total = self.combine(total, die, add)
        return total

    def _die(self, dice: Dice, faces: Chances, explosions: int) -> Chances:
        """What one die adds, with all that it sets off."""
        worths = defaultdict[int, float](float)
        for face, chance in faces.items():
            further = _CERTAIN
            if explosions and face == dice.sides:
                further = self._die(dice, dict.fromkeys(dice.faces, 1 / face), explosions - 1)
            for worth, share in self.combine({dice.worth(face): chance}, further, add).items():
                worths[worth] += share
        return worths

    def _kept(self, dice: Dice, faces: Chances) -> Chances:
        """Goes from the best face to the worst, and asks of each how many dice show it."""
        keep, ways = dice.kept(dice.count), {(0, 0): 1.0}  # By dice so far, and their sum.
        self._spend(dice.count**2 * len(faces))
        for face in sorted(faces, reverse=dice.keeps_high):
            self._spend(len(ways) * dice.count)
            before, ways = ways, defaultdict(float)
            for (seen, total), chance in before.items():
                for more in range(dice.count - seen + 1):
                    worth = dice.worth(face) * max(min(more, keep - seen), 0)
                    share = comb(dice.count - seen, more) * faces[face] ** more
                    ways[seen + more, total + worth] += chance * share
        return {total: chance for (seen, total), chance in ways.items() if seen == dice.count}


def _exact(expression: Expression, steps: int) -> tuple[Chances, float | None]:
    reckoner = _Reckoner(steps)
    totals = fold_terms(expression.terms, reckoner.leaf, reckoner.apply)
    if expression.compare is None:
        return totals, None
    targets = fold_terms(expression.target, reckoner.leaf, reckoner.apply)
    return totals, reckoner.combine(totals, targets, COMPARE[expression.compare]).get(True, 0.0)


def _tried(expression: Expression, trials: int) -> tuple[Chances, float | None]:
    choose = Random(0).choice  # These dice are for no game, and the estimate should not flicker.
    rolls = (roll(expression, lambda dice: choose(dice.faces)) for _ in range(trials))
    seen = Counter((rolled.total, rolled.outcome) for rolled in rolls)
    totals = defaultdict[int, float](float)
    for (total, _), count in seen.items():
        totals[total] += count / trials
    successes = sum(count for (_, outcome), count in seen.items() if outcome == "success")
    return totals, successes / trials if expression.compare else None


def odds_of(expression: Expression, steps: int = _STEPS) -> Fields:
    """`or_better` is the chance of that total or a higher one."""
    trials = None
    try:
        totals, success = _exact(expression, steps)
    except _Costly:
        cost = _STEPS_A_DIE * (expression.count + len(expression.terms) + len(expression.target))
        trials = min(max(steps // cost, _TRIALS[0]), _TRIALS[-1])
        totals, success = _tried(expression, trials)
    rows, or_better = [], 0.0
    for total in sorted(totals, reverse=True):
        or_better = min(or_better + totals[total], 1.0)
        rows.append({"total": total, "chance": totals[total], "or_better": or_better})
    rows[-1]["or_better"] = 1.0
    least, most = bounds(expression.terms) if trials else (min(totals), max(totals))
    return {
        "expression": written(expression),
        "exact": trials is None,
        "trials": trials,
        "mean": round(sum(total * chance for total, chance in totals.items()), 6),
        "min": least,
        "max": most,
        "success": success and round(success, 14),
        "odds": rows[::-1],
    }


def at_a_glance(expression: Expression) -> Fields:
    """Quickly, for a phone, and without the table of totals."""
    found = odds_of(expression, _STEPS_AT_A_GLANCE)
    del found["odds"]
    return found


def odds_for(move: RollDice, teller: Teller) -> Fields:
    assert isinstance(teller.state, Freeform)
    command = command_of(move, teller.state)
    return {"name": teller.name(command.who), **odds_of(command.expression)}
