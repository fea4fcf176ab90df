"""A third game gets everything with no edit outside its folders but its registration."""

import sys

import pytest

from ledger import moves, verify
from ledger.rules import registry
from ledger.rules.ruleset import Ruleset
from projections import View, games
from tests.cli.web.conftest import browser, open_page  # noqa: F401
from tests.coins import LISTING
from tests.coins.game.game import GAME, CoinsGame
from tests.coins.rules.moves import Toss
from tests.support import Cli, Process, seeded_ledger
from tests.support.forgery import Forger
from tests.support.players import Player

# The real command, started as if the listing stood in the registry.
REGISTERED = [
    sys.executable,
    "-c",
    "from ledger.rules.registry import GAMES; from tests.coins import LISTING\n"
    "GAMES['coins'] = LISTING\n"
    "from cli.main import main; main()",
]
SECOND = CoinsGame()


@pytest.fixture
def ledger(tmp_path, monkeypatch):
    monkeypatch.setitem(registry.GAMES, "coins", LISTING)
    with seeded_ledger(tmp_path / "campaign.ledger", "coins") as ledger:
        ledger.play_all([moves.AddCharacter("Ada"), moves.OpenSession(), moves.Cut("otter")])
        ledger.play_all([Toss("ada")] * 200)
        yield ledger


def sides(ledger):
    """Read off the dice in the log, and not through the game's own projections."""
    host = Forger.of(ledger)
    return ["heads" if host.body(seq)["draw"]["dice"][0] % 2 else "tails" for seq in range(4, 204)]


def test_it_is_played_and_verified(ledger, tmp_path):
    ledger.play(moves.Void("last", "a slip"))
    verdict = verify(tmp_path / "campaign.ledger")
    assert (verdict.ok, verdict.grades["cut"], verdict.voided) == (True, 200, {"Ada": [203]})


def test_the_gate_holds_its_rules_without_knowing_them(ledger):
    host = Forger.of(ledger)
    host.body(10)["result"] ^= 1
    assert host.caught() == [("wrong-result", 10)]


def test_it_has_what_version_2_gives_every_game(ledger):
    host = Forger.of(ledger)
    cut, toss = host.play(moves.Cut("Лиса")), host.play(Toss("Ada"))
    assert (host.body(cut)["command"]["word"], host.body(toss)["names"]) == ("лиса", [[1, "Ada"]])
    assert host.play(moves.CloseSession()) == host.play(moves.Upgrade())


def test_a_keyed_player_tosses_approves_and_doubts_a_veto(monkeypatch):
    monkeypatch.setitem(registry.GAMES, "coins", LISTING)
    host = Forger.new("coins", moves.AddCharacter("Ada"), moves.OpenSession())
    ada = Player.seated(host, "Ada")
    tosses = [ada.play(Toss("Ada")), ada.approve(Toss("Ada"))]
    assert (ada.verify().players[0].checked, ada.doubts()) == (tosses, [])
    vetoed, voided = ada.play(Toss("Ada"), veto="No."), host.play(moves.Void(tosses[0], "a slip"))
    assert ada.doubts() == [("refused", vetoed), ("voided", voided)]


def test_it_has_sentences_outcomes_and_explanations(ledger):
    view, tossed = View(ledger), sides(ledger)
    assert [e.text for e in view.history(4)] == [f"Ada tosses a coin: {side}." for side in tossed]
    assert [outcome["side"] for outcome in view.outcomes()] == tossed
    assert view.pools() == {"Ada": {"coins": tossed.count("heads")}}
    told = {s["heading"]: s["sentences"] for s in view.explain("last")["sections"]}
    assert f"Ada had {tossed[:-1].count('heads')} coins." in told["Before"]
    assert told["How it works out"][0].endswith(f"so {tossed[-1]}.")
    assert "draw 200 of Ada's lane" in told["Where the chance came from"][0]


def test_luck_sees_every_toss(ledger, tmp_path):
    [sample], heads = View(ledger).luck()["table"]["samples"], sides(ledger).count("heads")
    assert (sample["count"], sample["observed"], sample["expected"]) == (200, heads, 100)
    bars = {bar["label"]: bar["observed"] for bar in sample["histogram"]}
    assert bars == {"tails": 200 - heads, "heads": heads}
    assert f"200 tosses gave {heads} heads, against 100.0 expected." in Cli(tmp_path).text("luck")


def test_it_has_a_report(ledger, tmp_path, open_page):  # noqa: F811
    Cli(tmp_path)("report r.html")
    page, tossed = open_page(tmp_path / "r.html"), sides(ledger)
    assert page.inner_text("#scene .token") == tossed[-1]
    assert page.inner_text("#places .pool") == f"Coins {tossed.count('heads')}"
    assert page.locator("#outcomes .score").all_text_contents() == tossed[:-41:-1]
    assert "A die stands for the coin" in page.inner_text("#why")
    assert page.text_content("#luck summary .note").strip() == "No alarm · 200 tosses judged"
    page.click("[data-tab=verify]")
    page.get_by_text("Not checked: this page does not know that game").wait_for()


def test_its_command_and_handout_from_the_shell(tmp_path):
    def typed(line):
        ran = Process(tmp_path).run(line, launcher=REGISTERED)
        assert ran.code == 0, ran
        return ran.out

    assert "Coins:\n  toss       Toss a coin." in typed("--help")
    typed("init Fair --rules coins")
    (tmp_path / "night.txt").write_text("character add Ada\nsession open\ncut otter\ntoss Ada\n")
    told = typed("run night.txt") + typed("toss Ada --purpose 'who pays'")
    assert "Ada tosses a coin (“who pays”): " in told
    won = told.count(": heads.")
    assert typed("show pools").split() == ["Character", "Coins", "Ada", str(won)]
    typed("handout Ada --out .")
    purse = ("no coins", "one coin", "two coins")[won]
    assert f"Your purse: {purse}" in (tmp_path / "ada-1.html").read_text("utf-8")


def test_each_version_has_the_game_that_is_registered_for_it(monkeypatch):
    first = LISTING.versions[2]
    versions = {2: first, 3: first._replace(game=f"{__name__}:SECOND")}
    monkeypatch.setitem(registry.GAMES, "coins", LISTING._replace(versions=versions))
    rules = registry.find_ruleset("coins", 2)
    parts = {"state": rules.state, "commands": (), "claims": (), "options": {}}
    assert games.find(rules) is GAME
    assert games.find(Ruleset("coins", 3, sheets=rules.sheets, **parts)) is SECOND
