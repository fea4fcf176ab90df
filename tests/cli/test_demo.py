import io
import re
import shlex

from cli.main import run


def test_the_demo_plays_proves_and_catches_a_forgery(cli, monkeypatch):
    monkeypatch.setenv("FAIRDEAL_GM", "1")
    printed = cli.text("demo")
    hidden, proven = re.findall(r"^Zoë d’Arc {2,}(.*)", printed, re.MULTILINE)
    assert hidden.split() == ["??"] * 4
    assert "?" not in proven
    assert "Confirmed: one cut draw of Zoë d’Arc" in printed
    assert "Claims: 2 proven, 2 sealed, 0 false." in printed
    assert re.search(r"FAILED.*\n +#5 wrong-dice", printed)
    assert [path.name for path in cli.folder.iterdir()] == ["fairdeal-demo"]


def test_what_it_suggests_works(cli, monkeypatch):
    lines = cli.text("demo tour").partition("  cd tour\n")[2].splitlines()
    monkeypatch.chdir(cli.folder / "tour")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"q\n")))
    assert [run(shlex.split(line)[1:]) for line in lines] == [0] * 5


def test_each_demo_has_fresh_chance_and_overwrites_nothing(cli):
    first, second = cli("demo"), cli("demo")
    hands = [cli("show hands --at 9 --ledger", demo["falkenstein"]) for demo in (first, second)]
    assert hands[0] != hands[1]
    assert cli.fails(2, "demo", first["folder"])["code"] == "would-overwrite"
