"""A copy signs only what it showed, and tells its player all that a GM did to her."""

import pytest

from ledger import moves as m
from tests.support.club import Club
from tests.support.tables import challenge, refusal, table


def hand_made(version, what):
    """An ask that the GM's own command would never make."""
    if what == "her whole hand":
        host, ada = table("falkenstein", "Ada", version=version)
        hand = host.body(ada.approve(m.Deal(["Ada"])))["result"]["cards"]
        body = host.body(host.play(challenge(draw=True)))
        body["command"]["command"]["choice"] = {"kind": "play", "cards": hand}
    else:
        host, ada = table("dicepool", "Ada", version=version)
        change = {"typed dice": {"reported": [1, 1]}, "no dice": {"modifier": -9}}[what]
        host.body(host.play(m.Roll("Ada", dice=2)))["command"]["command"] |= change
    return host, ada


@pytest.mark.parametrize("what", ["her whole hand", "typed dice", "no dice"])
def test_an_ask_that_is_not_plain_chance(what):
    host, ada = hand_made(1, what)
    assert (host.caught(), refusal(ada.sign, m.Approve())) == ([], "not-chance")
    host, _ = hand_made(2, what)
    assert host.caught() == [("not-chance", host.last)]


@pytest.mark.parametrize(
    ("rules", "ask", "meanwhile"),
    [
        ("dicepool", m.Roll("Ada", ["Ride"]), m.Harm("Ada", 2)),
        ("falkenstein", m.Draw("Ada"), m.Shuffle()),
        ("falkenstein", challenge(draw=True), m.SetCharacter("Ada", {"Stealth": "Poor"})),
    ],
)
def test_stakes_that_changed_after_she_saw_them(rules, ask, meanwhile):
    host, ada = table(rules, "Ada")
    asked = host.play(ask)
    seen = host.play(m.AddCharacter("Bystander")) + 1
    host.play(meanwhile)
    assert refusal(ada.sign, m.Approve(asked), seen) == "stakes-changed"
    assert ada.sign(m.Approve(asked), host.last + 1).draw


def test_she_is_told_of_a_shared_deck_before_she_signs_for_it(tmp_path):
    club = Club(tmp_path, "falkenstein", ["Ada"])
    club.host("run -", stdin="draw Guard\n" * 3 + "draw Ada")
    told = "the shared deck “main”, which has 51 cards left after others took 3"
    assert told in club.update(club["Ada"])["approvals"][0]["text"]
    assert told in club["Ada"].run("draw Ada --out post.txt").err


def test_import_lists_once_all_that_a_gm_did_for_or_to_her(tmp_path):
    club = Club(tmp_path, "dicepool")
    lines = [
        "harm Ada --health 1",
        "roll Ada Ride --reported 1",
        "willpower spend Ada",
        "character set Ada Ride=1",
        "check chase --quarry Ada --pursuer Guard",
        "roll Guard Ride --check last",
        "void last --reason slip",
    ]
    ran = club.host("run -", stdin="\n".join(["harm Bram --health 1", *lines, "roll Guard Ride"]))
    hers = [result["entry"] for result in ran["results"][1:-1]]
    assert [entry["entry"] for entry in club.update(club["Ada"])["by_gm"]] == hers
    assert club.update(club["Ada"])["by_gm"] == []


def test_her_own_copy_doubts_a_draw_that_was_never_answered(tmp_path):
    club = Club(tmp_path, "dicepool", ["Ada"])
    post = club.post(club["Ada"], "roll Ada Ride")
    assert club["Ada"].fails(1, "verify --strict")["code"] == "request-unanswered"
    assert "leaves no trace in an export" in club["Ada"].text("verify", club.export())
    club.accept(post)
    club.update(club["Ada"])
    assert club["Ada"]("verify --strict")["doubts"] == []


def test_import_lists_her_cards_played_through_a_character_that_her_key_lacks(tmp_path):
    club = Club(tmp_path, "falkenstein", ["Ada"])
    club.host("run -", stdin="character set Ada --player Ann\ndeal")
    club.send(club["Ada"], "approve last")
    [hand] = club["Ada"]("show hands")["hands"].values()
    club.host("character add Maid --player Ann")
    card = hand[0]
    played = club.host(f"challenge Maid Stealth --difficulty 3 --play {card}")["entry"]
    club.host("run -", stdin="session close\ncharacter set Maid --player Bea")
    assert played in [entry["entry"] for entry in club.update(club["Ada"])["by_gm"]]
