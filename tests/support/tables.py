"""Seeded tables of either version, with an open session and some keyed players."""

from itertools import count

import pytest

from ledger import Refused
from ledger import moves as m
from ledger.chance.decks import locate
from ledger.chance.lanes import Draw, picks
from tests.support.forgery import Forger
from tests.support.players import Player

SHEETS = {
    "falkenstein": {"Stealth": "Good"},
    "dicepool": {"Ride": 3, "Willpower": 3},
    "freeform": {"Dex": 3},
}


def table(rules, *keyed, seed=0, version=2, options=None):
    """Ada is #1, Bo #2 and the NPC Guard #3. Gives the host, then each keyed player."""
    cast = [
        m.AddCharacter(name, SHEETS[rules], npc=name == "Guard") for name in ("Ada", "Bo", "Guard")
    ]
    host = Forger.new(rules, *cast, m.OpenSession(), seed=seed, version=version, options=options)
    return host, *(Player.seated(host, name) for name in keyed)


def challenge(name="Ada", difficulty=11, **more):
    return m.Challenge(name, "Stealth", difficulty, **more)


def hand_of(host, name):
    """The names of the cards in a freeform hand."""
    refs = list(host.state.hands.get(host.state.find(name).id, ()))
    decks = [host.body(locate(ref)[1])["deck"]["cards"] for ref in refs]
    return [cards[host.opening(ref)["value"]] for ref, cards in zip(refs, decks, strict=True)]


def take_slot(host, taker, slot):
    """The host finds a word on which the taker's next draw gets this slot of the main deck."""
    with host.desk() as desk:
        lane = desk.state.lanes[desk.state.table_lanes[desk.state.find(taker).lane_owner]]
        link, campaign = desk.dealer.link(lane.nonce, lane.n + 1), desk.state.campaign
    for word in (f"w{host.last}x{n}" for n in count()):
        if next(picks(Draw(lane.id, lane.n + 1, link, word, 0).seed(campaign), 54)) == slot:
            break
    return host.play(m.Cut(word, [taker]), m.Draw(taker))


def refusal(attempt, *args):
    with pytest.raises(Refused) as raised:
        attempt(*args)
    return raised.value.code
