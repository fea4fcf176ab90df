"""The signature of an entry, made and checked on its canonical bytes."""

import re

from ledger.errors import Unverified
from ledger.log.canonical import b64
from ledger.log.keys import Key, is_signed
from ledger.log.merkle import Tree, leaf_hash

_DOMAIN = b"fairdeal/1 entry\n"
_SIG = b',"sig":"'
_PREV = b',"prev":"'
DAY = r"[0-9]{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12][0-9]|3[01])"
CLOCK = r"T(?:[01][0-9]|2[0-3]):[0-5][0-9]:(?:[0-5][0-9]|60)Z"
_TIME = re.compile(DAY + CLOCK)


def _parts(raw: bytes) -> tuple[bytes, bytes, bytes]:
    # Keys are sorted, so the last "sig" is the entry's own: only "time" and "type" follow it.
    before, _, rest = raw.rpartition(_SIG)
    sig, _, after = rest.partition(b'"')
    return before, sig, after


def sign_entry(key: Key, raw: bytes) -> bytes:
    """The canonical entry `raw`, with its `sig` replaced by this key's."""
    before, _, after = _parts(raw)
    return before + _SIG + key.sign(_DOMAIN + before + after).encode() + b'"' + after


def signed_part(raw: bytes) -> tuple[bytes, str]:
    """The message that was signed, and its signature."""
    before, sig, after = _parts(raw)
    return _DOMAIN + before + after, sig.decode("latin-1")


def check_entry(host: str, raw: bytes, seq: int) -> None:
    if not is_signed(host, *signed_part(raw)):
        raise Unverified(
            "bad-signature",
            "The host did not sign this entry as it stands: it was changed or damaged.",
            seq,
        )


def check_prev(tree: Tree, raw: bytes) -> None:
    """`tree` has the entries before this canonical one, whose last "prev" is its own."""
    if not raw.startswith(b'%s"' % b64(tree.root()).encode(), raw.rfind(_PREV) + len(_PREV)):
        message = "The entry continues another history than this one."
        raise Unverified("wrong-prev", message, tree.size)


def check_time(time: str) -> None:
    if not _TIME.fullmatch(time):
        raise Unverified("bad-time", "The entry's time is not a UTC time.")


def campaign_id(first: bytes) -> str:
    return leaf_hash(first)[:16].hex()
