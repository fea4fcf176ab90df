"""Moves: what a user asks for, in names and plain values, turned into commands at a desk."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

import msgspec

from ledger import limits
from ledger.errors import Refused, Unreadable
from ledger.log.canonical import SAFE, encode
from ledger.log.keys import Key
from ledger.rules.command import AnyCommand
from ledger.rules.common.seats import Chain
from ledger.rules.common.sheets import Clerk
from ledger.rules.events import Applies, Event, Text
from ledger.rules.names import check_text
from ledger.rules.past import earlier, is_void
from ledger.rules.ruleset import Ruleset
from ledger.rules.state import State

S = TypeVar("S", bound=State)
T = TypeVar("T")
M = TypeVar("M", bound="Move")
_BATCH_BYTES = limits.LINE_BYTES // 2
EntryName = int | str  # 12, "12", "#12" or "last"


class Desk(Clerk):
    """The host's desk logs each step at once. A seat's desk signs a request for it."""

    state: State
    ruleset: Ruleset
    key: Key  # Of whoever sits here.
    acting: str  # The public key in whose name the steps are taken.
    seen: int = SAFE  # Entries from here on arrived after the user gave the move.

    @abstractmethod
    def step(self, command: AnyCommand, asked: int | None = None) -> None: ...

    @abstractmethod
    def moment(self, typed: str) -> str:
        """A time in the past, from the way that a user wrote it to the way that the log does."""

    def carry_out(self, move: "Move") -> None:
        """Take the steps of a move."""
        # Programs build moves, but only a desk carries one out, so that method is not public.
        move._carry_out(self)  # noqa: SLF001

    def renew_lanes(self) -> bool:
        """Replace every table lane if the ledger was restored. Whether it did."""
        return False

    def new_chain(self) -> Chain:
        """A fresh chain for a player's joint lane."""
        raise Refused("not-a-player", "That is for a player, with their own key and copy.")

    def game(self, kind: type[S]) -> S:
        if not isinstance(self.state, kind):
            raise Refused(
                "wrong-game",
                f"That belongs to another game; this campaign plays {self.ruleset.name}. "
                "See `fairdeal --help`.",
            )
        return self.state

    def who(self, name: str) -> int:
        return self.state.find(name).id

    def entry(self, name: EntryName, applies: Applies | set[int], what: str) -> Event:
        """The numbered entry, or for `last` the latest one that applies and was not voided."""
        if (seq := entry_number(name)) is not None:
            return earlier(self.past, seq)
        if isinstance(applies, set):
            found = iter(sorted(applies, reverse=True))
        else:
            found = (n for n in reversed(range(self.past.size)) if applies(self.past.event(n)))
        for seq in found:
            if not is_void(self.past, seq):
                return self.past.event(seq)
        raise Refused("unknown-entry", f"There is no {what}. `fairdeal log` lists the entries.")

    def takes_for_last(self, seq: int, doubt: str) -> None:
        """A GM's `last` means this entry. `doubt` says why they may mean another, or is empty."""
        if doubt:
            self.warn(doubt)

    def gives_away(self, warning: str) -> None:
        """The step would betray a secret for good. A user who can be asked may stop it."""
        self.warn(warning)

    def own_characters(self) -> list[int] | None:
        """Those in play of a player's seat; None for a GM, who acts for all."""
        seat = self.state.seats.get(self.acting)
        if seat is None or seat.role != "player":
            return None
        return [who for who in seat.characters if not self.state.characters[who].retired]

    def answerable(self, waiting: Mapping[int, int]) -> set[int]:
        """Of entries that each wait for a character, those that `last` may mean at this desk."""
        own = self.own_characters()
        mine = {seq for seq, who in waiting.items() if own is None or who in own}
        return {seq for seq in mine if seq < self.seen} or mine

    def batches(self, refs: Iterable[str]) -> Iterator[list[str]]:
        """Secrets in groups whose openings, or envelopes to every GM, fit in one entry."""
        readers = 1 + sum(seat.role != "player" for seat in self.state.seats.values())
        batch: list[str] = []
        size = 0
        for ref in refs:
            opening = self.opening(ref)
            # Padding and base64 make a value up to six times as long.
            weight = readers * (1024 + 6 * len(encode(opening and opening.value)))
            if batch and (len(batch) == limits.SECRETS_PER_ENTRY or size + weight > _BATCH_BYTES):
                yield batch
                batch, size = [], 0
            batch.append(ref)
            size += weight
        if batch:
            yield batch

    def note(self, text: str, about: Event) -> Text:
        """A ruling or reason, sealed if its entry is."""
        check_text(text)
        if not text.strip():
            raise Refused("empty-text", "The text is empty. Say what was decided.")
        secret = about.body.command.audience(about.body.result) is not None
        return self.seal(text) if secret else text


def listed(given: Sequence[T]) -> Sequence[T | str]:
    """A string where a list is expected is one item, and not its letters."""
    return [given] if isinstance(given, str) and given else given


def is_entry(name: EntryName) -> bool:
    try:
        entry_number(name)
    except Unreadable:
        return False
    return True


def entry_number(name: EntryName) -> int | None:
    """None stands for `last`."""
    text = str(name).strip().lower().removeprefix("#")
    if text == "last":
        return None
    if not (text.isascii() and text.isdecimal() and len(text) < 16):
        raise Unreadable("bad-entry", f"“{name}” is not an entry. Write 12, #12 or last.")
    return int(text)


PLAYERS_MOVES: set[type] = set()


def for_players(move: type[M]) -> type[M]:
    """Marks a move that a player's page may have prepared. The rules still say who may do what."""
    PLAYERS_MOVES.add(move)
    return move


class Move(msgspec.Struct, frozen=True, kw_only=True):
    """Something to do. With a `once` token it acts once, however often it is played."""

    once: str | None = None
    uncut: bool = False  # Go ahead with a draw that falls to `dealer` in a session that was cut.
    absent: bool = False  # Draw for a keyed player without waiting for their approval.

    def _carry_out(self, desk: Desk) -> None:
        raise NotImplementedError
