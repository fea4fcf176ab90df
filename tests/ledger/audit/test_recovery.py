"""`fairdeal recover`."""

import random

import pytest

from ledger import Ledger, Unverified, moves, verify
from ledger.audit.recovery import recover
from tests.support import seeded_key, seeded_ledger
from tests.support.databases import KEY, play_evening

PAGE = 4096


def saved_lines(path):
    assert verify(path).ok
    with Ledger.open(path) as ledger:
        return list(ledger.lines())[:-1]


def test_a_cut_off_export_is_saved_and_played_on(host):
    lines = play_evening(host.folder / "lost.ledger")
    (host.folder / "cut.jsonl").write_bytes(b"".join(lines[:9]) + lines[9][:70])
    told = host.text("recover cut.jsonl --out campaign.ledger")
    assert "Saved 9 entries" in told
    assert "Stopped at #9, ends-early" in told
    assert saved_lines(host.ledger) == lines[:9]
    # The lost entries showed what the old lanes give next.
    assert host("roll Ann --dice 3")["entries"] == [9, 10]
    assert b'"lanes.committed"' in saved_lines(host.ledger)[9]


def test_a_players_longer_export_extends_what_was_saved(host):
    lines = play_evening(host.folder / "lost.ledger")
    (host.folder / "cut.jsonl").write_bytes(b"".join(lines[:9]))
    (host.folder / "whole.jsonl").write_bytes(b"".join(lines))
    host("recover cut.jsonl --out campaign.ledger")
    assert host("import whole.jsonl")["added"] == 4


@pytest.mark.parametrize(
    ("damage", "size", "code"),
    [
        (lambda lines: lines, 13, None),
        (lambda lines: lines[:-1], 13, "ends-early"),
        (lambda lines: [*lines[:6], *lines[7:]], 6, "wrong-seq"),
        (lambda lines: [*lines[:6], b"\0\xff\n", *lines[7:]], 6, "malformed"),
        (lambda lines: [*lines[:6], lines[6].replace(b"2027", b"2028")], 6, "bad-signature"),
        (lambda lines: [*lines[:12], lines[13]], 12, "wrong-checkpoint"),
    ],
)
def test_an_export_is_saved_up_to_its_fault(host, damage, size, code):
    lines = play_evening(host.folder / "lost.ledger")
    (host.folder / "log.jsonl").write_bytes(b"".join(damage(lines)))
    result = host("recover log.jsonl --out campaign.ledger")
    assert saved_lines(host.ledger) == lines[:size]
    assert (result["entries"], result["receipt"]) == (size, host("receipt")["receipt"])
    stopped = result["stopped"]
    assert (stopped["code"], stopped["entry"]) == (code, size) if code else stopped is None


@pytest.mark.parametrize(
    ("rows", "size", "code"),
    [
        ("originator_id = 'campaigns'", 13, None),
        ("originator_id LIKE '%/checkpoints'", 13, "ends-early"),
        ("topic = 'entry' AND originator_version = 7", 7, "missing-entry"),
        ("topic = 'entry' AND originator_version > 10", 11, "missing-entry"),
    ],
)
def test_a_ledger_with_rows_missing(home, host, rows, size, code):
    lines = play_evening(home.location)
    home.drop_guards()
    home.sql(f"DELETE FROM {{events}} WHERE {rows}")
    stopped = host("recover --out saved --ledger", home.location)["stopped"]
    assert (stopped and stopped["code"]) == code
    assert saved_lines(host.folder / "saved") == lines[:size]


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    """A file's bytes and its entries, of which the decks fill several pages each."""
    path = tmp_path_factory.mktemp("night") / "night.ledger"
    with seeded_ledger(path, "falkenstein") as ledger:
        ledger.play_all([moves.AddCharacter("Ann"), moves.OpenSession(), moves.Deal()])
        for _ in range(60):
            ledger.play(moves.Draw("Ann"))
        lines = list(ledger.lines())[:-1]
    assert max(map(len, lines)) > PAGE
    return path.read_bytes(), lines


def salvage(tmp_path, data):
    """The entries saved from these bytes, and what stopped it."""
    (source := tmp_path / "wreck").write_bytes(data)
    (out := tmp_path / "saved").unlink(missing_ok=True)
    try:
        stopped = recover(source, out, KEY).stopped
    except Unverified as fault:
        assert (fault.code, out.exists()) == ("nothing-to-recover", False)
        return [], fault
    assert source.read_bytes() == data
    return saved_lines(out), stopped


def test_a_lost_header_and_a_lost_root_page_cost_nothing(tmp_path, night):
    data, lines = night
    assert salvage(tmp_path, bytes(2 * PAGE) + data[2 * PAGE :]) == (lines, None)


def test_a_lost_page_costs_only_the_entries_from_its_own_on(tmp_path, night):
    data, lines = night
    ends = [line[-140:-1] for line in lines]  # Each holds its entry's signature.
    sizes = set()
    for start in range(0, len(data), 3 * PAGE):
        wreck = data[:start] + bytes(PAGE) + data[start + PAGE :]
        saved, stopped = salvage(tmp_path, wreck)
        assert saved == lines[: len(saved)]
        if saved != lines:
            assert stopped.entry == len(saved)
            lost = lines[len(saved)]
            assert len(lost) > PAGE - 100 or ends[len(saved)] not in wreck
        sizes.add(len(saved))
    assert len(sizes) > 3


def test_a_truncated_file_gives_more_the_more_is_left(tmp_path, night):
    data, lines = night
    sizes = []
    for length in range(len(data) // 8, len(data), len(data) // 8 + 123):
        saved, stopped = salvage(tmp_path, data[:length])
        assert saved == lines[: len(saved)]
        assert stopped.entry == len(saved)
        sizes.append(len(saved))
    assert sizes == sorted(sizes)
    assert sizes[-1] > len(lines) // 2


def test_scattered_damage_never_saves_an_altered_entry(tmp_path, night):
    data, lines = night
    chance = random.Random(0)
    for _ in range(40):
        wreck = bytearray(data)
        for _ in range(8):  # Most of a page's structure is at its start.
            at = chance.randrange(0, len(data), PAGE) + chance.randrange(chance.choice([32, PAGE]))
            wreck[at] = chance.randrange(256)
        saved, _ = salvage(tmp_path, bytes(wreck))
        assert saved == lines[: len(saved)]


def test_it_takes_the_hosts_key(host):
    play_evening(host.ledger)
    host.key.write_bytes(seeded_key(1).to_pem(None))
    wrong = host.fails(2, "recover --out saved")
    host.key.unlink()
    missing = host.fails(2, "recover --out saved")
    assert (wrong["code"], missing["code"]) == ("wrong-key", "no-key")
    assert all("only the host can sign" in error["message"] for error in (wrong, missing))
    assert list(host.folder.iterdir()) == [host.ledger]


@pytest.mark.parametrize("content", [b"", b"Dear diary", bytes(3 * PAGE)], ids=len)
def test_what_is_no_log_gives_no_ledger(host, content):
    host.ledger.write_bytes(content)
    assert host.fails(2, "recover --out saved")["code"] == "not-a-log"
    assert not (host.folder / "saved").exists()
