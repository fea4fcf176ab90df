"""Signatures checked in worker processes give what those checked one by one give."""

import json
import multiprocessing
import os
import signal
import subprocess
from concurrent.futures import Future

import pytest

from ledger import verify
from ledger.audit import intake, signatures
from ledger.audit.recovery import recover
from ledger.errors import Unverified
from ledger.log.entries import sign_entry
from ledger.log.merkle import Tree, leaf_hash
from tests.support import FAIRDEAL
from tests.support.databases import KEY, play_evening


@pytest.fixture(scope="module")
def lines(tmp_path_factory):
    return play_evening(tmp_path_factory.mktemp("pool") / "a.ledger", 60)


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(intake, "SERIAL", 5)
    monkeypatch.setattr(signatures, "_CHUNK", 4)


def unsigned(line):
    return line.replace(b"2027", b"2028")


def first_fault(lines, bad, during=lambda seq: None):
    """Straight into the pool, with no gate to meet a fault first."""
    pool, tree = signatures.SignaturePool(KEY.public, 2), Tree()
    try:
        with pytest.raises(Unverified) as caught:
            for seq, line in enumerate(lines[:-1]):
                during(seq)
                pool.add(tree.copy(), (unsigned(line) if seq in bad else line).rstrip())
                tree.append(leaf_hash(line.rstrip()))
            pool.finish()
    finally:
        pool.close()
    return caught.value.code, caught.value.entry


@pytest.mark.parametrize("bad", [[], [4], [12, 30], [13], [62]], ids=str)
def test_workers_give_the_serial_verdict(tmp_path, lines, request, bad):
    edited = [unsigned(line) if seq in bad else line for seq, line in enumerate(lines)]
    (path := tmp_path / "log.jsonl").write_bytes(b"".join(edited))
    serial = verify(path)
    request.getfixturevalue("small_chunks")
    assert [(p.code, p.entry) for p in serial.problems] == [("bad-signature", s) for s in bad[:1]]
    parallel = verify(path, workers=2)
    assert (parallel.problems, parallel.entries) == (serial.problems, serial.entries)


@pytest.mark.parametrize("seq", [5, 8, 9, 62])
@pytest.mark.parametrize("time", [b"2027", b"never"], ids=["alone", "beside another fault"])
def test_a_signed_entry_of_another_history_is_caught(
    tmp_path, lines, small_chunks, monkeypatch, seq, time
):
    monkeypatch.setattr(signatures.SignaturePool, "_submit", lambda _: None)
    true, other = (json.loads(lines[n])["prev"].encode() for n in (seq, seq - 1))
    forged = lines[seq].replace(true, other).replace(b'"time":"2027', b'"time":"' + time)
    edited = [*lines[:seq], sign_entry(KEY, forged.rstrip()) + b"\n", *lines[seq + 1 :]]
    (path := tmp_path / "log.jsonl").write_bytes(b"".join(edited))
    verdict = verify(path, workers=1)
    assert [(p.code, p.entry) for p in verdict.problems] == [("wrong-prev", seq)]
    assert verdict.entries == seq


def test_recovery_of_a_long_log_keeps_no_entry_that_was_edited(tmp_path, lines, small_chunks):
    (path := tmp_path / "log.jsonl").write_bytes(b"".join([*lines[:30], unsigned(lines[30])]))
    assert recover(path, tmp_path / "saved.ledger", KEY).head.size == 30


def test_the_first_of_several_is_reported(lines, small_chunks):
    assert first_fault(lines, {9, 10, 17, 61}) == ("bad-signature", 9)


@pytest.mark.parametrize("bad", [{2, 9}, {9, 13}], ids=str)
def test_what_lagging_workers_leave_is_checked_in_order(lines, small_chunks, monkeypatch, bad):
    monkeypatch.setattr(signatures, "_IN_FLIGHT", 1)
    monkeypatch.setattr(signatures.SignaturePool, "_ready", lambda _: False)
    assert first_fault(lines, bad) == ("bad-signature", min(bad))


@pytest.mark.parametrize(
    ("part", "error"),
    [
        ("multiprocessing.context.SpawnProcess.start", BlockingIOError),
        ("concurrent.futures.ProcessPoolExecutor.__init__", NotImplementedError),
    ],
)
def test_without_processes_all_is_still_checked(lines, small_chunks, monkeypatch, part, error):
    def fail(*_):
        raise error

    monkeypatch.setattr(part, fail)
    assert first_fault(lines, {2, 50}) == ("bad-signature", 2)
    assert first_fault(lines, {50}) == ("bad-signature", 50)


def test_what_a_dead_worker_held_is_still_checked(lines, small_chunks):
    others = set(multiprocessing.active_children())

    def kill_the_workers(seq):
        if seq == 12:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()

    assert first_fault(lines, {11, 50}, kill_the_workers) == ("bad-signature", 11)


def test_what_no_worker_ever_answers_is_still_checked(lines, small_chunks, monkeypatch):
    monkeypatch.setattr(signatures, "_PATIENCE", 0)
    monkeypatch.setattr(signatures.SignaturePool, "_submit", lambda _: Future())
    assert first_fault(lines, {6, 50}) == ("bad-signature", 6)


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_during_a_parallel_verify(tmp_path):
    lines = play_evening(tmp_path / "a.ledger", signatures.SERIAL + signatures._CHUNK + 400)
    with subprocess.Popen(
        [*FAIRDEAL, "verify", "/dev/stdin"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # A pipe holds little, so once this is written, the first worker has been started.
        process.stdin.write(b"".join(lines[:-1]))
        process.stdin.flush()
        os.killpg(process.pid, signal.SIGINT)  # As a terminal does: to the workers too.
        out, err = process.communicate(timeout=120)  # Ends only once they are gone as well.
    assert (process.returncode, out) == (130, b"")
    assert err.startswith(b"Error: Interrupted.")
    assert err.count(b"\n") == 1
