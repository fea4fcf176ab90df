"""What a player can confirm with the word that she gave and the receipt that she kept."""

import pytest

from ledger import KeptCut, Unreadable
from ledger import moves as m
from tests.support.forged import night, party

ADA, BO = m.Roll("Ada", dice=2, uncut=True), m.Roll("Bo", dice=2, uncut=True)


def played(*moves):
    """The moves start at #4, after the receipt."""
    host = party()
    receipt = host.receipt
    host.play(*moves)
    return host, receipt


def confirmed(host, *cuts):
    verdict = host.verify(cuts=[KeptCut("Ada", *cut) for cut in cuts])
    assert verdict.problems == []
    return verdict.cuts[0].confirmed, verdict.cuts[0].others


def caught(host, *cuts):
    return host.caught(cuts=[KeptCut("Ada", *cut) for cut in cuts])


def test_it_confirms_her_cut_draws_and_names_her_others():
    reported, redo = m.Roll("Ada", dice=1, reported=[6]), m.Roll("Ada", dice=3, redo=6)
    host, receipt = played(ADA, m.Cut("otter"), ADA, BO, reported, redo, m.CloseSession(), ADA)
    assert confirmed(host, (" Ötter! ", receipt.upper())) == ([12], [4, 6, 8, 10])  # #6 was voided.
    verdict = host.verify()
    assert verdict.grades == {"joint": 0, "cut": 3, "dealer": 2, "reported": 1}
    assert verdict.voided == {"Ada": [6]}


def test_a_word_reaches_no_further_than_its_session():
    host, receipt = played(m.Cut("otter"), ADA, m.CloseSession(), m.OpenSession(), ADA)
    host.play(m.Cut("invented"), ADA)
    assert confirmed(host, ("otter", receipt)) == ([5], [8, 10])


def test_two_words_each_with_its_receipt():
    host, first = played(m.Cut("otter"), ADA)
    second = host.receipt
    host.play(m.Cut("heron", ["Ada"]), ADA)
    assert confirmed(host, ("otter", first), ("heron", second)) == ([5, 7], [])
    assert caught(host, ("otter", first)) == [("wrong-word", 7)]


def test_a_word_that_the_host_logged_for_someone_else():
    host, receipt = played(m.Cut("otter", ["Bo"]), ADA)
    assert caught(host, ("otter", receipt)) == [("wrong-word", 4)]


def test_a_word_that_the_host_never_logged():
    host, receipt = played()
    assert caught(host, ("otter", receipt)) == [("wrong-word", 3)]


def test_a_session_opened_after_hearing_the_word():
    host, receipt = played(m.CloseSession(), m.OpenSession(), m.Cut("otter"), ADA)
    assert caught(host, ("otter", receipt)) == [("wrong-word", 4)]


def test_a_receipt_from_after_the_word_confirms_nothing():
    host, _ = played(m.Cut("otter"))
    receipt = host.receipt
    host.play(ADA)
    assert caught(host, ("otter", receipt)) == [("wrong-word", 5)]


def test_lanes_remade_under_the_same_numbers():
    host, receipt = played()
    host.rewind(3)
    host.play(m.OpenSession(), m.Cut("otter"), ADA)
    assert caught(host, ("otter", receipt)) == [("rewritten", 3)]


def test_a_deck_made_after_the_word_is_the_dealers():
    host = night()
    receipt = host.receipt
    host.play(m.Cut("otter"), m.Draw("Ada"), m.Shuffle(), m.Draw("Ada", uncut=True))
    assert confirmed(host, ("otter", receipt)) == ([8], [10])


def test_a_draw_moved_to_the_npcs_lane_is_not_confirmed():
    away, back = m.SetCharacter("Ada", npc=True), m.SetCharacter("Ada", npc=False)
    host, receipt = played(m.Cut("otter"), away, ADA, back, ADA)
    assert confirmed(host, ("otter", receipt)) == ([], [6, 8])


def test_a_character_who_later_became_an_npc_keeps_her_cut():
    host, receipt = played(m.Cut("otter", ["Ada"]), ADA, m.SetCharacter("Ada", npc=True))
    assert confirmed(host, ("otter", receipt)) == ([5], [])


def test_every_receipt_of_an_honest_log_holds():
    host = party()
    receipts = [host.receipt for _ in map(host.play, (m.Cut("otter"), ADA, BO))]
    verdict = host.verify(receipts=receipts)
    assert verdict.ok and verdict.receipts == receipts


def test_a_word_with_no_letters_is_bad_input():
    host, receipt = played()
    with pytest.raises(Unreadable) as error:
        caught(host, ("?!", receipt))
    assert error.value.code == "bad-word"
