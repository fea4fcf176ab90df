"""One character's willpower as a statement. Each balance is read off the state, not added up."""

from typing import NamedTuple

from ledger.rules.common.corrections import EntryVoided
from projections.folds.fold import Fold
from projections.games.common.game import Game
from projections.games.common.holdings import Willpower
from projections.history import Step, characters_in, entry_of
from projections.teller import Fields, Teller


class _Line(NamedTuple):
    step: Step
    before: Willpower | None
    after: Willpower


class Statement(Fold):
    def __init__(self, game: Game, who: int) -> None:
        super().__init__(game)
        self._who = who
        self._lines: dict[int, _Line] = {}
        self._now: Willpower | None = None

    def _take(self, step: Step) -> None:
        event, command = step.event, step.event.body.command
        before, self._now = self._now, self.game.willpower(step.state, self._who)
        # A night's sleep that gave nothing is just what a player asks about.
        hers = event.type.startswith("willpower.") and self._who in characters_in(event)
        undone = isinstance(command, EntryVoided) and command.entry in self._lines
        if self._now and (self._now != before or hers or undone):
            self._lines[event.seq] = _Line(step, before, self._now)

    def read(self, teller: Teller) -> Fields:
        lines = [self._told(line, teller) for line in self._lines.values()]
        return {
            "name": teller.name(self._who),
            "willpower": self._now.points if self._now else 0,
            "rating": self._now.rating if self._now else 0,
            "changes": [line for line in lines if line["change"]],
            "unchanged": [line for line in lines if not line["change"]],
        }

    def _told(self, line: _Line, teller: Teller) -> Fields:
        step, before, after = line
        entry = entry_of(step, self.game, teller)
        text = entry.text.replace(f" Willpower: {after.points}.", "")
        if before is None:
            text = f"The sheet begins with a rating of {after.rating}."
        elif before.rating != after.rating:
            text = f"The GM changes the rating from {before.rating} to {after.rating}."
        return {
            "entry": entry.entry,
            "change": after.points - (before.points if before else 0),
            "willpower": after.points,
            "time": entry.time,
            "text": text,
            "by": entry.by,
            "voided": entry.voided,
        }
