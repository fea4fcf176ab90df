"""What the table sends a GM's console, and who else gets none of it."""

import json
from base64 import b64encode

import pytest

from ledger.hosting.warm import WarmLog
from projections import console
from tests.support import FIXTURES, Cli
from tests.support.phones import Denied, running_table


def campaign(folder, *lines, rules="falkenstein"):
    host = Cli(folder)
    host("init Ball --rules", rules)
    script(host, lines)
    return host


def script(host, lines):
    host("run -", stdin="\n".join(lines))


NIGHT = [
    "character add Ada Charm=Exceptional",
    "character add Bob",
    "session open",
    "cut otter",
    "deal",
]


def of_kind(picture, kind):
    return {name: part for name, part in picture["parts"].items() if name.startswith(kind)}


def upload(data, **more):
    return {"name": "roster.csv", "file": b64encode(data).decode(), **more}


def test_secrets_are_sent_only_when_asked_for(tmp_path):
    private = "challenge Ada Charm --difficulty 7431 --stand --private --purpose poison"
    host = campaign(tmp_path, *NIGHT, private)
    with running_table(host) as table:
        gm = table.console()
        shown = gm.call("console", secrets=True)
        hidden = gm.call("console")
        hidden_again = gm.call("console", have=shown["tag"])
        [item] = of_kind(shown, "waiting").values()
        host("reveal --difficulty", item["entry"])
        assert "against 7431" in json.dumps(gm.call("console", have=hidden["tag"]))
    ada = shown["parts"]["character 1"]
    assert ada["hand"] == host("show hands --gm")["hands"]["Ada"]
    assert ada["game"]["ranks"]["Charm"] == 15
    assert item["kind"] == "ruling"
    for picture in (hidden, hidden_again):
        ada = picture["parts"]["character 1"]
        assert (ada["hand"], ada["game"]["ranks"]) == ([None] * 4, None)
        assert not of_kind(picture, "waiting")
        assert picture["parts"]["table"]["sealed_results"] == 1
    for secret in ("against 7431", "poison", "fumble", "Charm Exceptional"):
        assert secret in json.dumps(shown)
        assert secret not in json.dumps([hidden, hidden_again])


def test_only_a_gm_is_served_and_only_the_host_sets_up(tmp_path):
    host = campaign(tmp_path, *NIGHT)
    with running_table(host) as table:
        own, ada = table.console(), table.phone("Ada")
        other = table.enter(own.call("invite", role="gm", name="Gus")["invites"][0]["url"])
        hosts, gus = sorted(own.call("console")["parts"]["room"]["gms"], key=lambda s: s["name"])[
            ::-1
        ]

        def denied(phone, route, **body):
            with pytest.raises(Denied) as caught:
                phone.call(route, **body)
            return caught.value.status

        size = own.call("console")["parts"]["table"]["size"]
        assert denied(ada, "console") == denied(ada, "console", secrets=True) == 403
        for phone in (ada, other):
            assert denied(phone, "roster", **upload(b"Name\nEve\n", log=True)) == 403
            assert denied(phone, "dismiss", fingerprint=hosts["fingerprint"]) == 403
        assert denied(own, "dismiss", fingerprint=hosts["fingerprint"]) == 403
        assert denied(own, "dismiss", fingerprint="Ada") == 409
        seen = other.call("console", secrets=True)["parts"]
        assert (seen["room"]["hosts"], seen["table"]["size"]) == (False, size)
        own.call("dismiss", fingerprint=gus["fingerprint"])
        assert denied(other, "console") == 403


def test_a_roster_is_previewed_as_the_command_does_and_taken_whole(tmp_path):
    host = campaign(tmp_path, "character add Ghost --npc")
    path = FIXTURES / "roster-excel-de.csv"
    told = host("character import --dry-run --gm", path)
    with running_table(host) as table:
        gm = table.console()
        shown = gm.call("roster", **upload(path.read_bytes(), secrets=True))
        assert shown["changes"] == [change["text"] for change in told["changes"]]
        assert shown["warnings"] == told["warnings"] != []
        assert "Great" not in json.dumps(gm.call("roster", **upload(path.read_bytes())))
        faulty = gm.call("roster", **upload(b"Name,Charm\nEve,Good\nFay,Splendid\n", log=True))
        assert [fault[:5] for fault in faulty["faults"]] == ["row 3"]
        for bad in (upload(b"\0\1\2"), upload(b"PK\3\4"), upload(b"x", encoding="rot13")):
            with pytest.raises(Denied) as caught:
                gm.call("roster", **bad)
            assert caught.value.status == 409
        assert len(host("show sheets")["sheets"]) == 1
        gm.call("roster", **upload(path.read_bytes(), log=True))
    assert [sheet["name"] for sheet in host("show sheets")["sheets"]][1:] == told["added"]


def test_an_entry_sends_only_what_it_changed(tmp_path):
    host = campaign(tmp_path, f"character import {FIXTURES / 'roster.csv'}", *NIGHT[2:])
    with running_table(host) as table:
        gm = table.console()
        first = gm.call("console", secrets=True)
        assert len(of_kind(first, "character")) == 25
        seq = host("contest zoe Stealth --play best --against Rupert --resist Charm")["entry"]
        news = gm.call("console", secrets=True, have=first["tag"], wait=True)
        assert gm.line.received < 10_000
        changed = {"table", "character 1", f"entry {seq}", f"waiting {seq} answer"}
        assert (set(news["parts"]), news["gone"]) == (changed, [f"entry {seq - console.PAGE}"])
        whole = gm.call("console", secrets=True, have="forgotten", wait=True)
        assert whole["whole"] and whole["tag"] == news["tag"]
        earlier = gm.call("console", before=5)
        assert list(of_kind(earlier, "entry")) == [f"entry {n}" for n in range(5)]


def test_a_picture_reads_no_more_of_a_longer_log(tmp_path, monkeypatch):
    """Private results pile up unruled, and each has to be opened to tell if it needs a ruling."""
    monkeypatch.setattr(console, "LOOKS", 6)
    monkeypatch.setattr(console, "RULINGS", 2)
    monkeypatch.setattr(console, "PAGE", 4)
    read, event = set(), WarmLog.event
    monkeypatch.setattr(WarmLog, "event", lambda log, seq: read.add(seq) or event(log, seq))
    success, fumble = (f"challenge Bob Charm --difficulty {n} --stand --private" for n in (5, 99))
    host = campaign(tmp_path, *NIGHT[:2])
    counts = []
    for _ in range(2):
        script(host, [success] * 15)
        with running_table(host) as table:
            gm = table.console()
            gm.call("console")
            read.clear()
            now = gm.call("console", secrets=True)["parts"]["table"]
            counts.append(len(read))
            assert now["older_results"] is not None
    assert counts[0] == counts[1] < 15
    script(host, [fumble] * 3)
    last = host("log --type challenge")["entries"][-1]["entry"]
    with running_table(host) as table:
        picture = table.console().call("console", secrets=True)
    assert [item["entry"] for item in of_kind(picture, "waiting").values()] == [last, last - 1]
    assert picture["parts"]["table"]["older_results"] == last - 2
