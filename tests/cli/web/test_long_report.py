"""A long report is compressed inside its page. Here every log counts as long."""

import gzip
import json
from base64 import b64encode

import pytest

from cli.web.pages import page as pages
from ledger import limits
from ledger.store.packing import PACKED, pack_text, unpack_text
from tests.cli.web.pages import embedded, verdict
from tests.cli.web.verifier_page import by_command, faults
from tests.support import FIXTURES, Cli

EXPORT = FIXTURES / "format-1" / "falkenstein.jsonl"
SHOWN = "[...document.querySelectorAll('#replay, #luck')].map((part) => part.textContent)"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    cli = Cli(tmp_path_factory.mktemp("reports"))
    cli("report plain.html --ledger", EXPORT)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pages, "_PLAIN", 0)
        cli("report packed.html --ledger", EXPORT)
    return cli.folder


@pytest.fixture(scope="module")
def spoiled(folder):
    """Pages with other data, each with the code that both verifiers give."""
    html, log = (folder / "packed.html").read_text("utf-8"), EXPORT.read_bytes()

    def holding(data, spoil=""):
        return html.replace(embedded(html), PACKED + b64encode(data).decode() + spoil).encode()

    blank = (b" " * 1023 + b"\n") * (limits.GZIP_BYTES // 1024 + 1)
    return [
        ("bad-signature", holding(gzip.compress(log.replace(b'"time":"2', b'"time":"1', 1)))),
        ("not-a-log", holding(gzip.compress(log), spoil="!")),
        ("not-a-log", holding(log)),
        ("too-large", holding(gzip.compress(blank))),
    ]


def test_it_holds_the_same_as_a_plain_one(folder):
    plain, packed = ((folder / name).read_text("utf-8") for name in ("plain.html", "packed.html"))
    assert unpack_text(embedded(packed)).read() == EXPORT.read_bytes() == embedded(plain).encode()
    replay = json.load(unpack_text(embedded(packed, "fairdeal-replay")))
    assert replay == embedded(plain, "fairdeal-replay")


def test_the_command_checks_and_imports_it(folder, cli, spoiled):
    found = cli("verify", folder / "packed.html")
    assert found["ok"] and found == cli("verify", folder / "plain.html")
    cli("import", folder / "packed.html")
    assert cli("receipt")["receipt"] == found["receipt"]
    for code, data in spoiled:
        assert faults(by_command(cli, data))[0][0] == code


def test_a_log_that_no_reader_would_unpack_stays_plain():
    assert pack_text("a" * limits.GZIP_BYTES)
    assert pack_text("a" * (limits.GZIP_BYTES + 1)) is None


def test_it_shows_checks_and_saves_the_same(folder, open_page):
    plain, packed = (open_page(folder / name) for name in ("plain.html", "packed.html"))
    for page in (plain, packed):
        assert verdict(page) == "ok"
        page.wait_for_selector("#verdict:text('passed')")
    assert packed.evaluate(SHOWN) == plain.evaluate(SHOWN)
    packed.click("[data-tab=verify]")
    with packed.expect_download() as download:
        packed.click("#save")
    assert download.value.path().read_bytes() == EXPORT.read_bytes()


def test_the_verifier_page_agrees_with_the_command(folder, verifier, cli, spoiled):
    assert verifier.choose(folder / "packed.html") == "ok"
    for _, data in spoiled:
        assert verifier.caught(data) == faults(by_command(cli, data))


def test_a_browser_that_cannot_unpack_it_says_so(folder, browser):
    with browser.new_context() as context:
        context.add_init_script("delete window.DecompressionStream")
        page = context.new_page()
        page.goto((folder / "packed.html").as_uri())
        page.wait_for_selector("#unopened:visible")
        page.wait_for_selector("#check[data-state=unchecked]")
        assert page.is_hidden("#save")
