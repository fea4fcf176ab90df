"""Phones draw from shared decks one at a time.

A draw is `joint` only if it passes over no card that was taken after the head that its player
signed. So from the head that a phone is given until its request, nobody else touches a deck.
"""

import asyncio
from collections import OrderedDict

from cli.web.server.door import TurnedAway

TURN_SECONDS = 3.0  # As long as a phone that stalls can hold up the others.
WAIT_SECONDS = 20.0


class Turns:
    """One line of keys for all the decks. Use it in the event loop."""

    def __init__(self) -> None:
        self.holder = ""
        self._line = OrderedDict[str, asyncio.Future[bool]]()
        self._lapse: asyncio.TimerHandle | None = None

    async def take(self, key: str, ahead: bool = False) -> None:
        """Waits in line, or `ahead` of it. A key has one place, so asking again gains nothing."""
        self.end(key)
        if earlier := self._line.pop(key, None):
            earlier.set_result(False)
        given = self._line[key] = asyncio.get_running_loop().create_future()
        self._line.move_to_end(key, last=not ahead)
        if not self.holder:
            self._pass_on()
        try:
            await asyncio.wait([given], timeout=WAIT_SECONDS)
        finally:
            if self._line.get(key) is given:
                del self._line[key]
        if not (given.done() and given.result()):
            raise TurnedAway(429, "busy", "Others are drawing. Try again in a moment.")

    def end(self, key: str) -> None:
        if key == self.holder:
            self._pass_on()

    def _pass_on(self) -> None:
        if self._lapse:
            self._lapse.cancel()
        self.holder = ""
        if self._line:
            self.holder, given = self._line.popitem(last=False)
            given.set_result(True)
            self._lapse = asyncio.get_running_loop().call_later(TURN_SECONDS, self._pass_on)
