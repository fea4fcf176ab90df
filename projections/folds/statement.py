"""One character's pool as a statement. Each balance is read off the state, not added up."""

from typing import NamedTuple

from ledger.errors import Refused
from ledger.rules.common.corrections import EntryVoided
from projections.folds.fold import Fold
from projections.games.common.game import Game
from projections.games.common.holdings import Balance
from projections.history import Step, characters_in, entry_of
from projections.teller import Fields, Teller


class _Line(NamedTuple):
    step: Step
    before: Balance | None
    after: Balance


class Statement(Fold):
    VALUE, MOST = "value", "max"  # What its fields call those.

    def __init__(self, game: Game, who: int, pool: str) -> None:
        super().__init__(game)
        self._who = who
        self._pool = pool
        self._lines: dict[int, _Line] = {}
        self._now: Balance | None = None

    def _take(self, step: Step) -> None:
        event, command, before = step.event, step.event.body.command, self._now
        now = self.game.balance(step.state, self._who, self._pool)
        self._now = now or (before and Balance(before.pool, 0, None))  # A void took it away.
        if self._now is None:
            return
        hers = self.game.bears_on(event, self._now.pool) and self._who in characters_in(event)
        undone = isinstance(command, EntryVoided) and command.entry in self._lines
        if self._now != before or hers or undone:
            self._lines[event.seq] = _Line(step, before, self._now)

    def read(self, teller: Teller) -> Fields:
        name = teller.name(self._who)
        if self.game.balance(teller.state, self._who, self._pool) is None and not self._lines:
            raise Refused(
                "unknown-pool", f"{name} has no pool “{self._pool}”. See `fairdeal show pools`."
            )
        lines = [self._told(line, teller) for line in self._lines.values()]
        now = self._now or Balance(self._pool, 0, 0)
        return {
            "name": name,
            "pool": now.pool,
            self.VALUE: now.value,
            self.MOST: now.most,
            "changes": [line for line in lines if line["change"]],
            "unchanged": [line for line in lines if not line["change"]],
        }

    def _told(self, line: _Line, teller: Teller) -> Fields:
        step, before, after = line
        entry = entry_of(step, self.game, teller)
        return {
            "entry": entry.entry,
            "change": after.value - (before.value if before else 0),
            self.VALUE: after.value,
            "time": entry.time,
            "text": self.game.wording.in_statement(entry.text, before, after),
            "by": entry.by,
            "voided": entry.voided,
        }


class WillpowerStatement(Statement):
    VALUE, MOST = "willpower", "rating"
