"""Each rule that can be checked, against a host who signs a command that breaks it.

A row has honest moves that lead up to it, the entry's type, its command and the code. A function
stands for a command that depends on the log. Ada is #1 and Bo #2.
"""

from functools import cache

import pytest

from ledger import limits
from ledger import moves as m
from ledger.log.canonical import tagged
from tests.support.forged import night, party
from tests.support.forgery import Forger

SEALED, LONG = {"sealed": tagged("some value")}, "x" * (limits.TEXT + 1)
CLOSE, DEAL, NPC = m.CloseSession(), m.Deal(), m.AddCharacter("Guard", npc=True)
RETIRE = m.SetCharacter("Ada", retired=True)


def row(name, *parts):
    *moves, entry_type, command, code = parts
    return pytest.param(moves, entry_type, command, code, id=name)


def failed(name="Ada", **more):
    return m.Roll(name, dice=1, reported=[1], **more)


def scored(name="Ada", **more):
    return m.Roll(name, dice=2, reported=[6, 6], **more)


def void(seq, reason="a slip"):
    return {"entry": seq, "reason": reason}


BLIND, SPEND = m.Roll("Ada", dice=2, blind=True), m.SpendWillpower("Ada")
# These start from `party`, so the first move is #4.
COMMON = [
    row("no name", "character.added", {"name": " ", "sheet": {}}, "bad-name"),
    row("same name", "character.added", {"name": "ADA", "sheet": {}}, "name-taken"),
    row("blank player", "character.changed", {"who": 1, "player": " "}, "bad-name"),
    row("nobody", "character.changed", {"who": 3, "retired": False}, "unknown-character"),
    row("retired", RETIRE, "dice.rolled", {"who": 1}, "retired"),
    row("opened twice", "session.opened", {}, "session-open"),
    row("closed twice", CLOSE, "session.closed", {}, "no-session"),
    row("an NPC's own lane", NPC, "lanes.committed", {"owners": [4]}, "unknown-character"),
    row("two lanes", "lanes.committed", {"owners": [1, 1]}, "unknown-character"),
    row("empty word", "lanes.cut", {"word": ""}, "bad-word"),
    row("unfolded word", "lanes.cut", {"word": "Otter"}, "bad-word"),
    row("word for nobody", "lanes.cut", {"word": "a", "who": [9]}, "unknown-character"),
    row("old word", m.Cut("a"), CLOSE, m.OpenSession(), "lanes.cut", {"word": "a"}, "word-used"),
    row("reveals nothing", "secrets.revealed", {"refs": []}, "out-of-range"),
    row("no secret", "secrets.revealed", {"refs": ["session 1"]}, "unknown-secret"),
    row("future", "secrets.revealed", {"refs": ["x"], "entries": [4]}, "unknown-entry"),
    row("told to nobody", "secrets.told", {"refs": ["x"], "who": 9}, "unknown-character"),
    row("delivered to nobody", "secrets.delivered", {"seat": SEALED["sealed"]}, "no-seat"),
    row("no outcome", "ruling.given", {"entry": 3, "text": "x"}, "no-outcome"),
    row("empty ruling", failed(), "ruling.given", {"entry": 4, "text": " "}, "empty-text"),
    row("long ruling", failed(), "ruling.given", {"entry": 4, "text": LONG}, "too-long"),
    row("open on secret", BLIND, "ruling.given", {"entry": 4, "text": "x"}, "wrong-secrecy"),
    row("secret on open", failed(), "entry.voided", void(4, SEALED), "wrong-secrecy"),
    row("void of a word", m.Cut("a"), "entry.voided", void(4), "not-voidable"),
    row("void before 0", "entry.voided", void(-1), "unknown-entry"),
    row("void twice", failed(), m.Void(4, "x"), "entry.voided", void(4), "voided"),
    row("void under a spend", failed(), SPEND, "entry.voided", void(4), "entry-in-use"),
]


def roll(**more):
    return {"who": 1} | more


def sheet(**fields):
    return {"who": 1, "sheet": fields}


def trait(name, kind, **more):
    return {"trait": {"name": name, "kind": kind, **more}}


def check(kind, who, **more):
    return {"kind": kind, "who": who, **more}


def spend(seq):
    return {"who": 1, "roll": seq}


def resist(points, who=1, offer=6):
    return {"who": who, "check": 5, "offer": offer, "points": points}


ROLLED, CHANGED, STARTED = "dice.rolled", "character.changed", "check.started"
SPENT, RESISTED, INDULGED = "willpower.spent", "willpower.resisted", "willpower.indulged"
REAL, STRONG = m.Roll("Ada", dice=2), m.SetCharacter("Ada", {"Willpower": 3, "Greed": 3})
EACH, CHASE = m.StartExtended(["Ada", "Bo"], 2, rolls_each=1), m.StartChase("Ada", ["Bo"])
PERSUADE = NPC, m.StartPersuasion("Ada", "Guard", 3)
PRESSED = *PERSUADE, scored("Guard", check=5)
ADVANCED = m.DefineTrait("Library", requires=["Status"])
OWNED = m.SetCharacter("Ada", {"background:Library": 1})
LIBRARY = trait("Library", "background", requires=["Status"])
MANY = [str(n) for n in range(limits.TRAITS + 1)]
DICE = [
    row("D1 six dots", CHANGED, sheet(dots=[["Ride", 6]]), "out-of-range"),
    row("D1 unknown", CHANGED, sheet(dots=[["Magic", 1]]), "unknown-trait"),
    row("D1 twin", "trait.defined", trait("RIDE", "skill"), "too-many"),
    row("D1 nameless", "trait.defined", trait(" ", "skill"), "bad-name"),
    row(
        "D1 crowd", CHANGED, sheet(declares=[trait(n, "skill")["trait"] for n in MANY]), "too-many"
    ),
    row("D2 endless modifier", ROLLED, roll(modifier=-limits.DICE - 1), "out-of-range"),
    row("D2 endless purpose", ROLLED, roll(purpose=LONG), "too-long"),
    row("D2 three traits", ROLLED, roll(traits=["Ride", "Law", "Wits"]), "bad-pool"),
    row("D2 one trait twice", ROLLED, roll(traits=["Ride", "Ride"]), "bad-pool"),
    row("D2 health", ROLLED, roll(traits=["Health"]), "bad-pool"),
    row("D2 negative dice", ROLLED, roll(dice=-1), "out-of-range"),
    row("D2 endless pool", ROLLED, roll(dice=limits.DICE, modifier=1), "out-of-range"),
    row("D2 a seven", ROLLED, roll(dice=1, reported=[7]), "wrong-report"),
    row("D2 a further die", ROLLED, roll(dice=1, reported=[6, 6]), "wrong-report"),
    row("D5 harm as a bonus", "harm.set", {"who": 1, "health": -1}, "out-of-range"),
    row("D5 ignored", m.Harm("Ada", 1), ROLLED, roll(dice=1, reported=[6]), "wrong-report"),
    row("D6 untrained", ROLLED, roll(traits=["Research"]), "untrained"),
    row("D6 no skill", "trait.defined", trait("Wits", "attribute", training=True), "bad-trait"),
    row("D7 twice", STARTED, check("extended", [1, 1], target=1, each=1), "bad-check"),
    row("D7 endless", STARTED, check("extended", [1], target=1, each=1, purpose=LONG), "too-long"),
    row("D7 no limit", STARTED, check("extended", [1], target=1), "bad-check"),
    row("D7 no target", STARTED, check("extended", [1], each=1), "out-of-range"),
    row("D7 negative", STARTED, check("extended", [1], target=1, each=-1), "out-of-range"),
    row("D7 extra roll", EACH, failed(check=4), ROLLED, roll(check=4), "no-rolls-left"),
    row("D7 after the end", EACH, scored(check=4), ROLLED, roll(who=2, check=4), "no-check"),
    row("D7 outsider", EACH, NPC, ROLLED, roll(who=5, check=4), "not-in-check"),
    row("D7 ended twice", EACH, m.EndCheck(), "check.ended", {"entry": 4}, "no-check"),
    row("D7 blind", EACH, ROLLED, roll(blind=True, check=4), "bad-blind"),
    row("D8 no pursuer", STARTED, check("chase", [1], target=6), "bad-check"),
    row("D8 out of turn", CHASE, failed(check=4), ROLLED, roll(check=4), "no-rolls-left"),
    row("D9 attribute", ROLLED, roll(helpers=[[2, "Wits"]]), "bad-helper"),
    row("D9 oneself", ROLLED, roll(helpers=[[1, "Ride"]]), "bad-helper"),
    row("D11 older roll", failed(), failed(), SPENT, spend(4), "no-roll"),
    row("D11 another's roll", failed("Bo"), SPENT, spend(4), "no-roll"),
    row("D11 voided roll", failed(), m.Void(4, "x"), SPENT, spend(4), "no-roll"),
    row("D11 twice", STRONG, failed(), SPEND, SPENT, spend(5), "already-spent"),
    row("D11 success", scored(), SPENT, spend(4), "had-success"),
    row("D11 blind", BLIND, SPENT, spend(4), "bad-blind"),
    row("D12 a player", STARTED, check("persuasion", [2], total=1, subject=1), "not-an-npc"),
    row("D12 nobody", NPC, STARTED, check("persuasion", [4], total=1), "bad-check"),
    row("D12 no wait", *PRESSED, ROLLED, roll(who=4, check=5), "check-waiting"),
    row("D12 before a roll", *PERSUADE, RESISTED, resist(1), "not-waiting"),
    row("D12 for another", *PRESSED, RESISTED, resist(1, who=2), "not-waiting"),
    row("D12 another roll", *PRESSED, RESISTED, resist(1, offer=5), "stakes-changed"),
    row("D12 beyond the roll", *PRESSED, RESISTED, resist(3), "out-of-range"),
    row("D12 beyond the pool", *PRESSED, RESISTED, resist(2), "no-willpower"),
    row("D13 fright", ROLLED, roll(who=2, dice=1, fear=True, reported=[6]), "wrong-report"),
    row("D13 long night", "willpower.slept", {"who": 1, "hours": 25}, "out-of-range"),
    row("D13 weak", INDULGED, {"who": 1, "virtue": "Greed"}, "weak-virtue"),
    row("D13 loss", STRONG, INDULGED, roll(virtue="Greed", points=-1), "out-of-range"),
    row("D14 a seventh", "trait.defined", trait("Pride", "virtue"), "bad-trait"),
    row("D14 endless quirk", CHANGED, sheet(quirk=LONG), "too-long"),
    row("D15 no virtue", ROLLED, roll(virtue={"virtue": "Ride"}), "not-a-virtue"),
    row("D15 reversed", ROLLED, roll(against={"virtue": "Greed", "dice": -3}), "out-of-range"),
    row("D16 lacking", ADVANCED, CHANGED, sheet(dots=[["Library", 1]]), "background-needed"),
    row("D16 skill", "trait.defined", trait("Law", "skill", requires=["Status"]), "bad-trait"),
    row("D16 afterwards", OWNED, "trait.defined", LIBRARY, "background-needed"),
    row("D17 nameless", CHANGED, sheet(contacts=[[" ", ""]]), "bad-name"),
    row("D17 endless note", CHANGED, sheet(contacts=[["Cy", LONG]]), "too-long"),
    row("D17 crowd", CHANGED, sheet(contacts=[[name, ""] for name in MANY]), "too-many"),
    row("redo of no roll", ROLLED, roll(redo=3), "bad-redo"),
    row("redo without a void", REAL, ROLLED, roll(redo=4), "bad-redo"),
    row("redo twice", REAL, m.Roll("Ada", dice=3, redo=4), ROLLED, roll(redo=4), "bad-redo"),
    row("redo typed in", REAL, m.Void(4, "x"), ROLLED, roll(redo=4, reported=[]), "bad-redo"),
    row("redo made blind", REAL, m.Void(4, "x"), ROLLED, roll(redo=4, blind=True), "bad-redo"),
    row("redo unchecked", EACH, failed(check=4), m.Void(5, "x"), ROLLED, roll(redo=5), "bad-redo"),
    row("redo rolled anew", failed(), m.Void(4, "x"), ROLLED, roll(dice=1, redo=4), "bad-redo"),
]


def challenge(**more):
    return {"who": 1, "ability": "Charm", "difficulty": SEALED} | more


def contest(**more):
    return {"who": 1, "against": 2, "ability": "Charm", "resist": "Charm", "choice": STAND} | more


def playing(*places):
    return lambda host: challenge(choice={"kind": "play", "cards": [hand(host)[n] for n in places]})


def hand(host, seq=7):
    return host.body(seq)["result"]["cards"]


def banking(place, seq=7):
    return lambda host: {"who": 1, "card": hand(host, seq)[place]}


def resolving(seq, **more):
    return {"who": 1, "submission": seq, "terms": SEALED, "difficulty": SEALED} | more


def pushed(**more):
    return m.Challenge("Ada", "Charm", 6, stand=True, **more)


MADE, OPENED, ANSWERED = "challenge.made", "contest.opened", "challenge.answered"
SUBMITTED, RESOLVED, SHUFFLED = "actions.submitted", "action.resolved", "deck.shuffled"
STAND, LIST, BANK = {"kind": "stand"}, {"who": 1, "text": SEALED}, m.Bank("Ada", "best")
DUEL, DRAWN = m.Contest("Ada", "Charm", "Bo", "Charm", stand=True), m.Draw("Ada")
SUBMIT, RESOLVE = m.SubmitActions("Ada", "spy"), m.ResolveAction("Ada", "Charm", 9)
BANKED = DEAL, BANK, CLOSE, m.SubmitActions("Ada", "spy", "to bribe")
USE = m.ResolveAction("Ada", "Charm", 9, use_card=True)
LUCKY = m.Challenge("Ada", "Charm", 9, draw=True)
WON = m.Challenge("Ada", "Charm", 5, stand=True)
PRIVATE = m.Challenge("Ada", "Charm", 9, private=True)
FOUGHT, WITH_CARD = (DUEL, m.Answer(stand=True)), resolving(11, use_card=True)
REAL_CARD, FOLLOWED = m.Challenge("Ada", "Charm", 9, reported="2C"), (pushed(), pushed(follows=7))
ASKED = m.Challenge("Ada", "Charm", 9), m.Answer(stand=True)
TWO_CARDS = DEAL, BANK, m.Bank("Bo", "best"), CLOSE, m.SetCharacter("Bo", player="Eve")
TWO_LISTS = m.SetCharacter("Bo", player="Eve"), CLOSE, SUBMIT, RESOLVE, m.SubmitActions("Bo", "nap")
ANSWER = {"entry": 7, "who": 1, "choice": STAND}
# These start from `night`, so the first move is #7.
CARDS = [
    row("F2 unknown", MADE, challenge(ability="Magic"), "unknown-trait"),
    row("F2 unknown rank", CHANGED, sheet(ranks=[["Magic", SEALED]]), "unknown-trait"),
    row("F2 fifth suit", CHANGED, sheet(suits=[["Magic", "stars"]]), "bad-suit"),
    row("F2 twin", CHANGED, sheet(suits=[["CHARM", "clubs"]]), "too-many"),
    row("F2 crowd", CHANGED, sheet(suits=[[name, "clubs"] for name in MANY]), "too-many"),
    row("F4 mixed", MADE, challenge(choice={"kind": "draw", "cards": ["x"]}), "mixed-cards"),
    row("F4 a deck unused", MADE, challenge(choice=STAND | {"deck": "x"}), "mixed-cards"),
    row("F4 a card unused", MADE, challenge(choice=STAND | {"card": SEALED}), "mixed-cards"),
    row("F4 no card", DEAL, MADE, challenge(choice={"kind": "play"}), "not-in-hand"),
    row("F4 one card twice", DEAL, MADE, playing(0, 0), "not-in-hand"),
    row("F4 none reported", MADE, challenge(choice={"kind": "reported"}), "bad-card"),
    row("F5 refill", DEAL, "hand.dealt", {"who": 1}, "already-dealt"),
    row("F5 between nights", CLOSE, "hand.dealt", {"who": 1}, "no-session"),
    row("F5 kept", DEAL, CLOSE, m.OpenSession(), m.Deal(), MADE, playing(0), "not-in-hand"),
    row("F5 reshuffle", SHUFFLED, {"name": "fortune"}, "deck-in-use"),
    row("F5 endless purpose", "hand.dealt", {"who": 1, "purpose": LONG}, "too-long"),
    row("F5 handed on", DEAL, CHANGED, {"who": 1, "player": "Eve"}, "hand-held"),
    row("F5 random card", "card.drawn", {"who": 1, "deck": "fortune"}, "unknown-deck"),
    row("F6 twin", SHUFFLED, {"name": "Main"}, "bad-name"),
    row("F6 55th card", *[DRAWN] * 54, "card.drawn", {"who": 1}, "deck-needed"),
    row("F6 crowd", *map(m.Shuffle, MANY[: limits.DECKS - 1]), SHUFFLED, {"name": "x"}, "too-many"),
    row("F6 endless purpose", "card.drawn", {"who": 1, "purpose": LONG}, "too-long"),
    row("F7 endless purpose", MADE, challenge(purpose=LONG), "too-long"),
    row("F8 oneself", OPENED, contest(against=1), "bad-contest"),
    row("F9 for another", DUEL, ANSWERED, ANSWER, "not-waiting"),
    row("F9 endless purpose", DUEL, ANSWERED, ANSWER | {"who": 2, "purpose": LONG}, "too-long"),
    row("F9 when retired", ASKED[0], RETIRE, ANSWERED, ANSWER, "retired"),
    row("F9 twice", *FOUGHT, ANSWERED, ANSWER | {"who": 2}, "not-waiting"),
    row("F9 void when answered", *FOUGHT, "entry.voided", void(7), "entry-in-use"),
    row("F12 no trial", MADE, challenge(follows=3), "not-a-push"),
    row("F12 no push", WON, MADE, challenge(follows=7), "not-a-push"),
    row("F12 others", pushed(), MADE, challenge(who=2, follows=7), "other-sides"),
    row("F12 twice", pushed(), pushed(follows=7), MADE, challenge(follows=7), "already-followed"),
    row("F12 made public", pushed(private=True), MADE, challenge(follows=7), "wrong-secrecy"),
    row("F13 at night", SUBMITTED, LIST, "not-between-nights"),
    row("F13 an NPC", NPC, CLOSE, SUBMITTED, LIST | {"who": 7}, "not-a-player"),
    row("F13 too late", CLOSE, SUBMIT, RESOLVE, SUBMITTED, LIST, "actions-resolved"),
    row("F13 handed on", CLOSE, SUBMIT, CHANGED, {"who": 1, "player": "Eve"}, "actions-waiting"),
    row("F13 two for one", *TWO_LISTS, CHANGED, {"who": 1, "player": "Eve"}, "actions-waiting"),
    row("F14 no list", CLOSE, RESOLVED, resolving(7), "no-actions"),
    row("F14 old list", CLOSE, SUBMIT, SUBMIT, RESOLVED, resolving(8), "no-actions"),
    row("F15 two for one", *TWO_CARDS, CHANGED, {"who": 1, "player": "Eve"}, "actions-waiting"),
    row("F15 second card", DEAL, BANK, "card.banked", banking(0), "already-banked"),
    row("F15 another's card", DEAL, "card.banked", banking(0, seq=8), "not-in-hand"),
    row("F15 after the night", DEAL, CLOSE, "card.banked", banking(0), "no-session"),
    row("F15 use unsaid", DEAL, BANK, CLOSE, SUBMITTED, LIST, "card-use-needed"),
    row("F15 none banked", CLOSE, SUBMITTED, LIST | {"card_use": SEALED}, "no-banked-card"),
    row("F15 used twice", *BANKED, USE, RESOLVED, WITH_CARD, "no-banked-card"),
    row("F15 lapsed", *BANKED, m.OpenSession(), RESOLVED, WITH_CARD, "no-banked-card"),
    row("F16 at night", "event.drawn", {"who": 1}, "not-between-nights"),
    row("F16 twice", CLOSE, m.DrawEvents(), "event.drawn", {"who": 1}, "no-event-due"),
    row("F16 endless purpose", CLOSE, "event.drawn", {"who": 1, "purpose": LONG}, "too-long"),
    row("F16 an NPC", NPC, CLOSE, "event.drawn", {"who": 7}, "no-event-due"),
    row("F17 reshuffle", SHUFFLED, {"name": "events"}, "deck-in-use"),
    row("private, but named", MADE, challenge(private=SEALED), "wrong-secrecy"),
    row("private, but explained", PRIVATE, ANSWERED, ANSWER | {"purpose": "x"}, "wrong-secrecy"),
    row("redo drops its card", LUCKY, m.Void(7, "x"), MADE, challenge(redo=7), "bad-redo"),
    row("redo made public", PRIVATE, m.Void(7, "x"), MADE, challenge(redo=7), "bad-redo"),
    row("redo of a contest", *FOUGHT, m.Void(8, "x"), MADE, challenge(redo=8), "bad-redo"),
    row("redo drops a real card", REAL_CARD, m.Void(7, "x"), MADE, challenge(redo=7), "bad-redo"),
    row("redo unlinked", *FOLLOWED, m.Void(8, "x"), MADE, challenge(redo=8), "bad-redo"),
    row("redo of an answer alone", *ASKED, m.Void(8, "x"), MADE, challenge(redo=8), "bad-redo"),
]
party, night = cache(party), cache(night)


def caught(host, entry_type, command):
    """The codes of all problems, each of which must be at the appended entry."""
    seq = host.append(entry_type, command(host) if callable(command) else command)
    found = host.caught()
    assert {entry for _, entry in found} == {seq}
    return [code for code, _ in found]


@pytest.mark.parametrize(("moves", "entry_type", "command", "code"), COMMON + DICE)
def test_a_breach_in_dicepool(moves, entry_type, command, code):
    host = party().copy()
    host.play(*moves)
    assert caught(host, entry_type, command) == [code]


@pytest.mark.parametrize(("moves", "entry_type", "command", "code"), CARDS)
def test_a_breach_in_falkenstein(moves, entry_type, command, code):
    host = night().copy()
    host.play(*moves)
    assert caught(host, entry_type, command) == [code]


def test_more_fortune_cards_than_the_house_rule():
    moves = m.AddCharacter("Ada"), m.AddCharacter("Bo"), m.OpenSession(), DEAL
    host = Forger.new("falkenstein", *moves, options={"max-fortune-cards": 1})
    assert caught(host, MADE, playing(0, 1)) == ["too-many-cards"]


def test_one_character_too_many(monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 2)
    assert caught(party().copy(), "character.added", {"name": "Cy", "sheet": {}}) == ["too-many"]


def test_a_fortune_deck_before_any_session():
    assert caught(Forger.new("falkenstein"), SHUFFLED, {"name": "fortune"}) == ["no-session"]


def test_a_cut_before_any_session():
    assert caught(Forger.new("dicepool"), "lanes.cut", {"word": "a"}) == ["no-session"]


@pytest.mark.parametrize(
    ("moves", "changes"),
    [
        pytest.param([failed(), SPEND], {"willpower": 1, "change": 0}, id="D11 a free point"),
        pytest.param([failed(), SPEND], {"successes": 2, "outcome": "done"}, id="D11 two"),
        pytest.param([m.Sleep("Ada", 8)], {"willpower": 2, "change": 1}, id="D13 above the rating"),
        pytest.param([failed(), SPEND, m.Sleep("Ada", 5)], {"change": 1}, id="D13 short sleep"),
        pytest.param([m.Roll("Ada", ["Ride"])], {"pool": 1}, id="D2 a larger pool"),
        pytest.param([failed(), SPEND, m.Void(5, "x")], {"willpower": 2}, id="a larger refund"),
    ],
)
def test_a_result_that_the_rules_do_not_give(moves, changes):
    host = party().copy()
    seq = host.play(*moves)
    host.body(seq)["result"] |= changes
    assert host.caught() == [("wrong-result", seq)]


def test_a_check_declared_over():
    host = party().copy()
    seq = host.play(CHASE, scored(check=4), failed("Bo", check=4))
    host.body(seq)["result"]["check"]["status"] = "escaped"
    assert host.caught() == [("wrong-result", seq)]


def test_a_late_point_that_lets_go_of_what_ended_its_check():
    host = party().copy()
    seq = host.play(EACH, failed(check=4), failed("Bo", check=4), SPEND)
    del host.body(seq)["result"]["prior"]
    assert host.caught() == [("wrong-result", seq)]


def test_a_follow_up_to_what_the_host_admits_was_no_push():
    host = night().copy()
    seq = host.play(pushed(private=True), pushed(follows=7))
    host.body(seq)["claims"][0]["says"] = False
    assert host.caught() == [("not-a-push", seq)]


def test_a_contest_given_to_the_wrong_side():
    host = night().copy()
    seq = host.play(DUEL, m.Answer(stand=True))
    host.body(seq)["result"]["outcome"] = "success"
    assert host.caught() == [("wrong-result", seq)]
