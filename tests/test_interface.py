"""A program written against a release keeps working."""

import json

from tests.support.interface import ADDED, RELEASED, added_to, interface, missing_from


def test_the_interface_is_the_pinned_one(tmp_path):
    now = interface(tmp_path)
    for pinned in RELEASED:
        released = json.loads(pinned.read_bytes())
        assert missing_from(now, released) == [], "a promise is broken"
    assert added_to(released, now) == json.loads(ADDED.read_bytes()), (
        "pin what is new: python -m tests.support.interface"
    )


def test_the_comparison_sees_losses_and_changes_but_not_additions():
    pinned = {"kept": [{"a": 1}], "changed": 1, "lost": {}}
    now = {"kept": [{"a": 1, "b": 2}], "changed": 2, "new": 3}
    assert missing_from(now, pinned) == ["/lost", "/changed"]
    assert added_to({"a": {"b": {}}}, {"a": {"b": {}, "c": 1}, "d": {}}) == {"a": {"c": 1}, "d": {}}
