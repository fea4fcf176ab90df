"""Falkenstein: its parts, and what it reads off the state."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from ledger.rules.events import Past
from ledger.rules.falkenstein import values
from ledger.rules.falkenstein.state import Falkenstein
from projections.games.common.game import Game
from projections.games.common.holdings import Due, Held
from projections.games.falkenstein.actions import overview
from projections.games.falkenstein.results import FalkensteinResults
from projections.games.falkenstein.sentences import FalkensteinSentences, ranks_of
from projections.games.falkenstein.wording import FalkensteinWording
from projections.teller import Fields, Teller

if TYPE_CHECKING:
    from projections.games.common.console import Console
    from projections.games.common.explaining import Explaining
    from projections.games.common.luck import Luck
    from projections.games.common.pages import Pages


class FalkensteinGame(Game):
    discreet = True
    sentences = FalkensteinSentences()
    results = FalkensteinResults(sentences)
    wording = FalkensteinWording()

    @cached_property
    def explaining(self) -> "Explaining":
        from projections.games.falkenstein.explaining import FalkensteinExplaining

        return FalkensteinExplaining(self.sentences)

    @cached_property
    def luck(self) -> "Luck":
        from projections.games.falkenstein.luck import FalkensteinLuck

        return FalkensteinLuck()

    @cached_property
    def pages(self) -> "Pages":
        from projections.games.falkenstein.pages import FalkensteinPages

        return FalkensteinPages()

    @cached_property
    def console(self) -> "Console":
        from projections.games.falkenstein.console import FalkensteinConsole

        return FalkensteinConsole()

    def hands(self, state: Falkenstein) -> list[Held]:
        return [Held(hand.who, hand.cards) for hand in state.hands.values()]

    def banked(self, state: Falkenstein) -> list[tuple[int, str]]:
        return [(one.who, one.card) for one in state.banked.values() if not one.used]

    def due(self, state: Falkenstein) -> Iterator[Due]:
        for seq, who in state.waiting.items():
            yield Due(seq, "answer", [who])
        for submission in state.open_lists():
            yield Due(submission.at, "actions", detail=(submission.who, submission.resolved > 0))

    def actions(self, state: Falkenstein, past: Past, teller: Teller) -> Fields:
        return overview(state, past, teller)

    def without_actions(self, state: Falkenstein) -> list[int]:
        return state.without_list()

    def sheet(self, state: Falkenstein, who: int, teller: Teller) -> Fields:
        traits = ranks_of(state, who, teller)
        ranks = {ability: values.RANK_NAMES.get(rank) for ability, rank in traits.items()}
        return {"traits": traits, "ranks": ranks, "suits": dict(sorted(state.suits.items()))}


GAME = FalkensteinGame()
