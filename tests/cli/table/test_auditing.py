"""Looking back from the console, a phone and the report, held against the command line."""

import pytest

from cli.web.table import auditing
from tests.cli.table.test_console_page import CARDS, DICE, MARKUP, expect, room  # noqa: F401
from tests.cli.web.conftest import browser  # noqa: F401
from tests.support.phones import Denied

from tests.cli.table.player_page import PlayerPage  # isort: skip

NIGHT = [
    f"challenge Ada Charm --difficulty 9 --reported QC --purpose 'Zoë’s {MARKUP}'",
    "challenge Ada Courage --difficulty 9 --reported 10H",
    "challenge Bob Charm --difficulty 9 --reported QH --private --purpose bribe",
    "rule last 'The cook talks.'",
    "tell last Ada",
]
WILLPOWER = [
    "roll Ada Wits --reported 1,2,3",
    "willpower spend Ada",
    "void last --reason slip",
    "willpower sleep Ada --hours 8",
    "willpower spend Ada",
    "session close",
    "session open",
    "character set Ada Willpower=4",
]


def logged(host, *options):
    return [entry["entry"] for entry in host("log", *options)["entries"]]


def expect_entries(rows, seqs):
    """In any order."""
    expect(rows).to_have_count(len(seqs))
    for seq in seqs:
        expect(rows.filter(has_text=f"#{seq}")).to_have_count(1)


def test_the_console_searches_the_whole_log_but_secrets_only_while_shown(room, monkeypatch):  # noqa: F811
    monkeypatch.setattr(auditing, "TURN", 4)
    monkeypatch.setattr(auditing, "PAGE", 2)
    gm = room.open(*CARDS, *NIGHT).console()
    pane = gm.go("Log")
    pane.get_by_label("Search").fill("queen")
    expect(pane).to_contain_text("No entry matches")
    gm.secrets(True)
    expect_entries(gm.entries, queens := logged(room.host, "--gm", "--card", "queen"))
    assert len(queens) == 2
    gm.entries.last.get_by_role("button").press("Enter")
    expect(gm.drawer.get_by_role("button", name="Give a ruling")).to_be_visible()
    gm.close()
    gm.secrets(False)
    assert "bribe" not in gm.page.content()

    pane.get_by_label("Search").fill("joins")
    expect_entries(gm.entries, [3, 2])
    gm.press("Earlier matches")
    expect_entries(gm.entries, [1])
    pane.get_by_label("To", exact=True).fill("2020-01-01")
    expect(pane).to_contain_text("No entry matches")

    gm.press("Write a recap", gm.go("More"))
    expect(gm.drawer.locator("pre")).to_have_text(room.host.text("recap --session 1"))


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("search", {"secrets": True}),
        ("statement", {"name": "Bob"}),
        ("recap", {"session": 1}),
        ("cards", {"name": "Loot.txt", "file": "R29sZA=="}),
    ],
)
def test_only_a_gm_may_use_these_routes(room, route, body):  # noqa: F811
    table = room.open(*DICE).table
    with pytest.raises(Denied) as denied:
        table.enter(table.invite("Ada")).call(route, **body)
    assert denied.value.code == "not-allowed"


def test_a_phone_searches_her_history_and_shows_what_she_was_told(room):  # noqa: F811
    ada = PlayerPage(room.open(*CARDS, *NIGHT).page()).join(room.table.invite("Ada"))
    ada.go("History")
    rows, search = ada.page.locator(".history summary"), ada.page.get_by_label("Search")
    expect(rows.filter(has_text="A note for you")).to_contain_text("The cook talks.")
    for words in ("queen", "zoe's QC", "ten of hearts"):
        search.fill(words)
        expect_entries(rows, hers := logged(room.host, "--as", "Ada", "--search", words))
        assert len(hers) == 1
    search.fill("bribe")
    expect(ada.page.get_by_text("Nothing matches.")).to_be_visible()


def test_phone_console_and_command_agree_on_a_willpower_statement(room, monkeypatch):  # noqa: F811
    monkeypatch.setattr(auditing, "TURN", 4)
    told = room.open(*DICE, *WILLPOWER).host("show willpower Ada")
    lines = sorted(told["changes"] + told["unchanged"], key=lambda line: -line["entry"])
    assert [line["change"] for line in lines] == [2, -1, 0, 1, -1, 2]
    changes, left = ["+2", "−1", "0", "+1", "−1", "+2"], [str(n["willpower"]) for n in lines]

    ada = PlayerPage(room.page()).join(room.table.invite("Ada"))
    ada.press("Every change of willpower")
    expect(ada.drawer.locator("td:nth-child(2)")).to_have_text(changes[:1])
    ada.press("Fetch the earlier nights")
    gm = room.console()
    gm.press("Ada", gm.go("Players"))
    gm.press("Willpower statement")
    for drawer in (ada.drawer, gm.drawer):
        expect(drawer.locator("td:nth-child(2)")).to_have_text(changes)
        expect(drawer.locator("td:nth-child(3)")).to_have_text(left)
    expect(ada.drawer).to_contain_text("The GM wrote your sheet, with a rating of 2")


def test_the_report_finds_what_the_command_finds_and_gives_local_times(cli, browser):  # noqa: F811
    for line in (*CARDS, *NIGHT, "report ada.html --as Ada"):
        cli(line)
    with browser.new_context(timezone_id="Asia/Tokyo", locale="en-GB") as context:
        page = context.new_page()
        page.goto((cli.folder / "ada.html").as_uri())
        expect(page.locator("#when")).to_contain_text("GMT+9")
        for words in ("queen", "ZOE's qc", "ten of hearts", "bribe", "cook", "harm", "(.*", "#2"):
            page.get_by_label("Search").fill(words)
            found = logged(cli, "--as", "Ada", "--search", words)
            expect(page.locator("#log .seq")).to_have_text([f"#{seq}" for seq in found])
        page.get_by_label("Search").fill("ada")
        page.get_by_label("From").fill("2020-01-01")
        expect(page.locator("#log .seq").first).to_have_text("#1")
        page.get_by_label("To", exact=True).fill("2020-01-02")
        expect(page.locator("#log .seq")).to_have_count(0)
