"""A failure that follows a write says so, since whoever is told otherwise will roll again."""

import errno
import json
import os
import shutil
import sqlite3
import subprocess
import sys

import pytest
from eventsourcing.sqlite import SQLiteConnection

from cli.terminal import screen
from ledger import Ledger, Unreadable, moves
from ledger.hosting.warm import Warm
from ledger.log.keys import fingerprint
from ledger.remote.copy import Copy
from tests.support import FAIRDEAL, Process, serving, soak
from tests.support.club import Club
from tests.support.databases import KEY, ROLL, play_evening
from tests.support.phones import Denied, running_table

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a shell")


def failing(number):
    error = sqlite3.OperationalError("failed")
    error.sqlite_errorcode = number
    return error


def raising(error):
    def fail(*values, **more):
        raise error

    return fail


def lose_output(patch):
    full = raising(OSError(errno.ENOSPC, "No space left on device"))
    patch.setattr(screen, "emit", full)


def fail_commits(patch, *, after, then_reads=False):
    commit = SQLiteConnection.commit

    def fail(connection):
        if not connection._sqlite_conn.total_changes:  # It only made the tables.
            return commit(connection)
        if after:
            commit(connection)
        if then_reads:
            patch.setattr(SQLiteConnection, "cursor", raising(failing(sqlite3.SQLITE_IOERR_READ)))
        raise failing(sqlite3.SQLITE_IOERR_DIR_FSYNC if after else sqlite3.SQLITE_IOERR_FSYNC)

    patch.setattr(SQLiteConnection, "commit", fail)


def fail_reads_after_a_commit(patch):
    commit = SQLiteConnection.commit

    def then_locked(connection):
        commit(connection)
        patch.setattr(SQLiteConnection, "cursor", raising(failing(sqlite3.SQLITE_BUSY)))

    patch.setattr(SQLiteConnection, "commit", then_locked)


@pytest.fixture
def gm(host):
    """Its next entry is #13."""
    (host.folder / "log.jsonl").write_bytes(b"".join(play_evening(host.ledger)))
    (host.folder / "two.txt").write_text("roll Ann --dice 2\nroll Ann --dice 3\nshow pools")
    (host.folder / "roster.csv").write_text("Name,Ride\nBen,2")
    return host


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("roll Ann --dice 2", "#13 is logged. Do not repeat"),
        ("run two.txt", "#13 to #14 are logged. Do not repeat"),
        ("character import roster.csv", "#13 to #14 are logged. Do not repeat"),
        ("init T --rules dicepool --ledger new", "The ledger new is made."),
        ("import log.jsonl --ledger new", "The ledger new is made."),
        ("recover --out new", "The ledger new is made."),
        ("key new --key new", "The key new is made."),
        ("export new", "new is written."),
        ("prove 12 --out new", "new is written."),
        ("publish", "The log is published."),
    ],
)
def test_output_that_is_lost(gm, monkeypatch, line, told):
    lose_output(monkeypatch)
    ran = gm.run(line, "--json")
    assert ran.code == 4 and ran.err.startswith(f"Error: {told}")
    assert "No space left" in ran.err and ("try again" in ran.err) != ("logged" in told)


@pytest.mark.parametrize("line", ["log", "session close --dry-run", "import log.jsonl"])
def test_output_that_is_lost_where_nothing_was_written(gm, monkeypatch, line):
    lose_output(monkeypatch)
    assert gm.run(line, "--json").code == 2


@linux
@pytest.mark.parametrize(
    ("redirected", "code", "told"),
    [
        (">/dev/full", 4, b"#13 is logged"),
        soak("--json >/dev/full", 4, b"#13 is logged"),
        soak(">/dev/full 2>/dev/full", 4, b""),
        soak(">&- 2>&- <&-", 0, b""),
    ],
)
def test_a_roll_whose_output_goes_nowhere(gm, redirected, code, told):
    line = f'"$@" --key key.pem roll Ann --dice 2 {redirected}'
    env = os.environ | {"PYTHONUNBUFFERED": ""}
    args = ["sh", "-c", line, "sh", *FAIRDEAL]
    ran = subprocess.run(args, cwd=gm.folder, env=env, capture_output=True)
    assert ran.returncode == code and told in ran.stderr
    assert b"again" not in ran.stderr and b"Exception" not in ran.stderr
    assert gm("verify")["entries"] == 14


@pytest.mark.parametrize(
    ("fault", "exit_code", "code", "told", "size"),
    [
        ({"after": True}, 4, "unconfirmed-write", "#13 is logged.", 14),
        ({"after": True, "then_reads": True}, 4, "disk-error", "#13 may be logged.", 14),
        ({"after": False}, 2, "disk-error", "Nothing was logged.", 13),
    ],
)
def test_a_commit_that_fails(gm, monkeypatch, fault, exit_code, code, told, size):
    with monkeypatch.context() as patch:
        fail_commits(patch, **fault)
        error = gm.fails(exit_code, "roll Ann --dice 2")
    assert (error["code"], error.get("written", False)) == (code, exit_code == 4)
    assert told in error["message"]
    assert gm("verify")["entries"] == size


@linux
@pytest.mark.soak
def test_sqlite_itself_failing_to_sync_the_folder(gm, tmp_path):
    """The folder is synced twice in a commit, and SQLite heeds only the second."""
    source = """
    #include <errno.h>
    #include <sys/stat.h>
    int fsync(int fd) { struct stat s; fstat(fd, &s); errno = EIO; return -S_ISDIR(s.st_mode); }
    int fdatasync(int fd) { return fsync(fd); }
    """
    compiler = shutil.which("cc") or pytest.skip("there is no C compiler")
    library = tmp_path / "failing.so"
    args = [compiler, "-shared", "-fPIC", "-x", "c", "-", "-o", library]
    subprocess.run(args, input=source, text=True, check=True)
    launcher = ["env", f"LD_PRELOAD={library}", *FAIRDEAL]
    ran = Process(gm.folder).run("roll Ann --dice 2 --json", launcher=launcher)
    assert (ran.code, json.loads(ran.out)["error"]["code"]) == (4, "unconfirmed-write")
    assert gm("verify")["entries"] == 14


@pytest.mark.parametrize("line", ["init T --rules dicepool", "import log.jsonl"])
def test_a_new_ledger_whose_commit_fails_is_not_there(gm, monkeypatch, line):
    fail_commits(monkeypatch, after=True)
    assert gm.fails(2, line, "--ledger", "new")["code"] == "disk-error"
    assert not [*gm.folder.glob("*new*")]


@pytest.mark.parametrize("line", ["roll Ann --dice 2", "run two.txt"])
def test_a_result_that_cannot_be_read_back(gm, monkeypatch, line):
    fail_reads_after_a_commit(monkeypatch)
    error = gm.fails(4, line)
    assert (error["code"], error["message"][:3]) == ("ledger-locked", "#13")
    assert "again" not in error["message"] and "Nothing" not in error["message"]


def test_a_program_is_told_too_and_can_retry_with_its_token(gm, monkeypatch):
    move = moves.Roll("Ann", dice=3, once="r1")
    with Ledger.open(gm.ledger, KEY) as ledger:
        with monkeypatch.context() as patch, pytest.raises(Unreadable, match="#13 is") as caught:
            fail_commits(patch, after=True)
            ledger.play(move)
        assert caught.value.written
        assert (ledger.play(move).repeated, ledger.play(ROLL).entry) == (True, 14)


def test_some_of_several_files(cli):
    cli("init T --rules dicepool")
    cli("run -", stdin="\n".join(f"character add {name}" for name in "ABCDE"))
    *_, last = (letter["file"] for letter in cli("letter --all --out out")["letters"])
    (cli.folder / last).write_bytes(cli.key.read_bytes())
    assert "is written. So are 2 more." in cli.fails(4, "letter --all --out out")["message"]


def test_a_request_whose_file_cannot_be_written_is_kept(tmp_path):
    club = Club.ready(tmp_path, "dicepool")
    club.update(ada := club["Ada"])
    assert "signed and kept" in ada.fails(4, "roll Ada Ride --out absent/post.txt")["message"]
    again = ada("roll Ada Ride --out post.txt")
    assert again["repeated"] and club.accept(again["request"])["grade"] == "joint"


def test_an_answer_that_cannot_be_shown_is_logged(tmp_path, monkeypatch):
    club = Club.ready(tmp_path, "dicepool")
    post = club.post(club["Ada"], "roll Ada Ride")
    lose_output(monkeypatch)
    accepted = club.host.run("accept - --json", stdin=post)
    assert accepted.code == 4 and "is logged" in accepted.err
    imported = club["Ada"].run("import --json", club.host.ledger)
    assert imported.code == 4 and "are stored" in imported.err


@pytest.mark.soak
def test_a_move_that_the_host_logged_before_the_copy_failed(tmp_path, monkeypatch):
    club = Club.ready(tmp_path, "dicepool")
    with serving(club.host) as url:
        club["Ada"]("sync", url)
        monkeypatch.setattr(Copy, "mark_shown", raising(Unreadable("disk-full", "It is full.")))
        ran = club["Ada"].run("roll Ada Ride")
    assert ran.code == 4 and f"#{club.host('verify')['entries'] - 1} is logged" in ran.err


def test_the_tables_routes(cli, monkeypatch):
    cli("init Manor --rules dicepool")
    cli("run -", stdin="character add Ada Ride=2\nsession open")
    with running_table(cli) as table:
        ada, gm = table.phone("Ada"), table.console()
        requests = [*map(ada.signed, ada.prepare("Roll", name="Ada", traits=["Ride"]))]
        with monkeypatch.context() as patch, pytest.raises(Denied, match="may have been logged"):
            fail_commits(patch, after=True)
            ada.send(requests)
        size = cli("verify")["entries"]
        assert ada.send(requests)[0]["entry"] == size - 1

        def refresh(warm):
            if warm.log.database.last(warm.book.id).originator_version >= size:
                raise Unreadable("ledger-locked", "It is locked.")

        monkeypatch.setattr(Warm, "refresh", refresh)
        assert gm.call("dismiss", fingerprint=fingerprint(ada.key.public)) == {"entry": size}
