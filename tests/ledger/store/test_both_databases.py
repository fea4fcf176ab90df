"""What a file and a PostgreSQL database must do alike."""

import sqlite3
from contextlib import closing

import psycopg
import pytest

from ledger import Ledger, Unreadable, Unverified, import_log, moves, verify
from ledger.campaign import snapshots
from ledger.play.world import World
from ledger.store import connection, sqlite, stored
from ledger.store.database import PAGE, LostRace
from projections import View
from tests.support import seeded_ledger, seeded_world
from tests.support.databases import KEY, ROLL, play_evening


def lines_in(location):
    with Ledger.open(location) as ledger:
        return list(ledger.lines())


def export_of(tmp_path, lines, name="log.jsonl"):
    (tmp_path / name).write_bytes(b"".join(lines))
    return tmp_path / name


def test_the_same_play_gives_the_same_bytes(home, tmp_path):
    assert play_evening(home.location) == play_evening(tmp_path / "other.ledger")
    assert verify(home.location).ok


def test_a_campaign_moves_in_and_out_byte_for_byte(home, tmp_path):
    lines = play_evening(tmp_path / "first.ledger", rolls=PAGE + 5)
    import_log(export_of(tmp_path, lines), home.location, KEY)
    assert lines_in(home.location) == lines
    import_log(home.location, tmp_path / "back.ledger", KEY)
    assert lines_in(tmp_path / "back.ledger") == lines


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE {events} SET topic = 'other'",
        "DELETE FROM {events} WHERE originator_version = 3",
        "DELETE FROM {events}",
    ],
)
def test_entries_cannot_be_changed(home, statement):
    lines = play_evening(home.location)
    with pytest.raises((sqlite3.Error, psycopg.Error), match="append-only"):
        home.sql(statement)
    assert lines_in(home.location) == lines


def test_a_file_refuses_replace(file_home):
    play_evening(file_home.location)
    with pytest.raises(sqlite3.Error, match="append-only"):
        file_home.sql("REPLACE INTO {events} SELECT * FROM {events} LIMIT 1")


def test_the_same_roll_by_two_writers_in_one_second_is_two_rolls(home):
    play_evening(home.location, rolls=0)
    theirs = []
    with Ledger.open(home.location, KEY) as ours, Ledger.open(home.location, KEY) as rival:
        rival._book.world = world = seeded_world(1)

        def let_the_rival_in():
            theirs.extend([] if theirs else [rival.play(ROLL)])
            return world.clock()

        ours._book.world = World(world.entropy, let_the_rival_in)
        assert (ours.play(ROLL).entry, theirs[0].entry) == (4, 3)


def test_a_note_is_kept_and_its_number_is_taken(home):
    play_evening(home.location)
    with Ledger.open(home.location) as ledger:
        ledger._book.log.save_notes([("test", 1, b"\0\xff")])
        with pytest.raises(LostRace):
            ledger._book.log.save_notes([("test", 2, b"two"), ("test", 1, b"again")])
        assert ledger._book.log.notes("test") == {1: b"\0\xff"}


def test_a_locked_database_says_so_and_works_afterwards(home, monkeypatch):
    play_evening(home.location)
    monkeypatch.setattr(sqlite, "LOCK_SECONDS", 0.05)
    monkeypatch.setattr(connection, "LOCK_SECONDS", 0.05)
    with Ledger.open(home.location, KEY) as ledger:
        with home.locked(), pytest.raises(Unreadable) as caught:
            ledger.play(ROLL)
        assert caught.value.code == "ledger-locked"
        assert ledger.play(ROLL).entry == 13


def test_a_commit_that_a_reader_blocks_leaves_no_lock_behind(file_home, monkeypatch):
    play_evening(file_home.location)
    monkeypatch.setattr(sqlite, "LOCK_SECONDS", 0.05)
    with Ledger.open(file_home.location, KEY) as ledger:
        with closing(file_home.connect()) as reader:
            reader.executescript("BEGIN; SELECT count(*) FROM stored_events")
            with pytest.raises(Unreadable) as caught:
                ledger.play(ROLL)
        assert caught.value.code == "ledger-locked"
        assert verify(file_home.location).entries == 13
        assert ledger.play(ROLL).entry == 13


def test_eventsourcings_variables_change_nothing(home, tmp_path, monkeypatch):
    expected = play_evening(tmp_path / "plain.ledger")
    settings = {
        "PERSISTENCE_MODULE": "eventsourcing.popo",
        "SQLITE_DBNAME": str(tmp_path / "decoy"),
        "POSTGRES_SCHEMA": "decoy",
        "POSTGRES_DBNAME": "decoy",
        "ORIGINATOR_ID_TYPE": "uuid",
        "COMPRESSOR_TOPIC": "zlib",
        "MAPPER_TOPIC": "no.such:Thing",
        "AGGREGATE_CACHE_MAXSIZE": "nonsense",
    }
    for name, value in settings.items():
        for prefix in ("", "FAIRDEAL_", "SQLITEDATABASE_", "POSTGRESDATABASE_"):
            monkeypatch.setenv(prefix + name, value)
    assert play_evening(home.location) == expected
    assert home.sql("SELECT count(*) FROM {events} WHERE topic = 'entry'") == [(13,)]
    assert not (tmp_path / "decoy").exists()


# Importing


def test_import_creates_extends_and_repeats_harmlessly(home, tmp_path):
    short = export_of(tmp_path, play_evening(tmp_path / "a.ledger", 2), "short")
    long = export_of(tmp_path, lines := play_evening(tmp_path / "b.ledger", 9), "long")
    added = [import_log(path, home.location).added for path in (short, short, long, long)]
    assert [(span.start, span.stop) for span in added] == [(0, 5), (5, 5), (5, 12), (12, 12)]
    assert lines_in(home.location) == lines


@pytest.mark.parametrize("held", [0, 2])
def test_import_is_all_or_nothing(home, tmp_path, held):
    before = held and play_evening(home.location, held)
    lines = play_evening(tmp_path / "a.ledger")
    lines[11] = lines[11].replace(b"2027", b"2028")
    with pytest.raises(Unverified) as caught:
        import_log(export_of(tmp_path, lines), home.location)
    assert (caught.value.code, caught.value.entry) == ("bad-signature", 11)
    if held:
        assert lines_in(home.location) == before
    else:
        with pytest.raises(Unreadable) as nothing:
            Ledger.open(home.location)
        assert nothing.value.code == "no-ledger"


def test_a_long_import_that_is_interrupted_while_storing_leaves_nothing(
    home, tmp_path, monkeypatch
):
    before = play_evening(home.location, 2)
    export = export_of(tmp_path, play_evening(tmp_path / "a.ledger", PAGE + 10))

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(stored, "_note_rows", interrupt)  # They follow a whole page of entries.
    with pytest.raises(KeyboardInterrupt):
        import_log(export, home.location)
    assert lines_in(home.location) == before


def test_import_reports_a_rewound_and_a_forked_log(home, tmp_path):
    before = play_evening(home.location, 5)
    rewound = export_of(tmp_path, play_evening(tmp_path / "a.ledger", 3))
    with Ledger.open(tmp_path / "a.ledger", KEY) as other:
        other.play_all([moves.Roll("Ann", dice=9)] * 4)
    for source, code in ((rewound, "rewound"), (tmp_path / "a.ledger", "forked")):
        with pytest.raises(Unverified) as caught:
            import_log(source, home.location)
        assert (caught.value.code, caught.value.entry) == (code, 6)
    assert lines_in(home.location) == before


@pytest.mark.parametrize("move", [ROLL, moves.Cut("otter"), moves.Shuffle()])
def test_a_restored_host_starts_new_lanes_once(home, tmp_path, move):
    import_log(export_of(tmp_path, play_evening(tmp_path / "a.ledger")), home.location, KEY)
    with Ledger.open(home.location, KEY) as ledger:
        assert ledger.size == 13
        ledger.play_all([move, ROLL])
        ledger.play(ROLL)
        types = [entry.type for entry in View(ledger).history(13)]
    assert types[0] == "lanes.committed"
    assert types.count("lanes.committed") == 1


# Snapshots


def harmful_evening(location, seed=0):
    with seeded_ledger(location, "dicepool", seed) as ledger:
        ledger.play(moves.AddCharacter("Ann", {"Willpower": 3}))
        ledger.play(moves.OpenSession())
        ledger.play_all([moves.Harm("Ann", health=i % 3 + 1) for i in range(40)])


def results(location):
    with Ledger.open(location, KEY) as ledger:
        view = View(ledger)
        return [view.pools(at) for at in range(0, 43, 3)], list(view.history(20, 42))


def _tamper(home, tmp_path, monkeypatch):
    for version, state in home.sql("SELECT originator_version, state FROM {snapshots}"):
        assert b"Ann" in state
        changed = state.replace(b"Ann", b"Bob")
        home.sql("UPDATE {snapshots} SET state = ? WHERE originator_version = ?", changed, version)


def _foreign(home, tmp_path, monkeypatch):
    harmful_evening(tmp_path / "foreign.ledger", seed=1)
    with closing(sqlite3.connect(tmp_path / "foreign.ledger")) as other:
        (state,) = other.execute("SELECT state FROM stored_snapshots").fetchone()
    home.sql("UPDATE {snapshots} SET state = ?", state)


SNAPSHOT_FAULTS = {
    "deleted": lambda home, *_: home.sql("DELETE FROM {snapshots}"),
    "dropped": lambda home, *_: home.sql("DROP TABLE {snapshots}"),
    "emptied": lambda home, *_: home.sql("UPDATE {snapshots} SET state = NULL"),
    "moved": lambda home, *_: home.sql(
        "UPDATE {snapshots} SET originator_version = originator_version + 1"
    ),
    "outdated": lambda home, _, patch: patch.setattr(snapshots, "SCHEMA", snapshots.SCHEMA + 1),
    "tampered": _tamper,
    "foreign": _foreign,
}


@pytest.mark.parametrize("fault", SNAPSHOT_FAULTS)
def test_a_bad_snapshot_changes_no_result(home, tmp_path, monkeypatch, fault):
    monkeypatch.setattr(snapshots, "INTERVAL", 8)
    harmful_evening(home.location)
    assert home.sql("SELECT count(*) FROM {snapshots}") == [(5,)]
    before = results(home.location)
    SNAPSHOT_FAULTS[fault](home, tmp_path, monkeypatch)
    assert results(home.location) == before
    with Ledger.open(home.location, KEY) as ledger:
        ledger.play(ROLL)
        assert ledger._book.log.refreshed().load(44).snapshot_size == 44  # A sound one again.
    assert verify(home.location).ok


def test_no_row_snapshot_or_scratch_file_holds_a_secret(home, monkeypatch):
    monkeypatch.setattr(snapshots, "INTERVAL", 1)
    secret, scratch = "the butler did it", []
    taken = stored.Draft.snapshots

    def keep_scratch(draft):
        scratch.append(draft._file.getvalue())
        return taken(draft)

    monkeypatch.setattr(stored.Draft, "snapshots", keep_scratch)
    with seeded_ledger(home.location, "falkenstein") as ledger:
        ledger.play_all([moves.AddCharacter("Ann"), moves.OpenSession(), moves.Deal()])
        ledger.play_all([moves.CloseSession(), moves.SubmitActions("Ann", secret)])
        assert secret in repr(list(View(ledger, gm=True).history()))
        openings = View(ledger, gm=True)._viewer.knowledge
        events = map(ledger._book.latest().event, range(ledger.size))
        salts = [openings.opening(s.ref).salt for e in events for s in e.body.shares]
    assert len(salts) > 4
    rows = home.sql(
        "SELECT originator_id, state FROM {events} UNION SELECT '', state FROM {snapshots}"
    )
    kept = b"".join([*scratch, *(stream.encode() + state for stream, state in rows)])
    assert b"Ann" in kept
    assert not [text for text in (secret, *salts) if text.encode() in kept]
