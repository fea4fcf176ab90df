"""The docs' commands run, their links lead somewhere, and the reference is true."""

import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack

import click
import pytest

import ledger
import projections
from cli.context import Context
from cli.main import root
from ledger import moves
from tests.support import FIXTURES, ROOT, Cli, reference, serving
from tests.support.interface import sections_commands

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = [pytest.param((), root, id="fairdeal")] + [
    pytest.param(path, command, id=f"{heading}: {' '.join(path)}")
    for heading, commands in sections_commands()
    for path, command in commands
]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def follow(page, folder, monkeypatch, **placeholders):
    """Types a page's commands, each as the person whom its prompt names. Gives their output."""
    people, printed = {}, []
    (folder / "mail").mkdir(exist_ok=True)
    with ExitStack() as servers:
        for line in "".join(blocks(page, "console")).splitlines():
            name, _, line = line.partition("$ ")
            if name not in people:
                people[name] = Cli(folder / (name or "gm"))
                (people[name].folder / "fixtures").mkdir(exist_ok=True)
                for roster in ("roster.csv", "party.csv", "fixtures/roster.csv"):
                    shutil.copy(FIXTURES / roster.rpartition("/")[2], people[name].folder / roster)
            for placeholder, value in placeholders.items():
                line = line.replace(placeholder, value)
            match shlex.split(line):
                case ["echo", text, ">", file]:
                    (people[name].folder / file).write_text(text)
                case ["echo", text, ">>", file]:
                    with (people[name].folder / file).open("a", encoding="utf-8") as lines:
                        lines.write(f"\n{text}")
                case ["export", setting]:
                    monkeypatch.setenv(*setting.split("="))
                case ["fairdeal", "serve", *options]:
                    placeholders["URL"] = servers.enter_context(serving(people[name], *options))
                case ["fairdeal", *words]:
                    printed.append(people[name].text("", *words))
                case _:
                    pytest.fail(f"cannot type {line}")
    return "".join(printed)


def test_the_readmes_night(tmp_path, monkeypatch):
    assert "OK: “Winter Ball”" in follow("README.md", tmp_path, monkeypatch)


def test_the_gms_guide_and_then_the_players(tmp_path, monkeypatch):
    printed = follow("docs/gm.md", tmp_path, monkeypatch)
    assert "#57 Zoë d’Arc draws a card on Stealth" in printed
    monkeypatch.delenv("FAIRDEAL_LEDGER")
    receipts = re.findall(r"Receipt: (\S+)", printed)
    gm, player = Cli(tmp_path / "gm"), Cli(tmp_path / "player" / "gm")
    gm("export", player.folder / "winter-ball.jsonl")
    gm("prove --for Zoë --out", player.folder / "proof.json")
    kept = {"OPENING": receipts[0], "CLOSING": receipts[2]}
    printed = follow("docs/players.md", tmp_path / "player", monkeypatch, **kept)
    assert "Confirmed: three cut draws of Zoë d’Arc" in printed


def test_the_guide_to_playing_by_post_and_online(tmp_path, monkeypatch):
    follow("docs/online.md", tmp_path, monkeypatch)
    assert Cli(tmp_path / "host")("verify")["grades"] == {
        "joint": 5,
        "cut": 0,
        "dealer": 0,
        "reported": 0,
    }


def test_the_dice_bot(tmp_path):
    program = blocks("docs/api.md", "python")[0]
    args = [sys.executable, "-X", "utf8", "-c", program]
    printed = subprocess.check_output(args, cwd=tmp_path, encoding="utf-8")
    first, again, mistyped, grades = printed.splitlines()
    assert first.startswith("#3 Agathe rolls Perception + Research")
    assert again == first
    assert "Nearest: Perception" in mistyped
    assert "'dealer': 1" in grades


def test_the_dice_bot_in_a_players_seat(tmp_path):
    host, program = Cli(tmp_path / "host"), blocks("docs/api.md", "python")[1]
    host("init Chat --rules dicepool")
    host("run -", stdin="character add Agathe Perception=3\nsession open")
    with serving(host) as url:
        args = [sys.executable, "-X", "utf8", "-c", program, url]
        host("accept -", stdin=subprocess.check_output(args, cwd=tmp_path, encoding="utf-8"))
        first, again = (subprocess.check_output(args, cwd=tmp_path, encoding="utf-8") for _ in "12")
    assert first.startswith("#4 Agathe rolls Perception") and first.endswith("[joint]\n")
    assert again == first
    assert host("verify")["grades"]["joint"] == 1


def test_the_api_page_names_all_that_is_exported():
    text = (ROOT / "docs" / "api.md").read_text("utf-8")
    exported = [*ledger.__all__, *moves.__all__, *projections.__all__]
    assert [name for name in exported if f"`{name}" not in text] == []


@pytest.mark.parametrize("name", moves.__all__)
def test_the_api_page_gives_each_moves_parameters(name):
    [given] = re.findall(rf"[|,] `{name}\((.*?)\)`", (ROOT / "docs" / "api.md").read_text("utf-8"))
    given = given.replace("choice", "stand play draw reported deck") + " once uncut absent"
    assert set(re.findall(r"\w+", given)) == set(getattr(moves, name).__struct_fields__)


def test_the_command_reference_is_current():
    assert reference.PAGE.read_text("utf-8") == reference.page(), (
        "python -m tests.support.reference"
    )


@pytest.mark.parametrize(("path", "own"), COMMANDS)
def test_each_help_fits_80_columns_and_has_an_example_that_parses(cli, path, own):
    text = cli.text("", *path, "--help")
    assert max(map(len, text.splitlines())) <= 80
    examples = own.get_help(click.Context(own)).partition("Example:\n")[2].splitlines()
    assert all(line in text for line in examples)
    assert any(line.split()[1 : 1 + len(path)] == list(path) for line in examples)
    for line in examples:
        words, command = shlex.split(line.partition(" > ")[0])[1:], root
        if tuple(words[: len(path)]) == path:
            words, command = words[len(path) :], own
        while isinstance(command, click.Group):
            command = command.get_command(None, words.pop(0))
        command.make_context("example", words, obj=Context(ExitStack()))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
