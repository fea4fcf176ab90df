"""D2: a private roll seals its purpose and its dice."""

import pytest

from ledger import moves as m
from tests.ledger.rules.table import GM, PUBLIC

EVERYONE = ("Agathe", "Konrad", "Ignaz")


def roll(**more):
    return m.Roll("Agathe", ["Perception"], **{"purpose": "spy", "private": True, **more})


def sees_dice(table, entry):
    return {v for v in (PUBLIC, GM, *EVERYONE) if table.seen(entry, v)["dice"] is not None}


@pytest.mark.parametrize(
    ("more", "readers"),
    [
        ({}, {GM, "Agathe"}),
        ({"helpers": [("Konrad", "Ride")]}, {GM, "Agathe", "Konrad"}),
        ({"blind": True}, {GM}),
    ],
)
def test_purpose_dice_and_ruling_go_to_the_same_readers(evening, more, readers):
    rolled = evening.play(roll(**more))
    evening.play(m.Rule("last", "A shadow."))
    assert (rolled["purpose"], rolled["outcome"], rolled["warnings"]) == (None, None, [])
    assert evening.who_reads("spy", *EVERYONE) == readers
    assert evening.who_reads("A shadow.", *EVERYONE) == readers
    assert sees_dice(evening, rolled["entry"]) == readers


def test_a_blind_roll_warns_only_of_a_public_purpose(evening):
    [warning] = evening.play(roll(blind=True, private=False))["warnings"]
    assert "--private" in warning
    assert evening.play(roll(blind=True, private=False, purpose=""))["warnings"] == []


def test_nothing_may_give_its_dice_away(evening):
    evening.play(m.StartExtended(["Agathe"], 5, rolls_total=3))
    assert evening.refused(roll(check="last")) == "bad-blind"
    assert evening.refused(roll(reported=[1, 2, 3])) == "bad-blind"
    evening.play(roll(modifier=-3))
    assert evening.refused(m.SpendWillpower("Agathe")) == "bad-blind"


def test_a_redo_stays_private_and_keeps_its_purpose_and_dice(evening):
    first = evening.play(roll(), "Agathe")
    assert evening.refused(roll(blind=True, redo="last")) == "bad-redo"
    again = evening.play(m.Roll("Agathe", dice=5, redo="last"), "Agathe")
    assert (again["purpose"], again["dice"][:3]) == ("spy", first["dice"])
    assert (
        sees_dice(evening, again["entry"]) == evening.who_reads("spy", *EVERYONE) == {GM, "Agathe"}
    )
