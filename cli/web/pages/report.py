"""The report: a campaign to scrub through, in one page. The page only looks values up."""

from collections.abc import Callable
from typing import Any

from cli.web.pages.page import embedded, export_of, render, visible
from ledger.campaign.history import Progress
from projections import Entry
from projections.explain import explanations
from projections.luck import luck
from projections.teller import Fields
from projections.timeline import Timeline, Track, timeline
from projections.viewer import Viewer

# The fields of an entry that the page draws, and those of an outcome that it lists.
_DRAWN = frozenset(
    {"name", "ability", "choice", "cards", "card", "event", "discarded", "total", "difficulty"}
    | {"against", "resist", "defence", "defence_cards", "outcome", "waiting", "word"}
    | {"dice", "pool", "parts", "successes", "amends", "about"}
)
_LISTED = frozenset(
    {"name", "purpose", "ability", "traits", "total", "difficulty", "successes", "pool"}
    | {"outcome", "amended", "rulings", "voided"}
)


def render_report(view: Viewer, *, live: bool = False, progress: Progress | None = None) -> str:
    """With `live`, it asks the relative URL `head` for {"size": N}, and reloads as N grows."""
    log, line = view.log, timeline(view, progress)
    return render(
        "report.html",
        checked=export_of(log),
        styles=["report.css", "luck.css"],
        scripts=["table.js", "log.js", "report.js"],
        connects=live,
        title=view.book.title,
        rules=view.book.origin.created.rules,
        live=live,
        warnings=[*view.book.warnings, *view.warnings],
        viewer=view.name,
        private=view.private,
        size=log.size,
        receipt=log.head(log.size).receipt,
        sessions=view.state.session,
        characters=list(view.state.characters.values()),
        luck=luck(view),
        replay=embedded(visible(_replay(view, line) | {"live": live})),
    )


def _replay(view: Viewer, line: Timeline) -> Fields:
    state = view.state
    return {
        "entries": [_row(*pair) for pair in zip(line.entries, line.involved, strict=True)],
        "places": line.places,
        "siblings": {who: state.siblings(who) for who in state.characters},
        "decks": _mapped(line.decks, lambda decks: [(d["name"], d["free"]) for d in decks]),
        "outcomes": {
            seq: _mapped(track, lambda outcome: _only(_LISTED, outcome))
            for seq, track in line.outcomes.items()
        },
        "pending": line.pending,
        **_explained(view),
    }


def _mapped(track: Track, change: Callable[[Any], object]) -> Track:
    return [(seq, change(value)) for seq, value in track]


def _only(names: frozenset[str], fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if name in names}


def _row(entry: Entry, involved: list[int]) -> Fields:
    row = {
        "text": entry.text,
        "time": entry.time,
        "session": entry.session,
        "who": involved,
        "fields": _only(_DRAWN, entry.fields),
    }
    notes = {"grade": entry.grade, "voided": entry.voided}
    return row | {name: note for name, note in notes.items() if note is not None}


def _explained(view: Viewer) -> Fields:
    """Most sentences recur, so each is kept once, and explanations give its number."""
    numbers: dict[str, int] = {}

    def number(sentence: str) -> int:
        return numbers.setdefault(sentence, len(numbers))

    told = {
        story.entry: [[number(heading), *map(number, lines)] for heading, lines in story.sections]
        for story in explanations(view)
    }
    return {"explanations": told, "sentences": list(numbers)}
