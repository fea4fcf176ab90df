"""Counting grades and judging claims, as entries pass the gate."""

from collections.abc import Iterable, Mapping

from ledger.audit.verdict import Problem, Verdict
from ledger.campaign.draft import Draft
from ledger.campaign.gate import Admitted
from ledger.campaign.knowledge import Knowledge, is_true, shows_fixed
from ledger.log.envelopes import Opening
from ledger.log.keys import Key
from ledger.rules.common.corrections import EntryVoided
from ledger.rules.common.requests import RequestRefused
from ledger.rules.events import Claim, Event, Hidden
from ledger.rules.past import origin

_CLAIMS = 256  # More than any entry has.


class Tally:
    """It also judges what a player's key can open; and with `gm`, what any key can."""

    def __init__(self, draft: Draft, verdict: Verdict, key: Key | None, gm: bool) -> None:
        self._draft = draft
        self._verdict = verdict
        self._gm = gm
        self._key = key = key if gm or (key and key.public != draft.origin.host) else None
        self._knowledge = Knowledge(draft, key)
        self._knowledge.complete = draft.base is None
        self.fixed: set[int] = set()  # Entries whose outcome was fixed before its player's request.
        self.shown: Mapping[str, Opening] = {}  # By a proof, so known as soon as they are sealed.
        self._sealed: set[int] = set()  # Claims, each as one number, to save memory.
        self._waiting: dict[str, list[int]] = {}  # The same, by each secret that they lack.
        self._older: dict[bytes, int] = {}  # Secrets opened in the draft, and hidden before it.
        self._false: dict[Problem, None] = {}
        self._voided: dict[int, list[int]] = {}
        self._redone: dict[int, list[int]] = {}
        self._refused: dict[int, list[int]] = {}

    def __call__(self, admitted: Admitted) -> None:
        event, grade = admitted.event, admitted.grade
        body, draft = event.body, self._draft
        if isinstance(body.command, RequestRefused):
            self._verdict.vetoes += [event.seq] * admitted.veto
            if body.draw:
                self._refused.setdefault(body.draw.who, []).append(event.seq)
        elif grade:
            self._verdict.grades[grade.name] += 1
            if body.redo:
                self._redone.setdefault(body.redo.who, []).append(event.seq)
        elif isinstance(body.command, EntryVoided):
            voided = draft.event(body.command.entry)
            if voided.drawer is not None:
                self._voided.setdefault(voided.drawer, []).append(voided.seq)
        seat = draft.campaign.state.seats.get(self._key.public) if self._key else None
        reads = seat is not None and (self._gm or seat.role == "player")
        if body.openings or reads:
            self._knowledge.learn(event, envelopes=reads)
            refs = [opening.ref for opening in body.openings]
            if seat and reads:
                self._verdict.reader = seat.role
                self._knowledge.check_envelopes(event, seat)
                refs += [envelope.ref for envelope in body.envelopes]
            for ref in refs:
                self._rejudge(ref)
        for share in body.shares if self.shown else ():
            if share.ref in self.shown:
                self._knowledge.keep(self.shown[share.ref])
        for index in range(len(body.claims)):
            self._judge(event, index)

    def _rejudge(self, ref: str) -> None:
        draft = self._draft
        if draft.base and (found := origin(draft, ref)) and found[0].seq < draft.start:
            self._older[ref.encode()] = found[0].seq
        for number in self._waiting.pop(ref, ()):
            if number in self._sealed:
                seq, index = divmod(number, _CLAIMS)
                self._judge(draft.event(seq), index)

    def _judge_older(self) -> None:
        """Claims from before this draft never passed the tally. Find those that it has opened."""
        draft, start = self._draft, min(self._older.values())
        for seq, raw in enumerate(draft.raws(start, draft.start), start):
            if b'"claims":' in raw and not self._older.keys().isdisjoint(raw.split(b'"')):
                event = draft.event(seq)
                for index in range(len(event.body.claims)):
                    self._judge(event, index)

    def _judge(self, event: Event, index: int) -> None:
        seq, claim = event.seq, event.body.claims[index]
        number = seq * _CLAIMS + index
        try:
            true = is_true(claim, self._knowledge)
        except Hidden as hidden:
            self._sealed.add(number)
            for ref in hidden.args:
                self._waiting.setdefault(ref, []).append(number)
            return
        self._sealed.discard(number)
        self._verdict.claims["proven" if true else "false"] += 1
        if not true:
            self._false[false_claim(seq, claim)] = None
        elif shows_fixed(claim, event, self._knowledge):
            self.fixed.add(seq)

    def is_sealed(self, seq: int) -> bool:
        """Whether a claim of this entry is still the host's word."""
        return not self._sealed.isdisjoint(range(seq * _CLAIMS, (seq + 1) * _CLAIMS))

    def knows(self, refs: Iterable[str]) -> bool:
        return all(map(self._knowledge.opening, refs))

    def finish(self) -> None:
        if self._older:
            self._judge_older()
        verdict, characters = self._verdict, self._draft.campaign.state.characters
        verdict.claims["sealed"] = len(self._sealed)
        verdict.fixed = len(self.fixed)
        verdict.voided, verdict.redone, verdict.refused = (
            {characters[who].name: seqs for who, seqs in draws.items()}
            for draws in (self._voided, self._redone, self._refused)
        )
        verdict.problems += [*self._false, *map(Problem.of, self._knowledge.alarms())]


def false_claim(seq: int, claim: Claim) -> Problem:
    what = claim.__struct_config__.tag
    told = (
        f"What the GM logged here ({what}) does not follow from the cards, dice or ranks behind it."
    )
    return Problem(seq, "false-claim", told)
