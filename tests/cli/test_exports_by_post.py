"""Exports that start at a later entry, and exports that are compressed."""

import gzip
import shutil

import pytest

from ledger import Ledger, import_log, limits
from tests.support import Cli
from tests.support.club import Club


@pytest.fixture
def club(tmp_path):
    club = Club.ready(tmp_path, "dicepool")
    club.update(club["Ada"])
    return club


def part(club, start, name="part.jsonl"):
    club.host("export", club.folder / name, "--from", start)
    return club.folder / name


def roll(person, times=1):
    return min(person("roll Guard Ride")["entry"] for _ in range(times))


@pytest.mark.parametrize("name", ["part.jsonl", "part.jsonl.gz"])
@pytest.mark.parametrize("overlap", [0, 3])
def test_a_part_brings_a_copy_up_to_date(club, name, overlap):
    ada = club["Ada"]
    answer = club.accept(club.post(ada, "roll Ada Ride"))
    file = part(club, answer["entry"] - overlap, name)
    imported = ada("import", file)
    assert (imported["added"], imported["receipt"]) == (1, club.host("receipt")["receipt"])
    assert ada("import", file)["added"] == 0
    assert ada("verify")["grades"]["joint"] == 1


def test_a_part_holds_only_the_end(club):
    size = roll(club.host) + 1
    whole = club.export().read_bytes().splitlines()
    assert part(club, size - 1).read_bytes().splitlines()[1:] == whole[-2:]
    assert part(club, size).read_bytes().splitlines()[1:] == whole[-1:]
    assert part(club, 0).read_bytes().splitlines() == whole
    for start in (-1, size + 1):
        assert club.host.fails(2, "export no.jsonl --from", start)["code"] == "usage"
    assert not (club.host.folder / "no.jsonl").exists()


def test_a_player_who_missed_a_part_is_told_what_to_ask_for(club):
    first = roll(club.host, 2)
    error = club["Ada"].fails(2, "import", part(club, first + 1))
    assert error["code"] == "partial-export" and f"--from {first}`" in error["message"]


@pytest.mark.parametrize(
    "line", ["verify", "log --ledger", "recover --out new", "import --ledger new"]
)
def test_a_part_alone_gets_no_verdict(club, line):
    assert club.host.fails(2, line, part(club, 2))["code"] == "partial-export"
    assert not (club.host.folder / "new").exists()


def test_part_of_the_hosts_other_campaign_is_no_fork(club):
    club.host("init Other --rules dicepool --ledger other.ledger")
    club.host("session open --ledger other.ledger")
    club.host("export --ledger other.ledger --from 1", club.folder / "other.jsonl")
    assert club["Ada"].fails(2, "import", club.folder / "other.jsonl")["code"] == "wrong-campaign"


def test_an_edited_part_is_refused(club):
    file = part(club, roll(club.host))
    file.write_bytes(file.read_bytes().replace(b'"Ride"', b'"Wits"'))
    assert club["Ada"].fails(1, "import", file)["code"] == "bad-signature"


@pytest.mark.parametrize("after", [0, 1])
def test_a_part_cannot_hide_a_fork(club, after):
    ada, before = club["Ada"], shutil.copy(club.host.ledger, club.folder / "before")
    fork = roll(club.host)
    club.update(ada)
    shutil.copy(before, club.host.ledger)
    for _ in range(2):
        club.host("roll Guard Perception")
    error = ada.fails(1, "import", part(club, fork + after))
    assert error["code"] == "forked"
    if after:
        assert "import a whole export" in error["message"]
        ada.fails(1, "import", club.export())
    [evidence] = ada.folder.glob("fork-*.json")
    assert '"forked"' in ada.run("verify --json", evidence).out


def test_a_compressed_export_is_read_wherever_an_export_is(club):
    host, receipt = club.host, club.host("export log.jsonl.gz")["receipt"]
    assert (
        gzip.decompress((host.folder / "log.jsonl.gz").read_bytes()) == club.export().read_bytes()
    )
    for line in ("verify", "receipt --ledger", "recover --out saved", "import --ledger copy"):
        assert host(line, "log.jsonl.gz")["receipt"] == receipt


def test_the_content_decides_and_not_the_name(club):
    plain = club.export().read_bytes()
    for name, data in {"plain.gz": plain, "packed.jsonl": gzip.compress(plain)}.items():
        (club.host.folder / name).write_bytes(data)
        assert club.host("verify", name)["ok"]


def test_a_compressed_export_that_is_cut_off_can_be_recovered(club):
    packed = gzip.compress(club.export().read_bytes())
    (club.host.folder / "cut.gz").write_bytes(packed[: len(packed) * 3 // 4])
    assert '"ends-early"' in club.host.run("verify cut.gz --json").out
    assert club.host("recover cut.gz --out saved")["entries"] > 1


def test_a_small_file_that_unpacks_hugely_is_refused(tmp_path):
    blank = (b" " * 1023 + b"\n") * (limits.GZIP_BYTES // 1024 + 1)
    (tmp_path / "huge.gz").write_bytes(gzip.compress(blank))
    assert Cli(tmp_path).fails(2, "verify huge.gz")["code"] == "too-large"


def test_a_program_writes_and_imports_a_part(club):
    first = roll(club.host)
    with Ledger.open(club.host.ledger) as ledger:
        ledger.export(club.folder / "part.gz", start=first)
    assert import_log(club.folder / "part.gz", club["Ada"].ledger).added == range(first, first + 1)
