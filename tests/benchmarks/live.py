"""The live page of `fairdeal serve`: the bytes pushed for an entry, and forty pages at once."""

import json
import shutil
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from statistics import median
from types import SimpleNamespace
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from ledger import Ledger, Move, Refused, moves
from ledger.store.packing import unpack_text
from tests.benchmarks import campaigns
from tests.benchmarks.pages import PAGE_MB
from tests.benchmarks.parts import Bench, Figure
from tests.cli.web.pages import embedded
from tests.support import serving

PAGES, ENTRIES = 40, 60
_PACE = 0.25  # Seconds between entries.
_BREATH = 0.2  # Between a page's calls, as in live.js.
_open = build_opener(ProxyHandler({})).open


def _get(url: str) -> bytes:
    with _open(url) as reply:
        return reply.read()


def _timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _live(html: bytes) -> dict[str, str]:
    """The edition and receipt that a page starts from."""
    data = embedded(html.decode(), "fairdeal-replay")
    return (json.load(unpack_text(data)) if isinstance(data, str) else data)["live"]


class _Page:
    """Asks for news as live.js does, and draws nothing."""

    def __init__(self, url: str, live: dict[str, str]) -> None:
        self._url = url
        self._live = live

    @property
    def size(self) -> int:
        return int(self._live["receipt"].partition("-")[0])

    def ask(self) -> int:
        """Gives the bytes of the answer's body."""
        sent = _get(f"{self._url}news?{urlencode(self._live)}&wait=true")
        news = json.loads(sent)
        self._live = {name: news[name] for name in self._live}
        return len(sent)

    def follow(self, size: int) -> dict[int, float]:
        """When each entry arrived."""
        arrived = {}
        while (start := self.size) < size:
            self.ask()
            arrived |= dict.fromkeys(range(start, self.size), time.perf_counter())
            time.sleep(_BREATH)
        return arrived


def _play(ledger: Ledger, game: str) -> Iterator[int]:
    """The ordinary moves of a night, one entry at a time."""
    table = (campaigns.Nights if game == "falkenstein" else campaigns.Evenings)(ledger)
    ledger.play_all([moves.CloseSession()])
    table.words = (f"live{word}" for word in table.words)
    ledger.play_all(table.opening())

    def entries() -> Iterator[int]:
        while True:
            moment: Move | list[Move] = table._moment()
            for move in moment if isinstance(moment, list) else [moment]:
                with suppress(Refused):
                    ledger.play(move)
                    yield ledger.size - 1

    return entries()


def live(bench: Bench) -> Iterator[Figure]:
    for size in (bench.small, bench.medium):
        path = shutil.copy(bench.ledger(size), bench.fresh("live.ledger"))
        host = SimpleNamespace(key=bench.folder / "key.pem", folder=bench.scratch)
        options = "--port", "0", "--ledger", path
        with Ledger.open(path, bench.key) as ledger:
            entries = _play(ledger, bench.game)
            with serving(host, *options) as url, ThreadPoolExecutor(PAGES) as pool:
                yield from _measure(bench.game, f"at {size:,} entries", url, entries, pool)


def _measure(
    game: str, at: str, url: str, entries: Iterator[int], pool: ThreadPoolExecutor
) -> Iterator[Figure]:
    def call() -> float:
        time.sleep(0.02)
        return _timed(lambda: _get(url + "head"))

    idle = median(call() for _ in range(30))
    loading, busy = pool.submit(_timed, lambda: _get(url)), []
    while not loading.done():
        busy.append(call())
    detail = f"{1000 * median(busy):.1f} ms against {1000 * idle:.1f} ms"
    detail += f"; the page took {loading.result():.1f} s"
    what = f"`serve`, a call while its page is first drawn {at}, against an idle server"
    yield Figure(game, what, detail, median(busy) / idle, high=2)

    html = _get(url)
    what = f"Live page, its first load {at}"
    yield Figure(game, what, f"{len(html):,} bytes", len(html) / 1e6, high=PAGE_MB, unit=" MB")

    page, pushed = _Page(url, _live(html)), []
    for _ in range(ENTRIES):
        next(entries)
        pushed.append(page.ask())
    what = f"Live page, the most pushed for one entry {at}"
    detail = f"median {median(pushed):,.0f} bytes"
    yield Figure(game, what, detail, max(pushed), high=10_000, unit=" bytes")

    start, last = _live(_get(url)), page.size + ENTRIES
    pages, written = [pool.submit(_Page(url, start).follow, last) for _ in range(PAGES)], {}
    for seq in entries:
        written[seq] = time.perf_counter()
        if seq >= last - 1:
            break
        time.sleep(_PACE)
    lags = [
        1000 * (when - written[seq])
        for page in pages
        for seq, when in page.result().items()
        if seq in written
    ]
    what = f"{PAGES} live pages, the longest wait for an entry {at}"
    yield Figure(game, what, f"median {median(lags):.0f} ms", max(lags), high=2_000, unit=" ms")
