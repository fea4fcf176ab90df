"""F5 and F6: Fortune hands, random decks, and what a cut demands of them."""

import pytest

from ledger.moves import (
    AddCharacter,
    Challenge,
    CloseSession,
    Cut,
    Deal,
    Draw,
    DrawEvents,
    OpenSession,
    SetCharacter,
    Shuffle,
    Void,
)
from tests.ledger.rules.games import PACK
from tests.ledger.rules.table import PUBLIC


def sizes(game):
    return {name: len(hand) for name, hand in game.hands().items()}


def test_f5_each_player_gets_four_cards_that_only_they_and_the_gm_see(night):
    hands = night.hands()
    assert sizes(night) == {"Zoe": 4, "Rupert": 4}
    assert set(hands["Zoe"] + hands["Rupert"]) <= set(PACK)
    assert night.hands(PUBLIC) == {"Zoe": [None] * 4, "Rupert": [None] * 4}
    assert night.hands("Zoe") == {"Zoe": hands["Zoe"], "Rupert": [None] * 4}


def test_f5_hands_are_dealt_only_during_a_night(falkenstein):
    assert falkenstein().refused(Deal()) == "no-session"


def test_f5_a_hand_is_never_refilled(night):
    night.play(Challenge("Zoe", "Stealth", difficulty=1, play=night.hands()["Zoe"]))
    assert night.play(Deal())["entry"] is None
    assert night.refused(Deal(["Zoe"])) == "already-dealt"
    assert night.refused(Shuffle("fortune")) == "deck-in-use"
    assert sizes(night) == {"Zoe": 0, "Rupert": 4}


def test_f5_a_hand_never_passes_to_another_player(night):
    assert night.refused(SetCharacter("Zoe", player="Ben")) == "hand-held"
    assert night.refused(SetCharacter("Zoe", player="Cleo")) == "hand-held"
    night.play_all([CloseSession(), SetCharacter("Zoe", player="Cleo")])
    assert night.sheet("Zoe")["player"] == "Cleo"


def test_f5_cards_left_are_discarded_and_the_next_night_has_a_new_deck(night):
    first = night.deck("fortune")["deck"]
    night.play(CloseSession())
    assert night.hands() == {}
    assert night.refused(Challenge("Zoe", "Stealth", difficulty=1, play=["best"])) == "not-in-hand"
    night.play_all([OpenSession(), Deal()])
    assert sizes(night) == {"Zoe": 4, "Rupert": 4}
    assert night.deck("fortune")["deck"] != first


@pytest.mark.parametrize(("players", "packs"), [(9, 1), (10, 2), (25, 3)])
def test_f5_the_deck_has_packs_for_the_roster_and_for_latecomers(begin, players, packs):
    # Nine players and four latecomers need 52 cards, and ten and four need 56.
    game = begin("falkenstein")
    game.play_all([AddCharacter(f"P{n}") for n in range(players)] + [OpenSession(), Deal()])
    deck = game.deck("fortune")
    assert (deck["size"], deck["held"]) == (54 * packs, 4 * players)
    assert game.deck("main")["free"] == 54


def test_f5_latecomers_who_empty_the_deck_get_a_further_one(whole_pack):
    before = whole_pack.hands()
    assert sorted(card for hand in before.values() for card in hand) == sorted(PACK)
    whole_pack.play_all([AddCharacter("Late"), Deal()])
    after = whole_pack.hands()
    assert len(after.pop("Late")) == 9
    assert after == before


def test_f5_a_player_with_two_characters_has_one_hand(falkenstein):
    game = falkenstein()
    game.play_all([AddCharacter("Maid", {"Charm": "Great"}, player="ANN"), OpenSession(), Deal()])
    hand = game.hands()["Zoe"]
    assert sizes(game) == {"Zoe": 4, "Rupert": 4}
    assert game.hands("Maid")["Zoe"] == hand
    assert game.refused(Deal(["Maid"])) == "already-dealt"
    game.play(Challenge("Maid", "Charm", difficulty=1, play=[hand[0]]))
    assert game.hands()["Zoe"] == hand[1:]
    game.play(Void("last", "slip"))
    assert sorted(game.hands()["Zoe"]) == sorted(hand)


def test_f5_an_npc_has_a_hand_only_if_named(night):
    play = Challenge("Guard", "Fencing", difficulty=1, play=["best"])
    assert night.refused(play) == "not-in-hand"
    night.play_all([Deal(["Guard"]), play])
    assert sizes(night) == {"Zoe": 4, "Rupert": 4, "Guard": 3}
    assert night.hands("Zoe")["Guard"] == [None] * 3


def test_f5_option_hand_size(falkenstein):
    game = falkenstein({"hand-size": 6})
    game.play_all([OpenSession(), Deal()])
    assert sizes(game) == {"Zoe": 6, "Rupert": 6}


def test_f6_a_deck_has_54_cards_and_an_empty_one_is_replaced_in_the_log(night):
    *whole, further = night.play_all([Draw("Zoe")] * 55)
    assert sorted(result["card"] for result in whole) == sorted(PACK)
    log = night.log()
    assert [log[seq]["type"] for seq in further["entries"]] == ["deck.shuffled", "card.drawn"]
    assert night.deck("main")["free"] == 53


def test_f6_named_decks_are_apart_from_each_other(night):
    night.play_all(
        [
            Shuffle("Ballroom"),
            Draw("Zoe", deck="ballroom"),
            Challenge("Zoe", "Charm", difficulty=1, draw=True, deck="BALLROOM"),
            Draw("Zoe"),
        ]
    )
    assert (night.deck("ballroom")["free"], night.deck("main")["free"]) == (52, 53)
    night.play(Shuffle("ballroom"))
    assert (night.deck("ballroom")["free"], night.deck("main")["free"]) == (54, 53)


def test_f6_every_named_deck_is_fresh_when_a_night_opens(night):
    night.play_all(
        [Shuffle("garden"), Draw("Zoe", deck="garden"), CloseSession(), OpenSession(), Cut("fern")]
    )
    assert night.deck("garden")["free"] == 54
    assert night.play(Draw("Zoe", deck="garden"))["grade"] == "cut"


def test_f6_only_a_random_deck_can_be_drawn_from(night):
    for name in ("garden", "fortune", "events"):
        assert night.refused(Draw("Zoe", deck=name)) == "unknown-deck"


def test_f6_a_hidden_card_is_for_the_gm_and_the_character(night):
    shown, hidden = night.play(Draw("Zoe")), night.play(Draw("Zoe", hidden=True))
    assert shown["card"] in PACK
    assert hidden["card"] is None
    assert night.seen(hidden["entry"], "Rupert")["card"] is None
    assert night.seen(hidden["entry"], "Zoe")["card"] in PACK


def test_draws_are_graded_dealer_until_the_cut(night):
    assert night.play(Draw("Zoe"))["grade"] == "dealer"
    night.play(Cut("otter"))
    assert [night.play(Draw(name))["grade"] for name in ("Zoe", "Guard")] == ["cut", "cut"]


def test_a_latecomer_in_a_cut_session_is_refused_until_their_own_cut(night):
    night.play_all([Cut("otter"), AddCharacter("Late")])
    error = night.refusal(Deal())
    assert error.code == "cut-needed"
    assert 'cut WORD --for "Late"' in error.message
    night.play(Cut("heron", names=["Late"]))
    assert night.play(Deal())["grade"] == "cut"


def test_uncut_deals_a_latecomer_in_at_the_grade_of_dealer(night):
    night.play_all([Cut("otter"), AddCharacter("Late")])
    assert night.play(Deal(uncut=True))["grade"] == "dealer"
    assert sizes(night)["Late"] == 4


def test_a_late_npc_uses_the_lane_that_was_cut_for_all_npcs(night):
    night.play_all([Cut("otter"), AddCharacter("Cook", npc=True)])
    assert night.play(Draw("Cook"))["grade"] == "cut"


def test_an_empty_deck_in_a_cut_session_needs_a_shuffle_and_a_cut(night):
    night.play_all([Cut("otter")] + [Draw("Zoe")] * 54)
    error = night.refusal(Draw("Zoe"))
    assert error.code == "cut-needed"
    assert "fairdeal shuffle" in error.message
    night.play(Shuffle())
    assert night.refused(Draw("Zoe")) == "cut-needed"
    night.play(Cut("heron"))
    assert night.play(Draw("Zoe"))["grade"] == "cut"


def test_a_word_never_repeats_in_any_spelling(night):
    night.play_all([Cut("Otter"), CloseSession(), OpenSession()])
    assert night.refused(Cut("ÖTTER!")) == "word-used"
    assert night.refused(Cut("?!")) == "bad-word"


def test_one_session_is_open_at_a_time(night):
    assert night.refused(OpenSession()) == "session-open"
    night.play(CloseSession())
    assert night.refused(CloseSession()) == "no-session"


@pytest.mark.parametrize(
    ("deck", "late", "before", "move"),
    [("fortune", 12, [], Deal()), ("events", 35, [CloseSession()], DrawEvents())],
)
def test_a_deck_that_latecomers_outgrow_can_be_added_and_cut_in_time(
    falkenstein, deck, late, before, move
):
    game = falkenstein()
    game.play(OpenSession())
    game.play_all([AddCharacter(f"Guest{n}") for n in range(late - 1)])
    assert game.refused(Shuffle(deck)) == "deck-in-use"
    game.play_all([AddCharacter("Last"), Cut("otter"), *before])
    assert f"`fairdeal shuffle {deck}`" in game.refusal(move).message
    game.play_all([Shuffle(deck), Cut("heron")])
    assert game.play(move)["grade"] == "cut"
