"""What is live in a dice-pool campaign."""

from typing import ClassVar, Literal

import msgspec

from ledger.errors import Refused
from ledger.log.canonical import Int, Record
from ledger.rules.dicepool.traits import DEFAULTS, SPARE, WILLPOWER, Trait
from ledger.rules.names import nearest, spaced
from ledger.rules.state import State

CheckKind = Literal["extended", "chase", "persuasion"]


class Check(Record):
    """A check as it stands after the entry `last`. `sums` and `rolls` run parallel to `who`.

    A chase's quarry comes first, and its `target` is the lead. A persuasion has its NPC in `who`,
    and the Willpower rating of its `subject` as target; `offered` successes may be bought down.
    """

    entry: Int
    last: Int
    kind: CheckKind
    who: list[Int]
    target: Int
    sums: list[Int]
    rolls: list[Int]
    status: str = "open"
    each: Int = 0
    total: Int = 0
    subject: Int | None = None
    offered: Int = 0

    @property
    def running(self) -> bool:
        return self.status in ("open", "waiting")


class Person(msgspec.Struct, omit_defaults=True):
    dots: dict[str, int] = {}
    quirk: str = ""
    contacts: dict[str, str] = {}
    willpower: int = 0
    health: int = 0
    psyche: int = 0
    harmed: int | None = None  # The entry that set the penalties.
    latest: int | None = None  # The latest roll. From version 2 on, blind ones do not count.
    spent: bool = False  # Whether willpower went on that roll.
    blind: int | None = None  # A blind or private roll since then.

    @property
    def rating(self) -> int:
        return self.dots.get(WILLPOWER, 0)


class DicePool(State):
    BLIND_ROLLS: ClassVar[bool] = True

    traits: dict[str, Trait] = msgspec.field(default_factory=DEFAULTS.copy)
    people: dict[int, Person] = {}
    checks: dict[int, Check] = {}

    def person(self, who: int) -> Person:
        return self.people[self.character(who).id]

    def trait(self, name: str) -> Trait:
        if name not in self.traits:
            raise Refused(
                "unknown-trait",
                f"No trait is called “{name}”.{nearest(name, self.traits)} To add it, give its "
                f"kind, as in skill:{name}=2 (or attribute:, background:, gift:, disadvantage:).",
            )
        return self.traits[name]

    def rollable(self) -> dict[str, Trait]:
        """The campaign's traits, and from version 2 on, the game's that no sheet has had yet."""
        taken = set(map(spaced, self.traits))
        spare = (t for t in SPARE.values() if self.version > 1 and spaced(t.name) not in taken)
        return self.traits | {trait.name: trait for trait in spare}

    def rolled_trait(self, name: str) -> Trait:
        return self.traits.get(name) or self.rollable().get(name) or self.trait(name)

    def track(self, check: Check | None) -> None:
        if check and check.running:
            self.checks[check.entry] = check
        elif check:
            self.checks.pop(check.entry, None)
