"""Seat files: the key that a table's page saved, with what that page had seen and signed."""

import base64
import re

import msgspec

from ledger.errors import Unreadable
from ledger.log.keys import Key
from ledger.rules.events import Request

_BLOCK = re.compile(r"-----BEGIN FAIRDEAL SEAT-----([^-]*)-----END FAIRDEAL SEAT-----")


class Saved(msgspec.Struct):
    """`receipts` ascend, and the page has checked that each extends the one before."""

    campaign: str
    receipts: list[str]
    unanswered: list[Request]


class SeatKey(Key):
    saved: Saved


def seat_key(pem: bytes, text: str) -> SeatKey:
    key, block = SeatKey.from_pem(pem), _BLOCK.search(text)
    try:
        key.saved = msgspec.json.decode(base64.b64decode(block[1] if block else ""), type=Saved)
    except (ValueError, RecursionError, msgspec.DecodeError):
        raise Unreadable(
            "bad-key", "The seat file is damaged or cut short. Save it again from the table's page."
        ) from None
    return key


def saved_for(key: Key | None, campaign: str) -> Saved:
    """What a key brings with it about a campaign. Most bring nothing."""
    if isinstance(key, SeatKey) and key.saved.campaign == campaign:
        return key.saved
    return Saved(campaign, [], [])
