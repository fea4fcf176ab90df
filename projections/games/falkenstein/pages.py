"""Falkenstein's cards on the table and in a handout."""

from collections.abc import Iterable, Sequence

from ledger.chance.cards import CODES, Card
from ledger.rules.events import Event
from ledger.rules.falkenstein import actions, decks, values
from ledger.rules.falkenstein.state import Falkenstein
from ledger.rules.falkenstein.trials import Side, TrialCommand
from ledger.rules.state import Character
from projections.games.common.pages import Pages, whose
from projections.games.falkenstein.results import score_of
from projections.games.falkenstein.sentences import card_values, ranks_of
from projections.pieces import (
    Hand,
    Handout,
    PlayingCard,
    Row,
    Scene,
    Sheet,
    Spot,
    Total,
    Trait,
    Traits,
    Worth,
)
from projections.teller import Teller, codes, counted


class FalkensteinPages(Pages):
    layout = "hands"
    legend = ("success", "push", "failure")
    footnote = (
        "Under a card: what it adds in suit / off suit. Cards that were opened later lie face up."
    )

    def cards(self) -> dict[str, list[Worth]]:
        return {card.code: _worth(card) for card in CODES.values()}

    def scene(self, event: Event, teller: Teller) -> Scene | None:
        match command := event.body.command:
            case TrialCommand():
                return _trial(event, teller)
            case decks.EventDrawn():
                return _random_event(event.body.result, teller)
            case decks.HandDealt() | decks.CardDrawn():
                cards = _laid(event.body.result.cards, teller)
                return Scene([Spot([*cards], teller.name(command.who))])
            case actions.CardBanked():
                return Scene([Spot([*_laid([command.ref], teller)], teller.name(command.who))])
        return super().scene(event, teller)

    def handout(
        self, state: Falkenstein, characters: Sequence[Character], teller: Teller
    ) -> Handout:
        holder = characters[0].holder
        hand, banked = state.hands.get(holder), state.banked.get(holder)
        none = "You hold no hand now. One is dealt when a night begins."
        held = codes(map(teller.card, hand.cards if hand else ()))
        rows = [Row("Your Fortune cards", held, "You have none left tonight." if hand else none)]
        if hand and hand.packs:
            left = f"By the GM's word, {counted(len(hand.cards), 'card is', 'cards are')} left."
            rows = [Row("Your Fortune cards", [], f"They are on paper, and unchecked. {left}")]
        if banked and not banked.used:
            rows.append(
                Row("Banked for your out-of-game actions", codes([teller.card(banked.card)]))
            )
        sheets = [
            Sheet(f"{whose(one, characters)} sheet", _abilities(state, one.id, teller))
            for one in characters
        ]
        return Handout([Hand(rows), *sheets], proves=hand.dealt if hand else None)


def _worth(card: Card) -> list[Worth]:
    own, other = card_values(card)
    if own == other:
        return [Worth(own, "in any suit")]
    return [Worth(own, f"in {card.suit}"), Worth(other, "off suit")]


def _laid(refs: Iterable[str], teller: Teller) -> list[PlayingCard]:
    return [PlayingCard(code) for code in codes(map(teller.card, refs))]


def _trial(event: Event, teller: Teller) -> Scene:
    def spot(side: Side, ability: str | None, total: int | None) -> Spot:
        return Spot(
            [*_laid(side.cards, teller), Total(total)], str(ability or ""), teller.name(side.who)
        )

    seen, (first, *defence) = score_of(event, teller), event.body.result.sides
    if defence:
        other = spot(defence[0], seen.resist, seen.difficulty)
    else:
        other = Spot([Total(seen.difficulty)], title="Difficulty")
    return Scene([spot(first, seen.ability, seen.total), other], between="against")


def _random_event(result: decks.RandomEvent, teller: Teller) -> Scene:
    spots = [Spot([*_laid(result.discarded, teller)], "discarded")] if result.discarded else []
    for card in map(teller.card, result.cards):
        if card and card.suit:
            meaning = f"{values.fortune(card)}, {values.NATURES[card.suit]}"
            spots.append(Spot([PlayingCard(card.code)], meaning))
        else:
            spots.append(Spot([PlayingCard(None)], "sealed"))
    return Scene(spots)


def _abilities(state: Falkenstein, who: int, teller: Teller) -> list[Traits]:
    traits = [
        Trait(ability, rank, values.RANK_NAMES.get(rank, "sealed"))
        for ability, rank in ranks_of(state, who, teller).items()
    ]
    return [
        Traits(nature, [trait for trait in traits if state.suits[trait.name] == suit], suit)
        for suit, nature in values.NATURES.items()
    ]
