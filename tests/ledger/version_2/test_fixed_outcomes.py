"""An outcome that was fixed, for every total, before its player chose or drew."""

import json

import pytest

from ledger import moves as m
from ledger.chance.results import ROWS, ResultTable, row_holds
from ledger.log.canonical import tagged
from ledger.rules.falkenstein.values import outcome
from projections import View
from tests.support.tables import challenge, table

BOTH = pytest.mark.parametrize("private", [False, True], ids=["public", "private"])


def opened(**more):
    """Ada stands on 9, against 11: a failure."""
    host, ada = table("falkenstein", "Ada")
    asked = host.play(challenge(**more))
    return host, ada, asked, ada.sign(m.Answer(asked, stand=True))


def table_of(host, seq):
    [claim] = host.body(seq)["claims"]
    secret = host.opening(claim["difficulty"])
    return ResultTable(secret["salt"], lambda total: outcome(total, secret["value"]))


@BOTH
def test_an_answer_and_an_approved_draw_are_both_fixed(private):
    host, ada, _, answer = opened(private=private)
    seqs = [ada.send(answer), ada.approve(challenge(draw=True, private=private))]
    assert (ada.verify().fixed, ada.verify().players[0].fixed) == (2, seqs)
    assert host.verify().fixed == (0 if private else 2)
    assert host.verify(key=host.key, gm=True).claims["sealed"] == 0


def test_without_her_signature_it_is_not_counted():
    host, ada, asked, _ = opened()
    seqs = [host.play(m.Answer(asked, stand=True)), host.play(challenge(stand=True))]
    assert (ada.verify().fixed, ada.verify().players[0].unproven) == (0, seqs)


def test_nor_if_she_signed_before_the_table_was_logged():
    host, ada, asked, answer = opened()
    with host.desk() as desk:
        early = desk.draft.head(asked)
    seq = ada.send(ada.resigned(answer, head=early))
    assert (host.entries[seq]["type"], ada.verify().fixed) == ("challenge.answered", 0)


def test_she_learns_no_more_of_the_difficulty_than_the_outcome_tells():
    host, ada, asked, answer = opened()
    seq = ada.send(answer)
    ledger = host.ledger()
    ledger._book.key = ada.key
    [entry] = View(ledger).history(seq, seq)
    assert (entry.fields["outcome"], entry.fields["difficulty"]) == ("failure", None)
    # The neighbouring row is in the path, and could be guessed if its salt were not secret.
    [[root], [*_, row]] = (host.body(at)["claims"] for at in (asked, seq))
    salt = host.opening(root["difficulty"])["salt"]
    log = json.dumps(host.entries)
    assert salt not in log and not any(tagged("row", salt, n) in log for n in ROWS if n != 9)
    assert [n for n in ROWS if row_holds(root["says"], n, "failure", row["says"])] == [9]


@BOTH
def test_a_host_who_gives_another_outcome(private):
    host, ada, _, answer = opened(private=private)
    with host.lying(outcome="fumble"):
        seq = ada.send(answer)
    assert host.caught(key=ada.key) == [("false-claim", seq)]
    assert host.caught() == [("false-claim", seq)] * (not private)


@BOTH
@pytest.mark.parametrize("row", [5, 8, 200], ids=["of that outcome", "of the same one", "none"])
def test_a_host_who_opens_another_row(private, row):
    host, ada, asked, answer = opened(private=private)
    lies = {"outcome": outcome(row, 11) if row == 5 else "failure"}
    with host.lying(outcome_row=table_of(host, asked).open(row), **lies):
        seq = ada.send(answer)
    assert host.caught(key=ada.key) == [("false-claim", seq)]
    assert ada.verify().fixed == 0


def test_a_host_who_opens_a_row_of_another_table():
    host, ada, _, answer = opened()
    seq, other = ada.send(answer), ResultTable(tagged("test"), lambda _: "failure")
    row = host.body(seq)["claims"][-1]
    row["table"]["says"], row["says"] = other.root, other.open(9)
    assert host.caught() == [("wrong-claim", seq)]


@pytest.mark.parametrize("entry", ["challenge", "ask", "answer"])
def test_a_host_who_leaves_out_the_table_or_the_row(entry):
    host, ada, _, answer = opened()
    if entry == "ask":
        host.play(challenge(draw=True))
    elif entry == "answer":
        ada.send(answer)
    body = host.body()
    body["claims"].pop()
    if not body["claims"]:
        del body["claims"]
    assert host.caught() == [("wrong-claim", host.last)]


def test_a_table_that_is_not_the_difficultys_is_false_once_that_is_opened():
    host, ada = table("falkenstein", "Ada")
    rigged = ResultTable(tagged("test"), lambda _: "failure")
    with host.lying(outcome_table=rigged.root, outcome_row=rigged.open(9)):
        asked = host.play(challenge())
        ada.play(m.Answer(asked, stand=True))
    assert host.caught(key=ada.key) == []
    host.play(m.Tell(asked, "Ada", difficulty=True))
    assert host.caught(key=ada.key) == [("false-claim", asked)]


def test_a_total_outside_the_table_stays_the_gms_word():
    host, ada = table("falkenstein", "Ada", options={"hand-size": 20})
    ada.approve(m.Deal(["Ada"]))
    hand = View(host.ledger(), gm=True).hands()["Ada"]
    answer = ada.sign(m.Answer(host.play(challenge()), play=hand))
    with host.lying(total=200, outcome="overwhelming"):
        seq = ada.send(answer)
    assert host.body(seq)["claims"][-1]["says"] == ""
    assert (host.caught(), host.verify().fixed) == ([], 0)
