"""A proof made long afterwards can be held against the receipts that the table kept."""

import pytest

from ledger import Unreadable, Unverified, moves
from ledger.audit.excerpts import check_proof
from ledger.log.canonical import b64
from tests.support.forgery import Forger
from tests.support.proofs import proof_of


def evening(host):
    """Plays one session. Gives its opening receipt, its roll and its closing receipt."""
    host.play(moves.OpenSession())
    opening = host.ledger().receipt
    roll = host.play(moves.Roll("Ada", dice=5))
    host.play(moves.CloseSession())
    return opening, roll, host.ledger().receipt


@pytest.fixture
def host():
    return Forger.new("dicepool", moves.AddCharacter("Ada"))


def test_each_proof_answers_for_the_receipts_of_its_own_session(host):
    evenings = [evening(host) for _ in range(4)]
    for at, (opening, roll, closing) in enumerate(evenings):
        verdict = check_proof(proof_of(host, roll), [opening, closing])
        assert (verdict.ok, verdict.receipts, verdict.unvouched) == (True, [opening, closing], [])
        other = evenings[at - 1][0]
        with pytest.raises(Unreadable, match=f"prove --receipt {other}") as refused:
            check_proof(proof_of(host, roll), [other])
        assert refused.value.code == "needs-log"


def test_a_proof_made_in_mid_session_answers_for_the_receipts_printed_so_far(cli):
    cli("init T --rules falkenstein")
    cli("character add Ada")
    lines = ("session open", "challenge Ada Stealth --difficulty 9", "shuffle")
    kept = [cli(line)["receipt"] for line in lines]
    cli("cut otter")
    cli("prove --out p.json", cli("answer last --draw")["entry"])
    assert cli("verify p.json", *(f"--receipt={receipt}" for receipt in kept))["receipts"] == kept
    closing = cli("session close")["receipt"]
    assert "--proof PROOF" in cli.fails(2, "verify p.json --receipt", closing)["message"]
    cli("export log.jsonl")
    assert cli("verify log.jsonl --proof p.json --receipt", closing)["receipts"] == [closing]


def test_a_receipt_vouches_only_for_what_came_before_it(host):
    opening, roll, closing = evening(host)
    host.play(moves.OpenSession())
    later = host.play(moves.Roll("Ada", dice=2))
    proof = proof_of(host, roll, receipts=[opening])
    assert check_proof(proof).unvouched == []
    assert check_proof(proof, [opening]).unvouched == [roll]
    assert check_proof(proof, [closing, opening]).unvouched == []
    assert check_proof(proof_of(host, character="Ada"), [closing]).unvouched == [later - 1, later]


def test_a_proof_from_a_rewritten_log_fails_against_the_tables_receipt(host):
    rewound = host.copy()
    *_, kept = evening(host)
    _, roll, _ = evening(rewound)
    evening(rewound)
    proof = proof_of(rewound, roll)
    assert check_proof(proof).ok
    assert [(p.code, p.entry) for p in check_proof(proof, [kept]).problems] == [("rewritten", 4)]
    proof["heads"][0]["root"] = host.ledger()._book.log.head(5).root
    assert [(p.code, p.entry) for p in check_proof(proof, [kept]).problems] == [("bad-path", None)]
    with pytest.raises(Unverified) as failed:
        proof_of(rewound, roll, receipts=[kept])
    assert failed.value.code == "rewritten"


@pytest.mark.parametrize(
    "change",
    [{"size": 0}, {"size": 4}, {"size": 99}, {"path": []}, {"path": [b64(b"x")]}, {"root": "?"}],
)
def test_a_changed_head_fails(host, change):
    _, roll, _ = evening(host)
    evening(host)
    proof = proof_of(host, roll)
    proof["heads"][0] |= change
    assert [problem.code for problem in check_proof(proof).problems] == ["bad-path"]


def test_the_commands_say_how_far_a_receipt_vouches(cli):
    cli("init T --rules dicepool")
    cli("character add Ada")
    opening = cli("session open")["receipt"]
    roll = cli("roll Ada --dice 3")["entry"]
    closing = cli("session close")["receipt"]
    cli("session open")
    cli(f"prove {roll} --out p.json --receipt {opening}")
    assert f"too early to vouch for #{roll}." in cli.text("verify p.json --receipt", opening)
    assert cli("verify p.json --receipt", closing)["receipts"] == [closing]
    assert cli.fails(1, f"prove {roll} --out q.json --receipt 3-{'0' * 32}")["code"] == "rewritten"
    assert not (cli.folder / "q.json").exists()


def test_a_characters_proof_answers_for_each_of_their_sessions(host):
    closings = [evening(host)[2] for _ in range(3)]
    assert check_proof(proof_of(host, character="Ada"), closings).receipts == closings
