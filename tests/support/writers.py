"""Jobs for processes of their own, which start from one that has imported the product."""

import multiprocessing
import os
import random
import signal
import time
from contextlib import redirect_stdout
from pathlib import Path

import cli.commands.dicepool
import cli.commands.script  # noqa: F401
import projections  # noqa: F401
import tests.support.databases  # noqa: F401
from cli.main import run
from ledger.store.database import Database
from tests.support import Cli


def processes():
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    return context


def race(folder, commands):
    """Each process runs its command lines, all starting at one moment. Gives all that ran."""
    context = processes()
    start, results = context.Barrier(len(commands)), context.Queue()
    racers = [
        context.Process(target=_racer, args=(folder, lines, start, results)) for lines in commands
    ]
    for racer in racers:
        racer.start()
    done = [ran for _ in racers for ran in results.get(timeout=300)]
    for racer in racers:
        racer.join()
    return done


def _racer(folder, lines, start, results):
    done = []
    try:
        start.wait()
        done += (Cli(folder).run(f"{line} --json") for line in lines)
    finally:
        results.put(done)


def write_until_killed(args, printed, seed):
    """Repeats a command. A signal that nothing handles ends this somewhere in the second write."""
    save, took = Database.save, []

    def timed_save(*values):
        started = time.perf_counter()
        if len(took) == 1:
            signal.setitimer(signal.ITIMER_REAL, took[0] * random.Random(seed).uniform(0.01, 1.1))
        save(*values)
        took.append(time.perf_counter() - started)

    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    Database.save = timed_save
    with open(printed, "w", buffering=1) as out, redirect_stdout(out):
        while run(args) == 0:
            pass


def die_while_writing(location):
    """Leaves a file that is half written, with the journal that undoes that."""
    import sqlite3

    connection = sqlite3.connect(location, isolation_level=None)
    connection.executescript("PRAGMA cache_size=1; DROP TRIGGER no_update; BEGIN")
    connection.execute("UPDATE stored_events SET state = zeroblob(2000)")
    os._exit(1)


def without_write_access(folder, lines, results):
    """Root may write anywhere, so it becomes nobody, once all that is needed is imported."""
    folder = Path(folder)
    for line in lines:
        Cli(folder / "rehearsal").run(line)
    if os.geteuid() == 0:
        os.setgid(65534)
        os.setuid(65534)
    results.put([Cli(folder / "sealed").run(f"{line} --json") for line in lines])
