"""What is live in a Falkenstein campaign."""

from typing import ClassVar

import msgspec

from ledger.chance.decks import Deck
from ledger.rules.falkenstein.values import ABILITIES
from ledger.rules.state import State

FORTUNE, EVENTS, MAIN = "fortune", "events", "main"


class Hand(msgspec.Struct):
    who: int
    dealt: int
    cards: list[str]


class Banked(msgspec.Struct):
    who: int
    at: int
    card: str
    used: bool = False


class Submission(msgspec.Struct):
    who: int
    at: int
    resolved: int = 0
    replaced: list[tuple[int, int]] = []  # The `who` and `at` of lists that a void may bring back.


class Falkenstein(State):
    """Hands, banked cards and submissions belong to a player, so `Character.holder` keys them."""

    BLIND_CARDS: ClassVar[bool] = True

    suits: dict[str, str] = msgspec.field(default_factory=ABILITIES.copy)
    ranks: dict[int, dict[str, str]] = {}
    random_decks: list[str] = msgspec.field(default_factory=lambda: [MAIN])
    hands: dict[str, Hand] = {}
    waiting: dict[int, int] = {}  # Open challenges and contests, and who has to answer each.
    banked: dict[str, Banked] = {}
    submissions: dict[str, Submission] = {}
    had_event: dict[int, int] = {}
    events_served: int = 0  # From the live event deck.

    def session_opened(self) -> None:
        self.rulings -= set(self.had_event.values())
        self.decks, self.banked, self.had_event = {}, {}, {}

    def session_closed(self) -> None:
        self.hands, self.submissions = {}, {}

    def unanswered(self) -> list[int]:
        return [*self.asks, *self.waiting]

    def awaits_event(self, who: int) -> bool:
        between = bool(self.session) and not self.open
        return between and not self.characters[who].npc and who not in self.had_event

    def is_settling(self) -> bool:
        unruled = not self.rulings.isdisjoint(self.had_event.values())
        return unruled or not all(one.resolved for one in self.submissions.values())

    def own_deck(self, who: int) -> Deck | None:
        """Tonight's Fortune deck of this character's player, if they have one of their own."""
        holder, everyone = self.characters[who].holder, self.characters
        own = [d for d in self.decks.values() if d.owner and everyone[d.owner].holder == holder]
        return max(own, key=lambda deck: deck.at, default=None)

    @property
    def hand_size(self) -> int:
        return int(self.options["hand-size"])

    def holder(self, who: int) -> str:
        return self.character(who).holder

    def without_hand(self) -> list[int]:
        """For each player who lacks a hand, the first character; the first keyed one, if any."""
        chosen: dict[str, int] = {}
        for character in self.player_characters():
            if (holder := character.holder) not in self.hands:
                first = chosen.setdefault(holder, character.id)
                if first != character.id and self.seat_of(character.id) and not self.seat_of(first):
                    chosen[holder] = character.id
        return list(chosen.values())
