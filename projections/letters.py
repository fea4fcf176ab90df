"""A letter: all that one player may know since the last night, and nothing of its causes.

It is chosen by who may read each entry, and so has no rule of any game. What befell her has no
number and no time, and is sorted by its words: the log's order would show what it followed.
"""

from collections.abc import Iterator, Sequence

from ledger.rules.common.characters import CharacterChanged
from ledger.rules.common.corrections import EntryVoided, RulingGiven, has_outcome
from ledger.rules.common.notes import NoteSent, SceneNarrated
from ledger.rules.common.requests import RequestRefused
from ledger.rules.common.seats import DrawAsked, LaneRenewed
from ledger.rules.common.secrets import SecretsTold
from ledger.rules.common.sessions import SessionClosed
from ledger.rules.disclosure import session_span
from ledger.rules.events import Event
from ledger.rules.names import fold
from ledger.rules.past import citing, is_void, origin
from projections.games.common.game import Game
from projections.secrets import describe_secret, is_readable
from projections.teller import Fields, Teller

_NO_NEWS = (DrawAsked, RequestRefused, LaneRenewed, EntryVoided, NoteSent, SecretsTold)


class Mailbag:
    """The entries that letters draw on. It is read once, for any number of players."""

    def __init__(self, game: Game, teller: Teller) -> None:
        state, past = teller.state, teller.past
        self._game = game
        self._night = state.session - state.open  # The last one that has closed.
        # A player without a phone has not yet seen a note that was written during that night.
        start = session_span(past, self._night).start if self._night > 1 else 0
        events = map(past.event, range(start, past.size))
        self._events = [event for event in events if not is_void(past, event.seq)]
        closed = max((e.seq for e in self._events if e.type == SessionClosed.TYPE), default=0)
        self._since = [event for event in self._events if event.seq > closed]

    def letter(self, characters: Sequence[int], teller: Teller) -> Fields:
        """`teller` must know no more than the player of these characters may."""
        own = set(characters)
        notes, told = set[tuple[str, str]](), set[str]()
        for who, ref in self._sent(own, teller):
            secret, source = describe_secret(ref, teller), origin(teller.past, ref)
            if source is None or is_void(teller.past, source[0].seq) or not is_readable(secret):
                continue
            if reads_as_note(source[0]):
                notes.add((teller.name(who), str(secret["value"])))
            else:
                told.add(secret["text"])
        commands = (event.body.command for event in self._since)
        everyone = [teller.state.characters[who] for who in characters]
        return {
            "title": teller.state.title,
            "session": self._night,
            "characters": [c.name for c in [c for c in everyone if not c.retired] or everyone],
            "results": self._results(own, teller),
            "notes": [
                {"name": name, "text": text}
                for name, text in sorted(notes, key=lambda note: (note[0], fold(note[1]), note))
            ],
            "told": sorted(told),
            "narration": [c.text for c in commands if isinstance(c, SceneNarrated)],
        }

    def _sent(self, own: set[int], teller: Teller) -> Iterator[tuple[int, str]]:
        """Each secret that the GM gave one of these characters, and that was news to her."""
        for event in self._events:
            command = event.body.command
            if isinstance(command, NoteSent) and command.who in own:
                yield command.who, command.text.sealed
            elif isinstance(command, SecretsTold) and command.who in own:
                for ref in command.refs:
                    if (source := origin(teller.past, ref)) and own.isdisjoint(source[1].to):
                        yield command.who, ref

    def _results(self, own: set[int], teller: Teller) -> list[Fields]:
        """What she took part in and may read, each with its rulings, however old the entry."""
        past, lines = teller.past, dict[int, Fields]()
        hers = [event for event in self._since if _is_hers(event, own)]
        replaced = set(map(self._game.results.replaces, hers))
        for event in hers:
            command = event.body.command
            about = past.event(command.entry) if isinstance(command, RulingGiven) else event
            if about.seq in replaced or is_void(past, about.seq):
                continue
            text, fields = self._game.sentences.tell(about, teller)
            if fields.get("waiting") and any(map(has_outcome, citing(past, about.seq))):
                continue  # Its answer tells all of it.
            line = lines.setdefault(about.seq, {"text": str(text), "rulings": []})
            if isinstance(command, RulingGiven) and (ruling := teller.value(command.text, str)):
                line["rulings"].append(ruling)
        return list(lines.values())


def reads_as_note(event: Event) -> bool:
    """A ruling that she was told must look like a note, and not name its entry."""
    return isinstance(event.body.command, NoteSent | RulingGiven)


def _is_hers(event: Event, own: set[int]) -> bool:
    command, result = event.body.command, event.body.result
    routine = command.HOUSEKEEPING or command.CAST or command.onlookers(result) is None
    if isinstance(command, _NO_NEWS) or event.body.deck:
        return False
    if routine and not isinstance(command, CharacterChanged):
        return False
    readers = command.audience(result)
    return not own.isdisjoint(command.characters(result) if readers is None else readers)
