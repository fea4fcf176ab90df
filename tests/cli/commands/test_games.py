"""What the games' commands add to the rules: prompts, dry runs, rounding and usage errors."""

import pytest

from tests.ledger.rules.games import PACK, without_chance, worth
from tests.support.game import Game

PLAY = "challenge Zoe Stealth --difficulty 13 --play best"


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path)


@pytest.fixture
def night(game):
    game("init Test --rules falkenstein")
    game.script("character add Zoe Stealth=Great\ncharacter add Rupert\nsession open\ndeal")
    return game


@pytest.fixture
def whole_pack(game):
    """Six hands of nine from one pack."""
    game("init Test --rules falkenstein --option hand-size=9")
    npcs = "".join(f"character add {name} --npc\n" for name in "ABCD")
    game.script(f"character add Zoe\ncharacter add Rupert\n{npcs}session open\ndeal\ndeal A B C D")
    return game


@pytest.fixture
def evening(game):
    game("init Test --rules dicepool")
    game.script("character add Agathe Perception=3 Willpower=2\nsession open")
    return game


def kinds(result):
    return sorted(secret["kind"] for secret in result["opened"])


def known(values):
    return [value for value in values if value is not None]


def test_f3_a_hand_is_shown_with_its_values(whole_pack):
    values = whole_pack("show hands --gm")["values"]
    assert values == {
        card: {"in_suit": worth(card, card[-1]), "off_suit": worth(card, None)} for card in PACK
    }
    shown = whole_pack.text("show hands --gm")
    assert all(text in shown for text in ("Q♥ +12", "A♠ -5", "RJ +20", "BJ -10", "Off suit"))


def test_f15_the_banked_card_shows_with_the_hands_until_it_lapses(night):
    card = night("bank Zoe best --gm")["card"]
    night("session close")
    assert night("show hands")["banked"] == {"Zoe": None}
    shown = night("show hands --as Zoe")
    assert (shown["hands"], shown["banked"], list(shown["values"])) == ({}, {"Zoe": card}, [card])
    assert "Zoe (banked)" in night.text("show hands")
    night("session open")
    assert night("show hands --gm")["banked"] == {}


def test_f7_ask_takes_the_difficulty_without_showing_it(night):
    ran = night.run("challenge Zoe Stealth --difficulty ask --stand", stdin="765432\n")
    assert ran.code == 0
    assert night.who_reads("765432") == {"gm"}
    assert "765432" not in without_chance(ran.out + ran.err)
    assert night.unreadable("challenge Zoe Stealth --difficulty hard --stand") == "bad-value"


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


def test_a_dry_run_lists_what_would_open_and_shows_no_value(night):
    receipt = night(PLAY)["receipt"]
    listed = night("reveal last --dry-run")
    assert kinds(listed) == ["card", "rank"]
    assert known(secret["value"] for secret in listed["opened"]) == []
    assert night("receipt")["receipt"] == receipt


def test_d4_the_unlikely_is_not_rounded_to_the_impossible(game):
    failure, barely = game.text("odds --dice 20").splitlines()[2:4]
    assert (failure.split()[2:], barely.split()[3]) == (["<0.1%", "100.0%"], ">99.9%")


def test_d4_odds_refuses_what_it_cannot_count(night):
    assert night.refused("odds Zoe Stealth") == "wrong-game"
    assert night.refused("odds --dice -1") == "out-of-range"
    assert night.unreadable("odds") == "usage"
    assert night.unreadable("odds --dice 3 --virtue Bravery") == "usage"


def test_d5_several_modifiers_are_summed(cli):
    cli("init T --rules dicepool")
    cli("character add Ada Perception=2")
    modified = "Ada Perception --modifier 1 --modifier -4 --modifier 6"
    assert cli(f"roll {modified}")["pool"] == cli(f"odds {modified}")["pool"] == 5
    script = f"roll {modified}\nroll Ada Perception --modifier 1\nroll Ada Perception"
    assert [result["pool"] for result in cli("run -", stdin=script)["results"]] == [5, 3, 2]


def test_a_void_shows_what_it_took_back_and_warns_if_last_reached_further(cli):
    cli("init Manor --rules dicepool")
    cli("character add Ada Ride=2")
    cli("roll Ada Ride --purpose gallop")
    cli("character set Ada Ride=3")
    ran = cli.run("void last --reason typo")
    assert "Ada rolls Ride (“gallop”)" in ran.out
    assert "does not apply to your latest move, #4 (character.changed)" in ran.err


def test_revealing_a_contest_would_open_only_the_first_card(night):
    opened = night("contest Zoe Stealth --draw --against Rupert --resist Perception")["entry"]
    night("answer last --play best")
    assert kinds(night(f"reveal {opened} --dry-run")) == ["card"]


def test_events_are_listed_by_name(night):
    night("session close")
    assert list(night("events draw")["events"]) == ["Zoe", "Rupert"]
    assert night("events draw")["events"] == {}


def test_d4_odds_are_shown_to_a_tenth_of_a_percent(game):
    assert "44.1%" in game.text("odds --dice 10")


def test_d2_a_reported_die_has_six_faces(evening):
    assert evening.unreadable("roll Agathe Perception --reported 5,6,7") == "usage"


def test_d7_a_check_takes_one_of_the_two_limits(evening):
    start = "check extended --who Agathe --target 5"
    assert evening.unreadable(start) == "usage"
    assert evening.unreadable(f"{start} --rolls-each 2 --rolls-total 2") == "usage"


def test_d11_outcomes_show_how_a_check_ended_until_a_spend_turns_it(evening):
    start = "check extended --who Agathe --target 1 --rolls-each 1"
    for die, status in ((5, "succeeded"), (4, "failed")):
        entry = evening(start)["entry"]
        evening(f"roll Agathe --dice 1 --reported {die} --check last")
        assert f"check #{entry} {status}" in evening.text("show outcomes")
    evening("willpower spend Agathe")
    assert "failed" not in evening.text("show outcomes")


def test_d13_only_the_full_hours_of_one_day_count(evening):
    evening.script("roll Agathe --dice 0\nwillpower spend Agathe")
    assert [evening("willpower sleep Agathe --hours", h)["willpower"] for h in (5.9, 6)] == [1, 2]
    for hours in ("-1", "25", "nan"):
        assert evening.unreadable("willpower sleep Agathe --hours", hours) == "usage"


def test_cards_to_play_are_listed_with_commas_or_one_by_one(night):
    hand = night.hands()["Zoe"]
    play = f"--play '{hand[0]}, {hand[1]}' --play {hand[2]}"
    assert night(f"challenge Zoe Stealth --difficulty 9 {play} --gm")["cards"] == hand[:3]
