"""Rulings and voids. Each game says what its voids give back."""

from collections.abc import Sequence
from typing import ClassVar, Generic

from ledger.errors import Refused
from ledger.log.canonical import Int, Record
from ledger.rules.command import Command
from ledger.rules.events import Body, Event, Past, R, S, Text
from ledger.rules.past import VOID, about_mark, citing, earlier, is_void, unvoided, void_mark
from ledger.rules.state import State
from ledger.rules.table import Table


class About(Record):
    """Who took part in the entry that a ruling or void is about, and who may read the text."""

    who: list[Int] = []
    readers: list[Int] | None = None


def _about(event: Event, text: Text, table: Table) -> About:
    command, result = event.body.command, event.body.result
    audience = command.audience(result)
    table.note(text, audience)
    return About(list(command.characters(result)), None if audience is None else list(audience))


def has_outcome(event: Event) -> bool:
    return event.body.command.has_outcome(event.body.result)


class RulingGiven(Command[State, About]):
    TYPE: ClassVar[str] = "ruling.given"
    RESULT: ClassVar[type] = About
    RESTS: ClassVar[bool] = False
    VOIDABLE: ClassVar[bool] = True

    entry: Int
    text: Text

    def decide(self, state: State, table: Table) -> About:
        event = unvoided(table.past, self.entry)
        if not has_outcome(event):
            raise Refused(
                "no-outcome",
                f"#{self.entry} has no outcome to rule on. `fairdeal show outcomes` lists them.",
            )
        return _about(event, self.text, table)

    def evolve(self, state: State, result: About, seq: int) -> None:
        state.rulings.discard(self.entry)

    def cites(self, result: About) -> Sequence[int]:
        return (self.entry,)

    def characters(self, result: About) -> Sequence[int]:
        return result.who

    def audience(self, result: About) -> Sequence[int] | None:
        return result.readers

    def name_secret(self, body: Body, ref: str) -> tuple[str, None] | None:
        return ("GM's ruling", None) if ref in self.secrets() else None


class Voided(Record):
    """`awaits` is an entry that waits for a ruling again. A game adds its refunds."""

    about: About
    awaits: Int | None = None


class EntryVoided(Command[S, R], Generic[S, R]):
    """A compensating entry. The original stays, and no lane or deck is rewound."""

    TYPE: ClassVar[str] = VOID
    RESTS: ClassVar[bool] = False

    entry: Int
    reason: Text

    def check(self, table: Table) -> tuple[Event, About, int | None]:
        """The entry to void, who it concerns, and the entry that awaits a ruling again."""
        event = unvoided(table.past, self.entry)
        command = event.body.command
        if not command.VOIDABLE:
            raise Refused(
                "not-voidable",
                f"#{self.entry} ({event.type}) cannot be voided. Correct it with a later command.",
            )
        if resting := resting_on(table.past, self.entry):
            named = ", ".join(f"#{seq}" for seq in resting)
            raise Refused(
                "entry-in-use",
                f"#{self.entry} cannot be voided while later entries rest on it: {named}. "
                "Void those first, the latest first.",
            )
        awaits = None
        if isinstance(command, RulingGiven) and not is_void(table.past, command.entry):
            ruled = table.past.event(command.entry).body
            rulings = [e for e in citing(table.past, command.entry) if e.type == RulingGiven.TYPE]
            if len(rulings) == 1 and ruled.command.awaits_ruling(ruled.result):
                awaits = command.entry
        return event, _about(event, self.reason, table), awaits

    def withdraw(self, state: State, result: Voided) -> None:
        state.asks.pop(self.entry, None)
        state.rulings.discard(self.entry)
        if result.awaits is not None:
            state.rulings.add(result.awaits)

    def cites(self, result: R) -> Sequence[int]:
        return (self.entry,)

    def marks(self, result: R) -> Sequence[str]:
        return (void_mark(self.entry),)

    def characters(self, result: R) -> Sequence[int]:
        assert isinstance(result, Voided)
        return result.about.who

    def onlookers(self, result: R) -> Sequence[int] | None:
        """What was about nobody, as narration is, had been shown to the whole table."""
        return () if self.characters(result) else None

    def name_secret(self, body: Body, ref: str) -> tuple[str, None] | None:
        return ("GM's reason", None) if ref in self.secrets() else None


def resting_on(past: Past, seq: int) -> list[int]:
    found: set[int] = set()
    waiting = [seq]
    while waiting:
        for event in citing(past, waiting.pop()):
            if event.body.command.RESTS and event.seq not in found:
                found.add(event.seq)
                waiting.append(event.seq)
    return sorted(found)


def check_redo(past: Past, seq: int, *types: str) -> Event:
    """The voided entry that a redo corrects. Each is corrected once."""
    event = earlier(past, seq)
    if event.type not in types:
        raise Refused("bad-redo", f"#{seq} ({event.type}) cannot be redone by this command.")
    if not is_void(past, seq):
        raise Refused("bad-redo", f"#{seq} still stands. A redo voids it first.")
    for later in past.marked(about_mark(seq)):
        if getattr(past.event(later).body.command, "redo", None) == seq:
            raise Refused("bad-redo", f"#{seq} was already redone at #{later}. Redo that one.")
    return event
