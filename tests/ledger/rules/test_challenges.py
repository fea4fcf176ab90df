"""F7 to F12: challenges, contests, outcomes and follow-ups."""

import pytest
from msgspec.structs import replace

from ledger.moves import (
    AddCharacter,
    Answer,
    Challenge,
    CloseSession,
    Contest,
    OpenSession,
    Reveal,
    Rule,
    SetCharacter,
)
from tests.ledger.rules.games import worth
from tests.ledger.rules.table import GM, PUBLIC

DUEL = Contest(
    "Rupert", "Fencing", stand=True, against="Guard", resist="Fencing"
)  # Great against Great.
SNEAK = Contest("Zoe", "Stealth", against="Rupert", resist="Perception")  # Great against Good.
AT_TWELVE = Challenge("Zoe", "Stealth", difficulty=0, stand=True)
AT_MINUS_TWO = Challenge("Zoe", "Charm", difficulty=0, reported="AH")


def outcomes(game, attempt, difficulties):
    attempts = (replace(attempt, difficulty=difficulty) for difficulty in difficulties)
    return [result["outcome"] for result in game.play_all(attempts)]


def push(game, private=False):
    """The entries of a contest that ties, and of its answer."""
    return [r["entry"] for r in game.play_all([replace(DUEL, private=private), Answer(stand=True)])]


def test_f7_the_player_is_never_told_the_difficulty(night):
    result = night.play(Challenge("Zoe", "Stealth", difficulty=765432, draw=True), "Zoe")
    assert (result["difficulty"], result["outcome"]) == (None, "fumble")
    assert night.who_reads("765432", "Zoe") == {"gm"}


def test_f7_the_difficulty_is_sealed_before_the_player_chooses(night):
    asked = night.play(Challenge("Zoe", "Stealth", difficulty=17))
    assert (asked["total"], asked["outcome"]) == (None, None)
    assert night.body(asked["entry"])["command"]["difficulty"].keys() == {"sealed"}
    assert night.pending() == [(asked["entry"], "answer", "Zoe")]
    answered = night.play(Answer(reported="6C"), GM)
    assert (answered["total"], answered["difficulty"], answered["outcome"]) == (18, 17, "success")
    assert night.pending() == []


def test_f7_a_difficulty_is_opened_only_by_name(night):
    entry = night.play(Challenge("Zoe", "Stealth", difficulty=17, draw=True))["entry"]
    night.play_all([Reveal([entry]), Reveal(session=1)])
    assert night.outcome(entry)["difficulty"] is None
    night.play(Reveal([entry], difficulty=True))
    assert night.outcome(entry)["difficulty"] == 17


def test_f8_the_difficulty_is_the_defenders_ability_and_card(night):
    night.play(replace(SNEAK, reported="3C"))
    result = night.play(Answer(reported="5D"))
    assert (result["total"], result["difficulty"], result["outcome"]) == (15, 14, "success")


def test_f8_the_defender_has_every_choice_and_the_outcome_is_the_initiators(night):
    hand = night.hands()["Rupert"]
    for answer in (Answer(stand=True), Answer(draw=True), Answer(play=hand[:2])):
        night.play(replace(SNEAK, stand=True))
        result = night.play(answer, GM)
        assert result["difficulty"] == 9 + sum(worth(c, "D") for c in result["defence_cards"])
    assert result["defence_cards"] == hand[:2]
    assert night.hands()["Rupert"] == hand[2:]
    night.play(replace(SNEAK, stand=True))
    assert night.play(Answer(reported="4D"))["outcome"] == "failure"


def test_f8_a_contest_needs_two_characters_and_is_answered_once(night):
    alone = Contest("Zoe", "Charm", stand=True, against="Zoe", resist="Charm")
    assert night.refused(alone) == "bad-contest"
    assert night.unreadable(SNEAK) == "bad-choice"
    opened, _ = push(night)
    assert night.refused(Answer(opened, stand=True)) == "not-waiting"
    assert night.refused(Answer(stand=True)) == "unknown-entry"


def test_f8_the_ranks_are_those_of_when_the_contest_began(night):
    night.play_all(
        [replace(SNEAK, stand=True), SetCharacter("Rupert", {"Perception": "Extraordinary"})]
    )
    assert night.play(Answer(stand=True))["difficulty"] == 9


def test_f9_the_defender_learns_the_kind_and_number_of_cards_and_no_value(night):
    played = night.hands()["Zoe"][:2]
    entry = night.play(replace(SNEAK, play=played))["entry"]
    seen = night.seen(entry, "Rupert")
    assert (seen["choice"], seen["cards"]) == ("play", [None, None])
    assert "two Fortune cards" in night.view("Rupert").pending()[0]["text"]
    for viewer in (PUBLIC, "Rupert", "Zoe", GM):
        assert night.seen(entry, viewer)["total"] is None
    assert "claims" not in night.body(entry)
    assert night.view(GM).outcomes() == []


def test_f9_both_totals_come_together_and_the_cards_stay_sealed(night):
    night.play(replace(SNEAK, draw=True))
    entry = night.play(Answer(play=["best"]))["entry"]
    known, public = night.seen(entry, GM), night.seen(entry)
    assert public["total"] == 12 + worth(known["cards"][0], "C")
    assert public["difficulty"] == 9 + worth(known["defence_cards"][0], "D")
    assert public["cards"] == public["defence_cards"] == [None]
    assert night.seen(entry, "Rupert")["cards"] == [None]
    assert night.seen(entry, "Zoe")["defence_cards"] == [None]
    assert night.sheet("Zoe", "Rupert")["traits"]["Stealth"] is None


def test_f10_above_below_and_a_tie(night):
    assert outcomes(night, AT_TWELVE, (11, 12, 13)) == ["success", "push", "failure"]
    assert night.outcome(push(night)[1])["outcome"] == "push"


def test_f10_option_unopposed_tie_fails_a_challenge_and_not_a_contest(falkenstein):
    game = falkenstein({"unopposed-tie": "failure"})
    assert outcomes(game, AT_TWELVE, (11, 12)) == ["success", "failure"]
    assert game.outcome(push(game)[1])["outcome"] == "push"
    # Twice -2 is less than -2, so this failure is a fumble.
    assert outcomes(game, AT_MINUS_TWO, [-2]) == ["fumble"]


def test_f11_exactly_half_is_no_fumble(night):
    assert outcomes(night, AT_TWELVE, (24, 25)) == ["failure", "fumble"]


def test_f11_exactly_double_is_not_overwhelming(night):
    assert outcomes(night, AT_TWELVE, (6, 5)) == ["success", "overwhelming"]


def test_f11_f10_comes_first_for_negative_totals_and_zero(night):
    # Poor and an ace make -2: both above twice -2, and below half of it.
    got = outcomes(night, AT_MINUS_TWO, (-3, -2, -1, 0))
    assert got == ["overwhelming", "push", "fumble", "fumble"]
    night.play(replace(SNEAK, ability="Charm", stand=True))
    answered = night.play(Answer(reported="BJ"))
    assert (answered["difficulty"], answered["outcome"]) == (-1, "overwhelming")


def test_f11_either_extreme_is_listed_until_it_has_a_ruling(night):
    fumble, _, overwhelming = (
        night.play(Challenge("Zoe", "Stealth", stand=True, difficulty=n))["entry"]
        for n in (25, 13, 5)
    )
    night.play_all([CloseSession(), OpenSession()])
    assert night.pending() == [(fumble, "ruling", "GM"), (overwhelming, "ruling", "GM")]
    night.play(Rule(fumble, "She treads on the cat."))
    assert night.pending() == [(overwhelming, "ruling", "GM")]
    assert night.outcome(fumble)["rulings"] == ["She treads on the cat."]


def test_f11_a_ruling_needs_an_outcome_and_a_text(night):
    opened = night.play(replace(SNEAK, reported="RJ"))["entry"]
    assert night.refused(Rule(opened, "early")) == "no-outcome"
    answered = night.play(Answer(stand=True))["entry"]
    assert night.refused(Rule("last", " ")) == "empty-text"
    assert night.play(Rule(opened, "Gone like smoke."))["about"] == answered
    assert night.pending() == []


@pytest.mark.parametrize("named", ["contest", "answer", "last"])
def test_f12_a_follow_up_is_linked_to_its_push(night, named):
    opened, answered = push(night)
    follows = {"contest": opened, "answer": f"#{answered}", "last": "last"}[named]
    night.play(
        Contest(
            "Guard", "Physique", stand=True, against="Rupert", resist="Perception", follows=follows
        )
    )
    result = night.play(Answer(stand=True))
    assert (result["follows"], result["total"], result["difficulty"]) == (answered, 6, 9)


def test_f12_spent_cards_stay_spent(night):
    first, *rest = night.hands()["Zoe"]
    tied = night.play(Challenge("Zoe", "Stealth", play=[first], difficulty=12 + worth(first, "C")))
    assert tied["outcome"] == "push"
    again = Challenge("Zoe", "Charm", difficulty=5, follows="last")
    assert night.refused(replace(again, play=[first])) == "not-in-hand"
    assert night.play(replace(again, stand=True))["follows"] == tied["entry"]
    assert night.hands()["Zoe"] == rest


def test_f12_only_a_push_is_followed_once_by_its_own_sides(night):
    won = night.play(Challenge("Rupert", "Fencing", difficulty=11, stand=True))["entry"]
    _, tied = push(night)
    assert night.refused(replace(DUEL, follows=won)) == "not-a-push"
    assert night.refused(Challenge("Zoe", "Charm", difficulty=3, follows=0)) == "not-a-push"
    assert night.refused(replace(SNEAK, stand=True, follows=tied)) == "other-sides"
    night.play(replace(DUEL, follows=tied))
    assert night.refused(replace(DUEL, follows=tied)) == "already-followed"


def test_f12_last_is_the_latest_push_of_these_sides_without_a_follow_up(night):
    (_, earlier), (_, later) = push(night), push(night)
    night.play(Challenge("Zoe", "Stealth", difficulty=12, stand=True))
    assert [night.play(replace(DUEL, follows="last"))["follows"] for _ in "12"] == [later, earlier]
    assert night.refused(replace(DUEL, follows="last")) == "unknown-entry"


def test_a_private_contest_is_for_the_gm_and_those_involved(night):
    night.play(AddCharacter("Odile"))
    night.play(replace(SNEAK, stand=True, private=True, purpose="lift the dispatch"))
    entry = night.play(Answer(stand=True))["entry"]
    names = ("ability", "resist", "total", "difficulty", "outcome")
    for viewer in (GM, "Zoe", "Rupert"):
        seen = night.outcome(entry, viewer)
        assert [seen[name] for name in names] == ["Stealth", "Perception", 12, 9, "success"]
    for viewer in (PUBLIC, "Odile"):
        assert {night.outcome(entry, viewer)[name] for name in names} == {None}
    assert night.who_reads("lift the dispatch", "Zoe", "Rupert", "Odile") == {"gm", "Zoe", "Rupert"}


def test_a_private_challenge_looks_the_same_whatever_its_ability(night):
    entries = [
        night.play(Challenge("Zoe", ability, difficulty=9, stand=True, private=True))["entry"]
        for ability in ("Stealth", "Charm")
    ]
    first, second = (night.body(entry)["claims"][0]["basis"] for entry in entries)
    assert first.pop("terms") != second.pop("terms")
    assert first == second


def test_a_private_fumble_and_its_ruling_are_kept_from_the_public(night):
    entry = night.play(Challenge("Zoe", "Stealth", difficulty=25, stand=True, private=True))[
        "entry"
    ]
    assert night.pending() == night.pending("Rupert") == []
    assert night.pending(GM) == [(entry, "ruling", "GM")]
    night.play(Rule("last", "She treads on the cat."))
    assert night.pending(GM) == []
    assert night.who_reads("treads on the cat", "Zoe", "Rupert") == {"gm", "Zoe"}


def test_f12_the_follow_up_to_a_private_push_is_private(night):
    push(night, private=True)
    assert night.play(replace(DUEL, follows="last", purpose="hilt to hilt"))["private"]
    assert night.who_reads("hilt to hilt", "Rupert", "Zoe") == {"gm", "Rupert"}
    lost = night.play(Challenge("Rupert", "Fencing", difficulty=13, stand=True, private=True))[
        "entry"
    ]
    assert night.refused(replace(DUEL, follows=lost)) == "not-a-push"


def test_an_answer_cannot_give_away_a_private_purpose(night):
    night.play(replace(SNEAK, stand=True, private=True))
    assert night.refused(Answer(stand=True, purpose="keep the dispatch")) == "wrong-secrecy"
