"""F1 to F4: ranks, suits, card values and totals."""

import pytest
from msgspec.structs import replace

from ledger.moves import Challenge, Deal, OpenSession, SetCharacter
from tests.ledger.rules.games import PACK, worth
from tests.ledger.rules.table import GM, PUBLIC

RANKS = {"Poor": 3, "Average": 6, "Good": 9, "Great": 12, "Exceptional": 15, "Extraordinary": 18}
SUITS = {
    "clubs": "Athletics, Fencing, Fisticuffs, Marksmanship, Physique, Stealth",
    "hearts": "Charisma, Charm, Comeliness, Courage, Glamour, Performance",
    "diamonds": "Education, Helmsmanship, Perception, Physician, Sorcery, Tinkering",
    "spades": "Connections, Etherealness, Exchequer, Social Graces",
}


def test_f1_each_rank_has_its_number(night):
    for rank, number in RANKS.items():
        night.play(SetCharacter("Zoe", {"Sorcery": rank}))
        result = night.play(Challenge("Zoe", "Sorcery", difficulty=rank, stand=True), GM)
        assert (result["total"], result["difficulty"]) == (number, number)


def test_f1_a_rank_may_be_typed_as_its_number_and_nothing_between(night):
    night.play(SetCharacter("Zoe", {"Sorcery": "15", "Glamour": "poor", "Courage": "Good (9)"}))
    traits = night.sheet("Zoe", GM)["traits"]
    assert [traits[name] for name in ("Sorcery", "Glamour", "Courage")] == [15, 3, 9]
    for value in ("10", "0", "21", "Splendid", "Good (12)"):
        assert night.unreadable(SetCharacter("Zoe", {"Sorcery": value})) == "bad-value"


def test_f1_a_missing_ability_is_average(night):
    night.play(SetCharacter("Rupert", {"clubs:Riding": "Great"}))
    assert night.play(Challenge("Zoe", "Sorcery", difficulty=1, stand=True))["total"] == 6
    assert night.play(Challenge("Zoe", "Riding", difficulty=1, stand=True))["total"] == 6


def test_f1_ranks_are_sealed_to_the_gm_and_the_player(night):
    assert night.sheet("Zoe", GM)["traits"]["Stealth"] == 12
    assert night.sheet("Zoe", "Zoe")["traits"]["Stealth"] == 12
    for viewer in (PUBLIC, "Rupert"):
        traits = night.sheet("Zoe", viewer)["traits"]
        assert len(traits) == 22
        assert set(traits.values()) == {None}


def test_f1_setting_a_later_ability_to_average_seals_it_too(night):
    night.play(SetCharacter("Rupert", {"clubs:Riding": "Great"}))
    assert night.sheet("Zoe")["traits"]["Riding"] == 6
    night.play(SetCharacter("Zoe", {"Riding": "Average"}))
    assert night.sheet("Zoe")["traits"]["Riding"] is None
    assert night.play(SetCharacter("Zoe", {"Riding": "Average"}))["entry"] is None


def test_f2_each_default_ability_has_its_suit(night):
    expected = {name: suit for suit, names in SUITS.items() for name in names.split(", ")}
    assert night.sheet("Zoe")["suits"] == expected


def test_f2_a_campaign_adds_and_reassigns_abilities(night):
    night.play(SetCharacter("Zoe", {"clubs:Riding": "Good", "hearts:Stealth": "Great"}))
    assert night.play(Challenge("Zoe", "riding", difficulty=1, reported="10C"))["total"] == 9 + 10
    assert night.play(Challenge("Zoe", "Stealth", difficulty=1, reported="10H"))["total"] == 12 + 10
    assert (
        night.play(Challenge("Rupert", "Stealth", difficulty=1, reported="10C"))["total"] == 6 + 1
    )


def test_f2_an_unknown_name_is_refused_with_the_nearest(night):
    for move in (
        SetCharacter("Zoe", {"Fenzing": "Good"}),
        Challenge("Zoe", "Fenzing", difficulty=1, stand=True),
    ):
        error = night.refusal(move)
        assert error.code == "unknown-trait"
        assert "Nearest: Fencing" in error.message
    assert night.refused(SetCharacter("Zoe", {"wands:Riding": "Good"})) == "bad-suit"
    assert (
        night.refused(SetCharacter("Zoe", {"clubs:Riding": "Good", "hearts:RIDING": "Good"}))
        == "too-many"
    )


@pytest.mark.parametrize(
    ("card", "adds"),
    [
        *[("2C", 2), ("10C", 10), ("JC", 11), ("QC", 12), ("KC", 13), ("KH", 1), ("2S", 1)],
        *[("AC", -5), ("AH", -5), ("RJ", 20), ("BJ", -10)],
    ],
)
def test_f3_what_a_card_adds_to_a_clubs_ability(night, card, adds):
    assert night.play(Challenge("Zoe", "Fencing", difficulty=1, reported=card))["total"] == 9 + adds


def test_f3_every_card_in_every_suit(night):
    abilities = {"C": "Physique", "D": "Sorcery", "H": "Glamour", "S": "Exchequer"}
    cases = [(card, suit) for card in PACK for suit in abilities]
    moves = (Challenge("Zoe", abilities[s], difficulty=1, reported=c) for c, s in cases)
    totals = [result["total"] for result in night.play_all(moves)]
    assert totals == [6 + worth(card, suit) for card, suit in cases]


def test_f4_standing_adds_nothing_and_uses_no_chance(night):
    result = night.play(Challenge("Zoe", "Stealth", difficulty=13, stand=True))
    assert (result["total"], result["cards"], result["grade"]) == (12, [], None)


def test_f4_a_random_card_comes_from_the_deck_and_not_the_hand(night):
    hands = night.hands()
    result = night.play(Challenge("Zoe", "Stealth", difficulty=13, draw=True), GM)
    [card] = result["cards"]
    assert result["total"] == 12 + worth(card, "C")
    assert night.hands() == hands
    assert night.deck("main")["free"] == 53


def test_f4_fortune_cards_are_summed_and_spent(night):
    *played, kept = night.hands()["Zoe"]
    result = night.play(Challenge("Zoe", "Stealth", difficulty=13, play=played))
    assert result["total"] == 12 + sum(worth(card, "C") for card in played)
    assert night.hands()["Zoe"] == [kept]


def test_f4_a_card_is_played_once_and_only_by_its_holder(night):
    hands = night.hands()
    mine, theirs = hands["Zoe"][0], hands["Rupert"][0]
    assert night.refused(Challenge("Zoe", "Stealth", difficulty=13, play=[theirs])) == "not-in-hand"
    assert (
        night.refused(Challenge("Zoe", "Stealth", difficulty=13, play=[mine, mine]))
        == "not-in-hand"
    )
    night.play(Challenge("Zoe", "Stealth", difficulty=13, play=[mine]))
    assert night.refused(Challenge("Zoe", "Stealth", difficulty=13, play=[mine])) == "not-in-hand"


def test_f4_the_two_kinds_are_never_mixed(night):
    for other in ({"draw": True}, {"reported": "5C"}, {"stand": True}):
        mixed = Challenge("Zoe", "Stealth", difficulty=13, play=["best"], **other)
        assert night.unreadable(mixed) == "bad-choice"


def test_f4_a_total_may_be_negative(night):
    assert night.play(Challenge("Zoe", "Charm", difficulty=1, reported="BJ"))["total"] == 3 - 10


def test_f4_best_is_the_card_worth_most_and_of_equals_the_least_missed(whole_pack):
    for name, hand in whole_pack.hands().items():
        while len(hand) > 3:
            [card] = whole_pack.play(Challenge(name, "Sorcery", difficulty=1, play=["best"]), GM)[
                "cards"
            ]
            equals = [c for c in hand if worth(c, "D") == max(worth(c, "D") for c in hand)]
            assert card in equals
            assert worth(card, card[-1]) == min(worth(c, c[-1]) for c in equals)
            hand.remove(card)


def test_f4_option_max_fortune_cards(falkenstein):
    game = falkenstein({"max-fortune-cards": 2})
    game.play_all([OpenSession(), Deal()])
    hand, sneak = game.hands()["Zoe"], Challenge("Zoe", "Stealth", difficulty=13)
    assert game.refused(replace(sneak, play=hand[:3])) == "too-many-cards"
    game.play(replace(sneak, play=hand[:2]))
    assert game.hands()["Zoe"] == hand[2:]


def test_f4_without_the_option_a_whole_hand_may_be_played(night):
    night.play(Challenge("Zoe", "Stealth", difficulty=13, play=night.hands()["Zoe"]))
    assert night.hands()["Zoe"] == []
