"""A bot that plays for the people in a chat."""

import pytest

from ledger import Refused, verify
from ledger import moves as m
from projections import View
from tests.support import seeded_ledger


@pytest.fixture
def cards(tmp_path):
    with seeded_ledger(tmp_path / "cards.ledger", "falkenstein") as ledger:
        ledger.play_all(
            [
                m.AddCharacter("Ada", {"Stealth": "Good"}, "Pat"),
                m.AddCharacter("Alma", player="Pat"),
                m.AddCharacter("Bram", {"Stealth": "Great"}),
                m.AddCharacter("Guard", npc=True),
                m.OpenSession(),
                m.Deal(),
            ]
        )
        yield ledger


@pytest.fixture
def dice(tmp_path):
    with seeded_ledger(tmp_path / "dice.ledger", "dicepool") as ledger:
        cast = [m.AddCharacter(name, {"Wits": 2, "Status": 1}) for name in ("Ada", "Bram")]
        ledger.play_all([*cast, m.OpenSession()])
        yield ledger


def refusal(ledger, move, name):
    size = ledger.size
    with pytest.raises(Refused) as raised:
        ledger.play(move, as_character=name)
    assert ledger.size == size
    return raised.value


def told(ledger, played):
    [entry] = View(ledger, gm=True).history(played.entry, played.entry)
    return entry


def test_answer_best_spends_the_callers_own_card(cards, tmp_path):
    cards.play(m.Challenge("Ada", "Stealth", 9))
    his = cards.play(m.Challenge("Bram", "Stealth", 9)).entry
    played = cards.play(m.Answer(play="best"), as_character="Ada")
    assert told(cards, played).fields["name"] == "Ada"
    assert refusal(cards, m.Answer(play="best"), "Ada").code == "unknown-entry"
    assert refusal(cards, m.Answer(his, stand=True), "Ada").code == "not-your-character"
    assert (
        told(cards, cards.play(m.Answer(play="best"), as_character="Bram")).fields["name"] == "Bram"
    )
    assert verify(tmp_path / "cards.ledger").ok


def test_a_player_acts_for_all_her_characters_and_keeps_her_secrets(cards):
    contest = m.Contest("Alma", "Stealth", "Bram", "Stealth", draw=True, private=True, once="1")
    first = cards.play(contest, as_character="Ada")
    assert cards.play(contest, as_character="Ada").entry == first.entry
    assert told(cards, cards.play(m.Answer(stand=True), as_character="Bram")).fields["outcome"]


@pytest.mark.parametrize(
    "move",
    [
        m.Challenge("Ada", "Stealth", 1, stand=True),
        m.Contest("Ada", "Stealth", "Bram", "Stealth", reported="AS"),
        m.Void(1, "bad luck"),
        m.Reveal(session=1),
        m.Deal(),
        m.CloseSession(),
        m.Join(gm="Pat"),
        m.SetCharacter("Ada", {"Stealth": "Great"}),
        # A right guess at his rank and a wrong one must look the same.
        m.SetCharacter("Bram", {"Stealth": "Great"}),
        m.SetCharacter("Bram", {"Stealth": "Good"}),
    ],
    ids=lambda move: type(move).__name__,
)
def test_a_gms_move_is_refused(cards, move):
    assert refusal(cards, move, "Ada").code == "not-allowed"


def test_no_error_tells_what_another_holds(cards):
    tries = [m.Bank("Bram", rank + suit) for rank in "23456789JQKA" for suit in "CDHS"]
    assert {refusal(cards, move, "Ada").message for move in tries} == {
        "This key cannot open that hand."
    }


def test_a_player_makes_no_deck(cards):
    refusal(cards, m.Draw("Ada", deck="mine"), "Ada")


def test_an_npc_has_no_player(cards):
    assert refusal(cards, m.Draw("Guard"), "Guard").code == "not-allowed"


def test_a_roll_is_ones_own_and_not_typed_in(dice):
    assert dice.play(m.Roll("Ada", ["Wits"]), as_character="Ada").entry
    assert refusal(dice, m.Roll("Bram", ["Wits"]), "Ada").code == "not-your-character"
    assert refusal(dice, m.Roll("Ada", ["Wits"], reported=[6, 6]), "Ada").code == "not-allowed"
    assert refusal(dice, m.Roll("Ada", ["Wits"], redo="last"), "Ada").code == "not-allowed"


def test_a_cut_leaves_other_players_lanes_alone(dice):
    assert refusal(dice, m.Cut("otter", ["Ada", "Bram"]), "Ada").code == "not-your-character"
    dice.play(m.Cut("otter"), as_character="Ada")
    rolls = [dice.play(m.Roll(name, dice=1, uncut=True)) for name in ("Ada", "Bram")]
    assert [told(dice, roll).grade for roll in rolls] == ["cut", "dealer"]


def test_a_string_is_one_name(dice, tmp_path):
    for move, text in [
        (m.Cut("otter", "Ada"), "Ada"),
        (m.Roll("Ada", "Wits"), "Ada rolls Wits"),
        (m.StartExtended("Ada", 3, rolls_total=2), "begins for Ada"),
        (m.StartChase("Ada", "Bram"), "Ada flees from Bram"),
        (m.DefineTrait("Lodge", "background", requires="Status"), "Status"),
    ]:
        assert text in told(dice, dice.play(move)).text


def test_a_string_is_one_entry_or_hand(cards):
    cards.play_all([m.AddCharacter("Cleo")])
    dealt = cards.play(m.Deal("Cleo")).entry
    assert dealt > 9 and f"#{dealt}" in told(cards, cards.play(m.Reveal(str(dealt)))).text
