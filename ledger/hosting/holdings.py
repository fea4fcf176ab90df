"""The old entries from which a phone learns what outlasts a session: hands, pools and decks.

Their number goes by what is held, and not by how often that has changed.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ledger.campaign.history import Log
from ledger.chance.decks import locate
from ledger.rules.events import Event
from ledger.rules.past import VOID, ref_of
from ledger.rules.ruleset import Holding


def _changed_by(log: Log, seq: int) -> list[Holding]:
    return [*log.origin.ruleset.holdings(log.event(seq).body)] if seq else []


def moves_on(log: Log, seq: int, later: int) -> bool:
    """Whether `later` cites `seq` only to move on what that brought, which may go on for ever."""
    return log.event(later).type != VOID and all(_changed_by(log, each) for each in (seq, later))


class Holdings:
    def __init__(self) -> None:
        self._changes: defaultdict[tuple[int | None, str], list[int]] = defaultdict(list)
        # By holder and name, the latest change of each thing that is still held.
        self._held: defaultdict[int | None, dict[str, int]] = defaultdict(dict)
        self._tonight: dict[int | None, set[int]] = {}  # The same, when the session opened.
        self._draws: defaultdict[str, list[int]] = defaultdict(list)  # By deck.

    def add(self, log: Log, event: Event) -> bool:
        """Whether it changes any."""
        changed = [*log.origin.ruleset.holdings(event.body)]
        for who, name, held in changed:
            self._changes[who, name].append(event.seq)
            if held:
                self._held[who][name] = event.seq
            else:
                self._held[who].pop(name, None)
        if (draw := event.body.draw) and draw.deck:
            self._draws[draw.deck].append(event.seq)
        return bool(changed)

    def open_session(self) -> None:
        self._tonight = {who: {*held.values()} for who, held in self._held.items()}

    def carried(self, log: Log, characters: Sequence[int]) -> set[int]:
        """What these characters and the table held when tonight opened, with the decks' draws."""
        seqs = set[int]().union(*(self._tonight.get(who, ()) for who in (None, *characters)))
        decks = filter(None, (log.event(seq).body.deck for seq in seqs))
        return seqs.union(*(self._draws[deck.deck] for deck in decks))

    def completed(self, log: Log, characters: Sequence[int], seqs: set[int], end: int) -> set[int]:
        """What else these entries need from before `end`, for these characters' holdings.

        An old draw may be sent for one of its cards. Without the last change of each of the
        others, those would seem to be in the hand still.
        """
        found, due = set[int](), [*seqs]
        while due:
            seq = due.pop()
            for who, name, held in _changed_by(log, seq):
                if who not in characters:
                    continue
                changes = self._changes[who, name]
                latest = [changes[bisect_left(changes, end) - 1]] if seq < end else []
                for other in (*latest, *(self._faces(log, who, name, seq) if held else ())):
                    if other < end and other not in seqs and other not in found:
                        found.add(other)
                        due.append(other)
        return found

    def _faces(self, log: Log, who: int | None, ref: str, seq: int) -> Iterator[int]:
        """For a card that comes into a hand: its deck, and the entry that showed it to her."""
        if not (place := locate(ref)):
            return
        if place[1] not in self._tonight.get(None, ()):  # Every phone has tonight's decks.
            yield place[1]
        changes = self._changes[who, ref]
        for at in reversed(range(bisect_left(changes, seq + 1))):
            body = log.event(changes[at]).body
            shared = (share.ref for share in body.shares if who in share.to)
            if ref in (*shared, *map(ref_of, body.openings)):
                yield changes[at]
                return
