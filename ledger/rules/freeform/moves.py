"""The moves of a freeform campaign."""

from collections.abc import Iterable, Sequence

from ledger.errors import Refused, Unreadable
from ledger.rules.freeform import decks, hands, pools
from ledger.rules.freeform.notation import Parser
from ledger.rules.freeform.packs import faces
from ledger.rules.freeform.rolls import DiceRolled
from ledger.rules.freeform.state import Freeform
from ledger.rules.freeform.typing_in import deck_named, held_cards, spelling
from ledger.rules.moves.base import Desk, EntryName, Move, for_players, listed
from ledger.rules.moves.common import check_lender, to_redo, void_for_redo, withdraw_ask


@for_players
class RollDice(Move, frozen=True):
    """An NPC's roll with an `opponent` waits for a link from that character's keyed player."""

    name: str
    expression: str
    blind: bool = False
    reported: Sequence[int] | None = None
    opponent: str | None = None
    redo: EntryName | None = None
    purpose: str = ""

    def _carry_out(self, desk: Desk) -> None:
        state = desk.game(Freeform)
        roll = command_of(self, state)
        if self.redo is not None:
            self._correct(desk, roll, self.redo)
        if self.opponent is not None:
            check_lender(state, self.opponent)
        if roll.blind and self.purpose:
            desk.warn("The dice of a blind roll are sealed, but anyone can read its purpose.")
        desk.step(roll)

    def _correct(self, desk: Desk, roll: DiceRolled, redo: EntryName) -> None:
        kind = DiceRolled.TYPE
        event = to_redo(desk, redo, lambda e: e.type == kind, kind, "roll to redo")
        if (before := withdraw_ask(desk, event, kind)) is None:
            if not isinstance(before := event.body.command, DiceRolled):
                raise Refused("bad-redo", f"#{event.seq} is no roll. Use `fairdeal void`.")
            void_for_redo(desk, event)
            roll.redo = event.seq
        roll.blind, roll.purpose = roll.blind or before.blind, roll.purpose or before.purpose
        if roll.opponent is None and desk.state.character(roll.who).npc:
            roll.opponent = before.opponent
        if roll.reported is None:
            roll.reported = before.reported


def command_of(move: RollDice, state: Freeform) -> DiceRolled:
    """The log holds a saved roll's dice and not its name, so that goes into the purpose."""
    who = state.find(move.name).id
    parser = Parser(move.expression, state.sheet(who))
    expression = parser.expression()
    expression.check()
    return DiceRolled(
        who,
        expression,
        move.blind,
        None if move.reported is None else list(move.reported),
        None if move.opponent is None else state.find(move.opponent).id,
        purpose=move.purpose or ", ".join(dict.fromkeys(parser.saved)),
    )


class AddDeck(Move, frozen=True):
    """`cards` is "standard", "jokers" or "tarot", or has a name for each copy of each card."""

    deck: str
    cards: str | Sequence[str] = "standard"

    def _carry_out(self, desk: Desk) -> None:
        state = desk.game(Freeform)
        desk.step(decks.DeckAdded(spelling(self.deck, state.packs), faces(self.cards)))


class DealCards(Move, frozen=True):
    """To the named, or to every player's character. They are hidden unless dealt `face_up`."""

    names: Sequence[str] = ()
    deck: str | None = None
    cards: int = 1
    face_up: bool = False
    purpose: str = ""

    def _carry_out(self, desk: Desk) -> None:
        state = desk.game(Freeform)
        deck, named = deck_named(state, self.deck), map(desk.who, listed(self.names))
        everyone = list(dict.fromkeys(named)) or [c.id for c in state.player_characters()]
        wanted = self.cards * len(everyone)
        if (left := decks.available(state, deck)) < wanted:
            raise decks.too_few(deck, left)
        if state.cut and not self.uncut and 0 < (free := state.decks[deck].free) < wanted:
            self._check_keyed(state, everyone, f"“{deck}” would run out after {free:,}")
        for who in everyone:
            hidden = not self.face_up
            desk.step(decks.CardsDrawn(who, deck, self.cards, hidden, purpose=self.purpose))

    def _check_keyed(self, state: Freeform, everyone: Iterable[int], cause: str) -> None:
        if self.absent or not all(map(state.seat_of, everyone)):
            raise Refused(
                "cut-needed",
                f"Session {state.session} was cut, but {cause}, and nobody has cut the next "
                "shuffle. Deal only those first, or go ahead with --uncut.",
            )


@for_players
class DrawCard(Move, frozen=True):
    """One card into the hand, or with `discard`, turned over and put aside."""

    name: str
    deck: str | None = None
    hidden: bool = False
    discard: bool = False
    purpose: str = ""

    def _carry_out(self, desk: Desk) -> None:
        who, deck = desk.who(self.name), deck_named(desk.game(Freeform), self.deck)
        desk.step(decks.CardsDrawn(who, deck, 1, self.hidden, self.discard, self.purpose))


@for_players
class PlayCards(Move, frozen=True):
    name: str
    cards: Sequence[str]
    purpose: str = ""

    def _carry_out(self, desk: Desk) -> None:
        who = desk.who(self.name)
        desk.step(hands.CardsPlayed(who, held_cards(desk, who, self.cards), self.purpose))


@for_players
class DiscardCards(Move, frozen=True):
    name: str
    cards: Sequence[str]
    purpose: str = ""

    def _carry_out(self, desk: Desk) -> None:
        who = desk.who(self.name)
        desk.step(hands.CardsDiscarded(who, held_cards(desk, who, self.cards), self.purpose))


@for_players
class GiveCards(Move, frozen=True):
    name: str
    cards: Sequence[str]
    to: str
    purpose: str = ""

    def _carry_out(self, desk: Desk) -> None:
        who, to = desk.who(self.name), desk.who(self.to)
        desk.step(hands.CardsGiven(who, held_cards(desk, who, self.cards), self.purpose, to=to))


class SetPool(Move, frozen=True):
    """Starts a pool, or sets it anew. None leaves a value or bound as it is.

    A new pool starts full, or else at its minimum.
    """

    name: str
    pool: str
    value: int | None = None
    max: int | None = None
    min: int | None = None
    purpose: str = ""

    def _carry_out(self, desk: Desk) -> None:
        state, who = desk.game(Freeform), desk.who(self.name)
        name = _pool_named(state, who, self.pool)
        old = state.pools.get(who, {}).get(name)
        least = (old.min if old else 0) if self.min is None else self.min
        most = (old.max if old else None) if self.max is None else self.max
        if (value := self.value) is None:
            value = max(old.value if old else least if most is None else most, least)
            value = value if most is None else min(value, most)
        desk.step(pools.PoolSet(who, name, value, least, most, self.purpose))


@for_players
class ChangePool(Move, frozen=True):
    """Spends from a pool, or gains."""

    name: str
    pool: str
    spend: int = 0
    gain: int = 0
    purpose: str = ""

    def _carry_out(self, desk: Desk) -> None:
        state, who = desk.game(Freeform), desk.who(self.name)
        if min(self.spend, self.gain) or not (self.spend or self.gain):
            raise Unreadable("bad-value", "Either spend or gain, by 1 or more.")
        name = _pool_named(state, who, self.pool)
        desk.step(pools.PoolChanged(who, name, self.gain - self.spend, self.purpose))


def _pool_named(state: Freeform, who: int, typed: str) -> str:
    """As this character has it, or else as another does, so that the table spells it one way."""
    everyone = (state.pools.get(who, {}), *state.pools.values())
    return spelling(typed, (name for held in everyone for name in held))
