"""The browser holds a log to the games' rules, and judges its claims, as `fairdeal verify` does."""

import json

import pytest

from ledger import moves as m
from tests.cli.web.verifier_games import revealed
from tests.cli.web.verifier_page import faults
from tests.ledger.campaign import test_breaches as breaches
from tests.ledger.test_mutations import honest
from tests.support.forged import night, party
from tests.support.forgery import Forger


def appended(host, entry_type, command, **body):
    host.append(entry_type, command(host) if callable(command) else command, **body)
    return host


@pytest.mark.parametrize(
    ("start", "rows"),
    [(party, breaches.COMMON + breaches.DICE), (night, breaches.CARDS)],
    ids=["dicepool", "falkenstein"],
)
@pytest.mark.parametrize("version", [1, 2])
def test_each_breach_of_a_rule_is_caught_at_its_entry(verifier, start, rows, version):
    first, hosts, due = start(version=version), [], {}
    for row in rows:
        moves, entry_type, command, code = row.values
        if (row.id, version) == ("D11 blind", 2):
            code = "no-roll"  # There, a blind roll never counts as her latest.
        host = first.copy()
        host.play(*moves)
        hosts.append(appended(host, entry_type, command))
        due[row.id, len(hosts)] = [(code, host.last)]
    assert dict(zip(due, map(faults, verifier.verify_all(hosts)), strict=True)) == due


def saying_no(*moves):
    host = night(*moves)
    host.body()["claims"][0]["says"] = False
    return host


def test_breaches_that_need_a_log_of_their_own(verifier):
    dealt = m.AddCharacter("Ada"), m.AddCharacter("Bo"), m.OpenSession(), m.Deal()
    strict = Forger.new("falkenstein", *dealt, options={"max-fortune-cards": 1})
    crowd = Forger.new("dicepool")
    for n in range(2001):
        crowd.append("character.added", {"name": str(n), "sheet": {}})
    skipped = party()
    skipped.play(m.Roll("Ada", dice=1))
    draw = skipped.entries.pop()["body"]["draw"]
    del draw["dice"]
    empty = {"parts": [], "pool": 0, "dice": [], "successes": 0, "outcome": "failure"}
    unheard = night()
    with unheard.lying(outcome="success"):
        unheard.play(m.Challenge("Ada", "Charm", 5, stand=True))
    unheard.body()["claims"][1]["says"] = "triumph"
    late = appended(party(), "character.added", {"name": "Cy", "sheet": {}})
    shown = night(m.Draw("Ada", hidden=True))
    shown.body()["openings"] = [shown.opening(shown.body()["result"]["cards"][0])]
    cases = [
        (shown, "wrong-openings"),
        (appended(strict, "challenge.made", breaches.playing(0, 1)), "too-many-cards"),
        (crowd, "too-many"),
        (appended(skipped, "dice.rolled", {"who": 1}, result=empty, draw=draw), "wrong-draw"),
        (appended(late, "dice.rolled", {"who": 4, "dice": 1}), "lane-needed"),
        (unheard, "wrong-claim"),
        (saying_no(m.CloseSession(), m.DrawEvents()), "wrong-claim"),
        (saying_no(m.CloseSession(), m.SubmitActions("Ada", "spy")), "too-many-lines"),
        (saying_no(breaches.pushed(private=True), breaches.pushed(follows=7)), "not-a-push"),
    ]
    verdicts = verifier.verify_all(host for host, _ in cases)
    for (host, code), verdict in zip(cases, verdicts, strict=True):
        assert faults(verdict) == host.caught() == [(code, host.last)]


def agree_on_claims(verifier, hosts):
    """How many claims are false in each log. Both verifiers must find the same."""
    verdicts = verifier.verify_all(hosts)
    for host, ours in zip(hosts, verdicts, strict=True):
        theirs = host.verify()
        assert (faults(ours), ours["claims"]) == (host.caught(), theirs.claims)
    return [verdict["claims"]["false"] for verdict in verdicts]


def lied(*moves, **says):
    host = night()
    with host.lying(**says):
        host.play(*moves)
    return host


def test_each_kind_of_claim_is_false_only_once_it_is_opened(verifier):
    seven = night(m.CloseSession(), m.DrawEvents())
    kept = seven.body()["result"]["cards"][0]
    seven.stack({kept: 6})
    wordy = night(m.CloseSession(), m.SubmitActions("Ada", "spy"))
    short, long = wordy.body()["command"]["text"], wordy.seal("x" * 81 + "\r\ny" * 19)
    wordy.entries = json.loads(json.dumps(wordy.entries).replace(short["sealed"], long["sealed"]))
    private = m.Challenge("Ada", "Charm", 9, stand=True, private=True)
    hosts = [
        lied(private, total=7),
        lied(m.Challenge("Ada", "Charm", 5, stand=True), outcome="failure"),
        lied(private, outcome="push"),
        seven,
        wordy,
    ]
    hosts[2].play(m.Challenge("Ada", "Charm", 9, stand=True, follows="last"))
    assert agree_on_claims(verifier, hosts) == [0] * 5
    assert all(agree_on_claims(verifier, [*map(revealed, hosts)]))


@pytest.mark.parametrize("value", [None, -(10**9), 7, {"ability": [], "shift": {}}], ids=str)
def test_secrets_that_turn_out_to_be_nonsense(verifier, value):
    entries = [e for e in honest("falkenstein").entries if e["type"] != "secrets.revealed"]
    shares = [share for entry in entries for share in entry["body"].get("shares", ())]
    hosts = []
    for kind in ("rank", "difficulty", "terms", "result", "card", "text"):
        host, text = honest("falkenstein").copy(), json.dumps(entries)
        refs = {share["ref"]: share["ref"] for share in shares}
        for ref in {s["ref"] for s in shares if s["kind"] == kind and ":" not in s["ref"]}:
            refs[ref] = host.seal(value)["sealed"]
            text = text.replace(ref, refs[ref])
        host.entries = json.loads(text)
        host.reveal(*refs.values())
        hosts.append(host)
    assert all(agree_on_claims(verifier, hosts))


def test_a_false_claim_fails_a_proof_in_both(verifier, cli):
    host = lied(m.Challenge("Ada", "Charm", 5, stand=True), outcome="failure")
    cli.key.write_bytes(host.key.to_pem())
    host.write(cli.folder / "log.jsonl")
    cli("--ledger log.jsonl prove 7 --difficulty --out p.json")
    ours = verifier.verify((cli.folder / "p.json").read_bytes())
    theirs = json.loads(cli.run("verify p.json --json").out)
    assert faults(ours) == faults(theirs) == [("false-claim", 7)]
    assert ours["claims"] == theirs["claims"] == {"proven": 1, "sealed": 0, "false": 1}


def total_of(said, opened=(), **choice):
    """Ada, whose Charm is sealed, is said to make this total. Only some kinds are opened."""
    host = night(m.SetCharacter("Ada", {"Charm": "Good"}), m.Deal(["Ada"]))
    with host.lying(total=said):
        seq = host.play(m.Challenge("Ada", "Charm", 9, **choice))
    return revealed(host, opened), seq


STAND, KING = {"stand": True}, {"reported": "KH"}
# What is opened, the choice, totals that hidden values could give, and some that none could.
TOTALS = [
    ((), STAND, [3, 18], [7, 0, 21]),
    ((), KING, [-7, 38, 31], [-8, -6, 33, 39]),
    (("rank",), KING, [-1, 4, 10, 22, 29], [9, 23, 30]),
    (("card",), KING, [16, 31], [4, 17]),
    (("result",), KING | {"private": True}, [38], [39]),
    (("result", "card"), KING | {"private": True}, [4, 31], [5, 32]),
    (("result", "card", "terms"), KING | {"private": True}, [31], [4]),
    ((), KING | {"private": True}, [39], []),
]


def test_a_total_that_no_rank_and_card_could_give_is_false(verifier):
    hosts, due = [], []
    for opened, choice, possible, impossible in TOTALS:
        for said in possible + impossible:
            host, seq = total_of(said, opened, **choice)
            hosts.append(host)
            due.append(([("false-claim", seq)], 1) if said in impossible else ([], 0))
    found = [(faults(one), one["claims"]["false"]) for one in verifier.verify_all(hosts)]
    assert found == due
