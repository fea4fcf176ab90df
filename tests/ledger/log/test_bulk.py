"""libsodium changes no verdict, even where it is built to judge otherwise."""

import random

import pytest

from ledger import Unverified
from ledger.audit.signatures import SignaturePool
from ledger.log import bulk
from ledger.log.canonical import b64, unb64
from ledger.log.entries import sign_entry, signed_part
from ledger.log.keys import is_signed
from ledger.log.merkle import EMPTY_ROOT, Tree
from tests.support import seeded_key, signatures

CASES = signatures.stored()["signatures"]
KEY = seeded_key(0)
ENTRY = sign_entry(KEY, b'{"body":{},"prev":"%s","sig":"","type":"any"}' % b64(EMPTY_ROOT).encode())


@pytest.fixture(autouse=True)
def asked_anew():
    bulk._is_strict.cache_clear()
    yield
    bulk._is_strict.cache_clear()


def check(raw):
    pool = SignaturePool(KEY.public, 0)
    pool.add(Tree(), raw)
    pool.finish()


def test_the_installed_one_is_used_and_agrees_on_every_odd_signature():
    assert bulk.surely_signed(KEY.public, [ENTRY])
    for case in CASES:
        signed = case["message"].encode(), case["signature"]
        assert bulk.accepts(unb64(case["key"]), *signed) == case["holds"], case["what"]


def test_it_agrees_on_damaged_and_misspelled_signatures():
    message, signature = signed_part(ENTRY)
    raw, pick = unb64(signature), random.Random(1)
    flipped = (int.from_bytes(raw) ^ 1 << bit for bit in pick.sample(range(512), 60))
    others = [b64(number.to_bytes(64)) for number in flipped]
    others += ["", signature[:-2], f" {signature}", b64(raw + message[:1])]
    others.append(signature[:-3] + chr(ord(signature[-3]) + 1) + "==")  # The same bytes.
    for other in others:
        assert not is_signed(KEY.public, message, other)
        assert not bulk.accepts(unb64(KEY.public), message, other)
    assert not bulk.accepts(unb64(KEY.public), message[1:], b64(raw + message[:1]))


def test_the_build_is_tried_with_the_case_that_needs_the_cofactor():
    [case] = [case for case in CASES if "cofactor" in case["what"]]
    assert (case["key"], case["message"].encode(), case["signature"]) == bulk._LOOSE


@pytest.mark.parametrize("verdict", [True, False])
def test_a_looser_or_stricter_build_decides_nothing(monkeypatch, verdict):
    monkeypatch.setattr(bulk, "accepts", lambda *_: verdict)
    check(ENTRY)
    with pytest.raises(Unverified, match="did not sign"):
        check(ENTRY.replace(b"any", b"all"))
