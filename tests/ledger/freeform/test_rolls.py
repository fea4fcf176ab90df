"""Rolls and sheets in a campaign."""

import json

from ledger.moves import AddCharacter, ImportRoster, RollDice, SetCharacter, Void
from tests.ledger.rules.table import GM


def test_the_log_holds_the_parsed_roll_with_the_sheets_numbers(table):
    rolled = table.play(RollDice("Ann", "attack"))
    command = json.loads(list(table.ledger.lines())[rolled["entry"]])["body"]["command"]
    d20, dex = (
        {"term": "dice", "count": 1, "sides": 20},
        {"term": "name", "name": "Dex", "value": 3},
    )
    assert command == {"who": 1, "expression": {"terms": [d20, dex, "+"]}, "purpose": "Attack"}
    assert rolled["total"] == rolled["dice"][0] + 3 and rolled["outcome"] is None


def test_a_saved_roll_follows_the_sheet_and_old_results_stay(table):
    first = table.play(RollDice("Ann", "Attack", reported=[10]))
    table.play(SetCharacter("Ann", {"DEX": 5}))
    assert table.play(RollDice("Ann", "Attack", reported=[10]))["total"] == 15
    assert table.outcome(first["entry"])["total"] == 13
    assert table.unreadable(RollDice("Bo", "Attack")) == "bad-dice"


def test_a_sheet_keeps_only_rolls_that_can_be_read(table):
    assert table.unreadable(SetCharacter("Ann", {"Dex": ""})) == "bad-dice"
    assert table.unreadable(AddCharacter("Cy", {"Hit": "d20+"})) == "bad-dice"
    assert table.unreadable(AddCharacter("Cy", {"Two-handed": "d12"})) == "bad-name"
    assert table.unreadable(AddCharacter("Cy", {"Str": 1, "STR": 2})) == "usage"
    assert table.play(SetCharacter("Ann", {"dex": "+3"}))["entry"] is None
    table.play(SetCharacter("Ann", {"Dex": "", "Attack": ""}))
    assert table.sheet("Ann")["traits"] == {"Sleight of Hand": -1}


def test_a_roster_has_columns_of_numbers_and_rolls(table):
    rows = [
        ["Name", "Player", "Str", "Damage", "Class", "dex"],
        ["Cy", "Kim", "+2", "2d6+Str", "Wizard", ""],
        ["Di", "Lou", "−1", "d8", "Dwarf fighter", "4"],
    ]
    played = table.play(ImportRoster(list(enumerate(rows, 1))))
    assert table.sheet("Cy")["traits"] == {"Str": 2, "Damage": "2d6+Str"}
    assert table.sheet("Di")["traits"] == {"Str": -1, "Damage": "d8", "Dex": 4}
    assert any("everyone can read: Str, Damage." in warning for warning in played["warnings"])
    assert any("(Class)" in warning for warning in played["warnings"])


def test_a_blind_roll_is_the_gms_alone(table):
    played = table.play(RollDice("Ann", "3d6!kh2+d20>=12", blind=True, purpose="listen"), "Ann")
    assert [played[field] for field in ("dice", "dropped", "total", "outcome")] == [None] * 4
    assert "anyone can read its purpose" in played["warnings"][0]
    seen = table.outcome(played["entry"], GM)
    assert seen["outcome"] == ("success" if seen["total"] >= 12 else "failure")
    assert table.verify().claims["sealed"] == 1
    assert table.refused(RollDice("Ann", "d6", blind=True, reported=[1])) == "bad-blind"


def test_a_redo_keeps_the_dice_of_each_size(table):
    for blind in (False, True):
        first = table.play(RollDice("Ann", "3d100", blind=blind, purpose="climb"), GM)
        again = table.play(RollDice("Bo", "d4+2d100", redo="last"), GM)
        assert again["dice"][1:] == first["dice"][:2]
        assert (again["grade"], again["blind"], again["purpose"]) == ("dealer", blind, "climb")


def test_a_redo_stays_real_open_or_blind(table):
    table.play(RollDice("Ann", "2d6", reported=[5, 3]))
    assert table.play(RollDice("Ann", "2d6+1", redo="last"))["total"] == 9
    assert table.refused(RollDice("Ann", "3d6", redo="last")) == "wrong-report"
    rolled = table.play(RollDice("Ann", "2d6"))["entry"]
    assert table.refused(RollDice("Ann", "2d6", redo="last", reported=[6, 6])) == "bad-redo"
    assert table.refused(RollDice("Ann", "2d6", redo="last", blind=True)) == "bad-redo"
    voided = table.play(Void("last", "wrong character"))["entry"]
    assert table.outcome(rolled)["voided"] == voided
