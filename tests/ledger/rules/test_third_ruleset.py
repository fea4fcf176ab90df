import pytest

from ledger import moves, verify
from ledger.rules import registry
from projections import View
from tests.ledger.rules.coins import Toss
from tests.support import seeded_ledger
from tests.support.forgery import Forger


@pytest.fixture
def ledger(tmp_path, monkeypatch):
    monkeypatch.setitem(registry.RULESETS, ("coins", 1), "tests.ledger.rules.coins")
    monkeypatch.setitem(registry.LATEST, "coins", 1)
    with seeded_ledger(tmp_path / "coins.ledger", "coins") as ledger:
        ledger.play_all([moves.AddCharacter("Ada"), moves.OpenSession(), moves.Cut("otter")])
        ledger.play_all([Toss("ada")] * 200)
        yield ledger


def test_one_line_of_registration_gives_play_history_and_verification(ledger, tmp_path):
    ledger.play(moves.Void("last", "a slip"))
    verdict = verify(tmp_path / "coins.ledger")
    assert (verdict.ok, verdict.grades["cut"], verdict.voided) == (True, 200, {"Ada": [203]})
    assert [entry.text for entry in View(ledger).history(4, 4)] == ["coin.tossed: Ada."]


def test_the_gate_holds_its_rules_without_knowing_them(ledger):
    host = Forger.of(ledger)
    host.body(10)["result"] ^= 1
    assert host.caught() == [("wrong-result", 10)]
