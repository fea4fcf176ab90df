"""What a verification found."""

import msgspec

from ledger.chance.grades import GRADES
from ledger.errors import FairdealError


class Problem(msgspec.Struct, frozen=True):
    entry: int | None
    code: str
    message: str

    @classmethod
    def of(cls, fault: FairdealError) -> "Problem":
        return cls(fault.entry, fault.code, fault.message)


class ConfirmedCut(msgspec.Struct, frozen=True):
    """The entries of a character's draws that rest on their words, and of their other draws."""

    name: str
    confirmed: list[int]
    others: list[int]


class Findings(msgspec.Struct):
    """What a player who asks learns of one character, as entries. docs/trust.md has the terms."""

    name: str
    checked: list[int] = []
    confirmed: list[int] = []
    gms_word: list[int] = []
    in_doubt: list[int] = []
    fixed: list[int] = []  # Outcomes that were fixed before she chose or drew.
    unproven: list[int] = []  # Outcomes that rest on values which she cannot see.


class Verdict(msgspec.Struct, kw_only=True):
    """`kind` is "log", "proof" or "fork". `voided`, `redone` and `refused` list draws."""

    kind: str = "log"
    campaign: str | None = None
    title: str | None = None
    host: str | None = None
    reader: str | None = None  # The role of the given key, if its envelopes were opened.
    entries: int = 0
    receipt: str | None = None
    grades: dict[str, int] = msgspec.field(default_factory=lambda: dict.fromkeys(GRADES, 0))
    claims: dict[str, int] = msgspec.field(
        default_factory=lambda: {"proven": 0, "sealed": 0, "false": 0}
    )
    problems: list[Problem] = []
    doubts: list[Problem] = []  # Lawful ways in which the host could steer the player who asks.
    players: list[Findings] = []
    fixed: int = 0  # Outcomes proven to have been fixed before their players chose or drew.
    receipts: list[str] = []  # Those given that the log extends.
    unvouched: list[int] = []  # A proof's entries that are later than every receipt given.
    cuts: list[ConfirmedCut] = []
    voided: dict[str, list[int]] = {}
    redone: dict[str, list[int]] = {}
    refused: dict[str, list[int]] = {}
    vetoes: list[int] = []  # Refusals of requests that the rules allowed.
    shown: list[str] = []  # What a proof opens, or what a fork file shows.
    slice_of: str | None = None  # If the proof is a phone's evidence: its key's fingerprint.
    proof: str | None = None  # The receipt of a proof's log, once this log is found to extend it.
    left_out: list[Problem] = []  # What this log adds to that proof. None of it is a fault.
    in_page: bool = False  # It was inside a page, whose own words and scripts were not checked.

    @property
    def ok(self) -> bool:
        return not self.problems
