"""Text as people's programs save it reads as it was typed, or is refused with the cause."""

import io
import subprocess
import sys

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from cli.formats.inputs import decode
from ledger import Unreadable, load_key
from ledger.store.files import read_lines
from tests.support import seeded_key

ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# Each of these misleads a guess that goes by how the text looks.
TEXTS = ["Zoë\n", "Name\nZoë", "Bob", "Åsa", "£5", "# ±§ ™\x07°°€\x1b«»\n", "# coding: cp1252\nZoë"]


def lines_of(data):
    return [line.decode() for line in read_lines(io.BufferedReader(io.BytesIO(data)))]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_short_or_odd_text_reads_as_typed(encoding):
    assert [decode(text.encode(encoding), "file") for text in TEXTS] == TEXTS


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x1a\ufeff")))
def test_any_utf8_is_read_as_utf8(text):
    assume(not text.startswith(("{\\rtf", "%PDF-")))
    assert decode(text.encode(), "file") == text


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_first_accent_may_come_megabytes_in(encoding):
    lines = ["x" * 999] * 2000 + ["Zoë d’Arc"]
    data = "\n".join(lines).encode(encoding)
    assert decode(data, "file").split("\n") == lines_of(data) == lines


def test_a_damaged_byte_in_an_export_spoils_only_its_own_line():
    data = "Zoë\n".encode() + b"J\xc3rg\n\x81\n" + "Zoë\n".encode()
    assert lines_of(data) == ["Zoë", "JÃrg", "\ufffd", "Zoë"]


@pytest.mark.parametrize("start", ["Name\nZoë\n", "\ufeffName\nBob\n"])
def test_mixed_encodings_are_refused_with_the_line(start):
    with pytest.raises(Unreadable, match="line 3 is not"):
        decode(start.encode() + "Jörg\n".encode("cp1252"), "file")


@pytest.mark.parametrize("encoding", ["cp1250", "cp852", "mac-latin2"])
def test_another_code_page_is_named(cli, encoding):
    files = {
        "roster": "Name\nŁucja\n",
        "actions": "Odwiedź księcia.",
        "script": "character add Żaneta\nsession open\nsession close",
    }
    for name, text in files.items():
        (cli.folder / name).write_bytes(text.encode(encoding))
    cli("init Ball --rules falkenstein")
    cli("character import roster --encoding", encoding)
    cli("run script --encoding", encoding)
    assert [sheet["name"] for sheet in cli("show sheets")["sheets"]] == ["Łucja", "Żaneta"]
    submitted = cli("action submit Łucja actions --gm --encoding", encoding)
    assert submitted["actions"] == files["actions"]


def test_a_wrong_or_missing_encoding_gets_a_next_step(cli):
    cli("init Ball --rules falkenstein")
    (cli.folder / "script").write_bytes("character add Müller".encode("cp850"))
    assert "--encoding" in cli.fails(2, "run script")["message"]
    assert "not plain text in utf-8" in cli.fails(2, "run script --encoding utf-8")["message"]
    for name in ("klingon", "base64", ""):
        assert "such as cp1250" in cli.fails(2, "run script --encoding", name)["message"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_key_that_an_editor_saved_anew_still_opens(tmp_path, encoding):
    pem = seeded_key(0).to_pem(None).decode().replace("\n", " \r\n")
    (tmp_path / "key.pem").write_bytes(pem.encode(encoding))
    assert load_key(tmp_path / "key.pem").public == seeded_key(0).public


def test_a_roll_does_not_wait_for_the_decoder_to_load(cli):
    cli("init Manor --rules dicepool")
    cli("character add Zoë")
    command = [sys.executable, "-X", "importtime", "-m", "cli", "--key", cli.key]
    ran = subprocess.run(
        [*command, "roll", "Zoe", "--dice", "3"], cwd=cli.folder, capture_output=True, check=True
    )
    assert b"ledger.store.files" in ran.stderr
    assert b"charset_normalizer" not in ran.stderr


def test_a_stray_zero_byte_does_not_make_a_list_utf_16():
    with pytest.raises(Unreadable, match="not plain text"):
        decode(b"Goblin\0\nDragon\nTroll\n\n", "cards.txt")
