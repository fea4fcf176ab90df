"""Each measurement, beside its baseline and its target."""

import gc
import random
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple, TypeVar

from ledger import Ledger, create_key, load_key, moves
from ledger.campaign.aggregate import Campaign
from ledger.campaign.history import replay
from projections import View
from tests.benchmarks import baselines, campaigns
from tests.benchmarks.processes import Python, Run

T = TypeVar("T")
QUICK_ROUNDS = 5  # Times as many for a command, which is short and so noisier.
_LINEAR = 1.25  # The most that an entry may cost in the large log, against the medium one.


class Figure(NamedTuple):
    """`value` should be at least `low`, or at most `high`. It is None if not measurable here."""

    game: str
    what: str
    detail: str
    value: float | None
    low: float | None = None
    high: float | None = None
    unit: str = "×"

    @property
    def met(self) -> bool:
        if self.value is None:
            return False
        return self.value >= self.low if self.high is None else self.value <= self.high


class Bench:
    """One game's files, made on first use and kept in a folder."""

    def __init__(self, folder: Path, game: str, sizes: Sequence[int], rounds: int) -> None:
        self.folder, self.game, self.rounds = folder, game, rounds
        self.small, self.medium, self.large = sizes
        self.scratch = folder / "scratch"
        key = folder / "key.pem"
        self.key = load_key(key) if key.exists() else create_key(key)
        self.python = Python(folder, key)

    def _kept(self, name: str, make: Callable[[Path], None]) -> Path:
        path = self.folder / f"{self.game}-{name}"
        if not path.exists():
            make(partial_file := self.fresh(path.name))
            partial_file.rename(path)
        return path

    def fresh(self, name: str) -> Path:
        self.scratch.mkdir(exist_ok=True)
        (self.scratch / name).unlink(missing_ok=True)
        return self.scratch / name

    def ledger(self, size: int) -> Path:
        return self._kept(f"{size}.ledger", lambda p: campaigns.build(p, self.key, self.game, size))

    def export(self, size: int) -> Path:
        def make(path: Path) -> None:
            with Ledger.open(source) as ledger:
                ledger.export(path)

        source = self.ledger(size)
        return self._kept(f"{size}.jsonl", make)

    def stock(self, size: int) -> Path:
        return self._kept(f"{size}.stock", partial(baselines.build_stock, self.export(size)))


def interleaved(rounds: int, *measures: Callable[[], T]) -> list[tuple[T, ...]]:
    """Each measure's results. They take turns, so that a slow moment falls on all alike."""
    return list(zip(*([measure() for measure in measures] for _ in range(rounds)), strict=True))


def _seconds(runs: Sequence[Run]) -> float:
    return median(run.seconds for run in runs)


def verify(bench: Bench) -> Iterator[Figure]:
    def run(path: Path) -> Run:
        return bench.python.fairdeal("verify", path, watch=True)

    run(bench.ledger(bench.small))  # Compiles the bytecode.
    bare, export, large, medium = interleaved(
        bench.rounds,
        baselines.BareLoop(bench.export(bench.large)).seconds,
        partial(run, bench.export(bench.large)),
        partial(run, bench.ledger(bench.large)),
        partial(run, bench.ledger(bench.medium)),
    )
    for source, runs in (("an export", export), ("a ledger", large)):
        what = f"`verify` of {source}, rate against a bare Ed25519 loop"
        yield _rate(bench, what, _seconds(runs), median(bare), 1.2)
    yield from _growth(bench, "verify", medium, large)


def transfer(bench: Bench) -> Iterator[Figure]:
    lines: dict[str, Callable[[int], list[object]]] = {
        "export": lambda n: [bench.fresh("out.jsonl"), "--ledger", bench.ledger(n)],
        "import": lambda n: [bench.export(n), "--ledger", bench.fresh("in.ledger")],
    }

    def run(name: str, size: int) -> Run:
        return bench.python.fairdeal(name, *lines[name](size), watch=True)

    for name in lines:
        run(name, bench.small)  # Compiles the bytecode.
        medium, large = interleaved(
            bench.rounds, partial(run, name, bench.medium), partial(run, name, bench.large)
        )
        yield from _growth(bench, name, medium, large)


def _growth(
    bench: Bench, name: str, medium: Sequence[Run], large: Sequence[Run]
) -> Iterator[Figure]:
    before, peak = (max(run.megabytes for run in runs) for runs in (medium, large))
    detail = f"{before:.0f} MB at {bench.medium:,} entries"
    yield Figure(bench.game, f"`{name}`, peak memory", detail, peak or None, high=200, unit=" MB")
    growth = _seconds(large) / bench.large / (_seconds(medium) / bench.medium)
    detail = f"{_seconds(large):.2f} s against {_seconds(medium):.2f} s"
    what = f"`{name}`, time per entry against {bench.medium:,} entries"
    yield Figure(bench.game, what, detail, growth, high=_LINEAR)


def _rate(bench: Bench, what: str, ours: float, theirs: float, low: float) -> Figure:
    return Figure(bench.game, what, f"{ours:.2f} s against {theirs:.2f} s", theirs / ours, low=low)


def _replay(path: Path) -> float:
    gc.collect()
    with Ledger.open(path) as ledger:
        log, start = ledger._book.log, time.perf_counter()
        campaign = replay(Campaign(log.origin), log.raws(1, log.size))
        seconds = time.perf_counter() - start
        assert campaign.head == log.head(log.size)
    return seconds


def replaying(bench: Bench) -> Iterator[Figure]:
    ours, stock = interleaved(
        bench.rounds,
        partial(_replay, bench.ledger(bench.large)),
        partial(baselines.stock_replay, bench.stock(bench.large), bench.large),
    )
    yield _rate(bench, "Replay, rate against a stock Aggregate", median(ours), median(stock), 2)


def _command_lines(game: str) -> dict[str, Callable[[int], list[object]]]:
    who, pick = campaigns.name(1), random.Random(0)
    if game == "falkenstein":
        # --uncut, since many rounds may empty the deck.
        draw = ["--difficulty", 9, "--draw", "--uncut"]
        return {
            "challenge --draw": lambda _: ["challenge", who, "Charm", *draw],
            "show hands": lambda _: ["show", "hands"],
            "show hands --gm": lambda _: ["show", "hands", "--gm"],
            "show pending": lambda _: ["show", "pending"],
            "show pending --gm": lambda _: ["show", "pending", "--gm"],
        }
    return {
        "roll": lambda _: ["roll", who, "Wits", "Ride", "--modifier", 3],
        "show pools --at N": lambda size: ["show", "pools", "--at", pick.randrange(size)],
    }


def _caught_up(bench: Bench, size: int) -> Path:
    """A copy in which the GM has given every ruling, so that each has as little to list."""
    path = shutil.copy(bench.ledger(size), bench.fresh(f"{size}.ledger"))
    with Ledger.open(path, bench.key) as ledger:
        due = (item for item in View(ledger, gm=True).pending() if item["kind"] != "actions")
        ledger.play_all([moves.Rule(item["entry"], "So be it.") for item in due])
    return path


def commands(bench: Bench) -> Iterator[Figure]:
    python, sizes = bench.python, (bench.small, bench.large)
    copies = {n: _caught_up(bench, n) for n in sizes}

    def run(words: Callable[[int], list[object]], size: int) -> Run:
        return python.fairdeal("--ledger", copies[size], *words(size))

    for name, words in _command_lines(bench.game).items():
        measures = [*(partial(run, words, n) for n in sizes), lambda: python.run(baselines.IMPORTS)]
        interleaved(1, *measures)  # Compiles the bytecode, and flushes the copies.
        small, large, bare = map(_seconds, interleaved(QUICK_ROUNDS * bench.rounds, *measures))
        for against, seconds, high in (
            (f"{bench.small:,} entries", small, 1.5),
            ("bare imports", bare, 2.5),
        ):
            detail = f"{1000 * large:.0f} ms against {1000 * seconds:.0f} ms"
            what = f"`{name}`, time against {against}"
            yield Figure(bench.game, what, detail, large / seconds, high=high)
