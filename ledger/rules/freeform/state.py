"""What is live in a freeform campaign."""

from collections.abc import Collection
from typing import ClassVar

import msgspec

from ledger.chance.decks import Face, card_ref
from ledger.errors import Refused
from ledger.log.canonical import Int, Record
from ledger.rules.names import fold, nearest
from ledger.rules.state import State


def check_distinct(names: Collection[str]) -> None:
    """Or one deck, pool or number could pass for another."""
    if len(set(map(fold, names))) < len(names):
        raise Refused("name-taken", "That name is taken already. Choose another.")


class Pool(Record):
    """`since` is the entry that last set it."""

    value: Int
    since: Int
    min: Int = 0
    max: Int | None = None


class Pack(msgspec.Struct):
    """All the cards of one deck. `out` are those that were in hands when it was last shuffled."""

    cards: list[Face]
    out: list[str] = []
    ran_out: bool = False  # A draw took its last card while it had discards.


class Freeform(State):
    BLIND_ROLLS: ClassVar[bool] = True

    sheets: dict[int, dict[str, int | str]] = {}  # Named numbers, and the texts of saved rolls.
    pools: dict[int, dict[str, Pool]] = {}
    packs: dict[str, Pack] = {}
    hands: dict[int, dict[str, int]] = {}  # Each card, with the entry that brought it there.

    def sheet(self, who: int) -> dict[str, int | str]:
        return self.sheets[self.character(who).id]

    def pack(self, name: str) -> Pack:
        if name not in self.packs:
            raise Refused(
                "unknown-deck",
                f"No deck is called “{name}”.{nearest(name, self.packs)} "
                "`fairdeal deck add` makes one.",
            )
        return self.packs[name]

    def drawn(self, name: str) -> tuple[list[str], list[str]]:
        """Of the cards that are out of a deck: those in hands, and its discards."""
        deck, held = self.decks[name], {ref for hand in self.hands.values() for ref in hand}
        refs = [*self.packs[name].out, *(card_ref(deck.id, slot) for slot in sorted(deck.taken))]
        return [ref for ref in refs if ref in held], [ref for ref in refs if ref not in held]

    def take(self, who: int, refs: list[str]) -> None:
        for ref in refs:
            self.hands[who].pop(ref)
        if refs and not self.hands[who]:
            del self.hands[who]

    def put(self, who: int, cards: dict[str, int]) -> None:
        if cards:
            self.hands.setdefault(who, {}).update(cards)
