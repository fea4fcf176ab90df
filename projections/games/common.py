"""Telling the entries that every game has."""

from ledger.campaign.aggregate import CampaignCreated
from ledger.errors import Refused
from ledger.log.keys import fingerprint
from ledger.rules.common import characters, corrections, seats, secrets, sessions
from ledger.rules.common.requests import RequestRefused
from ledger.rules.disclosure import in_words
from ledger.rules.events import Event, Request
from ledger.rules.past import origin
from ledger.rules.state import Ask
from projections import games
from projections.teller import Fields, Teller, Told, counted, listed, symbols, tell

_SECRETS = {
    "card": "card",
    "event": "event card",
    "rank": "rank",
    "difficulty": "difficulty",
    "terms": "private terms",
    "result": "sealed result",
    "text": "text",
    "blind": "blind value",
}


@tell.register
def _(command: CampaignCreated, event: Event, teller: Teller) -> Told:
    options = ", ".join(f"{name}={value}" for name, value in command.options.items())
    text = f"“{command.title}” begins, under the {command.rules} rules ({options})."
    return text, {"title": command.title, "rules": command.rules, "options": command.options}


def describe_sheet(sheet: characters.Sheet | None, teller: Teller, new: bool) -> Told:
    if sheet is None:
        return "", {}
    return games.find(teller.ruleset.name).changes(sheet, teller, new)


@tell.register
def _(command: characters.CharacterAdded, event: Event, teller: Teller) -> Told:
    traits, fields = describe_sheet(command.sheet, teller, new=True)
    role = " as an NPC" if command.npc else f", played by {command.player}" * bool(command.player)
    text = f"{command.name} joins{role}{': ' * bool(traits)}{traits}."
    return text, {"name": command.name, **fields}


@tell.register
def _(command: characters.CharacterChanged, event: Event, teller: Teller) -> Told:
    traits, fields = describe_sheet(command.sheet, teller, new=False)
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


@tell.register(sessions.SessionOpened)
@tell.register(sessions.SessionClosed)
def _(command: object, event: Event, teller: Teller) -> Told:
    session, lanes = event.body.result.session, len(event.body.lanes)
    what = f"opens, with {counted(lanes, 'new lane')}" if lanes else "closes"
    return f"Session {session} {what}.", {"session": session}


@tell.register
def _(command: sessions.LanesCommitted, event: Event, teller: Teller) -> Told:
    owners = listed(teller.name(who) if who else "the NPCs" for who in command.owners)
    return f"New lanes are committed for {owners or 'everyone'}.", {}


@tell.register
def _(command: sessions.LanesCut, event: Event, teller: Teller) -> Told:
    whose = f"the lane of {teller.names(command.who)}" if command.who else "every lane at the table"
    return f"The word “{command.word}” cuts {whose}.", {"word": command.word}


@tell.register
def _(command: corrections.RulingGiven, event: Event, teller: Teller) -> Told:
    ruling = teller.value(command.text, str)
    text = f"The GM rules on #{command.entry}" + (f": “{ruling}”" if ruling else ", under seal.")
    return text, {"about": command.entry, "ruling": ruling}


@tell.register(corrections.EntryVoided)
def _(command: corrections.EntryVoided, event: Event, teller: Teller) -> Told:  # type: ignore[type-arg]
    reason = teller.value(command.reason, str)
    refunds, fields = games.find(teller.ruleset.name).refunds(event.body.result, teller)
    why = f" (“{reason}”)" if reason else ", for a sealed reason"
    text = f"{_signer(event, teller)} voids #{command.entry}{why}. {refunds}".strip()
    return text, {"about": command.entry, "reason": reason, **fields}


def _signer(event: Event, teller: Teller) -> str:
    if (request := event.body.request) is None:
        return "The host"
    before = [at for at in teller.past.marked(seats.seat_mark(request.key)) if at < event.seq]
    taken = teller.past.event(before[-1]).body.command
    assert isinstance(taken, seats.SeatTaken)
    return teller.name(taken.who[0]) if taken.who else taken.name


def describe_secret(ref: str, teller: Teller) -> Fields:
    """What a secret is, whose, and its value if the viewer knows it."""
    found = origin(teller.past, ref)
    assert found is not None
    event, share = found
    command = event.body.command
    whose = next(iter(share.to or command.characters(event.body.result)), None)
    what, whose = command.name_secret(event.body, ref) or (_SECRETS.get(share.kind, ""), whose)
    if share.kind in ("card", "event"):
        card = teller.card(ref)
        value, shown = (card.code, card.symbol) if card else (None, None)
    else:
        value = teller.known(lambda knowledge: knowledge.value(ref))
        shown = None if value is None else in_words(value)
    text = f"{teller.name(whose)}'s {what}" if whose else f"The {what}"
    text += f" from #{event.seq}" + ("" if shown is None else f": {shown}")
    return {"entry": event.seq, "kind": share.kind, "value": value, "text": text}


@tell.register
def _(command: secrets.Disclosure, event: Event, teller: Teller) -> Told:
    opened = [describe_secret(ref, teller) for ref in command.refs]
    source = listed(f"#{seq}" for seq in command.entries) or f"session {command.session}"
    reader = teller.name(command.who) if isinstance(command, secrets.SecretsTold) else "everyone"
    text = f"The GM opens {counted(len(opened), 'secret')} of {source} to {reader}."
    return text, {"opened": opened}


@tell.register
def _(command: secrets.SecretsDelivered, event: Event, teller: Teller) -> Told:
    sent = counted(len(event.body.envelopes), "secret")
    return f"The key {fingerprint(command.seat)} is sent {sent} that it may know.", {}


@tell.register
def _(command: seats.SeatTaken, event: Event, teller: Teller) -> Told:
    key = fingerprint(event.body.result.key)
    seat = f"the player of {teller.names(command.who)}" if command.who else f"a GM, {command.name}"
    name = teller.name(command.who[0]) if command.who else command.name
    fields = {"name": name, "role": command.role, "fingerprint": key}
    return f"The key {key} takes a seat as {seat}.", fields


@tell.register
def _(command: seats.LaneRenewed, event: Event, teller: Teller) -> Told:
    return f"{_signer(event, teller)} starts a new joint lane.", {}


@tell.register
def _(command: seats.SeatDismissed, event: Event, teller: Teller) -> Told:
    key, name = fingerprint(command.key), event.body.result.name
    return f"The host dismisses the key {key} of {name}.", {"name": name, "fingerprint": key}


def asked_for(ask: Ask | seats.DrawAsked | Request, teller: Teller) -> str:
    ruleset = teller.ruleset
    try:
        return games.find(ruleset.name).asked(ruleset.command(ask.type, ask.command), teller)
    except (Refused, KeyError):
        return "something that makes no sense"


@tell.register
def _(command: seats.DrawAsked, event: Event, teller: Teller) -> Told:
    name, wanted = teller.name(command.who), asked_for(command, teller)
    text = f"The GM asks {name} for {wanted}. It waits for that player's approval."
    return text, {"name": name, "waiting": True}


@tell.register
def _(command: RequestRefused, event: Event, teller: Teller) -> Told:
    draw = event.body.draw
    text = f"The host refuses a request of {_signer(event, teller)}: “{command.reason}”"
    fields: Fields = {"refused": {"code": command.code, "message": command.reason}}
    if draw and draw.dice:
        text += f" The dice would have been {' '.join(map(str, draw.dice))}."
    elif draw and draw.slots:
        text += f" Discarded unused: {symbols(teller.card(o.ref) for o in event.body.openings)}."
    return text, fields
