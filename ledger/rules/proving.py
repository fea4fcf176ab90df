"""Reading a few entries without their log, and what a game adds to that."""

from collections.abc import Iterator, Sequence
from typing import Any

from ledger.errors import Unverified
from ledger.log.envelopes import Opening
from ledger.rules.common.characters import CharacterAdded, CharacterChanged
from ledger.rules.common.corrections import EntryVoided, RulingGiven
from ledger.rules.common.notes import NoteSent
from ledger.rules.common.requests import RequestRefused
from ledger.rules.disclosure import in_words
from ledger.rules.events import Claim, Event, Past
from ledger.rules.past import Reader
from ledger.rules.state import Options


class Excerpt(Reader):
    """The entries of a proof, as a log with gaps, and what it opens."""

    def __init__(
        self, size: int, options: Options, events: dict[int, Event], is_slice: bool = False
    ) -> None:
        self.is_slice = is_slice  # A phone's, which may lack what its older entries rest on.
        self.past = self
        self.size = size
        self.options = options
        self.events = events
        self.known: dict[str, Opening] = {}
        self._names: dict[int, list[tuple[int, str]]] = {}
        for seq, event in events.items():
            for who, name in names_in(event):
                self._names.setdefault(who, []).append((seq, " ".join(name.split())))

    def event(self, seq: int) -> Event:
        if seq not in self.events:
            raise Unverified("bad-opening", "A card is opened, but its deck is not in the proof.")
        return self.events[seq]

    def marked(self, key: str) -> Sequence[int]:
        return ()

    def opening(self, ref: str) -> Opening | None:
        return self.known.get(ref)

    def name(self, who: int, seq: int) -> str:
        """What a character was called at an entry, as far as these entries tell."""
        names = self._names.get(who, [(0, f"the character added at #{who}")])
        return next((name for at, name in reversed(names) if at <= seq), names[0][1])


def names_in(event: Event) -> Sequence[tuple[int, str]]:
    """The characters that an entry names, each with that name."""
    command = event.body.command
    if isinstance(command, CharacterAdded):
        return [(event.seq, command.name)]
    if isinstance(command, CharacterChanged) and command.name is not None:
        return [(command.who, command.name)]
    return event.body.names


def quoted(purpose: object) -> str:
    return f", {in_words(purpose)}" if purpose else ""


class Proving:
    """A game's part in proofs. All but `in_play` get entries that may not have passed the gate."""

    def agrees(self, event: Event, excerpt: Excerpt) -> bool:
        """Whether its command, result and claims are about the same cards, dice and numbers."""
        return True

    def caption(self, event: Event, excerpt: Excerpt) -> str | None:
        """What the entry says happened, to follow its number."""
        match command := event.body.command:
            case EntryVoided():
                return f"voids #{command.entry}"
            case RulingGiven():
                return f"is the GM's ruling on #{command.entry}"
            case NoteSent():
                return f"is the GM's note to {excerpt.name(command.who, event.seq)}"
            case RequestRefused():
                return "is the GM's refusal of a request"
            case CharacterChanged(name=str(name)):
                return f"renames {excerpt.name(command.who, event.seq - 1)} to {in_words(name)}"
        return None

    def proven(self, claim: Claim, said: Any, event: Event, excerpt: Excerpt) -> str:
        """What a claim comes to, once its secrets have borne out what it said."""
        what = claim.__struct_config__.tag
        return f"the claim of #{event.seq} is proven ({what}: {in_words(said)})"

    def spell(self, kind: str, value: object) -> str:
        return in_words(value)

    def from_hand(self, event: Event) -> Sequence[str]:
        """The cards that this very entry takes from a hand."""
        return event.body.command.cards()

    def in_play(self, state: Any, past: Past) -> Iterator[tuple[Sequence[str], str]]:
        """Secrets on which something has yet to turn, and what each group of them is."""
        return iter(())
