import json
import os
import re
import stat
from pathlib import Path

import pytest
import segno
from playwright.sync_api import expect

from cli.web.pages import checker, handout
from cli.web.pages.pieces import FACES
from ledger.store.stored import StoredLog
from tests.cli.web.pages import (
    HOSTILE,
    PHONE,
    cards_in,
    dealt,
    embedded,
    played,
    scrolls_sideways,
    verdict,
)
from tests.cli.web.verifier_page import enter, receipt_before
from tests.support import FIXTURES, Cli


def handouts(cli, *words):
    written = cli("handout --out out", *words)["handouts"]
    return {" + ".join(page["characters"]): cli.folder / page["file"] for page in written}


def test_it_reads_with_scripts_off(cli, open_page):
    dealt(cli, "Zoë Stealth=Great", "Bea")
    shown, receipt = cli("show hands --as Zoë"), cli("receipt")["receipt"]
    page = open_page(handouts(cli, "zoe")["Zoë"], java_script_enabled=False, **PHONE)
    cards = page.locator("#hand li").all()
    for card, code in zip(cards, shown["hands"]["Zoë"], strict=True):
        assert card.locator("[data-card]").get_attribute("data-card") == code
        worth = [int(text) for text in card.locator("b").all_inner_texts()]
        assert worth == list(dict.fromkeys(shown["values"][code].values()))
    assert page.locator("tr", has_text="Stealth").inner_text().split() == ["Stealth", "Great", "12"]
    assert page.inner_text("#receipt") == receipt
    drawn = page.locator(".qr path").last.get_attribute("d")
    assert f'd="{drawn}"' in segno.make(receipt, micro=False, error="m").svg_inline()
    assert "nothing was checked" in page.inner_text("#check")


def test_it_holds_only_its_players_secrets(cli):
    dealt(cli, "Ada Stealth=Extraordinary", "Bea")
    cli("challenge Ada Stealth --difficulty 9 --draw --private --purpose 'the hidden stair'")
    hands = cli("show hands --gm")["hands"]
    html = handouts(cli, "--all", "--gm")["Bea"].read_text("utf-8")
    shown = re.sub("<template.*</template>", "", html, flags=re.DOTALL)  # That is a whole pack.
    assert re.findall(r'<svg[^>]* data-card="(\w+)"', shown) == hands["Bea"]
    own = html.replace(checker.script(), "")  # The verifier knows every rank's name.
    assert "the hidden stair" not in html and "Extraordinary" not in own
    proof = json.loads(embedded(html))
    log = [json.loads(line) for line in cli.text("export -").splitlines()[:-1]]
    assert all(item["entry"] == log[item["entry"]["seq"]] for item in proof["entries"])
    shares = [share for entry in log for share in entry["body"].get("shares", ())]
    hers = {share["ref"] for share in shares if share.get("to") == [2] and ":" in share["ref"]}
    assert len(hers) == 4
    assert {opening["ref"] for opening in proof["openings"]} == hers


def test_the_cards_come_from_the_checked_proof_and_the_verdict_is_beside_them(cli, open_page):
    dealt(cli, "Ada")
    first, *held = cli("show hands --gm")["hands"]["Ada"]
    cli("challenge Ada Stealth --difficulty 9 --play", first)
    path = handouts(cli, "Ada")["Ada"]
    page = open_page(path)
    expect(page.locator("#hand ~ #beside h2")).to_have_text("The proof holds")
    assert cards_in(page.locator("#hand li:not(.played)")) == held
    assert cards_in(page.locator("#hand .played")) == [first]

    other = next(code for code in FACES if code not in (first, *held))
    was, now = (f'aria-label="{FACES[code].name}"' for code in (held[0], other))
    html = path.read_text("utf-8").replace(was, now, 1)
    path.write_text(html.replace(f'card="{held[0]}"', f'card="{other}"', 1), "utf-8")
    page = open_page(path)
    expect(page.locator("#beside h2")).to_have_text("The check failed")
    assert sorted(cards_in(page.locator("#hand"))) == sorted([first, *held])
    assert "listed a card that its proof does not hold" in page.inner_text("#hand")


@pytest.mark.parametrize(
    ("rules", "short"), [("falkenstein", 0), ("dicepool", 0), ("dicepool", handout._SHORT)]
)
def test_it_takes_the_receipts_that_it_asks_for(cli, open_page, monkeypatch, rules, short):
    monkeypatch.setattr(handout, "_SHORT", short)
    draw = "deal" if rules == "falkenstein" else "roll Ada --dice 2"
    cli(f"init Ball --rules {rules}")
    cli("run -", stdin=f"character add Ada\nsession open\ncut otter\n{draw}")
    page = open_page(handouts(cli, "Ada")["Ada"])
    cli("session close")
    cli("export log.jsonl")
    log, closing = cli.folder / "log.jsonl", cli("receipt")["receipt"]
    assert verdict(page) == "ok"
    enter(page, opening=receipt_before(log, "otter"), name="Ada", word="otter", closing=closing)
    expect(page.get_by_role("alert")).to_contain_text("Ask the GM for the night's export")
    assert verdict(page) == "ok"
    page.set_input_files("input[type=file]", log)
    # A page that proves only its receipt puts no verdict beside the sheet.
    panel = page.locator("#check" if (rules, short) == ("dicepool", 0) else "#beside")
    expect(panel).to_contain_text("For Ada, 1 draw is confirmed by your word.")
    expect(panel).to_contain_text("Your receipt vouches for all of them.")


def test_more_players_do_not_read_the_log_more_often(cli, monkeypatch):
    dealt(cli, "Ada", "Bea", "Cy")
    passes, load, raws = [], StoredLog.load, StoredLog.raws

    def loading(log, size):
        passes.append(size)
        return load(log, size)

    def reading(log, start, stop):
        passes.extend([start] * (stop - start > 1))
        return raws(log, start, stop)

    monkeypatch.setattr(StoredLog, "load", loading)
    monkeypatch.setattr(StoredLog, "raws", reading)
    handouts(cli, "Ada")
    once = [*passes]
    assert len(handouts(cli, "--all")) == 3
    assert once and passes == once * 2


def test_without_a_hand_it_carries_only_a_short_log_whole(cli):
    cli("init Manor --rules dicepool")
    cli("character add Ada")
    short = handouts(cli, "Ada")["Ada"].read_text("utf-8")
    assert embedded(short) == cli.text("export -") and "only-receipt" not in short
    cli("run -", stdin=f"narrate {'x' * 10_000}\n" * 27)
    path, receipt = handouts(cli, "Ada")["Ada"], cli("receipt")["receipt"]
    long = path.read_text("utf-8")
    assert len(long) < len(short) + 1000 and "only-receipt" in long
    assert 'id="beside"' in short and 'id="beside"' not in long
    found = cli("verify --receipt", receipt, path)
    assert (found["ok"], found["kind"], found["receipts"]) == (True, "proof", [receipt])


def test_an_export_that_does_not_fit_the_handout_fails(cli, open_page):
    dealt(cli, "Ada")
    page = open_page(handouts(cli, "Ada")["Ada"])
    assert verdict(page) == "ok"
    page.set_input_files("input[type=file]", FIXTURES / "format-1" / "falkenstein.jsonl")
    expect(page.locator("#check")).to_contain_text("This is not the log that the receipt")


def test_a_player_with_two_characters_gets_one_page(cli, open_page):
    dealt(cli, "Ada --player Kim", "Bea --player kim", "Cy", "Guard --npc")
    pages = handouts(cli, "--all")
    assert list(pages) == ["Ada + Bea", "Cy"]
    assert handouts(cli, "Bea", "Ada") == {"Ada + Bea": pages["Ada + Bea"]}
    page = open_page(pages["Ada + Bea"])
    assert cards_in(page.locator("#hand")) == cli("show hands --as Bea")["hands"]["Ada"]
    assert page.locator(".traits").count() == 2
    assert verdict(page) == "ok"


def test_a_players_key_makes_only_that_players_page(cli, tmp_path, open_page):
    dealt(cli, "Ada", "Bea")
    ada = Cli(tmp_path / "ada")
    ada("key new")
    cli("export e.jsonl")
    ada("import", cli.folder / "e.jsonl")
    ada("join Ada --out seat.txt")
    cli("accept", ada.folder / "seat.txt")
    cli("export e.jsonl")
    ada("import", cli.folder / "e.jsonl")
    assert ada.fails(2, "handout Bea --out out")["code"] == "wrong-key"
    [path] = handouts(ada, "--all").values()
    page = open_page(path)
    assert cards_in(page.locator("#hand")) == cli("show hands --gm")["hands"]["Ada"]
    assert verdict(page) == "ok"
    assert ada("report r.html")["private"]


def test_a_banked_card_outlasts_the_night(cli, open_page):
    dealt(cli, "Ada")
    card = cli("show hands --gm")["hands"]["Ada"][0]
    cli("bank Ada", card)
    cli("session close")
    page = open_page(handouts(cli, "Ada")["Ada"])
    assert cards_in(page.locator("#hand")) == [card]
    assert "Banked" in page.inner_text("#hand") and verdict(page) == "ok"


def test_a_dice_pool_page_has_the_pool_and_the_sheet(tmp_path, open_page):
    cli = played(tmp_path, "dicepool", "party.csv", "evening.txt")
    pages = handouts(cli, "Ignaz", "Konrad")
    page = open_page(pages["Ignaz Hölzl"], **PHONE)
    assert page.inner_text(".gauge h2") == "Your willpower: 1 of 2"
    assert page.locator("tr", has_text="Mechanik").locator(".full").count() == 4
    assert "prices everything aloud" in page.inner_text("main")
    assert verdict(page) == "ok" and not scrolls_sideways(page)
    assert "Health: -1 die" in open_page(pages["Konrad Süß"]).inner_text(".gauge")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_it_prints_on_one_side(cli, open_page, paper):
    dealt(cli, "Ada")
    pdf = open_page(handouts(cli, "Ada")["Ada"], color_scheme="dark").pdf(format=paper)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 1


def test_users_text_stays_text(cli, open_page):
    cli("init --rules dicepool", HOSTILE[1])
    for name in HOSTILE:
        cli("character add", name, "--player", f"{HOSTILE[0]}\x1b[2J")
    [path] = handouts(cli, "--all").values()
    page = open_page(path, **PHONE)
    assert page.text_content("h1") == " and ".join(HOSTILE)
    assert f"{HOSTILE[0]}\\x1b[2J" in page.text_content(".private")
    assert verdict(page) == "ok" and not scrolls_sideways(page)
    assert page.evaluate("[window.ran, document.images.length]") == [None, 0]


def test_file_names_are_safe_distinct_and_private(cli):
    dealt(cli, "../up", "up", "NUL", "李", "王", "'Zoë d’Arc'", "x" * 80)
    paths = list(handouts(cli, "--all").values())
    assert sorted((cli.folder / "out").iterdir()) == sorted(paths) and len(paths) == 7
    assert all(re.fullmatch(r"[a-z][a-z0-9-]{0,60}-\d+\.html", path.name) for path in paths)
    assert Path(paths[5]).name == "zoe-darc-6.html"
    if os.name == "posix":
        assert {stat.S_IMODE(path.stat().st_mode) for path in paths} == {0o600}


def test_mistakes_write_nothing(cli):
    cli("init Ball --rules falkenstein")
    assert cli.fails(3, "handout --all --out out")["code"] == "no-players"
    cli("character add Ada")
    assert cli.fails(2, "handout --out out")["code"] == "usage"
    assert cli.fails(2, "handout Ada --all --out out")["code"] == "usage"
    assert cli.fails(3, "handout Ada Nobody --out out")["code"] == "unknown-character"
    assert cli.fails(2, "handout Ada --out campaign.ledger")["code"] == "file-error"
    cli("init Other --rules dicepool --ledger other.ledger --key other.pem")
    assert cli.fails(2, "handout Ada --out out --key other.pem")["code"] == "wrong-key"
    assert not (cli.folder / "out").exists()
