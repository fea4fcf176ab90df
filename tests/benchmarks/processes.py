"""Timing a whole process, and watching its memory."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_ROOT = Path(__file__).parents[2]
_POLL_SECONDS = 0.05


class Run(NamedTuple):
    seconds: float
    megabytes: float  # Zero unless watched, and where there is no /proc.


class Python:
    """Starts this interpreter with compiled bytecode, as an installed product has."""

    def __init__(self, folder: Path, key: Path) -> None:
        dropped = ("FAIRDEAL_", "PYTHONDONTWRITEBYTECODE")
        self._env = {k: v for k, v in os.environ.items() if not k.startswith(dropped)}
        self._env |= {"PYTHONPYCACHEPREFIX": str(folder / "bytecode"), "FAIRDEAL_KEY": str(key)}

    def run(self, code: str, *words: object, watch: bool = False, fails: bool = False) -> Run:
        line, peaks, done = [sys.executable, "-c", code, *map(str, words)], {}, threading.Event()
        start = time.perf_counter()
        with subprocess.Popen(line, cwd=_ROOT, env=self._env, stdout=subprocess.DEVNULL) as process:
            watcher = threading.Thread(target=_watch, args=(process.pid, peaks, done), daemon=True)
            if watch:
                watcher.start()
        seconds = time.perf_counter() - start
        done.set()
        if watch:
            watcher.join()
        if bool(process.returncode) != fails:
            raise subprocess.CalledProcessError(process.returncode, line)
        return Run(seconds, sum(peaks.values()) / 1e6)

    def fairdeal(self, *words: object, watch: bool = False, fails: bool = False) -> Run:
        return self.run("from cli.main import main; main()", *words, watch=watch, fails=fails)


def _watch(pid: int, peaks: dict[int, int], done: threading.Event) -> None:
    while not done.wait(_POLL_SECONDS):
        _note_peaks(pid, peaks)


def _note_peaks(pid: int, peaks: dict[int, int]) -> None:
    """The kernel's high-water mark of resident bytes, for a process and each descendant."""
    with suppress(OSError):
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                peaks[pid] = int(line.split()[1]) * 1024
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                _note_peaks(int(child), peaks)
