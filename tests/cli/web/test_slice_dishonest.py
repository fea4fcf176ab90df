"""A phone catches a dishonest host at the entry, and its evidence shows what it can of that."""

import pytest

from ledger import moves as m
from ledger.audit.forks import check_fork
from tests.cli.web.slice_forgeries import FORGERIES, OTHER, forged, watched
from tests.support.proofs import faults
from tests.support.slices import Feed

ROLL = m.Roll("Guard", ["Ride"])


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_is_caught_at_its_entry(phone, name):
    feed, fault, in_evidence = forged(name)
    seen = phone.follow(feed)
    assert seen["problems"] == [fault], seen["messages"]
    assert seen["entries"][fault[1]]["label"] == "false"
    due = [in_evidence] if in_evidence else []
    assert list(dict.fromkeys(faults(seen["evidence"]))) == due
    verdict = phone.verify(seen["evidence"])
    assert list(dict.fromkeys((one["code"], one["entry"]) for one in verdict["problems"])) == due


def test_a_false_entry_uses_up_her_link_and_changes_nothing_that_she_holds(phone):
    assert phone.follow(forged("other_die")[0])["lane"]["n"] == 1
    assert phone.follow(forged("other_willpower")[0])["holdings"]["1"]["willpower"] == 3
    assert phone.follow(forged("changed_request")[0])["lane"]["n"] == 0


def refused(phone, feed):
    *_, before, after = phone.follow(feed)["looks"]
    thrown = after.pop("thrown")
    assert before == {**after, "thrown": None}
    return thrown


@pytest.mark.parametrize("more", [0, 2])
def test_a_fork_is_refused_with_a_file_that_proves_it(phone, more):
    host, _, _, feed = watched("dicepool")
    host.play(ROLL)
    feed.follow()
    host.rewind(host.last)
    host.play(m.Harm("Bo", health=1), *[ROLL] * more)
    thrown = refused(phone, feed.follow())
    assert thrown["code"] == "forked"
    assert [problem.code for problem in check_fork(thrown["evidence"]).problems] == ["forked"]


def test_a_rewind_is_refused(phone):
    host, _, _, feed = watched("dicepool")
    host.play(ROLL, ROLL)
    feed.follow()
    host.rewind(host.last)
    assert refused(phone, feed.follow())["code"] == "rewound"


@pytest.mark.parametrize(
    ("code", "change"),
    [
        ("bad-checkpoint", lambda part: part.update(checkpoint=part["checkpoint"][:-9] + "AAAA\n")),
        ("bad-path", lambda part: part["path"].append(OTHER)),
        ("bad-path", lambda part: part["entries"][-1]["path"].pop()),
        ("bad-signature", lambda part: part["entries"][-1]["entry"].update(time="")),
        ("malformed", lambda part: part["entries"].append(part["entries"][0])),
        ("malformed", lambda part: part.update(entries=None)),
    ],
)
def test_a_part_that_does_not_hold_changes_nothing(phone, code, change):
    _, ada, _, feed = watched("dicepool")
    ada.play(m.Roll("Ada", ["Ride"]))
    ada.play(m.Roll("Ada", ["Ride"]))
    change(feed.follow().sent[-1]["part"])
    assert refused(phone, feed)["code"] == code


def test_what_was_withheld_is_known_once_it_is_published(phone):
    host, _, bo, feed = watched("dicepool")
    bo.play(m.Roll("Bo", ["Ride"]))
    hidden = [host.play(m.Roll("Ada", ["Ride"], absent=True)), host.play(m.AddCharacter("Late"))]
    seen = phone.follow(feed.follow(without=[hidden[0], host.find("character.added")]))
    assert seen["withheld"] == [hidden[0], host.find("character.added")]


def test_the_table_cannot_put_her_floor_after_tonights_opening(phone):
    host, ada, _, _ = watched("dicepool")
    seq = ada.play(m.Roll("Ada", ["Ride"]))
    feed = Feed(host, ada.key)
    feed.sent[0]["floor"] = host.last + 1
    assert phone.follow(feed)["entries"][seq]["label"] == "checked"
