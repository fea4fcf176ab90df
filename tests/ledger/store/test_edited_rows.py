"""Rows that were changed behind the guards."""

import pytest

from ledger import Ledger, moves, verify
from ledger.campaign import snapshots
from tests.support.databases import KEY, play_evening

ENTRY = "topic = 'entry' AND originator_version"
COPY = "INSERT INTO {events} SELECT originator_id, ?, topic, state FROM {events} WHERE " + ENTRY


def edit(seq, old, new):
    def change(home):
        [(state,)] = home.sql(f"SELECT state FROM {{events}} WHERE {ENTRY} = ?", seq)
        assert old in state
        home.sql(f"UPDATE {{events}} SET state = ? WHERE {ENTRY} = ?", state.replace(old, new), seq)

    return change


def sql(statement, *values):
    return lambda home: home.sql(statement, *values)


def drop(seq):
    return sql(f"DELETE FROM {{events}} WHERE {ENTRY} = ?", seq)


LAST_CHECKPOINT = "originator_id LIKE '%/checkpoints' AND originator_version = 13"
FAULTS = {
    "edited": (edit(5, b"2027", b"1999"), "bad-signature", 5),
    "edited last": (edit(12, b"2027", b"1999"), "bad-signature", 12),
    "edited first": (edit(0, b"2027", b"1999"), "bad-signature", 0),
    "renamed": (edit(1, b"Ann", b"1999"), "bad-signature", 1),
    "respelled": (edit(5, b'{"body"', b'{ "body"'), "not-canonical", 5),
    "respelled first": (edit(0, b'{"body"', b'{ "body"'), "not-canonical", 0),
    "emptied": (sql(f"UPDATE {{events}} SET state = NULL WHERE {ENTRY} = 5"), "malformed", 5),
    "dropped": (drop(5), "missing-entry", 5),
    "dropped first": (drop(0), "missing-entry", 0),
    "dropped last": (drop(12), "missing-entry", 12),
    "added": (sql(COPY + " = 12", 13), "wrong-seq", 13),
    "added further on": (sql(COPY + " = 12", 20), "missing-entry", 13),
    "no checkpoint": (sql(f"DELETE FROM {{events}} WHERE {LAST_CHECKPOINT}"), "ends-early", 13),
    "bad checkpoint": (
        sql(f"UPDATE {{events}} SET state = ? WHERE {LAST_CHECKPOINT}", b"junk"),
        "bad-checkpoint",
        13,
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("interval", [4, 128], ids=["under a snapshot", "replayed"])
def test_verify_finds_the_entry_and_readers_show_nothing_wrong(
    home, host, monkeypatch, fault, interval
):
    monkeypatch.setattr(snapshots, "INTERVAL", interval)
    play_evening(home.location)
    reads = ("log", "log --format csv", "show outcomes", "show sheets", "show pools --at 6")
    before = {line: host.text(line, "--ledger", home.location) for line in reads}
    change, code, seq = FAULTS[fault]
    home.drop_guards()
    change(home)

    assert [(p.code, p.entry) for p in verify(home.location).problems] == [(code, seq)]
    for line in reads:
        ran = host.run(line, "--ledger", home.location)
        assert before[line].startswith(ran.out)
        assert ran.out == before[line] if ran.code == 0 else "fairdeal recover" in ran.err
    for line in ("log", "export out.jsonl"):
        assert host.fails(1, line, "--ledger", home.location)["code"] == "ledger-damaged"
    assert not (host.folder / "out.jsonl").exists()


def test_import_does_not_blame_the_host_for_a_damaged_row(home, host):
    (host.folder / "log.jsonl").write_bytes(b"".join(play_evening(home.location)))
    home.drop_guards()
    edit(5, b"2027", b"1999")(home)
    error = host.fails(1, "import log.jsonl --ledger", home.location)
    assert (error["code"], error["entry"]) == ("ledger-damaged", 5)


MARK = "originator_id LIKE '%/mark/void 5'"


@pytest.mark.parametrize(
    ("statement", "seq"),
    [
        (f"DELETE FROM {{events}} WHERE {MARK}", 13),
        (f"UPDATE {{events}} SET originator_version = 9 WHERE {MARK}", 9),
        (
            "INSERT INTO {events} SELECT replace(originator_id, 'void 5', 'void 6'), 7, topic, "
            f"state FROM {{events}} WHERE {MARK}",
            7,
        ),
    ],
    ids=["dropped", "moved", "added"],
)
def test_verify_reports_a_wrong_index_and_recover_mends_it(home, host, statement, seq):
    play_evening(home.location)
    with Ledger.open(home.location, KEY) as ledger:
        ledger.play(moves.Void(5, "a slip"))
    log = host("log --ledger", home.location)
    assert verify(home.location).ok
    home.drop_guards()
    home.sql(statement)
    assert [(p.code, p.entry) for p in verify(home.location).problems] == [("wrong-index", seq)]
    assert host("recover --out campaign.ledger", home.location)["stopped"] is None
    assert host("verify")["ok"]
    assert host("log") == log
