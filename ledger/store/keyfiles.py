"""Key files: PKCS#8 PEM, readable by their owner alone."""

import secrets
from pathlib import Path

from ledger.errors import Unreadable
from ledger.log.keys import Key
from ledger.store.files import StrPath, make_folder, open_input, text_encoding, write_file

_MOST_BYTES = 2**16
_SEAT = "-----BEGIN FAIRDEAL SEAT-----"


def create_key(path: StrPath, passphrase: str | None = None) -> Key:
    """Make a new key and save it. An existing file is never replaced."""
    key = Key(secrets.token_bytes(32))
    try:
        pem = key.to_pem(passphrase)
    except ValueError:
        raise Unreadable(
            "bad-passphrase", "The passphrase is too long, or is not valid text. Choose another."
        ) from None
    make_folder(Path(path).parent, private=True)
    write_file(path, [pem], replace=False, private=True)
    return key


def load_key(path: StrPath, passphrase: str | None = None) -> Key:
    """Read a key, or a seat that a table's page saved."""
    if not Path(path).exists():
        raise Unreadable(
            "no-key", f"There is no key at {path}. Point --key or FAIRDEAL_KEY at yours."
        )
    with open_input(path) as file:
        text = _text(data := file.read(_MOST_BYTES))
        if _SEAT in text:
            from ledger.store.seatfiles import seat_key

            return seat_key(text.partition(_SEAT)[0].encode(), _text(data + file.read()))
    return Key.from_pem(text.encode(), passphrase)


def _text(data: bytes) -> str:
    # A key that was carried to another machine may have been through an editor or a shell.
    # Every command reads a key, so one that is as it was written does not wait for the decoder.
    encoding = "utf-8" if data.startswith(b"-----BEGIN") else text_encoding(data)
    lines = data.decode(encoding, "replace").removeprefix("\ufeff").splitlines()
    return "\n".join(map(str.strip, lines))
