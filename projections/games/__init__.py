"""All that is told of each game, in a folder of its own. docs/adding-a-game.md is the guide."""

from pkgutil import resolve_name

from ledger.rules.registry import GAMES
from ledger.rules.ruleset import Ruleset
from projections.games.common.game import Game


def find(ruleset: Ruleset) -> Game:
    game: Game = resolve_name(GAMES[ruleset.name].versions[ruleset.version].game)
    return game
