"""Playing entries back, each with what it changed in hands, pools and pending business."""

from collections.abc import Iterator
from typing import Any

import msgspec

from ledger.errors import Unreadable
from ledger.rules.moves.base import EntryName
from projections import inventory
from projections.folds.pending import Item, Pending, worded
from projections.games.common.holdings import Pool
from projections.games.common.wording import Wording
from projections.history import Entry, entry_of
from projections.teller import Teller
from projections.viewer import Viewer


class Change(msgspec.Struct, frozen=True):
    """`what` is "hand", "pool" or "pending". None stands for one that does not exist."""

    what: str
    name: str
    before: Any
    after: Any
    text: str


class Frame(msgspec.Struct, frozen=True):
    entry: Entry
    changes: list[Change]


def frames(view: Viewer, first: EntryName = 0, last: EntryName | None = None) -> Iterator[Frame]:
    start, stop = view.seq(first), view.seq(last) + 1
    if start >= stop:
        raise Unreadable("usage", f"#{start} comes after #{stop - 1}. Swap --from and --to.")
    return _frames(view, start, stop)


def _frames(view: Viewer, start: int, stop: int) -> Iterator[Frame]:
    game, steps, wording = view.game, view.walk(start, stop), view.game.wording
    # Earlier states go under today's names, so that a new name is not taken for a new hand.
    names = {who: character.name for who, character in view.state.characters.items()}
    then = Teller(view.log.load(max(start, 1)).state, view.knowledge, names)
    hands, pools = inventory.hands(then, game), inventory.pools(then, game)
    business = Pending(game, then.ruleset)
    business.skip_to(then.state, start)
    for step in steps:
        then.state = step.state
        old_hands, hands = hands, inventory.hands(then, game)
        old_pools, pools = pools, inventory.pools(then, game)
        business.feed(step)
        gone, come = worded(business.gone, game, then), worded(business.come, game, then)
        changes = [
            *(_hand(wording, *change) for change in _differences(old_hands, hands)),
            *(_pool(wording, *change) for change in _differences(old_pools, pools)),
            *_pending(gone - come, come - gone),
        ]
        yield Frame(entry_of(step, game, view.teller), changes)


def _differences(old: dict[str, Any], new: dict[str, Any]) -> Iterator[tuple[str, Any, Any]]:
    for name in () if old == new else old | new:
        if old.get(name) != new.get(name):
            yield name, old.get(name), new.get(name)


def _hand(
    wording: Wording, name: str, before: list[str | None] | None, after: list[str | None] | None
) -> Change:
    def told(hand: list[str | None] | None) -> str:
        return "no hand" if hand is None else wording.hand(hand)

    return Change("hand", name, before, after, f"{name}'s hand: {told(before)} → {told(after)}")


def _pool(wording: Wording, name: str, before: Pool | None, after: Pool | None) -> Change:
    def amount(pool: Pool, key: str) -> str:
        return wording.amount(pool[key]) if key in pool else "none"

    if after is None:
        told = "leaves play"
    elif before is None:
        told = wording.new_pool(after)
    else:
        told = ", ".join(
            f"{wording.counter(key)} {amount(before, key)} → {amount(after, key)}"
            for key in before | after
            if before.get(key) != after.get(key)
        )
    return Change("pool", name, before, after, f"{name}: {told}")


def _pending(gone: set[Item], come: set[Item]) -> Iterator[Change]:
    moved_on = {item.entry for item in come}
    for seq, _, who, text in sorted(gone):
        if seq not in moved_on:
            yield Change("pending", who, text, None, f"#{seq} no longer waits for {_the(who)}")
    for seq, _, who, text in sorted(come):
        before = next((item.text for item in sorted(gone) if item.entry == seq), None)
        yield Change("pending", who, before, text, f"#{seq} waits for {_the(who)} to {text}")


def _the(who: str) -> str:
    return "the GM" if who == "GM" else who
