"""Which secrets an entry or a session stands for, when it is revealed, told or proved."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from ledger.chance.cards import Card
from ledger.chance.decks import locate
from ledger.errors import Refused
from ledger.rules.common.secrets import Disclosure
from ledger.rules.common.sessions import session_mark
from ledger.rules.events import Event, Hidden, Openings, Past
from ledger.rules.past import origin
from ledger.rules.state import State

KINDS = {
    "card": "card",
    "event": "event card",
    "rank": "rank",
    "difficulty": "difficulty",
    "item": "listed action",
    "opponent": "opponent, if any",
    "terms": "private terms",
    "result": "sealed result",
    "text": "text",
    "blind": "blind value",
    "row": "row in the table of outcomes",
}
UNREADABLE = ("blind", "row")  # Random bytes, which tell a person nothing.
_NAMED = 4


class _Tracer:
    """Notes each secret that a claim looks at."""

    def __init__(self, openings: Openings) -> None:
        self._openings = openings
        self.refs: list[str] = []

    def value(self, ref: str) -> Any:
        self.refs.append(ref)
        return self._openings.value(ref)

    def card(self, ref: str) -> Card:
        self.refs.append(ref)
        return self._openings.card(ref)

    def salt(self, ref: str) -> str:
        self.refs.append(ref)
        return self._openings.salt(ref)


def behind(past: Past, openings: Openings, event: Event, difficulty: bool) -> list[str]:
    """What an entry hid, and what its claims rest on. Difficulties only if asked for."""
    if isinstance(event.body.command, Disclosure):
        return []
    tracer = _Tracer(openings)
    for claim in (claim for claim in event.body.claims if not claim.ASIDE):
        with suppress(Hidden, Refused):
            claim.judge(tracer)
    # Opening an action's result tells neither what its list said, nor whom it was against.
    own = [share.ref for share in event.body.shares if share.kind not in ("item", "opponent")]
    refs = _backed(past, (*own, *event.body.command.cards(), *tracer.refs))
    found = (origin(past, ref) for ref in refs)
    return [f[1].ref for f in found if f and (difficulty or f[1].kind != "difficulty")]


def _backed(past: Past, refs: Iterable[str]) -> list[str]:
    """A card off a whole pack is only the GM's word without the blind value that gave it."""
    backed = dict.fromkeys(refs)
    for ref in list(backed):
        if not locate(ref) and (found := origin(past, ref)) and found[1].kind == "card":
            backed |= {share.ref: None for share in found[0].body.shares if share.kind == "blind"}
    return list(backed)


def in_words(value: object) -> str:
    """A secret's value, for people."""
    if isinstance(value, dict):
        parts = sorted(value.items())
        return ", ".join(f"{name} {in_words(part)}" for name, part in parts if part != "")
    if isinstance(value, list):
        return " ".join(map(in_words, value))
    return f"“{' / '.join(value.splitlines())}”" if isinstance(value, str) else str(value)


def session_span(past: Past, session: int) -> range:
    """From a session's opening to the next one's."""
    opened, following = past.marked(session_mark(session)), past.marked(session_mark(session + 1))
    if not opened:
        raise Refused("unknown-session", f"There is no session {session}. See `fairdeal log`.")
    return range(opened[0], following[0] if following else past.size)


def of_session(past: Past, session: int, difficulty: bool) -> Iterator[str]:
    """A session's Fortune and random-deck cards: never ranks, texts or random events."""
    kinds = ("card", "difficulty") if difficulty else ("card",)
    for seq in session_span(past, session):
        body = past.event(seq).body
        if not isinstance(body.command, Disclosure):
            yield from _backed(past, (share.ref for share in body.shares if share.kind in kinds))


def still_sealed(past: Past, refs: Iterable[str]) -> list[str]:
    def opened(ref: str) -> bool:
        events = map(past.event, past.marked(ref))
        return any(opening.ref == ref for event in events for opening in event.body.openings)

    return [ref for ref in dict.fromkeys(refs) if not opened(ref)]


def of_live(in_play: Iterable[tuple[Sequence[str], str]], refs: Collection[str]) -> Iterator[str]:
    """A warning, if some of these secrets are still in play."""
    if live := [what for group, what in in_play if any(ref in refs for ref in group)]:
        more = f"; and {len(live) - _NAMED} more" * (len(live) > _NAMED)
        yield f"This opens what is still in play: {'; '.join(live[:_NAMED])}{more}."


def of_several(state: State, past: Past, refs: Iterable[str], own: Sequence[int] = ()) -> str:
    """A warning, if these secrets and `own` characters belong to more than one player."""
    shares = (found[1] for ref in refs if (found := origin(past, ref)))
    owners = [state.characters[who] for who in sorted({who for s in shares for who in s.to})]
    if len({c.holder for c in (*owners, *(state.characters[who] for who in own))}) < 2:
        return ""
    names = " and of ".join(c.name for c in owners if c.id not in own)
    return f"This opens hidden values of {names}{', too' * bool(own)}."
