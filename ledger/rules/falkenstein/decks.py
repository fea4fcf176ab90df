"""F5, F6, F16 to F18: the Fortune deck, the random decks and the event deck."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from ledger import limits
from ledger.chance.cards import JOKERS, PACK
from ledger.chance.decks import Deck
from ledger.errors import Refused
from ledger.log.canonical import Added, Int, Record
from ledger.rules.command import Command, Needs
from ledger.rules.common.sessions import need_session
from ledger.rules.events import Body, Past, Stakes
from ledger.rules.falkenstein.claims import Counts
from ledger.rules.falkenstein.state import EVENTS, FORTUNE, MAIN, Falkenstein, Hand
from ledger.rules.falkenstein.values import is_redrawn
from ledger.rules.names import check_name, check_text, fold, nearest
from ledger.rules.table import Table

# A pack's eight 7s and 8s can cost 16 further cards, which leaves 36.
_EVENTS_PER_PACK = 36
_LATECOMERS = 4


class DeckShuffled(Command[Falkenstein, None]):
    """With `who`, it is one pack for the hand of that character's keyed player alone."""

    TYPE: ClassVar[str] = "deck.shuffled"
    HOUSEKEEPING: ClassVar[bool] = True

    name: str
    who: Added = 0

    def since(self) -> int:
        return 2 if self.who else 1

    def decide(self, state: Falkenstein, table: Table) -> None:
        if self.who:
            need_session(state)
            if self.name != FORTUNE or not _lacks_own_deck(state, self.who):
                raise Refused(
                    "deck-in-use", "A keyed player who waits for a hand gets one deck of their own."
                )
            table.shuffle(FORTUNE, _own_name(self.who), 1, JOKERS)
        elif self.name == FORTUNE:
            due = len(state.without_hand())
            _check_short(state, FORTUNE, due)
            need_session(state)
            cards = (due + max(_LATECOMERS, due // 4)) * state.hand_size
            table.shuffle(FORTUNE, FORTUNE, _packs(cards, PACK + JOKERS), JOKERS)
        elif self.name == EVENTS:
            due = sum(c.id not in state.had_event for c in state.player_characters())
            _check_short(state, EVENTS, due)
            table.shuffle(EVENTS, EVENTS, _packs(due, _EVENTS_PER_PACK), 0)
        else:
            check_name(self.name, "the deck")
            if self.name != fold(self.name):
                raise Refused("bad-name", "A deck's name is in plain lower case.")
            if self.name not in state.random_decks and len(state.random_decks) >= limits.DECKS:
                raise Refused("too-many", f"A campaign may have {limits.DECKS} random decks.")
            table.shuffle("random", self.name, 1, JOKERS)

    def evolve(self, state: Falkenstein, result: None, seq: int) -> None:
        if self.who:
            state.decks[_own_name(self.who)].owner = self.who
        elif self.name == EVENTS:
            state.events_served = 0
        elif self.name != FORTUNE and self.name not in state.random_decks:
            state.random_decks.append(self.name)

    def characters(self, result: None) -> Sequence[int]:
        return (self.who,) if self.who else ()

    def onlookers(self, result: None) -> Sequence[int] | None:
        return () if self.who else None

    def deals_to(self, state: Falkenstein, who: int) -> bool:
        if self.who:
            return state.characters[self.who].holder == state.characters[who].holder
        return self.name != FORTUNE or state.version == 1


def _own_name(who: int) -> str:
    return f"Fortune {who}"  # No random deck can have it, as theirs are in lower case.


def _lacks_own_deck(state: Falkenstein, who: int) -> bool:
    if state.holder(who) in state.hands or state.seat_of(who) is None:
        return False
    deck = state.own_deck(who)
    return deck is None or deck.free < state.hand_size


def _fortune_deck(state: Falkenstein, table: Table, who: int) -> Deck:
    if state.version == 1 or not table.for_player:
        return _live(state, FORTUNE)
    if (deck := state.own_deck(who)) is None or deck.free < state.hand_size:
        raise Needs(DeckShuffled(FORTUNE, who), "The GM has yet to shuffle your own Fortune deck.")
    return deck


def _check_short(state: Falkenstein, name: str, due: int) -> None:
    if _serves(state, name, max(due, 1)):
        raise Refused(
            "deck-in-use", f"The {name} deck is never reshuffled. Another comes when it runs short."
        )


def _packs(needed: int, each: int) -> int:
    return min(max(1, -(-needed // each)), limits.PACKS)


def _serves(state: Falkenstein, name: str, draws: int = 1) -> bool:
    """Whether the live deck of this name is good for so many more draws."""
    deck = state.decks.get(name)
    if deck is None:
        return False
    if name == EVENTS:
        return state.events_served + draws <= deck.size // PACK * _EVENTS_PER_PACK
    return deck.free >= draws * (state.hand_size if name == FORTUNE else 1)


def _live(state: Falkenstein, name: str) -> Deck:
    if not _serves(state, name):
        raise Needs(
            DeckShuffled(name), f"The {name} deck has run out, and the GM has to shuffle anew."
        )
    return state.decks[name]


def random_deck(state: Falkenstein, name: str) -> Deck:
    if name not in state.random_decks:
        raise Refused(
            "unknown-deck",
            f"No random deck is called “{name}”.{nearest(name, state.random_decks)} "
            "`fairdeal shuffle NAME` makes one.",
        )
    return _live(state, name)


def owed_decks(state: Falkenstein) -> Iterator[DeckShuffled]:
    """A night's decks; and any empty one if keyed players, who must see it first, may draw."""
    keyed = len(state.seats) > 1
    names = [FORTUNE, *state.random_decks, EVENTS] if state.open else state.random_decks * keyed
    for name in names:
        if name not in state.decks or (keyed and not _serves(state, name)):
            yield DeckShuffled(name)
    if keyed and state.open and state.version > 1:
        lacking = (who for who in state.without_hand() if _lacks_own_deck(state, who))
        yield from (DeckShuffled(FORTUNE, who) for who in lacking)


class Cards(Record):
    cards: list[str]


def check_undealt(state: Falkenstein, who: int) -> None:
    need_session(state)
    if hand := state.hands.get(state.holder(who)):
        raise Refused(
            "already-dealt",
            f"{state.character(who).name} got a hand at #{hand.dealt}, and hands are "
            "never refilled. The next comes with the next session.",
        )


class HandDealt(Command[Falkenstein, Cards]):
    TYPE: ClassVar[str] = "hand.dealt"
    PER_PLAYER: ClassVar[bool] = True
    RESULT: ClassVar[type] = Cards

    who: Int
    purpose: str = ""

    def decide(self, state: Falkenstein, table: Table) -> Cards:
        check_undealt(state, self.who)
        check_text(self.purpose)
        cards = table.draw(self.who, _fortune_deck(state, table, self.who), state.hand_size)
        for ref in cards:
            table.share(ref, "card", (self.who,))
        return Cards(cards)

    def evolve(self, state: Falkenstein, result: Cards, seq: int) -> None:
        state.hands[state.characters[self.who].holder] = Hand(self.who, seq, list(result.cards))

    def characters(self, result: Cards) -> Sequence[int]:
        return (self.who,)

    def parties(self, past: Past) -> Sequence[int]:
        return (self.who,)

    def asked_of(self) -> int:
        return self.who

    def cards_at_stake(self, state: Falkenstein) -> tuple[str, int]:
        return FORTUNE, state.hand_size

    def name_secret(self, body: Body, ref: str) -> tuple[str, int] | None:
        return ("Fortune card", self.who) if ref in body.result.cards else None

    def still_due(self, state: Falkenstein) -> bool:
        return state.open and state.holder(self.who) not in state.hands


class CardDrawn(Command[Falkenstein, Cards]):
    TYPE: ClassVar[str] = "card.drawn"
    RESULT: ClassVar[type] = Cards
    VOIDABLE: ClassVar[bool] = True

    who: Int
    deck: str = MAIN
    hidden: bool = False
    purpose: str = ""

    def decide(self, state: Falkenstein, table: Table) -> Cards:
        state.character(self.who)
        check_text(self.purpose)
        [ref] = table.draw(self.who, random_deck(state, self.deck), 1)
        if self.hidden:
            table.share(ref, "card", (self.who,))
        else:
            table.open(ref)
        return Cards([ref])

    def characters(self, result: Cards) -> Sequence[int]:
        return (self.who,)

    def actor(self, state: Falkenstein) -> int:
        return self.who

    def audience(self, result: Cards) -> Sequence[int] | None:
        return (self.who,) if self.hidden else None

    def audience_if_asked(self, past: Past) -> Sequence[int] | None:
        return self.audience(Cards([]))

    def has_outcome(self, result: Cards) -> bool:
        return True

    def parties(self, past: Past) -> Sequence[int]:
        return (self.who,)

    def asked_of(self) -> int:
        return self.who

    def cards_at_stake(self, state: Falkenstein) -> tuple[str, int]:
        return "random", 1


class RandomEvent(Record):
    cards: list[str]
    discarded: list[str] = []


def need_interval(state: Falkenstein, what: str) -> None:
    if state.open or not state.session:
        raise Refused(
            "not-between-nights",
            f"{what} come between nights. Play one, and end it with `fairdeal session close`.",
        )


class EventDrawn(Command[Falkenstein, RandomEvent]):
    TYPE: ClassVar[str] = "event.drawn"
    RESULT: ClassVar[type] = RandomEvent
    VOIDABLE: ClassVar[bool] = True

    who: Int
    purpose: str = ""

    def decide(self, state: Falkenstein, table: Table) -> RandomEvent:
        need_interval(state, "Random events")
        check_text(self.purpose)
        character = state.character(self.who)
        if character.npc or self.who in state.had_event:
            raise Refused(
                "no-event-due", f"{character.name} is due no event before the next night."
            )
        deck = _live(state, EVENTS)
        cards = table.draw_on(self.who, deck, Stakes(deck=deck.id, cards=1))
        event, owed = RandomEvent([]), 1
        while owed:
            ref = next(cards)
            if table.open_if(ref, is_redrawn):
                event.discarded.append(ref)
                owed += 1
            else:
                table.share(ref, "event")
                table.affirm(Counts(ref), Refused("wrong-claim", "A 7 or 8 was not discarded."))
                event.cards.append(ref)
                owed -= 1
        return event

    def evolve(self, state: Falkenstein, result: RandomEvent, seq: int) -> None:
        state.had_event[self.who] = seq
        state.events_served += 1
        state.rulings.add(seq)

    def characters(self, result: RandomEvent) -> Sequence[int]:
        return (self.who,)

    def parties(self, past: Past) -> Sequence[int]:
        return (self.who,)

    def audience(self, result: RandomEvent) -> Sequence[int]:
        return ()

    def has_outcome(self, result: RandomEvent) -> bool:
        return True

    def awaits_ruling(self, result: RandomEvent) -> bool:
        return True
