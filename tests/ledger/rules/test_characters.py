"""Finding, renaming and retiring characters, and what is pending for them."""

import pytest

from ledger.moves import (
    AddCharacter,
    Answer,
    Challenge,
    CloseSession,
    Contest,
    Cut,
    Deal,
    Draw,
    OpenSession,
    Roll,
    SetCharacter,
    Void,
)
from tests.ledger.rules.table import GM


@pytest.mark.parametrize("typed", ["Zoë d’Arc", "ZOE D'ARC", "Zoe\u0308 d`Arc", "zoë", "d'arc"])
def test_a_name_matches_however_it_is_typed(begin, typed):
    game = begin("falkenstein")
    game.play(AddCharacter("Zoë d’Arc"))
    assert game.play(Draw(typed))["name"] == "Zoë d’Arc"


def test_an_ambiguous_unknown_or_taken_name_is_refused(night):
    night.play_all([AddCharacter("Lady Imogen Ash"), AddCharacter("Imogen Birch")])
    assert night.refused(Draw("Imogen")) == "ambiguous-name"
    assert "Nearest: Rupert" in night.refusal(Draw("Ruprecht")).message
    assert night.refused(AddCharacter("ZOË")) == "name-taken"
    assert night.refused(SetCharacter("Zoe", rename="rupert")) == "name-taken"
    assert night.refused(SetCharacter("Zoe", rename=" ")) == "bad-name"


def test_a_renamed_character_keeps_hand_ranks_and_history(night):
    hand, drawn = night.hands()["Zoe"], night.play(Draw("Zoe"))["entry"]
    night.play(SetCharacter("Zoe", rename="Milady"))
    assert night.hands()["Milady"] == hand
    assert night.hands(GM, at=drawn)["Zoe"] == hand
    assert night.sheet("Milady")["former_names"] == ["Zoe"]
    result = night.play(Challenge("Zoe", "Stealth", difficulty=1, stand=True))
    assert (result["name"], result["total"]) == ("Milady", 12)
    assert night.log(character="Zoe") == night.log(character="Milady")
    assert drawn in [entry["entry"] for entry in night.log(character="Milady")]


def test_a_former_name_is_kept_for_its_character(night):
    night.play(SetCharacter("Zoe", rename="Milady"))
    assert night.refused(AddCharacter("Zoe")) == "name-taken"
    night.play(SetCharacter("Milady", rename="Zoe"))
    assert night.play(Draw("Milady"))["name"] == "Zoe"


def test_a_retired_character_is_out_of_play_until_brought_back(night):
    drawn = night.play(Draw("Zoe"))["entry"]
    night.play_all(
        [CloseSession(), SetCharacter("Zoe", retired=True), OpenSession(), Cut("otter"), Deal()]
    )
    assert list(night.hands()) == ["Rupert"]
    for move in (Draw("Zoe"), Deal(["Zoe"]), SetCharacter("Zoe", {"Charm": "Good"})):
        assert night.refused(move) == "retired"
    assert night.sheet("Zoe")["retired"]
    assert drawn in [entry["entry"] for entry in night.log(character="Zoe")]
    night.play_all([SetCharacter("Zoe", retired=False), Cut("heron", names=["Zoe"]), Deal()])
    assert list(night.hands()) == ["Rupert", "Zoe"]


def test_a_players_next_character_goes_on_with_the_same_hand(night):
    hand = night.hands()["Zoe"]
    night.play_all([SetCharacter("Zoe", retired=True), AddCharacter("Maid", player="Ann")])
    assert night.play(Deal())["entry"] is None
    assert (
        night.play(Challenge("Maid", "Charm", difficulty=1, play=[hand[0]]), "Maid")["cards"]
        == hand[:1]
    )


def test_what_waits_for_a_retired_character_can_be_voided(night):
    night.play_all(
        [Contest("Zoe", "Stealth", play=["best"], against="Rupert", resist="Perception")]
    )
    night.play(SetCharacter("Rupert", retired=True))
    assert night.refused(Answer(stand=True)) == "retired"
    night.play(Void("last", "he has left"))
    assert (night.pending(), len(night.hands()["Zoe"])) == ([], 4)


def test_a_retired_character_has_no_pool_and_cannot_help(evening):
    evening.play(SetCharacter("Konrad", retired=True))
    assert "Konrad" not in evening.view().pools()
    assert evening.refused(Roll("Ignaz", ["Ride"], helpers=[("Konrad", "Ride")])) == "retired"


def test_pending_says_who_has_to_act_and_on_what(night):
    results = night.play_all(
        [
            Challenge("Zoe", "Charm", difficulty=9, stand=True),
            Contest(
                "Zoe",
                "Stealth",
                draw=True,
                against="Rupert",
                resist="Perception",
                purpose="the dispatch",
            ),
            Challenge("Guard", "Fencing", difficulty=9),
        ]
    )
    fumble, contest, challenge = (result["entry"] for result in results)
    assert night.pending() == [
        (fumble, "ruling", "GM"),
        (contest, "answer", "Rupert"),
        (challenge, "answer", "Guard"),
    ]
    assert night.pending(at=fumble) == [(fumble, "ruling", "GM")]
    shown = " ".join(waiting["text"] for waiting in night.view().pending())
    assert all(
        word in shown for word in ("fumble", "one random card", "Perception", "the dispatch")
    )
    assert night.play(Answer(stand=True))["answers"] == challenge
    assert night.play(Answer(stand=True))["answers"] == contest
