"""A running table: its engine, who is connected, and what the GMs should be told."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import NamedTuple

from cli.web.server.door import TurnedAway
from cli.web.server.engine import Engine
from cli.web.table.turns import Turns
from ledger.hosting.settings import Settings
from ledger.hosting.slices import Slice
from ledger.hosting.warm import Warm
from ledger.play.book import Book
from projections import games

HOLD_SECONDS = 20  # How long a call waits for news.
_LINGER_SECONDS = 5  # A page is between two calls for less than this.
_NOTICES = 50


class Start(NamedTuple):
    """For a table without a campaign: the secret that may start one, and how to."""

    secret: str
    create: Callable[[str, str], Book]  # From a title and a game.


class Table:
    def __init__(
        self,
        settings: Settings,
        open_book: Callable[[], Book],
        tell_host: Callable[[str], None],
        campaign: str | Start,
    ) -> None:
        self.settings = settings
        self.tell_host = tell_host
        self.campaign = ""
        self.start = campaign if isinstance(campaign, Start) else None
        self.notices: deque[tuple[int, str]] = deque(maxlen=_NOTICES)  # Each has a number.
        self.turns = Turns()
        self._engine = Engine(open_book, tell_host)
        self._listening: Counter[str] = Counter()
        self._heard: dict[str, float] = {}
        self._begun = asyncio.Event()
        if isinstance(campaign, str):
            self.begin(campaign)

    @property
    def engine(self) -> Engine:
        if not self.campaign:
            raise TurnedAway(403, "no-campaign", "The GM has not started a campaign here yet.")
        return self._engine

    def begin(self, campaign: str) -> None:
        self.campaign, self.start = campaign, None
        self._begun.set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._engine.running(self._begun):
            yield

    def discreet(self, warm: Warm) -> bool:
        chosen = self.settings.discreet
        return games.find(warm.log.origin.ruleset).discreet if chosen is None else chosen

    def slice(self, warm: Warm, key: str) -> Slice:
        return Slice(warm, key, self.discreet(warm))

    def notify(self, text: str) -> None:
        """Tells every console, and the host's terminal."""
        if not (self.notices and self.notices[-1][1] == text):
            self.tell_host(text)
        self.notices.append((time.time_ns() // 10**6, text))
        self._engine.wake()

    @contextmanager
    def listening(self, key: str) -> Iterator[None]:
        """While a key's page waits for news."""
        arrives = key not in self.connected()
        self._listening[key] += 1
        if arrives:
            self._engine.wake()
        try:
            yield
        finally:
            self._listening[key] -= 1
            self._heard[key] = time.monotonic()

    def connected(self) -> set[str]:
        """The keys whose pages are following the table. Ask it in the event loop."""
        lately = time.monotonic() - _LINGER_SECONDS
        return {*+self._listening, *(key for key, then in self._heard.items() if then > lately)}
