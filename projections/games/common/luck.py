"""What a game tells `luck`: which dice and cards an entry drew, and how to judge each kind."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from ledger.chance.cards import Card
from ledger.chance.sealed import Sealed
from ledger.rules.common.corrections import RulingGiven
from ledger.rules.events import Event


class Dice(NamedTuple):
    """A kind of die. It is judged by its share of `hits`, and by each of its faces."""

    title: str
    faces: Sequence[int]
    hits: Collection[int]  # Some of the faces, but not all.
    unit: tuple[str, str] = ("die", "dice")
    score: tuple[str, str] = ("success", "successes")
    label: Callable[[int], str] = str  # A face's name.


class Cards(NamedTuple):
    """A kind of deck. It is judged by the sum of what its cards are `worth`.

    In a deck with named cards, each is worth its place in the deck's list.
    """

    title: str
    worth: Callable[[Card], int]
    valued: str  # How, as in "counting ace 1 to king 13".
    left_out: Callable[[Card], bool] = lambda card: False  # Those that are never kept.
    unit: tuple[str, str] = ("card", "cards")


Measure = Dice | Cards


class Rolled(NamedTuple):
    kind: str
    faces: Sequence[int] | Sealed
    number: int  # How many there are, even while they are sealed.
    # Where several kinds were rolled at once: those of this kind. None if they are not such dice.
    among: Callable[[Sequence[Any]], Sequence[int] | None] | None = None


class Dealt(NamedTuple):
    kind: str
    refs: Sequence[str]
    deck: str | None  # None for a real deck at the table, or a card off a whole pack.


class Luck(ABC):
    @abstractmethod
    def measure(self, kind: str) -> Measure:
        """`Dice` for a kind that is `Rolled`, and `Cards` for one that is `Dealt`."""

    @abstractmethod
    def drawn(self, event: Event) -> Sequence[Rolled | Dealt]:
        """All that chance gave in an entry that drew or reported something."""

    def is_aimless(self, event: Event) -> bool:
        """Whether a draw has no purpose and no stakes, and so could just use up a result."""
        return False

    def gives_stakes(self, event: Event) -> bool:
        """Whether the entries that this one cites turn out to have mattered."""
        return isinstance(event.body.command, RulingGiven)
