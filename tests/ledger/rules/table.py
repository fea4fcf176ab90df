"""A seeded campaign in memory. Tests of the rules play moves on it, and read it through a View."""

import io
import json

import msgspec
import pytest

from ledger import Ledger, Refused, Unreadable
from ledger.audit.exports import audit
from ledger.audit.intake import new_draft, read_origin
from ledger.campaign.aggregate import Campaign
from ledger.campaign.draft import Draft
from ledger.log.heads import sign_checkpoint
from ledger.play.book import Book
from ledger.play.desks.host import found
from ledger.rules.registry import latest
from ledger.store.database import Database
from ledger.store.sqlite import SQLiteDatabase
from ledger.store.stored import StoredLog, save
from projections import View
from tests.ledger.rules.games import without_chance
from tests.support import seeded_key, seeded_world

VERSIONS = latest()  # The version of each game that these tests play.
PUBLIC, GM = "public", "gm"  # Any other viewer is a character's name.
KEY = seeded_key(0)


class _Memory(SQLiteDatabase):
    def __init__(self):
        self.label = "The table"
        Database.__init__(self, {"SQLITE_DBNAME": ":memory:"})
        self.create_tables()


def _new_book(rules, options):
    world, database = seeded_world(0), _Memory()
    origin = found(KEY, world, "Test", rules, options, VERSIONS[rules])
    draft = Draft(Campaign(origin), None, io.BytesIO())
    draft.checkpoint = sign_checkpoint(KEY, origin.id, draft.campaign.head)
    save(database, draft, KEY)
    return Book(StoredLog(database, origin.id, KEY), KEY, world)


class Table:
    def __init__(self, rules, options):
        self.ledger = Ledger(_new_book(rules, options))

    def view(self, viewer=PUBLIC):
        character = None if viewer in (PUBLIC, GM) else viewer
        return View(self.ledger, gm=viewer == GM, character=character)

    def play(self, move, viewer=PUBLIC):
        """What a move did, with the fields of its main entry as the viewer sees them."""
        return self._result(self.ledger.play(move), viewer)

    def play_all(self, moves, viewer=PUBLIC):
        return [self._result(played, viewer) for played in self.ledger.play_all(list(moves))]

    def _result(self, played, viewer):
        result = {"entry": played.entry, "entries": [*played.entries], "warnings": played.warnings}
        if played.entry is None:
            return result
        [main] = self.view(viewer).history(played.entry, played.entry)
        return main.fields | {"grade": main.grade} | result

    def refusal(self, move, kind=Refused):
        """The error of a move that must be turned down, and must write nothing."""
        before = self.ledger.receipt
        with pytest.raises(kind) as raised:
            self.ledger.play(move)
        assert self.ledger.receipt == before
        return raised.value

    def refused(self, move):
        return self.refusal(move).code

    def unreadable(self, move):
        return self.refusal(move, Unreadable).code

    def verify(self, viewer=PUBLIC):
        """The verdict on the export: a stranger's, or the GM's, whose key proves sealed claims."""
        lines = map(bytes.rstrip, self.ledger.lines())
        draft = new_draft(read_origin(lines))
        try:
            return audit(draft, lines, key=KEY if viewer == GM else None, gm=viewer == GM)
        finally:
            draft.close()

    def hands(self, viewer=GM, at=None):
        return self.view(viewer).hands(at)

    def pool(self, name):
        return self.view().pools()[name]

    def willpower(self, name):
        return self.pool(name)["willpower"]

    def sheet(self, name, viewer=PUBLIC):
        return next(sheet for sheet in self.view(viewer).sheets() if sheet["name"] == name)

    def deck(self, name):
        return next(deck for deck in self.view().decks() if deck["name"] == name)

    def pending(self, viewer=PUBLIC, at=None):
        return [(p["entry"], p["kind"], p["who"]) for p in self.view(viewer).pending(at)]

    def outcome(self, entry, viewer=PUBLIC, at=None):
        return next(o for o in self.view(viewer).outcomes(at) if o["entry"] == entry)

    def log(self, viewer=PUBLIC, **only):
        return msgspec.to_builtins(list(self.view(viewer).history(**only)))

    def seen(self, entry, viewer=PUBLIC):
        """An entry's fields, as one viewer sees them."""
        return next(self.view(viewer).history(entry, entry)).fields

    def body(self, entry):
        return json.loads(list(self.ledger.lines())[entry])["body"]

    def who_reads(self, text, *names):
        """Which of the public, the GM and the named find a text in the log or the outcomes."""
        shown = {v: f"{self.log(v)} {self.view(v).outcomes()}" for v in (PUBLIC, GM, *names)}
        shown[PUBLIC] += b"".join(self.ledger.lines()).decode()
        return {viewer for viewer, output in shown.items() if text in without_chance(output)}
