"""Real Chromium, and pages that must neither complain nor reach for the network."""

import shutil
from pathlib import Path

import pytest

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


# Playwright holds an event loop while it runs, so it ends with the module, before tests that
# start a loop of their own.
@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if not found:
        pytest.skip("there is no chromium on PATH")
    api = pytest.importorskip("playwright.sync_api")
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
