import os
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, settings

from ledger.log import pem
from ledger.store import sqlite
from tests.support import ROOT, Cli
from tests.support.databases import file_home, home, host, postgres, postgres_server  # noqa: F401

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Hypothesis also draws on the literals of whichever modules happen to be imported, so its examples
# would depend on the tests that a worker ran before. It has no setting to turn that off.
with suppress(ImportError):
    from hypothesis.internal.conjecture import providers

    providers.is_local_module_file = lambda _: False


@pytest.fixture(autouse=True, scope="session")
def isolated_environment(tmp_path_factory):
    """No test reads or writes the key and settings of whoever runs it."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("FAIRDEAL_") and not name.startswith("FAIRDEAL_TEST_"):
                patch.delenv(name)
        patch.setenv("FAIRDEAL_KEY", str(folder / "key.pem"))
        patch.setenv("PYTHONPATH", str(ROOT))
        if os.environ.get("PYTHONDONTWRITEBYTECODE"):
            # Otherwise each of some hundred processes would compile the product anew.
            patch.delenv("PYTHONDONTWRITEBYTECODE")
            patch.setenv("PYTHONPYCACHEPREFIX", str(folder / "bytecode"))
        yield


@pytest.fixture(autouse=True, scope="session")
def no_waiting_for_the_disk():
    """Only a power cut would show a difference. Processes that tests start still wait."""
    connect = sqlite._Pool._create_connection

    def hasty(pool):
        connection = connect(pool)
        connection.cursor().execute("PRAGMA synchronous=OFF")
        return connection

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite._Pool, "_create_connection", hasty)
        patch.setattr(os, "fsync", lambda handle: None)
        yield


@pytest.fixture(autouse=True, scope="session")
def cheap_passphrases():
    """Gives the rounds that the product takes."""
    rounds = pem.ROUNDS
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pem, "ROUNDS", 1)
        yield rounds


@pytest.fixture
def cli(tmp_path):
    return Cli(tmp_path / "gm")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A browser costs seconds a test, so the quick run keeps only a few that cover the most."""
    for item in items:
        if "browser" in item.fixturenames and not item.get_closest_marker("smoke"):
            item.add_marker(pytest.mark.soak)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where everything is installed, as in CI, a skipped test is a failure."""
    report = yield
    if report.skipped and os.environ.get("FAIRDEAL_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"skipped: {report.longrepr[-1]}"
    return report
