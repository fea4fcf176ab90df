"""A login shows that its bearer reads for a key. The page makes it up by itself."""

import msgspec

from ledger.errors import Refused, Unverified
from ledger.log.canonical import Int, Record, canonical, unb64
from ledger.log.keys import is_signed

_DOMAIN = b"fairdeal/1 login\n"
_LIFE = 24 * 3600  # Seconds. A room without internet may have clocks that are hours apart.


class _Login(Record):
    campaign: str
    key: str
    sig: str
    time: Int


def _signed(campaign: str, key: str, time: int) -> bytes:
    return _DOMAIN + canonical({"campaign": campaign, "key": key, "time": time})


def check_login(text: str, campaign: str, now: float) -> str:
    """The public key that signed it."""
    try:
        login = msgspec.json.decode(unb64(text), type=_Login)
        sound = is_signed(login.key, _signed(campaign, login.key, login.time), login.sig)
    except (msgspec.DecodeError, UnicodeError, Unverified):
        sound = False
    if not sound:
        raise Refused("bad-login", "This table does not know you. Ask the GM for an invitation.")
    if abs(now - login.time) > _LIFE:
        raise Refused(
            "wrong-clock",
            "This device's date is more than a day off the table's. Set the date on both, and "
            "load the page again.",
        )
    return login.key
