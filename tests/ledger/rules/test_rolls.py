"""D2 to D6, D9, D15 and D18: pools, successes and odds."""

from fractions import Fraction
from itertools import product

import pytest

from ledger.moves import (
    Bank,
    Deal,
    DefineTrait,
    Draw,
    DrawEvents,
    Harm,
    Roll,
    Rule,
    Shuffle,
    SpendWillpower,
    StartExtended,
)
from tests.ledger.rules.games import faces
from tests.ledger.rules.table import GM, PUBLIC


def odds(game, dice):
    return game.view().odds(Roll("Agathe", dice=dice))


def test_d2_one_die_for_each_dot_in_one_or_two_traits_freely_paired(evening):
    pools = {"Perception": 3, "Perception Research": 7, "Perception Dexterity": 5, "Ride": 0}
    for traits, pool in pools.items():
        result = evening.play(Roll("Agathe", traits.split()))
        assert result["pool"] == len(result["dice"]) == pool


def test_d2_three_traits_or_one_twice_or_none_are_refused(evening):
    assert evening.refused(Roll("Agathe", ["Perception", "Research", "Dexterity"])) == "bad-pool"
    assert evening.refused(Roll("Agathe", ["Perception", "Wahrnehmung"])) == "bad-pool"
    assert evening.unreadable(Roll("Agathe")) == "bad-pool"


def test_d2_a_five_or_six_is_a_success_and_a_one_takes_none_away(evening):
    results = evening.play_all([Roll("Agathe", dice=1, reported=[n]) for n in range(1, 7)])
    assert [result["successes"] for result in results] == [0, 0, 0, 0, 1, 1]
    assert evening.play(Roll("Agathe", ["Perception"], reported=[1, 1, 6]))["successes"] == 1
    rolled = evening.play(Roll("Agathe", dice=300))
    assert set(rolled["dice"]) == {1, 2, 3, 4, 5, 6}
    assert rolled["successes"] == rolled["dice"].count(5) + rolled["dice"].count(6)


def test_d2_reported_dice_must_be_as_many_as_the_pool(evening):
    for dice in ([5, 6], [5, 6, 1, 1]):
        assert evening.refused(Roll("Agathe", ["Perception"], reported=dice)) == "wrong-report"
    assert evening.play(Roll("Agathe", ["Perception"], reported=[5, 6, 1]))["grade"] == "reported"


def test_d3_each_number_of_successes_has_its_word(evening):
    moves = (Roll("Agathe", ["Perception", "Research"], reported=faces(n, 7)) for n in range(8))
    words = [result["outcome"] for result in evening.play_all(moves)]
    assert words == ["failure", "barely", "done", "well", "great", *["stunning"] * 3]


def test_d4_each_size_of_pool_has_its_word(evening):
    words = [odds(evening, n)["quality"] for n in range(12)]
    assert words == ["empty", *["poor"] * 2, *["normal"] * 2, *["good"] * 3, *["great"] * 4]


def test_d4_four_or_more_on_ten_dice_is_44_point_1_percent(evening):
    # 3^10 = 59,049 cases, of which 1,024 + 5,120 + 11,520 + 15,360 have fewer than four.
    assert odds(evening, 10)["odds"][4]["or_better"] == 26025 / 59049


@pytest.mark.parametrize("pool", [0, 1, 3, 6])
def test_d4_the_odds_are_those_of_counting_every_roll(evening, pool):
    counts = [min(sum(die >= 5 for die in dice), 5) for dice in product(range(1, 7), repeat=pool)]
    rows = odds(evening, pool)["odds"]
    assert [row["chance"] for row in rows] == [
        float(Fraction(counts.count(n), len(counts))) for n in range(6)
    ]
    assert [row["or_better"] for row in rows] == [
        float(Fraction(sum(count >= n for count in counts), len(counts))) for n in range(6)
    ]


def test_d4_the_odds_of_a_roll_are_for_its_whole_pool_and_log_nothing(evening):
    roll = Roll(
        "Konrad", ["Dexterity", "Ride"], virtue="Bravery", helpers=[("Ignaz", "Ride")], modifier=-2
    )
    evening.play(Harm("Konrad", health=1))
    receipt = evening.ledger.receipt
    assert evening.view().odds(roll)["pool"] == 4 + 3 + 4 + 1 - 2 - 1
    assert evening.ledger.receipt == receipt
    assert evening.play(roll)["pool"] == 9


def test_d5_health_and_psyche_both_cut_into_a_roll_at_once(evening):
    for health, psyche, pool in [(2, None, 5), (None, 1, 4), (1, None, 5), (0, 0, 7)]:
        evening.play(Harm("Konrad", health, psyche))
        assert evening.play(Roll("Konrad", ["Dexterity", "Ride"]))["pool"] == pool
    assert evening.refused(Harm("Konrad", health=-1)) == "out-of-range"
    assert evening.unreadable(Harm("Konrad")) == "bad-value"


def test_d5_all_modifiers_are_summed_first(evening):
    evening.play(Harm("Ignaz", health=2, psyche=2))
    assert (
        evening.play(Roll("Ignaz", ["Ride"], helpers=[("Konrad", "Ride")], modifier=1))["pool"]
        == 1 - 4 + 3 + 1
    )


@pytest.mark.parametrize("modifier", [-2, -5])
def test_d5_a_pool_of_none_or_less_rolls_nothing_and_fails(evening, modifier):
    result = evening.play(Roll("Ignaz", ["Perception"], modifier=modifier))
    assert (result["pool"], result["dice"], result["outcome"]) == (0, [], "failure")
    assert "draw" not in evening.body(result["entry"])
    reported = Roll("Ignaz", ["Perception"], modifier=modifier, reported=[6])
    assert evening.refused(reported) == "wrong-report"


def test_d5_there_is_no_cap_at_ten(evening):
    assert (
        len(evening.play(Roll("Agathe", ["Perception", "Research"], virtue="Curiosity"))["dice"])
        == 11
    )


def test_d6_research_without_dots_is_refused_unless_the_gm_overrides(evening):
    assert evening.refused(Roll("Konrad", ["Perception", "Research"])) == "untrained"
    assert (
        evening.refused(Roll("Agathe", ["Research"], helpers=[("Konrad", "Research")]))
        == "untrained"
    )
    assert evening.play(Roll("Konrad", ["Perception", "Research"], untrained=True))["pool"] == 2
    assert evening.play(Roll("Ignaz", ["Perception", "Research"]))["pool"] == 3
    assert evening.play(Roll("Agathe", ["Dexterity", "Ride"]))["pool"] == 2


def test_d6_any_skill_can_be_marked_and_unmarked(evening):
    evening.play_all([DefineTrait("Ride", training=True), DefineTrait("Research", training=False)])
    assert evening.refused(Roll("Agathe", ["Dexterity", "Ride"])) == "untrained"
    assert evening.play(Roll("Konrad", ["Perception", "Research"]))["pool"] == 2
    assert evening.refused(DefineTrait("Perception", training=True)) == "bad-trait"


def test_d9_each_helper_adds_their_skill_to_the_leaders_roll(evening):
    evening.play(Harm("Konrad", health=2))
    result = evening.play(
        Roll("Agathe", ["Dexterity"], helpers=[("Konrad", "Ride"), ("Ignaz", "Reiten")])
    )
    assert (result["name"], result["pool"]) == ("Agathe", 2 + 3 + 1)
    assert evening.refused(SpendWillpower("Konrad")) == "no-roll"


def test_d9_an_attribute_is_refused_and_so_is_helping_twice_or_oneself(evening):
    twice = [("Ignaz", "Ride"), ("Ignaz", "Research")]
    for helpers in ([("Konrad", "Dexterity")], twice, [("Agathe", "Research")]):
        assert evening.refused(Roll("Agathe", ["Dexterity"], helpers=helpers)) == "bad-helper"


def test_d15_a_virtue_adds_or_takes_its_rating(evening):
    pools = {
        ("Curiosity", None): 3 + 4,
        (None, "Mut"): 3 - 2,
        ("Curiosity", "Bravery"): 3 + 4 - 2,
        (None, "Curiosity"): 0,
        ("Greed", None): 3,
    }
    for (virtue, against), pool in pools.items():
        roll = Roll("Agathe", ["Perception"], virtue=virtue, against_virtue=against)
        assert evening.play(roll)["pool"] == pool


def test_d15_the_gm_may_give_another_number(evening):
    assert evening.play(Roll("Agathe", ["Perception"], virtue="Curiosity:1"))["pool"] == 4
    assert evening.play(Roll("Agathe", ["Perception"], against_virtue="Curiosity:1"))["pool"] == 2
    assert evening.refused(Roll("Agathe", ["Perception"], virtue="Research")) == "not-a-virtue"


def test_d18_rolls_harm_and_rulings_cover_a_fight(evening):
    pools = evening.view().pools()
    blow = evening.play(Roll("Abbot", dice=5, reported=[6, 6, 6, 6, 6], purpose="a blow at Konrad"))
    assert evening.view().pools() == pools
    assert [kind for _, kind, _ in evening.pending()] == []
    evening.play_all([Rule("last", "Two ribs crack."), Harm("Konrad", health=2)])
    assert evening.outcome(blow["entry"])["rulings"] == ["Two ribs crack."]
    assert evening.pool("Konrad")["health"] == 2
    assert evening.refused(Roll("Konrad", ["Health"])) == "bad-pool"


def test_a_blind_roll_is_for_the_gm_alone(evening):
    entry = evening.play(Roll("Agathe", ["Perception", "Research"], blind=True))["entry"]
    for viewer in (PUBLIC, "Agathe"):
        seen = evening.outcome(entry, viewer)
        assert (seen["pool"], seen["dice"], seen["successes"], seen["outcome"]) == (7, *[None] * 3)
    known = evening.outcome(entry, GM)
    assert len(known["dice"]) == 7
    assert known["successes"] == sum(die >= 5 for die in known["dice"])
    evening.play(Rule("last", "She misses the trapdoor."))
    assert evening.who_reads("misses the trapdoor", "Agathe") == {"gm"}


def test_nothing_public_may_depend_on_a_blind_roll(evening):
    evening.play_all([Roll("Agathe", ["Perception"], blind=True)])
    assert evening.refused(SpendWillpower("Agathe")) == "bad-blind"
    assert (
        evening.refused(Roll("Agathe", ["Perception"], blind=True, reported=[1, 2, 3]))
        == "bad-blind"
    )
    evening.play(StartExtended(names=["Agathe"], target=3, rolls_each=2))
    assert evening.refused(Roll("Agathe", ["Perception"], blind=True, check="last")) == "bad-blind"


def test_each_game_refuses_the_others_commands(evening):
    for move in (Deal(), Draw("Agathe"), DrawEvents(), Bank("Agathe", "QH"), Shuffle()):
        assert evening.refused(move) == "wrong-game"
