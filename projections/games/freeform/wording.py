"""Freeform's hands and pools, for the terminal and for files."""

from collections.abc import Iterator, Mapping, Sequence

from ledger.chance.cards import CODES
from ledger.rules.freeform import state
from projections.games.common.holdings import Pool
from projections.games.common.wording import Wording
from projections.teller import Fields, counted

SYMBOLS = {code: card.symbol for code, card in CODES.items()}


def named(codes: Sequence[str | None]) -> str:
    """The cards in words; empty unless at least one is known."""
    cards = ((SYMBOLS.get(code) or f"“{code}”") if code else "?" for code in codes)
    return ", ".join(cards) if any(codes) else ""


def counters(pools: Mapping[str, state.Pool]) -> Pool:
    """Each pool's value, with any bounds beside it as “HP (max)” and “HP (min)”."""
    found = {}
    for name, pool in pools.items():
        found[name] = pool.value
        found |= {} if pool.max is None else {f"{name} (max)": pool.max}
        found |= {f"{name} (min)": pool.min} if pool.min else {}
    return found


def standing(value: int, most: int | None) -> str:
    return f"{value:,}" if most is None else f"{value:,} of {most:,}"


def each_pool(pool: Pool) -> Iterator[tuple[str, int, int | None]]:
    """The name, value and maximum of each, from what `counters` gave."""
    for name, value in pool.items():
        if "(" not in name:
            yield name, value, pool.get(f"{name} (max)")


class FreeformWording(Wording):
    def card(self, code: str) -> str:
        return named([code])

    def hand(self, codes: Sequence[str | None]) -> str:
        return named(codes) or counted(len(codes), "card")

    def pool(self, pool: Pool) -> dict[str, object]:
        return {name: standing(value, most) for name, value, most in each_pool(pool)}

    def new_pool(self, pool: Pool) -> str:
        return ", ".join(f"{name} {told}" for name, told in self.pool(pool).items())

    def cells(self, fields: Fields) -> Fields:
        """Names of cards have spaces in them."""
        cards = fields.get("cards")
        return fields | {"cards": ", ".join(card or "?" for card in cards)} if cards else fields
