"""How long it takes to refuse input that is vast or senseless, and how much memory."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from tests.benchmarks.parts import Bench, Figure
from tests.support.floods import CAMPAIGN, FLOODS

_MILLISECONDS, _MEGABYTES = 1_500, 250


def refusals(bench: Bench) -> Iterator[Figure]:
    if bench.game != "dicepool":
        return  # No game's rules come into it, so one will do.
    fairdeal = partial(bench.python.fairdeal, "--ledger", bench.fresh("refusals.ledger"))
    for line in CAMPAIGN:
        fairdeal(*line.split())
    for what, flood in FLOODS.items():
        (file := bench.fresh("input")).write_bytes(flood.make())
        run = partial(fairdeal, *flood.command.split(), file, "--json", watch=True, fails=True)
        run()  # Compiles the bytecode.
        runs = [run() for _ in range(bench.rounds)]
        time, peak = median(r.seconds for r in runs), max(r.megabytes for r in runs)
        figure = partial(Figure, "any", detail=f"`{flood.command}`")
        yield figure(f"{what}, time to refuse", value=1000 * time, high=_MILLISECONDS, unit=" ms")
        yield figure(f"{what}, peak memory", value=peak or None, high=_MEGABYTES, unit=" MB")
