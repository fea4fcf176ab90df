"""fixtures/signatures.json, which the browser's verifier is held to as well."""

import json

import pytest

from ledger import Unverified, limits
from ledger.campaign.history import checkpoint_line
from ledger.log.canonical import b64
from ledger.log.heads import open_checkpoint, sign_note
from ledger.log.keys import is_signed
from tests.support import Cli, signatures
from tests.support.forgery import Forger, caught_in

CASES = signatures.stored()


def what(case):
    return case["what"]


@pytest.mark.parametrize("case", CASES["signatures"], ids=what)
def test_a_signature(case):
    assert is_signed(case["key"], case["message"].encode(), case["signature"]) == case["holds"]


@pytest.mark.parametrize("case", CASES["checkpoints"], ids=what)
def test_a_checkpoint(case):
    if case["holds"]:
        assert open_checkpoint(case["note"], CASES["campaign"], CASES["host"]).size == 12
    else:
        with pytest.raises(Unverified, match="The checkpoint fails"):
            open_checkpoint(case["note"], CASES["campaign"], CASES["host"])


def test_the_script_still_makes_these_cases():
    assert signatures.made() == CASES


def test_an_export_with_extension_lines_and_the_longest_signatures():
    host = Forger.new("dicepool")
    *entries, last = host.lines()
    text = json.loads(last)["checkpoint"].partition("\n\n")[0] + "\nmore\n"
    note = sign_note(host.key, f"fairdeal/{host.campaign}", text)
    note += "".join(f"— w{n} {b64(bytes(5000))}\n" for n in range(15))
    room = limits.CHECKPOINT_BYTES - len(f"{note}—  AAAA\n".encode())
    for extra, problems in (0, []), (1, [("bad-checkpoint", 1)]):
        filled = f"{note}— {'w' * (room + extra)} AAAA\n"
        assert caught_in([*entries, checkpoint_line(filled)]) == problems


def test_an_import_of_the_same_size_keeps_other_signers(cli, tmp_path):
    def exported(who):
        who("export now.jsonl")
        return (who.folder / "now.jsonl").read_bytes().splitlines()

    cli("init Manor --rules dicepool")
    *entries, last = exported(cli)
    note, lines = json.loads(last)["checkpoint"], ["— anna AAAAAAA=\n", "— bert AAAAAAA=\n"]
    for more in (*lines, ""):
        (tmp_path / "more.jsonl").write_bytes(b"\n".join([*entries, checkpoint_line(note + more)]))
        cli("import", tmp_path / "more.jsonl")
    assert json.loads(exported(cli)[-1])["checkpoint"] == note + "".join(lines)
    other = Cli(tmp_path / "other")
    other("import", cli.ledger)
    assert exported(other) == exported(cli)
    cli("character add Ada")
    assert cli("verify")["ok"] and b"anna" not in exported(cli)[-1]
