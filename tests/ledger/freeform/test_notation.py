"""Dice as people type them, and what they come to."""

import json
import random
from contextlib import suppress

import pytest

from ledger import Refused, Unreadable, limits
from ledger.chance.lanes import Cup
from ledger.rules.freeform.dice import read_off, roll, roll_from
from ledger.rules.freeform.expressions import bounds
from ledger.rules.freeform.notation import is_name, read_roll
from ledger.rules.freeform.writing import reckoned, written
from tests.support import VECTORS, needs_vectors
from tests.support.notation import random_roll

SHEET = {"Dex": 3, "Sleight of Hand": 2, "Dodge": 1, "Attack": "d20+Dex", "Save": "d20>=11"}


@needs_vectors
def test_the_public_cases_give_their_totals_through_reported(cli):
    cases = json.loads((VECTORS / "public" / "dice-notation.json").read_bytes())
    cli("init Cases --rules freeform")
    lines = [
        f"roll Ann {c['expression']} --reported {','.join(map(str, c['dice']))}" for c in cases
    ]
    _, *results = cli("run -", stdin="\n".join(["character add Ann", *lines]))["results"]
    outcomes = {True: "success", False: "failure", None: None}
    assert len(cases) == 55
    assert [(r["dice"], r["total"], r["outcome"]) for r in results] == [
        (c["dice"], c["total"], outcomes[c.get("success")]) for c in cases
    ]


@pytest.mark.parametrize(
    ("typed", "dice", "told"),
    [
        (" 2 D 6 + 3 ", [5, 3], "[5 3] + 3 = 11"),
        ("D%", [100], "[100] = 100"),
        ("4df+1", [-1, 0, 1, 1], "[-1 0 1 1] + 1 = 2"),
        ("4dF>=1", [-1, 0, 1, 1], "[-1 0 1 1] = 1 against 1, success"),
        ("-d8/2", [7], "-[7] / 2 = -4"),
        ("2d6 × 10 − 1", [1, 2], "[1 2] * 10 - 1 = 29"),
        ("4d6k3", [2, 5, 2, 6], "[2 5 (2) 6] = 13"),
        ("3d6 kl 2", [4, 4, 4], "[4 4 (4)] = 8"),
        ("2d6!", [6, 6, 6, 1, 2], "[6! 6! 6! 1 2] = 21"),
        ("2d6ro1", [1, 4, 1], "[(1) 4 1] = 5"),
        ("2d6ro<3", [3, 2, 6], "[3 (2) 6] = 9"),
        ("3d6kh2!ro1", [1, 6, 2, 6, 1, 3], "[(1) 6! (2) 6! (1) (3)] = 12"),
        ("4d10!cs>=8", [8, 10, 7, 1, 9], "[8 10! 7 1 9] = 3"),
        ("3d6cs6>=1", [6, 5, 6], "[6 5 6] = 2 against 1, success"),
        ("4dFcs=-1", [-1, -1, 0, 1], "[-1 -1 0 1] = 2"),
        ("2d6>=5", [1, 3], "[1 3] = 4 against 5, failure"),
        ("(3d6)≥5", [1, 3, 1], "[1 3 1] = 5 against 5, success"),
        ("d20>d20+1", [9, 8], "[9] = 9 against [8] + 1 = 9, failure"),
        ("d20+dex+@DODGE", [9], "[9] + 3 + 1 = 13"),
        ("d20 + sleight of hand - SleightOfHand", [9], "[9] + 2 - 2 = 9"),
        ("(Dex-1)d10", [4, 5], "[4 5] = 9"),
        ("2d20cs<=Dex", [3, 4], "[3 4] = 1"),
        ("attack*2", [9], "([9] + 3) * 2 = 24"),
        ("Save", [11], "[11] = 11 against 11, success"),
    ],
)
def test_a_roll_comes_to(typed, dice, told):
    expression = read_roll(typed, SHEET)
    assert reckoned(expression, read_off(expression, dice)) == told


@pytest.mark.parametrize(
    ("typed", "place", "advice"),
    [
        ("2d6+*3", 4, "Dice, a number or a name"),
        ("2d6+", 4, "at its end"),
        ("", 0, "at its end"),
        ("2d6 3", 4, "One of + - * /"),
        ("2d", 1, "sides"),
        ("(d6", 3, "closing bracket"),
        ("d6)", 2, "never opened"),
        ("d6>1>2", 4, "one comparison"),
        ("1.5d6", 0, "whole"),
        ("d20+Dx", 4, "Nearest: Dex"),
        ("Dexd6", 0, "(Str)d6"),
        ("(d4)d6", 0, "cannot be rolled"),
        ("Save+1", 0, "rolled by itself"),
        ("4d6kh3kl1", 6, "once"),
        ("5d10>=8", 4, "write (5d10)>=8. To count the dice that are >=8, write 5d10cs>=8"),
        ("d8!>=4", 3, "write (d8!)>=4"),
        ("d10!9", 3, "highest side"),
        ("d6!!", 2, "Compounding"),
        ("2d6r1", 3, "ro1"),
        ("2d6ro", 5, "ro1"),
        ("4d6d1", 3, "dl1"),
        ("2d6x10", 3, "Write *"),
        ("(" * 11 + "d6" + ")" * 11, 10, "10 deep"),
    ],
)
def test_an_error_points_at_the_place(typed, place, advice):
    with pytest.raises(Unreadable) as raised:
        read_roll(typed, SHEET)
    assert advice in raised.value.message
    assert raised.value.details == [typed, " " * place + "^"]


@pytest.mark.parametrize(
    ("within", "beyond"),
    [
        ("1000d6", "1001d6"),
        ("500d6+500d4", "500d6+501d4"),
        ("d1000", "d1001"),
        ("d2", "d1"),
        ("1d6", "0d6"),
        ("d6+Dex", "Dex"),
        ("d6+1000000", "d6+1000001"),
        ("d2*1000000*500000", "d2*1000000*500001"),
        ("d6/d2", "d6/(d2-1)"),
        ("d6/(dF+2)", "d6/dF"),
        ("2d6dl1", "2d6dl2"),
        ("2d6kh1", "2d6kh0"),
        ("2d6kh1000000", "2d6kh1000001"),
        ("dF", "dF!"),
        ("d6" + "+1" * 99, "d6" + "+1" * 100),
        ("d6+" + "0" * 297, "d6+" + "0" * 298),
    ],
    ids=lambda typed: typed[:20],
)
def test_limits(within, beyond):
    assert read_roll(within, SHEET).count
    with pytest.raises((Refused, Unreadable)):
        read_roll(beyond, SHEET)


def test_saved_rolls_that_name_each_other_are_refused():
    doubling = {f"R{n}": "+".join([f"R{n + 1}"] * 50) for n in range(9)} | {"R9": "d6"}
    for sheet in ({"R0": "d6+R1", "R1": "R0"}, doubling):
        with pytest.raises(Unreadable, match="The saved roll R"):
            read_roll("R0", sheet)


def test_a_die_stops_exploding_at_the_limit():
    rolled = roll(read_roll("2d6!", {}), lambda dice: 6)
    assert rolled.total == 2 * 6 * (1 + limits.EXPLOSIONS) == bounds(read_roll("2d6!", {}).terms)[1]


@pytest.mark.parametrize(
    ("dice", "cause"),
    [([6, 2], "another d6"), ([1, 2, 3], "only 2 of these 3"), ([1, 7], "Die 2 is a d6")],
)
def test_real_dice_must_fit_the_roll(dice, cause):
    with pytest.raises(Refused, match=cause):
        read_off(read_roll("2d6!", {}), dice)


def test_the_order_of_groups_gives_a_gm_no_other_dice():
    totals = [
        [roll_from(read_roll(typed, {}), Cup(f"seed {n}")).total for n in range(20)]
        for typed in ("2d6+d4", "d4+2d6", "d6+0*d20+d4+d6")
    ]
    assert totals[0] == totals[1] == totals[2] and len(set(totals[0])) > 3


def test_names_that_a_roll_could_not_tell_from_dice_are_none():
    assert all(map(is_name, ("Dex", "Dodge", "Dfense", "Kraft", "Thieves’ Tools", "Сила", "AC 2")))
    assert not any(map(is_name, ("d6", "DF", "D 20 roll", "2nd", "Two-handed", "a+b", "")))
    assert not is_name("ď20") and written(read_roll("d20", {"ď20": "d12"})) == "1d20"


def test_what_is_written_reads_back_the_same_and_stays_within_its_bounds():
    chance = random.Random(1)
    for n in range(300):
        expression = random_roll(chance, SHEET)
        assert read_roll(written(expression), SHEET) == expression
        least, most = bounds(expression.terms)
        rolled = roll_from(expression, Cup(f"seed {n}"))
        assert least <= rolled.total <= most
        assert read_off(expression, rolled.faces) == rolled


def test_a_mutated_roll_is_read_or_refused():
    chance, read = random.Random(2), 0
    pieces = [*"dDkhlrocs!%F()[]+-*/<>=@., 0169\n\0é²٣（", "9" * 30, "Dex", "Attack", "Save", ""]
    for n in range(1500):
        letters = list(written(random_roll(chance, SHEET, depth=1)))
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(letters) + 1)
            letters[at : at + chance.randint(0, 1)] = [chance.choice(pieces)]
        with suppress(Refused, Unreadable):
            expression = read_roll("".join(letters), SHEET)
            read += bool(reckoned(expression, roll_from(expression, Cup(f"seed {n}"))))
    assert 50 < read < 1000
