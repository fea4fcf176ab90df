"""The report: a campaign to scrub through, in one page. The page only looks values up."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from cli.web.pages.page import embedded, export_of, render, visible
from ledger.campaign.history import Progress
from ledger.rules.common.corrections import EntryVoided, RulingGiven
from projections.explain import explanations
from projections.folds.luck import Drawn
from projections.folds.outcomes import Outcome
from projections.folds.timeline import Place, Timeline, Track
from projections.games.common.luck import Luck
from projections.history import characters_in
from projections.luck import luck, notes
from projections.teller import Fields, Marked, codes, listed
from projections.viewer import Viewer

Sentence = str | tuple[str, str, str]  # The middle one of three is a command.


def render_report(view: Viewer, *, live: bool = False, progress: Progress | None = None) -> str:
    """With `live`, it asks the relative URL `head` for {"size": N}, and reloads as N grows."""
    log, game = view.log, view.game
    view.knowledge.learn_all()
    line, drawn = view.catch_up(Timeline(game, log.origin.ruleset), progress=progress), Drawn(game)
    for step in line.steps:  # It reads no state, so a second pass over the log is spared.
        drawn.feed(step)
    lucky = luck(view, fold=drawn)
    replay = embedded(visible(_replay(view, line) | {"live": live}))
    return render(
        "report.html",
        checked=export_of(log),
        styles=["report.css", "luck.css"],
        scripts=["table.js", "log.js", "report.js"],
        connects=live,
        title=view.book.title,
        game=game.pages,
        live=live,
        warnings=[*view.book.warnings, *view.warnings],
        viewer=view.name,
        private=view.private,
        size=log.size,
        receipt=log.head(log.size).receipt,
        sessions=view.state.session,
        characters=list(view.state.characters.values()),
        luck=lucky,
        notes=map(_sentence, notes(lucky["table"])),
        judged=partial(_judged, game.luck),
        replay=replay,
    )


def _replay(view: Viewer, line: Timeline) -> Fields:
    state, outcomes = view.state, line.outcomes(view.teller)
    stamps = _stamps(outcomes)
    return {
        "entries": [_row(view, line, seq, stamps) for seq in range(line.size)],
        "places": {
            who: _mapped(track, partial(_place, view)) for who, track in line.places.items()
        },
        "siblings": {who: state.siblings(who) for who in state.characters},
        "decks": _mapped(line.decks, lambda decks: [(deck.name, deck.free) for deck in decks]),
        "outcomes": {seq: _mapped(track, _outcome) for seq, track in outcomes.items()},
        "pending": [
            wait.item._asdict() | {"since": wait.since, "until": wait.until}
            for wait in line.waits(view.teller)
        ],
        **_explained(view),
    }


def _mapped(track: Track[Any], change: Callable[[Any], object]) -> Track[object]:
    return [(seq, change(value)) for seq, value in track]


def _stamps(outcomes: dict[int, Track[Outcome]]) -> dict[int, str | None]:
    """The outcome that each result and each amendment came to."""
    return {
        seq: outcome.result.outcome
        for track in outcomes.values()
        for seq, outcome in track
        if seq in (outcome.entry, outcome.amended)
    }


def _row(view: Viewer, line: Timeline, seq: int, stamps: dict[int, str | None]) -> Fields:
    entry, event = line.entry(seq, view.teller), line.steps[seq].event
    command, about = event.body.command, view.game.results.amends(event)
    row = {
        "text": entry.text,
        "time": entry.time,
        "session": entry.session,
        "who": characters_in(event),
        "scene": msgspec.to_builtins(view.game.pages.scene(event, view.teller)),
        "about": command.entry if isinstance(command, RulingGiven | EntryVoided) else about,
        "outcome": stamps.get(seq),
        "stamped": seq in stamps or None,
        "grade": entry.grade,
        "gms_word": entry.gms_word or None,
        "voided": entry.voided,
    }
    return {name: value for name, value in row.items() if value is not None}


def _place(view: Viewer, place: Place) -> Fields:
    hand, pool = place.hand, place.pool
    return place._asdict() | {
        "hand": None if hand is None else codes(map(view.teller.card, hand)),
        "pool": msgspec.to_builtins(view.game.pages.gauges(pool)) if pool else None,
    }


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


def _judged(game: Luck, who: Fields) -> str:
    """As in "12 dice and 4 cards"; empty if nothing was."""
    counts = Counter[tuple[str, str]]()
    for sample in who["samples"]:
        if sample["count"] and not sample["selected"]:
            counts[game.measure(sample["kind"]).unit] += sample["count"]
    return listed(f"{n:,} {one if n == 1 else many}" for (one, many), n in counts.items())


def _sentence(sentence: str) -> Sentence:
    return sentence.parts if isinstance(sentence, Marked) else sentence


def _explained(view: Viewer) -> Fields:
    """Most sentences recur, so each is kept once, and explanations give its number."""
    numbers: dict[Sentence, int] = {}

    def number(sentence: str) -> int:
        return numbers.setdefault(_sentence(sentence), len(numbers))

    told = {
        story.entry: [[number(heading), *map(number, lines)] for heading, lines in story.sections]
        for story in explanations(view)
    }
    return {"explanations": told, "sentences": list(numbers)}
