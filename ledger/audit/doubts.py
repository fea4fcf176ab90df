"""Doubts that one entry raises: it is lawful, but is a way to steer some character's results.

`verify` gathers them for the player who asks, and `explain` tells those of one entry.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ledger.audit.takers import Rests, Takers
from ledger.audit.verdict import Problem
from ledger.campaign.history import Log
from ledger.chance.grades import Grade
from ledger.errors import Refused
from ledger.rules.common.corrections import EntryVoided
from ledger.rules.common.requests import RequestRefused
from ledger.rules.common.seats import DrawAsked, player_key
from ledger.rules.events import Event, Request
from ledger.rules.past import Before
from ledger.rules.state import State

_MUCH = 4  # A deck is drawn down once one card in so many has gone.


class Sighting(NamedTuple):
    """An entry that bears on some characters' chance, with what only the state then could tell.

    `parties` are those that it is for or against. `players` are those whose own draw it is.
    """

    seq: int
    parties: tuple[int, ...]
    players: tuple[int, ...]
    grade: Grade | None
    veto: bool
    decks: int  # The shared decks of its kind that it could have drawn from.


def sight(log: Log, state: State, event: Event, grade: Grade | None, veto: bool) -> Sighting | None:
    """None if the entry has no bearing on chance. `state` may be from just before it or after."""
    body, command = event.body, event.body.command
    players: set[int] = set()
    if isinstance(command, EntryVoided):
        voided = log.event(command.entry)
        parties = parties_of(log, voided) if _is_contested(log, voided) else []
    elif isinstance(command, RequestRefused):
        parties = [*body.result.who, *(parties_of(log, event) if body.draw else ())]
    elif (who := event.drawer) is not None:
        players = {
            *(state.siblings(who) if command.PER_PLAYER else [who]),
            command.asked_of() or who,
        }
        parties = [*players, *parties_of(log, event)]
    else:
        return None
    kind = body.draw.deck.rpartition("-")[0] if body.draw and body.draw.deck else None
    decks = sum(d.id.rpartition("-")[0] == kind and not d.owner for d in state.decks.values())
    return Sighting(event.seq, tuple(parties), tuple(players), grade, veto, decks)


def _is_contested(log: Log, event: Event) -> bool:
    """Whether it drew, asked for a draw, had a difficulty or outcome, or a player signed it."""
    body = event.body
    if event.drawer is not None or isinstance(body.command, DrawAsked) or player_key(log, event):
        return True
    resolves = body.command.has_outcome(body.result)
    return resolves or any(share.kind == "difficulty" for share in body.shares)


def parties_of(log: Log, event: Event) -> Sequence[int]:
    """The characters that an entry is for or against, or what it asks for, refuses or voids."""
    body, past = event.body, Before(log, event.seq)
    if isinstance(body.command, EntryVoided):
        return parties_of(log, log.event(body.command.entry))
    wanted = body.request if isinstance(body.command, RequestRefused) else body.command
    if not isinstance(wanted, Request | DrawAsked):
        return [*body.command.characters(body.result)[:1], *body.command.parties(past)]
    with suppress(Refused):  # What was asked for may make no sense.
        return log.origin.ruleset.command(wanted.type, wanted.command).parties(past)
    return ()


def of_correction(event: Event, sighting: Sighting, name: str) -> Problem | None:
    """A void, redo or refusal, for the character with this name among its parties."""
    command, seq = event.body.command, event.seq
    if isinstance(command, EntryVoided):
        told = f"The GM voided #{command.entry}, which was for or against {name}."
        return Problem(
            seq, "voided", f"{told} A GM who voids only what goes one way picks the results."
        )
    if isinstance(command, RequestRefused):
        what = (
            f"a draw for or against {name}, with its result in sight"
            if event.body.draw
            else f"a move of {name}"
        )
        why = (
            "The rules allowed it, so this is a veto, whatever reason it gives."
            if sighting.veto
            else "The rules no longer allowed it, but a GM can bring that about."
        )
        return Problem(seq, "refused", f"The GM refused {what}. {why}")
    if event.body.redo:
        told = f"The GM redid the draw of #{event.body.redo.entry}, for or against {name}"
        return Problem(seq, "redone", f"{told}, and set the stakes anew with its result in sight.")
    return None


def outside_key(event: Event, name: str) -> Problem:
    return Problem(
        event.seq,
        "outside-key",
        f"This draw of {name} was made without the player's key, so the GM could foresee it.",
    )


def of_deck(
    log: Log, takers: Takers, event: Event, sighting: Sighting, name: str
) -> tuple[list[Problem], bool]:
    """The doubts about a draw's deck, and whether its cards are beyond the host's choosing."""
    draw, request = event.body.draw, event.body.request
    if draw is None or not draw.slots:
        return [], True
    passed, out = takers.passed_over(draw), takers.kept_out(draw)
    signed = request if request and request.draw else None
    doubts = [*_of_choice(log, event, sighting, signed, name)]
    # What had gone before she signed was not aimed at her slot, which nobody knew yet.
    aimed = [
        seq
        for seq in passed
        if passed[seq] == Rests.ON_NOBODYS and seq >= (signed.head.size if signed else 0)
    ]
    if aimed:
        told = f"{name} would have got the card that #{min(aimed)} took first."
        why = "That draw rests on no player's word or key, so the GM could aim it."
        doubts.append(Problem(event.seq, "slot-taken", f"{told} {why}"))
    gone, size = takers.drawn_off(draw, event.seq)
    if (signed or out) and gone * _MUCH >= size:
        told = (
            f"Before {name} drew, {gone} of the deck's {size} cards had gone to draws that rest on "
            "no player's word or key."
        )
        doubts.append(
            Problem(event.seq, "deck-drawn-down", f"{told} The GM could choose which were left.")
        )
    # However those were drawn, the host may have chosen which of them were discarded.
    return doubts, not (doubts or out or any(passed.values()))


def _of_choice(
    log: Log, event: Event, sighting: Sighting, signed: Request | None, name: str
) -> Iterator[Problem]:
    if signed is None and sighting.decks > 1:
        told = (
            f"The GM had {sighting.decks} decks to draw {name}'s card from, and could foresee each."
        )
        yield Problem(event.seq, "deck-chosen", told)
    elif (
        signed
        and signed.asked
        and signed.draw
        and signed.draw.stakes.terms
        and log.version_at(event.seq) > 1
    ):
        told = f"The GM had {name} draw from a shared deck, and not off a whole pack."
        yield Problem(event.seq, "deck-chosen", f"{told} Other draws decide what is left in it.")


def unanswered(request: Request, lost: bool = False) -> Problem:
    seen = f"request {request.counter} ({request.type}, made after #{request.head.size - 1})"
    risk = " A host who has it knows its result, so holding it back may be a veto." * bool(
        request.draw
    )
    if lost:
        return Problem(
            None, "request-lost", f"Your {seen} was never answered, and now cannot be.{risk}"
        )
    return Problem(None, "request-unanswered", f"The log does not answer your {seen}.{risk}")
