"""What is told of doubts, vetoes and redos, and of all that version 2 adds."""

import json

import pytest

from ledger import Ledger
from ledger import moves as m
from ledger.chance.cards import read_card
from projections import View
from tests.support import FIXTURES
from tests.support.tables import challenge, table

RIGGED = FIXTURES / "rigged"
REASSURING = ("could not choose", "neither foresee", "no others would pass")


def entry(host, seq, **whose):
    [found] = View(host.ledger(), **whose).history(seq, seq)
    return found


def story(view, seq, verbose=False):
    sections = view.explain(seq, verbose=verbose)["sections"]
    return {section["heading"]: " ".join(section["sentences"]) for section in sections}


@pytest.mark.parametrize(
    "name",
    [
        "npc-before-the-word",
        "slots-taken-by-npcs",
        "worst-of-twenty-decks",
        "renamed-after-the-word",
    ],
)
def test_explain_never_reassures_about_a_draw_that_verify_doubts(cli, name):
    [case] = (c for c in json.loads((RIGGED / "verdicts.json").read_bytes()) if name in c["file"])
    kept = "{name}={word}@{receipt}".format(**case["cuts"][0])
    doubted = cli("verify", RIGGED / case["file"], "--cut", kept)["players"][0]["in_doubt"]
    assert doubted
    with Ledger.open(RIGGED / case["file"]) as ledger:
        for told in (story(View(ledger), seq) for seq in doubted):
            assert "Zoë" in told["What is in doubt"]
            assert not [words for words in REASSURING if words in " ".join(told.values())]


def test_an_honest_draw_has_no_doubt_and_its_deck_is_named():
    host, ada = table("falkenstein", "Ada")
    dealt = ada.approve(m.Deal(["Ada"]))
    host.play(m.Cut("otter"))
    seqs = dealt, host.play(m.Draw("Bo")), ada.approve(challenge(draw=True))
    view = View(host.ledger(), character="Ada")
    own, shared, blind = (story(view, seq, verbose=True) for seq in seqs)
    assert not any("What is in doubt" in told for told in (own, shared, blind))
    assert "Ada's own face-down deck" in own["Where the chance came from"]
    assert "shared face-down deck “main”" in shared["Where the chance came from"]
    assert "off a whole pack" in blind["Where the chance came from"]
    assert "mod 54 is" in blind["Redo it by hand"]
    assert "not show that the difficulty was reasonable" in blind["How it works out"]
    assert view.luck("Ada")["characters"][0]["samples"][1]["count"] == 1


def test_a_card_played_from_a_hand_in_doubt_inherits_the_doubt():
    host, _ = table("falkenstein", "Ada")
    dealt = host.play(m.Deal(["Ada"], absent=True))
    played = host.play(challenge(play=["best"]))
    view = View(host.ledger())
    assert "without the player's key" in story(view, dealt)["What is in doubt"]
    assert f"#{dealt}" in story(view, played)["Where the chance came from"]


def test_a_result_is_labelled_the_gms_word_unless_the_viewer_has_more():
    host, ada = table("falkenstein", "Ada")
    host.play(m.Cut("otter"))
    fixed, plain = ada.approve(challenge(draw=True)), host.play(challenge(stand=True))
    typed = host.play(challenge(reported="2H"))
    for whose, labelled in (
        ({}, [1, 1, 1]),
        ({"character": "Ada"}, [0, 1, 1]),
        ({"gm": True}, [0, 0, 1]),
    ):
        assert [entry(host, seq, **whose).gms_word for seq in (fixed, plain, typed)] == labelled


def test_a_redo_says_what_it_changed():
    [host] = table("falkenstein")
    redo = host.play(challenge(stand=True), challenge(difficulty=5, redo="last"))
    assert entry(host, redo, gm=True).text.endswith(
        "It changes the difficulty from 11 to 5 and the outcome from failure to success."
    )
    assert entry(host, redo).text.endswith("It may change the difficulty, which you cannot see.")
    assert "cannot be changed" not in str(story(View(host.ledger()), redo))
    [host] = table("dicepool")
    redo = host.play(m.Roll("Ada", dice=4), m.Roll("Bo", dice=2, redo="last"))
    assert entry(host, redo).text.endswith("the character from Ada to Bo and the pool from 4 to 2.")


def test_an_open_challenge_gets_a_receipt(cli):
    cli("init T --rules falkenstein")
    cli("character add Ada")
    assert "Receipt: " not in cli.text("challenge Ada Charm --difficulty 9 --stand")
    printed = cli.text("challenge Ada Charm --difficulty 9")
    assert f"Receipt: {cli('receipt')['receipt']}" in printed


def test_a_groundless_refusal_is_told_as_a_veto_with_the_card_that_would_have_come():
    host, ada = table("falkenstein", "Ada")
    held = ada.sign(m.Contest("Ada", "Stealth", "Bo", "Stealth", draw=True))
    twin = ada.copy()
    [card] = entry(twin.host, twin.send(held), gm=True).fields["cards"]
    host.body(seq := ada.send(held, veto="Your rank changed."))["command"]["code"] = (
        "stakes-changed"
    )
    told = entry(host, seq)
    assert told.fields["veto"] and "this is a veto" in told.text
    assert f"would have been {read_card(card).symbol}." in told.text


def test_a_lent_roll_is_the_npcs_act_against_her():
    host, ada = table("dicepool", "Ada")
    seq = ada.approve(m.Roll("Guard", ["Ride"], opponent="Ada"))
    assert "asks Ada for Guard's opposing roll of Ride" in entry(host, seq - 1).text
    told = entry(host, seq)
    assert told.text.startswith("Guard rolls Ride, against Ada: ")
    assert (told.grade, told.fields["opponent"]) == ("joint", "Ada")
    why = story(View(host.ledger()), seq)
    assert (
        "lent a number" in why["Who asked"] and "of Ada's lane" in why["Where the chance came from"]
    )


def test_a_hand_made_ask_is_told_as_what_it_is():
    host, _ = table("dicepool", "Ada", version=1)
    host.body(seq := host.play(m.Roll("Ada", dice=2)))["command"]["command"]["reported"] = [1, 1]
    assert "with the dice typed in as 1 1" in entry(host, seq).text


def test_an_outcome_is_told_as_fixed_only_if_the_key_is_the_players():
    host, ada = table("falkenstein", "Ada")
    seq = ada.approve(challenge(draw=True))
    told = story(View(host.ledger()), seq)["How it works out"]
    assert "If that key is the player's own, the outcome of every total was fixed" in told
