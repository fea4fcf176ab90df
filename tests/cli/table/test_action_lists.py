"""A push, the end of a night and a list of actions, on the console and on players' phones."""

import pytest
from playwright.sync_api import expect

from tests.cli.table.room import Room
from tests.cli.table.test_whole_nights import BALL

LIST = "1. Burgle the embassy.\n2. Read Rupert’s diary,\nwhile he sleeps.\n3. Call on the aunt."


@pytest.fixture
def room(browser, tmp_path):
    with Room(browser, tmp_path) as room:
        yield room


def test_from_a_push_to_a_closed_list(room):
    gm, _ = room.begin("Castle Falkenstein", BALL)
    rupert, tom = room.players["Rupert"], room.players["Tom"]
    room.open_the_night(gm)
    gm.act("Deal")
    for player in room.players.values():
        player.hand()

    room.host("challenge Guard Tinkering --difficulty 6 --stand")
    gm.waiting("Guard's push", "Follow up")
    gm.confirm({"Ability": "Education"}, "Average", "Stand")
    follow_up = room.log("challenge.made")[-1]["entry"]
    expect(gm.queue).to_have_attribute("data-entry", str(follow_up))
    gm.waiting("Guard's push", "Drop")
    gm.confirm()
    expect(gm.queue).to_have_count(0)

    duel = room.host("contest Guard Fencing --stand --against Una --resist Fencing")["entry"]
    gm.press("Close the night", gm.night)
    expect(gm.drawer).to_contain_text(f"#{duel} (Una)")
    expect(gm.drawer).to_contain_text("Holding cards, but none banked")
    gm.confirm()

    tom.submit_actions(LIST)
    expect(gm.night).to_contain_text("李明, Una.")
    gm.secrets(True)
    gm.waiting("Tom's out-of-game", "Resolve")
    gm.confirm({"Ability": "Tinkering", "Difficulty as a number": 5})
    gm.waiting("finish and close Tom's", "Resolve")
    expect(gm.drawer.locator(".items [aria-pressed=true]")).to_contain_text("while he sleeps")
    terms = {"Ability": "Tinkering", "Against": "Rupert", "Resists with": "Education"}
    gm.confirm("An opposed check", terms, "Shift in ranks, for care: more")
    gm.waiting("Tom's out-of-game", "Resolve")
    gm.confirm("3. Call", "Words alone", {"What comes of it": "She is in Baden."})
    gm.waiting("Tom's out-of-game", "Close the list")
    gm.confirm()
    expect(gm.queue.filter(has_text="Tom")).to_have_count(0)

    expect(tom.page.locator("#actions")).to_contain_text("finished with your list")
    answers = ["Burgle the embassy.”success", "while he sleeps.”success", "aunt.”She is in Baden."]
    expect(tom.page.locator(".answers li")).to_contain_text(answers)
    assert room.log("action.resolved")[-1]["fields"]["against"] == "Rupert"
    rupert.go("History")
    expect(rupert.page.locator(".history li").first).to_contain_text("The night closes")
    rupert.go("Table")
    room.audit(gm)
