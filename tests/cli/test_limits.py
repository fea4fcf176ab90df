"""Up to a limit things work. Past it comes a refusal, within a cap on memory and processor time."""

import json
import re
import subprocess

import pytest

from ledger import limits
from tests.support import FAIRDEAL, ROOT
from tests.support.workbooks import edited, saved, workbook

try:
    import resource
except ImportError:
    resource = None

MEMORY, SECONDS = 768 * 2**20, 20
BOOK = saved(workbook([["Name", "Stealth"], ["Ada", 2]]))


def _cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


def capped(cli, *words):
    done = subprocess.run(
        [*FAIRDEAL, "--key", cli.key, "--json", *words],
        cwd=cli.folder,
        capture_output=True,
        preexec_fn=_cap if resource else None,
        timeout=600,
    )
    assert done.returncode in range(4) and b"Traceback" not in done.stderr
    return done.returncode, json.loads(done.stdout)


@pytest.fixture
def table(cli):
    cli("init Evening --rules dicepool")
    cli("run -", stdin="character add Agathe Stealth=2\nsession open")
    return cli


def test_the_page_states_every_limit():
    page = (ROOT / "docs" / "limits.md").read_text("utf-8")
    stated = {
        name: int(number.replace(",", "")) * {"": 1, "KiB": 2**10, "MiB": 2**20}[unit]
        for name, number, unit in re.findall(r"^\| `(\w+)` \| ([\d,]+) ?(\w*) \|", page, re.M)
    }
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}


def in_sheet(xml, before=b"</sheetData>"):
    return edited(BOOK, lambda sheet: sheet.replace(before, xml + before))


def far_cell(place, row):
    return in_sheet(b'<row r="%d"><c r="%s"><v>1</v></c></row>' % (row, place))


def entities():
    levels = b"".join(b'<!ENTITY e%d "%s">' % (n + 1, b"&e%d;" % n * 10) for n in range(10))
    doctype = b'<!DOCTYPE worksheet [<!ENTITY e0 "ha">%s]>' % levels
    return edited(BOOK, lambda xml: doctype + xml.replace(b"<v>2</v>", b"<v>&e10;</v>"))


def one_text_in_many_cells():
    data = saved(workbook([["Name"], *[["Ada"]] * 5000]))
    merged = edited(data, lambda xml: xml.replace(b"Ada", b"-" * 2**20, 1))
    area = b'</sheetData><mergeCells><mergeCell ref="A2:A5001"/></mergeCells>'
    return edited(merged, lambda xml: xml.replace(b"</sheetData>", area))


def styles():
    many = b"<xf/>" * (limits.XLSX_ELEMENTS // 2) + b"</cellXfs>"
    return edited(BOOK, lambda xml: xml.replace(b"</cellXfs>", many), "xl/styles.xml")


def names(count):
    return b"Name\n" + b"".join(b"Guest %d\n" % n for n in range(count))


def traits(count):
    return b"Name" + b"".join(b",skill:T%d" % n for n in range(count)) + b"\nAda" + b",1" * count


ROSTERS = {
    "bytes": (lambda: b"x" * (limits.ROSTER_BYTES + 1), "too-large"),
    "rows": (lambda: b"Name" + b"\n" * 8_000_000 + b"Ada", "too-large"),
    "columns": (lambda: b"Name" + b",x" * 4_000_000, "too-large"),
    "cell": (lambda: b"Name\n" + b"x" * 8_000_000, "bad-roster"),
    "characters": (lambda: names(limits.CHARACTERS + 1), "too-many"),
    "traits": (lambda: traits(limits.TRAITS + 1), "too-many"),
    "zip bomb": (lambda: in_sheet(b" " * limits.XLSX_BYTES), "too-large"),
    "far row": (lambda: far_cell(b"A999999999", 999_999_999), "too-large"),
    "far column": (lambda: far_cell(b"XFD3", 3), "too-large"),
    "elements": (lambda: in_sheet(b"<row/>" * limits.XLSX_ELEMENTS), "too-large"),
    "nesting": (lambda: in_sheet(b"<a>" * 100_000 + b"</a>" * 100_000), "too-large"),
    "styles": (styles, "too-large"),
    "one long text": (one_text_in_many_cells, "too-large"),
    "entities": (entities, "bad-roster"),
}
SCRIPTS = {
    "script bytes": (lambda: b"#" * (limits.SCRIPT_BYTES + 1), "too-large"),
    "script lines": (lambda: b"\n" * limits.SCRIPT_BYTES, "too-large"),
    "script line": (lambda: b"cut " + b'"a" ' * limits.SCRIPT_LINE, "too-long"),
    "dice": (lambda: b"roll Agathe --dice 1000000000", "out-of-range"),
    "modifier": (lambda: b"roll Agathe Stealth --modifier " + b"9" * 4000, "out-of-range"),
    "text": (lambda: b"roll Agathe Stealth --purpose " + b"x" * (limits.TEXT + 1), "too-long"),
    "name": (lambda: b"character add " + b"x" * (limits.NAME + 1), "bad-name"),
}


@pytest.mark.parametrize("case", [*ROSTERS, *SCRIPTS])
def test_past_a_limit_comes_a_refusal(table, case):
    make, code = (ROSTERS | SCRIPTS)[case]
    (file := table.folder / "input").write_bytes(make())
    before = table("receipt")["receipt"]
    command = ["character", "import"] if case in ROSTERS else ["run"]
    exit_code, result = capped(table, *command, "input")
    file.unlink()
    assert exit_code in (2, 3) and result["error"]["code"] == code
    assert table("receipt")["receipt"] == before


@pytest.mark.parametrize(
    ("value", "code"),
    [
        (b'"%s"' % (b"x" * limits.LINE_BYTES), "too-long"),
        (b"[" * 10**5 + b"]" * 10**5, "malformed"),
    ],
    ids=["line size", "nesting"],
)
def test_an_export_past_a_limit_fails_at_that_entry(table, value, code):
    table("export log.jsonl")
    first, second, *rest = (table.folder / "log.jsonl").read_bytes().splitlines(keepends=True)
    second = second.replace(b'"Agathe"', value)
    (table.folder / "log.jsonl").write_bytes(b"".join([first, second, *rest]))
    exit_code, result = capped(table, "verify", "log.jsonl")
    assert (exit_code, result["problems"][0]["entry"], result["problems"][0]["code"]) == (
        1,
        1,
        code,
    )


def test_a_vast_merged_title_and_dimension_cost_nothing(table):
    area = b'</sheetData><mergeCells><mergeCell ref="C1:XFD1048576"/></mergeCells>'
    data = edited(
        BOOK, lambda xml: xml.replace(b"</sheetData>", area).replace(b"A1:B2", b"A1:XFD1048576")
    )
    (table.folder / "input").write_bytes(data)
    assert capped(table, "character", "import", "input")[1]["added"] == ["Ada"]


def test_the_most_dice_and_the_longest_texts_work(table):
    name, purpose = "é" * limits.NAME, "é" * limits.TEXT
    table("character add", name)
    roll = table("roll", name, "--dice", limits.DICE, "--purpose", purpose)
    assert (len(roll["dice"]), roll["purpose"]) == (limits.DICE, purpose)
    assert table("verify")["ok"]


@pytest.mark.soak
def test_500_characters_get_their_hands(cli):
    cli("init Ball --rules falkenstein")
    assert len(cli("character import -", stdin=names(500).decode())["added"]) == 500
    hands = cli("run -", stdin="session open\ndeal\nshow hands")["results"][2]["hands"]
    assert [len(hand) for hand in hands.values()] == [4] * 500


def test_a_script_is_read_and_numbered_past_line_200_000(table):
    script = ("# A remark.\n" * 999 + "roll Agathe Stealth\n") * 200
    assert len(table("run -", stdin=script)["results"]) == 200
    error = table.fails(3, "run -", stdin=script + "roll Nobody Stealth")
    assert error["message"].startswith("line 200001: ")
