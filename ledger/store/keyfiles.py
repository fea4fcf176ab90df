"""Key files, readable by their owner alone."""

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
    pem = key.to_pem(passphrase)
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


def relock_key(path: StrPath, key: Key, passphrase: str) -> None:
    """Save the key that was read from this file anew, under a passphrase."""
    if not (text := _start_of(path)):
        raise Unreadable("bad-key", f"{path} is no file that could be replaced. Check --key.")
    if _SEAT in text:
        raise Unreadable(
            "bad-key", "A seat file takes no passphrase, since the table's page could not read it."
        )
    write_file(path, [key.to_pem(passphrase)], private=True, over_key=True)


def needs_relocking(path: StrPath) -> bool:
    from ledger.log.pem import has_older_lock

    return has_older_lock(_start_of(path).encode())


def _start_of(path: StrPath) -> str:
    if not Path(path).is_file():  # A key may come down a pipe, which cannot be read twice.
        return ""
    with open_input(path) as file:
        return _text(file.read(_MOST_BYTES))


def _text(data: bytes) -> str:
    # A key that was carried to another machine may have been through an editor or a shell.
    # Every command reads a key, so one that is as it was written does not wait for the decoder.
    encoding = "utf-8" if data.startswith(b"-----BEGIN") else text_encoding(data)
    lines = data.decode(encoding, "replace").removeprefix("\ufeff").splitlines()
    return "\n".join(map(str.strip, lines))
