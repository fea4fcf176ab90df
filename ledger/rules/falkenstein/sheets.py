"""F1, F2: abilities, their suits, and sealed ranks."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ledger import limits
from ledger.chance.cards import SUITS, SYMBOLS
from ledger.chance.sealed import Sealed
from ledger.errors import Refused, Unreadable
from ledger.rules.common.characters import CharacterAdded, CharacterChanged, Sheet
from ledger.rules.common.sheets import Clerk, Sheets, TypedTraits
from ledger.rules.events import Hidden
from ledger.rules.falkenstein.state import Falkenstein
from ledger.rules.falkenstein.values import AVERAGE, NATURES, RANK_NAMES, RANKS
from ledger.rules.names import check_name, fold, nearest, spaced, tidy, whole_number
from ledger.rules.state import State
from ledger.rules.table import Table

_SUIT_OF = {
    spelling: suit for suit in SUITS for spelling in (suit, suit[:-1], SYMBOLS[suit], NATURES[suit])
}
_RANK_OF = {name.lower(): value for name, value in RANKS.items()}
_RANK_OF |= zip(("pr", "av", "gd", "gr", "exc", "ext"), RANKS.values(), strict=True)
_TABLETOP = dict(zip(RANKS.values(), (2, 4, 6, 8, 10, 12), strict=True))
_WITH_NUMBER = re.compile(r"([a-z]+)\.? ?[(\[:=-]? ?([0-9]{1,2}) ?[)\]]?")


class Ranks(Sheet):
    suits: list[tuple[str, str]] = []
    ranks: list[tuple[str, Sealed]] = []

    def decide(self, state: Falkenstein, who: int, table: Table) -> None:
        abilities = state.suits | dict(self.suits)
        for ability, suit in self.suits:
            check_name(ability, "the ability")
            if suit not in SUITS:
                raise Refused("bad-suit", f"An ability's suit is one of {', '.join(SUITS)}.")
        if len(set(map(spaced, abilities))) != len(abilities):
            raise Refused("too-many", "A new ability is given in two spellings. Keep one.")
        if len(abilities) > limits.TRAITS:
            raise Refused("too-many", f"A campaign may have {limits.TRAITS} different abilities.")
        for ability, rank in self.ranks:
            check_ability(ability, abilities)
            table.hide(rank, "rank", (who,))

    def evolve(self, state: Falkenstein, who: int) -> None:
        state.suits.update(self.suits)
        state.ranks.setdefault(who, {}).update((name, rank.sealed) for name, rank in self.ranks)

    def name_secret(self, ref: str) -> str | None:
        return next((f"{name} rank" for name, rank in self.ranks if rank.sealed == ref), None)


class Added(CharacterAdded):
    sheet: Ranks


class Changed(CharacterChanged):
    sheet: Ranks | None = None

    def decide(self, state: State, table: Table) -> None:
        super().decide(state, table)
        assert isinstance(state, Falkenstein)
        before = state.characters[self.who]
        after = replace(
            before,
            player=before.player if self.player is None else self.player,
            npc=before.npc if self.npc is None else self.npc,
        )
        if before.holder == after.holder:
            return
        if {before.holder, after.holder} & set(state.hands):
            raise Refused(
                "hand-held",
                f"Fortune cards never pass to another player. Change who plays {before.name} "
                "after the session.",
            )
        submission = state.submissions.get(before.holder)
        if submission and submission.who == self.who and not submission.resolved:
            raise Refused(
                "actions-waiting",
                f"The actions of #{submission.at} belong to {before.name}'s present player. "
                "Resolve or void them first.",
            )
        for kept in (state.banked, state.submissions):
            if (own := kept.get(before.holder)) and own.who == self.who and after.holder in kept:
                raise Refused(
                    "actions-waiting",
                    f"A player has one banked card and one list of actions, and {before.name}'s "
                    f"of #{own.at} would make two. Void it, or wait until it has lapsed.",
                )

    def evolve(self, state: State, result: None, seq: int) -> None:
        assert isinstance(state, Falkenstein)
        before = state.characters[self.who].holder
        super().evolve(state, result, seq)
        # What a character banked or submitted stays theirs, as when a player's name is corrected.
        for kept in list[dict[str, Any]]([state.banked, state.submissions]):
            if before in kept and kept[before].who == self.who:
                kept[state.characters[self.who].holder] = kept.pop(before)


def check_ability(ability: str, abilities: Sequence[str] | dict[str, str]) -> None:
    if ability not in abilities:
        raise Refused(
            "unknown-trait",
            f"No ability is called “{ability}”.{nearest(ability, abilities)} "
            f"To add it, give its suit, as in clubs:{ability}=Good.",
        )


def read_rank(text: str, clerk: Clerk | None = None) -> int | None:
    """A rank by its name or abbreviation, its number, or both, as in “Good (9)”."""
    both = _WITH_NUMBER.fullmatch(fold(text))
    if not both:
        number = whole_number(text)
        return number if number in RANK_NAMES else _RANK_OF.get(fold(text).removesuffix("."))
    rank, number = _RANK_OF.get(both[1]), int(both[2])
    if rank is None or number not in (rank, _TABLETOP[rank]):
        return None
    if clerk and number != rank:
        clerk.warn(
            "A rank has the tabletop edition's number beside its word. The word counts, and the "
            "number is left out."
        )
    return rank


def _declared(state: Falkenstein, label: str) -> tuple[str, str | None]:
    prefix, colon, name = label.partition(":")
    suit = _SUIT_OF.get(fold(prefix)) if colon else None
    if colon and suit is None:
        raise Refused("bad-suit", f"“{prefix}” is not a suit. Use one of {', '.join(SUITS)}.")
    name = tidy(name if colon else label)
    name = next((known for known in state.suits if spaced(known) == spaced(name)), name)
    if suit is None:
        check_ability(name, state.suits)
    return name, suit


class FalkensteinSheets(Sheets):
    add = Added
    change = Changed

    def trait(self, state: Falkenstein, label: str) -> str:
        return _declared(state, label)[0]

    def is_value(self, text: str) -> bool:
        return read_rank(text) is not None

    def known(self, state: Falkenstein) -> list[str]:
        return list(state.suits)

    def read(
        self, state: Falkenstein, clerk: Clerk, who: int | None, typed: TypedTraits
    ) -> Ranks | None:
        suits: dict[str, str] = {}
        ranks: dict[str, int] = {}
        for label, text in typed:
            ability, suit = _declared(state, label)
            rank = read_rank(text, clerk) if text.strip() else AVERAGE
            if rank is None:
                scale = ", ".join(f"{name} ({value})" for name, value in RANKS.items())
                raise Unreadable("bad-value", f"{ability} needs one of these ranks: {scale}.")
            if ranks.setdefault(ability, rank) != rank:
                raise Unreadable("bad-value", f"{ability} is given twice. Keep one.")
            if suit and suit != state.suits.get(ability):
                suits[ability] = suit
        if who is None:
            # Sealing the Average ones too keeps the log from showing where someone stands out.
            ranks = dict.fromkeys(state.suits, AVERAGE) | ranks
        else:
            ranks = {a: r for a, r in ranks.items() if r != _rank(clerk, state.ranks[who].get(a))}
            if not ranks and not suits:
                return None
        return Ranks(list(suits.items()), [(a, clerk.seal(rank)) for a, rank in ranks.items()])


def _rank(clerk: Clerk, ref: str | None) -> object:
    """None for a rank that was never sealed, so that giving it as Average seals that too."""
    try:
        return clerk.value(ref) if ref else None
    except Hidden:
        return None


SHEETS = FalkensteinSheets()
