"""A parsed roll in notation again, and its working."""

from collections.abc import Callable, Sequence

from ledger.rules.freeform.dice import Die, Roll
from ledger.rules.freeform.expressions import (
    Dice,
    Expression,
    Leaf,
    Named,
    Operator,
    Term,
    Test,
    fold_terms,
)
from ledger.rules.freeform.notation import is_ambiguous

_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "neg": 3}
_LEAF = 4
_Written = tuple[str, int]  # A text, and how tightly its last operator binds.


def _sum(terms: Sequence[Term], leaf: Callable[[Leaf], str]) -> str:
    def within(part: _Written, binding: int) -> str:
        return f"({part[0]})" if part[1] < binding else part[0]

    def apply(sign: Operator, left: _Written, right: _Written | None = None) -> _Written:
        binding = _BINDING[sign]
        if right is None:
            return f"-{within(left, _LEAF)}", binding
        return f"{within(left, binding)} {sign} {within(right, binding + 1)}", binding

    return fold_terms(terms, lambda term: (leaf(term), _LEAF), apply)[0]


def _test(word: str, test: Test | None) -> str:
    return "" if test is None else f"{word}{test[0].removeprefix('=')}{test[1]}"


def written_dice(dice: Dice) -> str:
    keep = "{}{}".format(*dice.keep) if dice.keep else ""
    ways = _test("ro", dice.reroll) + "!" * dice.explode + keep + _test("cs", dice.successes)
    return f"{dice.count}{dice.kind}{ways}"


def written(expression: Expression, values: bool = False) -> str:
    """It reads back as the same expression, unless the sheet's `values` stand beside the names."""

    def leaf(term: Leaf) -> str:
        if isinstance(term, Named):
            return f"{term.name} ({term.value})" if values else term.name
        return written_dice(term) if isinstance(term, Dice) else str(term)

    text, last = _sum(expression.terms, leaf), expression.terms[-1]
    if expression.compare is None:
        return text
    if isinstance(last, Dice) and is_ambiguous(last) and not last.successes:
        text = f"({text})"
    return f"{text} {expression.compare} {_sum(expression.target, leaf)}"


def shown_die(die: Die) -> str:
    """One that does not count stands in brackets."""
    text = f"{die.face}{'!' * die.exploded}"
    return text if die.counts else f"({text})"


def working(expression: Expression, roll: Roll) -> str:
    """As in “[6 5 4 (1)] + 3 = 18 against 15”."""
    groups = iter(roll.groups)

    def leaf(term: Leaf) -> str:
        if isinstance(term, Dice):
            return f"[{' '.join(map(shown_die, next(groups).rolled))}]"
        return str(term.value if isinstance(term, Named) else term)

    def side(terms: Sequence[Term], value: int | None) -> str:
        text = _sum(terms, leaf)
        return text if text == str(value) else f"{text} = {value}"

    total = side(expression.terms, roll.total)
    return f"{total} against {side(expression.target, roll.target)}" if roll.outcome else total


def reckoned(expression: Expression, roll: Roll) -> str:
    return working(expression, roll) + f", {roll.outcome}" * bool(roll.outcome)
