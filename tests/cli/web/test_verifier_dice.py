"""Seeded rolls in dice notation come to the same in Python and in the browser."""

import json
import random
from types import SimpleNamespace

import msgspec

from ledger import Refused
from ledger.chance.lanes import Cup
from ledger.log.canonical import encode, tagged
from ledger.rules.freeform.dice import read_off, roll_from
from ledger.rules.freeform.expressions import Expression
from ledger.rules.freeform.notation import read_roll
from ledger.rules.freeform.rolls import BlindRoll
from ledger.rules.freeform.writing import reckoned, written
from tests.ledger.test_mutations import mutate
from tests.support.notation import random_roll

SHEET = {"Dex": 3, "Bad luck": -2}
EDGES = ("1000d2!", "d1000*999999*999/7", "-d%/7", "0*-d6", "0/-d6", "200d6ro<6!dl150cs>=5")
WORK_EACH = """async (text) => {
  const { workRoll } = (await import("./checker.js")).default;
  return JSON.stringify(JSON.parse(text).map((roll) => workRoll(...roll) ?? null));
}"""
JUDGE_EACH = """async (claims) => {
  const game = findGame("freeform", 2);
  const [{ judge }, { proving }] = [game.claims.get("blind-roll"), game];
  const told = async (spelled) => {
    const claim = game.readClaim(spelled, "claim");
    const dice = await judge(claim, { value: (ref) => ref });
    const command = { expression: claim.expression, blind: true };
    const caption = proving.caption({ type: "dice.rolled", command }, { name: () => "Ada" });
    return [dice, caption.split(" of ")[1], proving.proven(claim, dice, {}).split(": ")[1]];
  };
  return Promise.all(claims.map((claim) => told(claim).catch((error) => {
    if (error === SENSELESS) return null;
    throw error;
  })));
}"""


def rolls(chance, count):
    randoms = (random_roll(chance, SHEET, depth=3, most=6) for _ in range(count))
    return [*(read_roll(text, SHEET) for text in EDGES), *randoms]


def worked(expression, faces):
    try:
        roll = read_off(expression, faces)
    except Refused:
        return None
    groups = [
        {
            "group": json.loads(encode(group.dice)),
            "dice": [
                {"face": d.face, "rerolled": d.rerolled, "exploded": d.exploded, "kept": d.counts}
                for d in group.rolled
            ],
            "value": group.value,
        }
        for group in roll.groups
    ]
    compared = {"target": roll.target, "outcome": roll.outcome} if roll.outcome else {}
    return {
        "groups": groups,
        "dice": faces,
        "dropped": roll.dropped,
        "total": roll.total,
    } | compared


def test_given_faces_come_to_the_same_or_fit_in_neither(phone):
    chance, cases = random.Random(0), []
    for n, expression in enumerate(rolls(chance, 1500)):
        faces = roll_from(expression, Cup(tagged("seed", n))).faces
        changed, at = [*faces], chance.randrange(len(faces))
        changed[at : at + chance.randint(0, 1)] = [chance.randint(-2, 7)] * chance.randint(0, 1)
        cases += [(expression, faces), (expression, changed)]
    due = [worked(*case) for case in cases]
    assert json.loads(phone.page.evaluate(WORK_EACH, encode(cases).decode())) == due
    assert 500 < due.count(None) < 1400


def told(claim):
    try:
        dice = claim.judge(SimpleNamespace(value=lambda ref: ref))
    except Refused:
        return None
    expression = claim.expression
    text = " ".join(written(expression, values=True).split())
    return [dice, text, reckoned(expression, read_off(expression, dice))]


def test_a_seed_gives_the_same_dice_and_words_unless_both_refuse_the_roll(inside):
    chance = random.Random(1)
    expressions = rolls(chance, 600)
    for expression in expressions[len(EDGES) :] * 2:
        changed = json.loads(encode(expression))
        mutate(chance, changed, 5, ["+", "-", "*", "/", "neg", "<", "kh", "dl"])
        try:
            expressions.append(msgspec.convert(changed, Expression))
        except msgspec.ValidationError:
            continue  # Shapes are held alike with whole entries.
    claims = [BlindRoll(tagged("seed", n), "v", one) for n, one in enumerate(expressions)]
    due = [*map(told, claims)]
    assert inside(JUDGE_EACH, json.loads(encode(claims))) == due
    assert due.count(None) > 150
