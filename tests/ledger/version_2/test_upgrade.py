"""Version 1 plays on as it was, and moves to version 2 by one entry."""

import pytest

from ledger import Refused
from ledger import moves as m
from tests.support.players import Player
from tests.support.tables import challenge, refusal, table

NEW = {
    "a lent link": ("dicepool", "dice.rolled", {"who": 3, "dice": 1, "opponent": 1}),
    "an own deck": ("falkenstein", "deck.shuffled", {"name": "fortune", "who": 1}),
    "a named main deck": (
        "falkenstein",
        "contest.opened",
        {"who": 1, "against": 2, "choice": {"kind": "draw", "shared": 1}},
    ),
}


def test_after_it_a_campaign_has_all_of_version_2():
    host, ada = table("falkenstein", "Ada", version=1)
    old = ada.approve(challenge(draw=True))
    upgraded = host.play(m.CloseSession(), m.Upgrade())
    assert (host.entries[upgraded]["type"], host.state.version) == ("rules.upgraded", 2)
    assert host.play(m.Upgrade()) == upgraded
    host.play(m.OpenSession())
    asked = host.play(challenge(draw=True))
    assert refusal(ada.sign, m.Approve(asked)) == "renew-needed"
    ada.play(m.Renew())
    new, dealt = ada.play(m.Approve(asked)), ada.approve(m.Deal(["Ada"]))
    [found] = ada.verify().players
    assert (found.checked, found.fixed, found.unproven) == ([old, new, dealt], [new], [old])


def test_a_request_from_before_it_is_still_read():
    host, ada = table("falkenstein", "Ada", version=1)
    host.play(m.CloseSession())
    held = ada.sign(m.SubmitActions("Ada", "Burgle the embassy."))
    host.play(m.Upgrade())
    assert host.entries[ada.send(held)]["type"] == "actions.submitted"
    assert ada.verify().claims == {"proven": 1, "sealed": 0, "false": 0}


@pytest.mark.parametrize(
    ("moves", "to", "code"),
    [
        ([], 2, "session-open"),
        ([challenge(), m.CloseSession()], 2, "still-waiting"),
        ([m.Draw("Ada"), m.CloseSession()], 2, "still-waiting"),
        ([m.CloseSession()], 1, "bad-version"),
        ([m.CloseSession()], 3, "bad-version"),
        ([m.CloseSession(), m.Upgrade()], 3, "bad-version"),
    ],
)
def test_a_forged_upgrade(moves, to, code):
    host, _ = table("falkenstein", "Ada", version=1)
    host.play(*moves)
    seq = host.append("rules.upgraded", {"to": to})
    assert host.caught() == [(code, seq)]


def test_only_the_host_upgrades():
    [host] = table("dicepool", version=1)
    host.play(m.CloseSession())
    gm = Player(host, "gm")
    gm.send(join := gm.sign(m.Join(gm="Gil")))
    request = gm.resigned(join, counter=2, type="rules.upgraded", command={"to": 2})
    seq = host.append("rules.upgraded", {"to": 2}, request=request)
    assert host.caught() == [("not-allowed", seq)]


@pytest.mark.parametrize("what", NEW)
def test_a_forged_entry_of_version_2_under_version_1(what):
    rules, entry_type, command = NEW[what]
    host, _ = table(rules, "Ada", version=1)
    seq = host.append(entry_type, command)
    assert host.caught() == [("upgrade-needed", seq)]


def test_under_version_1_a_refused_command_of_version_2_is_no_command():
    """Release 1.0.0 cannot read it, and so opens no card for it. This one must agree."""
    host, ada = table("falkenstein", "Ada", version=1)
    honest = ada.sign(m.Contest("Ada", "Stealth", "Bo", "Stealth", draw=True))
    newer = honest.command | {"choice": {"kind": "draw", "shared": 1}}
    body = host.body(ada.send(ada.resigned(honest, command=newer)))
    assert (body["command"]["code"], "openings" in body) == ("upgrade-needed", False)


def test_what_needs_version_2_names_the_upgrade():
    host, _ = table("dicepool", "Ada", version=1)
    for move in (m.Roll("Guard", dice=1, opponent="Ada"), m.Cut("лиса")):
        with pytest.raises(Refused, match="`fairdeal upgrade`"):
            host.play(move)


@pytest.mark.parametrize("names", [[], [[1, "Eve"]]])
def test_an_entry_that_misnames_its_character(names):
    [host] = table("dicepool")
    body = host.body(seq := host.play(m.Roll("Ada", dice=1)))
    assert body.pop("names") == [[1, "Ada"]]
    body |= {"names": names} if names else {}
    assert host.caught() == [("wrong-record", seq)]
