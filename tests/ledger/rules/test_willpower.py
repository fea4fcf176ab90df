"""D10, D11 and D13: spending and regaining willpower."""

import pytest

from ledger.moves import (
    CloseSession,
    Indulge,
    OpenSession,
    Roll,
    SetCharacter,
    Sleep,
    SpendWillpower,
)

FAIL = Roll("Ignaz", ["Perception"], reported=[1, 4])
SPEND = SpendWillpower("Ignaz")


@pytest.fixture
def drained(evening):
    """Ignaz has spent both of his points."""
    evening.play_all([FAIL, SPEND] * 2)
    return evening


def test_d10_the_pool_starts_at_the_rating(evening):
    pools = evening.view().pools()
    assert {name: (pool["willpower"], pool["rating"]) for name, pool in pools.items()} == {
        "Agathe": (4, 4),
        "Konrad": (3, 3),
        "Ignaz": (2, 2),
        "Abbot": (1, 1),
    }


def test_d10_spending_leaves_the_rating_which_is_what_is_rolled(drained):
    assert (drained.pool("Ignaz")["rating"], drained.willpower("Ignaz")) == (2, 0)
    assert drained.play(Roll("Ignaz", ["Willpower"]))["pool"] == 2
    drained.play_all([CloseSession(), OpenSession()])
    assert drained.willpower("Ignaz") == 0


def test_d10_a_higher_rating_brings_its_points_and_a_lower_one_caps_the_pool(drained):
    for rating, points in ((5, 3), (4, 3), (1, 1)):
        drained.play(SetCharacter("Ignaz", {"Willpower": rating}))
        assert drained.willpower("Ignaz") == points


def test_d11_a_point_makes_a_failure_one_success(evening):
    entry = evening.play(FAIL)["entry"]
    result = evening.play(SPEND)
    assert (result["successes"], result["outcome"], result["willpower"]) == (1, "barely", 1)
    outcome = evening.outcome(entry)
    assert (outcome["dice"], outcome["outcome"]) == ([1, 4], "barely")
    assert evening.outcome(entry, at=entry)["outcome"] == "failure"


def test_d11_regardless_of_the_roll_means_even_one_without_dice(evening):
    evening.play(Roll("Ignaz", ["Ride"], modifier=-3))
    assert evening.play(SPEND)["outcome"] == "barely"


def test_d11_only_after_a_roll_and_only_once(evening):
    assert evening.refused(SPEND) == "no-roll"
    evening.play_all([FAIL, SPEND])
    assert evening.refused(SPEND) == "already-spent"


def test_d11_only_on_the_characters_latest_roll_and_only_without_a_success(evening):
    evening.play_all([FAIL, Roll("Ignaz", ["Perception"], reported=[5, 1])])
    assert evening.refused(SPEND) == "had-success"
    entry = evening.play(FAIL)["entry"]
    evening.play(Roll("Konrad", ["Ride"]))
    assert evening.play(SPEND)["amends"] == entry


def test_d11_an_empty_pool_buys_nothing(drained):
    drained.play(FAIL)
    assert drained.refused(SPEND) == "no-willpower"


def test_d11_option_adds_gives_one_more_success_on_any_roll(dicepool):
    game = dicepool({"willpower": "adds"})
    game.play(Roll("Ignaz", ["Perception"], reported=[5, 6]))
    result = game.play(SPEND)
    assert (result["successes"], result["outcome"]) == (3, "well")
    assert game.refused(SPEND) == "already-spent"
    game.play(FAIL)
    assert game.play(SPEND)["successes"] == 1


def test_d13_an_empty_pool_means_automatic_fright(drained):
    fear = Roll("Ignaz", ["Perception"], modifier=5, fear=True)
    result = drained.play(fear)
    assert (result["pool"], result["dice"], result["outcome"]) == (0, [], "failure")
    assert drained.view().odds(Roll("Ignaz", ["Perception"], fear=True))["odds"][0]["chance"] == 1
    assert drained.play(Roll("Ignaz", ["Perception"]))["pool"] == 2
    drained.play(Sleep("Ignaz", hours=8))
    assert len(drained.play(fear)["dice"]) == 7


def test_d13_six_hours_restore_one_point_and_the_pool_never_exceeds_the_rating(drained):
    nights = drained.play_all(Sleep("Ignaz", hours) for hours in (5, 6, 14, 8))
    assert [result["willpower"] for result in nights] == [0, 1, 2, 2]


def test_d13_indulging_needs_a_virtue_rated_three(drained):
    assert drained.play(Indulge("Ignaz", "Habgier"))["willpower"] == 1
    drained.play(SetCharacter("Ignaz", {"Greed": "2"}))
    assert drained.refused(Indulge("Ignaz", "Greed")) == "weak-virtue"
    assert drained.refused(Indulge("Ignaz", "Ride")) == "not-a-virtue"


def test_d13_the_gm_may_give_more_points_up_to_the_rating(drained):
    assert drained.refused(Indulge("Ignaz", "Greed", points=0)) == "out-of-range"
    result = drained.play(Indulge("Ignaz", "Greed", points=3))
    assert (result["change"], result["willpower"]) == (2, 2)
