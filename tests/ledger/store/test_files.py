"""Files are written whole or not at all, and never over a ledger or a key."""

import os
import sys
from types import SimpleNamespace

import pytest

from ledger import Unreadable
from ledger.store.files import text_encoding, write_file
from tests.support.databases import play_evening


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    def chunks():
        yield b"new" * 10_000
        raise KeyboardInterrupt

    (path := tmp_path / "out").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt):
        write_file(path, chunks())
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")
    write_file(path, [b"n", b"ew"])
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"new")


@pytest.mark.parametrize("line", ["export", "recover --out", "init T --rules dicepool --ledger"])
@pytest.mark.parametrize("target", ["campaign.ledger", "key.pem", "link"])
def test_no_command_writes_over_a_ledger_or_a_key(host, line, target):
    play_evening(host.ledger)
    os.link(host.ledger, host.folder / "link")
    before = {path: path.read_bytes() for path in host.folder.iterdir()}
    assert host.fails(2, line, target)["code"] == "would-overwrite"
    assert {path: path.read_bytes() for path in host.folder.iterdir()} == before


@pytest.mark.parametrize("hard_links", [True, False])
def test_a_file_that_appears_meanwhile_is_kept(tmp_path, monkeypatch, hard_links):
    def refuse(*_):
        raise PermissionError

    def chunks():
        (tmp_path / "out").write_bytes(b"theirs")
        yield b"ours"

    if not hard_links:
        monkeypatch.setattr(os, "link", refuse)
    with pytest.raises(Unreadable) as caught:
        write_file(tmp_path / "out", chunks(), replace=False)
    assert (caught.value.code, (tmp_path / "out").read_bytes()) == ("would-overwrite", b"theirs")
    write_file(tmp_path / "free", [b"ours"], replace=False)
    assert sorted(path.read_bytes() for path in tmp_path.iterdir()) == [b"ours", b"theirs"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes")
def test_a_private_file_is_private_from_the_start(tmp_path):
    def chunks():
        yield oct(next(tmp_path.iterdir()).stat().st_mode & 0o777).encode()

    write_file(tmp_path / "key", chunks(), private=True)
    assert (tmp_path / "key").read_bytes() == b"0o600"


@pytest.mark.parametrize("target", ["absent/out", ".", "x" * 300], ids=["absent", "folder", "long"])
@pytest.mark.parametrize("line", ["export", "recover --out", "init T --rules dicepool --ledger"])
def test_an_unusable_path_gives_a_message(host, line, target):
    play_evening(host.ledger)
    assert host.fails(2, line, target)["code"] in ("not-found", "file-error", "would-overwrite")
    assert len(list(host.folder.iterdir())) == 2


def test_a_write_removes_only_its_own_abandoned_drafts(tmp_path):
    old, fresh = ".out.0123456789ab.tmp", ".out.ba9876543210.tmp"
    others = [".out.notes.tmp", ".out.x.0123456789ab.tmp", ".other.0123456789ab.tmp"]
    for name in (old, fresh, *others):
        (tmp_path / name).touch()
        if name != fresh:
            os.utime(tmp_path / name, (0, 0))
    write_file(tmp_path / "out", [b"new"])
    assert {path.name for path in tmp_path.iterdir()} == {"out", fresh, *others}


@pytest.mark.parametrize("supported", [True, False])
def test_macos_is_asked_to_empty_the_drives_cache(tmp_path, monkeypatch, supported):
    synced = []

    def note(how, handle):
        synced.append((how, os.path.samestat(os.fstat(handle), tmp_path.stat())))

    def fcntl(handle, request):
        if not supported:
            raise OSError
        note(request, handle)

    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
        patch.setattr(os, "fsync", lambda handle: note("plain", handle))
        patch.setattr(sys, "platform", "darwin")
        write_file(tmp_path / "out", [b"new"])
    how = "full" if supported else "plain"
    assert synced == [(how, False), (how, True)]  # The file, and then its folder.


def test_utf_8_is_known_without_the_library(monkeypatch):
    monkeypatch.setitem(sys.modules, "charset_normalizer", None)
    assert text_encoding("Gräfin".encode()) == "utf_8"
