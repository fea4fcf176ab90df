"""Coins: its parts, and what it reads off the state."""

from functools import cached_property

from projections.games.common.game import Game
from tests.coins.game.results import CoinsResults
from tests.coins.game.sentences import CoinsSentences


class CoinsGame(Game):
    sentences = CoinsSentences()
    results = CoinsResults()

    @cached_property
    def explaining(self):
        from tests.coins.game.explaining import CoinsExplaining

        return CoinsExplaining(self.sentences)

    @cached_property
    def luck(self):
        from tests.coins.game.luck import CoinsLuck

        return CoinsLuck()

    @cached_property
    def pages(self):
        from tests.coins.game.pages import CoinsPages

        return CoinsPages()

    def pools(self, state):
        return {who: {"coins": coins} for who, coins in state.purses.items()}


GAME = CoinsGame()
