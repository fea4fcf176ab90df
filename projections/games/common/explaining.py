"""A game's part of an explanation: how things stood, and the arithmetic with its rules."""

from collections.abc import Iterator
from typing import Any

from ledger.rules.common import corrections, notes, sessions
from ledger.rules.common.requests import RequestRefused
from ledger.rules.events import Claim, Event
from ledger.rules.past import void_mark
from projections.games.common.sentences import Sentences
from projections.teller import Teller, counted


class Explaining:
    """A game matches its own commands and claims, and hands the rest on to this."""

    def __init__(self, sentences: Sentences) -> None:
        self._sentences = sentences

    def retold(self, seq: int, teller: Teller) -> str:
        voids = teller.past.marked(void_mark(seq))
        void = f" That was voided at #{voids[0]}." if voids else ""
        text, fields = self._sentences.tell(teller.past.event(seq), teller)
        if fields.get("redo") is not None:
            text += self._sentences.redone(fields, teller)
        return f"#{seq}: {text}{void}"

    def before(self, event: Event, state: Any, teller: Teller) -> Iterator[str]:
        """How things stood for those who take part. `state` is the one just before the entry."""
        command = event.body.command
        if isinstance(command, corrections.RulingGiven | corrections.EntryVoided):
            yield self.retold(command.entry, teller)

    def reckoning(self, event: Event, teller: Teller) -> Iterator[str]:
        """Each term of the result, with its rule. The values are the core's."""
        match event.body.command:
            case corrections.RulingGiven():
                yield (
                    "A ruling is the GM's decision on what a result means. It changes no card, "
                    "die or total."
                )
            case corrections.EntryVoided():
                yield (
                    "A void is a correction in the open: the original stays in the log, and no "
                    "longer counts."
                )
                yield "It puts no card back in a deck, and the draw that it used stays used."
            case notes.NoteSent():
                yield (
                    "A note is the GM's word to one character. It is tied to no other entry, so "
                    "it does not say whether chance, a rival or the GM's own plot is behind it."
                )
            case notes.SceneNarrated():
                yield "Narration is the GM's word to everyone. It changes no card, die or total."
            case sessions.SessionOpened() | sessions.LanesCommitted():
                yield (
                    "A lane is a row of secret numbers, one for each draw that a character will "
                    "make. Here the GM locks them in: they stay hidden until used, but can no "
                    "longer be changed or reordered."
                )
            case sessions.LanesCut():
                lanes = counted(len(event.body.result.lanes), "lane")
                yield (
                    f"From here on, the word is mixed into each draw on {lanes}. "
                    "Like cutting a deck, that spoils any order that the GM could have prepared."
                )
            case RequestRefused():
                yield "A refusal is logged, so that the GM cannot turn a request down in secret."
                if event.body.draw:
                    yield "The draw is used up all the same, and counts for nothing in the game."

    def blind_dice(self, event: Event, teller: Teller) -> tuple[int, list[int]]:
        """How many dice a blind roll had, and if they came from a `Cup`, the sides of each."""
        blind = event.body.draw and event.body.draw.blind
        return blind.count if blind else 0, []

    def subject(self, claim: Claim, event: Event, teller: Teller) -> str:
        """What a claim asserts, as a clause that can follow “that”."""
        return "what is claimed of the hidden values is right"
