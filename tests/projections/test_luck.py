import json
import random
from fractions import Fraction
from itertools import combinations, product
from math import comb

import pytest

from ledger import moves
from projections.luck import luck, tails
from tests.support import viewer
from tests.support.club import Club
from tests.support.fair_tables import card_table, dice_table, false_alarms
from tests.support.forgery import Forger

PACK = (*[-5, *range(2, 14)] * 4, 20, -10)


def doubled(values, observed):
    below, above = sum(v <= observed for v in values), sum(v >= observed for v in values)
    return min(1, 2 * min(below, above) / len(values))


@pytest.mark.parametrize(("hits", "trials"), [(0, 1), (0, 30), (10, 30), (19, 30), (400, 1000)])
def test_the_tail_for_dice_is_the_binomial(hits, trials):
    each = [Fraction(comb(trials, k) * 2 ** (trials - k), 3**trials) for k in range(trials + 1)]
    right = min(1, 2 * min(sum(each[: hits + 1]), sum(each[hits:])))
    assert tails.binomial(hits, trials, 1 / 3) == pytest.approx(float(right), rel=1e-9)


@pytest.mark.parametrize(("first", "second"), [(1, 1), (2, 3), (6, 1), (7, 5)])
def test_the_tail_for_cards_counts_every_way_to_draw_them(first, second):
    one, other = (-5, -5, 2, 7, 7, 13, 20), (1, 2, 2, 9, -10)
    hands = product(combinations(one, first), combinations(other, second))
    sums = [sum(a) + sum(b) for a, b in hands]
    draws = [tails.Taken(one, first), tails.Taken(other, second)]
    assert tails.expected_sum(draws) == pytest.approx(sum(sums) / len(sums))
    for total in set(sums):
        assert tails.card_sum(total, draws) == pytest.approx(doubled(sums, total))


@pytest.mark.parametrize("draws", [[(3, 41)], [(1, 4)] * 11, [(1, 1)] * 41, [(1, 20), (1, 21)]])
def test_the_curve_for_many_cards_keeps_close_to_the_exact_count(draws):
    draws = [tails.Taken(PACK * packs, drawn) for packs, drawn in draws]
    mean, compared = round(tails.expected_sum(draws)), 0
    for total in range(mean - 160, mean + 161, 16):
        if (exact := tails.exactly(total, draws)) > 1e-4:
            assert 0.85 < tails.approximately(total, draws) / exact < 2
            compared += 1
    assert compared > 8


@pytest.mark.soak
@pytest.mark.parametrize(("make", "tables"), [(dice_table, 3000), (card_table, 300)])
def test_fair_tables_raise_no_more_false_alarms_than_stated(make, tables):
    stated = luck(viewer(Forger.new("dicepool").ledger()))["false_alarm_rate"]
    assert false_alarms(make, tables, players=4) <= stated * tables


def party(*more, seed=0):
    added = [moves.AddCharacter(name) for name in ("Ada", "Bram", "Cleo")]
    return Forger.new("dicepool", *added, moves.OpenSession(), *more, seed=seed)


def samples(found, name):
    who = next(who for who in (found["table"], *found["characters"]) if who["name"] == name)
    return {sample["title"]: sample for sample in who["samples"]}


@pytest.mark.parametrize("weights", [(1, 1, 1, 1, 2, 2.5), (0, 0, 2, 2, 1, 1)])
def test_loaded_reported_dice_are_flagged_and_kept_apart(weights):
    chance = random.Random(1)
    host = party(*(moves.Roll(name, dice=5) for name in ("Ada", "Bram", "Cleo") * 20))
    for name, loading in (("Ada", weights), ("Bram", None)) * 40:
        host.play(moves.Roll(name, dice=5, reported=chance.choices(range(1, 7), loading, k=5)))
    found = luck(viewer(host.ledger()))
    ada = samples(found, "Ada")
    assert (ada["Reported dice"]["count"], ada["Dice"]["count"]) == (200, 100)
    assert ada["Reported dice"]["alarm"] and not ada["Dice"]["alarm"]
    assert not samples(found, "Bram")["Reported dice"]["alarm"]
    assert found["alarm"] and "Ada (Reported dice)" in found["summary"]


def test_one_character_is_judged_as_one_among_all():
    rolls = [moves.Roll(name, dice=3) for name in ("Ada", "Bram", "Cleo")]
    host = party(*rolls, moves.Roll("Ada", dice=6, reported=[5, 6] * 3))
    found = luck(viewer(host.ledger()), "ada")
    assert [who["name"] for who in found["characters"]] == ["Ada"]
    sample = samples(found, "Ada")["Reported dice"]
    assert (sample["observed"], sample["expected"]) == (6, 2)
    assert sample["chance"] == pytest.approx(2 / 3**6)
    assert found["looks"] == 6 and not found["alarm"]
    assert "about once in 360 times" in " ".join(sample["sentences"])
    assert [bar["observed"] for bar in sample["histogram"]] == [0, 0, 0, 0, 3, 3]


def test_a_redo_counts_once_and_voided_and_idle_draws_are_listed():
    host = party()
    mistyped = host.play(moves.Roll("Ada", dice=3, purpose="climb"))
    host.play(moves.Roll("Ada", dice=3, redo=mistyped, purpose="climb"))
    typo = host.play(moves.Roll("Ada", dice=2, reported=[1, 1], purpose="jump"))
    host.play(moves.Roll("Ada", dice=2, reported=[6, 6], redo=typo, purpose="jump"))
    idle = host.play(moves.Roll("Bram", dice=4))
    host.play(moves.Roll("Bram", dice=1), moves.Rule("last", "It holds."))
    found = luck(viewer(host.ledger()))
    ada, bram = found["characters"]
    assert [(s["count"], s["reported"]) for s in ada["samples"]] == [(3, False), (2, True)]
    assert ada["samples"][1]["observed"] == 2
    assert (ada["voided"], ada["idle"]) == ([mistyped, typo], [])
    assert (bram["voided"], bram["idle"]) == ([], [idle])
    assert json.loads(json.dumps(found)) == found


def test_a_refused_draw_is_listed_and_not_counted(tmp_path):
    club = Club(tmp_path, "dicepool", players=("Ada",))
    post = club.post(club["Ada"], "roll Ada Perception")
    club.host("harm Ada --health 1")
    club.host.run("accept -", stdin=post)
    [refusal] = club.host("log --type refused")["entries"]
    [ada] = club.host("luck")["characters"]
    assert (ada["refused"], ada["samples"]) == ([refusal["entry"]], [])
    assert f"Ada: Refused draws: #{refusal['entry']}." in club.host.text("luck")


def test_blind_dice_count_only_for_those_who_see_them():
    ledger = party(moves.Roll("Ada", dice=4, blind=True)).ledger()
    [public] = samples(luck(viewer(ledger)), "Ada").values()
    assert (public["count"], public["unseen"], public["histogram"]) == (0, 4, [])
    assert samples(luck(viewer(ledger, gm=True)), "Ada")["Dice"]["count"] == 4


def ball(*more):
    added = [moves.AddCharacter(name) for name in ("Ada", "Bram")]
    return Forger.new("falkenstein", *added, moves.OpenSession(), *more)


def test_a_whole_deck_is_neither_lucky_nor_unlucky():
    host = ball(*[moves.Draw("Ada")] * 54)
    sample = samples(luck(viewer(host.ledger())), "Ada")["Random cards"]
    assert (sample["observed"], sample["expected"], sample["chance"]) == (350, 350, 1)
    assert all(bar["observed"] == bar["expected"] for bar in sample["histogram"])


def test_cards_picked_for_opening_raise_no_alarm():
    host = ball(*[moves.Draw("Ada", hidden=True)] * 54)
    drawn = viewer(host.ledger(), gm=True).history(type="card.drawn")
    host.play(moves.Reveal([e.entry for e in drawn if e.fields["card"][0] in "QK"]))
    found = luck(viewer(host.ledger()))
    [sample] = samples(found, "Ada").values()
    assert (sample["count"], sample["unseen"], sample["selected"]) == (8, 46, True)
    assert sample["chance"] < 1e-4 and not found["alarm"]
    assert any("selection" in note for note in found["notes"])
    host.play(moves.Reveal(session=1))
    [sample] = samples(luck(viewer(host.ledger())), "Ada").values()
    assert (sample["count"], sample["selected"]) == (54, False)


def test_a_character_sees_the_luck_of_their_own_cards_only():
    ledger = ball(moves.Deal(), moves.CloseSession(), moves.DrawEvents()).ledger()
    found = luck(viewer(ledger, character="Ada"))
    assert [s["count"] for s in samples(found, "Ada").values()] == [0, 4]
    assert [s["observed"] for s in samples(found, "Bram").values()] == [None, None]
    events = samples(luck(viewer(ledger, gm=True)), "The table")["Event cards"]
    assert events["expected"] == pytest.approx(events["count"] * 76 / 11, abs=0.01)


def test_the_command_draws_a_histogram_and_names_an_alarm(cli):
    cli("init T --rules dicepool")
    cli("character add Ada")
    assert "nothing to judge" in cli.text("luck Ada")
    cli("roll Ada --dice 12 --reported", ",".join("56" * 6))
    text = cli.text("luck")
    assert "ALARM" in text and "12 dice gave 12 successes, against 4.0 expected" in text
    assert [line.count("█") for line in text.splitlines() if line[:2] in ("1 ", "6 ")] == [0, 36]
    assert cli.fails(3, "luck Nobody")["code"] == "unknown-character"
