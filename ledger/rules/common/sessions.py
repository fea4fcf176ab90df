"""Sessions, their table lanes, and the words that cut them."""

from collections.abc import Sequence
from typing import ClassVar

from ledger import limits
from ledger.chance.lanes import NPCS
from ledger.chance.words import is_word
from ledger.errors import Refused
from ledger.log.canonical import Int, Record
from ledger.rules.command import TableCommand
from ledger.rules.state import State
from ledger.rules.table import Table


class Session(Record):
    session: Int


class SessionOpened(TableCommand[State, Session]):
    TYPE: ClassVar[str] = "session.opened"
    RESULT: ClassVar[type] = Session

    def decide(self, state: State, table: Table) -> Session:
        if state.open:
            raise Refused(
                "session-open",
                f"Session {state.session} is still open. End it with `fairdeal session close`.",
            )
        for owner in state.lane_owners():
            table.commit_lane(owner)
        return Session(state.session + 1)

    def evolve(self, state: State, result: Session, seq: int) -> None:
        state.session, state.open, state.cut = result.session, True, False
        for owner, lane in list(state.table_lanes.items()):
            if state.lanes[lane].at < seq:
                del state.lanes[lane], state.table_lanes[owner]
        state.session_opened()

    def marks(self, result: Session) -> Sequence[str]:
        return (session_mark(result.session),)


def session_mark(session: int) -> str:
    return f"session {session}"


class SessionClosed(TableCommand[State, Session]):
    TYPE: ClassVar[str] = "session.closed"
    RESULT: ClassVar[type] = Session

    def decide(self, state: State, table: Table) -> Session:
        need_session(state)
        return Session(state.session)

    def evolve(self, state: State, result: Session, seq: int) -> None:
        state.open = False
        state.session_closed()


def need_session(state: State) -> None:
    if not state.open:
        raise Refused("no-session", "No session is open. Start one with `fairdeal session open`.")


class LanesCommitted(TableCommand[State, None]):
    """New table lanes for some owners, or for everyone if none is named."""

    TYPE: ClassVar[str] = "lanes.committed"
    HOUSEKEEPING: ClassVar[bool] = True

    owners: list[Int] = []

    def decide(self, state: State, table: Table) -> None:
        everyone = state.lane_owners()
        if len(set(self.owners) & set(everyone)) != len(self.owners):
            raise Refused("unknown-character", "A lane is for someone who cannot have one.")
        for owner in self.owners or everyone:
            table.commit_lane(owner)


def word_mark(word: str) -> str:
    return f"word {word}"


class Reach(Record):
    lanes: list[str]


class LanesCut(TableCommand[State, Reach]):
    """A player's word, for the lanes of the characters in `who`, or for the whole table."""

    TYPE: ClassVar[str] = "lanes.cut"
    RESULT: ClassVar[type] = Reach

    word: str
    who: list[Int] = []

    def decide(self, state: State, table: Table) -> Reach:
        if not state.session:
            need_session(state)
        if not is_word(self.word, state.version):
            others = " Letters besides a to z need `fairdeal upgrade`." * (state.version == 1)
            raise Refused(
                "bad-word",
                f"A cut word needs 1 to {limits.NAME} letters or digits. Ask again.{others}",
            )
        if used := table.past.marked(word_mark(self.word)):
            raise Refused(
                "word-used", f"“{self.word}” was the word at #{used[0]}. Ask for a new one."
            )
        owners = {state.character(who).lane_owner for who in self.who} or set(state.table_lanes)
        lanes = [lane for owner, lane in state.table_lanes.items() if owner in owners]
        decks = [deck.at for deck in state.decks.values() if not deck.owner]
        if state.version > 1 and table.for_player:
            lanes = self._not_anothers(state, table, lanes, max(decks, default=0))
        committed = [state.lanes[lane].at for lane in lanes] + decks
        if (request := table.body.request) and max(committed, default=0) >= request.head.size:
            raise Refused(
                "late-commitment",
                "A lane or deck is newer than the word, and could have been made to suit it. "
                "Sync, and give another word.",
            )
        return Reach(lanes)

    def _not_anothers(self, state: State, table: Table, lanes: list[str], decks: int) -> list[str]:
        """A player's request leaves in place any word that still serves another player's lane."""
        assert table.body.request is not None
        free = (NPCS, *state.seats[table.body.request.key].characters)
        own = {state.table_lanes.get(owner) for owner in free}
        return [lane for lane in lanes if lane in own or state.lanes[lane].word_at <= decks]

    def open_to_players(self, state: State) -> bool:
        return state.version > 1

    def evolve(self, state: State, result: Reach, seq: int) -> None:
        state.cut = True
        for lane in result.lanes:
            state.lanes[lane].word, state.lanes[lane].word_at = self.word, seq

    def marks(self, result: Reach) -> Sequence[str]:
        return (word_mark(self.word),)

    def characters(self, result: Reach) -> Sequence[int]:
        return self.who

    def actor(self, state: State) -> int | None:
        known = [state.characters[who] for who in self.who if who in state.characters]
        seats = [state.seat_of(character.id) for character in known]
        return self.who[0] if seats and seats.count(seats[0]) == len(self.who) else None
