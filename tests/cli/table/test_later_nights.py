"""What a freeform table sends a phone that joins on a later night."""

import pytest

from ledger import moves as m
from tests.support import seeded_key, seeded_ledger
from tests.support.phones import running_table
from tests.support.players import Player
from tests.support.slices import Feed
from tests.support.tables import table

NEXT_NIGHT = m.CloseSession(), m.OpenSession()


@pytest.mark.parametrize("discreet", [True, False])
def test_a_new_phone_is_sent_no_more_for_a_longer_past(discreet):
    def sent_after(rounds):
        host, lost = table("freeform", "Ada")
        host.play(m.AddDeck("Token", ["Crown"]), m.AddDeck("Omens", ["Fox"]))
        host.play(m.SetPool("Ada", "HP", 50), m.SetPool("Ada", "Luck", 1))
        lost.approve(m.DealCards(["Ada"], "Token"))
        host.play(m.Dismiss("Ada"))
        for _ in range(rounds):
            host.play(m.GiveCards("Ada", ["Crown"], "Bo"), m.GiveCards("Bo", ["Crown"], "Ada"))
            host.play(m.ChangePool("Ada", "HP", spend=1), m.Void("last", "A slip."))
            host.play(m.DrawCard("Ada", "Omens"), m.PlayCards("Ada", ["Fox"]), *NEXT_NIGHT)
        ada = Player(host, "Ada again")
        ada.play(m.Join(["Ada"]))
        return [host.entries[seq]["type"] for seq in Feed(host, ada.key, discreet).seqs]

    assert sent_after(2) == sent_after(8)


def decks_of(refs):
    return [ref.partition(":")[0] for ref in refs]


def test_a_new_phone_can_open_her_old_hand_and_a_gift_that_comes_back(cli):
    cli.key.write_bytes(seeded_key(3).to_pem())
    with seeded_ledger(cli.ledger, "freeform", 3) as ledger, running_table(cli, True) as hosted:
        ledger.play_all([m.AddCharacter("Ada"), m.AddCharacter("Bo"), m.OpenSession()])
        for deck, card in (("Token", "Crown"), ("Omens", "Fox")):
            ledger.play_all([m.AddDeck(deck, [card] * 2), m.DealCards(["Ada"], deck)])
            ledger.play_all([m.DrawCard("Bo", deck, discard=True), m.Shuffle(deck)])
        ledger.play(m.GiveCards("Ada", ["Crown"], "Bo"))
        gift = ledger.size - 1
        ledger.play_all(NEXT_NIGHT)
        ada = hosted.phone("Ada")
        assert decks_of(ada.opened()) == ["deck-8"]
        ledger.play(m.Void(gift, "A slip."))
        ada.follow()
        ada.follow()
        assert decks_of(ada.opened()) == ["deck-8", "deck-4"]
