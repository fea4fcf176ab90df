"""The answer for the player who asks: the one named with a kept word, or whose key is given.

Each draw for or against her ends in one of four lists. It is *checked* if her own key went into it,
and *confirmed* if her word did. It is *in doubt* if the host had a way to steer it that an honest
night does not need. Any other is *the GM's word*.
"""

from collections.abc import Sequence

from ledger.audit import doubts
from ledger.audit.cuts import KeptCut, Night, check_draw
from ledger.audit.doubts import Sighting, sight
from ledger.audit.takers import Takers
from ledger.audit.tally import Tally
from ledger.audit.verdict import ConfirmedCut, Findings, Problem, Verdict
from ledger.campaign.draft import Draft
from ledger.campaign.gate import Admitted
from ledger.chance.lanes import NPCS
from ledger.log.canonical import SAFE
from ledger.log.heads import read_receipt
from ledger.log.keys import fingerprint
from ledger.rules.common.characters import CharacterChanged
from ledger.rules.common.corrections import EntryVoided
from ledger.rules.common.seats import SeatDismissed, SeatTaken
from ledger.rules.common.sessions import LanesCut
from ledger.rules.events import Event
from ledger.rules.past import is_void


class Watch:
    """Notes, as entries pass the gate, all that the answer will need."""

    def __init__(self, draft: Draft, kept: Sequence[KeptCut], key: str | None) -> None:
        self.log = draft
        self.state = draft.campaign.state
        self.key = key
        self.nights = [Night(cut) for cut in kept]
        self.keyed: dict[int, list[range]] = {}  # The entries for which her key held a character.
        self.signed: dict[str, int] = {}  # The words that her key gave, and the size that it saw.
        self.sightings: list[Sighting] = []
        self.outcomes: list[tuple[int, Sequence[int]]] = []  # That rest on claims, and whose.
        self.seats: list[
            tuple[int, Sequence[int], str]
        ] = []  # Taken by others: whose, and by what.
        self.changes: list[Problem] = []  # Of her seat, or her characters' names while she had it.

    def __call__(self, admitted: Admitted) -> None:
        event, state = admitted.event, self.state
        body = event.body
        for night in self.nights:
            night.follow(state, event)
        self._follow_seats(event)
        if not (self.nights or self.keyed):
            return
        if sighting := sight(self.log, state, event, admitted.grade, admitted.veto):
            self.sightings.append(sighting)
        if body.claims and body.command.has_outcome(body.result):
            self.outcomes.append((event.seq, body.command.characters(body.result)))

    def _follow_seats(self, event: Event) -> None:
        command, request, seq = event.body.command, event.body.request, event.seq
        if isinstance(command, SeatTaken) and request and request.key != self.key:
            self.seats.append((seq, command.who, request.key))
        elif isinstance(command, SeatTaken):
            for who in command.who:
                self.keyed.setdefault(who, []).append(range(seq, SAFE))
        elif isinstance(command, SeatDismissed) and command.key == self.key and self.keyed:
            for spans in self.keyed.values():
                spans[:] = [range(span.start, min(span.stop, seq)) for span in spans]
            told = "The GM dismissed your key, and could draw without it from then on."
            self.changes.append(Problem(seq, "seat-changed", told))
        elif isinstance(command, CharacterChanged) and command.name and self.has(command.who, seq):
            told = f"Your character was renamed {command.name}, so another could pass for yours."
            self.changes.append(Problem(seq, "character-changed", told))
        elif isinstance(command, LanesCut) and self.keyed and request and request.key == self.key:
            self.signed[command.word] = request.head.size

    def has(self, who: int, seq: int) -> bool:
        """Whether her key held this character at that entry."""
        return any(seq in span for span in self.keyed.get(who, ()))


def answer(watch: Watch, tally: Tally, verdict: Verdict) -> None:
    """Add each asking character's findings, doubts and problems to the verdict of a whole log."""
    log, state, words = watch.log, watch.state, dict(watch.signed)
    nights: dict[int, list[Night]] = {}
    for night in watch.nights:
        if night.who is None:
            night.name_late(log, state)
        assert night.who is not None
        sound = nights.setdefault(night.who, [])
        if problem := night.check(log, state.characters[night.who].name):
            verdict.problems.append(problem)
        else:
            sound.append(night)
            words[night.word] = min(night.size, words.get(night.word, night.size))
    takers = Takers(log, words, watch.key)
    verdict.doubts += watch.changes
    for who in dict.fromkeys((*nights, *watch.keyed)):
        _Character(watch, tally, takers, verdict, who, nights.get(who)).judge()
    once = {(doubt.entry or 0, doubt.code): doubt for doubt in reversed(verdict.doubts)}
    verdict.doubts = [once[place] for place in sorted(once)]


class _Character:
    def __init__(
        self,
        watch: Watch,
        tally: Tally,
        takers: Takers,
        verdict: Verdict,
        who: int,
        nights: list[Night] | None,
    ) -> None:
        """`nights` is None if nobody named this character with a word."""
        self._watch = watch
        self._log = watch.log
        self._tally = tally
        self._takers = takers
        self._verdict = verdict
        self._who = who
        self._name = watch.state.characters[who].name
        self._named = nights is not None
        self._nights = nights or []
        self._found = Findings(self._name)

    def judge(self) -> None:
        watch, found, verdict = self._watch, self._found, self._verdict
        sightings = [sighting for sighting in watch.sightings if self._who in sighting.parties]
        for sighting in sightings:
            self._judge_entry(self._log.event(sighting.seq), sighting)
        draws = [sighting.seq for sighting in sightings if self._who in sighting.players]
        self._judge_nights(draws)
        self._judge_seats()
        for seq, whose in watch.outcomes:
            if self._who not in whose or not self._asks_about(seq) or is_void(self._log, seq):
                continue
            if seq in self._tally.fixed and self._is_signed(self._log.event(seq)):
                found.fixed.append(seq)
            elif self._tally.is_sealed(seq) and seq not in found.gms_word:
                found.unproven.append(seq)
        verdict.players.append(found)
        if self._named or found.confirmed:
            others = sorted({*draws} - {*found.confirmed})
            verdict.cuts.append(ConfirmedCut(self._name, found.confirmed, others))

    def _is_signed(self, event: Event) -> bool:
        """By her own key. Any other may be the GM's."""
        return event.body.request is not None and event.body.request.key == self._watch.key

    def _nights_at(self, seq: int) -> list[Night]:
        return [night for night in self._nights if seq in night.span]

    def _asks_about(self, seq: int) -> bool:
        return self._watch.has(self._who, seq) or bool(self._nights_at(seq))

    def _judge_entry(self, event: Event, sighting: Sighting) -> None:
        command, seq, found = event.body.command, event.seq, self._found
        about = command.entry if isinstance(command, EntryVoided) else seq
        hers = self._who in sighting.players
        if not (self._asks_about(seq) or self._asks_about(about)):
            if hers and any(night.size <= seq for night in self._nights):
                found.gms_word.append(seq)
        elif correction := doubts.of_correction(event, sighting, self._name):
            self._verdict.doubts.append(correction)
            found.in_doubt += [seq] * hers
        elif hers:
            listed = self._judge_draw(event, sighting)
            (found.in_doubt if is_void(self._log, seq) else listed).append(seq)
        elif self._on_signed_word(event, sighting):
            found.confirmed.append(seq)
        else:
            found.gms_word.append(seq)  # Another's draw decides her result as much as her own.

    def _judge_draw(self, event: Event, sighting: Sighting) -> list[int]:
        """Raises the draw's doubts and problems, and gives the list that it belongs in."""
        body, found, grade = event.body, self._found, sighting.grade
        nights, keyed = self._nights_at(event.seq), self._watch.has(self._who, event.seq)
        if body.draw is None or grade is None:
            return found.gms_word  # Real dice or cards.
        signed = self._is_signed(event)
        if keyed and not signed and body.command.asked_of() is not None:
            return self._doubt(doubts.outside_key(event, self._name))
        if not signed and self._on_signed_word(event, sighting):
            return found.confirmed
        if not signed and (not nights or body.command.asked_of() not in (None, body.draw.who)):
            return found.gms_word
        if not signed and (no := check_draw(self._log, nights, event, grade, self._name)):
            (self._verdict.problems if no.contradicts else self._verdict.doubts).append(no.cause)
            return found.in_doubt
        raised, unchosen = doubts.of_deck(self._log, self._takers, event, sighting, self._name)
        if raised:
            return self._doubt(*raised)
        if signed:
            shown = self._tally.knows(s.ref for s in body.shares if s.kind in ("card", "blind"))
            return found.checked if unchosen and shown and grade.name == "joint" else found.gms_word
        if any((change.entry or 0) <= event.seq for night in nights for change in night.changes):
            return found.in_doubt
        return found.confirmed if unchosen else found.gms_word

    def _doubt(self, *raised: Problem) -> list[int]:
        self._verdict.doubts += raised
        return self._found.in_doubt

    def _on_signed_word(self, event: Event, sighting: Sighting) -> bool:
        """A word that her key signed needs no receipt: the request says what she had seen."""
        draw, grade = event.body.draw, sighting.grade
        if not (draw and grade and grade.name == "cut"):
            return False
        if grade.committed >= self._watch.signed.get(draw.contribution, 0):
            return False
        return doubts.of_deck(self._log, self._takers, event, sighting, self._name)[1]

    def _judge_nights(self, draws: list[int]) -> None:
        kept = [read_receipt(receipt)[0] for receipt in self._verdict.receipts]
        for night in self._nights:
            self._verdict.doubts += night.changes
            own = [seq for seq in draws if seq in night.span]
            if own and night.owners[self._who] == NPCS:
                told = (
                    f"When your receipt was made, {self._name} was an NPC. All NPCs share one set "
                    "of draws, so the GM could spend the good ones on others."
                )
                self._verdict.doubts.append(Problem(own[0], "npc-lane", told))
            # A host who dislikes her word can close the session, and open one that it does not cut.
            opened = night.span.stop
            if any((night.closed or opened) < size <= opened for size in kept):
                continue
            until = min((other.size for other in self._nights if other.size > opened), default=SAFE)
            if any(opened < seq < until and not self._asks_about(seq) for seq in draws):
                told = (
                    f"A new session opens here, and {self._name} draws in it without your word. If "
                    "that was another night, add its word, or the receipt that closed yours."
                )
                self._verdict.doubts.append(Problem(opened, "new-session", told))

    def _judge_seats(self) -> None:
        starts = [
            *(n.size for n in self._nights),
            *(s.start for s in self._watch.keyed.get(self._who, ())),
        ]
        for seq, characters, key in self._watch.seats:
            if self._who in characters and seq >= min(starts, default=SAFE):
                told = (
                    f"The key {fingerprint(key)} took {self._name}'s seat. Unless it is yours, the "
                    "GM may hold it, and choose its draws. If it is yours, check with that key."
                )
                self._verdict.doubts.append(Problem(seq, "seat-changed", told))
