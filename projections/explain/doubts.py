"""The doubts of one entry, as `verify` would give them to a player who gave its word or key."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.audit import doubts
from ledger.audit.takers import Takers
from ledger.campaign.history import Log
from ledger.rules.common.characters import CharacterChanged
from ledger.rules.common.seats import player_key
from ledger.rules.common.sessions import word_mark
from ledger.rules.disclosure import session_span
from ledger.rules.past import void_mark
from projections.history import Step
from projections.teller import Teller

_CHANGE = b'"type":"%s"}' % CharacterChanged.TYPE.encode()  # How such an entry ends.


class Doubted(NamedTuple):
    sentences: list[str]
    displaced: bool = False  # With no doubt, its card still depends on draws that she cannot check.


class Doubter:
    def __init__(self, log: Log, teller: Teller) -> None:
        self._log = log
        self._teller = teller
        self._takers: dict[str, Takers] = {}
        self._changes: dict[int, list[int]] = {}

    def of(self, step: Step) -> Doubted:
        log, event, state = self._log, step.event, step.state
        sighting = doubts.sight(log, state, event, step.grade, step.veto)
        if sighting is None or not sighting.parties:
            return Doubted([])
        # An NPC's draw is nobody's doubt, unless it is against a player's character.
        players = [who for who in sighting.parties if self._is_player(step, who)]
        if not players:
            return Doubted([])
        name, unchosen = self._teller.names(dict.fromkeys(players)), True
        found = [doubts.of_correction(event, sighting, name)]
        own = next((who for who in players if who in sighting.players), None)
        if own is not None and event.body.draw:
            name = self._teller.name(own)
            raised, unchosen = doubts.of_deck(log, self._takers_for(step), event, sighting, name)
            keyed = step.by != "player" and any(map(state.seat_of, sighting.players))
            found += [doubts.outside_key(event, name)] * bool(
                keyed and event.body.command.asked_of()
            )
            found += raised
        told = [doubt.message for doubt in found if doubt]
        if own is not None and step.by != "player":
            told += self._changed(step, own)
        if sighting.players and (voids := log.marked(void_mark(event.seq))):
            told.append(f"The GM voided this draw at #{voids[0]}, with its result in sight.")
        return Doubted(told, not (unchosen or told))

    def _is_player(self, step: Step, who: int) -> bool:
        return not step.state.characters[who].npc or any(self._changed(step, who))

    def _takers_for(self, step: Step) -> Takers:
        draw, key = step.event.body.draw, player_key(self._log, step.event)
        assert draw is not None
        word = "" if key else draw.contribution
        if (key or word) not in self._takers:
            words = {word: self._log.marked(word_mark(word))[0]} if word else {}
            self._takers[key or word] = Takers(self._log, words, key)
        return self._takers[key or word]

    def _changed(self, step: Step, who: int) -> Iterator[str]:
        """Changes earlier in the session by which another character or lane could pass as hers."""
        if step.session and step.session not in self._changes:
            span = session_span(self._log, step.session)
            raws = enumerate(self._log.raws(span.start, span.stop), span.start)
            self._changes[step.session] = [seq for seq, raw in raws if raw.endswith(_CHANGE)]
        for seq in self._changes.get(step.session, ()):
            change = self._log.event(seq).body.command
            assert isinstance(change, CharacterChanged)
            if (
                seq < step.event.seq
                and change.who == who
                and (change.name or change.npc is not None)
            ):
                what = "renamed" if change.name else "made an NPC, or ceased to be one,"
                yield (
                    f"{self._teller.name(who)} was {what} at #{seq}, after the session had opened. "
                    "So the GM could choose whose draws would count as this character's."
                )
