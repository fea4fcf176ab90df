"""What programs get to read with. All that is public here is promised for good."""

from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING

from ledger.api import Ledger, book_of
from ledger.rules.moves.base import EntryName
from projections.history import Entry
from projections.teller import Fields
from projections.viewer import Viewer

if TYPE_CHECKING:
    from ledger.moves import Roll, RollDice


class View:
    """The ledger as it is now, for the public unless asked otherwise.

    `gm` shows all that the ledger's key opens, and `character` what that one may know. A player's
    key shows that player's view. `at` means just after that entry. Hidden values are None.
    """

    def __init__(self, ledger: Ledger, *, gm: bool = False, character: str | None = None) -> None:
        self._viewer = Viewer(book_of(ledger), gm=gm, character=character)

    @property
    def viewer(self) -> str:
        """One of "public", "gm" and "player", or a character's name."""
        return self._viewer.name

    @property
    def warnings(self) -> list[str]:
        """Envelopes, met so far, that did not open."""
        return self._viewer.warnings

    def hands(self, at: EntryName | None = None) -> dict[str, list[str | None]]:
        return self._viewer.hands(at)

    def pools(self, at: EntryName | None = None) -> dict[str, dict[str, int]]:
        return self._viewer.pools(at)

    def sheets(self, at: EntryName | None = None) -> list[Fields]:
        return self._viewer.sheets(at)

    def decks(self, at: EntryName | None = None) -> list[Fields]:
        return self._viewer.decks(at)

    def pending(self, at: EntryName | None = None) -> list[Fields]:
        """Who has to act, and on what."""
        return self._viewer.pending(at)

    def actions(self, at: EntryName | None = None) -> Fields:
        """Each list of out-of-game actions with its answers, and who has sent none."""
        return self._viewer.actions(at)

    def seats(self, at: EntryName | None = None) -> list[Fields]:
        return self._viewer.seats(at)

    def outcomes(self, at: EntryName | None = None) -> list[Fields]:
        return [outcome.fields() for outcome in self._viewer.outcomes(at)]

    def explain(self, entry: EntryName, *, verbose: bool = False) -> Fields:
        """The story of one entry. `verbose` adds the hashes needed to redo it by hand."""
        from projections.explain import explain

        return explain(self._viewer, entry, verbose).fields()

    def luck(self, name: str | None = None) -> Fields:
        from projections.luck import luck

        return luck(self._viewer, name)

    def odds(self, roll: "Roll | RollDice") -> Fields:
        """The odds of a roll that has not been made. They are exact, unless `exact` is false."""
        return self._viewer.game.odds(roll, self._viewer.teller)

    def history(
        self,
        first: EntryName = 0,
        last: EntryName | None = None,
        *,
        session: int | None = None,
        character: str | None = None,
        type: str | None = None,
        search: str | None = None,
        card: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
    ) -> Iterator[Entry]:
        """The entries from `first` to `last`. A `type` may be just one part, such as "dice".

        `search` and `card` look only at what this view shows. Dates are local, and both count.
        """
        return self._viewer.history(
            first,
            last,
            session=session,
            character=character,
            type=type,
            search=search,
            card=card,
            since=since,
            until=until,
        )

    def willpower(self, name: str, at: EntryName | None = None) -> Fields:
        """Every change of a character's willpower, and the balance."""
        return self._viewer.willpower(name, at)

    def pool(self, name: str, pool: str, at: EntryName | None = None) -> Fields:
        """The same for a named pool."""
        return self._viewer.pool(name, pool, at)

    def recap(self, session: int | None = None) -> Fields:
        """The narration and results that stand, of one session or of all."""
        return self._viewer.recap(session)

    def letter(self, name: str) -> Fields:
        """What that character's player may know since the last night, as far as this view does."""
        return self._viewer.letter(name)
