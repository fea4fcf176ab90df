"""All that the host asserts about sealed ranks, cards and texts, and how each is worked out."""

from typing import Any, Literal

from ledger import limits
from ledger.chance.sealed import Sealed
from ledger.errors import Refused
from ledger.log.canonical import Int, Record
from ledger.rules.events import Claim, Openings
from ledger.rules.falkenstein import values


class Basis(Record):
    """A character's rank in an ability. An empty commitment is a rank that the sheet lacks.

    Where the ability is itself sealed, in the `field` of `terms`, the whole sheet stands here as
    (ability, suit, commitment), so that the log does not show which rank was used.
    """

    rank: str = ""
    suit: str = ""
    terms: str = ""
    field: Literal["ability", "resist"] = "ability"
    sheet: list[tuple[str, str, str]] = []
    shifted: bool = False  # Only an out-of-game action's terms may shift the rank.

    def chosen(self, openings: Openings) -> tuple[str, str, int]:
        """The rank's commitment, its suit, and the shift."""
        if not self.terms:
            return self.rank, self.suit, 0
        terms = openings.value(self.terms)
        for ability, suit, rank in self.sheet:
            if isinstance(terms, dict) and terms.get(self.field) == ability:
                return rank, suit, _number(terms.get("shift")) if self.shifted else 0
        raise _senseless("ability")

    def worth(self, openings: Openings) -> tuple[int, str]:
        """The rank after any shift, and the suit."""
        ref, suit, shift = self.chosen(openings)
        rank = _number(openings.value(ref)) if ref else values.AVERAGE
        if rank not in values.RANK_NAMES:
            raise _senseless("rank")
        return values.shifted(rank, shift), suit


class Total(Claim, tag="total"):
    basis: Basis
    cards: list[str] = []

    def judge(self, openings: Openings) -> int:
        rank, suit = self.basis.worth(openings)
        return rank + sum(values.card_value(openings.card(ref), suit) for ref in self.cards)


class Outcome(Claim, tag="outcome"):
    total: Int | Sealed
    difficulty: Int | Sealed
    tie: str = "push"

    def judge(self, openings: Openings) -> str:
        total, difficulty = (
            _number(openings.value(n.sealed)) if isinstance(n, Sealed) else n
            for n in (self.total, self.difficulty)
        )
        return values.outcome(total, difficulty, self.tie)


class WasPush(Claim, tag="was-push"):
    outcome: str

    def judge(self, openings: Openings) -> bool:
        return bool(openings.value(self.outcome) == "push")


class Counts(Claim, tag="counts"):
    """A random event's card is not a 7 or 8."""

    card: str

    def judge(self, openings: Openings) -> bool:
        return not values.is_redrawn(openings.card(self.card))


class Fits(Claim, tag="fits"):
    """A list of actions keeps to its lines."""

    text: str

    def judge(self, openings: Openings) -> bool:
        text = openings.value(self.text)
        return isinstance(text, str) and 0 < values.action_lines(text) <= values.ACTION_LINES


def _number(value: Any) -> int:
    if type(value) is not int or abs(value) > limits.NUMBER:
        raise _senseless("number")
    return value


def _senseless(what: str) -> Refused:
    return Refused("bad-secret", f"A sealed {what} is not one that the game has.")
