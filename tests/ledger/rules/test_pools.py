"""A pool rolls what was written."""

import pytest

from ledger import FairdealError
from ledger import moves as m
from ledger.rules.dicepool.moves import command_of
from tests.support.forgery import Forger

BOTH = ["Wits", "Stealth"]


@pytest.fixture(scope="module")
def state():
    own = {"skill:C++": 1, "skill:Night-Watch": 1, "skill:D6": 1}
    return Forger.new("dicepool", m.AddCharacter("Ann", own)).state


@pytest.mark.parametrize(
    ("typed", "traits", "dice", "modifier"),
    [
        *((five, [], 5, 0) for five in ("5d6", "5D6", "5W6", "5d", "5", "2d6+3d6")),
        *((both, BOTH, 0, 0) for both in ("Wits+Stealth", "wits + stea", "Wits, Stealth")),
        *((more, ["Wits"], 0, 2) for more in ("Wits +2", "Wits+2", "Wits + 3 -1")),
        *((less, ["Wits"], 0, -2) for less in ("Wits-2", "Wits −2", "Wits – 2", "Wits-2d6")),
        ("Wits+Stealth+1d6-1", BOTH, 1, -1),
        ("5d6+2", [], 5, 2),
        ("C++ night-w", ["C++", "Night-Watch"], 0, 0),
        ("d6", ["D6"], 0, 0),
    ],
)
def test_a_sum(state, typed, traits, dice, modifier):
    command = command_of(m.Roll("Ann", typed.split()), state)
    assert (command.traits, command.dice, command.modifier) == (traits, dice, modifier)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("5d10", "only six-sided"),
        ("Wits 2", r"write \+2"),
        ("Wits +", "Nothing follows"),
        ("Wits - Stealth", "cannot be taken away"),
        ("+2", "Name one or two traits"),
    ],
)
def test_what_could_mean_something_else_is_refused(state, typed, cause):
    with pytest.raises(FairdealError, match=cause):
        command_of(m.Roll("Ann", typed.split()), state)
