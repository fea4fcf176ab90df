"""A person's one Ed25519 key, and all that is derived from it."""

from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from ledger.errors import Unverified
from ledger.log.canonical import b64, encode, unb64

_FIELD = 2**255 - 19
_ORDER_8 = 0x7A03AC9277FDC74EC6CC392CFA53202A0F67100D760B3CBA4FD84D3D706A17C7
# The y coordinates of the eight points of small order, under which anyone can sign.
_SMALL_ORDER = {0, 1, _FIELD - 1, _ORDER_8, _FIELD - _ORDER_8}


class Key:
    """A private key. `public` names its owner in a log."""

    def __init__(self, seed: bytes) -> None:
        self._private = Ed25519PrivateKey.from_private_bytes(seed)
        self.public = b64(self._private.public_key().public_bytes_raw())

    @classmethod
    def from_pem(cls, pem: bytes, passphrase: str | None = None) -> Self:
        from ledger.log.pem import read_pem

        return cls(read_pem(pem, passphrase).private_bytes_raw())

    def to_pem(self, passphrase: str | None = None) -> bytes:
        from ledger.log.pem import write_pem

        return write_pem(self._private, passphrase)

    def sign(self, message: bytes) -> str:
        return b64(self._private.sign(message))

    def derive(self, label: str, *fields: str | int) -> bytes:
        """A 32-byte secret that is this key's alone, and differs for each label and field."""
        info = encode(("fairdeal/1 " + label, *fields))
        return HKDF(SHA256(), 32, None, info).derive(self._private.private_bytes_raw())

    @cached_property
    def box(self) -> X25519PrivateKey:
        return X25519PrivateKey.from_private_bytes(self.derive("box"))

    @cached_property
    def box_public(self) -> str:
        """The X25519 key to which this person's envelopes are sealed."""
        return b64(self.box.public_key().public_bytes_raw())


def _is_weak(point: bytes) -> bool:
    y = int.from_bytes(point, "little") & (2**255 - 1)
    return y >= _FIELD or y in _SMALL_ORDER


@lru_cache(maxsize=4096)
def public_key(text: str) -> Ed25519PublicKey:
    raw = unb64(text, 32)
    if _is_weak(raw):
        raise _weak()
    return Ed25519PublicKey.from_public_bytes(raw)


@lru_cache(maxsize=4096)
def box_key(text: str) -> X25519PublicKey:
    public = X25519PublicKey.from_public_bytes(unb64(text, 32))
    try:
        # Every scalar sends a point of small order to zero, which the library refuses.
        X25519PrivateKey.from_private_bytes(bytes(32)).exchange(public)
    except ValueError:
        raise _weak() from None
    return public


def is_signed(public: str, message: bytes, signature: str) -> bool:
    key = public_key(public)
    try:
        key.verify(raw := unb64(signature, 64), message)
    except (InvalidSignature, Unverified):
        return False
    return not _is_weak(raw[:32])  # Some libraries take an R of small order, and others do not.


@lru_cache(maxsize=4096)
def fingerprint(public: str) -> str:
    """A key's short name: on envelopes, and for people to compare aloud."""
    return sha256(unb64(public, 32)).hexdigest()[:16]


def _weak() -> Unverified:
    return Unverified("weak-key", "A public key is of small order, so it protects nothing.")
