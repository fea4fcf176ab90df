"""What the terminal gets where it is, or is not, a modern one."""

import io
import re
import sys
from types import SimpleNamespace

import pytest
import segno

from cli.terminal import screen


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(("stream", "shown"), [(Terminal, True), (io.StringIO, False)])
def test_long_work_shows_a_bar_on_a_terminal_alone(monkeypatch, stream, shown):
    monkeypatch.setattr(screen, "_PATIENCE", -1)
    monkeypatch.setattr("sys.stderr", err := stream())
    monkeypatch.setenv("TERM", "xterm")
    with screen.progress("Verifying", 3000) as report:
        report(1500)
    assert ("Verifying" in err.getvalue(), "1,500" in err.getvalue()) == (shown, shown)


def test_a_qr_code_needs_no_block_characters(monkeypatch):
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    screen.qr_code(receipt := f"31-{'5c' * 16}")
    out.seek(0)
    dark = [
        [{"16": True, "231": False}[ink] for ink in re.findall(r"\[48;5;(\d+)m  ", row)]
        for row in out
    ]
    assert dark == [[*map(bool, row)] for row in segno.make(receipt, micro=False).matrix_iter()]


def test_a_compact_qr_code_is_black_on_white_in_any_theme(monkeypatch):
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO(), "utf-8"))
    monkeypatch.setattr(out, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    screen.qr_code(receipt := f"31-{'5c' * 16}")
    out.seek(0)
    white_on_black = re.compile("\x1b.38;5;231m\x1b.48;5;16m([█▀▄ ]+)\x1b.0m\n")
    lines = [white_on_black.fullmatch(line)[1] for line in out]
    dark = [[char not in white for char in line] for line in lines for white in ("█▀", "█▄")]
    assert dark[:-1] == [[*map(bool, r)] for r in segno.make(receipt, micro=False).matrix_iter()]
    assert not any(dark[-1])


@pytest.mark.parametrize(("platform", "told"), [("win32", [True]), ("linux", [])])
def test_a_windows_console_is_told_to_show_colour(monkeypatch, platform, told):
    calls = []
    colorama = SimpleNamespace(just_fix_windows_console=lambda: calls.append(True))
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "colorama", colorama)
        patch.setattr(sys, "stdout", Terminal())
        patch.setattr(sys, "stderr", Terminal())
        patch.setattr(sys, "platform", platform)
        screen.prepare()
    assert calls == told
