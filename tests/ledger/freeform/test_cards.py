"""Decks and hands."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from ledger import Refused
from ledger import moves as m
from tests.ledger.rules.games import PACK
from tests.ledger.rules.table import GM, PUBLIC

LOOT = ["Goblin", "goblin", "Gold", "Sword, rusty", "Sword of Gold", "Three of Cups"]


@pytest.fixture
def loot(table):
    table.play(m.AddDeck("loot", LOOT))
    return table


@pytest.mark.parametrize(("pack", "size"), [("standard", 52), ("Jokers", 54), ("tarot", 78)])
def test_a_pack_has_each_card_once(table, pack, size):
    table.play(m.AddDeck("deck", pack))
    cards = table.play(m.DealCards("Ann", cards=size, face_up=True))["cards"]
    assert len(set(cards)) == size
    assert set(cards) >= ({"The Fool", "Knight of Cups"} if size == 78 else set(PACK[:size]))


def test_among_named_cards_only_a_code_is_a_playing_card(table):
    table.play_all(
        [m.AddDeck("piquet", ["7h", "ace of clubs"]), m.AddDeck("own", ["Ah", "QH", "HP"])]
    )
    table.play_all([m.DealCards("Ann", "PIQUET", 2), m.DealCards("Ann", "own", 3)])
    assert sorted(table.hands()["Ann"]) == ["7H", "AC", "Ah", "HP", "QH"]
    assert table.play(m.PlayCards("Ann", "queen of hearts"))["cards"] == ["QH"]
    assert table.refused(m.AddDeck("Own")) == "name-taken"
    assert (
        table.refused(m.DrawCard("Ann")) == table.refused(m.DrawCard("Ann", "x")) == "unknown-deck"
    )
    assert table.refused(m.AddDeck("none", [])) == "out-of-range"


def test_a_deal_is_hidden_from_all_but_its_holder_and_skips_npcs(loot):
    loot.play(m.DealCards(cards=2))
    hands = loot.hands()
    assert loot.hands(PUBLIC) == {"Ann": [None, None], "Bo": [None, None]}
    assert loot.hands("Ann") == {"Ann": hands["Ann"], "Bo": [None, None]}
    assert loot.play(m.DrawCard("Orc"))["card"] == loot.hands(PUBLIC)["Orc"][0] is not None


def test_a_gift_is_known_to_two_and_a_play_to_all(loot):
    card = loot.play(m.DrawCard("Ann", hidden=True), GM)["card"]
    assert loot.play(m.GiveCards("Ann", card, "Bo"))["cards"] == [None]
    assert (loot.hands("Bo"), loot.hands("Orc")) == ({"Bo": [card]}, {"Bo": [None]})
    assert loot.refused(m.PlayCards("Ann", card)) == "not-in-hand"
    assert loot.refused(m.GiveCards("Bo", card, "Bo")) == "same-character"
    assert loot.play(m.PlayCards("Bo", card))["cards"] == [card] and loot.hands() == {}


def test_cards_are_named_as_people_would(loot):
    loot.play(m.DealCards("Ann", cards=6))
    error = loot.refusal(m.PlayCards("Ann", "sword"))
    assert error.code == "ambiguous-name" and "rusty" not in error.message
    typed = ["GOBLIN,goblin", "gold", "sword, rusty", "3 cups"]
    assert loot.play(m.DiscardCards("Ann", typed))["cards"] == [
        *("Goblin", "Goblin", "Gold", "Sword, rusty", "Three of Cups")
    ]


def test_an_empty_deck_is_remade_from_its_discards_and_no_hand_is_touched(loot):
    loot.play(m.DealCards("Ann", cards=5))
    hand = loot.hands()["Ann"]
    loot.play_all([m.PlayCards("Ann", hand[:1]), m.DiscardCards("Ann", hand[1:3])])
    assert loot.refused(m.DealCards("Bo", cards=5)) == "deck-empty"
    loot.play(m.DealCards("Bo", cards=4))
    hands = loot.hands()
    assert sorted(hands["Ann"]) == sorted(hand[3:]) and sorted(hands["Bo"][1:]) == sorted(hand[:3])
    assert loot.refused(m.DrawCard("Ann")) == "deck-empty"
    assert [loot.deck("loot")[count] for count in ("size", "free", "held", "used")] == [6, 0, 6, 0]


def test_a_shuffle_takes_in_all_but_the_hands_unless_that_would_show_one(loot):
    loot.play_all([m.DrawCard("Ann"), m.DrawCard("Bo", discard=True)])
    assert loot.play(m.Shuffle())["size"] == 5
    hidden = loot.play(m.DrawCard("Bo", hidden=True))["entry"]
    assert loot.refused(m.Shuffle("loot")) == "deck-in-use"
    loot.play(m.Reveal([hidden]))
    assert loot.play(m.Shuffle("Loot"))["size"] == 4


def test_a_cut_session_is_not_dealt_short_in_silence(loot):
    loot.play_all([m.OpenSession(), m.Cut("otter")])
    loot.play_all([m.DrawCard("Ann", discard=True)] * 5)
    assert loot.refused(m.DealCards("Bo", cards=3)) == "cut-needed"
    loot.play(m.DealCards("Bo", cards=3, uncut=True))
    assert len(loot.hands()["Bo"]) == 3


def test_voids_put_cards_back_where_they_were(loot):
    drawn = loot.play(m.DrawCard("Ann", hidden=True), GM)
    card = drawn["card"]
    given, played = loot.play_all([m.GiveCards("Ann", card, "Bo"), m.PlayCards("Bo", card)])
    assert loot.refused(m.Void(given["entry"], "no")) == "entry-in-use"
    for entry, hands in ((played, {"Bo": [card]}), (given, {"Ann": [card]}), (drawn, {})):
        loot.play(m.Void(entry["entry"], "no"))
        assert loot.hands() == hands
    played = loot.play_all([m.DealCards("Ann", cards=5), m.PlayCards("Ann", "cups")])[-1]
    loot.play(m.Shuffle())
    assert loot.refused(m.Void(played["entry"], "too late")) == "entry-in-use"


def test_no_card_is_ever_lost_or_doubled(loot):
    chance, names, done = random.Random(0), ["Ann", "Bo", "Orc"], Counter()
    whole = Counter(["Goblin", *LOOT[:1], *LOOT[2:]])
    for _ in range(80):
        name, other = chance.sample(names, 2)
        card = chance.choice(loot.hands().get(name, ["Gold"]))
        move = chance.choice(
            [
                m.DealCards(name, cards=chance.randint(1, 3), face_up=chance.random() < 0.5),
                m.DrawCard(name, discard=True),
                m.PlayCards(name, card),
                m.DiscardCards(name, card),
                m.GiveCards(name, card, other),
                m.Void(loot.ledger.size - chance.randint(1, 4), "no"),
                m.Shuffle(),
            ]
        )
        with suppress(Refused):
            loot.ledger.play(move)
            done[type(move)] += 1
        assert Counter(card for hand in loot.hands().values() for card in hand) <= whole
    assert len(done) == 7
    loot.play_all(m.DiscardCards(name, hand) for name, hand in loot.hands().items())
    loot.play(m.DealCards("Ann", cards=6))
    assert Counter(loot.hands()["Ann"]) == whole
