"""One object holds all that is told of one version of one game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ledger.errors import Refused
from ledger.rules.events import Event, Past
from projections.games.common.holdings import Balance, Due, Held, Pool
from projections.games.common.results import Results
from projections.games.common.sentences import Sentences
from projections.games.common.wording import Wording
from projections.teller import Fields, Teller

if TYPE_CHECKING:
    from projections.games.common.console import Console
    from projections.games.common.explaining import Explaining
    from projections.games.common.luck import Luck
    from projections.games.common.pages import Pages


class Game(ABC):
    """`state` is always the game's own. The parts that no move needs load when first used."""

    sentences: Sentences = Sentences()
    results: Results = Results()
    wording: Wording = Wording()
    discreet = False  # Whether a phone is sent only its own doings, unless the GM says otherwise.

    @cached_property
    def explaining(self) -> "Explaining":
        from projections.games.common.explaining import Explaining

        return Explaining(self.sentences)

    @cached_property
    @abstractmethod
    def luck(self) -> "Luck":
        """It has no default, since one that missed a game's draws would find nothing amiss."""

    @cached_property
    def pages(self) -> "Pages":
        from projections.games.common.pages import Pages

        return Pages()

    @cached_property
    def console(self) -> "Console":
        from projections.games.common.console import Console

        return Console()

    def hands(self, state: Any) -> Iterable[Held]:
        return ()

    def banked(self, state: Any) -> Iterable[tuple[int, str]]:
        """Each character who has put a card by and not yet used it, with its ref."""
        return ()

    def kept_out(self, state: Any, deck: str) -> Sequence[str]:
        """The cards of a live deck, by its name, that its last shuffle left in hands."""
        return ()

    def pools(self, state: Any) -> Mapping[int, Pool]:
        """By character. Each is a copy, since folds keep it."""
        return {}

    def balance(self, state: Any, who: int, pool: str) -> Balance | None:
        """Of a pool, by its name as typed. None while the character has no such pool."""
        raise Refused("wrong-game", f"This campaign's game has no {pool}. Try `fairdeal log`.")

    def bears_on(self, event: Event, pool: str) -> bool:
        """Whether an entry belongs in a statement of its characters, even if it changed nothing."""
        return False

    def due(self, state: Any) -> Iterable[Due]:
        """What waits, apart from the approvals, rulings and unfinished sheets of every game."""
        return ()

    def actions(self, state: Any, past: Past, teller: Teller) -> Fields:
        """The players' lists of out-of-game actions. `past` ends where the state does."""
        return {"lists": [], "sent_none": []}

    def without_actions(self, state: Any) -> Iterable[int]:
        """A character of each player who could send such a list now, and has not."""
        return ()

    def sheet(self, state: Any, who: int, teller: Teller) -> Fields:
        """JSON values, among them `traits`, with None for a hidden one."""
        return {"traits": {}}

    def odds_ahead(self, command: Any, teller: Teller) -> Fields | None:
        """The exact odds of a step that is about to be signed, where the game knows them."""
        return None

    def odds(self, move: Any, teller: Teller) -> Fields:
        """The odds of a move that has not been made."""
        raise Refused("wrong-game", "This campaign has no such rolls. Try `odds` without a name.")
