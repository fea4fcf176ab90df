"""The story of play: narration, and each result once, as it stands after all corrections."""

from itertools import groupby

from ledger.rules.common.corrections import RulingGiven
from ledger.rules.common.notes import SceneNarrated
from ledger.rules.events import Event
from ledger.rules.past import is_void
from projections.folds.fold import Fold
from projections.folds.outcomes import Outcomes
from projections.games.common.game import Game
from projections.history import Step
from projections.teller import Fields, Teller


class Recap(Fold):
    """It tells the entries of a span, and must be fed on to the log's end for what came of them."""

    def __init__(self, game: Game, span: range) -> None:
        super().__init__(game)
        self._span, self._outcomes = span, Outcomes(game)
        self.size = self._outcomes.size = span.start
        self._steps: list[Step] = []

    def _take(self, step: Step) -> None:
        self._outcomes.feed(step)
        # What changes an earlier result is told with that result.
        thread = self._outcomes.changed
        if step.event.seq in self._span and (thread is None or thread.event is step.event):
            self._steps.append(step)

    def read(self, teller: Teller) -> Fields:
        sessions = []
        for session, group in groupby(self._steps, lambda step: step.session):
            steps = list(group)
            told = [(step.event, line) for step in steps if (line := self._line(step, teller))]
            if told:
                opened = steps[0].event.time
                time, lines = _began(told, opened), _as_it_happened(told, opened)
                sessions.append({"session": session, "time": time, "lines": lines})
        return {"title": teller.state.title, "sessions": sessions}

    def _line(self, step: Step, teller: Teller) -> Fields | None:
        event, command, results = step.event, step.event.body.command, self.game.results
        kind, text, rulings = "result", None, []
        if thread := self._outcomes.threads.get(event.seq):
            outcome = self._outcomes.outcome(thread, teller)
            if outcome.result.outcome is not None:
                text = results.recount(outcome.name, outcome.result, bool(outcome.amended))
                rulings = [ruling for ruling in outcome.rulings if ruling]
        elif isinstance(command, RulingGiven):
            # It is about a bare draw, or about an earlier session.
            if not is_void(teller.past, command.entry):
                kind, text = "ruling", teller.value(command.text, str)
                # A sealed one may have been told to someone who is not to learn whose it is.
                if text and event.body.result.readers is None and event.body.result.who:
                    text = f"{teller.names(event.body.result.who)}: {text}"
        elif isinstance(command, SceneNarrated):
            kind, text = "narration", command.text
        else:
            kind, text = "turn", results.turn(event, teller)
        if not text or is_void(teller.past, event.seq):
            return None
        return {"entry": event.seq, "kind": kind, "text": text, "rulings": rulings}


def _began(told: list[tuple[Event, Fields]], opened: str) -> str:
    """A night whose results were mostly entered afterwards is dated by them."""
    whens = [event.body.command.happened() for event, line in told if line["kind"] == "result"]
    earlier = [when for when in whens if "T" in when and when < opened]
    return min(earlier) if earlier and 2 * len(earlier) > len(whens) else opened


def _as_it_happened(told: list[tuple[Event, Fields]], opened: str) -> list[Fields]:
    """A slip moves up to its time in the session. Older ones are sorted among their neighbours."""
    places, latest = [], ("", 0)
    for event, _ in told:
        if not (when := event.body.command.happened()):
            latest = max(latest[0], event.time), event.seq
        places.append((when, 0, "") if when > opened else (*latest, when))
    return [told[at][1] for at in sorted(range(len(told)), key=places.__getitem__)]
