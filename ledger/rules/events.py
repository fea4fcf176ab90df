"""An entry holds one step: its command, its result, and the chance and secrets that it used."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, ClassVar, Generic, Protocol, TypeVar

import msgspec

from ledger import limits
from ledger.chance.cards import Card
from ledger.chance.decks import DeckCommitment
from ledger.chance.lanes import Draw, LaneCommitment
from ledger.chance.sealed import Sealed
from ledger.log.canonical import Int, Record, encode
from ledger.log.entries import CLOCK, DAY
from ledger.log.envelopes import Envelope, Opening
from ledger.log.heads import Head
from ledger.rules.state import State

S = TypeVar("S", bound=State)
R = TypeVar("R")
Text = str | Sealed
Said = bool | Int | str | list[Int] | Sealed
# A UTC time or a bare date. As with `Added`, its default of "" cannot be spelled out.
Moment = Annotated[str, msgspec.Meta(pattern=rf"\A{DAY}(?:{CLOCK})?\Z")]


class Hidden(Exception):
    """This reader does not know the secrets whose refs are the arguments."""


class Openings(Protocol):
    """What a claim may look at. Each raises Hidden."""

    def value(self, ref: str) -> Any: ...
    def card(self, ref: str) -> Card: ...

    def salt(self, ref: str) -> str: ...


class Claim(Record, tag_field="claim", kw_only=True):
    """A statement that rests on secrets. The host calls `judge` to make it; readers, to check."""

    AFFIRMED: ClassVar[bool] = False  # A step is refused unless this claim says True.
    ASIDE: ClassVar[bool] = False  # It looks at other entries' secrets, which stay shut.

    says: Said | None = None

    def judge(self, openings: Openings) -> Any:
        """The true value. Raises Refused if the secrets make no sense."""
        raise NotImplementedError

    def holds(self, openings: Openings) -> bool:
        """Whether it says what is true. Raises Hidden if the reader lacks its secrets."""
        truth = self.judge(openings)
        return encode(unsealed(self.says, openings)) == encode(truth)

    def fixed_at(self, openings: Openings) -> int | None:
        """For a claim that holds: the earlier entry by which it shows an outcome was fixed."""
        return None


def unsealed(value: object, openings: Openings) -> Any:
    return openings.value(value.sealed) if isinstance(value, Sealed) else value


class Share(Record):
    """A secret that an entry seals or passes on: to the GMs, and to the characters in `to`."""

    ref: str
    kind: str
    to: list[Int] = []


class Redo(Record):
    """Chance kept from the draw in an earlier entry."""

    entry: Int
    who: Int
    dice: list[Int] | None = None
    sides: list[Int] = []


class Stakes(Record):
    """What a draw is for. `terms` are the commitments and rules that its result will rest on."""

    dice: Int = 0
    blind: bool = False
    deck: str = ""
    cards: Int = 0
    terms: list[str] = []


class Contribution(Record):
    """A player's link, bound to one draw."""

    lane: str
    n: Int
    link: str
    stakes: Stakes


class Request(Record):
    campaign: str
    key: str
    counter: Int
    head: Head
    type: str
    command: dict[str, Any]
    draw: Contribution | None = None
    asked: Int | None = None
    absent: bool = False  # A further GM goes ahead without a keyed player.
    envelopes: list[Envelope] = []
    sig: str = ""


class Recorded(Record, Generic[S, R]):
    """A command as it stands in the log: all that its readers can ask of it, with its result."""

    TYPE: ClassVar[str]
    RESULT: ClassVar[type | None] = None
    PER_PLAYER: ClassVar[bool] = False  # What it draws serves all the characters of one player.
    HOUSEKEEPING: ClassVar[bool] = False  # Done on the way to what the user asked for.
    VOIDABLE: ClassVar[bool] = False
    CAST: ClassVar[bool] = False  # It says who plays, or by what rules, and so matters for good.
    RESTS: ClassVar[bool] = True  # While it stands, the entries that it cites cannot be voided.

    def since(self) -> int:
        """The first version of the rules that has this command, with these fields."""
        return 1

    def evolve(self, state: S, result: R, seq: int) -> None:
        """Apply a step that was decided."""

    def cites(self, result: R) -> Sequence[int]:
        """The earlier entries that this one is about."""
        return ()

    def marks(self, result: R) -> Sequence[str]:
        """Further keys under which later steps can find this one."""
        return ()

    def characters(self, result: R) -> Sequence[int]:
        """Who takes part, the one who acts first."""
        return ()

    def onlookers(self, result: R) -> Sequence[int] | None:
        """Who else is shown it at a discreet table. None for the whole table."""
        return ()

    def actor(self, state: S) -> int | None:
        """The character whose player may request this unasked; None if only a GM may."""
        return None

    def parties(self, past: "Past") -> Sequence[int]:
        """The characters that its chance is for or against, as known before it has a result."""
        return ()

    def asked_of(self) -> int | None:
        """The character whose player, if keyed, has to approve its draw."""
        return None

    def claims_ahead(self, state: S) -> Sequence[Claim]:
        """The commitments to its outcome that must be logged before a player chooses or draws."""
        return ()

    def open_to_players(self, state: S) -> bool:
        """Whether any player may request this, whoever it is about."""
        return False

    def audience(self, result: R) -> Sequence[int] | None:
        """The characters who may read a ruling or reason about it; None if everyone may."""
        return None

    def audience_if_asked(self, past: "Past") -> Sequence[int] | None:
        """The same, for a draw that waits for its player, and so has no result yet."""
        return None

    def has_outcome(self, result: R) -> bool:
        """Whether it came to a result on which a GM can rule."""
        return False

    def awaits_ruling(self, result: R) -> bool:
        """Whether its outcome needs a ruling, or is sealed and so might."""
        return False

    def needs_no_ruling(self, result: R, openings: Openings, version: int) -> bool:
        """Whether its outcome, once opened, calls for none after all. Raises Hidden."""
        return False

    def happened(self) -> str:
        """When the GM says that it took place, if it was entered afterwards: a `Moment`."""
        return ""

    def cards_at_stake(self, state: S) -> tuple[str, int] | None:
        """The kind of deck and the number of cards that this step draws."""
        return None

    def kept_out(self, result: R) -> Sequence[str]:
        """For a step that made a deck anew: its cards that were drawn before, and stay out."""
        return ()

    def deals_to(self, state: S, who: int) -> bool:
        """For a step that made a deck: whether this character's key may draw from that deck."""
        return True

    def sequel(self, past: "Past", seq: int) -> Any:
        """A command that the host takes next, if it can, and that needs this entry's number."""
        return None

    def is_sequel(self) -> bool:
        """Whether it is such a command, and so part of the move that made the entry before it."""
        return False

    def still_due(self, state: S) -> bool:
        """Whether it makes sense to go on asking a player for this draw."""
        return True

    def secrets(self) -> list[str]:
        """The commitments that the command brings with it."""
        return _commitments(self)

    def fits(self, state: S, ref: str, value: object) -> bool:
        """Whether one of those hides what it should. The host asks this of a seat's secrets."""
        return type(value) is int or (isinstance(value, str) and len(value) <= limits.TEXT)

    def cards(self) -> Sequence[str]:
        """The hidden cards that the command takes from a hand."""
        return ()

    def name_secret(self, body: "Body", ref: str) -> tuple[str, int | None] | None:
        """What a secret of this entry is and whose, where that says more than its kind."""
        return None

    def kind_of(self, ref: str) -> str:
        """What one of those commitments hides."""
        return "text"


def _commitments(value: object) -> list[str]:
    if isinstance(value, Sealed):
        return [value.sealed]
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    if isinstance(value, list | tuple):
        return [ref for item in value for ref in _commitments(item)]
    return []


AnyRecorded = Recorded[Any, Any]


class Body(Record):
    command: AnyRecorded
    result: Any = None
    lanes: list[LaneCommitment] = []
    deck: DeckCommitment | None = None
    draw: Draw | None = None
    redo: Redo | None = None
    reported: Int | None = None  # The character whose physical dice or card were typed in.
    shares: list[Share] = []
    openings: list[Opening] = []
    claims: list[Claim] = []
    envelopes: list[Envelope] = []
    request: Request | None = None
    asked: Int | None = None
    once: str = ""
    names: list[tuple[Int, str]] = []  # Of its characters, so that it can be read on its own.

    def by_player(self, state: State) -> bool:
        seat = state.seats.get(self.request.key) if self.request else None
        return seat is not None and seat.role == "player"


class Event(Record):
    """An entry, decoded."""

    body: Body
    prev: str
    seq: Int
    sig: str
    time: str
    type: str

    def cites(self) -> Sequence[int]:
        body = self.body
        cited = body.command.cites(body.result)
        return cited if body.asked is None else (*cited, body.asked)

    @property
    def drawer(self) -> int | None:
        """The character for whom this entry used chance."""
        chance = self.body.draw or self.body.redo
        return chance.who if chance else self.body.reported


class Past(Protocol):
    """The entries so far, for all that the state does not hold."""

    @property
    def size(self) -> int: ...
    def event(self, seq: int) -> Event: ...
    def marked(self, key: str) -> Sequence[int]: ...


Applies = Callable[[Event], bool]
