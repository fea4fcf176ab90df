"""The routes by which a page acts: it has a move prepared, signs it, and sends the requests."""

import time
from collections.abc import Callable
from typing import Annotated, Any

import msgspec

from cli.web.table import turns
from cli.web.table.calls import Call, route
from cli.web.table.following import Update, update
from ledger import Move, Refused, Unreadable, limits, moves
from ledger.hosting.preparing import Prepared, PreparingDesk, knowledge_of
from ledger.hosting.warm import Warm
from ledger.log.heads import Head
from ledger.play.desks.trial import TrialDesk
from ledger.play.transaction import answer_each, transact
from ledger.rules.command import Needs
from ledger.rules.common.requests import RequestRefused
from ledger.rules.common.sessions import LanesCut
from ledger.rules.events import Body, Request
from ledger.rules.past import request_mark
from projections import games
from projections.teller import Fields, Teller

_MOVES: dict[str, type[Move]] = {name: getattr(moves, name) for name in moves.__all__}


class _Prepare(msgspec.Struct):
    move: str
    args: dict[str, Any] = {}
    head: Head | None = None
    turn: bool = False


class _Send(msgspec.Struct):
    requests: Annotated[list[Request], msgspec.Meta(max_length=limits.SERVED_REQUESTS)]
    head: Head | None = None


def _move(name: str, args: dict[str, Any]) -> Move:
    kind = _MOVES.get(name)
    if kind is None or not set(args) <= set(kind.__struct_fields__) - {"once"}:
        raise Unreadable("usage", "The table knows no such move. Load the page again.")
    try:
        return msgspec.convert(args, kind)
    except (msgspec.ValidationError, TypeError) as fault:
        raise Unreadable("usage", f"The move is malformed: {fault}") from None


def _step(prepared: Prepared, odds: Fields | None) -> Fields:
    request, deck = prepared.request, prepared.deck
    maybe = {
        "asked": request.asked,
        "absent": request.absent,
        "stakes": prepared.stakes,
        "deck": deck and deck._asdict(),
        "odds": odds,
    }
    step = {"type": request.type, "command": request.command, "openings": prepared.openings}
    return step | {name: value for name, value in maybe.items() if value}


async def _prepare(call: Call) -> Update:
    asked = await call.body(_Prepare)

    def look(warm: Warm) -> Update:
        seat, slice = call.seat(warm), call.table.slice(warm, call.key)
        desk = PreparingDesk(warm, slice)
        prepared = desk.prepare(_move(asked.move, asked.args))
        odds = games.find(warm.log.origin.ruleset).odds_ahead
        teller = Teller(warm.state, knowledge_of(warm, slice))
        steps = [_step(each, odds(each.command, teller)) for each in prepared]
        # A draw from a shared deck is `joint` only if others took nothing after its head.
        present = seat.role == "gm" or any(each.deck for each in prepared)
        found = update(call.table, warm, call.key, asked.head, present)
        return found | {"steps": steps, "warnings": desk.warnings}

    return await (_in_turn(call, look) if asked.turn else call.table.engine.run(look))


async def _in_turn(call: Call, look: Callable[[Warm], Update]) -> Update:
    """The caller keeps the turn if it has a draw from a shared deck to sign."""
    table, began, keeps = call.table, time.monotonic(), False
    await table.engine.run(call.seat)
    await table.turns.take(call.key)
    turn = {"waited": time.monotonic() - began, "lasts": turns.TURN_SECONDS}
    try:
        found = await table.engine.run(lambda warm: _with_a_deck(warm, look))
        draws = any("deck" in step for step in found["steps"])
        keeps = draws and not await call.request.is_disconnected()
    finally:
        if not keeps:
            table.turns.end(call.key)
    return found | {"turn": turn} if keeps else found


def _with_a_deck(warm: Warm, look: Callable[[Warm], Update]) -> Update:
    """A deck that was dealt out whole is remade only when a player is about to draw from it."""
    try:
        return look(warm)
    except Needs as need:
        step = need.step
    transact(warm.book, lambda desk: desk.step(step))
    warm.refresh()
    return look(warm)


async def _disturbs(call: Call, requests: list[Request]) -> bool:
    """Whether these could change a deck in someone else's turn. Any move of a GM's may."""
    if call.table.turns.holder in ("", call.key):
        return False
    seat = await call.table.engine.run(call.seat)
    return seat.role == "gm" or any(each.draw and each.draw.stakes.deck for each in requests)


def _overtaken(warm: Warm, request: Request) -> Fields | None:
    """The answer to a cut that a new lane or deck has overtaken.

    Phones cut unasked, so that is no one's fault, and a logged refusal would be a doubt.
    """
    if request.type != LanesCut.TYPE or warm.log.marked(request_mark(request)):
        return None
    desk = TrialDesk(warm.log.campaign, warm.log, warm.book.own_key(), warm.book.world)
    try:
        command = desk.ruleset.command(request.type, request.command)
        desk.probe(Body(command, request=request), signed=False)
    except Refused as no:
        if no.code == "late-commitment":
            return {"counter": request.counter, "error": {"code": no.code, "message": no.message}}
    return None


async def _requests(call: Call) -> Update:
    sent = await call.body(_Send)

    def answer(warm: Warm) -> Update:
        call.seat(warm)
        if any(request.key != call.key for request in sent.requests):
            raise Refused("not-allowed", "A page sends only its own key's requests.")
        late = [no for request in sent.requests if (no := _overtaken(warm, request))]
        left = [r for r in sent.requests if all(no["counter"] != r.counter for no in late)]
        answers = answer_each(warm.book, left)
        warm.refresh()
        for each in answers:  # A GM's slice does not have the entries that would tell.
            said = warm.log.event(each["entry"]).body.command if "entry" in each else None
            if isinstance(said, RequestRefused):
                each["refused"] = {"code": said.code, "message": said.reason}
        return update(call.table, warm, call.key, sent.head) | {"answers": answers + late}

    if await _disturbs(call, sent.requests):
        await call.table.turns.take(call.key, ahead=True)
    try:
        return await call.table.engine.run(answer)
    finally:
        call.table.turns.end(call.key)


ROUTES = [route("prepare", _prepare), route("requests", _requests)]
