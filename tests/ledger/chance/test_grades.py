from itertools import islice

import pytest

from ledger.chance.decks import Deck
from ledger.chance.grades import grade_draw
from ledger.chance.lanes import Draw, Lane, picks


def graded(lane_at, deck_at, contribution, *, word_at=0, seen=0, taken_at=None):
    """`taken_at` is when another draw took the card that would have come first."""
    lane = Lane("lane", lane_at, "", "", theirs="tip" if seen else "", word_at=word_at)
    draw, deck = Draw("lane", 1, "link", contribution, who=1), None
    if deck_at:
        first, second, third = islice(picks(draw.seed("c"), 54), 3)
        assert len({first, second, third}) == 3
        deck = Deck("random-1", deck_at, 54, {third: 99} | ({first: taken_at} if taken_at else {}))
        draw.slots = [second if taken_at else first]
    grade = grade_draw("c", draw, lane, deck, seen)
    return grade.name, grade.reason


CUT, JOINT, LATE = ("cut", ""), ("joint", ""), ("dealer", "late-commitment")


def test_without_a_contribution_it_is_the_dealers():
    assert graded(3, None, "") == graded(3, 4, "") == ("dealer", "uncut")


@pytest.mark.parametrize(
    ("lane", "deck", "grade"), [(9, None, CUT), (3, 9, CUT), (3, 11, LATE), (11, 3, LATE)]
)
def test_a_cut_needs_its_commitments_before_the_word(lane, deck, grade):
    assert graded(lane, deck, "otter", word_at=10) == grade


@pytest.mark.parametrize(
    ("lane", "deck", "grade"), [(9, None, JOINT), (10, None, LATE), (3, 9, JOINT), (3, 10, LATE)]
)
def test_joint_needs_its_commitments_within_the_head_seen(lane, deck, grade):
    assert graded(lane, deck, "link", seen=10) == grade


def test_only_a_joint_draw_minds_a_card_taken_unseen():
    assert graded(3, 4, "link", seen=10, taken_at=9) == JOINT
    assert graded(3, 4, "link", seen=10, taken_at=10) == ("dealer", "passed-over")
    assert graded(3, 4, "otter", word_at=10, taken_at=11) == CUT
