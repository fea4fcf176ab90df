"""Freeform's hands and pools, for the terminal and for files."""

from collections.abc import Sequence

from ledger.chance.cards import CODES
from projections.games.common.holdings import Pool
from projections.games.common.wording import Wording
from projections.teller import Fields, counted

SYMBOLS = {code: card.symbol for code, card in CODES.items()}


def named(codes: Sequence[str | None]) -> str:
    """The cards in words; empty unless at least one is known."""
    cards = ((SYMBOLS.get(code) or f"“{code}”") if code else "?" for code in codes)
    return ", ".join(cards) if any(codes) else ""


def standing(value: int, most: int | None) -> str:
    return f"{value:,}" if most is None else f"{value:,} of {most:,}"


class FreeformWording(Wording):
    def card(self, code: str) -> str:
        return named([code])

    def hand(self, codes: Sequence[str | None]) -> str:
        return named(codes) or counted(len(codes), "card")

    def pool(self, pool: Pool) -> dict[str, object]:
        return {name: self.amount(counter) for name, counter in pool.items()}

    def amount(self, counter: Fields) -> str:
        return standing(counter["value"], counter["max"])

    def cells(self, fields: Fields) -> Fields:
        """Names of cards have spaces in them."""
        cards = fields.get("cards")
        return fields | {"cards": ", ".join(card or "?" for card in cards)} if cards else fields
