"""What every fold shares."""

from abc import ABC, abstractmethod

from projections.games.common.game import Game
from projections.history import Step


class Fold(ABC):
    def __init__(self, game: Game) -> None:
        self.game = game
        self.size = 0  # The entry that it takes next.

    def feed(self, step: Step) -> None:
        if step.event.seq != self.size:
            raise ValueError(f"This fold takes #{self.size} next, not #{step.event.seq}.")
        self._take(step)
        self.size += 1

    @abstractmethod
    def _take(self, step: Step) -> None:
        """`step.state` is live, so copy whatever is kept of it."""
