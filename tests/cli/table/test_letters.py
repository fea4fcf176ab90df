"""Notes, narration, letters and private rolls at the table."""

import json

import pytest

from tests.cli.table.test_console_page import CARDS, DICE, MARKUP, expect, room  # noqa: F401
from tests.cli.web.conftest import browser  # noqa: F401
from tests.support.phones import Denied, running_table

from tests.cli.table.player_page import PlayerPage  # isort: skip

FORCED = "Your desk was forced."


def weeks(host):
    """Gives the rulings on Ada's random event and on Bob's private challenge."""
    host("session close")
    event = host("events draw --uncut")["entries"][-2]
    host("challenge Bob Stealth --difficulty 3 --stand --private")
    return [host("rule", entry, FORCED)["entry"] for entry in (event, event + 2)]


def test_a_phone_gets_its_own_letter_and_no_ruling_on_its_event(cli):
    for line in CARDS:
        cli(line)
    with running_table(cli) as table:
        ada, bob = map(table.phone, ("Ada", "Bob"))
        by_chance, by_rival = weeks(cli)
        void = cli("void", by_chance, "--reason", "slip")["entry"]
        told = cli("tell", by_rival, "Ada")["entry"]
        ada.follow()
        assert told in ada.entries and {by_chance, by_rival, void}.isdisjoint(ada.entries)
        assert f"#{by_rival}" not in json.dumps(ada.heard)
        hers = ada.call("my-letter")
        items = [{"lines": [FORCED], "rulings": []}]
        assert hers["sections"] == [{"heading": "What befell you", "items": items}]
        assert table.console().call("letter", name="Ada")["letter"] == hers
        with pytest.raises(Denied, match="not-allowed"):
            bob.call("letter", name="Ada")


def history(player):
    player.go("History")
    return player.page.locator(".history summary")


def test_her_page_shows_a_note_and_a_told_ruling_alike(room):  # noqa: F811
    ada = PlayerPage(room.open(*CARDS).page()).join(room.table.invite("Ada"))
    gm = room.console()
    by_chance, by_rival = weeks(room.host)
    room.host("void", by_chance, "--reason", "slip")
    gm.entry(by_rival, "Open its secrets")
    gm.fill({"Character": "Ada"})
    gm.submit()
    expect(gm.drawer.get_by_role("alert")).to_contain_text("names Bob")
    gm.confirm()
    gm.character("Ada", "Write a note")
    gm.confirm("Show secrets", {"What happens": FORCED})

    rows = history(ada)
    notes = ada.page.locator(".history details", has_text="A note for you")
    expect(notes).to_have_count(2)
    assert len({*notes.evaluate_all("rows => rows.map((row) => row.outerHTML)")}) == 1
    for words in ("random event", "rules on", "took back"):
        expect(rows.filter(has_text=words)).to_have_count(0)
    gm.publish()
    ada.go("More")
    expect(ada.page.locator("#published")).to_contain_text("gone through it")
    expect(ada.banners).to_have_count(0)


def test_the_console_narrates_and_saves_the_letter_that_she_reads(room):  # noqa: F811
    ada = PlayerPage(room.open(*CARDS, "session close").page()).join(room.table.invite("Ada"))
    gm = room.console()
    gm.press("Narrate", gm.go("Now"))
    gm.confirm({"The scene": MARKUP})
    expect(ada.latest).to_contain_text(MARKUP)
    room.host("narrate Tpyo")
    expect(ada.latest).to_contain_text("Tpyo")
    room.host("void last --reason slip")
    expect(ada.latest).to_contain_text(MARKUP)
    room.host("note Ada", FORCED)
    ada.press("Read my letter")
    expect(ada.drawer.locator(".letter li")).to_have_text([FORCED, MARKUP])

    gm.press("Letters", gm.go("Now"))
    assert FORCED not in gm.page.content()
    gm.fill("Show secrets")
    with gm.page.expect_download() as saving:
        gm.press("Save", gm.drawer)
    [written] = room.host("letter Ada --out post")["letters"]
    assert saving.value.path().read_bytes() == (room.host.folder / written["file"]).read_bytes()
    gm.secrets(False)
    expect(gm.drawer.locator(".letter")).to_have_count(0)
    expect(ada.banners).to_have_count(0)


def test_her_phone_makes_and_checks_private_rolls(room):  # noqa: F811
    ada = PlayerPage(room.open(*DICE).page()).join(room.table.invite("Ada"))
    ada.begin_roll("Wits", purpose="spy")
    ada.press("In private", ada.drawer)
    ada.commit(ada.drawer)
    expect(ada.latest).to_contain_text("Checked")
    rolled = room.last("dice.rolled")["fields"]
    assert (rolled["private"], rolled["purpose"], rolled["dice"]) == (True, "spy", ada.dice())
    expect(ada.latest).to_contain_text(rolled["outcome"])

    gm = room.console()
    gm.act("Roll", {"Who": "Ada", "Trait": "Wits", "Purpose": "ambush"}, "Blind", "Private")
    ada.approve()
    expect(ada.latest).to_contain_text("blind")
    assert room.last("dice.rolled")["fields"]["purpose"] == "ambush"
    assert "ambush" not in ada.page.content() + room.host.text("log --as Ada")
    expect(ada.banners).to_have_count(0)
