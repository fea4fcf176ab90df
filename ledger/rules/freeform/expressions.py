"""A roll as the log holds it: parsed, so that no later parser can change an old result."""

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, TypeVar

from ledger import limits
from ledger.errors import Refused
from ledger.log.canonical import Int, Record
from ledger.rules.names import check_name, check_number

T = TypeVar("T")
Compare = Literal["<", "<=", "=", ">=", ">"]
Operator = Literal["+", "-", "*", "/", "neg"]
Keep = Literal["kh", "kl", "dh", "dl"]
Test = tuple[Compare, Int]
Range = tuple[int, int]

COMPARE: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
_LARGEST = 10**12  # A browser's numbers divide exactly up to here.


def passes(test: Test | None, value: int) -> bool:
    return test is not None and COMPARE[test[0]](value, test[1])


class Dice(Record, tag_field="term", tag="dice"):
    """Like dice, rolled together. They are rerolled, explode, are kept and count, in that order."""

    count: Int
    sides: Int
    fudge: bool = False  # Three sides, which show -1, 0 and 1.
    reroll: Test | None = None
    explode: bool = False
    keep: tuple[Keep, Int] | None = None
    successes: Test | None = None

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fudge else range(1, self.sides + 1)

    @property
    def kind(self) -> str:
        return "dF" if self.fudge else f"d{self.sides}"

    def kept(self, rolled: int) -> int:
        """How many of so many dice count."""
        if self.keep is None:
            return rolled
        way, number = self.keep
        return min(number, rolled) if way in ("kh", "kl") else rolled - number

    @property
    def keeps_high(self) -> bool:
        return self.keep is None or self.keep[0] in ("kh", "dl")

    def worth(self, face: int) -> int:
        return face if self.successes is None else int(passes(self.successes, face))

    def bounds(self) -> Range:
        """No sum of these dice lies outside them."""
        worths = [*map(self.worth, self.faces)] if self.successes else self.faces
        most = self.kept(self.count * (1 + limits.EXPLOSIONS * self.explode))
        return self.kept(self.count) * min(worths), most * max(worths)

    def check(self) -> None:
        check_number(self.count, 1, limits.DICE, "The number of dice")
        check_number(self.sides, 2, limits.SIDES, "A die's sides")
        if self.fudge and (self.sides != 3 or self.explode):
            raise Refused("bad-dice", "Fate dice have three sides, and do not explode.")
        if self.keep and (self.keep[1] < 1 or self.kept(self.count) < 1):
            raise Refused("bad-dice", "That keeps or drops no dice, or drops them all.")
        for _, number in filter(None, (self.reroll, self.keep, self.successes)):
            check_number(number, -limits.NUMBER, limits.NUMBER, "A number in a roll")


class Named(Record, tag_field="term", tag="name"):
    """A number off the character's sheet."""

    name: str
    value: Int


Leaf = Int | Dice | Named
Term = Leaf | Operator


def fold_terms(terms: Sequence[Term], leaf: Callable[[Leaf], T], apply: Callable[..., T]) -> T:
    """Work terms out from left to right. `apply` gets an operator and its one or two values."""
    stack: list[T] = []
    for term in terms:
        if not isinstance(term, str):
            stack.append(leaf(term))
        elif len(stack) < (arity := 1 if term == "neg" else 2):
            raise _unbalanced()
        else:
            stack[-arity:] = [apply(term, *stack[-arity:])]
    if len(stack) != 1:
        raise _unbalanced()
    return stack[0]


def _unbalanced() -> Refused:
    return Refused("bad-dice", "The terms of the roll do not make one sum.")


def arithmetic(sign: Operator, left: int, right: int = 0) -> int:
    return -left if sign == "neg" else ARITHMETIC[sign](left, right)


def bounds(terms: Sequence[Term]) -> Range:
    """Refuses whatever could go wrong, since a refusal after the roll would be a way to veto it."""

    def leaf(term: Leaf) -> Range:
        if isinstance(term, Dice):
            term.check()
            return term.bounds()
        if isinstance(term, Named):
            check_name(term.name, "the number")
        value = term.value if isinstance(term, Named) else term
        check_number(value, -limits.NUMBER, limits.NUMBER, "A number in a roll")
        return value, value

    def apply(sign: Operator, left: Range, right: Range = (0, 0)) -> Range:
        if sign == "/" and right[0] <= 0 <= right[1]:
            raise Refused("bad-dice", "That could divide by zero. Change what follows the /.")
        corners = [arithmetic(sign, a, b) for a in left for b in right]
        if max(map(abs, corners)) > _LARGEST:
            raise Refused("bad-dice", f"That could come to more than {_LARGEST:,}. Scale it down.")
        return min(corners), max(corners)

    return fold_terms(terms, leaf, apply)


class Expression(Record):
    """`terms` and `target` are sums with each operator after its values: 1d6+2 is 1d6, 2, +."""

    terms: list[Term]
    compare: Compare | None = None
    target: list[Term] = []

    def each(self, kind: type[T]) -> Iterator[T]:
        return (term for term in (*self.terms, *self.target) if isinstance(term, kind))

    @property
    def count(self) -> int:
        """The dice that it starts with."""
        return sum(dice.count for dice in self.each(Dice))

    def check(self) -> None:
        if len(self.terms) + len(self.target) > limits.TERMS:
            raise Refused("bad-dice", f"A roll may have {limits.TERMS} numbers, dice and signs.")
        bounds(self.terms)
        if self.compare:
            bounds(self.target)
        elif self.target:
            raise _unbalanced()
        if not self.count:
            raise Refused("bad-dice", "That rolls no dice. Add some, as in d20+3.")
        check_number(self.count, 1, limits.DICE, "The number of dice")
