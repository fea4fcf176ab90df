"""An honest table raises no problem on a phone, and no doubt that the whole log would not."""

import pytest

from ledger.audit.excerpts import check_proof
from ledger.chance.cards import ON_PAPER
from tests.cli.web.slice_games import random_table

SHOWN = {"voided", "redone", "refused", "outside-key", "seat-changed", "character-changed"}
GAMES = ("falkenstein", "dicepool", "freeform")


def holds(look, truth):
    assert look["waits"] == truth["waits"]
    assert [look["session"]["number"], look["session"]["open"]] == truth["session"]
    for who, due in truth["holdings"].items():
        held = look["holdings"][who]
        if "hand" in held:
            cards = held["hand"] or []
            assert all("card" in card or card["ref"] == ON_PAPER for card in cards)
            held["hand"] = held["hand"] and [card["ref"] for card in cards]
        else:
            held["checks"].sort()
        assert {name: held[name] for name in due} == due


def check_table(phone, rules, seed, turns):
    host, feeds = random_table(rules, seed, turns)
    labels = set()
    for feed in feeds:
        seen, verdict = phone.follow(feed), host.verify(key=feed.key)
        for look, sent in zip(seen["looks"], feed.sent, strict=True):
            assert (look["thrown"], look["problems"]) == (None, []), seen["messages"]
            if sent.get("truth"):
                holds(look, sent["truth"])
            if "request" in sent:
                assert look["stakes"] == sent["request"]["draw"]["stakes"]
        assert seen["withheld"] == []
        hers = feed.slice()
        assert all(seq in hers for seq in feed.seqs)

        doubts = {(doubt.code, doubt.entry) for doubt in verdict.doubts}
        assert [host.entries[seq] for _, seq in set(seen["doubts"]) - doubts] == []
        if feed.floor == 0:
            due = {one for one in doubts if one[0] in SHOWN and one[1] in seen["entries"]}
            assert due <= set(seen["doubts"])
        # What is voided after her dismissal, she is never told.
        voids = (e["body"] for e in host.entries[feed.head.size :] if e["type"] == "entry.voided")
        later = {body["command"]["entry"] for body in voids}
        told = [one for seq, one in seen["entries"].items() if seq not in later]
        checked = {seq for found in verdict.players for seq in found.checked}
        fixed = {seq for found in verdict.players for seq in found.fixed}
        assert {one["seq"] for one in told if one["drawLabel"] == "checked"} <= checked
        assert {one["seq"] for one in told if one["fixed"]} <= fixed
        evidence = check_proof(seen["evidence"])
        assert evidence.problems == []
        page = phone.verify(seen["evidence"])
        assert (page["problems"], page["shown"]) == ([], evidence.shown)
        labels |= {one["label"] for one in told}
    return labels


@pytest.mark.parametrize("rules", GAMES)
def test_a_phone_agrees_with_an_honest_table(phone, rules):
    assert check_table(phone, rules, 0, 100) == {None, "checked", "gms-word", "doubt"}


@pytest.mark.parametrize(
    ("rules", "seed"),
    [(rules, seed) for rules in GAMES for seed in range(1, 5 if rules == "freeform" else 21)],
)
def test_and_in_longer_games(phone, rules, seed):
    assert "checked" in check_table(phone, rules, seed, 200)
