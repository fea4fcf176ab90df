"""The dice-pool game, versions 1 and 2."""

from ledger.rules.common.commands import COMMON
from ledger.rules.dicepool.checks import CheckEnded, CheckStarted
from ledger.rules.dicepool.proving import DicePoolProving
from ledger.rules.dicepool.rolls import BlindDice, DiceRolled
from ledger.rules.dicepool.sheets import SHEETS, Added, Changed, TraitDefined
from ledger.rules.dicepool.state import DicePool
from ledger.rules.dicepool.voids import VoidEntry
from ledger.rules.dicepool.willpower import (
    HarmSet,
    WillpowerIndulged,
    WillpowerResisted,
    WillpowerSlept,
    WillpowerSpent,
)
from ledger.rules.ruleset import Option, Ruleset

RULESET = Ruleset(
    "dicepool",
    2,
    state=DicePool,
    commands=(
        *COMMON,
        *(Added, Changed, TraitDefined, DiceRolled, CheckStarted, CheckEnded),
        *(WillpowerSpent, WillpowerResisted, WillpowerSlept, WillpowerIndulged, HarmSet, VoidEntry),
    ),
    claims=(BlindDice,),
    options={"willpower": Option("rescues", ("rescues", "adds"))},
    proving=DicePoolProving(),
    sheets=SHEETS,
)
