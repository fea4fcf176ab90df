"""The benchmark: `python -m tests.benchmarks`. docs/performance.md has the method."""

import os
import platform
import shutil
import sqlite3
import sys
import tempfile
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import click

from tests.benchmarks.campaigns import GAMES
from tests.benchmarks.live import live
from tests.benchmarks.pages import pages
from tests.benchmarks.parts import Bench, Figure, commands, replaying, transfer, verify
from tests.benchmarks.refusals import refusals
from tests.benchmarks.table import phones

PARTS = {
    "verify": verify,
    "replay": replaying,
    "commands": commands,
    "transfer": transfer,
    "pages": pages,
    "table": phones,
    "live": live,
    "refusals": refusals,
}
OF_FREEFORM = ("verify", "replay", "transfer")  # The other parts play the other games' moves.
DIGITS = {"×": 2, " MB": 1}


def hardware() -> str:
    processor = platform.processor() or platform.machine()
    with suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        processor = next(line for line in lines if "model name" in line).partition(": ")[2]
    names = "cryptography", "eventsourcing", "msgspec", "PyNaCl"
    libraries = ", ".join(f"{name} {version(name)}" for name in names)
    return (
        f"{processor}, {os.cpu_count()} cores, {platform.system()}. "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {libraries}."
    )


def row(figure: Figure) -> str:
    target = f"≥ {figure.low}" if figure.high is None else f"≤ {figure.high}"
    result, verdict = "not measured", ""
    if figure.value is not None:
        result = f"{figure.value:.{DIGITS.get(figure.unit, 0)}f}{figure.unit}"
        verdict = "yes" if figure.met else "**no**"
    cells = (figure.game, figure.what, figure.detail, result, target + figure.unit, verdict)
    return f"| {' | '.join(cells)} |"


@click.command()
@click.option(
    "--folder",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=Path(tempfile.gettempdir(), "fairdeal-benchmark"),
    show_default=True,
    help="Where the ledgers are built once, and kept.",
)
@click.option("--part", "parts", multiple=True, type=click.Choice(PARTS), help="Only this one.")
@click.option("--game", "games", multiple=True, type=click.Choice(GAMES), help="Only this one.")
@click.option(
    "--sizes",
    nargs=3,
    type=click.IntRange(100),
    default=(1_000, 10_000, 100_000),
    show_default=True,
    help="Entries in the small, medium and large ledgers.",
)
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
def main(
    folder: Path, parts: tuple[str], games: tuple[str], sizes: tuple[int], rounds: int
) -> None:
    """Print each figure beside its target, in Markdown. Exits with 1 if one is missed."""
    click.echo(f"{hardware()}\n\nAt {sizes[-1]:,} entries, in {rounds} rounds:\n")
    click.echo("| Game | What | Measured | Result | Target | Met |\n|---|---|---|---|---|---|")
    missed = False
    for part in parts or PARTS:
        for game in games or GAMES:
            if game == "freeform" and part not in OF_FREEFORM:
                continue
            bench = Bench(folder, game, sizes, rounds)
            try:
                for figure in PARTS[part](bench):
                    click.echo(row(figure))
                    missed |= figure.value is not None and not figure.met
            finally:
                shutil.rmtree(bench.scratch, ignore_errors=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
