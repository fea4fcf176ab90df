"""The scripts in fixtures/, played through the command with fresh chance."""

import json
import shutil
from collections import Counter

import pytest

from ledger import Ledger, load_key
from projections import View
from tests.support import FIXTURES
from tests.support.game import Game

SCRIPTS = {
    "night": ("falkenstein", "roster.csv"),
    "three-nights": ("falkenstein", "roster.csv"),
    "evening": ("dicepool", "party.csv"),
    "long-evening": ("dicepool", "party.csv"),
}
ZOE, RUPERT = "Zoë d’Arc", "Captain Rupert Thorne"


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Gives the game of a script, which is played once. Tests only read it."""
    games = {}

    def play(script):
        if script not in games:
            rules, roster = SCRIPTS[script]
            game = Game(tmp_path_factory.mktemp(script))
            game(f"init Test --rules {rules}")
            game("character import", FIXTURES / roster)
            game.results = game("run", FIXTURES / f"{script}.txt")["results"]
            game("export log.jsonl")
            games[script] = game
        return games[script]

    return play


def by_purpose(game):
    outcomes = game("show outcomes --gm")["outcomes"]
    return {outcome["purpose"]: outcome for outcome in outcomes if not outcome["voided"]}


def score(outcome):
    return outcome["total"], outcome["difficulty"], outcome["outcome"]


def test_the_night_has_its_push_its_fumble_and_its_hands(played):
    game = played("night")
    outcomes = by_purpose(game)
    assert score(outcomes["force the gate"]) == (12, 12, "push")
    assert score(outcomes["cut the bell rope"]) == (4, 10, "fumble")
    [closed] = game.log("--type session.closed")
    hands = game.hands(f"--at {closed['entry'] - 1}")
    assert len(hands) == 25
    assert {name: len(hand) for name, hand in hands.items() if len(hand) != 4} == {
        ZOE: 3,
        RUPERT: 3,
    }
    assert len(game.results[-1]["events"]) == 25


def test_the_evening_has_its_pools_and_its_spend(played):
    game = played("evening")
    outcomes = by_purpose(game)
    assert [outcome["pool"] for outcome in outcomes.values()] == [7, 5, 3, 3]
    assert outcomes["read the cipher"]["outcome"] == "barely"
    assert (game.willpower("Ignaz Hölzl"), game.pool("Ignaz Hölzl")["rating"]) == (1, 2)
    assert [sheet["unfinished"] for sheet in game("show sheets")["sheets"]] == [False] * 4


def test_the_three_nights_tell_their_story(played):
    game = played("three-nights")
    outcomes, log = by_purpose(game), game.log()
    assert outcomes["hilt to hilt"]["follows"] == outcomes["force the gate"]["entry"]
    assert score(outcomes["who paid the footmen"]) == (3, 12, "fumble")
    assert score(outcomes["name the poison on the blade"]) == (35, 12, "overwhelming")
    assert outcomes["enter the lion's cage"]["name"] == "Leutnant Jörg Auer"
    redone = outcomes["spot the loaded wheel"]
    assert redone["cards"] == game.outcome(redone["redo"], "--gm")["cards"]
    dealers = [entry["fields"]["purpose"] for entry in log if entry["grade"] == "dealer"]
    assert dealers == ["the grand prize", "spot the loaded wheel"]
    # The latecomer makes 26 players, until one retires. The Envoy has a hand on two nights.
    dealt = Counter(entry["session"] for entry in log if entry["type"] == "hand.dealt")
    assert dealt == {1: 27, 2: 26, 3: 26}
    types = Counter(entry["type"] for entry in log)
    assert (types["event.drawn"], types["card.banked"], types["entry.voided"]) == (52, 3, 2)


def test_the_long_evening_tells_its_story(played):
    game = played("long-evening")
    statuses = {result["check"]: result["status"] for result in game.results if "check" in result}
    chase, device, persuasion = statuses.values()
    assert chase == "ended"
    outcomes = by_purpose(game)
    rolls = ("open the casing", "hold the mainspring", "draw the pin")
    assert [outcomes[purpose]["pool"] for purpose in rolls] == [7, 4, 9]
    successes = sum(outcomes[purpose]["successes"] for purpose in rolls)
    assert device == ("succeeded" if successes >= 8 else "failed")
    # Of the Abbot's first four successes, three were bought down.
    assert persuasion == ("convinced" if 1 + outcomes[""]["successes"] > 3 else "resisted")
    assert outcomes["the Abbot lowers his hood"]["dice"] == []
    assert game.pool("Konrad Süß") == {"willpower": 1, "rating": 3, "health": 1, "psyche": 0}
    assert game.pool("Agathe Brandt") == {"willpower": 4, "rating": 4, "health": 0, "psyche": 0}
    assert game.pending() == []


@pytest.mark.parametrize("script", SCRIPTS)
def test_the_hosts_key_proves_every_claim(played, script):
    verdict = played(script)("verify --gm")
    assert verdict["ok"]
    assert verdict["claims"]["sealed"] == verdict["claims"]["false"] == 0


@pytest.mark.parametrize(
    "script",
    [
        script if "evening" in script else pytest.param(script, marks=pytest.mark.soak)
        for script in SCRIPTS
    ],
)
def test_an_import_has_the_same_hands_pools_and_outcomes_at_every_entry(played, script, tmp_path):
    game, copy = played(script), Game(tmp_path)
    shutil.copy(game.key, copy.key)
    copy("import", game.folder / "log.jsonl")
    key = load_key(game.key)
    with Ledger.open(game.ledger, key) as original, Ledger.open(copy.ledger, key) as imported:
        assert imported.receipt == original.receipt
        ours, theirs = View(original, gm=True), View(imported, gm=True)
        assert None not in [outcome["outcome"] for outcome in theirs.outcomes()]
        # Outcomes are folded from the start, which is slow to repeat for each of many entries.
        stride = 1 if original.size < 100 else 20
        for at in range(original.size):
            assert (theirs.hands(at), theirs.pools(at)) == (ours.hands(at), ours.pools(at))
            assert at % stride or theirs.outcomes(at) == ours.outcomes(at)
        assert theirs.outcomes() == ours.outcomes()


@pytest.mark.parametrize(
    ("script", "name", "word", "draws"),
    # Zoë's hand, her card against the footmen and her event; Agathe's one roll.
    [("night", "Zoë", "otter", 3), ("evening", "Agathe", "lantern", 1)],
)
def test_a_stranger_verifies_the_export_and_confirms_the_cut(
    played, tmp_path, script, name, word, draws
):
    game, stranger = played(script), Game(tmp_path)
    shutil.copy(game.folder / "log.jsonl", stranger.folder)
    receipt = next(r["receipt"] for r in game.results if r["type"] == "session.opened")
    verdict = stranger("verify log.jsonl --cut", f"{name}={word}@{receipt}")
    assert (verdict["ok"], verdict["entries"]) == (True, len(game.log()))
    assert (verdict["grades"]["dealer"], verdict["grades"]["reported"]) == (0, 1)
    assert len(verdict["cuts"][0]["confirmed"]) == draws
    ran = stranger.run("verify log.jsonl --json --cut", f"{name}=weasel@{receipt}")
    assert (ran.code, json.loads(ran.out)["problems"][0]["code"]) == (1, "wrong-word")
    assert [path.name for path in stranger.folder.iterdir()] == ["log.jsonl"]
