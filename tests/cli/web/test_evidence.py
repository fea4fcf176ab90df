"""A phone's evidence, in `fairdeal verify` and in the verifier's page."""

import copy
import json

import pytest

from ledger import moves as m
from ledger.audit.excerpts import check_proof
from ledger.log.keys import fingerprint
from tests.cli.web.slice_forgeries import OTHER, dealt
from tests.cli.web.verifier_page import faults
from tests.support import Cli
from tests.support.tables import challenge

SAME = ("entries", "receipt", "grades", "claims", "fixed", "receipts", "unvouched", "shown")


@pytest.fixture(scope="module")
def night(phone):
    """Ada's evidence of a night, of which the table withheld a void."""
    host, ada, bo, feed, hand = dealt()
    bo.approve(m.Deal(["Bo"]))
    unseen = host.receipt
    host.play(challenge("Bo", stand=True))
    drawn = ada.approve(challenge(draw=True))
    feed.follow()
    typed, void = host.play(challenge(reported="AS")), host.play(m.Void(drawn, "mistaken"))
    ada.play(m.Cut("otter"))
    cut = host.play(challenge(draw=True, absent=True))
    host.play(m.CloseSession())
    closing = host.receipt
    host.play(m.Reveal(session=1))
    seen = phone.follow(feed.follow(without=[void]))
    assert seen["problems"] == []
    marks = {"joint": [hand, drawn], "cut": [cut], "reported": [typed], "void": void}
    return host, ada, seen["evidence"], {**marks, "closing": closing, "unseen": unseen}


def both(phone, tmp_path, evidence, receipts=()):
    cli = Cli(tmp_path / "friend")
    (cli.folder / "evidence.json").write_text(json.dumps(evidence))
    words = [f"--receipt={receipt}" for receipt in receipts]
    said = json.loads(cli.run("verify evidence.json --json", *words).out)
    page = phone.verify(evidence, receipts=[*receipts])
    assert faults(page) == faults(said)
    if not faults(said):
        assert [page[name] for name in SAME] == [said[name] for name in SAME]
        assert page["slice_of"] == said["slice_of"]
    return said


def test_both_accept_it_with_its_grades_and_say_what_it_cannot_show(phone, tmp_path, night):
    _, ada, evidence, marks = night
    said = both(phone, tmp_path, evidence, [marks["closing"]])
    assert said["ok"]
    assert (said["slice_of"], said["receipts"]) == (fingerprint(ada.key.public), [marks["closing"]])
    assert said["grades"] == {"joint": 2, "cut": 1, "dealer": 0, "reported": 1}
    assert said["fixed"] == 1
    assert "graded joint: #{}, #{}.".format(*marks["joint"]) in " ".join(said["shown"])
    assert "cannot show that it is complete" in said["notes"][0]


def test_a_receipt_of_another_log_fails_and_one_that_she_never_saw_needs_the_log(
    phone, tmp_path, night
):
    _, _, evidence, marks = night
    size = int(marks["closing"].partition("-")[0])
    other = both(phone, tmp_path, evidence, [f"{size}-{'0' * 32}"])
    assert faults(other) == [("rewritten", size - 1)]
    assert faults(both(phone, tmp_path, evidence, [marks["unseen"]])) == [("needs-log", None)]


def entry_in(evidence, seq):
    found = (one for part in evidence["parts"] for one in part["entries"])
    return next(one for one in found if one["entry"]["seq"] == seq)


def take_out(evidence, seq):
    for part in evidence["parts"]:
        part["entries"] = [one for one in part["entries"] if one["entry"]["seq"] != seq]
    evidence["openings"] = []


CHANGES = {
    "unknown-format": lambda file, _: file.update(proof=3),
    "unknown-field": lambda file, _: file.update(more=1),
    "malformed": lambda file, _: file.update(parts=[]),
    "bad-signature": lambda file, hand: entry_in(file, hand)["entry"].update(time="now"),
    "bad-checkpoint": lambda file, _: file["parts"][1].update(checkpoint=""),
    "bad-path of a part": lambda file, _: file["parts"][1]["path"].append(OTHER),
    "bad-path of parts out of order": lambda file, _: file["parts"].reverse(),
    "bad-path of an entry": lambda file, hand: entry_in(file, hand)["path"].pop(),
    "bad-opening": lambda file, _: file["openings"][0].update(value=18),
    "no-seat": lambda file, _: file.update(key=OTHER),
    "missing-link": take_out,
}


@pytest.mark.parametrize("name", CHANGES)
def test_both_refuse_a_file_that_was_changed(phone, tmp_path, night, name):
    _, _, evidence, marks = night
    CHANGES[name](changed := copy.deepcopy(evidence), marks["joint"][0])
    assert [code for code, _ in faults(both(phone, tmp_path, changed))] == [name.split()[0]]


def test_a_card_that_passed_over_anothers_is_not_shown_to_be_joint(phone, tmp_path):
    host, ada, _, feed, _ = dealt()
    host.play(*[m.Draw("Guard")] * 50)
    seq = ada.play(m.Draw("Ada"))
    seen = phone.follow(feed.follow())
    assert (seen["problems"], seen["entries"][seq]["why"]) == ([], "shared-deck")
    assert (
        f"graded dealer or better: #{seq}." in both(phone, tmp_path, seen["evidence"])["shown"][-1]
    )


def test_the_whole_log_tells_what_the_table_withheld(tmp_path, night):
    host, _, evidence, marks = night
    cli = Cli(tmp_path)
    host.write(cli.folder / "log.jsonl")
    (cli.folder / "evidence.json").write_text(json.dumps(evidence))
    said = cli("verify log.jsonl --proof evidence.json")
    assert said["proof"] == check_proof(evidence).receipt
    assert ("voided", marks["void"]) in [(one["code"], one["entry"]) for one in said["doubts"]]
    assert f"It was voided at #{marks['void']}." in [one["message"] for one in said["left_out"]]


def test_the_page_takes_the_file(verifier, tmp_path, night):
    (path := tmp_path / "evidence.json").write_text(json.dumps(night[2]))
    assert verifier.choose(path) == "ok"
    assert "The phone's evidence holds" in verifier.text
    assert "whether anything is missing from it" in verifier.text
