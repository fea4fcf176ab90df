"""Redos: a void and a new entry that keeps the card or the seed."""

from tests.ledger.rules.games import worth

STEALTH, CHARM = "challenge Zoe Stealth --difficulty 13", "challenge Zoe Charm --difficulty 5"


def test_a_redo_voids_the_challenge_and_keeps_its_card(night):
    night("cut otter")
    first = night(f"{STEALTH} --draw --gm")
    again = night(f"{CHARM} --redo last --gm")
    assert (again["cards"], again["redo"]) == (first["cards"], first["entry"])
    assert again["total"] == 3 + worth(first["cards"][0], "H")
    assert (first["grade"], again["grade"]) == ("cut", "dealer")
    assert night.outcome(first["entry"])["voided"] == again["entry"] - 1
    assert night.deck("main")["free"] == 53
    assert "draw" not in night.body(again["entry"])


def test_a_redo_of_a_redo_still_has_the_first_card_even_from_a_replaced_deck(night):
    first = night(f"{STEALTH} --draw --gm")
    night.script(f"{CHARM} --draw --redo last\nshuffle")
    again = night("challenge Rupert Fencing --difficulty 9 --redo last --as Rupert")
    assert again["cards"] == first["cards"]
    assert night.refused(f"{CHARM} --redo {first['entry']}") == "voided"


def test_a_redo_cannot_get_rid_of_a_drawn_card(night):
    night(f"{STEALTH} --draw")
    for choice in ("--stand", "--play best", "--reported RJ"):
        assert night.refused(f"{STEALTH} --redo last {choice}") == "bad-redo"


def test_a_redo_keeps_fortune_cards_unless_others_are_named(night):
    hand = night.hands()["Zoe"]
    night(f"{STEALTH} --play {hand[0]}")
    for choice in ("", "--play best"):
        assert night(f"{CHARM} --redo last {choice} --gm")["cards"] == hand[:1]
        assert night.hands()["Zoe"] == hand[1:]
    night(f"{CHARM} --redo last --play {hand[1]}")
    assert sorted(night.hands()["Zoe"]) == sorted([hand[0], *hand[2:]])


def test_a_redo_for_another_player_sends_fortune_cards_back_to_their_hand(night):
    night(f"{STEALTH} --play best")
    night("challenge Rupert Stealth --difficulty 13 --play best --redo last")
    assert {name: len(hand) for name, hand in night.hands().items()} == {"Zoe": 4, "Rupert": 3}


def test_fortune_cards_cannot_be_redone_after_their_night(night):
    night.script(f"{STEALTH} --play best\nsession close")
    assert night.refused(f"{CHARM} --redo last") == "not-in-hand"


def test_a_redo_keeps_a_reported_card_unless_that_was_the_slip(night):
    night(f"{STEALTH} --reported 9H")
    kept = night(f"{CHARM} --redo last")
    assert (kept["total"], kept["grade"]) == (3 + 9, "reported")
    assert night(f"{CHARM} --redo last --reported 6H")["total"] == 3 + 6


def test_a_redo_of_an_answered_challenge_voids_both_entries(night):
    asked = night(STEALTH)["entry"]
    answered = night("answer last --draw --gm")
    assert night(f"{CHARM} --redo {asked} --gm")["cards"] == answered["cards"]
    log = night.log()
    assert log[asked]["voided"] and log[answered["entry"]]["voided"]
    assert [kind for _, kind, _ in night.pending() if kind == "answer"] == []


def test_a_redo_of_an_open_challenge_is_open(night):
    night(STEALTH)
    again = night(f"{CHARM} --redo last")["entry"]
    assert night.pending() == [(again, "answer", "Zoe")]


def test_a_redo_stays_private_and_stays_a_follow_up(night):
    tied = night("challenge Zoe Stealth --difficulty 12 --stand")["entry"]
    night(f"{STEALTH} --draw --private --follows last")
    for follows in ("", "--follows last"):
        again = night(f"{CHARM} --redo last {follows}")
        assert (again["private"], again["follows"], again["total"]) == (True, tied, None)


def test_a_contest_is_voided_and_not_redone(night):
    opened = night("contest Zoe Stealth --draw --against Rupert --resist Perception")["entry"]
    assert night.refused(f"{CHARM} --redo {opened}") == "bad-redo"
    assert night.refused(f"{CHARM} --redo 1") == "bad-redo"
    assert night.refused(f"{CHARM} --redo last") == "unknown-entry"


def test_a_redo_keeps_the_seed_so_the_dice_are_cut_short_or_go_on(evening):
    evening("cut lantern")
    first = evening("roll Agathe --dice 20")
    fewer = evening("roll Agathe Perception --redo last")
    more = evening("roll Konrad --dice 30 --redo last")
    assert (fewer["dice"], more["dice"][:20]) == (first["dice"][:3], first["dice"])
    assert (first["grade"], more["grade"], len(more["dice"])) == ("cut", "dealer", 30)
    following = evening("roll Agathe Perception")["entry"]
    assert evening.body(following)["draw"]["n"] == 2
    assert evening("verify")["voided"]["Agathe"][0] == first["entry"]


def test_a_redo_cannot_swap_rolled_dice_for_reported_or_blind_ones(evening):
    evening("roll Ignaz Perception")
    for option in ("--reported 6,6", "--blind"):
        assert evening.refused(f"roll Ignaz Perception --redo last {option}") == "bad-redo"
    assert evening.refused("roll Ignaz Perception --redo 1") == "bad-redo"


def test_a_redo_of_a_blind_roll_is_blind(evening):
    first = evening("roll Agathe --dice 20 --blind --gm")
    again = evening("roll Agathe --dice 12 --redo last")
    assert again["dice"] is None
    assert evening.outcome(again["entry"], "--gm")["dice"] == first["dice"][:12]


def test_a_redo_keeps_reported_dice_if_they_fit_the_pool(evening):
    evening("roll Ignaz Perception --reported 5,1")
    assert evening("roll Ignaz Dexterity --redo last")["dice"] == [5, 1]
    assert evening.refused("roll Ignaz Dexterity Ride --redo last") == "wrong-report"
    assert evening("roll Ignaz Dexterity Ride --redo last --reported 5,1,6")["successes"] == 2
    assert evening("roll Ignaz Occult --redo last")["dice"] == []


def test_a_redo_takes_the_rolls_place_in_its_check(evening):
    evening("check extended --who Ignaz --target 2 --rolls-each 1")
    assert evening("roll Ignaz Perception --reported 5,1 --check last")["status"] == "failed"
    again = evening("roll Ignaz Perception --reported 5,6 --redo last")
    assert (again["sums"], again["status"]) == ({"Ignaz": 2}, "succeeded")


def test_a_redo_is_refused_while_a_spend_rests_on_the_roll(evening):
    evening.script("roll Ignaz Perception --reported 1,1\nwillpower spend Ignaz")
    assert evening.refused("roll Ignaz Dexterity --redo last") == "entry-in-use"


def test_best_in_a_redo_is_one_card_and_says_when_it_is_the_kept_one(night):
    hand = night.hands()["Zoe"]
    night(f"{STEALTH} --play {hand[0]},{hand[1]}")
    again = night(f"{CHARM} --redo last --play best --gm")
    assert [worth(card, "H") for card in again["cards"]] == [max(worth(c, "H") for c in hand)]
    assert again["warnings"] == []
    [warning] = night(f"{STEALTH} --redo last --play best")["warnings"]
    assert f"keeps the card of #{again['entry']}" in warning


def test_a_redo_is_listed_for_whoever_gets_the_known_card(night):
    first = night(f"{STEALTH} --draw")["entry"]
    again = night("challenge Rupert Fencing --difficulty 9 --redo last")
    verdict, [lucky] = night("verify"), night("luck Rupert")["characters"]
    assert (verdict["voided"], verdict["redone"]) == (
        {"Zoe": [first]},
        {again["name"]: [again["entry"]]},
    )
    assert (lucky["voided"], lucky["redone"]) == ([], [again["entry"]])
