"""A GM's terminal, with short ways to read how the game stands."""

from tests.ledger.rules.games import without_chance
from tests.support import Cli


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

    def pool(self, name):
        return self("show pools")["pools"][name]

    def willpower(self, name):
        return self.pool(name)["willpower"]

    def deck(self, name):
        return next(deck for deck in self("show decks")["decks"] if deck["name"] == name)

    def pending(self, view=""):
        return [(p["entry"], p["kind"], p["who"]) for p in self(f"show pending {view}")["pending"]]

    def outcome(self, entry, view=""):
        return next(o for o in self(f"show outcomes {view}")["outcomes"] if o["entry"] == entry)

    def log(self, options=""):
        return self(f"log {options}")["entries"]

    def export(self):
        return self.text("export -")

    def who_reads(self, text, *names):
        """Which of the public, the GM and the named find a text in the log or the outcomes."""
        views = {"public": "", "gm": "--gm"} | {name: f"--as {name}" for name in names}
        shown = {
            viewer: self.text(f"log {view}") + self.text(f"show outcomes {view}")
            for viewer, view in views.items()
        }
        shown["public"] += self.export()
        return {viewer for viewer, output in shown.items() if text in without_chance(output)}
