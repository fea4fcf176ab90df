"""Homes for ledgers: a file, or a database on a PostgreSQL server that the tests start and stop."""

import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest

from ledger import moves
from tests.support import seeded_key, seeded_ledger

PASSWORD = "hunter2@open/sesame?%: ü"
KEY = seeded_key(0)
ROLL = moves.Roll("Ann", dice=3)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as reserved:
        return reserved.getsockname()[1]


def _binaries():
    on_path = shutil.which("initdb")
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = on_path or (debian[-1] if debian else None)
    return found and Path(found).resolve().parent


class Server:
    """On loopback and a socket in its own folder. Its one user is gm, with PASSWORD."""

    def __init__(self, binaries, folder):
        self.folder = folder
        self._binaries = binaries
        self._owner = {}
        (folder / "password").write_text(PASSWORD, "utf-8")
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self._owner = {"user": "postgres", "group": "postgres", "extra_groups": []}
            for path in (folder, folder / "password"):
                shutil.chown(path, "postgres")
        options = "-D data -U gm --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync"
        subprocess.run(
            [binaries / "initdb", *options.split()],
            cwd=folder,
            check=True,
            capture_output=True,
            **self._owner,
        )

    def start(self):
        log = self.folder / "log"
        for _ in range(5):  # Another process may take the port first.
            self.port = free_port()
            options = f"-D data -h 127.0.0.1 -p {self.port} -c fsync=off -c shared_buffers=16MB"
            with log.open("wb") as file:
                self._process = subprocess.Popen(
                    [self._binaries / "postgres", *options.split(), "-k", self.folder],
                    cwd=self.folder,
                    stdout=file,
                    stderr=file,
                    **self._owner,
                )
            while self._process.poll() is None:
                if b"ready to accept connections" in log.read_bytes():
                    return
                time.sleep(0.05)
        raise AssertionError(log.read_text())

    def stop(self):
        self._process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
        self._process.wait()

    def url(self, name, password=PASSWORD, user="gm"):
        login = f"{user}:{quote(password, safe='')}" if password else user
        return f"postgresql://{login}@127.0.0.1:{self.port}/{name}"

    def empty_database(self):
        """Emptying the one database is much quicker than making another."""
        home = ServerHome(self.url("postgres"), "postgres")
        home.sql("DROP SCHEMA public CASCADE")
        home.sql("CREATE SCHEMA public")
        home.sql("GRANT USAGE ON SCHEMA public TO public")
        return home


class FileHome:
    events, snapshots = "stored_events", "stored_snapshots"

    def __init__(self, path):
        self.location = str(path)

    def connect(self):
        return sqlite3.connect(self.location, isolation_level=None)

    def sql(self, statement, *values):
        """The statement may name {events} and {snapshots}, and has ? for each value."""
        with closing(self.connect()) as connection:
            return connection.execute(statement.format_map(vars(type(self))), values).fetchall()

    def drop_guards(self):
        for (name,) in self.sql("SELECT name FROM sqlite_master WHERE type = 'trigger'"):
            self.sql(f"DROP TRIGGER {name}")

    @contextmanager
    def locked(self):
        with closing(self.connect()) as connection:
            connection.execute("BEGIN EXCLUSIVE")
            yield


class ServerHome:
    events, snapshots = "fairdeal_events", "fairdeal_snapshots"

    def __init__(self, url, name):
        self.location = url
        self.name = name

    def connect(self):
        import psycopg

        return psycopg.connect(self.location, autocommit=True)

    def sql(self, statement, *values):
        statement = statement.format_map(vars(type(self))).replace("%", "%%").replace("?", "%s")
        with self.connect() as connection:
            cursor = connection.execute(statement, values)
            return cursor.fetchall() if cursor.description else []

    def drop_guards(self):
        self.sql("DROP TRIGGER append_only ON {events}")

    @contextmanager
    def locked(self):
        with self.connect() as connection, connection.transaction():
            connection.execute(f"LOCK TABLE {self.events}")
            yield


@pytest.fixture(scope="session")
def postgres_server():
    if not (binaries := _binaries()):
        pytest.skip("PostgreSQL's server programs are not installed")
    # Not under pytest's folder, which the server's user may not enter.
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("PG")]:
            patch.delenv(name)
        patch.setenv("PGPASSFILE", str(Path(folder, "none")))
        server = Server(binaries, Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.stop()


@pytest.fixture
def postgres(postgres_server):
    return postgres_server.empty_database()


@pytest.fixture
def file_home(tmp_path):
    return FileHome(tmp_path / "home.ledger")


@pytest.fixture(params=["file_home", "postgres"])
def home(request):
    """An empty place for a ledger, once on each kind of database."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def host(cli):
    """The command line of the host of what `play_evening` makes."""
    cli.key.write_bytes(KEY.to_pem(None))
    return cli


def play_evening(location, rolls=10):
    """A seeded campaign with Ann, an open session and some rolls. Gives its export's lines."""
    with seeded_ledger(location, "dicepool") as ledger:
        ledger.play(moves.AddCharacter("Ann"))
        ledger.play(moves.OpenSession())
        ledger.play_all([ROLL] * rolls)
        return list(ledger.lines())
