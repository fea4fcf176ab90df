"""Real processes that write at once, or die while writing."""

import json
import signal
from pathlib import Path

import pytest

from ledger import Ledger, verify
from projections import View
from tests.support.databases import play_evening
from tests.support.writers import processes, race, write_until_killed


def rolls_in(location):
    with Ledger.open(location) as ledger:
        return {entry.entry: entry.fields for entry in View(ledger).history(type="dice")}


def test_eight_racing_writers_all_succeed(home, host):
    play_evening(home.location, rolls=0)
    done = race(host.folder, [[f"roll Ann --dice 20 --ledger '{home.location}'"] * 6] * 8)
    assert [ran.code for ran in done] == [0] * 48
    results = [json.loads(ran.out) for ran in done]
    assert sorted(result["entry"] for result in results) == list(range(3, 51))
    logged = rolls_in(home.location)
    assert all(logged[result["entry"]]["dice"] == result["dice"] for result in results)
    assert len({tuple(result["dice"]) for result in results}) == 48
    verdict = verify(home.location, receipts=[result["receipt"] for result in results])
    assert (verdict.ok, verdict.entries) == (True, 51)


def test_racing_retries_of_one_command_act_once(home, host):
    play_evening(home.location, rolls=0)
    done = race(host.folder, [[f"roll Ann --dice 20 --once t --ledger '{home.location}'"]] * 8)
    assert [ran.code for ran in done] == [0] * 8
    assert len({ran.out for ran in done}) == 1
    assert verify(home.location).entries == 4


def test_one_of_several_racing_inits_gets_the_file(host):
    done = race(host.folder, [[f"init T{n} --rules dicepool"] for n in range(8)])
    [won] = [json.loads(ran.out) for ran in done if ran.code == 0]
    lost = [json.loads(ran.out)["error"]["code"] for ran in done if ran.code]
    assert lost == ["would-overwrite"] * 7
    assert host("verify")["campaign"] == won["campaign"]
    assert sorted(path.name for path in host.folder.iterdir()) == ["campaign.ledger", "key.pem"]


def test_racing_inits_on_an_empty_server_all_succeed_and_share_a_new_key(postgres, cli):
    done = race(cli.folder, [[f"init T --rules dicepool --ledger '{postgres.location}'"]] * 8)
    assert [ran.code for ran in done] == [0] * 8
    made = [json.loads(ran.out) for ran in done]
    assert len({result["host"] for result in made}) == 1
    listed = cli("campaigns --ledger", postgres.location)["campaigns"]
    assert sorted(c["campaign"] for c in listed) == sorted(m["campaign"] for m in made)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer that kills")
@pytest.mark.parametrize("place", ["file_home", "postgres"])
@pytest.mark.parametrize("kills", [5, pytest.param(200, marks=pytest.mark.soak)])
def test_kills_while_writing_lose_nothing(request, host, place, kills):
    location = request.getfixturevalue(place).location
    play_evening(location, rolls=0)
    script, printed = host.folder / "script.txt", host.folder / "printed"
    script.write_text("roll Ann --dice 1\nroll Ann --dice 2\nroll Ann --dice 3\n")
    args = ["--ledger", location, "--key", str(host.key), "--json", "run", str(script)]
    inside, commands = 0, []
    for seed in range(kills):
        writer = processes().Process(target=write_until_killed, args=(args, printed, seed))
        writer.start()
        writer.join()
        assert writer.exitcode == -signal.SIGALRM
        inside += place == "file_home" and Path(f"{location}-journal").exists()
        *whole, _ = printed.read_text().split("\n")  # The kill may have cut the last line short.
        assert whole
        commands += map(json.loads, whole)

    if place == "file_home" and kills > 100:  # A handful may all miss.
        assert inside > kills // 10, "too few kills met an open transaction"
    logged = rolls_in(location)
    for result in (result for command in commands for result in command["results"]):
        assert logged[result["entry"]]["dice"] == result["dice"]
    pools = [len(fields["dice"]) for fields in logged.values()]
    assert pools == [1, 2, 3] * (len(pools) // 3)
    assert verify(location, receipts=[command["receipt"] for command in commands]).ok
