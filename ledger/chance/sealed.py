"""Sealed values: logged as a commitment, and opened later or never."""

from ledger.errors import Unverified
from ledger.log.canonical import Record, check_hash, check_value, tagged
from ledger.log.envelopes import Opening


class Sealed(Record):
    """Stands in an entry where a hidden value would."""

    sealed: str


def seal(campaign: str, salt: str, value: object) -> Opening:
    return Opening(tagged("sealed", campaign, salt, value), salt, value)


def check_sealed(campaign: str, opening: Opening) -> None:
    check_value(opening.value, depth=4)  # As deep as it stands in an entry.
    if seal(campaign, check_hash(opening.salt), opening.value).ref != opening.ref:
        raise Unverified("bad-opening", "An opened value is not the one that was sealed.")
