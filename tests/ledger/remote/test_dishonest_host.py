"""A host who holds a player's request, and so knows its result, cannot change that unnoticed."""

import json
import shutil

import pytest
from msgspec import to_builtins

from ledger import Ledger, load_key, moves
from ledger.chance.cards import read_card
from ledger.play.desks.keyed import KeyedDesk
from ledger.remote.post import read_post
from projections import View
from tests.support import Cli
from tests.support.forgery import Forger


def foresee(club, post):
    """What the request would give, tried on a copy of the host's ledger."""
    trial = shutil.copy(club.host.ledger, club.folder / "trial.ledger")
    return club.accept(post, "--ledger", trial, "--gm")


def forger(club):
    with Ledger.open(club.host.ledger, load_key(club.host.key)) as ledger:
        return Forger.of(ledger)


def refusal(club, post):
    error = club.turns_away(post)
    return error, club.entries()[error["entry"]]["body"]


def test_dropping_a_request_is_reported_and_asking_again_gives_the_same_one(dice):
    ada = dice["Ada"]
    dice.host("roll Ada Perception")
    post = dice.post(ada, "approve last")
    dice.host("roll Guard Ride")
    ran = ada.run("import", dice.export())
    assert "does not answer your request" in ran.err
    assert dice.post(ada, "approve last") == post


def test_a_new_ask_cannot_be_answered_before_the_dropped_one(dice):
    ada = dice["Ada"]
    dice.host("roll Ada Perception")
    dropped = dice.post(ada, "approve last")
    foreseen = foresee(dice, dropped)["dice"]
    dice.host("void last --reason lost")
    again = dice.host("roll Ada Perception")["entry"]
    second = dice.post(ada, f"approve {again}")
    assert dice.turns_away(second)["code"] == "out-of-turn"
    error, body = refusal(dice, dropped)
    assert (error["code"], body["draw"]["dice"]) == ("not-asked", foreseen)
    assert dice.accept(second)["grade"] == "joint"
    assert dice.host("verify")["refused"] == {"Ada": [error["entry"]]}


def test_going_ahead_without_the_player_is_no_joint_draw(dice):
    dice.host("roll Ada Perception")
    dice.post(dice["Ada"], "approve last")
    assert dice.host("approve last")["grade"] == "dealer"
    assert dice.update(dice["Ada"])["unanswered"] == [2]


def test_dismissing_the_player_to_lose_her_request_is_an_alarm(dice):
    dice.post(dice["Ada"], "roll Ada Perception")
    dice.host("dismiss Ada")
    assert dice["Ada"].fails(1, "import", dice.export())["code"] == "request-lost"


def test_a_veto_shows_the_dice_that_would_have_come(dice):
    post = dice.post(dice["Ada"], "roll Ada Perception")
    foreseen = foresee(dice, post)["dice"]
    error = dice.turns_away(post, "--refuse", "not now")
    [answer] = dice.update(dice["Ada"])["answers"]
    assert error["code"] == "vetoed"
    assert " ".join(map(str, foreseen)) in answer["text"]


def test_rewinding_gives_the_same_dice_again_and_is_an_alarm(dice):
    ada = dice["Ada"]
    backup = shutil.copy(dice.host.ledger, dice.folder / "backup")
    post = dice.post(ada, "roll Ada --dice 30")
    first = dice.accept(post)
    dice.update(ada)
    shutil.copy(backup, dice.host.ledger)
    assert ada.fails(1, "import", dice.export())["code"] == "rewound"
    dice.host("roll Guard Ride")
    assert dice.accept(post)["dice"] == first["dice"]


@pytest.mark.parametrize("more", [0, 1, 5], ids=["shorter", "as long", "longer"])
def test_a_fork_is_saved_as_a_file_that_a_stranger_can_check(dice, more):
    ada = dice["Ada"]
    backup = shutil.copy(dice.host.ledger, dice.folder / "backup")
    dice.send(ada, "roll Ada Ride")
    dice.send(ada, "roll Ada Perception")
    before = ada("receipt")
    shutil.copy(backup, dice.host.ledger)
    for _ in range(1 + more):
        dice.host("roll Guard Ride")
    assert ada.fails(1, "import", dice.export())["code"] == "forked"
    assert ada("receipt") == before
    [evidence] = ada.folder.glob("fork-*.json")
    stranger = Cli(dice.folder / "stranger")
    assert stranger.fails(1, "verify", evidence)["code"] == "forked"

    fork = json.loads(evidence.read_bytes())
    for changes in ({"checkpoints": fork["checkpoints"][1:] * 2}, {"root": fork["first"]["prev"]}):
        evidence.write_text(json.dumps(fork | changes))
        assert stranger.fails(1, "verify", evidence)["code"] == "bad-fork"


def test_adding_harm_first_is_a_refusal_that_shows_the_dice(dice):
    post = dice.post(dice["Ada"], "roll Ada Perception")
    foreseen = foresee(dice, post)["dice"]
    dice.host("harm Ada --health 1")
    error, body = refusal(dice, post)
    assert (error["code"], body["draw"]["dice"]) == ("stakes-changed", foreseen)


def test_harm_that_leaves_no_dice_is_a_refusal_too(dice):
    post = dice.post(dice["Ada"], "roll Ada Perception")
    dice.host("harm Ada --health 5")
    assert refusal(dice, post)[0]["code"] == "stakes-changed"


def test_a_refused_blind_roll_opens_its_value(dice):
    post = dice.post(dice["Ada"], "roll Ada Perception --blind")
    dice.host("harm Ada --health 1")
    _, body = refusal(dice, post)
    assert [opening["ref"] for opening in body["openings"]] == [body["draw"]["blind"]["value"]]


@pytest.mark.parametrize(
    ("meddling", "code"),
    [
        (["void last --reason x", "challenge Ada Stealth --difficulty 30"], "not-waiting"),
        (["shuffle"], "stakes-changed"),
    ],
    ids=["another difficulty", "another deck"],
)
@pytest.mark.parametrize(("version", "shared"), [(1, ""), (2, "--deck main")])
def test_changing_the_terms_first_is_a_refusal_that_opens_the_card(cards, shared, meddling, code):
    cards.host("challenge Ada Stealth --difficulty 10")
    post = cards.post(cards["Ada"], f"answer last --draw {shared}")
    foreseen = foresee(cards, post)["cards"]
    for line in meddling:
        cards.host(line)
    error, body = refusal(cards, post)
    with Ledger.open(cards.host.ledger) as ledger:
        shown = View(ledger)._viewer.teller.card(body["openings"][0]["ref"])
    assert (error["code"], [shown.code]) == (code, foreseen)


@pytest.mark.parametrize("version", [2])
def test_another_difficulty_is_a_refusal_that_shows_her_blind_card(cards):
    cards.host("challenge Ada Stealth --difficulty 10")
    post = cards.post(cards["Ada"], "answer last --draw")
    [foreseen] = foresee(cards, post)["cards"]
    cards.host("void last --reason x")
    cards.host("challenge Ada Stealth --difficulty 30")
    assert refusal(cards, post)[0]["code"] == "not-waiting"
    [answer] = cards.update(cards["Ada"])["answers"]
    assert f"The card would have been {read_card(foreseen).symbol}." in answer["text"]


@pytest.mark.parametrize("version", [2])
def test_a_shuffle_does_not_change_her_blind_card(cards):
    cards.host("challenge Ada Stealth --difficulty 10")
    post = cards.post(cards["Ada"], "answer last --draw")
    [foreseen] = foresee(cards, post)["cards"]
    cards.host("shuffle")
    result = cards.accept(post, "--gm")
    assert (result["cards"], result["grade"]) == ([read_card(foreseen).code], "joint")


def test_changing_a_rank_first_is_a_refusal(cards):
    post = cards.post(
        cards["Ada"], "contest Ada Stealth --draw --against Guard --resist Perception"
    )
    cards.host("character set Guard Perception=Extraordinary")
    assert refusal(cards, post)[0]["code"] == "stakes-changed"


def test_taking_the_slot_with_another_draw_lowers_the_grade(cards):
    post = cards.post(cards["Ada"], "draw Ada")
    foreseen = foresee(cards, post)["card"]
    drawn = 1
    while cards.host("draw Guard")["card"] != foreseen:
        drawn += 1
    if drawn == 54:  # That emptied the deck.
        assert refusal(cards, post)[0]["code"] == "stakes-changed"
    else:
        result = cards.accept(post)
        assert result["grade"] == "dealer"
        assert "passed over" in cards.host("log --type card.drawn")["entries"][-1]["grade_reason"]


def answered(club, line):
    """A forger whose last entry is the honest answer to Ada's request."""
    [request] = read_post(club.post(club["Ada"], line))
    host = forger(club)
    with host.desk() as desk:
        desk.answer(request, seats=False, veto=None)
    return host


def swap_blind(body):
    body["draw"]["blind"]["value"] = body["draw"]["link"]


@pytest.mark.parametrize(
    ("line", "forge", "code"),
    [
        ("roll Ada Ride --blind", swap_blind, "wrong-blind"),
        ("roll Ada Ride", lambda b: b["command"].update(purpose="other"), "wrong-request"),
        ("roll Ada Ride", lambda b: b["request"]["draw"]["stakes"].update(dice=1), "bad-request"),
        ("roll Ada Ride", lambda b: b["draw"].update(contribution=""), "wrong-contribution"),
        ("roll Ada Ride", lambda b: b.pop("request"), "wrong-link"),
        ("roll Ada Ride", lambda b: b.update(asked=1), "wrong-request"),
        ("renew", lambda b: b.pop("request"), "request-needed"),
        ("renew", lambda b: b["lanes"][0].update(theirs=b["lanes"][0]["tip"]), "wrong-lanes"),
    ],
)
def test_an_answer_that_departs_from_the_request_fails_the_gate(dice, line, forge, code):
    host = answered(dice, line)
    forge(host.body())
    assert host.caught() == [(code, host.last)]


def test_using_the_link_for_a_smaller_pool_fails_the_gate(dice):
    host = answered(dice, "roll Ada Ride")
    answer = host.entries.pop()
    host.play(moves.Harm("Ada", health=1))
    host.entries.append(answer)
    assert host.caught() == [("stakes-changed", host.last)]


@pytest.mark.parametrize(
    ("before", "code"),
    [(moves.Dismiss("Ada"), "no-seat"), (None, "request-used")],
    ids=["after dismissal", "twice"],
)
def test_logging_a_request_that_may_not_stand_fails_the_gate(dice, before, code):
    host = answered(dice, "cut heron")
    answer = host.entries[-1]
    if before:
        host.rewind(host.last)
        host.play(before)
    host.entries.append(answer)
    assert host.caught() == [(code, host.last)]


def test_logging_a_request_under_another_history_fails_the_gate(dice):
    dice.host("roll Guard Ride")
    host = answered(dice, "roll Ada Ride")
    del host.entries[-2]
    host.entries.insert(-1, {**host.entries[-1], "type": "harm.set"})
    host.entries[-2]["body"] = {"command": {"who": 3}, "result": {"health": 0, "psyche": 0}}
    assert host.caught() == [("unknown-head", host.last)]


def test_a_refusal_that_hides_the_dice_fails_the_gate(dice):
    [request] = read_post(dice.post(dice["Ada"], "roll Ada Ride"))
    host = forger(dice)
    command = {"code": "no", "reason": "no"}
    host.append("request.refused", command, request=to_builtins(request), result={"who": [1]})
    assert host.caught() == [("wrong-draw", host.last)]


@pytest.mark.parametrize(
    ("entry_type", "command", "body", "code"),
    [
        ("request.refused", {"code": "no", "reason": "no"}, {}, "request-needed"),
        ("seat.taken", {"role": "gm", "name": "X", "box": "A"}, {}, "request-needed"),
        ("seat.dismissed", {"key": "nobody"}, {}, "no-seat"),
        ("secrets.delivered", {"seat": "nobody"}, {}, "no-seat"),
        ("draw.asked", {"who": 3, "type": "dice.rolled", "command": {"who": 3}}, {}, "no-seat"),
        ("draw.asked", {"who": 1, "type": "dice.rolled", "command": {"who": 2}}, {}, "bad-command"),
        ("draw.asked", {"who": 1, "type": "harm.set", "command": {"who": 1}}, {}, "bad-command"),
        ("dice.rolled", {"who": 1}, {"asked": 1}, "not-asked"),
    ],
)
def test_seat_business_that_nobody_asked_for_fails_the_gate(dice, entry_type, command, body, code):
    host = forger(dice)
    host.append(entry_type, command, **body)
    assert host.caught() == [(code, host.last)]


@pytest.mark.parametrize("fault", ["garbled", "missing"])
def test_an_envelope_that_does_not_open_is_an_alarm(cards, fault):
    host = forger(cards)
    seq = host.play(moves.Draw("Ada", hidden=True, absent=True))
    envelopes = host.body(seq)["envelopes"]
    if fault == "garbled":
        envelopes[1]["box"] = envelopes[0]["box"]
    else:
        del envelopes[1]
    export = host.write(cards.folder / "forged.jsonl")
    error = cards["Ada"].fails(1, "import", export)
    assert (error["code"], error["entry"]) == ("bad-envelope", seq)
    assert cards["Bram"]("import", export)["ok"]


def test_ignoring_a_renewal_gets_no_link_on_the_old_lane(dice):
    dice.post(dice["Ada"], "renew")
    assert dice["Ada"].fails(3, "roll Ada Ride --out -")["code"] == "renew-needed"


def test_holding_a_cut_word_until_there_are_new_lanes_is_a_refusal(dice):
    post = dice.post(dice["Ada"], "cut heron")
    dice.host("session close")
    dice.host("session open")
    assert refusal(dice, post)[0]["code"] == "late-commitment"


def test_going_ahead_through_a_second_gm_does_not_hide_the_card(cards):
    gm = cards.seat("Second", "join --role gm")
    asked = cards.host("draw Ada")["entry"]
    post = cards.post(cards["Ada"], "approve last")
    cards.send(gm, f"approve {asked}")
    assert len(refusal(cards, post)[1]["openings"]) == 1


def test_a_shift_sealed_into_a_private_challenge_changes_no_total(cards, monkeypatch):
    seal = KeyedDesk.seal
    monkeypatch.setattr(
        KeyedDesk,
        "seal",
        lambda desk, value: seal(desk, value | {"shift": -9} if type(value) is dict else value),
    )
    assert cards.host("challenge Ada Stealth --difficulty 5 --stand --private --gm")["total"] == 12
