"""Sessions at a terminal, which show that each option of the games reaches its move.

In a transcript, `$` starts a command, `<<<` gives its standard input, and the lines below are what
it prints. `...` stands for any text, and line breaks count as spaces.
"""

import re
import shlex
from doctest import ELLIPSIS, NORMALIZE_WHITESPACE, OutputChecker
from pathlib import Path

import pytest

TRANSCRIPTS = sorted(Path(__file__).with_name("transcripts").glob("*.txt"))
STEP = re.compile(r"^\$ fairdeal (.+)\n((?:(?!\$).*\n)*)", re.MULTILINE)


def printed(cli, line):
    command, _, stdin = line.partition(" <<< ")
    ran = cli.run(command, stdin="".join(shlex.split(stdin)).replace(r"\n", "\n"))
    return ran.err + ran.out + (f"[exit {ran.code}]\n" if ran.code else "")


@pytest.mark.parametrize("transcript", TRANSCRIPTS, ids=lambda path: path.stem)
def test_a_session_goes_as_written(cli, transcript):
    text = transcript.read_text("utf-8")
    steps = STEP.findall(text)
    assert len(steps) == text.count("\n$") > 0
    for line, expected in steps:
        got = printed(cli, line)
        matches = OutputChecker().check_output(expected, got, ELLIPSIS | NORMALIZE_WHITESPACE)
        assert matches, f"$ fairdeal {line}\n{got}\nwhere the transcript has:\n{expected}"
