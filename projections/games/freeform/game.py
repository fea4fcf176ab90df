"""Freeform: its parts, and what it reads off the state."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ledger.rules.events import Event
from ledger.rules.freeform.moves import RollDice
from ledger.rules.freeform.pools import PoolStep
from ledger.rules.freeform.rolls import DiceRolled
from ledger.rules.freeform.state import Freeform
from ledger.rules.freeform.typing_in import spelling
from projections.games.common.game import Game
from projections.games.common.holdings import Balance, Held, Pool
from projections.games.freeform.results import FreeformResults
from projections.games.freeform.sentences import FreeformSentences
from projections.games.freeform.wording import FreeformWording
from projections.teller import Fields, Teller

if TYPE_CHECKING:
    from projections.games.common.console import Console
    from projections.games.common.explaining import Explaining
    from projections.games.common.luck import Luck
    from projections.games.common.pages import Pages


class FreeformGame(Game):
    sentences = FreeformSentences()
    results = FreeformResults(sentences)
    wording = FreeformWording()

    @cached_property
    def explaining(self) -> "Explaining":
        from projections.games.freeform.explaining import FreeformExplaining

        return FreeformExplaining(self.sentences)

    @cached_property
    def luck(self) -> "Luck":
        from projections.games.freeform.luck import FreeformLuck

        return FreeformLuck()

    @cached_property
    def pages(self) -> "Pages":
        from projections.games.freeform.pages import FreeformPages

        return FreeformPages()

    @cached_property
    def console(self) -> "Console":
        from projections.games.freeform.console import FreeformConsole

        return FreeformConsole()

    def hands(self, state: Freeform) -> Iterator[Held]:
        return (Held(who, list(hand)) for who, hand in sorted(state.hands.items()))

    def kept_out(self, state: Freeform, deck: str) -> list[str]:
        return state.packs[deck].out

    def pools(self, state: Freeform) -> dict[int, Pool]:
        return {
            who: {name: {"value": p.value, "min": p.min, "max": p.max} for name, p in pools.items()}
            for who, pools in sorted(state.pools.items())
            if pools and not state.characters[who].retired
        }

    def balance(self, state: Freeform, who: int, pool: str) -> Balance | None:
        pools = state.pools.get(who, {})
        found = pools.get(name := spelling(pool, pools))
        return Balance(name, found.value, found.max) if found else None

    def bears_on(self, event: Event, pool: str) -> bool:
        return isinstance(command := event.body.command, PoolStep) and command.pool == pool

    def sheet(self, state: Freeform, who: int, teller: Teller) -> Fields:
        return {"traits": dict(state.sheets[who])}

    def odds_ahead(self, command: Any, teller: Teller) -> Fields | None:
        from projections.games.freeform.odds import at_a_glance

        return at_a_glance(command.expression) if isinstance(command, DiceRolled) else None

    def odds(self, move: Any, teller: Teller) -> Fields:
        from projections.games.freeform.odds import odds_for

        return odds_for(move, teller) if isinstance(move, RollDice) else super().odds(move, teller)


GAME = FreeformGame()
