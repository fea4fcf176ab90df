"""The phone table: a move's round trip, a new phone's time to its hand, and the bytes sent."""

import multiprocessing
import random
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import cycle
from statistics import median, quantiles

from cli.web.table.files import app_files
from ledger import Key, Ledger, moves
from tests.benchmarks import campaigns
from tests.benchmarks.parts import Bench, Figure, interleaved
from tests.support import Cli
from tests.support.phones import Denied, Hosted, Line, Phone, fields_of, table_process

PHONES = 40
PACE = 10  # Seconds between one phone's moves, on average.
MOVES = 40  # Of the phone that is timed, in each round.
_PAUSE = 0.15


@contextmanager
def _table(bench: Bench, size: int) -> Iterator[Hosted]:
    """Forty players at the start of a night, on top of a ledger's years of play."""
    host = Cli(bench.fresh(f"table-{size}-{time.time_ns()}"))
    host.key.write_bytes(bench.key.to_pem())
    shutil.copy(bench.ledger(size), host.ledger)
    with Ledger.open(host.ledger, bench.key) as ledger:
        cards = bench.game == "falkenstein"
        night = (campaigns.Nights if cards else campaigns.Evenings)(ledger, PHONES)
        newcomers = night.setup()[campaigns.PLAYERS if cards else campaigns.PARTY : -1]
        opening = [moves.OpenSession(), *[moves.Deal()] * cards]
        ledger.play_all([moves.CloseSession(), *newcomers, *opening])
    with table_process(host) as table:
        table.gm = table.console()
        yield table


def _move(phone: Phone, game: str, name: str, against: str = campaigns.NPC, **more) -> None:
    if game == "dicepool":
        phone.play("Roll", name=name, traits=["Wits", "Ride"], modifier=3)
    else:
        terms = {"ability": "Charm", "against": against, "resist": "Courage", **more}
        phone.play("Contest", name=name, draw=True, **terms)


class _Timed:
    """The phone whose moves are timed. It takes a new key before its lane's values run out."""

    def __init__(self, table: Hosted, game: str) -> None:
        self._table, self._game, self._phone = table, game, None

    def move(self) -> float:
        if self._phone is None or self._phone.links > 120:
            self._phone = self._table.phone(campaigns.name(0))
        self._phone.follow()
        time.sleep(_PAUSE)
        start = time.perf_counter()
        _move(self._phone, self._game, campaigns.name(0))
        return time.perf_counter() - start


class _Idle(Phone):
    """A real phone checks what it is sent on a processor of its own, so this one does not."""

    def take(self, update):
        self.heard.clear()
        if part := update.get("part"):
            self.head = self._opened(part)
        return [each["entry"] for each in part["entries"]] if part else []


def _crowd(url, certificate, invites, game, pipe) -> None:
    """The other phones, in a process of their own. They follow and play when told to."""
    playing, names = threading.Event(), list(invites)

    def follow(phone: Phone) -> None:
        while playing.wait():
            phone.follow(wait=True)

    def play(phone: Phone, follower: Phone, name: str) -> None:
        pick = random.Random(name)
        while True:
            time.sleep(pick.expovariate(1 / PACE))
            if playing.is_set():
                phone.head = follower.head
                with suppress(Denied):
                    _move(phone, game, name, pick.choice([n for n in names if n != name]))

    for name, fields in invites.items():
        key = Key(random.randbytes(32))
        phone, follower = (_Idle(Line(url, certificate), fields["campaign"], key) for _ in "12")
        phone.sit(fields["secret"])
        follower.first, follower.head = phone.first, phone.head
        threading.Thread(target=follow, args=(follower,), daemon=True).start()
        threading.Thread(target=play, args=(phone, follower, name), daemon=True).start()
    pipe.send("seated")
    pipe.recv()
    playing.set()
    pipe.recv()


def _crowded(bench: Bench) -> Iterator[Figure]:
    """Two like tables take turns, with one phone connected at one and forty at the other."""
    with ExitStack() as stack:
        timed, pipes = [], []
        for _ in "12":
            table = stack.enter_context(_table(bench, bench.small))
            links = table.host("invite", *map(campaigns.name, range(1, PHONES)))["invites"]
            invites = {name: fields_of(url) for name, url in links.items()}
            ours, theirs = multiprocessing.Pipe()
            crowd = multiprocessing.get_context("spawn").Process(
                target=_crowd, args=(table.url, table.certificate, invites, bench.game, theirs)
            )
            crowd.start()
            stack.callback(crowd.join)
            stack.callback(crowd.kill)
            ours.recv()
            timed.append(_Timed(table, bench.game).move)
            pipes.append(ours)
        pipes[1].send("play")
        time.sleep(2)
        one, forty = interleaved(MOVES * bench.rounds, *timed)
    for name, of, high in (("median", median, 2), ("95th percentile", _nearly_worst, 5)):
        what = f"A move with {PHONES} phones, {name} against one phone's"
        yield _ratio(bench, what, of(forty), of(one), high)


def _nearly_worst(times) -> float:
    return quantiles(times, n=20)[-1]


def _ratio(bench: Bench, what: str, ours: float, theirs: float, high: float) -> Figure:
    detail = f"{1000 * ours:.0f} ms against {1000 * theirs:.0f} ms"
    return Figure(bench.game, what, detail, ours / theirs, high=high)


def _arrival(table: Hosted, names: Iterator[str]) -> float:
    """From opening the invitation to the opened hand, for a character with a long past."""
    url = table.invite(next(names))
    start = time.perf_counter()
    table.enter(url).opened()
    return time.perf_counter() - start


def _pushed(table: Hosted, game: str) -> int:
    """The most bytes that a phone which waits is sent for one entry about it."""
    ada, bo = (table.phone(campaigns.name(n)) for n in (0, 1))
    most = 0
    for private in (False, True):
        bo.follow()
        _move(ada, game, campaigns.name(0), campaigns.name(1), private=private)
        [entry] = bo.follow(wait=True)
        most = max(most, bo.line.received)
        if game == "falkenstein":
            bo.play("Answer", entry=entry["seq"], draw=True)
            ada.follow(wait=True)
            most = max(most, ada.line.received)
    return most


def _watched(table: Hosted, game: str, sent: list[int]) -> float:
    """The time for a console's picture after one entry. Its bytes go into `sent`."""
    had = table.gm.call("console", secrets=True)["tag"]
    _move(table.gm, game, campaigns.NPC, campaigns.name(9))
    start = time.perf_counter()
    table.gm.call("console", secrets=True, have=had)
    sent.append(table.gm.line.received)
    return time.perf_counter() - start


def _first_load(table: Hosted) -> int:
    """Every file but the console's, and so with every game's."""
    line, total = table.line(), 0
    for path in app_files():
        if "console" not in path and path != "gm.html":
            line.fetch(
                "GET", "/" + path.removesuffix("index.html"), None, {"Accept-Encoding": "gzip"}
            )
            total += line.received
    return total


def _long(bench: Bench) -> Iterator[Figure]:
    against = f"against {bench.small:,} entries"
    with _table(bench, bench.small) as small, _table(bench, bench.large) as large:
        tables = small, large
        arrivals = (partial(_arrival, t, cycle(map(campaigns.name, range(1, 5)))) for t in tables)
        short, long = map(median, interleaved(4 * bench.rounds, *arrivals))
        yield _ratio(bench, f"A new phone's time to its hand, {against}", long, short, 1.5)
        timed = (_Timed(table, bench.game).move for table in tables)
        short, long = map(median, interleaved(MOVES * bench.rounds, *timed))
        yield _ratio(bench, f"A phone's move, {against}", long, short, 1.5)
        before, pushed = (_pushed(table, bench.game) / 1000 for table in tables)
        detail = f"{before:.1f} kB at {bench.small:,} entries"
        yield Figure(
            bench.game, "Sent to a phone for one entry", detail, pushed, high=10, unit=" kB"
        )
        sent: list[int] = []
        watched = (partial(_watched, table, bench.game, sent) for table in tables)
        short, long = map(median, interleaved(4 * bench.rounds, *watched))
        yield _ratio(bench, f"A console's picture, {against}", long, short, 1.5)
        what, most = "Sent to a console for one entry", max(sent) / 1000
        yield Figure(bench.game, what, "with secrets shown", most, high=10, unit=" kB")
        loaded = _first_load(small) / 1000
        yield Figure(bench.game, "The player's page", "compressed", loaded, high=300, unit=" kB")


def phones(bench: Bench) -> Iterator[Figure]:
    yield from _crowded(bench)
    yield from _long(bench)
