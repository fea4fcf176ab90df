"""Seats: the keys that may send requests, and the draws that a GM asks of them."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal

from ledger.errors import Refused
from ledger.log.canonical import Int, Record, check_hash
from ledger.log.keys import box_key
from ledger.rules.command import Command
from ledger.rules.events import Event, Past
from ledger.rules.names import check_name, check_text
from ledger.rules.probe import stakes_of
from ledger.rules.state import Ask, Character, Seat, State
from ledger.rules.table import Table


class Chain(Record):
    """The tip of a player's own chain, and the nonce from which their key derives it."""

    tip: str
    nonce: str


class Seated(Record):
    key: str


def _open_joint_lane(chain: Chain, table: Table) -> Seated:
    check_hash(chain.nonce)
    if table.past.marked(_tip_mark(check_hash(chain.tip))):
        raise Refused("tip-used", "That chain's tip was used before. Make a fresh request.")
    seated = _requester(table)
    table.commit_lane(seat=seated.key, theirs=chain.tip)
    return seated


def _requester(table: Table) -> Seated:
    if table.body.request is None:
        raise Refused("request-needed", "Only the holder of a key can ask for its seat or lane.")
    return Seated(table.body.request.key)


def _tip_mark(tip: str) -> str:
    return f"tip {tip}"


def seat_mark(key: str) -> str:
    return f"seat {key}"


def role_of(state: State, past: Past, key: str) -> str | None:
    """The role that a key has, or had when it was dismissed."""
    if key in state.seats:
        return state.seats[key].role
    taken = [past.event(seq).body.command for seq in past.marked(seat_mark(key))[-1:]]
    return next((command.role for command in taken if isinstance(command, SeatTaken)), None)


def player_key(past: Past, event: Event) -> str | None:
    """The key that asked for an entry, if that was a player's."""
    if (request := event.body.request) is None:
        return None
    latest = max(seq for seq in past.marked(seat_mark(request.key)) if seq <= event.seq)
    taken = past.event(latest).body.command
    return request.key if isinstance(taken, SeatTaken) and taken.role == "player" else None


def characters_for(state: State, named: Sequence[Character]) -> list[int]:
    """All that one seat takes: the named characters, and the others of their players."""
    siblings = {who for character in named for who in state.siblings(character.id)}
    # Retired ones too, since the player's hand may have been dealt to one.
    free = {who for who in siblings if not (state.characters[who].retired and state.seat_of(who))}
    return sorted({c.id for c in named} | free, key=lambda c: (state.characters[c].retired, c))


def _take_lane(state: State, seat: Seat, seq: int) -> None:
    state.lanes.pop(seat.lane, None)
    seat.lane = next(lane.id for lane in state.lanes.values() if lane.at == seq)


class SeatTaken(Command[State, Seated]):
    """A player who already has a seat may ask again, to add a character."""

    TYPE: ClassVar[str] = "seat.taken"
    CAST: ClassVar[bool] = True
    RESULT: ClassVar[type] = Seated

    role: Literal["player", "gm"]
    name: str
    box: str
    who: list[Int] = []
    chain: Chain | None = None

    def decide(self, state: State, table: Table) -> Seated:
        seated = _requester(table)
        check_name(self.name, "the seat")
        box_key(self.box)
        held = state.seats.get(seated.key)
        if held and not held.role == self.role == "player":
            raise Refused("seat-taken", "That key already has a seat. Each person needs their own.")
        if (self.role == "player") != bool(self.who) or bool(self.who) != bool(self.chain):
            raise Refused(
                "bad-seat", "A player's seat has characters and a chain; a GM's has none."
            )
        for index, who in enumerate(self.who):
            # The seat goes by the first one's name.
            character, other = state.character(who, or_retired=index > 0), state.seat_of(who)
            if character.npc:
                raise Refused("not-a-player", f"{character.name} is an NPC. Join as a GM instead.")
            if other and other is not held:
                raise Refused(
                    "seat-taken",
                    f"{character.name} already has a key. If it was lost, the host first runs "
                    "`fairdeal dismiss` on that name.",
                )
        return _open_joint_lane(self.chain, table) if self.chain else seated

    def evolve(self, state: State, result: Seated, seq: int) -> None:
        # A player goes by a character's name, and not by whatever they signed.
        name = state.characters[self.who[0]].name if self.who else self.name
        seat = state.seats.setdefault(result.key, Seat(result.key, self.box, self.role, name))
        seat.characters = sorted({*seat.characters, *self.who})
        if self.chain:
            _take_lane(state, seat, seq)

    def marks(self, result: Seated) -> Sequence[str]:
        return [seat_mark(result.key), *([_tip_mark(self.chain.tip)] if self.chain else [])]

    def characters(self, result: Seated) -> Sequence[int]:
        return self.who


class LaneRenewed(Command[State, Seated]):
    TYPE: ClassVar[str] = "lane.renewed"
    RESULT: ClassVar[type] = Seated

    chain: Chain

    def decide(self, state: State, table: Table) -> Seated:
        if state.seats[_requester(table).key].role != "player":
            raise Refused("not-a-player", "Only a player has a joint lane.")
        return _open_joint_lane(self.chain, table)

    def evolve(self, state: State, result: Seated, seq: int) -> None:
        _take_lane(state, state.seats[result.key], seq)

    def marks(self, result: Seated) -> Sequence[str]:
        return (_tip_mark(self.chain.tip),)


class Dismissed(Record):
    name: str
    who: list[Int] = []


class SeatDismissed(Command[State, Dismissed]):
    TYPE: ClassVar[str] = "seat.dismissed"
    CAST: ClassVar[bool] = True
    RESULT: ClassVar[type] = Dismissed

    key: str

    def decide(self, state: State, table: Table) -> Dismissed:
        seat = state.seats.get(self.key)
        if seat is None or seat.role == "host":
            raise Refused("no-seat", "That key has no seat that could be dismissed.")
        return Dismissed(seat.name, list(seat.characters))

    def evolve(self, state: State, result: Dismissed, seq: int) -> None:
        state.lanes.pop(state.seats.pop(self.key).lane, None)

    def characters(self, result: Dismissed) -> Sequence[int]:
        return result.who


class Secretly(Record):
    """The characters who may read about an ask whose draw will be hidden."""

    readers: list[Int]


def not_chance() -> Refused:
    return Refused(
        "not-chance",
        "Only a fresh roll or draw can be asked of a player, and this one would draw nothing. "
        "The GM can void it, or go ahead in their own name.",
    )


def check_loan(state: State, who: int, opponent: int, is_open: bool) -> None:
    """For an NPC's roll to which a player lends a link."""
    if not state.character(who).npc or state.character(opponent).npc:
        raise Refused("bad-loan", "--with is for an NPC's roll against a player's character.")
    if not is_open:
        raise Refused(
            "bad-loan", "A player can check only open dice, so --with takes no others. Drop one."
        )


class DrawAsked(Command[State, Secretly | None]):
    """A GM's command, held until its player approves it with a link, or the GM goes ahead."""

    TYPE: ClassVar[str] = "draw.asked"
    RESULT: ClassVar[type] = Secretly
    VOIDABLE: ClassVar[bool] = True

    who: Int
    type: str
    command: dict[str, Any]

    def decide(self, state: State, table: Table) -> Secretly | None:
        character = state.character(self.who)
        if state.seat_of(self.who) is None:
            raise Refused("no-seat", f"{character.name} has no key, and so nobody to ask.")
        wanted = table.command(self.type, self.command)
        if wanted.asked_of() != self.who:
            raise Refused("bad-command", "Only their own draw can be asked of a player.")
        check_text(getattr(wanted, "purpose", ""))
        for ref in wanted.secrets():
            kind = wanted.kind_of(ref)
            table.share(check_hash(ref), kind, (self.who,) if kind == "terms" else ())
        if state.version > 1:
            if stakes_of(table.ruleset, state, table.past, wanted) is None:
                raise not_chance()
            for claim in wanted.claims_ahead(state):
                table.claim(claim, str)
        readers = wanted.audience_if_asked(table.past)
        return None if readers is None else Secretly(list(readers))

    def evolve(self, state: State, result: Secretly | None, seq: int) -> None:
        state.asks[seq] = Ask(self.who, self.type, self.command)

    def characters(self, result: Secretly | None) -> Sequence[int]:
        return (self.who,)

    def audience(self, result: Secretly | None) -> Sequence[int] | None:
        return result.readers if result else None
