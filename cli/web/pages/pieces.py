"""What the templates need in order to draw cards and dice. What they are worth is the game's."""

from typing import NamedTuple

from ledger.chance.cards import CODES, RED_JOKER, Card

Spots = tuple[tuple[int, int], ...]


def _pairs(*rows: int) -> Spots:
    return tuple((x, y) for y in rows for x in (35, 65))


def _middle(*rows: int) -> Spots:
    return tuple((50, y) for y in rows)


# Where the pips lie on a card of 100 by 140, and on a die of 3 by 3.
_PIPS = {
    2: _middle(32, 108),
    3: _middle(32, 70, 108),
    4: _pairs(32, 108),
    5: _pairs(32, 108) + _middle(70),
    6: _pairs(32, 70, 108),
    7: _pairs(32, 70, 108) + _middle(51),
    8: _pairs(32, 70, 108) + _middle(51, 89),
    9: _pairs(30, 57, 83, 110) + _middle(70),
    10: _pairs(30, 57, 83, 110) + _middle(43, 97),
}
DICE = {
    1: ((1, 1),),
    2: ((0, 2), (2, 0)),
    3: ((0, 2), (1, 1), (2, 0)),
    4: ((0, 0), (0, 2), (2, 0), (2, 2)),
    5: ((0, 0), (0, 2), (1, 1), (2, 0), (2, 2)),
    6: ((0, 0), (0, 1), (0, 2), (2, 0), (2, 1), (2, 2)),
}
_NAMED = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


class Face(NamedTuple):
    name: str
    rank: str
    suit: str | None
    red: bool
    pips: Spots


def _face(card: Card) -> Face:
    rank = card.code[:-1] if card.suit else ""
    return Face(
        name=f"{_NAMED.get(rank, rank)} of {card.suit}" if card.suit else card.symbol,
        rank=rank,
        suit=card.suit,
        red=card.suit in ("diamonds", "hearts") or card.number == RED_JOKER,
        pips=_PIPS.get(card.face, ()),
    )


FACES = {card.code: _face(card) for card in CODES.values()}
