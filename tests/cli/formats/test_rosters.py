"""What a roster means: its columns, its faults, and importing it again."""

import json

import pytest

from tests.support import FIXTURES, Cli
from tests.support.club import Club


def start(cli, rules="falkenstein"):
    cli("init Ball --rules", rules)
    return cli


def save(cli, text):
    (cli.folder / "roster.csv").write_text(text, "utf-8")
    return "roster.csv"


def sheets(cli, view="--gm"):
    return {sheet["name"]: sheet for sheet in cli(f"show sheets {view}")["sheets"]}


def faults(cli, text, code=2):
    """The lines that list a refused roster's faults."""
    before = cli("receipt")["receipt"]
    error = cli.fails(code, "character import", save(cli, text))
    assert error["code"] == "bad-roster"
    assert cli("receipt")["receipt"] == before
    return error["message"].splitlines()[1:]


def test_the_sample_roster_gives_25_sheets_and_names_the_skipped_column(cli):
    result = start(cli)("character import", FIXTURES / "roster.csv")
    assert (len(result["added"]), result["skipped"], result["entry"]) == (25, ["Notes"], 25)
    zoe = sheets(cli)["Zoë d’Arc"]
    assert zoe["player"] == "Seat 1"
    assert [zoe["traits"][a] for a in ("Charm", "Education", "Social Graces")] == [12, 6, 3]
    assert "Notes" in cli.run("character import", FIXTURES / "roster.csv").err


def test_german_excel_gives_the_same_sheets(cli, tmp_path):
    other = start(Cli(tmp_path / "other"))
    start(cli)("character import", FIXTURES / "roster.csv")
    other("character import", FIXTURES / "roster-excel-de.csv")
    assert sheets(other) == sheets(cli)


def test_german_traits_make_finished_sheets(cli):
    assert start(cli, "dicepool")("character import", FIXTURES / "party.csv")["warnings"] == []
    ignaz = sheets(cli)["Ignaz Hölzl"]
    assert [ignaz["traits"][t] for t in ("Mechanik", "Greed", "Willpower")] == [4, 3, 2]
    assert (ignaz["quirk"], ignaz["unfinished"]) == ("prices everything aloud", False)


def test_german_headings_npcs_and_contacts(cli):
    text = "Figur;Spielerin;NSC;Kontakte;Kontakt:Bauer\nAda;Mia;nein;●○○;Hafen\nWirt;;ja;;\n"
    start(cli, "dicepool")("character import", save(cli, text))
    ada, wirt = sheets(cli).values()
    assert (ada["player"], ada["npc"], ada["contacts"]) == ("Mia", False, {"Bauer": "Hafen"})
    assert (wirt["npc"], wirt["contacts"]) == (True, {})


def test_a_sheet_in_capitals_does_not_shout_its_declared_traits(cli):
    start(cli, "dicepool")("character import", save(cli, "NAME,SKILL:NIGHT WATCH\nAda,2\n"))
    assert sheets(cli)["Ada"]["traits"] == {"Night Watch": 2}


def test_all_faults_are_listed_at_once_without_their_cells(cli):
    text = (
        "Ball\n\nName,Fencing,NPC\nAda,Good,\nBo,Greatt,\n,Poor,\nada,9,maybe\nCy,#REF!,\nDi,9,,9\n"
    )
    found = faults(start(cli), text)
    assert [line.split(":")[0] for line in found] == [
        "row 5, column B (Fencing)",
        "row 6, column A (Name)",
        "row 7, column A (Name)",
        "row 7, column C (NPC)",
        "row 8, column B (Fencing)",
        "row 9, column D",
    ]
    assert "Greatt" not in found[0] and "row 4" in found[2]


def test_what_the_rules_refuse_is_listed_with_the_other_faults(cli):
    text = f"Name,Stealth\nAda,2\n{'x' * 201},1\nBo,6\nCy,2.5\n"
    found = faults(start(cli, "dicepool"), text)
    assert [line[:5] for line in found] == ["row 3", "row 4", "row 5"]
    assert "0 to 5 dots" in found[1]


@pytest.mark.parametrize(
    ("rules", "text", "way"),
    [
        ("falkenstein", "Name,Riding\nAda,Good\nBo,\n", "clubs:Riding"),
        ("dicepool", "Name,Mechanics\nAda,3\n", "skill:Mechanics"),
    ],
)
def test_ranks_under_an_unknown_name_are_refused_with_the_way_to_declare_it(cli, rules, text, way):
    (line,) = faults(start(cli, rules), text, code=3)
    assert line.startswith("row 1, column B") and way in line and "=" not in line


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Fencing,fencing\nAda,9,9\n", "same as column B"),
        ("Name,Character,Fencing\nMia,Ada,9\n", "same as column A"),
        ("Name,,Fencing\nAda,Good,9\n", "no heading"),
        ("Name,Player,Fencing\nAda,Great,\n", "slipped"),
    ],
)
def test_an_ambiguous_column_is_refused(cli, text, cause):
    (line,) = faults(start(cli), text)
    assert cause in line and "Great" not in line


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "heading Name"),
        ("Ada,Good\nBo,Poor\n", "heading Name"),
        ("Name,Fencing\n", "no character"),
        ("Name,Ada,Bo\nFencing,9,3\nCharm,3,9\n", "transpose"),
        ('Name,Notes\nAda,"late\nBo,x\n', "row 2: A double quote"),
        ('Name,Notes\nAda,"late\nBo,x\nCy,"early, too"\n', "row 2: A double quote"),
    ],
)
def test_a_file_without_a_sound_table_is_refused(cli, text, cause):
    assert cause in start(cli).fails(2, "character import", save(cli, text))["message"]


def test_columns_without_ranks_are_skipped_and_named(cli):
    text = "No.,Name,Age,Quirk,#Luck,\n1,Ada,31,hums,9,x\n2,Bo,18,,3,\n3,Cy,44,,,\n"
    result = start(cli)("character import", save(cli, text))
    assert result["skipped"] == ["No.", "Age", "Quirk", "#Luck", "column F"]


def test_a_declared_ability_is_sealed_for_everyone_imported(cli):
    start(cli)("character import", save(cli, "Name,Fencing\nAda,9\nBo,9\n"))
    cli("character import", save(cli, "Name,clubs:Riding\nAda,\nBo,Great\nCy,\nDi,Poor\n"))
    assert [sheet["traits"]["Riding"] for sheet in sheets(cli).values()] == [6, 12, 6, 3]
    assert [sheet["traits"]["Riding"] for sheet in sheets(cli, "").values()] == [None] * 4
    assert cli("verify")["ok"]


FIRST = "Name,Player,Fencing,Charm,Stealth\nAda Lind,Mia,Good,Great,Poor\nBo,Tom,Poor,,\n"
SECOND = "Name,Fencing,Charm\nADA LIND,Exceptional,\nBo,3,Average\nAda,Good,\n"


def test_importing_again_applies_only_the_differences(cli):
    start(cli)("character import", save(cli, FIRST))
    assert cli("character import roster.csv")["entry"] is None
    result = cli("character import --gm", save(cli, SECOND))
    assert (result["changed"], result["added"]) == (["Ada Lind"], ["Ada"])
    assert result["changes"][0]["traits"] == {"Fencing": 15, "Charm": 6}
    ada = sheets(cli)["Ada Lind"]
    assert (ada["player"], ada["traits"]["Stealth"]) == ("Mia", 3)


def test_a_former_name_finds_its_character_and_the_retired_stay_so(cli):
    start(cli)("character import", save(cli, FIRST))
    cli('character rename Ada "Ada von Lind"')
    cli("character retire Bo")
    result = cli("character import", save(cli, "Name,Fencing\nAda Lind,18\nBo,18\n"))
    assert (result["changed"], result["added"]) == (["Ada von Lind"], [])
    assert result["warnings"] == ["Skipped row 3: Bo has retired."]
    assert "also in row 2" in faults(cli, "Name\nAda Lind\nAda von Lind\n")[0]


def test_a_respelt_name_comes_with_a_warning(cli):
    start(cli)("character import", save(cli, FIRST))
    (warning,) = cli("character import", save(cli, FIRST.replace("Lind", "Lynd")))["warnings"]
    assert "Ada Lind" in warning and "rename" in warning


@pytest.mark.parametrize(
    ("view", "rank"), [("", None), ("--as Bo", None), ("--as Ada", 15), ("--gm", 15)]
)
def test_a_dry_run_logs_nothing_and_shows_only_what_the_viewer_may_know(cli, view, rank):
    before = start(cli)("character import", save(cli, FIRST))["receipt"]
    line = f"character import {save(cli, SECOND)} --dry-run {view}"
    result = cli(line)
    assert (result["changed"], result["added"], result["entry"]) == (["Ada Lind"], ["Ada"], None)
    assert result["changes"][0]["traits"]["Fencing"] == rank
    assert ("Exceptional" in cli.text(line)) == bool(rank)
    assert cli("receipt")["receipt"] == before


def test_a_dry_run_finds_the_faults_too(cli):
    error = start(cli).fails(2, "character import --dry-run", save(cli, "Name,Charm\nAda,7\n"))
    assert "row 2, column B" in error["message"]


@pytest.mark.parametrize("form", ["", "--json"])
def test_no_rank_is_printed_in_the_public_view(cli, form):
    start(cli)
    for text in (FIRST, SECOND):
        ran = cli.run(f"character import {form}", save(cli, text))
        assert ran.code == 0
        assert not [
            rank for rank in ("Good", "Great", "Poor", "Excep") if rank in ran.out + ran.err
        ]
        if form:
            changes = json.loads(ran.out)["changes"]
            assert {rank for change in changes for rank in change["traits"].values()} == {None}


def test_once_returns_the_first_result(cli):
    first = start(cli)("character import --once a", save(cli, FIRST))
    again = cli("character import --once a", save(cli, SECOND))
    assert (again["added"], again["receipt"]) == (["Ada Lind", "Bo"], first["receipt"])


def test_a_roster_may_come_from_standard_input(cli):
    assert start(cli)("character import -", stdin=FIRST)["added"] == ["Ada Lind", "Bo"]


def test_a_dry_run_needs_a_key_with_a_seat(cli, tmp_path):
    stranger = start(Cli(tmp_path / "stranger"))
    line = f"character import {save(stranger, FIRST)} --dry-run --ledger"
    assert stranger.fails(2, line, start(cli).ledger)["code"] == "wrong-key"


def test_a_further_gms_faulty_roster_signs_nothing(tmp_path):
    gm = Club(tmp_path, "falkenstein", seated=False).seat("gm", "join --role gm")
    error = gm.fails(3, "character import --out -", save(gm, f"Name\nEarly\n{'x' * 201}\n"))
    assert "row 3" in error["message"]


def test_a_further_gm_imports_by_request(tmp_path):
    club = Club(tmp_path, "falkenstein", seated=False)
    gm = club.seat("gm", "join --role gm")
    roster = save(gm, "Name,Stealth,clubs:Riding\nAda,Poor,Good\nCy,,Great\nDi,Good,\n")
    assert gm("character import --dry-run", roster)["changed"] == ["Ada"]
    club.send(gm, f"character import {roster}")
    found = {n: (s["traits"]["Stealth"], s["traits"]["Riding"]) for n, s in sheets(gm).items()}
    assert [found[name] for name in ("Ada", "Cy", "Di")] == [(3, 9), (6, 12), (9, 6)]
    assert club.host("verify")["ok"]
    assert gm.fails(3, "run -", stdin="deal")["code"] == "not-the-host"


def test_characters_that_share_a_player_are_named(cli):
    cli("init T --rules falkenstein")
    roster = "Name,Player,Fencing\nAda,TBD,Good\nBram,tbd,Good\nCleo,Ann,Good\n"
    [warning] = cli("character import -", stdin=roster)["warnings"]
    assert warning.startswith("Ada and Bram have one player, “TBD”")
    assert cli("character import -", stdin=roster)["warnings"] == []
