"""What outlasts a session, so that a phone that joins on a later night is sent it."""

from collections.abc import Iterator

from ledger.rules.events import Body
from ledger.rules.freeform.decks import CardsDrawn
from ledger.rules.freeform.hands import CardsGiven, FromHand
from ledger.rules.freeform.pools import PoolStep
from ledger.rules.freeform.voids import Moved, Refunds
from ledger.rules.ruleset import Holding


def holdings(body: Body) -> Iterator[Holding]:
    command, result = body.command, body.result
    if body.deck:
        yield Holding(None, f"deck {body.deck.name}", True)
    elif isinstance(command, PoolStep):
        yield Holding(command.who, f"pool {command.pool}", True)
    elif isinstance(result, Refunds) and (back := result.pool):
        yield Holding(back.who, f"pool {back.name}", back.pool is not None)
    elif cards := _moved(body):
        for who, held in ((cards.giver, False), (cards.taker, True)):
            yield from (Holding(who, ref, held) for ref in cards.refs if who is not None)


def _moved(body: Body) -> Moved | None:
    match command := body.command:
        case CardsDrawn(discard=False):
            return Moved(body.result.cards, taker=command.who)
        case CardsGiven():
            return Moved(command.refs, command.who, command.to)
        case FromHand():
            return Moved(command.refs, giver=command.who)
    return body.result.cards if isinstance(body.result, Refunds) else None
