"""A proof, held against the whole log."""

import json

import pytest

from ledger import KeptCut, Unreadable, prove, verify
from ledger import moves as m
from tests.support import FIXTURES
from tests.support.proofs import proof_of
from tests.support.tables import challenge, table


@pytest.fixture
def hold(tmp_path):
    def hold(host, proof, **options):
        (tmp_path / "p.json").write_text(json.dumps(proof))
        return verify(host.write(tmp_path / "log.jsonl"), proof=tmp_path / "p.json", **options)

    return hold


def found(notes):
    return [(note.code, note.entry) for note in notes]


@pytest.mark.parametrize("version", [1, 2])
def test_an_honest_night_adds_the_hand_and_the_other_draws_and_no_doubt(hold, version):
    [host] = table("falkenstein", version=version)
    kept = KeptCut("Ada", "otter", host.receipt)
    dealt = host.play(m.Cut("otter"), m.Deal(["Ada"]))
    proof = proof_of(host, played := host.play(challenge(play=["best"])))
    other = host.play(m.Rule(played, "Barely"), challenge("Bo", stand=True), m.Draw("Ada"))
    host.play(m.CloseSession(), m.SetCharacter("Ada", rename="Ida"), m.OpenSession(), m.Deal())
    verdict = hold(host, proof, cuts=[kept], receipts=[host.receipt])
    assert verdict.ok and verdict.shown and verdict.cuts[0].confirmed == [dealt, other]
    assert hold(host, proof).doubts == []
    assert [(note.entry, note.message) for note in verdict.left_out] == [
        (dealt, "Its grade is cut: a word went in, and the GM could foresee it."),
        (played, f"What it uses was still in the hand that was dealt to Ida at #{dealt}."),
        (played, f"It was ruled on at #{played + 1}."),
        (1, "In the proof this is Ada, who is now called Ida."),
        (None, f"Other draws of Ida in session 1: #{other}."),
    ]


def test_a_redo_is_told_and_is_a_doubt(hold, cli, tmp_path):
    [host] = table("dicepool")
    proof = proof_of(host, roll := host.play(m.Cut("otter"), m.Roll("Ada", dice=3)))
    redo = host.play(m.Roll("Ada", dice=2, redo=roll))
    verdict = hold(host, proof)
    assert found(verdict.left_out)[1:3] == [("voided", roll), ("redone", roll)]
    assert found(verdict.doubts) == [("voided", redo - 1), ("redone", redo)]
    files = tmp_path / "log.jsonl", "--proof", tmp_path / "p.json"
    told = cli.text("verify", *files)
    assert told.startswith("IN DOUBT: The proof holds") and f"#{roll}: It was voided at" in told
    assert cli("verify", *files)["left_out"][0]["code"] == "grade"
    assert cli.fails(1, "verify --strict", *files)["code"] == "voided"


def test_a_refusal_and_a_draw_without_her_key_are_doubts(hold):
    host, ada = table("dicepool", "Ada")
    asked = host.play(m.Roll("Ada", dice=3))
    refused = ada.play(m.Approve(asked), veto="No")
    absent = host.play(m.Roll("Ada", dice=3, absent=True, uncut=True))
    verdict = hold(host, proof_of(host, asked))
    assert ("refused", asked) in found(verdict.left_out)
    assert found(verdict.doubts) == [("refused", refused), ("outside-key", absent)]
    assert found(hold(host, proof_of(host, asked), key=ada.key).doubts) == found(verdict.doubts)


def test_a_proofs_openings_expose_a_false_claim_that_it_left_out(hold):
    [host] = table("falkenstein")
    with host.lying(total=18):
        lie = host.play(challenge(stand=True))
    proof = proof_of(host, host.play(challenge(stand=True)))
    assert host.caught() == []
    assert found(hold(host, proof).problems) == [("false-claim", lie)]


def test_a_proof_of_another_history_fails(hold):
    [host] = table("dicepool")
    twin, older = host.copy(), host.copy()
    proof = proof_of(twin, roll := twin.play(m.Roll("Ada", dice=9)))
    host.play(m.Roll("Ada", dice=1), m.CloseSession())
    assert found(hold(host, proof).problems) == [("forked", roll)]
    assert found(hold(host, proof_of(twin, 1)).problems) == [("forked", roll)]
    assert found(hold(older, proof).problems) == [("rewound", roll)]
    assert found(hold(*table("dicepool", seed=1), proof).problems) == [("wrong-campaign", None)]
    proof["entries"][-1]["path"] = []
    verdict = hold(twin, proof)
    assert (found(verdict.problems), verdict.proof) == ([("bad-path", roll)], None)


def test_the_two_files_are_not_mistaken_for_each_other():
    log, proof = (FIXTURES / "format-1" / f"falkenstein.{end}" for end in ("jsonl", "proof.json"))
    assert verify(log, proof=proof).proof
    for source, other, code in ((proof, log, "not-a-log"), (log, log, "not-a-proof")):
        with pytest.raises(Unreadable) as error:
            verify(source, proof=other)
        assert error.value.code == code


def warned(host, *entry, **how):
    warnings = []
    prove(host.ledger(), *entry, warn=warnings.append, **how)
    return warnings


def test_prove_warns_of_anothers_secret_and_of_one_in_play():
    [host] = table("falkenstein")
    dealt = host.play(m.Deal(["Ada"]))
    assert warned(host, dealt) == ["This opens what is still in play: cards that Ada still holds."]
    opened = host.play(m.Contest("Ada", "Stealth", "Bo", "Stealth", play=["best"]))
    assert f"the first side's cards in #{opened}" in warned(host, opened)[0]
    answered = host.play(m.Answer(draw=True))
    assert warned(host, answered)[0].startswith("This opens hidden values of Ada and of Bo.")
    assert warned(host, answered, character="Ada") == []
    asked = host.play(challenge())
    assert warned(host, asked) == []
    assert f"the difficulty of #{asked}" in warned(host, asked, difficulty=True)[0]


def test_a_difficulty_is_not_dropped_in_silence(cli):
    for line in ("init T --rules falkenstein", "character add Ada", "session open", "cut otter"):
        cli(line)
    seq = cli("challenge Ada Stealth --difficulty 9 --draw")["entry"]
    line = f"prove {seq} --difficulty --as Ada --out p.json"
    assert "A difficulty stays sealed" in cli.run(line).err
    cli(f"tell {seq} Ada --difficulty")
    made = cli(line)
    assert made["warnings"] == [] and "difficulty" in [s["kind"] for s in made["opened"]]


def test_reveal_and_tell_warn_of_a_banked_card(cli):
    start = ("init T --rules falkenstein", "character add Ada", "character add Bo", "session open")
    for line in (*start, "cut otter", "deal"):
        cli(line)
    banked = cli("bank Ada best")["entry"]
    cli("session close")
    assert cli(f"tell {banked} Ada")["warnings"] == []
    for line in (f"tell {banked} Bo", "reveal --session 1 --dry-run", "reveal --session 1"):
        [warning] = cli(line)["warnings"]
        assert f"the card that Ada banked at #{banked}" in warning
