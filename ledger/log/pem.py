"""A private key as text: PKCS#8, or under a passphrase, OpenSSH's format.

`cryptography` locks PKCS#8 with only 2,048 rounds of PBKDF2, and has no setting for more. Such
files still open, but none is written.
"""

import unicodedata
from contextlib import suppress

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization as formats
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from ledger.errors import Unreadable

ROUNDS = 32  # Of bcrypt. Every command that opens the key waits for them, as does every guess.
_UNFIT = (ValueError, TypeError, UnsupportedAlgorithm)


def write_pem(key: Ed25519PrivateKey, passphrase: str | None) -> bytes:
    if not passphrase:
        plain = formats.NoEncryption()
        return key.private_bytes(formats.Encoding.PEM, formats.PrivateFormat.PKCS8, plain)
    openssh = formats.PrivateFormat.OpenSSH
    try:
        lock = openssh.encryption_builder().kdf_rounds(ROUNDS).build(_spellings(passphrase)[0])
    except UnicodeError:
        raise Unreadable(
            "bad-passphrase", "The passphrase is not valid text. Choose another."
        ) from None
    return key.private_bytes(formats.Encoding.PEM, openssh, lock)


def read_pem(pem: bytes, passphrase: str | None) -> Ed25519PrivateKey:
    try:
        key = _load(pem, None)
    except TypeError:  # The library's way of asking for a passphrase.
        key = _unlock(pem, passphrase)
    except _UNFIT:
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise Unreadable(
            "bad-key", "The key file is not an Ed25519 key in PKCS#8 or OpenSSH form. Check --key."
        )
    return key


def has_older_lock(pem: bytes) -> bool:
    return b"ENCRYPTED PRIVATE KEY" in pem


def _load(pem: bytes, password: bytes | None) -> object:
    if b"OPENSSH PRIVATE KEY" in pem:
        return formats.load_ssh_private_key(pem, password)
    return formats.load_pem_private_key(pem, password)


def _unlock(pem: bytes, passphrase: str | None) -> object:
    if not passphrase:
        raise Unreadable(
            "passphrase-needed", "The key has a passphrase. Set FAIRDEAL_PASSPHRASE to it."
        )
    with suppress(UnicodeError):
        for spelling in _spellings(passphrase):
            with suppress(*_UNFIT):
                return _load(pem, spelling)
    raise Unreadable("wrong-passphrase", "That passphrase does not open the key. Try again.")


def _spellings(passphrase: str) -> list[bytes]:
    """Keyboards send é as one character or as two. We lock with the first; others may not have."""
    composed, apart = (unicodedata.normalize(form, passphrase) for form in ("NFC", "NFD"))
    return [text.encode() for text in dict.fromkeys((composed, passphrase, apart))]
