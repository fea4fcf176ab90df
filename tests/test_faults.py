"""Kinds of fault that users of other game tools run into."""

import json
import re
import shutil
from collections import Counter

import pytest

from ledger import Ledger, load_key
from ledger.campaign.knowledge import Knowledge
from ledger.chance.dealer import Dealer
from ledger.chance.lanes import LINKS
from projections import View
from tests.support import FIXTURES
from tests.support.game import Game

TABLE = """
character add Zoe Stealth=Great
character add Rupert Perception=Good
session open
cut otter
deal
"""
PARTY = """
character add Ignaz Ride=1 Perception=5 Willpower=2 Greed=3 Quirk=mean
character add Konrad Ride=2 Bravery=3 Quirk=rash
session open
cut lantern
"""


@pytest.fixture
def game(tmp_path):
    game = Game(tmp_path)
    yield game
    assert game("verify --gm")["ok"]


@pytest.fixture
def night(game):
    game("init Test --rules falkenstein")
    game.script(TABLE)
    return game


@pytest.fixture
def evening(game):
    game("init Test --rules dicepool")
    game.script(PARTY)
    return game


def bodies(game):
    return [json.loads(line)["body"] for line in game.export().splitlines()[1:-1]]


def hashes_in(game, file):
    """Every 32-byte value in a file, however a page escapes it."""
    text = (game.folder / file).read_text("utf-8").replace("\\/", "/").replace("\\u002b", "+")
    return set(re.findall(r"[A-Za-z0-9+/]{43}=", text))


def test_a_host_who_restores_a_save_and_rolls_again_fails_the_earlier_receipt(evening):
    save = evening.ledger.read_bytes()
    receipt = evening("roll Ignaz Perception")["receipt"]
    evening.ledger.write_bytes(save)
    assert evening.fails(1, "verify --receipt", receipt)["code"] == "rewound"
    evening("roll Ignaz Perception --modifier 1")
    assert evening.fails(1, "verify --receipt", receipt)["code"] == "rewritten"


def players_files(game, name):
    game("export log.jsonl")
    game(f"prove --for {name} --out proof.json")
    game(f"prove --for {name} --out proof.html")
    [handout] = game(f"handout {name} --out handouts")["handouts"]
    return ["log.jsonl", "proof.json", "proof.html", handout["file"]]


def test_no_file_of_a_player_holds_an_unused_link_or_blind_value(evening):
    evening.script("roll Ignaz Perception\nroll Ignaz Ride --blind\nroll Konrad Ride")
    dealer = Dealer(load_key(evening.key), evening("receipt")["campaign"])
    used = {body["draw"]["link"] for body in bodies(evening) if "draw" in body}
    nonces = [lane["nonce"] for body in bodies(evening) for lane in body.get("lanes", ())]
    links = {dealer.link(nonce, n) for nonce in nonces for n in range(1, LINKS + 1)}
    blinds = {dealer.blind_value(nonce, k).value for nonce in nonces for k in range(3)}
    for file in players_files(evening, "Ignaz"):
        assert not hashes_in(evening, file) & (links - used | blinds), file
    assert len(links & hashes_in(evening, "log.jsonl")) == 3


def test_no_file_of_a_player_holds_a_secret_that_is_not_theirs(night):
    night.script(
        """contest Rupert Perception --draw --against Zoe --resist Stealth
        answer last --play best
        challenge Zoe Stealth --difficulty 13 --draw
        session close
        events draw"""
    )
    shares = [share for body in bodies(night) for share in body.get("shares", ())]
    with Ledger.open(night.ledger, load_key(night.key)) as ledger:
        host = Knowledge(ledger._book.log, ledger._book.key)
        salts = {share["ref"]: host.opening(share["ref"]).salt for share in shares}
    hers = {salts[share["ref"]] for share in shares if 1 in share.get("to", ())}
    for file in players_files(night, "Zoe"):
        assert hashes_in(night, file) & set(salts.values()) <= hers, file
    assert hashes_in(night, "proof.json") >= hers


def test_a_shared_archive_holds_no_sealed_text(night):
    night.script(
        """challenge Zoe Stealth --difficulty 13 --stand --private --purpose "secret purpose"
        rule last "secret ruling"
        draw Zoe --hidden --purpose "open purpose"
        void last --reason "secret reason"
        bank Zoe best
        session close
        events draw
        rule last "secret event" """
    )
    night("action submit Zoe - --card-use 'secret use'", stdin="secret actions")
    night.script('action resolve Zoe Charm --difficulty 9 --purpose "secret matter"')
    night("export log.jsonl")
    night("report public.html")
    pattern = "secret (?:purpose|ruling|reason|event|use|actions|matter)"
    assert len(set(re.findall(pattern, night.text("log --gm")))) == 7
    for file in ("log.jsonl", "public.html", "campaign.ledger"):
        data = (night.folder / file).read_bytes()
        assert b"open purpose" in data, file
        assert not re.findall(pattern.encode(), data), file


def test_an_undo_leaves_the_original_who_voided_it_and_why(evening):
    rolled = evening("roll Ignaz Perception --purpose 'the first try'")
    before = evening.export().splitlines()[:-1]
    voided = evening("void last --reason 'a cat on the keyboard'")["entry"]
    assert evening.export().splitlines()[: len(before)] == before
    original, void = evening.log()[-2:]
    assert (original["fields"]["dice"], original["voided"]) == (rolled["dice"], voided)
    assert (void["by"], void["fields"]["reason"]) == ("host", "a cat on the keyboard")
    for command in ("log", "replay"):
        told = evening.text(command)
        assert all(text in told for text in ("the first try", "The host voids", "on the keyboard"))


@pytest.mark.parametrize("rules", ["falkenstein", "dicepool"])
def test_an_update_changes_no_old_result(game, rules):
    frozen = FIXTURES / "format-1"
    shutil.copy(frozen / "test-key.pem", game.key)
    game("import", frozen / f"{rules}.jsonl")
    expected = json.loads((frozen / f"{rules}.state.json").read_text("utf-8"))["gm"]
    assert (game.hands(), game("show pools")["pools"]) == (expected["hands"], expected["pools"])
    names = ("entry", "cards", "total", "dice", "successes", "outcome", "voided")
    outcomes = game("show outcomes --gm")["outcomes"]
    assert outcomes
    for now, then in zip(outcomes, expected["outcomes"], strict=True):
        assert [now.get(name) for name in names] == [then.get(name) for name in names]


def test_an_empty_deck_takes_back_no_card_in_use(night):
    hands, fortune = night.hands(), night.deck("fortune")
    night.script("draw Zoe\n" * 54 + "draw Zoe --uncut")
    assert night.deck("main")["used"] == 1
    assert (night.hands(), night.deck("fortune")) == (hands, fortune)


def test_after_every_entry_each_slot_is_in_exactly_one_place(game):
    game("init Test --rules falkenstein")
    game("character import", FIXTURES / "roster.csv")
    game("run", FIXTURES / "three-nights.txt")
    drawn, spent = Counter(), {}  # The log's own account: every slot taken, and each play's cards.
    with Ledger.open(game.ledger) as ledger:
        view = View(ledger)
        for seq, body in enumerate(bodies(game), 1):
            draw, command = body.get("draw", {}), body["command"]
            drawn.update(f"{draw['deck']}:{slot}" for slot in draw.get("slots", ()))
            spent[seq] = command.get("choice", {}).get("cards", [])
            spent[seq] += [command["card"]] if "card" in command else []
            if "reason" in command:
                del spent[command["entry"]]
            state = ledger._book.log.load(seq + 1).state
            held = [ref for hand in state.hands.values() for ref in hand.cards]
            places = Counter([*held, *(ref for refs in spent.values() for ref in refs)])
            assert set(drawn.values()) | set(places.values()) <= {1}, seq
            assert set(places) <= set(drawn), seq
            for deck in view.decks(seq):
                taken = {ref for ref in drawn if ref.startswith(deck["deck"] + ":")}
                assert deck["free"] == deck["size"] - len(taken), seq
                if deck["name"] == "fortune" and state.open:
                    assert taken <= set(places), seq
    assert len(places) > 10


def test_a_retried_command_rolls_once(evening):
    first = evening("roll Ignaz --dice 20 --once r1")
    later = evening("roll Konrad Ride")
    again = evening("roll Ignaz --dice 20 --once r1")
    assert [again[name] for name in ("entry", "dice", "receipt")] == [
        first[name] for name in ("entry", "dice", "receipt")
    ]
    assert evening("receipt")["receipt"] == later["receipt"]
    assert evening("roll Ignaz --dice 20 --once r2")["dice"] != first["dice"]


def test_no_minimum_is_applied_before_all_modifiers(evening):
    evening("harm Ignaz --health 2")
    assert len(evening("roll Ignaz Ride --helper Konrad:Ride")["dice"]) == 1 - 2 + 2
