"""The log as a story: each entry as one viewer sees it."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from ledger.campaign.aggregate import Campaign
from ledger.campaign.history import Log, damaged, replay
from ledger.campaign.knowledge import Knowledge, is_fixed, judgement_of
from ledger.chance.grades import REASONS, Grade
from ledger.rules import steps
from ledger.rules.common.characters import CharacterAdded
from ledger.rules.common.requests import RequestRefused
from ledger.rules.events import Event
from ledger.rules.past import void_mark
from ledger.rules.state import State
from projections.games.common.game import Game
from projections.teller import Teller


class Entry(msgspec.Struct, frozen=True, kw_only=True):
    """`text` tells it, and `fields` has the same facts as values, with None for hidden ones."""

    entry: int
    time: str
    type: str
    session: int
    characters: list[str]
    text: str
    fields: dict[str, Any]
    by: str  # "host", "gm" or "player": whose key asked for it.
    grade: str | None = None
    grade_reason: str | None = None
    voided: int | None = None  # The entry that voids this one.
    hidden: bool = False  # Whether it has values that this viewer cannot see.
    gms_word: bool = False  # Whether this viewer has only the GM's word for its chance or result.


class Step(msgspec.Struct, frozen=True):
    """An event with what only the state before it can tell. `state` is live, and just after it."""

    event: Event
    state: State
    session: int
    grade: Grade | None = None
    by: str = "host"
    for_keyed: bool = False  # A GM did what this character's own player could have signed.
    veto: bool = False  # It refuses a request that the rules allowed.
    before: Any = None  # What the walk's `look` saw.


def walk(
    log: Log, start: int, stop: int, look: Callable[[Event, State], object] | None = None
) -> Iterator[Step]:
    """`look` is shown each event but the first, with the state just before it."""
    campaign = log.load(start) if start else Campaign(log.origin)
    if start == 0 < stop:
        yield Step(log.origin.event, campaign.state, campaign.state.session)
    yield from walk_on(log, campaign, stop, look)


def walk_on(
    log: Log, campaign: Campaign, stop: int, look: Callable[[Event, State], object] | None = None
) -> Iterator[Step]:
    """The entries that a campaign lacks, each applied to it."""
    state = campaign.state
    for raw in log.vouched(campaign.tree, stop):
        event = campaign.ruleset.decode(raw)
        body = event.body
        try:
            grade = steps.grade(state, log, body, event.seq)
            seat = state.seats.get(body.request.key) if body.request else None
            by = seat.role if seat else "player" if body.request else "host"
            who = _own_player(event, state) if len(state.seats) > 1 else None
            veto = steps.is_veto(campaign.ruleset, state, log, event)
            before = look(event, state) if look else None
        except KeyError:
            raise damaged(event.seq) from None
        for_keyed = by != "player" and who is not None and state.seat_of(who) is not None
        replay(campaign, [raw])
        yield Step(event, state, state.session, grade, by, for_keyed, veto, before)


def _own_player(event: Event, state: State) -> int | None:
    """The character whose player could have signed this."""
    command = event.body.command
    lender = command.asked_of() if event.body.draw else None
    return lender or command.actor(state) or event.drawer


def characters_in(event: Event) -> list[int]:
    command = event.body.command
    if isinstance(command, CharacterAdded):
        return [event.seq]
    return list(command.characters(event.body.result))


def entry_of(step: Step, game: Game, teller: Teller) -> Entry:
    event = step.event
    grade = None if isinstance(event.body.command, RequestRefused) else step.grade
    teller.withheld = False
    text, fields = game.sentences.tell(event, teller)
    hidden = teller.withheld
    if fields.get("redo") is not None:
        text += game.sentences.redone(fields, teller)
    if step.veto:
        text += " The rules allowed it, so this is a veto, whatever reason it gives."
    if isinstance(event.body.command, RequestRefused):
        fields["veto"] = step.veto
    teller.withheld = hidden
    return Entry(
        entry=event.seq,
        time=event.time,
        type=event.type,
        session=step.session,
        characters=[teller.name(who) for who in characters_in(event)],
        text=text + " (The GM did this, not the player.)" * step.for_keyed,
        fields=fields,
        by=step.by,
        grade=grade.name if grade else None,
        grade_reason=REASONS.get(grade.reason) if grade else None,
        voided=next(iter(teller.past.marked(void_mark(event.seq))), None),
        hidden=hidden,
        gms_word=_is_gms_word(event, grade, teller.knowledge),
    )


def _is_gms_word(event: Event, grade: Grade | None, knowledge: Knowledge) -> bool:
    body = event.body
    if grade and grade.name in ("dealer", "reported"):
        return True
    if not (body.claims and body.command.has_outcome(body.result)):
        return False
    sealed = sum(judgement_of(claim, knowledge) == "sealed" for claim in body.claims)
    # An outcome that was fixed beforehand needs no word, though its difficulty stays sealed.
    return sealed > 1 or (sealed == 1 and not is_fixed(event, knowledge))
