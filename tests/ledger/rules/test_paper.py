"""F19, F20: hands of printed cards, and results from slips. It is 9 January, 20:00 UTC."""

import pytest

from ledger.moves import (
    Answer,
    Bank,
    Challenge,
    CloseSession,
    Contest,
    Deal,
    OpenSession,
    ResolveAction,
    Reveal,
    SubmitActions,
    Void,
)
from tests.ledger.rules.conftest import CAST
from tests.ledger.rules.table import GM


@pytest.fixture
def paper(begin):
    return begin("falkenstein", [*CAST, OpenSession(), Deal(paper=True)])


def sneak(*cards, difficulty=13, **more):
    return Challenge("Zoe", "Stealth", difficulty, play=cards, **more)


def duel(**more):
    return Contest("Zoe", "Fencing", "Rupert", "Fencing", **more)


def left(table, name="Zoe"):
    return len(table.hands()[name])


def test_f19_a_paper_card_is_named_as_it_is_played_and_stays_sealed(paper):
    assert paper.hands() == {"Zoe": [None] * 4, "Rupert": [None] * 4}
    played = paper.play(sneak("QC", "3H"), GM)
    assert (played["total"], played["outcome"], played["grade"]) == (25, "success", "reported")
    assert left(paper) == 2
    assert paper.who_reads("Q♣", "Zoe", "Rupert") == {GM, "Zoe"}
    [found] = paper.log("Zoe", card="queen")
    assert (found["entry"], found["gms_word"]) == (played["entry"], True)
    assert paper.log(card="queen") == []


def test_f19_a_hand_gives_no_more_cards_than_it_had_nor_one_twice(paper):
    paper.play(sneak("QC", "3H"))
    assert paper.refused(sneak("2H", "4H", "5H")) == "not-in-hand"
    assert paper.refused(sneak("QC")) == paper.refused(sneak("2H", "2H")) == "card-repeated"
    assert paper.refused(Bank("Zoe", "3H")) == "card-repeated"
    assert paper.refused(sneak("best")) == "hand-on-paper"
    assert (
        paper.refused(Deal(["Zoe"])) == paper.refused(Deal(["Zoe"], paper=True)) == "already-dealt"
    )


def test_f19_a_card_from_two_hands_warns_unless_there_are_packs_enough(paper):
    paper.play(sneak("QC"))
    [warning] = paper.play(Challenge("Rupert", "Charm", 9, play="QC"))["warnings"]
    assert "Zoe" in warning and "♣" not in warning
    paper.play(Deal(["Guard"], paper=True, packs=4))
    assert paper.play(Challenge("Guard", "Charm", 9, play=["QC", "QC"]))["warnings"] == []


def test_f19_revealing_a_play_opens_no_earlier_card(paper):
    paper.play(sneak("QC"))
    paper.play(Reveal([paper.play(sneak("3H"))["entry"]]))
    assert (bool(paper.log(card="3H")), paper.log(card="QC")) == (True, [])


def test_f19_a_void_gives_the_card_back_and_a_redo_keeps_it(paper):
    first = paper.play(sneak("QC", when="2027-01-08"))["entry"]
    redone = paper.play(sneak(difficulty=30, redo=first), GM)
    assert (redone["cards"], redone["when"], left(paper)) == (["QC"], "2027-01-08", 3)
    assert paper.play(sneak("KC", redo="last"), GM)["cards"] == ["KC"]
    paper.play(Void("last", "mistaken"))
    assert left(paper) == 4
    assert paper.play(sneak("KC", "QC"))["total"] == 37


def test_f19_both_sides_of_a_contest_play_on_paper_and_keep_their_cards_in_a_redo(paper):
    paper.play(duel(play="QC"))
    assert paper.play(Answer(play="2C"))["difficulty"] == 14
    again = paper.play(Contest("Zoe", "Stealth", "Rupert", "Fencing", redo="last"), GM)
    assert (again["total"], again["defence_cards"]) == (24, ["2C"])
    assert (left(paper), left(paper, "Rupert")) == (3, 3)


def test_f19_a_banked_paper_card_makes_its_action_reported(paper):
    paper.play(Bank("Zoe", "KC"))
    paper.play(Void("last", "the other one"))
    assert paper.play(Bank("Zoe", "QC"))["grade"] == "reported" and left(paper) == 3
    paper.play_all([CloseSession(), SubmitActions("Zoe", "Burgle.", "on that")])
    resolved = paper.play(ResolveAction("Zoe", "Stealth", 13, use_card=True), GM)
    assert (resolved["total"], resolved["grade"]) == (24, "reported")


def test_f19_a_deal_on_paper_is_voided_only_while_that_refills_no_hand(paper):
    hers, his = (entry["entry"] for entry in paper.log(type="hand.reported"))
    paper.play(sneak("QC"))
    assert paper.refused(Void(hers, "mistaken")) == "entry-in-use"
    paper.play_all([Void(his, "he has a phone"), Deal()])
    assert all(paper.hands()["Rupert"])
    paper.play(CloseSession())
    assert paper.refused(Void(hers, "mistaken")) == "not-voidable"


def test_f20_a_slip_is_settled_by_its_totals_and_keeps_its_difficulty_sealed(paper):
    slip = paper.play(sneak(difficulty=777123, total=14, when="2027-01-09 19:00Z"))
    assert (slip["total"], slip["outcome"], slip["grade"]) == (14, "fumble", "reported")
    assert (slip["when"], left(paper)) == ("2027-01-09T19:00:00Z", 4)
    assert paper.who_reads("777123", "Zoe") == {GM}
    assert paper.pending() == [(slip["entry"], "ruling", "GM")]
    push = paper.play(duel(total=-2, their_total=-2))
    assert (push["outcome"], push["entries"]) == ("push", [push["entry"]])
    assert paper.play(duel(total=9, their_total=8, follows="last"))["follows"] == push["entry"]


def test_f20_a_private_slip_seals_its_totals_and_a_redo_keeps_them(paper):
    slip = paper.play(duel(total=777123, their_total=8, private=True, when="2027-01-08"))
    assert "Check the slip" in slip["warnings"][0]
    assert paper.who_reads("777123", "Zoe", "Rupert", "Guard") == {GM, "Zoe", "Rupert"}
    again = paper.play(duel(total=7, redo="last"), "Rupert")
    assert (again["total"], again["difficulty"], again["outcome"]) == (7, 8, "failure")
    assert (again["private"], again["when"]) == (True, "2027-01-08")


def test_f20_a_slip_is_not_mixed_with_cards(paper):
    assert paper.unreadable(sneak("QC", total=24)) == "bad-choice"
    assert paper.unreadable(duel(total=9)) == paper.unreadable(duel(their_total=9)) == "usage"
    assert paper.refused(sneak(draw=True, when="19:00")) == "not-on-paper"
    assert paper.refused(sneak(total=9, when="2027-01-12")) == "in-the-future"
    paper.play(sneak(draw=True))
    assert paper.refused(sneak(total=30, redo="last")) == "bad-redo"
    paper.play(sneak(total=9))
    assert paper.unreadable(sneak(draw=True, redo="last")) == "bad-choice"


def test_f20_a_slip_is_found_by_either_time_and_recounted_in_its_place(paper):
    late, early = (
        paper.play(sneak(total=9, when=f"2027-01-02 {at}Z"))["entry"] for at in ("1300", "1200")
    )
    for days in ({"since": "2027-01-01", "until": "2027-01-03"}, {"since": "2027-01-08"}):
        assert [entry["entry"] for entry in paper.log(type="challenge", **days)] == [late, early]
    assert paper.log(since="2027-01-04", until="2027-01-07") == []
    live = paper.play(sneak(stand=True))["entry"]
    [night] = paper.view().recap()["sessions"]
    assert [line["entry"] for line in night["lines"]] == [early, late, live]
    assert night["time"] == "2027-01-02T12:00:00Z"
