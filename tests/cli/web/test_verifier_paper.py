"""The page and the phone agree with Python on a night with printed cards and slips."""

import pytest

from ledger import moves as m
from ledger.audit.excerpts import check_proof
from tests.cli.web import slice_games
from tests.cli.web import test_verifier_proofs as proofs
from tests.cli.web.test_slice_honest import check_table
from tests.cli.web.test_verifier_mutations import disagreements
from tests.cli.web.test_verifier_version_2 import agreed
from tests.support import seeded_key
from tests.support.paper_night import PaperGM, paper_night
from tests.support.proofs import proof_of

pytestmark = pytest.mark.soak


def test_the_log_and_its_proofs(verifier):
    host, _, _, hers = paper_night()
    proofs.agreed(
        verifier, [proof_of(host, seq) for seq in hers] + [proof_of(host, character="Ada")]
    )
    revealed = host.copy()
    revealed.play(m.Reveal(session=1, difficulty=True))
    assert all(verdict["ok"] for verdict in agreed(verifier, [host, revealed]))


def test_a_phone_calls_all_of_it_the_gms_word(phone):
    _, _, feeds, hers = paper_night()
    seen = [phone.follow(feed.follow()) for feed in feeds]
    for one in seen:
        assert one["problems"] == [] == check_proof(one["evidence"]).problems
    told = [seen[0]["entries"][seq] for seq in hers]
    assert {(entry["label"], entry["why"]) for entry in told} == {("gms-word", "reported")}


def test_changes_to_its_entries(inside):
    host, _, feeds, _ = paper_night()
    keys = {key.public: key for key in (seeded_key("player gm"), *(feed.key for feed in feeds))}
    differ, met = disagreements(inside, host, keys, 0, 16)
    assert differ == []
    assert {None, "not-in-hand", "wrong-record"} < met


@pytest.mark.parametrize("seed", range(3))
def test_a_phone_agrees_with_an_honest_table(phone, monkeypatch, seed):
    monkeypatch.setattr(slice_games, "RandomGM", PaperGM)
    assert "gms-word" in check_table(phone, "falkenstein", seed, 200)
