"""`table`, `invite`, `publish`, `app` and `demo --table`, as the host types them."""

import re
import stat
from html import unescape

import pytest

from cli.web.table import address
from cli.web.table.address import Wanted, settle
from tests.support import seeded_key, seeded_ledger
from tests.support.phones import Denied, fields_of, running_table, table_process


@pytest.fixture
def manor(cli):
    cli("init Manor --rules dicepool")
    cli("character add", "Ada <b>Bold</b>", "Ride=2")
    cli("character add Ghost --npc")
    cli("session open")
    return cli


def test_a_killed_table_comes_back_at_its_address_with_its_certificate_and_seats(manor):
    with table_process(manor) as first:
        ada = first.phone("Ada")
        [step] = ada.prepare("Roll", name="Ada", traits=["Ride"])
        request = ada.signed(step)
        answers, certificate = ada.send([request]), first.certificate.read_bytes()
    assert step["odds"]["pool"] == step["stakes"]["dice"] == 2
    assert stat.S_IMODE(first.certificate.stat().st_mode) == 0o600
    with table_process(manor, "--open") as second:
        assert (second.url, second.certificate.read_bytes()) == (first.url, certificate)
        assert ada.send([request]) == answers
        with pytest.raises(Denied, match="invitation-used"):
            second.enter(first.gm_url)
        assert second.console().seated
    assert manor("verify")["grades"]["joint"] == 1


def test_the_demo_hosts_a_game_that_is_ready_to_deal(cli):
    with table_process(cli, command="demo --table") as table:
        phones = [*map(table.enter, table.printed["invites"].values())]
        table.console().play("Deal")
        assert [phone.follow()[-1]["type"] for phone in phones] == ["draw.asked"] * 3
    assert cli.fails(2, "demo --port 0")["code"] == "usage"


def settled(last=None, **wanted):
    settings, listener = settle(Wanted(**{"port": 0, **wanted}), last)
    listener.close()
    return settings


def test_settings_hold_until_others_are_given(monkeypatch):
    monkeypatch.setattr(address, "own_addresses", lambda: ["127.0.0.2"])
    room = settled(discreet=True)
    assert room.url == f"https://127.0.0.2:{room.port}/"
    assert settled(room, port=None) == room
    far = settled(room, url=" https://table.example/night", app="https://pages.example")
    assert (far.host, far.url, far.proxied) == ("127.0.0.1", "https://table.example/night/", True)
    assert settled(far, port=None) == far
    near = settled(far, host="127.0.0.3", app="")
    assert (near.proxied, near.app, near.discreet) == (False, "", True)
    assert settled(near).host == "127.0.0.3"


def test_a_table_that_had_no_network_takes_one_that_has_come(monkeypatch):
    monkeypatch.setattr(address, "own_addresses", list)
    alone = settled()
    monkeypatch.setattr(address, "own_addresses", lambda: ["127.0.0.2"])
    assert (alone.host, settled(alone).host) == ("127.0.0.1", "127.0.0.2")


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("--url http://table.example", "bad-url"),
        ("--url https://me:secret@table.example", "bad-url"),
        ("--url https://table.example:x", "bad-url"),
        ("--host 127.0.0.1 --app pages.example", "bad-url"),
        ("--host 0.0.0.0", "usage"),
    ],
)
def test_an_address_that_no_phone_could_use_is_refused(manor, options, code):
    assert manor.fails(2, f"table {options}")["code"] == code


def test_a_campaign_of_version_1_is_told_to_upgrade(cli):
    cli.key.write_bytes(seeded_key(0).to_pem())
    seeded_ledger(cli.ledger, "dicepool", version=1).close()
    assert "fairdeal upgrade" in cli.fails(3, "table --host 127.0.0.1 --port 0")["message"]


def test_what_invite_refuses(manor):
    assert manor.fails(2, "invite Ada")["code"] == "no-table"
    with running_table(manor):
        assert manor.fails(3, "invite Ghost")["code"] == "not-a-player"
        for line in ("invite", "invite Ada --all", "invite --all --role gm"):
            assert manor.fails(2, line)["code"] == "usage"


def test_printed_cards_hold_working_links_and_names_as_text(manor):
    with running_table(manor) as table:
        manor("invite --all --out cards.html")
        page = (manor.folder / "cards.html").read_text()
        [url] = map(unescape, re.findall('href="(.*?)"', page))
        assert set(fields_of(url)) == {"campaign", "secret"} and table.enter(url).seated
    assert "&lt;b&gt;Bold" in page and "<b>" not in page
    assert stat.S_IMODE((manor.folder / "cards.html").stat().st_mode) == 0o600


def test_app_writes_the_files_that_the_table_serves(manor):
    files = manor("app --out site")["files"]
    assert {"index.html", "gm.html", "checker.js"} <= set(files)
    with running_table(manor) as table:
        line = table.line()
        for name in files:
            path, written = "/" + name.removesuffix("index.html"), (manor.folder / "site" / name)
            response, served = line.fetch("GET", path, headers={"Accept-Encoding": "gzip"})
            assert "default-src 'none'" in response.getheader("Content-Security-Policy")
            policy = rb'\n<meta http-equiv="Content-Security-Policy" [^>]*connect-src https:">'
            assert re.subn(policy, b"", written.read_bytes()) == (served, name.endswith(".html"))
        again = {"If-None-Match": response.getheader("ETag")}
        assert line.fetch("GET", path, headers=again)[0].status == 304


def test_a_malformed_call_is_told_so(manor):
    with running_table(manor) as table:
        ada = table.phone("Ada")
        for route, body, status in (
            ("slice", {"head": 3}, 400),
            ("requests", {"requests": [{}]}, 400),
            ("prepare", {"move": "Nothing"}, 409),
            ("prepare", {"move": "Roll", "args": {"name": 1}}, 409),
            ("prepare", {"move": "Roll", "args": {"name": "Ada", "dice": 1, "once": "x"}}, 409),
            ("prepare", {"move": "Roll", "args": {"name": "Ada", "dice": 10**30}}, 409),
            ("prepare", {"move": "Roll", "args": {"name": "Ada"}}, 409),
            ("history", {"head": ada.head, "before": "x"}, 400),
            ("slice", {"padding": "x" * 2**20}, 413),
        ):
            with pytest.raises(Denied) as raised:
                ada.call(route, **body)
            assert raised.value.status == status, body
        assert table.told == []
