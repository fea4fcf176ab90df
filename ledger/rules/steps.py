"""Deciding and applying one step of any game: the same for writer, importer and verifier."""

from ledger.chance.decks import Deck
from ledger.chance.grades import Grade, grade_draw
from ledger.chance.lanes import Lane
from ledger.errors import Refused, Unverified
from ledger.rules.command import Command, Needs
from ledger.rules.common.requests import (
    RequestRefused,
    check_answers,
    check_loggable,
    holds,
    permit,
)
from ledger.rules.common.seats import DrawAsked
from ledger.rules.events import Body, Event, Past
from ledger.rules.past import Before, find_deck
from ledger.rules.probe import Probe, Stop
from ledger.rules.ruleset import Ruleset
from ledger.rules.state import State
from ledger.rules.table import NeedsLane, Table, check_version, stakes_changed


def decide(state: State, root: str | None, table: Table) -> Body:
    """Complete the table's body, which so far has its command, request and ask.

    `root` is the log's. It is None only to try a request that its seat has yet to sign.
    """
    body = table.body
    command, request = body.command, body.request
    assert isinstance(command, Command)
    check_version(state, command)
    if request and root is not None:
        check_loggable(state, table.past, root, request)
    if request and not isinstance(command, RequestRefused):
        check_answers(command, request, body.asked)
        seat = state.seats.get(request.key)
        if isinstance(command, DrawAsked) and (seat is None or seat.role != "gm"):
            raise Refused("not-allowed", "Only a GM can ask for a draw.")
        permit(state, table.past, request, table.command(request.type, request.command))
    if body.asked is not None:
        ask = state.asks.get(body.asked)
        if ask is None or not holds(command, ask.type, ask.command):
            raise Refused(
                "not-asked", f"#{body.asked} is not waiting for this. See `fairdeal show pending`."
            )
    body.result = command.decide(state, table)
    if request and request.draw and body.draw is None:
        raise stakes_changed()
    if state.version > 1 and (body.draw or body.shares or body.claims):
        body.names = [(who, state.characters[who].name) for who in command.characters(body.result)]
    return body


def is_veto(ruleset: Ruleset, state: State, past: Past, event: Event) -> bool:
    """Whether it is a refusal that nothing in the log called for, whatever reason it gives.

    The request is decided again, on the state just before the refusal.
    """
    if not isinstance(event.body.command, RequestRefused):
        return False
    request = event.body.request
    assert request is not None
    for_player = event.body.by_player(state)
    try:
        wanted = Body(
            ruleset.command(request.type, request.command), request=request, asked=request.asked
        )
        if isinstance(wanted.command, RequestRefused):
            return False
        decide(state, event.prev, Table(ruleset, state, Before(past, event.seq), Probe(), wanted))
    except Stop as stop:
        if stop.draw is None or not for_player:
            return request.draw is None
        stakes = stop.draw[1]
        if request.draw is None or request.draw.stakes != stakes:
            return False
        return not stakes.blind or bool(state.lanes[request.draw.lane].blinds)
    except (Needs, NeedsLane):
        return request.draw is None  # The host sees to these, but a new deck changes the stakes.
    except (Refused, Unverified):
        return False
    return True


def evolve(ruleset: Ruleset, state: State, event: Event) -> None:
    body, seq = event.body, event.seq
    for new in body.lanes:
        state.lanes[new.lane] = Lane(new.lane, seq, new.nonce, new.tip, new.blinds, new.theirs)
        if new.owner is not None:
            state.lanes.pop(state.table_lanes.get(new.owner, ""), None)
            state.table_lanes[new.owner] = new.lane
    if made := body.deck:
        state.decks[made.name] = Deck(made.deck, seq, len(made.by_slot))
    if draw := body.draw:
        state.lanes[draw.lane].advance(draw, seq)
        if draw.slots:
            for deck in state.decks.values():
                if deck.id == draw.deck:
                    deck.taken.update(dict.fromkeys(draw.slots, seq))
    body.command.evolve(state, body.result, seq)
    if state.asks:
        state.asks = {
            at: ask
            for at, ask in state.asks.items()
            if at != body.asked
            and not state.characters[ask.who].retired
            and ruleset.command(ask.type, ask.command).still_due(state)
        }


def grade(state: State, past: Past, body: Body, seq: int) -> Grade | None:
    """The grade of a step's chance, from the state just before it. None if it used none."""
    if draw := body.draw:
        deck = find_deck(state, past, draw.deck, seq) if draw.deck else None
        seen = body.request.head.size if body.request else 0
        return grade_draw(state.campaign, draw, state.lanes[draw.lane], deck, seen)
    if body.redo:
        return Grade("dealer", "redo")
    return None if body.reported is None else Grade("reported")
