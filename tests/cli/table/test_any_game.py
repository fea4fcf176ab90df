"""docs/any-game.md, followed to the letter: its commands, and its taps in Chromium."""

import re

import pytest

from tests.support import ROOT
from tests.test_docs import blocks

expect = pytest.importorskip("playwright.sync_api").expect

from tests.cli.table.console_page import ConsolePage  # noqa: E402
from tests.cli.table.player_page import PlayerPage  # noqa: E402
from tests.cli.table.room import Room  # noqa: E402

GUIDE = "docs/any-game.md"


def test_from_nothing_to_a_checked_roll(browser, tmp_path):
    bold = iter(re.findall(r"\*\*(.+?)\*\*", (ROOT / GUIDE).read_text("utf-8")))

    def said():
        """The guide's next words in bold, which must be on the screen."""
        return next(bold)

    first, *later = "".join(blocks(GUIDE, "console")).splitlines()
    with Room(browser, tmp_path) as room:
        assert first == "$ fairdeal table"
        room.open()
        gm = ConsolePage(room.phone())
        gm.page.goto(room.table.gm_url)
        gm.page.get_by_label(said()).fill("Tomb of Bells")
        gm.press(said())
        gm.press(said())
        gm.page.locator("#join").press("Enter")
        gm.press(said(), gm.night)
        gm.fill({said(): "Ann"}, {"New name 1": "Dex", "Number or roll 1": "3"})
        gm.fill({"New name 2": "Attack", "Number or roll 2": "d20+Dex"})
        gm.press(said(), gm.drawer.locator("footer"))
        expect(gm.drawer).to_have_count(0)
        gm.press(said(), gm.night)
        invitation = gm.field("Link").input_value()
        gm.close()

        ann = PlayerPage(room.phone(), touch=True)
        ann.page.goto(invitation)
        ann.press(said())
        expect(gm.night).to_contain_text("1 of 1 connected")
        gm.act(said())
        ann.press(said())
        expect(ann.drawer.locator(".formula")).to_have_text("1d20 + Dex (3)")
        expect(ann.drawer.locator(".odds")).to_have_text("4 to 23, on average 13.5")
        ann.press(said(), ann.drawer)
        expect(ann.latest.locator(".label")).to_have_text(said())
        assert ann.taps == 1 + 2  # To join, and to roll.
        ann.tap(ann.latest.get_by_text(said()))
        [rolled] = room.log("dice.rolled")
        [die] = rolled["fields"]["dice"]
        expect(ann.latest).to_contain_text(f"That makes {die} + 3 = {die + 3}.")
        ann.press(said())
        ann.press(said(), ann.drawer)
        ann.drawer.get_by_label("Your roll").fill("4d6kh3")
        ann.commit(ann.drawer)
        expect(ann.latest.locator(".thrown.dropped")).to_have_count(1)

        gm.act(said(), {"Its name": "Omens"}, said())
        ann.press(f"{said()} Omens")
        ann.press(said(), ann.drawer)
        ann.commit(ann.drawer)
        expect(ann.page.locator("#hand [data-named]")).to_have_count(1)
        gm.act(said(), {"Who": "Ann", "Its name": "HP", "At most": 12})
        ann.press("HP")
        ann.press("3", ann.drawer)
        ann.press(said(), ann.drawer.locator("footer"))
        expect(ann.page.locator("#pools")).to_contain_text("HP 9 of 12")
        assert list(bold) == []
        assert room.log("lanes.cut")

        *_, verdict = (room.host(line.removeprefix("$ fairdeal ")) for line in later)
        assert verdict["grades"] == {"joint": 3, "cut": 0, "dealer": 0, "reported": 0}
        expect(ann.banners).to_have_count(0)
