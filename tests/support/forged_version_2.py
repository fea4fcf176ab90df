"""A forgery for each check that version 2 adds. `forged.py` writes them with the others."""

import json
from unittest import mock

from msgspec.structs import replace

from ledger import moves as m
from ledger.chance.results import ResultTable
from ledger.log.canonical import tagged
from ledger.rules.dicepool import values
from ledger.rules.falkenstein.decks import DeckShuffled
from ledger.rules.falkenstein.values import outcome
from tests.support.forgery import Cases, Forger
from tests.support.players import Player
from tests.support.tables import challenge

CASES = case = Cases()
CONTEST = m.Contest("Ada", "Stealth", "Guard", "Stealth", draw=True)
LENT = {"who": 3, "dice": 1, "opponent": 1}


def seated(rules, *moves, version=2):
    """Ada (#1) takes a seat at #4, Bo (#2) has none, and #3 is an NPC.

    In Falkenstein the main deck follows at #5. No ranks and no session keep the file small.
    """
    host = Forger.new(rules, version=version)
    for character in ({"name": "Ada"}, {"name": "Bo"}, {"name": "Guard", "npc": True}):
        host.append("character.added", character | {"sheet": {}})
    ada = Player.seated(host, "Ada")
    host.play(*moves)
    return host, ada


def dice(*moves, version=2):
    return seated("dicepool", *moves, version=version)


def cards(*moves, version=2):
    return seated("falkenstein", *moves, version=version)


def ending(table, entry_type, command, **body):
    host, _ = table
    host.append(entry_type, command, **body)
    return host


def swap(host, old, new):
    """Puts one text for another, throughout the last entry."""
    host.entries[-1] = json.loads(json.dumps(host.entries[-1]).replace(old, new))
    return host


@case("session-open", 6)
def upgrade_in_a_session():
    return ending(dice(m.OpenSession(), version=1), "rules.upgraded", {"to": 2})


@case("still-waiting", 6)
def upgrade_under_an_ask():
    return ending(dice(m.Roll("Ada", dice=1), version=1), "rules.upgraded", {"to": 2})


@case("still-waiting", 7)
def upgrade_under_a_challenge():
    return ending(cards(challenge(), version=1), "rules.upgraded", {"to": 2})


@case("bad-version", 5)
def upgrade_to_no_version():
    return ending(dice(), "rules.upgraded", {"to": 3})


@case("not-allowed", 6)
def upgrade_by_a_further_gm():
    host, _ = dice(version=1)
    gm = Player(host, "gm")
    gm.send(join := gm.sign(m.Join(gm="Gil")))
    request = gm.resigned(join, counter=2, type="rules.upgraded", command={"to": 2})
    host.append("rules.upgraded", {"to": 2}, request=request)
    return host


@case("upgrade-needed", 5)
def lent_link_before_the_upgrade():
    return ending(dice(version=1), "dice.rolled", LENT)


@case("upgrade-needed", 5)
def ask_for_a_link_before_the_upgrade():
    return ending(dice(version=1), "draw.asked", {"who": 1, "type": "dice.rolled", "command": LENT})


@case("upgrade-needed", 5)
def purpose_of_harm_before_the_upgrade():
    command = {"who": 1, "health": 1, "purpose": "the fall"}
    return ending(dice(version=1), "harm.set", command, result={"health": 1, "psyche": 0})


@case("upgrade-needed", 5)
def purpose_of_indulging_before_the_upgrade():
    command = {"who": 1, "virtue": "Greed", "purpose": "the silver"}
    return ending(dice(version=1), "willpower.indulged", command)


@case("too-long", 5)
def long_purpose_of_harm():
    command = {"who": 1, "health": 1, "purpose": "a" * 10_001}
    return ending(dice(), "harm.set", command, result={"health": 1, "psyche": 0})


@case("too-long", 6)
def long_purpose_of_indulging():
    command = {"who": 1, "virtue": "Greed", "purpose": "a" * 10_001}
    return ending(dice(m.SetCharacter("Ada", {"Greed": 3})), "willpower.indulged", command)


@case("unknown-trait", 5)
def undeclared_trait_before_the_upgrade():
    return ending(dice(version=1), "dice.rolled", {"who": 2, "traits": ["Fame"]})


@case("unknown-trait", 6)
def undeclared_spelling_of_a_trait():
    table = dice(m.SetCharacter("Bo", {"background:fame": 3}))
    return ending(table, "dice.rolled", {"who": 2, "traits": ["Fame"]})


@case("upgrade-needed", 6)
def own_deck_before_the_upgrade():
    return ending(cards(version=1), "deck.shuffled", {"name": "fortune", "who": 1})


@case("upgrade-needed", 6)
def named_deck_before_the_upgrade():
    contest = {"who": 1, "against": 2, "choice": {"kind": "draw", "shared": 1}}
    return ending(cards(version=1), "contest.opened", contest)


@case("wrong-record", 5)
def misnamed_character():
    host, ada = dice()
    host.body(ada.play(m.Roll("Ada", dice=1)))["names"] = [[1, "Bo"]]
    return host


@case("deck-in-use", 11)
def second_own_deck():
    host, _ = table = cards(m.OpenSession())
    deck = host.body()["deck"] | {"deck": "fortune-11"}
    return ending(table, "deck.shuffled", {"name": "fortune", "who": 1}, deck=deck)


@case("deck-in-use", 10)
def own_deck_without_a_key():
    host, _ = cards(m.OpenSession())
    host.body()["command"]["who"], host.body()["deck"]["name"] = 2, "Fortune 2"
    return host


def without_her_deck(*moves):
    """The session's shared decks end at #9. Gives the host, and the own deck that was #10."""
    host, _ = cards(m.OpenSession())
    deck = host.entries.pop()["body"]["deck"]
    with host.desk() as desk:
        for move in moves:
            desk.move = move
            desk.carry_out(move)  # Unlike `play`, this shuffles no deck that is owed.
    return host, deck | {"deck": f"fortune-{host.last + 1}"}


def own_deck_after(*moves, name="fortune"):
    host, deck = without_her_deck(*moves)
    host.append("deck.shuffled", {"name": name, "who": 1}, deck=deck)
    return host


@case("deck-in-use", 11)
def own_deck_after_her_hand():
    return own_deck_after(m.Deal(["Ada"], absent=True))


@case("no-session", 11)
def own_deck_between_nights():
    return own_deck_after(m.CloseSession())


@case("deck-in-use", 10)
def own_random_deck():
    return own_deck_after(name="main")


@case("deck-needed", 10)
def hand_asked_without_her_deck():
    host, _ = without_her_deck()
    host.append("draw.asked", {"who": 1, "type": "hand.dealt", "command": {"who": 1}})
    return host


def hand_refused(host, ada, deck):
    """Ada signs for a hand from this deck, and the host's refusal opens its cards."""
    honest = ada.sign(m.Approve(host.play(m.Deal(["Ada"]))))
    stakes = replace(honest.draw.stakes, deck=host.state.decks[deck].id)
    with mock.patch.object(DeckShuffled, "deals_to", return_value=True):
        ada.send(ada.resigned(honest, draw=replace(honest.draw, stakes=stakes)))
    return host


@case("stakes-changed", 12)
def keyed_hand_from_the_shared_deck():
    host = hand_refused(*cards(m.OpenSession()), "fortune")
    refused = host.entries.pop()["body"]
    request = refused["request"]
    host.append("hand.dealt", request["command"], request=request, asked=11, draw=refused["draw"])
    return host


@case("wrong-slots", 12)
def refusal_that_reads_the_shared_deck():
    return hand_refused(*cards(m.OpenSession()), "fortune")


@case("wrong-slots", 14)
def refusal_that_reads_another_players_deck():
    host, ada = cards(m.OpenSession())
    Player.seated(host, "Bo")
    return hand_refused(host, ada, "Fortune 2")


@case("malformed", 4)
def joint_lane_without_blind_values():
    host, _ = cards()
    del host.body(4)["lanes"][0]["blinds"]
    return host


@case("wrong-blind", 6)
def swapped_value_of_a_blind_card():
    host, ada = cards()
    value = host.body(ada.play(CONTEST))["draw"]["blind"]["value"]
    return swap(host, value, host.seal("chosen to suit")["sealed"])


@case("false-claim", 6)
def false_blind_card():
    host, ada = cards()
    blind, card = (share["ref"] for share in host.body(ada.play(CONTEST))["shares"])
    other = host.seal((host.opening(card)["value"] + 1) % 54)["sealed"]
    swap(host, card, other).reveal(blind, other)
    return host


@case("renew-needed", 7)
def blind_card_on_a_lane_from_before_the_upgrade():
    host, ada = cards(m.Upgrade(), version=1)
    honest = ada.sign(replace(CONTEST, deck="main"))
    draw = replace(honest.draw, stakes=replace(honest.draw.stakes, deck="", blind=True))
    command = honest.command | {"choice": {"kind": "draw"}}
    ada.send(ada.resigned(honest, command=command, draw=draw))
    refused = host.entries.pop()["body"]
    host.append("contest.opened", command, request=refused["request"], draw=refused["draw"])
    return host


@case("missing-opening", 6)
def vetoed_card_kept_shut():
    host, ada = cards()
    del host.body(ada.play(CONTEST, veto="No."))["openings"]
    return host


@case("wrong-claim", 9)
def redo_with_another_blind_card():
    host, ada = cards()
    redo = host.play(challenge(difficulty=3, redo=ada.approve(challenge(draw=True))))
    [card] = host.body(redo)["result"]["sides"][0]["cards"]
    return swap(host, card, host.seal(53)["sealed"])


@case("mixed-cards", 6)
def named_deck_without_a_draw():
    host, _ = cards(challenge("Bo", stand=True))
    host.body()["command"]["choice"]["shared"] = 1
    return host


@case("bad-loan", 5)
def link_lent_to_a_players_roll():
    return ending(dice(), "dice.rolled", LENT | {"who": 2})


@case("bad-loan", 5)
def link_lent_to_a_blind_roll():
    return ending(dice(), "dice.rolled", LENT | {"blind": True})


@case("bad-loan", 5)
def link_lent_to_typed_dice():
    return ending(dice(), "dice.rolled", LENT | {"reported": [6]})


@case("bad-loan", 5)
def link_lent_by_an_npc():
    return ending(dice(), "dice.rolled", LENT | {"opponent": 3})


@case("not-allowed", 5)
def link_lent_unasked():
    _, ada = table = dice()
    request = ada.resigned(ada.sign(m.Roll("Ada", dice=1)), command=LENT)
    return ending(table, "dice.rolled", LENT, request=request)


@case("bad-command", 5)
def link_asked_of_another_than_the_opponent():
    ask = {"who": 1, "type": "dice.rolled", "command": LENT | {"who": 1, "opponent": 2}}
    return ending(dice(), "draw.asked", ask)


@case("not-chance", 5)
def ask_for_typed_dice():
    roll = {"who": 1, "dice": 1, "reported": [1]}
    return ending(dice(), "draw.asked", {"who": 1, "type": "dice.rolled", "command": roll})


@case("not-chance", 14)
def ask_for_cards_from_her_hand():
    host, ada = cards(m.OpenSession())
    hand = host.body(ada.approve(m.Deal(["Ada"])))["result"]["cards"]
    answer = {"entry": host.play(challenge()), "who": 1, "choice": {"kind": "play", "cards": hand}}
    host.append("draw.asked", {"who": 1, "type": "challenge.answered", "command": answer})
    return host


@case("bad-word", 6)
def unfolded_word():
    host, _ = dice(m.OpenSession(), m.Cut("лиса"))
    return swap(host, json.dumps("лиса"), json.dumps("Fox"))


@case("bad-word", 6)
def word_in_another_script_before_the_upgrade():
    host, _ = dice(m.OpenSession(), m.Cut("fox"), version=1)
    return swap(host, json.dumps("fox"), json.dumps("лиса"))


@case("wrong-result", 7)
def cut_over_another_players_word():
    host, ada = dice(m.OpenSession(), m.Cut("his", ["Bo"]))
    host.body(ada.play(m.Cut("hers")))["result"]["lanes"].append("lane-5-2")
    return host


def answered(**lies):
    """At #7 Ada stands on 6, against the 11 that was sealed at #6: a failure."""
    host, ada = cards(challenge())
    with host.lying(**lies):
        ada.play(m.Answer(6, stand=True))
    return host


@case("wrong-claim", 6)
def challenge_without_its_outcomes():
    host, _ = cards(challenge())
    del host.body()["claims"]
    return host


@case("wrong-claim", 6)
def ask_without_its_outcomes():
    host, _ = cards(challenge(draw=True))
    del host.body()["claims"]
    return host


@case("wrong-claim", 7)
def answer_without_its_row():
    host = answered()
    host.body()["claims"].pop()
    return host


@case("false-claim", 7)
def other_outcome_than_was_fixed():
    return answered(outcome="fumble")


@case("false-claim", 7)
def row_of_another_total():
    host = answered(outcome="fumble")
    salt = host.opening(host.body(6)["command"]["difficulty"]["sealed"])["salt"]
    host.body()["claims"][-1]["says"] = ResultTable(salt, lambda n: outcome(n, 11)).open(5)
    return host


@case("false-claim", 7)
def row_left_shut():
    return answered(outcome_row="")


RIGGED = ResultTable(tagged("test"), lambda _: "failure")


@case("wrong-claim", 7)
def row_of_another_table():
    host = answered(outcome_row=RIGGED.open(6))
    host.body()["claims"][-1]["table"]["says"] = RIGGED.root
    return host


@case("false-claim", 6)
def outcomes_of_another_difficulty():
    host, _ = cards()
    with host.lying(outcome_table=RIGGED.root):
        host.play(challenge())
    host.reveal(host.body()["command"]["difficulty"]["sealed"])
    return host


def with_willpower(version):
    """Bo has a point to spend, from #5 on."""
    return dice(m.SetCharacter("Bo", {"Willpower": 1}), version=version)[0]


def spent_on(host, roll):
    result = {"willpower": 0, "change": -1, "successes": 1, "outcome": values.outcome(1)}
    host.append("willpower.spent", {"who": 2, "roll": roll}, result=result)
    return host


@case("no-roll", 7)
def willpower_on_a_blind_roll_of_no_dice():
    host = with_willpower(2)
    return spent_on(host, host.play(m.Roll("Bo", dice=0, blind=True)))


@case("bad-blind", 8)
def willpower_on_a_blind_roll_from_before_the_upgrade():
    host = with_willpower(1)
    roll = host.play(m.Roll("Bo", dice=0, blind=True))
    host.play(m.Upgrade())
    return spent_on(host, roll)


@case("background-needed", 8)
def prerequisite_dodged_by_retiring():
    table = dice(
        m.SetCharacter("Bo", {"background:Lodge": 1}),
        m.SetCharacter("Bo", retired=True),
        m.DefineTrait("Lodge", requires=["Status"]),
    )
    return ending(table, "character.changed", {"who": 2, "retired": False})


@case("wrong-result", 20)
def lapsed_event_revived():
    host, _ = cards(m.OpenSession(), m.CloseSession(), m.DrawEvents())
    event = host.last
    host.play(m.Rule(event, "Rain."), m.OpenSession(), m.Void("last", "Sun."))
    host.body()["result"]["awaits"] = event
    return host


def contest_redone(**first):
    """Bo and Guard draw at #8 and #9. After two voids, #12 and #13 redo those."""
    contest = m.Contest("Bo", "Stealth", "Guard", "Stealth", draw=True, **first)
    host, _ = cards(contest, m.Answer(draw=True), replace(contest, redo="last"))
    return host


def opening_redone(**first):
    host = contest_redone(**first)
    host.entries.pop()
    return host


@case("upgrade-needed", 6)
def contest_redone_before_the_upgrade():
    contest = {"who": 2, "against": 3, "choice": {"kind": "stand"}, "redo": 5}
    return ending(cards(version=1), "contest.opened", contest)


@case("bad-redo", 12)
def contest_redone_without_its_card():
    host = opening_redone()
    host.body()["command"]["choice"] = {"kind": "stand"}
    return host


@case("bad-redo", 12)
def private_contest_redone_in_public():
    host = opening_redone(private=True)
    del host.body()["command"]["private"]
    host.body()["command"] |= {"ability": "Stealth", "resist": "Stealth"}
    return host


@case("bad-redo", 12)
def answer_redone_as_a_contest():
    host = opening_redone()
    host.body()["command"]["redo"] += 1
    return host


@case("bad-redo", 13)
def answer_redone_without_its_card():
    host = contest_redone()
    host.body()["command"]["choice"] = {"kind": "stand"}
    return host


@case("bad-redo", 13)
def answer_kept_for_another_contest():
    host = contest_redone()
    answer, _ = host.entries.pop(), host.entries.pop()
    host.play(m.Contest("Bo", "Stealth", "Guard", "Stealth", stand=True))
    host.entries.append(answer)
    return host


def redo_by_a_player(entry_type, command):
    host, ada = cards()
    request = ada.resigned(ada.sign(m.Renew()), type=entry_type, command=command)
    host.append(entry_type, command, request=request)
    return host


@case("not-allowed", 6)
def contest_redone_by_a_player():
    contest = {"who": 1, "against": 2, "choice": {"kind": "stand"}, "redo": 5}
    return redo_by_a_player("contest.opened", contest)


@case("not-allowed", 6)
def answer_redone_by_a_player():
    answer = {"entry": 5, "who": 1, "choice": {"kind": "stand"}, "redo": 5}
    return redo_by_a_player("challenge.answered", answer)
