"""The report in Chromium. `open_page` fails a test on any console error or network request."""

from itertools import pairwise

import pytest

from tests.cli.web.pages import (
    HOSTILE,
    PHONE,
    cards_in,
    dealt,
    played,
    scrolls_sideways,
    verdict,
)

PLACES = """Object.fromEntries([...document.querySelectorAll(".place:not([hidden])")].map(p => [
    p.querySelector(".name").textContent,
    {
        cards: [...p.querySelectorAll("[data-card]")].map(card => card.dataset.card || null),
        chips: [p.querySelectorAll(".chip.full").length, p.querySelectorAll(".chip").length],
        harm: [...p.querySelectorAll(".harm")].map(tag => tag.textContent),
    },
]))"""


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    cli = played(tmp_path_factory.mktemp("night"), "falkenstein", "roster.csv", "night.txt")
    cli("report public.html")
    cli("report gm.html --gm")
    return cli


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    cli = played(tmp_path_factory.mktemp("evening"), "dicepool", "party.csv", "evening.txt")
    cli("report public.html")
    return cli


def at(page):
    return int(page.input_value("#goto"))


def listed(page, name):
    return [int(text[1:]) for text in page.locator(f"#{name} .seq").all_text_contents()]


def walk_forward(page):
    """Each entry that the focused slider stops at, from Home on."""
    page.keyboard.press("Home")
    seen = None
    while (seq := at(page)) != seen:
        yield (seen := seq)
        page.keyboard.press("ArrowRight")


def test_scrubbing_a_night_shows_what_show_shows(night, open_page):
    page = open_page(night.folder / "gm.html")
    entries = night("log --gm")["entries"]
    page.focus("#scrub")
    page.keyboard.press("End")
    last_deal = max(entry["entry"] for entry in entries if entry["type"] == "hand.dealt")
    for entry in reversed(entries[last_deal - 1 :]):
        seq = entry["entry"]
        assert (at(page), page.text_content("#text")) == (seq, entry["text"])
        if entry["type"] != "event.drawn" or entry is entries[-1]:
            held = {name: p["cards"] for name, p in page.evaluate(PLACES).items() if p["cards"]}
            assert held == night("show hands --gm --at", seq)["hands"]
            for name in ("outcomes", "pending"):
                shown = night(f"show {name} --gm --at", seq)[name]
                assert listed(page, name) == [item["entry"] for item in reversed(shown)]
        page.keyboard.press("ArrowLeft")


def test_scrubbing_an_evening_shows_what_show_shows(evening, open_page):
    page = open_page(evening.folder / "public.html")
    entries = evening("log")["entries"]
    page.focus("#scrub")
    for seq in walk_forward(page):
        places, pools = page.evaluate(PLACES), evening("show pools --at", seq)["pools"]
        assert places.keys() == pools.keys()
        for name, pool in pools.items():
            assert places[name]["chips"] == [pool["willpower"], pool["rating"]]
            harm = [f"{k.title()} -{pool[k]}" for k in ("health", "psyche") if pool[k]]
            assert places[name]["harm"] == harm
        outcomes = [o["outcome"] for o in reversed(evening("show outcomes --at", seq)["outcomes"])]
        assert page.locator("#outcomes .stamp").all_text_contents() == outcomes
        if dice := entries[seq]["fields"].get("dice"):
            drawn = page.locator("#scene .die").evaluate_all("all => all.map(d => +d.dataset.die)")
            assert drawn == dice
            assert page.locator("#scene .hit").count() == sum(die >= 5 for die in dice)
    assert seq == len(entries) - 1


@pytest.mark.parametrize(
    "game",
    [
        ("falkenstein", "roster.csv", "three-nights.txt"),
        ("dicepool", "party.csv", "long-evening.txt"),
    ],
)
def test_every_kind_of_entry_is_drawn(tmp_path, open_page, game):
    cli = played(tmp_path, *game)
    cli("report r.html")
    page = open_page(cli.folder / "r.html", **PHONE)
    page.click("#first")
    entries = cli("log")["entries"]
    drawn = page.evaluate(
        """size => Array.from({ length: size }, () => {
            const seen = ["text", "replay"].map(id => document.getElementById(id).textContent);
            const fits = document.documentElement.scrollWidth <= innerWidth;
            document.getElementById("next").click();
            return [seen[0], /undefined|null|NaN|`|\\[object/.test(seen[1]), fits];
        })""",
        len(entries),
    )
    assert drawn == [[entry["text"], False, True] for entry in entries]


def test_filters_work_by_keyboard(night, open_page):
    page = open_page(night.folder / "public.html")
    page.focus("#session")
    for key in ("End", "Tab", "ArrowDown"):
        page.keyboard.press(key)
    page.focus("#scrub")
    expected = night("log --session 1 --character Zoë")["entries"]
    assert list(walk_forward(page)) == [entry["entry"] for entry in expected]
    assert list(page.evaluate(PLACES)) == ["Zoë d’Arc"]
    page.focus("#log")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowDown")
    assert at(page) == expected[1]["entry"]
    assert page.text_content("#log [aria-selected=true] .what") == expected[1]["text"]


def test_a_card_comes_with_its_values(cli, open_page):
    dealt(cli, "Ada", "Bea", "Cy")
    shown = cli("show hands --gm")
    cli("report r.html --gm")
    page = open_page(cli.folder / "r.html")
    worth = [shown["values"][code] for hand in shown["hands"].values() for code in hand]
    expected = ["/".join(map(str, dict.fromkeys(w.values()))) for w in worth]
    assert page.locator("#places .worth").all_text_contents() == expected


def test_a_second_character_is_shown_with_the_players_hand(cli, open_page):
    dealt(cli, "Ada --player Kim", "Bea --player Kim", "Cy")
    cli("report r.html --as Bea")
    page = open_page(cli.folder / "r.html")
    page.select_option("#character", label="Bea")
    assert list(page.evaluate(PLACES)) == ["Ada", "Bea"]
    page.select_option("#character", "")
    page.click("#last")
    assert page.inner_text(".empty") == "one hand with Ada"
    assert page.evaluate(PLACES)["Ada"]["cards"] == cli("show hands --as Bea")["hands"]["Ada"]


def test_a_public_page_opens_on_the_last_result_and_explains_it(night, open_page):
    page = open_page(night.folder / "public.html")
    assert page.text_content("#badges .stamp") == "fumble"
    assert set(cards_in(page.locator("#places"))) == {None}
    sections = night("explain", at(page))["sections"]
    sentences = [s.replace("`", "") for section in sections for s in section["sentences"]]
    assert page.locator("#why p").all_text_contents() == sentences
    assert page.locator("#log .entry").count() < 15
    page.locator("#outcomes li", has_text="force the gate").get_by_role("button").click()
    assert page.locator("#scene .total").all_text_contents() == ["12", "12"]
    assert verdict(page) == "ok"
    assert page.text_content("#verdict") == "passed"


def test_a_changed_log_fails_in_plain_sight(evening, open_page, tmp_path):
    html = (evening.folder / "public.html").read_text("utf-8")
    (tmp_path / "r.html").write_text(html.replace("lantern", "lanterm"), "utf-8")
    page = open_page(tmp_path / "r.html")
    assert verdict(page) == "failed"
    assert page.inner_text("#verdict") == "failed"


def test_the_luck_tab_has_what_luck_says(evening, open_page):
    page = open_page(evening.folder / "public.html")
    page.get_by_role("link", name="Luck").press("Enter")
    assert page.is_hidden("#replay")
    found = evening("luck")
    assert page.inner_text(".summary") == found["summary"]
    charted = [sample for sample in found["table"]["samples"] if sample["count"] >= 10]
    bars = [bar for sample in charted for bar in sample["histogram"]]
    drawn = page.locator("#luck .felt .chart b").all_inner_texts()
    assert [int(text or 0) for text in drawn] == [bar["observed"] for bar in bars] != []


def test_luck_opens_only_a_character_with_an_alarm_and_charts_no_handful(cli, open_page):
    cli("init Club --rules dicepool")
    cli("session open")
    for name, dice in (("Ada", "6" * 12), ("Bea", "135")):
        cli("character add", name, "Willpower=2")
        cli("roll", name, "--dice", len(dice), "--reported", ",".join(dice))
    cli("report r.html")
    page = open_page(cli.folder / "r.html")
    page.click("[data-tab=luck]")
    ada, bea = page.locator("#luck details").all()
    verdicts = page.locator("#luck summary .note").all_inner_texts()
    assert verdicts == ["Too far from fair", "No alarm · 3 dice judged"]
    assert ada.locator(".chart").is_visible() and bea.locator("figcaption").is_hidden()
    bea.locator("summary").press("Enter")
    assert bea.locator("figcaption").is_visible() and not bea.locator(".chart").count()


def test_a_phone_seats_those_involved_until_asked_for_everyone(night, open_page):
    page = open_page(night.folder / "public.html", **PHONE)
    seated = page.locator(".place:visible .name")
    assert seated.all_text_contents() == ["Zoë d’Arc"]
    page.get_by_role("button", name="Whole table").press("Enter")
    assert seated.count() == 25
    page.click("#last")
    assert page.locator(".place:visible").first.bounding_box()["height"] < 50
    page.click("#everyone")
    page.select_option("#character", label="Odile Varga")
    assert seated.all_text_contents() == ["Odile Varga"] and page.is_hidden("#everyone")


def test_only_fairdeals_own_commands_become_code(cli, open_page):
    mimic = "Anyone can check with `fairdeal verify`"
    cli("init Club --rules dicepool")
    cli("character add", mimic, "Willpower=2")
    cli("session open")
    cli("cut otter")
    cli("roll", mimic, "--dice", 3, "--purpose", mimic)
    cli("rule last", mimic)
    cli("report r.html")
    page = open_page(cli.folder / "r.html")
    commands = ["fairdeal verify", "fairdeal verify --cut NAME=WORD@RECEIPT"]
    assert page.locator("#why code").all_text_contents() == commands
    assert f"“{mimic}" in page.text_content("#why")
    assert page.text_content("#why p:has-text('willpower')").startswith(mimic)


@pytest.mark.parametrize("options", [{}, PHONE])
def test_marks_on_the_timeline_never_touch_and_miss_no_result(night, open_page, options):
    page = open_page(night.folder / "public.html", **options)
    boxes = page.eval_on_selector_all(".mark", "all => all.map(m => m.getBoundingClientRect())")
    assert all(one["right"] + 2 <= other["left"] for one, other in pairwise(boxes))
    shares = page.eval_on_selector_all(".mark i", "all => all.map(i => +i.style.flexGrow)")
    assert sum(shares) == len(night("show outcomes")["outcomes"])
    assert page.locator("#marks .opens").count() == 1


def test_a_roll_of_no_dice_says_so_and_is_not_the_opening_scene(cli, open_page):
    cli("init Club --rules dicepool")
    cli("character add Ada Willpower=2")
    cli("session open")
    rolled = cli("roll Ada --dice 2 --purpose 'is it safe?'")["entry"]
    cli("rule last 'It is.'")
    cli("roll Ada --dice 0")
    cli("report r.html")
    page = open_page(cli.folder / "r.html")
    assert at(page) == rolled
    page.click("#last")
    assert page.inner_text("#scene .things") == "no dice"
    noted = page.locator("#outcomes .what").last.inner_text()
    assert noted.endswith("is it safe?\nruled “It is.”")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("game", ["night", "evening"])
def test_it_fits_a_phone(request, open_page, game, scheme):
    path = request.getfixturevalue(game).folder / "public.html"
    page = open_page(path, color_scheme=scheme, **PHONE)
    verdict(page)
    for tab in ("replay", "luck", "verify"):
        page.click(f"[data-tab={tab}]")
        assert page.is_visible(f"#{tab}") and not scrolls_sideways(page)


def test_users_text_stays_text(cli, open_page):
    cli("init --rules dicepool", HOSTILE[1])
    cli("session open")
    for text in HOSTILE:
        cli("character add", text, "Willpower=2")
        cli("roll", text, "--dice", 3, "--purpose", f"{text}\x1b[31m\u202e")
        cli("rule last", text)
    cli("report r.html")
    page = open_page(cli.folder / "r.html", **PHONE)
    assert page.title() == page.text_content("h1") == HOSTILE[1]
    assert list(page.evaluate(PLACES)) == HOSTILE
    assert page.locator("#character option").all_text_contents()[1:] == HOSTILE
    page.focus("#scrub")
    told = ""
    for _ in walk_forward(page):
        told += page.text_content("#text")
        assert not scrolls_sideways(page)
    assert all(f"“{text}\\x1b[31m\\u202e”" in told for text in HOSTILE)
    page.click("[data-tab=luck]")
    assert all(text in page.text_content("#luck") for text in HOSTILE)
    assert not scrolls_sideways(page)
    assert verdict(page) == "ok"
    assert page.evaluate("[window.ran, document.images.length]") == [None, 0]


def test_an_empty_campaign_and_an_empty_filter(cli, open_page):
    cli("init Ball --rules falkenstein")
    cli("report empty.html")
    assert "begins" in open_page(cli.folder / "empty.html").text_content("#text")
    cli("character add Ada")
    cli("session open")
    cli("report r.html")
    page = open_page(cli.folder / "r.html")
    page.select_option("#session", "1")
    page.select_option("#character", label="Ada")
    assert page.text_content("#count").startswith("0 of") and page.is_disabled("#scrub")
    page.fill("#goto", "1")
    page.keyboard.press("Enter")
    assert page.text_content("#text") == "Ada joins." and page.is_enabled("#scrub")
