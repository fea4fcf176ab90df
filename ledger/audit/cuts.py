"""Receipts, and confirming a cut from the word and receipt that a player kept."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.audit.verdict import ConfirmedCut, Problem, Verdict
from ledger.campaign.gate import Admitted
from ledger.campaign.history import Log
from ledger.chance.lanes import fold_word
from ledger.errors import Refused, Unreadable
from ledger.log.heads import read_receipt
from ledger.rules.common.sessions import LanesCut, SessionOpened
from ledger.rules.names import nearest
from ledger.rules.state import State


class KeptCut(NamedTuple):
    """What a player remembers: whose lane, the word, and the receipt that came before it."""

    name: str
    word: str
    receipt: str


def check_receipt(log: Log, receipt: str) -> Problem | None:
    size, spelled = read_receipt(receipt)
    if size > log.size:
        return Problem(
            log.size,
            "rewound",
            f"Receipt {spelled} is for {size:,} entries, and this log has only {log.size:,}. "
            "It was rewound, or this copy is older than the receipt.",
        )
    if log.head(size).receipt != spelled:
        return Problem(
            size - 1,
            "rewritten",
            f"This log does not extend receipt {spelled}. It was rewritten at or before this "
            "entry, or the receipt is miscopied or from another campaign.",
        )
    return None


class _Drawn(NamedTuple):
    seq: int
    word: str | None  # None unless it is graded `cut`.
    committed: int
    owner: int


class _Word(NamedTuple):
    seq: int
    word: str
    cut: set[int]  # The owners of the lanes that it cut.
    owners: dict[int, int]  # Each character's lane owner then, which changes with `npc`.


class CutWatch:
    """Collects sessions, words and draws as entries pass the gate."""

    def __init__(self, kept: Sequence[KeptCut], state: State) -> None:
        for cut in kept:
            read_receipt(cut.receipt)
            if not fold_word(cut.word):
                raise Unreadable("bad-word", "A cut word has letters from a to z or digits.")
        self._kept = kept
        self._state = state
        self._openings: list[int] = []
        self._words: list[_Word] = []
        self._draws: dict[int, list[_Drawn]] = {}

    def __call__(self, admitted: Admitted) -> None:
        event, grade = admitted.event, admitted.grade
        body, characters = event.body, self._state.characters
        if isinstance(body.command, SessionOpened):
            self._openings.append(event.seq)
        elif isinstance(body.command, LanesCut):
            lanes = set(body.result.lanes)
            cut = {owner for owner, lane in self._state.table_lanes.items() if lane in lanes}
            owners = {who: character.lane_owner for who, character in characters.items()}
            self._words.append(_Word(event.seq, body.command.word, cut, owners))
        elif grade and (who := event.drawer) is not None:
            word = body.draw.contribution if body.draw and grade.name == "cut" else None
            drawn = _Drawn(event.seq, word, grade.committed, characters[who].lane_owner)
            self._draws.setdefault(who, []).append(drawn)

    def confirm(self, log: Log, verdict: Verdict) -> None:
        by_character: dict[int, list[KeptCut]] = {}
        for cut in self._kept:
            try:
                by_character.setdefault(self._state.find(cut.name).id, []).append(cut)
            except Refused as error:
                names = nearest(cut.name, (c.name for c in self._state.characters.values()))
                message = f"“{cut.name}” is not one character of this log.{names}"
                raise Unreadable(error.code, message) from None
        for who, cuts in by_character.items():
            confirmed = ConfirmedCut(self._state.characters[who].name, [], [])
            verdict.problems += dict.fromkeys(self._confirm(log, who, cuts, confirmed))
            verdict.cuts.append(confirmed)

    def _confirm(
        self, log: Log, who: int, cuts: list[KeptCut], result: ConfirmedCut
    ) -> Iterator[Problem]:
        now = self._state.characters[who].lane_owner
        owners = {w.word: w.owners.get(who, now) for w in self._words}
        spans: list[range] = []
        seen: dict[str, int] = {}  # The size of the receipt that came before each word.
        for cut in cuts:
            if problem := check_receipt(log, cut.receipt):
                yield problem
                continue
            size, word = read_receipt(cut.receipt)[0], fold_word(cut.word)
            span = range(size, next((seq for seq in self._openings if seq >= size), log.size))
            given = {
                w.word: w.seq for w in self._words if w.seq in span and owners[w.word] in w.cut
            }
            if word in given:
                seen[word] = min(size, seen.get(word, size))
                spans.append(span)
            else:
                yield Problem(
                    min(given.values(), default=min(size, log.size - 1)),
                    "wrong-word",
                    f"“{word}” does not cut {result.name}'s lane between that receipt and the next "
                    "session. The host logged another word, or one of the two is misremembered.",
                )
        for draw in self._draws.get(who, ()):
            if draw.word is None or not any(draw.seq in span for span in spans):
                result.others.append(draw.seq)
            elif draw.word not in seen:
                yield Problem(
                    draw.seq,
                    "wrong-word",
                    f"{result.name}'s draw rests on “{draw.word}”, which you did not give. If a "
                    "player did say it, add it with another --cut.",
                )
            elif draw.committed >= seen[draw.word]:
                yield Problem(
                    draw.seq,
                    "late-commitment",
                    f"{result.name}'s draw rests on a lane or deck from #{draw.committed}, after "
                    "the receipt. The host could have made it to suit the word.",
                )
            elif draw.owner != owners[draw.word]:
                # Moved to another lane since the word, so the host had two sequences to pick from.
                result.others.append(draw.seq)
            else:
                result.confirmed.append(draw.seq)
