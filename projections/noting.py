"""Which earlier tellings a new entry may change, as a void, a reveal or a new name does.

A telling depends on later entries only through the marks, secrets and names that it looks up. So
those are noted while it is made, and it is made again when an entry touches one of them.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from ledger.campaign.history import Log
from ledger.campaign.knowledge import Knowledge
from ledger.chance.cards import Card
from ledger.log.envelopes import Opening
from ledger.rules.common.characters import CharacterChanged
from ledger.rules.events import Event
from ledger.rules.past import marks
from ledger.rules.state import State
from projections.teller import Teller
from projections.viewer import Viewer

T = TypeVar("T", bound=Hashable)
Note = Callable[[str | int], None]  # Takes a mark, or the number of a character who is named.


class Notes(Generic[T]):
    """`telling` stands for whatever is being told just now."""

    def __init__(self) -> None:
        self.telling: T | None = None
        self._readers = defaultdict[str | int, set[T]](set)

    def watch(self, view: Viewer) -> None:
        """The view must be the public's."""
        assert not view.private
        view.knowledge = _Knowledge(view.log, self._note)
        view.teller = _Teller(view.state, view.knowledge, self._note)

    def touched_by(self, events: Iterable[Event]) -> set[T]:
        keys = set[str | int]()
        for event in events:
            keys |= marks(event)
            if isinstance(command := event.body.command, CharacterChanged) and command.name:
                keys.add(command.who)
        return {telling for key in keys for telling in self._readers.pop(key, ())}

    def _note(self, key: str | int) -> None:
        if self.telling is not None:
            self._readers[key].add(self.telling)


class _Past:
    def __init__(self, log: Log, note: Note) -> None:
        self.size, self.event = log.size, log.event
        self._log, self._note = log, note

    def marked(self, key: str) -> Sequence[int]:
        self._note(key)
        return self._log.marked(key)


class _Knowledge(Knowledge):
    def __init__(self, log: Log, note: Note) -> None:
        super().__init__(log)
        self.past, self._note = _Past(log, note), note

    def opening(self, ref: str) -> Opening | None:
        if (found := super().opening(ref)) is None:
            self._note(ref)
        return found


class _Teller(Teller):
    def __init__(self, state: State, knowledge: Knowledge, note: Note) -> None:
        super().__init__(state, knowledge)
        self._note = note

    def name(self, who: int) -> str:
        self._note(who)
        return super().name(who)

    def card(self, ref: str) -> Card | None:
        if (found := super().card(ref)) is None:  # It may be remembered, and so not looked up.
            self._note(ref)
        return found
