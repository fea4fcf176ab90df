"""What the GM's console shows, as a picture of small parts, so that only changed ones are sent.

It is drawn from the live state and a page of the log, and so costs the same at any length.
"""

from collections import deque
from collections.abc import Iterable, Iterator

from ledger.campaign.aggregate import Campaign
from ledger.chance.cards import ON_PAPER
from ledger.play.book import Book
from ledger.rules.common.corrections import has_outcome
from ledger.rules.common.seats import DrawAsked
from ledger.rules.events import Event
from ledger.rules.moves.common import hides_something
from ledger.rules.state import State
from projections import inventory
from projections.folds.pending import Queue, queue
from projections.history import Step, entry_of, walk, walk_on
from projections.teller import Fields, Teller, codes
from projections.viewer import Viewer

Picture = dict[str, Fields]

PAGE = 30
RULINGS, LOOKS = 40, 100
_FAR = 200  # So many entries behind, starting afresh is quicker than catching up.
_FORGET = 2_000  # After so many entries the secrets that were opened are dropped from memory.


class Console:
    """The public's picture, or with `secrets` a GM's. The book's log must grow in place."""

    def __init__(self, book: Book, secrets: bool) -> None:
        self._secrets = secrets
        self._viewer = Viewer(book, gm=secrets)
        self._log, self._game = self._viewer.log, self._viewer.game
        self._since = self._size = self._log.size
        self._opened: set[int] = set()
        self._steps = deque[Step](maxlen=PAGE)
        self._walked: Campaign | None = None

    def _teller(self, state: State) -> Teller:
        size = self._log.size
        if size > self._since + _FORGET or size > self._size + _FAR:
            self._viewer, self._since = Viewer(self._viewer.book, gm=self._secrets), size
            self._opened.clear()
        self._size = size
        self._viewer.knowledge.keep_up()
        return Teller(state, self._viewer.knowledge)

    def is_ready(self, state: State) -> bool:
        """Until it is, each call opens one sheet, so that a server can do other work between."""
        teller = self._teller(state)
        who = next((who for who in state.characters if who not in self._opened), None)
        if who is None or not self._secrets:
            return True
        self._game.console.character(state, who, teller, True)
        self._opened.add(who)
        return False

    def picture(self, state: State, before: int | None = None) -> Picture:
        """`state` is the log's latest. The page of entries is the last one, or ends `before`."""
        teller = self._teller(state)
        waiting = queue(teller, self._game, RULINGS, LOOKS)
        return {
            "table": self._table(state, waiting),
            "facts": self._game.console.facts(state),
            **dict(self._characters(teller)),
            **dict(self._waiting(waiting, teller)),
            **{f"entry {step.event.seq}": self._entry(step, teller) for step in self._page(before)},
        }

    def _table(self, state: State, waiting: Queue) -> Fields:
        decks = inventory.decks(state, self._game, own=False)
        return {
            "title": state.title,
            "rules": self._log.origin.ruleset.name,
            "session": state.session,
            "open": state.open,
            "cut": state.cut,
            "loose_ends": list(state.loose_ends()) if state.open else [],
            "size": self._log.size,
            "receipt": self._log.head(self._log.size).receipt,
            "decks": {deck.name: deck.free for deck in decks},
            "sealed_results": waiting.sealed,
            "older_results": waiting.older,
        }

    def _characters(self, teller: Teller) -> Iterator[tuple[str, Fields]]:
        state, game = teller.state, self._game
        hands = {state.characters[who].holder: refs for who, refs in game.hands(state)}
        pools = game.pools(state)
        keys = {who: seat.fingerprint for seat in state.seats.values() for who in seat.characters}
        for who, character in state.characters.items():
            refs = hands.get(character.holder)
            cards = (teller.card(ref) if self._secrets else None for ref in refs or ())
            fields = {
                "id": who,
                "name": character.name,
                "player": character.player,
                "npc": character.npc,
                "retired": character.retired,
                "key": keys.get(who),
                "hand": None if refs is None else codes(cards),
                "paper": ON_PAPER in (refs or ()),
                "gauges": game.pages.gauges(pools[who]) if who in pools else [],
                "game": game.console.character(state, who, teller, self._secrets),
            }
            yield f"character {who}", fields

    def _waiting(self, waiting: Queue, teller: Teller) -> Iterator[tuple[str, Fields]]:
        for due, item in waiting.items:
            fields = item._asdict() | {"characters": list(due.who)}
            if due.kind != "unfinished":
                event = self._log.event(due.entry)
                teller.withheld = False
                text = self._game.sentences.tell(event, teller)[0]
                told = {"entry": event.seq, "text": text, "hidden": teller.withheld}
                fields["about"] = told | self._handles(event, teller)
            if due.kind not in ("unfinished", "approval", "ruling"):
                fields["game"] = self._game.console.due(due, teller)
            yield f"waiting {due.entry} {due.kind}", fields

    def _page(self, before: int | None) -> Iterable[Step]:
        log = self._log
        if before is not None and before < log.size:
            return walk(log, max(before - PAGE, 0), before)
        if self._walked and log.size - self._walked.tree.size <= _FAR:
            self._steps.extend(walk_on(log, self._walked, log.size))
        else:
            self._steps.extend(walk(log, max(log.size - PAGE, 0), log.size))
            self._walked = log.load(log.size)
        return self._steps

    def _entry(self, step: Step, teller: Teller) -> Fields:
        entry, body = entry_of(step, self._game, teller), step.event.body
        return {
            "entry": entry.entry,
            "time": entry.time,
            "text": entry.text,
            "outcome": entry.fields.get("outcome"),
            "grade": entry.grade,
            "voided": entry.voided,
            "hidden": entry.hidden,
            "asked": body.asked,
            "routine": body.command.HOUSEKEEPING,
            **self._handles(step.event, teller),
        }

    def _handles(self, event: Event, teller: Teller) -> Fields:
        """What it put on the table, and what a GM can do about it."""
        command, result = event.body.command, event.body.result
        wanted = command
        if isinstance(command, DrawAsked):
            wanted = teller.ruleset.command(command.type, command.command)
        return {
            "scene": self._game.pages.scene(event, teller),
            "private": command.audience(result) is not None,
            "can_rule": has_outcome(event),
            "can_void": command.VOIDABLE,
            "can_open": hides_something(event),
            "again": self._game.console.again(wanted, teller),
        }
