"""What a ledger notes about its table, so that commands beside the server know it too."""

from collections.abc import Callable

import msgspec

from ledger.errors import Unreadable
from ledger.store.races import retrying
from ledger.store.stored import StoredLog

_TABLE, _PUBLISHED = "table", "published"


class Settings(msgspec.Struct, frozen=True):
    host: str
    chosen: bool  # Whether the GM named that address.
    port: int
    url: str  # Where phones reach the table.
    proxied: bool  # Whether something else in front of it speaks TLS.
    app: str  # Where someone else publishes the pages, if anyone does.
    discreet: bool | None  # None leaves it to the game.


def settings_of(log: StoredLog) -> Settings | None:
    note = log.last_note(_TABLE)
    try:
        return note and msgspec.json.decode(note[1], type=Settings)
    except msgspec.DecodeError:
        return None


def needed_settings(log: StoredLog) -> Settings:
    if settings := settings_of(log):
        return settings
    raise Unreadable(
        "no-table", "This campaign has had no table yet. Start `fairdeal table`, and then invite."
    )


def keep_settings(log: StoredLog, settings: Settings) -> None:
    if settings != settings_of(log):
        add_note(log, _TABLE, lambda _: msgspec.json.encode(settings))


def add_note(log: StoredLog, kind: str, data: Callable[[int], bytes]) -> int:
    """Saves a note under the next number of its kind, and gives that number."""

    def attempt() -> int:
        last = log.last_note(kind)
        number = last[0] + 1 if last else 0
        log.save_notes([(kind, number, data(number))])
        return number

    return retrying(attempt)


def published(log: StoredLog) -> int:
    """The size up to which every seat may read the whole log."""
    note = log.last_note(_PUBLISHED)
    return min(note[0], log.size) if note else 0


def publish(log: StoredLog) -> str:
    """Publishes the log as it is, and gives its receipt."""

    def attempt() -> None:
        if published(log) < log.size:
            log.save_notes([(_PUBLISHED, log.size, b"")])

    retrying(attempt)
    return log.head(log.size).receipt
