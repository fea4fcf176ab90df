"""Views of the state that every game has: hands, pools, sheets, decks and seats."""

from collections import Counter
from typing import NamedTuple

from ledger.chance.cards import ON_PAPER
from ledger.chance.decks import Deck
from ledger.chance.lanes import LINKS
from ledger.rules.state import State
from projections.games.common.game import Game
from projections.games.common.holdings import Pool
from projections.teller import Fields, Teller, codes


class DeckCount(NamedTuple):
    name: str
    deck: str
    entry: int
    size: int
    free: int
    held: int
    used: int


def hands(teller: Teller, game: Game) -> dict[str, list[str | None]]:
    return {
        teller.name(who): codes(map(teller.card, refs)) for who, refs in game.hands(teller.state)
    }


def on_paper(teller: Teller, game: Game) -> list[str]:
    """Those who hold printed cards, which no view can show."""
    return [teller.name(who) for who, refs in game.hands(teller.state) if ON_PAPER in refs]


def banked(teller: Teller, game: Game) -> dict[str, str | None]:
    return {
        teller.name(who): codes([teller.card(ref)])[0] for who, ref in game.banked(teller.state)
    }


def pools(teller: Teller, game: Game) -> dict[str, Pool]:
    return {teller.name(who): pool for who, pool in game.pools(teller.state).items()}


def sheets(teller: Teller, game: Game) -> list[Fields]:
    return [
        {
            "name": character.name,
            "player": character.player or None,
            "npc": character.npc,
            "retired": character.retired,
            "former_names": list(character.former),
            **game.sheet(teller.state, character.id, teller),
        }
        for character in teller.state.characters.values()
    ]


def decks(state: State, game: Game, own: bool = True) -> list[DeckCount]:
    refs = [ref for hand in game.hands(state) for ref in hand.cards]
    refs += [ref for _, ref in game.banked(state)]
    held = Counter(ref.rpartition(":")[0] for ref in refs)

    def count(name: str, deck: Deck) -> DeckCount:
        out = game.kept_out(state, name)
        size, in_hands = deck.size + len(out), held[deck.id] + sum(ref in refs for ref in out)
        used = size - deck.free - in_hands
        return DeckCount(
            _title(name, deck, state), deck.id, deck.at, size, deck.free, in_hands, used
        )

    return [count(name, deck) for name, deck in state.decks.items() if own or not deck.owner]


def _title(name: str, deck: Deck, state: State) -> str:
    return f"{state.characters[deck.owner].name}'s own" if deck.owner else name


def seats(teller: Teller) -> list[Fields]:
    lanes = teller.state.lanes
    return [
        {
            "name": seat.name,
            "role": seat.role,
            "key": seat.key,
            "fingerprint": seat.fingerprint,
            "characters": [teller.name(who) for who in seat.characters],
            "links_left": LINKS - lanes[seat.lane].n if seat.lane else None,
        }
        for seat in teller.state.seats.values()
    ]
