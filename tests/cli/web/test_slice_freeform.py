"""Freeform on a phone: its labels, and the hands, pools and decks that outlast a night."""

import pytest

from ledger import moves as m
from tests.cli.web.slice_forgeries import watched
from tests.cli.web.slice_games import Followed
from tests.cli.web.test_slice_honest import holds
from tests.cli.web.test_slice_labels import labels
from tests.support.players import Player
from tests.support.proofs import faults
from tests.support.slices import Feed
from tests.support.tables import hand_of, table

OMENS = m.AddDeck("Omens", ["Fox", "Owl", "Key", "Sun", "Moon", "Well"])
NEXT_NIGHT = m.CloseSession(), m.OpenSession()
HOLDINGS = """({ game }) => ({
  sheet: Object.fromEntries(game.sheet(1)),
  hand: game.hand(1).map(({ face }) => face),
  statement: game.statement(1, "HP").map(({ change, pool }) => [change, pool?.value]),
  left: game.decks.map(({ left }) => left),
})"""


def test_only_her_own_open_roll_is_checked(phone):
    host, ada, _, feed = watched("freeform")
    host.play(OMENS)
    roll, blind = m.RollDice("Ada", "4d6!kh3+Dex"), m.RollDice("Ada", "2dF", blind=True)
    due = {
        ada.play(roll): ("checked", "checked", "drawn"),
        ada.approve(m.RollDice("Guard", "d20", opponent="Ada")): ("checked", "checked", "drawn"),
        ada.approve(blind): ("gms-word", "gms-word", "hidden"),
        (shown := ada.approve(blind)): ("checked", "checked", "drawn"),
        ada.play(m.DrawCard("Ada", hidden=True)): ("gms-word", "gms-word", "shared-deck"),
        host.play(m.RollDice("Ada", "d6", reported=[1])): ("gms-word", "gms-word", "reported"),
        host.play(m.RollDice("Ada", "d6", absent=True)): ("doubt", "doubt", "outside-key"),
        host.play(m.RollDice("Ada", "d8", redo="last")): ("doubt", "doubt", "redone"),
        ada.play(roll, "No."): ("doubt", None, "refused"),
    }
    host.play(m.Reveal([shown]))
    assert labels(phone, feed, due) == [*due.values()]


def honest(phone, feed):
    seen = phone.follow(feed, HOLDINGS)
    for look, sent in zip(seen["looks"], feed.sent, strict=True):
        assert (look["thrown"], look["problems"]) == (None, []), seen["messages"]
        if sent.get("truth"):
            holds(look, sent["truth"])
    assert faults(seen["evidence"]) == []
    return seen["more"]


@pytest.mark.parametrize("discreet", [True, False])
def test_a_phone_that_joins_later_has_what_she_holds_and_what_comes_back(phone, discreet):
    [host] = table("freeform")
    host.play(OMENS, m.DealCards(["Ada"], cards=4), m.DealCards(["Bo"], cards=1))
    (kept, given, played, burnt), [his] = hand_of(host, "Ada"), hand_of(host, "Bo")
    host.play(m.DiscardCards("Ada", [burnt]), m.DrawCard("Guard", discard=True), m.Shuffle())
    host.play(m.DrawCard("Guard", discard=True), m.SetPool("Ada", "Luck", 2))
    gift, play = (
        host.play(m.GiveCards("Ada", [given], "Bo")),
        host.play(m.PlayCards("Ada", [played])),
    )
    host.play(m.SetPool("Ada", "HP", 9), m.SetPool("Ada", "Gone", 1), m.Void("last", "A slip."))
    spent = host.play(m.ChangePool("Ada", "HP", spend=4))
    host.play(m.ChangePool("Ada", "HP", gain=1), m.ChangePool("Ada", "Luck", spend=1))
    host.play(*NEXT_NIGHT, *NEXT_NIGHT)

    ada = Player.seated(host, "Ada")
    feed = Followed(host, ada.key, discreet)
    left = [2 if discreet else 1]  # There, she is not sent the Guard's draw.
    first = {"sheet": {"Dex": 3}, "hand": [kept], "statement": [[1, 6]], "left": left}
    assert honest(phone, feed) == first
    for move in (m.GiveCards("Bo", [his], "Ada"), *(m.Void(n, "No.") for n in (gift, play, spent))):
        host.play(move)
        feed.follow()
    ada.play(m.ChangePool("Ada", "HP", spend=10))
    ada.play(m.PlayCards("Ada", [kept]))
    now = honest(phone, feed.follow())
    assert (now["hand"], now["statement"][1:]) == ([his, given, played], [[4, 10], [-10, 0]])
    assert honest(phone, Followed(host, ada.key, discreet))["hand"] == now["hand"]
    while feed.floor:
        feed.older()
    assert honest(phone, feed)["statement"][:2] == [[9, 9], [-4, 5]]


def test_a_character_that_her_key_takes_later_raises_no_alarm(phone):
    host, ada = table("freeform", "Ada")
    host.play(OMENS, m.DealCards(["Bo"], cards=2), m.SetPool("Bo", "HP", 9), *NEXT_NIGHT)
    feed, (first, second) = Feed(host, ada.key), hand_of(host, "Bo")
    ada.play(m.Join(["Bo"]))
    ada.play(m.ChangePool("Bo", "HP", spend=1))
    ada.play(m.GiveCards("Bo", [first], "Ada"))
    host.play(m.Void(ada.play(m.PlayCards("Bo", [second])), "A slip."))
    seen = phone.follow(feed.follow(), "({ game }) => [game.knows(1), game.knows(2)]")
    assert (seen["problems"], seen["more"]) == ([], [True, False])
