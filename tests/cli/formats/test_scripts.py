"""`run`: a file of commands as one transaction."""

import shutil

import pytest

from cli.formats.scripts import split_words
from tests.support import FIXTURES


@pytest.fixture
def table(cli):
    cli("init Evening --rules dicepool")
    cli("character import", FIXTURES / "party.csv")
    return cli


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("draw O'Rourke d'Arc", ["draw", "O'Rourke", "d'Arc"]),
        ("rule #12 ok#", ["rule", "#12", "ok#"]),
        (r'x C:\new\a.txt "$HOME\"', ["x", r"C:\new\a.txt", "$HOME\\"]),
        ('x "" a"b c"=d', ["x", "", "ab c=d"]),
        ("x “a b” „c d“\xa0”e f”\tg", ["x", "a b", "c d", "e f", "g"]),
        ('x "a “b” c" “d "e f" g”', ["x", "a “b” c", 'd "e f" g']),
        ('x "half curled”', ["x", "half curled"]),
        ('x –modifier –1 —blind "–a" –', ["x", "--modifier", "-1", "--blind", "–a", "–"]),
    ],
)
def test_only_double_quotes_group_words(line, words):
    assert split_words(line) == words


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(table, encoding, end):
    text = (
        "  # Süß's night\nSession open\n\nfairdeal roll “Konrad Süß” Reiten --purpose “über’s Eis”"
    )
    (table.folder / "s.txt").write_bytes(text.replace("\n", end).encode(encoding))
    _, roll = table("run s.txt")["results"]
    assert (roll["name"], roll["purpose"]) == ("Konrad Süß", "über’s Eis")


@pytest.mark.parametrize(
    ("line", "exit_code", "code"),
    [
        ("roll Nobody Perception", 3, "unknown-character"),
        ("session open", 3, "session-open"),
        ('roll Agathe --purpose "open', 2, "usage"),
        ("roll Agathe --dise 3", 2, "usage"),
        ("roll Agathe --dice many", 2, "usage"),
        ("rol Agathe", 2, "usage"),
        ("session", 2, "usage"),
        ("fairdeal", 2, "usage"),
        ("roll --help", 2, "usage"),
        ("run -", 2, "usage"),
        ("export out.jsonl", 2, "usage"),
        ("roll Agathe --dice 1 --ledger other", 2, "usage"),
        ("character import missing.csv", 2, "not-found"),
        ("show pools --at soon", 2, "bad-entry"),
        ("show pools --at 999", 3, "unknown-entry"),
    ],
)
def test_an_error_names_its_line_and_nothing_is_logged(table, line, exit_code, code):
    before = table("receipt")["receipt"]
    script = f"session open\n# A comment.\n\nroll Agathe --dice 2\n{line}\nsession close\n"
    error = table.fails(exit_code, "run -", stdin=script)
    assert error["code"] == code and error["message"].startswith("line 5: ")
    assert table.run("run -", stdin=script).out == ""
    assert table("receipt")["receipt"] == before


def test_no_line_inherits_an_option_from_an_earlier_one(table):
    lines = ["--dice 2 --purpose a", "--purpose=b --dice 3", "--dice 4", "Perception", "Research"]
    script = "session open\n" + "".join(f"roll Agathe {line}\n" for line in lines)
    rolls = table("run -", stdin=script)["results"][1:]
    found = [(roll["pool"], roll["purpose"] or "") for roll in rolls]
    assert found == [(2, "a"), (3, "b"), (4, ""), (3, ""), (4, "")]


SHOWS = "show pools\nsession open\nharm Ignaz --health 2\nshow pools\nshow pools --at #4\n"


def test_show_gives_the_state_at_its_line(table):
    results = table("run -", stdin=SHOWS + "harm Ignaz --health 1")["results"]
    assert [r["pools"]["Ignaz Hölzl"]["health"] for r in results if "pools" in r] == [0, 2, 0]


def test_show_of_the_other_game_does_not_fail_after_the_commit(table):
    assert table("run -", stdin="session open\nshow hands\nshow decks")["results"][1]["hands"] == {}


def test_once_returns_the_first_results(table):
    script = SHOWS + "roll Agathe --dice 30\n"
    first = table("run - --once night", stdin=script)
    latest = table("harm Ignaz --health 1")["receipt"]
    assert table("run - --once night", stdin=script) == first
    assert table("receipt")["receipt"] == latest


def test_a_line_may_have_a_token_of_its_own(table):
    table("session open")
    first = table("roll Agathe --dice 30 --once a")
    script = "harm Ignaz --health 1\nroll Agathe --dice 30 --once a\nharm Ignaz --health 2"
    whole = table("run -", stdin=script)
    assert whole["results"][1]["dice"] == first["dice"]
    assert (whole["entry"], whole["receipt"]) == (first["entry"] + 2, table("receipt")["receipt"])


def test_a_script_imports_the_roster_beside_it(cli, tmp_path):
    shutil.copy(FIXTURES / "roster.csv", tmp_path)
    (tmp_path / "start.txt").write_text("character import roster.csv\nsession open\ndeal\n")
    cli("init Ball --rules falkenstein")
    results = cli("run", tmp_path / "start.txt")["results"]
    assert (len(results), len(results[0]["added"]), results[0]["skipped"]) == (3, 25, ["Notes"])


def test_an_empty_script_logs_nothing(table):
    before = table("receipt")["receipt"]
    assert table("run -", stdin="# Later.\n") == {"results": [], "entry": None, "receipt": before}


def test_a_receipt_in_a_script_is_that_of_its_line(cli):
    first = cli("init T --rules dicepool")["receipt"]
    script = "receipt\nsession open\nreceipt\ncut otter"
    before, opened, after, cut = cli("run -", stdin=script)["results"]
    assert (before["receipt"], after["receipt"]) == (first, opened["receipt"])
    assert cli.text("run -", stdin="receipt") == f"Receipt: {cut['receipt']}\n"


@pytest.mark.parametrize(
    ("ending", "cause"), [("# careful", "line of its own"), ("--purpose «la porte»", "Write")]
)
def test_a_habit_from_elsewhere_is_named_unless_it_is_quoted(table, ending, cause):
    assert cause in table.fails(2, "run -", stdin=f"roll Agathe Perception {ending}")["message"]
    [rolled] = table("run -", stdin=f'roll Agathe Perception --purpose "a {ending}"')["results"]
    assert rolled["purpose"] == f"a {ending}"
