"""Coins. A new game starts at version 2, and so has all that the common rules gained in it."""

from ledger.rules.common.commands import COMMON
from ledger.rules.ruleset import Ruleset
from tests.coins.rules.sheets import Add, Change, Purses
from tests.coins.rules.state import Coins
from tests.coins.rules.tosses import Tossed, VoidEntry

RULESET = Ruleset(
    "coins",
    2,
    state=Coins,
    commands=(*COMMON, Add, Change, Tossed, VoidEntry),
    claims=(),
    options={},
    sheets=Purses(),
)
