"""A refusal is cheap. The work is counted in calls, which no load on the machine changes."""

import json
import subprocess
import sys

import pytest

from tests.support.floods import CAMPAIGN, FLOODS

resource = pytest.importorskip("resource")

MEMORY, CALLS = 400 * 2**20, 10_000_000
RUNAWAY = 60  # Seconds of processor time. A pattern that backtracks makes no calls, and no end.
COUNTING = """
import cProfile, sys
from cli.main import run
with cProfile.Profile() as profile:
    run(sys.argv[1:])
print(sum(entry.callcount for entry in profile.getstats()))
"""


def _cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (RUNAWAY, RUNAWAY))


@pytest.mark.soak
@pytest.mark.parametrize("name", FLOODS)
def test_a_flood_is_refused_with_little_work(cli, name):
    flood = FLOODS[name]
    before = [*map(cli, CAMPAIGN)][-1]["receipt"]
    (file := cli.folder / "input").write_bytes(flood.make())
    line = [
        sys.executable,
        "-c",
        COUNTING,
        "--key",
        cli.key,
        "--json",
        *flood.command.split(),
        file,
    ]
    done = subprocess.run(line, cwd=cli.folder, capture_output=True, preexec_fn=_cap, check=True)
    file.unlink()
    result, calls = map(json.loads, done.stdout.splitlines())
    assert result["error"]["code"] == flood.code
    assert calls < CALLS
    assert cli("receipt")["receipt"] == before
