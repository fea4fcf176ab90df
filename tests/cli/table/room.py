"""A room full of phones in Chromium, each a profile of its own, at the real `fairdeal table`."""

import threading
from collections import Counter, defaultdict
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import Error, expect
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from cli.web.server.running import listen, server_for
from cli.web.table.certificate import certificate_for
from tests.cli.table.console_page import ConsolePage
from tests.cli.table.player_page import PlayerPage
from tests.cli.web.conftest import PATIENCE
from tests.support import Cli
from tests.support.phones import table_process

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


@contextmanager
def publishing(folder):
    """The address of a plain file server for `folder/public`, which sends no policy of its own."""
    pem = certificate_for("127.0.0.1", folder)
    files = Starlette(routes=[Mount("/", StaticFiles(directory=folder / "public", html=True))])
    server = server_for(files, (pem, pem))
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"https://127.0.0.1:{listener.getsockname()[1]}/"
        finally:
            server.should_exit = True
            thread.join()


class Room(ExitStack):
    """On leaving, no page may have thrown or logged an error. A breach of its CSP logs one."""

    def __init__(self, browser, folder):
        super().__init__()
        self.browser, self.host, self.faults, self.players = browser, Cli(folder / "host"), [], {}

    def __exit__(self, kind, *details):
        faults = list(self.faults)
        super().__exit__(kind, *details)
        assert not faults, faults

    def open(self, *options):
        where = ("--host", "127.0.0.1", "--port", "0")
        self.table = self.enter_context(table_process(self.host, *where, *options))

    def phone(self, *warned):
        """A new profile. It has clicked through the warning of each of these addresses."""
        context = self.browser.new_context(**PHONE)
        self.callback(context.close)
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        for url in warned or [self.table.url]:
            with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
                page.goto(url)
            page.locator("#details-button").click()
            page.locator("#proceed-link").click()
            page.wait_for_url(url)
        page.goto("about:blank")
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        page.on("response", self._answered)
        return page

    def _answered(self, response):
        """The console tells only that a call was refused, so this says which."""
        if response.status >= 400:
            self.faults.append(f"{response.url} {response.request.post_data} {response.text()}")

    def begin(self, game, roster):
        """From an empty folder to two GMs' consoles, and a phone for each who is no NPC."""
        self.open()
        gm = ConsolePage(self.phone()).start(self.table.gm_url, "A long night", game)
        (path := self.host.folder.parent / "roster.csv").write_text(roster, encoding="utf-8")
        gm.take_roster(path)
        second = ConsolePage(self.phone()).join(gm.invite_gm("Second GM"))
        for name, npc, *_ in (row.split(",") for row in roster.splitlines()[1:]):
            if not npc:
                self.players[name] = PlayerPage(self.phone()).join(gm.invite(name))
        expect(second.night).to_contain_text("6 of 6 connected")
        return gm, second

    def log(self, entry_type):
        return self.host("log --gm --type", entry_type)["entries"]

    def draws(self):
        """How many there are of each grade and type."""
        counts = defaultdict(Counter)
        for entry in self.host("log --gm")["entries"]:
            if entry["grade"]:
                counts[entry["grade"]][entry["type"]] += 1
        return counts

    def open_the_night(self, gm):
        """Returns when every phone has cut."""
        gm.act("Open the night")
        for player in self.players.values():
            player.go("More")
            expect(player.page.locator("#unasked")).to_contain_text("Cut the GM")
            player.go("Table")

    def audit(self, gm):
        """Publishes the log. Each player then checks it, on her phone and with her saved files."""
        gm.publish()
        export = self.host.folder.parent / "night.jsonl"
        self.host.text("export", export)
        last = self.host("verify --gm --strict", export)["entries"] - 1
        for number, player in enumerate(self.players.values()):
            player.go("More")
            checked = f"Your phone has gone through it up to #{last}."
            expect(player.page.locator("#published")).to_contain_text(checked)
            expect(player.banners).to_have_count(0)
            home = Cli(self.host.folder.parent / f"player {number}")
            home.key = player.save("seat", home.folder)
            evidence = player.save("evidence", home.folder)
            whole, own = (home("verify --strict", each) for each in (export, evidence))
            [hers] = whole["players"]
            assert hers["checked"] and whole["receipts"] and own["grades"]["joint"]
            assert own["slice_of"] == home("key show")["fingerprint"]
