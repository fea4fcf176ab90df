"""An error quotes only the start of a long text, and still says what to do."""

import click
import pytest

from ledger import Refused, Unreadable
from ledger.store.urls import hide_passwords
from tests.support.club import Club
from tests.support.interface import commands
from tests.support.phones import Denied, running_table

WORD, PROSE = "x" * 100_000, "la “di” da " * 9_000
SERVERS = {"serve", "table", "demo", "sync"}  # They would listen, or call out.


@pytest.mark.parametrize("text", [WORD, PROSE], ids=["word", "prose"])
def test_the_cause_and_the_next_step_are_kept(cli, text):
    cli("init Manor --rules dicepool")
    for line, cause, step in (
        (["roll", text, "Wits"], "No character is called", "adds one."),
        (["character", "add", "Ann", f"{text}=2"], "No trait is called", "disadvantage:)."),
        (["void", text, "--reason", "why"], "“", "Write 12, #12 or last."),
        (["roll", "Ann", "--dice", text], "Invalid value for '--dice'", "roll --help`."),
        (["verify", text], "Cannot", "try again."),
    ):
        message = cli.run("", *line).err.partition(": ")[2].strip()
        assert len(message) < 1_000 and message.startswith(cause) and message.endswith(step)


@pytest.mark.parametrize("around", ["", PROSE], ids=["alone", "in prose"])
def test_shortening_bares_no_password(around):
    url = f"postgresql://gm:{'hunter2' * 300}@localhost/{WORD}"
    assert "hunter2" not in hide_passwords(Unreadable("usage", f"No {url} {around}.").message)


def test_an_ordinary_message_is_left_alone():
    message = f"No character is called “{'é' * 200}”. Nearest: {'e' * 200}."
    assert Refused("unknown-character", message).message == message


def test_the_table_answers_as_shortly(cli):
    cli("init Manor --rules dicepool")
    with running_table(cli) as table:
        gm = table.console()
        for call, body in (
            ("prepare", {"move": "Roll", "args": {"name": WORD}}),
            ("requests", {"requests": [{WORD: 1}]}),
        ):
            with pytest.raises(Denied, match="xxx…") as denied:
                gm.call(call, **body)
            assert len(str(denied.value)) < 1_000


def lines_with(text):
    """For each parameter of each command, a line that gives it this text."""
    for path, command in commands():
        if isinstance(command, click.Group) or path[0] in SERVERS:
            continue
        taking = [p for p in command.params if not getattr(p, "is_flag", False) and p.expose_value]
        for long in taking:
            words = list(path)
            for param in taking:
                if param is long or param.required:
                    usual = "1" if param.type.name == "integer" else "Ada"
                    words += param.opts[:1] * isinstance(param, click.Option)
                    words.append(text if param is long else usual)
            yield words


@pytest.mark.soak
@pytest.mark.parametrize("rules", ["falkenstein", "dicepool"])
def test_no_parameter_of_any_command_comes_back_whole(tmp_path, rules):
    host, refusals = Club.ready(tmp_path, rules).host, 0
    for words in lines_with(WORD):
        ran = host.run("", *words)
        refusals += ran.code > 0
        assert ran.code == 0 or len(ran.out + ran.err) < 3_000, [word[:20] for word in words]
    assert refusals > 100
