"""How each game is shown. A module named after a ruleset has its `GAME`, and tells its entries."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from projections.teller import Fields, Teller, Told

# The entry, the kind, the characters who may act (none for the GM), and what they must do.
Pending = tuple[int, str, Sequence[int], str]


class Game:
    """Also serves a ruleset that has no module here."""

    def hands(self, teller: Teller) -> dict[str, list[str | None]]:
        return {}

    def banked(self, teller: Teller) -> dict[str, str | None]:
        """The card that each character has put by, and not yet used."""
        return {}

    def held(self, teller: Teller) -> list[str]:
        """The refs of the cards that someone holds."""
        return []

    def pools(self, teller: Teller) -> dict[str, dict[str, int]]:
        return {}

    def sheet(self, teller: Teller, who: int) -> Fields:
        return {"traits": {}}

    def pending(self, teller: Teller) -> Iterator[Pending]:
        return iter(())

    def asked(self, command: object, teller: Teller) -> str:
        """A draw that has yet to happen, as in "a roll of Ride"."""
        return "a draw"

    def changes(self, sheet: Any, teller: Teller, new: bool) -> Told:
        """The traits that a step sets."""
        return "", {}

    def refunds(self, result: Any, teller: Teller) -> Told:
        """What a void gives back."""
        return "", {}


@cache
def find(rules: str) -> Game:
    module = f"{__name__}.{rules}"
    game: Game = import_module(module).GAME if find_spec(module) else Game()
    return game
