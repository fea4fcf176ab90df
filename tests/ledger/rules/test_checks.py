"""D7, D8 and D12: extended checks, chases and persuasion."""

from msgspec.structs import replace

from ledger.moves import (
    EndCheck,
    Resist,
    Roll,
    SpendWillpower,
    StartChase,
    StartExtended,
    StartPersuasion,
    Void,
)
from tests.ledger.rules.games import faces

CHASE = StartChase(quarry="Ignaz", pursuers=["Konrad"])


def roll(name, successes):
    return Roll(name, dice=8, reported=faces(successes, 8), check="last")


def statuses(game, *moves):
    return [result["status"] for result in game.play_all(moves)]


def test_d7_under_a_total_limit_successes_are_pooled(evening):
    evening.play(StartExtended(names=["Agathe", "Konrad"], target=6, rolls_total=4))
    got = statuses(evening, roll("Agathe", 3), roll("Konrad", 2), roll("Konrad", 1))
    assert got == ["open", "open", "succeeded"]
    assert evening.pending() == []


def test_d7_one_short_on_the_last_roll_fails_and_reaching_it_then_succeeds(evening):
    start = StartExtended(names=["Agathe", "Konrad"], target=6, rolls_total=2)
    for last, status in ((2, "failed"), (3, "succeeded")):
        entry = evening.play(start)["entry"]
        assert statuses(evening, roll("Agathe", 3), roll("Agathe", last)) == ["open", status]
        assert evening.refused(Roll("Konrad", ["Ride"], check=entry)) == "no-check"
        assert [(o["check"], o["status"]) for o in evening.view().outcomes()][-1] == (entry, status)


def test_d7_under_a_limit_for_each_someone_has_to_reach_the_target_alone(evening):
    start = StartExtended(names=["Agathe", "Konrad"], target=5, rolls_each=2)
    for last, status in ((1, "failed"), (2, "succeeded")):
        entry = evening.play(start)["entry"]
        got = statuses(evening, roll("Agathe", 2), roll("Konrad", 3), roll("Agathe", 2))
        assert got == ["open"] * 3
        assert evening.refused(roll("Agathe", 1)) == "no-rolls-left"
        assert evening.pending() == [(entry, "check", "Konrad")]
        assert statuses(evening, roll("Konrad", last)) == [status]


def test_d7_a_check_needs_a_target_one_limit_and_its_own_people(evening):
    assert (
        evening.refused(StartExtended(names=["Agathe"], target=5, rolls_each=2, rolls_total=2))
        == "bad-check"
    )
    assert evening.refused(StartExtended(names=["Agathe"], target=5, rolls_each=0)) == "bad-check"
    assert (
        evening.refused(StartExtended(names=["Agathe"], target=0, rolls_each=2)) == "out-of-range"
    )
    assert (
        evening.refused(StartExtended(names=["Agathe", "Agathe"], target=5, rolls_each=2))
        == "bad-check"
    )
    entry = evening.play(StartExtended(names=["Agathe"], target=5, rolls_each=2))["entry"]
    assert evening.refused(Roll("Konrad", ["Ride"], check=entry)) == "not-in-check"


def test_d7_last_is_the_latest_open_check_of_that_character(evening):
    hers, his = (
        evening.play(StartExtended(names=[name], target=9, rolls_each=3))["entry"]
        for name in ("Agathe", "Konrad")
    )
    assert [evening.play(roll(name, 1))["check"] for name in ("Agathe", "Konrad")] == [hers, his]
    assert "status" not in evening.play(Roll("Agathe", ["Perception"]))


def test_d8_a_lead_of_five_is_not_enough_and_six_escapes(evening):
    evening.play(CHASE)
    assert statuses(evening, roll("Ignaz", 6), roll("Konrad", 1)) == ["open", "open"]
    assert statuses(evening, roll("Konrad", 1), roll("Ignaz", 2)) == ["open", "escaped"]


def test_d8_sums_are_compared_only_when_all_have_rolled_and_with_the_best_pursuer(evening):
    entry = evening.play(replace(CHASE, pursuers=["Konrad", "Agathe"]))["entry"]
    assert statuses(evening, roll("Ignaz", 8), roll("Konrad", 0)) == ["open", "open"]
    assert evening.refused(roll("Ignaz", 1)) == "no-rolls-left"
    assert evening.pending() == [(entry, "check", "Agathe")]
    assert statuses(evening, roll("Agathe", 3)) == ["open"]
    got = statuses(evening, roll("Ignaz", 1), roll("Konrad", 3), roll("Agathe", 0))
    assert got == ["open", "open", "escaped"]


def test_d8_the_gm_may_set_the_lead(evening):
    evening.play(replace(CHASE, lead=2))
    rounds = (roll("Ignaz", 1), roll("Konrad", 0)) * 2
    assert statuses(evening, *rounds) == ["open", "open", "open", "escaped"]


def test_d8_a_chase_goes_on_until_the_gm_ends_it(evening):
    entry = evening.play(CHASE)["entry"]
    assert set(statuses(evening, *(roll("Ignaz", 0), roll("Konrad", 8)) * 5)) == {"open"}
    assert evening.play(EndCheck("last"))["status"] == "ended"
    assert evening.refused(EndCheck(entry)) == "no-check"
    assert evening.refused(StartChase(quarry="Ignaz", pursuers=["Ignaz"])) == "bad-check"


def test_d12_successes_equal_to_the_rating_do_not_convince(evening):
    stand = Resist("Konrad", 0)
    for last, status in ((1, "resisted"), (2, "convinced")):
        evening.play(StartPersuasion("Konrad", by="Abbot", rolls=2))
        got = statuses(evening, roll("Abbot", 2), stand, roll("Abbot", last), stand)
        assert got == ["waiting", "open", "waiting", status]
    assert evening.willpower("Konrad") == 3


def test_d12_it_is_the_rating_that_counts_and_not_the_pool(evening):
    evening.play_all(
        [Roll("Konrad", dice=0), SpendWillpower("Konrad")] * 3
        + [StartPersuasion("Konrad", by="Abbot", rolls=3)]
    )
    assert statuses(evening, roll("Abbot", 3), roll("Abbot", 1)) == ["open", "convinced"]


def test_d12_successes_are_bought_down_at_a_point_each(evening):
    evening.play_all([StartPersuasion("Konrad", by="Abbot", rolls=1), roll("Abbot", 5)])
    assert evening.refused(Resist("Konrad", 4)) == "no-willpower"
    result = evening.play(Resist("Konrad", 2))
    assert (result["willpower"], result["sums"], result["status"]) == (1, {"Abbot": 3}, "resisted")


def test_d12_the_check_waits_for_the_choice_and_later_is_too_late(evening):
    entry = evening.play(StartPersuasion("Konrad", by="Abbot", rolls=4))["entry"]
    evening.play(roll("Abbot", 2))
    assert evening.pending() == [(entry, "resist", "Konrad")]
    assert evening.refused(roll("Abbot", 1)) == "check-waiting"
    assert evening.refused(Resist("Agathe", 1)) == "not-waiting"
    evening.play(Resist("Konrad", 0))
    assert evening.refused(Resist("Konrad", 1)) == "not-waiting"
    assert statuses(evening, roll("Abbot", 0), roll("Abbot", 1)) == ["open", "waiting"]
    assert evening.refused(Resist("Konrad", 2)) == "out-of-range"


def test_d12_only_an_npc_persuades_and_with_limited_rolls(evening):
    assert evening.refused(StartPersuasion("Konrad", by="Agathe", rolls=2)) == "not-an-npc"
    assert evening.refused(StartPersuasion("Abbot", by="Abbot", rolls=2)) == "bad-check"
    assert evening.refused(StartPersuasion("Konrad", by="Abbot", rolls=0)) == "bad-check"


def test_d11_a_spend_on_the_last_roll_turns_a_failed_check(evening):
    evening.play(StartExtended(names=["Agathe"], target=3, rolls_each=2))
    got = statuses(evening, roll("Agathe", 2), roll("Agathe", 0), SpendWillpower("Agathe"))
    assert got == ["open", "failed", "succeeded"]


def test_d11_a_spend_on_the_last_roll_reopens_a_chase(evening):
    entry = evening.play(CHASE)["entry"]
    got = statuses(evening, roll("Ignaz", 6), roll("Konrad", 0), SpendWillpower("Konrad"))
    assert got == ["open", "escaped", "open"]
    assert evening.pending() == [(entry, "check", "Ignaz or Konrad")]


def test_d11_a_spend_counts_in_a_running_check_though_others_have_rolled_since(evening):
    evening.play(StartExtended(names=["Agathe", "Konrad"], target=3, rolls_total=3))
    got = statuses(evening, roll("Agathe", 0), roll("Konrad", 2), SpendWillpower("Agathe"))
    assert got == ["open", "open", "succeeded"]


def test_d11_a_spend_leaves_a_check_that_a_later_entry_has_settled(evening):
    for ending, status in ((roll("Ignaz", 6), "escaped"), (EndCheck("last"), "ended")):
        evening.play_all([CHASE, roll("Konrad", 0), ending])
        spent = evening.play(SpendWillpower("Konrad"))
        assert (spent["outcome"], spent["status"]) == ("barely", status)
        assert "stands" in spent["warnings"][0]


def test_d12_a_success_that_the_npc_buys_can_be_bought_down(evening):
    evening.play(StartPersuasion("Konrad", by="Abbot", rolls=1))
    moves = (roll("Abbot", 0), SpendWillpower("Abbot"), Resist("Konrad", 1))
    assert statuses(evening, *moves) == ["resisted", "waiting", "resisted"]


def test_d11_a_late_point_holds_the_roll_that_ended_its_check(evening):
    evening.play(StartExtended(names=["Agathe", "Konrad"], target=2, rolls_total=2))
    evening.play(Roll("Agathe", dice=1, reported=[1], check="last"))
    ending = evening.play(Roll("Konrad", dice=1, reported=[1], check="last"))["entry"]
    spend = evening.play(SpendWillpower("Agathe"))["entry"]
    redo = Roll("Konrad", dice=1, reported=[5], redo=ending)
    assert f"#{spend}" in evening.refusal(redo).message
    evening.play_all([Void(spend, "first"), Void(ending, "then"), SpendWillpower("Agathe")])
    assert evening.play(Roll("Konrad", dice=1, reported=[5], check="last"))["status"] == "succeeded"
