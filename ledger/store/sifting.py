"""A key's own notes of the sealed outcomes that need no ruling, so that it opens each only once.

The public state cannot tell a sealed success from a sealed fumble, so both wait in it for good. A
note has a byte for each entry since the note before, and is encrypted, so not even its length tells
them apart. Like a snapshot it only saves time: what no note covers is opened as usual.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from itertools import compress
from typing import TYPE_CHECKING

from cryptography.exceptions import InvalidTag

from ledger.campaign.draft import Draft
from ledger.campaign.knowledge import Knowledge
from ledger.errors import Refused
from ledger.log.keys import Key, fingerprint
from ledger.rules.events import Hidden

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

_NONCE = 12


def kind_for(key: Key) -> str:
    return f"sifted {fingerprint(key.public)}"


def sift(draft: Draft, key: Key, start: int) -> bytes | None:
    """The note for the entries from `start` on, to be kept under the draft's size."""
    waiting = sorted(seq for seq in draft.campaign.state.rulings if seq >= start)
    if not waiting:
        return None
    knowledge, plain = Knowledge(draft, key), bytearray(draft.size - start)
    for seq in waiting:
        body, version = draft.event(seq).body, draft.version_at(seq)
        with suppress(Hidden, Refused):
            plain[seq - start] = body.command.needs_no_ruling(body.result, knowledge, version)
    nonce, cipher = os.urandom(_NONCE), _cipher(key, draft.origin.id)
    return nonce + cipher.encrypt(nonce, plain, b"%d" % draft.size)


def sifted_out(notes: Mapping[int, bytes], key: Key, campaign: str) -> set[int]:
    cipher, found = _cipher(key, campaign), set[int]()
    for size, note in notes.items():
        with suppress(InvalidTag, ValueError, TypeError):
            plain = cipher.decrypt(note[:_NONCE], note[_NONCE:], b"%d" % size)
            found.update(compress(range(size - len(plain), size), plain))
    return found


def _cipher(key: Key, campaign: str) -> "AESGCM":
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM  # Few commands need it.

    return AESGCM(key.derive("sifted", campaign))
