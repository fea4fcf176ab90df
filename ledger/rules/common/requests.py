"""Who may ask for what, checked from the log alone, and the refusal of a request."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from ledger import limits
from ledger.chance.decks import Deck
from ledger.chance.lanes import follows
from ledger.errors import Refused, Unverified
from ledger.log.canonical import Int, Record, check_hash, check_value, encode
from ledger.log.keys import Key, is_signed, public_key
from ledger.rules.command import Command
from ledger.rules.common.seats import DrawAsked, LaneRenewed, SeatDismissed, SeatTaken
from ledger.rules.common.versions import RulesUpgraded
from ledger.rules.events import AnyRecorded, Past, Request, Stakes
from ledger.rules.names import check_name, check_text
from ledger.rules.past import about_mark, deck_mark, find_deck, request_mark
from ledger.rules.state import State
from ledger.rules.table import Table

_DOMAIN = b"fairdeal/1 request\n"


def sign_request(key: Key, request: Request) -> Request:
    return replace(request, sig=key.sign(_DOMAIN + encode(replace(request, sig=""))))


def check_signed(campaign: str, request: Request) -> None:
    try:
        check_value(request.command, depth=3)
        public_key(request.key)
        if request.draw:
            check_hash(request.draw.link)
    except Unverified:
        raise Refused("bad-request", "The request's key, link or command is malformed.") from None
    unsigned = encode(replace(request, sig=""))
    if len(unsigned) > limits.REQUEST_BYTES:
        raise Refused("too-long", f"A request may have {limits.REQUEST_BYTES:,} bytes.")
    if not is_signed(request.key, _DOMAIN + unsigned, request.sig):
        raise Refused("bad-request", "The request's signature fails. Have it sent again.")
    if request.campaign != campaign:
        raise Refused("wrong-campaign", "The request is for another campaign. Check --ledger.")


def check_loggable(state: State, past: Past, root: str, request: Request) -> None:
    """What a request must be to enter the log at all, even as a refusal."""
    check_signed(state.campaign, request)
    seat = state.seats.get(request.key)
    if (seat.role == "host") if seat else (request.type != SeatTaken.TYPE):
        raise Refused("no-seat", "The request's key has no seat. `fairdeal join` asks for one.")
    if used := past.marked(request_mark(request)):
        raise Refused(
            "request-used",
            f"That key's request number {request.counter} was answered at #{used[0]}. "
            "Sync, and ask again.",
        )
    size = request.head.size
    if not 0 < size <= past.size or request.head.root != (
        root if size == past.size else past.event(size).prev
    ):
        raise Refused(
            "unknown-head",
            "The player saw a log that this one does not extend. One of the two was rewound; "
            "compare receipts.",
        )
    if draw := request.draw:
        lane = state.lanes.get(draw.lane) if seat and seat.lane == draw.lane else None
        if not lane or lane.spent or draw.n != lane.n + 1 or not follows(draw.link, lane.theirs):
            raise Refused(
                "out-of-turn",
                "The request's link is not the next one of its player's lane. "
                "Take in their earlier requests first.",
            )


def holds(command: AnyRecorded, entry_type: str, fields: object) -> bool:
    return entry_type == command.TYPE and encode(fields) == encode(command)


def permit(state: State, past: Past, request: Request, command: AnyRecorded) -> int | None:
    """Check that the seat's role allows the command. Gives the character that it acts for."""
    if isinstance(command, SeatTaken | LaneRenewed):
        return None
    seat = state.seats[request.key]
    if seat.role == "gm":
        if isinstance(command, SeatDismissed | DrawAsked | RulesUpgraded):
            raise Refused("not-allowed", "Only the host can do that.")
        return None
    return permit_player(state, past, request, command, seat.characters)


def permit_player(
    state: State, past: Past, request: Request, command: AnyRecorded, characters: Sequence[int]
) -> int | None:
    """As `permit`, for the player of these characters."""
    if request.asked is None and command.open_to_players(state):
        return None
    who = command.actor(state) if request.asked is None else _asked_of(past, request, command)
    if who is None:
        raise for_gms()
    if who not in characters:
        raise Refused(
            "not-your-character",
            "A player can act only for their own characters. `fairdeal join NAME` adds one.",
        )
    return who


def for_gms() -> Refused:
    return Refused("not-allowed", "Only a GM can do that. Ask yours.")


def _asked_of(past: Past, request: Request, command: AnyRecorded) -> int | None:
    """Whom the ask that a request cites was for. Raises Refused if its key cited it before."""
    assert request.asked is not None
    if not 0 < request.asked < request.head.size:
        return None
    ask = past.event(request.asked).body.command
    if not isinstance(ask, DrawAsked) or not holds(command, ask.type, ask.command):
        return None
    cited = (past.event(seq).body.request for seq in past.marked(about_mark(request.asked)))
    if any(other and (other.key, other.asked) == (request.key, request.asked) for other in cited):
        raise Refused("not-asked", f"#{request.asked} has had its answer. Sync to see it.")
    return ask.who


class Refusal(Record):
    """Whose request it was, and the ask that it closes."""

    who: list[Int] = []
    closes: Int | None = None


class RequestRefused(Command[State, Refusal]):
    """The host's answer of no. It shows what would have come, so that a veto cannot hide."""

    TYPE: ClassVar[str] = "request.refused"
    RESULT: ClassVar[type] = Refusal
    RESTS: ClassVar[bool] = False

    code: str
    reason: str

    def decide(self, state: State, table: Table) -> Refusal:
        request = table.body.request
        if request is None or request.key not in state.seats:
            raise Refused("request-needed", "Only a seat's request can be refused in the log.")
        check_name(self.code, "the refusal")
        check_text(self.reason)
        seat = state.seats[request.key]
        wanted = None
        try:
            wanted = table.command(request.type, request.command)
            who, at_stake = permit(state, table.past, request, wanted), wanted.cards_at_stake(state)
        except Refused:
            who = at_stake = None
        closes = None if who is None else request.asked
        characters = list(seat.characters) if who is None else [who]
        if request.draw:
            first, stakes = characters[0], request.draw.stakes
            if not (isinstance(wanted, Command) and wanted.show_refused(table, first, stakes)):
                _show(state, table, first, stakes, at_stake)
        return Refusal(characters, closes)

    def evolve(self, state: State, result: Refusal, seq: int) -> None:
        if result.closes is not None:
            state.asks.pop(result.closes, None)

    def cites(self, result: Refusal) -> Sequence[int]:
        return () if result.closes is None else (result.closes,)

    def characters(self, result: Refusal) -> Sequence[int]:
        return result.who


def _show(
    state: State, table: Table, who: int, stakes: Stakes, at_stake: tuple[str, int] | None
) -> None:
    if 0 < stakes.dice <= limits.DICE and stakes == Stakes(stakes.dice, stakes.blind):
        if not stakes.blind:
            table.roll(who, stakes.dice)
            return
        if state.BLIND_ROLLS:
            table.open(table.roll_blind(who, stakes.dice)[1])
            return
    request = table.body.request
    assert request is not None and request.draw is not None
    off_a_pack = stakes == Stakes(blind=True, cards=1, terms=stakes.terms)
    if off_a_pack and state.BLIND_CARDS and state.lanes[request.draw.lane].blinds:
        table.open(table.draw_blind(who, stakes.terms)[1])
        return
    # Cards open only for stakes that the command could have had. Otherwise a player could read
    # a whole deck, and so the other hands, by asking for it and being refused.
    deck: Deck | None = None
    if at_stake == (stakes.deck.rpartition("-")[0], stakes.cards):
        deck = find_deck(state, table.past, stakes.deck, table.seq)
    if (
        deck is None
        or _was_past(state, table, deck)
        or not table.past.event(deck.at).body.command.deals_to(state, who)
    ):
        table.use_link(who, stakes)
        return
    cards = table.draw_on(who, deck, stakes)
    for _ in range(min(stakes.cards, deck.free)):
        table.open(next(cards))


def _was_past(state: State, table: Table, deck: Deck) -> bool:
    """Whether the player knew that the deck was replaced, or has drawn since it was."""
    request, made = table.body.request, table.past.event(deck.at).body.deck
    assert request is not None and request.draw is not None and made is not None
    replaced = next((at for at in table.past.marked(deck_mark(made.name)) if at > deck.at), None)
    known = max(request.head.size - 1, state.lanes[request.draw.lane].drawn_at)
    return replaced is not None and replaced <= known


def check_answers(command: AnyRecorded, request: Request, asked: int | None) -> None:
    """The entry must do just what the request says, or hold a GM's draw for its player."""
    if isinstance(command, DrawAsked) and request.type != DrawAsked.TYPE:
        same = (command.type, encode(command.command)) == (request.type, encode(request.command))
    else:
        same = holds(command, request.type, request.command)
    if not same or asked != request.asked:
        raise Unverified("wrong-request", "The entry does not do what its request asked for.")
