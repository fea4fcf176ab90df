"""The three ways in which an operation fails. Programs match `code`, never the text."""


class FairdealError(Exception):
    """A failure with a stable `code`, and a message that names the cause and the next step."""

    def __init__(self, code: str, message: str, entry: int | None = None) -> None:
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
