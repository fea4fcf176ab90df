import csv
import io
import os
import re
import select
import subprocess

import pytest

from tests.support import FAIRDEAL
from tests.support.scripted import entry_for, scripted

HOSTILE = "<b>[red]*x*_y_[/red]</script>`z`|~~@all &amp; [a](http://b) ![c](d)"


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    return scripted(tmp_path_factory.mktemp("night"), "night")


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    return scripted(tmp_path_factory.mktemp("evening"), "evening")


def rows(cli, options=""):
    text = cli.text(f"log --format csv {options}")
    assert text.startswith("\ufeff") and text.endswith("\r\n")
    return list(csv.DictReader(io.StringIO(text[1:], newline="")))


def test_the_csv_has_the_purpose_traits_each_modifier_and_each_die(evening):
    found = rows(evening)
    assert [int(row["entry"]) for row in found] == list(range(14))
    seq = entry_for(evening, "stop the runaway wagon")
    row, fields = found[seq], evening("log")["entries"][seq]["fields"]
    assert (row["name"], row["traits"], row["grade"]) == ("Konrad Süß", "Dexterity + Ride", "cut")
    assert row["parts"] == "Dexterity +4, Ride +3, harm to Health -1, harm to Psyche -1"
    assert (row["modifiers"], row["pool"]) == ("-2", "5")
    assert [int(die) for die in row["dice"].split()] == fields["dice"]


def test_the_csv_has_cards_and_difficulties_only_for_those_who_may_know(night):
    seq = entry_for(night, "cut the bell rope")
    columns = ("cards", "total", "difficulty", "outcome", "hidden")
    assert [rows(night)[seq][c] for c in columns] == ["?", "4", "", "fumble", "yes"]
    assert [rows(night, "--gm")[seq][c] for c in columns] == ["AS", "4", "10", "fumble", ""]


def test_a_void_shows_in_every_format(cli):
    cli("init T --rules falkenstein")
    cli("character add Ada Charm=Poor")
    seq = cli("challenge Ada Charm --difficulty 3 --reported BJ")["entry"]
    void = cli("void last --reason oops")["entry"]
    original, voiding = rows(cli)[seq], rows(cli)[void]
    assert (original["total"], original["voided"]) == ("-7", str(void))
    assert (voiding["about"], voiding["reason"]) == (str(seq), "oops")
    assert re.search(rf"~~Ada .*~~ Voided at #{void}", cli.text("log --format markdown"))
    assert f"[voided at #{void}]" in cli.text("replay")


@pytest.fixture
def dice(cli):
    cli("init --rules dicepool", f"{HOSTILE} #")
    cli("character add Ada")
    return cli


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t=", "\r=", " =", "a;=", 'a;"@'])
def test_no_cell_is_a_formula(dice, start):
    dice("character add =1+1")
    dice("roll =1+1 --dice 1", f"--purpose={start}SUM(A1)")
    text = dice.text("log --format csv")
    for separator in ",;":
        cells = [c for row in csv.reader(io.StringIO(text), delimiter=separator) for c in row]
        assert not [cell for cell in cells if re.match(r"[\t\r]| *[=+\-@]", cell)]
    assert rows(dice)[2]["name"] == "'=1+1"


def test_markup_stays_text_in_markdown(dice):
    dice("roll Ada --dice 1 --purpose", HOSTILE)
    lines = [line for line in dice.text("log --format markdown").splitlines() if "red" in line]
    assert len(lines) == 3 and lines[0].endswith("&#35;")
    for line in lines:
        told = re.sub(r"^- \*\*#\d+\*\*|\*\(\w+\)\*$|\\.|&(?:lt|gt|amp|#\d+);", "", line)
        assert not set(told) & set("<>[]*_`|~@&") and "://" not in told


@pytest.mark.parametrize(
    "line",
    ["log", "log --format csv", "log --format markdown", "replay", "explain last -v", "luck"],
)
def test_escapes_and_markup_stay_text_in_a_terminal(dice, line):
    name = "[bold]Eve[/bold]"
    dice("character add", name)
    dice("roll --dice 1 --purpose", "a\x1b[2Jb\x9b\u202ec\nd", name)
    text = dice.text(line)
    assert not set(text) & set("\x1b\x9b\u202e")
    assert name in text.replace("\\", "")


def test_the_story_is_short_where_all_is_sealed(night):
    story = night.text("log --format markdown")
    assert "## Session 1" in story and "(“force the gate”): 12 against 12, a push." in story
    assert story.count("is dealt") == 1 and "Odile Varga" in story
    assert night.text("log --format markdown --gm").count("is dealt") == 25


def test_an_unknown_type_lists_the_types(evening):
    error = evening.fails(2, "log --type dice.roled")
    assert error["code"] == "unknown-type" and "dice.rolled" in error["message"]
    assert evening.text("log --type check") == "No entry matches.\n"


@pytest.mark.parametrize("script", ["three-nights", "long-evening"])
def test_the_changes_of_a_replay_add_up_to_the_state(tmp_path, script):
    cli = scripted(tmp_path, script)
    replay = cli("replay --gm")
    table = {"hand": {}, "pool": {}}
    waiting = 0
    for entry in replay["entries"]:
        for change in entry["changes"]:
            if change["what"] == "pending":
                waiting += (change["after"] is not None) - (change["before"] is not None)
            else:
                assert table[change["what"]].get(change["name"]) == change["before"]
                table[change["what"]][change["name"]] = change["after"]
    for what, places in table.items():
        assert {n: v for n, v in places.items() if v is not None} == replay[f"{what}s"]
    assert waiting == len(replay["pending"]) == len(cli("show pending --gm")["pending"])
    middle = cli("replay --gm --from 20 --to 40")
    assert middle["entries"] == replay["entries"][20:41]
    assert middle["hands"] == cli("show hands --gm --at 40")["hands"]


def test_a_replay_tells_what_changed_and_ends_with_the_table(night, evening):
    text = evening.text("replay --from 11 --to 11")
    assert "Ignaz Hölzl: willpower 2 → 1" in text and re.search("Ignaz Hölzl +1 of 2", text)
    seq = entry_for(night, "lift the dispatch", "opened")
    text = night.text(f"replay --from {seq} --to {seq} --as Rupert")
    assert "Zoë d’Arc's hand: four cards → three cards" in text
    assert f"#{seq} waits for Captain Rupert Thorne" in text
    assert evening.fails(2, "replay --from 5 --to 4")["code"] == "usage"
    assert evening.fails(2, "replay --step")["code"] == "usage"


def test_stepping_by_lines(evening):
    orders = "back\n\nn\nb\n#11\nlast\nnext\nwhat\nfirst\nexplain\nq\nn\n"
    text = evening.text("replay --step --from 7", stdin=orders)
    assert re.findall(r"^#(\d+) ", text, re.MULTILINE) == ["7", "8", "9", "8", "11", "13", "7", "7"]
    assert text.count("The replay runs from #7 to #13.") == 2
    assert "q quit" in text and "How it works out" in text


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_stepping_by_keys(evening):
    import termios

    ours, theirs = os.openpty()
    command = [*FAIRDEAL, "replay", "--step", "--from", "7"]
    process = subprocess.Popen(
        command, stdin=theirs, stdout=theirs, cwd=evening.folder, start_new_session=True
    )

    def screen_after(keys):
        # Keys that come before the terminal is raw would be dropped.
        while keys and termios.tcgetattr(theirs)[3] & termios.ICANON:
            assert process.poll() is None
            select.select([], [], [], 0.01)
        os.write(ours, keys)
        shown = b""
        while b"q quit" not in shown:
            assert select.select([ours], [], [], 60)[0]
            shown += os.read(ours, 4096)
        return re.search(r"\n#(\d+) ", shown.decode())[1]

    try:
        seen = [screen_after(keys) for keys in (b"", b"\x1b[C", b" ", b"\x1b[D", b"12\r", b"f")]
        assert seen == ["7", "8", "9", "8", "12", "7"]
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
