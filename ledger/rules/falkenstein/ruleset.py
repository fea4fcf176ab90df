"""Falkenstein, versions 1 and 2."""

from ledger import limits
from ledger.rules.common.commands import COMMON
from ledger.rules.falkenstein.actions import ON_A_LIST, ActionsSubmitted, CardBanked
from ledger.rules.falkenstein.challenges import ChallengeAnswered, ChallengeMade, ContestOpened
from ledger.rules.falkenstein.claims import (
    BlindCard,
    Counts,
    Fits,
    Outcome,
    OutcomeRow,
    OutcomeTable,
    Total,
    Unrepeated,
    WasPush,
)
from ledger.rules.falkenstein.decks import (
    CardDrawn,
    DeckShuffled,
    EventDrawn,
    HandDealt,
    owed_decks,
)
from ledger.rules.falkenstein.paper import HandReported
from ledger.rules.falkenstein.proving import FalkensteinProving
from ledger.rules.falkenstein.sheets import SHEETS, Added, Changed
from ledger.rules.falkenstein.slips import ChallengeReported, ContestReported
from ledger.rules.falkenstein.state import MAIN, Falkenstein
from ledger.rules.falkenstein.voids import VoidEntry
from ledger.rules.names import fold
from ledger.rules.ruleset import Option, Ruleset

RULESET = Ruleset(
    "falkenstein",
    2,
    state=Falkenstein,
    commands=(
        *COMMON,
        *(
            Added,
            Changed,
            DeckShuffled,
            HandDealt,
            CardDrawn,
            EventDrawn,
            ChallengeMade,
            ContestOpened,
            ChallengeAnswered,
            HandReported,
            ChallengeReported,
            ContestReported,
        ),
        *(CardBanked, ActionsSubmitted, *ON_A_LIST, VoidEntry),
    ),
    claims=(Total, Outcome, WasPush, Counts, Fits, BlindCard, OutcomeTable, OutcomeRow, Unrepeated),
    options={
        "hand-size": Option(4, range(1, limits.HAND + 1)),
        "max-fortune-cards": Option(None, range(1, limits.HAND + 1)),
        "unopposed-tie": Option("push", ("push", "failure")),
    },
    sheets=SHEETS,
    proving=FalkensteinProving(),
    shuffle=lambda state, name, renewed: DeckShuffled(fold(name or MAIN)),
    owed=owed_decks,
)
