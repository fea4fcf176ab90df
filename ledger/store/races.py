"""Trying again when another writer saved first."""

import secrets
import time
from collections.abc import Callable
from typing import TypeVar

from ledger.errors import Unreadable
from ledger.store.database import LostRace

T = TypeVar("T")

_RACE_SECONDS = 120


def retrying(attempt: Callable[[], T]) -> T:
    """After a lost race, wait a little, then reload and decide again."""
    deadline, pause = time.monotonic() + _RACE_SECONDS, 0.005
    while True:
        try:
            return attempt()
        except LostRace:
            if time.monotonic() > deadline:
                raise Unreadable(
                    "ledger-busy", "Other writers kept getting in first. Try again in a moment."
                ) from None
        time.sleep(pause * secrets.randbelow(1000) / 1000)
        pause = min(2 * pause, 0.5)
