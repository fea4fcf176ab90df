"""The files of format 1 open, verify, replay and can be played on, in this release too."""

import json
import shutil

import pytest

from tests.support import FIXTURES, Cli
from tests.support.freeze import GAMES, state_of
from tests.support.interface import missing_from

FROZEN = FIXTURES / "format-1"
NAMES = [*GAMES, *(f"keyed-{rules}" for rules in GAMES)]


@pytest.fixture
def gm(cli):
    shutil.copy(FROZEN / "test-key.pem", cli.key)
    return cli


@pytest.mark.parametrize("form", ["ledger", "export", "imported export"])
@pytest.mark.parametrize("name", NAMES)
def test_a_frozen_log_gives_its_frozen_state(gm, name, form):
    if form == "imported export":
        gm("import", FROZEN / f"{name}.jsonl")
    else:
        shutil.copy(FROZEN / f"{name}.{'ledger' if form == 'ledger' else 'jsonl'}", gm.ledger)
    expected = json.loads((FROZEN / f"{name}.state.json").read_bytes())
    assert missing_from(state_of(gm), expected) == []
    assert gm.text("export -").encode() == (FROZEN / f"{name}.jsonl").read_bytes()
    assert gm.text("replay --gm")


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("falkenstein", ["answer last --play best", "draw Odile", "reveal last --difficulty"]),
        ("dicepool", ["roll Ignaz Dexterity --check last", "roll Konrad Ride --blind"]),
    ],
)
def test_a_frozen_ledger_can_be_played_on(gm, name, lines):
    shutil.copy(FROZEN / f"{name}.ledger", gm.ledger)
    before = gm("verify")
    for line in [*lines, "session close", "session open"]:
        gm(line)
    after = gm("verify --gm --receipt", before["receipt"])
    assert after["grades"]["cut"] > before["grades"]["cut"]
    assert (after["claims"]["sealed"], after["claims"]["false"]) == (0, 0)


def test_a_frozen_request_and_copy_still_work(gm, tmp_path):
    player = Cli(tmp_path / "player")
    shutil.copy(FROZEN / "keyed-dicepool.ledger", gm.ledger)
    shutil.copy(FROZEN / "player.ledger", player.ledger)
    shutil.copy(FROZEN / "test-player-key.pem", player.key)
    result = gm("accept", FROZEN / "request.txt")
    gm("export log.jsonl")
    [answer] = player("import", gm.folder / "log.jsonl")["answers"]
    assert (answer["entry"], answer["grade"]) == (result["entry"], "joint")
    assert gm("accept -", stdin=player("roll Ada Ride --out -")["request"])["grade"] == "joint"


@pytest.mark.parametrize("name", GAMES)
def test_a_frozen_proof_verifies(cli, name):
    assert cli("verify", FROZEN / f"{name}.proof.json")["kind"] == "proof"


def test_a_frozen_fork_file_shows_its_fork(cli):
    assert cli.fails(1, "verify", FROZEN / "fork.json")["code"] == "forked"
