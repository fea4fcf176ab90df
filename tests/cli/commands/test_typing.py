"""What a GM in a hurry types."""

import pytest

from tests.support.club import Club

CARDS = """init Ball --rules falkenstein
character add "Zoë d’Arc" Stealth=Great --player "Anna Weber"
character add Rupert --player Ben
character add Ben --player Clara
character add Dora --player Clara
session open"""
DICE = """init Manor --rules dicepool
character add Ada Perception=3 Willpower=3 Greed=3 Conviction=2
character add Bo Willpower=2
session open"""


def started(cli, script):
    first, _, rest = script.partition("\n")
    cli(first)
    cli("run -", stdin=rest)
    return cli


@pytest.fixture
def cards(cli):
    return started(cli, CARDS)


@pytest.fixture
def dice(cli):
    return started(cli, DICE)


def test_an_answer_by_name(cards):
    cards("challenge Zoë Stealth --difficulty 9")
    cards("contest Dora Stealth --stand --against Rupert --resist Stealth")
    assert cards("answer zoe --stand")["name"] == "Zoë d’Arc"
    assert cards.fails(3, "answer zoe --stand")["code"] == "not-waiting"
    assert cards.fails(2, "answer Rupret --stand")["code"] == "bad-entry"
    again = cards("challenge Rupert Stealth --difficulty 9")["entry"]
    assert f"#{again} all wait for Rupert" in cards.fails(3, "answer Rupert --stand")["message"]


def test_a_keyed_player_answers_only_by_her_own_name(tmp_path):
    club = Club.ready(tmp_path, "falkenstein")
    for name in ("Ada", "Bram"):
        club.host(f"challenge {name} Stealth --difficulty 9")
    assert club.send(club["Ada"], "answer Ada --stand")["entry"]
    assert club["Ada"].fails(3, "answer Bram --stand --out -")["code"] == "not-your-character"


def test_a_players_name_comes_after_every_characters(cards):
    drawn = {name: cards("draw", name)["name"] for name in ("anna", "Weber", "Anna Weber", "Ben")}
    assert drawn == dict.fromkeys(("anna", "Weber", "Anna Weber"), "Zoë d’Arc") | {"Ben": "Ben"}
    assert "could be Ben, Dora" in cards.fails(3, "draw Clara")["message"]
    cards("character retire Ben")
    assert cards("draw Clara")["name"] == "Dora"


def test_a_cut_is_confirmed_only_by_a_characters_name(cards):
    """The browser asks for a character too, and the GM alone says who plays whom."""
    receipt = cards("receipt")["receipt"]
    cards("cut otter")
    assert cards.fails(2, f"verify --cut Anna=otter@{receipt}")["code"] == "unknown-character"


def test_the_beginning_of_an_ability(cards):
    assert cards("challenge Zoë stea --difficulty 9 --stand")["ability"] == "Stealth"
    assert "could be" in cards.fails(3, "challenge Zoë c --difficulty 9 --stand")["message"]
    cards("character set Zoë clubs:Steal=Good")
    assert cards("challenge Zoë steal --difficulty 9 --stand")["ability"] == "Steal"
    assert cards.fails(3, "character set Zoë Percep=Good")["code"] == "unknown-trait"


def test_the_beginning_of_a_trait(dice):
    rolled = dice("roll Ada perc Nachf --untrained --virtue Con:1 --helper Bo:Ath")["text"]
    assert all(name in rolled for name in ("Perception + Research", "Conviction"))
    assert "could be Perception, Persuasion" in dice.fails(3, "roll Ada Per")["message"]


def test_the_games_own_traits_need_no_kind(dice):
    assert dice("roll Ada Perception Intimidation --helper Bo:Intim")["pool"] == 3
    dice("character set Ada Money=2 Diener=1 fame=1 Intimidation=4")
    [sheet] = [sheet for sheet in dice("show sheets")["sheets"] if sheet["name"] == "Ada"]
    assert {
        name: sheet["kinds"][name] for name in ("Money", "Servants", "Fame", "Intimidation")
    } == {
        **dict.fromkeys(("Money", "Servants", "Fame"), "background"),
        "Intimidation": "skill",
    }
    assert dice("roll Ada Geld Intimidation")["pool"] == 6
    assert dice("verify")["ok"]


def test_a_background_can_require_one_of_them(dice):
    dice("trait Lodge --kind background --requires Money")
    assert dice.fails(3, "character set Ada Lodge=1")["code"] == "background-needed"


def test_a_campaigns_own_trait_of_that_name_stands(dice):
    assert dice("character set Ada advantage:fame=2 skill:Money=1")["warnings"][1:] == []
    dice("character set Ada Ruhm=3")
    [sheet] = [sheet for sheet in dice("show sheets")["sheets"] if sheet["name"] == "Ada"]
    assert (sheet["kinds"]["fame"], sheet["kinds"]["Money"]) == ("gift", "skill")
    assert dice("roll Ada Fame")["pool"] == 3


def test_a_column_of_money_is_a_trait_only_if_it_holds_dots(dice):
    (dice.folder / "party.csv").write_text("Name,Money,Fame\nAda,200,2\nBo,a purse,\n")
    warnings = dice("character import party.csv")["warnings"]
    assert [warning for warning in warnings if "Skipped" in warning] == [
        "Skipped column B (Money), which is not a trait."
    ]
    assert dice("roll Ada Fame")["pool"] == 2


def test_harm_and_indulging_have_a_purpose(dice):
    for line in ("harm Ada --health 1", "willpower indulge Ada Gre"):
        played = dice(line, "--purpose", "the silver")
        assert played["purpose"] == "the silver" and "(“the silver”)" in played["text"]


def test_version_1_gets_only_what_release_1_accepts(tmp_path):
    host = Club(tmp_path, "dicepool", seated=False, version=1).host
    for line in ("harm Ada --health 1", "willpower indulge Ada Bravery"):
        assert host.fails(3, line, "--purpose", "why")["code"] == "upgrade-needed"
    assert host.fails(3, "roll Ada Money")["code"] == "unknown-trait"
    host("character set Ada Money=2")
    assert host("roll Ada Money")["pool"] == 2


def test_several_sleep_at_once_or_none(dice):
    assert dice.fails(3, "willpower sleep Ada Nobody --hours 7")["code"] == "unknown-character"
    slept = dice("willpower sleep Ada Bo ada --hours 7")
    assert [(one["name"], one["willpower"]) for one in slept["slept"]] == [("Ada", 3), ("Bo", 2)]
    assert dice("log --type willpower")["entries"][0]["entry"] == slept["entries"][0]


def test_sums_minus_signs_and_dashes(dice):
    pools = {"5d6": 5, "Perception+Willpower": 6, "Perception +2": 5, "Perception -2 --fear": 1}
    pools |= {
        f"Perception {less}": 1 for less in ("--modifier −2", "--modifier=–2", "—modifier -2")
    }
    pools |= {"2d6 --dice 1 --modifier 1 +1": 5, "Perception --virtue Greed:+1": 4}
    assert {typed: dice(f"roll Ada {typed}")["pool"] for typed in pools} == pools
    assert [dice(f"odds {typed}")["pool"] for typed in ("5d6", "Ada Perception -1")] == [5, 2]
    assert dice("roll Ada Perception --purpose -2")["purpose"] == "-2"
    assert dice("run -", stdin="roll Ada Perception -1\nroll Ada 4W6")["results"][0]["pool"] == 2


@pytest.mark.parametrize(("word", "rest"), [("лиса7", "7"), ("żółć", "zoc")])
def test_a_word_is_not_confirmed_by_its_latin_letters_alone(dice, word, rest):
    receipt = dice("receipt")["receipt"]
    assert dice("cut", word)["warnings"] == []
    dice("roll Ada Perception")
    assert dice(f"verify --cut Ada={word}@{receipt}")["ok"]
    assert dice.fails(1, f"verify --cut Ada={rest}@{receipt}")["code"] == "wrong-word"
