"""What only a database server has: logins, connections, and several campaigns."""

import logging
import socket
import subprocess
import sys
from urllib.parse import quote

import psycopg
import pytest

from ledger import Ledger, Unreadable, verify
from ledger.store.postgres import PostgresDatabase
from ledger.store.urls import hide_passwords
from tests.support import FAIRDEAL
from tests.support.databases import KEY, PASSWORD, ROLL, play_evening

OTHERS = (
    "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity "
    "WHERE datname = current_database() AND application_name = 'fairdeal'"
)


@pytest.fixture
def closed():
    """An address where nothing listens, held so that no other test's server gets it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


def test_campaigns_are_listed_and_chosen(postgres, cli, monkeypatch):
    monkeypatch.setenv("FAIRDEAL_LEDGER", postgres.location)
    ball = cli("init Ball --rules falkenstein")["campaign"]
    cli("character add Zoë")
    heist = cli("init Heist --rules dicepool")["campaign"]
    listed = {c["campaign"]: (c["title"], c["entries"]) for c in cli("campaigns")["campaigns"]}
    assert listed == {ball: ("Ball", 2), heist: ("Heist", 1)}
    for choice in ("", "--campaign xyz"):
        assert cli.fails(2, f"receipt {choice}")["code"] == "which-campaign"
    cli("character add Konrad --campaign", heist[:12].upper())
    for campaign, name in ((ball, "Zoë"), (heist, "Konrad")):
        assert cli("show sheets --campaign", campaign)["sheets"][0]["name"] == name
        assert cli("verify --campaign", campaign)["entries"] == 2


def test_reading_an_empty_database_creates_nothing(postgres, host):
    assert host("campaigns --ledger", postgres.location) == {"campaigns": []}
    for line in ("log", "verify", "receipt", "session open", "recover --out x.ledger"):
        assert host.fails(2, line, "--ledger", postgres.location)["code"] == "no-ledger"
    made = "SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace"
    assert postgres.sql(made) == []


@pytest.mark.parametrize(
    "statement",
    [
        "TRUNCATE {events}",
        "INSERT INTO {events} SELECT * FROM {events} "
        "ON CONFLICT (originator_id, originator_version) DO UPDATE SET topic = 'other'",
    ],
)
def test_truncate_and_upsert_are_refused(postgres, statement):
    play_evening(postgres.location)
    with pytest.raises(psycopg.Error, match="append-only"):
        postgres.sql(statement)


def test_every_way_to_log_in(postgres_server, postgres, tmp_path, monkeypatch):
    play_evening(postgres.location)
    port, name, encoded = postgres_server.port, postgres.name, quote(PASSWORD, safe="")
    bare = postgres_server.url(name, password=None)
    folder = quote(str(postgres_server.folder), safe="")
    for url in (
        f"{postgres.location}?sslmode=disable&application_name=bot",
        postgres.location.replace("postgresql:", "POSTGRES:"),
        f"{bare}?password={encoded}",
        f"postgresql://gm:{encoded}@{folder}:{port}/{name}",
        f"postgresql:///{name}?host={folder}&port={port}&user=gm&password={encoded}",
    ):
        assert verify(url).entries == 13
    with pytest.raises(Unreadable, match="SSL"):
        verify(f"{postgres.location}?sslmode=require")
    with monkeypatch.context() as patch:
        patch.setenv("PGPASSWORD", PASSWORD)
        assert verify(bare).ok
    passfile = tmp_path / "pgpass"
    passfile.write_text("*:*:*:gm:" + PASSWORD.replace(":", r"\:"), "utf-8")
    passfile.chmod(0o600)
    monkeypatch.setenv("PGPASSFILE", str(passfile))
    assert verify(bare).ok


def test_a_user_needs_only_select_and_insert(postgres_server, postgres, cli):
    play_evening(postgres.location)
    user = "guest"
    postgres.sql(f"CREATE USER {user} PASSWORD 'hunter2'")
    postgres.sql(f"GRANT SELECT ON {{events}}, {{snapshots}} TO {user}")
    url = postgres_server.url(postgres.name, "hunter2", user)
    assert cli("verify", url)["ok"]
    refusal = cli.fails(2, "init Ball --rules falkenstein --ledger", url)
    assert "permission denied" in refusal["message"]
    postgres.sql(f"GRANT INSERT ON {{events}}, {{snapshots}} TO {user}")
    assert cli("init Ball --rules falkenstein --ledger", url)["entry"] == 0


def test_a_read_only_server_can_be_read(postgres, host):
    play_evening(postgres.location)
    url = f"{postgres.location}?options=-cdefault_transaction_read_only%3Don"
    assert host.fails(2, "roll Ann --dice 2 --ledger", url)["code"] == "read-only"
    assert host("verify", url)["entries"] == 13


@pytest.mark.parametrize(
    ("url", "code"),
    [
        ("postgresql://gm:hunter2@{server}/postgres", "login-failed"),
        ("postgresql://gm@{server}/postgres", "login-failed"),
        ("postgresql://gm@{server}/postgres?password=hunter2", "login-failed"),
        ("postgresql://gm:{right}@{server}/absent", "no-connection"),
        ("postgresql://gm:hunter2@{closed}/club", "no-connection"),
        ("postgresql://gm:a@hunter2@{closed}/club", "bad-url"),
        ("postgresql://gm:a/hunter2@{closed}/club", "bad-url"),
        ("postgresql://gm:%hunter2@{closed}/club", "bad-url"),
        ("postgresql://gm:hunter2%ff@{closed}/club", "bad-url"),
        ("postgresql://127.0.0.1:hunter2/club", "bad-url"),
        ("postgresql://{closed}/club?password=a&hunter2", "bad-url"),
        ("postgresql+psycopg://gm:hunter2@{closed}/club", "bad-url"),
        ("postgresql:/gm:hunter2@{closed}/club", "bad-url"),
        ("host=127.0.0.1 password=hunter2", "bad-url"),
    ],
)
def test_a_failed_connection_is_explained_without_the_password(
    postgres_server, host, caplog, closed, url, code
):
    caplog.set_level(logging.DEBUG, "psycopg")
    url = url.format(
        server=f"127.0.0.1:{postgres_server.port}",
        closed=closed,
        right=quote(PASSWORD, safe=""),
    )
    for line in ("log", "init Ball --rules dicepool", "recover --out x.ledger"):
        error = host.fails(2, line, "--ledger", url)
        assert error["code"] == code
        assert "hunter2" not in error["message"] + caplog.text


def test_a_whole_process_prints_only_the_message(postgres_server):
    url = postgres_server.url("postgres", "hunter2")
    ran = subprocess.run([*FAIRDEAL, "log", "--ledger", url], capture_output=True)
    assert (ran.returncode, ran.stdout, ran.stderr.count(b"\n")) == (2, b"", 1)
    assert b"password authentication failed" in ran.stderr
    assert b"hunter2" not in ran.stderr


@pytest.mark.parametrize(
    "line",
    [
        "{}",
        "log {}",
        "log --leger={}",
        "export {}",
        "run {}",
        "log --session {}",
        "log --key {} --gm",
    ],
)
def test_a_misplaced_url_is_not_echoed(host, closed, line):
    play_evening(host.ledger)
    ran = host.run(line.format(f"postgresql://gm:hunter2@{closed}/club"))
    assert ran.code == 2
    assert "hunter2" not in ran.out + ran.err


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Got (postgresql://gm:a@b c/d@host/db).", "Got (postgresql://gm:***@host/db)."),
        ("postgres:/gm:pw@host", "postgres:/gm:***@host"),
        ("postgresql://host?sslpassword=a&b", "postgresql://host?sslpassword=***"),
        ("host=a password='b c' port=1", "host=a password=*** port=1"),
        ("postgresql://gm@localhost:5432/club", "postgresql://gm@localhost:5432/club"),
    ],
)
def test_passwords_are_hidden_in_any_text(text, shown):
    assert hide_passwords(text) == shown


def test_a_silent_server_is_given_up(cli):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgresql://gm@127.0.0.1:{silent.getsockname()[1]}/club?connect_timeout=2"
        error = cli.fails(2, "log --ledger", url)
    assert error["code"] == "no-connection"
    assert "timeout" in error["message"]


def test_a_missing_extra_is_named(cli, closed, monkeypatch):
    for name in ("ledger.store.postgres", "ledger.store.connection", "eventsourcing.postgres"):
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    error = cli.fails(2, "log --ledger", f"postgresql://{closed}/club")
    assert error["code"] == "missing-extra"
    assert "[postgres]" in error["message"]


def test_a_connection_lost_while_idle_is_made_again(postgres):
    play_evening(postgres.location)
    with Ledger.open(postgres.location, KEY) as ledger:
        assert (True,) in postgres.sql(OTHERS)
        assert ledger.play(ROLL).entry == 13


def test_a_connection_lost_while_writing_is_reported_and_not_retried(postgres, monkeypatch):
    play_evening(postgres.location)
    save = PostgresDatabase.save

    def cut_first(*values):
        postgres.sql(OTHERS)
        save(*values)

    with Ledger.open(postgres.location, KEY) as ledger:
        with monkeypatch.context() as patch, pytest.raises(Unreadable) as caught:
            patch.setattr(PostgresDatabase, "save", cut_first)
            ledger.play(ROLL)
        assert (caught.value.code, caught.value.written) == ("connection-lost", True)
        assert caught.value.message.startswith("#13 may be logged.")
        assert ledger.play(ROLL).entry == 13
    assert verify(postgres.location).ok
