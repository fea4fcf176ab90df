"""Which entries each seat may be sent at a discreet table.

It is made from the signed entries at every start, so no edit of the database can widen it.
"""

from collections import defaultdict
from itertools import chain

from ledger.audit.doubts import parties_of
from ledger.campaign.history import Log
from ledger.hosting.holdings import Holdings
from ledger.rules.common.corrections import EntryVoided, RulingGiven
from ledger.rules.common.requests import RequestRefused
from ledger.rules.common.seats import SeatDismissed, SeatTaken
from ledger.rules.common.secrets import SecretsDelivered
from ledger.rules.common.sessions import SessionOpened
from ledger.rules.events import Event


class Index:
    """Each list of entries ascends."""

    def __init__(self) -> None:
        self.cast = [0]
        self.table: list[int] = []
        self.characters: defaultdict[int, list[int]] = defaultdict(list)
        self.sheets: defaultdict[int, list[int]] = defaultdict(list)  # Their secrets in the cast.
        self.keys: defaultdict[str, list[int]] = defaultdict(list)
        self.seats: defaultdict[str, list[int]] = defaultdict(list)  # Taken and dismissed, by key.
        # By character and kind: the latest entry, then the later voids of any of that kind.
        self._latest: defaultdict[int, dict[tuple[str, bool], list[int]]] = defaultdict(dict)
        self.carried: dict[int, list[int]] = {}  # All those, as they stood when tonight opened.
        self.holdings = Holdings()  # An entry that changes one is carried by these instead.
        self.tonight = 0  # The entry that opened the latest session.

    def add(self, log: Log, event: Event) -> None:
        seq, body, command = event.seq, event.body, event.body.command
        if request := body.request:
            self.keys[request.key].append(seq)
        if isinstance(command, SecretsDelivered):
            self.keys[command.seat].append(seq)
        elif isinstance(command, SeatTaken):
            self.seats[body.result.key].append(seq)
        elif isinstance(command, SeatDismissed):
            self.seats[command.key].append(seq)
        elif isinstance(command, SessionOpened):
            self.tonight = seq
            self.carried = {who: [*chain(*kinds.values())] for who, kinds in self._latest.items()}
            self.holdings.open_session()
        changes_holdings = self.holdings.add(log, event)
        if command.CAST:
            self.cast.append(seq)
            for who in {who for share in body.shares for who in share.to}:
                self.sheets[who].append(seq)
        elif (onlookers := command.onlookers(body.result)) is None:
            self.table.append(seq)
        elif not _is_for_gms(log, event):
            for who in {*onlookers, *_named(log, event)}:
                self.characters[who].append(seq)
                if changes_holdings:
                    continue
                if isinstance(command, EntryVoided):
                    kind = _kind(log.event(command.entry), who)
                    self._latest[who].setdefault(kind, []).append(seq)
                else:
                    self._latest[who][_kind(event, who)] = [seq]


def _is_for_gms(log: Log, event: Event) -> bool:
    """A ruling that no player may read, or its void. It would show her that her event mattered."""
    if isinstance(event.body.command, EntryVoided):
        event = log.event(event.body.command.entry)
    return isinstance(event.body.command, RulingGiven) and event.body.result.readers == []


def _kind(event: Event, who: int) -> tuple[str, bool]:
    """Its type, and whether it is this character's own. Another's says nothing of her willpower."""
    return event.type, who in event.body.command.characters(event.body.result)[:1]


def _named(log: Log, event: Event) -> list[int]:
    body, command = event.body, event.body.command
    named = [*command.characters(body.result), *(who for s in body.shares for who in s.to)]
    # A refused request touches others only if it used up a draw against them.
    if body.draw or not isinstance(command, RequestRefused):
        named += parties_of(log, event)
    return named
