"""Times as people write them, read at twenty to one on Sunday 10 January 2027 in Central Europe."""

import time

import pytest

from ledger import Refused, Unreadable
from ledger.play.moments import read_happened

NOW = "2027-01-09T23:40:00Z"
pytestmark = pytest.mark.skipif(not hasattr(time, "tzset"), reason="it sets the local zone")


@pytest.fixture(autouse=True)
def central_europe():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    ("written", "meant"),
    {
        "21:30|2130|21.30|21h30|9:30 PM|yesterday 21:30|Yesterday, 21:30": "2027-01-09T20:30:00Z",
        "Sat 21:30|last Saturday at 21:30|last night 21:30|9.1. 21:30": "2027-01-09T20:30:00Z",
        "2027-01-09 21:30|2027-01-09T21:30:00.25+01:00|20:30 UTC": "2027-01-09T20:30:00Z",
        "15:30 [America/New_York]|21:30 [No/Where]|tonight 21:30": "2027-01-09T20:30:00Z",
        "0:15|today 0:15|last night 0:15|Saturday night 12:15am": "2027-01-09T23:15:00Z",
        "yesterday 0:15|2027-01-08 night 0:15": "2027-01-08T23:15:00Z",
        "Sunday 9pm": "2027-01-03T20:00:00Z",
        "2026-07-04 21:30|4.7. 21:30": "2026-07-04T19:30:00Z",
        "yesterday|2027-01-09|9.1.2027|saturday|last night": "2027-01-09",
        "today": "2027-01-10",
    }.items(),
)
def test_what_is_meant(written, meant):
    assert {read_happened(one, NOW) for one in written.split("|")} == {meant}


@pytest.mark.parametrize("written", ["0:45", "today 21:30", "2027-01-11", "last night 2:00"])
def test_the_future_is_refused(written):
    with pytest.raises(Refused, match="still to come"):
        read_happened(written, NOW)


def test_what_is_no_time():
    for written in ("", "21", "25:00", "13pm", "last", "soon", "2027-02-30", "0001-01-01", "[UTC]"):
        with pytest.raises(Unreadable, match="not a time"):
            read_happened(written, NOW)
