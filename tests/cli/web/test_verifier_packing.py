"""Compressed and partial exports, dropped on the verifier page."""

import gzip

from ledger import limits
from tests.cli.web.verifier_page import by_command, faults
from tests.support import FIXTURES

LEDGER = FIXTURES / "format-1" / "dicepool.ledger"


def test_a_compressed_export_is_checked(verifier, cli):
    receipt = cli("export log.jsonl.gz --ledger", LEDGER)["receipt"]
    packed = (cli.folder / "log.jsonl.gz").read_bytes()
    assert verifier.choose(cli.folder / "log.jsonl.gz") == "ok"
    assert verifier.verify(packed)["receipt"] == receipt
    forged = gzip.compress(gzip.decompress(packed).replace(b"Agathe", b"Agatha"))
    assert verifier.caught(forged) == faults(by_command(cli, forged)) != []
    assert not verifier.verify(packed[:-100])["checked"]


def test_both_verifiers_give_no_verdict_on_a_part_or_on_what_unpacks_hugely(verifier, cli):
    cli("export part.gz --from 3 --ledger", LEDGER)
    blank = (b" " * 1023 + b"\n") * (limits.GZIP_BYTES // 1024 + 1)
    files = {
        "partial-export": (cli.folder / "part.gz").read_bytes(),
        "too-large": gzip.compress(blank),
    }
    for code, data in files.items():
        assert verifier.caught(data) == faults(by_command(cli, data)) == [(code, None)]
        assert not verifier.verify(data)["checked"]
