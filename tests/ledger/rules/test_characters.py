"""Finding, renaming and retiring characters, and what is pending for them."""

import pytest


@pytest.mark.parametrize("typed", ["Zoë d’Arc", "ZOE D'ARC", "Zoe\u0308 d`Arc", "zoë", "d'arc"])
def test_a_name_matches_however_it_is_typed(game, typed):
    game("init Test --rules falkenstein")
    game("character add", "Zoë d’Arc")
    assert game("draw", typed)["name"] == "Zoë d’Arc"


def test_an_ambiguous_unknown_or_taken_name_is_refused(night):
    night.script('character add "Lady Imogen Ash"\ncharacter add "Imogen Birch"')
    assert night.refused("draw Imogen") == "ambiguous-name"
    assert "Nearest: Rupert" in night.refusal("draw Ruprecht")["message"]
    assert night.refused("character add ZOË") == "name-taken"
    assert night.refused("character rename Zoe rupert") == "name-taken"
    assert night.refused("character rename Zoe ' '") == "bad-name"


def test_a_renamed_character_keeps_hand_ranks_and_history(night):
    hand, drawn = night.hands()["Zoe"], night("draw Zoe")["entry"]
    night("character rename Zoe Milady")
    assert night.hands()["Milady"] == hand
    assert night.hands(f"--gm --at {drawn}")["Zoe"] == hand
    assert night.sheet("Milady")["former_names"] == ["Zoe"]
    result = night("challenge Zoe Stealth --difficulty 1 --stand")
    assert (result["name"], result["total"]) == ("Milady", 12)
    assert night.log("--character Zoe") == night.log("--character Milady")
    assert drawn in [entry["entry"] for entry in night.log("--character Milady")]


def test_a_former_name_is_kept_for_its_character(night):
    night("character rename Zoe Milady")
    assert night.refused("character add Zoe") == "name-taken"
    night("character rename Milady Zoe")
    assert night("draw Milady")["name"] == "Zoe"


def test_a_retired_character_is_out_of_play_until_brought_back(night):
    drawn = night("draw Zoe")["entry"]
    night.script("session close\ncharacter retire Zoe\nsession open\ncut otter\ndeal")
    assert list(night.hands()) == ["Rupert"]
    for line in ("draw Zoe", "deal Zoe", "character set Zoe Charm=Good"):
        assert night.refused(line) == "retired"
    assert night.sheet("Zoe")["retired"]
    assert drawn in [entry["entry"] for entry in night.log("--character Zoe")]
    night.script("character retire Zoe --undo\ncut heron --for Zoe\ndeal")
    assert list(night.hands()) == ["Rupert", "Zoe"]


def test_a_players_next_character_goes_on_with_the_same_hand(night):
    hand = night.hands()["Zoe"]
    night.script("character retire Zoe\ncharacter add Maid --player Ann")
    assert night("deal")["entry"] is None
    assert (
        night(f"challenge Maid Charm --difficulty 1 --play {hand[0]} --as Maid")["cards"]
        == hand[:1]
    )


def test_what_waits_for_a_retired_character_can_be_voided(night):
    night.script("contest Zoe Stealth --play best --against Rupert --resist Perception")
    night("character retire Rupert")
    assert night.refused("answer last --stand") == "retired"
    night("void last --reason 'he has left'")
    assert (night.pending(), len(night.hands()["Zoe"])) == ([], 4)


def test_a_retired_character_has_no_pool_and_cannot_help(evening):
    evening("character retire Konrad")
    assert "Konrad" not in evening("show pools")["pools"]
    assert evening.refused("roll Ignaz Ride --helper Konrad:Ride") == "retired"


def test_pending_says_who_has_to_act_and_on_what(night):
    results = night.script(
        """challenge Zoe Charm --difficulty 9 --stand
        contest Zoe Stealth --draw --against Rupert --resist Perception --purpose "the dispatch"
        challenge Guard Fencing --difficulty 9"""
    )
    fumble, contest, challenge = (result["entry"] for result in results)
    assert night.pending() == [
        (fumble, "ruling", "GM"),
        (contest, "answer", "Rupert"),
        (challenge, "answer", "Guard"),
    ]
    assert night.pending(f"--at {fumble}") == [(fumble, "ruling", "GM")]
    shown = night.text("show pending")
    assert all(
        word in shown for word in ("fumble", "one random card", "Perception", "the dispatch")
    )
    assert night("answer last --stand")["answers"] == challenge
    assert night("answer last --stand")["answers"] == contest
