"""F12 to F14: lists of actions by item, pushes that wait, and a night's loose ends."""

import json
import re

import pytest

from ledger import Refused
from ledger import moves as m
from ledger.rules.falkenstein.values import action_items
from projections import View
from tests.ledger.rules.conftest import CAST
from tests.ledger.rules.table import GM, PUBLIC
from tests.support import forged_actions
from tests.support.players import Player

LIST = "1. Burgle the embassy.\n2. Read his diary.\n3. Call on the aunt."
SPY = m.ResolveOpposed("Zoe", "Stealth", item=2, against="Rupert", resist="Perception")
PUSH = m.Challenge("Zoe", "Fencing", 9, stand=True)


@pytest.fixture
def week(begin):
    """Zoe has sent her list, as the last entry, and Rupert has sent none."""
    moves = [*CAST, m.OpenSession(), m.CloseSession(), m.SubmitActions("Zoe", LIST)]
    return begin("falkenstein", moves)


def kinds(table, viewer=GM):
    return [kind for _, kind, _ in table.pending(viewer)]


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("Spy.\nSleep.", ["Spy.", "Sleep."]),
        ("Spy,\nby night.\n\nSleep.", ["Spy, by night.", "Sleep."]),
        ("1. Spy,\n   by night.\n2) Sleep.\n- Eat.", ["Spy, by night.", "Sleep.", "Eat."]),
        ("1870 is the year.\n-5 for Rupert.", ["1870 is the year.", "-5 for Rupert."]),
    ],
)
def test_f13_the_items_of_a_list(text, items):
    assert action_items(text) == items


def test_f14_each_item_is_answered_and_its_author_reads_the_answer_with_its_words(week):
    check = week.play(m.ResolveAction("Zoe", "Stealth", 14, item=1), "Zoe")
    opposed = week.play(SPY, "Zoe")
    words = week.play(m.AnswerAction("Zoe", "She is in Baden.", 3), "Zoe")
    assert [(one["item"], one["action"]) for one in (check, opposed, words)] == [
        (1, "Burgle the embassy."),
        (2, "Read his diary."),
        (3, "Call on the aunt."),
    ]
    [hers] = week.view("Zoe").actions()["lists"]
    assert [item["answers"] for item in hers["items"]] == [
        [{"entry": check["entry"], "outcome": "failure", "answer": None}],
        [{"entry": opposed["entry"], "outcome": "success", "answer": None}],
        [{"entry": words["entry"], "outcome": None, "answer": "She is in Baden."}],
    ]
    for secret in ("Baden", "diary"):
        assert week.who_reads(secret, "Zoe", "Rupert") == {GM, "Zoe"}
    assert week.view("Rupert").actions()["lists"][0]["items"] is None
    assert not week.view(GM).actions(hers["entry"])["lists"][0]["items"][0]["answers"]


def test_f14_an_opposed_check_looks_like_any_other_to_all_but_the_gms(week):
    plain = week.play(m.ResolveAction("Zoe", "Stealth", 9, item=2))["entry"]
    opposed = week.play(SPY, GM)
    seq = opposed["entry"]
    assert (opposed["against"], opposed["resist"]) == ("Rupert", "Perception")
    assert (opposed["total"], opposed["difficulty"]) == (12, 9)
    assert "Rupert opposed it with Perception, worth 9. That is" in str(week.view(GM).explain(seq))

    def outline(entry):
        text = json.dumps(week.body(entry))
        return re.sub(r"[A-Za-z0-9+/]{40,}=*", lambda random: str(len(random[0])), text)

    assert outline(seq) == outline(plain)
    for entry in (plain, seq):
        week.play(m.Reveal([entry], difficulty=True))
    for viewer in (PUBLIC, "Zoe", "Rupert"):
        assert week.seen(seq, viewer) == week.seen(plain, viewer)
        assert "Rupert" not in str(week.view(viewer).explain(seq))
    assert seq not in [entry["entry"] for entry in week.log("Rupert", character="Rupert")]


def test_f14_the_authors_letter_has_each_answer_and_the_defenders_has_nothing(week):
    untouched = week.view("Rupert").letter("Rupert")
    week.play_all([SPY, m.AnswerAction("Zoe", "She is in Baden.", 3), m.CloseActions("Zoe")])
    _, check, words, _ = (line["text"] for line in week.view(GM).letter("Zoe")["results"])
    assert check.endswith("12, a success. It answers item 2: “Read his diary.”")
    assert words.endswith("(“Call on the aunt.”): “She is in Baden.”")
    assert "Rupert" not in check
    assert week.view("Rupert").letter("Rupert") == untouched


def test_f14_what_an_answer_needs(week):
    assert week.refused(m.AnswerAction("Zoe", "No.", 4)) == "unknown-item"
    assert week.refused(m.AnswerAction("Zoe", "No.", 0)) == "unknown-item"
    assert week.refused(m.AnswerAction("Zoe", " ", 1)) == "empty-text"
    assert week.refused(m.AnswerAction("Rupert", "No.", 1)) == "no-actions"
    assert week.unreadable(m.AnswerAction("Zoe", "No.")) == "usage"
    herself = m.ResolveOpposed("Zoe", "Charm", against="Zoe", resist="Charm")
    assert week.refused(herself) == "bad-contest"
    for move in (SPY, m.AnswerAction("Zoe", "No.", 4), m.CloseActions("Zoe")):
        with pytest.raises(Refused, match="Only a GM"):
            week.ledger.play(move, as_character="Rupert")


def test_f13_a_list_is_pending_until_it_is_closed(week):
    assert week.view().actions()["sent_none"] == ["Rupert"]
    week.play(SPY)
    assert kinds(week) == ["actions"]
    closed = week.play(m.CloseActions("Zoe"))
    assert closed["warnings"] == ["In Zoe's list, no answer names item 1 or 3."]
    assert kinds(week) == []
    assert week.refused(SPY) == week.refused(m.CloseActions("Zoe")) == "actions-closed"
    assert week.refused(m.SubmitActions("Zoe", "More.")) == "actions-resolved"
    week.play(m.Void(closed["entry"], "too soon"))
    assert kinds(week) == ["actions"]
    assert week.play(m.AnswerAction("Zoe", "She is out.", 3))["entry"]


def test_f13_a_list_whose_answer_is_voided_can_be_replaced(week):
    answer = week.play(m.AnswerAction("Zoe", "Hush.", 1))["entry"]
    week.play(m.Void(answer, "meant for Rupert"))
    assert week.who_reads("meant for", "Zoe", "Rupert") == {GM, "Zoe"}
    week.play(m.SubmitActions("Zoe", "Sleep."))
    assert week.play(m.AnswerAction("Zoe", "Soundly."), "Zoe")["action"] == "Sleep."


def test_f13_closing_waits_for_rulings_and_then_nothing_of_the_list_is_read_again(week):
    levels = (30, 12, 10)
    fumble, push, _ = (week.play(m.ResolveAction("Zoe", "Stealth", n))["entry"] for n in levels)
    assert kinds(week) == ["actions", "ruling", "push"]
    assert f"a ruling on #{fumble}, #{push}." in week.refusal(m.CloseActions("Zoe")).message
    week.play_all([m.Rule(fumble, "Caught."), m.DropPush(push), m.CloseActions("Zoe")])
    assert week.ledger._book.state().rulings == set()
    week.play(m.Void(push + 2, "a slip"))
    assert week.pending(GM) == [(fumble, "ruling", "GM")]


def test_f12_a_push_is_pending_until_it_is_dropped_or_followed_up(night):
    push = night.play(PUSH)["entry"]
    waiting = [(push, "push", "GM")]
    for settling in (m.DropPush(), m.Challenge("Zoe", "Charm", 4, stand=True, follows=push)):
        assert night.pending() == waiting
        settled = night.play(settling)["entry"]
        assert night.pending() == []
        assert night.refused(m.DropPush(push)) == night.refused(m.DropPush(1)) == "not-a-push"
        night.play(m.Void(settled, "a slip"))
    night.play_all([m.CloseSession(), m.OpenSession()])
    assert night.pending() == waiting


def test_f12_a_private_push_is_listed_and_dropped_in_private(night):
    duel = m.Contest("Rupert", "Fencing", "Guard", "Fencing", stand=True, private=True)
    opened, _ = night.play_all([duel, m.Answer(stand=True)])
    [listed] = night.view(GM).pending()
    assert listed["text"] == "drop or follow up Rupert's push against Guard"
    assert kinds(night, PUBLIC) == kinds(night, "Zoe") == []
    night.play(m.DropPush(opened["entry"]))
    assert kinds(night) == []
    assert night.who_reads("dropped", "Zoe", "Rupert") == {GM, "Rupert"}


def test_closing_a_night_names_its_loose_ends(week):
    week.play_all([m.OpenSession(), m.Deal(), m.Deal("Guard"), m.Bank("Zoe", "best")])
    [(listed, _, _)] = week.pending()
    duel = week.play(m.Contest("Zoe", "Fencing", "Rupert", "Fencing", stand=True))["entry"]
    assert week.play(m.CloseSession())["warnings"] == [
        f"Not answered, and still waiting after the night: #{duel} (Rupert).",
        "Banking ends with the night. Holding cards, but none banked: Rupert.",
        f"Unfinished actions, which lapse with the night: #{listed} (Zoe).",
    ]
    week.play_all([m.Answer(stand=True), m.OpenSession()])
    assert week.play(m.CloseSession())["warnings"] == []


def test_version_1_has_no_items_and_lists_no_push():
    private = m.Challenge("Ada", "Charm", 6, stand=True, private=True)
    host = forged_actions.listed(forged_actions.PUSH, private, version=1)
    itemised = m.ResolveAction("Ada", "Charm", 9, item=1)
    for move in (forged_actions.CHECK, forged_actions.WORDS, forged_actions.CLOSE, itemised):
        with pytest.raises(Refused, match="`fairdeal upgrade`"):
            host.play(move)
    host.play(m.ResolveAction("Ada", "Charm", 9))
    assert set(host.body()["command"]) == {"who", "submission", "terms", "difficulty"}
    assert View(host.ledger(), gm=True).pending() == []
    host.play(m.Upgrade())
    assert [one["kind"] for one in View(host.ledger(), gm=True).pending()] == ["actions"]


def test_a_further_gm_answers_and_closes_a_list():
    host = forged_actions.listed()
    gm = Player(host, "gm")
    gm.send(gm.sign(m.Join(gm="Gil")))
    check = m.ResolveOpposed("Ada", "Stealth", shift=1, against="Bo", resist="Stealth")
    moves = check, forged_actions.WORDS, forged_actions.CLOSE
    types = [host.entries[gm.play(move)]["type"] for move in moves]
    assert (types, host.caught()) == (["action.resolved", "action.answered", "actions.closed"], [])
