from collections import Counter
from itertools import islice

import pytest
from msgspec.structs import replace

from ledger import Refused, Unreadable, Unverified
from ledger import moves as m
from ledger.chance import lanes
from ledger.chance.cards import Card, read_card
from ledger.chance.dealer import Dealer
from ledger.chance.decks import Deck, check_card
from ledger.log.canonical import tagged, unb64
from ledger.rules.table import Table
from tests.support import seeded_key
from tests.support.forgery import Forger


def dealer(key=0, campaign="c"):
    return Dealer(seeded_key(key), campaign)


def secrets_of(one, nonce):
    deck = one.shuffle("random-1", 54, nonce)
    blinds = [one.blind_value(nonce, k) for k in range(lanes.BLINDS)]
    return [
        *(one.link(nonce, n) for n in range(lanes.LINKS + 1)),
        *(one.open_card(deck, slot).salt for slot in range(54)),
        *(secret for blind in blinds for secret in (blind.salt, blind.value)),
    ]


def test_no_link_or_salt_repeats_across_nonces_campaigns_or_keys():
    dealt = [(dealer(), "a"), (dealer(), "b"), (dealer(campaign="d"), "a"), (dealer(key=1), "a")]
    secrets = [secret for args in dealt for secret in secrets_of(*args)]
    assert len(set(secrets)) == len(secrets)


def test_the_key_and_nonce_are_all_that_a_host_needs():
    assert secrets_of(dealer(), "a") == secrets_of(dealer(), "a")


def test_a_rewound_host_deals_new_lanes_and_decks():
    host = Forger.new("falkenstein")
    seen = []
    for _ in range(2):
        host.rewind(1)
        host.play(m.OpenSession())
        seen += [host.body(1)["lanes"][0]["tip"], *host.body(2)["deck"]["by_slot"]]
    assert len(set(seen)) == len(seen)


@pytest.mark.parametrize(("packs", "jokers"), [(1, 0), (1, 2), (3, 2)])
def test_a_deck_holds_each_card_once_for_each_pack(packs, jokers):
    one = dealer()
    deck = replace(one.shuffle("random-1", packs * (52 + jokers), "a"), packs=packs, jokers=jokers)
    openings = [one.open_card(deck, slot) for slot in range(packs * (52 + jokers))]
    for slot, opening in enumerate(openings):
        check_card("c", deck, slot, opening)
    held = Counter(deck.card(opening.value).code for opening in openings)
    assert len(held) == 52 + jokers and set(held.values()) == {packs}


def test_a_slot_opens_to_nothing_else():
    one = dealer()
    deck = one.shuffle("random-1", 54, "a")
    slot = next(slot for slot in range(54) if one.open_card(deck, slot).value == 1)
    true = one.open_card(deck, slot)
    others = [("c", slot, replace(true, value=v)) for v in (0, *range(2, 55), -53, True, "1", None)]
    for campaign, place, opening in [*others, ("d", slot, true), ("c", slot ^ 1, true)]:
        with pytest.raises(Unverified) as caught:
            check_card(campaign, deck, place, opening)
        assert caught.value.code == "bad-opening"


def chi_square(counts):
    mean = sum(counts) / len(counts)
    return sum((count - mean) ** 2 / mean for count in counts)


def test_shuffles_and_dice_are_even():
    """Both bounds are the one-in-a-thousand points, for 5 degrees of freedom."""
    one = dealer()
    orders = Counter(tuple(one._order(str(nonce), 3)) for nonce in range(1200))
    faces = Counter(lanes.dice(tagged("test"), 6000))
    assert len(orders) == 6 and chi_square(orders.values()) < 20.5
    assert set(faces) == {1, 2, 3, 4, 5, 6} and chi_square(faces.values()) < 20.5


def test_picks_are_the_tagged_hashes_of_the_format():
    seed = tagged("test")
    defined = [int.from_bytes(unb64(tagged("pick", seed, i))) % 108 for i in range(120)]
    assert list(islice(lanes.picks(seed, 108), 120)) == defined


def test_a_draw_from_a_deck_that_runs_out_ends():
    deck, slots = Deck("events-1", 1, 4, {0: 2, 2: 2}), []
    with pytest.raises(Refused) as error:
        list(Table._take(deck, tagged("test"), slots))
    assert (error.value.code, sorted(slots)) == ("deck-empty", [1, 3])


def test_cards_as_people_write_them():
    for card in map(Card, range(54)):
        assert read_card(card.code) == read_card(card.symbol) == card
    assert {read_card(t).code for t in ("qh", "Q♥️", "Queen of Hearts", "q-heart")} == {"QH"}
    assert read_card("TS") == read_card("ten of spades") == Card(48)
    for text in ("", "Q", "1H", "11S", "QHH", "joker"):
        with pytest.raises(Unreadable):
            read_card(text)
