"""A pool as people write it: Wits Stealth, Wits+Stealth, Wits +2 or 5d6."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from ledger.errors import Refused, Unreadable
from ledger.rules.dicepool.sheets import name_in_play, proper_name
from ledger.rules.dicepool.state import DicePool

_MOST_TERMS = 40
_DICE = re.compile(r"([0-9]{0,9})[dw]([0-9]{0,9})(?<=[0-9])|([0-9]{1,9})[dw]", re.IGNORECASE)
_SIGNS = str.maketrans({"＋": "+"} | dict.fromkeys("−–—", "-"))
# A hyphen is a minus sign only before a number or by itself: a trait's name may have one too.
_BETWEEN = re.compile(r"([+,]|-(?= ?[0-9]|[dwDW][0-9])|(?<!\S)-)")


class Pool(NamedTuple):
    traits: list[str]
    dice: int | None
    modifier: int


def read_dice(term: str) -> int | None:
    """How many dice 5d6, 5d or the German 5W6 are."""
    if not (found := _DICE.fullmatch(term)):
        return None
    if found[2] not in (None, "6"):
        raise Unreadable("bad-pool", f"This game rolls only six-sided dice, and not {term}.")
    return int(found[1] or found[3] or 1)


def read_pool(state: DicePool, typed: Sequence[str]) -> Pool:
    terms = list(islice((term for word in typed for term in _terms(state, word)), _MOST_TERMS + 1))
    if len(terms) > _MOST_TERMS:
        raise Refused("bad-pool", "That is too long a sum. A roll takes one trait, or two.")
    traits, dice, modifier, sign = list[str](), list[int](), 0, ""
    for term in terms:
        if term in ("+", "-", ","):
            sign = "-" if sign == "-" else term  # As in Wits+-2.
            continue
        count = None if term in state.traits else read_dice(term)
        number = int(term) if re.fullmatch("[0-9]{1,9}", term) else None
        if term in state.traits or (count is None and number is None):
            if sign == "-":
                raise Unreadable("bad-pool", "A trait cannot be taken away. Write a number, as -2.")
            traits.append(name_in_play(state, term))
        elif sign == "-":
            modifier -= count or number or 0
        elif number is None or len(terms) == 1:
            dice.append(count or number or 0)
        elif sign == "+":
            modifier += number
        else:
            raise Unreadable(
                "bad-pool",
                f"The sheet gives a trait's dots. For {number} more dice, write +{number}.",
            )
        sign = ""
    if sign in ("+", "-"):
        raise Unreadable("bad-pool", f"Nothing follows the {sign}. Add a trait or a number.")
    return Pool(traits, sum(dice) if dice else None, modifier)


def _terms(state: DicePool, word: str) -> list[str]:
    if (name := proper_name(state, word)) in state.traits:
        return [name]  # Whatever signs it has in it.
    terms = map(str.strip, _BETWEEN.split(word.translate(_SIGNS)))
    return [term for term in terms if term] or [word]
