"""Whatever fails, and whenever, a move is neither lost nor made twice."""

import asyncio
import random

import pytest

from ledger.chance.lanes import BLINDS
from tests.cli.table.between import SCRIPT
from tests.cli.table.seats import Tab, roll
from tests.support.phones import table_process

POINTS = [
    ("prepare", "before"),
    ("prepare", "after"),
    ("requests", "before"),
    ("requests", "after"),
]
ENTER = {"body": SCRIPT % "player", "content_type": "text/javascript"}


def purposes(night):
    return [entry["body"]["command"]["purpose"] for entry in night.entries("dice.rolled")]


@pytest.mark.parametrize("dies", ["the page", "the call", "the table"])
def test_a_move_is_made_once_whatever_dies_at_each_point(night_of, dies):
    night = night_of()
    ada = night.seat()
    for route, when in POINTS:
        hold = night.between.hold(route, when)
        ada.tap(roll(f"{when} {route}"))
        assert hold.reached.wait(60)
        if dies == "the page":
            ada.page.close()
        if dies == "the table":
            night.between.cut_off("slice")
        hold.released.set()
        if dies == "the page":
            ada = ada.beside()
        elif dies == "the table":
            with night.stopped():
                ada.until("seat.status === 'offline'")
                night.between.hooks.clear()
        ada.current()
    assert purposes(night) == [f"{when} {route}" for route, when in POINTS]
    assert len(night.links()) == 4 and ada.codes() == []


def test_a_double_tap_and_two_tabs_make_each_move_once(night_of):
    night = night_of()
    one = night.seat()
    two = one.beside().current()
    both = "Promise.all([seat.play(i), seat.play(i)])"
    intent = roll("double")
    intent["expect"]["stakes"] = {"dice": 3}
    first, second = one.current().page.evaluate(f"(i) => {both}", intent)
    assert first == second and len(first["entries"]) == 1
    for turn in range(3):
        one.tap(roll(f"one {turn}"))
        two.tap(roll(f"two {turn}"))
    one.outcome(), two.outcome()
    hold = night.between.hold("requests", "before")
    one.tap(roll("twice"))
    assert hold.reached.wait(60)
    two.current()  # One tab sends the request, while the other hangs.
    assert one.outcome()["entries"]
    hold.released.set()
    taps = [f"{tab} {turn}" for tab in ("one", "two") for turn in range(3)]
    assert sorted(purposes(night)) == sorted(["twice", "double", *taps])
    assert len(night.entries("lanes.cut")) == 1 and not night.entries("lane.renewed")
    assert one.current().codes() == two.current().codes() == []


def test_offline_the_history_stays_and_moves_wait_in_sight(night_of):
    night = night_of()
    ada = night.seat()
    [made] = ada.play(roll("before"))["entries"]
    night.between.cut_off("slice", "prepare", "requests")
    ada.reload().until("seat.status === 'offline'")
    assert ada[f"seat.slice.entries.get({made}).label"] == "checked"
    assert "before" in ada[f"seat.sentences.get({made})"]
    for purpose in ("first", "dropped", "second", "first"):
        assert ada.play(roll(purpose) | {"label": purpose})["waiting"]
    ada["seat.cancel(seat.outbox[1].id)"]
    ada.reload().until("seat.status === 'offline'")
    assert ada["seat.outbox.map(({ label }) => label)"] == ["first", "second"]
    night.between.hooks.clear()
    assert ada.current().codes() == []

    ada.context.set_offline(True)
    assert ada.until("seat.status === 'offline'").play(roll("third"))["waiting"]
    ada.context.set_offline(False)
    ada.current()
    assert purposes(night) == ["before", "first", "second", "third"]


def test_a_move_that_waited_is_not_made_for_other_stakes_and_says_so(night_of):
    night = night_of()
    ada = night.seat()
    ride = {"who": 1, "traits": ["Ride"]}
    intent = roll() | {"args": {"name": "Ada", "traits": ["Ride"]}}
    intent["expect"]["command"] = ride
    night.between.cut_off("slice", "prepare")
    assert ada.play(intent)["waiting"]
    night.host("character set Ada Ride=1")
    night.between.hooks.clear()
    assert "no longer those that you were shown" in ada.banner("not-made")["advice"]
    assert not night.links()


def test_a_hung_table_is_not_called_current(night_of):
    night = night_of()
    ada = night.seat()
    hold = night.between.hold("slice", "before")
    night.host("roll Ghost Stealth")
    assert hold.reached.wait(60)
    # By the clock, even if the phone slept through its timers.
    later = "{ const now = Date.now; Date.now = () => now() + 26e3; return seat.status; }"
    assert ada["seat.status"] == "current" != ada[later]
    hold.released.set()

    hasty = "{ const real = AbortSignal.timeout; AbortSignal.timeout = (ms) => real(ms / 25); }"
    ada.page.add_init_script(hasty)
    ada.reload().current()

    async def hang(body, forward):
        await asyncio.sleep(1.5)
        return await forward()

    night.between.hooks["slice"] = hang
    ada.until("seat.status === 'offline'")
    night.between.hooks.clear()
    ada.current()


def test_a_lane_that_is_used_up_is_renewed(night_of):
    night = night_of()
    ada = night.seat()
    for turn in range(BLINDS + 2):
        blind = roll(str(turn))
        blind["args"]["blind"] = blind["expect"]["command"]["blind"] = True
        assert ada.play(blind)["entries"]
    assert len(night.entries("lane.renewed")) == 1 and ada.codes() == []


def test_killing_the_real_table_and_its_pages_at_random_loses_and_doubles_nothing(night_of):
    night, chance, made = night_of(), random.Random(1), []
    night.stop()
    context = night.browser.new_context(ignore_https_errors=True)
    night.contexts.append(context)
    context.route("**/player/main.js", lambda route: route.fulfill(**ENTER))
    options = ("--host", "127.0.0.1", "--port", str(night.port))
    tabs = []
    for turn in range(15):
        with table_process(night.host, *options) as table:
            tabs = tabs or [Tab(night, context, table.invite("Ada")).join()]
            tabs += [Tab(night, context, table.url) for _ in range(2 - len(tabs))]
            for index, tab in enumerate([tab.current() for tab in tabs] * 2):
                made.append(f"{turn} {index}")
                tab.tap(roll(made[-1]))
            # A tap counts from when it is stored, which any later change waits for.
            for tab in tabs:
                tab["seat.cancel('')"]
            tabs[0].page.wait_for_timeout(chance.uniform(0, 80))
            if turn % 2:
                tabs.pop(chance.randrange(2)).page.close()
    with table_process(night.host, *options):
        assert [tab.current().codes() for tab in tabs] == [[]] * len(tabs)
    assert sorted(purposes(night)) == sorted(made)
    assert not night.entries("lane.renewed")
