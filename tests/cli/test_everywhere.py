"""What holds for every command: options, variables, errors, names, cards and consoles."""

import json
import os
import subprocess
import unicodedata
from contextlib import suppress

import pytest

from tests.support import FAIRDEAL, Cli

SCRIPT = """
character add "Zoë d’Arc" Fencing=Great
character add "Captain Rupert Thorne" Fencing=Poor
character add "Rupert Weiß"
session open
"""
QUEEN = "challenge Zoë Charm --difficulty 9 --reported QH --gm"


@pytest.fixture
def table(cli):
    cli("init Ball --rules falkenstein")
    cli("run -", stdin=SCRIPT)
    return cli


def fencing(result):
    return [sheet["traits"]["Fencing"] for sheet in result["sheets"]]


def process(cli, line, stdout=subprocess.PIPE, **variables):
    env = {**os.environ, "FAIRDEAL_KEY": str(cli.key), "NO_COLOR": "", "TERM": "xterm", **variables}
    return subprocess.run(
        [*FAIRDEAL, *line.split()],
        cwd=cli.folder,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.PIPE,
    )


@pytest.mark.parametrize("form", ["{} show sheets", "show {} sheets", "show sheets {}"])
def test_options_work_before_between_and_after(table, form):
    table.ledger.rename(table.folder / "moved")
    out = table.text(form.format("--ledger moved --json --as Zoë"))
    assert fencing(json.loads(out)) == [12, None, None] and out.count("\n") == 1


def test_variables_set_the_defaults_and_options_beat_them(table, monkeypatch):
    table("--ledger other init Evening --rules dicepool")
    monkeypatch.setenv("FAIRDEAL_LEDGER", "other")
    assert table("show sheets")["sheets"] == []
    assert fencing(table("--ledger campaign.ledger show sheets")) == [None] * 3
    monkeypatch.setenv("FAIRDEAL_GM", "1")
    assert fencing(table("--ledger campaign.ledger show sheets")) == [12, 3, 6]
    assert fencing(table("--ledger campaign.ledger show sheets --as Thorne")) == [None, 3, None]


def test_the_public_view_needs_no_key_and_says_how_to_see_more(table):
    table("export log.jsonl")
    for source in ("campaign.ledger", "log.jsonl"):
        assert "--gm" in table.text(f"show sheets --ledger {source} --key missing")
        error = table.fails(2, f"show sheets --gm --ledger {source} --key missing")
        assert error["code"] == "no-key"
    assert table.fails(2, "session close --ledger log.jsonl")["code"] == "read-only"


@pytest.mark.parametrize(
    ("line", "exit_code", "code"),
    [
        ("", 2, "usage"),
        ("chalenge", 2, "usage"),
        ("show", 2, "usage"),
        ("--colour show hands", 2, "usage"),
        ("draw", 2, "usage"),
        ("draw Zoë --gm --as Zoë", 2, "usage"),
        ("character add Ada Fencing", 2, "usage"),
        ("draw Zoë --ledger missing", 2, "no-ledger"),
        ("challenge Zoë Charm --difficulty 9 --reported QX", 2, "bad-card"),
        ("void twelve --reason x", 2, "bad-entry"),
        ("draw Zoë --as Nobody", 3, "unknown-character"),
        ("draw Rupert", 3, "ambiguous-name"),
        ("roll Zoë --dice 3", 3, "wrong-game"),
    ],
    ids=ascii,
)
def test_a_failure_has_its_exit_code_and_writes_nothing(table, line, exit_code, code):
    before = table("receipt")["receipt"]
    assert table.fails(exit_code, line)["code"] == code
    ran = table.run(line)
    assert (ran.code, ran.out, bool(ran.err)) == (exit_code, "", True)
    assert table("receipt")["receipt"] == before


def test_a_failed_verification_exits_with_1(table):
    assert table.run("verify --receipt", "3-" + "0" * 32).code == 1


def test_names_match_however_they_are_typed(table):
    meant = {
        "Zoë d’Arc": ["zoe", "ZOE D'ARC", " zoë  d`arc", unicodedata.normalize("NFD", "Zoë d’Arc")],
        "Rupert Weiß": ["rupert weiss", "WEISS"],
        "Captain Rupert Thorne": ["Rupert Thorne", "captain"],
    }
    for name, spellings in meant.items():
        assert {table("draw", typed)["name"] for typed in spellings} == {name}


def test_cards_and_entries_have_several_spellings(table):
    spelt = {
        6 + 12: ["QH", "qh", "Q♥", "Q♥\ufe0f", "queen of hearts"],
        6 + 1: ["10S", "TS", "ten of spades"],
        6 + 20: ["RJ", "red joker"],
    }
    for total, cards in spelt.items():
        results = [table("challenge Zoë Charm --difficulty 9 --gm --reported", c) for c in cards]
        assert {result["total"] for result in results} == {total}
    entry = results[-1]["entry"]
    assert {table("rule", e, "So.")["about"] for e in (entry, f"#{entry}", "last")} == {entry}


def test_once_returns_the_first_result(table):
    first = table("draw Zoë --once a")
    table("draw Zoë --once b")
    assert table("draw Zoë --once a") == first


def test_a_text_cannot_steer_the_terminal(table):
    out = table.text("draw Zoë --purpose", "\x1b[2J\u202eone\n#99 two")
    assert "\\x1b[2J\\u202eone\\n#99 two" in out


def on_a_terminal(cli, line, **variables):
    ours, theirs = os.openpty()
    assert process(cli, line, theirs, **variables).returncode == 0
    os.close(theirs)
    shown = b""
    with suppress(OSError), open(ours, "rb", buffering=0) as terminal:
        while more := terminal.read(4096):
            shown += more
    return shown


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="there are no pseudo-terminals")
def test_colour_is_only_for_a_terminal_without_no_color(table):
    assert b"\x1b[" in on_a_terminal(table, QUEEN)
    for plain in (on_a_terminal(table, QUEEN, NO_COLOR="1"), process(table, QUEEN).stdout):
        assert b"Charm" in plain and b"\x1b" not in plain


def test_a_closed_pipe_is_quiet_and_the_entry_stays(table):
    reader, writer = os.pipe()
    os.close(reader)
    done = process(table, "draw Zoe --once a", writer)
    os.close(writer)
    assert done.returncode != 0 and b"Traceback" not in done.stderr
    assert "Already done" in table.text("draw Zoe --once a")


@pytest.mark.parametrize(("encoding", "name"), [("ascii", "Zoe d'Arc"), ("cp1252", "Zoë d’Arc")])
def test_a_console_that_is_not_utf8(table, encoding, name):
    def printed(line, code=0):
        done = process(table, line, PYTHONIOENCODING=encoding)
        assert done.returncode == code
        return (done.stdout + done.stderr).decode(encoding, "replace")

    told = printed(QUEEN)
    assert name in told and "QH" in told
    assert name in printed("draw Zoey", 3)
    assert json.loads(printed("draw Zoe --json"))["name"] == "Zoë d’Arc"
    assert "Example" in printed("challenge --help")


def test_a_key_with_a_passphrase(cli, monkeypatch):
    monkeypatch.setenv("FAIRDEAL_PASSPHRASE", "öffne dich")
    cli("init Ball --rules falkenstein")
    cli("character add Ada")
    assert b"OPENSSH PRIVATE KEY" in cli.key.read_bytes()
    monkeypatch.setenv("FAIRDEAL_PASSPHRASE", "sesame")
    assert cli.fails(2, "session open")["code"] == "wrong-passphrase"
    monkeypatch.delenv("FAIRDEAL_PASSPHRASE")
    assert cli.fails(2, "session open")["code"] == "passphrase-needed"
    assert fencing(cli("show sheets")) == [None]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_key_that_went_through_an_editor(table, encoding):
    table.key.write_bytes(table.key.read_text().replace("\n", " \r\n").encode(encoding))
    assert fencing(table("show sheets --gm")) == [12, 3, 6]


def test_init_overwrites_nothing(table):
    (table.folder / "notes.txt").write_text("Mine.")
    before = {path: path.read_bytes() for path in table.folder.iterdir()}
    for options in ("", "--ledger notes.txt", "--ledger key.pem", "--key new.pem"):
        assert table.fails(2, f"init Again --rules dicepool {options}")["code"] == "would-overwrite"
    assert table.fails(2, "init A --rules dicepool --ledger x --key notes.txt")["code"] == "bad-key"
    assert {path: path.read_bytes() for path in table.folder.iterdir()} == before


@pytest.mark.parametrize("words", ["''", "Ball --option hand-size=0", "Ball --option colour=red"])
def test_a_refused_init_makes_no_key(cli, words):
    assert cli.run(f"init --rules falkenstein {words}").code in (2, 3)
    assert list(cli.folder.iterdir()) == []


def test_init_makes_a_private_key_in_the_configuration_folder(tmp_path):
    cli, home = Cli(tmp_path / "gm"), tmp_path / "home"
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "APPDATA"), str(home))
    assert process(cli, "init Ball --rules dicepool", FAIRDEAL_KEY="", **homes).returncode == 0
    (key,) = home.rglob("key.pem")
    assert os.name == "nt" or key.stat().st_mode & 0o077 == 0
    assert [path.name for path in cli.folder.iterdir()] == ["campaign.ledger"]


def test_init_acts_once_for_a_token(cli):
    first = cli("init Ball --rules dicepool --once t")
    cli("session open")
    assert cli("init Ball --rules dicepool --once t") == first
    assert cli.fails(2, "init Ball --rules dicepool --once u")["code"] == "would-overwrite"


def test_a_used_token_is_marked_and_an_empty_one_is_refused(cli):
    cli("init T --rules dicepool")
    first, again = (cli.run("character add Ada --npc --once k --json") for _ in "12")
    assert again.out == first.out
    assert ["Already done" in ran.err for ran in (first, again)] == [False, True]
    for line in ("roll Ada --dice 2", "run -", "init U --rules dicepool --ledger other"):
        assert cli.fails(2, line, "--once", "", stdin="session open")["code"] == "usage"
    assert cli("verify")["entries"] == 2


def test_an_export_can_come_down_a_pipe(cli):
    receipt = cli("init T --rules dicepool")["receipt"]
    export = cli.text("export -")
    assert cli("verify -", stdin=export)["receipt"] == receipt
    assert cli("import - --ledger copy.ledger", stdin=export)["receipt"] == receipt
    assert cli.fails(1, "verify -", stdin=export.splitlines()[0])["code"] == "ends-early"


def test_verify_says_when_gm_opened_nothing(cli):
    host = cli("init T --rules falkenstein")["host"]
    cli("run -", stdin="character add Ada\nchallenge Ada Charm --difficulty 5 --stand")
    cli("key new --key other.pem")
    ours, theirs = cli.run("verify --gm --json"), cli.run("verify --gm --json --key other.pem")
    assert [json.loads(ran.out)["reader"] for ran in (ours, theirs)] == ["host", None]
    assert (ours.err, json.loads(ours.out)["host"]) == ("", host)
    assert "This key has no seat, so --gm opened nothing" in theirs.err
