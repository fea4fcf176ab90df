"""Freeform. Its first version is 2, which is what the common rules call today's."""

from ledger.rules.common.commands import COMMON
from ledger.rules.freeform.decks import CardsDrawn, DeckAdded, DeckShuffled, owed_decks
from ledger.rules.freeform.hands import CardsDiscarded, CardsGiven, CardsPlayed
from ledger.rules.freeform.lasting import holdings
from ledger.rules.freeform.pools import PoolChanged, PoolSet
from ledger.rules.freeform.proving import FreeformProving
from ledger.rules.freeform.rolls import BlindRoll, DiceRolled
from ledger.rules.freeform.sheets import SHEETS, Added, Changed
from ledger.rules.freeform.state import Freeform
from ledger.rules.freeform.typing_in import deck_named
from ledger.rules.freeform.voids import VoidEntry
from ledger.rules.ruleset import Ruleset


def _shuffle(state: Freeform, name: str | None, renewed: bool) -> DeckShuffled | None:
    """Without a name, new lanes may be all that was wanted."""
    if name is None and (renewed or len(state.packs) != 1):
        return None
    return DeckShuffled(deck_named(state, name))


RULESET = Ruleset(
    "freeform",
    2,
    state=Freeform,
    commands=(
        *COMMON,
        *(Added, Changed, DiceRolled, PoolSet, PoolChanged, VoidEntry),
        *(DeckAdded, DeckShuffled, CardsDrawn, CardsPlayed, CardsDiscarded, CardsGiven),
    ),
    claims=(BlindRoll,),
    options={},
    sheets=SHEETS,
    proving=FreeformProving(),
    shuffle=_shuffle,
    owed=owed_decks,
    holdings=holdings,
)
