"""What the terminal gets where it is, or is not, a modern one."""

import io
import re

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
        [mode == "49" for mode, spaces in re.findall(r"\[(7|49)m( +)", row) for _ in spaces[::2]]
        for row in out
    ]
    assert dark == [[*map(bool, row)] for row in segno.make(receipt, micro=False).matrix_iter()]
