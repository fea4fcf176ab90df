"""Seats in real Chromium, on a page that draws nothing, at a real table."""

import json
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest

from tests.cli.table.between import Between
from tests.cli.web.conftest import PATIENCE
from tests.support.phones import running_table

# Each has the characters 1 and 2, and the NPC 3.
CAMPAIGNS = {
    "dicepool": ["Ada Ride=3", "Bob Ride=2", "Ghost Stealth=3 --npc"],
    "falkenstein": ["Ada Charm=Good", "Bob Charm=Great", "Ghost Stealth=Good --npc"],
}
ADA, BOB, GHOST = 1, 2, 3

_PLAY = """async (intent) => {
  if (intent.expect) intent.expect.stakes ??= await stakesShown(seat.slice, intent.expect);
  return seat.play(intent).catch(({ code, message, entry }) => ({ code, message, entry }));
}"""


def roll(purpose="", dice=3):
    args = {"dice": dice, **({"purpose": purpose} if purpose else {})}
    expect = {"type": "dice.rolled", "command": {"who": ADA, **args}}
    return {"move": "Roll", "args": {"name": "Ada", **args}, "label": "Roll", "expect": expect}


class Tab:
    def __init__(self, night, context, url):
        self.night, self.context, self.page = night, context, context.new_page()
        self.page.on("pageerror", lambda error: night.faults.append(error.stack))
        self.page.goto(url)

    def __getitem__(self, expression):
        return self.page.evaluate(f"async () => {expression}")

    def until(self, condition):
        self.page.wait_for_function(f"() => window.seat && ({condition})", polling=20)
        return self

    def current(self):
        return self.until("seat.status === 'current' && !seat.outbox.length")

    def has(self, seq):
        return self.until(f"seat.slice.entries.has({seq})")

    def join(self):
        self.page.locator("#join").press("Enter")
        return self.current()

    def play(self, intent):
        """The outcome, or the error's fields."""
        return self.page.evaluate(_PLAY, intent)

    def tap(self, intent):
        """Without waiting. `outcome` then gives what `play` would."""
        self.page.evaluate(f"(intent) => {{ window.played = ({_PLAY})(intent); }}", intent)

    def outcome(self):
        return self["played"]

    def approve(self, entry):
        self.has(entry)
        ask = self[f"seat.slice.entries.get({entry}).signed.body.command"]
        expect = {"type": ask["type"], "command": ask["command"], "asked": entry}
        return self.play(
            {"move": "Approve", "args": {"entry": entry}, "label": "Approve", "expect": expect}
        )

    def codes(self):
        return self["seat.banners.map(({ code }) => code)"]

    def banner(self, code):
        found = f"seat.banners.find(({{ code }}) => code === {json.dumps(code)})"
        return self.until(found)[found]

    def dismiss_all(self):
        return self["Promise.all(seat.banners.map(({ id }) => seat.dismiss(id)))"]

    def save(self, call, path):
        path.write_text(self[f"(await seat.{call}).text()"], encoding="utf-8")
        return path

    def restore(self, path):
        self.page.locator("input[type=file]").set_input_files(path)
        return self

    def beside(self):
        """Another tab of the same browser."""
        return Tab(self.night, self.context, self.night.address())

    def reload(self):
        self.page.reload()
        return self


class Night:
    """A campaign with an open session, and its table."""

    def __init__(self, browser, host, rules, discreet=None):
        self.browser, self.host, self.discreet = browser, host, discreet
        self.between, self.faults, self.contexts, self.port = Between(), [], [], 0
        self._running = ExitStack()
        if not host.ledger.exists():
            host(f"init Test --rules {rules}")
            for character in CAMPAIGNS[rules]:
                host(f"character add {character}")
            host("session open")
        self.start()

    def start(self):
        running = running_table(self.host, self.discreet, port=self.port, wrap=self.between)
        self.table = self._running.enter_context(running)
        self.port = urlsplit(self.table.url).port

    def stop(self):
        self._running.close()

    @contextmanager
    def stopped(self):
        self.stop()
        yield
        self.start()

    def address(self, link="", role="player"):
        return f"{self.table.url}bare-{role}#{urlsplit(link).fragment}"

    def profile(self, link="", role="player"):
        """A tab in a browser that has never been here."""
        self.contexts.append(context := self.browser.new_context())
        context.set_default_timeout(PATIENCE)
        return Tab(self, context, self.address(link, role))

    def seat(self, name="Ada"):
        """Seated, and with her cut made."""
        tab = self.profile(self.table.invite(name)).join()
        return tab.until("seat.unasked.length")

    def entries(self, entry_type):
        self.host.text("export log.jsonl")
        lines = (self.host.folder / "log.jsonl").read_text(encoding="utf-8").splitlines()
        return [entry for entry in map(json.loads, lines) if entry.get("type") == entry_type]

    def links(self):
        """For each link that ever left a page, the signatures of the requests that bound it."""
        bound = {}
        for request in self.between.requests():
            if "draw" in request:
                bound.setdefault(request["draw"]["link"], set()).add(request["sig"])
        return bound


@pytest.fixture
def night_of(browser, cli):
    """Whatever a test does, no page may throw, and no link may be bound twice."""
    nights = []

    def begin(rules="dicepool", **options):
        nights.append(Night(browser, cli, rules, **options))
        return nights[-1]

    yield begin
    for night in nights:
        for context in night.contexts:
            context.close()
        night.stop()
        assert not night.faults
        assert all(len(signatures) == 1 for signatures in night.links().values())
