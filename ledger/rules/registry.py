"""The games. A changed rule is a new version here, beside the old one."""

from importlib import import_module

from ledger.errors import Unverified
from ledger.rules.ruleset import NEWER, Ruleset

# Each module has a RULESET, and is imported only when a campaign plays it.
RULESETS = {
    ("falkenstein", 1): "ledger.rules.falkenstein.ruleset",
    ("dicepool", 1): "ledger.rules.dicepool.ruleset",
}
LATEST = dict(sorted(RULESETS))


def find_ruleset(name: str, version: int) -> Ruleset:
    if (name, version) not in RULESETS:
        raise Unverified("unknown-rules", f"The rules “{name}” {version} are unknown. {NEWER}")
    ruleset: Ruleset = import_module(RULESETS[name, version]).RULESET
    return ruleset
