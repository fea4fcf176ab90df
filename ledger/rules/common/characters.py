"""Adding and changing characters. Each game brings its own kind of sheet."""

from collections.abc import Sequence
from typing import Any, ClassVar

from ledger import limits
from ledger.errors import Refused
from ledger.log.canonical import Int, Record
from ledger.rules.command import Command
from ledger.rules.events import Body
from ledger.rules.names import check_name, fold
from ledger.rules.state import Character, State
from ledger.rules.table import Table


class Sheet(Record):
    """The traits that a step sets."""

    def decide(self, state: Any, who: int, table: Table) -> None:
        raise NotImplementedError

    def evolve(self, state: Any, who: int) -> None:
        raise NotImplementedError

    def name_secret(self, ref: str) -> str | None:
        return None


def _name_secret(sheet: Sheet | None, body: Body, ref: str) -> tuple[str, int] | None:
    name = sheet.name_secret(ref) if sheet else None
    return (name, body.shares[0].to[0]) if name and body.shares and body.shares[0].to else None


class CharacterAdded(Command[State, None]):
    TYPE: ClassVar[str] = "character.added"
    CAST: ClassVar[bool] = True

    name: str
    sheet: Sheet
    player: str = ""
    npc: bool = False

    def decide(self, state: State, table: Table) -> None:
        if len(state.characters) >= limits.CHARACTERS:
            raise Refused("too-many", f"A campaign may have {limits.CHARACTERS:,} characters.")
        _check_names(state, None, self.name, self.player)
        self.sheet.decide(state, table.seq, table)

    def evolve(self, state: State, result: None, seq: int) -> None:
        state.characters[seq] = Character(seq, self.name, self.player, self.npc)
        self.sheet.evolve(state, seq)

    def name_secret(self, body: Body, ref: str) -> tuple[str, int] | None:
        return _name_secret(self.sheet, body, ref)


class CharacterChanged(Command[State, None]):
    """None leaves a field as it is."""

    TYPE: ClassVar[str] = "character.changed"
    CAST: ClassVar[bool] = True

    who: Int
    sheet: Sheet | None = None
    name: str | None = None
    player: str | None = None
    npc: bool | None = None
    retired: bool | None = None

    def decide(self, state: State, table: Table) -> None:
        character = state.character(self.who, or_retired=self.retired is False)
        _check_names(state, self.who, self.name, self.player)
        # Naming a player for the first time is no change of hands.
        before = fold(character.player)
        handed_on = self.player is not None and before not in ("", fold(self.player))
        if (handed_on or self.npc) and state.seat_of(self.who):
            raise Refused(
                "seat-taken",
                f"{character.name}'s player has a key, which would go on getting this character's "
                f'secrets. First run `fairdeal dismiss "{character.name}"`; afterwards, each '
                "player joins anew.",
            )
        if self.sheet:
            self.sheet.decide(state, self.who, table)

    def evolve(self, state: State, result: None, seq: int) -> None:
        character = state.characters[self.who]
        if self.name is not None:
            character.former.append(character.name)
            character.name = self.name
        if self.player is not None:
            character.player = self.player
        if self.npc is not None:
            character.npc = self.npc
        if self.retired is not None:
            character.retired = self.retired
        if self.sheet:
            self.sheet.evolve(state, self.who)

    def characters(self, result: None) -> Sequence[int]:
        return (self.who,)

    def name_secret(self, body: Body, ref: str) -> tuple[str, int] | None:
        return _name_secret(self.sheet, body, ref)


def _check_names(state: State, who: int | None, name: str | None, player: str | None) -> None:
    if player:
        check_name(player, "the player")
    if name is None:
        return
    check_name(name, "the character")
    if (other := state.named(name)) and other.id != who:
        relation = "is already" if fold(other.name) == fold(name) else "was once"
        raise Refused(
            "name-taken",
            f"{other.name} {relation} called “{name}”. Choose another name, or use "
            "`fairdeal character set`.",
        )
