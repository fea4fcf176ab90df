"""F7 to F9, F12: challenges, contests, their answers and their follow-ups."""

from collections.abc import Sequence
from typing import ClassVar

from ledger.chance.sealed import Sealed
from ledger.errors import Refused
from ledger.log.canonical import Added, Int
from ledger.rules.common.corrections import EntryVoided, check_redo
from ledger.rules.events import Claim, Event, Past
from ledger.rules.falkenstein.claims import WasPush
from ledger.rules.falkenstein.state import Falkenstein
from ledger.rules.falkenstein.trials import (
    FROM_HAND,
    Choice,
    Side,
    Trial,
    TrialCommand,
    basis,
    choose,
    open_row,
    outcome_table,
    settle,
    terms_fit,
)
from ledger.rules.names import check_text
from ledger.rules.past import citing, earlier, unvoided, void_mark
from ledger.rules.table import Table


class Attempt(TrialCommand, kw_only=True):
    """`private` seals the ability, any resisting ability and the purpose, which stay empty here."""

    who: Int
    choice: Choice | None = None
    ability: str = ""
    purpose: str = ""
    private: Sealed | None = None
    follows: Int | None = None

    def since(self) -> int:
        return self.choice.since() if self.choice else 1

    def parties(self, past: Past) -> Sequence[int]:
        return sorted({self.who, getattr(self, "against", self.who)})

    def asked_of(self) -> int | None:
        return self.who

    def _begin(self, table: Table, parties: Sequence[int]) -> None:
        check_text(self.purpose)
        if self.private:
            if self.ability or self.purpose or getattr(self, "resist", ""):
                raise Refused("wrong-secrecy", "A private challenge keeps its terms sealed.")
            table.hide(self.private, "terms", parties)
        if self.follows is not None:
            self._follow(table, self.follows, parties)

    def _follow(self, table: Table, seq: int, parties: Sequence[int]) -> None:
        trial = unvoided(table.past, seq).body.result
        no_push = Refused(
            "not-a-push", f"#{seq} is not a push, so it has no follow-up. Leave out --follows."
        )
        if not isinstance(trial, Trial):
            raise no_push
        if trial.private and not self.private:
            raise Refused("wrong-secrecy", f"#{seq} is private, so its follow-up is too.")
        if isinstance(trial.outcome, Sealed):
            table.affirm(WasPush(trial.outcome.sealed), no_push)
        elif trial.outcome != "push":
            raise no_push
        if not same_sides(trial, parties):
            raise Refused("other-sides", f"A follow-up is between the sides of #{seq}. Name those.")
        if (later := follow_up(table.past, seq)) is not None:
            raise Refused(
                "already-followed", f"#{seq} has its follow-up at #{later}. Void that one first."
            )

    def _check_alike(self, opened: Event, seq: int) -> None:
        before = opened.body.command
        assert isinstance(before, Attempt)
        if (before.private and not self.private) or (before.follows and self.follows is None):
            raise Refused(
                "bad-redo", f"A redo of #{seq} stays as private, and a follow-up if it was."
            )

    def evolve(self, state: Falkenstein, result: Trial, seq: int) -> None:
        if self.follows is not None and state.version > 1:
            state.rulings.discard(self.follows)
        super().evolve(state, result, seq)

    def audience_if_asked(self, past: Past) -> Sequence[int] | None:
        return self.parties(past) if self.private else None

    def fits(self, state: Falkenstein, ref: str, value: object) -> bool:
        if self.private and ref == self.private.sealed:
            return terms_fit(state, value, "ability", *["resist"] * hasattr(self, "resist"))
        return super().fits(state, ref, value)

    def played(self, result: Trial) -> Side | None:
        return result.sides[0] if result.sides[0].kind in FROM_HAND else None

    def cards(self) -> Sequence[str]:
        return self.choice.cards if self.choice else ()

    def cites(self, result: Trial) -> Sequence[int]:
        return () if self.follows is None else (self.follows,)

    def cards_at_stake(self, state: Falkenstein) -> tuple[str, int] | None:
        return _one_card(self.choice)


def same_sides(push: Trial, parties: Sequence[int]) -> bool:
    """A follow-up may gain an opponent or lose one, but not swap one."""
    before = {side.who for side in push.sides}
    return before <= set(parties) or before >= set(parties)


def follow_up(past: Past, seq: int) -> int | None:
    for later in citing(past, seq):
        if isinstance(later.body.command, Attempt) and later.body.command.follows == seq:
            return later.seq
    return None


def _one_card(choice: Choice | None) -> tuple[str, int] | None:
    return ("random", 1) if choice and choice.kind == "draw" else None


def _keeps_card(table: Table, chosen: Event, who: int, choice: Choice | None) -> bool:
    """Checks a redo's choice against the entry that it corrects. Whether it keeps a draw."""
    if _reported(getattr(chosen.body.command, "choice", None)) and not _reported(choice):
        raise Refused(
            "bad-redo",
            f"#{chosen.seq} took a real card, which its redo keeps. Or use `fairdeal void`.",
        )
    kept = table.kept_draw(who, chosen.seq) is not None
    if kept and not _one_card(choice):
        raise Refused("bad-redo", f"A redo of #{chosen.seq} keeps its card. Use --draw.")
    return kept


class ChallengeMade(Attempt, kw_only=True):
    """Without a choice, it stays open until answered."""

    TYPE: ClassVar[str] = "challenge.made"

    difficulty: Sealed
    redo: Int | None = None

    def decide(self, state: Falkenstein, table: Table) -> Trial:
        side = Side(self.who, basis(state, self.who, self.ability, self.private))
        self._begin(table, (self.who,))
        table.hide(self.difficulty, "difficulty")
        kept = self.redo is not None and self._redoes(table, self.redo)
        if self.choice is None:
            if state.version > 1:
                table.claim(outcome_table(state, self.difficulty), str)
            return Trial([side], private=bool(self.private))
        side = choose(state, table, side, self.choice, [side], self.difficulty, kept)
        trial = settle(state, table, [side], self.difficulty, bool(self.private))
        open_row(table, trial, table.body.asked)
        return trial

    def claims_ahead(self, state: Falkenstein) -> Sequence[Claim]:
        return (outcome_table(state, self.difficulty),)

    def _redoes(self, table: Table, seq: int) -> bool:
        past = table.past
        chosen = opened = check_redo(past, seq, ChallengeMade.TYPE, ChallengeAnswered.TYPE)
        if isinstance(chosen.body.command, ChallengeAnswered):
            # The question goes with its answer.
            opened = check_redo(past, chosen.body.command.entry, ChallengeMade.TYPE)
        self._check_alike(opened, seq)
        return _keeps_card(table, chosen, self.who, self.choice)

    def cites(self, result: Trial) -> Sequence[int]:
        return [seq for seq in (self.follows, self.redo) if seq is not None]

    def kind_of(self, ref: str) -> str:
        return "difficulty" if ref == self.difficulty.sealed else "terms"


class ContestOpened(Attempt, kw_only=True):
    TYPE: ClassVar[str] = "contest.opened"

    against: Int
    resist: str = ""
    redo: Added = 0

    def since(self) -> int:
        return 2 if self.redo else super().since()

    def decide(self, state: Falkenstein, table: Table) -> Trial:
        if self.who == self.against or self.choice is None:
            raise Refused("bad-contest", "A contest needs two characters, and the first's choice.")
        sides = [
            Side(self.who, basis(state, self.who, self.ability, self.private)),
            Side(self.against, basis(state, self.against, self.resist, self.private, "resist")),
        ]
        self._begin(table, (self.who, self.against))
        kept = False
        if self.redo:
            opened = check_redo(table.past, self.redo, self.TYPE)
            self._check_alike(opened, self.redo)
            kept = _keeps_card(table, opened, self.who, self.choice)
        sides[0] = choose(state, table, sides[0], self.choice, sides, None, kept)
        return Trial(sides, private=bool(self.private))

    def sequel(self, past: Past, seq: int) -> "ChallengeAnswered | None":
        """The answer that was voided along with the contest that this one redoes."""
        if not self.redo:
            return None
        void = past.event(past.marked(void_mark(self.redo))[0] - 1).body.command
        if not isinstance(void, EntryVoided):
            return None
        answer = past.event(void.entry).body.command
        if not isinstance(answer, ChallengeAnswered) or answer.entry != self.redo:
            return None
        if answer.who != self.against and answer.choice.kind in ("stand", *FROM_HAND):
            return None  # There is no chance to keep, so the new defender chooses.
        purpose = "" if self.private else answer.purpose
        return ChallengeAnswered(seq, self.against, answer.choice, purpose, void.entry)

    def cites(self, result: Trial) -> Sequence[int]:
        return [*super().cites(result), *[self.redo] * bool(self.redo)]

    def actor(self, state: Falkenstein) -> int | None:
        # A follow-up's abilities are the GM's to name, and only a GM vouches for a real card.
        for_gms = self.follows is not None or self.redo or (self.choice and self.choice.is_real)
        return None if for_gms else self.who

    def kind_of(self, ref: str) -> str:
        return "terms"


def _reported(choice: Choice | None) -> bool:
    return choice is not None and choice.kind == "reported"


class ChallengeAnswered(TrialCommand):
    TYPE: ClassVar[str] = "challenge.answered"

    entry: Int
    who: Int
    choice: Choice
    purpose: str = ""
    redo: Added = 0  # The answer to the contest that `entry` redoes.

    def decide(self, state: Falkenstein, table: Table) -> Trial:
        if state.waiting.get(self.entry) != self.who:
            raise not_waiting(self.entry)
        check_text(self.purpose)
        asked = table.past.event(self.entry).body
        trial: Trial = asked.result
        if trial.private and self.purpose:
            raise Refused("wrong-secrecy", "A private challenge's purpose is sealed with it.")
        difficulty = asked.command.difficulty if isinstance(asked.command, ChallengeMade) else None
        kept = bool(self.redo) and self._redoes(table, asked.command)
        side = choose(state, table, trial.sides[-1], self.choice, trial.sides, difficulty, kept)
        trial = settle(state, table, [*trial.sides[:-1], side], difficulty, trial.private)
        open_row(table, trial, self.entry)
        return trial

    def _redoes(self, table: Table, question: object) -> bool:
        before = check_redo(table.past, self.redo, self.TYPE)
        assert isinstance(before.body.command, ChallengeAnswered)
        if not isinstance(question, ContestOpened) or question.redo != before.body.command.entry:
            raise Refused("bad-redo", f"#{self.redo} answered no contest that this one redoes.")
        return _keeps_card(table, before, self.who, self.choice)

    def since(self) -> int:
        return 2 if self.redo else self.choice.since()

    def is_sequel(self) -> bool:
        return bool(self.redo)

    def parties(self, past: Past) -> Sequence[int]:
        question = earlier(past, self.entry).body
        return question.command.characters(question.result)

    def asked_of(self) -> int:
        return self.who

    def evolve(self, state: Falkenstein, result: Trial, seq: int) -> None:
        del state.waiting[self.entry]
        super().evolve(state, result, seq)

    def played(self, result: Trial) -> Side | None:
        return result.sides[-1] if self.choice.kind in FROM_HAND else None

    def cites(self, result: Trial) -> Sequence[int]:
        return (self.entry, self.redo) if self.redo else (self.entry,)

    def actor(self, state: Falkenstein) -> int | None:
        return None if self.redo or self.choice.is_real else self.who

    def audience_if_asked(self, past: Past) -> Sequence[int] | None:
        question = earlier(past, self.entry).body
        return question.command.audience(question.result)

    def cards_at_stake(self, state: Falkenstein) -> tuple[str, int] | None:
        return _one_card(self.choice)

    def still_due(self, state: Falkenstein) -> bool:
        return self.entry in state.waiting


def not_waiting(seq: int) -> Refused:
    return Refused(
        "not-waiting", f"#{seq} is not waiting for that answer. See `fairdeal show pending`."
    )
