"""The public state that every game has. It holds only what is live."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any, ClassVar

import msgspec

from ledger.chance.decks import Deck
from ledger.chance.lanes import NPCS, Lane
from ledger.errors import Refused
from ledger.log.keys import fingerprint
from ledger.rules.names import bare_words, first_name, fold, look, nearest, words

Options = dict[str, int | str]


class Character(msgspec.Struct, omit_defaults=True):
    id: int  # The entry that added it.
    name: str
    player: str = ""
    npc: bool = False
    retired: bool = False
    former: list[str] = []

    @property
    def holder(self) -> str:
        """The same for all the characters of one player."""
        return f"player {fold(self.player)}" if self.player and not self.npc else str(self.id)

    @property
    def lane_owner(self) -> int:
        return NPCS if self.npc else self.id


class Seat(msgspec.Struct):
    key: str
    box: str
    role: str
    name: str
    characters: list[int] = []
    lane: str = ""

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.key)

    def may_read(self, audience: Sequence[int]) -> bool:
        """Whether a secret for the GMs and these characters is for this seat."""
        return self.role != "player" or any(who in self.characters for who in audience)


class Ask(msgspec.Struct):
    """A draw that waits for a keyed player's approval."""

    who: int
    type: str
    command: dict[str, Any]


class State(msgspec.Struct, kw_only=True):
    BLIND_ROLLS: ClassVar[bool] = False  # Whether each lane commits to blind values.
    BLIND_CARDS: ClassVar[bool] = False  # Whether each joint lane does, from version 2 on.

    campaign: str
    title: str
    options: Options
    version: int = 1  # Of the rules that are in force.
    session: int = 0
    open: bool = False
    cut: bool = False
    characters: dict[int, Character] = {}
    lanes: dict[str, Lane] = {}
    table_lanes: dict[int, str] = {}
    decks: dict[str, Deck] = {}
    seats: dict[str, Seat] = {}
    asks: dict[int, Ask] = {}
    rulings: set[int] = set()  # Entries that await a ruling, or are sealed and so might.

    def session_opened(self) -> None:
        """A game's own part of opening a session."""

    def session_closed(self) -> None:
        """A game's own part of closing a session."""

    def loose_ends(self) -> Iterable[str]:
        """What the GM should know before closing the session, in sentences."""
        return ()

    def unanswered(self) -> list[int]:
        """The entries that wait for a player's draw or choice."""
        return list(self.asks)

    def awaits_event(self, who: int) -> bool:
        """Whether the game has a random event for this character that has yet to be drawn."""
        return False

    def is_settling(self) -> bool:
        """Whether the GM has more to decide of what happens between two nights."""
        return False

    def character(self, who: int, *, or_retired: bool = False) -> Character:
        """A character who is in play, or if so asked, any that the log has."""
        character = self.characters.get(who)
        if character is None:
            raise Refused("unknown-character", f"No character has the id {who}.")
        if character.retired and not or_retired:
            raise Refused(
                "retired",
                f"{character.name} has retired. `fairdeal character retire NAME --undo` "
                "brings a character back.",
            )
        return character

    def player_characters(self) -> list[Character]:
        return [c for c in self.characters.values() if not c.npc and not c.retired]

    def lane_owners(self) -> list[int]:
        return [NPCS, *(c.id for c in self.player_characters())]

    def siblings(self, who: int) -> list[int]:
        """The characters of this character's player."""
        holder = self.characters[who].holder
        return [c.id for c in self.characters.values() if c.holder == holder]

    def players(self) -> dict[str, list[Character]]:
        """The siblings of every holder at once."""
        found: dict[str, list[Character]] = {}
        for character in self.characters.values():
            found.setdefault(character.holder, []).append(character)
        return found

    def seat_of(self, who: int) -> Seat | None:
        return next((seat for seat in self.seats.values() if who in seat.characters), None)

    def named(self, name: str, key: Callable[[str], str] = fold) -> Character | None:
        """The character who has, or else once had, exactly this name."""
        typed, everyone = key(name), self.characters.values()
        return next((c for c in everyone if key(c.name) == typed), None) or next(
            (c for c in everyone if typed in map(key, c.former)), None
        )

    def named_alike(self, name: str) -> Character | None:
        """As `named`, or else the one whose name only looks the same."""
        return self.named(name) or self.named(name, look)

    def find(self, name: str, *, by_player: bool = True) -> Character:
        """The character meant by a full, former or first name, or by any part of a name.

        Where that fits nobody, the name may be a player's.
        """
        if exact := self.named_alike(name):
            return exact
        everyone = self.characters.values()
        for found in _fitting(name, everyone, by_player):
            found = [c for c in found if not c.retired] or found
            if len(found) == 1:
                return found[0]
            if found:
                names = ", ".join(c.name for c in found[:8])
                raise Refused("ambiguous-name", f"“{name}” could be {names}. Give more of it.")
        raise Refused(
            "unknown-character",
            f"No character is called “{name}”.{nearest(name, (c.name for c in everyone))} "
            "`fairdeal character add` adds one.",
        )


def _fitting(
    name: str, everyone: Collection[Character], by_player: bool
) -> Iterator[list[Character]]:
    """The characters that a name could mean, by each reading of it in turn."""
    if not (typed := " ".join(words(name))):
        return
    tests: tuple[Callable[[str], bool], ...] = (
        lambda other: first_name(other) == typed,
        lambda other: f" {typed} " in f" {' '.join(words(other))} ",
    )
    bare = bare_words(name)
    looser: tuple[Callable[[str], bool], ...] = (
        lambda other: first_name(bare_words(other)) == bare,
        lambda other: f" {bare} " in f" {bare_words(other)} ",
    )
    for fits in tests + looser * bool(bare):
        yield [c for c in everyone if fits(c.name)]
        yield [c for c in everyone if any(map(fits, c.former))]
    if by_player:
        played = [c for c in everyone if not c.npc]
        yield [c for c in played if fold(c.player) == fold(name)]
        for fits in tests:
            yield [c for c in played if fits(c.player)]
