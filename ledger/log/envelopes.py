"""HPKE envelopes, which carry the opening of a commitment to one reader."""

from functools import cache
from typing import TYPE_CHECKING, Any

from cryptography.exceptions import InvalidTag

from ledger.errors import Unverified
from ledger.log.canonical import Record, b64, canonical, encode, parse, unb64
from ledger.log.keys import Key, box_key, fingerprint

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.hpke import Suite

_NUMBER_ROOM = 17
_TEXT_ROOM = 512


class Opening(Record):
    """What a secret holds. `ref` is a sealed value's commitment, or a card's `deck:slot`."""

    ref: str
    salt: str
    value: Any

    def __repr__(self) -> str:
        return f"Opening({self.ref!r})"


class Envelope(Record):
    ref: str
    to: str
    box: bytes


@cache
def _suite(version: int) -> "Suite":
    from cryptography.hazmat.primitives import hpke

    # Every browser has AES-GCM, and not every one has ChaCha20-Poly1305.
    cipher = hpke.AEAD.CHACHA20_POLY1305 if version == 1 else hpke.AEAD.AES_256_GCM
    return hpke.Suite(hpke.KEM.X25519, hpke.KDF.HKDF_SHA256, cipher)


def _info(commitment: str, sender: str) -> bytes:
    # With the sender bound in, nobody can pass off another's envelope as their own.
    return encode(("fairdeal/1 envelope", commitment, sender))


def seal_envelope(
    opening: Opening, commitment: str, sender: str, reader: str, box: str, version: int
) -> Envelope:
    value = canonical(opening.value)
    room = _NUMBER_ROOM if isinstance(opening.value, int) else _TEXT_ROOM
    while room < len(value):
        room *= 4
    plain = unb64(opening.salt, 32) + value.ljust(room)
    sealed = _suite(version).encrypt(plain, box_key(box), info=_info(commitment, sender))
    return Envelope(opening.ref, fingerprint(reader), sealed)


def open_envelope(
    envelope: Envelope, commitment: str, sender: str, key: Key, version: int
) -> Opening | None:
    """What the envelope holds, not yet checked against the commitment; None if it stays shut."""
    try:
        plain = _suite(version).decrypt(envelope.box, key.box, info=_info(commitment, sender))
        value = parse(plain[32:])
        canonical(value)
    except (InvalidTag, ValueError, Unverified):
        return None
    return Opening(envelope.ref, b64(plain[:32]), value)
