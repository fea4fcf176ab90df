"""What a GM types in from paper, made ready for a command: cards and totals."""

from collections.abc import Sequence
from contextlib import suppress

from ledger.chance.cards import JOKERS, PACK, Card, read_card
from ledger.chance.sealed import Sealed
from ledger.errors import Refused
from ledger.rules.events import Hidden
from ledger.rules.falkenstein import values
from ledger.rules.falkenstein.paper import in_packs
from ledger.rules.falkenstein.slips import check_total
from ledger.rules.falkenstein.state import FORTUNE, Falkenstein
from ledger.rules.moves.base import Desk
from ledger.rules.names import fold


def packs_tonight(state: Falkenstein) -> int:
    """F5: as many as the ledger took for its own Fortune deck."""
    deck = state.decks.get(FORTUNE)
    return deck.size // (PACK + JOKERS) if deck else 1


def named_cards(desk: Desk, who: int, typed: Sequence[str]) -> list[Sealed]:
    """Cards from a paper hand, each sealed."""
    state = desk.game(Falkenstein)
    name = state.character(who).name
    if desk.own_characters() is not None:
        raise Refused("not-allowed", f"{name}'s hand is on paper. Show a GM the card to enter it.")
    if "best" in map(fold, typed):
        raise Refused(
            "hand-on-paper",
            f"{name}'s hand is on paper, so only its player knows it. Name the card.",
        )
    cards = [read_card(text) for text in typed]
    with suppress(Hidden):
        _warn_if_elsewhere(desk, state.holder(who), cards)
    return [desk.seal(card.number) for card in cards]


def _warn_if_elsewhere(desk: Desk, holder: str, cards: list[Card]) -> None:
    """No refusal, since the earlier entry may be the wrong one, or each room may have a pack."""
    state = desk.game(Falkenstein)
    others = (hand for key, hand in state.hands.items() if key != holder)
    twins = [(card, h.who) for h in others for card in map(desk.card, h.named) if card in cards]
    packs = state.hands[holder].packs
    for card in dict.fromkeys(cards):
        holders = [state.characters[who].name for twin, who in twins if twin == card]
        if holders and len(holders) + cards.count(card) > packs:
            desk.warn(
                f"That card has also come from the hand of {' and '.join(dict.fromkeys(holders))} "
                f"tonight, which is too often for {in_packs(packs)}. Check both."
            )


def slip_total(
    desk: Desk, typed: int | None, before: int | Sealed | None, private: bool
) -> int | Sealed:
    """A redo keeps the total that it had `before`, unless another is typed."""
    total: int | None = typed
    if typed is None:
        total = desk.value(before.sealed) if isinstance(before, Sealed) else before
    assert total is not None
    check_total(total)
    added = values.sums_of(desk.game(Falkenstein).hand_size) | values.sums_of(1)
    if not min(values.RANK_NAMES) + min(added) <= total <= max(values.RANK_NAMES) + max(added):
        desk.warn("No rank and hand could make such a total. Check the slip.")
    return desk.seal(total) if private else total
