"""The GM's console, driven as a GM would drive it, at a phone's width or a laptop's.

Controls are pressed with the keyboard, which need not wait for them to settle. A form's fields go
by their labels: `gm.act("Challenge", {"Who": "Zoë d’Arc", "Ability": "Stealth"}, "Good", "Draw")`.
"""

import re

from playwright.sync_api import expect


def _starts(words):
    return re.compile("^" + re.escape(words).replace("/", r"\/") + r"(?!\w)")


class ConsolePage:
    def __init__(self, page):
        self.page = page
        self.drawer = page.get_by_role("dialog")
        self.trouble = self.drawer.locator(".trouble")
        self.status = page.locator("#top .status")
        self.night = page.locator("#night")
        self.queue = page.locator(".queue li")
        self.latest = page.locator("#latest")
        self.entries = page.locator(".entries li")
        self.alerts = page.locator("#alerts")
        self.done = page.locator("#done")

    def press(self, name, within=None):
        """The button whose name begins so."""
        (within or self.page).get_by_role("button", name=_starts(name)).press("Enter")

    def start(self, link, title, game):
        self.page.goto(link)
        self.page.get_by_label("Title").fill(title)
        self.press(game)
        self.press("Start the campaign")
        return self._sit()

    def join(self, invitation):
        self.page.goto(invitation)
        return self._sit()

    def _sit(self):
        self.page.locator("#join").press("Enter")
        expect(self.status).to_have_text("Up to date")
        return self

    def go(self, pane):
        """Gives that pane. A laptop shows them all."""
        if (tabs := self.page.locator("#tabs")).is_visible():
            self.press(pane, tabs)
        return self.page.locator(f"#{pane.lower()}")

    def secrets(self, shown):
        within = self.drawer if self.drawer.count() else self.page.locator("#top")
        within.locator(".secrets:not(.shown)" if shown else ".secrets.shown").press("Enter")

    def field(self, label):
        named = self.drawer.locator(f'label[data-key="{label}"] :is(input, select, textarea)')
        return named.or_(self.drawer.locator(f'input[aria-label="{label}"]'))

    def fill(self, *inputs):
        """Each is a button or a fold to press, or a dict of fields and what they get."""
        body = self.drawer.locator(".body")
        for given in inputs:
            if isinstance(given, str):
                fold = body.locator("summary", has_text=_starts(given))
                body.get_by_role("button", name=_starts(given)).or_(fold).press("Enter")
                continue
            for label, value in given.items():
                control = self.field(label)
                if control.evaluate("control => control.tagName") == "SELECT":
                    option = control.locator("option", has_text=_starts(str(value))).first
                    control.select_option(option.get_attribute("value"))
                else:
                    control.fill(str(value))

    def submit(self):
        self.drawer.locator("[data-key=submit]").press("Enter")

    def confirm(self, *inputs):
        """Fills in the open form, and sends it. It must go through."""
        self.fill(*inputs)
        self.submit()
        self.page.locator("dialog[open] .trouble, body:not(:has(dialog[open]))").wait_for()
        assert self.trouble.all_inner_texts() == []

    def close(self):
        self.press("Close", self.drawer.locator("header"))

    def act(self, offer, *inputs, pane="Now"):
        """Such as "Open the night", "Deal", "Challenge" or "Roll"."""
        within = self.go(pane)
        self.press(offer, within.locator("#night, #quick") if pane == "Now" else within)
        self.confirm(*inputs)

    def place(self, name):
        return self.page.locator(".place", has=self.page.get_by_text(name, exact=True))

    def character(self, name, offer):
        self.go("Players")
        self.place(name).press("Enter")
        self.press(offer, self.drawer)

    def entry(self, seq, offer):
        self.go("Log").locator(f"li[data-key='{seq}'] button").press("Enter")
        self.press(offer, self.drawer)

    def waiting(self, text, offer):
        """Opens the form of the first item in the queue that has this text."""
        self.go("Now")
        self.press(offer, self.queue.filter(has_text=text).first)

    def choose_roster(self, path):
        self.press("Take a roster", self.go("Players"))
        self.drawer.locator("input[type=file]").set_input_files(path)

    def take_roster(self, path):
        self.choose_roster(path)
        expect(self.drawer).to_contain_text("would be added")
        self.confirm()

    def _link(self):
        link = self.field("Link").input_value()
        self.close()
        return link

    def invite(self, name, again=False):
        self.character(name, "Invite")
        if again:
            self.submit()
        return self._link()

    def invite_gm(self, name):
        self.press("Invite a GM", self.go("More"))
        self.fill({"The GM’s name": name})
        self.submit()
        return self._link()

    def publish(self):
        self.act("Publish the log", pane="More")
