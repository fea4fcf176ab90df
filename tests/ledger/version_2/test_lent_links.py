"""An NPC's open roll, on the lane of the player whom it is against."""

import pytest

from ledger import moves as m
from tests.support.tables import refusal, table

LENT = m.Roll("Guard", ["Ride"], opponent="Ada")


def test_it_waits_for_her_link_and_is_joint():
    host, ada = table("dicepool", "Ada")
    asked = host.play(LENT)
    assert (host.entries[asked]["type"], host.body(asked)["command"]["who"]) == ("draw.asked", 1)
    draw = host.body(seq := ada.play(m.Approve(asked)))["draw"]
    assert (draw["who"], draw["lane"]) == (3, host.state.seats[ada.key.public].lane)
    assert (host.verify().grades["joint"], ada.verify().players[0].checked) == (1, [seq])
    assert (host.state.people[3].latest, host.state.people[1].latest) == (seq, None)


def test_a_refusal_shows_the_dice():
    host, ada = table("dicepool", "Ada")
    seq = ada.approve(LENT, veto="No.")
    assert (len(host.body(seq)["draw"]["dice"]), ada.doubts()) == (3, [("refused", seq)])


def test_going_ahead_without_her_or_taking_it_back_is_her_doubt():
    host, ada, bo = table("dicepool", "Ada", "Bo")
    ahead = host.play(LENT, m.Approve())
    ada.approve(LENT)
    redo = host.play(m.Roll("Guard", dice=9, redo="last"))
    assert ada.doubts() == [("outside-key", ahead), ("voided", redo - 1), ("redone", redo)]
    assert bo.doubts() == []


def test_only_she_can_lend_and_only_when_asked():
    host, ada, bo = table("dicepool", "Ada", "Bo")
    assert refusal(bo.sign, m.Approve(host.play(LENT))) == "not-your-character"
    assert refusal(ada.sign, LENT) == "not-allowed"


def test_a_player_without_a_key_has_no_link_to_lend():
    [host] = table("dicepool")
    assert refusal(host.play, LENT) == "no-seat"


@pytest.mark.parametrize(
    "change", [{"who": 2}, {"opponent": 3}, {"blind": True}, {"reported": [1]}], ids=str
)
def test_a_forged_loan(change):
    host, _ = table("dicepool", "Ada")
    seq = host.append("dice.rolled", {"who": 3, "dice": 1, "opponent": 1} | change)
    assert host.caught() == [("bad-loan", seq)]


def test_an_ask_of_someone_else_than_the_opponent():
    host, *_ = table("dicepool", "Ada", "Bo")
    host.body(seq := host.play(LENT))["command"]["who"] = 2
    assert host.caught() == [("bad-command", seq)]
