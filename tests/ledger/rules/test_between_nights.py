"""F13 to F18: out-of-game actions, the banked card and random events."""

import pytest
from msgspec.structs import replace

from ledger.moves import (
    AddCharacter,
    Bank,
    Challenge,
    CloseSession,
    Deal,
    DrawEvents,
    OpenSession,
    ResolveAction,
    Rule,
    SetCharacter,
    SubmitActions,
)
from tests.ledger.rules.games import PACK, face, worth
from tests.ledger.rules.table import GM, PUBLIC, Table

NATURES = {"C": "physical", "H": "emotional", "D": "mental", "S": "social"}


@pytest.fixture
def week(night):
    night.play(CloseSession())
    return night


def bank_and_submit(game):
    """Zoe banks her first card, the night ends, and she submits. Gives the card."""
    card = game.hands()["Zoe"][0]
    game.play_all([Bank("Zoe", card), CloseSession()])
    game.play(SubmitActions("Zoe", "Burgle the embassy.", card_use="on the burglary"))
    return card


def draw_events(game):
    """Gives the names of those who got one."""
    drawn = game.play(DrawEvents())["entries"]
    return {e["fields"]["name"] for e in game.log(type="event.drawn") if e["entry"] in drawn}


def test_f13_twenty_lines_fit_and_twenty_one_do_not(week):
    line = "x" * 80 + "\n"
    error = week.refusal(SubmitActions("Zoe", line * 21))
    assert (error.code, "This one has 21." in error.message) == ("too-many-lines", True)
    assert week.play(SubmitActions("Zoe", line * 20), GM)["actions"] == (line * 20).strip()
    assert week.refused(SubmitActions("Zoe", " \n\n")) == "too-many-lines"


def test_f13_a_longer_line_counts_as_the_lines_that_it_wraps_to(week):
    week.play(SubmitActions("Zoe", "a\n" * 18 + "x" * 160))
    assert week.refused(SubmitActions("Zoe", "a\n" * 18 + "x" * 161)) == "too-many-lines"
    assert week.refused(SubmitActions("Zoe", "a\n" * 19 + "x" * 81)) == "too-many-lines"


@pytest.mark.parametrize("letter", ["ä", "a\u0308", "語"])
def test_f13_characters_count_and_not_bytes(week, letter):
    week.play(SubmitActions("Zoe", (letter * 80 + "  \r\n") * 20 + "\r\n"))
    assert week.refused(SubmitActions("Zoe", letter * 1601)) == "too-many-lines"


def test_f13_actions_come_after_a_night_and_only_from_players(falkenstein):
    game = falkenstein()
    assert game.refused(SubmitActions("Zoe", "Spy.")) == "not-between-nights"
    game.play(OpenSession())
    assert game.refused(SubmitActions("Zoe", "Spy.")) == "not-between-nights"
    game.play(CloseSession())
    assert game.refused(SubmitActions("Guard", "Spy.")) == "not-a-player"


def test_f13_a_new_list_replaces_the_last_until_the_gm_resolves_something(week):
    week.play(SubmitActions("Zoe", "Spy."))
    second = week.play(SubmitActions("Zoe", "Burgle."))["entry"]
    assert week.pending() == [(second, "actions", "GM")]
    assert week.play(ResolveAction("Zoe", "Stealth", difficulty=10))["submission"] == second
    assert week.refused(SubmitActions("Zoe", "Flee.")) == "actions-resolved"
    week.play_all([OpenSession(), CloseSession()])
    week.play(SubmitActions("Zoe", "Flee."))


def test_f13_a_player_with_two_characters_has_one_list(week):
    week.play(AddCharacter("Maid", player="Ann"))
    week.play(SubmitActions("Zoe", "Spy."))
    second = week.play(SubmitActions("Maid", "Dust."))["entry"]
    assert week.pending() == [(second, "actions", "GM")]


def test_f13_a_waiting_list_keeps_its_player(week):
    week.play(SubmitActions("Zoe", "Spy."))
    assert week.refused(SetCharacter("Zoe", player="Cleo")) == "actions-waiting"
    week.play_all(
        [ResolveAction("Zoe", "Stealth", difficulty=10), SetCharacter("Zoe", player="Cleo")]
    )


def test_f13_the_text_is_sealed(week):
    week.play(SubmitActions("Zoe", "Burgle the embassy."))
    assert week.who_reads("Burgle the embassy", "Zoe", "Rupert") == {"gm", "Zoe"}


def test_f14_the_shift_is_in_ranks_and_held_within_the_scale(week):
    week.play(SubmitActions("Zoe", "Duel."))
    totals = {0: 9, -1: 6, -2: 3, -3: 3, 1: 12, 3: 18, 4: 18}  # From Good.
    moves = (ResolveAction("Zoe", "Fencing", difficulty=9, shift=shift) for shift in totals)
    results = week.play_all(moves, GM)
    assert [result["total"] for result in results] == list(totals.values())
    assert [result["outcome"] for result in results[:3]] == ["push", "failure", "fumble"]


def test_f14_the_result_is_sealed_to_the_gm_and_the_player(week):
    resolve = ResolveAction("Zoe", "Stealth", difficulty=14, shift=1, purpose="the embassy")
    assert week.refused(resolve) == "no-actions"
    week.play(SubmitActions("Zoe", "Burgle."))
    entry = week.play(resolve)["entry"]
    names = ("ability", "shift", "total", "outcome", "difficulty")
    assert [week.outcome(entry, "Zoe")[n] for n in names] == [
        "Stealth",
        1,
        15,
        "success",
        None,
    ]
    assert {week.outcome(entry, "Rupert")[name] for name in names} == {None}
    assert week.who_reads("the embassy", "Zoe", "Rupert") == {"gm", "Zoe"}


def test_f15_a_player_banks_one_unspent_card_and_only_one(night):
    spent, banked, *rest = night.hands()["Zoe"]
    night.play_all([Challenge("Zoe", "Charm", difficulty=1, play=[spent])])
    assert night.refused(Bank("Zoe", spent)) == "not-in-hand"
    night.play_all([Bank("Zoe", banked), AddCharacter("Maid", player="Ann"), Deal(["Guard"])])
    assert night.hands()["Zoe"] == rest
    assert night.refused(Bank("Zoe", rest[0])) == "already-banked"
    assert night.refused(Bank("Maid", rest[0])) == "already-banked"
    assert night.refused(Bank("Guard", "best")) == "not-a-player"
    night.play(CloseSession())
    assert night.refused(Bank("Rupert", "best")) == "no-session"


def test_f15_the_submission_must_say_how_the_card_is_used(night):
    night.play_all([Bank("Zoe", "best"), CloseSession()])
    assert night.refused(SubmitActions("Zoe", "Burgle.")) == "card-use-needed"
    assert night.refused(SubmitActions("Rupert", "Spy.", card_use="x")) == "no-banked-card"
    night.play(SubmitActions("Zoe", "Burgle.", card_use="on the burglary"))
    assert night.who_reads("on the burglary", "Zoe", "Rupert") == {"gm", "Zoe"}


def test_f15_the_card_counts_once(night):
    card = bank_and_submit(night)
    resolve = ResolveAction("Zoe", "Stealth", difficulty=10, shift=-1)
    assert night.play(resolve, GM)["total"] == 9
    assert night.play(replace(resolve, use_card=True), GM)["total"] == 9 + worth(card, "C")
    assert night.refused(replace(resolve, use_card=True)) == "no-banked-card"


def test_f15_the_card_lapses_when_the_next_night_opens(night):
    bank_and_submit(night)
    resolve = ResolveAction("Zoe", "Stealth", difficulty=10)
    night.play_all([OpenSession(), Deal()])
    assert night.refused(replace(resolve, use_card=True)) == "no-banked-card"
    night.play(Bank("Zoe", "best"))
    assert night.refused(replace(resolve, use_card=True)) == "no-banked-card"
    assert night.play(resolve, GM)["total"] == 12


def test_f16_every_player_character_has_one_event_between_nights(night):
    night.play(AddCharacter("Maid", player="Ann"))
    assert night.refused(DrawEvents()) == "not-between-nights"
    night.play(CloseSession())
    assert draw_events(night) == {"Zoe", "Rupert", "Maid"}
    assert draw_events(night) == set()
    night.play(AddCharacter("Late"))
    assert draw_events(night) == {"Late"}
    night.play_all([SetCharacter("Maid", retired=True), OpenSession(), CloseSession()])
    assert draw_events(night) == {"Zoe", "Rupert", "Late"}


@pytest.fixture(scope="module")
def crowd():
    """The events of 36 characters over 12 weeks of seeded chance: for each week, their fields."""
    table, week = Table("falkenstein", {}), [OpenSession(), CloseSession(), DrawEvents()]
    with table.ledger as ledger:
        ledger.play_all([AddCharacter(f"P{n}") for n in range(36)] + week * 12)
        assert table.verify(GM).ok
        view = table.view(GM)
        return [
            [entry.fields for entry in view.history(session=n, type="event.drawn")]
            for n in range(1, 13)
        ]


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


def test_f17_the_37th_character_brings_a_second_pack(begin):
    game = begin("falkenstein")
    game.play_all([AddCharacter(f"P{n}") for n in range(36)] + [OpenSession()])
    assert game.deck("events")["size"] == 52
    game.play_all([AddCharacter("Late"), CloseSession()])
    assert len(draw_events(game)) == 37
    game.play(OpenSession())
    assert game.deck("events")["size"] == 104


def test_f18_the_suit_gives_the_nature(crowd):
    assert {(drawn["card"][-1], drawn["nature"]) for drawn in kept(crowd)} == set(NATURES.items())


def test_f18_the_cards_and_the_ruling_are_for_the_gm_alone(week):
    zoe, rupert = week.play(DrawEvents())["entries"]
    assert week.pending() == [(zoe, "event", "GM"), (rupert, "event", "GM")]
    week.play(Rule(zoe, "A rival has her followed."))
    assert week.pending() == [(rupert, "event", "GM")]
    assert week.who_reads("A rival has her followed", "Zoe") == {"gm"}
    assert all(drawn["card"] in PACK for drawn in week.seen(zoe, GM)["event"])
    for viewer in (PUBLIC, "Zoe"):
        assert {value for d in week.seen(zoe, viewer)["event"] for value in d.values()} == {None}


def test_f18_discarded_sevens_and_eights_are_opened(begin):
    game = begin("falkenstein", [AddCharacter(f"P{n}") for n in range(36)])
    game.play_all([OpenSession(), CloseSession(), DrawEvents()])
    events = [entry["fields"] for entry in game.log(type="event.drawn")]
    assert {face(card) for event in events for card in event["discarded"]} == {7, 8}
    assert {drawn["card"] for drawn in kept([events])} == {None}
    assert game.verify(GM).ok


def test_f15_a_card_and_a_list_stay_with_their_character(night):
    card = night.play(Bank("Zoe", "best"), GM)["card"]
    night.play_all([CloseSession(), SetCharacter("Zoe", player="Ann Smith")])
    night.play(SubmitActions("Zoe", "Spy.", card_use="bribes"))
    night.play_all(
        [ResolveAction("Zoe", "Charm", difficulty=3), SetCharacter("Zoe", player="Anna")]
    )
    night.play(SetCharacter("Rupert", player="Ann Smith"))
    assert (
        night.refused(ResolveAction("Rupert", "Charm", difficulty=3, use_card=True)) == "no-actions"
    )
    assert night.refused(SubmitActions("Zoe", "Flee.", card_use="bribes")) == "actions-resolved"
    assert night.play(ResolveAction("Zoe", "Charm", difficulty=3, use_card=True), GM)["cards"] == [
        card
    ]
