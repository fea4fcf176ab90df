"""The report: a campaign to scrub through, in one page. The page only looks values up."""

from collections import Counter
from functools import partial

from cli.web.pages.page import compact, export_of, render
from cli.web.pages.replay import Replay, sentence
from ledger.campaign.history import Progress
from projections.games.common.luck import Luck
from projections.luck import luck, notes
from projections.teller import Fields, listed
from projections.viewer import Viewer


def render_report(view: Viewer, *, progress: Progress | None = None) -> str:
    replay = Replay(view)
    replay.catch_up(view, progress)
    return render_replay(view, replay)


def render_replay(view: Viewer, replay: Replay, live: Fields | None = None) -> str:
    """A live page starts from the edition and receipt in `live`, and asks its server for news."""
    log, game = view.log, view.game
    view.knowledge.learn_all()
    lucky = luck(view, fold=replay.drawn)
    return render(
        "report.html",
        checked=export_of(log),
        styles=["report.css", "luck.css"],
        scripts=["finding.js", "table.js", "log.js", *["live.js"] * bool(live), "report.js"],
        connects=bool(live),
        title=view.book.title,
        game=game.pages,
        live=bool(live),
        warnings=[*view.book.warnings, *view.warnings],
        viewer=view.name,
        private=view.private,
        size=log.size,
        receipt=log.head(log.size).receipt,
        sessions=view.state.session,
        luck=lucky,
        notes=map(sentence, notes(lucky["table"])),
        judged=partial(_judged, game.luck),
        replay=compact(replay.data | {"live": live}),
    )


def _judged(game: Luck, who: Fields) -> str:
    """As in "12 dice and 4 cards"; empty if nothing was."""
    counts = Counter[tuple[str, str]]()
    for sample in who["samples"]:
        if sample["count"] and not sample["selected"]:
            counts[game.measure(sample["kind"]).unit] += sample["count"]
    return listed(f"{n:,} {one if n == 1 else many}" for (one, many), n in counts.items())
