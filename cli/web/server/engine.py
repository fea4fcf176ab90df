"""Keeps a campaign warm for a server, and wakes the calls that wait for news.

One thread owns the book, so calls take their turns and never race each other. Other programs may
write beside it: it looks for their entries before each call, and ten times a second.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from ledger import FairdealError, Unverified
from ledger.hosting.warm import Stale, Warm
from ledger.play.book import Book
from ledger.store.writes import owning_up

T = TypeVar("T")

_LOOK_SECONDS = 0.1
_RETRY_SECONDS = 2


class Engine:
    """`size`, `published` and `opened` can be read at any time. The last counts fresh starts."""

    def __init__(self, open_book: Callable[[], Book], on_fault: Callable[[str], None]) -> None:
        self.size = self.published = self.opened = 0
        self._open = open_book
        self._on_fault = on_fault
        self._warm: Warm | None = None
        self._thread = ThreadPoolExecutor(1)
        self._followers = asyncio.Lock()
        self._waiting: dict[asyncio.Future[None], Callable[[], object]] = {}
        self._announced = (0, 0, 0)

    async def run(self, work: Callable[[Warm], T]) -> T:
        return await self._in_thread(work, self._fresh)

    async def run_later(self, work: Callable[[Warm], T]) -> T:
        """For reading on behalf of a page that only follows, with the log as it was last seen.

        Such calls queue among themselves, so a move waits for one of them at the most.
        """
        async with self._followers:
            return await self._in_thread(work, lambda: self._warm or self._fresh())

    async def _in_thread(self, work: Callable[[Warm], T], look: Callable[[], Warm]) -> T:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._thread, self._do, work, look)
        finally:
            if (news := (self.size, self.published, self.opened)) != self._announced:
                self._announced = news
                loop.call_soon(self.wake)  # After the caller, whose move it was, has its answer.

    def _do(self, work: Callable[[Warm], T], look: Callable[[], Warm]) -> T:
        try:
            with owning_up(apart=True):
                result = work(look())
        except Unverified:
            self._drop()  # What is in memory may be half of what the database holds.
            raise
        # The work may have written. It is done even if this fails, and the next look will tell.
        with suppress(FairdealError):
            look()
        return result

    def _fresh(self) -> Warm:
        try:
            if self._warm:
                self._warm.refresh()
        except Stale:
            self._drop()
        except BaseException:
            self._drop()
            raise
        if self._warm is None:
            book = self._open()
            try:
                self._warm = Warm(book)
            except BaseException:
                book.close()
                raise
            self.opened += 1
        self.size, self.published = self._warm.log.size, self._warm.published
        return self._warm

    def _drop(self) -> None:
        if warm := self._warm:
            self._warm = None
            warm.book.close()

    async def until(self, ready: Callable[[], object], timeout: float) -> bool:
        """Waits until `ready` holds, and says whether it does. It is asked at each `wake`."""
        if not ready():
            woken = asyncio.get_running_loop().create_future()
            self._waiting[woken] = ready
            try:
                await asyncio.wait([woken], timeout=timeout)
            finally:
                del self._waiting[woken]
        return bool(ready())

    def wake(self) -> None:
        """It follows any change of the ledger by itself. Call it for other news."""
        for woken, ready in self._waiting.items():
            if not woken.done() and ready():
                woken.set_result(None)

    async def _watch(self, begun: asyncio.Event | None) -> None:
        if begun:
            await begun.wait()
        told = ""
        while True:
            try:
                await self.run(lambda warm: None)
            except FairdealError as fault:
                if fault.message != told:
                    self._on_fault(told := fault.message)
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                told = ""
                await asyncio.sleep(_LOOK_SECONDS)

    @asynccontextmanager
    async def running(self, begun: asyncio.Event | None = None) -> AsyncIterator[None]:
        """`begun` is set once there is a ledger, if there may be none at first."""
        watching = asyncio.create_task(self._watch(begun))
        try:
            yield
        finally:
            watching.cancel()
            with suppress(asyncio.CancelledError):
                await watching
            self._thread.submit(self._drop)
            self._thread.shutdown()
