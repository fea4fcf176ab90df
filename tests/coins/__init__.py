"""The smallest whole game: characters toss for coins. docs/adding-a-game.md walks through it."""

from ledger.rules.registry import Listing, Version

LISTING = Listing(
    versions={2: Version("tests.coins.rules.ruleset:RULESET", "tests.coins.game.game:GAME")},
    heading="Coins",
    module="tests.coins.commands",
    commands="toss",
)
