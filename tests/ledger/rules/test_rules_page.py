"""docs/rules.md against the tests and the games."""

import re
from pathlib import Path

from ledger.rules.dicepool.sheets import known_trait
from ledger.rules.dicepool.state import DicePool
from ledger.rules.dicepool.traits import DEFAULTS
from ledger.rules.falkenstein.values import ABILITIES
from ledger.rules.registry import find_ruleset, latest
from tests.support import ROOT

PAGE = (ROOT / "docs" / "rules.md").read_text("utf-8")


def test_every_rule_on_the_page_has_a_test_named_for_it():
    ids = re.findall(r"^### ([FD][0-9]+)\. ", PAGE, re.MULTILINE)
    assert ids == [
        f"{game}{n}" for game, last in (("F", 20), ("D", 18)) for n in range(1, last + 1)
    ]
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    tested = re.findall(r"^def test_([fd][0-9]+)_", tests, re.MULTILINE)
    assert set(map(str.upper, tested)) == set(ids)


def test_the_page_has_every_option_with_its_default():
    rows = re.findall(
        r"^\| `(\w+)` \| `([\w-]+)` \| .+ \| `?([\w ]+)`? \| [FD]", PAGE, re.MULTILINE
    )
    assert set(rows) == {
        (rules, name, str(option.default or "no limit"))
        for rules, version in latest().items()
        for name, option in find_ruleset(rules, version).options.items()
    }


def test_the_page_has_every_ability_in_its_suit():
    rows = re.findall(r"^\| (Clubs|Hearts|Diamonds|Spades) \| \w+ \| (.+) \|", PAGE, re.MULTILINE)
    assert {a: suit.lower() for suit, names in rows for a in names.split(", ")} == ABILITIES


def test_the_page_has_every_trait_and_its_german_names_work():
    state = DicePool(campaign="", title="", options={})
    pairs = re.findall(r"\b([A-Z]\w+) \(([A-ZÜ]\w+)\)", PAGE)
    assert len(pairs) > 30
    assert [known_trait(state, german).name for _, german in pairs] == [name for name, _ in pairs]
    assert [name for name in DEFAULTS if name not in PAGE] == []
