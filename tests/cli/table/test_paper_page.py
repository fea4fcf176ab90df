"""Printed cards and slips, on the console and on a phone."""

import pytest

from tests.cli.table.test_console_page import CARDS, room  # noqa: F401
from tests.cli.web.conftest import browser  # noqa: F401

expect = pytest.importorskip("playwright.sync_api").expect

from tests.cli.table.player_page import PlayerPage  # noqa: E402


def type_slips(gm, *slips):
    """With no pause, and no look at the screen. A space stands for Tab."""
    for slip in slips:
        for at, field in enumerate(slip.split(" ")):
            if at:
                gm.page.keyboard.press("Tab")
            gm.page.keyboard.type(field)
        gm.page.keyboard.press("Enter")


def test_twenty_slips_by_keyboard_alone(room):  # noqa: F811
    gm = room.open(*CARDS).console()
    gm.press("Slips")
    gm.fill({"The night that they are from": "2020-02-01"})
    gm.page.keyboard.press("Tab")
    pile = [
        f"A Ste {n}  777123 21:{n:02}" if n % 2 else f"B Fen {n} G Charm 9 0:{n:02}"
        for n in range(20)
    ]
    type_slips(gm, *pile)
    expect(gm.drawer.get_by_role("status")).to_have_text("20 slips entered")
    slips = [entry["fields"] for entry in room.host("log --gm --type reported")["entries"]]
    assert [(s["name"], s["ability"], s["total"], s["difficulty"]) for s in slips] == [
        ("Ada", "Stealth", n, 777123) if n % 2 else ("Bob", "Fencing", n, 9) for n in range(20)
    ]
    assert slips[1]["when"] < slips[19]["when"] < slips[0]["when"] < "2020-02-03"
    assert "777123" not in gm.page.content()


def test_a_slip_that_is_turned_down_is_kept_and_one_that_is_logged_can_be_redone(room):  # noqa: F811
    gm = room.open(*CARDS).console()
    gm.press("Slips")
    gm.field("Who").focus()
    type_slips(gm, "A Ste 14  9 25:00", "B Ste 144  9", "G Ste 5  9")
    expect(gm.drawer.get_by_role("status")).to_have_text("1 slip entered · 2 to mend")
    gm.press("Mend slip 1")
    gm.fill({"Time": "yesterday"})
    gm.page.keyboard.press("Enter")
    gm.press("Mend slip 2")
    gm.page.keyboard.press("Enter")
    expect(gm.drawer.get_by_role("status")).to_have_text("3 slips entered")
    gm.close()
    gm.entry(room.last("reported")["entry"], "Redo")
    gm.confirm({"Total": 14, "Difficulty": 9})
    slips = room.host("log --gm --type reported")["entries"]
    assert [slip["fields"]["total"] for slip in slips if not slip["voided"]] == [5, 14, 14]


def test_a_phone_whose_hand_is_on_paper(room):  # noqa: F811
    gm = room.open(*CARDS).console()
    ada = PlayerPage(room.page()).join(gm.invite("Ada"))
    gm.act("Deal", "On paper")
    expect(ada.page.locator("#hand")).to_contain_text("4 cards on paper")
    expect(ada.page.locator("#hand .label")).to_have_text("The GM’s word")
    who = {"Who": "Ada", "Ability": "Charm", "Difficulty as a number": 9}
    gm.act("Challenge", who, "From the paper hand", {"The cards": "qh, 2s"})
    expect(ada.latest).to_contain_text("The GM’s word")
    gm.character("Ada", "Bank a card")
    gm.confirm({"The card": "RJ"})
    expect(ada.page.locator("#hand")).to_contain_text("1 card on paper")
    assert room.last("challenge.made")["fields"]["total"] == 28
    room.host(
        "contest Bob Charm --against Ada --resist Charm --total 9 --their-total 16",
        "--when=2020-02-01",
    )
    expect(ada.latest).to_contain_text("You win")
    ada.go("History")
    expect(ada.page.locator(".history")).to_contain_text("Played 2020-02-01, says the GM")
    assert "Checked" not in ada.page.locator(".history").inner_text()
