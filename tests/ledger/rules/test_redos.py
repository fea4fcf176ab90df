"""Redos: a void and a new entry that keeps the card or the seed."""

from msgspec.structs import replace

from ledger.moves import (
    Answer,
    Challenge,
    CloseSession,
    Contest,
    Cut,
    Roll,
    Shuffle,
    SpendWillpower,
    StartExtended,
)
from tests.ledger.rules.games import worth
from tests.ledger.rules.table import GM

STEALTH = Challenge("Zoe", "Stealth", difficulty=13)
CHARM = Challenge("Zoe", "Charm", difficulty=5)


def test_a_redo_voids_the_challenge_and_keeps_its_card(night):
    night.play(Cut("otter"))
    first = night.play(replace(STEALTH, draw=True), GM)
    again = night.play(replace(CHARM, redo="last"), GM)
    assert (again["cards"], again["redo"]) == (first["cards"], first["entry"])
    assert again["total"] == 3 + worth(first["cards"][0], "H")
    assert (first["grade"], again["grade"]) == ("cut", "dealer")
    assert night.outcome(first["entry"])["voided"] == again["entry"] - 1
    assert night.deck("main")["free"] == 53
    assert "draw" not in night.body(again["entry"])


def test_a_redo_of_a_redo_still_has_the_first_card_even_from_a_replaced_deck(night):
    first = night.play(replace(STEALTH, draw=True), GM)
    night.play_all([replace(CHARM, draw=True, redo="last"), Shuffle()])
    again = night.play(Challenge("Rupert", "Fencing", difficulty=9, redo="last"), "Rupert")
    assert again["cards"] == first["cards"]
    assert night.refused(replace(CHARM, redo=first["entry"])) == "voided"


def test_a_redo_cannot_get_rid_of_a_drawn_card(night):
    night.play(replace(STEALTH, draw=True))
    for choice in ({"stand": True}, {"play": ["best"]}, {"reported": "RJ"}):
        assert night.refused(replace(STEALTH, redo="last", **choice)) == "bad-redo"


def test_a_redo_keeps_fortune_cards_unless_others_are_named(night):
    hand = night.hands()["Zoe"]
    night.play(replace(STEALTH, play=[hand[0]]))
    for cards in ([], ["best"]):
        assert night.play(replace(CHARM, redo="last", play=cards), GM)["cards"] == hand[:1]
        assert night.hands()["Zoe"] == hand[1:]
    night.play(replace(CHARM, redo="last", play=[hand[1]]))
    assert sorted(night.hands()["Zoe"]) == sorted([hand[0], *hand[2:]])


def test_a_redo_for_another_player_sends_fortune_cards_back_to_their_hand(night):
    night.play(replace(STEALTH, play=["best"]))
    night.play(Challenge("Rupert", "Stealth", difficulty=13, play=["best"], redo="last"))
    assert {name: len(hand) for name, hand in night.hands().items()} == {"Zoe": 4, "Rupert": 3}


def test_fortune_cards_cannot_be_redone_after_their_night(night):
    night.play_all([replace(STEALTH, play=["best"]), CloseSession()])
    assert night.refused(replace(CHARM, redo="last")) == "not-in-hand"


def test_a_redo_keeps_a_reported_card_unless_that_was_the_slip(night):
    night.play(replace(STEALTH, reported="9H"))
    kept = night.play(replace(CHARM, redo="last"))
    assert (kept["total"], kept["grade"]) == (3 + 9, "reported")
    assert night.play(replace(CHARM, redo="last", reported="6H"))["total"] == 3 + 6


def test_a_redo_of_an_answered_challenge_voids_both_entries(night):
    asked = night.play(STEALTH)["entry"]
    answered = night.play(Answer(draw=True), GM)
    assert night.play(replace(CHARM, redo=asked), GM)["cards"] == answered["cards"]
    log = night.log()
    assert log[asked]["voided"] and log[answered["entry"]]["voided"]
    assert [kind for _, kind, _ in night.pending() if kind == "answer"] == []


def test_a_redo_of_an_open_challenge_is_open(night):
    night.play(STEALTH)
    again = night.play(replace(CHARM, redo="last"))["entry"]
    assert night.pending() == [(again, "answer", "Zoe")]


def test_a_redo_stays_private_and_stays_a_follow_up(night):
    tied = night.play(Challenge("Zoe", "Stealth", difficulty=12, stand=True))["entry"]
    night.play(replace(STEALTH, draw=True, private=True, follows="last"))
    for follows in (None, "last"):
        again = night.play(replace(CHARM, redo="last", follows=follows))
        assert (again["private"], again["follows"], again["total"]) == (True, tied, None)


def test_a_contest_is_not_redone_as_a_challenge(night):
    opened = night.play(
        Contest("Zoe", "Stealth", draw=True, against="Rupert", resist="Perception")
    )["entry"]
    assert night.refused(replace(CHARM, redo=opened)) == "bad-redo"
    assert night.refused(replace(CHARM, redo=1)) == "bad-redo"
    assert night.refused(replace(CHARM, redo="last")) == "unknown-entry"


def test_a_redo_keeps_the_seed_so_the_dice_are_cut_short_or_go_on(evening):
    evening.play(Cut("lantern"))
    first = evening.play(Roll("Agathe", dice=20))
    fewer = evening.play(Roll("Agathe", ["Perception"], redo="last"))
    more = evening.play(Roll("Konrad", dice=30, redo="last"))
    assert (fewer["dice"], more["dice"][:20]) == (first["dice"][:3], first["dice"])
    assert (first["grade"], more["grade"], len(more["dice"])) == ("cut", "dealer", 30)
    following = evening.play(Roll("Agathe", ["Perception"]))["entry"]
    assert evening.body(following)["draw"]["n"] == 2
    assert evening.verify().voided["Agathe"][0] == first["entry"]


def test_a_redo_cannot_swap_rolled_dice_for_reported_or_blind_ones(evening):
    evening.play(roll := Roll("Ignaz", ["Perception"]))
    for swap in ({"reported": [6, 6]}, {"blind": True}):
        assert evening.refused(replace(roll, redo="last", **swap)) == "bad-redo"
    assert evening.refused(replace(roll, redo=1)) == "bad-redo"


def test_a_redo_of_a_blind_roll_is_blind(evening):
    first = evening.play(Roll("Agathe", dice=20, blind=True), GM)
    again = evening.play(Roll("Agathe", dice=12, redo="last"))
    assert again["dice"] is None
    assert evening.outcome(again["entry"], GM)["dice"] == first["dice"][:12]


def test_a_redo_keeps_reported_dice_if_they_fit_the_pool(evening):
    evening.play(Roll("Ignaz", ["Perception"], reported=[5, 1]))
    assert evening.play(Roll("Ignaz", ["Dexterity"], redo="last"))["dice"] == [5, 1]
    assert evening.refused(Roll("Ignaz", ["Dexterity", "Ride"], redo="last")) == "wrong-report"
    assert (
        evening.play(Roll("Ignaz", ["Dexterity", "Ride"], redo="last", reported=[5, 1, 6]))[
            "successes"
        ]
        == 2
    )
    assert evening.play(Roll("Ignaz", ["Occult"], redo="last"))["dice"] == []


def test_a_redo_takes_the_rolls_place_in_its_check(evening):
    evening.play(StartExtended(names=["Ignaz"], target=2, rolls_each=1))
    assert (
        evening.play(Roll("Ignaz", ["Perception"], reported=[5, 1], check="last"))["status"]
        == "failed"
    )
    again = evening.play(Roll("Ignaz", ["Perception"], reported=[5, 6], redo="last"))
    assert (again["sums"], again["status"]) == ({"Ignaz": 2}, "succeeded")


def test_a_redo_is_refused_while_a_spend_rests_on_the_roll(evening):
    evening.play_all([Roll("Ignaz", ["Perception"], reported=[1, 1]), SpendWillpower("Ignaz")])
    assert evening.refused(Roll("Ignaz", ["Dexterity"], redo="last")) == "entry-in-use"


def test_best_in_a_redo_is_one_card_and_says_when_it_is_the_kept_one(night):
    hand = night.hands()["Zoe"]
    night.play(replace(STEALTH, play=[hand[0], hand[1]]))
    again = night.play(replace(CHARM, redo="last", play=["best"]), GM)
    assert [worth(card, "H") for card in again["cards"]] == [max(worth(c, "H") for c in hand)]
    assert again["warnings"] == []
    [warning] = night.play(replace(STEALTH, redo="last", play=["best"]))["warnings"]
    assert f"keeps the card of #{again['entry']}" in warning


def test_a_redo_is_listed_for_whoever_gets_the_known_card(night):
    first = night.play(replace(STEALTH, draw=True))["entry"]
    again = night.play(Challenge("Rupert", "Fencing", difficulty=9, redo="last"))
    verdict, [lucky] = night.verify(), night.view().luck("Rupert")["characters"]
    assert (verdict.voided, verdict.redone) == ({"Zoe": [first]}, {"Rupert": [again["entry"]]})
    assert (lucky["voided"], lucky["redone"]) == ([], [again["entry"]])
