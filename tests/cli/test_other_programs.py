"""What shells, spreadsheets and proxies need of fairdeal, checked without those programs."""

import csv
import io
import os
import ssl
import subprocess
from urllib.error import HTTPError, URLError
from urllib.request import OpenerDirector

import pytest

from ledger import Unreadable
from ledger.remote.http import Server
from tests.support import FAIRDEAL, Cli

PURPOSES = ["a;b", "a; =1+1", 'a; "=1+1', 'say "when", twice']


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    cli = Cli(tmp_path_factory.mktemp("programs"))
    cli("init Ball --rules falkenstein")
    for name in ("Zoë d’Arc", "Sir Barnaby Holt, Bart."):
        cli("character add", name)
    cli("session open")
    for purpose in PURPOSES:
        cli("draw Zoë --purpose", purpose)
    return cli


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("draw sir", ["Sir Barnaby Holt, Bart."]),
        ('draw "', ["Zoë d’Arc", "Sir Barnaby Holt, Bart."]),
        ("draw Zoë", ["Zoë d’Arc"]),
        ("draw zoe", ["zoe d'arc\tZoë d’Arc"]),
        ("log --as=sir", ["--as=Sir Barnaby Holt, Bart."]),
        ("verify nig", []),
        ("character import ros", []),
    ],
    ids=ascii,
)
def test_fish_gets_whole_names_that_it_will_match(table, typed, offers):
    asked = {"_FAIRDEAL_COMPLETE": "fish_complete", "FAIRDEAL_TYPED": f"fairdeal {typed}"}
    done = subprocess.run(
        FAIRDEAL, cwd=table.folder, env=os.environ | asked, capture_output=True, check=True
    )
    assert [line for line in done.stdout.decode().splitlines() if line] == offers


def test_a_semicolon_starts_neither_a_cell_nor_a_formula(table):
    text = table.run("log --format csv").out
    assert ',"a;b",' in text
    purposes = [row["purpose"] for row in csv.DictReader(io.StringIO(text))]
    assert purposes[-4:] == ["a;b", "a;' =1+1", "a;' \"=1+1", 'say "when", twice']


def untrusted():
    reason = ssl.SSLCertVerificationError()
    reason.verify_code, reason.verify_message = 18, "self-signed certificate"
    return URLError(reason)


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (untrusted(), r"not trusted \(self-signed certificate\).*SSL_CERT_FILE"),
        (HTTPError("", 502, "", {}, io.BytesIO()), "whether `fairdeal serve` is running"),
    ],
)
def test_a_fault_at_the_proxy_says_what_to_do(monkeypatch, error, advice):
    def fail(*args, **kwargs):
        raise error

    monkeypatch.setattr(OpenerDirector, "open", fail)
    with pytest.raises(Unreadable, match=advice) as caught:
        list(Server("https://localhost/token/").lines(0))
    assert caught.value.code == "server-unreachable"
