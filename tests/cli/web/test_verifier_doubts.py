"""The browser gives a player the command's answer: the same problems, doubts and findings."""

import inspect
import json
import random
import re
from types import SimpleNamespace

import msgspec
import pytest

import ledger
from ledger import KeptCut
from ledger import moves as m
from ledger.audit import exports
from ledger.audit.tally import Tally
from ledger.log.keys import fingerprint
from tests.cli.web import seated_games
from tests.cli.web.verifier_games import random_game, revealed
from tests.cli.web.verifier_page import by_command, faults, receipt_before
from tests.ledger.audit import test_doubts as scenes
from tests.ledger.audit import test_searching_gm as searching
from tests.support import FIXTURES, ROOT
from tests.support.forgery import Forger
from tests.support.tables import table

SAMPLES = ROOT.parent / "shared" / "samples" / "rigged"
ANSWER = ("players", "cuts", "receipts", "vetoes", "fixed")


def alarms(verdict):
    """The problems and doubts, and which of the refusals are called vetoes."""
    doubts = [(one["entry"], one["code"], "veto" in one["message"]) for one in verdict["doubts"]]
    return faults(verdict), doubts


def answer(verdict):
    return alarms(verdict), {field: verdict[field] for field in ANSWER}


def keyless_tally(draft, verdict, key, gm):
    """The browser has no private key, and so opens no envelope."""
    return Tally(draft, verdict, None, False)


@pytest.fixture
def compared(verifier, monkeypatch):
    """From here on, the browser is asked whatever a Forger's log is asked. Gives its verdicts."""
    verify, verdicts = Forger.verify, []

    def verify_twice(host, *, key=None, cuts=(), receipts=(), **more):
        kept = {"key": key, "cuts": cuts, "receipts": receipts}
        full = public = verify(host, **kept, **more)
        seated = key and key.public != host.key.public
        if key:
            with monkeypatch.context() as patch:
                patch.setattr(exports, "Tally", keyless_tally)
                public = verify(host, **kept)
        ours = verifier.verify(
            b"\n".join(host.lines()),
            cuts=[cut._asdict() for cut in cuts],
            receipts=list(receipts),
            **{"key": key.public} if seated else {},
        )
        assert answer(ours) == answer(msgspec.to_builtins(public))
        assert alarms(ours) == alarms(msgspec.to_builtins(full))
        verdicts.append(ours)
        return full

    monkeypatch.setattr(Forger, "verify", verify_twice)
    return verdicts


@pytest.mark.parametrize("folder", ["forged", "rigged"])
@pytest.mark.smoke
def test_every_fixture_gets_the_same_answer(verifier, cli, folder):
    cases = json.loads((FIXTURES / folder / "verdicts.json").read_bytes())
    assert {case["file"] for case in cases} == {p.name for p in (FIXTURES / folder).glob("*.jsonl")}
    for case in cases:
        data = (FIXTURES / folder / case["file"]).read_bytes()
        kept = {name: case[name] for name in ("receipts", "cuts") if name in case}
        ours, theirs = verifier.verify(data, **kept), by_command(cli, data, **kept)
        assert ours["problems"] or ours["doubts"], case["file"]
        assert alarms(ours) == alarms(theirs), case["file"]
        assert (ours["players"], ours["cuts"]) == (theirs["players"], theirs["cuts"]), case["file"]


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the shared samples are not beside the checkout")
def test_the_sample_of_a_deck_drawn_down_gets_the_same_answer(verifier, monkeypatch):
    """The other rigged samples are fixtures. Of this one's player, only the public key is known."""
    path, key = SAMPLES / "deck-drawn-down.jsonl", "hHkIGJAnVwMDdtmR2YWdloTs+wBhjOrsH6MPeoDzTYA="
    monkeypatch.setattr(exports, "Tally", keyless_tally)
    theirs = msgspec.to_builtins(ledger.verify(path, key=SimpleNamespace(public=key)))
    assert answer(verifier.verify(path.read_bytes(), key=key)) == answer(theirs)
    assert alarms(theirs) == ([], [(64, "deck-drawn-down", False)])


def test_every_way_to_steer_gets_the_same_answer_and_every_doubt_is_reached(compared):
    for name, scene in vars(scenes).items():
        if not name.startswith("test_") or "cli" in inspect.signature(scene).parameters:
            continue
        marks = getattr(scene, "pytestmark", ())
        for arguments in [(value,) for mark in marks for value in mark.args[1]] or [()]:
            scene(*arguments)
    listed = (ROOT / "docs" / "trust.md").read_text("utf-8").partition("| Doubt | What")[2]
    codes = set(re.findall(r"`([a-z-]+)`", listed.partition("\n\n")[0]))
    reached = {doubt["code"] for verdict in compared for doubt in verdict["doubts"]}
    assert reached == codes - {"request-unanswered"}


@pytest.mark.parametrize("rules", searching.MOMENTS)
def test_a_searching_gm_gets_the_same_answer(compared, rules):
    for seed in range(6):
        chance = random.Random(seed)
        searching.keyed_night(rules, seed, lambda chance=chance: chance.sample(searching.PLANS, 6))
        assert list(searching.silent_levers(rules, seed))
    assert any(verdict["doubts"] for verdict in compared)


@pytest.mark.parametrize("rules", searching.MOMENTS)
@pytest.mark.parametrize("version", [1, 2])
def test_honest_nights_get_the_same_answer(compared, version, rules):
    searching.test_honest_nights_raise_no_doubt_for_a_word_or_a_key(version, rules, 1)
    assert compared and not any(verdict["doubts"] for verdict in compared)


@pytest.mark.parametrize("rules", ["dicepool", "falkenstein", "freeform"])
def test_a_careless_gm_gets_the_same_answer_for_every_character(compared, rules, tmp_path):
    for seed in range(5 if rules == "freeform" else 15):
        host = random_game(rules, seed, 150, {})
        path = host.write(tmp_path / "log.jsonl")
        words = [e["body"]["command"]["word"] for e in host.entries if e["type"] == "lanes.cut"]
        kept = [(word, receipt_before(path, word)) for word in words]
        for character in list(host.state.characters.values())[:4]:
            for some in (kept, kept[:1]):
                host.verify(cuts=[KeptCut(character.name, *one) for one in some])
    assert any(verdict["doubts"] for verdict in compared)


def test_keyed_players_of_freeform_get_the_same_answer(compared):
    games = [
        seated_games.freeform(),
        *(seated_games.random_game("freeform", 2, n, 120) for n in (0, 1)),
    ]
    for host, keys in games:
        for key in keys.values():
            if host.state.seats[key.public].role == "player":
                host.verify(key=key)
                revealed(host.copy()).verify(key=key)
    codes = {doubt["code"] for verdict in compared for doubt in verdict["doubts"]}
    assert {"voided", "redone", "refused"} <= codes


def test_her_word_and_key_together_and_an_outcome_that_was_fixed(compared):
    host, ada = table("falkenstein", "Ada")
    cuts = [KeptCut("Ada", "otter", host.receipt)]
    host.play(m.Cut("otter"))
    dealt = ada.approve(m.Deal(["Ada"]))
    drawn = ada.approve(scenes.challenge(draw=True))
    ada.verify(cuts=cuts)
    revealed(host)
    ada.verify(cuts=cuts)
    sealed, opened = (verdict["players"][0] for verdict in compared)
    assert (sealed["checked"], sealed["gms_word"]) == ([], [dealt, drawn])
    assert (opened["checked"], opened["fixed"]) == ([dealt, drawn], [drawn])


def test_a_key_is_given_by_its_public_half_or_its_fingerprint(verifier):
    host, ada = table("dicepool", "Ada")
    rolled, data = ada.approve(scenes.ROLL), b"\n".join(host.lines())
    short = fingerprint(ada.key.public)
    for key in (ada.key.public, short, f" {short[:8].upper()} {short[8:]}"):
        assert verifier.verify(data, key=key)["players"][0]["checked"] == [rolled]
    private = ada.key.to_pem().decode()
    for key in (short[:-1], host.key.public, private):
        verdict = verifier.verify(data, key=key)
        assert (verdict["checked"], faults(verdict)) == (False, [("unknown-key", None)])
        assert key.splitlines()[len(key.splitlines()) // 2] not in json.dumps(verdict)
