"""A keyed player's cards, which nobody else's draw can change."""

from collections import Counter

import pytest
from msgspec.structs import replace

from ledger import moves as m
from ledger.chance.lanes import card_off_a_pack
from ledger.log.canonical import tagged
from ledger.rules.common.requests import sign_request
from tests.support.forgery import Forger
from tests.support.players import Player
from tests.support.tables import challenge, refusal, table

CONTEST = m.Contest("Ada", "Stealth", "Guard", "Stealth", draw=True)


def deck_name(host, seq):
    return host.body(int(host.body(seq)["draw"]["deck"].partition("-")[2]))["deck"]["name"]


def test_25_players_who_approve_a_deal_from_one_head_all_get_joint_hands():
    names = [f"P{n}" for n in range(25)]
    host = Forger.new("falkenstein", version=2)
    for name in names:
        host.append("character.added", {"name": name, "sheet": {}})
    players = [Player.seated(host, name) for name in names]
    host.play(m.OpenSession(), m.Deal())
    signed = [player.sign(m.Approve()) for player in players]
    assert len({request.head.size for request in signed}) == 1
    dealt = [player.send(request) for player, request in zip(players, signed, strict=True)]
    assert host.verify().grades == {"joint": 25, "cut": 0, "dealer": 0, "reported": 0}
    assert len({host.body(seq)["draw"]["deck"] for seq in dealt}) == 25
    assert players[-1].verify().players[0].checked == dealt[-1:]


def test_which_deck_each_draw_uses():
    host, ada, _ = table("falkenstein", "Ada", "Bo")
    assert deck_name(host, ada.approve(m.Deal(["Ada"]))) == "Fortune 1"
    assert deck_name(host, host.play(m.Deal(["Bo"], absent=True))) == "fortune"
    assert deck_name(host, ada.play(m.Draw("Ada"))) == "main"
    assert deck_name(host, ada.approve(challenge(draw=True, deck="main"))) == "main"
    assert deck_name(host, host.play(challenge(draw=True, absent=True))) == "main"
    for seq in (ada.play(CONTEST), ada.approve(challenge(draw=True))):
        assert "deck" not in host.body(seq)["draw"]


def test_her_deck_is_new_each_night():
    host, ada = table("falkenstein", "Ada")
    first = host.body(ada.approve(m.Deal(["Ada"])))["draw"]["deck"]
    host.play(m.CloseSession(), m.OpenSession())
    assert host.body()["deck"]["name"] == "Fortune 1"
    assert host.body(ada.approve(m.Deal(["Ada"])))["draw"]["deck"] != first


@pytest.mark.parametrize(
    ("moves", "command", "code"),
    [
        ([], {"name": "fortune", "who": 1}, "deck-in-use"),
        ([], {"name": "fortune", "who": 2}, "deck-in-use"),
        ([m.Deal(["Ada"], absent=True)], {"name": "fortune", "who": 1}, "deck-in-use"),
        ([m.CloseSession()], {"name": "fortune", "who": 1}, "no-session"),
    ],
    ids=["a second one", "without a key", "after her hand", "between nights"],
)
def test_a_forged_own_deck(moves, command, code):
    host, _ = table("falkenstein", "Ada")
    deck = host.body()["deck"]
    if moves and isinstance(moves[0], m.Deal):
        host.rewind(host.last)  # So that it is her hand alone which forbids a deck.
        with host.desk() as desk:
            desk.move = moves[0]
            desk.carry_out(moves[0])
    else:
        host.play(*moves)
    seq = host.append("deck.shuffled", command, deck=deck)
    assert host.caught() == [(code, seq)]


def test_an_own_deck_under_another_name():
    host, _ = table("falkenstein", "Ada")
    host.body()["command"]["name"] = "main"
    assert host.caught() == [("deck-in-use", host.last)]


@pytest.mark.parametrize("whose", ["fortune", "Fortune 2"])
def test_asking_for_a_hand_from_another_deck_is_refused_and_opens_nothing(whose):
    host, ada, _ = table("falkenstein", "Ada", "Bo")
    honest = ada.sign(m.Approve(host.play(m.Deal(["Ada"]))))
    stakes = replace(honest.draw.stakes, deck=host.state.decks[whose].id)
    greedy = replace(honest, draw=replace(honest.draw, stakes=stakes))
    body = host.body(ada.send(sign_request(ada.key, greedy)))
    assert (body["command"]["code"], "openings" in body) == ("stakes-changed", False)
    assert host.verify().vetoes == []


def test_a_vetoed_hand_is_opened():
    host, ada = table("falkenstein", "Ada")
    assert len(host.body(ada.approve(m.Deal(["Ada"]), veto="No."))["openings"]) == 4


def test_her_card_is_the_same_whatever_others_draw_meanwhile():
    _, ada = table("falkenstein", "Ada")
    held, cards = ada.sign(CONTEST), set()
    for drawn in (0, 53, 60):
        twin = ada.copy()
        twin.host.play(*[m.Draw("Guard")] * drawn)
        [ref] = twin.host.body(twin.send(held))["result"]["sides"][0]["cards"]
        cards.add(twin.host.opening(ref)["value"])
        assert twin.doubts() == []
    assert len(cards) == 1


def test_a_blind_card_is_any_of_the_pack_alike():
    seen = Counter(card_off_a_pack(tagged("test", n), "value").number for n in range(5400))
    assert sorted(seen) == list(range(54))
    assert sum((n - 100) ** 2 / 100 for n in seen.values()) < 91  # The 99.9th percentile.


def test_a_false_blind_card_shows_to_her_at_once_and_to_all_once_revealed():
    host, ada = table("falkenstein", "Ada")
    held, twin = ada.sign(CONTEST), ada.copy()
    [ref] = twin.host.body(twin.send(held))["result"]["sides"][0]["cards"]
    with host.lying(blind_card=(twin.host.opening(ref)["value"] + 1) % 54):
        seq = ada.send(held)
    assert (host.caught(), host.caught(key=ada.key)) == ([], [("false-claim", seq)])
    host.play(m.Reveal(session=1))
    assert host.caught() == [("false-claim", seq)]


def test_a_swapped_blind_value():
    host, ada = table("falkenstein", "Ada")
    seq = ada.play(CONTEST)
    host.body(seq)["draw"]["blind"]["value"] = host.seal("another")["sealed"]
    assert host.caught() == [("wrong-blind", seq)]


def test_a_vetoed_card_is_opened():
    host, ada = table("falkenstein", "Ada")
    body = host.body(seq := ada.play(CONTEST, veto="No."))
    assert [opening["ref"] for opening in body["openings"]] == [body["draw"]["blind"]["value"]]
    del body["openings"]
    assert host.caught() == [("missing-opening", seq)]


def test_a_blind_card_on_a_lane_from_before_the_upgrade():
    host, ada = table("falkenstein", "Ada", version=1)
    host.play(m.CloseSession(), m.Upgrade())
    honest = ada.sign(replace(CONTEST, deck="main"))
    draw = replace(honest.draw, stakes=replace(honest.draw.stakes, deck="", blind=True))
    command = honest.command | {"choice": {"kind": "draw"}}
    seq = ada.send(ada.resigned(honest, command=command, draw=draw))
    refused = host.body(seq)
    assert (refused["command"]["code"], host.verify().vetoes) == ("renew-needed", [])
    host.rewind(seq)
    host.append("contest.opened", command, request=refused["request"], draw=refused["draw"])
    assert host.caught() == [("renew-needed", seq)]


def test_a_redo_keeps_her_blind_card():
    host, ada = table("falkenstein", "Ada")
    first = ada.approve(challenge(draw=True))
    redo = host.play(challenge(difficulty=3, redo=first))
    cards = [host.body(seq)["result"]["sides"][0]["cards"] for seq in (first, redo)]
    assert cards[0] == cards[1]
    assert ada.doubts() == [("voided", redo - 1), ("redone", redo)]
    assert ada.verify().fixed == 1  # The first outcome was; the redone one is not.


def test_a_named_deck_goes_only_with_a_draw():
    [host] = table("falkenstein")
    seq = host.play(challenge(stand=True))
    host.body(seq)["command"]["choice"]["shared"] = 1
    assert host.caught() == [("mixed-cards", seq)]


def test_a_lane_that_is_out_of_blind_cards_asks_to_be_renewed(monkeypatch):
    monkeypatch.setattr("ledger.play.desks.seat.BLINDS", 1)
    _, ada = table("falkenstein", "Ada")
    ada.play(CONTEST)
    assert refusal(ada.sign, CONTEST) == "renew-needed"
