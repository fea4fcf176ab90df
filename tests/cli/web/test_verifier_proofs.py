"""Both verifiers give a proof the same verdict, in the same sentences."""

import copy
import json
import random

import pytest

from ledger import moves as m
from ledger.audit.excerpts import check_proof
from tests.cli.web import seated_games
from tests.cli.web import verifier_games as games
from tests.ledger.test_mutations import honest, mutate, strings_in
from tests.support.frozen import frozen
from tests.support.proofs import proof_of, seqs_in, signed_again, signed_proof
from tests.support.tables import challenge, table

GAMES = {
    "cards 1": lambda: seated_games.cards(1),
    "cards 2": lambda: seated_games.cards(2),
    "dice 1": lambda: seated_games.dice(1),
    "dice 2": lambda: seated_games.dice(2),
    "upgraded": seated_games.upgraded,
    "keyless cards": lambda: (honest("falkenstein"), {}),
    "keyless dice": lambda: (honest("dicepool"), {}),
    "freeform": seated_games.freeform,
    "keyless freeform": lambda: (honest("freeform", 2), {}),
}
VERIFY_EACH = """async (texts) =>
  JSON.stringify(await Promise.all(texts.map((text) => Fairdeal.verify(text))))"""


def agreed(verifier, proofs):
    """The faults in each proof, once the browser has been held to the command."""
    found = json.loads(verifier.page.evaluate(VERIFY_EACH, [*map(json.dumps, proofs)]))
    met = []
    for proof, ours in zip(proofs, found, strict=True):
        theirs = check_proof(proof)
        met.append([(problem.code, problem.entry) for problem in theirs.problems])
        assert [(problem["code"], problem["entry"]) for problem in ours["problems"]] == met[-1]
        assert ours["shown"] == theirs.shown
        assert (ours["claims"], ours["fixed"]) == (theirs.claims, theirs.fixed)
    return met


def test_the_proofs_of_each_release(verifier):
    proofs = [json.loads(path.read_bytes()) for path in frozen("*.proof.json")]
    assert agreed(verifier, proofs) == [[]] * len(proofs)


@pytest.mark.parametrize("game", GAMES)
def test_every_entry_of_a_game(verifier, game):
    host, _ = GAMES[game]()
    proofs = [proof_of(host, seq, difficulty=seq % 2 == 1) for seq in range(1, len(host.entries))]
    assert not any(agreed(verifier, [*proofs, proof_of(host, character="Ada")]))


def forgeries(host, keys, seed, tries):
    """Proofs in which the host, or a player with him, has changed one field and signed again."""
    chance, entries, strings = random.Random(seed), host.entries, strings_in(host)
    plays = [seq for seq in range(1, len(entries)) if {"draw", "claims"} & {*host.body(seq)}]
    proofs = [proof_of(host, seq, difficulty=seq % 2 == 1) for seq in plays]
    for proof in chance.choices(proofs, k=tries):
        seqs = [seq for seq in seqs_in(proof)[1:] if "deck" not in host.body(seq)]
        seq = chance.choice([*seqs, seqs[-1], seqs[-1]])
        host.entries = [*entries[:seq], copy.deepcopy(entries[seq]), *entries[seq + 1 :]]
        body = host.body(seq)
        body.pop("envelopes", None)
        if "request" in body and chance.random() < 0.2:
            key = keys[body["request"]["key"]]
            mutate(chance, body["request"].get("draw") or body["request"], seq, strings)
            games.sign_again(body["request"], key)
        else:
            mutate(chance, body, seq, strings)
        if "request" in body and seq == seqs[-1]:
            yield signed_again(host, proof)
        else:  # A later request has cited the honest history, which would fail it at once.
            yield signed_again(host, {**proof, "heads": []})
        host.entries = entries


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("seed", "tries"), [(0, 40), (1, 400)])
def test_entries_that_were_changed_and_signed_again(verifier, game, seed, tries):
    met = agreed(verifier, [*forgeries(*GAMES[game](), seed, tries)])
    assert [] in met and len({code for faults in met for code, _ in faults}) > 3


def test_a_proof_that_leaves_parts_out(verifier):
    host, ada = table("falkenstein", "Ada")
    for _ in range(3):
        seq = ada.play(m.Answer(host.play(challenge()), draw=True))
    proof = proof_of(host, seq)
    entries, [blinds] = proof["entries"], proof["blinds"]
    proofs = [
        {**proof, "blinds": []},
        {**proof, "heads": []},
        {**proof, "openings": []},
        {**proof, "blinds": [{**blinds, "before": blinds["before"][::-1]}]},
        *({**proof, "entries": entries[:at] + entries[at + 1 :]} for at in range(1, len(entries))),
    ]
    assert agreed(verifier, proofs)[:4] == [[], [], [], [("wrong-blind", seq)]]


def test_a_proof_without_its_upgrade_and_a_request_from_another_history(verifier):
    [old] = table("falkenstein", version=1)
    after = old.play(m.CloseSession(), m.Upgrade(), m.OpenSession(), challenge(stand=True))
    host, ada = table("falkenstein", "Ada")
    twin = host.copy()
    seq = ada.play(m.Answer(asked := host.play(challenge(difficulty=5)), stand=True))
    twin.play(challenge(difficulty=30), m.Answer(asked, stand=True))
    twin.body()["request"] = host.body()["request"]
    moved = signed_proof(twin, twin.find("seat.taken"), asked, seq, heads=[seq])
    found = agreed(verifier, [signed_proof(old, after), moved])
    assert found == [[("upgrade-needed", after)], [("unknown-head", seq)]]
