"""Named pools, and their statements."""

import pytest

from ledger import Refused
from ledger.moves import ChangePool, SetPool, Void


def test_a_pool_keeps_to_its_bounds(table):
    assert table.play(SetPool("Ann", "HP", max=12))["value"] == 12
    assert table.play(ChangePool("Ann", "hp", spend=5))["value"] == 7
    assert table.refused(ChangePool("Ann", "HP", spend=8)) == "pool-empty"
    gained = table.play(ChangePool("Ann", "HP", gain=9))
    assert (gained["value"], gained["change"]) == (12, 5)
    assert table.refused(SetPool("Ann", "HP", 13)) == "out-of-range"
    table.play_all([SetPool("Ann", "HP", max=6, min=-3), ChangePool("Ann", "HP", spend=9)])
    table.play(SetPool("Bo", "hp"))
    assert table.view().pools() == {
        "Ann": {"HP": {"value": -3, "min": -3, "max": 6}},
        "Bo": {"HP": {"value": 0, "min": 0, "max": None}},
    }


@pytest.mark.parametrize("change", [{}, {"spend": -1}, {"gain": -1}, {"spend": 1, "gain": 1}])
def test_a_change_is_one_spend_or_one_gain(table, change):
    table.play(SetPool("Ann", "HP", 5))
    assert table.unreadable(ChangePool("Ann", "HP", **change)) == "bad-value"


def test_a_statement_has_every_change_and_ends_on_the_balance(table):
    start, spent, *_ = table.play_all(
        [
            SetPool("Ann", "Luck", 3, max=4),
            ChangePool("Ann", "Luck", spend=2),
            SetPool("Bo", "Luck", 9),
            SetPool("Ann", "Stress", 1),
            ChangePool("Ann", "Luck", gain=2),
        ]
    )
    table.play_all([Void(spent["entry"], "a slip"), ChangePool("Ann", "Luck", gain=1)])
    statement = table.view().pool("Ann", "luck")
    assert [(line["change"], line["value"]) for line in statement["changes"]] == [
        *((3, 3), (-2, 1), (2, 3), (1, 4))
    ]
    assert (statement["value"], statement["max"], len(statement["unchanged"])) == (4, 4, 1)
    assert table.view().pool("Ann", "Luck", start["entry"])["value"] == 3
    with pytest.raises(Refused, match="no pool “Stress”"):
        table.view().pool("Bo", "Stress")


def test_a_void_goes_back_through_each_setting(table):
    first, spent, second = (
        played["entry"]
        for played in table.play_all(
            [SetPool("Ann", "HP", 5), ChangePool("Ann", "HP", spend=1), SetPool("Ann", "HP", 9, 9)]
        )
    )
    assert table.refused(Void(spent, "no")) == table.refused(Void(first, "no")) == "entry-in-use"
    for entry, value in ((second, 4), (spent, 5)):
        table.play(Void(entry, "no"))
        assert table.pool("Ann") == {"HP": {"value": value, "min": 0, "max": None}}
    table.play(Void(first, "no"))
    assert table.view().pools() == {}
    assert table.refused(ChangePool("Ann", "HP", gain=1)) == "unknown-pool"
    assert table.view().pool("Ann", "HP")["changes"][-1]["change"] == -5
