"""A mistyped contest is typed again, and both sides keep what they drew."""

import pytest

from ledger import moves as m
from tests.support.club import Club
from tests.support.tables import refusal, table

CONTEST = "contest Guard Charm --against Bram --resist"


@pytest.fixture
def club(tmp_path):
    return Club.ready(tmp_path, "falkenstein")


def contest(resist="Stealth", against="Bo", **more):
    return m.Contest("Ada", "Stealth", against, resist, **more)


def cards_of(host, seq=None):
    return [side.get("cards") for side in host.body(seq or host.last)["result"]["sides"]]


def test_both_sides_keep_their_cards_and_are_given_doubts():
    host, ada, bo = table("falkenstein", "Ada", "Bo")
    first = bo.play(m.Answer(ada.play(contest(draw=True)), draw=True))
    for resist in ("Charm", "Fencing"):
        answer = host.play(contest(resist, redo="last"))
        assert cards_of(host) == cards_of(host, first)
    for player in (ada, bo):
        assert {("redone", answer - 1), ("redone", answer)} <= set(player.doubts())
    assert host.state.waiting == {}


@pytest.mark.parametrize("choice", [{"stand": True}, {"play": ["best"]}, {"reported": "QH"}])
@pytest.mark.parametrize("private", [False, True])
def test_other_choices_are_kept(choice, private):
    [host] = table("falkenstein")
    first = host.play(m.Deal(), contest(private=private, **choice), m.Answer(**choice))
    hands = host.state.hands
    host.play(contest("Charm", redo=first - 1))
    assert (cards_of(host), host.state.hands) == (cards_of(host, first), hands)
    assert (host.body()["result"].get("private", False), host.caught()) == (private, [])


@pytest.mark.parametrize(("answer", "waits"), [({"stand": True}, [3]), ({"draw": True}, [])])
def test_another_defender_chooses_unless_a_card_was_drawn(answer, waits):
    [host] = table("falkenstein")
    host.play(contest(draw=True), m.Answer(**answer), contest(against="Guard", redo="last"))
    assert ([*host.state.waiting.values()], host.caught()) == (waits, [])


def test_a_defender_whose_cards_are_gone_answers_anew():
    [host] = table("falkenstein")
    host.play(m.Deal(), contest(stand=True), m.Answer(play=["best"]), m.CloseSession())
    again = host.play(contest("Charm", redo="last"))
    assert (host.state.waiting, host.caught()) == ({again: 2}, [])


def test_a_contest_that_still_waits():
    [host] = table("falkenstein")
    first, again = host.play(contest(draw=True)), host.play(contest("Charm", redo="last"))
    assert (cards_of(host), host.state.waiting) == (cards_of(host, first), {again: 2})
    assert refusal(host.play, contest(stand=True, redo="last")) == "bad-redo"


def test_version_1_signs_not_even_the_voids(tmp_path):
    club = Club.ready(tmp_path, "falkenstein", 1)
    gil = club.seat("Gil", "join --role gm Gil")
    club.send(gil, f"{CONTEST} Charm --draw")
    assert gil.fails(3, f"{CONTEST} Stealth --redo last --out -")["code"] == "upgrade-needed"


def test_the_log_says_what_changed(club):
    club.host(f"{CONTEST} Charm --stand")
    first = club.host("answer last --stand")
    again = club.host(f"{CONTEST} Stealth --redo last")
    opening, answer = (entry["text"] for entry in club.host("log")["entries"][-2:])
    assert opening.endswith("It changes the defender's ability from Charm to Stealth.")
    assert answer.startswith(f"Redoing #{first['entry']}: ")
    assert f"the defender's total from {first['difficulty']} to {again['difficulty']}" in answer


def test_a_further_gm_redoes_their_own_contest(club):
    gil = club.seat("Gil", "join --role gm Gil")
    club.send(gil, f"{CONTEST} Charm --draw")
    club.send(gil, "answer last --draw --absent")
    for resist in ("Stealth", "Fencing"):
        club.send(gil, f"{CONTEST} {resist} --redo last")
    answers = [entry["fields"] for entry in club.host("log --gm --type answered")["entries"]]
    assert [answer["resist"] for answer in answers] == ["Charm", "Stealth", "Fencing"]
    assert len({(*answer["cards"], *answer["defence_cards"]) for answer in answers}) == 1
    assert club.host.fails(3, "rule last Fine")["code"] == "unknown-entry"
    proof = club.folder / "proof.json"
    club.host("prove last --out", proof)
    assert club.host("verify", proof)["ok"]
