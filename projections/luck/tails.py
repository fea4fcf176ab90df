"""How often fair dice and fair decks stray as far as something that was seen. docs/luck.md."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import cbrt, comb, erfc, exp, lgamma, log, prod, sqrt
from typing import NamedTuple

EXACT_CARDS = 40


def _either_way(below: float, above: float) -> float:
    return min(1.0, 2 * min(below, above))


@lru_cache(maxsize=4096)
def binomial(hits: int, trials: int, each: float) -> float:
    """The chance of so many hits or more, or of so few or fewer, whichever is less, doubled."""
    if hits < trials * each:
        hits, each = trials - hits, 1 - each
    ways = lgamma(trials + 1) - lgamma(hits + 1) - lgamma(trials - hits + 1)
    term = tail = exp(ways + hits * log(each) + (trials - hits) * log(1 - each))
    for k in range(hits, trials):
        term *= (trials - k) / (k + 1) * each / (1 - each)
        tail += term
        if term <= tail * 1e-15:
            break
    return min(1.0, 2 * tail)


class Taken(NamedTuple):
    """Some cards of a deck, drawn without replacement. `deck` has the value of its every card."""

    deck: tuple[int, ...]
    drawn: int


def expected_sum(draws: Sequence[Taken]) -> float:
    return sum(drawn * sum(deck) / len(deck) for deck, drawn in draws)


def card_sum(total: int, draws: Sequence[Taken]) -> float:
    """As `binomial`, for the sum of the values of cards from several decks."""
    fewer = []
    for deck, drawn in draws:
        # Most of a deck says just as much as the few cards that were left in it.
        if 2 * drawn > len(deck):
            total -= sum(deck)
            deck, drawn = tuple(-value for value in deck), len(deck) - drawn
        if drawn:
            fewer.append(Taken(deck, drawn))
    exact = sum(taken.drawn for taken in fewer) <= EXACT_CARDS
    return (exactly if exact else approximately)(total, fewer)


def exactly(total: int, draws: Sequence[Taken]) -> float:
    """Counts the ways to each sum, as the digits of one long integer, `bits` to a digit."""
    cases = prod(comb(len(deck), drawn) for deck, drawn in draws)
    bits, ways = cases.bit_length() + 1, 1
    for deck, drawn in draws:
        least = min(deck)
        total -= least * drawn
        by_count = [1] + [0] * drawn
        for value, copies in Counter(deck).items():
            step = (value - least) * bits
            for count in range(drawn, 0, -1):
                for used in range(1, min(copies, count) + 1):
                    by_count[count] += by_count[count - used] * comb(copies, used) << step * used
        ways *= by_count[drawn]

    def at_least(least: int) -> int:
        return (ways >> bits * max(least, 0)) % ((1 << bits) - 1)  # The sum of the digits.

    return _either_way((cases - at_least(total + 1)) / cases, at_least(total) / cases)


@lru_cache(maxsize=256)
def _moments(deck: tuple[int, ...]) -> tuple[float, ...]:
    mean = sum(deck) / len(deck)
    return tuple(sum((value - mean) ** power for value in deck) / len(deck) for power in (2, 3))


def approximately(total: int, draws: Sequence[Taken]) -> float:
    """A curve with the sum's exact mean, variance and skew (Wilson and Hilferty's)."""
    variance = third = 0.0
    for deck, drawn in draws:
        size, (spread, lean) = len(deck), _moments(deck)
        finite = drawn * (size - drawn) / (size - 1)
        variance += finite * spread
        third += finite * lean * (size - 2 * drawn) / (size - 2)
    mean, skew = expected_sum(draws), third / variance**1.5

    def above(edge: float, sign: int) -> float:
        z = (edge - mean) / sqrt(variance)
        if abs(skew) > 1e-6:
            z = 6 / skew * (cbrt(1 + skew * z / 2) - 1) + skew / 6
        return erfc(sign * z / sqrt(2)) / 2

    return _either_way(above(total + 0.5, -1), above(total - 0.5, 1))
