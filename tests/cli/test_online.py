"""Play through a real server on loopback."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from cli.web.server.door import RateLimit
from ledger import limits
from tests.support import Cli, Process, serving
from tests.support.club import Club

fetch = build_opener(ProxyHandler({})).open


def status(url, body=None):
    try:
        with fetch(url, body) as response:
            return response.status
    except HTTPError as error:
        error.close()
        return error.code


@pytest.fixture
def club(tmp_path):
    return Club.ready(tmp_path, "dicepool")


def test_the_server_keeps_to_its_token_and_its_limits(club):
    with serving(club.host) as url:
        token = url.split("/")[-2]
        assert url.startswith("http://127.0.0.1:")
        assert len(token) >= 32
        assert token.encode() not in club.host.ledger.read_bytes()
        assert status(url.replace(token, "0" * len(token)) + "entries") == 404
        assert status(url + "entries?from=-1") == 400
        assert status(url + "requests", b"hello") == 400
        assert status(url + "requests", b" " * (limits.SERVED_BYTES + 1)) == 413
        assert fetch(url + "entries").read() == club.export().read_bytes()
    with serving(club.host) as again, serving(club.host, "--port", "0", "--new-url") as renewed:
        assert (token in again, token in renewed) == (True, False)


def test_the_rate_limit_refills_and_is_for_each_client():
    now = 0.0
    rate = RateLimit(lambda: now)
    assert sum(rate.allows("a") for _ in range(10_000)) == limits.SERVED_BURST
    assert rate.allows("b")
    now += 1
    assert sum(rate.allows("a") for _ in range(10_000)) == limits.SERVED_RATE


def test_the_server_gives_no_seats(club):
    post = club.post(Cli(club.folder / "someone"), "join --role gm")
    with serving(club.host) as url:
        [answer] = json.load(fetch(url + "requests", post.encode()))["answers"]
    assert answer["error"]["code"] == "no-seats-here"


def test_the_page_is_public_and_kept_current(club):
    club.host("roll Guard Ride --blind")
    club.host("rule last", "A secret ruling")
    with serving(club.host, "--port", "0", "--gm") as url:
        assert b"A secret ruling" not in fetch(url).read()
        entry = club.host("roll Guard Ride --purpose", "while serving")["entry"]
        assert json.load(fetch(url + "head"))["size"] == entry + 1
        assert b"while serving" in fetch(url).read()


def test_sync_makes_a_copy_and_gives_no_link_unasked(club):
    club.host("roll Ada Ride")
    with serving(club.host) as url:
        watcher = Cli(club.folder / "watcher")
        assert watcher.fails(1, "sync", url, "--receipt", "2-" + "0" * 32)["code"] == "rewritten"
        assert watcher("sync", url)["entries"] == len(club.entries())
        for stdin in ("", "n\n"):
            assert "fairdeal approve" in club["Ada"].text("sync", url, stdin=stdin)
        assert len(club["Ada"]("sync")["approvals"]) == 1
        assert club.host("verify")["grades"]["joint"] == 0
        assert club["Ada"]("sync --yes")["answers"][0]["grade"] == "joint"


def test_a_copy_made_by_sync_renews_its_lane_by_itself(club):
    club["Ada"].ledger.unlink()
    with serving(club.host) as url:
        club["Ada"]("sync", url)
        assert club["Ada"]("roll Ada Ride")["grade"] == "joint"


def test_a_refusal_comes_back_as_exit_3(club):
    with serving(club.host) as url:
        club["Ada"]("sync", url)
        club["Ada"]("roll Ada Ride --out request.txt")
        club.host("harm Ada --health 1")
        assert club["Ada"].fails(3, "roll Ada Ride")["code"] == "stakes-changed"
        assert club["Ada"]("roll Ada Ride")["pool"] == 1


@pytest.mark.parametrize(("rolls", "code"), [(0, "rewound"), (1, "forked"), (3, "forked")])
def test_sync_reports_a_rewound_or_forked_log(club, rolls, code):
    backup = club.host.ledger.read_bytes()
    club.send(club["Ada"], "roll Ada Ride")
    club.host.ledger.write_bytes(backup)
    for _ in range(rolls):
        club.host("roll Guard Ride")
    with serving(club.host) as url:
        assert club["Ada"].fails(1, "sync", url)["code"] == code
    saved = [club["Bram"].fails(1, "verify", f)["code"] for f in club["Ada"].folder.glob("fork-*")]
    assert saved == [code] * bool(rolls)


def patched(target, replacement):
    """The command, with one function wrapped. `real` is the original."""
    module, _, name = target.partition(":")
    code = (
        f"import os, {module} as m, cli.main\nreal = m.{name}\n"
        f"m.{name} = lambda *a, **k: {replacement}\ncli.main.main()"
    )
    return [sys.executable, "-c", code]


def test_a_server_that_drops_a_request_is_an_alarm(club):
    with serving(club.host, launcher=patched("cli.web.server.serving:read_post", "[]")) as url:
        club["Ada"]("sync", url)
        assert club["Ada"].fails(1, "roll Ada Ride")["code"] == "request-unanswered"
        assert club["Ada"].fails(1, "sync")["code"] == "request-unanswered"


BEFORE, AFTER = "os._exit(9)", "(real(*a, **k), os._exit(9))"


@pytest.mark.parametrize(
    ("target", "death"),
    [
        ("ledger.store.outbox:Outbox.add", BEFORE),
        ("ledger.store.outbox:Outbox.add", AFTER),
        ("ledger.remote.http:Server.send", AFTER),
        ("ledger.remote.importing:save", BEFORE),
        ("ledger.remote.importing:save", AFTER),
        ("ledger.store.outbox:Outbox.settle", BEFORE),
    ],
)
def test_killing_the_player_and_retrying_gives_one_result(club, target, death):
    ada = Process(club["Ada"].folder)
    with serving(club.host) as url:
        club["Ada"]("sync", url)
        assert ada.run("roll Ada Ride", launcher=patched(target, death)).code == 9
        result = club["Ada"]("roll Ada Ride")
    [outcome] = club.host("show outcomes")["outcomes"]
    assert (outcome["dice"], outcome["grade"]) == (result["dice"], "joint")


@pytest.mark.parametrize(
    ("target", "death"),
    [
        ("cli.web.server.serving:read_post", BEFORE),
        ("ledger.play.transaction:save", BEFORE),
        ("ledger.play.transaction:save", AFTER),
    ],
)
def test_killing_the_host_and_retrying_gives_one_result(club, target, death):
    with serving(club.host, launcher=patched(target, death)) as url:
        club["Ada"]("sync", url)
        error = club["Ada"].fails(2, "roll Ada Ride")
        assert (error["code"], error["written"]) == ("server-unreachable", True)
    with serving(club.host) as url, pytest.MonkeyPatch.context() as patch:
        # Stands for the same port, which another test might take in between.
        patch.setattr("ledger.remote.copy.Copy.server", url)
        result = club["Ada"]("roll Ada Ride")
    [outcome] = club.host("show outcomes")["outcomes"]
    assert outcome["dice"] == result["dice"]


@pytest.mark.parametrize("clients", [4, pytest.param(40, marks=pytest.mark.soak)])
def test_clients_drawing_at_once_lose_and_double_nothing(tmp_path, clients):
    names = [f"P{n}" for n in range(clients)]
    club = Club(tmp_path, "falkenstein", names, seated=False)
    people = [Cli(tmp_path / name) for name in names]
    club.accept("".join(club.post(p, f"join {n}") for p, n in zip(people, names, strict=True)))
    with serving(club.host) as url:
        for person in people:
            person("sync", url)
        with ThreadPoolExecutor(len(people)) as pool:
            drawn = list(pool.map(lambda p, n: Process(p.folder)(f"draw {n}"), people, names))
    logged = club.host("log --type card.drawn")["entries"]
    assert {e["entry"]: e["fields"]["card"] for e in logged} == {
        d["entry"]: d["card"] for d in drawn
    }
    assert len({d["card"] for d in drawn}) == clients
    assert club.host("verify")["refused"] == {}


def test_approving_means_the_draw_that_the_player_has_seen(club):
    with serving(club.host) as url:
        club.host("roll Ada Perception --purpose seen")
        club["Ada"]("sync", url)
        club.host("roll Ada Ride --purpose unseen")
        assert club["Ada"]("approve last")["purpose"] == "seen"
        club["Ada"]("approve last")
        club.host("roll Ada Ride --purpose unseen")
        for again in ("approve last", "approve last", "approve last --out -"):
            assert club["Ada"].fails(3, again)["code"] == "not-seen"
        changed = club.host("character set Ada Perception=1")["text"]
        told = club["Ada"].run("roll Ada Ride").err
        assert changed in told and "(“unseen”), with two dice" in told
        club.host("harm Ada --health 1")
        for again in ("approve last", "approve last"):
            assert club["Ada"].fails(3, again)["code"] == "stakes-changed"
        club["Ada"]("sync")
        assert club["Ada"]("approve last")["pool"] == 1


def test_an_alarm_is_not_lost_with_a_move_that_fails(club):
    with serving(club.host) as url:
        club["Ada"]("sync", url)
        club["Ada"]("roll Ada Ride --out -")
        club.host("dismiss Ada")
        assert club["Ada"].fails(1, "willpower spend Ada")["code"] == "request-lost"


def test_a_move_that_finds_no_server_says_that_it_was_not_made(club):
    with serving(club.host) as url:
        club["Ada"]("sync", url)
    assert "not made: give it again" in club["Ada"].fails(2, "roll Ada Ride")["message"]
    assert club.update(club["Ada"])["unanswered"] == []
