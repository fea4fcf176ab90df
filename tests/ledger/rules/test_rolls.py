"""D2 to D6, D9, D15 and D18: pools, successes and odds."""

from fractions import Fraction
from itertools import product

import pytest

from tests.ledger.rules.games import faces


def test_d2_one_die_for_each_dot_in_one_or_two_traits_freely_paired(evening):
    pools = {"Perception": 3, "Perception Research": 7, "Perception Dexterity": 5, "Ride": 0}
    for traits, pool in pools.items():
        result = evening(f"roll Agathe {traits}")
        assert result["pool"] == len(result["dice"]) == pool


def test_d2_three_traits_or_one_twice_or_none_are_refused(evening):
    assert evening.refused("roll Agathe Perception Research Dexterity") == "bad-pool"
    assert evening.refused("roll Agathe Perception Wahrnehmung") == "bad-pool"
    assert evening.unreadable("roll Agathe") == "bad-pool"


def test_d2_a_five_or_six_is_a_success_and_a_one_takes_none_away(evening):
    results = evening.script("".join(f"roll Agathe --dice 1 --reported {n}\n" for n in range(1, 7)))
    assert [result["successes"] for result in results] == [0, 0, 0, 0, 1, 1]
    assert evening("roll Agathe Perception --reported 1,1,6")["successes"] == 1
    rolled = evening("roll Agathe --dice 300")
    assert set(rolled["dice"]) == {1, 2, 3, 4, 5, 6}
    assert rolled["successes"] == rolled["dice"].count(5) + rolled["dice"].count(6)


def test_d2_reported_dice_must_be_as_many_as_the_pool(evening):
    for dice in ("5,6", "5,6,1,1"):
        assert evening.refused("roll Agathe Perception --reported", dice) == "wrong-report"
    assert evening.unreadable("roll Agathe Perception --reported 5,6,7") == "usage"
    assert evening("roll Agathe Perception --reported 5,6,1")["grade"] == "reported"


def test_d3_each_number_of_successes_has_its_word(evening):
    lines = (f"roll Agathe Perception Research --reported {faces(n, 7)}" for n in range(8))
    words = [result["outcome"] for result in evening.script("\n".join(lines))]
    assert words == ["failure", "barely", "done", "well", "great", *["stunning"] * 3]


def test_d4_each_size_of_pool_has_its_word(game):
    words = [game(f"odds --dice {n}")["quality"] for n in range(12)]
    assert words == ["empty", *["poor"] * 2, *["normal"] * 2, *["good"] * 3, *["great"] * 4]


def test_d4_four_or_more_on_ten_dice_is_44_point_1_percent(game):
    # 3^10 = 59,049 cases, of which 1,024 + 5,120 + 11,520 + 15,360 have fewer than four.
    assert game("odds --dice 10")["odds"][4]["or_better"] == 26025 / 59049
    assert "44.1%" in game.text("odds --dice 10")


def test_d4_the_unlikely_is_not_rounded_to_the_impossible(game):
    failure, barely = game.text("odds --dice 20").splitlines()[2:4]
    assert (failure.split()[2:], barely.split()[3]) == (["<0.1%", "100.0%"], ">99.9%")


@pytest.mark.parametrize("pool", [0, 1, 3, 6])
def test_d4_the_odds_are_those_of_counting_every_roll(game, pool):
    counts = [min(sum(die >= 5 for die in dice), 5) for dice in product(range(1, 7), repeat=pool)]
    rows = game(f"odds --dice {pool}")["odds"]
    assert [row["chance"] for row in rows] == [
        float(Fraction(counts.count(n), len(counts))) for n in range(6)
    ]
    assert [row["or_better"] for row in rows] == [
        float(Fraction(sum(count >= n for count in counts), len(counts))) for n in range(6)
    ]


def test_d4_the_odds_of_a_roll_are_for_its_whole_pool_and_log_nothing(evening):
    roll = "Konrad Dexterity Ride --virtue Bravery --helper Ignaz:Ride --modifier -2"
    receipt = evening("harm Konrad --health 1")["receipt"]
    assert evening(f"odds {roll}")["pool"] == 4 + 3 + 4 + 1 - 2 - 1
    assert evening("receipt")["receipt"] == receipt
    assert evening(f"roll {roll}")["pool"] == 9


def test_d4_odds_refuses_what_it_cannot_count(night):
    assert night.refused("odds Zoe Stealth") == "wrong-game"
    assert night.refused("odds --dice -1") == "out-of-range"
    assert night.unreadable("odds") == "usage"
    assert night.unreadable("odds --dice 3 --virtue Bravery") == "usage"


def test_d5_health_and_psyche_both_cut_into_a_roll_at_once(evening):
    steps = [("--health 2", 5), ("--psyche 1", 4), ("--health 1", 5), ("--health 0 --psyche 0", 7)]
    for harm, pool in steps:
        evening(f"harm Konrad {harm}")
        assert evening("roll Konrad Dexterity Ride")["pool"] == pool
    assert evening.refused("harm Konrad --health -1") == "out-of-range"
    assert evening.unreadable("harm Konrad") == "bad-value"


def test_d5_all_modifiers_are_summed_first(evening):
    evening("harm Ignaz --health 2 --psyche 2")
    assert evening("roll Ignaz Ride --helper Konrad:Ride --modifier 1")["pool"] == 1 - 4 + 3 + 1


@pytest.mark.parametrize("modifier", [-2, -5])
def test_d5_a_pool_of_none_or_less_rolls_nothing_and_fails(evening, modifier):
    result = evening(f"roll Ignaz Perception --modifier {modifier}")
    assert (result["pool"], result["dice"], result["outcome"]) == (0, [], "failure")
    assert "draw" not in evening.body(result["entry"])
    reported = f"roll Ignaz Perception --modifier {modifier} --reported 6"
    assert evening.refused(reported) == "wrong-report"


def test_d5_there_is_no_cap_at_ten(evening):
    assert len(evening("roll Agathe Perception Research --virtue Curiosity")["dice"]) == 11


def test_d6_research_without_dots_is_refused_unless_the_gm_overrides(evening):
    assert evening.refused("roll Konrad Perception Research") == "untrained"
    assert evening.refused("roll Agathe Research --helper Konrad:Research") == "untrained"
    assert evening("roll Konrad Perception Research --untrained")["pool"] == 2
    assert evening("roll Ignaz Perception Research")["pool"] == 3
    assert evening("roll Agathe Dexterity Ride")["pool"] == 2


def test_d6_any_skill_can_be_marked_and_unmarked(evening):
    evening.script("trait Ride --training\ntrait Research --no-training")
    assert evening.refused("roll Agathe Dexterity Ride") == "untrained"
    assert evening("roll Konrad Perception Research")["pool"] == 2
    assert evening.refused("trait Perception --training") == "bad-trait"


def test_d9_each_helper_adds_their_skill_to_the_leaders_roll(evening):
    evening("harm Konrad --health 2")
    result = evening("roll Agathe Dexterity --helper Konrad:Ride --helper Ignaz:Reiten")
    assert (result["name"], result["pool"]) == ("Agathe", 2 + 3 + 1)
    assert evening.refused("willpower spend Konrad") == "no-roll"


def test_d9_an_attribute_is_refused_and_so_is_helping_twice_or_oneself(evening):
    for helpers in ("Konrad:Dexterity", "Ignaz:Ride --helper Ignaz:Research", "Agathe:Research"):
        assert evening.refused(f"roll Agathe Dexterity --helper {helpers}") == "bad-helper"


def test_d15_a_virtue_adds_or_takes_its_rating(evening):
    pools = {
        "--virtue Curiosity": 3 + 4,
        "--against-virtue Mut": 3 - 2,
        "--virtue Curiosity --against-virtue Bravery": 3 + 4 - 2,
        "--against-virtue Curiosity": 0,
        "--virtue Greed": 3,
    }
    assert {o: evening(f"roll Agathe Perception {o}")["pool"] for o in pools} == pools


def test_d15_the_gm_may_give_another_number(evening):
    assert evening("roll Agathe Perception --virtue Curiosity:1")["pool"] == 4
    assert evening("roll Agathe Perception --against-virtue Curiosity:1")["pool"] == 2
    assert evening.refused("roll Agathe Perception --virtue Research") == "not-a-virtue"


def test_d18_rolls_harm_and_rulings_cover_a_fight(evening):
    pools = evening("show pools")["pools"]
    blow = evening("roll Abbot --dice 5 --reported 6,6,6,6,6 --purpose 'a blow at Konrad'")
    assert evening("show pools")["pools"] == pools
    assert [kind for _, kind, _ in evening.pending()] == []
    evening.script('rule last "Two ribs crack."\nharm Konrad --health 2')
    assert evening.outcome(blow["entry"])["rulings"] == ["Two ribs crack."]
    assert evening.pool("Konrad")["health"] == 2
    assert evening.refused("roll Konrad Health") == "bad-pool"


def test_a_blind_roll_is_for_the_gm_alone(evening):
    entry = evening("roll Agathe Perception Research --blind")["entry"]
    for view in ("", "--as Agathe"):
        seen = evening.outcome(entry, view)
        assert (seen["pool"], seen["dice"], seen["successes"], seen["outcome"]) == (7, *[None] * 3)
    known = evening.outcome(entry, "--gm")
    assert len(known["dice"]) == 7
    assert known["successes"] == sum(die >= 5 for die in known["dice"])
    evening("rule last 'She misses the trapdoor.'")
    assert evening.who_reads("misses the trapdoor", "Agathe") == {"gm"}


def test_nothing_public_may_depend_on_a_blind_roll(evening):
    evening.script("roll Agathe Perception --blind")
    assert evening.refused("willpower spend Agathe") == "bad-blind"
    assert evening.refused("roll Agathe Perception --blind --reported 1,2,3") == "bad-blind"
    evening("check extended --who Agathe --target 3 --rolls-each 2")
    assert evening.refused("roll Agathe Perception --blind --check last") == "bad-blind"


def test_each_game_refuses_the_others_commands(evening):
    for line in ("deal", "draw Agathe", "events draw", "bank Agathe QH", "shuffle"):
        assert evening.refused(line) == "wrong-game"


def test_d5_several_modifiers_are_summed(cli):
    cli("init T --rules dicepool")
    cli("character add Ada Perception=2")
    modified = "Ada Perception --modifier 1 --modifier -4 --modifier 6"
    assert cli(f"roll {modified}")["pool"] == cli(f"odds {modified}")["pool"] == 5
    script = f"roll {modified}\nroll Ada Perception --modifier 1\nroll Ada Perception"
    assert [result["pool"] for result in cli("run -", stdin=script)["results"]] == [5, 3, 2]
