"""The story of one entry, in plain words, with only what the viewer may know."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from ledger.campaign.knowledge import Knowledge
from ledger.chance.grades import Grade
from ledger.rules.events import Event
from ledger.rules.moves.base import EntryName
from ledger.rules.past import void_mark
from ledger.rules.state import State
from projections.explain import by_hand, chance, common, proven
from projections.explain.doubts import Doubter
from projections.history import entry_of
from projections.teller import Fields
from projections.viewer import Viewer

__all__ = ["BY_HAND", "Explanation", "Section", "explain", "explanations"]

BY_HAND = "Redo it by hand"


class Section(NamedTuple):
    heading: str
    sentences: list[str]  # One that names a command is `Marked`.


class Explanation(msgspec.Struct, frozen=True):
    entry: int
    headline: str
    sections: list[Section]

    def fields(self) -> Fields:
        sections = [
            {"heading": heading, "sentences": list(map(str, sentences))}
            for heading, sentences in self.sections
        ]
        return {"entry": self.entry, "headline": self.headline, "sections": sections}


def explain(view: Viewer, entry: EntryName, verbose: bool = False) -> Explanation:
    """`verbose` adds the hashes, and the salts that this viewer knows."""
    seq = view.seq(entry)
    [found] = _explain(view, seq, seq + 1, Knowledge(view.log), verbose)
    return found


def explanations(view: Viewer, entries: range | None = None) -> Iterator[Explanation]:
    """Those of a run of entries, or else every entry's, in one pass."""
    public = Knowledge(view.log) if view.private else view.knowledge
    entries = entries or range(view.log.size)
    if len(entries) == view.log.size:
        public.learn_all()
    return _explain(view, entries.start, entries.stop, public, verbose=False)


def _explain(
    view: Viewer, start: int, stop: int, public: Knowledge, verbose: bool
) -> Iterator[Explanation]:
    teller, explaining = view.teller, view.game.explaining

    def look(event: Event, state: State) -> tuple[list[str], ...]:
        return (
            [common.session(state), *explaining.before(event, state, teller)],
            chance.source(event, state, teller),
            by_hand.draw(event, state, explaining, teller) if verbose else [],
        )

    doubter = Doubter(view.log, teller)
    grades: dict[int, tuple[Grade | None, bool]] = {}  # Each with whether it is in doubt.
    for step in view.walk(start, stop, look):
        event, entry = step.event, entry_of(step, view.game, teller)
        stood, source, hashes = step.before or ([], [], [])
        doubted = doubter.of(step)
        grades[event.seq] = step.grade, bool(doubted.sentences)
        source += chance.meaning(*grades[event.seq])
        for drawn in chance.earlier_draws(event, teller):
            if drawn.seq not in grades:
                earlier = next(view.walk(drawn.seq, drawn.seq + 1))
                grades[drawn.seq] = earlier.grade, bool(doubter.of(earlier).sentences)
            teller.past.marked(void_mark(drawn.seq))  # A void puts it in doubt: see `noting`.
            source += chance.inherited(drawn, *grades[drawn.seq], teller)
        sections = (
            Section("What is in doubt", doubted.sentences),
            Section("Before", stood),
            Section("Who asked", common.asked(step, teller)),
            Section("How it works out", list(explaining.reckoning(event, teller))),
            Section("Where the chance came from", source),
            Section("Afterwards", common.afterwards(event, explaining, teller)),
            *(
                Section(*part)
                for part in proven.sections(step, doubted, explaining, teller, public)
            ),
            Section(BY_HAND, by_hand.sentences(event, hashes, teller) if verbose else []),
        )
        void = "" if entry.voided is None else f" This was voided at #{entry.voided}."
        yield Explanation(event.seq, entry.text + void, [s for s in sections if s.sentences])
