"""Random games of both rulesets, and what must hold after every move."""

import io
import json
import random
import shutil
import tempfile
from collections import Counter

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from ledger import FairdealError, Ledger, Unverified, verify
from ledger.campaign import snapshots
from ledger.campaign.aggregate import Campaign
from ledger.campaign.draft import Draft
from ledger.campaign.history import replay
from ledger.campaign.knowledge import Knowledge
from ledger.log.canonical import encode, unb64
from ledger.rules.past import is_void
from tests.support import Cli, seeded_key, seeded_ledger
from tests.support.random_play import TRACED, RandomGM, opening_moves

OPTIONS = {
    "falkenstein": [{}, {"hand-size": 2, "unopposed-tie": "failure"}],
    "dicepool": [{}, {"willpower": "adds"}],
}
SHOWN = [
    "log",
    *(f"show {w}" for w in ("hands", "pools", "outcomes", "sheets", "decks", "pending")),
]


def cards_laid_down(body):
    """The cards that a step put on the table or in the bank."""
    kind, result = body.command.TYPE, body.result
    if kind in ("challenge.made", "contest.opened", "challenge.answered"):
        side = result.sides[-1 if kind == "challenge.answered" else 0]
        return side.cards if side.kind != "reported" else []
    if kind in ("card.drawn", "event.drawn"):
        return [*result.cards, *getattr(result, "discarded", ())]
    return [body.command.card] if kind == "card.banked" else []


class Game(RuleBasedStateMachine):
    def __init__(self, rules, played):
        super().__init__()
        self.game, self.played, self.gm = rules, played, RandomGM(rules)
        self.cli, self.ledger, self.errors = Cli(tempfile.mkdtemp()), None, []

    @initialize(seed=st.integers(0, 999))
    def found(self, seed):
        self.key = seeded_key(seed)
        self.cli.key.write_bytes(self.key.to_pem())
        self.cli.key.chmod(0o600)
        self.ledger = seeded_ledger(self.cli.ledger, self.game, seed, OPTIONS[self.game][seed % 2])
        # This one lives through the whole game, and is never loaded from anywhere.
        self.live = Draft(Campaign(self.ledger._book.log.origin), None, io.BytesIO())
        self.state, self.events = self.live.campaign.state, []
        self.ledger.play_all(opening_moves(self.game))
        self.follow()

    def follow(self):
        log = self.ledger._book.latest()
        self.events += [self.live.append(raw).event for raw in log.raws(self.live.size, log.size)]

    @rule(seed=st.integers(0, 2**32))
    def move(self, seed):
        chance = random.Random(f"{seed} {self.live.size} {len(self.errors)}")
        try:
            self.ledger.play(self.gm.move(chance, self.state, self.live.size))
        except FairdealError as error:
            assert not isinstance(error, Unverified) and self.ledger.size == self.live.size
            self.errors.append(error.message)
        self.follow()

    @invariant()
    def each_slot_is_in_exactly_one_place(self):
        draws = [e.body.draw for e in self.events if e.body.draw and e.body.draw.slots]
        drawn = Counter(f"{draw.deck}:{slot}" for draw in draws for slot in draw.slots)
        for deck in self.state.decks.values():
            ours = {ref for ref in drawn if ref.startswith(f"{deck.id}:")}
            assert {f"{deck.id}:{slot}" for slot in deck.taken} == ours
        hands = getattr(self.state, "hands", {}).values()
        standing = [event.body for event in self.events if not is_void(self.live, event.seq)]
        places = Counter(ref for body in standing for ref in cards_laid_down(body))
        places.update(ref for hand in hands for ref in hand.cards)
        assert {*drawn.values(), *places.values()} <= {1} and set(places) <= set(drawn)
        for hand in hands:
            dealt = self.live.event(hand.dealt).body.result.cards
            assert set(hand.cards) <= set(dealt) <= set(places)
        resolved = [body.result for body in standing if body.command.TYPE == "action.resolved"]
        assert set(Counter(c for trial in resolved for c in trial.sides[0].cards).values()) <= {1}

    @invariant()
    def pools_stay_in_bounds(self):
        for person in getattr(self.state, "people", {}).values():
            assert 0 <= person.willpower <= person.rating and min(person.health, person.psyche) >= 0

    @invariant()
    def loading_gives_the_live_state(self):
        loaded = self.ledger._book.latest().load(self.live.size)
        assert (loaded.state, loaded.head) == (self.state, self.live.campaign.head)
        assert loaded.snapshot_size > self.live.size - snapshots.INTERVAL

    def teardown(self):
        try:
            if self.ledger:
                self.audit()
        finally:
            shutil.rmtree(self.cli.folder)

    def audit(self):
        export, log = self.cli.folder / "log.jsonl", self.live
        with self.ledger:
            self.ledger.export(export)
        self.played.update(event.type for event in self.events)
        assert replay(Campaign(log.origin), log.raws(1, log.size)).state == self.state
        assert verify(export).problems == []
        verdict = verify(export, key=self.key, gm=True)
        assert verdict.ok and verdict.claims["sealed"] == 0

        # With the host's key at hand, the screen shows just what a stranger gets from the export.
        stranger, public = Cli(self.cli.folder / "stranger"), list(self.errors)
        for line in SHOWN:
            public += [self.cli.text(line), json.dumps(shown := self.cli(line))]
            assert shown == stranger(line, "--ledger", export)
        everything = export.read_bytes() + self.cli.ledger.read_bytes() + " ".join(public).encode()
        traced, salts = self.still_sealed()
        assert not traced & set(TRACED.findall(everything.decode("latin-1")))
        assert not [
            salt for salt in salts if salt.encode() in everything or unb64(salt) in everything
        ]
        with Ledger.open(self.cli.ledger, self.key) as reopened:
            assert reopened._book.latest().load(log.size).state == self.state

    def still_sealed(self):
        opened = {o.ref: o.value for event in self.events for o in event.body.openings}
        refs = {share.ref for event in self.events for share in event.body.shares} - set(opened)
        openings = list(map(Knowledge(self.live, self.key).opening, refs))
        sealed = TRACED.findall(encode([opening.value for opening in openings]).decode())
        traced = {*sealed, *self.gm.secret} - set(TRACED.findall(encode(opened).decode()))
        return traced, [opening.salt for opening in openings]


@pytest.mark.parametrize("rules", OPTIONS)
@pytest.mark.parametrize("games", [2, pytest.param(5, marks=pytest.mark.soak)])
def test_random_games(rules, games, monkeypatch):
    monkeypatch.setattr(snapshots, "INTERVAL", 16)
    played = Counter()
    quick = settings(max_examples=games, stateful_step_count=100)
    run_state_machine_as_test(lambda: Game(rules, played), settings=quick)
    assert played["entry.voided"] and len(played) > 12, "the games were too dull to show much"
