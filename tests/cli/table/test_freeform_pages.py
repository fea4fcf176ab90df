"""Freeform on a player's phone and at the console, in Chromium, held against the log."""

import asyncio
import json
import random
from contextlib import suppress

import msgspec
import pytest

from cli.web.server.door import error
from cli.web.table import turns
from ledger import FairdealError
from ledger.log.canonical import tagged
from ledger.rules.freeform.notation import read_roll
from projections.games.freeform.game import GAME
from tests.cli.table.test_player_page import MARKUP, evening  # noqa: F401
from tests.cli.web.pages import scrolls_sideways

expect = pytest.importorskip("playwright.sync_api").expect

from tests.cli.table.console_page import ConsolePage  # noqa: E402

PARTY = ["Ann Dex=3 Attack=d20+Dex", "Bob", "Orc Claw=d8+1 --npc"]


@pytest.fixture
def night(evening):  # noqa: F811
    return evening("freeform", PARTY)


def parsed(text, **sheet):
    return json.loads(msgspec.json.encode(read_roll(text, sheet)))


def add_deck(night, name, *cards):
    (night.host.folder / "cards.txt").write_text("\n".join(cards), encoding="utf-8")
    night.host(f"deck add {name} --cards cards.txt")


def faces(within):
    labels = within.locator(".thrown").evaluate_all("all => all.map(die => die.ariaLabel)")
    return [int(label.split(": ")[1].split(",")[0]) for label in labels]


def console(night):
    return ConsolePage(night.page()).join(night.table.gm_url)


def test_the_tray_and_a_typed_roll(night):
    ann = night.phone("Ann")
    ann.press("Roll dice")
    expect(ann.drawer.locator("[data-commit]")).to_be_disabled()
    for name in [*["Add a d6"] * 5, "One d6 fewer", "Add a dF", "Explode", "Dex", "Modifier: less"]:
        ann.press(name, ann.drawer)
    ann.drawer.get_by_label("What to do with the d6s").select_option("Keep the 3 highest")
    ann.drawer.get_by_label("Target").fill("15")
    ann.drawer.get_by_label("What for?").fill(MARKUP)
    expect(ann.drawer.locator(".formula")).to_have_text("4d6!kh3 + 1dF + Dex (3) - 1 >= 15")
    expect(ann.drawer.locator(".odds")).to_contain_text("% to succeed")
    assert night.log("dice.rolled") == []
    ann.commit(ann.drawer)
    body = night.body("dice.rolled")
    assert body["command"]["expression"] == parsed("4d6!kh3+dF+Dex-1>=15", Dex=3)
    assert faces(ann.latest) == body["result"]["dice"]
    expect(ann.latest.locator(".dropped")).to_have_count(len(body["result"]["dropped"]))
    expect(ann.latest.locator(".stamp")).to_have_text(body["result"]["outcome"])
    expect(ann.latest.locator(".purpose")).to_have_text(f"“{MARKUP}”")

    ann.press("Roll dice")
    ann.press("Clear", ann.drawer)
    ann.press("Type a roll", ann.drawer)
    ann.drawer.get_by_label("Your roll").fill("2d6+Dax")
    expect(ann.drawer.locator("mark")).to_have_text("D")
    expect(ann.drawer.get_by_role("alert")).to_contain_text("no name on the character's sheet")
    expect(ann.drawer.locator("[data-commit]")).to_be_disabled()
    ann.drawer.get_by_label("Your roll").fill("attack + 100d1000")
    ann.commit(ann.drawer)
    assert faces(ann.latest) == night.body("dice.rolled")["result"]["dice"][:61]
    expect(ann.latest).to_contain_text("and 40 more")
    expect(ann.latest.locator(".label")).to_have_text("Checked")
    assert not scrolls_sideways(ann.page)


def test_she_reads_why_the_table_failed_and_her_roll_is_sent_again(night):
    ann = night.phone("Ann")

    async def fail(body, forward):
        return error(503, "unavailable", "That may have been logged.")

    night.between.hooks["requests"] = fail
    ann.press("Attack")
    ann.press("Roll", ann.drawer)
    expect(ann.page.locator("#outbox")).to_contain_text("That may have been logged.")
    night.between.hooks.clear()
    expect(ann.latest.locator(".label")).to_have_text("Checked")
    expect(ann.page.locator("#outbox")).to_have_count(0)
    assert len(night.log("dice.rolled")) == 1


def misparse(night, text, stakes_only=False):
    """From now on the table reads every roll as this one."""

    def change(answer):
        for step in answer["steps"]:
            step["stakes"] = {"dice": 1, "terms": [tagged("expression", read_roll(text, {}))]}
            if not stakes_only:
                step["command"]["expression"] = parsed(text)

    night.between.edit("prepare", change)


@pytest.mark.parametrize("stakes_only", [False, True])
def test_a_roll_that_is_not_the_trays_is_not_signed(night, stakes_only):
    ann = night.phone("Ann")
    misparse(night, "d4", stakes_only)
    ann.press("Roll dice")
    ann.press("Add a d20", ann.drawer)
    expect(ann.drawer.locator(".formula")).to_have_text("1d20")
    ann.press("Roll", ann.drawer.locator("footer"))
    expect(ann.drawer.get_by_role("alert")).to_contain_text("nothing was signed")
    assert night.between.requests() == []


def test_a_saved_roll_that_the_table_misreads(night):
    ann = night.phone("Ann")
    ann.press("Attack")
    expect(ann.drawer.locator(".formula")).to_have_text("1d20 + Dex (3)")
    misparse(night, "d12+3")  # After it was shown.
    ann.press("Roll", ann.drawer)
    expect(ann.drawer.get_by_role("alert")).to_contain_text("nothing was signed")
    ann.page.reload()
    ann.press("Attack")
    expect(ann.drawer.locator(".formula")).to_have_text("1d12 + 3")
    expect(ann.drawer.get_by_role("alert")).to_contain_text("this is your roll, “d20+Dex”")
    expect(ann.drawer.locator("[data-commit]")).to_be_disabled()
    assert night.between.requests() == []
    ann.press("They are the same roll", ann.drawer)
    expect(ann.drawer.locator("[data-commit]")).to_be_enabled()


SHEET = {"Dex": 3, "Iron Will": 2, "Attack": "d20+Dex", "Save": "2d20kl >= 12"}
SHEET |= {"Athletics": 4, "Hero": 1, "Climb": "d20+Athletics>=15"}
USUAL = [
    "d20",
    "D 20 + 3",
    "d%",
    "4dF-1",
    "4d6k3",
    "2d20kl",
    "4d6dl1",
    "3d6!",
    "2d6ro1",
    "2d6ro<=2!kh",
    "8d10cs>=7",
    "5d6cs6 >= 2",
    "d20+dex>=15",
    "(3d6)<=iron will",
    "(Dex+Iron Will)d10cs>=8",
    "2d20cs<=Dex",
    "Attack",
    "Attack*2",
    "Save",
    "2*(Attack-1)",
    "d6−1",
    "d6-(d4-1)",
    "d6-d4-1",
    "-d4+10",
    "d8/2*3",
    "d8/(2*3)",
    "d6*-2",
    "d20>d12",
    "d20>=d12",
    "d20=7",
    "d20+Athletics>=15",
    "d20+Hero<12",
    "Climb",
    "5d6cs>=Athletics>=2",
    "2d6ro<=Hero>7",
]


def test_the_page_knows_the_usual_spellings_and_takes_no_other_roll_for_them(night):
    """The table's parser is the judge. Spliced texts try the page's eye on odd ones."""
    chance, rolls = random.Random(1), {text: parsed(text, **SHEET) for text in USUAL}
    while len(rolls) < 200:
        one, other = chance.sample(USUAL, 2)
        text = one[: chance.randint(1, 9)] + chance.choice("+-* ") + other[chance.randint(0, 3) :]
        with suppress(FairdealError):
            rolls[text] = parsed(text, **SHEET)
    spelt, rewritten = night.phone("Ann").page.evaluate(
        """async ([rolls, sheet]) => {
          const { spells, written } = await import("/games/freeform/notation.js");
          const spelt = rolls.map(([text]) =>
            rolls.filter(([, roll]) => spells(text, roll, new Map(sheet))).map(([, roll]) => roll));
          return [spelt, rolls.map(([, roll]) => written(roll))];
        }""",
        [[*map(list, rolls.items())], [*map(list, SHEET.items())]],
    )
    for (text, roll), taken_for, again in zip(rolls.items(), spelt, rewritten, strict=True):
        assert taken_for or text not in USUAL, text
        assert all(other == roll for other in taken_for), text
        assert parsed(again, **SHEET) == roll, text


def test_no_name_on_her_sheet_stands_in_for_dice_or_a_number(night):
    swaps = [  # What she types, the name and its value, and what the table would have her roll.
        ("d20", "ď20", "d12", "d12"),
        ("dF", "ďF", "d12", "d12"),
        ("2d6", "2d6", "d12", "d12"),
        ("d6+3", "3", "1", "d6+1"),
        ("Dex+d6", "Dex+d6", "d4", "d4"),
        ("Axe", "Axe", "d4", "d4"),
    ]
    spelt = night.phone("Ann").page.evaluate(
        """async (swaps) => {
          const { spells } = await import("/games/freeform/notation.js");
          return swaps.filter(([text, name, value, roll]) =>
            spells(text, roll, new Map([[name, value]]))).map(([text]) => text);
        }""",
        [[*given, parsed(roll)] for *given, roll in swaps],
    )
    assert spelt == ["Axe"]


def test_her_hand_and_pools(night):
    add_deck(night, "Loot", "3x Gold", MARKUP)
    night.host("pool Ann HP --set 10 --max 12")
    ann, bob = night.phone("Ann"), night.phone("Bob")
    night.host("deal Ann --cards 3")
    expect(ann.call).to_contain_text("The GM deals you 3 cards from “Loot”")
    ann.approve()
    ann.press("Draw from Loot")
    ann.commit(ann.drawer)
    held = ann.page.locator("#hand .pick")
    expect(held).to_have_count(4)
    assert sorted(held.all_inner_texts()) == [MARKUP, "Gold", "Gold", "Gold"]

    last_copy = held.filter(has_text="Gold").last
    ref = last_copy.get_attribute("data-key")
    ann.tap(last_copy)
    ann.press("Play")
    ann.commit(ann.drawer)
    assert night.body("cards.played")["command"]["refs"] == [ref]
    ann.tap(held.filter(has_text=MARKUP))
    ann.press("Give")
    expect(ann.drawer.locator("[data-commit]")).to_be_disabled()
    ann.drawer.get_by_label("To whom?").select_option("Bob")
    ann.commit(ann.drawer)
    expect(bob.page.locator("#hand .pick")).to_have_text([MARKUP])
    expect(bob.latest).to_contain_text(f"Ann gave “{MARKUP}” to you")
    ann.tap(held.first)
    ann.press("Discard")
    ann.commit(ann.drawer)
    expect(held).to_have_count(1)

    ann.press("HP")
    ann.drawer.get_by_label("How much?").fill("11")
    expect(ann.drawer.locator("[data-commit]")).to_be_disabled()
    ann.press("Gain", ann.drawer)
    ann.commit(ann.drawer)
    night.host("pool Ann HP --spend 5")
    ann.press("HP 7 of 12")
    ann.press("Every change of HP", ann.drawer)
    expect(ann.drawer.locator("tbody td:not(:first-child)")).to_have_text(
        ["−5", "7", "+2", "12", "+10", "10"]
    )
    expect(ann.drawer.locator("tbody tr").first).to_contain_text("which a GM did in your name")
    ann.press("Close", ann.drawer)
    ann.go("History")
    ann.page.get_by_label("Search").fill("drew")
    expect(ann.page.locator(".history .label")).to_have_text(["The GM’s word"] * 2)


def test_what_the_gm_asks_and_borrows(night):
    ann = night.phone("Ann")
    night.host("roll Ann Attack --blind")
    expect(ann.call).to_contain_text("1d20 + Dex (3)")
    expect(ann.call).to_contain_text("only the GM sees the dice")
    ann.approve()
    expect(ann.latest.locator(".stamp")).to_have_text("blind")
    night.host("roll Orc Claw --with Ann")
    expect(ann.latest).to_contain_text("Orc rolled 1d8 + 1 against you")
    night.host("roll Orc Claw --with Ann")
    expect(ann.call).to_contain_text("has rolled against you before")
    ann.approve()
    assert [entry["grade"] for entry in night.log("dice.rolled")] == ["joint"] * 3


def all_at_once(night, phones, within):
    """Each taps her gold button, and the table hears of none before it has heard of all."""
    arrived = []

    async def hook(body, forward):
        if body.get("turn"):
            arrived.append(body)
            while len(arrived) < len(phones):
                await asyncio.sleep(0.01)
        return await forward()

    night.between.hooks["prepare"] = hook
    for phone in phones:
        phone.tap(within(phone).locator("[data-commit]"))
    for phone in phones:
        expect(within(phone)).to_have_count(0)
        expect(phone.banners).to_have_count(0)


@pytest.mark.parametrize("discreet", [False, True])
def test_racing_phones_take_turns_across_new_decks(evening, monkeypatch, discreet):  # noqa: F811
    monkeypatch.setattr(GAME, "discreet", discreet)
    monkeypatch.setattr(turns, "TURN_SECONDS", 60)
    names = ["Ann", "Bob", "Cy", "Di"]
    night = evening("freeform", names)
    add_deck(night, "Loot", *"ABCDE")
    phones = [night.phone(name) for name in names]
    for _ in range(2):
        for phone in phones:
            phone.press("Draw from Loot")
            phone.press("Turn it over", phone.drawer.locator(".ways"))
        all_at_once(night, phones, lambda phone: phone.drawer)
    night.host("deal")  # Two cards are left.
    for phone in phones:
        phone.press("I accept", phone.call)
    all_at_once(night, phones, lambda phone: phone.call)
    assert [entry["grade"] for entry in night.log("cards.drawn")] == ["joint"] * 12
    assert (len(night.log("deck.shuffled")), night.log("request.refused")) == (2, [])
    night.host("publish")
    phones[0].go("More")
    expect(phones[0].page.locator("#published")).to_contain_text("has gone through it")
    expect(phones[0].banners).to_have_count(0)


def test_a_deck_that_was_dealt_out_is_remade_when_she_draws(night):
    add_deck(night, "Loot", "Gem", "Map")
    night.host("deal Bob --cards 2")
    night.host("discard Bob Gem")
    ann = night.phone("Ann")
    ann.press("Draw from Loot")
    expect(ann.drawer).to_contain_text("It has run out")
    assert night.log("deck.shuffled") == []
    ann.commit(ann.drawer)
    expect(ann.page.locator("#hand .pick")).to_have_text(["Gem"])
    assert night.log("cards.drawn")[-1]["grade"] == "joint"


def test_a_phone_that_missed_its_turn_asks_for_another(night):
    add_deck(night, "Loot", *"AB")
    ann, turns_given = night.phone("Ann"), []

    def lapse(answer):
        if "turn" in answer:
            answer["turn"]["lasts"] = 600 if turns_given else -600
            turns_given.append(len(night.between.requests()))

    night.between.edit("prepare", lapse)
    ann.press("Draw from Loot")
    ann.commit(ann.drawer)
    assert turns_given == [0, 0]


NEXT_NIGHT = "session open\nroll Orc d6\nroll Orc d6\nsession close\nsession open"


def test_a_deck_that_others_empty_under_her_tap_is_drawn_from_on_a_later_night(night):
    add_deck(night, "Loot", *"AB")
    night.host("run -", stdin=f"draw Orc --discard\n{NEXT_NIGHT}")
    ann, gm = night.phone("Ann"), night.table.console()

    async def empty(body, forward):
        if body.get("turn"):
            del night.between.hooks["prepare"]
            await asyncio.to_thread(gm.play, "DrawCard", name="Orc", discard=True, uncut=True)
        return await forward()

    night.between.hooks["prepare"] = empty
    ann.press("Draw from Loot")
    ann.commit(ann.drawer)
    expect(ann.page.locator("#hand .pick")).to_have_count(1)
    assert len(night.log("deck.shuffled")) == 1


@pytest.mark.parametrize("since", ["", NEXT_NIGHT], ids=["tonight", "a later night"])
def test_a_deck_that_is_shuffled_under_her_tap_is_not_drawn_from(night, since):
    add_deck(night, "Loot", *"ABC")
    night.host("run -", stdin=f"draw Orc --discard\n{since}")
    ann, gm = night.phone("Ann"), night.table.console()

    async def shuffle(body, forward):
        if body.get("turn"):
            del night.between.hooks["prepare"]
            await asyncio.to_thread(gm.play, "Shuffle", deck="Loot")
        return await forward()

    night.between.hooks["prepare"] = shuffle
    ann.press("Draw from Loot")
    ann.tap(ann.drawer.locator("[data-commit]"))
    expect(ann.drawer.get_by_role("alert")).to_contain_text("no longer those that you were shown")
    assert len(night.log("cards.drawn")) == 1


def test_the_consoles_rolls_and_sheets(night):
    gm, ann = console(night), night.phone("Ann")
    gm.character("Bob", "Change the sheet")
    gm.confirm({"New name 1": "Smash", "Number or roll 1": "2d6+1"})
    gm.press("Roll", gm.go("Now").locator("#quick"))
    gm.fill({"Who": "Bob", "Dice": "2d6r1"})
    expect(gm.drawer.locator("mark")).to_have_text("r")
    for typed, then in [
        ("d20+Dex >= 15", "d20+Dex+d4 >= 15"),
        ("d20+Athletics>=15", "d20+Athletics+d4>=15"),
        ("d4<3", "2d4<3"),
        ("8d10cs>=7", "8d10cs>=7+d4"),
        ("2d6ro<=2 > 7", "2d6ro<=2+d4 > 7"),
    ]:
        gm.fill({"Dice": typed}, "Add a d4")
        expect(gm.field("Dice")).to_have_value(then)
    gm.fill("Smash", "Add a d4", "Add a d4")
    expect(gm.drawer.locator(".pool")).to_have_text("2d6 + 1 + 2d45 to 21, on average 13")
    gm.confirm("Real dice", {"What they show": "6 5, 4 1"})
    real = night.log("dice.rolled")[-1]
    assert (real["grade"], real["fields"]["total"]) == ("reported", 17)
    gm.entry(real["entry"], "Redo")
    gm.confirm({"Dice": "2d6+2d4"})
    assert night.log("dice.rolled")[-1]["fields"]["total"] == 16
    gm.act("Roll", {"Who": "Orc"}, "Claw", "Blind")
    assert night.body("dice.rolled")["command"]["blind"]
    expect(gm.night).to_contain_text("1 of 1 connected")
    gm.act("Roll", {"Who": "Orc"}, "Claw", {"Against": "Ann"})
    expect(ann.latest).to_contain_text("Orc rolled 1d8 + 1 against you")


def test_the_consoles_decks_and_pools(night, tmp_path):
    gm = console(night)
    gm.press("Add a deck", gm.go("More"))
    gm.fill({"Its name": "Foes"}, "Type a list", {"A card on each line": "2000x Goblin"})
    expect(gm.trouble).to_contain_text("Line 1 passes that")
    gm.fill({"A card on each line": f"3x Goblin\n{MARKUP}"})
    expect(gm.drawer.locator(".preview li")).to_have_text(["3 × Goblin", MARKUP])
    gm.confirm()
    (tmp_path / "Loot.csv").write_text("Card;Copies\nÉpée;2\n", encoding="cp1252")
    gm.press("Add a deck", gm.go("More"))
    gm.fill("From a file")
    gm.drawer.locator("input[type=file]").set_input_files(tmp_path / "Loot.csv")
    expect(gm.drawer.locator(".preview li")).to_have_text(["2 × Épée"])
    gm.confirm()
    assert night.body("deck.added")["command"] == {"name": "Loot", "faces": ["Épée"] * 2}

    gm.act("Deal", {"Deck": "Foes"}, "Cards each: more")
    gm.act("Draw", {"Who": "Orc", "Deck": "Loot"}, "Only turn it over")
    gm.act("Shuffle", {"Deck": "Loot"}, pane="More")
    assert night.body("deck.shuffled")["command"] == {"name": "Loot"}
    assert "Goblin" not in gm.go("Players").inner_text()
    gm.secrets(True)
    for name, verb, *more in [("Ann", "Play"), ("Bob", "Discard"), ("Ann", "Give", {"To": "Orc"})]:
        gm.character(name, f"{verb} cards")
        gm.drawer.locator(".pickable button").first.press("Enter")
        gm.confirm(*more)
    hands = night.host("show hands --gm")["hands"]
    assert {name: len(cards) for name, cards in hands.items()} == {"Bob": 1, "Orc": 1}

    gm.act("Set a pool", {"Who": "Bob", "Its name": "Luck", "Now": 4, "At most": 6})
    gm.act("Spend or gain", {"Who": "Bob", "How much": 3})
    gm.character("Bob", "Pool statements")
    expect(gm.drawer.locator("tbody td:not(:first-child)")).to_have_text(["−3", "1", "+4", "4"])
