"""What is given: a freeform campaign with three characters."""

import pytest

from ledger.moves import AddCharacter
from tests.ledger.rules.conftest import begin  # noqa: F401

CAST = [
    AddCharacter("Ann", {"Dex": 3, "Attack": "d20+Dex", "Sleight of Hand": -1}),
    AddCharacter("Bo"),
    AddCharacter("Orc", npc=True),
]


@pytest.fixture
def table(begin):  # noqa: F811
    return begin("freeform", CAST)
