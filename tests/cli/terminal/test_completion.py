"""Shell completion, through the variables that the shells' scripts set."""

import os
import shlex
import shutil
import subprocess

import pytest

from tests.support import FAIRDEAL, Cli

NAMES = ["Zoë d’Arc", "Séamus O'Rourke", "Sir Barnaby Holt, Bart.", "Lady Imogen"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    cli = Cli(tmp_path_factory.mktemp("completion"))
    cli("init Ball --rules falkenstein")
    cli("run -", stdin="".join(f'character add "{name}"\n' for name in [*NAMES, "Sam", "S $(x)"]))
    cli("character set Zoë clubs:Riding=Good")
    cli("character retire Sam")
    cli("--ledger 'other game.ledger' init Evening --rules dicepool")
    cli("--ledger 'other game.ledger' character add Agathe")
    return cli.folder


def ask(folder, instruction, **variables):
    env = {**os.environ, "_FAIRDEAL_COMPLETE": instruction, **variables}
    done = subprocess.run(FAIRDEAL, cwd=folder, env=env, capture_output=True, check=True)
    assert done.stderr == b""
    return done.stdout.decode()


def complete(folder, *words):
    line = "\n".join(["fairdeal", *words])
    found = ask(folder, "bash_complete", COMP_WORDS=line, COMP_CWORD=str(len(words)))
    return [item.removeprefix("plain,") for item in found.splitlines() if item]


@pytest.mark.parametrize(
    ("words", "offers"),
    [
        (["chall"], ["challenge"]),
        (["challenge", ""], NAMES),
        (["challenge", "zoe"], ["Zoë d’Arc"]),
        (["deal", "Zoë", '"Sir Bar'], ["Sir Barnaby Holt, Bart."]),
        (["--as", "imo"], ["Lady Imogen"]),
        (["challenge", '"Zoë d’Arc"', "soc"], ["Social Graces"]),
        (["contest", "Zoë", "Charm", "--resist", "r"], ["Riding"]),
        (["--ledger", r"other\ game.ledger", "roll", ""], ["Agathe"]),
        (["roll", "--ledger", "'other game.ledger'", "Agathe", "dex"], ["Dexterity"]),
        (["--ledger", "missing.ledger", "draw", ""], []),
    ],
    ids=ascii,
)
def test_what_is_offered(folder, words, offers):
    assert complete(folder, *words) == offers


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="there is no bash")
def test_the_bash_script_passes_the_line_and_has_names_quoted(folder, tmp_path):
    (program := tmp_path / "fairdeal").write_text(f'#!/bin/sh\nexec {shlex.join(FAIRDEAL)} "$@"\n')
    program.chmod(0o755)
    session = f"""{ask(folder, "bash_source")}
        COMP_LINE='fairdeal --ledger=campaign.ledger draw s --hidden' COMP_POINT=40
        _fairdeal_completion {shlex.quote(str(program))}
        printf '%s\\n' "${{COMPREPLY[@]}}"; complete -p fairdeal"""
    done = subprocess.run(["bash", "-c", session], cwd=folder, capture_output=True, check=True)
    *offers, setting = done.stdout.decode().splitlines()
    assert offers == NAMES[1:3] and "-o filenames" in setting
