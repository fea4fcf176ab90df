"""What pyproject.toml lets an installer choose."""

import tomllib
from importlib.metadata import version

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from tests.support import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def allows(name, release, system="linux", machine="x86_64"):
    there = {"sys_platform": system, "platform_machine": machine}
    named = [r for r in map(Requirement, PROJECT["dependencies"]) if r.name == name]
    holding = [r for r in named if not r.marker or r.marker.evaluate(there)]
    return bool(holding) and all(release in r.specifier for r in holding)


@pytest.mark.parametrize("name", ["eventsourcing", "openpyxl"])
def test_a_library_whose_private_members_we_use_is_held_to_the_tested_release(name):
    tested = Version(version(name))
    assert allows(name, tested)
    assert not allows(name, f"{tested.major}.{tested.minor}.{tested.micro + 1}")


@pytest.mark.parametrize(
    ("name", "last", "later"), [("cryptography", "48.0.1", "49"), ("bcrypt", "5.0.0", "5.1")]
)
def test_an_intel_mac_gets_the_last_release_with_a_wheel(name, last, later):
    assert allows(name, last, "darwin") and not allows(name, later, "darwin")
    assert allows(name, later, "darwin", "arm64")


def test_only_windows_gets_colorama():
    assert allows("colorama", "0.4.6", "win32", "AMD64") and not allows("colorama", "0.4.6")
