"""Voids and redos of what waits for a keyed player, or of what she has answered."""

import pytest


def test_the_redo_of_an_asked_roll_stays_blind(dice):
    dice.host("roll Ada Perception --blind --purpose listen")
    dice.host("roll Ada Perception --modifier 1 --redo last")
    rolled = dice.send(dice["Ada"], "approve last")
    assert (rolled["pool"], rolled["dice"], rolled["purpose"]) == (4, None, "listen")
    assert rolled["grade"] == "joint"


def test_the_redo_of_an_asked_roll_stays_in_its_check(dice):
    check = dice.host("check extended --who Ada --target 9 --rolls-each 2")["entry"]
    dice.host("roll Ada Perception --check last")
    dice.host("roll Ada Ride --redo last")
    assert dice.send(dice["Ada"], "approve last")["check"] == check


def test_the_redo_of_an_asked_challenge_stays_private(cards):
    cards.host('challenge Ada Charm --difficulty 9 --draw --private --purpose "poison the duke"')
    cards.host("challenge Ada Stealth --difficulty 9 --redo last")
    made = cards.send(cards["Ada"], "approve last")
    assert (made["private"], made["ability"], made["grade"]) == (True, None, "joint")
    [hers] = cards["Ada"]("show outcomes")["outcomes"]
    assert (hers["ability"], hers["purpose"]) == ("Stealth", "poison the duke")


@pytest.mark.parametrize(
    ("script", "readers"),
    [
        ("challenge Ada Charm --difficulty 9 --draw --private", {"Ada"}),
        ("challenge Ada Charm --difficulty 9 --private\nanswer last --draw", {"Ada"}),
        ("contest Ada Charm --draw --against Bram --resist Charm --private", {"Ada", "Bram"}),
        ("draw Ada --hidden", {"Ada"}),
        ("draw Ada", {"Ada", "Bram", "public"}),
    ],
)
def test_the_reason_for_voiding_an_ask_is_as_secret_as_its_draw(cards, script, readers):
    cards.host("run -", stdin=script)
    cards.host('void last --reason "the duke is dead"')
    views = {"public": "", "Ada": "--as Ada", "Bram": "--as Bram"}
    assert {
        n for n, view in views.items() if "the duke" in cards.host.text(f"log {view}")
    } == readers


def test_letting_a_roll_stand_does_not_answer_its_redo(dice):
    dice.host("check persuade Ada --by Guard --rolls 3")
    dice.host("roll Guard --dice 1 --reported 5 --check last")
    post = dice.post(dice["Ada"], "willpower resist Ada 0")
    dice.host("roll Guard --dice 5 --reported 5,5,5,5,5 --redo last")
    assert dice.turns_away(post)["code"] == "stakes-changed"
    assert dice.send(dice["Ada"], "willpower resist Ada 2")["status"] == "open"
