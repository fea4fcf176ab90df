"""The size of a report, and what handouts cost as the table and the log grow."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from ledger import Ledger
from tests.benchmarks import campaigns
from tests.benchmarks.parts import Bench, Figure, interleaved

FEW, MANY = 25, 400
PAGE_MB = 6


def pages(bench: Bench) -> Iterator[Figure]:
    report = bench.fresh("report.html")
    bench.python.fairdeal("report", report, "--ledger", bench.ledger(bench.medium))
    size, log = (path.stat().st_size / 1e6 for path in (report, bench.export(bench.medium)))
    what, detail = f"A report of {bench.medium:,} entries", f"its export has {log:.1f} MB"
    yield Figure(bench.game, what, detail, size, high=PAGE_MB, unit=" MB")

    def handouts(ledger: Path, *whose: str) -> float:
        words = "handout", *whose, "--out", bench.scratch, "--ledger", ledger
        return bench.python.fairdeal(*words).seconds

    def without_a_hand(size: int) -> int:
        handouts(bench.ledger(size), campaigns.NPC)
        return next(bench.scratch.glob("palace-guard-*.html")).stat().st_size

    small, large = map(without_a_hand, (bench.small, bench.large))
    what = f"A handout without a hand, size against {bench.small:,} entries"
    detail = f"{large / 1e3:.0f} kB against {small / 1e3:.0f} kB"
    yield Figure(bench.game, what, detail, large / small, high=1.1)

    tables = (partial(handouts, _seated(bench, players), "--all") for players in (FEW, MANY))
    few, many = map(median, interleaved(bench.rounds, *tables))
    what = f"`handout --all`, time per player with {MANY} players against {FEW}"
    detail = f"{many:.2f} s against {few:.2f} s"
    yield Figure(bench.game, what, detail, many / MANY / (few / FEW), high=1.25)


def _seated(bench: Bench, players: int) -> Path:
    """A first session that has just begun."""
    path = bench.fresh(f"{players}-players.ledger")
    with Ledger.create(path, bench.key, "Benchmark", bench.game) as ledger:
        game = campaigns.Nights if bench.game == "falkenstein" else campaigns.Evenings
        table = game(ledger, players)
        ledger.play_all([*table.setup(), *table.opening()])
    return path
