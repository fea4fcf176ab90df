"""Both verifiers count the same fixed outcomes and vetoes, and judge version 2's claims alike."""

import base64
import random

import pytest

from ledger import moves as m
from tests.cli.web import seated_games
from tests.cli.web.verifier_games import revealed
from tests.cli.web.verifier_page import faults
from tests.support.forgery import Forger
from tests.support.tables import challenge, table

FIELDS = ("receipt", "grades", "claims", "fixed", "vetoes")


def agreed(verifier, hosts):
    """The browser's verdicts, which must be the command's."""
    verdicts = verifier.verify_all(hosts)
    for host, ours in zip(hosts, verdicts, strict=True):
        theirs = host.verify()
        assert faults(ours) == [(problem.code, problem.entry) for problem in theirs.problems]
        assert [ours[field] for field in FIELDS] == [getattr(theirs, field) for field in FIELDS]
    return verdicts


@pytest.mark.parametrize(("version", "fixed"), [(1, [0, 0]), (2, [3, 5])])
def test_cards_before_and_after_all_is_revealed(verifier, version, fixed):
    host, _ = seated_games.cards(version)
    before, after = agreed(verifier, [host, revealed(host.copy())])
    assert [before["fixed"], after["fixed"]] == fixed
    assert (after["ok"], after["claims"]["sealed"], len(after["vetoes"])) == (True, 0, 4)


@pytest.mark.parametrize(("version", "vetoes"), [(1, 3), (2, 4)])
def test_a_refusal_with_grounds_is_no_veto(verifier, version, vetoes):
    host, _ = seated_games.dice(version)
    *groundless, _ = [n for n, e in enumerate(host.entries) if e["type"] == "request.refused"]
    [verdict] = agreed(verifier, [host])
    assert (verdict["ok"], verdict["vetoes"], len(groundless)) == (True, groundless, vetoes)


def test_a_campaign_that_is_upgraded(verifier):
    [verdict] = agreed(verifier, [revealed(seated_games.upgraded()[0])])
    assert (verdict["ok"], verdict["fixed"]) == (True, 2)


def test_a_version_that_is_yet_to_come_is_not_checked(verifier):
    host = Forger.new("dicepool")
    host.body(0)["version"] = 3
    [verdict] = verifier.verify_all([host])
    assert (faults(verdict), verdict["checked"]) == (host.caught(), False)


def test_an_outcome_is_fixed_only_for_a_player_who_signed_after_its_table(verifier):
    host, ada = table("falkenstein", "Ada")
    gm, asked = seated_games.further_gm(host), host.play(challenge())
    stand = m.Answer(asked, stand=True)
    hers, early, gms, hosts = ada.copy(), ada.copy(), gm.copy(), host.copy()
    hers.play(stand)
    with host.desk() as desk:
        early.send(early.resigned(early.sign(stand), head=desk.draft.head(asked)))
    gms.play(stand)
    hosts.play(stand)
    verdicts = agreed(verifier, [hers.host, early.host, gms.host, hosts])
    assert [verdict["fixed"] for verdict in verdicts] == [1, 0, 0, 0]


def test_a_total_outside_the_table_has_no_row(verifier):
    host, ada = table("falkenstein", "Ada", options={"hand-size": 20})
    hand = host.body(ada.approve(m.Deal(["Ada"])))["result"]["cards"]
    answer = ada.sign(m.Answer(host.play(challenge()), play=["best"]))
    command = answer.command | {"choice": {"kind": "play", "cards": hand}}
    twins = {total: ada.copy() for total in (127, 128, -128, -129)}
    for total, twin in twins.items():
        with twin.host.lying(total=total, outcome="overwhelming" if total > 0 else "fumble"):
            twin.send(twin.resigned(answer, command=command))
    verdicts = agreed(verifier, [twin.host for twin in twins.values()])
    assert [(one["ok"], one["fixed"]) for one in verdicts] == [(True, 1), (True, 0)] * 2


def test_any_change_to_an_opened_row_makes_it_false(verifier):
    host, ada = table("falkenstein", "Ada")
    ada.play(m.Answer(host.play(challenge()), stand=True))
    row, chance = base64.b64decode(host.body()["claims"][-1]["says"]), random.Random(0)
    flipped = (chance.randrange(at, at + 32) for at in range(0, len(row), 32))
    rows = [row[:at] + bytes([row[at] ^ 1]) + row[at + 1 :] for at in flipped]
    texts = [base64.b64encode(one).decode() for one in (*rows, row[:-32], row + row[:32])]
    hosts = []
    for text in (*texts, base64.encodebytes(row).decode(), "?"):
        hosts.append(host.copy())
        hosts[-1].body()["claims"][-1]["says"] = text
    for verdict in agreed(verifier, hosts):
        assert (faults(verdict), verdict["fixed"]) == ([("false-claim", host.last)], 0)


def test_contests_that_are_redone(verifier):
    host, ada = table("falkenstein", "Ada")
    host.play(m.Deal(absent=True))
    again = m.Contest("Bo", "Charm", "Ada", "Charm", redo="last")
    for choice in ({"draw": True}, {"play": ["best"]}, {"stand": True}):
        opened = host.play(m.Contest("Bo", "Stealth", "Ada", "Stealth", private=True, **choice))
        ada.play(m.Answer(opened, **choice))
        host.play(again, again)
    assert [verdict["ok"] for verdict in agreed(verifier, [host, revealed(host.copy())])] == [1, 1]
