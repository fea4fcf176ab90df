"""The files that each release left, and what is read from a log to compare with them."""

from tests.support import FIXTURES

RELEASES = FIRST, SECOND = FIXTURES / "format-1", FIXTURES / "version-2"
HOST_KEY = FIRST / "test-key.pem"
PASSPHRASE = "café"
PROJECTIONS = ("hands", "pools", "outcomes", "sheets", "decks", "pending", "seats")


def frozen(pattern):
    """The matching files of every release. Each has some."""
    found = [sorted(folder.glob(pattern)) for folder in RELEASES]
    assert all(found)
    return [path for paths in found for path in paths]


def state_of(cli, *words):
    """Every projection, for the public and for the GM, and the grades and claims."""
    state = {}
    for viewer, flags in (("public", ()), ("gm", ("--gm",))):
        state[viewer] = {name: cli(f"show {name}", *flags, *words)[name] for name in PROJECTIONS}
        verdict = cli("verify", *flags, *words)
        state[viewer] |= {name: verdict[name] for name in ("receipt", "grades", "claims")}
    return state
