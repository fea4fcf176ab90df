"""The screens of the player's page that an ordinary night seldom shows."""

from tests.cli.table import test_player_page
from tests.cli.table.test_player_page import CARDS, DICE, MARKUP, assert_plain, expect

evening = test_player_page.evening


def test_a_chase_a_ruling_and_last_nights_history(evening):
    earlier = ["roll Ada Occult --reported 1,5", "roll Ada Wits --reported 1,5,6"]
    night = evening("dicepool", DICE, *earlier, "session open")
    ada = night.phone("Ada")
    chase = ada.page.locator(".check")
    night.host("check chase --quarry Abbot --pursuer Bob --pursuer Ada --lead 2")
    expect(chase).to_contain_text("The quarry is level, and escapes by ending a round 2 ahead")
    night.host("roll Bob Occult --check last --reported 6")
    expect(chase).to_contain_text("The quarry is 1 behind")
    ada.roll("Wits", in_check=True)
    expect(ada.latest.locator(".label")).to_have_text("Checked")
    expect(chase.get_by_role("button")).to_have_count(0)

    night.host("rule last", MARKUP)
    expect(ada.latest).to_have_text(f"The GM rules on: You rolled Wits“{MARKUP}”")
    ada.go("History")
    expect(ada.page.locator(".history")).not_to_contain_text("You rolled Occult")
    ada.press("Show earlier")
    expect(ada.page.locator(".history")).to_contain_text("You rolled Occult")
    expect(ada.page.get_by_role("button", name="Show earlier")).to_have_count(0)
    assert_plain(ada)


def test_a_second_roll_of_one_npc_names_the_first(evening):
    night = evening("dicepool", DICE)
    ada = night.phone("Ada")
    night.host("roll Abbot Persuasion --with Ada")
    expect(ada.latest).to_contain_text("Abbot rolled Persuasion against you")
    expect(ada.latest.locator(".why")).to_contain_text("afterwards, are the GM’s word")
    night.host("roll Abbot Persuasion --with Ada")
    first = night.log("dice.rolled")[0]["entry"]
    expect(ada.call).to_contain_text(f"Abbot has rolled against you before, at #{first}")
    ada.approve()
    assert len(night.log("dice.rolled")) == 2


def test_a_refusal_says_whose_move_it_was(evening):
    night = evening("falkenstein", CARDS)
    ada, bob = night.phone("Ada"), night.phone("Bob")
    hold = night.between.hold("requests", "before")
    ada.begin_challenge("Bob", "Charm", "Courage")
    ada.choose("draw", ada.drawer)
    ada.tap(ada.drawer.locator("[data-commit=primary]"))
    assert hold.reached.wait(60)
    night.host("character set Ada Charm=Poor")
    hold.released.set()
    expect(ada.latest).to_contain_text("The table refused your move“Things changed")
    expect(bob.latest).to_contain_text("The table refused someone else’s move")


def test_a_page_that_has_stopped_says_so_and_offers_no_move(evening):
    night = evening("dicepool", DICE)
    ada = night.phone("Ada")
    night.between.edit("slice", lambda said: said.get("part", {}).update(checkpoint="torn"))
    ada.page.reload()
    expect(ada.status).to_have_text("Stopped")
    expect(ada.page.locator("#stopped")).to_contain_text("Save your evidence")
    expect(ada.page.get_by_role("button", name="Roll dice")).to_have_count(0)
