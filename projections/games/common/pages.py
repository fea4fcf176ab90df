"""A game's part of the report and of a handout."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from ledger.rules.common.sessions import LanesCut
from ledger.rules.events import Event
from ledger.rules.state import Character
from projections.games.common.holdings import Pool
from projections.pieces import Gauge, Handout, Scene, Spot, Word, Worth
from projections.teller import Teller


class Pages:
    layout: Literal["hands", "pools"] = "pools"  # What the places at the table make room for.
    legend: Sequence[str] = ("success", "failure")  # The colours of results on the timeline.
    uncoloured = "sealed"  # What the legend calls the other results.
    footnote = ""  # At the edge of the table.

    def cards(self) -> Mapping[str, Sequence[Worth]]:
        """The code of each playing card that the game uses, with what it is worth."""
        return {}

    def scene(self, event: Event, teller: Teller) -> Scene | None:
        command = event.body.command
        if isinstance(command, LanesCut):
            return Scene([Spot([Word(command.word)], "the cut word")])
        return None

    def gauges(self, pool: Pool) -> list[Gauge]:
        """A character's pool, at their place at the table."""
        return [Gauge(f"{name.capitalize()} {count}") for name, count in pool.items()]

    def handout(self, state: Any, characters: Sequence[Character], teller: Teller) -> Handout:
        """`characters` are one player's."""
        return Handout([])


def whose(character: Character, characters: Sequence[Character]) -> str:
    """How a heading of a handout begins."""
    return f"{character.name}’s" if len(characters) > 1 else "Your"
