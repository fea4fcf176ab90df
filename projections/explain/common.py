"""What every entry has: who asked for it, and what came of it."""

from ledger.log.keys import fingerprint
from ledger.rules.events import Event
from ledger.rules.past import about_mark
from ledger.rules.state import State
from projections import times
from projections.games.common.explaining import Explaining
from projections.history import Step
from projections.teller import Teller, counted

_LATER = 12


def session(state: State) -> str:
    if not state.session:
        return "No session had been opened yet."
    return f"Session {state.session} {'was under way' if state.open else 'had closed'}."


def asked(step: Step, teller: Teller) -> list[str]:
    event, request = step.event, step.event.body.request
    if request is None:
        told = ["The GM entered it, and no player's signature is on it."]
    else:
        role = "A player" if step.by == "player" else "A further GM"
        lent = (
            step.by == "player"
            and event.body.draw
            and event.body.command.asked_of() not in (None, event.drawer)
        )
        did = "lent a number to it" if lent else "asked for it"
        told = [
            f"{role} {did}, in a request signed with their own key "
            f"({fingerprint(request.key)}), having seen the log up to #{request.head.size - 1}."
        ]
    if event.body.asked is not None:
        told.append(f"It carries out the draw that the GM asked for at #{event.body.asked}.")
    if step.for_keyed:
        told.append("The character's player has a key, and did not sign it.")
    told.append(f"The GM's clock read {event.time[:10]} {event.time[11:19]} UTC.")
    if when := event.body.command.happened():
        told.append(f"That it happened earlier, on {times.happened(when)}, is the GM's word.")
    return told


def afterwards(event: Event, explaining: Explaining, teller: Teller) -> list[str]:
    later = teller.past.marked(about_mark(event.seq))
    if len(later) > _LATER:
        half = _LATER // 2
        skipped = f"Then {counted(len(later) - _LATER, 'more entry', 'more entries')}, and:"
        told = [explaining.retold(seq, teller) for seq in (*later[:half], *later[-half:])]
        return [*told[:half], skipped, *told[half:]]
    if not later and event.body.command.has_outcome(event.body.result):
        return ["No later entry rules on it, changes it or voids it."]
    return [explaining.retold(seq, teller) for seq in later]
