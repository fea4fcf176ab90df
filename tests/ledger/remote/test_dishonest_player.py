"""A player who signs whatever she likes with her own key gains nothing."""

import pytest
from msgspec.structs import replace

from ledger import load_key
from ledger.play.desks.keyed import KeyedDesk
from ledger.remote.post import read_post, write_post
from ledger.rules.common.requests import sign_request
from ledger.rules.events import Stakes
from tests.support import Cli
from tests.support.club import Club


def honest(club, name, line):
    [request] = read_post(club.post(club[name], line))
    return request


def signed(person, request, **changes):
    return write_post([sign_request(load_key(person.key), replace(request, **changes))])


def not_logged(club, post):
    before = club.host("receipt")
    error = club.turns_away(post)
    assert club.host("receipt") == before
    return error["code"]


def refused_in_the_log(club, post):
    error = club.turns_away(post)
    entry = club.entries()[error["entry"]]
    assert (entry["type"], club.host("verify")["ok"]) == ("request.refused", True)
    return error["code"], entry["body"]


def test_replaying_a_request_draws_nothing_new(dice):
    post = dice.post(dice["Ada"], "roll Ada Perception")
    first = dice.accept(post)
    dice.host("void last --reason test")
    assert dice.accept(post)["entry"] == first["entry"]
    assert dice.host("verify")["grades"]["joint"] == 1


def test_replaying_a_request_in_another_campaign(dice, tmp_path):
    other = Cli(tmp_path / "other")
    other.key = dice.host.key
    other("init Club --rules dicepool")
    post = dice.post(dice["Ada"], "roll Ada Perception")
    assert other.fails(3, "accept -", stdin=post)["code"] == "wrong-campaign"


def test_using_a_counter_twice(dice):
    request = honest(dice, "Ada", "cut heron")
    assert not_logged(dice, signed(dice["Ada"], request, counter=1)) == "request-used"


def test_changing_a_request_without_signing_it(dice):
    request = replace(honest(dice, "Ada", "roll Ada Ride"), command={"who": 1, "dice": 9})
    assert not_logged(dice, write_post([request])) == "bad-request"


def test_naming_a_head_that_the_log_never_had(dice):
    request = honest(dice, "Ada", "roll Ada Ride")
    head = replace(request.head, size=request.head.size - 1)
    assert not_logged(dice, signed(dice["Ada"], request, head=head)) == "unknown-head"


def test_acting_for_someone_else(dice):
    dice.update(dice["Ada"])
    assert dice["Ada"].fails(3, "roll Bram Ride --out -")["code"] == "not-your-character"
    request = honest(dice, "Ada", "roll Ada Ride")
    post = signed(dice["Ada"], request, command={**request.command, "who": 2})
    assert refused_in_the_log(dice, post)[0] == "not-your-character"
    assert dice.host("show outcomes")["outcomes"] == []


@pytest.mark.parametrize(
    ("entry_type", "command"),
    [
        ("harm.set", {"who": 1, "health": 0}),
        ("willpower.slept", {"who": 1, "hours": 8}),
        ("session.closed", {}),
        ("dice.rolled", {"who": 1, "dice": 1, "reported": [6]}),
        ("dice.rolled", {"who": 1, "traits": ["Research"], "untrained": True}),
        ("draw.asked", {"who": 1, "type": "dice.rolled", "command": {"who": 1}}),
    ],
)
def test_doing_what_only_a_gm_may(dice, entry_type, command):
    request = honest(dice, "Ada", "cut heron")
    post = signed(dice["Ada"], request, type=entry_type, command=command)
    assert refused_in_the_log(dice, post)[0] == "not-allowed"


OTHERS_LANES = pytest.mark.parametrize("whose", [{}, {"who": [1, 2]}], ids=["all", "Bram's too"])


@OTHERS_LANES
@pytest.mark.parametrize("version", [1])
def test_cutting_the_lanes_of_others_in_version_1(dice, whose):
    post = signed(dice["Ada"], honest(dice, "Ada", "cut heron"), command={"word": "mine", **whose})
    assert refused_in_the_log(dice, post)[0] == "not-allowed"


@OTHERS_LANES
@pytest.mark.parametrize("version", [2])
def test_cutting_the_lanes_of_others_leaves_their_word_in_place(dice, whose):
    dice.send(dice["Bram"], "cut his --for Bram")
    post = signed(dice["Ada"], honest(dice, "Ada", "cut heron"), command={"word": "mine", **whose})
    assert dice.accept(post)["text"] == (
        "The word “mine” cuts the lane of Ada. An earlier word stays in place for Bram."
        if whose
        else "The word “mine” cuts every lane that has no other player's word."
    )
    rolls = [dice.host(f"roll {name} Ride --absent")["entry"] for name in ("Ada", "Bram")]
    assert [dice.entries()[at]["body"]["draw"]["contribution"] for at in rolls] == ["mine", "his"]


def test_approving_anothers_draw_or_other_terms(dice):
    dice.host("roll Bram Ride")
    theirs = honest(dice, "Bram", "approve last")
    mine = honest(dice, "Ada", "roll Ada Ride")
    post = signed(dice["Ada"], mine, command=theirs.command, asked=theirs.asked)
    assert refused_in_the_log(dice, post)[0] == "not-your-character"
    post = signed(dice["Bram"], theirs, command={**theirs.command, "modifier": 5})
    assert refused_in_the_log(dice, post)[0] == "not-allowed"
    assert len(dice.host("show pending")["pending"]) == 1


def test_sending_a_link_out_of_turn_publishes_nothing(dice):
    first = dice.post(dice["Ada"], "roll Ada Ride")
    second = dice.post(dice["Ada"], "roll Ada Perception")
    assert not_logged(dice, second) == "out-of-turn"
    assert [dice.accept(post)["grade"] for post in (first, second)] == ["joint", "joint"]


def test_inventing_a_link_or_using_anothers_lane(dice):
    mine, theirs = honest(dice, "Ada", "roll Ada Ride"), honest(dice, "Bram", "roll Bram Ride")
    for draw in (replace(mine.draw, link=theirs.draw.link), theirs.draw):
        assert not_logged(dice, signed(dice["Ada"], mine, draw=draw)) == "out-of-turn"


def test_rolling_without_a_link_or_for_other_stakes(dice):
    request = honest(dice, "Ada", "roll Ada Ride")
    code, body = refused_in_the_log(dice, signed(dice["Ada"], request, draw=None))
    assert (code, "draw" in body) == ("stakes-changed", False)
    more = replace(request.draw, stakes=Stakes(dice=9))
    code, body = refused_in_the_log(dice, signed(dice["Ada"], request, counter=9, draw=more))
    assert (code, len(body["draw"]["dice"])) == ("stakes-changed", 9)


def test_reusing_a_tip(dice):
    joined = next(e["body"] for e in dice.entries() if e["type"] == "seat.taken")
    request = honest(dice, "Ada", "renew")
    post = signed(dice["Ada"], request, command={"chain": joined["command"]["chain"]})
    assert refused_in_the_log(dice, post)[0] == "tip-used"


def test_acting_after_dismissal(dice):
    post = dice.post(dice["Ada"], "roll Ada Ride")
    dice.host("dismiss Ada")
    assert not_logged(dice, post) == "no-seat"


def test_replaying_the_request_for_a_seat_after_dismissal(tmp_path):
    club = Club(tmp_path, "dicepool", seated=False)
    post = club.post(Cli(tmp_path / "Ada"), "join Ada")
    club.accept(post)
    club.host("dismiss Ada")
    club.accept(post)
    assert len(club.host("show seats")["seats"]) == 1


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"who": [3]}, "not-a-player"),
        ({"who": [2]}, "seat-taken"),
        ({"role": "gm"}, "seat-taken"),
        ({"chain": None}, "bad-seat"),
        ({"box": "A" * 43 + "="}, "weak-key"),
    ],
)
def test_asking_for_a_seat_that_is_not_to_be_had(dice, changes, code):
    request = honest(dice, "Ada", "join Ada")
    command = {name: value for name, value in (request.command | changes).items() if value}
    post = signed(dice["Ada"], request, command=command)
    assert refused_in_the_log(dice, post)[0] == code


def test_reading_a_deck_by_being_refused(cards):
    cards.host("deal Bram --absent")
    fortune = cards.host("show decks")["decks"][0]["deck"]
    request = honest(cards, "Ada", "draw Ada")
    greedy = replace(request.draw, stakes=Stakes(deck=fortune, cards=50))
    _, body = refused_in_the_log(cards, signed(cards["Ada"], request, draw=greedy))
    assert "openings" not in body


def test_burning_hands_by_citing_one_ask_again_and_again(cards):
    cards.host("deal Ada")
    request = honest(cards, "Ada", "approve last")
    cards.accept(write_post([request]))
    link = honest(cards, "Ada", "draw Ada")
    again = replace(link.draw, stakes=request.draw.stakes)
    post = signed(cards["Ada"], request, counter=link.counter, head=link.head, draw=again)
    code, body = refused_in_the_log(cards, post)
    assert (code, "openings" in body) == ("not-asked", False)


def test_passing_off_anothers_secret_as_her_own_text(cards):
    cards.host("session close")
    for name, text in (("Ada", "Nothing."), ("Bram", "Poison the soup.")):
        (cards[name].folder / "list.txt").write_text(text)
    theirs = honest(cards, "Bram", "action submit Bram list.txt")
    mine = honest(cards, "Ada", "action submit Ada list.txt")
    command = {**theirs.command, "who": 1}
    post = signed(cards["Ada"], mine, command=command, envelopes=theirs.envelopes)
    assert refused_in_the_log(cards, post)[0] == "bad-envelope"


def test_writing_the_hosts_refusal_herself(dice):
    request = honest(dice, "Ada", "roll Ada Ride")
    command = {"code": "vetoed", "reason": "I want Ada to fail."}
    post = signed(dice["Ada"], request, type="request.refused", command=command)
    code, body = refused_in_the_log(dice, post)
    assert (code, "fail" in body["command"]["reason"]) == ("not-allowed", False)


def test_a_malformed_key_or_link_is_turned_away(dice):
    request = honest(dice, "Ada", "roll Ada Ride")
    for changes in ({"key": "x"}, {"draw": replace(request.draw, link="x")}):
        assert not_logged(dice, signed(dice["Ada"], request, **changes)) == "bad-request"


def test_slipping_a_gms_seat_in_with_a_roll(dice):
    roll = dice.post(dice["Ada"], "roll Ada Ride")
    join = dice.post(Cli(dice.folder / "other key"), "join --role gm")
    assert not_logged(dice, roll + join) == "hidden-seat"


@pytest.mark.parametrize(
    "extra",
    [{"shift": -9}, {"purpose": "x" * 20_000}, {"resist": "Juggling"}],
    ids=["shift", "purpose", "resist"],
)
def test_sealing_terms_that_a_contest_does_not_have(cards, monkeypatch, extra):
    seal = KeyedDesk.seal
    with monkeypatch.context() as patch:
        patch.setattr(KeyedDesk, "seal", lambda desk, terms: seal(desk, terms | extra))
        line = "contest Ada Stealth --stand --against Guard --resist Perception --private"
        post = cards.post(cards["Ada"], line)
    assert refused_in_the_log(cards, post)[0] == "bad-secret"


def test_reading_a_past_deck_by_being_refused(cards):
    first, second = (honest(cards, "Ada", f"draw Ada --purpose {n}") for n in (1, 2))
    cards.host("shuffle")
    opened = [
        len(refused_in_the_log(cards, write_post([request]))[1].get("openings", ()))
        for request in (first, second)
    ]
    late = honest(cards, "Bram", "draw Bram")
    post = signed(cards["Bram"], late, draw=replace(late.draw, stakes=first.draw.stakes))
    assert (opened, "openings" in refused_in_the_log(cards, post)[1]) == ([1, 0], False)
