"""The one place where games are registered. docs/adding-a-game.md says how.

A changed rule is a new version here, beside the old one. Parts are named and not imported, so that
each loads only when it is used, and so that the ledger depends on nothing above it.
"""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import NamedTuple

from ledger.errors import Unverified
from ledger.rules.ruleset import NEWER, Ruleset


class Version(NamedTuple):
    ruleset: str  # Its `Ruleset`, as module:name.
    game: str  # Its `Game`, likewise, which versions may share.


class Listing(NamedTuple):
    versions: Mapping[int, Version]
    heading: str  # In `fairdeal --help`.
    module: str  # Where its commands are.
    commands: str  # Games may have commands of one name. The campaign's game then gets the line.
    hallmark: str = ""  # A pattern that shows such a line to be this game's, in any campaign.


GAMES = {
    "falkenstein": Listing(
        versions=dict.fromkeys(
            (1, 2),
            Version(
                "ledger.rules.falkenstein.ruleset:RULESET",
                "projections.games.falkenstein.game:GAME",
            ),
        ),
        heading="Castle Falkenstein",
        module="cli.commands.falkenstein",
        commands="deal draw challenge contest answer drop bank action events",
    ),
    "dicepool": Listing(
        versions=dict.fromkeys(
            (1, 2),
            Version(
                "ledger.rules.dicepool.ruleset:RULESET",
                "projections.games.dicepool.game:GAME",
            ),
        ),
        heading="Dice pool",
        module="cli.commands.dicepool",
        commands="roll odds willpower harm check trait",
    ),
    "freeform": Listing(
        versions={
            2: Version(
                "ledger.rules.freeform.ruleset:RULESET", "projections.games.freeform.game:GAME"
            )
        },
        heading="Any game (freeform)",
        module="cli.commands.freeform",
        commands="roll odds deck deal draw play discard give pool",
        hallmark=r"(?i)^odds\b.*(?<![^\W\d])d ?[0-9%f](?![a-z]{3})",
    ),
}


def latest() -> dict[str, int]:
    """The version that a new campaign of each game gets."""
    return {name: max(GAMES[name].versions) for name in sorted(GAMES)}


def find_ruleset(name: str, version: int) -> Ruleset:
    if name not in GAMES or version not in GAMES[name].versions:
        raise Unverified("unknown-rules", f"The rules “{name}” {version} are unknown. {NEWER}")
    ruleset: Ruleset = resolve_name(GAMES[name].versions[version].ruleset)
    return ruleset
