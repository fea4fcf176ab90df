"""What every entry has: who asked for it, and what came of it. Games add the rest."""

from collections.abc import Iterable, Iterator
from functools import singledispatch

from ledger.log.keys import fingerprint
from ledger.rules.common import corrections, sessions
from ledger.rules.common.requests import RequestRefused
from ledger.rules.events import Event
from ledger.rules.past import about_mark, void_mark
from ledger.rules.state import State
from projections.history import Step
from projections.teller import Teller, counted, tell

_LATER = 12


@singledispatch
def before(command: object, event: Event, state: State, teller: Teller) -> Iterable[str]:
    """How things stood for those who take part. `state` is the one just before the entry."""
    return ()


@singledispatch
def reckoning(command: object, event: Event, teller: Teller) -> Iterable[str]:
    """Each term of the result, with its rule. The values are the core's."""
    return ()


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
        told = [
            f"{role} asked for it, in a request signed with their own key "
            f"({fingerprint(request.key)}), having seen the log up to #{request.head.size - 1}."
        ]
    if event.body.asked is not None:
        told.append(f"It carries out the draw that the GM asked for at #{event.body.asked}.")
    if step.for_keyed:
        told.append("The character's player has a key, and did not sign it.")
    told.append(f"The GM's clock read {event.time[:10]} {event.time[11:19]} UTC.")
    return told


def retold(seq: int, teller: Teller) -> str:
    event = teller.past.event(seq)
    voids = teller.past.marked(void_mark(seq))
    void = f" That was voided at #{voids[0]}." if voids else ""
    return f"#{seq}: {tell(event.body.command, event, teller)[0]}{void}"


def afterwards(event: Event, teller: Teller) -> list[str]:
    later = teller.past.marked(about_mark(event.seq))
    if len(later) > _LATER:
        half = _LATER // 2
        skipped = f"Then {counted(len(later) - _LATER, 'more entry', 'more entries')}, and:"
        told = [retold(seq, teller) for seq in (*later[:half], *later[-half:])]
        return [*told[:half], skipped, *told[half:]]
    if not later and event.body.command.has_outcome(event.body.result):
        return ["No later entry rules on it, changes it or voids it."]
    return [retold(seq, teller) for seq in later]


@before.register(corrections.RulingGiven)
@before.register(corrections.EntryVoided)
def _(
    command: corrections.RulingGiven, event: Event, state: State, teller: Teller
) -> Iterator[str]:
    yield retold(command.entry, teller)


@reckoning.register
def _(command: corrections.RulingGiven, event: Event, teller: Teller) -> Iterator[str]:
    yield "A ruling is the GM's decision on what a result means. It changes no card, die or total."


@reckoning.register(corrections.EntryVoided)
def _(command: object, event: Event, teller: Teller) -> Iterator[str]:
    yield "A void is a correction in the open: the original stays in the log, and no longer counts."
    yield "It puts no card back in a deck, and the draw that it used stays used."


@reckoning.register(sessions.SessionOpened)
@reckoning.register(sessions.LanesCommitted)
def _(command: object, event: Event, teller: Teller) -> Iterator[str]:
    yield (
        "A lane is a row of secret numbers, one for each draw that a character will make. Here the "
        "GM locks them in: they stay hidden until used, but can no longer be changed or reordered."
    )


@reckoning.register
def _(command: sessions.LanesCut, event: Event, teller: Teller) -> Iterator[str]:
    lanes = counted(len(event.body.result.lanes), "lane")
    yield (
        f"From here on, the word is mixed into each draw on {lanes}. "
        "Like cutting a deck, that spoils any order that the GM could have prepared."
    )


@reckoning.register
def _(command: RequestRefused, event: Event, teller: Teller) -> Iterator[str]:
    yield "A refusal is logged, so that the GM cannot turn a request down in secret."
    if event.body.draw:
        yield "The draw is used up all the same, and counts for nothing in the game."
