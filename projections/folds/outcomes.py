"""Outcomes: each result, with the amendments, rulings and voids that came after it."""

from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ledger.rules.common.corrections import EntryVoided, RulingGiven
from ledger.rules.events import Event, Text
from projections.folds.fold import Fold
from projections.games.common.game import Game
from projections.games.common.results import Result
from projections.history import Step
from projections.teller import Fields, Teller


class Ruling(NamedTuple):
    entry: int
    about: int  # The result, or an amendment to it.
    text: Text


class Void(NamedTuple):
    entry: int
    reason: Text


class Thread(msgspec.Struct, frozen=True):
    """A result, and what stands of the later entries about it."""

    event: Event
    session: int
    grade: str | None
    amendments: list[Event] = []
    rulings: list[Ruling] = []
    void: Void | None = None


class Outcome(msgspec.Struct, frozen=True, kw_only=True):
    """A thread as one viewer sees it."""

    entry: int
    session: int
    type: str
    name: str
    result: Result
    grade: str | None
    amended: int | None
    rulings: list[str | None]
    voided: int | None
    void_reason: str | None

    def notes(self) -> list[str]:
        """What came after it, in words."""
        notes = [f"{self.result.amended_by} at #{self.amended}"] if self.amended else []
        notes += [f"ruled “{text}”" if text else "ruled under seal" for text in self.rulings]
        return notes + ([f"voided at #{self.voided}"] if self.voided else [])

    def fields(self) -> Fields:
        return {
            "entry": self.entry,
            "session": self.session,
            "type": self.type,
            **self.result.fields,
            "grade": self.grade,
            "rulings": self.rulings,
            "voided": self.voided,
            **({"amended": self.amended} if self.amended else {}),
            **({"void_reason": self.void_reason} if self.voided else {}),
        }


class Outcomes(Fold):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.threads: dict[int, Thread] = {}  # By the entry of the result.
        self.changed: Thread | None = None  # By the entry fed last.
        self._roots: dict[int, int] = {}  # The result of each amendment and ruling that stands.

    def _take(self, step: Step) -> None:
        self.changed = self._followed(step)
        if self.changed:
            self.threads[self.changed.event.seq] = self.changed

    def _followed(self, step: Step) -> Thread | None:
        event, command, results = step.event, step.event.body.command, self.game.results
        if results.has_result(event):
            return Thread(event, step.session, step.grade.name if step.grade else None)
        if isinstance(command, EntryVoided):
            return self._voided(command, event.seq)
        about = command.entry if isinstance(command, RulingGiven) else results.amends(event)
        if about is None or (thread := self._thread_of(about)) is None:
            return None
        self._roots[event.seq] = thread.event.seq
        if isinstance(command, RulingGiven):
            ruling = Ruling(event.seq, about, command.text)
            return replace(thread, rulings=[*thread.rulings, ruling])
        return replace(thread, amendments=[*thread.amendments, event])

    def _voided(self, void: EntryVoided[Any, Any], seq: int) -> Thread | None:
        if (thread := self._thread_of(void.entry)) is None:
            return None
        if self._roots.pop(void.entry, None) is None:
            return replace(thread, void=Void(seq, void.reason))
        return replace(
            thread,
            amendments=[event for event in thread.amendments if event.seq != void.entry],
            rulings=[one for one in thread.rulings if void.entry not in (one.entry, one.about)],
        )

    def _thread_of(self, seq: int) -> Thread | None:
        return self.threads.get(self._roots.get(seq, seq))

    def outcome(self, thread: Thread, teller: Teller) -> Outcome:
        event, void = thread.event, thread.void
        result = self.game.results.result(event, thread.amendments, teller)
        return Outcome(
            entry=event.seq,
            session=thread.session,
            type=event.type,
            name=teller.name(result.who),
            result=result,
            grade=thread.grade,
            amended=thread.amendments[-1].seq if thread.amendments else None,
            rulings=[teller.value(ruling.text, str) for ruling in thread.rulings],
            voided=void.entry if void else None,
            void_reason=teller.value(void.reason, str) if void else None,
        )

    def read(self, teller: Teller) -> list[Outcome]:
        return [self.outcome(thread, teller) for thread in self.threads.values()]
