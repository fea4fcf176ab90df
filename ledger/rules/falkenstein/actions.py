"""F13 to F15: out-of-game actions, and the Fortune card banked for them."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from ledger.chance.sealed import Sealed
from ledger.errors import Refused
from ledger.log.canonical import Int, Record
from ledger.rules.command import Command
from ledger.rules.common.sessions import need_session
from ledger.rules.events import Body
from ledger.rules.falkenstein.claims import Fits
from ledger.rules.falkenstein.decks import need_interval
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
    card: str

    def decide(self, state: Falkenstein, table: Table) -> None:
        need_session(state)
        if banked := state.banked.get(_players(state, self.who)):
            raise Refused(
                "already-banked", f"A player banks one card only, and this one did at #{banked.at}."
            )
        check_held(state, self.who, [self.card])

    def evolve(self, state: Falkenstein, result: None, seq: int) -> None:
        holder = state.characters[self.who].holder
        state.hands[holder].cards.remove(self.card)
        state.banked[holder] = Banked(self.who, seq, self.card)

    def cards(self) -> Sequence[str]:
        return (self.card,)

    def characters(self, result: None) -> Sequence[int]:
        return (self.who,)

    def actor(self, state: Falkenstein) -> int:
        return self.who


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
    """`terms` seals the ability, the shift and the purpose."""

    TYPE: ClassVar[str] = "action.resolved"

    who: Int
    submission: Int
    terms: Sealed
    difficulty: Sealed
    use_card: bool = False

    def decide(self, state: Falkenstein, table: Table) -> Trial:
        holder = _players(state, self.who)
        if submission_of(state, self.who) != self.submission:
            raise Refused("no-actions", "That list of actions has been replaced.")
        ranked = replace(basis(state, self.who, "", self.terms), shifted=True)
        side = Side(self.who, ranked, "stand")
        if self.use_card:
            banked = state.banked.get(holder)
            if banked is None or banked.used or banked.at > self.submission:
                raise Refused(
                    "no-banked-card",
                    "No banked card is left: one counts once, and lapses when the next night "
                    "opens. Leave out --use-card.",
                )
            side.kind, side.cards = "play", [banked.card]
        table.hide(self.terms, "terms", (self.who,))
        table.hide(self.difficulty, "difficulty")
        return settle(state, table, [side], self.difficulty, private=True)

    def evolve(self, state: Falkenstein, result: Trial, seq: int) -> None:
        holder = state.characters[self.who].holder
        state.submissions[holder].resolved += 1
        if self.use_card:
            state.banked[holder].used = True
        super().evolve(state, result, seq)

    def cites(self, result: Trial) -> Sequence[int]:
        return (self.submission,)

    def fits(self, state: Falkenstein, ref: str, value: object) -> bool:
        if ref == self.terms.sealed:
            return terms_fit(state, value, "ability", shift=True)
        return super().fits(state, ref, value)


def submission_of(state: Falkenstein, who: int) -> int:
    submission = state.submissions.get(_players(state, who))
    if submission is None:
        raise Refused(
            "no-actions",
            f"{state.character(who).name} has submitted no actions since the last night closed. "
            "Use `fairdeal action submit`.",
        )
    return submission.at
