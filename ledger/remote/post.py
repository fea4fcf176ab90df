"""Requests as a block of text that survives quoting, rewrapping and the prose around it."""

import re
import zlib
from base64 import b32decode, b32encode
from collections.abc import Sequence

import msgspec

from ledger import limits
from ledger.errors import Unreadable, Unverified
from ledger.log.canonical import canonical, encode, parse
from ledger.rules.events import Request

_BEGIN, _END = "BEGIN FAIRDEAL REQUEST", "END FAIRDEAL REQUEST"
_GROUP, _LINE = 8, 56
# What mail and forums add that has letters or digits in it: initials before a quote mark, markup,
# entities and quoted-printable escapes.
_ADDED = re.compile(
    r"^[ \t>]*[A-Za-z]{1,4}>|</?[a-z]{1,10}(?: [^<>]{0,200})?/?>"
    r"|\[/?[a-z]{1,10}\]|&#?\w{1,8};|=[0-9A-F]{2}",
    re.MULTILINE,
)


def write_post(requests: Sequence[Request]) -> str:
    letters = b32encode(zlib.compress(encode(requests), 9)).decode().rstrip("=")
    lines = (letters[start : start + _LINE] for start in range(0, len(letters), _LINE))
    grouped = (" ".join(re.findall(f".{{1,{_GROUP}}}", line)) for line in lines)
    return "\n".join([f"-----{_BEGIN}-----", *grouped, f"-----{_END}-----", ""])


def read_post(text: str) -> list[Request]:
    """Every request in a text, once, and each key's in the order in which they were made."""
    if len(text) > limits.POST_BYTES:
        raise Unreadable("too-large", f"A post may have {limits.POST_BYTES:,} bytes.")
    letters = re.sub("[^A-Z2-7]", "", _ADDED.sub("", text).upper())
    blocks = letters.split(_BEGIN.replace(" ", ""))[1:]
    if not blocks:
        raise Unreadable(
            "not-a-request", f"There is no request here. One starts with -----{_BEGIN}-----."
        )
    found: dict[bytes, Request] = {}
    room = limits.POST_BYTES
    for block in blocks:
        data = _unpack(block, room)
        room -= len(data)
        try:
            requests = msgspec.json.decode(canonical(parse(data)), type=list[Request])
        except (Unverified, msgspec.DecodeError):
            raise _mangled() from None
        found |= {encode(request): request for request in requests}
    if not found:
        raise _mangled()
    return sorted(found.values(), key=lambda request: request.counter)


def _unpack(block: str, room: int) -> bytes:
    body, end, _ = block.partition(_END.replace(" ", ""))
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(b32decode(body + "=" * (-len(body) % 8)), max(room, 1))
    except (ValueError, zlib.error):
        raise _mangled() from None
    if not end or not unpacker.eof:
        raise _mangled()
    return data


def _mangled() -> Unreadable:
    return Unreadable(
        "mangled-request", "The request was cut short or changed on its way. Have it sent again."
    )
