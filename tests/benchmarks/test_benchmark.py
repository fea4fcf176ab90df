"""The benchmark still runs. How fast anything is does not matter here."""

import re

import pytest
from click.testing import CliRunner

from ledger import Ledger, verify
from tests.benchmarks import campaigns, pages, parts, table
from tests.benchmarks.__main__ import main
from tests.support import seeded_key
from tests.support.floods import FLOODS

RESULT = "([0-9.]+(×| MB| kB| ms| bytes)|not measured)"
ROW = rf"\| (dicepool|any) \| .+ \| .+ \| {RESULT} \| [≤≥] .+ \| (yes|\*\*no\*\*|) \|"


@pytest.mark.soak
def test_it_prints_each_figure_beside_its_target(tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "QUICK_ROUNDS", 1)
    monkeypatch.setattr(table, "MOVES", 3)
    monkeypatch.setattr(pages, "MANY", 30)
    options = "--game dicepool --sizes 100 110 120 --rounds 1 --folder"
    ran = CliRunner().invoke(main, [*options.split(), str(tmp_path)], catch_exceptions=False)
    rows = ran.output.partition("---|\n")[2].splitlines()
    assert len(rows) == 32 + 2 * len(FLOODS)
    assert [row for row in rows if not re.fullmatch(ROW, row)] == []
    assert ran.exit_code == ("**no**" in ran.output)


@pytest.mark.parametrize(
    ("game", "size", "late"),
    [("falkenstein", 560, "action.resolved"), ("dicepool", 250, "willpower.indulged")],
)
def test_a_campaign_has_its_size_and_a_whole_session(tmp_path, game, size, late):
    path = tmp_path / "benchmark.ledger"
    campaigns.build(path, seeded_key(0), game, size)
    verdict = verify(path)
    assert (verdict.ok, verdict.entries) == (True, size)
    with Ledger.open(path) as ledger:
        assert any(f'"type":"{late}"'.encode() in line for line in ledger.lines())
