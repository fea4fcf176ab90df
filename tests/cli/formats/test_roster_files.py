"""One small roster, as people and their programs save it. Each form gives the same sheets."""

import io
import re
import unicodedata
import zipfile

import pytest
from openpyxl.styles import Font

from cli.formats.rosters import rows_of
from ledger import Unreadable, limits
from ledger.rules.moves.roster import UNCOMPUTED
from tests.support.workbooks import edited, saved, workbook

CLEAN = 'Name,Player,Fencing,Social Graces\nZoë d’Arc,Mia,Good,\n"Holt, Bart.",Jörg,Poor,Great\n'
ROWS = [
    ["Name", "Player", "Fencing", "Social Graces"],
    ["Zoë d’Arc", "Mia", "Good", None],
    ["Holt, Bart.", "Jörg", "Poor", "Great"],
]
SHEETS = [("Zoë d’Arc", "Mia", 9, 6), ("Holt, Bart.", "Jörg", 3, 12)]


def joined(separator, start="", end=""):
    return "".join(start + separator.join(cell or "" for cell in row) + end + "\n" for row in ROWS)


TEXTS = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.rstrip(),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "semicolons": joined(";"),
    "tabs": joined("\t"),
    "sep line": "sep=~\n" + joined("~"),
    "markdown": "```\n" + joined(" | ", "| ", " |").replace("\n", "\n|---|:--|--|--|\n", 1) + "```",
    "spaces": joined(" \xa0; \u200b", " ", "\xa0"),
    "spaces round quotes": CLEAN.replace('"Holt, Bart."', ' "Holt, Bart." '),
    "empty columns": joined(";;", ";", ";;"),
    "short row": CLEAN.replace("Good,", "Good"),
    "titles": "Winter Ball, 1871, in the hall, at eight, sharp\nCharacters\n\n" + joined(";"),
    "totals": CLEAN + "Total,,12,18\n",
    "remarks": CLEAN + "Exported on 9 January\n\nAsk the GM about ranks\n",
    "headings again": CLEAN.replace('\n"', '\nName,Player,Fencing,Social Graces\n"'),
    "numbers": CLEAN.replace("Good,", '9.0,"6,00"').replace("Poor,Great", "+3,1.20E+01"),
    "case and dashes": CLEAN.replace("Good,", "GOOD,–").replace("Social G", "social_g"),
}
FILES = {name: text.encode() for name, text in TEXTS.items()} | {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
}


def attempt(cli, data):
    cli("init Ball --rules falkenstein")
    (cli.folder / "roster").write_bytes(data)
    return "character import roster"


def imported(cli, data):
    cli(attempt(cli, data))
    return [
        (s["name"], s["player"], s["traits"]["Fencing"], s["traits"]["Social Graces"])
        for s in cli("show sheets --gm")["sheets"]
    ]


def refusal(cli, data):
    return cli.fails(2, attempt(cli, data))["message"]


@pytest.mark.parametrize("form", FILES)
def test_a_text_file(cli, form):
    assert imported(cli, FILES[form]) == SHEETS


def test_a_skipped_row_is_named(cli):
    assert cli(attempt(cli, FILES["totals"]))["warnings"][0].startswith("Skipped row 4")


def test_names_that_look_like_footers_or_blanks_are_characters(cli):
    names = ["Count Orlok", "Page Turner", "Average Joe", "Nan", "Summer"]
    assert cli(attempt(cli, "\n".join(["Name,Charm", *names]).encode()))["added"] == names


def test_rows_are_numbered_as_in_a_spreadsheet(cli):
    assert "row 3, column C" in refusal(cli, b'Name,Notes,Charm\nAda,"two\nlines",9\nBo,,8\n')


def test_a_workbook_with_a_title_other_sheets_and_far_formatting(cli):
    book = workbook([["Winter Ball"], [], *ROWS[:2], ["Holt, Bart.", "Jörg", 3, 12.0]])
    book.active.merge_cells("A1:D1")
    book.active["XFD1048576"].font = Font(bold=True)
    book.create_sheet("Empty", 0)
    book.create_sheet("Read me", 0).append(["Fill in the next sheet."])
    old = book.create_sheet("Last year", 0)
    old.append(["Name", "Fencing"])
    old.append(["Nobody", "Good"])
    old.sheet_state, book.active = "hidden", 1
    assert imported(cli, saved(book)) == SHEETS


def test_a_false_dimension_loses_no_row(cli):
    data = edited(saved(workbook(ROWS)), lambda xml: xml.replace(b'"A1:D3"', b'"A1:A1"'))
    assert imported(cli, data) == SHEETS


def test_a_formula_gives_its_saved_result(cli):
    def compute(xml):
        xml = re.sub(rb"(<f>6\+3</f>)<v ?(/>|></v>)", rb"\1<v>9</v>", xml)
        return xml.replace(b'<c r="D2">', b'<c r="D2" t="str">')

    book = workbook([ROWS[0], ["Zoë d’Arc", "Mia", "=6+3", '=""'], ROWS[2]])
    assert imported(cli, edited(saved(book), compute)) == SHEETS


def test_a_formula_without_a_result_is_not_taken_for_an_empty_cell(cli):
    message = refusal(cli, saved(workbook([ROWS[0], ["Ada", "Mia", "=6+3"]])))
    assert "row 2, column C (Fencing): Its formula" in message


def test_booleans_merged_cells_and_hidden_rows(cli):
    book = workbook([["Name", "Player", "NPC"], ["Ada", "Mia", False], ["Bo"], ["Cy", None, True]])
    book.active.merge_cells("B2:B3")
    book.active.row_dimensions[4].hidden = True
    cli(attempt(cli, saved(book)))
    found = [(s["name"], s["player"] or "", s["npc"]) for s in cli("show sheets")["sheets"]]
    assert found == [("Ada", "Mia", False), ("Bo", "Mia", False), ("Cy", "", True)]


def test_two_sheets_of_names_are_ambiguous(cli):
    book = workbook(ROWS)
    book.copy_worksheet(book.active).title = "NPCs"
    assert "Sheet and NPCs" in refusal(cli, saved(book))


def ods():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    return file.getvalue()


OTHERS = {
    "old .xls": bytes.fromhex("d0cf11e0a1b11ae1") + bytes(512),
    ".ods": ods(),
    "damaged": saved(workbook(ROWS))[:2000],
    "not plain text": b"{\\rtf1 Name,Fencing}",
}


@pytest.mark.parametrize("cause", OTHERS)
def test_another_format_gets_the_way_to_save_it(cli, cause):
    message = refusal(cli, OTHERS[cause])
    assert cause in message and "Save it" in message


def test_ditto_marks_do_not_swallow_a_row(cli):
    cli("init T --rules falkenstein")
    dittos = 'Name,Fencing,Notes\nAda,Good,"\nBob,Great,"\nCy,Poor,x\n'
    assert cli.fails(2, "character import -", stdin=dittos)["message"].startswith("row 2: ")
    long_note = 'Name,Fencing,Notes\nAda,Good,"\nlate, again\n"\nCy,Poor,x\n'
    assert cli("character import -", stdin=long_note)["added"] == ["Ada", "Cy"]


def cells(data):
    return [row for _, row in rows_of(data, "roster")]


def with_cell(xml):
    """A workbook whose one cell under Fencing has this XML. openpyxl marks it as not worked out."""
    data = saved(workbook([["Name", "Fencing"], ["Ada", 1]]))
    return edited(
        data, lambda sheet: re.sub(rb'<c r="B2".*?</c>', b'<c r="B2" %s</c>' % xml, sheet)
    )


def test_a_text_formula_without_a_result_is_not_average(cli):
    data = with_cell(b't="str"><f>Ranks!A1</f>')
    assert "row 2, column B (Fencing): Its formula" in refusal(cli, data)


def test_a_librarys_zero_is_no_result_but_a_spreadsheets_is():
    data = with_cell(b"><f>1+2</f><v>0</v>")
    assert cells(data)[1] == ["Ada", UNCOMPUTED]
    computed = edited(data, lambda xml: xml.replace(b'fullCalcOnLoad="1"', b""), "xl/workbook.xml")
    assert cells(computed)[1] == ["Ada", "0"]


def test_a_merge_across_traits_holds_for_each_but_a_name_does_not_spread():
    headings = ["Name", "Player", "Fencing", "Charm", None]
    book = workbook([headings, ["Ada", "Mia", "Good"], ["Bo"], ["Cy", None, None, "Poor"]])
    book.active["F4"] = "late"
    for area in ("C2:D3", "A4:C4", "D4:E4"):
        book.active.merge_cells(area)
    assert cells(saved(book))[1:] == [
        ["Ada", "Mia", "Good", "Good", "", ""],
        ["Bo", "", "Good", "Good", "", ""],
        ["Cy", "", "", "Poor", "", "late"],
    ]


def test_excels_escapes_are_undone(cli):
    rows = [[*ROWS[0][:3], "Social_x000D_\nGraces"], ["Zoë_x000D_\nd’Arc_x000D_", *ROWS[1][1:]]]
    assert imported(cli, saved(workbook([*rows, ROWS[2]]))) == SHEETS
    assert cells(saved(workbook([["Name"], ["_xD83C__xDF19_Luna"]])))[1] == ["🌙Luna"]


def test_a_strict_workbook(cli):
    def strict(xml):
        usual = rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/"
        xml = re.sub(usual, rb"purl.oclc.org/ooxml/\1/", xml)
        return xml.replace(b"<workbook ", b'<workbook conformance="strict" ')

    data = saved(workbook(ROWS))
    for part in zipfile.ZipFile(io.BytesIO(data)).namelist():
        data = edited(data, strict, part)
    assert imported(cli, data) == SHEETS


@pytest.mark.parametrize("start", ["", "sep=,\n"])
@pytest.mark.parametrize("end", ["", "\n", "\r\n,\r\n,\r\n"])
def test_a_roster_may_end_on_the_last_row_and_no_later(start, end):
    def ending_on(row):
        return (start + "Name,Charm" + "\n" * (row - 1) + "Ada,Good" + end).encode()

    last = limits.ROSTER_ROWS
    assert rows_of(ending_on(last), "roster")[-1] == (last, ["Ada", "Good"])
    with pytest.raises(Unreadable, match="may reach to row"):
        rows_of(ending_on(last + 1), "roster")
