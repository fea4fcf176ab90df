"""One viewer's window on a ledger. This module alone decides whose secrets a viewer gets."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from ledger.api import Ledger, wrong_key
from ledger.campaign.aggregate import CampaignCreated
from ledger.campaign.history import Log
from ledger.campaign.knowledge import Knowledge
from ledger.errors import Refused, Unreadable
from ledger.rules.common.seats import role_of
from ledger.rules.disclosure import session_span
from ledger.rules.events import Event, Share
from ledger.rules.moves.base import EntryName, entry_number
from ledger.rules.past import earlier
from ledger.rules.state import State
from projections import games, inventory, outcomes
from projections.history import Entry, Step, characters_in, entry_of, walk
from projections.pending import pending
from projections.teller import Fields, Teller

if TYPE_CHECKING:
    from ledger.moves import Roll

_LONG = 2_000  # From this many entries on, one pass over the log beats looking each secret up.


class View:
    """The ledger as it is now, for the public unless asked otherwise.

    `gm` shows all that the ledger's key opens, and `character` what that one may know. A player's
    key shows that player's view. `at` means just after that entry. Hidden values are None.
    """

    def __init__(self, ledger: Ledger, *, gm: bool = False, character: str | None = None) -> None:
        self._log: Log = ledger._latest()
        self._state = state = self._log.load(self._log.size).state
        self._game = games.find(ledger.rules)
        key = ledger._key
        role = key and role_of(state, self._log, key.public)
        if gm and character is not None:
            raise Unreadable("usage", "Give --gm or --as NAME, not both.")
        if (gm or character is not None) and ledger._own_key() and not role:
            raise wrong_key()
        only = None if character is None else state.siblings(state.find(character).id)
        self._private = private = gm or only is not None or role == "player"
        self._knowledge = Knowledge(self._log, key if private else None, only)
        self._teller = Teller(state, self._knowledge)
        self._own: set[int] | None = set(only or ())  # None for a GM, who is told everything.
        if key and private and only is None:
            seat = state.seats.get(key.public)
            self._own = set(seat.characters if seat else ()) if role == "player" else None
        self._viewer = "public"
        if character is not None:
            self._viewer = state.find(character).name
        elif private:
            self._viewer = "player" if role == "player" else "gm"

    @property
    def viewer(self) -> str:
        """One of "public", "gm" and "player", or a character's name."""
        return self._viewer

    @property
    def warnings(self) -> list[str]:
        """Envelopes, met so far, that did not open."""
        return [f"#{alarm.entry}: {alarm.message}" for alarm in self._knowledge.alarms()]

    def _seq(self, at: EntryName | None) -> int:
        seq = None if at is None else entry_number(at)
        return self._log.size - 1 if seq is None else earlier(self._log, seq).seq

    def _at(self, at: EntryName | None) -> Teller:
        size = self._seq(at) + 1
        state: State = self._state if size == self._log.size else self._log.load(size).state
        return Teller(state, self._knowledge)

    def _walk(
        self, start: int, stop: int, look: Callable[[Event, State], object] | None = None
    ) -> Iterator[Step]:
        if stop - start >= _LONG:
            self._knowledge.learn_all()
        return walk(self._log, start, stop, look)

    def _is_told(self, share: Share) -> bool:
        """Whether a secret is for this viewer from the start, and not by a later choice."""
        return self._own is None or not self._own.isdisjoint(share.to)

    def hands(self, at: EntryName | None = None) -> dict[str, list[str | None]]:
        return self._game.hands(self._at(at))

    def pools(self, at: EntryName | None = None) -> dict[str, dict[str, int]]:
        return self._game.pools(self._at(at))

    def sheets(self, at: EntryName | None = None) -> list[Fields]:
        return inventory.sheets(self._at(at), self._game)

    def decks(self, at: EntryName | None = None) -> list[Fields]:
        return inventory.decks(self._at(at), self._game)

    def pending(self, at: EntryName | None = None) -> list[Fields]:
        """Who has to act, and on what."""
        return [item._asdict() for item in sorted(pending(self._at(at), self._game))]

    def seats(self, at: EntryName | None = None) -> list[Fields]:
        return inventory.seats(self._at(at))

    def outcomes(self, at: EntryName | None = None) -> list[Fields]:
        last = self._seq(at)
        return outcomes.outcomes(self.history(last=last), last + 1)

    def explain(self, entry: EntryName, *, verbose: bool = False) -> Fields:
        """The story of one entry. `verbose` adds the hashes needed to redo it by hand."""
        from projections.explain import explain

        found = explain(self, entry, verbose)
        sections = [section._asdict() for section in found.sections]
        return {"entry": found.entry, "headline": found.headline, "sections": sections}

    def luck(self, name: str | None = None) -> Fields:
        from projections.luck import luck

        return luck(self, name)

    def odds(self, roll: "Roll") -> Fields:
        """The exact odds of a roll that has not been made."""
        if self._teller.ruleset.name != "dicepool":
            raise Refused("wrong-game", "This campaign has no dice pools. Try `odds --dice N`.")
        from projections.odds import odds_for

        return odds_for(roll, self._teller)

    def history(
        self,
        first: EntryName = 0,
        last: EntryName | None = None,
        *,
        session: int | None = None,
        character: str | None = None,
        type: str | None = None,
    ) -> Iterator[Entry]:
        """The entries from `first` to `last`. A `type` may be just one part, such as "dice"."""
        start, stop = self._seq(first), self._seq(last) + 1
        if session is not None:
            span = session_span(self._log, session)
            start, stop = max(start, span.start), min(stop, span.stop)
        who = None if character is None else self._state.find(character).id
        if type is not None:
            _check_type(type, [CampaignCreated.TYPE, *self._log.origin.ruleset.commands])
        return (
            entry_of(step, self._teller)
            for step in self._walk(start, stop)
            if (who is None or who in characters_in(step.event))
            and (type is None or is_of_type(step.event.type, type))
        )


def is_of_type(entry_type: str, wanted: str) -> bool:
    return wanted.lower() in (entry_type, *entry_type.split("."))


def _check_type(wanted: str, types: list[str]) -> None:
    if not any(is_of_type(entry_type, wanted) for entry_type in types):
        raise Unreadable(
            "unknown-type",
            f"No entry of this game has the type “{wanted}”. Give one of these, or a part of one "
            f"before or after its dot: {', '.join(sorted(types))}.",
        )
