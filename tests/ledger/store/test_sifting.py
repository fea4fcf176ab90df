"""What is pending is found without opening old sealed results again, and is the same as ever."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from ledger import Ledger, import_log, moves
from ledger.campaign import snapshots
from ledger.store.stored import StoredLog
from projections import View
from tests.support import seeded_key, seeded_ledger

# Against a total of 6: overwhelming, success, push, failure and fumble.
DIFFICULTIES = (2, 5, 6, 9, 13)
KEY = seeded_key(0)
VIEWS = ({}, {"gm": True}, {"character": "Ada"}, {"character": "Bea"})


@pytest.fixture(autouse=True)
def frequent_snapshots(monkeypatch):
    monkeypatch.setattr(snapshots, "INTERVAL", 4)


def play(path, difficulties, version=None):
    """Gives the entry of each private challenge."""
    with seeded_ledger(path, "falkenstein", version=version) as ledger:
        ledger.play_all([*map(moves.AddCharacter, ("Ada", "Bea")), moves.OpenSession()])
        tries = (moves.Challenge("Ada", "Charm", n, stand=True, private=True) for n in difficulties)
        entries = [ledger.play(move).entry for move in tries]
        ledger.play_all([moves.AddCharacter(f"Extra {n}", npc=True) for n in range(4)])
    return entries


def pending(path, **whose):
    with Ledger.open(path, KEY) as ledger:
        return [item["entry"] for item in View(ledger, **whose).pending()]


def notes(path):
    with closing(sqlite3.connect(path)) as database:
        where = "originator_id LIKE '%/sifted %'"
        return [
            row[0] for row in database.execute(f"SELECT state FROM stored_events WHERE {where}")
        ]


@pytest.mark.parametrize(("version", "due"), [(1, (0, 4)), (2, (0, 2, 4))])
def test_only_what_is_due_is_read(tmp_path, monkeypatch, version, due):
    entries = play(path := tmp_path / "a.ledger", DIFFICULTIES * 2, version)
    wanted = [seq for index, seq in enumerate(entries) if index % 5 in due]
    with Ledger.open(path) as ledger:
        ledger.export(tmp_path / "log.jsonl")
    import_log(tmp_path / "log.jsonl", restored := tmp_path / "b.ledger", KEY)
    read, raw = [], StoredLog.raw
    monkeypatch.setattr(StoredLog, "raw", lambda log, seq: read.append(seq) or raw(log, seq))
    for each in (path, restored):
        assert (pending(each, gm=True), pending(each)) == (wanted, [])
    assert sorted({*read} & {*entries}) == wanted


def test_every_view_lists_what_it_would_without_notes(tmp_path, monkeypatch):
    overwhelming, success, push, _, fumble = play(path := tmp_path / "a.ledger", DIFFICULTIES)
    with Ledger.open(path, KEY) as ledger:
        ledger.play(moves.Reveal([fumble, success]))
        ledger.play(moves.Tell(push, "Bea"))
        ruling = ledger.play(moves.Rule(overwhelming, "A triumph.")).entry
        ledger.play_all([moves.AddCharacter(f"Late {n}", npc=True) for n in range(4)])
        ledger.play(moves.Void(ruling, "too soon"))
    found = [pending(path, **whose) for whose in VIEWS]
    assert found == [[fumble], *[[overwhelming, push, fumble]] * 2, [push, fumble]]
    monkeypatch.setattr(StoredLog, "sifted_out", lambda _: set())
    assert [pending(path, **whose) for whose in VIEWS] == found


def test_the_notes_do_not_tell_successes_from_fumbles(tmp_path):
    paths = [tmp_path / name for name in ("good", "bad")]
    for path, difficulty in zip(paths, (5, 13), strict=True):
        play(path, [difficulty] * 6)
    good, bad = map(notes, paths)
    assert good and [*map(len, good)] == [*map(len, bad)]
    assert not any(b"\0\0\0\0" in note or b"\1\1\1\1" in note for note in good + bad)


@pytest.mark.parametrize(
    "edit",
    [
        "state = zeroblob(length(state))",
        "state = 7",
        "originator_version = originator_version - 1",
        "originator_version = 'x' || originator_version",
    ],
)
def test_an_altered_note_hides_nothing(tmp_path, edit):
    play(path := tmp_path / "a.ledger", DIFFICULTIES)
    with closing(sqlite3.connect(altered := shutil.copy(path, tmp_path / "b"))) as database:
        database.executescript(
            f"DROP TRIGGER no_update; UPDATE stored_events SET {edit} "
            "WHERE originator_id LIKE '%/sifted %'"
        )
    assert pending(altered, gm=True) == pending(path, gm=True) != []
    with Ledger.open(altered, KEY) as ledger:
        ledger.play_all([moves.AddCharacter(f"Late {n}", npc=True) for n in range(4)])
