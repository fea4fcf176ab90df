"""What holds for every registered game."""

import json
import sys

import pytest

from ledger.rules.registry import GAMES, find_ruleset
from projections import games
from tests.support import ROOT, Process

LISTING_MODULES = [
    sys.executable,
    "-c",
    "import json, sys; from cli.main import run\n"
    "code = run(sys.argv[1:]); print(json.dumps(list(sys.modules))); sys.exit(code)",
]


@pytest.mark.parametrize(("name", "version"), [(n, v) for n in GAMES for v in GAMES[n].versions])
def test_its_listing_leads_to_its_rules_and_all_its_parts(name, version):
    ruleset = find_ruleset(name, version)
    game = games.find(ruleset)
    assert ruleset.name == name and ruleset.version >= version
    for part in (game, game.sentences, game.explaining, game.luck, game.pages):
        assert type(part).__module__.startswith(f"projections.games.{name}.")


def test_no_page_names_a_game():
    sources = [*ROOT.glob("cli/web/pages/templates/*"), *ROOT.glob("cli/web/pages/assets/*")]
    assert sources
    assert not [(p.name, name) for p in sources for name in GAMES if name in p.read_text("utf-8")]


@pytest.mark.parametrize(
    ("rules", "move"),
    [("dicepool", "roll Ada --dice 2"), ("falkenstein", "draw Ada"), ("freeform", "roll Ada 2d6")],
)
def test_a_move_loads_nothing_that_only_looking_back_needs(cli, rules, move):
    cli(f"init Test --rules {rules}")
    cli("character add Ada")
    cli("session open")
    ran = Process(cli.folder).run(f"{move} --uncut", launcher=LISTING_MODULES)
    assert ran.code == 0, ran
    loaded = json.loads(ran.out.splitlines()[-1])
    assert f"projections.games.{rules}.sentences" in loaded
    heavy = {"explain", "explaining", "luck", "pages", "pieces", "jinja2"}
    assert not [module for module in loaded if heavy & set(module.split("."))]
