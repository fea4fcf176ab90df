"""What is given: campaigns with a cast, at the start of play."""

import pytest

from ledger.moves import AddCharacter, Deal, OpenSession
from tests.ledger.rules.table import GM, Table


def character(name, player="", npc=False, **traits):
    return AddCharacter(name, {trait: str(value) for trait, value in traits.items()}, player, npc)


CAST = [
    character("Zoe", player="Ann", Stealth="Great", Fencing="Good", Charm="Poor"),
    character("Rupert", player="Ben", Fencing="Great", Perception="Good"),
    character("Guard", npc=True, Fencing="Great"),
]
PARTY = [
    character(
        "Agathe",
        Perception=3,
        Research=4,
        Dexterity=2,
        Willpower=4,
        Curiosity=4,
        Bravery=2,
        Quirk="nosy",
    ),
    character(
        "Konrad", Perception=2, Dexterity=4, Ride=3, Willpower=3, Bravery=4, Greed=2, Quirk="rash"
    ),
    character(
        "Ignaz", Perception=2, Dexterity=2, Research=1, Ride=1, Willpower=2, Greed=3, Quirk="mean"
    ),
    character("Abbot", npc=True, Manipulation=3, Persuasion=2, Willpower=1),
]


@pytest.fixture
def begin():
    """Starts a campaign. Whatever a test plays in it must verify, with every claim proven."""
    tables = []

    def begin_(rules, moves=(), options=None):
        tables.append(table := Table(rules, options or {}))
        table.ledger.play_all(moves)
        return table

    yield begin_
    for table in tables:
        with table.ledger:
            verdict = table.verify(GM)
        assert verdict.ok
        assert verdict.claims["sealed"] == verdict.claims["false"] == 0


@pytest.fixture
def falkenstein(begin):
    """Starts a campaign with some options, and the cast above."""
    return lambda options=None: begin("falkenstein", CAST, options)


@pytest.fixture
def night(begin):
    """A night that has been opened and dealt, and not cut."""
    return begin("falkenstein", [*CAST, OpenSession(), Deal()])


@pytest.fixture
def whole_pack(begin):
    """A night with six hands of nine from one pack, so that someone holds any given card."""
    extras = [AddCharacter(name, npc=True) for name in ("Cook", "Maid", "Page")]
    deals = [Deal(), Deal(["Guard", "Cook", "Maid", "Page"])]
    return begin("falkenstein", [*CAST, *extras, OpenSession(), *deals], {"hand-size": 9})


@pytest.fixture
def dicepool(begin):
    """Starts an evening with some options, and the party above."""
    return lambda options=None: begin("dicepool", [*PARTY, OpenSession()], options)


@pytest.fixture
def evening(dicepool):
    return dicepool()
