"""The three ways in which an operation fails. Programs match `code`, never the text."""

import re

_LONGEST = 1_000  # A message is longer than this only where it quotes what a user gave.
_QUOTED = re.compile(r"(?<=“)[^“”]{200,}|[^\s“”]{200,}")


def shortened(message: str) -> str:
    """A message with only the start of each long text that it quotes."""
    if len(message) > _LONGEST:
        # A URL is cut before its password, which could not be told from the rest afterwards.
        message = _QUOTED.sub(lambda long: long[0][:60].partition(":/")[0] + "…", message)
    if len(message) > _LONGEST:
        start, end = message[:300].rpartition(" ")[0], message[-300:].partition(" ")[2]
        message = f"{start} … {end}"
    return message


class FairdealError(Exception):
    """A failure with a stable `code`, and a message that names the cause and the next step."""

    def __init__(self, code: str, message: str, entry: int | None = None) -> None:
        message = shortened(message)
        super().__init__(code, message, entry)
        self.code = code
        self.message = message
        self.entry = entry
        self.details: list[str] = []  # One line for each fault, where there are several.
        self.move: int | None = None  # Which of several moves failed.
        self.written = False  # Whether something was, or may have been, written all the same.

    def __str__(self) -> str:
        return self.message

    def at(self, entry: int) -> "Unverified":
        """The same fault, found in an entry of a log."""
        return Unverified(self.code, self.message, entry)


class Unverified(FairdealError):
    """A log, proof or receipt failed a check."""


class Unreadable(FairdealError):
    """Input or storage that cannot be used."""


class Refused(FairdealError):
    """The rules do not allow it."""
