"""Five people with their own processes, folders and keys, checked by both verifiers."""

import pytest

from tests.support import Process, serving
from tests.support.club import SHEETS


@pytest.mark.soak
@pytest.mark.parametrize("rules", ["dicepool", "falkenstein"])
def test_a_host_a_second_gm_and_three_players_by_file_and_by_server(tmp_path, rules, request):
    names = ["Ada", "Bram", "Cleo"]
    host, gm, *players = (Process(tmp_path / name) for name in ["host", "gm", *names])
    export = tmp_path / "log.jsonl"

    def by_post(person, line):
        host("export", export)
        person("import", export)
        person(line, "--out", "request.txt")
        return host("accept", person.folder / "request.txt")

    host(f"init Club --rules {rules}")
    script = [f"character add {name} {SHEETS[rules]}" for name in names]
    host("run -", stdin="\n".join([*script, "session open"]))
    by_post(gm, "join --role gm")
    for name, player in zip(names, players, strict=True):
        by_post(player, f"join {name}")
    own = "roll {} Perception" if rules == "dicepool" else "draw {} --hidden"
    assert by_post(players[0], own.format("Ada"))["grade"] == "joint"
    with serving(host) as url:
        gm("sync", url)
        for line in ["deal"] if rules == "falkenstein" else [f"roll {n} Ride" for n in names]:
            gm(line)
        for name, player in zip(names, players, strict=True):
            assert "[joint]" in player.text("sync", url, stdin="y\n")
            assert player(own.format(name))["grade"] == "joint"
        host("character add Guard --npc")
        for person in (gm, *players):
            assert person("sync")["receipt"] == host("receipt")["receipt"]
    host("export", export)
    verdict = Process(tmp_path / "stranger")("verify", export)
    assert verdict["grades"] == {"joint": 7, "cut": 0, "dealer": 0, "reported": 0}
    if rules == "falkenstein":
        truth = gm("show hands --gm")["hands"]
        for name, player in zip(names, players, strict=True):
            others = {other: [None] * 4 for other in names}
            assert player("show hands --gm")["hands"] == others | {name: truth[name]}
            drawn = player("log --gm --type card.drawn")["entries"]
            assert {e["fields"]["name"] for e in drawn if e["fields"]["card"]} == {name}
    in_browser = request.getfixturevalue("verifier").verify(export.read_bytes())
    assert (in_browser["ok"], in_browser["grades"]) == (True, verdict["grades"])
