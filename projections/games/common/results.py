"""Which entries come to a result, and what a viewer sees of each."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.rules.events import Event
from projections.teller import Fields, Teller, aside


class Result(NamedTuple):
    who: int
    outcome: str | None  # None if it is sealed.
    score: str  # As in "12 v 9".
    matter: str  # What it was for.
    fields: Fields  # All its facts, for JSON. Only the game looks into them.
    hidden: bool = False  # Whether a part of the score or outcome is sealed.
    part_of: str = ""  # As in "check #12".
    amended_by: str = ""  # As in "willpower".


class Results:
    def has_result(self, event: Event) -> bool:
        return False

    def amends(self, event: Event) -> int | None:
        """The earlier entry to which this one gives a new outcome."""
        return None

    def replaces(self, event: Event) -> int | None:
        """The earlier entry that no longer counts, now that this one has taken its place."""
        return None

    def result(self, event: Event, amendments: Sequence[Event], teller: Teller) -> Result:
        """Of an entry that `has_result`, after those amendments to it that still stand."""
        raise NotImplementedError

    def recount(self, name: str, result: Result, amended: bool) -> str:
        """A result whose outcome is known, for a recap: it names no other entry."""
        return f"{name}{aside(result.matter)}: {result.score}, {result.outcome}."

    def turn(self, event: Event, teller: Teller) -> str | None:
        """What a recap says of an entry that has no result, if the story needs it."""
        return None
