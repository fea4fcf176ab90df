"""The player's page, driven as a player would drive it.

Each move returns when the page has taken it. Controls are pressed with the keyboard, which need not
wait for them to settle. With `touch`, they are tapped, and the context needs `has_touch`.
"""

import re

from playwright.sync_api import expect


class PlayerPage:
    def __init__(self, page, touch=False):
        self.page, self.touch, self.taps = page, touch, 0
        self.drawer = page.get_by_role("dialog")
        self.call = page.get_by_role("region", name="Waiting for you")
        self.latest = page.get_by_role("region", name="Latest result")
        self.cards = page.locator("#hand [data-card]")
        self.banners = page.locator(".banner")
        self.outbox = page.locator("#outbox")
        self.status = page.locator(".top .status")

    def tap(self, control):
        self.taps += 1
        expect(control).to_be_enabled()
        if self.touch:
            control.tap()
        else:
            control.press("Enter")

    def press(self, name, within=None):
        """The button whose name begins so."""
        named = re.compile("^" + re.escape(name).replace("/", r"\/") + r"(?!\w)")
        self.tap((within or self.page).get_by_role("button", name=named))

    def join(self, invitation):
        self.page.goto(invitation)
        self.press("Join the game")
        expect(self.status).to_have_text("Up to date")
        return self

    def go(self, tab):
        self.press(tab, self.page.get_by_role("navigation"))

    def play_as(self, name):
        self.press(name, self.page.get_by_role("group", name="Play as"))

    def commit(self, within, look="primary"):
        """Presses the button that signs, and waits until its drawer or call has gone."""
        key = within.get_attribute("data-key")
        self.tap(within.locator(f"[data-commit={look}]"))
        expect(self.page.locator(f".call[data-key='{key}']") if key else within).to_have_count(0)
        expect(self.page.locator("[aria-busy]:visible")).to_have_count(0)

    def hand(self, size=4):
        """The codes of her cards, once she has so many."""
        expect(self.cards).to_have_count(size)
        return self.cards.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def choose(self, choice, within):
        """`choice` is "draw", "stand", or a list of cards' codes."""
        if isinstance(choice, str):
            self.press(choice.title(), within.locator(".instead"))
            return
        for code in choice:
            self.tap(within.locator(f".pick[aria-pressed=false]:has([data-card='{code}'])").first)

    def begin_challenge(self, name, ability, resist):
        self.press(name, self.page.get_by_role("region", name="Challenge someone"))
        self.press(ability, self.drawer)
        self.press(resist, self.drawer)

    def challenge(self, name, ability, resist, choice, private=False, purpose=""):
        self.begin_challenge(name, ability, resist)
        self.choose(choice, self.drawer)
        if purpose:
            self.drawer.get_by_label("What for?").fill(purpose)
        self.commit(self.drawer, "second" if private else "primary")

    def answer(self, choice):
        self.choose(choice, self.call)
        self.commit(self.call)

    def approve(self):
        self.press("I accept", self.call)
        self.commit(self.call)

    def bank(self, code):
        self.press("Bank a card")
        self.choose([code], self.drawer)
        self.commit(self.drawer)

    def write_actions(self, text, card_use=""):
        self.tap(self.page.get_by_role("button", name=re.compile("(Write|Change) my actions")))
        self.drawer.get_by_label("What you do").fill(text)
        if card_use:
            self.drawer.get_by_label("How to use your banked").fill(card_use)

    def submit_actions(self, text, card_use=""):
        self.write_actions(text, card_use)
        self.commit(self.drawer)

    def begin_roll(self, *traits, virtue="", against=False, helpers=(), in_check=False, purpose=""):
        """Each helper is a name and a skill."""
        self.press("Roll in this check" if in_check else "Roll dice")
        picked = self.drawer.locator(".trait[data-key][aria-pressed=true]")
        while picked.count():
            self.tap(picked.first)
        for trait in traits:
            control = self.drawer.locator(f".trait[data-key='{trait}']")
            if not control.is_visible():
                self.tap(self.drawer.get_by_text("Other traits"))
            self.tap(control)
        if virtue:
            self.press(virtue, self.drawer.get_by_role("group", name="Virtue"))
        if against:
            self.press("The roll goes against it", self.drawer)
        for name, skill in helpers:
            offer = self.drawer.locator(f'optgroup[label="{name}"] option', has_text=skill)
            self.drawer.get_by_label("Add a helper").select_option(offer.get_attribute("value"))
        if purpose:
            self.drawer.get_by_label("What for?").fill(purpose)

    def roll(self, *traits, **how):
        self.begin_roll(*traits, **how)
        self.commit(self.drawer)

    def dice(self):
        """The faces of the latest result."""
        dice = self.latest.locator("[data-die]")
        return dice.evaluate_all("dice => dice.map(die => Number(die.dataset.die))")

    def spend_willpower(self):
        self.press("Spend willpower", self.latest)
        self.commit(self.drawer)

    def resist(self, points):
        self.press(f"Spend {points}", self.call.locator(".points"))
        self.commit(self.call)

    def save(self, what, folder):
        """`what` is "seat" or "evidence". Gives the file."""
        self.go("More")
        with self.page.expect_download() as saving:
            self.press(f"Save my {what}", self.page.locator(".tab-more"))
        saving.value.save_as(path := folder / saving.value.suggested_filename)
        self.go("Table")
        return path
