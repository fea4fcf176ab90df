"""Voids: what comes back, what rests on an entry, and who may read the reason."""

import pytest
from msgspec.structs import replace

from ledger.moves import (
    Answer,
    Bank,
    Challenge,
    CloseSession,
    Contest,
    Cut,
    Deal,
    Draw,
    DrawEvents,
    EndCheck,
    Harm,
    Indulge,
    OpenSession,
    Resist,
    ResolveAction,
    Reveal,
    Roll,
    Rule,
    SetCharacter,
    Sleep,
    SpendWillpower,
    StartExtended,
    StartPersuasion,
    SubmitActions,
    Void,
)
from tests.ledger.rules.table import GM

PLAY = Challenge("Zoe", "Stealth", difficulty=13, play=["best"])
DUEL = Contest("Rupert", "Fencing", stand=True, against="Guard", resist="Fencing")
FAIL = Roll("Ignaz", ["Perception"], reported=[1, 4])


def void(game, entry="last"):
    return game.play(Void(entry, "slip"))


def entries(game, *moves):
    return [result["entry"] for result in game.play_all(moves)]


def resting(game, entry):
    """The part of a void's refusal that names what rests on the entry."""
    error = game.refusal(Void(entry, "slip"))
    assert error.code == "entry-in-use"
    return [int(word.strip("#,.")) for word in error.message.split()[1:] if word[0] == "#"]


def test_fortune_cards_come_back_while_the_night_is_open(night):
    hand = night.hands()["Zoe"]
    night.play(Challenge("Zoe", "Stealth", difficulty=13, play=hand[:2]))
    assert night.play(Void("last", "slip"), GM)["cards"] == hand[:2]
    assert sorted(night.hands()["Zoe"]) == sorted(hand)
    night.play(Challenge("Zoe", "Stealth", difficulty=13, play=[hand[0]]))


@pytest.mark.parametrize("since", [[CloseSession()], [CloseSession(), OpenSession(), Deal()]])
def test_fortune_cards_do_not_come_back_after_their_night(night, since):
    entry, *_ = entries(night, PLAY, *since)
    hands = night.hands()
    assert void(night, entry)["cards"] == []
    assert night.hands() == hands


def test_a_void_rewinds_no_deck_or_lane(night):
    first = night.play(Draw("Zoe"))
    void(night)
    second = night.play(Draw("Zoe"))
    assert second["card"] != first["card"]
    assert night.deck("main")["free"] == 52
    assert night.body(second["entry"])["draw"]["n"] == night.body(first["entry"])["draw"]["n"] + 1
    assert night.verify().voided == {"Zoe": [first["entry"]]}


def test_a_contest_and_its_follow_up_are_voided_from_the_end(night):
    opened, answered, followed = entries(
        night, DUEL, Answer(stand=True), replace(DUEL, follows="last")
    )
    assert resting(night, opened) == [answered, followed]
    assert resting(night, answered) == [followed]
    assert [void(night)["about"] for _ in "123"] == [followed, answered, opened]
    assert night.pending() == []
    assert night.refused(Void("last", "slip")) == "unknown-entry"


def test_voiding_an_answer_reopens_the_contest_and_returns_only_the_defenders_card(night):
    hands = night.hands()
    contest = Contest("Zoe", "Stealth", play=["best"], against="Rupert", resist="Perception")
    opened, answered = entries(night, contest, Answer(play=["best"]))
    void(night, answered)
    assert night.pending() == [(opened, "answer", "Rupert")]
    assert sorted(night.hands()["Rupert"]) == sorted(hands["Rupert"])
    assert len(night.hands()["Zoe"]) == 3
    assert night.play(Answer(stand=True))["difficulty"] == 9


def test_a_voided_entry_takes_no_answer_ruling_follow_up_or_second_void(night):
    opened, _, tied, _ = entries(
        night,
        *(DUEL, Void("last", "slip")),
        *(Challenge("Rupert", "Fencing", difficulty=12, stand=True), Void("last", "slip")),
    )
    assert night.refused(Answer(opened, stand=True)) == "not-waiting"
    for move in (Rule(tied, "late"), replace(DUEL, follows=tied), Void(tied, "again")):
        assert night.refused(move) == "voided"


def test_what_is_no_play_cannot_be_voided(night):
    night.play_all([Cut("otter"), PLAY, Void("last", "slip"), Reveal(session=1)])
    kinds = {e["type"]: e["entry"] for e in night.log() if e["type"] != "challenge.made"}
    assert {"campaign.created", "hand.dealt", "lanes.cut", "entry.voided"} <= set(kinds)
    for entry in kinds.values():
        assert night.refused(Void(entry, "slip")) == "not-voidable"
    assert night.refused(Void(999, "slip")) == "unknown-entry"


def test_last_passes_over_what_cannot_be_voided(night):
    played, *_ = entries(night, PLAY, Cut("otter"), SetCharacter("Zoe", {"Charm": "Good"}))
    assert night.refused(Void("last", " ")) == "empty-text"
    assert void(night)["about"] == played


def test_a_ruling_does_not_hold_its_entry_and_voiding_it_lists_the_entry_again(night):
    fumble, ruling = entries(
        night, Challenge("Zoe", "Charm", difficulty=9, stand=True), Rule("last", "Ouch")
    )
    void(night, ruling)
    assert night.pending() == [(fumble, "ruling", "GM")]
    assert night.outcome(fumble)["rulings"] == []
    second = night.play(Rule("last", "Worse"))["entry"]
    void(night, fumble)
    void(night, second)
    assert night.pending() == []


@pytest.mark.parametrize(
    ("moves", "readers"),
    [
        ([PLAY], {"public", "gm", "Zoe", "Rupert"}),
        ([replace(PLAY, private=True)], {"gm", "Zoe"}),
        ([replace(PLAY, private=True), Rule("last", "Ouch")], {"gm", "Zoe"}),
        ([Draw("Rupert", hidden=True)], {"gm", "Rupert"}),
        ([CloseSession(), DrawEvents()], {"gm"}),
    ],
)
def test_a_reason_is_as_secret_as_its_entry(night, moves, readers):
    night.play_all([*moves, Void("last", "the wrong twin")])
    assert night.who_reads("the wrong twin", "Zoe", "Rupert") == readers


def test_a_voided_bank_returns_the_card_and_allows_another(night):
    hand = night.hands()["Zoe"]
    night.play_all([Bank("Zoe", hand[0]), Void("last", "slip"), Bank("Zoe", hand[1])])
    assert sorted(night.hands()["Zoe"]) == sorted([hand[0], *hand[2:]])


def test_voiding_a_resolution_frees_the_banked_card_and_the_list(night):
    banked, _ = entries(night, Bank("Zoe", "best"), CloseSession())
    submitted = night.play(SubmitActions("Zoe", "Burgle.", card_use="here"))["entry"]
    resolve = ResolveAction("Zoe", "Stealth", difficulty=9, use_card=True)
    first = night.play(resolve, GM)
    assert resting(night, banked) == [submitted, first["entry"]]
    void(night)
    assert night.pending(GM) == [(submitted, "actions", "GM")]
    night.play(SubmitActions("Zoe", "Burgle by night.", card_use="there"))
    assert night.play(resolve, GM)["total"] == first["total"]


def test_voiding_a_list_of_actions_brings_back_the_one_that_it_replaced(night):
    night.play(CloseSession())
    first, second, third = (night.play(SubmitActions("Zoe", text))["entry"] for text in "abc")
    void(night, second)
    assert night.pending() == [(third, "actions", "GM")]
    void(night, third)
    assert night.pending() == [(first, "actions", "GM")]
    assert night.play(ResolveAction("Zoe", "Stealth", difficulty=9))["submission"] == first
    void(night)
    void(night, first)
    assert night.refused(ResolveAction("Zoe", "Stealth", difficulty=9)) == "no-actions"


def test_a_voided_event_is_due_again(night):
    night.play_all([CloseSession(), DrawEvents(), Void("last", "slip")])
    assert len(night.pending()) == 1
    assert [night.seen(e)["name"] for e in night.play(DrawEvents())["entries"]] == ["Rupert"]


def test_a_voided_spend_returns_the_point_and_the_roll_may_take_another(evening):
    rolled, spent = entries(evening, FAIL, SpendWillpower("Ignaz"))
    assert resting(evening, rolled) == [spent]
    void(evening)
    assert (evening.willpower("Ignaz"), evening.outcome(rolled)["outcome"]) == (2, "failure")
    assert evening.play(SpendWillpower("Ignaz"))["willpower"] == 1


def test_a_refund_keeps_the_pool_within_its_bounds(evening):
    spend = (FAIL, SpendWillpower("Ignaz"))
    _, spent, slept = entries(evening, *spend, Sleep("Ignaz", hours=8))
    void(evening, spent)
    assert evening.willpower("Ignaz") == 2
    entries(evening, *spend, *spend)
    void(evening, slept)
    assert evening.willpower("Ignaz") == 0


def test_a_voided_gain_is_given_up(evening):
    evening.play_all([FAIL, SpendWillpower("Ignaz"), Indulge("Ignaz", "Greed", points=2)])
    void(evening)
    assert evening.willpower("Ignaz") == 1


def test_no_point_goes_on_a_voided_roll_or_on_the_one_before_it(evening):
    evening.play_all([FAIL, FAIL, Void("last", "slip")])
    assert evening.refused(SpendWillpower("Ignaz")) == "no-roll"


def test_voided_harm_restores_the_penalties_before_it(evening):
    first, second, rolled = entries(
        evening, Harm("Konrad", health=1), Harm("Konrad", psyche=2), Roll("Konrad", ["Dexterity"])
    )
    assert resting(evening, first) == [second]
    for entry, penalties in ((second, (1, 0)), (first, (0, 0))):
        void(evening, entry)
        assert (evening.pool("Konrad")["health"], evening.pool("Konrad")["psyche"]) == penalties
    assert evening.outcome(rolled)["pool"] == 1


def test_a_check_is_unwound_from_its_latest_roll(evening):
    started, first, second = entries(
        evening,
        StartExtended(names=["Ignaz"], target=3, rolls_each=2),
        Roll("Ignaz", ["Perception"], check="last", reported=[5, 1]),
        Roll("Ignaz", ["Perception"], check="last", reported=[5, 5]),
    )
    assert resting(evening, started) == [first, second]
    assert resting(evening, first) == [second]
    void(evening)
    assert evening.pending() == [(started, "check", "Ignaz")]
    again = evening.play(Roll("Ignaz", ["Perception"], check="last", reported=[5, 1]))
    assert (again["sums"], again["status"]) == ({"Ignaz": 2}, "failed")
    assert [void(evening)["about"] for _ in "123"] == [again["entry"], first, started]
    assert evening.pending() == []


def test_a_voided_resistance_or_ending_puts_the_check_back(evening):
    started, *_ = entries(
        evening,
        StartPersuasion("Konrad", by="Abbot", rolls=2),
        Roll("Abbot", ["Persuasion"], reported=[5, 6], check="last"),
        Resist("Konrad", 2),
        EndCheck("last"),
    )
    void(evening)
    assert evening.pending() == [(started, "check", "Abbot")]
    void(evening)
    assert evening.pending() == [(started, "resist", "Konrad")]
    assert evening.willpower("Konrad") == 3
    assert evening.play(Resist("Konrad", 1))["sums"] == {"Abbot": 1}


def test_the_reason_for_voiding_a_blind_roll_is_for_the_gm(evening):
    evening.play_all([Roll("Ignaz", ["Perception"], blind=True), Void("last", "the wrong twin")])
    assert evening.who_reads("the wrong twin", "Ignaz") == {"gm"}


def test_a_redo_keeps_the_purpose_unless_given_another(falkenstein):
    game = falkenstein()
    game.play(Challenge("Zoe", "Charm", difficulty=5, draw=True, private=True, purpose="wink"))
    redo = Challenge("Zoe", "Courage", difficulty=5, redo="last")
    redos = (redo, replace(redo, purpose="nod"))
    assert [game.play(move, GM)["purpose"] for move in redos] == ["wink", "nod"]
