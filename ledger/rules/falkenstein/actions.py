"""F13 to F15: out-of-game actions, and the Fortune card banked for them."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from ledger import limits
from ledger.chance.decks import locate
from ledger.chance.sealed import Sealed
from ledger.errors import Refused
from ledger.log.canonical import Int, Record
from ledger.rules.command import Command
from ledger.rules.common.sessions import need_session
from ledger.rules.events import Body
from ledger.rules.falkenstein.claims import Fits
from ledger.rules.falkenstein.decks import need_interval
from ledger.rules.falkenstein.paper import lay_down
from ledger.rules.falkenstein.state import Banked, Falkenstein, Submission
from ledger.rules.falkenstein.trials import (
    Side,
    Trial,
    TrialCommand,
    basis,
    check_held,
    settle,
    terms_fit,
)
from ledger.rules.falkenstein.values import ACTION_LINES, ACTION_WIDTH
from ledger.rules.table import Table


def _players(state: Falkenstein, who: int) -> str:
    character = state.character(who)
    if character.npc:
        raise Refused("not-a-player", f"{character.name} is an NPC; only players have actions.")
    return character.holder


class CardBanked(Command[Falkenstein, None]):
    TYPE: ClassVar[str] = "card.banked"
    VOIDABLE: ClassVar[bool] = True

    who: Int
    card: str | Sealed  # One from a paper hand is named here.

    @property
    def ref(self) -> str:
        return self.card.sealed if isinstance(self.card, Sealed) else self.card

    def since(self) -> int:
        return 2 if isinstance(self.card, Sealed) else 1

    def decide(self, state: Falkenstein, table: Table) -> None:
        need_session(state)
        if banked := state.banked.get(_players(state, self.who)):
            raise Refused(
                "already-banked", f"A player banks one card only, and this one did at #{banked.at}."
            )
        if isinstance(self.card, Sealed):
            lay_down(state, table, self.who, [self.card])
        else:
            check_held(state, self.who, [self.card])

    def evolve(self, state: Falkenstein, result: None, seq: int) -> None:
        holder = state.characters[self.who].holder
        state.hands[holder].take([self.ref])
        state.banked[holder] = Banked(self.who, seq, self.ref)

    def cards(self) -> Sequence[str]:
        return () if isinstance(self.card, Sealed) else (self.card,)

    def characters(self, result: None) -> Sequence[int]:
        return (self.who,)

    def actor(self, state: Falkenstein) -> int | None:
        return None if isinstance(self.card, Sealed) else self.who


class Submitted(Record):
    banked: Int | None = None
    replaces: Int | None = None


class ActionsSubmitted(Command[Falkenstein, Submitted]):
    TYPE: ClassVar[str] = "actions.submitted"
    RESULT: ClassVar[type] = Submitted
    VOIDABLE: ClassVar[bool] = True

    who: Int
    text: Sealed
    card_use: Sealed | None = None

    def decide(self, state: Falkenstein, table: Table) -> Submitted:
        need_interval(state, "Out-of-game actions")
        holder = _players(state, self.who)
        last, banked = state.submissions.get(holder), state.banked.get(holder)
        if last and last.resolved:
            raise Refused(
                "actions-resolved",
                f"The GM has begun to resolve the list of #{last.at}, so it cannot be replaced.",
            )
        if banked and not self.card_use:
            raise Refused(
                "card-use-needed", "A card was banked. Say how it is to be used, with --card-use."
            )
        if self.card_use and not banked:
            raise Refused("no-banked-card", "No card was banked. Leave out --card-use.")
        for ref in self.secrets():
            table.hide(Sealed(ref), "text", (self.who,))
        table.affirm(Fits(self.text.sealed), too_long())
        return Submitted(banked.at if banked else None, last.at if last else None)

    def evolve(self, state: Falkenstein, result: Submitted, seq: int) -> None:
        holder = state.characters[self.who].holder
        last = state.submissions.get(holder)
        replaced = [*last.replaced, (last.who, last.at)] if last else []
        state.submissions[holder] = Submission(self.who, seq, replaced=replaced)

    def cites(self, result: Submitted) -> Sequence[int]:
        return () if result.banked is None else (result.banked,)

    def characters(self, result: Submitted) -> Sequence[int]:
        return (self.who,)

    def actor(self, state: Falkenstein) -> int:
        return self.who

    def audience(self, result: Submitted) -> Sequence[int]:
        return (self.who,)

    def name_secret(self, body: Body, ref: str) -> tuple[str, int] | None:
        if ref not in self.secrets():
            return None
        return "list of actions" if ref == self.text.sealed else "use of the banked card", self.who


def too_long(counted: str = "") -> Refused:
    return Refused(
        "too-many-lines",
        f"A list of actions has 1 to {ACTION_LINES} lines of {ACTION_WIDTH} characters, and a "
        f"longer line counts once for each {ACTION_WIDTH} begun.{counted} Rewrite it to fit.",
    )


class ActionResolved(TrialCommand):
    """`terms` seals the ability, the shift and the purpose, and `item` a number and its words.

    An opposed check must look like any other, even to its author. So its difficulty is the
    defender's rank, and every check has an `opponent`, sealed to the GMs, which is mostly empty.
    """

    TYPE: ClassVar[str] = "action.resolved"

    who: Int
    submission: Int
    terms: Sealed
    difficulty: Sealed
    use_card: bool = False
    item: Sealed | UnsetType = UNSET
    opponent: Sealed | UnsetType = UNSET

    def since(self) -> int:
        return 1 if self.item is UNSET and self.opponent is UNSET else 2

    def decide(self, state: Falkenstein, table: Table) -> Trial:
        _check_open(state, self.who, self.submission)
        ranked = replace(basis(state, self.who, "", self.terms), shifted=True)
        side = Side(self.who, ranked, "stand")
        if self.use_card:
            banked = state.banked.get(state.holder(self.who))
            if banked is None or banked.used or banked.at > self.submission:
                raise Refused(
                    "no-banked-card",
                    "No banked card is left: one counts once, and lapses when the next night "
                    "opens. Leave out --use-card.",
                )
            side.kind, side.cards = "play", [banked.card]
            if not locate(banked.card):  # It is from no deck, and so from a paper hand.
                side.kind = "paper"
                table.report(self.who)
        table.hide(self.terms, "terms", (self.who,))
        table.hide(self.difficulty, "difficulty")
        if self.item is not UNSET:
            table.hide(self.item, "item", (self.who,))
        if self.opponent is not UNSET:
            table.hide(self.opponent, "opponent")
        return settle(state, table, [side], self.difficulty, private=True)

    def evolve(self, state: Falkenstein, result: Trial, seq: int) -> None:
        holder = state.characters[self.who].holder
        state.submissions[holder].resolved += 1
        if state.version > 1:
            state.submissions[holder].checks.append(seq)
        if self.use_card:
            state.banked[holder].used = True
        super().evolve(state, result, seq)

    def cites(self, result: Trial) -> Sequence[int]:
        return (self.submission,)

    def fits(self, state: Falkenstein, ref: str, value: object) -> bool:
        if ref == self.terms.sealed:
            return terms_fit(state, value, "ability", shift=True)
        if Sealed(ref) == self.item:
            return is_item(value)
        if Sealed(ref) == self.opponent:
            return value == {} or is_opponent(state, value)
        return super().fits(state, ref, value)


class _OnAList(Command[Falkenstein, None]):
    """A step of the GM's on a list of actions, which is no check."""

    VOIDABLE: ClassVar[bool] = True

    who: Int
    submission: Int

    def since(self) -> int:
        return 2

    def decide(self, state: Falkenstein, table: Table) -> None:
        _check_open(state, self.who, self.submission)

    def evolve(self, state: Falkenstein, result: None, seq: int) -> None:
        state.submissions[state.characters[self.who].holder].resolved += 1

    def cites(self, result: None) -> Sequence[int]:
        return (self.submission,)

    def characters(self, result: None) -> Sequence[int]:
        return (self.who,)

    def audience(self, result: None) -> Sequence[int]:
        return (self.who,)


class ActionAnswered(_OnAList):
    """An item that needs no check, answered in words."""

    TYPE: ClassVar[str] = "action.answered"

    item: Sealed
    text: Sealed

    def decide(self, state: Falkenstein, table: Table) -> None:
        super().decide(state, table)
        table.hide(self.item, "item", (self.who,))
        table.hide(self.text, "text", (self.who,))

    def fits(self, state: Falkenstein, ref: str, value: object) -> bool:
        return is_item(value) if ref == self.item.sealed else super().fits(state, ref, value)


class ActionsClosed(_OnAList):
    TYPE: ClassVar[str] = "actions.closed"

    def evolve(self, state: Falkenstein, result: None, seq: int) -> None:
        super().evolve(state, result, seq)
        submission = state.submissions[state.characters[self.who].holder]
        submission.closed = seq
        # The GM has seen to its sealed results, so nobody need open them again to find out.
        state.rulings.difference_update(submission.checks)


ON_A_LIST = (ActionResolved, ActionAnswered, ActionsClosed)


def is_item(value: object) -> bool:
    match value:
        case {"number": int(), "text": str(text), **rest}:
            return not rest and len(text) <= limits.TEXT
    return False


def is_opponent(state: Falkenstein, value: object) -> bool:
    match value:
        case {"character": int(who), "ability": str(ability), **rest}:
            return not rest and who in state.characters and ability in state.suits
    return False


def submission_of(state: Falkenstein, who: int) -> Submission:
    submission = state.submissions.get(_players(state, who))
    if submission is None:
        raise Refused(
            "no-actions",
            f"{state.character(who).name} has submitted no actions since the last night closed. "
            "Use `fairdeal action submit`.",
        )
    return submission


def _check_open(state: Falkenstein, who: int, seq: int) -> None:
    submission = submission_of(state, who)
    if submission.at != seq:
        raise Refused("no-actions", "That list of actions has been replaced.")
    if submission.closed:
        raise Refused(
            "actions-closed",
            f"{state.character(who).name}'s list was closed at #{submission.closed}. "
            "To go on with it, void that entry.",
        )
