"""Damaged input, from fixed seeds. An exception in the command would fail the test."""

import json
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cli.formats.scripts import split_words
from ledger import Unreadable, load_key
from ledger.chance.cards import read_card
from ledger.log.heads import read_receipt
from ledger.rules.names import fold, whole_number
from tests.support import FIXTURES, seeded_key
from tests.support.workbooks import SHEET, edited, saved, workbook

ROUNDS = 80
PIECES = [
    *(bytes([byte]) for byte in b"\0\n\r\t\x1b\x81\xff \"',;:=#-\\{}[]<>09"),
    *(text.encode() for text in ("“", "\u0301", "\u202e", "\ufeff", "²", "٣", "😀", "--", "1e999")),
    *(b"9" * 5000, b"null", b"\\ud800", b"\xed\xa0\x80", b"Name"),
]


def mutants(data, seed, rounds=ROUNDS):
    chance = random.Random(seed)
    for _ in range(rounds):
        mutant = data
        for _ in range(chance.choice([1, 1, 2, 5])):
            at, source = (chance.randrange(len(mutant) + 1) for _ in "12")
            piece = chance.choice(
                [b"", chance.choice(PIECES), chance.randbytes(1), mutant[source : source + 40]]
            )
            mutant = mutant[:at] + piece + mutant[at + chance.choice([0, 1, 1, 1, 8, 60]) :]
        yield mutant[: chance.randrange(len(mutant) + 1)] if chance.random() < 0.05 else mutant


def feed(cli, line, inputs):
    """Each input's exit code. A failure is one JSON error, and logs nothing."""
    codes, receipt = [], cli("receipt")["receipt"]
    for data in inputs:
        (cli.folder / "input").write_bytes(data)
        ran = cli.run(line, "input", "--json")
        result = json.loads(ran.out)
        if ran.code:
            assert ran.code in (2, 3) and result["error"]["message"], data
            assert cli("receipt")["receipt"] == receipt, data
        receipt = result.get("receipt", receipt)
        codes.append(ran.code)
    assert cli("verify")["ok"]
    return codes


def sample(name, lines=None):
    return b"".join((FIXTURES / name).read_bytes().splitlines(keepends=True)[:lines])


@pytest.mark.parametrize(
    ("rules", "name"),
    [("falkenstein", "roster-excel-de.csv"), ("dicepool", "party.csv")],
)
def test_rosters(cli, rules, name):
    cli("init Ball --rules", rules)
    assert {0, 2} <= set(feed(cli, "character import", mutants(sample(name, 6), name)))


@pytest.mark.parametrize("part", [None, SHEET, "xl/workbook.xml", "xl/styles.xml"])
def test_workbooks(cli, part):
    cli("init Evening --rules dicepool")
    book = edited(
        saved(workbook([["Name", "Stealth"], ["Ada", 2]])), lambda _: b"<a/>", "docProps/core.xml"
    )
    inputs = (
        mutants(book, 0, 30)
        if part is None
        else (
            edited(book, lambda xml, seed=seed: next(mutants(xml, seed)), part)
            for seed in range(30)
        )
    )
    assert 2 in feed(cli, "character import", [book, *inputs])


@pytest.mark.parametrize(
    ("rules", "roster", "script"),
    [("falkenstein", "roster.csv", "night.txt"), ("dicepool", "party.csv", "evening.txt")],
)
def test_scripts(cli, rules, roster, script):
    cli("init Ball --rules", rules)
    cli("character import -", stdin=sample(roster, 6).decode())
    text = re.sub(rb"(?m)^(#|character add|events).*\n", b"", sample(script))
    text = text.replace(b"Palace Guard", b"Imogen")
    assert {0, 2, 3} <= set(feed(cli, "run", mutants(text, script)))


def content(export):
    """An export without what a mail program or an editor may change."""
    lines = (
        line.strip(" \t\xa0\ufeff\x1a") for line in export.decode("utf-8", "replace").splitlines()
    )
    *entries, checkpoint = [line for line in lines if line]
    return entries, json.loads(checkpoint)


def test_no_altered_export_verifies_or_imports(cli):
    cli("init Ball --rules falkenstein")
    cli("run -", stdin="character add Ada\nsession open\ncut otter\ndraw Ada\nsession close")
    cli("export log.jsonl")
    sound = (cli.folder / "log.jsonl").read_bytes()
    codes = set()
    for number, data in enumerate([sound, *mutants(sound, 0, 2 * ROUNDS)]):
        (cli.folder / "input").write_bytes(data)
        verified = cli.run("verify input --json").code
        imported = cli.run(f"import input --ledger {number}.ledger --json").code
        assert (verified == 0) == (imported == 0) == (cli.folder / f"{number}.ledger").exists()
        assert verified or content(data) == content(sound)
        codes.add(verified)
    assert {0, 1} <= codes <= {0, 1, 2}


@pytest.mark.parametrize("passphrase", [None, "otter"])
def test_key_files(tmp_path, passphrase):
    key, refused = seeded_key(0), 0
    for data in mutants(key.to_pem(passphrase), 0):
        (tmp_path / "key.pem").write_bytes(data)
        try:
            load_key(tmp_path / "key.pem", passphrase)
        except Unreadable as error:
            refused += 1
            assert error.code in ("bad-key", "wrong-passphrase")
            assert not re.search("[A-Za-z0-9+/]{20}", error.message)
    assert refused > ROUNDS // 2


def typed(text, seed):
    """Mutants as the shell would pass them on."""
    for data in mutants(text.encode(), seed, ROUNDS // 2):
        yield data.replace(b"\0", b"").decode(errors="surrogateescape")


def test_names_cards_and_receipts_on_the_command_line(cli):
    cli("init Ball --rules falkenstein")
    receipt = cli("run -", stdin='character add "Zoë d’Arc"\nsession open')["receipt"]
    for name in typed("Zoë d’Arc", 0):
        assert cli.run("draw --json --", name).code in (0, 2, 3)
        assert cli.run("character add --json --", name + " II").code in (0, 2, 3)
    for card in typed("queen of hearts", 0):
        line = "challenge d’Arc Charm --difficulty 9 --json"
        assert cli.run(line, f"--reported={card}").code in (0, 2, 3)
    for text in typed(receipt, 0):
        if cli.run("verify --json", f"--receipt={text}").code == 0:
            assert read_receipt(text)[1] == receipt
    assert cli("verify")["ok"]


@given(st.text("qhts10♥ of-jokerdb\ufe0f"))
def test_a_card_that_reads_has_a_code_that_reads_the_same(text):
    try:
        card = read_card(text)
    except Unreadable as error:
        assert error.code == "bad-card"
    else:
        assert read_card(card.code) == card


@given(st.text())
def test_a_name_matches_itself_in_any_spacing(name):
    assert fold(f" {name}\xa0") == fold(name.replace(" ", "  "))


@given(st.integers(-(10**6), 10**6), st.sampled_from(["{}", "{:+}", "{:.2f}", "{:.8E}"]))
def test_a_whole_number_reads_as_spreadsheets_write_it(number, form):
    assert whole_number(form.format(number)) == number
    assert whole_number(f"{number + 0.5:.8E}") is None


@given(st.lists(st.text(st.characters(exclude_characters='"\n'))))
def test_quoted_words_come_back_as_they_were(words):
    assert split_words(" ".join(f'"{word}"' for word in words)) == words
