"""A GM's terminal for the tests of the rules, and the games' numbers worked out independently."""

import json
import re

from tests.support import Cli

FACES = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
PACK = [face + suit for suit in "CDHS" for face in FACES] + ["RJ", "BJ"]


def face(card):
    return FACES.index(card[:-1]) + 1


def worth(card, suit):
    """F3, for a suit's letter."""
    if card in ("RJ", "BJ"):
        return 20 if card == "RJ" else -10
    if face(card) == 1:
        return -5
    return face(card) if card[-1] == suit else 1


def faces(successes, pool):
    """Dice to report: so many fives, and fours for the rest."""
    return ",".join("5" * successes + "4" * (pool - successes))


def without_chance(text):
    """A text without its hashes, keys and envelopes, which may spell anything short."""
    return re.sub(r"[A-Za-z0-9+/]{43,}|[0-9a-f]{16,}", "", text)


class Game(Cli):
    def script(self, text, *words):
        """The results of a script's lines. Its file is `-`."""
        return self("run -", *words, stdin=text)["results"]

    def refusal(self, line, *words, stdin="", code=3):
        """The error of a command that must be refused, and must write nothing."""
        before = self("receipt")
        error = self.fails(code, line, *words, stdin=stdin)
        assert self("receipt") == before
        return error

    def refused(self, line, *words, stdin=""):
        return self.refusal(line, *words, stdin=stdin)["code"]

    def unreadable(self, line, *words, stdin=""):
        return self.refusal(line, *words, stdin=stdin, code=2)["code"]

    def hands(self, view="--gm"):
        return self(f"show hands {view}")["hands"]

    def holder(self, card):
        return next(name for name, hand in self.hands().items() if card in hand)

    def pool(self, name):
        return self("show pools")["pools"][name]

    def willpower(self, name):
        return self.pool(name)["willpower"]

    def sheet(self, name, view=""):
        return next(s for s in self(f"show sheets {view}")["sheets"] if s["name"] == name)

    def deck(self, name):
        return next(deck for deck in self("show decks")["decks"] if deck["name"] == name)

    def pending(self, view=""):
        return [(p["entry"], p["kind"], p["who"]) for p in self(f"show pending {view}")["pending"]]

    def outcome(self, entry, view=""):
        return next(o for o in self(f"show outcomes {view}")["outcomes"] if o["entry"] == entry)

    def log(self, options=""):
        return self(f"log {options}")["entries"]

    def seen(self, entry, view=""):
        """An entry's fields, as one viewer sees them."""
        return self.log(view)[entry]["fields"]

    def export(self):
        return self.text("export -")

    def body(self, entry):
        return json.loads(self.export().splitlines()[entry])["body"]

    def who_reads(self, text, *names):
        """Which of the public, the GM and the named find a text in the log or the outcomes."""
        views = {"public": "", "gm": "--gm"} | {name: f"--as {name}" for name in names}
        shown = {
            viewer: self.text(f"log {view}") + self.text(f"show outcomes {view}")
            for viewer, view in views.items()
        }
        shown["public"] += self.export()
        return {viewer for viewer, output in shown.items() if text in without_chance(output)}
