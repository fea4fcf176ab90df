"""How far the host could have steered a draw. Computed by each checker; never in the log."""

from typing import Literal

import msgspec

from ledger.chance.decks import Deck
from ledger.chance.lanes import Draw, Lane

GradeName = Literal["joint", "cut", "dealer", "reported"]
GRADES: tuple[GradeName, ...] = ("joint", "cut", "dealer", "reported")

REASONS = {
    "uncut": "no player's word had cut its lane",
    "late-commitment": "its lane or deck was committed after the player's contribution",
    "passed-over": "it passed over a card that was taken after the player last saw the log",
    "redo": "it corrects an earlier draw whose result was already known",
}


class Grade(msgspec.Struct, frozen=True, gc=False):
    name: GradeName
    reason: str = ""  # For `dealer`: a key of REASONS.
    committed: int = 0  # The entry of the latest commitment that the draw depends on.


def grade_draw(campaign: str, draw: Draw, lane: Lane, deck: Deck | None, seen: int) -> Grade:
    """Grade a draw from the state just before it. `seen` is the size of a request's head."""
    committed = max(lane.at, deck.at if deck else 0)
    if not draw.contribution:
        return Grade("dealer", "uncut", committed)
    if committed >= (seen if lane.theirs else lane.word_at):
        return Grade("dealer", "late-commitment", committed)
    if not lane.theirs:
        return Grade("cut", "", committed)
    if deck and any(
        deck.taken.get(slot, 0) >= seen for slot in draw.passed_over(campaign, deck.size)
    ):
        return Grade("dealer", "passed-over", committed)
    return Grade("joint", "", committed)
