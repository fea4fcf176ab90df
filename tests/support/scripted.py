"""The scripts in fixtures/, played from the roster on."""

from tests.support import FIXTURES, Cli

_SETUP = {
    "night": ("falkenstein", "roster.csv"),
    "three-nights": ("falkenstein", "roster.csv"),
    "evening": ("dicepool", "party.csv"),
    "long-evening": ("dicepool", "party.csv"),
}


def scripted(folder, script):
    cli, (rules, roster) = Cli(folder), _SETUP[script]
    cli(f"init Test --rules {rules}")
    cli("character import", FIXTURES / roster)
    cli("run", FIXTURES / f"{script}.txt")
    return cli


def entry_for(cli, purpose, entry_type=None):
    """The last entry with this purpose."""
    entries = cli("log --gm", *(("--type", entry_type) if entry_type else ()))["entries"]
    return [e["entry"] for e in entries if e["fields"].get("purpose") == purpose][-1]
