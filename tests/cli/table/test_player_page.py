"""Each move of the player's page, in Chromium at a real table, held against the log."""

import json
import re
from contextlib import ExitStack

import pytest

from tests.cli.table.between import Between
from tests.cli.table.test_seat_dishonest import answer_falsely
from tests.cli.web.conftest import PATIENCE
from tests.support import FIXTURES, Cli
from tests.support.forged import set_dice
from tests.support.phones import running_table

expect = pytest.importorskip("playwright.sync_api").expect

from tests.cli.table.player_page import PlayerPage  # noqa: E402

MARKUP = "<img src=x onerror=alert(1)>"
JARGON = re.compile(r"\b(lane|link|seat|head|hash|nonce|slice)s?\b", re.IGNORECASE)
CARDS = ["Ada Charm=Good Stealth=Great", "Bob Charm=Great Perception=Good"]
DICE = [
    "Ada Wits=3 Occult=2 Curiosity=3 Willpower=2",
    "Bob Occult=1 Willpower=1",
    "Abbot Persuasion=3 --npc",
]


class Evening:
    def __init__(self, host, browser, stack):
        self.host, self.between, self.faults, self.fetched = host, Between(), [], []
        self.table = stack.enter_context(running_table(host, wrap=self.between))
        self._browser, self._stack = browser, stack

    def page(self):
        context = self._browser.new_context(viewport={"width": 360, "height": 700}, has_touch=True)
        self._stack.callback(context.close)
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("requestfinished", lambda request: self.fetched.append(request))
        return page

    def phone(self, *names, touch=False):
        return PlayerPage(self.page(), touch).join(self.table.invite(*names))

    def log(self, entry_type):
        return self.host("log --gm --type", entry_type)["entries"]

    def body(self, entry_type):
        """Of the latest such entry, as it was signed."""
        lines = map(json.loads, self.host.text("export -").splitlines())
        return [line for line in lines if line.get("type") == entry_type][-1]["body"]


@pytest.fixture
def evening(browser, tmp_path):
    with ExitStack() as stack:

        def start(rules, characters, *lines):
            host = Cli(tmp_path)
            host("init Ball --rules", rules)
            for line in (*(f"character add {sheet}" for sheet in characters), *lines):
                host(line)
            started = Evening(host, browser, stack)
            made.append(started)
            return started

        made = []
        yield start
        assert [fault for started in made for fault in started.faults] == []


def totals(phone):
    shown = phone.latest.locator(".total").all_text_contents()
    return [int(text.removeprefix("total ").replace("−", "-")) for text in shown]


def assert_plain(phone):
    """No tab has a word of the protocol, markup that came alive, or anything wider than a phone."""
    for tab in ("Sheet", "History", "More", "Table"):
        phone.go(tab)
        assert not JARGON.search(phone.page.inner_text("body").replace("Save my seat", ""))
        assert phone.page.locator("img").count() == 0
        assert phone.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_contest_at_a_table_of_25_takes_five_taps_and_two(evening):
    night = evening("falkenstein", [], f"character import {FIXTURES / 'roster.csv'}")
    night.host("character rename Rupert", MARKUP)
    zoe, rupert = night.phone("Zoë", touch=True), night.phone(MARKUP, touch=True)
    night.host("session open")
    night.host("deal --uncut")
    hand, his = zoe.hand(), rupert.hand()
    zoe.taps = rupert.taps = 0

    zoe.challenge(MARKUP, "Stealth", "Perception", hand[:1], private=True)
    expect(rupert.call).to_contain_text("Zoë d’Arc challenges you with Stealth, in private")
    rupert.answer("draw")

    assert (zoe.taps, rupert.taps) == (5, 2)
    assert zoe.hand(3) == hand[1:] and rupert.hand() == his
    [answer] = night.log("challenge.answered")
    assert answer["grade"] == "joint"
    fields = answer["fields"]
    won = fields["outcome"] in ("success", "overwhelming")
    for phone, own, wins in ((zoe, "cards", won), (rupert, "defence_cards", not won)):
        stamp = "You win" if wins else "You lose"
        expect(phone.latest).to_contain_text("push" if fields["outcome"] == "push" else stamp)
        assert totals(phone) == [fields["total"], fields["difficulty"]]
        cards = phone.latest.locator("[data-card]")
        assert cards.get_attribute("data-card") == fields[own][0]
        expect(phone.latest.locator(".label")).to_have_text("The GM’s word")
    expect(zoe.latest).to_contain_text(f"You challenged {MARKUP}")
    zoe.touch = False
    assert_plain(zoe)


@pytest.mark.smoke
def test_a_roll_with_all_its_parts_then_willpower_and_a_persuasion(evening):
    night = evening("dicepool", DICE, "harm Ada --health 1")
    night.host("check extended --who Ada --target 30 --rolls-total 3")
    ada = night.phone("Ada")
    parts = {"virtue": "Curiosity", "helpers": [("Bob", "Occult")]}
    ada.begin_roll("Wits", "Occult", **parts, in_check=True, purpose=MARKUP)
    expect(ada.drawer.locator(".odds")).to_contain_text("96% barely")  # 1 − (2/3)^8
    ada.commit(ada.drawer)
    rolled = night.body("dice.rolled")["result"]
    assert ada.dice() == rolled["dice"] and len(rolled["dice"]) == 8
    expect(ada.latest.locator(".label")).to_have_text("Checked")
    expect(ada.latest.locator(".purpose")).to_have_text(f"“{MARKUP}”")
    expect(ada.page.locator(".check")).to_contain_text(f"{rolled['successes']} of 30 successes")

    ada.roll("Wits", virtue="Curiosity", against=True)
    ada.spend_willpower()
    expect(ada.latest.locator(".stamp")).to_have_text("barely")

    night.host("check persuade Ada --by Abbot --rolls 1")
    night.host("roll Abbot Persuasion --check last --reported 5,6,6")
    expect(ada.call).to_contain_text("You would be convinced")
    ada.resist(1)
    expect(ada.latest.locator(".stamp")).to_have_text("resisted")
    expect(ada.page.locator("#condition")).to_contain_text("Willpower 0 of 2")
    assert_plain(ada)


def test_a_wait_spares_her_typing_and_takes_no_tap_meant_for_something_else(evening):
    night = evening("falkenstein", CARDS)
    ada = night.phone("Ada")
    ada.begin_challenge("Bob", "Charm", "Courage")
    ada.choose("stand", ada.drawer)
    ada.drawer.get_by_label("What for?").press_sequentially("half a")
    night.host("challenge Ada Stealth --difficulty 9")
    expect(ada.drawer.locator(".nudge")).to_contain_text("The GM challenges you in Stealth")
    ada.page.keyboard.type(" word")
    ada.commit(ada.drawer)
    assert night.body("contest.opened")["command"]["purpose"] == "half a word"
    ada.answer("stand")

    # Notes, in the very moment that a call appears, which of its buttons a finger could hit.
    ada.page.evaluate("""() => new MutationObserver(() => {
      const buttons = [...document.querySelectorAll(".call button")];
      if (buttons.length) window.hit ??= buttons.map((button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      });
    }).observe(document.body, { childList: true, subtree: true })""")
    night.host("challenge Ada Charm --difficulty 9")
    expect(ada.call).to_be_visible()
    assert ada.page.evaluate("hit") == [False] * 3
    ada.touch = True
    ada.answer("draw")
    expect(ada.latest.locator(".label")).to_have_text("Checked")


def test_a_wait_comes_to_the_top_of_a_page_at_rest(evening):
    night = evening("falkenstein", CARDS)
    ada = night.phone("Ada")
    ada.go("History")
    ada.page.wait_for_timeout(2600)
    night.host("challenge Ada Charm --difficulty 9")
    expect(ada.call).to_be_in_viewport()
    expect(ada.page.locator("[aria-live]")).to_have_text("The GM challenges you in Charm")


def test_a_hand_that_her_phone_takes_does_not_call_her_however_slow_the_table(evening):
    night = evening("falkenstein", CARDS)
    ada = night.phone("Ada")
    night.host("session open")
    held = []
    ada.page.clock.install()
    ada.page.route("**/api/prepare", lambda route: held.append(route))
    with ada.page.expect_request("**/api/prepare"):
        night.host("deal --uncut")
    ada.page.clock.run_for(5000)
    assert ada.call.count() == 0
    ada.page.unroute("**/api/prepare")  # This lets the held call go on.
    ada.hand()


def test_she_approves_draws_once_told_their_stakes(evening):
    night = evening("falkenstein", [*CARDS, "Ghost --npc"], "session open")
    ada = night.phone("Ada")
    night.host("challenge Ada Charm --difficulty 9 --draw --private --purpose", MARKUP)
    expect(ada.call).to_contain_text(re.compile("Charm starts at 9.*whole fresh pack"))
    expect(ada.call.locator(".purpose")).to_have_text(f"“{MARKUP}”")
    expect(ada.call.locator("[data-commit]")).to_be_disabled()
    ada.approve()
    assert totals(ada) == [night.log("challenge.made")[0]["fields"]["total"]]

    night.host("draw Ada")
    expect(ada.call).to_contain_text(re.compile("“main”.*54 cards left, and others have taken 0"))
    night.host("draw Ghost --uncut")
    ada.press("I accept", ada.call)
    expect(ada.call).to_contain_text("53 cards left, and others have taken 1")
    night.host("draw Ghost --uncut")
    ada.tap(ada.call.locator("[data-commit]"))
    expect(ada.call).to_contain_text("The deck has changed since it was counted")
    expect(ada.call).to_contain_text("52 cards left, and others have taken 2")
    assert len(night.log("card.drawn")) == 2
    ada.commit(ada.call)
    assert len(night.log("card.drawn")) == 3


def test_she_cannot_accept_terms_that_have_yet_to_arrive(evening):
    night = evening("falkenstein", CARDS, "session open")
    ada, held = night.phone("Ada"), []
    ada.page.route("**/api/prepare", lambda route: held.append(route))
    night.host("challenge Ada Charm --difficulty 9 --draw")
    accept = ada.call.get_by_role("button", name="I accept")
    expect(accept).to_be_visible()
    assert accept.is_disabled()
    ada.page.unroute("**/api/prepare")
    ada.approve()
    assert totals(ada) == [night.log("challenge.made")[0]["fields"]["total"]]


def test_she_banks_a_card_and_her_actions_outlast_a_reload(evening):
    night = evening("falkenstein", CARDS)
    ada = night.phone("Ada")
    night.host("session open")
    night.host("deal --uncut")
    card = ada.hand()[2]
    ada.bank(card)
    night.host("session close")
    expect(ada.page.locator("#actions [data-card]")).to_have_attribute("data-card", card)

    ada.write_actions("x" * 81 + "\nmore" * 19, "on the first")
    expect(ada.drawer).to_contain_text("21 of 20 lines: 1 too many")
    expect(ada.drawer.locator("[data-commit]")).to_be_disabled()
    ada.drawer.get_by_label("What you do").fill(f"\n{MARKUP}  \nSleep.\n")
    ada.page.reload()
    ada.press("Write my actions")
    expect(ada.drawer).to_contain_text("2 of 20 lines")
    ada.commit(ada.drawer)
    fields = night.log("actions.submitted")[0]["fields"]
    assert (fields["actions"], fields["card_use"]) == (f"{MARKUP}\nSleep.", "on the first")
    expect(ada.page.locator("#actions")).to_contain_text(MARKUP)
    assert_plain(ada)


def test_one_phone_plays_two_characters_from_one_hand(evening):
    night = evening("falkenstein", ["Ada Charm=Good --player P", "Eve Charm=Poor --player P"])
    both = night.phone("Ada")
    night.host("session open")
    night.host("deal --uncut")
    hand = both.hand()
    both.play_as("Eve")
    both.challenge("Ada", "Charm", "Charm", "draw", private=True)
    expect(both.call).to_contain_text("Eve challenges Ada with Charm")
    both.answer(hand[:2])
    assert both.hand(2) == hand[2:]
    fields = night.log("challenge.answered")[0]["fields"]
    assert totals(both) == [fields["total"], fields["difficulty"]]


def test_offline_a_move_waits_in_sight_and_shows_no_result(evening):
    night = evening("dicepool", DICE)
    ada = night.phone("Ada")
    ada.page.context.set_offline(True)
    ada.roll("Wits")
    expect(ada.outbox).to_contain_text("Roll Wits")
    expect(ada.status).to_contain_text("Offline")
    expect(ada.latest).to_have_count(0)
    ada.page.context.set_offline(False)
    expect(ada.latest).to_contain_text("You rolled Wits")
    expect(ada.outbox).to_have_count(0)
    assert len(night.log("dice.rolled")) == 1


def test_a_void_is_a_banner_until_dismissed_and_her_files_are_saved(evening, tmp_path):
    night = evening("dicepool", DICE)
    ada = night.phone("Ada")
    night.host("roll Ada Wits Occult")
    expect(ada.call).to_contain_text("5 dice: Wits 3, Occult +2")
    ada.approve()
    night.host("void last --reason", MARKUP)
    expect(ada.banners).to_have_count(1)
    ada.page.reload()
    ada.press("Dismiss", ada.banners)
    expect(ada.banners).to_have_count(0)
    ada.go("History")
    expect(ada.page.locator(".history li", has_text="Taken back")).to_contain_text(
        "You rolled Wits"
    )
    assert_plain(ada)

    night.table.console().call("publish")
    ada.go("More")
    expect(ada.page.locator("#published")).to_contain_text("That takes in all of your results")
    assert ada.save("seat", tmp_path).stat().st_size
    assert Cli(tmp_path / "stranger").run("verify", ada.save("evidence", tmp_path)).code == 0


def test_the_tables_sentences_decide_nothing_and_forged_dice_are_not_shown(evening):
    night = evening("dicepool", DICE)
    lie = "Ada rolls a stunning success."
    for route in ("slice", "prepare", "requests"):
        night.between.edit(
            route, lambda said: said.update(sentences=dict.fromkeys(said["sentences"], lie))
        )
    ada = night.phone("Ada")
    ada.roll("Wits")
    expect(ada.latest.locator(".stamp")).to_have_text(
        night.body("dice.rolled")["result"]["outcome"]
    )
    expect(ada.latest).not_to_contain_text(lie)
    ada.go("History")
    expect(ada.page.locator(".telling").first).to_contain_text(f"unchecked: {lie}")

    def turn_over(host):
        set_dice(host.body(), [7 - face for face in host.body()["draw"]["dice"]])

    answer_falsely(night, turn_over)
    ada.go("Table")
    ada.roll("Occult")
    expect(ada.latest.locator(".label")).to_have_text("False")
    expect(ada.page.locator(".banner.alarm")).to_contain_text("Save my evidence")
    assert ada.dice() == []


@pytest.mark.parametrize(
    ("rules", "characters"), [("falkenstein", CARDS), ("dicepool", DICE), ("freeform", ["Ada"])]
)
def test_a_first_load_is_under_300_kb(evening, rules, characters):
    night = evening(rules, characters)
    night.phone("Ada")
    sizes = [request.sizes() for request in night.fetched if request.method == "GET"]
    total = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    assert 50_000 < total < 300_000


def test_a_roll_beside_her_check_is_pointed_out(evening):
    night = evening("dicepool", DICE)
    ada = night.phone("Ada")
    check = night.host("check extended --who Ada --target 9 --rolls-each 2 --purpose lock")["entry"]
    expect(ada.page.get_by_role("button", name="Roll in this check")).to_be_visible()
    ada.press("Roll dice")
    expect(ada.drawer.get_by_role("alert")).to_contain_text("“lock” waits for your roll")
    ada.press("Roll in the check instead", ada.drawer)
    expect(ada.drawer.get_by_role("alert")).to_have_count(0)
    ada.tap(ada.drawer.locator(".trait[data-key='Wits']"))
    ada.commit(ada.drawer)
    expect(ada.drawer).to_be_hidden()
    assert night.body("dice.rolled")["command"]["check"] == check
