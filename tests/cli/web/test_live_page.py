"""The page of `fairdeal serve` in Chromium, and the server's own process."""

import json
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.cli.web.pages import PHONE, dealt, scrolls_sideways, verdict
from tests.support import FAIRDEAL

expect = pytest.importorskip("playwright.sync_api").expect
posix = pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")


@contextmanager
def serving(cli, port=0):
    line = [*FAIRDEAL, "--key", cli.key, "serve", "--json", "--port", str(port)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(line, cwd=cli.folder, **pipes) as server:
        try:
            server.url = json.loads(server.stdout.readline())["url"]
            server.port = urlsplit(server.url).port
            yield server
        finally:
            server.kill()


@pytest.fixture
def page(browser):
    with browser.new_context(**PHONE) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        yield page
    assert not faults


def visit(page, server):
    page.goto(server.url)
    expect(page.locator("#live")).to_have_text("kept current")
    page.evaluate("window.neverReloaded = true")


def play(cli, page, line):
    seq = cli(line)["entry"]
    expect(page.locator("#length")).to_contain_text(f"{cli('verify')['entries']} entries")
    assert page.evaluate("window.neverReloaded")
    return seq


def test_it_follows_the_log_and_leaves_the_reader_alone(cli, page):
    dealt(cli, "Ada", "Bea")
    with serving(cli) as server:
        visit(page, server)
        loaded = int(page.input_value("#goto"))
        tried = play(cli, page, "challenge Ada Charm --difficulty 6 --play best")
        assert page.input_value("#goto") == str(tried)
        assert page.locator("#outcomes li").count() == 1

        page.fill("#goto", "1")  # Typed, and not yet entered.
        play(cli, page, "character add Cy")
        assert page.input_value("#goto") == "1"
        page.keyboard.press("Enter")
        page.select_option("#character", label="Ada")
        page.click("#last")
        page.evaluate("getSelection().selectAllChildren(document.getElementById('text'))")
        selected = page.evaluate("String(getSelection())")
        play(cli, page, "draw Ada")
        assert "Ada" in selected and page.evaluate("String(getSelection())") == selected

        page.evaluate("getSelection().empty(); scrollTo(0, 900)")
        play(cli, page, "draw Ada")
        assert (page.input_value("#goto"), page.text_content("#text")) == (str(tried), selected)

        page.click("#to-why")
        play(cli, page, f"void {tried} --reason mistake")
        play(cli, page, "character rename Ada Adele")
        assert page.input_value("#goto") == str(tried)
        assert "Adele" in page.text_content("#text") and "voided" in page.text_content("#badges")
        assert page.text_content("#character :checked") == "Adele"

        assert verdict(page) == "ok" and f"to #{loaded}" in page.inner_text("[data-tab=verify]")
        for tab in ("luck", "verify"):
            page.click(f"[data-tab={tab}]")
            note = page.inner_text(f"#{tab} .as-of")
            assert f"as of entry #{loaded}. 7 later entries are left out" in note
            assert not scrolls_sideways(page)
        with page.expect_event("load"):
            page.click("#verify .as-of button")
        assert page.inner_text("#verify .as-of").strip().endswith(f"as of entry #{loaded + 7}.")
        assert page.input_value("#goto") == str(tried)


@posix
def test_it_says_when_its_server_hangs_dies_or_is_rewound(cli, page):
    dealt(cli, "Ada", "Bea")
    backup, live = cli.ledger.read_bytes(), page.locator("#live")
    page.clock.install()
    with serving(cli) as server:
        visit(page, server)
        server.send_signal(signal.SIGSTOP)
        page.clock.fast_forward(10_000)
        expect(live).to_have_text("not current")
        server.send_signal(signal.SIGCONT)
        play(cli, page, "draw Ada")
        expect(live).to_have_text("kept current")
    expect(page.locator("#stale")).to_contain_text("The server does not answer.")
    cli("draw Bea")
    with serving(cli, server.port):
        seq = play(cli, page, "draw Ada")
        expect(live).to_have_text("kept current")
        assert page.input_value("#goto") == str(seq) and not page.text_content("#stale")
        receipt = cli("verify")["receipt"]
        cli.ledger.write_bytes(backup)
        expect(page.locator("#stale")).to_contain_text("shorter")
        assert receipt in page.text_content("#stale") and live.text_content() == "not current"
        assert not scrolls_sideways(page)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_dropped_downloads_hold_no_ledger_and_ctrl_c_is_quiet(cli):
    def ask(path):
        client = socket.create_connection(("127.0.0.1", server.port), timeout=30)
        client.sendall(
            f"GET {urlsplit(server.url).path}{path} HTTP/1.1\r\nHost: a\r\n\r\n".encode()
        )
        return client

    def ledgers_open():
        files = Path(f"/proc/{server.pid}/fd").iterdir()
        return sum(file.resolve() == cli.ledger.resolve() for file in files)

    dealt(cli, "Ada")
    with serving(cli) as server:
        with ask("head") as client:
            client.recv(1)
        before = ledgers_open()
        for _ in range(20):
            with ask("entries") as client:
                client.recv(1)
        assert 0 < ledgers_open() == before
        with ask(f"news?wait=true&receipt={cli('verify')['receipt']}") as poll, ask("") as page:
            page.recv(1)
            server.send_signal(signal.SIGINT)
            assert (server.communicate(timeout=30)[1], server.returncode) == (b"", 0)
            assert poll.recv(1) == b""
