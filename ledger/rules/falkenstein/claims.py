"""All that the host asserts about sealed ranks, cards and texts, and how each is worked out."""

from collections import Counter
from functools import lru_cache
from typing import Any, ClassVar, Literal

from ledger import limits
from ledger.chance.cards import SUITS, Card
from ledger.chance.lanes import card_off_a_pack
from ledger.chance.results import ResultTable, row_holds
from ledger.chance.sealed import Sealed
from ledger.errors import Refused
from ledger.log.canonical import Int, Record
from ledger.rules.events import Claim, Hidden, Openings, unsealed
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

    def suits(self, openings: Openings) -> list[str]:
        """The suits that it may have, for all that the reader knows."""
        try:
            return [self.chosen(openings)[1]]
        except Hidden:
            return list(SUITS)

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

    def holds(self, openings: Openings) -> bool:
        """It is false, even while some secrets are sealed, if no values of those would give it."""
        lacking: list[str] = []
        try:
            rank, suit = self.basis.worth(openings)
            ranks: tuple[int, ...] = (rank,)
            suits: tuple[str, ...] = (suit,)
        except Hidden as hidden:
            lacking += hidden.args
            ranks, suits = tuple(values.RANK_NAMES), tuple(self.basis.suits(openings))
        cards = []
        for ref in self.cards:
            try:
                cards.append(openings.card(ref))
            except Hidden:
                lacking.append(ref)
        said = unsealed(self.says, openings)
        unseen = len(self.cards) - len(cards)
        if type(said) is not int or not _could_total(said, ranks, suits, tuple(cards), unseen):
            return False
        if lacking:
            raise Hidden(*lacking)
        return True


@lru_cache(maxsize=4096)
def _could_total(
    said: int, ranks: tuple[int, ...], suits: tuple[str, ...], cards: tuple[Card, ...], unseen: int
) -> bool:
    added = {sum(values.card_value(card, suit) for card in cards) for suit in suits}
    return any(said - a - rank in values.sums_of(unseen) for a in added for rank in ranks)


class BlindCard(Claim, tag="blind-card"):
    """A card off a whole pack, by its number: one roll of a die with a side for each card."""

    seed: str
    value: str

    def judge(self, openings: Openings) -> int:
        return card_off_a_pack(self.seed, openings.value(self.value)).number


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


class OutcomeTable(Claim, tag="outcome-table"):
    """The root of a table with each total's outcome, logged before the player chooses or draws."""

    difficulty: str
    tie: str = "push"

    def table(self, openings: Openings) -> ResultTable:
        level = _number(openings.value(self.difficulty))
        return ResultTable(
            openings.salt(self.difficulty), lambda n: values.outcome(n, level, self.tie)
        )

    def judge(self, openings: Openings) -> str:
        return self.table(openings).root


class OutcomeRow(Claim, tag="outcome-row"):
    """Opens the total's row in the table of the earlier `entry`, and none of the others."""

    entry: Int
    table: OutcomeTable
    total: Int | Sealed
    outcome: str | Sealed

    def judge(self, openings: Openings) -> str:
        return self.table.table(openings).open(_number(unsealed(self.total, openings)))

    def holds(self, openings: Openings) -> bool:
        total, outcome, opened = (
            unsealed(x, openings) for x in (self.total, self.outcome, self.says)
        )
        return type(total) is int and row_holds(str(self.table.says), total, outcome, opened)

    def fixed_at(self, openings: Openings) -> int | None:
        return self.entry if unsealed(self.says, openings) else None


class WasPush(Claim, tag="was-push"):
    AFFIRMED: ClassVar[bool] = True

    outcome: str

    def judge(self, openings: Openings) -> bool:
        return bool(openings.value(self.outcome) == "push")


class Counts(Claim, tag="counts"):
    """A random event's card is not a 7 or 8."""

    AFFIRMED: ClassVar[bool] = True

    card: str

    def judge(self, openings: Openings) -> bool:
        return not values.is_redrawn(openings.card(self.card))


class Unrepeated(Claim, tag="unrepeated"):
    """No card has left one paper hand more often than its packs hold it."""

    AFFIRMED: ClassVar[bool] = True
    ASIDE: ClassVar[bool] = True

    named: list[str]
    packs: Int

    def judge(self, openings: Openings) -> bool:
        return all(n <= self.packs for n in Counter(map(openings.card, self.named)).values())


class Fits(Claim, tag="fits"):
    """A list of actions keeps to its lines."""

    AFFIRMED: ClassVar[bool] = True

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
