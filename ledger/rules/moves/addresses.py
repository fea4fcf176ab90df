"""Keeping e-mail addresses out of the log, which is public and cannot be edited."""

import re

from ledger import limits
from ledger.errors import Refused
from ledger.rules.moves.base import Desk
from ledger.rules.names import fold, tidy

_PART = r"[^\s@<>()\[\],;:\"“”]"
_ADDRESS = re.compile(
    rf"(?:mailto:)?(?<!{_PART})({_PART}+@(?:[\w-]+\.)+[\w-]{{2,}})", re.IGNORECASE
)
_AROUND = re.compile(r"[\s<>()\[\],;:\"“”]+")
FOR_GOOD = "Everyone can read the log, and nothing can be taken out of it."


def has_address(text: str) -> bool:
    return "@" in text and bool(_ADDRESS.search(text))


def warn_of_address(desk: Desk, name: str) -> None:
    """For a name that is logged as it is given, since someone may really be called so."""
    if len(name) <= limits.NAME and has_address(name):
        desk.gives_away(f"This name has an e-mail address in it. {FOR_GOOD}")


def player_name(desk: Desk, typed: str) -> str:
    """What is logged for a player. An address gives way to a tag, which is the same each time.

    The tag comes from the host's key, so nobody else can try addresses against it.
    """
    name, state = tidy(typed), desk.state
    if not has_address(name):
        return name
    if any(fold(known.player) == fold(name) for known in state.characters.values()):
        return name  # An earlier release logged it, and a tag would now make two players of one.
    seat = state.seats.get(desk.key.public)
    if seat is None or seat.role != "host":
        raise Refused(
            "bad-name",
            f"The player is given as an e-mail address. {FOR_GOOD} Write a name, or the one that "
            "`fairdeal show sheets` has for that player.",
        )
    addresses = sorted({address.lower() for address in _ADDRESS.findall(name)})
    tag = desk.key.derive("player", state.campaign, *addresses)[:4].hex()
    return f"{_AROUND.sub(' ', _ADDRESS.sub(' ', name)).strip() or 'Player'} {tag}"


def logged_player(desk: Desk, character: str, typed: str, before: str = "") -> str:
    """As `player_name`, and says what became of an address."""
    name = player_name(desk, typed)
    if name != before and has_address(name):
        desk.warn(f"{character}'s player is an e-mail address, which the log already has.")
    elif name not in (before, tidy(typed)):
        desk.warn(f"{character}'s player is logged as “{name}”, and not by e-mail address.")
    return name
