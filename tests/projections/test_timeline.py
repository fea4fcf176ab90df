import pytest

from ledger import Ledger, load_key
from projections.timeline import timeline
from tests.cli.web.pages import played
from tests.support import viewer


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
        assert line.entries == list(view.history())
        for seq in range(size - 1, -1, -1 - size // 60):
            places = [p for track in line.places.values() if (p := value_at(track, seq))]
            hands = {p["name"]: p["hand"] for p in places if p["hand"] is not None}
            assert hands == view.hands(seq)
            assert {p["name"]: p["pool"] for p in places if p["pool"]} == view.pools(seq)
            assert value_at(line.decks, seq) == view.decks(seq)
            outcomes = [o for track in line.outcomes.values() if (o := value_at(track, seq))]
            assert outcomes == view.outcomes(seq)
            pending = [
                (p["entry"], p["kind"], p["who"], p["text"])
                for p in line.pending
                if p["since"] <= seq < (p["until"] or size)
            ]
            assert sorted(pending) == [tuple(p.values()) for p in view.pending(seq)]


def test_a_ruling_that_waits_follows_a_change_of_name(cli):
    cli("init Ball --rules falkenstein")
    cli("character add Ada")
    cli("session open")
    fumble = cli("challenge Ada Stealth --difficulty 18 --stand")["entry"]
    renamed = cli("character rename Ada Bea")["entry"]
    ruled = cli("rule", fumble, "She falls.")["entry"]
    with Ledger.open(cli.ledger) as ledger:
        pending = timeline(viewer(ledger)).pending
    assert [(p["text"], p["since"], p["until"]) for p in pending] == [
        ("rule on Ada's fumble", fumble, renamed),
        ("rule on Bea's fumble", renamed, ruled),
    ]
