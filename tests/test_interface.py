"""A program written against a release keeps working."""

import json

from tests.interface import interface, missing_from
from tests.support import FIXTURES


def test_the_interface_is_the_pinned_one(tmp_path):
    pinned = json.loads((FIXTURES / "format-1" / "interface.json").read_bytes())
    now = interface(tmp_path)
    assert missing_from(now, pinned) == [], "a promise is broken"
    assert missing_from(pinned, now) == [], "pin what is new: python -m tests.interface"


def test_the_comparison_sees_losses_and_changes_but_not_additions():
    pinned = {"kept": [{"a": 1}], "changed": 1, "lost": {}}
    now = {"kept": [{"a": 1, "b": 2}], "changed": 2, "new": 3}
    assert missing_from(now, pinned) == ["/lost", "/changed"]
