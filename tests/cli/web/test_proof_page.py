import json

import pytest

from cli.web.pages.proof import render_proof
from tests.cli.web.pages import HOSTILE, PHONE, dealt, scrolls_sideways, verdict


@pytest.fixture
def proof(cli):
    dealt(cli, "Ada", "Bea")
    cli("challenge Ada Stealth --difficulty 9 --play best --purpose", HOSTILE[1])
    cli("prove last --out proof.json")
    return (cli.folder / "proof.json").read_text("utf-8")


def opened(open_page, folder, proof, **options):
    (folder / "proof.html").write_text(render_proof(proof, HOSTILE[1], HOSTILE), "utf-8")
    return open_page(folder / "proof.html", **options)


def test_it_checks_itself_and_keeps_text_as_text(proof, open_page, tmp_path):
    page = opened(open_page, tmp_path, proof, **PHONE)
    assert verdict(page) == "ok"
    assert page.locator("#said li").all_text_contents() == HOSTILE
    page.click("summary:has-text('sender')")
    assert page.evaluate("[window.ran, document.images.length]") == [None, 0]
    assert not scrolls_sideways(page)


def test_the_page_shows_what_the_command_shows(cli, proof, open_page):
    cli("prove last --out made.html")
    page, shown = open_page(cli.folder / "made.html"), cli("verify proof.json")["shown"]
    assert verdict(page) == "ok" and "a challenge for Ada in Stealth" in " ".join(shown)
    for where in (".fd-shown li", "#said li"):
        assert page.locator(where).all_text_contents() == shown


def test_a_changed_card_fails(proof, open_page, tmp_path):
    forged = json.loads(proof)
    card = next(opening for opening in forged["openings"] if ":" in opening["ref"])
    card["value"] ^= 1
    assert verdict(opened(open_page, tmp_path, json.dumps(forged))) == "failed"


def test_the_proof_can_be_saved_for_another_verifier(cli, proof, open_page, tmp_path):
    page = opened(open_page, tmp_path, proof)
    with page.expect_download() as saving:
        page.click("#save")
    assert saving.value.path().read_text("utf-8") == proof
    assert cli("verify", saving.value.path())["ok"]
