"""F19: a hand of printed cards, which the ledger learns only as they are played."""

from collections.abc import Sequence
from typing import ClassVar

from ledger import limits
from ledger.chance.cards import ON_PAPER
from ledger.chance.sealed import Sealed
from ledger.errors import Refused
from ledger.log.canonical import Int
from ledger.rules.command import Command
from ledger.rules.events import Past
from ledger.rules.falkenstein.claims import Unrepeated
from ledger.rules.falkenstein.decks import check_undealt
from ledger.rules.falkenstein.state import Falkenstein, Hand
from ledger.rules.names import check_number, check_text
from ledger.rules.table import Table


class HandReported(Command[Falkenstein, None]):
    """`packs` is how many printed packs were shuffled together."""

    TYPE: ClassVar[str] = "hand.reported"
    PER_PLAYER: ClassVar[bool] = True
    VOIDABLE: ClassVar[bool] = True

    who: Int
    packs: Int
    purpose: str = ""

    def since(self) -> int:
        return 2

    def decide(self, state: Falkenstein, table: Table) -> None:
        check_undealt(state, self.who)
        check_text(self.purpose)
        check_number(self.packs, 1, limits.PACKS, "The number of packs")
        table.report(self.who)

    def evolve(self, state: Falkenstein, result: None, seq: int) -> None:
        hand = Hand(self.who, seq, [ON_PAPER] * state.hand_size, self.packs)
        state.hands[state.characters[self.who].holder] = hand

    def characters(self, result: None) -> Sequence[int]:
        return (self.who,)

    def parties(self, past: Past) -> Sequence[int]:
        return (self.who,)


def check_untouched(state: Falkenstein, who: int, dealt: int) -> None:
    """A deal on paper can be voided only so long as that refills no hand."""
    hand = state.hands.get(state.characters[who].holder)
    if hand is None or hand.dealt != dealt:
        raise Refused("not-voidable", f"The night of #{dealt} is over, so that hand stands.")
    if hand.named:
        raise Refused(
            "entry-in-use",
            f"Cards from the hand of #{dealt} were played or banked. Void those entries first.",
        )


def in_packs(packs: int) -> str:
    return "one pack" if packs == 1 else f"{packs} packs"


def lay_down(state: Falkenstein, table: Table, who: int, cards: Sequence[Sealed]) -> list[str]:
    """Take the GM's word for cards from a paper hand, if a hand could have held them."""
    name, hand = state.character(who).name, state.hands.get(state.holder(who))
    if not (cards and hand and hand.packs):
        raise Refused("not-in-hand", f"{name} has no hand on paper, or names no card from it.")
    if len(cards) > len(hand.cards):
        raise Refused(
            "not-in-hand",
            f"{name} has {len(hand.cards)} of {state.hand_size} paper cards left. "
            "`fairdeal log --character NAME` shows where the others went.",
        )
    table.report(who)
    for card in cards:
        table.hide(card, "card", (who,))
    refs = [card.sealed for card in cards]
    if len(named := [*hand.named, *refs]) > hand.packs:
        repeated = Refused(
            "card-repeated",
            f"{name}'s hand cannot hold that card again: it was dealt from {in_packs(hand.packs)}. "
            "`fairdeal log --card CARD --gm` shows where it was played.",
        )
        table.affirm(Unrepeated(named, hand.packs), repeated)
    return refs
