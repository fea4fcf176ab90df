"""Getting a seat, keeping it, and getting it back."""

import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.cli.table.seats import Tab, roll
from tests.cli.web.conftest import FLAGS
from tests.support import Cli
from tests.support.frozen import HOST_KEY, SECOND
from tests.support.phones import fields_of


def heading(tab):
    return tab.page.get_by_role("heading")


def test_an_invitation_works_once_and_then_just_opens(night_of):
    night = night_of()
    link = night.table.invite("Ada")
    ada = night.profile(link)
    expect(heading(ada)).to_have_text("Ada")
    expect(ada.page.get_by_text("This page came from the GM's own table")).to_be_visible()
    assert not night.entries("seat.taken")
    ada.join()
    assert fields_of(link)["secret"] not in ada.page.url
    key = ada["seat.publicKey"]
    for again in (link, night.table.invite("Ada")):
        ada.page.evaluate("(url) => { window.seat = null; location = url; }", night.address(again))
        assert ada.current()["seat.publicKey"] == key
        assert "secret" not in ada.page.url
    thief = night.profile(link)
    expect(heading(thief)).to_have_text("This invitation has been used")
    assert len(night.entries("seat.taken")) == 1


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_page_that_dies_while_it_joins_comes_back_with_the_same_key(night_of, when):
    night = night_of()
    hold = night.between.hold("seat", when)
    first = night.profile(night.table.invite("Ada"))
    first.page.locator("#join").click()
    assert hold.reached.wait(60)
    first.page.close()
    hold.released.set()
    key = first.beside().current()["seat.publicKey"]
    sent = [body["request"] for route, body in night.between.calls if route == "seat"]
    [taken] = night.entries("seat.taken")
    assert sent == [taken["body"]["request"]] * 2 and sent[0]["key"] == key


def test_another_campaign_at_the_address_is_not_joined(night_of):
    night = night_of()
    link = night.table.invite("Ada")
    tab = night.profile(link.replace(fields_of(link)["campaign"], "0" * 32))
    expect(tab.page.get_by_text("not the game that you were invited to")).to_be_visible()
    expect(tab.page.locator("#join")).to_have_count(0)


def test_a_browser_without_ed25519_is_told_so(night_of):
    night = night_of()
    tab = night.profile(night.table.invite("Ada"))
    tab.page.add_init_script("crypto.subtle.importKey = () => Promise.reject(new Error())")
    expect(tab.reload().page.get_by_text("lacks the signatures")).to_be_visible()


def test_plain_http_is_named_as_the_cause(night_of, browser):
    night = night_of()
    flags = [*FLAGS, "--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server"]
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    with browser.browser_type.launch(executable_path=path, args=flags) as other:
        tab = Tab(night, other.new_context(), night.address().replace("127.0.0.1", "table.test"))
        expect(tab.page.get_by_text("It came over plain HTTP")).to_be_visible()


def test_a_saved_seat_plays_on_in_a_new_browser_and_at_the_command_line(night_of, tmp_path):
    night = night_of()
    old = night.seat()
    old.play(roll("first"))
    night.between.cut_off("prepare")
    assert old.play(roll("made by the old phone"))["waiting"]
    saved = old.save("saveSeat()", tmp_path / "seat.txt")
    night.between.hooks.clear()
    old.current()  # It spends a link of which the file knows nothing.

    new = night.profile()
    expect(heading(new)).to_have_text("You have no place at this table yet")
    (tmp_path / "cut.txt").write_text(saved.read_text()[:-300])
    expect(new.restore(tmp_path / "cut.txt").page.get_by_role("alert")).to_contain_text("damaged")
    new.restore(saved).current().play(roll("new phone"))
    old.play(roll("old phone again"))
    rolls = [entry["body"] for entry in night.entries("dice.rolled")]
    assert [body["draw"]["n"] for body in rolls] == [1, 2, 1, 1]
    assert len(night.entries("lane.renewed")) == 2
    assert new.codes() == old.codes() == []

    ada, log = Cli(tmp_path / "ada"), night.host.folder / "log.jsonl"
    ada.key = saved
    verdict = ada("verify --strict", log)
    assert len(verdict["players"][0]["checked"]) == 4 and len(verdict["receipts"]) == 1
    ada("import", log)
    assert ada.fails(3, "roll Ada Ride --out roll.txt")["code"] == "renew-needed"
    for move in ("renew", "roll Ada Ride"):
        ada(f"{move} --out post.txt")
        night.host("accept", ada.folder / "post.txt")
        night.entries("dice.rolled")
        ada("import", log)
    assert len(ada("verify --strict")["players"][0]["checked"]) == 5
    ada.key = tmp_path / "cut.txt"
    assert ada.fails(2, "key show")["code"] == "bad-key"


def test_after_cleared_storage_a_new_invitation_lists_the_earlier_key(night_of):
    night = night_of()
    old = night.seat()
    earlier = old["seat.fingerprint"]
    session = old.context.new_cdp_session(old.page)
    origin = night.table.url.rstrip("/")
    session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
    assert old.play(roll())["code"] == "no-storage"
    assert (old["seat.status"], old.codes()) == ("halted", ["no-storage"])
    assert "PRIVATE KEY" in old["(await seat.saveSeat()).text()"]

    new = Tab(night, old.context, night.address(night.table.invite("Ada")))
    expect(new.page.get_by_text("The device that has Ada now will stop working")).to_be_visible()
    assert earlier in new.join().banner("earlier-keys")["text"]
    new.play(roll())
    assert len(night.entries("dice.rolled")) == 1
    new.dismiss_all()
    assert new.reload().current().codes() == []


def test_a_gms_seat_signs_the_prepared_steps_and_hears_a_refusal(night_of):
    night = night_of("falkenstein")
    gm = night.profile(night.table.gm_url, "gm").join()
    add = {
        "move": "AddCharacter",
        "args": {"name": "Cy", "traits": {"Charm": "Good"}},
        "label": "Add",
    }
    [entry] = gm.play(add)["entries"]
    assert night.entries("character.added")[-1]["seq"] == entry
    assert gm.play(add | {"args": {"name": "cy"}})["code"] == "name-taken"

    # The command line gets in between the preparing and the signing.
    close = {"move": "CloseSession", "args": {}, "label": "Close"}
    hold = night.between.hold("requests", "before")
    gm.tap(close)
    assert hold.reached.wait(60)
    night.host("session close")
    hold.released.set()
    assert "No session is open" in gm.banner("not-made")["advice"]


def test_a_page_from_elsewhere_plays_at_the_table_and_fetches_older_nights(night_of):
    night = night_of()
    old = night.host("roll Ada Ride")["entry"]
    for line in ("roll Ada Ride", "session close", "session open"):
        night.host(line)
    link = f"{night.table.invite('Ada')}&{urlencode({'table': night.table.url})}"
    elsewhere = night.address(link).replace("127.0.0.1", "localhost", 1)
    ada = Tab(night, night.profile().context, elsewhere)
    expect(ada.page.get_by_text("talks to the GM's table at 127.0.0.1")).to_be_visible()
    assert ada.join().play(roll())["entries"]
    has_old = f"[seat.hasOlder, seat.slice.entries.has({old})]"
    assert ada[has_old] == [True, False]
    ada["seat.older()"]
    assert ada[has_old] == ada.reload().current()[has_old] == [False, True]
    assert ada.codes() == []


def test_a_seat_that_was_saved_in_a_release_plays_on(night_of, cli):
    shutil.copy(SECOND / "phone.ledger", cli.ledger)
    shutil.copy(HOST_KEY, cli.key)
    night = night_of("falkenstein")
    ada = night.profile().restore(SECOND / "test-seat.txt").current()
    [entry] = ada.approve(cli("draw Ada --hidden")["entry"])["entries"]
    assert ada.codes() == [] and cli("log --type card.drawn")["entries"][0]["grade"] == "joint"
    assert ada[f"seat.slice.entries.has({entry})"]
