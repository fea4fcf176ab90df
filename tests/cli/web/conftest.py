"""Real Chromium, and pages that must neither complain nor reach for the network."""

import json
import shutil
from pathlib import Path

import pytest

from cli.web.pages import checker
from tests.cli.web.slice_page import Phone
from tests.cli.web.verifier_page import Verifier
from tests.support import Cli

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # The address bar's pop-ups and a spare renderer cost each new window more than its page does.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess,"
    # This list replaces Playwright's, which keeps Chromium off the network, so it repeats that.
    "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,"
    "SkipListAccountsWithoutGaiaCookies,LensOverlay,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,"
    "PaintHolding,DestroyProfileOnBrowserClose,AvoidUnnecessaryBeforeUnloadCheckSync",
]

PATIENCE = 120_000  # In milliseconds. Playwright's own 5 and 30 seconds suit only an idle machine.


# Playwright holds an event loop while it runs, so it ends with the module, before tests that
# start a loop of their own.
@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if not found:
        pytest.skip("there is no chromium on PATH")
    api = pytest.importorskip("playwright.sync_api")
    api.expect.set_options(timeout=PATIENCE)
    with api.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=found, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser):
    """Opens a file. `init_script` runs before the page's own; other options are the context's."""
    contexts, faults = [], []

    def open_(path, *, init_script=None, **options):
        url = Path(path).resolve().as_uri()
        context = browser.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.set_offline(True)
        if init_script:
            context.add_init_script(init_script)

        def on_console(message):
            if message.type == "error":
                faults.append(f"console: {message.text}")

        def on_request(request):
            if request.url.partition("#")[0] != url and not request.url.startswith("data:"):
                faults.append(f"request: {request.url}")

        page = context.new_page()
        page.on("console", on_console)
        page.on("request", on_request)
        page.on("pageerror", lambda error: faults.append(f"page: {error}"))
        page.on("websocket", lambda socket: faults.append(f"socket: {socket.url}"))
        page.goto(url)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="module")
def standalone(tmp_path_factory):
    stranger = Cli(tmp_path_factory.mktemp("stranger"))
    stranger("verifier --out verifier.html")
    return stranger.folder / "verifier.html"


@pytest.fixture
def verifier(open_page, standalone):
    return Verifier(open_page(standalone))


@pytest.fixture
def inside(open_page, tmp_path):
    """Calls a JavaScript function among the verifier's own, which the real script keeps private."""
    opened = "globalThis.inside = (code) => eval(code); globalThis.Fairdeal ="
    script = checker.script().replace("globalThis.Fairdeal =", opened)
    path = tmp_path / "inside.html"
    path.write_text(f'<meta charset="utf-8"><script>{script}</script>', encoding="utf-8")
    page = open_page(path)
    call = "([code, text]) => inside(code)(JSON.parse(text))"
    return lambda code, value=None: page.evaluate(call, [code, json.dumps(value)])


@pytest.fixture(scope="module")
def phone(browser):
    """Checks slices, as the table's pages do."""
    phone = Phone(browser)
    yield phone
    phone.context.close()
