"""Voids: what comes back, what rests on an entry, and who may read the reason."""

import pytest

PLAY = "challenge Zoe Stealth --difficulty 13 --play best"
DUEL = "contest Rupert Fencing --stand --against Guard --resist Fencing"
FAIL = "roll Ignaz Perception --reported 1,4"
SUBMIT = "action submit Zoe -"


def void(game, entry="last"):
    return game(f"void {entry} --reason slip")


def entries(game, *lines):
    return [result["entry"] for result in game.script("\n".join(lines))]


def resting(game, entry):
    """The part of a void's refusal that names what rests on the entry."""
    error = game.refusal(f"void {entry} --reason slip")
    assert error["code"] == "entry-in-use"
    return [int(word.strip("#,.")) for word in error["message"].split()[1:] if word[0] == "#"]


def test_fortune_cards_come_back_while_the_night_is_open(night):
    hand = night.hands()["Zoe"]
    night("challenge Zoe Stealth --difficulty 13 --play", ",".join(hand[:2]))
    assert night("void last --reason slip --gm")["cards"] == hand[:2]
    assert sorted(night.hands()["Zoe"]) == sorted(hand)
    night("challenge Zoe Stealth --difficulty 13 --play", hand[0])


@pytest.mark.parametrize("since", ["session close", "session close\nsession open\ndeal"])
def test_fortune_cards_do_not_come_back_after_their_night(night, since):
    entry, *_ = entries(night, PLAY, since)
    hands = night.hands()
    assert void(night, entry)["cards"] == []
    assert night.hands() == hands


def test_a_void_rewinds_no_deck_or_lane(night):
    first = night("draw Zoe")
    void(night)
    second = night("draw Zoe")
    assert second["card"] != first["card"]
    assert night.deck("main")["free"] == 52
    assert night.body(second["entry"])["draw"]["n"] == night.body(first["entry"])["draw"]["n"] + 1
    assert night("verify")["voided"] == {"Zoe": [first["entry"]]}


def test_a_contest_and_its_follow_up_are_voided_from_the_end(night):
    opened, answered, followed = entries(
        night, DUEL, "answer last --stand", f"{DUEL} --follows last"
    )
    assert resting(night, opened) == [answered, followed]
    assert resting(night, answered) == [followed]
    assert [void(night)["about"] for _ in "123"] == [followed, answered, opened]
    assert night.pending() == []
    assert night.refused("void last --reason slip") == "unknown-entry"


def test_voiding_an_answer_reopens_the_contest_and_returns_only_the_defenders_card(night):
    hands = night.hands()
    contest = "contest Zoe Stealth --play best --against Rupert --resist Perception"
    opened, answered = entries(night, contest, "answer last --play best")
    void(night, answered)
    assert night.pending() == [(opened, "answer", "Rupert")]
    assert sorted(night.hands()["Rupert"]) == sorted(hands["Rupert"])
    assert len(night.hands()["Zoe"]) == 3
    assert night("answer last --stand")["difficulty"] == 9


def test_a_voided_entry_takes_no_answer_ruling_follow_up_or_second_void(night):
    opened, _, tied, _ = entries(
        night,
        *(DUEL, "void last --reason slip"),
        *("challenge Rupert Fencing --difficulty 12 --stand", "void last --reason slip"),
    )
    assert night.refused(f"answer {opened} --stand") == "not-waiting"
    for line in (f"rule {tied} late", f"{DUEL} --follows {tied}", f"void {tied} --reason again"):
        assert night.refused(line) == "voided"


def test_what_is_no_play_cannot_be_voided(night):
    night.script(f"cut otter\n{PLAY}\nvoid last --reason slip\nreveal --session 1")
    kinds = {e["type"]: e["entry"] for e in night.log() if e["type"] != "challenge.made"}
    assert {"campaign.created", "hand.dealt", "lanes.cut", "entry.voided"} <= set(kinds)
    for entry in kinds.values():
        assert night.refused(f"void {entry} --reason slip") == "not-voidable"
    assert night.refused("void 999 --reason slip") == "unknown-entry"


def test_last_passes_over_what_cannot_be_voided(night):
    played, *_ = entries(night, PLAY, "cut otter", "character set Zoe Charm=Good")
    assert night.refused("void last --reason ' '") == "empty-text"
    assert void(night)["about"] == played


def test_a_ruling_does_not_hold_its_entry_and_voiding_it_lists_the_entry_again(night):
    fumble, ruling = entries(night, "challenge Zoe Charm --difficulty 9 --stand", "rule last Ouch")
    void(night, ruling)
    assert night.pending() == [(fumble, "ruling", "GM")]
    assert night.outcome(fumble)["rulings"] == []
    second = night("rule last Worse")["entry"]
    void(night, fumble)
    void(night, second)
    assert night.pending() == []


@pytest.mark.parametrize(
    ("lines", "readers"),
    [
        (PLAY, {"public", "gm", "Zoe", "Rupert"}),
        (f"{PLAY} --private", {"gm", "Zoe"}),
        (f"{PLAY} --private\nrule last Ouch", {"gm", "Zoe"}),
        ("draw Rupert --hidden", {"gm", "Rupert"}),
        ("session close\nevents draw", {"gm"}),
    ],
)
def test_a_reason_is_as_secret_as_its_entry(night, lines, readers):
    night.script(f'{lines}\nvoid last --reason "the wrong twin"')
    assert night.who_reads("the wrong twin", "Zoe", "Rupert") == readers


def test_a_voided_bank_returns_the_card_and_allows_another(night):
    hand = night.hands()["Zoe"]
    night.script(f"bank Zoe {hand[0]}\nvoid last --reason slip\nbank Zoe {hand[1]}")
    assert sorted(night.hands()["Zoe"]) == sorted([hand[0], *hand[2:]])


def test_voiding_a_resolution_frees_the_banked_card_and_the_list(night):
    banked, _ = entries(night, "bank Zoe best", "session close")
    submitted = night(f"{SUBMIT} --card-use here", stdin="Burgle.")["entry"]
    resolve = "action resolve Zoe Stealth --difficulty 9 --use-card --gm"
    first = night(resolve)
    assert resting(night, banked) == [submitted, first["entry"]]
    void(night)
    assert night.pending("--gm") == [(submitted, "actions", "GM")]
    night(f"{SUBMIT} --card-use there", stdin="Burgle by night.")
    assert night(resolve)["total"] == first["total"]


def test_voiding_a_list_of_actions_brings_back_the_one_that_it_replaced(night):
    night("session close")
    first, second, third = (night(SUBMIT, stdin=text)["entry"] for text in "abc")
    void(night, second)
    assert night.pending() == [(third, "actions", "GM")]
    void(night, third)
    assert night.pending() == [(first, "actions", "GM")]
    assert night("action resolve Zoe Stealth --difficulty 9")["submission"] == first
    void(night)
    void(night, first)
    assert night.refused("action resolve Zoe Stealth --difficulty 9") == "no-actions"


def test_a_voided_event_is_due_again(night):
    night.script("session close\nevents draw\nvoid last --reason slip")
    assert len(night.pending()) == 1
    assert list(night("events draw")["events"]) == ["Rupert"]


def test_a_voided_spend_returns_the_point_and_the_roll_may_take_another(evening):
    rolled, spent = entries(evening, FAIL, "willpower spend Ignaz")
    assert resting(evening, rolled) == [spent]
    void(evening)
    assert (evening.willpower("Ignaz"), evening.outcome(rolled)["outcome"]) == (2, "failure")
    assert evening("willpower spend Ignaz")["willpower"] == 1


def test_a_refund_keeps_the_pool_within_its_bounds(evening):
    spend = (FAIL, "willpower spend Ignaz")
    _, spent, slept = entries(evening, *spend, "willpower sleep Ignaz --hours 8")
    void(evening, spent)
    assert evening.willpower("Ignaz") == 2
    entries(evening, *spend, *spend)
    void(evening, slept)
    assert evening.willpower("Ignaz") == 0


def test_a_voided_gain_is_given_up(evening):
    evening.script(f"{FAIL}\nwillpower spend Ignaz\nwillpower indulge Ignaz Greed --points 2")
    void(evening)
    assert evening.willpower("Ignaz") == 1


def test_no_point_goes_on_a_voided_roll_or_on_the_one_before_it(evening):
    evening.script(f"{FAIL}\n{FAIL}\nvoid last --reason slip")
    assert evening.refused("willpower spend Ignaz") == "no-roll"


def test_voided_harm_restores_the_penalties_before_it(evening):
    first, second, rolled = entries(
        evening, "harm Konrad --health 1", "harm Konrad --psyche 2", "roll Konrad Dexterity"
    )
    assert resting(evening, first) == [second]
    for entry, penalties in ((second, (1, 0)), (first, (0, 0))):
        void(evening, entry)
        assert (evening.pool("Konrad")["health"], evening.pool("Konrad")["psyche"]) == penalties
    assert evening.outcome(rolled)["pool"] == 1


def test_a_check_is_unwound_from_its_latest_roll(evening):
    roll = "roll Ignaz Perception --check last --reported"
    started, first, second = entries(
        evening,
        "check extended --who Ignaz --target 3 --rolls-each 2",
        f"{roll} 5,1",
        f"{roll} 5,5",
    )
    assert resting(evening, started) == [first, second]
    assert resting(evening, first) == [second]
    void(evening)
    assert evening.pending() == [(started, "check", "Ignaz")]
    again = evening(f"{roll} 5,1")
    assert (again["sums"], again["status"]) == ({"Ignaz": 2}, "failed")
    assert [void(evening)["about"] for _ in "123"] == [again["entry"], first, started]
    assert evening.pending() == []


def test_a_voided_resistance_or_ending_puts_the_check_back(evening):
    started, *_ = entries(
        evening,
        "check persuade Konrad --by Abbot --rolls 2",
        "roll Abbot Persuasion --reported 5,6 --check last",
        "willpower resist Konrad 2",
        "check end last",
    )
    void(evening)
    assert evening.pending() == [(started, "check", "Abbot")]
    void(evening)
    assert evening.pending() == [(started, "resist", "Konrad")]
    assert evening.willpower("Konrad") == 3
    assert evening("willpower resist Konrad 1")["sums"] == {"Abbot": 1}


def test_the_reason_for_voiding_a_blind_roll_is_for_the_gm(evening):
    evening.script('roll Ignaz Perception --blind\nvoid last --reason "the wrong twin"')
    assert evening.who_reads("the wrong twin", "Ignaz") == {"gm"}


def test_a_void_shows_what_it_took_back_and_warns_if_last_reached_further(cli):
    cli("init Manor --rules dicepool")
    cli("character add Ada Ride=2")
    cli("roll Ada Ride --purpose gallop")
    cli("character set Ada Ride=3")
    ran = cli.run("void last --reason typo")
    assert "Ada rolls Ride (“gallop”)" in ran.out
    assert "(character.changed) cannot be voided" in ran.err


def test_a_redo_keeps_the_purpose_unless_given_another(cli):
    cli("init Ball --rules falkenstein")
    cli("character add Ada")
    cli("challenge Ada Charm --difficulty 5 --draw --private --purpose wink")
    redo = "challenge Ada Courage --difficulty 5 --redo last --gm"
    assert [cli(line)["purpose"] for line in (redo, redo + " --purpose nod")] == ["wink", "nod"]
