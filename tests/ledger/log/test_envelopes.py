import pytest
from cryptography.hazmat.primitives import hpke
from msgspec.structs import replace

from ledger.chance.sealed import seal
from ledger.log.canonical import b64, encode
from ledger.log.envelopes import open_envelope, seal_envelope
from ledger.rules.falkenstein.values import OUTCOMES
from tests.support import seeded_key

HOST, READER, OTHER = map(seeded_key, range(3))


def enveloped(value, version=2):
    opening = seal("campaign", b64(bytes(32)), value)
    return opening, seal_envelope(
        opening, opening.ref, HOST.public, READER.public, READER.box_public, version
    )


@pytest.mark.parametrize(
    "value", [0, -7, " Zoë ", "x" * 3000, [6, 1], {"ability": "Charm"}], ids=type
)
def test_the_reader_gets_the_opening(value):
    opening, envelope = enveloped(value)
    assert open_envelope(envelope, opening.ref, HOST.public, READER, 2) == opening


@pytest.mark.parametrize(
    "values",
    [
        (0, 3, 18, -5, 107, 1 - 2**53),
        (*OUTCOMES, "", "x" * 510, [6] * 100),
        ("x" * 511, "x" * 2046),
    ],
    ids=["numbers", "short texts", "long texts"],
)
def test_length_does_not_tell_the_value(values):
    assert len({len(enveloped(value)[1].box) for value in values}) == 1


def test_it_stays_shut_for_another_reader_commitment_or_sender():
    opening, envelope = enveloped(12)
    assert open_envelope(envelope, opening.ref, HOST.public, OTHER, 2) is None
    assert open_envelope(envelope, enveloped(13)[0].ref, HOST.public, READER, 2) is None
    assert open_envelope(envelope, opening.ref, OTHER.public, READER, 2) is None


def test_a_damaged_one_stays_shut():
    opening, envelope = enveloped(12)
    for box in (b"", envelope.box[:32], envelope.box[:-1], bytes(32) + envelope.box[32:]):
        assert (
            open_envelope(replace(envelope, box=box), opening.ref, HOST.public, READER, 2) is None
        )


def test_an_opening_in_a_traceback_or_debugger_shows_no_secret():
    opening, _ = enveloped("the butler")
    assert "butler" not in repr(opening) and opening.salt not in repr(opening)


@pytest.mark.parametrize(("version", "cipher"), [(1, "CHACHA20_POLY1305"), (2, "AES_256_GCM")])
def test_each_version_has_its_own_cipher(version, cipher):
    opening, envelope = enveloped(7, version)
    suite = hpke.Suite(hpke.KEM.X25519, hpke.KDF.HKDF_SHA256, getattr(hpke.AEAD, cipher))
    info = encode(("fairdeal/1 envelope", opening.ref, HOST.public))
    assert suite.decrypt(envelope.box, READER.box, info=info) == bytes(32) + b"7".ljust(17)
    assert open_envelope(envelope, opening.ref, HOST.public, READER, 3 - version) is None
