"""F7 to F12: challenges, contests, outcomes and follow-ups."""

import pytest

from tests.ledger.rules.games import without_chance, worth

DUEL = "contest Rupert Fencing --stand --against Guard --resist Fencing"  # Great against Great.
SNEAK = "contest Zoe Stealth --against Rupert --resist Perception"  # Great against Good.


def outcomes(game, attempt, difficulties):
    lines = (f"challenge {attempt} --difficulty {difficulty}" for difficulty in difficulties)
    return [result["outcome"] for result in game.script("\n".join(lines))]


def push(game, options=""):
    """The entries of a contest that ties, and of its answer."""
    return [r["entry"] for r in game.script(f"{DUEL} {options}\nanswer last --stand")]


def test_f7_the_player_is_never_told_the_difficulty(night):
    result = night("challenge Zoe Stealth --difficulty 765432 --draw --as Zoe")
    assert (result["difficulty"], result["outcome"]) == (None, "fumble")
    assert night.who_reads("765432", "Zoe") == {"gm"}


def test_f7_the_difficulty_is_sealed_before_the_player_chooses(night):
    asked = night("challenge Zoe Stealth --difficulty 17")
    assert (asked["total"], asked["outcome"]) == (None, None)
    assert night.body(asked["entry"])["command"]["difficulty"].keys() == {"sealed"}
    assert night.pending() == [(asked["entry"], "answer", "Zoe")]
    answered = night("answer last --reported 6C --gm")
    assert (answered["total"], answered["difficulty"], answered["outcome"]) == (18, 17, "success")
    assert night.pending() == []


def test_f7_a_difficulty_is_opened_only_by_name(night):
    entry = night("challenge Zoe Stealth --difficulty 17 --draw")["entry"]
    night.script(f"reveal {entry}\nreveal --session 1")
    assert night.outcome(entry)["difficulty"] is None
    night(f"reveal {entry} --difficulty")
    assert night.outcome(entry)["difficulty"] == 17


def test_f7_ask_takes_the_difficulty_without_showing_it(night):
    ran = night.run("challenge Zoe Stealth --difficulty ask --stand", stdin="765432\n")
    assert ran.code == 0
    assert night.who_reads("765432") == {"gm"}
    assert "765432" not in without_chance(ran.out + ran.err)
    assert night.unreadable("challenge Zoe Stealth --difficulty hard --stand") == "bad-value"


def test_f8_the_difficulty_is_the_defenders_ability_and_card(night):
    night(f"{SNEAK} --reported 3C")
    result = night("answer last --reported 5D")
    assert (result["total"], result["difficulty"], result["outcome"]) == (15, 14, "success")


def test_f8_the_defender_has_every_choice_and_the_outcome_is_the_initiators(night):
    hand = night.hands()["Rupert"]
    for choice in ("--stand", "--draw", f"--play {hand[0]},{hand[1]}"):
        night(f"{SNEAK} --stand")
        result = night(f"answer last {choice} --gm")
        assert result["difficulty"] == 9 + sum(worth(c, "D") for c in result["defence_cards"])
    assert result["defence_cards"] == hand[:2]
    assert night.hands()["Rupert"] == hand[2:]
    night(f"{SNEAK} --stand")
    assert night("answer last --reported 4D")["outcome"] == "failure"


def test_f8_a_contest_needs_two_characters_and_is_answered_once(night):
    alone = "contest Zoe Charm --stand --against Zoe --resist Charm"
    assert night.refused(alone) == "bad-contest"
    assert night.unreadable(SNEAK) == "bad-choice"
    opened, _ = push(night)
    assert night.refused(f"answer {opened} --stand") == "not-waiting"
    assert night.refused("answer last --stand") == "unknown-entry"


def test_f8_the_ranks_are_those_of_when_the_contest_began(night):
    night.script(f"{SNEAK} --stand\ncharacter set Rupert Perception=Extraordinary")
    assert night("answer last --stand")["difficulty"] == 9


def test_f9_the_defender_learns_the_kind_and_number_of_cards_and_no_value(night):
    played = night.hands()["Zoe"][:2]
    entry = night(f"{SNEAK} --play", ",".join(played))["entry"]
    seen = night.seen(entry, "--as Rupert")
    assert (seen["choice"], seen["cards"]) == ("play", [None, None])
    assert "two Fortune cards" in night.text("show pending --as Rupert")
    for view in ("", "--as Rupert", "--as Zoe", "--gm"):
        assert night.seen(entry, view)["total"] is None
    assert "claims" not in night.body(entry)
    assert night("show outcomes --gm")["outcomes"] == []


def test_f9_both_totals_come_together_and_the_cards_stay_sealed(night):
    night(f"{SNEAK} --draw")
    entry = night("answer last --play best")["entry"]
    known, public = night.seen(entry, "--gm"), night.seen(entry)
    assert public["total"] == 12 + worth(known["cards"][0], "C")
    assert public["difficulty"] == 9 + worth(known["defence_cards"][0], "D")
    assert public["cards"] == public["defence_cards"] == [None]
    assert night.seen(entry, "--as Rupert")["cards"] == [None]
    assert night.seen(entry, "--as Zoe")["defence_cards"] == [None]
    assert night.sheet("Zoe", "--as Rupert")["traits"]["Stealth"] is None


def test_f10_above_below_and_a_tie(night):
    assert outcomes(night, "Zoe Stealth --stand", (11, 12, 13)) == ["success", "push", "failure"]
    assert night.outcome(push(night)[1])["outcome"] == "push"


def test_f10_option_unopposed_tie_fails_a_challenge_and_not_a_contest(falkenstein):
    game = falkenstein("unopposed-tie=failure")
    assert outcomes(game, "Zoe Stealth --stand", (11, 12)) == ["success", "failure"]
    assert game.outcome(push(game)[1])["outcome"] == "push"
    # Twice -2 is less than -2, so this failure is a fumble.
    assert outcomes(game, "Zoe Charm --reported AH", [-2]) == ["fumble"]


def test_f11_exactly_half_is_no_fumble(night):
    assert outcomes(night, "Zoe Stealth --stand", (24, 25)) == ["failure", "fumble"]


def test_f11_exactly_double_is_not_overwhelming(night):
    assert outcomes(night, "Zoe Stealth --stand", (6, 5)) == ["success", "overwhelming"]


def test_f11_f10_comes_first_for_negative_totals_and_zero(night):
    # Poor and an ace make -2: both above twice -2, and below half of it.
    got = outcomes(night, "Zoe Charm --reported AH", (-3, -2, -1, 0))
    assert got == ["overwhelming", "push", "fumble", "fumble"]
    night(f"{SNEAK} --stand".replace("Stealth", "Charm"))
    answered = night("answer last --reported BJ")
    assert (answered["difficulty"], answered["outcome"]) == (-1, "overwhelming")


def test_f11_either_extreme_is_listed_until_it_has_a_ruling(night):
    fumble, _, overwhelming = (
        night(f"challenge Zoe Stealth --stand --difficulty {n}")["entry"] for n in (25, 13, 5)
    )
    night.script("session close\nsession open")
    assert night.pending() == [(fumble, "ruling", "GM"), (overwhelming, "ruling", "GM")]
    night(f"rule {fumble} 'She treads on the cat.'")
    assert night.pending() == [(overwhelming, "ruling", "GM")]
    assert night.outcome(fumble)["rulings"] == ["She treads on the cat."]


def test_f11_a_ruling_needs_an_outcome_and_a_text(night):
    opened = night(f"{SNEAK} --reported RJ")["entry"]
    assert night.refused(f"rule {opened} early") == "no-outcome"
    answered = night("answer last --stand")["entry"]
    assert night.refused("rule last ' '") == "empty-text"
    assert night(f"rule {opened} 'Gone like smoke.'")["about"] == answered
    assert night.pending() == []


@pytest.mark.parametrize("named", ["contest", "answer", "last"])
def test_f12_a_follow_up_is_linked_to_its_push(night, named):
    opened, answered = push(night)
    follows = {"contest": opened, "answer": f"#{answered}", "last": "last"}[named]
    night("contest Guard Physique --stand --against Rupert --resist Perception --follows", follows)
    result = night("answer last --stand")
    assert (result["follows"], result["total"], result["difficulty"]) == (answered, 6, 9)


def test_f12_spent_cards_stay_spent(night):
    first, *rest = night.hands()["Zoe"]
    tied = night(f"challenge Zoe Stealth --play {first} --difficulty", 12 + worth(first, "C"))
    assert tied["outcome"] == "push"
    again = "challenge Zoe Charm --difficulty 5 --follows last"
    assert night.refused(f"{again} --play {first}") == "not-in-hand"
    assert night(f"{again} --stand")["follows"] == tied["entry"]
    assert night.hands()["Zoe"] == rest


def test_f12_only_a_push_is_followed_once_by_its_own_sides(night):
    won = night("challenge Rupert Fencing --difficulty 11 --stand")["entry"]
    _, tied = push(night)
    assert night.refused(f"{DUEL} --follows {won}") == "not-a-push"
    assert night.refused("challenge Zoe Charm --difficulty 3 --follows 0") == "not-a-push"
    assert night.refused(f"{SNEAK} --stand --follows {tied}") == "other-sides"
    night(f"{DUEL} --follows {tied}")
    assert night.refused(f"{DUEL} --follows {tied}") == "already-followed"


def test_f12_last_is_the_latest_push_of_these_sides_without_a_follow_up(night):
    (_, earlier), (_, later) = push(night), push(night)
    night("challenge Zoe Stealth --difficulty 12 --stand")
    assert [night(f"{DUEL} --follows last")["follows"] for _ in "12"] == [later, earlier]
    assert night.refused(f"{DUEL} --follows last") == "unknown-entry"


def test_a_private_contest_is_for_the_gm_and_those_involved(night):
    night("character add Odile")
    night(f"{SNEAK} --stand --private --purpose 'lift the dispatch'")
    entry = night("answer last --stand")["entry"]
    names = ("ability", "resist", "total", "difficulty", "outcome")
    for view in ("--gm", "--as Zoe", "--as Rupert"):
        seen = night.outcome(entry, view)
        assert [seen[name] for name in names] == ["Stealth", "Perception", 12, 9, "success"]
    for view in ("", "--as Odile"):
        assert {night.outcome(entry, view)[name] for name in names} == {None}
    assert night.who_reads("lift the dispatch", "Zoe", "Rupert", "Odile") == {"gm", "Zoe", "Rupert"}


def test_a_private_challenge_looks_the_same_whatever_its_ability(night):
    entries = [
        night(f"challenge Zoe {ability} --difficulty 9 --stand --private")["entry"]
        for ability in ("Stealth", "Charm")
    ]
    first, second = (night.body(entry)["claims"][0]["basis"] for entry in entries)
    assert first.pop("terms") != second.pop("terms")
    assert first == second


def test_a_private_fumble_and_its_ruling_are_kept_from_the_public(night):
    entry = night("challenge Zoe Stealth --difficulty 25 --stand --private")["entry"]
    assert night.pending() == night.pending("--as Rupert") == []
    assert night.pending("--gm") == [(entry, "ruling", "GM")]
    night("rule last 'She treads on the cat.'")
    assert night.pending("--gm") == []
    assert night.who_reads("treads on the cat", "Zoe", "Rupert") == {"gm", "Zoe"}


def test_f12_the_follow_up_to_a_private_push_is_private(night):
    push(night, "--private")
    assert night(f"{DUEL} --follows last --purpose 'hilt to hilt'")["private"]
    assert night.who_reads("hilt to hilt", "Rupert", "Zoe") == {"gm", "Rupert"}
    lost = night("challenge Rupert Fencing --difficulty 13 --stand --private")["entry"]
    assert night.refused(f"{DUEL} --follows {lost}") == "not-a-push"


def test_an_answer_cannot_give_away_a_private_purpose(night):
    night(f"{SNEAK} --stand --private")
    assert night.refused("answer last --stand --purpose 'keep the dispatch'") == "wrong-secrecy"
