"""What a proof says, and a host who wants each sentence of that to be false."""

import copy
import random

import pytest

from ledger import moves as m
from ledger import prove
from ledger.audit.excerpts import check_proof
from ledger.log.canonical import b64
from ledger.log.keys import fingerprint
from tests.support.forgery import Forger
from tests.support.players import Player
from tests.support.proofs import faults, proof_of, seqs_in, signed_again, signed_proof, story
from tests.support.tables import challenge, table

OTHER = b64(bytes(32))


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("private", [False, True])
def test_an_answer_is_proven_with_its_character_ability_and_challenge(version, private):
    [host] = table("falkenstein", version=version)
    host.play(m.SetCharacter("Ada", rename="Ida"), m.Deal())
    asked = host.play(challenge("Ida", purpose="pass the guard", private=private))
    proof = proof_of(host, seq := host.play(m.Answer(asked, play=["best"])))
    told = story(proof)
    assert f"#{asked} is a challenge for Ida in Stealth, “pass the guard”." in told
    assert f"#{seq} answers #{asked}. Ida plays from the hand." in told
    assert "Fortune card of Ida, sealed at #" in told and f"and used at #{seq}, is " in told
    assert "The Stealth rank of " in told and "is Good (9)." in told
    assert (1 in seqs_in(proof), "renames Ada to “Ida”" in told) == (version == 1,) * 2
    assert "The difficulty" not in told and max(map(len, told.split())) < 20


def test_a_card_of_one_of_25_keyed_players_is_proven_in_under_15_kb():
    names = [f"Lady Guest {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXY"]
    cast = [m.AddCharacter(name, {"Stealth": "Good"}) for name in names]
    host = Forger.new("falkenstein", *cast, version=2)
    players = [Player.seated(host, name) for name in names]
    host.play(m.OpenSession())
    opening = host.receipt
    host.play(m.Deal())
    dealt, *_ = [player.play(m.Approve()) for player in players]
    asked, *_ = [host.play(challenge(name, purpose="slip past the footmen")) for name in names]
    played = players[0].play(m.Answer(asked, play=["best"]))
    host.play(m.CloseSession())
    warnings = []
    assert len(prove(host.ledger(), dealt)) < 15_000
    assert len(prove(host.ledger(), played, warn=warnings.append)) < 15_000
    assert "--receipt R adds one" in warnings[0]
    assert "picks just these places" in story(proof_of(host, dealt))
    verdict = check_proof(proof_of(host, played), [opening, host.receipt])
    assert (verdict.ok, verdict.fixed, verdict.unvouched) == (True, 1, [])


def test_a_proof_from_after_an_upgrade_carries_it():
    [host] = table("falkenstein", version=1)
    before = host.play(challenge(stand=True))
    upgrade = host.play(m.CloseSession(), m.Upgrade())
    after = host.play(m.OpenSession(), challenge(stand=True))
    assert upgrade not in seqs_in(proof_of(host, before))
    assert seqs_in(proof_of(host, after)) == [0, upgrade, after]
    assert faults(signed_proof(host, after)) == [("upgrade-needed", after)]


def test_a_lent_roll_names_its_opponent_and_the_key_that_signed():
    host, ada = table("dicepool", "Ada")
    seq = ada.approve(m.Roll("Guard", ["Ride"], opponent="Ada"))
    proof = proof_of(host, seq)
    assert story(proof).startswith(
        f"#{seq} is a roll for Guard of Ride against Ada. It is draw 1 of its lane, signed for by "
        f"the key {fingerprint(ada.key.public)}, and gives the dice"
    )
    host.body()["draw"]["dice"].pop()
    assert faults(signed_again(host, proof)) == [("stakes-changed", seq)]


def test_a_rolls_result_is_of_the_dice_that_were_drawn():
    [host] = table("dicepool")
    proof = proof_of(host, seq := host.play(m.Roll("Ada", dice=9)))
    host.body()["result"]["dice"] = [6] * 9
    assert faults(signed_again(host, proof)) == [("wrong-result", seq)]


@pytest.fixture(scope="module")
def drawn():
    """Ada's third card off a whole pack, in answer to an open challenge."""
    host, ada = table("falkenstein", "Ada")
    for _ in range(3):
        seq = ada.play(m.Answer(host.play(challenge()), draw=True))
    return host, seq, proof_of(host, seq)


def test_a_blind_card_follows_from_its_draw_and_its_outcome_was_fixed(drawn):
    host, seq, proof = drawn
    told = story(proof)
    assert "draw 3 of its lane" in told and "a blind value that was fixed with the lane" in told
    assert f"So the card of #{seq} is the one that its draw gives" in told
    assert check_proof(proof).fixed == 1 and "fixed before the key" in told
    assert "GM's word" not in told
    assert check_proof(proof_of(host, character="Ada")).fixed == 3
    assert check_proof(proof_of(host, seq, difficulty=True)).claims["sealed"] == 0


def test_what_a_proof_leaves_unshown_is_not_said(drawn):
    _, seq, proof = drawn
    assert "does not show that its blind value was fixed" in story({**proof, "blinds": []})
    assert faults({**proof, "blinds": [{"entry": seq, "before": [OTHER]}]}) == [
        ("wrong-blind", seq)
    ]
    assert check_proof({**proof, "heads": []}).fixed == 0
    without = [e for e in proof["entries"] if e["entry"]["type"] != "seat.taken"]
    assert "does not show how it was drawn" in story({**proof, "entries": without})
    without = [e for e in proof["entries"] if e["entry"]["seq"] != seq - 1]
    assert faults({**proof, "entries": without}) == [("wrong-result", seq)]


@pytest.mark.parametrize(
    ("path", "value", "code"),
    [
        ("names 0 0", 2, "wrong-record"),
        ("result", None, "wrong-result"),
        ("request sig", b64(bytes(64)), "bad-request"),
        ("request", None, "wrong-contribution"),
        ("command purpose", "other", "wrong-request"),
        ("draw who", 2, "wrong-draw"),
        ("reported", 1, "wrong-draw"),
        ("draw link", OTHER, "wrong-blind"),
        ("draw blind rest", OTHER, "wrong-blind"),
        ("claims 0 seed", OTHER, "wrong-blind"),
        ("claims 1 cards", None, "wrong-result"),
        ("claims 1 basis suit", "hearts", "wrong-result"),
        ("claims 2 total", 99, "wrong-result"),
        ("claims 2 difficulty sealed", OTHER, "wrong-result"),
        ("claims 2 tie", "failure", "wrong-result"),
        ("claims 3 table says", OTHER, "wrong-result"),
        ("claims 3 total", 99, "wrong-result"),
        ("claims 3 says", b64(bytes(288)), "false-claim"),
        ("result sides 0 total", 99, "wrong-result"),
        ("result sides 0 kind", "play", "wrong-result"),
        ("result outcome", "triumph", "wrong-result"),
    ],
)
def test_a_signed_entry_whose_parts_disagree_fails_its_proof(drawn, path, value, code):
    host, seq, proof = drawn[0].copy(), *drawn[1:]
    *keys, last = (int(key) if key.isdigit() else key for key in path.split())
    part = host.body(seq)
    for key in keys:
        part = part[key]
    part[last] = value
    if value is None:
        del part[last]
    assert faults(signed_again(host, proof)) == [(code, seq)]


def test_a_table_that_she_was_not_shown_is_not_fixed():
    host, ada = table("falkenstein", "Ada")
    twin = host.copy()
    asked = host.play(challenge(difficulty=5))
    seq = ada.play(m.Answer(asked, stand=True))
    assert check_proof(proof_of(host, seq)).fixed == 1
    twin.play(challenge(difficulty=30), m.Answer(asked, stand=True))
    assert check_proof(proof_of(twin, seq)).fixed == 0
    twin.body()["request"] = host.body()["request"]
    seat = twin.find("seat.taken")
    assert check_proof(signed_proof(twin, seat, asked, seq)).fixed == 0
    assert faults(signed_proof(twin, seat, asked, seq, heads=[seq])) == [("unknown-head", seq)]
    assert check_proof(signed_proof(host, asked, seq, heads=[seq])).fixed == 0  # Whose key?


def test_a_hand_is_of_the_places_that_its_draw_picks():
    host, ada = table("falkenstein", "Ada")
    proof = proof_of(host, seq := ada.approve(m.Deal(["Ada"])))
    slots = host.body()["draw"]["slots"]
    slots.reverse()
    assert "does not show that it picks these places" in story(signed_again(host, proof))
    slots.pop()
    assert faults(signed_again(host, proof)) == [("wrong-slots", seq)]


def test_a_typed_in_card_is_called_the_gms_word():
    [host] = table("falkenstein")
    told = story(proof_of(host, host.play(challenge(reported="KC"))))
    assert "is K♣, by the GM's word" in told


def _mutate(chance, part):
    while True:
        key = chance.choice(list(part) if isinstance(part, dict) else range(len(part)))
        if not (part[key] and isinstance(part[key], dict | list) and chance.random() < 0.8):
            break
        part = part[key]
    same = {int: [0, 2, 99], str: ["", OTHER, "draw"], list: [[], part[key] and [part[key]]]}
    if chance.random() < 0.4:
        del part[key]
    else:
        part[key] = chance.choice(same.get(type(part[key]), [{}]))


def test_whatever_a_host_signs_a_proof_gets_a_verdict():
    [host] = table("falkenstein")
    host.play(m.Deal(), m.Contest("Ada", "Stealth", "Bo", "Stealth", draw=True, private=True))
    host.play(m.Answer(play=["best"]), m.Rule("last", "So be it"), challenge(private=True))
    host.play(m.Answer(draw=True), m.Void("last", "Oops"), m.Bank("Ada", "best"))
    host.play(m.CloseSession(), m.DrawEvents(), m.SubmitActions("Ada", "Spy", "Here"))
    host.play(m.ResolveAction("Ada", "Stealth", 9, use_card=True))
    proof, chance, passed = proof_of(host, character="Ada"), random.Random(1), 0
    honest, plays = host.entries, [seq for seq in seqs_in(proof) if "deck" not in host.body(seq)]
    for seq in chance.choices(plays[1:], k=300):
        host.entries = [*honest[:seq], copy.deepcopy(honest[seq]), *honest[seq + 1 :]]
        host.body(seq).pop("envelopes", None)
        _mutate(chance, host.body(seq))
        passed += check_proof(signed_again(host, proof)).ok
    assert 0 < passed < 200
