"""What `reveal` and `tell` open, and what they leave sealed."""

from msgspec.structs import replace

from ledger.moves import (
    AddCharacter,
    Answer,
    Bank,
    Challenge,
    CloseSession,
    Contest,
    Deal,
    Draw,
    DrawEvents,
    OpenSession,
    ResolveAction,
    Reveal,
    Roll,
    Rule,
    SubmitActions,
    Tell,
)
from tests.ledger.rules.table import GM, PUBLIC

PLAY = Challenge("Zoe", "Stealth", difficulty=13, play=["best"])


def kinds(result):
    return sorted(secret["kind"] for secret in result["opened"])


def known(values):
    return [value for value in values if value is not None]


def ranks(game, name, viewer=PUBLIC):
    return {a: rank for a, rank in game.sheet(name, viewer)["traits"].items() if rank is not None}


def test_an_entry_opens_its_card_and_the_rank_behind_its_total(night):
    played = night.play(PLAY, GM)
    assert kinds(night.play(Reveal(["last"]))) == ["card", "rank"]
    assert night.outcome(played["entry"])["cards"] == played["cards"]
    assert ranks(night, "Zoe") == {"Stealth": 12}
    assert known(night.hands(PUBLIC)["Zoe"]) == []
    assert night.verify().claims == {"proven": 1, "sealed": 1, "false": 0}
    assert kinds(night.play(Reveal(["last"], difficulty=True))) == ["difficulty"]
    assert night.verify().claims == {"proven": 2, "sealed": 0, "false": 0}
    assert night.play(Reveal(["last"], difficulty=True))["entry"] is None


def test_the_answer_to_a_contest_opens_both_sides(night):
    night.play(Contest("Zoe", "Stealth", draw=True, against="Rupert", resist="Perception"))
    answered = night.play(Answer(play=["best"]))["entry"]
    assert kinds(night.play(Reveal([answered]))) == ["card", "card", "rank", "rank"]
    assert (ranks(night, "Zoe"), ranks(night, "Rupert")) == ({"Stealth": 12}, {"Perception": 9})


def test_a_private_challenge_opens_its_terms_and_result_and_not_its_ruling(night):
    entry = night.play(
        Challenge("Zoe", "Stealth", difficulty=13, stand=True, private=True, purpose="spying")
    )["entry"]
    night.play_all([Rule("last", "A twig snaps."), Reveal([entry])])
    seen = night.outcome(entry)
    assert (seen["purpose"], seen["total"], seen["outcome"]) == ("spying", 12, "failure")
    assert (seen["difficulty"], seen["rulings"]) == (None, [None])
    assert ranks(night, "Zoe") == {"Stealth": 12}


def test_a_session_opens_only_its_fortune_and_random_deck_cards(night):
    hands = night.hands()
    closed = night.play_all(
        [
            Draw("Zoe", hidden=True),
            Challenge("Zoe", "Stealth", difficulty=13, draw=True, private=True),
            CloseSession(),
        ]
    )[-1]["entry"]
    night.play(SubmitActions("Zoe", "Burgle the embassy."))
    night.play_all([DrawEvents(), OpenSession(), Deal()])
    assert kinds(night.play(Reveal(session=1))) == ["card"] * (4 + 4 + 2)
    assert night.hands(PUBLIC, at=closed - 1) == hands
    assert known(night.hands(PUBLIC)["Zoe"]) == []
    assert kinds(night.play(Reveal(session=1, difficulty=True))) == ["difficulty"]
    assert night.refused(Reveal(session=3)) == "unknown-session"


def test_a_resolved_action_opens_the_banked_card_and_not_the_list(night):
    night.play_all([Bank("Zoe", "best"), CloseSession()])
    night.play(SubmitActions("Zoe", "Burgle the embassy.", card_use="here"))
    night.play(ResolveAction("Zoe", "Stealth", difficulty=9, use_card=True))
    assert kinds(night.play(Reveal(["last"]))) == ["card", "rank", "result", "result", "terms"]
    assert night.who_reads("Burgle the embassy") == {"gm"}


def test_a_character_opens_the_sheet_and_a_deal_opens_the_hand(night):
    dealt = night.log(type="hand.dealt")[0]["entry"]
    night.play(Reveal([1, dealt]))
    assert len(ranks(night, "Zoe")) == 22
    assert night.hands(PUBLIC) == {"Zoe": night.hands()["Zoe"], "Rupert": [None] * 4}


def test_tell_opens_an_entry_to_one_more_character(night):
    played = night.play(replace(PLAY, private=True, purpose="lift the dispatch"), GM)
    night.play(AddCharacter("Odile"))
    told = night.play(Tell(played["entry"], "Rupert"))
    assert known(secret["value"] for secret in told["opened"]) == []
    seen = night.outcome(played["entry"], "Rupert")
    assert (seen["cards"], seen["total"]) == (played["cards"], played["total"])
    assert seen["difficulty"] is None
    assert ranks(night, "Zoe", "Rupert") == {"Stealth": 12}
    assert known(night.hands("Rupert")["Zoe"]) == []
    assert night.who_reads("lift the dispatch", "Rupert", "Odile") == {"gm", "Rupert"}
    night.play(Tell(played["entry"], "Odile", difficulty=True))
    assert night.outcome(played["entry"], "Odile")["difficulty"] == 13
    assert night.outcome(played["entry"], "Zoe")["difficulty"] is None


def test_tell_gives_a_player_their_random_event(night):
    night.play_all([CloseSession(), DrawEvents()])
    entry = night.log(type="event.drawn")[-1]["entry"]
    night.play(Tell("last", "Rupert"))
    assert night.seen(entry, "Rupert")["event"] == night.seen(entry, GM)["event"]
    assert known(drawn["card"] for drawn in night.seen(entry, "Zoe")["event"]) == []


def test_a_revealed_blind_roll_is_proven_and_the_next_stays_blind(evening):
    first, second = (evening.play(Roll("Agathe", dice=9, blind=True), GM) for _ in "12")
    evening.play(Reveal([first["entry"]]))
    assert evening.outcome(first["entry"])["dice"] == first["dice"]
    assert evening.outcome(second["entry"])["dice"] is None
    assert evening.verify().claims == {"proven": 1, "sealed": 1, "false": 0}


def test_there_must_be_something_to_open(evening):
    rolled = evening.play(Roll("Agathe", ["Perception"]))["entry"]
    assert evening.play(Reveal([rolled]))["entry"] is None
    assert evening.refused(Reveal(["last"])) == "unknown-entry"
    assert evening.unreadable(Reveal()) == "usage"
