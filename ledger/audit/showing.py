"""What a proof shows, in sentences: each entry, then the secrets, then what they bear out."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from ledger.audit.proofs import named_by
from ledger.chance.decks import locate
from ledger.chance.sealed import Sealed
from ledger.errors import Refused
from ledger.rules.disclosure import KINDS, UNREADABLE, in_words
from ledger.rules.events import Event
from ledger.rules.proving import Excerpt, Proving


def entries(excerpt: Excerpt, game: Proving, draws: Mapping[int, str]) -> Iterator[str]:
    for seq, event in excerpt.events.items():
        caption = game.caption(event, excerpt) or ("has a draw" if seq in draws else None)
        if caption:
            yield f"#{seq} {caption}. {draws.get(seq, '')}".strip()


def grades(key: str, graded: Iterable[tuple[str, list[int]]]) -> Iterator[str]:
    for grade, seqs in graded:
        if seqs:
            told = f"Of the draws for the key {key}, these are shown to be graded {grade}"
            yield f"{told}{' or better' * (grade == 'dealer')}: {', '.join(f'#{n}' for n in seqs)}."


def secrets(excerpt: Excerpt, game: Proving) -> Iterator[str]:
    holders: dict[str, list[Event]] = {}
    used: dict[str, str] = {}
    for seq, event in excerpt.events.items():
        for ref in {*named_by(event), *(opening.ref for opening in event.body.openings)}:
            holders.setdefault(ref, []).append(event)
        for ref in game.from_hand(event):
            used[ref] = f"{used.get(ref, '')} and used at #{seq}"
    for ref in excerpt.known:
        kind, what = _describe(excerpt, ref, holders[ref], used.get(ref, ""))
        if kind not in UNREADABLE:
            yield f"The {what} is {_value(excerpt, game, ref, kind, holders[ref])}."


def _describe(excerpt: Excerpt, ref: str, holders: list[Event], used: str) -> tuple[str, str]:
    """A secret's kind, and what it is, whose and where from."""
    sealed = ((e, share) for e in holders for share in e.body.shares if share.ref == ref)
    event, share = next(sealed, (holders[0], None))
    if share:
        kind, where = share.kind, f", sealed at #{event.seq}{used},"
    elif any(opening.ref == ref for opening in event.body.openings):
        blind = event.body.draw and event.body.draw.blind
        kind = "card" if locate(ref) else "blind" if blind else ""
        where = f" opened at #{event.seq}"
    else:
        kind, where = "", f" that #{event.seq} rests on"
    # An answer leaves it to its question to name the ability.
    cited = [excerpt.events[seq] for seq in event.cites() if seq in excerpt.events]
    names = (e.body.command.name_secret(e.body, ref) for e in (event, *cited))
    unnamed = KINDS.get(kind, "value"), next(iter(share.to), None) if share else None
    what, who = max(filter(None, names), key=lambda name: len(name[0]), default=unnamed)
    whose = "" if who is None else f" of {excerpt.name(who, event.seq)}"
    return kind or ("rank" if what.endswith("rank") else ""), f"{what}{whose}{where}"


def _value(excerpt: Excerpt, game: Proving, ref: str, kind: str, holders: list[Event]) -> str:
    if kind in ("card", "event"):
        with suppress(Refused):
            card = excerpt.card(ref)
            claims = (claim for event in holders for claim in event.body.claims)
            drawn = locate(ref) or any(claim.says == Sealed(ref) for claim in claims)
            word = "" if drawn else ", by the GM's word: it is from no deck in the log"
            named = in_words(card.name) if card.name else "the " * (not card.suit) + card.symbol
            return named + word
    return game.spell(kind, excerpt.value(ref))
