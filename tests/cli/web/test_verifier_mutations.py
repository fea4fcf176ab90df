"""Seeded changes to honest games, each signed again: both verifiers pass it, or name one fault.

Each changed entry is tried where the honest one stands, so that the log is read only once.
Of a refusal that passes, both must also say whether it is a veto.
"""

import copy
import json
import random
from contextlib import suppress
from itertools import product

import msgspec
import pytest

from ledger import FairdealError, Unverified
from ledger.campaign import gate
from ledger.log.canonical import encode
from ledger.log.entries import sign_entry
from tests.cli.web import seated_games
from tests.cli.web import verifier_games as games
from tests.ledger.test_mutations import VERSIONS, honest, mutate, strings_in

TRY_EACH = """async ([entries, changes]) => {
  const log = new Log(await campaignOf(entries[0]));
  const codes = [];
  for (const entry of entries) {
    for (const changed of changes[entry.seq]) {
      let passed;
      const [fault] = await faultsOf(async () => (passed = await checkStep(log.state, changed)));
      codes.push(fault?.code ?? (passed.veto ? "veto" : null));
    }
    await log.append(entry, await leafHash(entryBytes(entry)));
  }
  return codes;
}"""


class Mutator:
    """Makes other entries that the host, and any player, could have signed in an entry's place."""

    def __init__(self, game, keys, seed):
        self.game, self.keys, self.chance = game, keys, random.Random(seed)
        self.host, self.strings = game.copy(), strings_in(game)

    def change(self, holder):
        mutate(self.chance, holder, len(self.host.entries), self.strings)

    def newer_field(self, entry):
        """The command gets what version 2 added to it, wherever the entry holds it."""
        body = entry["body"]
        request, number = body.get("request"), self.chance.choice([0, 1, 1, 1, 2, 3])
        for holder in filter(None, (entry | body, request)):
            inner = holder["command"] if holder["type"] == "draw.asked" else holder
            field = {"dice.rolled": "opponent", "deck.shuffled": "who"}.get(inner["type"])
            if field:
                inner["command"][field] = number
            elif "choice" in inner["command"]:
                inner["command"]["choice"]["shared"] = number
        if request:
            games.sign_again(request, self.keys[request["key"]])
        return entry

    def any_field(self, entry):
        self.change(entry["body"])
        return entry

    def out_of_its_place(self, _):
        return copy.deepcopy(self.chance.choice(self.game.entries[1:]))

    def signed_request(self, entry):
        """The player signs a change, and the host's entry has the new command."""
        body = entry["body"]
        request = body["request"]
        key, same = self.keys[request["key"]], body["command"] == request["command"]
        part = self.chance.choice(["command", "draw", "any"])
        self.change(request.get(part) or request)
        games.sign_again(request, self.chance.choice([key] * 9 + [*self.keys.values()]))
        if same and "command" in request:
            body["command"] = request["command"]
        return entry

    def lawful(self, entry):
        """What the rules make of a changed command, or the host's answer to a changed request."""
        size = len(self.host.entries)
        with suppress(FairdealError, msgspec.ValidationError):
            if "request" in entry["body"]:
                request = self.signed_request(entry)["body"]["request"]
                games.answer(self.host, request, veto=self.chance.choice([None, "no"]))
            else:
                body = {"command": entry["body"]["command"]}
                self.change(body)
                with self.host.desk() as desk:
                    desk.step(desk.ruleset.command(entry["type"], body.get("command")))
        made = self.host.entries[size:]
        self.host.rewind(size)
        return made[0] if made else None

    def in_place_of(self, seq, tries):
        """Each changed entry, with the fault that `fairdeal verify` finds in it."""
        self.host.entries, text = self.game.entries[:seq], json.dumps(self.game.entries[seq])
        ways = [self.any_field] * tries + [self.out_of_its_place] * (tries // 4) + [self.lawful]
        ways += [self.newer_field] * (tries // 4)
        if "request" in self.game.body(seq):
            ways += [self.signed_request] * 2 * tries + [self.lawful] * (tries // 2)
        changed = [entry for way in ways if (entry := way(json.loads(text)))]
        with self.host.desk() as desk:
            return [(entry, self.fault_in(entry, desk)) for entry in changed]

    def fault_in(self, entry, desk):
        head = desk.campaign.head
        placed = entry | {"seq": head.size, "prev": head.root, "sig": ""}
        try:
            passed = gate.admit(
                desk.campaign, desk.draft, sign_entry(self.host.key, encode(placed))
            )
        except Unverified as fault:
            return fault.code
        return "veto" if passed.veto else None


def disagreements(inside, game, keys, seed, tries):
    """The entries on which the verifiers differ, and all the faults that were met."""
    mutator = Mutator(game, keys, seed)
    cases = [[], *(mutator.in_place_of(seq, tries) for seq in range(1, len(game.entries)))]
    entries = [json.loads(line) for line in game.lines()[:-1]]
    found = inside(TRY_EACH, [entries, [[entry for entry, _ in some] for some in cases]])
    flat = [(seq, *case) for seq, some in enumerate(cases) for case in some]
    differ = [(ours, *case) for ours, case in zip(found, flat, strict=True) if ours != case[-1]]
    return differ, set(found)


@pytest.mark.parametrize(("rules", "version"), VERSIONS)
def test_changes_to_a_game_with_every_type_of_entry(inside, rules, version, seed=0, tries=24):
    differ, met = disagreements(inside, honest(rules, version), {}, seed, tries)
    assert differ == []
    assert {None, "wrong-result", "wrong-record", "unknown-character"} < met


@pytest.mark.parametrize("rules", ["falkenstein", "dicepool", "freeform"])
def test_changes_to_a_random_game(inside, rules, seed=2, tries=8):
    differ, met = disagreements(inside, games.random_game(rules, seed, 120), {}, seed, tries)
    assert differ == []
    assert len(met) > 15


@pytest.mark.parametrize("play", [games.keyed_cards, games.keyed_dice])
def test_changes_to_a_game_with_keyed_players(inside, tmp_path, play, seed=0, tries=8):
    log = play(tmp_path)
    differ, met = disagreements(inside, games.host_of(log), games.keys_beside(log), seed, tries)
    assert differ == []
    assert {None, "bad-request", "out-of-turn", "stakes-changed"} < met


@pytest.mark.parametrize(
    ("play", "version"),
    [*product([seated_games.cards, seated_games.dice], [1, 2]), (seated_games.freeform, 2)],
)
def test_changes_to_a_game_with_vetoes(inside, play, version, seed=0, tries=8):
    differ, met = disagreements(inside, *play(version), seed, tries)
    assert differ == []
    assert {None, "veto", "stakes-changed"} < met
    assert ("upgrade-needed" in met) == (version == 1)


def test_changes_to_a_game_that_is_upgraded(inside, seed=0, tries=8):
    differ, met = disagreements(inside, *seated_games.upgraded(), seed, tries)
    assert differ == []
    assert {None, "bad-version", "upgrade-needed"} < met


@pytest.mark.parametrize(("rules", "version"), VERSIONS)
def test_changes_to_a_random_game_with_keyed_players(inside, rules, version, seed=0, tries=8):
    game = seated_games.random_game(rules, version, seed, 120)
    differ, met = disagreements(inside, *game, seed, tries)
    assert differ == []
    assert "veto" in met
