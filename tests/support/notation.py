"""Random rolls in dice notation."""

from contextlib import suppress

from ledger import Refused
from ledger.rules.freeform.notation import read_roll

COMPARISONS = ("<", "<=", "=", ">=", ">")


def _dice(chance, most, exploding):
    count, sides = chance.randint(1, most), chance.choice(["2", "3", "4", "6", "F"])
    test = f"{chance.choice(COMPARISONS)}{chance.randint(0, 4)}"
    keep = chance.choice(["kh", "kl", "dh", "dl"]) + str(chance.randint(1, 2))
    ways = [f"ro{test}", keep, f"cs{test}", "!" * exploding]
    return f"{count}d{sides}" + "".join(way for way in ways if chance.random() < 0.3)


def random_roll(chance, sheet=None, depth=2, most=4, exploding=True):
    """A parsed one that keeps the limits, with groups of at `most` so many dice."""
    numbers = ["1", "2", "7", "-3", *(n for n, v in (sheet or {}).items() if isinstance(v, int))]

    def term(depth):
        if depth and chance.random() < 0.6:
            text = f"({term(depth - 1)} {chance.choice('++-*/')} {term(depth - 1)})"
            return "-" * (chance.random() < 0.1) + text
        return _dice(chance, most, exploding) if chance.random() < 0.6 else chance.choice(numbers)

    while True:
        ending = f" {chance.choice(COMPARISONS)} {term(0)}" * (chance.random() < 0.4)
        with suppress(Refused):
            return read_roll(f"({term(depth)}){ending}", sheet or {})
