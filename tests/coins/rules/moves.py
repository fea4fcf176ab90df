"""What a user can ask for."""

from ledger.rules.moves.base import Move, for_players
from tests.coins.rules.tosses import Tossed


@for_players
class Toss(Move, frozen=True):
    name: str
    purpose: str = ""

    def _carry_out(self, desk):
        desk.step(Tossed(desk.who(self.name), self.purpose))
