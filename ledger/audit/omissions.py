"""Holding a proof against the whole log: that it is from this log, and what it left out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.audit import doubts
from ledger.audit.doubts import Sighting, sight
from ledger.audit.excerpts import Examined
from ledger.audit.takers import Takers
from ledger.audit.verdict import Problem, Verdict
from ledger.campaign.draft import Draft
from ledger.campaign.gate import Admitted
from ledger.chance.grades import REASONS, Grade
from ledger.rules.common.corrections import EntryVoided, RulingGiven
from ledger.rules.common.requests import RequestRefused
from ledger.rules.common.seats import DrawAsked, player_key
from ledger.rules.events import Event
from ledger.rules.past import about_mark, is_void, origin

_GRADES = {
    "joint": "a player's key went in, so a GM without that key could not foresee it",
    "cut": "a word went in, and the GM could foresee it",
    "reported": "it was typed in from the table, and is the GM's word",
}
_LISTED = 12


class _Seen(NamedTuple):
    sighting: Sighting
    session: int
    keyed: set[int]  # Those of the proof's characters who had a key then.


def _is_play(event: Event) -> bool:
    """Whether it is more than a name, lane or deck that a proof needs for its other entries."""
    body = event.body
    waits = isinstance(body.command, DrawAsked) or body.command.VOIDABLE
    return waits or event.drawer is not None or bool(body.claims)


def _taking_part(event: Event) -> Sequence[int]:
    return event.body.command.characters(event.body.result)


class Omissions:
    """Notes, as entries pass the gate, those that bear on the characters of a proof."""

    def __init__(self, log: Draft, proof: Examined) -> None:
        self._log = log
        self._proof = proof
        self._events = proof.excerpt.events
        self._plays = [event for event in self._events.values() if _is_play(event)]
        if holder := proof.holder:  # At an open table her slice has everyone's entries.
            self._plays = [
                e for e in self._plays if holder.characters.intersection(_taking_part(e))
            ]
        named = {who for event in self._plays for who in _taking_part(event)}
        self._whose = holder.characters if holder else named
        self._sessions = {0: 0}
        self._grades: dict[int, Grade] = {}
        self._seen: list[_Seen] = []
        self.openings = proof.excerpt.known

    def __call__(self, admitted: Admitted) -> None:
        event, state = admitted.event, self._log.campaign.state
        if event.seq in self._events:
            self._sessions[event.seq] = state.session
            if admitted.grade:
                self._grades[event.seq] = admitted.grade
        sighting = sight(self._log, state, event, admitted.grade, admitted.veto)
        if sighting and (whose := self._whose.intersection(sighting.parties)):
            keyed = {who for who in whose if state.seat_of(who)}
            self._seen.append(_Seen(sighting, state.session, keyed))

    def judge(self, verdict: Verdict) -> None:
        """Add to the verdict of a log that has passed the gate."""
        if problem := self._parting():
            verdict.problems.append(problem)
            return
        verdict.proof, verdict.shown = self._proof.head.receipt, self._proof.verdict.shown
        for event in self._plays:
            verdict.left_out += self._about(event)
        characters = self._log.campaign.state.characters
        nights = {self._sessions[event.seq] for event in self._plays}
        if self._proof.holder:  # Of its last session, even every draw may have been withheld.
            nights.add(self._sessions[max(self._events)])
        raised = {(doubt.entry or 0, doubt.code): doubt for doubt in verdict.doubts}
        takers = Takers(self._log, {}, None)
        for who in sorted(self._whose):
            name = characters[who].name
            if (shown := self._proof.excerpt.name(who, self._log.size)) != name:
                told = f"In the proof this is {shown}, who is now called {name}."
                verdict.left_out.append(Problem(who, "renamed", told))
            if characters[who].npc:
                continue
            hers = [s for s in self._seen if who in s.sighting.parties and self._bears(s, nights)]
            verdict.left_out += self._others(who, name, hers)
            for seen in hers:
                for doubt in self._doubts(takers, who, name, seen):
                    raised.setdefault((doubt.entry or 0, doubt.code), doubt)
        verdict.doubts = [raised[place] for place in sorted(raised)]

    def _parting(self) -> Problem | None:
        log, proof = self._log, self._proof
        if proof.verdict.campaign != log.origin.id:
            told = "The proof is from another campaign than this log. Check both files."
            return Problem(None, "wrong-campaign", told)
        theirs = (seq for seq, e in self._events.items() if seq < log.size and e != log.event(seq))
        heads = (n - 1 for n, head in proof.heads.items() if n <= log.size and head != log.head(n))
        if (parted := min((*theirs, *heads), default=None)) is not None:
            told = (
                "The host signed two histories: the proof's log and this one differ, at or before "
                "this entry. Keep both files."
            )
            return Problem(parted, "forked", told)
        if proof.head.size > log.size:
            told = (
                f"The proof is from a log of {proof.head.size:,} entries, and this one has only "
                f"{log.size:,}. It was rewound, or is older than the proof: ask for a fresh export."
            )
            return Problem(log.size, "rewound", told)
        return None

    def _about(self, event: Event) -> Iterator[Problem]:
        log, seq = self._log, event.seq
        if grade := self._grades.get(seq):
            why = _GRADES.get(grade.name) or f"{REASONS[grade.reason]}, so it is the GM's word"
            yield Problem(seq, "grade", f"Its grade is {grade.name}: {why}.")
        hands = (origin(log, ref) for ref in log.origin.ruleset.proving.from_hand(event))
        for at, who in sorted({(found[0].seq, found[1].to[0]) for found in hands if found}):
            name = log.campaign.state.characters[who].name
            told = f"What it uses was still in the hand that was dealt to {name} at #{at}."
            yield Problem(seq, "held", told)
        for later in map(log.event, log.marked(about_mark(seq))):
            if later.seq not in self._events and (sequel := _sequel(later, seq)):
                undone = ", which was voided in turn" * is_void(log, later.seq)
                yield Problem(seq, sequel[0], f"It was {sequel[1]} at #{later.seq}{undone}.")

    def _bears(self, seen: _Seen, nights: set[int]) -> bool:
        """Whether it is from one of the proof's sessions, or corrects one of its entries later."""
        cited = self._log.event(seen.sighting.seq).cites()
        return seen.session in nights or not self._events.keys().isdisjoint(cited)

    def _others(self, who: int, name: str, hers: list[_Seen]) -> Iterator[Problem]:
        draws: dict[int, list[int]] = {}
        for sighting, session, _ in hers:
            if who in sighting.players and sighting.seq not in self._events:
                draws.setdefault(session, []).append(sighting.seq)
        for session, seqs in draws.items():
            listed = [f"#{seq}{' (voided)' * is_void(self._log, seq)}" for seq in seqs[:_LISTED]]
            more = f" and {len(seqs) - _LISTED:,} more" * (len(seqs) > _LISTED)
            told = f"Other draws of {name} in session {session}: {', '.join(listed)}{more}."
            yield Problem(None, "other-draws", told)

    def _doubts(self, takers: Takers, who: int, name: str, seen: _Seen) -> list[Problem]:
        sighting, event = seen.sighting, self._log.event(seen.sighting.seq)
        if correction := doubts.of_correction(event, sighting, name):
            return [correction]
        if who not in sighting.players or event.body.draw is None:
            return []
        wanted_key = who in seen.keyed and event.body.command.asked_of() is not None
        if wanted_key and not player_key(self._log, event):
            return [doubts.outside_key(event, name)]
        return doubts.of_deck(self._log, takers, event, sighting, name)[0]


def _sequel(later: Event, seq: int) -> tuple[str, str] | None:
    """What a later entry did to the one that it cites: a code, and the same in words."""
    command = later.body.command
    if isinstance(command, EntryVoided):
        return "voided", "voided"
    if isinstance(command, RulingGiven):
        return "ruled-on", "ruled on"
    if isinstance(command, RequestRefused):
        return "refused", "approved, and then refused by the GM"
    if getattr(command, "redo", None) == seq:
        return "redone", "redone"
    return ("continued", "answered or built on") if command.RESTS else None
