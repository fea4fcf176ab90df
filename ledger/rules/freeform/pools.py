"""Named pools with bounds, such as hit points, luck or stress."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from ledger import limits
from ledger.errors import Refused
from ledger.log.canonical import Int, Record
from ledger.rules.command import Command
from ledger.rules.freeform.state import Freeform, Pool, check_distinct
from ledger.rules.names import check_name, check_number, check_text, nearest
from ledger.rules.table import Table


class Balance(Record):
    """The pool after the step. One that sets it also has the pool as it was `before`."""

    change: Int
    pool: Pool
    before: Pool | None = None


def pool_of(state: Freeform, who: int, name: str) -> Pool:
    character, pools = state.character(who), state.pools.get(who, {})
    if name not in pools:
        raise Refused(
            "unknown-pool",
            f"{character.name} has no pool “{name}”.{nearest(name, pools)} "
            "A GM starts one with --set.",
        )
    return pools[name]


def moved(pool: Pool, by: int) -> Pool:
    """As far as its bounds allow."""
    most = limits.NUMBER if pool.max is None else pool.max
    return replace(pool, value=min(max(pool.value + by, pool.min), most))


class PoolStep(Command[Freeform, Balance]):
    RESULT: ClassVar[type] = Balance
    VOIDABLE: ClassVar[bool] = True

    who: Int
    pool: str

    def evolve(self, state: Freeform, result: Balance, seq: int) -> None:
        state.pools.setdefault(self.who, {})[self.pool] = result.pool

    def characters(self, result: Balance) -> Sequence[int]:
        return (self.who,)


class PoolSet(PoolStep):
    TYPE: ClassVar[str] = "pool.set"

    value: Int
    min: Int = 0
    max: Int | None = None
    purpose: str = ""

    def decide(self, state: Freeform, table: Table) -> Balance:
        pools = state.pools.get(state.character(self.who).id, {})
        check_name(self.pool, "the pool")
        check_text(self.purpose)
        check_distinct({*pools, self.pool})
        if len({*pools, self.pool}) > limits.POOLS:
            raise Refused("too-many", f"A character may have {limits.POOLS} pools.")
        most = limits.NUMBER if self.max is None else self.max
        check_number(self.min, -limits.NUMBER, limits.NUMBER, "A pool's minimum")
        check_number(most, self.min, limits.NUMBER, "This pool's maximum")
        check_number(self.value, self.min, most, "By its --min and --max, this pool")
        before = pools.get(self.pool)
        change = self.value - (before.value if before else 0)
        return Balance(change, Pool(self.value, table.seq, self.min, self.max), before)


class PoolChanged(PoolStep):
    """A gain stops at the maximum. Spending more than there is, is refused."""

    TYPE: ClassVar[str] = "pool.changed"

    by: Int
    purpose: str = ""

    def decide(self, state: Freeform, table: Table) -> Balance:
        pool = pool_of(state, self.who, self.pool)
        check_text(self.purpose)
        check_number(abs(self.by), 1, limits.NUMBER, "What is spent or gained")
        if (spare := pool.value - pool.min) < -self.by:
            name = state.characters[self.who].name
            raise Refused(
                "pool-empty",
                f"{name} has only {spare:,} of {self.pool} to spend. Spend less, or have the GM "
                "lower its --min.",
            )
        after = moved(pool, self.by)
        return Balance(after.value - pool.value, after)

    def cites(self, result: Balance) -> Sequence[int]:
        return (result.pool.since,)

    def actor(self, state: Freeform) -> int:
        return self.who
