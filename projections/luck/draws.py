"""Gathering each character's dice and cards from the log, as far as the viewer sees them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.chance.cards import JOKERS, PACK, Card
from ledger.chance.decks import card_ref
from ledger.rules.common.corrections import EntryVoided, RulingGiven
from ledger.rules.common.requests import RequestRefused
from ledger.rules.dicepool.rolls import DiceRolled
from ledger.rules.dicepool.willpower import WillpowerSpent
from ledger.rules.events import Event, Share
from ledger.rules.falkenstein import values
from ledger.rules.falkenstein.decks import CardDrawn, EventDrawn
from ledger.rules.past import citing, deck_of, is_void
from projections.games.dicepool import dice_of
from projections.teller import Teller
from projections.viewer import Viewer


class Kind(NamedTuple):
    """What is looked at together. `sealed` draws are seen only if someone chose to open them."""

    name: str  # "dice", or the kind of deck.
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


_ONE_PACK = tuple(map(Card, range(PACK + JOKERS)))


def gather(view: Viewer) -> tuple[Draws, dict[int, Draws]]:
    """The table's draws, and each character's."""
    teller, table = view.teller, Draws()
    everyone: dict[int, Draws] = defaultdict(Draws)
    sources: dict[str, Source] = {}
    for step in view.walk(0, view.log.size):
        event, body = step.event, step.event.body
        if isinstance(body.command, EntryVoided):
            if (who := teller.past.event(body.command.entry).drawer) is not None:
                for draws in (table, everyone[who]):
                    draws.voided.append(body.command.entry)
        elif (who := event.drawer) is not None:
            both = (table, everyone[who])
            if isinstance(body.command, RequestRefused):
                for draws in both:
                    draws.refused.append(event.seq)
            elif body.redo:  # It repeats a draw that is counted already.
                for draws in both:
                    draws.redone.append(event.seq)
            elif body.draw or not is_void(teller.past, event.seq):  # A voided report was mistyped.
                _count(event, view, sources, both)
    return table, everyone


def _count(event: Event, view: Viewer, sources: dict[str, Source], both: tuple[Draws, ...]) -> None:
    body, teller = event.body, view.teller
    reported, sealed = body.draw is None, not all(map(view.is_told, _chance_shares(event)))
    if body.draw and _is_idle(event, teller):
        for draws in both:
            draws.idle.append(event.seq)
    if isinstance(body.command, DiceRolled):
        dice = dice_of(body.result, teller)
        for draws in both:
            seen = draws.seen[Kind("dice", reported, sealed)]
            seen.dice.update(dice or ())
            seen.unseen += body.result.pool * (dice is None)
    elif body.draw and body.draw.deck and body.draw.slots:
        deck, events = body.draw.deck, isinstance(body.command, EventDrawn)
        refs = body.result.cards if events else [card_ref(deck, s) for s in body.draw.slots]
        if deck not in sources:
            sources[deck] = _source(refs[0], events, teller)
        _add(Kind(deck.rpartition("-")[0], False, sealed), sources[deck], refs, teller, both)
    elif reported:
        # Nobody knows what a real deck still held, so each card counts as from a whole one.
        refs = [share.ref for share in _chance_shares(event)]
        _add(Kind("random", True, sealed), Source(f"#{event.seq}", _ONE_PACK), refs, teller, both)


def _chance_shares(event: Event) -> list[Share]:
    return [share for share in event.body.shares if share.kind in ("card", "event", "blind")]


def _source(ref: str, events: bool, teller: Teller) -> Source:
    place = deck_of(teller.past, ref)
    assert place is not None
    cards = map(place[0].card, range(len(place[0].by_card)))
    return Source(place[0].deck, tuple(c for c in cards if not (events and values.is_redrawn(c))))


def _add(
    kind: Kind, source: Source, refs: list[str], teller: Teller, both: tuple[Draws, ...]
) -> None:
    for card in map(teller.card, refs):
        for draws in both:
            if card is None or card not in source.cards:
                draws.seen[kind].unseen += 1
            else:
                draws.seen[kind].cards[source].append(card)


def _is_idle(event: Event, teller: Teller) -> bool:
    """No purpose, and nothing in the log rests on it: such a draw could just use up a result."""
    command = event.body.command
    if isinstance(command, DiceRolled):
        plain = command.check is None and not command.fear
    else:
        plain = isinstance(command, CardDrawn)
    if not plain or getattr(command, "purpose", "").strip():
        return False
    later = (other.body.command for other in citing(teller.past, event.seq))
    return not any(isinstance(other, RulingGiven | WillpowerSpent) for other in later)
