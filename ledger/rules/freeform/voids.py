"""What a void gives back in a freeform campaign."""

from typing import ClassVar

from ledger.errors import Refused
from ledger.log.canonical import Int, Record
from ledger.rules.common.corrections import EntryVoided, Voided
from ledger.rules.events import Event
from ledger.rules.freeform.decks import CardsDrawn
from ledger.rules.freeform.hands import CardsGiven, FromHand
from ledger.rules.freeform.pools import PoolSet, PoolStep, moved
from ledger.rules.freeform.state import Freeform, Pool
from ledger.rules.table import Table


class Moved(Record):
    """Cards that leave one hand or the discards, for another hand or the discards."""

    refs: list[str]
    giver: Int | None = None
    taker: Int | None = None
    since: list[Int] = []


class Restored(Record):
    """Without a `pool`, the character has that pool no more."""

    who: Int
    name: str
    change: Int
    pool: Pool | None = None


class Refunds(Voided):
    cards: Moved | None = None
    pool: Restored | None = None


class VoidEntry(EntryVoided[Freeform, Refunds]):
    RESULT: ClassVar[type] = Refunds

    def decide(self, state: Freeform, table: Table) -> Refunds:
        event, about, awaits = self.check(table)
        return Refunds(about, awaits, _cards(state, table, event), _pool(state, event))

    def evolve(self, state: Freeform, result: Refunds, seq: int) -> None:
        self.withdraw(state, result)
        if (cards := result.cards) and cards.giver is not None:
            state.take(cards.giver, cards.refs)
        if cards and cards.taker is not None:
            state.put(cards.taker, dict(zip(cards.refs, cards.since, strict=True)))
        if (restored := result.pool) and restored.pool:
            state.pools[restored.who][restored.name] = restored.pool
        elif restored:
            del state.pools[restored.who][restored.name]


def _cards(state: Freeform, table: Table, event: Event) -> Moved | None:
    """Whatever moved these cards on cites this entry, and so has been voided already."""
    command, result = event.body.command, event.body.result
    if isinstance(command, CardsDrawn) and not command.discard:
        for ref in result.cards if command.hidden else ():
            table.open(ref)
        return Moved(result.cards, giver=command.who)
    if isinstance(command, CardsGiven):
        return Moved(command.refs, command.to, command.who, result.since)
    if not isinstance(command, FromHand):
        return None
    if set(command.refs).difference(*(state.drawn(name)[1] for name in state.packs)):
        raise Refused(
            "entry-in-use",
            f"The cards of #{event.seq} have been shuffled in again, so they cannot go back.",
        )
    return Moved(command.refs, taker=command.who, since=result.since)


def _pool(state: Freeform, event: Event) -> Restored | None:
    command, result = event.body.command, event.body.result
    if not isinstance(command, PoolStep):
        return None
    now = state.pools[command.who][command.pool]
    if now.since != result.pool.since:
        raise Refused(
            "entry-in-use",
            f"{command.pool} was set anew at #{now.since}. Void that first, or set it again.",
        )
    pool = result.before if isinstance(command, PoolSet) else moved(now, -result.change)
    return Restored(command.who, command.pool, (pool.value if pool else 0) - now.value, pool)
