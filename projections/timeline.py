"""The table at every entry, from one pass over the log. Only what changes is kept."""

from collections.abc import Iterator
from typing import Any

import msgspec

from ledger.campaign.history import Progress
from ledger.rules.common.characters import CharacterChanged
from projections import inventory
from projections.games import Game
from projections.history import Entry, characters_in, entry_of, walk
from projections.outcomes import outcomes
from projections.pending import Business, Item
from projections.teller import Fields, Teller
from projections.viewer import Viewer

# A track lists (entry, value) for each entry that changed the value. None means that it is gone.
Track = list[tuple[int, Any]]


class Timeline(msgspec.Struct):
    entries: list[Entry] = []
    involved: list[list[int]] = []  # The characters of each entry.
    places: dict[int, Track] = {}  # By character: the name, and any hand or pool.
    decks: Track = []
    outcomes: dict[int, Track] = {}  # By the entry of the result.
    pending: list[Fields] = []  # Each lasts from the entry `since` to just before `until`.


def timeline(view: Viewer, progress: Progress | None = None) -> Timeline:
    """What `hands`, `pools`, `decks`, `outcomes` and `pending` give at each entry."""
    log, game, line = view.log, view.game, Timeline()
    view.knowledge.learn_all()
    then = Teller(log.load(1).state, view.knowledge)
    threads = _Threads(line.outcomes)
    business, waiting = Business(then, game), dict[Item, Fields]()
    for step in walk(log, 0, log.size):
        seq, then.state = step.event.seq, step.state
        entry = entry_of(step, view.teller)
        line.entries.append(entry)
        line.involved.append(characters_in(step.event))
        for who, place in _places(then, game):
            _note(line.places.setdefault(who, []), seq, place)
        _note(line.decks, seq, inventory.decks(then, game))
        threads.follow(entry)
        gone, come = business.changes(isinstance(step.event.body.command, CharacterChanged))
        for item in gone:
            waiting.pop(item)["until"] = seq
        for item in sorted(come):
            waiting[item] = item._asdict() | {"since": seq, "until": None}
            line.pending.append(waiting[item])
        if progress:
            progress(seq + 1)
    return line


def _note(track: Track, seq: int, value: object) -> None:
    if not track or track[-1][1] != value:
        track.append((seq, value))


def _places(teller: Teller, game: Game) -> Iterator[tuple[int, Fields]]:
    hands, pools = game.hands(teller), game.pools(teller)
    everyone = teller.state.characters.values()
    holding = {c.holder: c.name for c in everyone if c.name in hands}
    for character in everyone:
        name = character.name
        place = {
            "name": name,
            "npc": character.npc,
            "retired": character.retired,
            "hand": hands.get(name),
            "pool": pools.get(name),
        }
        if holding and name not in hands and character.holder in holding:
            place["shares"] = holding[character.holder]  # One player has one hand.
        yield character.id, place


class _Threads:
    """Folds a result again, with the entries about it, whenever one more of those comes."""

    def __init__(self, tracks: dict[int, Track]) -> None:
        self._tracks = tracks
        self._threads: dict[int, list[Entry]] = {}

    def follow(self, entry: Entry) -> None:
        about = entry.fields.get("amends", entry.fields.get("about", entry.entry))
        thread = self._threads[entry.entry] = self._threads.get(about, [])
        thread.append(entry)
        for outcome in outcomes(thread, entry.entry + 1):
            _note(self._tracks.setdefault(outcome["entry"], []), entry.entry, outcome)
