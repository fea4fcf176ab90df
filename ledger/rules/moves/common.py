"""The moves that every game has."""

from collections.abc import Mapping, Sequence
from typing import Any

from ledger.chance.words import fold_word, loses_letters
from ledger.errors import Refused, Unreadable
from ledger.rules import disclosure
from ledger.rules.common import corrections, seats, secrets, sessions
from ledger.rules.common.sheets import TypedTraits
from ledger.rules.common.versions import RulesUpgraded
from ledger.rules.events import Applies, Event
from ledger.rules.moves.addresses import logged_player, warn_of_address
from ledger.rules.moves.base import Desk, EntryName, Move, for_players, listed
from ledger.rules.moves.last import own_entry
from ledger.rules.names import fold, tidy
from ledger.rules.past import VOID, citing, origin
from ledger.rules.state import State

Traits = Mapping[str, int | str]


def _typed(traits: Traits) -> TypedTraits:
    return [(label, str(value)) for label, value in traits.items()]


def warn_unfinished(desk: Desk, name: str) -> None:
    # On a seat's desk the sheet is only requested, and so not there yet.
    character = desk.state.named(name)
    if character and (lacking := desk.ruleset.sheets.lacking(desk.state, character.id)):
        desk.warn(f"{character.name}'s sheet is unfinished: it needs {' and '.join(lacking)}.")


def _new_name(desk: Desk, typed: str, who: int | None = None) -> str:
    """The gate refuses a name that is taken. This refuses one that only looks the same, too."""
    name = tidy(typed)
    if not desk.state.named(name):
        if (twin := desk.state.named_alike(name)) and twin.id != who:
            raise Refused(
                "name-taken", f"“{name}” looks like a name of {twin.name}. Choose another name."
            )
        warn_of_address(desk, name)
    return name


class AddCharacter(Move, frozen=True):
    name: str
    traits: Traits = {}
    player: str = ""
    npc: bool = False

    def _carry_out(self, desk: Desk) -> None:
        sheets = desk.ruleset.sheets
        sheet = sheets.read(desk.state, desk, None, _typed(self.traits))
        assert sheet is not None
        name = _new_name(desk, self.name)
        desk.step(sheets.add(name, sheet, logged_player(desk, name, self.player), self.npc))
        warn_unfinished(desk, self.name)


class SetCharacter(Move, frozen=True):
    """Logs only what differs. None leaves a field as it is."""

    name: str
    traits: Traits = {}
    player: str | None = None
    npc: bool | None = None
    rename: str | None = None
    retired: bool | None = None

    def _carry_out(self, desk: Desk) -> None:
        sheets, character = desk.ruleset.sheets, desk.state.find(self.name)
        wanted = {
            "name": self.rename and _new_name(desk, self.rename, character.id),
            "player": self.player
            and logged_player(desk, character.name, self.player, character.player),
            "npc": self.npc,
            "retired": self.retired,
        }
        changes: dict[str, Any] = {
            field: new
            for field, new in wanted.items()
            if new not in (None, getattr(character, field))
        }
        sheet = sheets.read(desk.state, desk, character.id, _typed(self.traits))
        before = desk.past.size
        if sheet or changes:
            desk.step(sheets.change(character.id, sheet, **changes))
        if sheet and desk.past.size > before:  # A desk that only tries it still has the old sheet.
            warn_unfinished(desk, character.name)


class OpenSession(Move, frozen=True):
    def _carry_out(self, desk: Desk) -> None:
        desk.step(sessions.SessionOpened())


class CloseSession(Move, frozen=True):
    def _carry_out(self, desk: Desk) -> None:
        loose_ends = list(desk.state.loose_ends())
        desk.step(sessions.SessionClosed())
        for loose_end in loose_ends:
            desk.warn(loose_end)


class Upgrade(Move, frozen=True):
    """Moves the campaign on to the latest version of its rules, if it does not play that."""

    def _carry_out(self, desk: Desk) -> None:
        versions = range(desk.state.version + 1, desk.ruleset.version + 1)
        for version in versions:
            desk.step(RulesUpgraded(version))
        if versions:
            desk.warn("From here on, everyone who checks or copies this log needs this release.")
        if versions and desk.state.BLIND_CARDS and any(s.lane for s in desk.state.seats.values()):
            desk.warn("Each keyed player who plays by post has to send `fairdeal renew` once.")


class Shuffle(Move, frozen=True):
    """A fresh random deck. In a ledger restored by import, it also starts the new lanes."""

    deck: str | None = None

    def _carry_out(self, desk: Desk) -> None:
        renewed = desk.renew_lanes()
        if step := desk.ruleset.shuffle(desk.state, self.deck, renewed):
            desk.step(step)
        elif desk.state.decks and not renewed:
            raise Refused("unknown-deck", f"Name one of the decks: {', '.join(desk.state.decks)}.")
        elif not renewed:
            raise Refused("wrong-game", "This game has no decks, and its lanes need no renewing.")


@for_players
class Cut(Move, frozen=True):
    """A player's word, for the named characters' lanes or for the whole table."""

    word: str
    names: Sequence[str] = ()

    def _carry_out(self, desk: Desk) -> None:
        version, who = desk.state.version, list(dict.fromkeys(map(desk.who, listed(self.names))))
        if version == 1:
            who = who or desk.own_characters() or []  # A player could cut no other lanes then.
        word = fold_word(self.word, version)
        if word and loses_letters(self.word, version):
            desk.warn(
                f"The word is logged as “{word}”, since these rules keep only a to z and digits. "
                "Nobody can confirm this cut: ask for another word. After `fairdeal upgrade`, a "
                "word may be in any script."
            )
        if desk.renew_lanes():
            desk.warn(
                "This ledger was restored, so new lanes began only now, after the word was given. "
                "No earlier receipt can confirm this cut: hand out the new one, and cut again."
            )
        desk.step(sessions.LanesCut(word, who))


class Rule(Move, frozen=True):
    """A GM's ruling on an outcome or a random event."""

    entry: EntryName
    text: str

    def _carry_out(self, desk: Desk) -> None:
        event = own_entry(desk, self.entry, corrections.has_outcome, "outcome to rule on")
        if not corrections.has_outcome(event):
            # A contest's number stands for its answer.
            event = next(filter(corrections.has_outcome, citing(desk.past, event.seq)), event)
        desk.step(corrections.RulingGiven(event.seq, desk.note(self.text, event)))


class Void(Move, frozen=True):
    entry: EntryName
    reason: str

    def _carry_out(self, desk: Desk) -> None:
        event = own_entry(desk, self.entry, lambda e: e.body.command.VOIDABLE, "entry to void")
        _void(desk, event, self.reason)


def _void(desk: Desk, event: Event, reason: str) -> None:
    void: Any = desk.ruleset.commands[VOID]
    desk.step(void(event.seq, desk.note(reason, event)))


def void_for_redo(desk: Desk, event: Event) -> None:
    _void(desk, event, "mistyped, and redone")


def to_redo(desk: Desk, name: EntryName, applies: Applies, entry_type: str, what: str) -> Event:
    """The entry that a redo corrects, which may be a draw that still waits for its player."""
    asks = {seq for seq, ask in desk.state.asks.items() if ask.type == entry_type}
    return own_entry(desk, name, lambda event: applies(event) or event.seq in asks, what)


def withdraw_ask(desk: Desk, event: Event, entry_type: str) -> Any:
    """If the entry is such a draw, void it and give its command. It has no chance to keep."""
    ask = desk.state.asks.get(event.seq)
    if ask is None or ask.type != entry_type:
        return None
    void_for_redo(desk, event)
    return desk.ruleset.command(ask.type, ask.command)


def check_lender(state: State, name: str) -> None:
    if not state.seat_of(state.find(name).id):
        raise Refused("no-seat", f"{name} has no key, and so no link to lend. Leave out --with.")


def hides_something(event: Event) -> bool:
    body = event.body
    hides = body.shares or body.claims or body.command.cards()
    return bool(hides) and not isinstance(body.command, secrets.Disclosure)


def _warn_of(desk: Desk, refs: Sequence[str], several: bool) -> None:
    """One entry can stand for more than its user has in mind, as a contest does for both sides."""
    if several and (warning := disclosure.of_several(desk.state, desk.past, refs)):
        desk.warn(warning)
    in_play = desk.ruleset.proving.in_play(desk.state, desk.past)
    for warning in disclosure.of_live(in_play, set(refs)):
        desk.warn(warning)


class Reveal(Move, frozen=True):
    """Opens to everyone what some entries hid, or a session's cards."""

    entries: Sequence[EntryName] = ()
    session: int | None = None
    difficulty: bool = False

    def _carry_out(self, desk: Desk) -> None:
        if bool(self.entries) == (self.session is not None):
            raise Unreadable("usage", "Name either the entries to reveal, or a --session.")
        past = desk.past
        named = listed(self.entries)
        events = [own_entry(desk, name, hides_something, "entry with a secret") for name in named]
        refs = [ref for e in events for ref in disclosure.behind(past, desk, e, self.difficulty)]
        if self.session is not None:
            refs += disclosure.of_session(past, self.session, self.difficulty)
        refs = disclosure.still_sealed(past, refs)
        if desk.state.open and self.session == desk.state.session:
            desk.warn(f"Session {self.session} is still open, so this shows cards in play.")
        _warn_of(desk, refs, several=len(events) == 1)
        for batch in desk.batches(refs):
            desk.step(
                secrets.SecretsRevealed(batch, sorted({e.seq for e in events}), self.session or 0)
            )


class Tell(Move, frozen=True):
    """Opens what an entry hid to one more character."""

    entry: EntryName
    name: str
    difficulty: bool = False

    def _carry_out(self, desk: Desk) -> None:
        who = desk.who(self.name)
        event = own_entry(desk, self.entry, hides_something, "entry with a secret")
        refs = disclosure.behind(desk.past, desk, event, self.difficulty)
        refs = disclosure.still_sealed(desk.past, refs)
        shares = (found[1] for ref in refs if (found := origin(desk.past, ref)))
        _warn_of(desk, [share.ref for share in shares if who not in share.to], several=True)
        if refs:
            _warn_of_cause(desk, event, who)
        for batch in desk.batches(refs):
            desk.step(secrets.SecretsTold(batch, [event.seq], who=who))


def _warn_of_cause(desk: Desk, event: Event, who: int) -> None:
    """A ruling names its entry, and that entry shows whether chance or a rival was at work."""
    state, ruling = desk.state, event.body.command
    if not isinstance(ruling, corrections.RulingGiven):
        return
    about, own = event.body.result, set(state.siblings(who))
    if own.isdisjoint(about.readers or ()):
        others = " and ".join(state.characters[one].name for one in about.who if one not in own)
        cause = f"names {others}" if others else "is their own draw, and no rival's doing"
        desk.gives_away(
            f"This shows {state.characters[who].name} the cause: the ruling is on #{ruling.entry}, "
            f"and anyone with the log can see that it {cause}. A note tells only what happened. "
            f"Use `fairdeal note NAME TEXT`{', after `fairdeal upgrade`' * (state.version < 2)}."
        )


class Join(Move, frozen=True):
    """Asks for a seat: as the player of the named characters, or as a GM called `gm`."""

    names: Sequence[str] = ()
    gm: str | None = None

    def _carry_out(self, desk: Desk) -> None:
        if bool(self.names) == (self.gm is not None):
            raise Unreadable("usage", "Name your character, or give --role gm.")
        if self.gm is not None:
            warn_of_address(desk, self.gm)
            desk.step(seats.SeatTaken("gm", tidy(self.gm), desk.key.box_public))
            return
        named = [desk.state.find(name) for name in listed(self.names)]
        who = seats.characters_for(desk.state, named)
        desk.step(
            seats.SeatTaken("player", named[0].name, desk.key.box_public, who, desk.new_chain())
        )


class Renew(Move, frozen=True):
    """Asks for a new joint lane."""

    def _carry_out(self, desk: Desk) -> None:
        desk.step(seats.LaneRenewed(desk.new_chain()))


class Dismiss(Move, frozen=True):
    """Ends a seat, named by its character, its own name or its key's fingerprint."""

    name: str

    def _carry_out(self, desk: Desk) -> None:
        typed = fold(self.name)
        guests = [seat for seat in desk.state.seats.values() if seat.role != "host"]
        found = [s for s in guests if typed in (s.role == "gm" and fold(s.name), s.fingerprint)]
        if len(found) > 1:
            prints = " or ".join(seat.fingerprint for seat in found)
            raise Refused("ambiguous-name", f"Several seats have that name. Name one by {prints}.")
        seat = found[0] if found else desk.state.seat_of(desk.who(self.name))
        if seat is None:
            raise Refused("no-seat", f"{self.name} has no seat. See `fairdeal show seats`.")
        desk.step(seats.SeatDismissed(seat.key))


@for_players
class Approve(Move, frozen=True):
    """A player approves a draw that the GM asked for; a GM goes ahead without that player."""

    entry: EntryName = "last"

    def _carry_out(self, desk: Desk) -> None:
        state = desk.state
        waiting = desk.answerable({at: ask.who for at, ask in state.asks.items()})
        at = own_entry(desk, self.entry, waiting, "draw waiting for approval").seq
        if at not in state.asks:
            raise Refused("not-asked", f"#{at} waits for no approval. See `fairdeal show pending`.")
        if at >= desk.seen:
            raise Refused(
                "not-seen", f"#{at} has only just arrived. Read it with `fairdeal sync` first."
            )
        desk.step(desk.ruleset.command(state.asks[at].type, state.asks[at].command), asked=at)
