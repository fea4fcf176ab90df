"""Several nights of a mixed table, played by the book, raise no doubt for anybody."""

import random

import pytest

from ledger import KeptCut
from ledger import moves as m
from tests.support.forgery import Forger
from tests.support.players import Player, doubts_in
from tests.support.tables import SHEETS, challenge


class Campaign:
    def __init__(self, rules, version, seed, players):
        self.rules, self.chance = rules, random.Random(seed)
        self.host = Forger.new(rules, seed=seed, version=version)
        self.names, self.keyed, self.cuts = [], {}, {}
        self.host.play(m.AddCharacter("Guard", SHEETS[rules], npc=True))
        for _ in range(players):
            self.arrive()

    def arrive(self):
        name = f"Player{len(self.names)}"
        self.names.append(name)
        self.host.play(m.AddCharacter(name, SHEETS[self.rules]))
        if len(self.names) % 2:
            self.keyed[name] = Player.seated(self.host, name)
        return name

    def cut(self, *names):
        word, receipt = f"word{self.host.last}", self.host.receipt
        for name in names or self.names:
            self.cuts.setdefault(name, []).append(KeptCut(name, word, receipt))
        self.host.play(m.Cut(word, names))

    def draw(self, name, move):
        return (self.keyed[name].approve if name in self.keyed else self.host.play)(move)

    def night(self, turns):
        host, cards = self.host, self.rules == "falkenstein"
        host.play(m.OpenSession())
        if host.state.version > 1 and self.chance.random() < 0.5:
            self.keyed["Player0"].play(m.Cut(f"signed{host.last}"))
        self.cut()
        if self.chance.random() < 0.5:
            self.cut("Player1")
        for name in self.names * cards:
            self.draw(name, m.Deal([name]))
        for turn in range(turns):
            if turn == turns // 2:
                self.cut(self.arrive())
            if cards and host.state.decks["main"].free < 3:
                host.play(m.Shuffle())
                self.cut()
            (self.with_cards if cards else self.with_dice)(self.chance.choice(self.names))
        host.play(m.CloseSession(), *[m.DrawEvents()] * cards)

    def with_cards(self, name):
        if self.chance.random() < 0.5:
            self.host.play(m.Contest("Guard", "Stealth", name, "Stealth", draw=True))
            self.draw(name, m.Answer(draw=True))
        else:
            self.draw(name, self.chance.choice([m.Draw(name), challenge(name, draw=True)]))

    def with_dice(self, name):
        lent = name in self.keyed and self.host.state.version > 1
        if lent:
            self.draw(name, m.Roll("Guard", ["Ride"], opponent=name))
        self.host.play(m.Roll("Guard", ["Ride"]))
        self.draw(name, m.Roll(name, ["Ride"], blind=self.chance.random() < 0.2))


@pytest.mark.parametrize(
    ("seeds", "players", "turns"), [(1, 3, 6), pytest.param(4, 10, 60, marks=pytest.mark.soak)]
)
@pytest.mark.parametrize("rules", ["falkenstein", "dicepool"])
def test_nobody_has_a_doubt_before_or_after_an_upgrade(rules, seeds, players, turns):
    for seed in range(seeds):
        played = Campaign(rules, 1, seed, players)
        played.night(turns)
        played.host.play(m.Upgrade())
        for player in played.keyed.values():
            player.play(m.Renew())
        played.night(turns)
        played.night(turns)
        for name, cuts in played.cuts.items():
            keyed = played.keyed.get(name)
            verdict = keyed.verify() if keyed else played.host.verify(cuts=cuts)
            assert doubts_in(verdict) == [], (seed, name)
