"""The games' numbers, worked out independently."""

import re

FACES = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
PACK = [face + suit for suit in "CDHS" for face in FACES] + ["RJ", "BJ"]


def face(card):
    return FACES.index(card[:-1]) + 1


def worth(card, suit):
    """F3, for a suit's letter."""
    if card in ("RJ", "BJ"):
        return 20 if card == "RJ" else -10
    if face(card) == 1:
        return -5
    return face(card) if card[-1] == suit else 1


def faces(successes, pool):
    """Dice to report: so many fives, and fours for the rest."""
    return [5] * successes + [4] * (pool - successes)


def without_chance(text):
    """A text without its hashes, keys and envelopes, which may spell anything short."""
    return re.sub(r"[A-Za-z0-9+/]{43,}|[0-9a-f]{16,}", "", text)
