import pytest

from ledger import Ledger, load_key
from projections.folds.timeline import Timeline
from projections.teller import codes
from tests.cli.web.pages import played
from tests.support import viewer


def timeline(view):
    return view.catch_up(Timeline(view.game, view.teller.ruleset))


def value_at(track, seq):
    return next((value for at, value in reversed(track) if at <= seq), None)


@pytest.mark.parametrize(
    ("rules", "roster", "script"),
    [
        ("falkenstein", "roster.csv", "three-nights.txt"),
        ("dicepool", "party.csv", "long-evening.txt"),
    ],
)
def test_it_agrees_with_the_views_at_each_entry(tmp_path, rules, roster, script):
    cli = played(tmp_path, rules, roster, script)
    with Ledger.open(cli.ledger, load_key(cli.key)) as ledger:
        view = viewer(ledger, gm=True)
        line, size = timeline(view), ledger.size
        assert [line.entry(seq, view.teller) for seq in range(size)] == list(view.history())
        results, waits = line.outcomes(view.teller), line.waits(view.teller)
        for seq in range(size - 1, -1, -1 - size // 60):
            places = [p for track in line.places.values() if (p := value_at(track, seq))]
            held = [p for p in places if p.hand is not None]
            assert {p.name: codes(map(view.teller.card, p.hand)) for p in held} == view.hands(seq)
            assert {p.name: p.pool for p in places if p.pool} == view.pools(seq)
            assert [deck._asdict() for deck in value_at(line.decks, seq)] == view.decks(seq)
            outcomes = [o for track in results.values() if (o := value_at(track, seq))]
            assert outcomes == view.outcomes(seq)
            pending = [wait.item for wait in waits if wait.since <= seq < (wait.until or size)]
            assert sorted(pending) == [tuple(p.values()) for p in view.pending(seq)]


def test_a_ruling_that_waits_follows_a_change_of_name(cli):
    cli("init Ball --rules falkenstein")
    cli("character add Ada")
    cli("session open")
    fumble = cli("challenge Ada Stealth --difficulty 18 --stand")["entry"]
    renamed = cli("character rename Ada Bea")["entry"]
    ruled = cli("rule", fumble, "She falls.")["entry"]
    with Ledger.open(cli.ledger) as ledger:
        view = viewer(ledger)
        waits = timeline(view).waits(view.teller)
    assert [(wait.item.text, wait.since, wait.until) for wait in waits] == [
        ("rule on Ada's fumble", fumble, renamed),
        ("rule on Bea's fumble", renamed, ruled),
    ]
