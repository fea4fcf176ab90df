"""The GM's words that are tied to no other entry: a note to one character, and narration."""

from collections.abc import Sequence
from typing import ClassVar

from ledger import limits
from ledger.chance.sealed import Sealed
from ledger.errors import Refused
from ledger.log.canonical import Int
from ledger.rules.command import Command, TableCommand
from ledger.rules.events import Body
from ledger.rules.names import check_text
from ledger.rules.state import State
from ledger.rules.table import Table


def check_words(text: str, wanted: str = "what happens") -> None:
    check_text(text)
    if not text.strip():
        raise Refused("empty-text", f"The text is empty. Say {wanted}.")


class NoteSent(Command[State, None]):
    """It cites nothing, so that the log does not say what brought it about."""

    TYPE: ClassVar[str] = "note.sent"
    VOIDABLE: ClassVar[bool] = True

    who: Int
    text: Sealed

    def since(self) -> int:
        return 2

    def decide(self, state: State, table: Table) -> None:
        state.character(self.who)
        table.hide(self.text, "text", (self.who,))

    def characters(self, result: None) -> Sequence[int]:
        return (self.who,)

    def audience(self, result: None) -> Sequence[int]:
        return (self.who,)

    def fits(self, state: State, ref: str, value: object) -> bool:
        return isinstance(value, str) and bool(value.strip()) and len(value) <= limits.TEXT

    def name_secret(self, body: Body, ref: str) -> tuple[str, int] | None:
        return ("note", self.who) if ref == self.text.sealed else None


class SceneNarrated(TableCommand[State, None]):
    TYPE: ClassVar[str] = "scene.narrated"
    VOIDABLE: ClassVar[bool] = True

    text: str

    def since(self) -> int:
        return 2

    def decide(self, state: State, table: Table) -> None:
        check_words(self.text)
