"""Rosters as sign-up tools and web forms export them, and the people whom they name."""

import io
import json
import zipfile
from base64 import b64encode
from unittest import mock

import pytest

from cli.formats.rosters import rows_of
from ledger import Unreadable, limits
from tests.support import FIXTURES, Cli
from tests.support.club import Club
from tests.support.phones import running_table

INPUTS = FIXTURES / "inputs"
SIGNUP = (INPUTS / "signup.csv").read_bytes()


@pytest.fixture
def ball(cli):
    cli("init Ball --rules falkenstein")
    return cli


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def take(cli, data, *options):
    (cli.folder / "roster").write_bytes(data)
    return cli("character import roster", *options)


def sheets(cli):
    return {sheet["name"]: sheet for sheet in cli("show sheets --gm")["sheets"]}


def players(cli):
    return {name: sheet["player"] for name, sheet in sheets(cli).items()}


def ranks(sheet, *abilities):
    return [sheet["traits"][ability] for ability in abilities]


ARCHIVE = {
    "export/character.csv": SIGNUP,
    "export/relationships.csv": "source,target\n1,2\n",
    "__MACOSX/export/._character.csv": b"\0\5\26\7",
    "portrait.png": b"\x89PNG",
}


@pytest.mark.parametrize("data", [SIGNUP, zipped(ARCHIVE)], ids=["plain", "zipped"])
def test_a_sign_up_tools_addresses_stay_out_of_the_ledger(ball, data):
    result = take(ball, data)
    mirela, tolliver, jenny = players(ball).values()
    assert mirela == jenny != tolliver
    assert ranks(sheets(ball)["Major Tolliver"], "Fencing", "Stealth") == [12, 3]
    assert f"instead: {mirela}, {tolliver}." in result["warnings"][0]
    for secret in (b"example.org", b"first"):
        assert secret not in ball.ledger.read_bytes() + json.dumps(result).encode()


def test_an_address_is_the_same_player_however_and_whenever_it_is_given(ball):
    take(ball, SIGNUP)
    heading, *rows = SIGNUP.replace(b"first@", b"First@").splitlines()
    assert take(ball, b"\n".join([heading, *reversed(rows)]))["entry"] is None
    added = ball("character add Maid --player mailto:first@example.org")
    ball("character set Jenny --player", " <SECOND@example.org> ")
    named = players(ball)
    assert named["Maid"] == named["Countess Mirela"] != named["Jenny Wren"]
    assert named["Jenny Wren"] == named["Major Tolliver"]
    assert f"logged as “{named['Maid']}”" in added["warnings"][0]


def test_a_name_beside_an_address_is_kept_and_namesakes_stay_apart(ball):
    take(ball, b"Name,Player\nAda,Mia Weber <mw@example.org>\nBo,Mia Weber (mia@example.net)\n")
    ada, bo = players(ball).values()
    assert ada != bo and ada[:-8] == bo[:-8] == "Mia Weber "
    assert ball("character add Cy --player @mia.weber")["warnings"] == []


def test_nobody_without_the_hosts_key_can_try_an_address_against_its_tag(ball):
    with mock.patch("ledger.log.keys.Key.derive", autospec=True, return_value=bytes(32)) as derive:
        told = ball("character import --dry-run", INPUTS / "signup.csv")
    assert "Player 00000000" in told["warnings"][0]
    assert ("player", ball("verify")["campaign"], "first@example.org") in [
        call.args[1:] for call in derive.call_args_list
    ]


def test_an_address_that_an_earlier_release_logged_still_names_one_player(ball):
    with mock.patch("ledger.rules.moves.addresses.has_address", return_value=False):
        take(ball, SIGNUP)
    assert take(ball, SIGNUP)["entry"] is None
    added = ball("character add Maid --player first@example.org")
    assert players(ball)["Maid"] == "first@example.org" and "already has" in added["warnings"][0]


def test_a_further_gm_cannot_make_the_tag_and_sends_no_address(tmp_path):
    gm = Club(tmp_path, "dicepool", players=(), seated=False).seat("gm", "join --role gm")
    error = gm.fails(3, "character add Maid --player first@example.org --out -")
    assert error["code"] == "bad-name" and "Write a name" in error["message"]


def test_an_address_as_any_other_name_is_announced_or_refused(cli, tmp_path):
    cli("init Manor --rules dicepool")
    for line in ("character add a@example.org", "character rename a@example.org b@example.org"):
        assert "e-mail address" in cli(line)["warnings"][0]
    roster = "Name,Contact: mail,Quirk\nc@example.org,,\nBo,d@example.org,ask e@example.org\n"
    message = cli.fails(2, "character import -", stdin=roster)["message"]
    assert message.count("This is an e-mail address") == 3 and "@" not in message
    cli("export log.jsonl")
    (other := Cli(tmp_path / "other"))("import", cli.folder / "log.jsonl")
    assert "e-mail address" in other.run("join --role gm gm@example.org").err


def test_the_console_takes_the_same_files_and_logs_no_address(ball):
    with running_table(ball) as table:
        gm = table.console()
        upload = {"name": "export.zip", "file": b64encode(zipped(ARCHIVE)).decode()}
        assert "stay out of the log" in gm.call("roster", **upload)["warnings"][0]
        gm.call("roster", **upload, log=True)
        maid = {"name": "Maid", "player": "first@example.org"}
        assert "logged as" in gm.call("prepare", move="AddCharacter", args=maid)["warnings"][0]
        gm.play("AddCharacter", **maid)
        assert ball.fails(3, "invite --role gm gm@example.org")["code"] == "bad-name"
    assert players(ball)["Maid"] == players(ball)["Jenny Wren"]
    assert b"example.org" not in ball.ledger.read_bytes()


def test_a_web_form_gives_the_character_its_sender_and_its_grid(ball):
    result = ball("character import", INPUTS / "form.csv")
    assert players(ball) == {"Countess Mirela": "Seat One"}
    assert ranks(sheets(ball)["Countess Mirela"], "Fencing", "Stealth") == [9, 12]
    assert result["skipped"] == ["Timestamp", "Email Address"]
    assert "column C (Name) is taken for the player" in result["warnings"][0]


def test_a_forms_sender_is_not_published_for_a_character_that_is_there_already(ball):
    ball("character add", "Countess Mirela")
    ball("character import", INPUTS / "form.csv")
    assert players(ball) == {"Countess Mirela": None}


def test_a_forms_questions_and_a_grid_that_declares(ball):
    form = "Your name,What is your character’s name?,Rate: [clubs:Riding]\nMia,Ada,Great\n"
    take(ball, form.encode())
    take(ball, b"Name,Player,Character name\nMia Weber,Seat 2,Bo\n")
    assert players(ball) == {"Ada": "Mia", "Bo": "Seat 2"}
    assert ranks(sheets(ball)["Ada"], "Riding") == [12]
    error = ball.fails(3, "character import -", stdin="Name,Abilities [Fencin]\nCy,Good\n")
    assert "“Fencin”. Nearest: Fencing" in error["message"]


def test_a_sign_ups_number_and_status_are_no_dots(cli):
    cli("init Manor --rules dicepool")
    result = take(cli, b"number,status,name,Wits\n4,a,Ada,2\n2,approved,Bo,3\n")
    assert result["skipped"] == ["number", "status"]
    take(cli, b"Name,Status\nAda,3\n")
    assert sheets(cli)["Ada"]["traits"] == {"Wits": 2, "Status": 3}


def test_in_any_game_a_forms_number_is_no_trait_and_its_grid_is(cli):
    cli("init Road --rules freeform")
    result = take(cli, b"number,Name,Character name,Stats [Might]\n7,Mia,Ada,3\n")
    assert (result["skipped"], sheets(cli)["Ada"]["traits"]) == (["number"], {"Might": 3})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"a.csv": SIGNUP, "b.tsv": "Name\tCharm"}), "a.csv and b.tsv each have"),
        (zipped({"a.csv": " " * (limits.ROSTER_BYTES + 1)}), "bytes. Unpack it"),
        (zipped({f"{n}.csv": "" for n in range(21)}), "more than 20 tables"),
        (zipped({"a.csv": SIGNUP}, zipfile.ZIP_BZIP2), "damaged"),
        (zipped({"a.csv": SIGNUP}, zipfile.ZIP_STORED).replace(b"Good", b"Poor"), "damaged"),
        (zipped({"a.xlsx": b"PK"}), "no CSV in it"),
    ],
    ids=["two", "vast", "many", "method", "changed", "none"],
)
def test_a_zip_file_without_one_sound_table(data, cause):
    with pytest.raises(Unreadable, match=cause):
        rows_of(data, "export.zip")


def test_markup_that_was_left_in_a_new_name_is_pointed_out(ball):
    names = ["<b>Ada</b>", "Bo&nbsp;Lind", "**Cy**", "\x1b[32mDi", "Smith & Sons <3", "E*Trade"]
    data = "".join(["Name,Charm\n", *(f"{name},Good\n" for name in names)]).encode()
    assert [warning[:6] for warning in take(ball, data)["warnings"]] == [
        f"Row {number} " for number in (2, 3, 4, 5)
    ]
    assert take(ball, data)["warnings"] == []


def test_the_tabletop_editions_ranks(ball):
    [warning] = ball("character import", INPUTS / "ranks.csv")["warnings"]
    assert ranks(sheets(ball)["Ann"], "Fencing", "Stealth", "Charisma") == [9, 12, 9]
    assert "The word counts" in warning and "Good" not in warning
    text = "Name,Player,Fencing,Stealth,Charm,Courage\nBo,GR,PR [2],Exc.,ext (12),Average: 4\n"
    assert take(ball, text.encode())["warnings"].count(warning) == 1
    assert ranks(sheets(ball)["Bo"], "Fencing", "Stealth", "Charm", "Courage") == [3, 15, 18, 6]
    assert ball("character set Bo", "Charm=GD [9]")["warnings"] == []
    assert ball.fails(2, "character set Bo", "Charm=Good [12]")["code"] == "bad-value"
    told = ball("challenge Bo Charm --stand --gm --difficulty", "Great [8]")
    assert (told["difficulty"], told["warnings"]) == (12, [warning])


def test_names_with_nicknames_emoji_and_hyphens(cli):
    cli("init Manor --rules dicepool")
    *lines, second_mira = (INPUTS / "names.csv").read_text("utf-8").splitlines()
    error = cli.fails(2, "character import", INPUTS / "names.csv")
    assert "row 6, column A (Name): This character is also in row 5" in error["message"]
    tick, luna, anne, mira = take(cli, "\n".join(lines).encode())["added"]
    meant = {"Tick": tick, "Thomas “Tick” Reed": tick, "luna": luna, "Anne": anne, "Mira ⚔": mira}
    meant |= {"Anne Marie": anne, "“Anne-Marie Voss”": anne}
    assert {typed: cli("roll", typed, "Wits")["name"] for typed in meant} == meant
    assert take(cli, f"{lines[0]}\n{second_mira}".encode())["entry"] is None
    for line in ("character add", "character rename Tick"):
        assert cli.fails(3, line, "Mi\xadra ⚔")["code"] == "name-taken"
    cli('character add "Anne Smith"')
    assert cli("roll Anne Wits")["name"] == "Anne Smith"
    assert cli("character rename Mira", "Mira ⚔")["entry"]
