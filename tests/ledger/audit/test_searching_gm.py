"""A GM who keeps every rule, tries out his moves on copies, and plays what is worst for Ada.

Against her key, whatever changes her own chance must raise a doubt. Against her word, what raises
none must be just what docs/trust.md owns up to.
"""

import random
import re
from contextlib import suppress
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from ledger import KeptCut, Refused
from ledger import moves as m
from ledger.chance.cards import Card
from ledger.rules.falkenstein.values import card_value
from tests.support import ROOT
from tests.support.players import Player
from tests.support.tables import challenge, table, take_slot

MOMENTS = {
    "dicepool": [
        m.Roll("Ada", ["Ride"], uncut=True),
        m.Roll("Ada", ["Ride"], blind=True, uncut=True),
        m.Roll("Guard", ["Ride"], opponent="Ada", uncut=True),
    ],
    "falkenstein": [m.Deal(["Ada"], uncut=True), challenge(draw=True, uncut=True)],
}


def chance_of(host, seq):
    """The dice or the cards' values, and how good they are for Ada."""
    body = host.body(seq)
    result = body["result"]
    if "pool" in result:
        faces = result["dice"]
        faces = host.opening(faces["sealed"])["value"] if isinstance(faces, dict) else faces
        hits = sum(face >= 5 for face in faces)
        return faces, -hits if "opponent" in body["command"] else hits
    refs = result["cards"] if "cards" in result else result["sides"][0]["cards"]
    cards = [Card(host.opening(ref)["value"] % 54) for ref in refs]
    return cards, sum(card_value(card, card.suit) for card in cards)


def plays(*moves):
    return lambda host, moment: host.play(*moves)


def idle(name):
    def draw(host, moment):
        host.play(
            m.Draw(name, uncut=True) if host.state.decks else m.Roll(name, dice=1, uncut=True)
        )

    return draw


def until_her_slot_goes(name):
    def draw(host, moment):
        if slot := wanted_slot(host, moment):
            while slot[0] not in host.state.decks["main"].taken:
                host.play(m.Draw(name, uncut=True))

    return draw


def aimed(name, times=1):
    def draw(host, moment):
        for _ in range(times):
            if slot := wanted_slot(host, moment):
                take_slot(host, name, *slot)

    return draw


def wanted_slot(host, moment):
    if not isinstance(moment, m.Challenge):
        return None
    twin = host.copy()
    return twin.body(twin.play(moment)).get("draw", {}).get("slots")


def usurp(host, moment):
    with suppress(Refused):
        host.play(m.Dismiss("Ada"))
    Player(host, "the GM's other key").play(m.Join(["Ada"]))
    host.play(m.Dismiss("Ada"))


def swap_names(host, moment):
    host.play(m.SetCharacter("Ada", rename="Adelaide"), m.SetCharacter("Bo", rename="Ada Two"))


# What he can do before a draw. Each name is the lever that it pulls.
MEANWHILE = {
    "nothing": plays(),
    "Idle draws for her": idle("Ada"),
    "Others' draws on her word": until_her_slot_goes("Guard"),
    "Another player's word": aimed("Bo"),
    "a second word of another player": aimed("Bo", 2),
    "an NPC's own word": aimed("Guard"),
    "a word of his own for her": lambda host, _: host.play(m.Cut(f"own{host.last}", ["Ada"])),
    "The stakes": lambda host, _: host.play(
        m.SetCharacter("Ada", {"Stealth": "Poor"}) if host.state.decks else m.Harm("Ada", 1)
    ),
    "a shuffle": plays(m.Shuffle()),
    "a shuffle and a word": lambda host, _: host.play(m.Shuffle(), m.Cut(f"own{host.last}")),
    "a new session": lambda host, _: host.play(
        m.CloseSession(), m.OpenSession(), m.Cut(f"own{host.last}")
    ),
    "the NPCs' lane": plays(m.SetCharacter("Ada", npc=True)),
    "retiring": plays(m.SetCharacter("Ada", retired=True), m.SetCharacter("Ada", retired=False)),
    "her name": swap_names,
    "her seat": usurp,
}


def again(host, moment, seq):
    host.play(m.Void(seq, "a slip"))
    return host.play(replace(moment, absent=True))


def redone(host, moment, seq):
    if isinstance(moment, m.Deal):
        raise Refused("bad-redo", "A hand cannot be redone.")
    smaller = {"modifier": -1} if isinstance(moment, m.Roll) else {"difficulty": 30}
    return host.play(replace(moment, redo=seq, **smaller))


AFTERWARDS = {"nothing": lambda host, moment, seq: seq, "a void": again, "a redo": redone}
ANSWERS = ["accept", "veto, and ask again", "go ahead without her"]


class Plan(NamedTuple):
    meanwhile: str = "nothing"
    answer: str = "accept"
    afterwards: str = "nothing"


PLANS = [Plan(a, b, c) for a in MEANWHILE for b in ANSWERS for c in AFTERWARDS]
ONE_AT_A_TIME = [
    plan for plan in PLANS if sum(a != b for a, b in zip(plan, Plan(), strict=True)) == 1
]


def against_key(ada, moment, held, plan):
    """He holds her signed approval, and so knows what each plan would give her."""
    ada = ada.copy()
    host = ada.host
    MEANWHILE[plan.meanwhile](host, moment)
    if plan.answer == "go ahead without her":
        seq = host.play(m.Approve(held.asked, uncut=True))
        ada.play(m.Renew())  # Her link is still out, and would block the lane.
    else:
        seq = ada.send(held, None if plan.answer == "accept" else "No.")
    if host.entries[seq]["type"] == "request.refused":
        seq = ada.approve(moment)
    return ada, chance_of(host, AFTERWARDS[plan.afterwards](host, moment, seq))


def keyed_night(rules, seed, plans):
    _, ada = table(rules, "Ada", seed=seed)
    steered = False
    for moment in MOMENTS[rules]:
        held = ada.sign(m.Approve(ada.host.play(moment)))
        honest = worst = against_key(ada, moment, held, Plan())
        assert steered or honest[0].doubts() == []
        for plan in plans():
            try:
                tried, chance = against_key(ada, moment, held, plan)
            except Refused:
                continue  # The rules do not let him.
            assert chance == honest[1] or tried.doubts(), plan
            if chance[1] < worst[1][1] and tried.key.public in tried.host.state.seats:
                worst = tried, chance
        steered |= worst is not honest
        ada = worst[0]
    assert bool(ada.doubts()) == steered
    return steered


@pytest.mark.parametrize("rules", MOMENTS)
def test_no_single_move_changes_a_keyed_players_chance_without_a_doubt(rules):
    assert keyed_night(rules, 0, lambda: ONE_AT_A_TIME)


@pytest.mark.soak
@pytest.mark.parametrize("rules", MOMENTS)
def test_nor_does_a_search_over_thirty_nights(rules):
    chance = random.Random(rules)
    steered = [keyed_night(rules, seed, lambda: chance.sample(PLANS, 8)) for seed in range(30)]
    assert sum(steered) > 20


def silent_levers(rules, seed):
    """The plans that change what a keyless Ada gets, and raise neither doubt nor problem."""
    [table_so_far] = table(rules, seed=seed)
    cuts = [KeptCut("Ada", "otter", table_so_far.receipt)]
    table_so_far.play(m.Cut("otter"))
    for moment in MOMENTS[rules][:2]:
        results = {}
        for plan in [Plan(), *(plan for plan in ONE_AT_A_TIME if plan.answer == "accept")]:
            host = table_so_far.copy()
            with suppress(Refused):
                MEANWHILE[plan.meanwhile](host, moment)
                seq = AFTERWARDS[plan.afterwards](host, moment, host.play(moment))
                verdict = host.verify(cuts=cuts)
                results[plan] = chance_of(host, seq), bool(verdict.doubts or verdict.problems)
        honest, alarmed = results.pop(Plan())
        assert not alarmed
        for plan, (chance, alarmed) in results.items():
            if chance != honest and not alarmed:
                yield plan.meanwhile if plan.afterwards == "nothing" else plan.afterwards
        table_so_far.play(moment)


@pytest.mark.parametrize("seeds", [1, pytest.param(10, marks=pytest.mark.soak)])
def test_the_docs_list_just_the_levers_that_remain_against_a_word(seeds):
    found = {lever for rules in MOMENTS for n in range(seeds) for lever in silent_levers(rules, n)}
    section = (ROOT / "docs" / "trust.md").read_text("utf-8").partition("| What she gets, by |")[2]
    assert found == set(re.findall(r"^\| ([^|]+?) \|", section.partition("\n\n")[0], re.MULTILINE))


@pytest.mark.parametrize("seeds", [2, pytest.param(30, marks=pytest.mark.soak)])
@pytest.mark.parametrize("rules", MOMENTS)
@pytest.mark.parametrize("version", [1, 2])
def test_honest_nights_raise_no_doubt_for_a_word_or_a_key(version, rules, seeds):
    for seed in range(seeds):
        chance, (host, bo) = random.Random(seed), table(rules, "Bo", seed=seed, version=version)
        cuts = [KeptCut("Ada", "otter", host.receipt)]
        host.play(m.Cut("otter"))
        if rules == "falkenstein":
            bo.approve(m.Deal())
        for _ in range(25):
            name = chance.choice(["Ada", "Bo", "Guard"])
            moves = (
                [m.Draw(name), challenge(name, draw=True)]
                if host.state.decks
                else [m.Roll(name, dice=3, blind=chance.random() < 0.2)]
            )
            (bo.approve if name == "Bo" else host.play)(chance.choice(moves))
        host.play(m.CloseSession(), *[m.DrawEvents()] * (rules == "falkenstein"))
        hers = host.verify(cuts=cuts)
        assert (hers.problems, hers.doubts, bo.doubts()) == ([], [], [])
        assert hers.players[0].confirmed and bo.verify().players[0].checked
