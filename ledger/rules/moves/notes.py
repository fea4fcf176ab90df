"""Writing notes and narration, and warning of a note whose timing would betray its cause."""

from ledger.rules.common.notes import NoteSent, SceneNarrated, check_words
from ledger.rules.moves.base import Desk, Move


class Note(Move, frozen=True):
    """Tells one character something, under seal, and without saying what brought it about."""

    name: str
    text: str

    def _carry_out(self, desk: Desk) -> None:
        who = desk.who(self.name)
        check_words(self.text)
        warning = _of_timing(desk, who)
        desk.step(NoteSent(who, desk.seal(self.text)))
        if warning:
            desk.warn(warning)


def _of_timing(desk: Desk, who: int) -> str:
    state, before = desk.state, desk.past.event(desk.past.size - 1)
    name, command, result = state.characters[who].name, before.body.command, before.body.result
    if state.awaits_event(who):
        return (
            f"{name} has had no random event since the last night, and so could tell that this "
            "note is not chance. Draw the events before you write what befell anyone."
        )
    readers = command.audience(result)
    if readers is None or who in readers or isinstance(command, NoteSent):
        return ""
    # Once all is settled, notes have to follow something, and what they follow says nothing.
    if state.is_settling() or (state.open and who not in command.characters(result)):
        return (
            f"This note comes straight after the sealed #{before.seq}, which anyone with the log "
            f"may take for its cause. Settle everything first, and then write all the notes."
        )
    return ""


class Narrate(Move, frozen=True):
    """A scene or an aside, for everyone."""

    text: str

    def _carry_out(self, desk: Desk) -> None:
        desk.step(SceneNarrated(self.text))
