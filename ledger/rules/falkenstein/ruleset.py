"""Falkenstein, version 1."""

from ledger import limits
from ledger.rules.common.commands import COMMON
from ledger.rules.falkenstein.actions import Bank, ResolveAction, SubmitActions
from ledger.rules.falkenstein.challenges import Answer, Challenge, Contest
from ledger.rules.falkenstein.claims import Counts, Fits, Outcome, Total, WasPush
from ledger.rules.falkenstein.decks import Deal, DrawCard, DrawEvent, Shuffle, owed_decks
from ledger.rules.falkenstein.sheets import SHEETS, Add, Change
from ledger.rules.falkenstein.state import MAIN, Falkenstein
from ledger.rules.falkenstein.voids import VoidEntry
from ledger.rules.names import fold
from ledger.rules.ruleset import Option, Ruleset

RULESET = Ruleset(
    "falkenstein",
    1,
    state=Falkenstein,
    commands=(
        *COMMON,
        *(Add, Change, Shuffle, Deal, DrawCard, DrawEvent, Challenge, Contest, Answer),
        *(Bank, SubmitActions, ResolveAction, VoidEntry),
    ),
    claims=(Total, Outcome, WasPush, Counts, Fits),
    options={
        "hand-size": Option(4, range(1, limits.HAND + 1)),
        "max-fortune-cards": Option(None, range(1, limits.HAND + 1)),
        "unopposed-tie": Option("push", ("push", "failure")),
    },
    sheets=SHEETS,
    shuffle=lambda name: Shuffle(fold(name or MAIN)),
    owed=owed_decks,
)
