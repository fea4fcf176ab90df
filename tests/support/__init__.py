"""What tests share: the command run in this process, and ledgers with seeded chance."""

import io
import json
import os
import random
import shlex
import subprocess
import sys
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import pytest

from cli.main import run
from ledger import Key, Ledger
from ledger.api import book_of
from ledger.play.book import create_book
from ledger.play.world import World
from projections.viewer import Viewer

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "fixtures"
VECTORS = ROOT.parent / "shared" / "vectors"
FAIRDEAL = [sys.executable, "-m", "cli"]  # The command as a process of its own.

needs_vectors = pytest.mark.skipif(
    not VECTORS.is_dir(), reason="the public conformance cases are not beside this checkout"
)


def soak(*values):
    """Arguments of a test that are tried only with `-m soak`."""
    return pytest.param(*values, marks=pytest.mark.soak)


@dataclass
class Ran:
    code: int
    out: str
    err: str


class Cli:
    """One person's folder and key. A command is a line in shell quoting, then any further words."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.key = self.folder / "key.pem"
        self.ledger = self.folder / "campaign.ledger"

    def run(self, line, *words, stdin=""):
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in "12")
        before, sys.stdin = sys.stdin, io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")
        try:
            with chdir(self.folder), redirect_stdout(out), redirect_stderr(err):
                code = run(["--key", str(self.key), *shlex.split(line), *map(str, words)])
        finally:
            sys.stdin = before
        return Ran(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())

    def text(self, line, *words, stdin=""):
        """The output of a command that must succeed."""
        ran = self.run(line, *words, stdin=stdin)
        assert ran.code == 0, ran
        return ran.out

    def __call__(self, line, *words, stdin=""):
        """The JSON of a command that must succeed."""
        return json.loads(self.text(line, *words, "--json", stdin=stdin))

    def fails(self, code, line, *words, stdin=""):
        """The JSON error of a command that must exit with `code`."""
        ran = self.run(line, *words, "--json", stdin=stdin)
        assert ran.code == code, ran
        return json.loads(ran.out)["error"]


class Process(Cli):
    """A person whose every command is a process of its own."""

    def run(self, line, *words, stdin="", launcher=FAIRDEAL):
        args = [*launcher, "--key", self.key, *shlex.split(line), *words]
        env = os.environ | {"PYTHONIOENCODING": "utf-8"}
        done = subprocess.run(
            args, cwd=self.folder, input=stdin, capture_output=True, encoding="utf-8", env=env
        )
        return Ran(done.returncode, done.stdout, done.stderr)


@contextmanager
def serving(host, *options, launcher=FAIRDEAL):
    """The URL of the host's server, in a process of its own."""
    args = [*launcher, "--key", host.key, "serve", "--json", *(options or ("--port", "0"))]
    with subprocess.Popen(args, cwd=host.folder, stdout=subprocess.PIPE) as server:
        try:
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.kill()


def viewer(ledger, **whose):
    """What stands behind a View, for the projections that are not exported."""
    return Viewer(book_of(ledger), **whose)


def seeded_world(seed):
    chance = random.Random(seed)
    return World(lambda: chance.randbytes(32), lambda: "2027-01-09T20:00:00Z")


def seeded_key(seed):
    return Key(random.Random(f"key {seed}").randbytes(32))


def seeded_ledger(location, rules, seed=0, options=None, title="Test", version=None):
    """A new campaign whose every key, shuffle and die follows from the seed."""
    key = seeded_key(seed)
    return Ledger(
        create_book(
            location, key, title, rules, dict(options or {}), None, seeded_world(seed), version
        )
    )
