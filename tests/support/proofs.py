"""Proofs from a Forger's table."""

import json

from ledger import prove
from ledger.audit.excerpts import check_proof
from ledger.log.canonical import b64
from ledger.log.merkle import Prover, leaf_hash


def proof_of(host, *entry, **how):
    return json.loads(prove(host.ledger(), *entry, **how))


def seqs_in(document):
    return [included["entry"]["seq"] for included in document["entries"]]


def faults(document):
    return [(problem.code, problem.entry) for problem in check_proof(document).problems]


def story(document):
    verdict = check_proof(document)
    assert verdict.problems == []
    return " ".join(verdict.shown)


def signed_proof(host, *seqs, openings=(), heads=()):
    """A proof of whatever the host signed, which `prove` would not get past the gate."""
    *raws, last = host.lines()
    prover = Prover([leaf_hash(raw) for raw in raws])
    entries = [
        {"entry": json.loads(raws[seq]), "path": list(map(b64, prover.prove_inclusion(seq)))}
        for seq in (0, *seqs)
    ]
    heads = [
        {
            "size": n,
            "root": b64(prover.root(0, n)),
            "path": [*map(b64, prover.prove_consistency(n))],
        }
        for n in heads
    ]
    parts = {"entries": entries, "openings": list(openings), "heads": heads}
    return {"proof": 1, **parts, **json.loads(last)}


def signed_again(host, document):
    """The same proof, of the host's entries as they are now."""
    sizes = [head["size"] for head in document.get("heads", ())]
    fresh = signed_proof(host, *seqs_in(document)[1:], heads=sizes)
    return {**document, **fresh, "openings": document.get("openings", [])}
