"""Freeform's odds, luck and explanations."""

import random
import re
from base64 import b64decode
from collections import Counter
from fractions import Fraction
from hashlib import sha256
from math import prod

import pytest

from ledger import moves as m
from ledger.chance.lanes import Cup
from ledger.rules.freeform.dice import roll, roll_from
from ledger.rules.freeform.notation import read_roll
from projections import View
from projections.games.freeform.odds import odds_of
from tests.support.forgery import Forger
from tests.support.notation import random_roll


class _Another(Exception):
    pass


def every_way(expression, faces=(), sides=()):
    """Each roll that the evaluator can make, with its chance."""
    left = iter(faces)

    def roller(dice):
        if (face := next(left, None)) is None:
            raise _Another(dice)
        return face

    try:
        yield roll(expression, roller), Fraction(1, prod(sides))
    except _Another as more:
        for face in more.args[0].faces:
            yield from every_way(expression, (*faces, face), (*sides, more.args[0].sides))


def test_the_odds_are_those_of_every_way_that_the_evaluator_can_go():
    chance = random.Random(3)
    small = (random_roll(chance, depth=1, most=3, exploding=False) for _ in range(150))
    exploding = (read_roll(typed, {}) for typed in ("d3!", "d4ro1!cs>=3>1", "d2!-d2!", "2d2ro2!"))
    for expression in (*(e for e in small if e.count <= 3), *exploding):
        totals, successes = Counter(), 0
        for rolled, share in every_way(expression):
            totals[rolled.total] += share
            successes += share * (rolled.outcome == "success")
        odds = odds_of(expression)
        assert odds["exact"] and (odds["success"] or 0) == pytest.approx(successes)
        assert {row["total"]: row["chance"] for row in odds["odds"]} == pytest.approx(totals)


def test_seeded_rolls_follow_the_odds():
    expression = read_roll("4d6ro1kh3+d4!-dF", {})
    seen = Counter(roll_from(expression, Cup(f"seed {n}")).total for n in range(3000))
    for row in odds_of(expression)["odds"]:
        share = sum(count for total, count in seen.items() if total >= row["total"]) / 3000
        assert share == pytest.approx(row["or_better"], abs=0.03)


@pytest.mark.parametrize(("typed", "mean"), [("300d100>=15150", 15150), ("2d2!kh50", 6)])
def test_an_estimate_says_that_it_is_one(typed, mean):
    odds = odds_of(read_roll(typed, {}), steps=200_000)
    assert not odds["exact"] and odds["trials"] and odds["mean"] == pytest.approx(mean, rel=0.03)


def samples(host, **viewer):
    found = View(host.ledger(), **viewer).luck()["table"]["samples"]
    return {sample["title"]: sample for sample in found}


def test_luck_judges_each_kind_of_die_and_each_deck():
    host = Forger.new("freeform", m.AddCharacter("Ann"), m.AddDeck("fate", "tarot"))
    host.play(m.RollDice("Ann", "30d20kh1+30d100"), m.RollDice("Ann", "5d8!+4dF", blind=True))
    host.play(m.RollDice("Ann", "40d6+6d4", reported=[6] * 40 + [1, 2, 3, 4, 2, 3]))
    host.play(m.DealCards("Ann", cards=45, face_up=True))
    public, gms = samples(host), samples(host, gm=True)
    assert {title: (s["count"], s["alarm"]) for title, s in public.items() if s["count"]} == {
        "Rolls of a d20": (30, False),
        "Rolls of a d100": (30, False),
        "Reported rolls of a d6": (40, True),
        "Reported rolls of a d4": (6, False),
        "Cards of “fate”": (45, False),
    }
    assert (
        public["Rolls of a dF, sealed when drawn"]["unseen"] == gms["Rolls of a dF"]["count"] == 4
    )
    bars = gms["Rolls of a d100"]["histogram"]
    assert (len(bars), bars[0]["label"], sum(bar["observed"] for bar in bars)) == (
        10,
        "1 to 10",
        30,
    )


def sentences(host, seq, **how):
    sections = View(host.ledger(), gm=True).explain(seq, **how)["sections"]
    return [sentence for section in sections for sentence in section["sentences"]]


def test_explain_goes_through_a_roll():
    host = Forger.new("freeform", m.AddCharacter("Ann", {"Dex": 3}))
    seq = host.play(m.RollDice("Ann", "3d6ro1!kh2/2+Dex>=8", reported=[1, 6, 2, 4, 5]))
    told = sentences(host, seq)
    assert told[told.index("Ann's sheet gives Dex as 3.") + 1 :][:3] == [
        "3d6ro1!kh2 shows 1 6 2. Each die of 1 is rolled again, once: 4. Each 6 adds another die: "
        "5. It keeps the highest two dice: 6 5.",
        "So the roll is [(1) 6! (2) (4) 5] / 2 + 3 = 8 against 8. Division rounds down.",
        "It had to be 8 or more: success.",
    ]


def test_explain_lists_a_decks_cards():
    host = Forger.new("freeform", m.AddDeck("loot", ["Orc", "Gem", "Orc"]))
    assert "Its cards are 2 × “Orc”, “Gem”." in " ".join(sentences(host, host.last))


@pytest.mark.parametrize("blind", [False, True])
def test_the_dice_can_be_redone_by_hand(blind):
    host = Forger.new("freeform", m.AddCharacter("Ann"))
    seq = host.play(m.RollDice("Ann", "d20+3d2!+d20", blind=blind))
    told = " ".join(sentences(host, seq, verbose=True))
    for text, seed in re.findall(r"The seed of each d\d+: (\[.*?\]) gives (\S+)", told):
        assert sha256(text.encode()).digest() == b64decode(seed)
    picks = re.findall(r"Die \d+: (\[.*?\]) gives \w+, mod (\d+)", told)
    dice = [int(sha256(text.encode()).hexdigest(), 16) % int(sides) + 1 for text, sides in picks]
    assert dice == next(View(host.ledger(), gm=True).history(seq)).fields["dice"]
