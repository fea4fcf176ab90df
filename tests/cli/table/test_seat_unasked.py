"""The three things that a page does without a tap, and what stops them."""

import pytest

from tests.cli.table.seats import roll


def waits_for_a_tap(tab, entry):
    """The page is given two round trips and a little more, where an approval takes it two."""
    for _ in range(2):
        tab.has(entry).current()["seat.call('slice')"]
    tab.page.wait_for_timeout(200)
    return entry in tab.current()["seat.slice.waits.map(({ entry }) => entry)"]


def test_it_takes_one_hand_by_itself_and_asks_before_a_second_within_twelve_hours(night_of):
    night = night_of("falkenstein")
    ada = night.seat()
    night.host("deal Ada")
    ada.until("seat.slice.game.hand(1)")
    [dealt] = night.entries("hand.dealt")
    assert ada[f"seat.slice.entries.get({dealt['seq']}).label"] == "checked"
    listed = ada.until("seat.unasked.some(({ text }) => text.includes('hand'))")["seat.unasked"]
    assert {"entry": dealt["seq"], "text": "Took your hand for the night."} in listed

    def deal_again():
        for line in ("session close", "session open", "deal Ada"):
            night.host(line)
        return night.entries("draw.asked")[-1]["seq"]

    asked = deal_again()
    assert waits_for_a_tap(ada, asked)
    assert ada.approve(asked)["entries"]
    ada["{ const now = Date.now; Date.now = () => now() + 13 * 3600e3; }"]
    ada["dispatchEvent(new Event('online'))"]
    asked = deal_again()
    ada.until(f"seat.slice.game.hand(1)?.dealt > {asked}")
    assert ada.codes() == []


def test_it_lends_only_to_open_dice_against_her_and_not_after_a_void(night_of):
    night = night_of()
    ada = night.seat()

    def ask(line="roll Ghost Stealth --with Ada"):
        return night.host(line)["entry"]

    ask()
    lent = ada.until("seat.unasked.length === 2")["seat.unasked[1]"]
    assert "Ghost's roll against Ada" in lent["text"]
    assert waits_for_a_tap(ada, ask("roll Ada Ride"))

    night.host(f"void {lent['entry']} --reason 'too good'")
    assert ada.banner("voided")["kind"] == "doubt"
    ada.dismiss_all()
    again = ask()
    assert waits_for_a_tap(ada, again)
    ada.play(roll())  # A tap for something else is no consent to it.
    assert waits_for_a_tap(ada, again)
    ada.approve(again)
    ada.play(roll("once more"))  # The same roll so soon could count as a double tap.
    ask()
    ada.until("seat.unasked.length === 3")


def test_it_lends_to_one_npc_once_between_her_own_draws_but_all_through_a_check(night_of):
    night = night_of()
    ada = night.seat()
    night.host("check extended --who Ghost --target 30 --rolls-total 5")
    for done in (2, 3):
        night.host("roll Ghost Stealth --with Ada --check last")
        ada.until(f"seat.unasked.length === {done}")
    again = night.host("roll Ghost Stealth --with Ada")["entry"]
    assert waits_for_a_tap(ada, again)
    ada.approve(again)
    assert waits_for_a_tap(ada, night.host("roll Ghost Stealth --with Ada")["entry"])


def test_it_cuts_once_for_each_new_deck_or_lanes_and_a_lost_race_is_no_alarm(night_of, tmp_path):
    night = night_of("falkenstein")
    ada = night.seat()
    hold = night.between.hold("requests", "before")
    night.host("shuffle")
    assert hold.reached.wait(60)
    night.host("shuffle")
    hold.released.set()
    ada.until("seat.unasked.length === 2").reload().current()
    for line in ("session close", "session open"):
        night.host(line)
    ada.until("seat.unasked.length === 3").current()
    assert len(night.entries("lanes.cut")) == 3 and ada.codes() == []
    words = {request["command"]["word"] for request in night.between.requests()}
    assert len(words) == 4
    # A host who heard a word before it was signed could make lanes to suit it.
    assert "prepare" not in dict(night.between.calls)
    saved = ada.save("saveSeat()", tmp_path / "seat.txt")
    assert night.host("verify log.jsonl --strict --key", saved)["doubts"] == []


@pytest.mark.parametrize("code", ["redone", "refused"])
def test_a_redo_or_a_refusal_stops_it_too(night_of, code):
    night = night_of()
    ada = night.seat()
    if code == "redone":
        night.host(f"roll Ada --dice 2 --redo {ada.play(roll())['entries'][0]}")
    else:
        hold = night.between.hold("requests", "before")
        ada.tap(roll())
        assert hold.reached.wait(60)
        night.host("harm Ada --health 2")
        hold.released.set()
    ada.banner(code)
    ada.dismiss_all()
    assert waits_for_a_tap(ada, night.host("roll Ghost Stealth --with Ada")["entry"])
