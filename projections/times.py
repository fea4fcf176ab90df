"""The GM's clock in the reader's time zone, and the dates that she asks about."""

from datetime import date, datetime, time, timedelta

from ledger.errors import Unreadable

When = str | date  # A datetime is a date too.
_DAYS_AGO = {"today": 0, "yesterday": 1}


def local(stamp: str) -> datetime | None:
    """An entry's time. None if it is no real moment: the format fixes only its shape."""
    try:
        return datetime.fromisoformat(stamp).astimezone()
    except (ValueError, OverflowError, OSError):
        return None


def day(stamp: str) -> str:
    """As in "Saturday 9 January 2027"."""
    return f"{at:%A} {at.day} {at:%B %Y}" if (at := local(stamp)) else stamp[:10]


def clock(stamp: str) -> str:
    return f"{at:%H:%M}" if (at := local(stamp)) else stamp[11:16]


def zone(stamp: str) -> str:
    return f"{at:%Z}" if (at := local(stamp)) else "UTC"


def moment(stamp: str) -> str:
    """As in "2027-01-09 21:00 CET"."""
    return f"{at:%Y-%m-%d %H:%M %Z}" if (at := local(stamp)) else stamp


def happened(stamp: str) -> str:
    """A slip's time, which may be a bare date."""
    return moment(stamp) if "T" in stamp else stamp


def read_moment(when: When, *, end: bool = False) -> datetime:
    """In local time unless it names a zone. With `end`, the last of that day or minute."""
    try:
        given = _read(when) if isinstance(when, str) else when
        if not isinstance(given, datetime):
            given = datetime.combine(given, time.max if end else time.min)
        elif end and not given.second:
            given = given.replace(second=59)
        return given.astimezone()
    except (ValueError, OverflowError, OSError):
        raise Unreadable(
            "bad-date",
            f"“{when}” is not a date. Write 2027-01-09, “2027-01-09 21:30”, today or yesterday.",
        ) from None


def _read(text: str) -> date:
    text = text.strip()
    if text.lower() in _DAYS_AGO:
        return date.today() - timedelta(_DAYS_AGO[text.lower()])
    try:
        return date.fromisoformat(text)
    except ValueError:
        return datetime.fromisoformat(text)
