"""Telling the entries that every game has."""

from collections.abc import Mapping
from typing import Any

from ledger.campaign.aggregate import CampaignCreated
from ledger.chance.lanes import card_off_a_pack
from ledger.errors import Refused
from ledger.log.keys import fingerprint
from ledger.rules.common import characters, corrections, notes, seats, secrets, sessions
from ledger.rules.common.requests import RequestRefused
from ledger.rules.common.versions import RulesUpgraded
from ledger.rules.disclosure import in_words
from ledger.rules.events import Event, Request
from ledger.rules.past import owner_of
from ledger.rules.probe import shared_deck, stakes_of
from ledger.rules.state import Ask
from projections.games.common.holdings import Due
from projections.secrets import describe_secret, is_readable
from projections.teller import Fields, Teller, Told, counted, listed, symbols


class Sentences:
    """A game matches its own commands in `tell`, and hands the rest on to this."""

    STAKES: Mapping[str, str] = {"name": "the character"}  # Fields that a redo may change.

    def tell(self, event: Event, teller: Teller) -> Told:
        match command := event.body.command:
            case CampaignCreated():
                return _created(command)
            case characters.CharacterAdded():
                return _added(command, self.changes(command.sheet, teller, new=True))
            case characters.CharacterChanged(sheet=None):
                return _changed(command, ("", {}), teller)
            case characters.CharacterChanged():
                return _changed(command, self.changes(command.sheet, teller, new=False), teller)
            case sessions.SessionOpened() | sessions.SessionClosed():
                return _session(event)
            case sessions.LanesCommitted():
                return _committed(command, teller)
            case sessions.LanesCut():
                return _cut(command, event, teller)
            case corrections.RulingGiven():
                return _ruled(command, teller)
            case corrections.EntryVoided():
                return _voided(command, event, self.refunds(event.body.result, teller), teller)
            case notes.NoteSent():
                return _noted(command, teller)
            case notes.SceneNarrated():
                return f"The GM narrates: {in_words(command.text)}", {"narration": command.text}
            case secrets.Disclosure():
                return _disclosed(command, teller)
            case secrets.SecretsDelivered():
                return _delivered(command, event)
            case seats.SeatTaken():
                return _seated(command, event, teller)
            case seats.LaneRenewed():
                return _renewed(event, teller)
            case seats.SeatDismissed():
                return _dismissed(command, event)
            case RulesUpgraded():
                text = f"From here on, the campaign plays version {command.to} of its rules."
                return text, {"version": command.to}
            case seats.DrawAsked():
                return _asked(command, self.asked_for(command, teller), teller)
            case RequestRefused():
                return _refused(command, event, self.would_have(event, teller), teller)
        who = command.characters(event.body.result)
        return f"{event.type}{': ' if who else ''}{teller.names(who)}.", {}

    def stakes(self, fields: Fields) -> Mapping[str, str]:
        return self.STAKES

    def redone(self, fields: Fields, teller: Teller) -> str:
        """What a redo changed, from its fields and those of the entry that it corrects."""
        old = self.tell(teller.past.event(fields["redo"]), teller)[1]
        stakes = self.stakes(fields).items()
        pairs = [(what, old.get(field), fields.get(field)) for field, what in stakes]
        changed = [
            f"{what} from {_plain(was)} to {_plain(now)}"
            for what, was, now in pairs
            if was != now and None not in (was, now)
        ]
        unseen = [what for what, was, now in pairs if None in (was, now)]
        told = f" It changes {listed(changed)}." * bool(changed)
        return told + f" It may change {listed(unseen)}, which you cannot see." * bool(unseen)

    def changes(self, sheet: Any, teller: Teller, new: bool) -> Told:
        """The traits that a step sets."""
        return "", {}

    def refunds(self, result: Any, teller: Teller) -> Told:
        """What a void gives back."""
        return "", {}

    def would_have(self, event: Event, teller: Teller) -> str:
        """What a refusal shows of the draw that it turned down."""
        draw, request, openings = event.body.draw, event.body.request, event.body.openings
        if draw and draw.dice:
            return f" The dice would have been {' '.join(map(str, draw.dice))}."
        if draw and draw.blind and request and request.draw and request.draw.stakes.cards:
            card = card_off_a_pack(draw.seed(teller.state.campaign), openings[0].value)
            return f" The card would have been {card.symbol}."
        if draw and draw.slots:
            return f" Discarded unused: {symbols(teller.card(o.ref) for o in openings)}."
        return ""

    def asked(self, command: object, teller: Teller) -> str:
        """A draw that has yet to happen, as in "a roll of Ride"."""
        return "a draw"

    def asked_for(self, ask: Ask | seats.DrawAsked | Request, teller: Teller) -> str:
        try:
            return self.asked(teller.ruleset.command(ask.type, ask.command), teller)
        except (Refused, KeyError):
            return "something that makes no sense"

    def signed(self, command: object, teller: Teller) -> str:
        """What a player should know that her request is tied to, if it is no draw."""
        return ""

    def at_stake(self, ask: Ask, teller: Teller) -> str:
        """What its player would sign for, as things stand. It follows the words of `asked_for`."""
        state, past = teller.state, teller.past
        try:
            stakes = stakes_of(
                teller.ruleset, state, past, teller.ruleset.command(ask.type, ask.command)
            )
        except Refused as refusal:
            return f", which cannot be drawn now ({refusal.message})"
        if stakes is None:
            return ", which is no fresh draw, so your copy will not sign it"
        if stakes.dice:
            return f", with {counted(stakes.dice, 'die', 'dice')}"
        if deck := shared_deck(state, past, stakes, state.siblings(ask.who)):
            return f", from {deck}"
        return ", from a deck of your own" if stakes.deck else ", off a whole pack"

    def task(self, due: Due, teller: Teller) -> str:
        """What someone has to do, as in "answer the challenge". A game words its own kinds."""
        match due.kind:
            case "approval":
                return f"approve {self.asked_for(due.detail, teller)}"
            case "unfinished":
                return f"complete the unfinished sheet with {' and '.join(due.detail)}"
        return due.kind

    def ruling_due(self, seq: int, teller: Teller) -> tuple[str, str] | None:
        """The kind and task of an entry in `state.rulings`, if the viewer knows that it waits."""
        return None


def _plain(value: object) -> str:
    return " + ".join(map(str, value)) or "none" if isinstance(value, list) else str(value)


def _created(command: CampaignCreated) -> Told:
    options = ", ".join(f"{name}={value}" for name, value in command.options.items())
    text = f"“{command.title}” begins, under the {command.rules} rules"
    text += f" ({options})." if options else "."
    return text, {"title": command.title, "rules": command.rules, "options": command.options}


def _added(command: characters.CharacterAdded, sheet: Told) -> Told:
    traits, fields = sheet
    role = " as an NPC" if command.npc else f", played by {command.player}" * bool(command.player)
    text = f"{command.name} joins{role}{': ' * bool(traits)}{traits}."
    return text, {"name": command.name, **fields}


def _changed(command: characters.CharacterChanged, sheet: Told, teller: Teller) -> Told:
    traits, fields = sheet
    character = teller.state.characters[command.who]
    name, changes = character.name, []
    if command.name is not None:
        names = [*character.former, character.name]
        name = names[max(i for i, other in enumerate(names) if other == command.name) - 1]
        changes.append(f"is now called {command.name}")
    if command.player is not None:
        changes.append(f"is now played by {command.player or 'nobody'}")
    if command.npc is not None:
        changes.append("is now an NPC" if command.npc else "is now a player character")
    if command.retired is not None:
        changes.append("retires" if command.retired else "returns")
    if command.sheet:
        changes.append(f"has a changed sheet{': ' * bool(traits)}{traits}")
    return f"{name} {listed(changes) or 'is unchanged'}.", {"name": character.name, **fields}


def _session(event: Event) -> Told:
    session, lanes = event.body.result.session, len(event.body.lanes)
    what = f"opens, with {counted(lanes, 'new lane')}" if lanes else "closes"
    return f"Session {session} {what}.", {"session": session}


def _committed(command: sessions.LanesCommitted, teller: Teller) -> Told:
    owners = listed(teller.name(who) if who else "the NPCs" for who in command.owners)
    return f"New lanes are committed for {owners or 'everyone'}.", {}


def _cut(command: sessions.LanesCut, event: Event, teller: Teller) -> Told:
    signed = seats.player_key(teller.past, event) is not None
    table = "every lane that has no other player's word" if signed else "every lane at the table"
    spared = _spared(command, event, teller) if signed else []
    named = [who for who in command.who if who not in spared]
    lanes = f"the lane{'s' * (len(named) > 1)} of {teller.names(named)}" if named else "no lane"
    text = f"The word “{command.word}” cuts {lanes if command.who else table}."
    if spared:
        text += f" An earlier word stays in place for {teller.names(spared)}."
    return text, {"word": command.word}


def _spared(command: sessions.LanesCut, event: Event, teller: Teller) -> list[int]:
    """The characters whom a player named, but whose lanes her word did not reach."""
    reached = {owner_of(teller.past, lane) for lane in event.body.result.lanes}
    characters = teller.state.characters
    return [who for who in command.who if not reached & {who, characters[who].lane_owner}]


def _ruled(command: corrections.RulingGiven, teller: Teller) -> Told:
    ruling = teller.value(command.text, str)
    text = f"The GM rules on #{command.entry}" + (f": “{ruling}”" if ruling else ", under seal.")
    return text, {"about": command.entry, "ruling": ruling}


def _noted(command: notes.NoteSent, teller: Teller) -> Told:
    name, note = teller.name(command.who), teller.value(command.text, str)
    text = f"The GM writes {name} a note" + (f": {in_words(note)}" if note else ", under seal.")
    return text, {"name": name, "note": note}


def _voided(
    command: corrections.EntryVoided[Any, Any], event: Event, refunded: Told, teller: Teller
) -> Told:
    reason = teller.value(command.reason, str)
    refunds, fields = refunded
    why = f" (“{reason}”)" if reason else ", for a sealed reason"
    text = f"{signer(event, teller)} voids #{command.entry}{why}. {refunds}".strip()
    return text, {"about": command.entry, "reason": reason, **fields}


def signer(event: Event, teller: Teller) -> str:
    if (request := event.body.request) is None:
        return "The host"
    before = [at for at in teller.past.marked(seats.seat_mark(request.key)) if at < event.seq]
    taken = teller.past.event(before[-1]).body.command
    assert isinstance(taken, seats.SeatTaken)
    return teller.name(taken.who[0]) if taken.who else taken.name


def _disclosed(command: secrets.Disclosure, teller: Teller) -> Told:
    opened = [describe_secret(ref, teller) for ref in command.refs]
    source = listed(f"#{seq}" for seq in command.entries) or f"session {command.session}"
    reader = teller.name(command.who) if isinstance(command, secrets.SecretsTold) else "everyone"
    text = f"The GM opens {counted(len(opened), 'secret')} of {source} to {reader}."
    if isinstance(command, secrets.SecretsTold):
        # The entry that hid it is in somebody else's history, so this one says what it was.
        told = (secret["text"] for secret in opened if is_readable(secret))
        text += "".join(f" {one}{'' if one.endswith('”') else '.'}" for one in told)
    return text, {"opened": opened}


def _delivered(command: secrets.SecretsDelivered, event: Event) -> Told:
    sent = counted(len(event.body.envelopes), "secret")
    return f"The key {fingerprint(command.seat)} is sent {sent} that it may know.", {}


def _seated(command: seats.SeatTaken, event: Event, teller: Teller) -> Told:
    key = fingerprint(event.body.result.key)
    seat = f"the player of {teller.names(command.who)}" if command.who else f"a GM, {command.name}"
    name = teller.name(command.who[0]) if command.who else command.name
    fields = {"name": name, "role": command.role, "fingerprint": key}
    return f"The key {key} takes a seat as {seat}.", fields


def _renewed(event: Event, teller: Teller) -> Told:
    return f"{signer(event, teller)} starts a new joint lane.", {}


def _dismissed(command: seats.SeatDismissed, event: Event) -> Told:
    key, name = fingerprint(command.key), event.body.result.name
    return f"The host dismisses the key {key} of {name}.", {"name": name, "fingerprint": key}


def _asked(command: seats.DrawAsked, wanted: str, teller: Teller) -> Told:
    name = teller.name(command.who)
    text = f"The GM asks {name} for {wanted}. It waits for that player's approval."
    return text, {"name": name, "waiting": True}


def _refused(command: RequestRefused, event: Event, would_have: str, teller: Teller) -> Told:
    text = f"The host refuses a request of {signer(event, teller)}: “{command.reason}”{would_have}"
    return text, {"refused": {"code": command.code, "message": command.reason}}
