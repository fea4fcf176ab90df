"""One viewer's window on a ledger. This module alone decides whose secrets a viewer gets."""

from collections.abc import Callable, Collection, Iterator
from typing import TYPE_CHECKING, TypeVar

from ledger.campaign.aggregate import CampaignCreated
from ledger.campaign.history import Log, Progress
from ledger.campaign.knowledge import Knowledge
from ledger.errors import Unreadable
from ledger.play.book import Book, wrong_key
from ledger.rules.common.seats import role_of
from ledger.rules.disclosure import session_span
from ledger.rules.events import Event, Share
from ledger.rules.moves.base import EntryName, entry_number
from ledger.rules.past import Before, earlier
from ledger.rules.state import State
from projections import games, inventory
from projections.folds.fold import Fold
from projections.folds.outcomes import Outcome, Outcomes
from projections.folds.pending import pending
from projections.folds.recap import Recap
from projections.folds.statement import Statement, WillpowerStatement
from projections.history import Entry, Step, characters_in, entry_of, walk
from projections.search import Search
from projections.teller import Fields, Teller
from projections.times import When

if TYPE_CHECKING:
    from projections.letters import Mailbag

F = TypeVar("F", bound=Fold)
_LONG = 2_000  # From this many entries on, one pass over the log beats looking each secret up.


class Viewer:
    """What stands behind the public `View`, whose arguments and methods it shares."""

    def __init__(self, book: Book, *, gm: bool = False, character: str | None = None) -> None:
        self.book = book
        self.log: Log = book.latest()
        self.state = state = self.log.load(self.log.size).state
        self.game = games.find(book.origin.ruleset)
        key = book.key
        role = key and role_of(state, self.log, key.public)
        if gm and character is not None:
            raise Unreadable("usage", "Give --gm or --as NAME, not both.")
        if (gm or character is not None) and book.own_key() and not role:
            raise wrong_key()
        only = None if character is None else state.siblings(state.find(character).id)
        self.private = private = gm or only is not None or role == "player"
        self.knowledge = Knowledge(self.log, key if private else None, only)
        self.teller = Teller(state, self.knowledge)
        self._own: set[int] | None = set(only or ())  # None for a GM, who is told everything.
        if key and private and only is None:
            seat = state.seats.get(key.public)
            self._own = set(seat.characters if seat else ()) if role == "player" else None
        self.name = "public"
        if character is not None:
            self.name = state.find(character).name
        elif private:
            self.name = "player" if role == "player" else "gm"

    @property
    def warnings(self) -> list[str]:
        """Envelopes, met so far, that did not open."""
        return [f"#{alarm.entry}: {alarm.message}" for alarm in self.knowledge.alarms()]

    def seq(self, at: EntryName | None) -> int:
        seq = None if at is None else entry_number(at)
        return self.log.size - 1 if seq is None else earlier(self.log, seq).seq

    def at(self, at: EntryName | None) -> Teller:
        size = self.seq(at) + 1
        state: State = self.state if size == self.log.size else self.log.load(size).state
        return Teller(state, self.knowledge)

    def walk(
        self, start: int, stop: int, look: Callable[[Event, State], object] | None = None
    ) -> Iterator[Step]:
        if stop - start >= _LONG:
            self.knowledge.learn_all()
        return walk(self.log, start, stop, look)

    def catch_up(self, fold: F, at: EntryName | None = None, progress: Progress | None = None) -> F:
        """Feeds it the entries that it lacks. It may have been begun by another viewer."""
        for step in self.walk(fold.size, self.seq(at) + 1):
            fold.feed(step)
            if progress:
                progress(fold.size)
        return fold

    def teller_for(self, characters: Collection[int]) -> Teller:
        """For a view with all of its key's secrets: only those that these characters may know."""
        key = self.book.key if self.private and characters else None
        knowledge = Knowledge(self.log, key, characters)
        knowledge.faults = self.knowledge.faults
        return Teller(self.state, knowledge)

    def is_told(self, share: Share) -> bool:
        """Whether a secret is for this viewer from the start, and not by a later choice."""
        return self._own is None or not self._own.isdisjoint(share.to)

    def hands(self, at: EntryName | None = None) -> dict[str, list[str | None]]:
        return inventory.hands(self.at(at), self.game)

    def pools(self, at: EntryName | None = None) -> dict[str, dict[str, int]]:
        return inventory.pools(self.at(at), self.game)

    def sheets(self, at: EntryName | None = None) -> list[Fields]:
        return inventory.sheets(self.at(at), self.game)

    def decks(self, at: EntryName | None = None) -> list[Fields]:
        return [deck._asdict() for deck in inventory.decks(self.at(at).state, self.game)]

    def pending(self, at: EntryName | None = None) -> list[Fields]:
        """Who has to act, and on what."""
        return [item._asdict() for item in sorted(pending(self.at(at), self.game, self.log))]

    def actions(self, at: EntryName | None = None) -> Fields:
        then = self.at(at)
        return self.game.actions(then.state, Before(self.log, self.seq(at) + 1), then)

    def seats(self, at: EntryName | None = None) -> list[Fields]:
        return inventory.seats(self.at(at))

    def outcomes(self, at: EntryName | None = None) -> list[Outcome]:
        return self.catch_up(Outcomes(self.game), at).read(self.teller)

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
        since: When | None = None,
        until: When | None = None,
    ) -> Iterator[Entry]:
        """The entries from `first` to `last`. A `type` may be just one part, such as "dice"."""
        start, stop = self.seq(first), self.seq(last) + 1
        if session is not None:
            span = session_span(self.log, session)
            start, stop = max(start, span.start), min(stop, span.stop)
        who = None if character is None else self.state.find(character).id
        if type is not None:
            _check_type(type, [CampaignCreated.TYPE, *self.log.origin.ruleset.commands])
        wanted = Search(search, card, since, until)
        entries = (
            entry_of(step, self.game, self.teller)
            for step in self.walk(start, stop)
            if (who is None or who in characters_in(step.event))
            and (type is None or is_of_type(step.event.type, type))
            and wanted.spans(step.event)
        )
        return filter(wanted.finds, entries)

    def willpower(self, name: str, at: EntryName | None = None) -> Fields:
        return self.catch_up(self.begin_statement(name), at).read(self.teller)

    def pool(self, name: str, pool: str, at: EntryName | None = None) -> Fields:
        return self.catch_up(self.begin_statement(name, pool), at).read(self.teller)

    def begin_statement(self, name: str, pool: str | None = None) -> Statement:
        who = self.state.find(name).id
        if pool is None:
            return WillpowerStatement(self.game, who, "willpower")
        return Statement(self.game, who, pool)

    def recap(self, session: int | None = None) -> Fields:
        return self.catch_up(self.begin_recap(session)).read(self.teller)

    def letter(self, name: str, bag: "Mailbag | None" = None) -> Fields:
        """Even a GM's view tells it with no more than its player knows."""
        from projections.letters import Mailbag  # Not at the start of every command.

        own = self.state.siblings(self.state.find(name).id)
        known = own if self._own is None else self._own.intersection(own)
        teller = self.teller_for(known)
        return (bag or Mailbag(self.game, teller)).letter(own, teller)

    def begin_recap(self, session: int | None) -> Recap:
        span = range(self.log.size) if session is None else session_span(self.log, session)
        return Recap(self.game, span)


def is_of_type(entry_type: str, wanted: str) -> bool:
    return wanted.lower() in (entry_type, *entry_type.split("."))


def _check_type(wanted: str, types: list[str]) -> None:
    if not any(is_of_type(entry_type, wanted) for entry_type in types):
        raise Unreadable(
            "unknown-type",
            f"No entry of this game has the type “{wanted}”. Give one of these, or a part of one "
            f"before or after its dot: {', '.join(sorted(types))}.",
        )
