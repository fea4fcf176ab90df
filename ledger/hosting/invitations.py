"""Invitations: secrets that each give one seat, once.

The ledger notes what each is for. Its secret derives from that note and the host's key, so whoever
can read or edit the database can neither learn one nor make one.
"""

import hmac
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from urllib.parse import urlencode

import msgspec

from ledger.errors import Refused
from ledger.hosting.settings import Settings, add_note
from ledger.log.canonical import b64, encode
from ledger.play.book import Book, wrong_key
from ledger.play.desks.host import HostDesk
from ledger.play.transaction import transact
from ledger.rules.common.requests import check_signed
from ledger.rules.common.seats import SeatDismissed, SeatTaken, characters_for, seat_mark
from ledger.rules.events import Request
from ledger.rules.moves.addresses import FOR_GOOD, has_address
from ledger.rules.names import check_name, tidy
from ledger.rules.state import State

_MADE, _USED = "invitation", "invitation used"
HOSTS_NAME = "Host"


class Invitation(msgspec.Struct, frozen=True):
    nonce: str
    role: str
    name: str
    who: list[int] = []
    replaces: list[str] = []  # The keys that held those characters when it was made.
    hosts: bool = False  # It is for the host's own browser, which alone can invite.
    uses: int = 0  # How many invitations for those characters had been used by then.


class Invited(msgspec.Struct, frozen=True):
    invitation: Invitation
    secret: str

    def url(self, campaign: str, settings: Settings) -> str:
        fields = {"campaign": campaign, "secret": self.secret}
        return page_url(settings, self.invitation.role, fields)


def page_url(settings: Settings, role: str, fields: dict[str, str]) -> str:
    """The fields go into the fragment, which a browser sends to no server."""
    elsewhere = {"table": settings.url} if settings.app else {}
    page = "gm.html" if role == "gm" else ""
    return f"{settings.app or settings.url}{page}#{urlencode(fields | elsewhere)}"


class Spent(Refused):
    """Someone has tried an invitation that no longer works."""

    def __init__(self, invitation: Invitation) -> None:
        super().__init__(
            "invitation-used",
            "This invitation has been used, or a newer one has. If that was not you, tell the GM "
            "at once. The GM can invite you again.",
        )
        self.name = invitation.name


def _holders(state: State, who: Iterable[int]) -> list[str]:
    return sorted({seat.key for seat in map(state.seat_of, who) if seat})


def _uses(used: Iterable[Invitation], who: Sequence[int]) -> int:
    return sum(not set(who).isdisjoint(invitation.who) for invitation in used)


class Invitations:
    def __init__(self, book: Book) -> None:
        if not book.is_host:
            raise wrong_key()
        self._book = book

    def for_players(self, names: Sequence[str] | None) -> list[Invited]:
        """One for the player of each name; or for None, for every player who has no key."""
        state = self._state()
        if names is None:
            named = [c for c in state.player_characters() if not state.seat_of(c.id)]
        else:
            named = [state.character(state.find(name).id) for name in names]
        wanted: dict[str, Invitation] = {}
        used = self._used()
        for character in named:
            if character.npc:
                raise Refused(
                    "not-a-player", f"{character.name} is an NPC. Invite a GM for NPCs instead."
                )
            who = characters_for(state, [character])
            holders, uses = _holders(state, who), _uses(used, who)
            made = Invitation(self._nonce(), "player", character.name, who, holders, uses=uses)
            # A key is replaced only for someone who is named, never in passing.
            if names is not None or not made.replaces:
                wanted.setdefault(character.holder, made)
        return [*map(self._add, wanted.values())]

    def for_gm(self, name: str | None, hosts: bool = False) -> Invited:
        """It ends any earlier invitation for a GM of that name. None is for one more GM."""
        self._state()
        if not name:
            guests = {i.name for i in self._made().values() if i.role == "gm" and not i.hosts}
            name = f"GM {len(guests) + 2}"
        check_name(name, "the GM")
        if has_address(name):
            raise Refused("bad-name", f"That is an e-mail address. {FOR_GOOD} Give the GM a name.")
        return self._add(Invitation(self._nonce(), "gm", tidy(name), hosts=hosts))

    def _state(self) -> State:
        if (state := self._book.state()).version < 2:
            raise Refused(
                "upgrade-needed",
                "Phones need version 2 of the rules. Between sessions, run `fairdeal upgrade`.",
            )
        return state

    def _nonce(self) -> str:
        return b64(self._book.world.entropy())

    def _add(self, invitation: Invitation) -> Invited:
        number = add_note(self._book.stored(), _MADE, lambda _: encode(invitation))
        return Invited(invitation, self._secret(number, invitation))

    def _secret(self, number: int, invitation: Invitation) -> str:
        return f"{number}-{self._derived('invitation', number, encode(invitation).decode())}"

    def _derived(self, label: str, *fields: str | int) -> str:
        return self._book.own_key().derive(label, self._book.id, *fields)[:16].hex()

    def _made(self) -> dict[int, Invitation]:
        made = {}
        for number, data in self._book.stored().notes(_MADE).items():
            with suppress(msgspec.DecodeError):
                made[number] = msgspec.json.decode(data, type=Invitation)
        return made

    def _used(self) -> list[Invitation]:
        used = self._book.stored().notes(_USED)
        return [invitation for number, invitation in self._made().items() if number in used]

    def _find(self, secret: str) -> tuple[int, Invitation]:
        for number, invitation in self._made().items():
            if secret.startswith(f"{number}-") and hmac.compare_digest(
                secret.encode(errors="replace"), self._secret(number, invitation).encode()
            ):
                return number, invitation
        raise Refused(
            "bad-invitation",
            "This is no invitation to this table. Scan the code again, or ask the GM for another.",
        )

    def _check_open(self, number: int, invitation: Invitation, state: State) -> None:
        later = (other for n, other in self._made().items() if n > number and other.role == "gm")
        if (
            number in self._book.stored().notes(_USED)
            or _holders(state, invitation.who) != invitation.replaces
            # Or a spare one would work again once the key that came instead is dismissed.
            or _uses(self._used(), invitation.who) != invitation.uses
            or (invitation.role == "gm" and any(other.name == invitation.name for other in later))
        ):
            raise Spent(invitation)

    def look(self, secret: str) -> Invitation:
        number, invitation = self._find(secret)
        self._check_open(number, invitation, self._book.state())
        return invitation

    def _user(self, key: str, hosts: bool) -> bytes:
        return self._derived("invited", key, int(hosts)).encode()

    def is_hosts(self, key: str) -> bool:
        """Whether a key came in by the link that `table` prints."""
        return self._user(key, True) in self._book.stored().notes(_USED).values()

    def take(self, secret: str, request: Request, owed: Callable[[list[int]], list[str]]) -> int:
        """Gives the seat, and the secrets `owed` to its characters. Its key may ask again."""
        number, invitation = self._find(secret)
        check_signed(self._book.id, request)
        user = self._user(request.key, invitation.hosts)
        wanted = [request.command.get(field, []) for field in ("role", "name", "who")]
        if request.type != SeatTaken.TYPE or wanted != [
            invitation.role,
            invitation.name,
            invitation.who,
        ]:
            raise Refused("not-allowed", "That is not the seat that this invitation gives.")

        def work(desk: HostDesk) -> int:
            state = desk.state
            if self._book.stored().notes(_USED).get(number) == user and request.key in state.seats:
                return desk.past.marked(seat_mark(request.key))[-1]
            self._check_open(number, invitation, state)
            for key in invitation.replaces:
                desk.step(SeatDismissed(key))
            if request.key in state.seats:
                raise Refused("seat-taken", "This browser already has another place at this table.")
            desk.notes.append((_USED, number, user))
            seq = desk.answer(request, True, None, owed(invitation.who))
            if request.key not in state.seats:  # It was an old request, with its old answer.
                raise Refused("request-used", "That request was answered before. Make a new one.")
            return seq

        return transact(self._book, work)
