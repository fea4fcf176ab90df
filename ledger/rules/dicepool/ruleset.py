"""The dice-pool game, version 1."""

from ledger.rules.common.commands import COMMON
from ledger.rules.dicepool.checks import EndCheck, StartCheck
from ledger.rules.dicepool.rolls import BlindDice, Roll
from ledger.rules.dicepool.sheets import SHEETS, Add, Change, DefineTrait
from ledger.rules.dicepool.state import DicePool
from ledger.rules.dicepool.voids import VoidEntry
from ledger.rules.dicepool.willpower import Harm, Indulge, Resist, Sleep, Spend
from ledger.rules.ruleset import Option, Ruleset

RULESET = Ruleset(
    "dicepool",
    1,
    state=DicePool,
    commands=(
        *COMMON,
        *(Add, Change, DefineTrait, Roll, StartCheck, EndCheck),
        *(Spend, Resist, Sleep, Indulge, Harm, VoidEntry),
    ),
    claims=(BlindDice,),
    options={"willpower": Option("rescues", ("rescues", "adds"))},
    sheets=SHEETS,
)
