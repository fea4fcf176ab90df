"""What a phone calls checked, what it doubts, and what it tells its page."""

from functools import partial

from ledger import moves as m
from ledger.audit.excerpts import check_proof
from tests.cli.web.slice_forgeries import dealt, watched
from tests.support.players import Player
from tests.support.slices import Feed
from tests.support.tables import challenge, table


def labels(phone, feed, seqs):
    seen = phone.follow(feed.follow())
    assert seen["problems"] == []
    told = [seen["entries"][seq] for seq in seqs]
    assert all(one["reason"] for one in told)
    return [(one["label"], one["drawLabel"], one["why"]) for one in told]


def test_cards_are_checked_only_where_her_slice_proves_it(phone):
    host, ada, bo, feed, hand = dealt()
    contest = m.Contest("Bo", "Stealth", "Ada", "Stealth", stand=True)
    due = {
        hand: ("checked", "checked", "drawn"),
        ada.approve(challenge(draw=True)): ("checked", "checked", "fixed"),
        ada.play(m.Answer(host.play(challenge()), play=["best"])): ("checked", None, "fixed"),
        ada.play(m.Answer(bo.play(contest), draw=True)): ("gms-word", "checked", "their-side"),
        ada.play(m.Draw("Ada")): ("gms-word", "gms-word", "shared-deck"),
        host.play(challenge(stand=True)): ("gms-word", None, "not-yours"),
        host.play(challenge(reported="AS")): ("gms-word", "gms-word", "reported"),
        ada.approve(challenge(draw=True, deck="main")): ("doubt", "doubt", "deck-chosen"),
        host.play(challenge(draw=True, absent=True)): ("doubt", "doubt", "outside-key"),
        host.play(challenge(draw=True, redo="last")): ("doubt", "doubt", "redone"),
        ada.approve(challenge(draw=True), "No."): ("doubt", None, "refused"),
    }
    assert labels(phone, feed, due) == [*due.values()]


def test_dice_are_checked_only_where_her_slice_proves_it(phone):
    host, ada, _, feed = watched("dicepool")
    roll, blind = m.Roll("Ada", ["Ride"]), m.Roll("Ada", ["Ride"], blind=True)
    due = {
        ada.play(roll): ("checked", "checked", "drawn"),
        ada.approve(blind): ("gms-word", "gms-word", "hidden"),
        (shown := ada.approve(blind)): ("checked", "checked", "drawn"),
        host.play(m.Roll("Ada", dice=1, reported=[1])): ("gms-word", "gms-word", "reported"),
        ada.play(m.SpendWillpower("Ada")): ("gms-word", None, "on-gms-word"),
        (voided := ada.play(roll)): ("doubt", "doubt", "voided"),
    }
    feed.follow()
    host.play(m.Reveal([shown]), m.Void(voided, "mistaken"))
    assert labels(phone, feed, due) == [*due.values()]


def test_a_buy_down_is_checked_only_if_every_roll_of_its_persuasion_is(phone):
    host, ada, _, feed = watched("dicepool")

    def buy_down(*first):
        check = host.play(m.StartPersuasion("Ada", "Guard", 3))
        for faces in first:
            host.play(m.Roll("Guard", dice=len(faces), check=check, reported=faces))
        ada.approve(m.Roll("Guard", dice=30, check=check, opponent="Ada"))
        return ada.play(m.Resist("Ada", 0))

    due = {
        buy_down(): ("checked", None, "worked"),
        buy_down([1]): ("gms-word", None, "on-gms-word"),
    }
    assert labels(phone, feed, due) == [*due.values()]


def test_the_void_of_a_move_that_she_signed_is_a_doubt_though_it_had_no_outcome(phone):
    host, ada, _, feed, _ = dealt()
    contest = ada.play(m.Contest("Ada", "Stealth", "Bo", "Stealth", stand=True))
    void = host.play(m.Void(contest, "mistaken"))
    assert phone.follow(feed.follow())["doubts"] == [("voided", void)]


def test_she_lends_a_link_for_a_pool_whose_harm_she_was_not_sent(phone):
    host, _, _, feed = watched("dicepool")
    host.play(m.Harm("Guard", health=1), m.Roll("Guard", ["Ride"], opponent="Ada"))
    stakes = """(slice) => Promise.all([2, 4].map((dice) =>
        slice.stakesFor(slice.waits[0].type, slice.waits[0].command, { dice })))"""
    assert phone.follow(feed.follow(), stakes)["more"] == [{"dice": 2}, {"dice": 3}]


def test_what_a_gm_did_in_her_name_is_marked(phone):
    host, ada, _, feed, _ = dealt()
    hers, theirs = ada.play(m.Bank("Ada", "best")), host.play(challenge(play=["best"]))
    asked = host.play(challenge())
    entries = phone.follow(feed.follow())["entries"]
    marks = [(entries[seq]["byMe"], entries[seq]["byGmInMyName"]) for seq in (hers, theirs, asked)]
    assert marks == [(True, False), (False, True), (False, False)]


def test_a_new_phone_lists_the_old_key_and_the_old_one_doubts_the_new(phone):
    host, ada, _, feed = watched("dicepool")
    dismissal, new = host.play(m.Dismiss("Ada")), Player(host, "new")
    seat = new.play(m.Join(["Ada"]))
    old = phone.follow(feed.follow(), "(slice) => slice.dismissed")
    assert (old["more"], old["doubts"]) == (True, [("seat-changed", n) for n in (dismissal, seat)])
    seen = phone.follow(Feed(host, new.key), "(slice) => slice.earlierKeys")
    assert seen["doubts"] == []
    assert [(one["key"], one["until"]) for one in seen["more"]] == [(ada.key.public, dismissal)]


def test_a_gms_slice_has_no_cast_and_no_problem(phone):
    [host] = table("dicepool")
    gm = Player(host, "gm")
    gm.play(m.Join(gm="Gil"))
    feed = Feed(host, gm.key)
    gm.play(m.Roll("Ada", ["Ride"]))
    host.play(m.Dismiss("Gil"))
    seen = phone.follow(feed.follow(), "(slice) => slice.dismissed")
    assert (seen["problems"], seen["doubts"], seen["more"]) == ([], [], True)


def test_one_new_entry_costs_the_same_however_long_the_night(phone):
    def cost(rolls):
        _, ada, _, feed = watched("dicepool")
        for _ in range(rolls):
            ada.play(m.Roll("Ada", ["Ride"]))
        feed.follow()
        ada.play(m.Roll("Ada", ["Ride"]))
        return phone.follow(feed.follow())["verified"]

    assert cost(1) == cost(12) > 0


def test_a_challenge_of_last_night_that_was_settled_before_she_looked(phone):
    host, ada = table("falkenstein", "Ada")
    old, question = ada.approve(challenge(draw=True)), host.play(challenge())
    ada.approve(challenge(draw=True))
    host.play(challenge(stand=True), m.CloseSession(), m.OpenSession())
    seq = ada.approve(m.Answer(question, draw=True))
    feed = Feed(host, ada.key)
    assert question not in feed.seqs
    assert labels(phone, feed, [old, seq]) == [("gms-word", "gms-word", "unseen")] * 2
    evidence = phone.follow(feed)["evidence"]
    verdict, page = check_proof(evidence), phone.verify(evidence)
    assert (verdict.problems, page["problems"], page["shown"]) == ([], [], verdict.shown)
    assert page["fixed"] == verdict.fixed < 3
    assert labels(phone, feed.older(), [old, seq]) == [("checked", "checked", "fixed")] * 2


def test_her_spend_stands_across_a_blind_roll(phone):
    host, ada, _, feed = watched("dicepool")
    ada.play(m.Roll("Ada", dice=0))
    signed = ada.sign(m.SpendWillpower("Ada"))
    host.play(m.Roll("Ada", dice=2, blind=True, absent=True))
    spent = ada.send(signed)
    assert host.entries[spent]["type"] == "willpower.spent"
    assert labels(phone, feed, [spent])[0][0] in ("checked", "gms-word")


def test_a_voided_ruling_on_her_event_raises_no_alarm(phone):
    host, _, _, feed = watched("falkenstein")
    host.play(m.CloseSession(), m.DrawEvents())
    event = host.state.had_event[1]
    for between in ([], [m.OpenSession()]):
        ruling = host.play(m.Rule(event, "Rain."))
        void = host.play(*between, m.Void(ruling, "Sun."))
        assert ("awaits" in host.body(void)["result"]) == (not between)
    assert phone.follow(feed.follow())["problems"] == []


def test_a_redone_contest_is_in_doubt_even_if_the_first_was_not_hers(phone):
    host, ada, bo, feed = watched("falkenstein")
    contest = partial(m.Contest, "Bo", "Stealth", resist="Stealth")
    ada.play(m.Answer(bo.play(contest("Ada", draw=True)), draw=True))
    own = host.play(contest("Ada", redo="last"))
    host.play(m.Answer(bo.play(contest("Guard", draw=True)), draw=True))
    handed = host.play(contest("Ada", redo="last"))
    assert labels(phone, feed, [own, handed]) == [("doubt", "doubt", "redone")] * 2
