"""Playing entries back, each with what it changed in hands, pools and pending business."""

from collections.abc import Iterator
from typing import Any

import msgspec

from ledger.chance.cards import read_card
from ledger.errors import Unreadable
from ledger.rules.moves.base import EntryName
from ledger.rules.state import State
from projections.history import Entry, entry_of
from projections.pending import Business, Item
from projections.teller import Teller, counted, symbols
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


class _Then(Teller):
    """An earlier state under today's names, so that a new name is not taken for a new hand."""

    def __init__(self, state: State, today: Teller) -> None:
        super().__init__(state, today.knowledge)
        self._today = today

    def name(self, who: int) -> str:
        return self._today.name(who)


def frames(view: Viewer, first: EntryName = 0, last: EntryName | None = None) -> Iterator[Frame]:
    start, stop = view.seq(first), view.seq(last) + 1
    if start >= stop:
        raise Unreadable("usage", f"#{start} comes after #{stop - 1}. Swap --from and --to.")
    return _frames(view, start, stop)


def _frames(view: Viewer, start: int, stop: int) -> Iterator[Frame]:
    game, steps = view.game, view.walk(start, stop)
    then = _Then(view.log.load(max(start, 1)).state, view.teller)
    hands, pools, business = game.hands(then), game.pools(then), Business(then, game)
    for step in steps:
        then.state = step.state
        old_hands, hands, old_pools, pools = hands, game.hands(then), pools, game.pools(then)
        changes = [
            *(_hand(*change) for change in _differences(old_hands, hands)),
            *(_pool(*change) for change in _differences(old_pools, pools)),
            *_pending(*business.changes()),
        ]
        yield Frame(entry_of(step, view.teller), changes)


def _differences(old: dict[str, Any], new: dict[str, Any]) -> Iterator[tuple[str, Any, Any]]:
    for name in () if old == new else old | new:
        if old.get(name) != new.get(name):
            yield name, old.get(name), new.get(name)


def _hand(name: str, before: list[str | None] | None, after: list[str | None] | None) -> Change:
    def told(hand: list[str | None] | None) -> str:
        cards = [read_card(code) if code else None for code in hand or ()]
        return "no hand" if hand is None else symbols(cards) or counted(len(cards), "card")

    return Change("hand", name, before, after, f"{name}'s hand: {told(before)} → {told(after)}")


def _pool(name: str, before: dict[str, int] | None, after: dict[str, int] | None) -> Change:
    if after is None:
        told = "leaves play"
    elif before is None:
        told = f"willpower {after['willpower']} of {after['rating']}"
    else:
        labels = {"rating": "willpower rating", "health": "Health harm", "psyche": "Psyche harm"}
        told = ", ".join(
            f"{labels.get(key, key)} {before[key]} → {after[key]}"
            for key in after
            if before[key] != after[key]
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
