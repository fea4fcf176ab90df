"""Forgeries of answers to out-of-game actions, and of pushes. `forged.py` writes them."""

from ledger import moves as m
from tests.support.forgery import Cases, Forger

CASES = case = Cases()
LIST = 8
ON_HERS = {"who": 1, "submission": LIST}
CHECK = m.ResolveOpposed("Ada", "Stealth", against="Bo", resist="Stealth")
WORDS, CLOSE = m.AnswerAction("Ada", "He is out."), m.CloseActions(["Ada"])
PUSH = m.Challenge("Ada", "Stealth", 6, stand=True)


def cast(*moves, version=2):
    """Ada (#1) and Bo (#2) have no ranks, which keeps the file small."""
    host = Forger.new("falkenstein", version=version)
    for name in ("Ada", "Bo"):
        host.append("character.added", {"name": name, "sheet": {}})
    host.play(*moves)
    return host


def listed(*moves, version=2):
    week = m.OpenSession(), m.CloseSession(), m.SubmitActions("Ada", "Call on Bo.")
    return cast(*week, *moves, version=version)


def after(earlier, move):
    """A move that was decided before `earlier`, and is logged after it."""
    host = listed(move)
    late = host.entries.pop()
    host.play(earlier)
    host.entries.append(late)
    return host


@case("actions-closed", 10)
def check_on_a_closed_list():
    return after(CLOSE, CHECK)


@case("actions-closed", 10)
def answer_on_a_closed_list():
    return after(CLOSE, WORDS)


@case("actions-closed", 10)
def list_closed_twice():
    return after(CLOSE, CLOSE)


@case("no-actions", 10)
def answer_to_a_replaced_list():
    return after(m.SubmitActions("Ada", "Stay at home."), WORDS)


@case("actions-resolved", 10)
def list_replaced_after_an_answer():
    return after(WORDS, m.SubmitActions("Ada", "Stay at home."))


@case("wrong-record", 9)
def opponent_shared_with_the_author():
    host = listed(CHECK)
    next(share for share in host.body()["shares"] if share["kind"] == "opponent")["to"] = [1]
    return host


@case("wrong-record", 9)
def answer_kept_from_its_author():
    host = listed(WORDS)
    del host.body()["shares"][-1]["to"]
    return host


@case("upgrade-needed", 9)
def list_closed_before_the_upgrade():
    host = listed(version=1)
    host.append("actions.closed", ON_HERS)
    return host


@case("upgrade-needed", 9)
def answer_in_words_before_the_upgrade():
    host = listed(version=1)
    host.append("action.answered", ON_HERS | {"item": host.seal({}), "text": host.seal("No.")})
    return host


@case("upgrade-needed", 9)
def opposed_check_before_the_upgrade():
    host = listed(m.ResolveAction("Ada", "Stealth", 6), version=1)
    opponent = host.body()["command"]["opponent"] = host.seal({})
    host.body()["shares"].insert(2, {"ref": opponent["sealed"], "kind": "opponent"})
    return host


def still_settled(*moves):
    host = cast(PUSH, *moves, m.Void("last", "a slip"))
    del host.body()["result"]["awaits"]
    return host


@case("wrong-result", 5)
def push_dropped_by_a_voided_ruling():
    return still_settled(m.DropPush())


@case("wrong-result", 5)
def push_settled_by_a_voided_follow_up():
    return still_settled(m.Challenge("Ada", "Charm", 5, stand=True, follows="last"))
