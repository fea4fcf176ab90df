"""All that the report's replay looks up, in words and plain values. It can go on as a log grows."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from cli.web.pages.page import visible
from ledger.campaign.history import Progress
from ledger.rules.common.corrections import EntryVoided, RulingGiven
from projections.explain import explanations
from projections.folds.luck import Drawn
from projections.folds.outcomes import Outcome
from projections.folds.timeline import Timeline
from projections.history import characters_in
from projections.teller import Fields, Marked, codes
from projections.viewer import Viewer

Sentence = str | tuple[str, str, str]  # The middle one of three is a command.
Cell = tuple[Any, ...]  # The way to one value in the data, such as ("entries", 12).
_NEAR = 8  # It is quicker to explain so many entries between two than to load the state again.


class Replay:
    def __init__(self, view: Viewer) -> None:
        self.line = Timeline(view.game, view.log.origin.ruleset)
        self.drawn = Drawn(view.game)
        self.data: Fields = {
            "entries": [],
            "explanations": {},
            "sentences": [],
            "outcomes": {},
            "pending": {},
            "places": defaultdict(list),
            "decks": [],
            "names": {},
            "siblings": {},
        }
        self._numbers: dict[Sentence, int] = {}

    def catch_up(self, view: Viewer, progress: Progress | None = None) -> None:
        start = self.line.size
        if not start:
            view.knowledge.learn_all()
        view.catch_up(self.line, progress=progress)
        for step in self.line.steps[start:]:  # It reads no state, so a second pass is spared.
            self.drawn.feed(step)
        cells = sorted(self._to_tell(start))
        tellers: dict[str, Callable[..., object]] = {
            "entries": self._row,
            "outcomes": self._outcomes,
            "pending": self._waits,
            "places": self._place,
        }
        for cell in cells:
            if cell[0] in tellers:
                self._begin(cell)
                self._put(cell, tellers[cell[0]](view, *cell[1:]))
        for run in _runs(cell[1] for cell in cells if cell[0] == "explanations"):
            self._explain(view, run)
        self._tell_table(view)

    def _to_tell(self, start: int) -> set[Cell]:
        """What the entries from `start` on have added, or added to."""
        line, cells = self.line, set[Cell]()
        for seq in range(start, line.size):
            cells |= {("entries", seq), ("explanations", seq)}
            cells |= {("pending", entry) for entry in line.turned.get(seq, ())}
            if thread := line.threads.get(seq):
                cells.add(("outcomes", thread.event.seq))
        for who, track in line.places.items():
            told = len(self.data["places"][who])
            cells |= {("places", who, index) for index in range(told, len(track))}
        return cells

    def _begin(self, cell: Cell) -> None:
        """Told of each cell before it is put into words."""

    def _changed(self, cell: Cell, value: object) -> None:
        """Told of each value that is new or different."""

    def _put(self, cell: Cell, value: object) -> None:
        holder: Any = self.data
        key, value = cell[-1], visible(value)
        for step in cell[:-1]:
            holder = holder[step]
        if isinstance(holder, list) and key == len(holder):
            holder.append(None)
        elif isinstance(holder, dict):
            holder.setdefault(key, None)
        if holder[key] != value:
            holder[key] = value
            self._changed(cell, value)

    def _tell_table(self, view: Viewer) -> None:
        for index in range(len(self.data["decks"]), len(self.line.decks)):
            seq, decks = self.line.decks[index]
            self._put(("decks", index), (seq, [(deck.name, deck.free) for deck in decks]))
        for who, character in view.state.characters.items():
            self._put(("names", who), character.name)
            self._put(("siblings", who), view.state.siblings(who))
        self._put(("sessions",), view.state.session)

    def _row(self, view: Viewer, seq: int) -> Fields:
        entry, event = self.line.entry(seq, view.teller), self.line.steps[seq].event
        command, about = event.body.command, view.game.results.amends(event)
        thread = self.line.threads.get(seq)
        outcome = self.line.outcome(thread, view.teller) if thread else None
        if outcome and seq not in (outcome.entry, outcome.amended):
            outcome = None  # Only a result and its amendments are stamped.
        row = {
            "text": entry.text,
            "time": entry.time,
            "when": command.happened() or None,
            "session": entry.session,
            "who": characters_in(event),
            "scene": msgspec.to_builtins(view.game.pages.scene(event, view.teller)),
            "about": command.entry if isinstance(command, RulingGiven | EntryVoided) else about,
            "outcome": outcome.result.outcome if outcome else None,
            "stamped": True if outcome else None,
            "grade": entry.grade,
            "gms_word": entry.gms_word or None,
            "voided": entry.voided,
        }
        return {name: value for name, value in row.items() if value is not None}

    def _outcomes(self, view: Viewer, seq: int) -> list[tuple[int, Fields]]:
        return [(at, _outcome(outcome)) for at, outcome in self.line.outcomes_of(seq, view.teller)]

    def _waits(self, view: Viewer, seq: int) -> list[Fields]:
        return [
            wait.item._asdict() | {"since": wait.since, "until": wait.until}
            for wait in self.line.waits_of(seq, view.teller)
        ]

    def _place(self, view: Viewer, who: int, index: int) -> tuple[int, Fields]:
        seq, place = self.line.places[who][index]
        hand, pool = place.hand, place.pool
        return seq, place._asdict() | {
            "hand": None if hand is None else codes(map(view.teller.card, hand)),
            "pool": msgspec.to_builtins(view.game.pages.gauges(pool)) if pool else None,
        }

    def _explain(self, view: Viewer, run: range) -> None:
        stories = explanations(view, run)
        for seq in run:
            self._begin(("explanations", seq))
            sections = next(stories).sections
            told = [[*map(self._number, (heading, *lines))] for heading, lines in sections]
            self._put(("explanations", seq), told)

    def _number(self, text: str) -> int:
        """Most sentences recur, so each is kept once, and explanations give its number."""
        if (found := sentence(text)) not in self._numbers:
            self._put(("sentences", len(self._numbers)), found)
        return self._numbers.setdefault(found, len(self._numbers))


def sentence(text: str) -> Sentence:
    return text.parts if isinstance(text, Marked) else text


def _runs(seqs: Iterable[int]) -> list[range]:
    runs: list[range] = []
    for seq in seqs:
        start = runs.pop().start if runs and seq - runs[-1].stop < _NEAR else seq
        runs.append(range(start, seq + 1))
    return runs


def _outcome(outcome: Outcome) -> Fields:
    result = outcome.result
    return {
        "name": outcome.name,
        "matter": result.matter,
        "score": "" if result.outcome is None else result.score,
        "outcome": result.outcome,
        "notes": outcome.notes(),
        "voided": outcome.voided,
    }
