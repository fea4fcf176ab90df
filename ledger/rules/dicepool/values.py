"""D2 to D4: successes, outcomes and odds."""

from collections.abc import Sequence
from math import comb

OUTCOMES = ("failure", "barely", "done", "well", "great", "stunning")
SUCCESS_FROM = 5
SLEEP_HOURS = 6
STRONG_VIRTUE = 3
MOST_DOTS = 5
CHASE_LEAD = 6


def successes(dice: Sequence[int]) -> int:
    return len([die for die in dice if die >= SUCCESS_FROM])


def outcome(count: int) -> str:
    return OUTCOMES[min(count, len(OUTCOMES) - 1)]


def pool_quality(pool: int) -> str:
    if pool <= 0:
        return "empty"
    return "poor" if pool <= 2 else "normal" if pool <= 4 else "good" if pool <= 7 else "great"


def ways(pool: int, count: int) -> int:
    """In how many of 3**pool equally likely cases a pool gives exactly `count` successes."""
    return comb(pool, count) << (pool - count) if 0 <= count <= pool else 0
