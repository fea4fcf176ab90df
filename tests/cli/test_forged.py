"""Every forgery in fixtures/forged/ is caught by the command, at its entry and with its code."""

import json

import pytest

from ledger import KeptCut
from tests.support import forged, forged_freeform, soak
from tests.support.forgery import caught_in

VERDICTS = json.loads((forged.FORGED / "verdicts.json").read_bytes())
BY_FILE = {
    # Freeform's are many. The quick run has them in the last test, below the command line.
    "argvalues": [soak(one) if one["file"] in forged_freeform.CASES else one for one in VERDICTS],
    "ids": [verdict["file"] for verdict in VERDICTS],
}


def kept(verdict):
    receipts = [f"--receipt={receipt}" for receipt in verdict.get("receipts", ())]
    return receipts + ["--cut={name}={word}@{receipt}".format(**c) for c in verdict.get("cuts", ())]


@pytest.mark.parametrize("verdict", **BY_FILE)
def test_verify_names_the_fault_and_its_entry(cli, verdict):
    ran = cli.run("verify --json", forged.FORGED / verdict["file"], *kept(verdict))
    said = json.loads(ran.out)
    assert (ran.code, said["ok"]) == (1, False)
    assert [(p["code"], p["entry"]) for p in said["problems"]] == [
        (verdict["code"], verdict["entry"])
    ]


@pytest.mark.parametrize("verdict", **BY_FILE)
def test_import_leaves_no_ledger_unless_the_log_passes_the_gate(cli, verdict):
    ran = cli.run("import --json", forged.FORGED / verdict["file"])
    if kept(verdict) or verdict["code"] == "false-claim":
        assert cli("show pending") and cli.ledger.exists()
    else:
        error = json.loads(ran.out)["error"]
        assert (ran.code, error["code"], error["entry"]) == (1, verdict["code"], verdict["entry"])
        assert list(cli.folder.iterdir()) == []


def test_the_script_still_makes_these_forgeries():
    files = forged.files()
    assert set(files) == {path.name for path in forged.FORGED.iterdir()}
    for fresh, stored in zip(json.loads(files["verdicts.json"]), VERDICTS, strict=True):
        cuts = [KeptCut(**cut) for cut in fresh.get("cuts", ())]
        lines = files[fresh["file"]].splitlines()
        found = caught_in(lines, receipts=fresh.get("receipts", ()), cuts=cuts)
        assert found == [(stored["code"], stored["entry"])], stored["file"]
