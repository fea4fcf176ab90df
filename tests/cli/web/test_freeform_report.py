"""Freeform's own cards, dice and pools in a report and a handout."""

import pytest

from tests.cli.web.conftest import PATIENCE
from tests.cli.web.pages import HOSTILE, PHONE, cards_in, scrolls_sideways, verdict
from tests.support import serving

NAMES = ["The Fool", *HOSTILE]


@pytest.fixture
def played(cli):
    (cli.folder / "cards.txt").write_text("\n".join([*NAMES, "QH"]), encoding="utf-8")
    for line in [
        "init Tomb --rules freeform",
        "character add Ann Dex=3 Attack=d20+Dex",
        "deck add Loot --cards cards.txt",
        "pool Ann HP --set 7 --max 12",
        f"deal Ann --cards {len(NAMES) + 1}",
        "roll Ann 4d6!kh3+2d20kl+dF --reported 6,1,3,4,2,17,5,0",
        "roll Ann 1000d1000",
    ]:
        cli(line)
    return cli


def named_in(locator):
    return sorted(locator.locator("[data-named]").evaluate_all("a => a.map(c => c.dataset.named)"))


def test_a_report(played, open_page):
    played("report --gm report.html")
    page = open_page(played.folder / "report.html", **PHONE)
    scene, last = page.locator("#scene"), played("log")["entries"][-1]["entry"]

    def go(seq):
        page.locator(".goto input").fill(str(seq))
        page.locator(".goto input").press("Enter")
        page.locator("#when", has_text=f"#{seq} ").wait_for()
        assert not scrolls_sideways(page)

    go(last)
    assert scene.locator(".thrown").count() == 120
    assert "and 880 more" in scene.inner_text()
    go(last - 1)
    assert scene.locator(".thrown").evaluate_all("all => all.map(die => die.ariaLabel)") == [
        "d6: 6, exploded",
        "d6: 1, does not count",
        "d6: 3",
        "d6: 4",
        "d6: 2, does not count",
        "d20: 17, does not count",
        "d20: 5",
        "dF: 0",
    ]
    go(last - 2)
    place = page.locator(".place")
    assert named_in(scene) == named_in(place) == sorted(NAMES)
    assert cards_in(scene) == cards_in(place) == ["QH"]
    assert "HP 7 of 12" in place.inner_text()
    assert page.evaluate("window.ran") is None


def test_a_live_page_shows_a_named_card_once_it_is_played(played, browser):
    with serving(played) as url, browser.new_context(**PHONE) as context:
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.goto(url)
        page.locator("#scene .thrown").first.wait_for()
        assert "The Fool" not in page.locator("#replay .table").inner_text()
        played("play Ann fool")
        page.locator("#scene [data-named='The Fool']").wait_for()
        assert not scrolls_sideways(page)


def test_a_handout_keeps_the_hand_that_it_cannot_check(played, open_page):
    played("handout Ann --out handouts")
    [file] = (played.folder / "handouts").glob("ann*.html")
    page = open_page(file, **PHONE)
    assert verdict(page) == "ok"
    assert named_in(page.locator(".cards")) == sorted(NAMES)
    assert "This page does not check these cards" in page.locator("main").inner_text()
    assert page.evaluate("window.ran") is None
    assert not scrolls_sideways(page)
