"""The dice-pool game: its parts, and what it reads off the state."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ledger.rules.dicepool import checks, sheets
from ledger.rules.dicepool.moves import Roll
from ledger.rules.dicepool.rolls import DiceRolled
from ledger.rules.dicepool.state import DicePool
from ledger.rules.events import Event
from projections.games.common.game import Game
from projections.games.common.holdings import Balance, Due, Pool
from projections.games.dicepool.results import DicePoolResults
from projections.games.dicepool.sentences import DicePoolSentences
from projections.games.dicepool.wording import DicePoolWording
from projections.teller import Fields, Teller

if TYPE_CHECKING:
    from projections.games.common.console import Console
    from projections.games.common.explaining import Explaining
    from projections.games.common.luck import Luck
    from projections.games.common.pages import Pages


class DicePoolGame(Game):
    sentences = DicePoolSentences()
    results = DicePoolResults(sentences)
    wording = DicePoolWording()

    @cached_property
    def explaining(self) -> "Explaining":
        from projections.games.dicepool.explaining import DicePoolExplaining

        return DicePoolExplaining(self.sentences)

    @cached_property
    def luck(self) -> "Luck":
        from projections.games.dicepool.luck import DicePoolLuck

        return DicePoolLuck()

    @cached_property
    def pages(self) -> "Pages":
        from projections.games.dicepool.pages import DicePoolPages

        return DicePoolPages()

    @cached_property
    def console(self) -> "Console":
        from projections.games.dicepool.console import DicePoolConsole

        return DicePoolConsole()

    def pools(self, state: DicePool) -> dict[int, Pool]:
        return {
            who: {
                "willpower": person.willpower,
                "rating": person.rating,
                "health": person.health,
                "psyche": person.psyche,
            }
            for who, person in state.people.items()
            if not state.characters[who].retired
        }

    def balance(self, state: DicePool, who: int, pool: str) -> Balance | None:
        person = state.people.get(who) if pool.lower() == "willpower" else None
        return Balance("willpower", person.willpower, person.rating) if person else None

    def bears_on(self, event: Event, pool: str) -> bool:
        """A night's sleep that gave nothing is just what a player asks about."""
        return event.type.startswith("willpower.")

    def due(self, state: DicePool) -> Iterator[Due]:
        for entry, check in state.checks.items():
            if check.offered and check.subject is not None:
                yield Due(entry, "resist", [check.subject], check.offered)
            else:
                yield Due(entry, "check", checks.to_roll(check), check)

    def sheet(self, state: DicePool, who: int, teller: Teller) -> Fields:
        person = state.people[who]
        return {
            "traits": dict(sorted(person.dots.items())),
            "kinds": {name: state.traits[name].kind for name in sorted(person.dots)},
            "quirk": person.quirk or None,
            "contacts": dict(person.contacts),
            "unfinished": bool(sheets.SHEETS.lacking(state, who)),
        }

    def odds_ahead(self, command: Any, teller: Teller) -> Fields | None:
        from projections.games.dicepool.odds import odds_ahead

        return odds_ahead(command, teller) if isinstance(command, DiceRolled) else None

    def odds(self, move: Any, teller: Teller) -> Fields:
        from projections.games.dicepool.odds import odds_for

        return odds_for(move, teller) if isinstance(move, Roll) else super().odds(move, teller)


GAME = DicePoolGame()
