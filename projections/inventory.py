"""Views of the state that every game has: sheets, decks and seats."""

from ledger.chance.lanes import LINKS
from projections.games import Game
from projections.teller import Fields, Teller


def sheets(teller: Teller, game: Game) -> list[Fields]:
    return [
        {
            "name": character.name,
            "player": character.player or None,
            "npc": character.npc,
            "retired": character.retired,
            "former_names": list(character.former),
            **game.sheet(teller, character.id),
        }
        for character in teller.state.characters.values()
    ]


def decks(teller: Teller, game: Game) -> list[Fields]:
    held = [ref.rpartition(":")[0] for ref in game.held(teller)]
    return [
        {
            "name": name,
            "deck": deck.id,
            "entry": deck.at,
            "size": deck.size,
            "free": deck.free,
            "held": held.count(deck.id),
            "used": len(deck.taken) - held.count(deck.id),
        }
        for name, deck in teller.state.decks.items()
    ]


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
