"""What is live in a Falkenstein campaign."""

from collections.abc import Iterator
from typing import ClassVar

import msgspec

from ledger.chance.cards import ON_PAPER
from ledger.chance.decks import Deck
from ledger.rules.falkenstein.values import ABILITIES
from ledger.rules.state import State

FORTUNE, EVENTS, MAIN = "fortune", "events", "main"


class Hand(msgspec.Struct):
    who: int
    dealt: int
    cards: list[str]
    packs: int = 0  # Only a hand on paper has any: those that it was dealt from.
    named: list[str] = []  # The cards that have left a hand on paper.

    def take(self, refs: list[str]) -> None:
        if self.packs:
            self.cards, self.named = self.cards[len(refs) :], self.named + refs
        else:
            self.cards = [ref for ref in self.cards if ref not in refs]

    def take_back(self, refs: list[str]) -> None:
        self.cards += [ON_PAPER] * len(refs) if self.packs else refs
        for ref in refs if self.packs else ():
            self.named.remove(ref)


class Banked(msgspec.Struct):
    who: int
    at: int
    card: str
    used: bool = False


class Submission(msgspec.Struct):
    who: int
    at: int
    resolved: int = 0  # The GM's entries that stand: checks, answers in words, and its closing.
    replaced: list[tuple[int, int]] = []  # The `who` and `at` of lists that a void may bring back.
    checks: list[int] = []  # From version 2 on.
    closed: int = 0  # The entry that closed it.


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
        return unruled or bool(self.open_lists())

    def loose_ends(self) -> Iterator[str]:
        waiting = self.waiting | {at: ask.who for at, ask in self.asks.items()}
        if waiting:
            yield f"Not answered, and still waiting after the night: {self._entries(waiting)}."
        if bankers := ", ".join(self.characters[who].name for who in self.could_bank()):
            yield f"Banking ends with the night. Holding cards, but none banked: {bankers}."
        if lists := {one.at: one.who for one in self.open_lists()}:
            yield f"Unfinished actions, which lapse with the night: {self._entries(lists)}."

    def _entries(self, whose: dict[int, int]) -> str:
        return ", ".join(f"#{at} ({self.characters[whose[at]].name})" for at in sorted(whose))

    def could_bank(self) -> list[int]:
        """A character of each player who holds a card, and has banked none."""
        left = {holder for holder, hand in self.hands.items() if hand.cards} - set(self.banked)
        return self._one_each(left)

    def without_list(self) -> list[int]:
        """Between nights, a character of each player who has sent no actions."""
        if self.open or not self.session:
            return []
        return self._one_each({c.holder for c in self.characters.values()} - set(self.submissions))

    def _one_each(self, holders: set[str]) -> list[int]:
        first = {c.holder: c.id for c in reversed(self.player_characters()) if c.holder in holders}
        return sorted(first.values())

    def is_finished(self, submission: Submission) -> bool:
        """Version 1 has no closing, so there a list is done with once any of it is resolved."""
        return bool(submission.closed if self.version > 1 else submission.resolved)

    def open_lists(self) -> list[Submission]:
        return [one for one in self.submissions.values() if not self.is_finished(one)]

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

    def is_on_paper(self, who: int) -> bool:
        hand = self.hands.get(self.characters[who].holder)
        return hand is not None and hand.packs > 0

    def without_hand(self) -> list[int]:
        """For each player who lacks a hand, the first character; the first keyed one, if any."""
        chosen: dict[str, int] = {}
        for character in self.player_characters():
            if (holder := character.holder) not in self.hands:
                first = chosen.setdefault(holder, character.id)
                if first != character.id and self.seat_of(character.id) and not self.seat_of(first):
                    chosen[holder] = character.id
        return list(chosen.values())
