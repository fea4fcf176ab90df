"""The page, used as a player would."""

import json

import pytest
from playwright.sync_api import expect

from cli.web.pages import checker
from ledger import moves as m
from ledger.log.keys import fingerprint
from tests.cli.web import verifier_games as games
from tests.cli.web.verifier_page import Verifier, enter, receipt_before
from tests.support import FIXTURES, Cli
from tests.support.tables import table

HOSTILE = "<img src=x onerror=alert(1)></script><b>"


@pytest.fixture(scope="module")
def cards(tmp_path_factory):
    return games.play(tmp_path_factory.mktemp("cards"), "falkenstein", games.CARDS)


@pytest.fixture(scope="module")
def dice(tmp_path_factory):
    return games.play(tmp_path_factory.mktemp("dice"), "dicepool", games.DICE)


def data_block(text):
    escaped = json.dumps(text).replace("<", "\\u003c")
    return f'<script type="application/json" id="fairdeal-data">{escaped}</script>'


def test_the_command_needs_no_ledger_or_key_and_always_writes_the_same_page(cli, standalone):
    assert cli("verifier --out page.html") == {"file": "page.html"}
    assert [path.name for path in cli.folder.iterdir()] == ["page.html"]
    assert (cli.folder / "page.html").read_bytes() == standalone.read_bytes()
    assert cli.fails(2, "verifier")["code"] == "usage"


def test_the_script_and_style_can_stand_inside_a_page():
    for text in (checker.script(), checker.style()):
        assert not any(bad in text.lower() for bad in ("<script", "</script", "</style", "<!--"))


def test_a_dropped_export_passes_and_the_page_says_what_it_left_unchecked(verifier, cards):
    assert verifier.drop(cards) == "ok"
    assert "“Winter Ball”" in verifier.text
    headline = verifier.page.locator(".fd-banner").inner_text()
    assert "Not checked: 8 results that rest on something still hidden" in headline
    assert "10 unconfirmed" in verifier.text


def test_the_headline_lists_only_what_was_left_out(verifier, tmp_path):
    plain = games.play(tmp_path, "dicepool", "character add Ada\nsession open")
    headline = verifier.page.locator(".fd-banner")
    for path, left_out in [
        (plain, None),
        (FIXTURES / "rigged" / "slots-taken-by-npcs.jsonl", "whether the GM steered your draws"),
        (FIXTURES / "format-1" / "keyed-dicepool.jsonl", "what was sent in secret to a player"),
        (FIXTURES / "format-1" / "dicepool.proof.json", "whether the game's rules were kept"),
    ]:
        assert verifier.choose(path) == "ok"
        _, _, listed = headline.inner_text().partition("Not checked:")
        assert left_out in listed if left_out else not listed


def test_an_unknown_game_is_neither_passed_nor_accused(verifier, dice, tmp_path):
    for change in ({"rules": "chess"}, {"version": 99}):
        host = games.host_of(dice)
        host.body(0).update(change)
        assert verifier.choose(host.write(tmp_path / "chess.jsonl")) == "unchecked"
        assert "Not checked: this page does not know that game" in verifier.text


def own_verdict(page):
    page.wait_for_selector("#check[data-state]:not([data-state=checking])", state="attached")
    return page.locator("#verdict").inner_text(), page.locator("#check").text_content()


def test_a_report_of_a_failing_export_gets_no_tick(open_page, verifier, cli):
    cli.run("--ledger", FIXTURES / "forged" / "false-total.jsonl", "report", "report.html")
    page = open_page(cli.folder / "report.html")
    assert "fails verification at #7" in page.get_by_role("alert").first.inner_text()
    mark, text = own_verdict(page)
    assert (mark, "At entry #7: The GM gave a total" in text) == ("failed", True)
    assert verifier.drop(cli.folder / "report.html") == "failed"


def test_a_report_gets_no_tick_for_a_fault_that_took_a_key_to_find(open_page, cli, dice):
    host = games.host_of(dice)
    envelope = next(e["body"]["envelopes"][-1] for e in host.entries if "envelopes" in e["body"])
    envelope["box"] = "A" * 8 + envelope["box"][8:]
    cli.key.write_bytes(host.key.to_pem())
    host.write(cli.folder / "log.jsonl")
    cli("--ledger log.jsonl report report.html --gm")
    mark, text = own_verdict(open_page(cli.folder / "report.html"))
    assert (mark, "An envelope for this key is missing" in text) == ("failed", True)


def test_a_chosen_forgery_fails_at_its_entry_and_leaves_nothing_of_the_last_file(verifier, dice):
    assert verifier.choose(dice) == "ok"
    assert verifier.choose(FIXTURES / "forged" / "changed-die.jsonl") == "failed"
    assert "At entry #5: The log shows the dice" in verifier.text
    assert "The GM's own key signed this" in verifier.text
    assert "Winter Ball" not in verifier.text
    assert "✓" not in verifier.text


def test_damage_is_not_blamed_on_the_gm(verifier):
    assert verifier.choose(FIXTURES / "forged" / "edited-line.jsonl") == "failed"
    assert "can be damaged on its way" in verifier.text


def test_a_report_and_a_handout_can_be_dropped(verifier, cards):
    host = Cli(cards.parent)
    host("report report.html")
    host("handout Rupert --out handouts")
    for page in (host.folder / "report.html", *(host.folder / "handouts").iterdir()):
        assert verifier.drop(page) == "ok"


def test_what_is_no_log_is_neither_passed_nor_called_a_forgery(verifier, dice, standalone):
    for path in (FIXTURES / "party.csv", dice.parent / "campaign.ledger", standalone):
        assert verifier.drop(path) == "unchecked"
        assert "Nothing was checked" in verifier.text


def test_a_fork_file_says_that_the_gm_kept_two_logs(verifier):
    assert verifier.drop(FIXTURES / "format-1" / "fork.json") == "failed"
    assert "The GM kept two different logs" in verifier.text


def test_receipts_by_keyboard(verifier, dice):
    verifier.choose(dice)
    verifier.enter(opening="4-abc")
    expect(verifier.page.get_by_role("alert")).to_contain_text("is not a receipt")
    assert verifier.state() == "ok"
    verifier.enter(opening="4-" + "0" * 32)
    expect(verifier.panel).to_have_attribute("data-state", "failed")
    verifier.enter(opening=receipt_before(dice, "fox"))
    expect(verifier.panel).to_contain_text("Your receipt matches")
    assert verifier.state() == "ok"


def test_a_later_shuffle_leads_to_its_receipt_and_a_mistyped_word_is_dropped(verifier, tmp_path):
    script = 'character add "Captain Rupert"\nsession open\ncut otter\ndraw Rupert\nshuffle\n'
    log = games.play(tmp_path, "falkenstein", f"{script}cut heron\ndraw Rupert\ndraw Rupert")
    opening, further = receipt_before(log, "otter"), receipt_before(log, "heron")
    verifier.choose(log)
    banner, first = verifier.page.locator(".fd-banner"), verifier.page.locator(".fd-opening")
    expect(first).to_have_text("Opening receipt")
    verifier.enter(opening=opening, name="rupert", word="oter")
    expect(verifier.panel).to_contain_text("does not have the word “oter”")
    for word in ("Otter", "heron"):  # The second has the wrong receipt, which can be put right.
        verifier.enter(opening=opening, name="rupert", word=word)
        expect(verifier.page.get_by_label("The cut word")).to_have_value("")
        expect(banner).to_contain_text("A further receipt is needed")
        expect(first).to_have_text("Further receipt")
        assert verifier.text.count(f"starts with {further.partition('-')[0]} or") == 1
        assert not {"✓", "✗"} & set(verifier.text)
    verifier.enter(opening=further, name="rupert", word="heron")
    expect(banner.locator("p").first).to_have_text(
        "For Captain Rupert, 3 draws are confirmed by your word."
    )
    assert "could foresee the results, and choose when to use them" in banner.inner_text()
    assert (verifier.state(), verifier.text.count("cut, confirmed")) == ("ok", 3)
    verifier.page.get_by_role("button", name="Forget").click()
    expect(verifier.panel).to_contain_text("3 unconfirmed")


def test_a_doubt_takes_away_every_tick_also_in_a_report(verifier, open_page, cli):
    log = FIXTURES / "rigged" / "worst-of-twenty-decks.jsonl"
    kept = {"opening": receipt_before(log, "otter"), "name": "Zoë", "word": "otter"}
    assert verifier.choose(log) == "ok"
    verifier.enter(**kept)
    expect(verifier.panel).to_have_attribute("data-state", "doubt")
    assert "For Zoë, no draw could be checked; 5 draws are in doubt." in verifier.text
    assert "At entry #26: The GM had 20 decks" in verifier.text
    assert "✓" not in verifier.text and not verifier.panel.locator(".fd-yes").count()
    cli("--ledger", log, "report", "report.html")
    page = open_page(cli.folder / "report.html")
    assert own_verdict(page)[0] == "passed"
    page.get_by_role("link", name="Check").click()
    enter(page, **kept)
    expect(page.locator("#verdict")).to_have_text("in doubt")


def test_a_fingerprint_gets_an_answer_and_only_what_was_checked_gets_a_tick(verifier, tmp_path):
    host, ada = table("dicepool", "Ada")
    host.play(m.Roll("Ada", dice=1, reported=[1]))
    for mark, said in [
        ("–", "no draw could be checked; 1 draw is only the GM's word."),
        ("✓", "1 draw is checked by your key; 1 draw is only the GM's word."),
    ]:
        verifier.choose(host.write(tmp_path / "log.jsonl"))
        verifier.enter(key=fingerprint(ada.key.public))
        expect(verifier.page.locator(".fd-answer")).to_have_text(f"For Ada, {said}")
        assert verifier.page.locator(".fd-mark").inner_text() == mark
        ada.approve(m.Roll("Ada", dice=2))


def test_a_player_can_look_up_her_dice(verifier, dice):
    verifier.choose(dice)
    verifier.page.get_by_role("combobox").select_option(label="Agathe")
    row = verifier.page.locator(".fd-draws li", has_text="read the cipher")
    [line] = [line for line in dice.read_bytes().splitlines() if b"read the cipher" in line]
    rolled = json.loads(line)["body"]["draw"]["dice"]
    assert row.locator(".fd-die").all_inner_texts() == list(map(str, rolled))
    assert "voided" in row.inner_text()


def test_a_proof_names_the_card_that_it_opens(verifier, cards):
    host = Cli(cards.parent)
    drawn = host("log --gm --type card.drawn --character Rupert")["entries"][0]
    rank, suit = drawn["fields"]["card"][:-1], drawn["fields"]["card"][-1]
    suits = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
    ranks = {"A": "ace", "J": "jack", "Q": "queen", "K": "king", "R": "red", "B": "black"}
    name = ranks.get(rank, rank) + (" joker" if suit == "J" else f" of {suits[suit]}")
    for file in ("card.json", "card.html"):
        host(f"prove {drawn['entry']} --out {file}")
        assert verifier.drop(host.folder / file) == "ok"
        assert verifier.page.locator(".fd-card").all_inner_texts() == [name]
        assert "Only the whole log shows" in verifier.text
    verifier.page.get_by_label("Receipt").fill(host("receipt")["receipt"])
    verifier.page.keyboard.press("Enter")
    expect(verifier.panel).to_contain_text("Your receipt matches")


def test_a_dropped_page_is_read_and_never_run(verifier, dice, tmp_path):
    block, page = data_block(dice.read_text(encoding="utf-8")), tmp_path / "report.html"
    start = f"<!doctype html><script>{checker.script()} window.ran = true</script>{HOSTILE}"
    page.write_text(start + block, encoding="utf-8")
    assert verifier.drop(page) == "ok"
    assert "not what the page displays" in verifier.text
    assert verifier.page.evaluate("window.ran") is None
    page.write_text(f"{start}<!-- {block} -->{block}", encoding="utf-8")
    assert verifier.drop(page) == "unchecked"


def test_hostile_names_stay_text_in_a_page_that_checks_itself(open_page, cli):
    cli("init --rules dicepool", HOSTILE)
    cli("character add", HOSTILE)
    cli("session open")
    receipt = cli("receipt")["receipt"]
    cli("cut otter")
    cli("roll --dice 2", HOSTILE, "--purpose", HOSTILE)
    cuts = json.dumps([{"name": HOSTILE, "word": "otter", "receipt": receipt}])
    mount = f"""Fairdeal.mount(document.getElementById("verifier"), {{
        text: JSON.parse(document.getElementById("fairdeal-data").textContent), cuts: {cuts} }})"""
    page = cli.folder / "page.html"
    page.write_text(
        f'<meta charset="utf-8"><div id="verifier"></div>{data_block(cli.text("export -"))}'
        f"<script>{checker.script()}" + mount.replace("<", "\\u003c") + "</script>",
        encoding="utf-8",
    )
    verifier = Verifier(open_page(page))
    assert verifier.state() == "ok"
    # The title, her answer and its heading, the choice of character and the purpose.
    assert verifier.panel.text_content().count(HOSTILE) == 5
    assert verifier.panel.locator("img, b, script").count() == 0
    assert "A page from the GM could lie about itself" in verifier.text


@pytest.mark.parametrize(
    "browser_fault",
    [
        "delete Crypto.prototype.subtle",
        "crypto.subtle.importKey = () => Promise.reject(new DOMException('', 'NotSupportedError'))",
        "crypto.subtle.verify = async () => true",
    ],
    ids=["no WebCrypto", "no Ed25519", "accepts anything"],
)
def test_a_browser_that_cannot_check_says_so(open_page, standalone, dice, browser_fault):
    verifier = Verifier(open_page(standalone, init_script=browser_fault))
    assert verifier.state() == verifier.drop(dice) == "unchecked"
    assert "Nothing was checked" in verifier.text
    assert verifier.caught(dice.read_bytes()) == [("no-webcrypto", None)]


def test_a_browser_that_refuses_an_empty_message_can_check(open_page, standalone, dice):
    like_webkit = """const verify = crypto.subtle.verify.bind(crypto.subtle);
        crypto.subtle.verify = async (...all) => all[3].length > 0 && verify(...all)"""
    assert Verifier(open_page(standalone, init_script=like_webkit)).choose(dice) == "ok"


def test_plain_http_is_named_as_the_cause(browser, standalone):
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.route("**/*", lambda route: route.fulfill(path=standalone))
        page.goto("http://table.test/verifier.html")
        verifier = Verifier(page)
        assert verifier.state() == "unchecked"
        assert "came over plain HTTP" in verifier.text
        assert "save it and open the saved file" in verifier.text


def test_without_scripts_the_page_says_that_nothing_was_checked(open_page, standalone):
    page = open_page(standalone, java_script_enabled=False)
    assert "Nothing was checked" in page.locator("main").inner_text()


def test_a_long_log_reports_progress_and_lets_the_page_run_between(verifier, tmp_path):
    script = "character add Ada\nsession open\n" + "roll Ada --dice 1\n" * 200
    text = games.play(tmp_path, "dicepool", script).read_text(encoding="utf-8")
    steps = verifier.page.evaluate(
        """async (text) => {
          const [steps, { port1, port2 }] = [[], new MessageChannel()];
          let turns = 0;
          port1.onmessage = () => turns++;
          const onProgress = (done, total) => {
            steps.push([done, total, turns]);
            port2.postMessage(null);
          };
          await Fairdeal.verify(text, { onProgress });
          return steps;
        }""",
        text,
    )
    assert len(steps) > 3
    assert steps[-1][:2] == [203, 203]
    assert steps[-1][2] > 1


def test_nothing_sticks_out_at_phone_width(open_page, standalone, cards):
    verifier = Verifier(open_page(standalone, viewport={"width": 320, "height": 640}))
    verifier.choose(cards)
    verifier.page.get_by_role("combobox").select_option(label="Rupert")
    assert verifier.page.evaluate("document.documentElement.scrollWidth") == 320
