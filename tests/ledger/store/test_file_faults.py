"""What can go wrong around a ledger file. Each fault gives a message, and loses nothing."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from ledger import Ledger, Unreadable, verify
from ledger.store import sqlite
from ledger.store.locations import is_database
from tests.support import FAIRDEAL, Process, seeded_key, soak
from tests.support.databases import KEY, ROLL, FileHome, play_evening
from tests.support.writers import die_while_writing, processes, without_write_access

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits, modes or pipes")


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_the_file_alone_is_a_complete_copy_even_while_open(tmp_path):
    play_evening(tmp_path / "a.ledger")
    with Ledger.open(tmp_path / "a.ledger", KEY) as ledger:
        receipt = ledger.play(ROLL).receipt
        assert names_in(tmp_path) == ["a.ledger"]
        shutil.copy(tmp_path / "a.ledger", tmp_path / "b.ledger")
    assert verify(tmp_path / "b.ledger").receipt == receipt


@pytest.mark.parametrize("name", ["a b#1%20&mode=ro.ledger", "Zoë’s ball", "file;mode=memory"])
def test_any_name_serves(tmp_path, name):
    play_evening(tmp_path / name)
    assert names_in(tmp_path) == [name]
    assert verify(tmp_path / name).entries == 13


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\games\a b.ledger", "file:////nas/games/a%20b.ledger"),
        (r"C:\Zoë\#1.ledger", "file:///C%3A/Zo%C3%AB/%231.ledger"),
    ],
)
def test_a_windows_path_has_no_host_in_its_uri(path, uri):
    assert sqlite.file_uri(PureWindowsPath(path)) == uri


@posix
def test_sqlite_opens_a_ledger_by_the_uri_of_a_share(host, monkeypatch):
    """Here //tmp/… is a path too, so a Windows path with the server `tmp` leads to the file."""
    uri = sqlite.file_uri
    monkeypatch.setattr(sqlite, "file_uri", lambda path: uri(PureWindowsPath(f"/{path}")))
    play_evening(host.ledger)
    assert host("roll Ann --dice 2")["entry"] == 13


def test_a_commit_asks_for_a_full_sync(tmp_path):
    play_evening(tmp_path / "a.ledger")
    with Ledger.open(tmp_path / "a.ledger", KEY) as ledger:
        datastore = ledger._book.log.database.factory.datastore
        with datastore.transaction(commit=False) as cursor:
            cursor.execute("PRAGMA fullfsync")
            assert cursor.fetchone()[0] == 1


@posix
@pytest.mark.parametrize(
    "line",
    ["run script.txt", "export out.jsonl", "import log.jsonl --ledger new", "recover --out new"],
)
def test_a_file_that_cannot_grow(host, line):
    import resource

    (host.folder / "log.jsonl").write_bytes(b"".join(play_evening(host.ledger, 100)))
    (host.folder / "script.txt").write_text("roll Ann --dice 3\n" * 50)
    (host.folder / "out.jsonl").write_text("an older export")
    before = {path: path.read_bytes() for path in host.folder.iterdir()}
    most = host.ledger.stat().st_size if line.startswith("run") else 30_000
    ran = subprocess.run(
        [*FAIRDEAL, "--key", host.key, *line.split()],
        cwd=host.folder,
        capture_output=True,
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most)),
    )
    assert (ran.returncode, ran.stdout) == (2, b"")
    assert b"free space" in ran.stderr
    assert b"Traceback" not in ran.stderr
    assert {path: path.read_bytes() for path in host.folder.iterdir()} == before


def test_a_full_disk_and_then_room_again(tmp_path):
    play_evening(tmp_path / "a.ledger")
    with Ledger.open(tmp_path / "a.ledger", KEY) as ledger:

        def allow(pages):
            with ledger._book.log.database.factory.datastore.transaction(commit=True) as cursor:
                cursor.execute(f"PRAGMA max_page_count={pages}")

        allow(1)
        with pytest.raises(Unreadable) as caught:
            ledger.play_all([ROLL] * 30)
        assert (caught.value.code, ledger.size) == ("disk-full", 13)
        allow(1000)
        assert ledger.play(ROLL).entry == 13
    assert verify(tmp_path / "a.ledger").ok


@posix
@pytest.mark.parametrize("file_mode", [0o444, 0o666])
def test_a_read_only_folder_can_be_read_but_not_written(host, file_mode):
    play_evening(host.ledger)
    reads = ["log", "show pools", "verify", "receipt"]
    writes = ["roll Ann --dice 2", "export out.jsonl", "init T --rules dicepool --ledger new"]
    with tempfile.TemporaryDirectory() as name:  # Another user may not enter pytest's folder.
        folder = Path(name)
        folder.chmod(0o755)
        shutil.copytree(host.folder, folder / "rehearsal")
        sealed = shutil.copytree(host.folder, folder / "sealed")
        for path in sealed.iterdir():
            path.chmod(file_mode)
        sealed.chmod(0o555)
        results = processes().Queue()
        child = processes().Process(
            target=without_write_access, args=(folder, reads + writes, results)
        )
        child.start()
        done = results.get(timeout=120)
        child.join()
        assert (sealed / "campaign.ledger").read_bytes() == host.ledger.read_bytes()
    assert [ran.code for ran in done] == [0, 0, 0, 0, 2, 2, 2]
    assert json.loads(done[0].out) == host("log")
    codes = [json.loads(ran.out)["error"]["code"] for ran in done[4:]]
    assert codes == ["read-only", "file-error", "file-error"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:50],
        lambda data: data[:100] + bytes(len(data) - 100),
        lambda data: data[:4096] + b"\xa5" * (len(data) - 4096),
        lambda data: data.replace(b"stored_events", b"stored_\xffvents"),
        lambda data: data.replace(b"topic TEXT", b"tonic TEXT"),
    ],
    ids=["halved", "stub", "zeroed", "overwritten", "garbled schema", "renamed column"],
)
def test_a_damaged_file_points_to_recover(host, damage):
    play_evening(host.ledger, 60)
    host.ledger.write_bytes(damaged := damage(host.ledger.read_bytes()))
    for line in ("log", "roll Ann --dice 2", "verify", "export out.jsonl", "campaigns"):
        error = host.fails(2, line)
        assert error["code"] == "ledger-damaged"
        assert "fairdeal recover" in error["message"]
    assert host.ledger.read_bytes() == damaged


@pytest.mark.parametrize("start", [bytes(16), bytes(100), bytes(4096), b"\xa5" * 100], ids=len)
def test_a_ledger_without_its_header_points_to_recover_which_saves_it(host, start):
    lines = play_evening(host.ledger)
    host.ledger.write_bytes(start + host.ledger.read_bytes()[len(start) :])
    for line in ("log", "roll Ann --dice 2", "verify", "import campaign.ledger --ledger new"):
        error = host.fails(2, line)
        assert (error["code"], "fairdeal recover" in error["message"]) == ("ledger-damaged", True)
    assert host("recover --out saved")["stopped"] is None
    assert host.fails(2, "export campaign.ledger --ledger saved")["code"] == "would-overwrite"
    assert host.text("export - --ledger saved").encode() == b"".join(lines)


def test_another_programs_database_is_left_alone(host):
    FileHome(host.ledger).sql("CREATE TABLE recipes (name)")
    before = host.ledger.read_bytes()
    assert "is no ledger" in host.fails(2, "session open")["message"]
    assert host.ledger.read_bytes() == before


def test_a_wrong_missing_or_broken_key(host):
    lines = play_evening(host.ledger)
    for content, code in (
        (seeded_key(1).to_pem(None), "wrong-key"),
        (b"?", "bad-key"),
        (None, "no-key"),
    ):
        host.key.write_bytes(content) if content else host.key.unlink()
        for line in ("roll Ann --dice 2", "log --gm"):
            assert host.fails(2, line)["code"] == code
        assert host.text("export -").encode() == b"".join(lines)


def test_ctrl_c_within_a_write_leaves_nothing_of_the_command(host, monkeypatch):
    play_evening(host.ledger)
    insert = sqlite._Recorder._insert_events

    def interrupted(*values, **more):
        insert(*values, **more)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(sqlite._Recorder, "_insert_events", interrupted)
        assert host.fails(130, "roll Ann --dice 2")["code"] == "interrupted"
    assert names_in(host.folder) == ["campaign.ledger", "key.pem"]
    assert host("roll Ann --dice 2")["entry"] == 13


@posix
@pytest.mark.parametrize(
    ("line", "size"), [("log", 303), ("export -", 303), ("roll Ann --dice 2", 304)]
)
def test_a_closed_pipe_ends_quietly(host, line, size):
    play_evening(host.ledger, 300)
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        command = [*FAIRDEAL, "--key", host.key, *line.split()]
        ran = subprocess.run(command, cwd=host.folder, stdout=pipe, stderr=subprocess.PIPE)
    assert (ran.returncode, ran.stderr) == (141, b"")
    assert host("verify")["entries"] == size


def cut_off_a_write(location):
    before = location.read_bytes()
    writer = processes().Process(target=die_while_writing, args=(str(location),))
    writer.start()
    writer.join()
    assert len(location.read_bytes()) > len(before)


_SIGNALLED = """
import os, sys
from cli.main import main
from ledger.store.sqlite import _Recorder
insert, number = _Recorder._insert_events, int(sys.argv.pop(1))
_Recorder._insert_events = lambda *a, **k: (insert(*a, **k), os.kill(os.getpid(), number))
main()
"""


@posix
@pytest.mark.parametrize("name", ["SIGTERM", soak("SIGHUP"), "SIGKILL"])
def test_a_killed_import_leaves_no_file_for_long(host, name):
    (host.folder / "log.jsonl").write_bytes(b"".join(play_evening(host.ledger)))
    before, number = names_in(host.folder), getattr(signal, name)
    line = "import log.jsonl --ledger new"
    ran = Process(host.folder).run(line, launcher=[sys.executable, "-c", _SIGNALLED, f"{number:d}"])
    assert (ran.code, ran.err) == (-number, "")
    assert (names_in(host.folder) == before) == (name != "SIGKILL")
    host(line)
    assert names_in(host.folder) == [*before, "new"]


def test_a_write_that_was_cut_off_is_undone(host):
    lines = play_evening(host.ledger, 100)
    cut_off_a_write(host.ledger)
    before = {path: path.read_bytes() for path in host.folder.iterdir()}
    assert host("recover --out saved")["entries"] == 103
    assert {path: path.read_bytes() for path in before} == before
    assert host.text("export -").encode() == b"".join(lines)
    assert names_in(host.folder) == ["campaign.ledger", "key.pem", "saved"]


def test_a_new_ledger_never_takes_the_name_of_a_leftover_journal(host):
    play_evening(host.ledger, 100)
    cut_off_a_write(host.ledger)
    host.ledger.rename(host.folder / "moved")
    assert "campaign.ledger-journal" in host.fails(2, "init T --rules dicepool")["message"]
    assert names_in(host.folder) == ["campaign.ledger-journal", "key.pem", "moved"]


def test_opening_a_ledger_keeps_another_threads_lock(file_home):
    play_evening(file_home.location)
    take = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN EXCLUSIVE')"
    with closing(file_home.connect()) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert is_database(file_home.location)
        ran = subprocess.run([sys.executable, "-c", take, file_home.location], capture_output=True)
    assert b"locked" in ran.stderr
