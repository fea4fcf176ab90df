"""Requests as a block of text that survives quoting, rewrapping and the prose around it."""

import re
import zlib
from base64 import b32decode, b32encode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import msgspec

from ledger import limits
from ledger.errors import Unreadable, Unverified
from ledger.log.canonical import encode, parse
from ledger.rules.events import Request

_BEGIN, _END = "BEGIN FAIRDEAL REQUEST", "END FAIRDEAL REQUEST"
_GROUP, _LINE, _STEP = 8, 56, 2**16
# What mail and forums add that has letters or digits in it: initials before a quote mark, HTML's
# tags and comments, forum tags, entities, and quoted-printable escapes.
_ADDED = re.compile(
    r"^[ \t>]*[A-Za-z]{1,4}>|</?[A-Za-z][\w:]{0,30}(?:\s+[\w:-]{1,30}=[^<>]*)?\s?/?>|<![^<>]*>"
    r"|\[/?[a-z]{1,10}(?:=[^\[\]\n]*)?\]|\[/?[A-Z]{1,7}(?:=[^\[\]\n]*)?\]|&#?\w{1,8};|=[0-9A-F]{2}",
    re.MULTILINE,
)
_THREE_GROUPS = re.compile(rf"\b[A-Z2-7]{{{_GROUP}}}(?:\W+[A-Z2-7]{{{_GROUP}}}){{2}}\b")


def write_post(requests: Sequence[Request]) -> str:
    letters = b32encode(zlib.compress(encode(requests), 9)).decode().rstrip("=")
    lines = (letters[start : start + _LINE] for start in range(0, len(letters), _LINE))
    grouped = (" ".join(re.findall(f".{{1,{_GROUP}}}", line)) for line in lines)
    return "\n".join([f"-----{_BEGIN}-----", *grouped, f"-----{_END}-----", ""])


def read_post(text: str) -> list[Request]:
    """Every request in a text, once, and each key's in the order in which they were made."""
    if len(text) > limits.POST_BYTES:
        raise Unreadable("too-large", f"A post may have {limits.POST_BYTES:,} bytes.")
    plain = _ADDED.sub("", re.sub("=\r?\n", "", text)).upper()
    blocks = re.sub("[^A-Z2-7]+", "", plain).split(_BEGIN.replace(" ", ""))[1:]
    if not blocks:
        raise Unreadable(
            "not-a-request", f"There is no request here. One starts with -----{_BEGIN}-----."
        )
    bodies = dict.fromkeys(block.partition(_END.replace(" ", ""))[:2] for block in blocks)
    whole = dict(_unpacked(body for body, end in bodies if end))
    if not whole or (len(whole) < len(bodies) and _has_another(plain, whole)):
        raise _mangled()
    found = {encode(request): request for data in whole.values() for request in _requests(data)}
    return sorted(found.values(), key=lambda request: request.counter)


def _unpacked(bodies: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    """Those that are whole, each with what it holds."""
    room = limits.POST_BYTES
    for body in bodies:
        unpacker = zlib.decompressobj()
        with suppress(ValueError, zlib.error):
            packed = b32decode(body + "=" * (-len(body) % 8))
            # A step at a time, so that a block which breaks at its end is counted too.
            data = bytearray()
            while not unpacker.eof and (more := unpacker.decompress(packed, _STEP)):
                data += more
                packed, room = unpacker.unconsumed_tail, room - len(more)
                if room < 0:
                    raise _mangled()
            if unpacker.eof:
                yield body, bytes(data)


def _has_another(plain: str, whole: Iterable[str]) -> bool:
    """Whether a block that was cut short is more than a quotation or preview of a whole one.

    Another request must not be passed over in silence. Prose has no such groups, with digits.
    """
    known = {body[at : at + _GROUP] for body in whole for at in range(0, len(body), _GROUP)}
    return any(
        re.search("[2-7]", groups) and known.isdisjoint(re.split(r"\W+", groups))
        for groups in _THREE_GROUPS.findall(plain)
    )


def _requests(data: bytes) -> list[Request]:
    try:
        # The library is quick to turn away what is no request, but holds to none of our limits.
        if not msgspec.json.decode(data, type=list[Request]):
            raise _mangled()
        return msgspec.json.decode(encode(parse(data)), type=list[Request])
    except (Unverified, msgspec.DecodeError, UnicodeError, RecursionError):
        raise _mangled() from None


def _mangled() -> Unreadable:
    return Unreadable(
        "mangled-request", "The request was cut short or changed on its way. Have it sent again."
    )
