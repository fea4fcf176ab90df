"""A game's part of the GM's console. Its script in cli/web/app/games/ reads these fields."""

from typing import Any

from projections.games.common.holdings import Due
from projections.teller import Fields, Teller


class Console:
    def facts(self, state: Any) -> Fields:
        """What its forms offer, such as the traits. It is resent whenever any of it changes."""
        return {}

    def character(self, state: Any, who: int, teller: Teller, secrets: bool) -> Fields:
        """A character's sheet, and whatever else it holds besides a hand and a pool."""
        return {}

    def due(self, due: Due, teller: Teller) -> Fields:
        """What the form that settles one of its own kinds needs to know."""
        return {}

    def again(self, command: object, teller: Teller) -> Fields | None:
        """If a command can be redone or followed up: the fields of the move that made it."""
        return None
