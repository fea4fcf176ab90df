"""A host and a seat who sign together what the seat may not do, or what a refusal may not show."""

from functools import reduce

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from ledger import Ledger, limits, load_key, moves
from ledger.log.canonical import b64, tagged
from ledger.remote.post import read_post
from ledger.rules.common.requests import sign_request
from tests.support.forgery import Forger


def request_of(club, name, line, **changes):
    [request] = read_post(club.post(club[name], line))
    return sign_request(load_key(club[name].key), replace(request, **changes))


def host_of(club):
    with Ledger.open(club.host.ledger, load_key(club.host.key)) as ledger:
        return Forger.of(ledger)


def answer(host, request, veto=None):
    with host.desk() as desk:
        desk.answer(request, seats=True, veto=veto)


def under(host, request, move):
    """The host's own entry for a move, passed off as the answer to a request."""
    host.play(move)
    host.body()["request"] = to_builtins(request)


@pytest.mark.parametrize(
    ("entry_type", "command", "move", "code"),
    [
        ("harm.set", {"who": 1, "health": 0}, moves.Harm("Ada", 0), "not-allowed"),
        (
            "willpower.spent",
            {"who": 2, "roll": 7},
            moves.SpendWillpower("Bram"),
            "not-your-character",
        ),
        ("dice.rolled", {"who": 1, "dice": 2}, moves.Roll("Ada", dice=2), "not-allowed"),
    ],
    ids=["a GM's command", "another's character", "an ask"],
)
def test_carrying_out_what_a_player_may_not_request(dice, entry_type, command, move, code):
    request = request_of(dice, "Ada", "cut heron", type=entry_type, command=command)
    host = host_of(dice)
    assert host.play(moves.Roll("Bram", dice=1, reported=[1])) == 7
    under(host, request, move)
    assert host.caught() == [(code, host.last)]


@pytest.mark.parametrize("version", [1, 2])
def test_a_player_cuts_anothers_lane_only_from_version_2_on(dice, version):
    request = request_of(dice, "Ada", "cut heron", command={"word": "x", "who": [2]})
    host = host_of(dice)
    under(host, request, moves.Cut("x", ["Bram"]))
    assert host.caught() == [("not-your-character", host.last)] * (version == 1)


def test_a_further_gm_dismissing_a_seat(dice):
    dice.seat("Second", "join --role gm")
    command = {"key": dice["Ada"]("key show")["key"]}
    request = request_of(dice, "Second", "cut heron", type="seat.dismissed", command=command)
    host = host_of(dice)
    under(host, request, moves.Dismiss("Ada"))
    assert host.caught() == [("not-allowed", host.last)]


def test_a_held_word_cutting_newer_lanes(dice):
    request = request_of(dice, "Ada", "cut heron --for Ada")
    host = host_of(dice)
    host.play(moves.CloseSession(), moves.OpenSession())
    under(host, request, moves.Cut("heron", ["Ada"]))
    assert host.caught() == [("late-commitment", host.last)]


@pytest.mark.parametrize(
    ("line", "field", "code"),
    [
        ("renew", "chain", "tip-used"),
        ("join Ada", {"who": [2]}, "seat-taken"),
        ("join Ada", {"who": [3]}, "not-a-player"),
        ("join Ada", {"chain": None}, "bad-seat"),
        ("join Ada", {"name": " "}, "bad-name"),
        ("join Ada", {"box": b64(bytes(32))}, "weak-key"),
        ("join Ada", {"role": "gm", "who": None, "chain": None}, "seat-taken"),
        ("join Ada", {"who": [1, 99]}, "unknown-character"),
        ("renew", {"chain": {"tip": tagged("a tip"), "nonce": "x"}}, "malformed"),
    ],
)
def test_giving_a_seat_or_lane_that_is_not_to_be_had(dice, line, field, code):
    request = request_of(dice, "Ada", line)
    host = host_of(dice)
    used = {"chain": host.body(host.find("seat.taken"))["command"]["chain"]}
    changed = request.command | (used if field == "chain" else field)
    command = {name: value for name, value in changed.items() if value}
    answer(host, request)
    host.rewind(host.find(request.type) + 1)
    forged = sign_request(load_key(dice["Ada"].key), replace(request, command=command))
    host.body().update(command=command, request=to_builtins(forged))
    assert host.caught() == [(code, host.last)]


def test_a_seat_under_the_name_of_a_retired_character(dice):
    request = request_of(dice, "Ada", "join Ada")
    host = host_of(dice)
    host.play(moves.SetCharacter("Ada", retired=True))
    seq = host.append(request.type, request.command, request=request)
    assert host.caught() == [("retired", seq)]


def test_a_joint_lane_for_a_further_gm(dice):
    dice.seat("Second", "join --role gm")
    command = request_of(dice, "Ada", "renew").command
    request = request_of(dice, "Second", "cut heron", type="lane.renewed", command=command)
    host = host_of(dice)
    seq = host.append(request.type, command, request=request)
    assert host.caught() == [("not-a-player", seq)]


NESTED = reduce(lambda inner, _: [inner], range(limits.NESTING), [])


@pytest.mark.parametrize(
    ("changes", "contribution", "code"),
    [
        ({"campaign": "0" * 32}, {}, "wrong-campaign"),
        ({"command": {"who": NESTED}}, {}, "bad-request"),
        ({"command": {"who": "x" * limits.REQUEST_BYTES}}, {}, "too-long"),
        ({}, {"link": "x"}, "bad-request"),
        ({}, {"link": tagged("another link")}, "out-of-turn"),
        ({}, {"n": 2}, "out-of-turn"),
        ({}, {"lane": "lane-4-0"}, "out-of-turn"),
    ],
)
def test_refusing_a_request_that_may_not_enter_the_log(dice, changes, contribution, code):
    request = request_of(dice, "Ada", "roll Ada Ride")
    host = host_of(dice)
    answer(host, request, veto="not now")
    forged = replace(request, draw=replace(request.draw, **contribution), **changes)
    host.body()["request"] = to_builtins(sign_request(load_key(dice["Ada"].key), forged))
    assert host.caught() == [(code, host.last)]


@pytest.mark.parametrize(
    ("changes", "code"),
    [({"code": " "}, "bad-name"), ({"reason": "x" * (limits.TEXT + 1)}, "too-long")],
    ids=["no code", "an endless reason"],
)
def test_a_refusal_with(dice, changes, code):
    request = request_of(dice, "Ada", "cut heron")
    host = host_of(dice)
    answer(host, request, veto="not now")
    host.body()["command"] |= changes
    assert host.caught() == [(code, host.last)]


def test_an_answer_that_leaves_the_signed_link_unused(dice):
    request = request_of(dice, "Ada", "roll Ada Ride")
    host = host_of(dice)
    host.play(moves.Harm("Ada", 2))
    under(host, request, moves.Roll("Ada", ["Ride"]))
    assert host.caught() == [("stakes-changed", host.last)]


def test_a_draw_beyond_the_end_of_a_joint_lane(dice, monkeypatch):
    requests = [request_of(dice, "Ada", f"roll Ada Ride --purpose {n}") for n in (1, 2)]
    host = host_of(dice)
    for request in requests:
        answer(host, request)
    assert host.caught() == []
    monkeypatch.setattr("ledger.chance.lanes.LINKS", 1)
    assert host.caught() == [("out-of-turn", host.last)]


def test_a_keyed_character_handed_to_another_player(dice):
    host = host_of(dice)
    host.play(moves.SetCharacter("Ada", player="Eve"))
    seq = host.append("character.changed", {"who": 1, "player": "Fay"})
    assert host.caught() == [("seat-taken", seq)]


def test_a_refusal_that_opens_a_second_card_of_a_past_deck(cards, monkeypatch):
    requests = [request_of(cards, "Ada", f"draw Ada --purpose {n}") for n in (1, 2)]
    host = host_of(cards)
    host.play(moves.Shuffle())
    with monkeypatch.context() as patch:
        patch.setattr("ledger.rules.common.requests._was_past", lambda *_: False)
        for request in requests:
            answer(host, request)
    assert host.caught() == [("wrong-slots", host.last)]


def test_a_challenge_whose_total_takes_a_shift(cards):
    host = host_of(cards)
    host.play(moves.Challenge("Ada", "Stealth", 5, stand=True, private=True))
    host.body()["claims"][0]["basis"]["shifted"] = True
    assert host.caught() == [("wrong-claim", host.last)]


ENDLESS = {"who": 1, "dice": 1, "purpose": "x" * (limits.TEXT + 1)}


@pytest.mark.parametrize(
    ("entry_type", "command", "code"),
    [
        ("character.changed", {"who": 1, "npc": True}, "seat-taken"),
        ("draw.asked", {"who": 1, "type": "dice.rolled", "command": ENDLESS}, "too-long"),
        (
            "draw.asked",
            {"who": 1, "type": "dice.rolled", "command": {"who": 1, "dice": 1, "blind": True}},
            "wrong-result",
        ),
        ("draw.asked", {"who": 1, "type": "dice.loaded", "command": {}}, "bad-command"),
        ("draw.asked", {"who": 1, "type": "dice.rolled", "command": {"who": NESTED}}, "malformed"),
    ],
    ids=[
        "a keyed character made an NPC",
        "an endless purpose",
        "a blind roll asked as an open one",
        "an ask for no command of the game",
        "an ask nested too deep",
    ],
)
def test_what_the_host_signs_about_a_keyed_character(dice, entry_type, command, code):
    host = host_of(dice)
    seq = host.append(entry_type, command)
    assert host.caught() == [(code, seq)]


@pytest.mark.parametrize(("version", "code"), [(1, "wrong-result"), (2, "not-chance")])
def test_a_blind_roll_of_no_dice_asked_as_an_open_one(dice, code):
    host, wanted = host_of(dice), {"who": 1, "blind": True}
    seq = host.append("draw.asked", {"who": 1, "type": "dice.rolled", "command": wanted})
    assert host.caught() == [(code, seq)]
