"""Naming a secret for people."""

from ledger.rules.disclosure import KINDS, UNREADABLE, in_words
from ledger.rules.past import origin
from projections.teller import Fields, Teller


def describe_secret(ref: str, teller: Teller) -> Fields:
    """What a secret is, whose, and its value if the viewer knows it."""
    found = origin(teller.past, ref)
    assert found is not None
    event, share = found
    command = event.body.command
    whose = next(iter(share.to or command.characters(event.body.result)), None)
    what, whose = command.name_secret(event.body, ref) or (KINDS.get(share.kind, ""), whose)
    if share.kind in ("card", "event"):
        card = teller.card(ref)
        value, shown = (card.code, card.symbol) if card else (None, None)
    else:
        value = teller.known(lambda knowledge: knowledge.value(ref))
        shown = None if value is None or share.kind in UNREADABLE else in_words(value)
    text = f"{teller.name(whose)}'s {what}" if whose else f"The {what}"
    text += f" from #{event.seq}" + ("" if shown is None else f": {shown}")
    return {"entry": event.seq, "kind": share.kind, "value": value, "text": text}


def is_readable(secret: Fields) -> bool:
    """Whether the viewer knows a secret that was described, and it means something to a person."""
    return secret["value"] is not None and secret["kind"] not in UNREADABLE
