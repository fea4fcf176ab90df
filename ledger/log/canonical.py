"""RFC 8785 JSON, restricted to ASCII keys and safe integers, and the hashes made from it."""

import json
import re
from binascii import a2b_base64, b2a_base64
from hashlib import sha256
from typing import Annotated, Any, NoReturn

import msgspec

from ledger import limits
from ledger.errors import Unverified

SAFE = 2**53 - 1
Int = Annotated[int, msgspec.Meta(ge=-SAFE, le=SAFE)]
# For a field that a later version adds. Its default of 0 cannot be spelled out, so to this release
# as to an older one, a command that has the field at all is of the later version.
Added = Annotated[int, msgspec.Meta(ge=1, le=SAFE)]
HASH = re.compile(r"[A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]=")
_ARRAYS = (list, tuple)

# RFC 8785's bytes for any value that `check_value` accepts, and for every Record.
encode = msgspec.json.Encoder(order="sorted").encode


class Record(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """Base of all that is signed. Defaults are left out, so a later field breaks no old entry."""


def b64(data: bytes) -> str:
    return b2a_base64(data, newline=False).decode()


def unb64(text: str, size: int | None = None) -> bytes:
    """Bytes from base64 in its one canonical spelling."""
    try:
        data = a2b_base64(text)
    except ValueError:
        _malformed("a value is not base64")
    if b64(data) != text or size not in (None, len(data)):
        _malformed("a base64 value has the wrong length or spelling")
    return data


def check_hash(text: str) -> str:
    if not HASH.fullmatch(text):
        _malformed("a hash or salt is not 32 bytes of canonical base64")
    return text


def tagged(label: str, *fields: object) -> str:
    return b64(sha256(encode(("fairdeal/1 " + label, *fields))).digest())


def canonical(value: object) -> bytes:
    check_value(value)
    try:
        return encode(value)
    except UnicodeEncodeError:
        _malformed("a text holds a lone surrogate")


def check_value(value: object, depth: int = 0) -> None:
    if depth > limits.NESTING:
        _malformed(f"JSON is nested more than {limits.NESTING} deep")
    if isinstance(value, dict):
        for key, item in value.items():
            if not (isinstance(key, str) and key.isascii()):
                _malformed("a key is not ASCII")
            check_value(item, depth + 1)
    elif isinstance(value, _ARRAYS):
        for item in value:
            check_value(item, depth + 1)
    elif isinstance(value, int):
        if abs(value) > SAFE:
            _malformed("an integer is too large")
    elif not (value is None or isinstance(value, str)):
        _malformed("a number has a fraction or an exponent")


def parse(text: bytes | str) -> Any:
    """Any spelling of a JSON value within the restrictions. A duplicate key is an error."""
    try:
        value = json.loads(
            text if isinstance(text, str) else text.decode(), object_pairs_hook=_unique
        )
    except RecursionError:
        _malformed(f"JSON is nested more than {limits.NESTING} deep")
    except ValueError:
        _malformed("it is not JSON in UTF-8")
    check_value(value)
    return value


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if len(value) != len(pairs):
        _malformed("an object has the same key twice")
    return value


def _malformed(cause: str) -> NoReturn:
    raise Unverified("malformed", f"The data is damaged: {cause}. Ask for a fresh copy.")
