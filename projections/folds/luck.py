"""Gathering each character's dice and cards from the log, as far as the viewer sees them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.chance.cards import CODES, Card
from ledger.chance.decks import card_ref
from ledger.chance.sealed import Sealed
from ledger.rules.common.corrections import EntryVoided
from ledger.rules.common.requests import RequestRefused
from ledger.rules.events import Share
from ledger.rules.past import deck_of
from projections.folds.fold import Fold
from projections.games.common.game import Game
from projections.games.common.luck import Cards, Dealt, Dice, Rolled
from projections.history import Step
from projections.teller import Teller

_ONE_PACK = tuple(CODES.values())


class Kind(NamedTuple):
    """What is looked at together. `sealed` draws are seen only if someone chose to open them."""

    name: str  # The game's name for the kind of die or deck.
    reported: bool = False
    sealed: bool = False


@dataclass(frozen=True)
class Source:
    """A deck, and all the cards that it could have given."""

    deck: str
    cards: tuple[Card, ...] = field(compare=False)


@dataclass
class Seen:
    dice: Counter[int] = field(default_factory=Counter)
    cards: defaultdict[Source, list[Card]] = field(default_factory=lambda: defaultdict(list))
    unseen: int = 0


@dataclass
class Draws:
    """One character's, or the whole table's."""

    seen: defaultdict[Kind, Seen] = field(default_factory=lambda: defaultdict(Seen))
    voided: list[int] = field(default_factory=list)
    redone: list[int] = field(default_factory=list)
    refused: list[int] = field(default_factory=list)
    idle: list[int] = field(default_factory=list)


class _Draw(NamedTuple):
    who: int
    chance: Sequence[Rolled | Dealt] = ()
    shares: Sequence[Share] = ()  # Those that hide its chance.
    reported: bool = False
    aimless: bool = False
    refused: bool = False
    redone: bool = False  # It repeats a draw that is counted already.


class Drawn(Fold):
    """Every use of chance, by its entry."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._draws: dict[int, _Draw] = {}
        self._voided: set[int] = set()
        self._stakes: dict[int, Sequence[int]] = {}  # The entries that each one gave stakes to.

    def _take(self, step: Step) -> None:
        event, body, luck = step.event, step.event.body, self.game.luck
        if luck.gives_stakes(event):
            self._stakes[event.seq] = event.cites()
        if isinstance(body.command, EntryVoided):
            self._voided.add(body.command.entry)
            self._stakes.pop(body.command.entry, None)
        if (who := event.drawer) is None:
            return
        if isinstance(body.command, RequestRefused):
            self._draws[event.seq] = _Draw(who, refused=True)
        elif body.redo:
            self._draws[event.seq] = _Draw(who, redone=True)
        else:
            shares = [share for share in body.shares if share.kind in ("card", "event", "blind")]
            reported = body.draw is None
            aimless = not reported and luck.is_aimless(event)
            self._draws[event.seq] = _Draw(who, luck.drawn(event), shares, reported, aimless)

    def read(
        self, teller: Teller, is_told: Callable[[Share], bool]
    ) -> tuple[Draws, dict[int, Draws]]:
        """The table's draws, and each character's. `is_told` is the viewer's."""
        table, everyone = Draws(), defaultdict[int, Draws](Draws)
        mattered = {seq for cited in self._stakes.values() for seq in cited}
        sources: dict[str, Source] = {}
        for seq, draw in self._draws.items():
            both, voided = (table, everyone[draw.who]), seq in self._voided
            for draws in both:
                draws.voided += [seq] * voided
                draws.refused += [seq] * draw.refused
                draws.redone += [seq] * draw.redone
                draws.idle += [seq] * (draw.aimless and seq not in mattered)
            if draw.reported and voided:  # It was mistyped.
                continue
            for chance in draw.chance:
                kind = Kind(chance.kind, draw.reported, not all(map(is_told, draw.shares)))
                seen = [draws.seen[kind] for draws in both]
                match chance, self.game.luck.measure(chance.kind):
                    case Rolled() as rolled, Dice() as dice:
                        _add_dice(rolled, dice, seen, teller)
                    case Dealt(deck=None) as dealt, Cards():
                        # Nobody knows what a real deck still held, so it counts as a whole one.
                        _add_cards(dealt, Source(f"#{seq}", _ONE_PACK), seen, teller)
                    case Dealt(deck=str(deck)) as dealt, Cards() as cards:
                        if deck not in sources:
                            sources[deck] = _source(deck, cards, teller)
                        _add_cards(dealt, sources[deck], seen, teller)
                    case _:
                        raise TypeError(f"The measure of “{chance.kind}” does not fit its draws.")
        return table, everyone


def _add_dice(rolled: Rolled, dice: Dice, both: list[Seen], teller: Teller) -> None:
    faces = teller.value(rolled.faces, list) if isinstance(rolled.faces, Sealed) else rolled.faces
    faces = rolled.among(faces) if faces and rolled.among else faces
    known = faces is not None and all(type(face) is int and face in dice.faces for face in faces)
    for seen in both:
        if known:
            seen.dice.update(faces)
        else:
            seen.unseen += rolled.number


def _source(deck: str, cards: Cards, teller: Teller) -> Source:
    place = deck_of(teller.past, card_ref(deck, 0))
    assert place is not None
    whole = map(place[0].card, range(len(place[0].by_card)))
    return Source(deck, tuple(card for card in whole if not cards.left_out(card)))


def _add_cards(dealt: Dealt, source: Source, both: list[Seen], teller: Teller) -> None:
    for card in map(teller.card, dealt.refs):
        for seen in both:
            if card is None or card not in source.cards:
                seen.unseen += 1
            else:
                seen.cards[source].append(card)
