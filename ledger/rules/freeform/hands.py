"""Cards that leave a hand: played, discarded, or given to another character."""

from collections.abc import Sequence
from typing import ClassVar

from ledger import limits
from ledger.errors import Refused
from ledger.log.canonical import Int, Record
from ledger.rules.command import Command
from ledger.rules.freeform.state import Freeform
from ledger.rules.names import check_number, check_text
from ledger.rules.table import Table


class Held(Record):
    """For each card, the entry that had brought it into the hand."""

    since: list[Int]


def not_in_hand(state: Freeform, who: int) -> Refused:
    name = state.characters[who].name
    return Refused(
        "not-in-hand", f'{name} does not hold that. See `fairdeal show hands --as "{name}"`.'
    )


class FromHand(Command[Freeform, Held]):
    RESULT: ClassVar[type] = Held
    VOIDABLE: ClassVar[bool] = True

    who: Int
    refs: list[str]
    purpose: str = ""

    def decide(self, state: Freeform, table: Table) -> Held:
        state.character(self.who, or_retired=True)  # Or their cards could never come back.
        check_text(self.purpose)
        check_number(len(self.refs), 1, limits.CARDS_AT_ONCE, "The number of cards")
        hand = state.hands.get(self.who, {})
        if len(hand.keys() & self.refs) < len(self.refs):
            raise not_in_hand(state, self.who)
        self._pass_on(state, table)
        return Held([hand[ref] for ref in self.refs])

    def _pass_on(self, state: Freeform, table: Table) -> None:
        for ref in self.refs:
            table.open(ref)

    def evolve(self, state: Freeform, result: Held, seq: int) -> None:
        state.take(self.who, self.refs)

    def cites(self, result: Held) -> Sequence[int]:
        return sorted(set(result.since))

    def characters(self, result: Held) -> Sequence[int]:
        return (self.who,)

    def actor(self, state: Freeform) -> int:
        return self.who

    def cards(self) -> Sequence[str]:
        return self.refs


class CardsPlayed(FromHand):
    TYPE: ClassVar[str] = "cards.played"

    def has_outcome(self, result: Held) -> bool:
        return True


class CardsDiscarded(FromHand):
    TYPE: ClassVar[str] = "cards.discarded"


class CardsGiven(FromHand, kw_only=True):
    """A hidden card stays hidden from all but the two of them and the GMs."""

    TYPE: ClassVar[str] = "cards.given"

    to: Int

    def _pass_on(self, state: Freeform, table: Table) -> None:
        if state.character(self.to).id == self.who:
            raise Refused("same-character", "They hold that already. Name another with --to.")
        for ref in self.refs:
            table.share(ref, "card", (self.to,))

    def evolve(self, state: Freeform, result: Held, seq: int) -> None:
        super().evolve(state, result, seq)
        state.put(self.to, dict.fromkeys(self.refs, seq))

    def characters(self, result: Held) -> Sequence[int]:
        return (self.who, self.to)
