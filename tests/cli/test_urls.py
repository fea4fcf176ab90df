"""A URL's password is neither shown nor kept, and a certificate's fault gets the right advice."""

import re
import shlex
import shutil
import ssl
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from ledger import Unreadable, sync
from ledger.remote.http import Server
from tests.support import ROOT
from tests.support.databases import play_evening

URLS = [
    "https://gm:8041hunter@127.0.0.1/token/",
    "https://:8041hunter@127.0.0.1:1/token/",
    "https://gm:8041/hunter@127.0.0.1/token/",
]
LINES = [
    *("sync {}", "sync {} --ledger new", "table --url {}", "table --app {}", "{}", "log {}"),
    *("import {}", "verify {}", "export {}", "run {}", "recover {} --out new", "recover --out {}"),
    *("log --ledger {}", "key new --key {}", "letter --all --out {}", "app --out {}", "demo {}"),
]


@pytest.mark.parametrize("line", LINES)
def test_no_password_is_shown_or_kept(host, line):
    play_evening(host.ledger, 0)
    before = {path: path.read_bytes() for path in host.folder.iterdir()}
    for url in URLS:
        ran = host.run(line.format(url))
        assert ran.code == 2 and not re.search("8041|hunter", ran.out + ran.err), ran
    assert {path: path.read_bytes() for path in host.folder.iterdir()} == before


@pytest.mark.parametrize("url", [*URLS, "https://hunter@127.0.0.1/", "http://a:8041#b@127.0.0.1"])
def test_nor_is_a_program_shown_one(tmp_path, url):
    with pytest.raises(Unreadable, match=r"^That URL has a name or a password"):
        sync(tmp_path / "new", None, url)


def test_nor_the_password_of_a_mistyped_proxy(cli, monkeypatch):
    monkeypatch.setenv("https_proxy", "http:/gm:hunter@127.0.0.1:1")
    message = cli.fails(2, "sync https://127.0.0.2:1/token/")["message"]
    assert "https_proxy" in message and "hunter" not in message


class _Empty(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response_only(200)
        self.end_headers()


@contextmanager
def serving_with(folder):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "fullchain.pem", folder / "privkey.pem")
    with HTTPServer(("127.0.0.1", 0), _Empty) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"https://localhost:{server.server_port}/"
        finally:
            server.shutdown()


@pytest.fixture
def openssl(tmp_path, monkeypatch):
    """Runs a command, with certificates then checked as by Python 3.13 and later."""

    def strict():
        context = ssl.create_default_context()
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    def run(line):
        subprocess.run(shlex.split(line), cwd=tmp_path, check=True, capture_output=True)

    if not shutil.which("openssl"):
        pytest.skip("there is no openssl on PATH")
    monkeypatch.setattr(ssl, "_create_default_https_context", strict)
    return run


def test_a_home_made_authority_gets_advice_that_fits(openssl, tmp_path, monkeypatch):
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    for name in ("ca", "other"):
        openssl(f"{make} -subj /CN={name} -keyout {name}.key -out {name}.pem")
    leaf = "-subj /CN=localhost -addext subjectAltName=DNS:localhost -CA ca.pem -CAkey ca.key"
    openssl(f"{make} {leaf} -keyout privkey.pem -out fullchain.pem")
    advice = {
        "": "set SSL_CERT_FILE",
        "absent.pem": "is not there",
        "other.pem": "does not vouch for it",
        "ca.pem": "key usage.*make both anew",
    }
    with serving_with(tmp_path) as url:
        for name, wanted in advice.items():
            monkeypatch.setenv("SSL_CERT_FILE", name and str(tmp_path / name))
            with pytest.raises(Unreadable, match=wanted) as caught:
                list(Server(url).lines(0))
            assert ("set SSL_CERT_FILE" in caught.value.message) == (not name)


def test_the_guides_certificate_passes_the_strict_checks(openssl, tmp_path, monkeypatch):
    [recipe] = re.findall(r"^openssl req[^`]*", (ROOT / "docs/online.md").read_text("utf-8"), re.M)
    openssl(recipe.replace("\\\n", "").replace("table.example", "localhost"))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
    with serving_with(tmp_path) as url:
        assert list(Server(url).lines(0)) == []
        with pytest.raises(Unreadable, match="Check the URL and"):
            list(Server(url.replace("localhost", "127.0.0.1")).lines(0))
