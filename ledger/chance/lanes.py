"""Lanes: hash chains that fix a sequence of draws before anyone knows its use."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count

import msgspec

from ledger.chance.cards import JOKERS, PACK, Card
from ledger.errors import Unverified
from ledger.log.canonical import Int, Record, check_hash, tagged

LINKS = 1024
BLINDS = 128
NPCS = 0  # Owner of the lane that all NPCs share. No character has this id.


class LaneCommitment(Record):
    """A table lane has an `owner`; a joint lane has a `seat`, and its player's tip as `theirs`."""

    lane: str
    tip: str
    nonce: str
    blinds: str = ""
    owner: Int | None = None
    seat: str = ""
    theirs: str = ""


class Blind(Record):
    """A blind roll: how many dice, the lane's next sealed value, and the tip of those after it."""

    count: Int
    value: str
    rest: str


class Draw(Record):
    lane: str
    n: Int
    link: str
    contribution: str
    who: Int
    dice: list[Int] | None = None
    deck: str | None = None
    slots: list[Int] | None = None
    blind: Blind | None = None
    sides: list[Int] = []  # Of each of the dice, unless the game has only six-sided ones.

    def seed(self, campaign: str) -> str:
        return tagged("seed", campaign, self.lane, self.n, self.link, self.contribution)

    def passed_over(self, campaign: str, size: int) -> Iterator[int]:
        """The slots that the seed picked on the way to this draw's own, which others had taken."""
        for slot in picks(self.seed(campaign), size) if self.slots else ():
            assert self.slots is not None
            if slot == self.slots[-1]:
                return
            if slot not in self.slots:
                yield slot


class Lane(msgspec.Struct, omit_defaults=True):
    """A lane in play. `link`, `theirs` and `blinds` are the latest published of each chain."""

    id: str
    at: int
    nonce: str
    link: str
    blinds: str = ""
    theirs: str = ""
    n: int = 0
    drawn_at: int = 0
    blinds_used: int = 0
    word: str = ""
    word_at: int = 0

    @property
    def spent(self) -> bool:
        return self.n >= LINKS or self.blinds_used >= BLINDS

    def advance(self, draw: Draw, seq: int) -> None:
        self.n, self.link, self.drawn_at = draw.n, draw.link, seq
        if self.theirs:
            self.theirs = draw.contribution
        if draw.blind:
            self.blinds = draw.blind.rest
            self.blinds_used += 1


def lane_place(lane: str) -> tuple[int, int]:
    """The entry that committed a lane, and its index among that entry's lanes."""
    _, seq, index = lane.split("-")
    return int(seq), int(index)


def follows(link: str, previous: str) -> bool:
    return tagged("link", check_hash(link)) == previous


def chain(last: str) -> list[str]:
    """Links 0 to 1,024, given the last of them."""
    links = [last]
    for _ in range(LINKS):
        links.append(tagged("link", links[-1]))
    return links[::-1]


def blind_tip(value: str, rest: str) -> str:
    return tagged("blinds", value, rest)


def check_blind(lane: Lane, blind: Blind) -> None:
    if blind_tip(check_hash(blind.value), check_hash(blind.rest)) != lane.blinds:
        raise Unverified("wrong-blind", "The blind value is not the next one of its lane.")


def blind_seed(seed: str, value: object) -> str:
    return tagged("blind", seed, value)


def picks(seed: str, size: int) -> Iterator[int]:
    # tagged("pick", seed, i), spelled out because it runs once for every die in an audit.
    start = b'["fairdeal/1 pick","%s",' % seed.encode()
    for i in count():
        yield int.from_bytes(sha256(b"%s%d]" % (start, i)).digest()) % size


def dice(seed: str, number: int) -> list[int]:
    return [pick + 1 for _, pick in zip(range(number), picks(seed, 6), strict=False)]


def die_seed(seed: str, sides: int) -> str:
    return tagged("die", seed, sides)


class Cup:
    """A seed's dice of any sides, one at a time, since one die may call for another.

    Each size has picks of its own. Otherwise a GM who foresees them could choose between 2d6+d4
    and d4+2d6.
    """

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._picks: dict[int, Iterator[int]] = {}
        self.dice: list[int] = []
        self.sides: list[int] = []

    def roll(self, sides: int) -> int:
        if sides not in self._picks:
            self._picks[sides] = picks(die_seed(self._seed, sides), sides)
        self.sides.append(sides)
        self.dice.append(next(self._picks[sides]) + 1)
        return self.dice[-1]


def card_off_a_pack(seed: str, value: object) -> Card:
    """The card of a blind draw, from its seed and its blind value."""
    return Card(next(picks(blind_seed(seed, value), PACK + JOKERS)))
