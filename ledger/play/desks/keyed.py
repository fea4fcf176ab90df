"""What every desk shares: whoever sits at it has a key, and can seal and open with it."""

from ledger.campaign.aggregate import Campaign
from ledger.campaign.history import Log
from ledger.campaign.knowledge import Knowledge
from ledger.chance.grades import grade_draw
from ledger.chance.lanes import Draw
from ledger.chance.sealed import Sealed, seal
from ledger.errors import Refused, Unreadable, Unverified
from ledger.log.canonical import b64, canonical, encode
from ledger.log.envelopes import Opening
from ledger.log.keys import Key
from ledger.play.world import World
from ledger.rules.events import AnyRecorded, Stakes
from ledger.rules.moves.base import Desk, Move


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
        self.acting = key.public
        self.world = world
        self.move = Move()
        self.warnings: list[str] = []
        self._knowledge = Knowledge(log, key)
        self.fresh: dict[str, Opening] = {}  # Secrets made or handed over at this desk.

    def nonce(self) -> str:
        return b64(self.world.entropy())

    def seal(self, value: object) -> Sealed:
        check_encodable(value)
        opening = seal(self.state.campaign, self.nonce(), value)
        self.fresh[opening.ref] = opening
        return Sealed(opening.ref)

    def opening(self, ref: str) -> Opening | None:
        return self.fresh.get(ref) or self._knowledge.opening(ref)

    def moment(self, typed: str) -> str:
        from ledger.play.moments import read_happened  # Only slips need it.

        return read_happened(typed, self.world.clock())

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def takes_for_last(self, seq: int, doubt: str) -> None:
        (self.world.confirm or super().takes_for_last)(seq, doubt)

    def gives_away(self, warning: str) -> None:
        (self.world.consent or self.warn)(warning)

    def player_to_ask(self, command: AnyRecorded, asked: int | None) -> int | None:
        """The character whose player is asked for a GM's draw; None if it is made now."""
        who = command.asked_of() if asked is None and not self.move.absent else None
        return who if who is not None and self.state.seat_of(who) else None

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
