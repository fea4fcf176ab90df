"""Confirming a player's draws from the words that she gave, and the receipts that came before them.

Her character, its name and its lane are taken as of the receipt. Nothing that the host could have
chosen after that is confirmed.
"""

from typing import NamedTuple

from ledger.audit.receipts import check_receipt
from ledger.audit.verdict import Problem
from ledger.campaign.history import Log
from ledger.chance.grades import Grade
from ledger.chance.words import fold_word, loses_letters
from ledger.errors import Refused, Unreadable
from ledger.log.canonical import SAFE
from ledger.log.heads import read_receipt
from ledger.rules.common.characters import CharacterAdded, CharacterChanged
from ledger.rules.common.seats import player_key
from ledger.rules.common.sessions import LanesCut, SessionClosed, SessionOpened, word_mark
from ledger.rules.events import Event
from ledger.rules.names import nearest
from ledger.rules.past import owner_of
from ledger.rules.state import State


class KeptCut(NamedTuple):
    """What a player remembers: whose lane, the word, and the receipt that came before it."""

    name: str
    word: str
    receipt: str


class Night:
    """Follows the log from one kept receipt to the opening of the next session: its `span`."""

    def __init__(self, kept: KeptCut) -> None:
        if not fold_word(kept.word, 2):
            raise Unreadable("bad-word", "A cut word has letters or digits.")
        self.kept = kept
        self.size = read_receipt(kept.receipt)[0]
        self.span = range(self.size, SAFE)
        self.who: int | None = None
        self.owners: dict[int, int] = {}  # Of the lanes of her player's characters, at the receipt.
        self.changes: list[Problem] = []  # Of who she is, since the receipt.
        self.closed: int | None = None
        self.word = ""  # As the log has it, once `check` has found it there.
        self._cuts: list[int] = []

    def follow(self, state: State, event: Event) -> None:
        """`state` is the one just after the entry."""
        command, seq = event.body.command, event.seq
        if seq + 1 == self.size and (who := self._find(state)) is not None:
            self.who = who
            self.owners = {c: state.characters[c].lane_owner for c in state.siblings(who)}
        elif seq not in self.span:
            return
        elif isinstance(command, SessionOpened):
            self.span = range(self.size, seq)
        elif isinstance(command, SessionClosed):
            self.closed = seq
        elif isinstance(command, LanesCut):
            self._cuts.append(seq)
        elif isinstance(command, CharacterAdded | CharacterChanged) and self.who is not None:
            self._note_change(state, command, seq)

    def _find(self, state: State) -> int | None:
        try:
            return state.find(self.kept.name, by_player=False).id
        except Refused:
            return None

    def _note_change(
        self, state: State, command: CharacterAdded | CharacterChanged, seq: int
    ) -> None:
        name, hers = (
            self.kept.name,
            isinstance(command, CharacterChanged) and command.who == self.who,
        )
        if hers and command.name is not None:
            told = f"{name} was renamed, so the GM could pass off another character as this one."
        elif hers and command.npc is not None:
            told = f"{name} became an NPC or ceased to be one, which gave the GM two sets of draws."
        elif not self.changes and self._find(state) != self.who:
            told = f"another character came to be called “{name}” too, and could pass for this one."
        else:
            return
        self.changes.append(Problem(seq, "character-changed", f"After your receipt, {told}"))

    def name_late(self, log: Log, state: State) -> None:
        """For a name that was not one character's at the receipt: whoever has it now."""
        try:
            character = state.find(self.kept.name, by_player=False)
        except Refused as error:
            names = nearest(self.kept.name, (c.name for c in state.characters.values()))
            message = f"“{self.kept.name}” is not one character of this log.{names}"
            raise Unreadable(error.code, message) from None
        self.who, self.owners = character.id, {character.id: character.lane_owner}
        told = (
            f"When your receipt was made, “{self.kept.name}” was not the name of one character. "
            "The GM could have picked one, or made one, after hearing the word."
        )
        self.changes = [Problem(min(self.size, log.size - 1), "character-changed", told)]

    def check(self, log: Log, name: str) -> Problem | None:
        """That the log extends the receipt, and that the word then cut her lane."""
        if problem := check_receipt(log, self.kept.receipt):
            return problem
        assert self.who is not None
        version, owner = log.version_at(self.size), self.owners[self.who]
        cuts = [event for event in map(log.event, self._cuts) if self._reaches(log, event, owner)]
        for event in cuts:
            assert isinstance(event.body.command, LanesCut)
            version = log.version_at(event.seq)
            if event.body.command.word == fold_word(self.kept.word, version):
                self.word = event.body.command.word
                if loses_letters(self.kept.word, version):
                    told = (
                        f"Only “{self.word}” was logged of your word, and the GM could guess that."
                    )
                    self.changes.append(Problem(event.seq, "word-shortened", told))
                return None
        word = fold_word(self.kept.word, version)
        told = (
            f"“{word or self.kept.word}” does not cut {name}'s draws between that receipt and the "
            "next session. The GM logged another word, or one of the two is misremembered."
        )
        if earlier := [seq for seq in log.marked(word_mark(word)) if seq < self.size]:
            told = (
                f"“{word}” was logged at #{earlier[0]}, before that receipt. Give the opening "
                "receipt, which you were shown before you said the word."
            )
        return Problem(cuts[0].seq if cuts else min(self.size, log.size - 1), "wrong-word", told)

    @staticmethod
    def _reaches(log: Log, cut: Event, owner: int) -> bool:
        return any(owner_of(log, lane) == owner for lane in cut.body.result.lanes)


class Unconfirmed(NamedTuple):
    """Why a draw does not rest on her word: a problem if the host's log contradicts her."""

    cause: Problem
    contradicts: bool = False


def check_draw(
    log: Log, nights: list[Night], event: Event, grade: Grade, name: str
) -> Unconfirmed | None:
    """Hold one of her draws against the words of the nights whose span it lies in."""
    draw, seq = event.body.draw, event.seq
    assert draw is not None

    def doubt(code: str, told: str) -> Unconfirmed:
        return Unconfirmed(Problem(seq, code, f"{name}'s draw {told}"))

    if grade.name != "cut":
        why = "a key that you did not give" if player_key(log, event) else _without_word(grade)
        return doubt("outside-word", f"rests on {why}, so the GM could have chosen it.")
    word = draw.contribution
    given = [night for night in nights if night.word == word]
    size = min((night.size for night in given), default=0)
    cut = log.event(log.marked(word_mark(word))[0])
    hers = [log.marked(word_mark(night.word))[0] for night in nights]
    # After a shuffle in mid-session, the table gets a further receipt, and gives a further word.
    latest = max((at for at in hers if at < cut.seq), default=cut.seq)
    shuffled = _last_commitment(log, latest, cut.seq)
    if grade.committed >= size and shuffled is not None and (not given or latest >= size):
        return doubt(
            "receipt-needed",
            f"rests on the word “{word}”, which came after a new shuffle at #{shuffled}. If "
            f"you saw a player give it, add it with the receipt shown then, which starts with "
            f"{shuffled + 1} or a little more. If not, the GM could have chosen it.",
        )
    if not given and (player_key(log, cut) or draw.who != nights[0].who):
        return doubt("outside-word", f"rests on “{word}”, which is not your word.")
    if not given:
        told = f"{name}'s draw rests on “{word}”, which you did not give."
        advice = "If a player did say it, add it with another --cut."
        return Unconfirmed(Problem(seq, "wrong-word", f"{told} {advice}"), True)
    if grade.committed >= size:
        told = f"{name}'s draw rests on a shuffle at #{grade.committed}, after the receipt."
        why = "The GM could have made it to suit the word."
        return Unconfirmed(Problem(seq, "late-commitment", f"{told} {why}"), True)
    if owner_of(log, draw.lane) != given[0].owners.get(draw.who):
        return doubt("outside-word", "comes from another set of draws than your receipt fixed.")
    return None


def _without_word(grade: Grade) -> str:
    return "no word" if grade.reason == "uncut" else "a shuffle that is newer than the word"


def _last_commitment(log: Log, start: int, stop: int) -> int | None:
    """The latest entry between two that makes a table lane or a shared deck."""
    for event in map(log.event, range(stop - 1, start, -1)):
        body = event.body
        shared = body.deck is not None and not body.command.characters(body.result)
        if shared or any(lane.owner is not None for lane in body.lanes):
            return event.seq
    return None
