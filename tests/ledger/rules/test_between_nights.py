"""F13 to F18: out-of-game actions, the banked card and random events."""

import pytest

from ledger import moves, verify
from projections import View
from tests.ledger.rules.games import PACK, face, worth
from tests.support import seeded_key, seeded_ledger

NATURES = {"C": "physical", "H": "emotional", "D": "mental", "S": "social"}
SUBMIT = "action submit Zoe -"


@pytest.fixture
def week(night):
    night("session close")
    return night


def bank_and_submit(game):
    """Zoe banks her first card, the night ends, and she submits. Gives the card."""
    card = game.hands()["Zoe"][0]
    game.script(f"bank Zoe {card}\nsession close")
    game(f"{SUBMIT} --card-use 'on the burglary'", stdin="Burgle the embassy.")
    return card


def test_f13_twenty_lines_fit_and_twenty_one_do_not(week):
    line = "x" * 80 + "\n"
    error = week.refusal(SUBMIT, stdin=line * 21)
    assert (error["code"], "This one has 21." in error["message"]) == ("too-many-lines", True)
    assert week(f"{SUBMIT} --gm", stdin=line * 20)["actions"] == (line * 20).strip()
    assert week.refused(SUBMIT, stdin=" \n\n") == "too-many-lines"


def test_f13_a_longer_line_counts_as_the_lines_that_it_wraps_to(week):
    week(SUBMIT, stdin="a\n" * 18 + "x" * 160)
    assert week.refused(SUBMIT, stdin="a\n" * 18 + "x" * 161) == "too-many-lines"
    assert week.refused(SUBMIT, stdin="a\n" * 19 + "x" * 81) == "too-many-lines"


@pytest.mark.parametrize("letter", ["ä", "a\u0308", "語"])
def test_f13_characters_count_and_not_bytes(week, letter):
    week(SUBMIT, stdin=(letter * 80 + "  \r\n") * 20 + "\r\n")
    assert week.refused(SUBMIT, stdin=letter * 1601) == "too-many-lines"


def test_f13_actions_come_after_a_night_and_only_from_players(falkenstein):
    game = falkenstein()
    assert game.refused(SUBMIT, stdin="Spy.") == "not-between-nights"
    game("session open")
    assert game.refused(SUBMIT, stdin="Spy.") == "not-between-nights"
    game("session close")
    assert game.refused("action submit Guard -", stdin="Spy.") == "not-a-player"


def test_f13_a_new_list_replaces_the_last_until_the_gm_resolves_something(week):
    week(SUBMIT, stdin="Spy.")
    second = week(SUBMIT, stdin="Burgle.")["entry"]
    assert week.pending() == [(second, "actions", "GM")]
    assert week("action resolve Zoe Stealth --difficulty 10")["submission"] == second
    assert week.refused(SUBMIT, stdin="Flee.") == "actions-resolved"
    week.script("session open\nsession close")
    week(SUBMIT, stdin="Flee.")


def test_f13_a_player_with_two_characters_has_one_list(week):
    week("character add Maid --player Ann")
    week(SUBMIT, stdin="Spy.")
    second = week("action submit Maid -", stdin="Dust.")["entry"]
    assert week.pending() == [(second, "actions", "GM")]


def test_f13_a_waiting_list_keeps_its_player(week):
    week(SUBMIT, stdin="Spy.")
    assert week.refused("character set Zoe --player Cleo") == "actions-waiting"
    week.script("action resolve Zoe Stealth --difficulty 10\ncharacter set Zoe --player Cleo")


def test_f13_the_text_is_sealed(week):
    week(SUBMIT, stdin="Burgle the embassy.")
    assert week.who_reads("Burgle the embassy", "Zoe", "Rupert") == {"gm", "Zoe"}


def test_f14_the_shift_is_in_ranks_and_held_within_the_scale(week):
    week(SUBMIT, stdin="Duel.")
    totals = {0: 9, -1: 6, -2: 3, -3: 3, 1: 12, 3: 18, 4: 18}  # From Good.
    lines = (f"action resolve Zoe Fencing --difficulty 9 --shift {shift}" for shift in totals)
    results = week.script("\n".join(lines), "--gm")
    assert [result["total"] for result in results] == list(totals.values())
    assert [result["outcome"] for result in results[:3]] == ["push", "failure", "fumble"]


def test_f14_the_result_is_sealed_to_the_gm_and_the_player(week):
    resolve = "action resolve Zoe Stealth --difficulty 14 --shift 1 --purpose 'the embassy'"
    assert week.refused(resolve) == "no-actions"
    week(SUBMIT, stdin="Burgle.")
    entry = week(resolve)["entry"]
    names = ("ability", "shift", "total", "outcome", "difficulty")
    assert [week.outcome(entry, "--as Zoe")[n] for n in names] == [
        "Stealth",
        1,
        15,
        "success",
        None,
    ]
    assert {week.outcome(entry, "--as Rupert")[name] for name in names} == {None}
    assert week.who_reads("the embassy", "Zoe", "Rupert") == {"gm", "Zoe"}


def test_f15_a_player_banks_one_unspent_card_and_only_one(night):
    spent, banked, *rest = night.hands()["Zoe"]
    night.script(f"challenge Zoe Charm --difficulty 1 --play {spent}")
    assert night.refused("bank Zoe", spent) == "not-in-hand"
    night.script(f"bank Zoe {banked}\ncharacter add Maid --player Ann\ndeal Guard")
    assert night.hands()["Zoe"] == rest
    assert night.refused("bank Zoe", rest[0]) == "already-banked"
    assert night.refused("bank Maid", rest[0]) == "already-banked"
    assert night.refused("bank Guard best") == "not-a-player"
    night("session close")
    assert night.refused("bank Rupert best") == "no-session"


def test_f15_the_submission_must_say_how_the_card_is_used(night):
    night.script("bank Zoe best\nsession close")
    assert night.refused(SUBMIT, stdin="Burgle.") == "card-use-needed"
    assert night.refused("action submit Rupert - --card-use x", stdin="Spy.") == "no-banked-card"
    night(f"{SUBMIT} --card-use 'on the burglary'", stdin="Burgle.")
    assert night.who_reads("on the burglary", "Zoe", "Rupert") == {"gm", "Zoe"}


def test_f15_the_card_counts_once(night):
    card = bank_and_submit(night)
    resolve = "action resolve Zoe Stealth --difficulty 10 --shift -1 --gm"
    assert night(resolve)["total"] == 9
    assert night(f"{resolve} --use-card")["total"] == 9 + worth(card, "C")
    assert night.refused(f"{resolve} --use-card") == "no-banked-card"


def test_f15_the_card_lapses_when_the_next_night_opens(night):
    bank_and_submit(night)
    resolve = "action resolve Zoe Stealth --difficulty 10 --gm"
    night.script("session open\ndeal")
    assert night.refused(f"{resolve} --use-card") == "no-banked-card"
    night("bank Zoe best")
    assert night.refused(f"{resolve} --use-card") == "no-banked-card"
    assert night(resolve)["total"] == 12


def test_f16_every_player_character_has_one_event_between_nights(night):
    night("character add Maid --player Ann")
    assert night.refused("events draw") == "not-between-nights"
    night("session close")
    assert set(night("events draw")["events"]) == {"Zoe", "Rupert", "Maid"}
    assert night("events draw")["events"] == {}
    night("character add Late")
    assert set(night("events draw")["events"]) == {"Late"}
    night.script("character retire Maid\nsession open\nsession close")
    assert set(night("events draw")["events"]) == {"Zoe", "Rupert", "Late"}


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    """The events of 36 characters over 12 weeks of seeded chance: for each week, their fields."""
    path = tmp_path_factory.mktemp("crowd") / "campaign.ledger"
    week = [moves.OpenSession(), moves.CloseSession(), moves.DrawEvents()]
    with seeded_ledger(path, "falkenstein") as ledger:
        ledger.play_all([moves.AddCharacter(f"P{n}") for n in range(36)] + week * 12)
        view = View(ledger, gm=True)
        weeks = [
            [entry.fields for entry in view.history(session=n, type="event.drawn")]
            for n in range(1, 13)
        ]
    assert verify(path, key=seeded_key(0), gm=True).ok
    return weeks


def kept(weeks):
    return [card for events in weeks for event in events for card in event["event"]]


def test_f16_ace_to_six_is_bad_and_nine_to_king_is_good(crowd):
    fortunes = {(face(drawn["card"]), drawn["fortune"]) for drawn in kept(crowd)}
    assert fortunes == {(n, "bad") for n in range(1, 7)} | {(n, "good") for n in range(9, 14)}


def test_f17_each_seven_or_eight_gives_way_to_two_cards_that_both_count(crowd):
    events = [event for week in crowd for event in week]
    for event in events:
        assert {face(card) for card in event["discarded"]} <= {7, 8}
        assert len(event["event"]) == 1 + len(event["discarded"])
    sevens_that_drew_eights = [e for e in events if [*map(face, e["discarded"])] == [7, 8]]
    assert {len(event["event"]) for event in sevens_that_drew_eights} == {3}


def test_f17_one_pack_without_jokers_serves_36_characters(crowd):
    for events in crowd:
        cards = [drawn["card"] for drawn in kept([events])]
        cards += [card for event in events for card in event["discarded"]]
        assert len(events) == 36
        assert len(set(cards)) == len(cards)
        assert set(cards) <= set(PACK[:52])


def test_f17_the_37th_character_brings_a_second_pack(game):
    game("init Test --rules falkenstein")
    game.script("".join(f"character add P{n}\n" for n in range(36)) + "session open")
    assert game.deck("events")["size"] == 52
    game.script("character add Late\nsession close")
    assert len(game("events draw")["events"]) == 37
    game("session open")
    assert game.deck("events")["size"] == 104


def test_f18_the_suit_gives_the_nature(crowd):
    assert {(drawn["card"][-1], drawn["nature"]) for drawn in kept(crowd)} == set(NATURES.items())


def test_f18_the_cards_and_the_ruling_are_for_the_gm_alone(week):
    zoe, rupert = week("events draw")["entries"]
    assert week.pending() == [(zoe, "event", "GM"), (rupert, "event", "GM")]
    week(f"rule {zoe} 'A rival has her followed.'")
    assert week.pending() == [(rupert, "event", "GM")]
    assert week.who_reads("A rival has her followed", "Zoe") == {"gm"}
    assert all(drawn["card"] in PACK for drawn in week.seen(zoe, "--gm")["event"])
    for view in ("", "--as Zoe"):
        assert {value for d in week.seen(zoe, view)["event"] for value in d.values()} == {None}


def test_f18_discarded_sevens_and_eights_are_opened(tmp_path):
    with seeded_ledger(tmp_path / "campaign.ledger", "falkenstein") as ledger:
        ledger.play_all([moves.AddCharacter(f"P{n}") for n in range(36)])
        ledger.play_all([moves.OpenSession(), moves.CloseSession(), moves.DrawEvents()])
        events = [entry.fields for entry in View(ledger).history(type="event.drawn")]
    assert {face(card) for event in events for card in event["discarded"]} == {7, 8}
    assert {drawn["card"] for drawn in kept([events])} == {None}
    assert verify(tmp_path / "campaign.ledger", key=seeded_key(0), gm=True).ok


def test_f15_the_banked_card_shows_with_the_hands_until_it_lapses(night):
    card = night("bank Zoe best --gm")["card"]
    night("session close")
    assert night("show hands")["banked"] == {"Zoe": None}
    shown = night("show hands --as Zoe")
    assert (shown["hands"], shown["banked"], list(shown["values"])) == ({}, {"Zoe": card}, [card])
    assert "Zoe (banked)" in night.text("show hands")
    night("session open")
    assert night("show hands --gm")["banked"] == {}


def test_f15_a_card_and_a_list_stay_with_their_character(night):
    card = night("bank Zoe best --gm")["card"]
    night.script('session close\ncharacter set Zoe --player "Ann Smith"')
    night(f"{SUBMIT} --card-use bribes", stdin="Spy.")
    night.script("action resolve Zoe Charm --difficulty 3\ncharacter set Zoe --player Anna")
    night("character set Rupert --player", "Ann Smith")
    assert night.refused("action resolve Rupert Charm --difficulty 3 --use-card") == "no-actions"
    assert night.refused(f"{SUBMIT} --card-use bribes", stdin="Flee.") == "actions-resolved"
    assert night("action resolve Zoe Charm --difficulty 3 --use-card --gm")["cards"] == [card]
