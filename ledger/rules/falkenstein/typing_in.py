"""What a user types, made ready for a command: abilities, difficulties, cards and totals."""

from collections.abc import Sequence
from contextlib import suppress

from ledger import limits
from ledger.chance.cards import JOKERS, PACK, Card, read_card
from ledger.chance.sealed import Sealed
from ledger.errors import Refused, Unreadable
from ledger.rules.events import Hidden
from ledger.rules.falkenstein import trials, values
from ledger.rules.falkenstein.paper import in_packs
from ledger.rules.falkenstein.sheets import SHEETS, check_ability, read_rank
from ledger.rules.falkenstein.slips import check_total
from ledger.rules.falkenstein.state import FORTUNE, Falkenstein
from ledger.rules.moves.base import Desk, listed
from ledger.rules.names import begun, check_number, fold, spaced, whole_number


def is_best(typed: Sequence[str]) -> bool:
    return [*map(fold, listed(typed))] == ["best"]


def _worth(card: Card, suit: str | None) -> tuple[int, int]:
    """Of two cards that add the same, the better one to play is the one less missed later."""
    return values.card_value(card, suit or card.suit), -values.card_value(card, card.suit)


def held_cards(desk: Desk, who: int, typed: Sequence[str], suit: str | None) -> list[str]:
    state = desk.game(Falkenstein)
    wanted = None if is_best(typed) else [read_card(text) for text in typed]
    hand = state.hands.get(state.holder(who))
    try:
        held = {ref: desk.card(ref) for ref in (hand.cards if hand else ())}
    except Hidden:
        raise Refused("not-your-character", "This key cannot open that hand.") from None
    if wanted is None and held:
        return [max(held, key=lambda ref: _worth(held[ref], suit))]
    refs: list[str] = []
    for card in wanted or ():
        refs += [ref for ref in held if held[ref] == card and ref not in refs][:1]
    if not refs or len(refs) != len(typed):
        raise trials.not_in_hand(state, who)
    return refs


def ability_named(state: Falkenstein, typed: str) -> str:
    known = {spaced(name): name for name in state.suits}
    ability = begun(typed, known) or SHEETS.trait(state, typed)
    check_ability(ability, state.suits)
    return ability


def sealed_difficulty(desk: Desk, typed: int | str) -> Sealed:
    number = whole_number(str(typed))
    if number is None and (number := read_rank(str(typed), desk)) is None:
        raise Unreadable("bad-value", "A difficulty is a whole number, or a rank such as Good.")
    check_number(number, -limits.NUMBER, limits.NUMBER, "A difficulty")
    return desk.seal(number)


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
