"""Letters as files, and the question before a ruling is told."""

import os
from pathlib import Path

import click
import pytest

from cli import playing

SCRIPT = """
character add "../ Zoë <b>"
character add Rupert
session open
session close
note Zoë "<script>x</script> \x1b[2J"
narrate "Snow falls."
"""


@pytest.fixture
def gm(cli):
    cli("init Manor --rules dicepool")
    cli("run -", stdin=SCRIPT)
    return cli


@pytest.mark.parametrize(
    ("form", "suffix", "shown"), [("text", "txt", "<script>x"), ("html", "html", "&lt;script&gt;x")]
)
def test_each_player_gets_a_private_file_in_which_text_stays_text(gm, form, suffix, shown):
    files = [one["file"] for one in gm("letter --all --out post --format", form)["letters"]]
    names = [f"letter-1-zoe-b-1.{suffix}", f"letter-1-rupert-2.{suffix}"]
    assert [*map(Path, files)] == [Path("post", name) for name in names]
    hers, his = ((gm.folder / file).read_text("utf-8") for file in files)
    assert shown in hers and "\x1b" not in hers and shown not in his
    assert "Snow falls." in hers and "Snow falls." in his
    if os.name == "posix":
        modes = [(gm.folder / path).stat().st_mode & 0o777 for path in ("post", *files)]
        assert modes == [0o700, 0o600, 0o600]


def test_a_mistyped_name_writes_no_letter(gm):
    assert gm.fails(3, "letter Rupert Nobody --out post")["code"] == "unknown-character"
    assert gm.fails(2, "letter --out post")["code"] == "usage"
    assert not (gm.folder / "post").exists()


@pytest.mark.parametrize("agrees", [False, True])
def test_a_terminal_asks_before_a_ruling_gives_its_cause_away(gm, monkeypatch, agrees):
    gm("run -", stdin="roll Rupert --dice 2 --private\nrule last Forced.")
    monkeypatch.setattr(playing, "at_terminal", lambda: True)
    monkeypatch.setattr(click, "confirm", lambda question: agrees)
    ran = gm.run("tell last Zoë")
    assert "names Rupert" in ran.err and ran.code == (0 if agrees else 3)
    assert len(gm("log --type told")["entries"]) == agrees


@pytest.mark.parametrize(
    ("view", "has_note"), [("", False), ("--as Rupert", False), ("--gm", True)]
)
def test_a_report_has_the_narration_and_only_its_viewers_notes(gm, view, has_note):
    gm('note Zoë "A dog follows you."')
    gm(f"report page.html {view}")
    page = (gm.folder / "page.html").read_text("utf-8")
    assert "The GM narrates: “Snow falls.”" in page
    assert ("A dog follows you." in page) == has_note
