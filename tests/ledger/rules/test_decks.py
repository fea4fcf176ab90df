"""F5 and F6: Fortune hands, random decks, and what a cut demands of them."""

import pytest

from tests.ledger.rules.games import PACK


def sizes(game):
    return {name: len(hand) for name, hand in game.hands().items()}


def test_f5_each_player_gets_four_cards_that_only_they_and_the_gm_see(night):
    hands = night.hands()
    assert sizes(night) == {"Zoe": 4, "Rupert": 4}
    assert set(hands["Zoe"] + hands["Rupert"]) <= set(PACK)
    assert night.hands("") == {"Zoe": [None] * 4, "Rupert": [None] * 4}
    assert night.hands("--as Zoe") == {"Zoe": hands["Zoe"], "Rupert": [None] * 4}


def test_f5_hands_are_dealt_only_during_a_night(falkenstein):
    assert falkenstein().refused("deal") == "no-session"


def test_f5_a_hand_is_never_refilled(night):
    night("challenge Zoe Stealth --difficulty 1 --play", ",".join(night.hands()["Zoe"]))
    assert night("deal")["entry"] is None
    assert night.refused("deal Zoe") == "already-dealt"
    assert night.refused("shuffle fortune") == "deck-in-use"
    assert sizes(night) == {"Zoe": 0, "Rupert": 4}


def test_f5_a_hand_never_passes_to_another_player(night):
    assert night.refused("character set Zoe --player Ben") == "hand-held"
    assert night.refused("character set Zoe --player Cleo") == "hand-held"
    night.script("session close\ncharacter set Zoe --player Cleo")
    assert night.sheet("Zoe")["player"] == "Cleo"


def test_f5_cards_left_are_discarded_and_the_next_night_has_a_new_deck(night):
    first = night.deck("fortune")["deck"]
    night("session close")
    assert night.hands() == {}
    assert night.refused("challenge Zoe Stealth --difficulty 1 --play best") == "not-in-hand"
    night.script("session open\ndeal")
    assert sizes(night) == {"Zoe": 4, "Rupert": 4}
    assert night.deck("fortune")["deck"] != first


@pytest.mark.parametrize(("players", "packs"), [(9, 1), (10, 2), (25, 3)])
def test_f5_the_deck_has_packs_for_the_roster_and_for_latecomers(game, players, packs):
    # Nine players and four latecomers need 52 cards, and ten and four need 56.
    game("init Test --rules falkenstein")
    game.script("".join(f"character add P{n}\n" for n in range(players)) + "session open\ndeal")
    deck = game.deck("fortune")
    assert (deck["size"], deck["held"]) == (54 * packs, 4 * players)
    assert game.deck("main")["free"] == 54


def test_f5_latecomers_who_empty_the_deck_get_a_further_one(whole_pack):
    before = whole_pack.hands()
    assert sorted(card for hand in before.values() for card in hand) == sorted(PACK)
    whole_pack.script("character add Late\ndeal")
    after = whole_pack.hands()
    assert len(after.pop("Late")) == 9
    assert after == before


def test_f5_a_player_with_two_characters_has_one_hand(falkenstein):
    game = falkenstein()
    game.script("character add Maid Charm=Great --player ANN\nsession open\ndeal")
    hand = game.hands()["Zoe"]
    assert sizes(game) == {"Zoe": 4, "Rupert": 4}
    assert game.hands("--as Maid")["Zoe"] == hand
    assert game.refused("deal Maid") == "already-dealt"
    game("challenge Maid Charm --difficulty 1 --play", hand[0])
    assert game.hands()["Zoe"] == hand[1:]
    game("void last --reason slip")
    assert sorted(game.hands()["Zoe"]) == sorted(hand)


def test_f5_an_npc_has_a_hand_only_if_named(night):
    play = "challenge Guard Fencing --difficulty 1 --play best"
    assert night.refused(play) == "not-in-hand"
    night.script(f"deal Guard\n{play}")
    assert sizes(night) == {"Zoe": 4, "Rupert": 4, "Guard": 3}
    assert night.hands("--as Zoe")["Guard"] == [None] * 3


def test_f5_option_hand_size(falkenstein):
    game = falkenstein("hand-size=6")
    game.script("session open\ndeal")
    assert sizes(game) == {"Zoe": 6, "Rupert": 6}


@pytest.mark.parametrize(
    ("option", "code"),
    [
        ("hand-size=0", "bad-option"),
        ("max-fortune-cards=many", "bad-option"),
        ("unopposed-tie=success", "bad-option"),
        ("willpower=adds", "unknown-option"),
    ],
)
def test_a_senseless_option_starts_no_campaign(game, option, code):
    assert game.fails(3, "init Test --rules falkenstein --option", option)["code"] == code
    assert not game.ledger.exists()


def test_f6_a_deck_has_54_cards_and_an_empty_one_is_replaced_in_the_log(night):
    *whole, further = night.script("draw Zoe\n" * 55)
    assert sorted(result["card"] for result in whole) == sorted(PACK)
    log = night.log()
    assert [log[seq]["type"] for seq in further["entries"]] == ["deck.shuffled", "card.drawn"]
    assert night.deck("main")["free"] == 53


def test_f6_named_decks_are_apart_from_each_other(night):
    night.script(
        """shuffle Ballroom
        draw Zoe --deck ballroom
        challenge Zoe Charm --difficulty 1 --draw --deck BALLROOM
        draw Zoe"""
    )
    assert (night.deck("ballroom")["free"], night.deck("main")["free"]) == (52, 53)
    night("shuffle ballroom")
    assert (night.deck("ballroom")["free"], night.deck("main")["free"]) == (54, 53)


def test_f6_every_named_deck_is_fresh_when_a_night_opens(night):
    night.script("shuffle garden\ndraw Zoe --deck garden\nsession close\nsession open\ncut fern")
    assert night.deck("garden")["free"] == 54
    assert night("draw Zoe --deck garden")["grade"] == "cut"


def test_f6_only_a_random_deck_can_be_drawn_from(night):
    for name in ("garden", "fortune", "events"):
        assert night.refused("draw Zoe --deck", name) == "unknown-deck"


def test_f6_a_hidden_card_is_for_the_gm_and_the_character(night):
    shown, hidden = night("draw Zoe"), night("draw Zoe --hidden")
    assert shown["card"] in PACK
    assert hidden["card"] is None
    assert night.seen(hidden["entry"], "--as Rupert")["card"] is None
    assert night.seen(hidden["entry"], "--as Zoe")["card"] in PACK


def test_draws_are_graded_dealer_until_the_cut(night):
    assert night("draw Zoe")["grade"] == "dealer"
    night("cut otter")
    assert [night(f"draw {name}")["grade"] for name in ("Zoe", "Guard")] == ["cut", "cut"]


def test_a_latecomer_in_a_cut_session_is_refused_until_their_own_cut(night):
    night.script("cut otter\ncharacter add Late")
    error = night.refusal("deal")
    assert error["code"] == "cut-needed"
    assert 'cut WORD --for "Late"' in error["message"]
    night("cut heron --for Late")
    assert night("deal")["grade"] == "cut"


def test_uncut_deals_a_latecomer_in_at_the_grade_of_dealer(night):
    night.script("cut otter\ncharacter add Late")
    assert night("deal --uncut")["grade"] == "dealer"
    assert sizes(night)["Late"] == 4


def test_a_late_npc_uses_the_lane_that_was_cut_for_all_npcs(night):
    night.script("cut otter\ncharacter add Cook --npc")
    assert night("draw Cook")["grade"] == "cut"


def test_an_empty_deck_in_a_cut_session_needs_a_shuffle_and_a_cut(night):
    night.script("cut otter\n" + "draw Zoe\n" * 54)
    error = night.refusal("draw Zoe")
    assert error["code"] == "cut-needed"
    assert "fairdeal shuffle" in error["message"]
    night("shuffle")
    assert night.refused("draw Zoe") == "cut-needed"
    night("cut heron")
    assert night("draw Zoe")["grade"] == "cut"


def test_a_word_never_repeats_in_any_spelling(night):
    night.script("cut Otter\nsession close\nsession open")
    assert night.refused("cut", "ÖTTER!") == "word-used"
    assert night.refused("cut", "?!") == "bad-word"


def test_one_session_is_open_at_a_time(night):
    assert night.refused("session open") == "session-open"
    night("session close")
    assert night.refused("session close") == "no-session"


@pytest.mark.parametrize(
    ("deck", "late", "before", "line"),
    [("fortune", 12, "", "deal"), ("events", 35, "session close", "events draw")],
)
def test_a_deck_that_latecomers_outgrow_can_be_added_and_cut_in_time(
    falkenstein, deck, late, before, line
):
    game = falkenstein()
    game("session open")
    game.script("".join(f"character add Guest{n}\n" for n in range(late - 1)))
    assert game.refused(f"shuffle {deck}") == "deck-in-use"
    game.script(f"character add Last\ncut otter\n{before}")
    assert f"`fairdeal shuffle {deck}`" in game.refusal(line)["message"]
    game.script(f"shuffle {deck}\ncut heron")
    assert game(line)["grade"] == "cut"
