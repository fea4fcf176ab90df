"""How `show`, `replay` and `log --format` word what a game's characters hold."""

from collections.abc import Sequence
from typing import Any

from ledger.chance.cards import read_card
from ledger.rules.common.characters import CharacterAdded
from projections.games.common.holdings import Balance, Pool
from projections.teller import Fields, counted, symbols


class Wording:
    """A card is given by its code, and a hidden one by None."""

    no_hands = "Nobody holds cards."
    hands_hint = ""  # Under a table in which some card shows.
    no_pools = "Nobody has a pool."
    # Types of entry that come in long runs, which a story may sum up while they are sealed.
    routine: tuple[str, ...] = (CharacterAdded.TYPE,)

    def worth(self, code: str) -> dict[str, int]:
        """What a card counts for, in the JSON of `show hands`."""
        return {}

    def card(self, code: str) -> str:
        """In a table of hands."""
        return read_card(code).symbol

    def hand(self, codes: Sequence[str | None]) -> str:
        """In a sentence."""
        cards = [read_card(code) if code else None for code in codes]
        return symbols(cards) or counted(len(cards), "card")

    def pool(self, pool: Pool) -> dict[str, object]:
        """A row of `show pools`, by the headings of its columns."""
        return {name.capitalize(): count for name, count in pool.items()}

    def new_pool(self, pool: Pool) -> str:
        return ", ".join(f"{self.counter(name)} {self.amount(n)}" for name, n in pool.items())

    def counter(self, name: str) -> str:
        """One of a pool's counters, in a sentence."""
        return name

    def amount(self, counter: Any) -> str:
        return str(counter)

    def in_statement(self, text: str, before: Balance | None, after: Balance) -> str:
        """An entry's sentence, as a line of a statement that shows the balance beside it."""
        return text

    def traits(self, sheet: Fields) -> str:
        """What the game's `sheet` gave, on one line."""
        return ", ".join(f"{name} {value}" for name, value in sheet["traits"].items())

    def cells(self, fields: Fields) -> Fields:
        """An entry's fields, rearranged for the columns of a spreadsheet."""
        return fields
