"""The report as a file."""

import json
import os
import stat

import pytest

from cli.web.pages.live import LiveReport
from cli.web.pages.report import render_report
from ledger import Ledger
from ledger.play.book import open_book
from tests.cli.web.pages import dealt, embedded
from tests.support import FIXTURES, Cli, viewer

SEALED = ("the hidden stair", "poison the duke", "nobody saw it")


def report(cli, options=""):
    cli(f"report r.html {options}")
    return (cli.folder / "r.html").read_text("utf-8")


def hands_in(html):
    places = [track[-1][1] for track in embedded(html, "fairdeal-replay")["places"].values()]
    return {place["name"]: place["hand"] for place in places}


def test_only_a_private_report_holds_secrets(cli):
    dealt(cli, "Ada Stealth=Great", "Bea")
    cli("challenge Ada Stealth --difficulty 997 --draw --private --purpose", SEALED[0])
    cli("rule last", SEALED[2])
    hands = cli("show hands --gm")["hands"]
    public, gm, bea = (report(cli, options) for options in ("", "--gm", "--as Bea"))
    assert hands_in(gm) == hands
    assert hands_in(bea) == {"Ada": [None] * 4, "Bea": hands["Bea"]}
    assert hands_in(public) == {"Ada": [None] * 4, "Bea": [None] * 4}
    for secret in (SEALED[0], SEALED[2], "against 997", "Stealth Great"):
        assert secret in gm and secret not in public and secret not in bea
    assert ['id="private"' in page for page in (public, gm, bea)] == [False, True, True]


def test_a_list_of_actions_stays_sealed(cli):
    dealt(cli, "Ada")
    cli("session close")
    cli("action submit Ada -", stdin=SEALED[1])
    assert SEALED[1] not in report(cli)
    assert SEALED[1] in report(cli, "--as Ada")


def test_a_stranger_makes_the_same_page_from_the_export(cli, tmp_path):
    dealt(cli, "Ada", "Bea")
    cli("challenge Ada Stealth --difficulty 9 --play best")
    cli("export e.jsonl")
    export = cli.folder / "e.jsonl"
    page = report(cli)
    assert embedded(page) == export.read_text("utf-8")
    assert report(Cli(tmp_path / "stranger"), f"--ledger '{export}'") == page


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")
def test_a_private_report_is_for_its_owner_alone(cli):
    dealt(cli, "public")
    assert cli("report r.html")["private"] is False
    assert cli("report r.html --as public")["private"] is True
    assert stat.S_IMODE((cli.folder / "r.html").stat().st_mode) == 0o600


def test_a_bad_name_for_the_file_loses_nothing(cli):
    dealt(cli, "Ada")
    (cli.folder / "kept.html").write_bytes(cli.key.read_bytes())
    assert cli.fails(2, "report campaign.ledger")["code"] == "usage"
    assert cli.fails(2, "report kept.html")["code"] == "would-overwrite"
    assert cli.fails(2, "report missing/r.html")["code"] == "not-found"


def test_a_log_with_a_false_claim_says_so(cli):
    verdicts = json.loads((FIXTURES / "forged" / "verdicts.json").read_text("utf-8"))
    forged = next(verdict for verdict in verdicts if verdict["code"] == "false-claim")
    page = report(cli, f"--ledger '{FIXTURES / 'forged' / forged['file']}'")
    assert f'"alert">This log fails verification at #{forged["entry"]}:' in page


def test_only_a_live_page_may_connect(cli):
    dealt(cli, "Ada")
    with Ledger.open(cli.ledger) as ledger:
        saved = render_report(viewer(ledger))
    live = LiveReport(lambda: open_book(cli.ledger)).page().decode()
    assert "default-src 'none'" in saved and "connect-src" not in saved
    assert "default-src 'none'" in live and "connect-src 'self'" in live
