"""The only clock and randomness that reach a desk. Tests pass in their own."""

import secrets
import time
from collections.abc import Callable
from typing import NamedTuple


class World(NamedTuple):
    """All that a writer takes from outside: 32 random bytes at a time, and the UTC time.

    Where a user can be asked, `confirm` stands in for `Desk.takes_for_last`, and `consent` for
    `Desk.gives_away`. Both may raise.
    """

    entropy: Callable[[], bytes]
    clock: Callable[[], str]
    confirm: Callable[[int, str], None] | None = None
    consent: Callable[[str], None] | None = None


WORLD = World(
    lambda: secrets.token_bytes(32), lambda: time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
)
