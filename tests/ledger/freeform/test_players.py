"""Keyed players, cuts and proofs."""

import pytest
from msgspec.structs import replace

from ledger import Refused
from ledger import moves as m
from ledger.rules.events import Stakes
from projections import View
from tests.ledger.freeform.conftest import CAST
from tests.support.forgery import Forger
from tests.support.players import Player
from tests.support.proofs import faults, proof_of, signed_again, story


@pytest.fixture
def host():
    deck = m.AddDeck("loot", ["Gem", "Gold", "Map", "Rope"])
    return Forger.new("freeform", *CAST, deck, m.SetPool("Ann", "HP", 5), m.OpenSession())


@pytest.fixture
def ann(host):
    return Player.seated(host, "Ann")


def told(host, seq, **viewer):
    return next(View(host.ledger(), **viewer).history(seq, seq))


def test_her_rolls_cards_and_lent_links_are_checked(host, ann):
    draws = [
        ann.play(m.RollDice("Ann", "4d6!kh3+Dex")),
        ann.approve(m.RollDice("Orc", "d20>=12", opponent="Ann")),
        ann.play(m.DrawCard("Ann", hidden=True)),
        ann.approve(m.DealCards("Ann", cards=2)),
    ]
    ann.play(m.ChangePool("Ann", "HP", spend=1))
    ann.play(m.GiveCards("Ann", told(host, draws[2], gm=True).fields["card"], "Bo"))
    verdict = ann.verify()
    assert (verdict.problems, verdict.doubts, verdict.players[0].checked) == ([], [], draws)


@pytest.mark.parametrize(
    "move",
    [
        m.RollDice("Bo", "d6"),
        m.RollDice("Ann", "d6", reported=[6]),
        m.RollDice("Orc", "d6", opponent="Ann"),
        m.DrawCard("Bo"),
        m.SetPool("Ann", "HP", 50),
        m.AddDeck("aces", ["AS"]),
        m.Shuffle(),
    ],
    ids=repr,
)
def test_what_a_player_may_not_ask_for(ann, move):
    with pytest.raises(Refused) as raised:
        ann.sign(move)
    assert raised.value.code in ("not-allowed", "not-your-character")


def test_the_whole_roll_is_among_her_stakes(host, ann):
    other = ann.copy().sign(m.RollDice("Ann", "d20+1")).draw.stakes
    request = ann.sign(m.RollDice("Ann", "d20+2"))
    assert other.dice == request.draw.stakes.dice
    seq = ann.send(ann.resigned(request, draw=replace(request.draw, stakes=other)))
    assert host.body(seq)["command"]["code"] == "stakes-changed"


@pytest.mark.parametrize("blind", [False, True])
def test_a_veto_shows_the_roll_that_it_kept_from_her(host, ann, blind):
    request = ann.sign(m.RollDice("Ann", "4dF+2d6!>=5", blind=blind))
    twin = ann.copy()
    result = told(twin.host, twin.send(request), gm=True).text.partition(": ")[2]
    seq = ann.send(request, veto="No.")
    assert f"The roll would have been {result}" in told(host, seq).text
    assert ann.doubts() == [("refused", seq)] and "veto" in ann.verify().doubts[0].message


def test_a_sheet_that_changes_under_her_roll_is_a_doubt(host, ann):
    request = ann.sign(m.RollDice("Ann", "Attack"))
    host.play(m.SetCharacter("Ann", {"Dex": -5}))
    seq = ann.send(request)
    assert host.body(seq)["command"]["code"] == "sheet-changed"
    assert ann.doubts() == [("refused", seq)]


def test_a_refused_card_is_a_discard_and_an_empty_deck_is_remade_at_once(host, ann):
    refused = ann.send(ann.sign(m.DrawCard("Ann", hidden=True)), veto="No.")
    host.play(m.DealCards("Bo", cards=3))
    assert host.entries[-1]["type"] == "deck.shuffled"
    assert told(host, ann.play(m.DrawCard("Ann"))).fields["card"] in told(host, refused).text


def test_a_refusal_opens_no_cards_beyond_what_she_could_draw(host, ann):
    request = ann.sign(m.DrawCard("Ann"))
    greedy = replace(request.draw, stakes=Stakes(deck=request.draw.stakes.deck, cards=4))
    assert "openings" not in host.body(ann.send(ann.resigned(request, draw=greedy)))


def test_the_refusal_of_a_deal_does_not_give_the_hidden_hands_away(host, ann):
    host.play(m.DrawCard("Bo", hidden=True))
    assert "openings" not in host.body(ann.approve(m.DealCards("Ann", cards=3), veto="No."))


def test_a_deck_that_was_dealt_out_gathers_discards_until_it_is_wanted(host, ann):
    host.play(m.DealCards("Bo", cards=4), m.PlayCards("Bo", "Gem"), m.PlayCards("Bo", "Map"))
    assert host.entries[-1]["type"] == "cards.played"
    ann.approve(m.DrawCard("Ann"))
    assert host.body(host.find("deck.shuffled"))["deck"]["cards"] == ["Gem", "Map"]


def test_the_rest_of_a_deal_is_asked_of_her_from_the_new_deck(host, ann):
    host.play(*[m.DrawCard("Bo", discard=True)] * 3)
    last = ann.approve(m.DealCards("Ann", cards=3))
    ann.play(m.Approve())
    assert len(View(host.ledger()).hands()["Ann"]) == 3
    assert ann.doubts() == [("deck-drawn-down", last)]  # The GM chose which card was left.


def test_a_proof_names_the_deck_that_a_card_is_from(host):
    seq = host.play(m.DrawCard("Ann", hidden=True))
    proof = proof_of(host, seq)
    host.body(seq)["command"]["deck"] = "tarot"
    assert faults(signed_again(host, proof)) == [("wrong-result", seq)]


def test_proofs_tell_a_blind_roll_and_a_hidden_card(host):
    blind = host.play(m.RollDice("Ann", "d20+Dex>=10", blind=True))
    shown = story(proof_of(host, blind))
    assert "blind roll for Ann of 1d20 + Dex (3) >= 10" in shown
    assert told(host, blind, gm=True).text.partition(": ")[2] in shown
    drawn = host.play(m.DrawCard("Ann", hidden=True))
    card = told(host, drawn, gm=True).fields["card"]
    assert f"The card of Ann, sealed at #{drawn}, is “{card}”." in story(proof_of(host, drawn))


@pytest.mark.parametrize(
    "forge",
    [
        lambda body: body["result"].update(total=99),
        lambda body: body["result"].update(dropped=[0, 1]),
        lambda body: body["command"]["expression"]["terms"][0].update(sides=8),
        lambda body: body["command"]["expression"]["terms"].append("+"),
        lambda body: body["draw"].update(sides=[0, 0, 0]),
        lambda body: body["draw"].pop("sides"),
    ],
)
def test_a_proof_holds_a_rolls_result_to_its_draw(host, forge):
    seq = host.play(m.RollDice("Ann", "3d6kh2"))
    proof = proof_of(host, seq)
    assert "is a roll for Ann of 3d6kh2: [" in story(proof)
    forge(host.body(seq))
    assert [entry for _, entry in faults(signed_again(host, proof))] == [seq]
