"""The GM's console, in Chromium at a real table, held against the log."""

import re
from contextlib import ExitStack

import pytest

from tests.cli.web.conftest import PATIENCE, browser  # noqa: F401
from tests.support import FIXTURES, Cli
from tests.support.phones import Denied, running_table

expect = pytest.importorskip("playwright.sync_api").expect

from tests.cli.table.console_page import ConsolePage  # noqa: E402
from tests.cli.table.player_page import PlayerPage  # noqa: E402

MARKUP = "<img src=x onerror=alert(1)>"
CARDS = [
    "init Ball --rules falkenstein",
    "character add Ada Charm=Exceptional",
    "character add Bob",
    "character add Guard --npc",
    "session open",
    "cut otter",
]
DICE = [
    "init Manor --rules dicepool",
    "character add Ada Wits=3 Curiosity=3 Willpower=2 Quirk=hums",
    "character add Bob Occult=1 Greed=3 Willpower=3 Quirk=counts",
    "character add Abbot Persuasion=3 --npc",
    "session open",
    "cut otter",
]


class Room:
    def __init__(self, chromium, stack, host):
        self.host, self.table, self.faults = host, None, []
        self._chromium, self._stack = chromium, stack

    def open(self, *lines):
        for line in lines:
            self.host(line)
        self.table = self._stack.enter_context(running_table(self.host))
        return self

    def page(self, width=360):
        context = self._chromium.new_context(viewport={"width": width, "height": 740})
        self._stack.callback(context.close)
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        return page

    def console(self, width=360):
        return ConsolePage(self.page(width)).join(self.table.gm_url)

    def last(self, entry_type):
        return self.host("log --gm --type", entry_type)["entries"][-1]


@pytest.fixture
def room(browser, tmp_path):  # noqa: F811
    with ExitStack() as stack:
        room = Room(browser, stack, Cli(tmp_path))
        yield room
        assert room.faults == []


def in_the_page(gm):
    """Its markup, and what is typed into it."""
    typed = "[...document.querySelectorAll('input, textarea, select')].map((one) => one.value)"
    return gm.page.content() + " ".join(gm.page.evaluate(typed))


@pytest.mark.smoke
def test_from_an_empty_folder_to_the_first_deal(room, tmp_path):
    table = room.open().table
    gm = ConsolePage(room.page()).start(table.gm_url, MARKUP, "Castle Falkenstein")
    roster = tmp_path / "roster.csv"
    roster.write_text(f"Name,Charm\nAda,Good\n{MARKUP},Great\n")
    gm.take_roster(roster)
    ada = table.enter(gm.invite("Ada"))
    gm.act("Open the night")
    gm.act("Cut", {"Then ask that player for a word": "otter"})
    gm.act("Deal")
    expect(gm.queue).to_contain_text(["Ada has to approve a Fortune hand"])
    ada.follow()
    ada.play("Approve", entry=ada.latest("draw.asked")["seq"])
    expect(gm.queue).to_have_count(0)
    dealt = room.host("log --type hand")["entries"]
    assert {one["characters"][0]: one["grade"] for one in dealt} == {"Ada": "joint", MARKUP: "cut"}

    gm.act("Challenge", {"Who": MARKUP, "Ability": "Charm", "Purpose": MARKUP}, "Good", "Stand")
    expect(gm.latest).to_contain_text(f"{MARKUP} stands on Charm (“{MARKUP}”): 12, a success.")
    for pane in ("Now", "Players", "Log", "More"):
        expect(gm.go(pane)).to_be_visible()
        assert gm.page.evaluate("document.documentElement.scrollWidth") == 360
    assert gm.page.locator("img").count() == 0


def test_secrets_leave_the_page_at_a_touch_and_a_form_outlasts_it_all(room):
    private = "challenge Ada Charm --difficulty 86420 --stand --private --purpose poison"
    gm = room.open(*CARDS, "deal", private).console(1300)
    secrets = re.compile(r"data-card|poison|fumble|\b86420\b|\b97531\b|\(15\)")
    assert not secrets.search(in_the_page(gm))
    gm.press("Challenge", gm.page.locator("#quick"))
    gm.secrets(True)
    expect(gm.queue).to_contain_text(["fumble"])
    gm.fill({"Who": "Ada", "Ability": "Charm", "Difficulty as a number": 97531}, "Stand")
    assert len(set(secrets.findall(in_the_page(gm)))) == 6

    gm.field("Purpose").press_sequentially("win the")
    room.host("character rename Ada Adela")
    expect(gm.field("Who")).to_contain_text("Adela")
    gm.page.keyboard.type(" duke")

    gm.page.context.set_offline(True)
    gm.secrets(False)
    assert not secrets.search(in_the_page(gm))
    gm.page.context.set_offline(False)
    room.host("character add Eve")
    expect(gm.field("Who")).to_contain_text("Eve")
    gm.confirm()
    made = room.last("challenge")["fields"]
    assert (made["name"], made["difficulty"], made["purpose"]) == ("Adela", 97531, "win the duke")


def test_an_npcs_roll_borrows_a_connected_phone_and_errors_name_no_command(room):
    gm = room.open(*DICE).console()
    PlayerPage(room.page()).join(room.table.invite("Ada"))
    expect(gm.night).to_contain_text("1 of 1 connected")
    gm.act("Check", "Persuasion", {"Persuader": "Abbot", "Persuades": "Ada"})
    gm.waiting("persuasion", "Roll")
    gm.fill({"Trait": "Persuasion"})
    expect(gm.drawer).to_contain_text("3 dice 70% for a success")
    gm.confirm()
    expect(gm.latest).to_contain_text("grade: joint")
    rolled = room.last("dice")["fields"]
    assert (rolled["opponent"], rolled["check"]) == ("Ada", room.last("check")["entry"])

    gm.character("Bob", "Roll")
    gm.fill({"Trait": "Research"})
    gm.submit()
    expect(gm.trouble).to_have_text(
        "Research is no use without training, and Bob has none. "
        "You can allow it under “Virtues, helpers, real dice”."
    )


def test_the_queue_of_a_falkenstein_night_and_the_weeks_after(room):
    gm = room.open(*CARDS).console()
    room.table.phone("Ada")
    gm.act("Deal")
    gm.waiting("Fortune hand", "Go ahead")
    expect(gm.drawer).to_contain_text("gets a doubt")
    gm.confirm()
    assert room.last("hand")["characters"] == ["Ada"]

    sides = {"Who": "Guard", "Ability": "Fencing", "Against": "Bob", "Resists with": "Fencing"}
    gm.act("Contest", sides, "Stand")
    gm.waiting("contest", "Answer")
    gm.confirm("Stand")
    push = room.last("answered")["entry"]
    gm.entry(push, "Follow up")
    gm.confirm(
        {"Ability": "Charm", "Resists with": "Charm"}, "A real card", {"The real card": "QH"}
    )
    hand = room.host("show hands --gm")["hands"]["Bob"]
    gm.waiting("contest", "Answer")
    gm.fill("Pick cards", "Show secrets")
    gm.drawer.locator(".pickable button").last.press("Enter")
    gm.confirm()
    fields = room.last("answered")["fields"]
    assert (fields["follows"], fields["cards"], fields["defence_cards"]) == (
        push,
        ["QH"],
        hand[-1:],
    )
    gm.entry(room.last("answered")["entry"], "Redo")
    gm.confirm({"Resists with": "Stealth"})
    expect(gm.latest).to_contain_text("on Stealth")
    again = room.last("answered")["fields"]
    assert (again["resist"], again["cards"], again["defence_cards"]) == (
        "Stealth",
        ["QH"],
        hand[-1:],
    )
    gm.entry(room.last("answered")["entry"], "Void")
    gm.confirm({"Reason": "Bob was not there"})
    assert room.host("show hands --gm")["hands"]["Bob"].count(hand[-1]) == hand.count(hand[-1])

    gm.act("Challenge", {"Who": "Guard", "Ability": "Charm"}, "Poor")
    first = room.last("made")
    gm.entry(first["entry"], "Redo")
    gm.confirm({"Difficulty as a number": 99})
    redone = room.last("made")
    assert (redone["fields"]["redo"], redone["fields"]["cards"]) == (
        first["entry"],
        first["fields"]["cards"],
    )
    gm.waiting("fumble", "Give a ruling")
    gm.confirm({"What happens": "He trips."})
    assert f"#{redone['entry']}: “He trips.”" in room.last("ruling")["text"]
    gm.entry(redone["entry"], "Open its secrets")
    gm.confirm("Everyone", "Also any difficulty")
    assert room.host("log --type made")["entries"][-1]["fields"]["difficulty"] == 99

    gm.character("Bob", "Change the sheet")
    room.host("character set Bob Fencing=Great")
    gm.confirm({"Stealth": "Good"})
    traits = room.host("show sheets --gm")["sheets"][1]["traits"]
    assert (traits["Fencing"], traits["Stealth"]) == (12, 9)
    gm.character("Bob", "Bank a card")
    gm.confirm()
    gm.act("Close the night")
    gm.character("Bob", "Write actions")
    gm.confirm({"Actions": "Burgle the embassy.", "Use of the banked card": "On that."})
    gm.waiting("out-of-game", "Resolve")
    expect(gm.drawer).to_contain_text("Burgle the embassy.")
    gm.confirm({"Ability": "Stealth"}, "Great", "Shift in ranks, for care: more", "Use the banked")
    resolved = room.last("resolved")["fields"]
    assert (resolved["shift"], resolved["difficulty"], len(resolved["cards"])) == (1, 12, 1)
    gm.act("Random events")
    gm.waiting("Bob's random event", "Give a ruling")
    gm.confirm({"What happens": "A cousin dies."})
    assert "cousin" in room.last("ruling")["text"] and "cousin" not in room.host.text("log")
    gm.publish()
    expect(gm.done).to_contain_text(room.host("receipt")["receipt"])
    assert room.host("verify")["ok"]


def test_the_dice_pools_other_moves(room):
    gm = room.open(*DICE).console(1300)
    gm.act("Check", "Persuasion", {"Persuader": "Abbot", "Persuades": "Bob"})
    gm.waiting("persuasion", "Roll")
    gm.confirm({"Trait": "Persuasion"}, "Virtues", {"Real dice": "5 6 1"})
    gm.waiting("buy down", "Buy down")
    gm.confirm("Points of willpower: more", "Points of willpower: more")
    gm.waiting("stands at 0", "End")
    gm.confirm()
    gm.character("Bob", "Sleep")
    gm.confirm("Ada")
    assert len(room.host("log --type willpower.slept")["entries"]) == 2
    gm.act("Harm", {"Who": "Bob", "Purpose": "the fall"}, "Health: more")
    assert "(“the fall”)" in room.last("harm")["text"]
    pool = {"willpower": 2, "rating": 3, "health": 1, "psyche": 0}
    assert room.host("show pools")["pools"]["Bob"] == pool
    gm.act("Roll", {"Who": "Bob", "Trait": "Occult"})
    expect(gm.latest).to_contain_text("the pool is empty")
    gm.character("Bob", "Spend willpower")
    gm.confirm()
    assert room.host("show pools")["pools"]["Bob"]["willpower"] == 1
    gm.character("Bob", "Indulge")
    gm.confirm({"Virtue": "Greed", "Purpose": "the silver"}, "Points: more")
    assert "(“the silver”)" in room.last("willpower.indulged")["text"]
    assert room.host("show pools")["pools"]["Bob"]["willpower"] == 3

    helped = {"With a virtue": "Curiosity", "With a virtue: dice": 2, "Helper 1": "Bob"}
    gm.act(
        "Roll", {"Who": "Ada", "Trait": "Wits"}, "Virtues", helped, {"Helper 1’s skill": "Occult"}
    )
    first = room.last("dice")
    gm.entry(first["entry"], "Redo")
    gm.confirm("Modifier: less")
    assert room.last("dice")["fields"]["dice"] == first["fields"]["dice"][:5]
    gm.act("Check", "Chase", {"Quarry": "Ada"}, "Abbot")
    gm.act("Check", "Ada", "Bob", "For each")
    expect(gm.queue).to_contain_text(["chase stands", "0 of 6 rolls"])
    gm.character("Bob", "Roll")
    gm.fill({"Trait": "Occult"})
    gm.submit()
    expect(gm.drawer.get_by_role("alert")).to_contain_text("waits for a roll by Bob")
    expect(gm.drawer.locator("[data-key=submit]")).to_have_text("Roll anyway")


@pytest.mark.parametrize(
    ("way", "grade"),
    [({"Then ask that player for a word": "heron"}, "cut"), ("Go ahead uncut", "dealer")],
)
def test_a_draw_that_needs_a_cut_has_a_way_on(room, way, grade):
    gm = room.open(*CARDS, "character add Eve").console()
    gm.character("Eve", "Draw a card")
    gm.submit()
    expect(gm.drawer).to_contain_text(room.host("receipt")["receipt"])
    gm.confirm(way)
    assert [one["grade"] for one in room.host("log --type card")["entries"]] == [grade]


def test_two_gms_a_lost_phone_and_a_used_invitation(room):
    gm = room.open(*CARDS, "challenge Bob Charm --difficulty 5").console()
    gus = ConsolePage(room.page()).join(gm.invite_gm("Gus"))
    expect(gus.go("Players").get_by_role("button", name="Take a roster")).to_have_count(0)
    for one in (gm, gus):
        one.waiting("challenge", "Answer")
        one.fill("Stand")
    gus.confirm()
    expect(gm.drawer).to_contain_text("no longer waits")
    gm.submit()
    expect(gm.trouble).to_contain_text("Someone has settled it already.")
    gm.close()

    link = gm.invite("Ada")
    lost = room.table.enter(link)
    with pytest.raises(Denied):
        room.table.enter(link)
    for one in (gm, gus):
        expect(one.alerts).to_contain_text("Someone tried an invitation for Ada")
    gm.press("Dismiss", gm.alerts)
    expect(gm.alerts).to_be_hidden()
    expect(gm.place("Ada")).to_contain_text("connected")
    room.table.enter(gm.invite("Ada", again=True))
    with pytest.raises(Denied):
        lost.prepare("Cut", word="late")

    gus.secrets(True)
    gm.press("Dismiss: Gus", gm.go("More"))
    gm.confirm()
    expect(gus.page.locator("body")).to_contain_text("has been dismissed")
    expect(gus.page.locator(".place")).to_have_count(0)


def test_a_double_tap_confirms_nothing_and_a_move_made_offline_is_sent_once(room):
    gm = room.open(*CARDS).console()
    gm.page.clock.install()
    gm.page.clock.pause_at(gm.page.evaluate("Date.now()") / 1000 + 1)
    gm.press("Close the night")
    gm.drawer.locator("[data-key=submit]").click(force=True)
    expect(gm.drawer.locator("[data-key=submit]")).to_have_text("Close the night")
    gm.page.clock.resume()
    gm.close()

    gm.page.context.set_offline(True)
    room.host("character set Bob Charm=Good")
    expect(gm.status).to_contain_text("Offline")
    gm.act("Challenge", {"Who": "Bob", "Ability": "Charm"}, "Average", "Stand")
    expect(gm.alerts).to_contain_text("Set the challenge")
    gm.page.context.set_offline(False)
    expect(gm.latest).to_contain_text("Bob stands on Charm: 9")
    assert len(room.host("log --type challenge")["entries"]) == 1
    assert room.host("log --type closed")["entries"] == []


def test_invitations_for_a_whole_roster_are_shown_singly_and_printed(room):
    gm = room.open(CARDS[0], f"character import {FIXTURES / 'roster.csv'}").console()
    gm.press("Invite the players", gm.night)
    room.table.enter(gm.field("Link").input_value())
    expect(gm.drawer).to_contain_text("Zoë d’Arc has joined.")
    gm.fill("Next player")
    expect(gm.drawer.get_by_role("img")).to_have_accessible_name(re.compile("invites Gräfin"))
    gm.page.evaluate("() => { window.print = () => {}; }")
    gm.fill("Print all cards")
    gm.page.emulate_media(media="print")
    expect(gm.page.locator("#cards .qr:visible")).to_have_count(24)
    expect(gm.night).to_be_hidden()
