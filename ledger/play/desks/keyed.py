"""What the host's desk and a seat's desk share, and the desk that only tries a move."""

from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

from ledger.campaign.aggregate import Campaign
from ledger.campaign.history import Log
from ledger.campaign.knowledge import Knowledge
from ledger.chance.grades import grade_draw
from ledger.chance.lanes import Draw, Lane
from ledger.chance.sealed import Sealed, seal
from ledger.errors import Refused, Unreadable, Unverified
from ledger.log.canonical import b64, canonical, encode
from ledger.log.envelopes import Opening
from ledger.log.keys import Key
from ledger.rules import steps
from ledger.rules.events import AnyCommand, Body, Claim, Hidden, Stakes
from ledger.rules.moves.base import Desk, Move
from ledger.rules.table import Needs, NeedsLane, Table


class World(NamedTuple):
    """All that a writer takes from outside: 32 random bytes at a time, and the UTC time."""

    entropy: Callable[[], bytes]
    clock: Callable[[], str]


def check_encodable(value: object) -> None:
    try:
        canonical(value)
    except Unverified:
        raise _bad_text() from None


def check_token(once: str | None) -> None:
    check_encodable(once)
    # An unset shell variable must neither act twice, nor make two commands one.
    if once == "":
        raise Unreadable("usage", "The --once token is empty. Give one, or leave the option out.")


def encoded(record: object) -> bytes:
    try:
        return encode(record)
    except UnicodeEncodeError:
        raise _bad_text() from None


def _bad_text() -> Unreadable:
    return Unreadable("bad-text", "A text is not valid Unicode. Type it again.")


class KeyedDesk(Desk):
    def __init__(self, campaign: Campaign, log: Log, key: Key, world: World) -> None:
        self.campaign = campaign
        self.state = campaign.state
        self.ruleset = campaign.ruleset
        self.past = log
        self.key = key
        self.world = world
        self.move = Move()
        self.warnings: list[str] = []
        self._knowledge = Knowledge(log, key)
        self._fresh: dict[str, Opening] = {}

    def nonce(self) -> str:
        return b64(self.world.entropy())

    def seal(self, value: object) -> Sealed:
        check_encodable(value)
        opening = seal(self.state.campaign, self.nonce(), value)
        self._fresh[opening.ref] = opening
        return Sealed(opening.ref)

    def opening(self, ref: str) -> Opening | None:
        return self._fresh.get(ref) or self._knowledge.opening(ref)

    def warn(self, message: str) -> None:
        self.warnings.append(message)

    def waits_for_player(self, command: AnyCommand, who: int, asked: int | None) -> bool:
        """Whether a GM's draw for this character is asked of their player, and not made now."""
        asks = command.ASKABLE and asked is None and not self.move.absent
        return asks and self.state.seat_of(who) is not None

    def guard_cut(self, who: int, stakes: Stakes, unseen: int) -> None:
        """Refuse a table draw that would fall to `dealer` in a session that has been cut.

        Commitments from entry `unseen` on will be dropped with this command, so must be made anew.
        """
        state, character = self.state, self.state.characters[who]
        lane = state.lanes.get(state.table_lanes.get(character.lane_owner, ""))
        if not state.cut or self.move.uncut or lane is None:
            return
        name, deck = next(
            ((n, d) for n, d in state.decks.items() if d.id == stakes.deck), ("", None)
        )
        grade = grade_draw(state.campaign, Draw(lane.id, 0, "", lane.word, who), lane, deck, 0)
        if grade.name != "dealer":
            return
        late_deck = deck is not None and bool(lane.word)
        cause = f"the {name} deck is newer than the cut" if late_deck else "that lane is not cut"
        cut = (
            "`fairdeal cut WORD`" if late_deck else f'`fairdeal cut WORD --for "{character.name}"`'
        )
        first = "No `fairdeal shuffle` is needed now: hand out `fairdeal receipt`"
        if grade.committed >= unseen:
            shuffle = f"shuffle {name}" if deck and deck.at >= unseen else "shuffle"
            cause = "it needs a fresh deck or lane, which nobody has cut"
            first = f"Run `fairdeal {shuffle}`, hand out its receipt"
        raise Refused(
            "cut-needed",
            f"Session {state.session} was cut, but {character.name}'s draw would be graded dealer: "
            f"{cause}. "
            f"{first}, then run {cut}. Or go ahead with --uncut.",
        )


class _Stop(Exception):
    """The rest of the decision needs the host. Any arguments are a draw's character and stakes."""


class _Probe:
    """A source with no chance in it, and only the secrets of the desk's own key."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def _stop(self, *_: object) -> NoReturn:
        raise _Stop

    lane = deck = _stop

    def link(self, lane: Lane) -> NoReturn:
        raise _Stop

    def blind(self, lane: Lane, count: int) -> NoReturn:
        raise _Stop

    def wants(self, who: int, stakes: Stakes) -> None:
        raise _Stop(who, stakes)

    def opening(self, ref: str) -> Opening:
        return self._desk.opening(ref) or self._stop()

    def says(self, claim: Claim, sealed: bool) -> Any:
        try:
            return self._stop() if sealed else claim.judge(self._desk)
        except Hidden:
            raise _Stop from None


class TrialDesk(KeyedDesk):
    """Checks each step against the state as it is, logs nothing, and sees no chance."""

    def __init__(self, campaign: Campaign, log: Log, key: Key, world: World) -> None:
        super().__init__(campaign, log, key, world)
        self.commands: list[AnyCommand] = []

    def step(self, command: AnyCommand, asked: int | None = None) -> None:
        self.probe(Body(command, asked=asked))
        self.commands.append(command)

    def probe(self, body: Body) -> tuple[int, Stakes] | None:
        """Raise what the rules would. Gives the character and stakes of the step's draw, if any."""
        table = Table(self.ruleset, self.state, self.past, _Probe(self), body)
        try:
            steps.decide(self.state, self.campaign.head.root, table)
        except _Stop as stop:
            return (stop.args[0], stop.args[1]) if stop.args else None
        except (Needs, NeedsLane):
            if self.state.seats[self.key.public].role == "player":
                raise
        return None
