"""The moves that deal, draw and bank cards."""

from collections.abc import Sequence

from ledger.errors import Unreadable
from ledger.rules.common.sessions import need_session
from ledger.rules.falkenstein import actions, decks
from ledger.rules.falkenstein.paper import HandReported
from ledger.rules.falkenstein.state import MAIN, Falkenstein
from ledger.rules.falkenstein.typing_in import (
    held_cards,
    named_cards,
    packs_tonight,
)
from ledger.rules.moves.base import Desk, Move, for_players, listed
from ledger.rules.names import fold


class Deal(Move, frozen=True):
    """Fortune hands for the named, or for every player who lacks one.

    With `paper` they are printed cards, from so many `packs` shuffled together.
    """

    names: Sequence[str] = ()
    purpose: str = ""
    paper: bool = False
    packs: int | None = None

    def _carry_out(self, desk: Desk) -> None:
        state = desk.game(Falkenstein)
        if self.packs is not None and not self.paper:
            raise Unreadable("usage", "--packs goes with --paper.")
        need_session(state)
        packs = packs_tonight(state) if self.packs is None else self.packs
        named = {state.holder(who): who for who in map(desk.who, listed(self.names))}
        asked = {ask.who for ask in state.asks.values() if ask.type == decks.HandDealt.TYPE}
        for who in list(named.values()) or state.without_hand():
            if self.paper:
                desk.step(HandReported(who, packs, self.purpose))
            elif self.absent or who not in asked:
                desk.step(decks.HandDealt(who, self.purpose))


class Draw(Move, frozen=True):
    name: str
    deck: str = MAIN
    hidden: bool = False
    purpose: str = ""

    def _carry_out(self, desk: Desk) -> None:
        desk.game(Falkenstein)
        desk.step(decks.CardDrawn(desk.who(self.name), fold(self.deck), self.hidden, self.purpose))


class DrawEvents(Move, frozen=True):
    """A random event for every player character who has had none since the last night."""

    purpose: str = ""

    def _carry_out(self, desk: Desk) -> None:
        state = desk.game(Falkenstein)
        decks.need_interval(state, "Random events")
        for character in state.player_characters():
            if character.id not in state.had_event:
                desk.step(decks.EventDrawn(character.id, self.purpose))


@for_players
class Bank(Move, frozen=True):
    name: str
    card: str

    def _carry_out(self, desk: Desk) -> None:
        state = desk.game(Falkenstein)
        need_session(state)
        who, typed = desk.who(self.name), [self.card]
        paper = state.is_on_paper(who)
        cards = named_cards(desk, who, typed) if paper else held_cards(desk, who, typed, None)
        desk.step(actions.CardBanked(who, cards[0]))
