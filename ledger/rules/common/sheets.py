"""Reading characters' traits as people type them. Each game has its own way."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from ledger.chance.sealed import Sealed
from ledger.rules.common.characters import CharacterAdded, CharacterChanged, Sheet
from ledger.rules.past import Reader

TypedTraits = Sequence[tuple[str, str]]


class Clerk(Reader):
    """What reading a sheet takes from a desk."""

    @abstractmethod
    def seal(self, value: object) -> Sealed: ...

    @abstractmethod
    def warn(self, message: str) -> None: ...


class Sheets(ABC):
    """Reads a game's traits as people type them, on the command line or in a roster."""

    add: type[CharacterAdded]
    change: type[CharacterChanged]
    takes_any_name = False  # Whether any label is a trait, without being declared.

    @abstractmethod
    def trait(self, state: Any, label: str) -> str:
        """The proper name of a trait that is known, or that the label declares. Raises Refused."""

    def is_spare(self, state: Any, label: str) -> bool:
        """Whether the label is no trait of the campaign, but one that the game offers."""
        return False

    @abstractmethod
    def is_value(self, text: str) -> bool:
        """Whether a text reads as a rank or as dots."""

    @abstractmethod
    def known(self, state: Any) -> list[str]:
        """Every trait of the campaign."""

    @abstractmethod
    def read(self, state: Any, clerk: Clerk, who: int | None, typed: TypedTraits) -> Sheet | None:
        """A new character's whole sheet, or what differs from `who`'s; None if nothing does.

        An empty value stands for the trait's default.
        """

    def lacking(self, state: Any, who: int) -> list[str]:
        """What an unfinished sheet still needs."""
        return []
