"""Lawful ways to steer a player, each with its doubt; and the honest nights that look like them."""

import json

import pytest

from ledger import KeptCut
from ledger import moves as m
from tests.support import FIXTURES
from tests.support.players import Player, doubts_in
from tests.support.tables import challenge, hand_of, table, take_slot

RIGGED = FIXTURES / "rigged"
ROLL = m.Roll("Ada", ["Ride"], uncut=True)


class Keyless:
    """Ada keeps the receipt, and gives the word for the whole table or for some."""

    def __init__(self, rules, *before, names=(), seed=0, version=2):
        [self.host] = table(rules, seed=seed, version=version)
        self.host.play(*before)
        self.cuts, self.play = [], self.host.play
        self.cut("otter", names)

    def cut(self, word, names=()):
        self.cuts.append(KeptCut("Ada", word, self.host.receipt))
        return self.play(m.Cut(word, names))

    def verify(self, **options):
        return self.host.verify(**{"cuts": self.cuts, **options})

    def doubts(self, **options):
        return doubts_in(self.verify(**options))

    @property
    def found(self):
        return self.verify().players[0]


def slot_of(host, move):
    """The slot that a draw would get now, as the host can foresee."""
    twin = host.copy()
    return twin.body(twin.play(move))["draw"]["slots"][0]


def take_her_slot(host, taker):
    take_slot(host, taker, slot_of(host, m.Draw("Ada")))


@pytest.mark.parametrize(
    "case", json.loads((RIGGED / "verdicts.json").read_bytes()), ids=lambda c: c["file"]
)
def test_a_rigged_log_gets_its_verdict(cli, case):
    cuts = [f"--cut={c['name']}={c['word']}@{c['receipt']}" for c in case["cuts"]]
    ran = cli.run("verify --json", RIGGED / case["file"], *cuts)
    verdict = json.loads(ran.out)
    for kind in ("problems", "doubts"):
        assert [[each["entry"], each["code"]] for each in verdict[kind]] == case[kind]
    assert [seq for cut in verdict["cuts"] for seq in cut["confirmed"]] == case["confirmed"]
    assert ran.code == bool(case["problems"])
    assert cli.run("verify --strict", RIGGED / case["file"], *cuts).code == 1


def test_the_players_answer_comes_first_and_says_what_a_word_does_not_prove(cli):
    ada = Keyless("dicepool")
    ada.play(ROLL, m.Roll("Ada", dice=1, reported=[1]))
    words = (
        "verify",
        ada.host.write(cli.folder / "log.jsonl"),
        f"--cut=Ada=otter@{ada.cuts[0].receipt}",
    )
    first, *rest = cli.text(*words, "--strict").splitlines()
    assert (
        first == "OK: For Ada, one draw is confirmed by your word; one draw is only the GM's word."
    )
    assert "could foresee the results, and choose when to use them" in "".join(rest)
    ada.play(m.Void(6, "too good"))
    ada.host.write(words[1])
    assert cli.text(*words).startswith(
        "IN DOUBT: For Ada, no draw could be checked; one draw is in"
    )
    assert cli.fails(1, *words, "--strict")["code"] == "voided"


def test_a_void_or_redo_is_a_doubt_for_those_whom_it_is_for_or_against():
    ada = Keyless("dicepool")
    ada.play(m.Roll("Bo", dice=2), m.Void("last", "x"), m.Harm("Ada", 1), m.Void("last", "x"))
    assert ada.doubts() == []
    ada.play(ROLL)
    redo = ada.play(m.Roll("Ada", dice=1, redo="last"))
    ada.play(m.StartChase("Ada", ["Guard"]), m.Roll("Guard", dice=2, check="last"))
    void = ada.play(m.Void("last", "too slow"))
    assert ada.doubts() == [("voided", redo - 1), ("redone", redo), ("voided", void)]


def test_a_difficulty_changed_by_a_redo_is_a_doubt_even_without_a_card():
    ada = Keyless("falkenstein")
    redo = ada.play(challenge(stand=True), challenge(difficulty=20, redo="last"))
    assert ada.doubts() == [("voided", redo - 1)]


def test_a_draw_before_the_word_is_logged():
    [host] = table("dicepool")
    kept = KeptCut("Ada", "otter", host.receipt)
    early = host.play(ROLL)
    host.play(m.Cut("otter"))
    assert doubts_in(host.verify(cuts=[kept])) == [("outside-word", early)]


def test_a_later_shuffle_asks_for_its_receipt_and_accuses_nobody():
    ada = Keyless("falkenstein")
    first = ada.play(m.Draw("Ada"))
    ada.play(m.Shuffle())
    ada.cut("heron")
    second = ada.play(m.Draw("Ada"))
    opening, further = ada.cuts
    for cuts in ([opening], [opening, further._replace(receipt=opening.receipt)]):
        assert ada.doubts(cuts=cuts) == [("receipt-needed", second)]
        assert (
            f"starts with {further.receipt.split('-')[0]} "
            in ada.verify(cuts=cuts).doubts[0].message
        )
    assert (ada.doubts(), ada.found.confirmed) == ([], [first, second])


def test_a_further_session_is_a_doubt_without_its_word_or_the_closing_receipt():
    ada = Keyless("dicepool")
    ada.play(ROLL, m.CloseSession())
    closing, opened = ada.host.receipt, ada.play(m.OpenSession())
    ada.cut("heron")
    ada.play(ROLL)
    assert ada.doubts() == []
    assert ada.doubts(cuts=ada.cuts[:1], receipts=[closing]) == []
    for receipt in (ada.cuts[0].receipt, ada.host.receipt):
        assert ada.doubts(cuts=ada.cuts[:1], receipts=[receipt]) == [("new-session", opened)]


@pytest.mark.parametrize(
    "change",
    [
        m.SetCharacter("Ada", rename="Eve"),
        m.SetCharacter("Ada", npc=False),
        m.AddCharacter("Ada Two"),
    ],
    ids=["renamed", "unchanged", "a namesake who is not found in her place"],
)
def test_a_change_of_who_she_is(change):
    ada = Keyless("dicepool")
    before, changed = ada.play(ROLL), ada.play(change)
    after = ada.play(ROLL)
    if getattr(change, "rename", None):
        assert (ada.doubts(), ada.found.confirmed) == ([("character-changed", changed)], [before])
    else:
        assert (ada.doubts(), ada.found.confirmed) == ([], [before, after])


def test_her_hand_dealt_to_a_character_who_was_given_to_her_after_the_word():
    ada = Keyless("falkenstein", m.SetCharacter("Ada", player="Ann"))
    dealt = ada.play(m.SetCharacter("Bo", player="Ann"), m.Deal(["Bo"]))
    assert ada.doubts() == [("outside-word", dealt)]


def test_a_word_that_lost_letters_confirms_nothing():
    ada = Keyless("dicepool", version=1)
    ada.cuts.clear()
    cut = ada.cut("лиса7")
    ada.play(ROLL)
    other = [ada.cuts[0]._replace(word="волк7")]
    assert ada.doubts() == ada.doubts(cuts=other) == [("word-shortened", cut)]
    assert ada.found.confirmed == []


def test_a_slot_taken_on_an_npcs_own_word():
    ada = Keyless("falkenstein")
    take_her_slot(ada.host, "Guard")
    drawn = ada.play(m.Draw("Ada"))
    assert ada.doubts() == [("slot-taken", drawn)]


def test_a_slot_taken_on_another_players_word_is_not_confirmed_and_on_a_second_is_a_doubt():
    ada = Keyless("falkenstein")
    take_her_slot(ada.host, "Bo")
    first = ada.play(m.Draw("Ada"))
    assert (ada.doubts(), ada.found.confirmed, ada.found.gms_word) == ([], [], [first])
    take_her_slot(ada.host, "Bo")
    second = ada.play(m.Draw("Ada"))
    assert ada.doubts() == [("slot-taken", second)]


def test_a_slot_taken_on_her_word_by_a_lane_that_was_made_after_it():
    [host] = table("falkenstein")
    kept = KeptCut("Ada", "otter", host.receipt)
    host.play(m.AddCharacter("Late"), m.Cut("otter"))
    wanted = slot_of(host, m.Draw("Ada"))
    while host.body(host.play(m.Draw("Late")))["draw"]["slots"] != [wanted]:
        pass
    drawn = host.play(m.Draw("Ada"))
    assert doubts_in(host.verify(cuts=[kept])) == [("slot-taken", drawn)]


def test_a_whole_deck_drawn_on_her_word_is_confirmed():
    ada = Keyless("falkenstein")
    ada.play(*[m.Draw("Guard"), m.Draw("Bo"), m.Draw("Ada")] * 18)
    assert (ada.doubts(), len(ada.found.confirmed)) == ([], 18)


def test_a_choice_among_decks():
    ada = Keyless("falkenstein", m.Shuffle("ballroom"))
    ada.play(m.Deal())
    drawn = ada.play(m.Draw("Ada"))
    assert ada.doubts() == [("deck-chosen", drawn)]


@pytest.mark.parametrize("version", [1, 2])
def test_a_keyed_players_draw_without_her_key(version):
    host, ada = table("dicepool", "Ada", version=version)
    checked = ada.approve(ROLL)
    reported = host.play(m.Roll("Ada", dice=1, reported=[1]))
    absent = host.play(m.Roll("Ada", dice=1, absent=True))
    ahead = host.play(ROLL, m.Approve())
    assert ada.doubts() == [("outside-key", absent), ("outside-key", ahead)]
    [found] = ada.verify().players
    assert (found.checked, found.gms_word, found.in_doubt) == (
        [checked],
        [reported],
        [absent, ahead],
    )
    assert host.verify().doubts == host.verify(key=host.key, gm=True).doubts == []


def test_a_keyed_players_hand_dealt_to_a_character_that_her_key_lacks():
    host, ada = table("falkenstein", "Ada")
    host.play(m.SetCharacter("Ada", player="Ann"), m.AddCharacter("Maid", player="Ann"))
    dealt = host.play(m.Deal(["Maid"]))
    assert ada.doubts() == [("outside-key", dealt)]


@pytest.mark.parametrize("version", [1, 2])
def test_a_deck_drawn_down_before_her_joint_draw(version):
    host, ada = table("falkenstein", "Ada", version=version)
    host.play(*[m.Draw("Guard")] * 13)
    ada.play(m.Draw("Ada"))
    assert ada.doubts() == []
    host.play(m.Draw("Guard"))
    drawn = ada.play(m.Draw("Ada"))
    assert ada.doubts() == [("deck-drawn-down", drawn)]


@pytest.mark.parametrize("keyed", [True, False])
def test_a_deck_that_was_remade_from_the_discards_of_the_gms_choice(keyed):
    deck = m.AddDeck("fate", ["Doom", "Gold", "Luck", "Love"])
    stack = m.DealCards("Guard", cards=4), m.DiscardCards("Guard", "Doom"), m.Shuffle()
    if keyed:
        host, ada = table("freeform", "Ada")
        host.play(deck, *stack)
    else:
        ada = Keyless("freeform", deck, *stack)
    drawn = ada.play(m.DrawCard("Ada"))
    assert ada.doubts() == [("deck-drawn-down", drawn)]


def test_a_deck_remade_with_cards_in_hands_is_the_gms_word_and_a_whole_one_is_checked():
    host, ada, bo = table("freeform", "Ada", "Bo")
    host.play(m.AddDeck("fate", ["Doom", "Gold", "Luck", "Love"]))
    bo.play(m.DrawCard("Bo"))
    host.play(m.Shuffle())
    short = ada.play(m.DrawCard("Ada", discard=True))
    host.play(m.DiscardCards("Bo", hand_of(host, "Bo")), m.Shuffle())
    whole = ada.play(m.DrawCard("Ada"))
    [found] = ada.verify().players
    assert (ada.doubts(), found.gms_word, found.checked) == ([], [short], [whole])


def test_her_slot_taken_while_the_host_holds_her_request():
    host, ada = table("falkenstein", "Ada")
    held = ada.sign(m.Draw("Ada"))
    twin = ada.copy()
    [wanted] = twin.host.body(twin.send(held))["draw"]["slots"]
    take_slot(host, "Guard", wanted)
    drawn = ada.send(held)
    assert ada.doubts() == [("slot-taken", drawn)]


def test_a_gm_who_names_a_shared_deck_for_her_challenge():
    _, ada = table("falkenstein", "Ada")
    ada.play(m.Contest("Ada", "Stealth", "Guard", "Stealth", draw=True, deck="main"))
    drawn = ada.approve(challenge(draw=True, deck="main"))
    assert ada.doubts() == [("deck-chosen", drawn)]


def test_her_seat_dismissed_and_given_to_another_key():
    host, ada = table("dicepool", "Ada")
    dismissed, thief = host.play(m.Dismiss("Ada")), Player(host, "thief")
    taken = thief.play(m.Join(["Ada"]))
    assert ada.doubts() == [("seat-changed", dismissed), ("seat-changed", taken)]
    assert thief.doubts() == []


def test_a_refusal_is_decided_again():
    host, ada, bo = table("dicepool", "Ada", "Bo")
    held = ada.sign(ROLL)
    host.play(m.Harm("Ada", 1))
    grounded, vetoed = ada.send(held), ada.play(ROLL, veto="You have no such skill.")
    host.body(vetoed)["command"]["code"] = "stakes-changed"
    verdict = ada.verify()
    assert (doubts_in(verdict), verdict.vetoes) == (
        [("refused", grounded), ("refused", vetoed)],
        [vetoed],
    )
    assert ["veto" in doubt.message for doubt in verdict.doubts] == [False, True]
    assert bo.doubts() == []


def test_a_refused_draw_against_her():
    host, ada, bo = table("falkenstein", "Ada", "Bo")
    refused = bo.play(m.Contest("Bo", "Stealth", "Ada", "Stealth", draw=True), veto="No.")
    assert (ada.doubts(), host.verify().vetoes) == ([("refused", refused)], [refused])


def test_a_word_that_her_key_signed_needs_no_receipt():
    host, ada, bo = table("falkenstein", "Ada", "Bo")
    ada.play(m.Cut("otter"))
    against = host.play(m.Contest("Guard", "Stealth", "Ada", "Stealth", draw=True))
    host.play(m.CloseSession(), m.DrawEvents())
    event = host.last - 1
    assert (ada.doubts(), ada.verify().players[0].confirmed) == ([], [against, event])
    assert (bo.doubts(), bo.verify().players[0].gms_word) == ([], [event + 1])


def test_a_void_of_what_turned_her_roll_or_of_a_move_that_she_signed():
    host, ada = table("dicepool", "Ada", options={"willpower": "adds"})
    ada.play(ROLL)
    void = host.play(m.Void(ada.play(m.SpendWillpower("Ada")), "too good"))
    assert ada.doubts() == [("voided", void)]
    host, ada = table("falkenstein", "Ada")
    opened = ada.play(m.Contest("Ada", "Stealth", "Guard", "Stealth", stand=True))
    void = host.play(m.Void(opened, "she would win"))
    assert ada.doubts() == [("voided", void)]


def test_a_draw_against_her_is_counted_as_the_gms_word():
    ada = Keyless("dicepool")
    hers = ada.play(m.StartChase("Ada", ["Guard"]), m.Roll("Ada", dice=2, check="last"))
    against = ada.play(m.Cut("his own", ["Guard"]), m.Roll("Guard", dice=2, check="last"))
    ada.play(m.Roll("Guard", dice=2))
    assert (ada.doubts(), ada.found.confirmed, ada.found.gms_word) == ([], [hers], [against])


def test_a_players_own_deck_is_no_excuse_for_a_further_word():
    ada = Keyless("falkenstein", m.AddCharacter("Cy"))
    ada.play(m.Cut("first", ["Bo"]))
    Player.seated(ada.host, "Cy")
    take_her_slot(ada.host, "Bo")
    drawn = ada.play(m.Draw("Ada"))
    assert ada.doubts() == [("slot-taken", drawn)]


def test_the_tables_word_after_a_signed_one_is_no_second_word():
    host, ada, bo = table("falkenstein", "Ada", "Bo")
    bo.play(m.Cut("heron"))
    host.play(m.Cut("otter"), *[m.Draw("Guard")] * 20)
    ada.play(m.Draw("Ada"))
    assert ada.doubts() == []


def test_an_outcome_is_fixed_only_for_the_key_that_signed_the_answer():
    host, other = table("falkenstein", "Ada")
    cuts = [KeptCut("Ada", "otter", host.receipt)]
    host.play(m.Cut("otter"), challenge())
    answered = other.play(m.Answer(stand=True))
    [found] = host.verify(cuts=cuts).players
    assert (found.fixed, found.unproven) == ([], [answered])
    assert other.verify().players[0].fixed == [answered]


def test_the_closing_receipt_in_place_of_the_opening_one_accuses_nobody():
    ada = Keyless("dicepool")
    ada.play(ROLL, m.CloseSession())
    [problem] = ada.verify(cuts=[KeptCut("Ada", "otter", ada.host.receipt)]).problems
    assert "was logged at #5, before that receipt. Give the opening receipt" in problem.message


def test_she_was_an_npc_already_when_she_got_her_receipt():
    ada = Keyless("dicepool", m.SetCharacter("Ada", npc=True))
    rolled = ada.play(m.Roll("Guard", dice=3), ROLL)
    ada.play(ROLL)
    assert ada.doubts() == [("npc-lane", rolled)]
