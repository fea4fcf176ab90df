"""The time on a slip, as people write it."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from ledger.errors import Refused, Unreadable

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS_AGO = {"today": 0, "yesterday": 1, "last": 1}
_DAWN = time(6)  # Until then it is still the night of the day before.
_SOON = timedelta(minutes=15)  # A bare time so close ahead is a fast watch, and not yesterday's.
_EARLIEST = 1971  # Before it, not every system knows its own zone.
_WRITTEN = re.compile(
    r"""
    (?: (?P<day> \d{4}-\d\d?-\d\d? | \d\d?\.\d\d?\.(?:\d{4})? | [a-z]{3,9} )
        (?P<night> \ night )? (?: ,?\ (?:at\ )? | t | $ ) )?
    (?: (?P<hour> \d\d? ) (?: [:.h]? (?P<minute> \d\d ) (?: :(?P<second> \d\d )(?:\.\d+)? )? )?
        \ ?(?P<half> [ap]m )?
        \ ?(?P<offset> z | utc | [+-]\d\d:?\d\d )? )?
    """,
    re.VERBOSE | re.ASCII,
)
_ZONE = re.compile(r"\[([\w/+-]+)\]$", re.ASCII)


def read_happened(typed: str, clock: str) -> str:
    """A UTC time, or a bare date. `clock` is the present, as an entry spells it.

    The zone is the local one, unless an offset follows, or a name as in "21:30 [Europe/Berlin]".
    """
    zone, text = _zone_of(typed.strip())
    now = datetime.fromisoformat(clock).astimezone(zone)
    try:
        found = _read(" ".join(text.lower().split()), now, zone)
    except (ValueError, OverflowError, OSError):
        raise Unreadable(
            "bad-date",
            f"“{text}” is not a time. Write 21:30, “yesterday 21:30”, “Saturday night 0:15” or "
            "“2027-01-09 21:30”.",
        ) from None
    if found > (now if isinstance(found, datetime) else now.date()):
        raise Refused(
            "in-the-future",
            f"“{text}” is still to come: it is now {now:%Y-%m-%d %H:%M %Z}. Give the day too, as "
            "in “yesterday 21:30”.",
        )
    if isinstance(found, datetime):
        return f"{found.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
    return found.isoformat()


def _zone_of(text: str) -> tuple[tzinfo | None, str]:
    """None is the local zone, which also stands in for a name that this system lacks."""
    if not (named := _ZONE.search(text)):
        return None, text
    from zoneinfo import ZoneInfo

    zone = None
    with suppress(KeyError, ValueError, OSError):
        zone = ZoneInfo(named[1])
    return zone, text[: named.start()].strip()


def _read(text: str, now: datetime, zone: tzinfo | None) -> date:
    written = _WRITTEN.fullmatch(re.sub(r"^tonight\b|^last (?=[a-z]+day)", "", text).strip())
    if not written or not (written["day"] or written["hour"]):
        raise ValueError(text)
    if written["day"] == "last" and not written["night"]:
        raise ValueError(text)
    clock = _clock(written) if written["hour"] else None
    days = _days(written["day"], now.date())
    if clock is None:
        return next((day for day in days if day <= now.date()), days[-1])
    later = timedelta(bool(written["night"]) and clock.replace(tzinfo=None) < _DAWN)
    moments = [datetime.combine(day + later, clock, clock.tzinfo or zone) for day in days]
    moments = [moment.astimezone(zone) for moment in moments]
    return next((moment for moment in moments if moment <= now + _SOON), moments[-1])


def _clock(written: re.Match[str]) -> time:
    hour, half, offset = int(written["hour"]), written["half"], written["offset"]
    if not (1 <= hour <= 12 if half else written["minute"]):
        raise ValueError(hour)
    if half:
        hour = hour % 12 + 12 * (half == "pm")
    zone = "Z" if offset in ("z", "utc") else offset or ""
    return time.fromisoformat(
        f"{hour:02}:{written['minute'] or '00'}:{written['second'] or '00'}{zone}"
    )


def _days(word: str | None, today: date) -> list[date]:
    """Those that it may mean, the latest first."""
    if word is None:
        return [today, today - timedelta(1)]
    if word in _DAYS_AGO:
        return [today - timedelta(_DAYS_AGO[word])]
    for index, name in enumerate(_WEEKDAYS):
        if name.startswith(word):
            latest = today - timedelta((today.weekday() - index) % 7)
            return [latest, latest - timedelta(7)]
    year, month, day = word.split("-") if "-" in word else word.split(".")[::-1]
    if not year:
        year = str(today.year - ((int(month), int(day)) > (today.month, today.day)))
    if int(year) < _EARLIEST:
        raise ValueError(year)
    return [date(int(year), int(month), int(day))]
