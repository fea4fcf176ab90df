import pytest

from tests.ledger.rules.games import Game

CAST = """
character add Zoe Stealth=Great Fencing=Good Charm=Poor --player Ann
character add Rupert Fencing=Great Perception=Good --player Ben
character add Guard Fencing=Great --npc
"""
PARTY = """
character add Agathe Perception=3 Research=4 Dexterity=2 Willpower=4 Curiosity=4 Bravery=2 Quirk=nosy
character add Konrad Perception=2 Dexterity=4 Ride=3 Willpower=3 Bravery=4 Greed=2 Quirk=rash
character add Ignaz Perception=2 Dexterity=2 Research=1 Ride=1 Willpower=2 Greed=3 Quirk=mean
character add Abbot Manipulation=3 Persuasion=2 Willpower=1 --npc
"""  # noqa: E501


@pytest.fixture
def game(tmp_path):
    """An empty folder. Whatever a test plays in it must verify, with every claim proven."""
    game = Game(tmp_path / "gm")
    yield game
    if game.ledger.exists():
        verdict = game("verify --gm")
        assert verdict["ok"]
        assert verdict["claims"]["sealed"] == verdict["claims"]["false"] == 0


def _begin(game, rules, options, script):
    game(f"init Test --rules {rules}", *(f"--option={option}" for option in options))
    game.script(script)
    return game


@pytest.fixture
def falkenstein(game):
    """Starts a campaign with some options, and the cast above."""
    return lambda *options: _begin(game, "falkenstein", options, CAST)


@pytest.fixture
def night(falkenstein):
    """A night that has been opened and dealt, and not cut."""
    game = falkenstein()
    game.script("session open\ndeal")
    return game


@pytest.fixture
def whole_pack(falkenstein):
    """A night with six hands of nine from one pack, so that someone holds any given card."""
    game = falkenstein("hand-size=9")
    extras = "".join(f"character add {name} --npc\n" for name in ("Cook", "Maid", "Page"))
    game.script(f"{extras}session open\ndeal\ndeal Guard Cook Maid Page")
    return game


@pytest.fixture
def dicepool(game):
    """Starts an evening with some options, and the party above."""
    return lambda *options: _begin(game, "dicepool", options, PARTY + "session open")


@pytest.fixture
def evening(dicepool):
    return dicepool()
