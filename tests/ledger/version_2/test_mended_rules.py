"""Rules that version 2 mends, each beside what version 1 still accepts."""

import pytest

from ledger import moves as m
from tests.support.club import Club
from tests.support.tables import refusal, table

FAILS = m.Roll("Ada", dice=0)
BLIND = m.Roll("Ada", dice=2, blind=True, absent=True)


def dice(*keyed, version=2):
    host, *players = table("dicepool", *keyed, version=version)
    host.play(m.SetCharacter("Ada", {"Willpower": 3}))
    return host, *players


@pytest.mark.parametrize(
    ("version", "lapsed", "waits"), [(1, True, True), (2, True, False), (2, False, True)]
)
def test_a_voided_ruling_revives_no_lapsed_event(version, lapsed, waits):
    [host] = table("falkenstein", version=version)
    host.play(m.CloseSession(), m.DrawEvents())
    event = max(host.state.had_event.values())
    ruling = host.play(m.Rule(event, "Rain."))
    host.play(*[m.OpenSession()] * lapsed, m.Void(ruling, "Sun."))
    assert (event in host.state.rulings, host.caught()) == (waits, [])


@pytest.mark.parametrize("version", [1, 2])
def test_a_character_comes_back_only_with_its_prerequisites(version):
    [host] = dice(version=version)
    host.play(m.SetCharacter("Bo", {"background:Lodge": 1}), m.SetCharacter("Bo", retired=True))
    host.play(m.DefineTrait("Lodge", requires=["Status"]))
    back = m.SetCharacter("Bo", retired=False)
    if version > 1:
        assert refusal(host.play, back) == "background-needed"
        back = m.SetCharacter("Bo", {"Status": 1}, retired=False)
    host.play(back)
    assert (host.state.characters[2].retired, host.caught()) == (False, [])


def test_only_version_1_takes_a_point_on_a_blind_roll_of_no_dice():
    [old], [new] = dice(version=1), dice()
    for host in (old, new):
        host.play(m.Roll("Ada", dice=0, blind=True))
    old.play(m.SpendWillpower("Ada"))
    assert (old.state.people[1].willpower, old.caught()) == (2, [])
    assert refusal(new.play, m.SpendWillpower("Ada")) == "bad-blind"


@pytest.mark.parametrize(("version", "answer"), [(1, "request.refused"), (2, "willpower.spent")])
def test_a_signed_spend_outlasts_a_blind_roll(version, answer):
    host, ada = dice("Ada", version=version)
    host.play(FAILS)
    signed = ada.sign(m.SpendWillpower("Ada"))
    host.play(BLIND)
    seq = ada.send(signed)
    assert (host.entries[seq]["type"], host.caught()) == (answer, [])


def test_after_a_blind_roll_that_was_seen_a_spend_must_name_its_roll():
    host, ada = dice("Ada")
    older, roll, blind = host.play(FAILS), host.play(FAILS), host.play(BLIND)
    assert ada.copy().sign(m.SpendWillpower("Ada"), seen=blind).command["roll"] == roll
    refusals = [refusal(host.play, m.SpendWillpower("Ada", n)) for n in ("last", blind, older)]
    assert refusals == ["bad-blind", "bad-blind", "no-roll"]
    assert host.body(host.play(m.SpendWillpower("Ada", roll)))["command"]["roll"] == roll


def test_a_player_is_told_which_roll_she_has_signed_for(tmp_path):
    club = Club.ready(tmp_path, "dicepool")
    roll = club.host("roll Ada Ride --reported 1,1 --purpose gallop")["entry"]
    club.update(club["Ada"])
    told = " ".join(club["Ada"].run(f"willpower spend Ada --roll {roll} --out -").err.split())
    assert f"willpower on #{roll}, a roll of Ride" in told
