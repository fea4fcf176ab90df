"""Commands that succeed, but not as their user may think."""

from ledger.play.tokens import REUSED
from tests.support import Cli


def test_a_token_that_is_reused_for_another_command(cards):
    line = "challenge Guard Charm --draw --once t --difficulty"
    first = cards.host(line, 9)
    assert cards.host(line, 9) == first
    assert cards.host(line, 8) == first | {"warnings": [REUSED]}
    assert cards.host("receipt")["receipt"] == first["receipt"]


def test_a_token_that_is_reused_for_a_longer_script(dice):
    script = "roll Guard Ride\n"
    dice.host("run - --once t", stdin=script)
    assert dice.host.run("run - --once t", stdin=script).err == ""
    assert "different command" in dice.host.run("run - --once t", stdin=script * 2).err


def test_a_token_that_is_reused_within_a_script(dice):
    script = "roll Guard Ride --once t\nroll Guard Ride --once t\nsession close --once t"
    results = dice.host("run -", stdin=script)["results"]
    assert [result["warnings"] for result in results] == [[], [], [REUSED]]


def test_a_token_that_is_reused_on_a_copy(dice):
    lines = [f"roll Ada {trait} --once t --out -" for trait in ("Ride", "Ride", "Perception")]
    told = ["different command" in dice["Ada"].run(line).err for line in lines]
    assert told == [False, False, True]


def test_a_token_that_is_reused_for_another_campaign(tmp_path):
    lines = [f"init {title} --rules dicepool --once t" for title in ("One", "One", "Two")]
    assert ["different command" in Cli(tmp_path).run(n).err for n in lines] == [False, False, True]


def test_a_roll_beside_a_check_that_waits_for_it(dice):
    check = dice.host("check chase --quarry Guard --pursuer Ada")["entry"]
    assert f"--check {check}" in dice.host("roll Guard Ride")["warnings"][0]
    dice.update(dice["Ada"])
    assert f"--check {check}" in dice["Ada"].run("roll Ada Ride --out -").err
    # Neither a blind roll nor a stranger's could count, and after his turn it waits for Ada.
    for line in ("Guard Ride --blind", "Bram Ride", "Guard Ride --check last", "Guard Ride"):
        assert dice.host(f"roll {line}")["warnings"] == []
