"""The files of every release open, verify, replay and can be played on, in this release too."""

import json
import shutil

import pytest

from ledger.rules.registry import find_ruleset
from tests.support import Cli, soak
from tests.support.frozen import FIRST, HOST_KEY, PASSPHRASE, SECOND, frozen, state_of
from tests.support.interface import missing_from
from tests.support.scripts import VERSION_2


def named(path):
    return f"{path.parent.name}/{path.name}" if hasattr(path, "parent") else None


@pytest.fixture
def gm(cli):
    shutil.copy(HOST_KEY, cli.key)
    return cli


@pytest.mark.parametrize("form", ["ledger", soak("export"), soak("imported export")])
@pytest.mark.parametrize("export", frozen("*.jsonl"), ids=named)
def test_a_frozen_log_gives_its_frozen_state(gm, export, form):
    if form == "imported export":
        gm("import", export)
    else:
        shutil.copy(export.with_suffix(".ledger") if form == "ledger" else export, gm.ledger)
    expected = json.loads(export.with_suffix(".state.json").read_bytes())
    assert missing_from(state_of(gm), expected) == []
    assert gm.text("export -").encode() == export.read_bytes()
    assert gm.text("replay --gm")


def test_version_2_is_frozen_with_every_type_of_entry():
    lines = (line for path in SECOND.glob("*.jsonl") for line in path.read_bytes().splitlines())
    types = {json.loads(line).get("type") for line in lines}
    assert {kind for rules in VERSION_2 for kind in find_ruleset(rules, 2).commands} <= types


@pytest.mark.parametrize(
    ("ledger", "lines"),
    [
        (
            FIRST / "falkenstein.ledger",
            ["answer last --play best", "draw Odile", "reveal last --difficulty"],
        ),
        (
            FIRST / "dicepool.ledger",
            ["roll Ignaz Dexterity --check last", "roll Konrad Ride --blind"],
        ),
        (SECOND / "falkenstein.ledger", ["deal Rupert", "bank Zoë 2C", "reveal --session 3"]),
        (SECOND / "dicepool.ledger", ["roll Konrad Ride --private"]),
        (
            SECOND / "freeform.ledger",
            ["roll Ann Attack", "draw Bo --deck fate", "discard Ann gold"],
        ),
    ],
    ids=named,
)
def test_a_frozen_ledger_can_be_played_on(gm, ledger, lines):
    shutil.copy(ledger, gm.ledger)
    before = gm("verify")
    for line in [*lines, "session close", "session open"]:
        gm(line)
    after = gm("verify --gm --receipt", before["receipt"])
    assert after["grades"]["cut"] > before["grades"]["cut"]
    assert (after["claims"]["sealed"], after["claims"]["false"]) == (0, 0)


@pytest.mark.parametrize(
    ("ledger", "roll"),
    [(FIRST / "keyed-dicepool.ledger", "Ride"), (SECOND / "keyed-freeform.ledger", "Attack")],
    ids=named,
)
def test_a_frozen_request_and_copy_still_work(gm, tmp_path, ledger, roll):
    player, release = Cli(tmp_path / "player"), ledger.parent
    shutil.copy(ledger, gm.ledger)
    shutil.copy(release / "player.ledger", player.ledger)
    shutil.copy(release / "test-player-key.pem", player.key)
    result = gm("accept", release / "request.txt")
    gm("export log.jsonl")
    [answer] = player("import", gm.folder / "log.jsonl")["answers"]
    assert (answer["entry"], answer["grade"]) == (result["entry"], "joint")
    assert gm("accept -", stdin=player(f"roll Ada {roll} --out -")["request"])["grade"] == "joint"


def test_a_frozen_partial_export_is_taken_in(cli):
    shutil.copy(SECOND / "keyed-freeform.ledger", cli.ledger)
    assert cli("import", SECOND / "part.jsonl.gz")["receipt"] == cli("verify")["receipt"]


@pytest.mark.parametrize("proof", frozen("*.proof.json"), ids=named)
def test_a_frozen_proof_verifies(cli, proof):
    assert cli("verify", proof)["kind"] == "proof"


@pytest.mark.parametrize("fork", frozen("fork.json"), ids=named)
def test_a_frozen_fork_file_shows_its_fork(cli, fork):
    assert cli.fails(1, "verify", fork)["code"] == "forked"


def test_a_frozen_seat_and_its_evidence_check_her_draws(cli):
    cli.key = SECOND / "test-seat.txt"
    [found] = cli("verify --strict", SECOND / "phone.jsonl")["players"]
    assert len(found["checked"]) == 2
    assert cli("verify", SECOND / "evidence.json")["grades"]["joint"] == 2


def test_a_frozen_locked_key_opens(gm, monkeypatch):
    monkeypatch.setenv("FAIRDEAL_PASSPHRASE", PASSPHRASE)
    assert gm("key show --key", SECOND / "test-locked-key.pem")["key"] == gm("key show")["key"]
