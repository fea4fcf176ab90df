"""What a void gives back in Falkenstein."""

from typing import ClassVar

from ledger.log.canonical import Int
from ledger.rules.common.corrections import EntryVoided, RulingGiven, Voided
from ledger.rules.events import Event, Past
from ledger.rules.falkenstein.actions import ON_A_LIST, ActionResolved, CardBanked
from ledger.rules.falkenstein.challenges import Attempt, ChallengeAnswered
from ledger.rules.falkenstein.decks import EventDrawn
from ledger.rules.falkenstein.paper import HandReported, check_untouched
from ledger.rules.falkenstein.state import Falkenstein, Submission
from ledger.rules.falkenstein.trials import Trial, TrialCommand
from ledger.rules.past import citing, is_void
from ledger.rules.table import Table


class Refunds(Voided):
    who: Int | None = None  # Who gets `cards` back, or has to answer `reopens` again.
    cards: list[str] = []
    reopens: Int | None = None
    unresolves: Int | None = None  # A submission.
    banked_again: bool = False


class VoidEntry(EntryVoided[Falkenstein, Refunds]):
    RESULT: ClassVar[type] = Refunds

    def decide(self, state: Falkenstein, table: Table) -> Refunds:
        event, about, awaits = self.check(table)
        if awaits is not None and state.version > 1 and _has_lapsed(state, table.past, awaits):
            awaits = None
        if awaits is None and state.version > 1:
            awaits = _push_reopened(table.past, event)
        command, refunds = event.body.command, Refunds(about, awaits)
        spent: list[str] = []
        if isinstance(command, TrialCommand) and (side := command.played(event.body.result)):
            refunds.who, spent = side.who, side.cards
        if isinstance(command, HandReported):
            check_untouched(state, command.who, event.seq)
        if isinstance(command, CardBanked):
            refunds.who, spent = command.who, [command.ref]
        if isinstance(command, ChallengeAnswered):
            refunds.who, refunds.reopens = command.who, command.entry
        if isinstance(command, ON_A_LIST):
            refunds.who, refunds.unresolves = command.who, command.submission
        if isinstance(command, ActionResolved):
            banked = state.banked.get(state.characters[command.who].holder)
            used = event.body.result.sides[0].cards
            refunds.banked_again = banked is not None and banked.card in used
        if refunds.who is not None:
            hand = state.hands.get(state.characters[refunds.who].holder)
            if hand and hand.dealt < event.seq:
                refunds.cards = list(spent)
        return refunds

    def evolve(self, state: Falkenstein, result: Refunds, seq: int) -> None:
        self.withdraw(state, result)
        entry = self.entry
        state.waiting.pop(entry, None)
        state.had_event = {who: at for who, at in state.had_event.items() if at != entry}
        state.hands = {key: hand for key, hand in state.hands.items() if hand.dealt != entry}
        state.banked = {key: card for key, card in state.banked.items() if card.at != entry}
        _withdraw_submission(state, entry)
        if result.who is None:
            return
        holder = state.characters[result.who].holder
        if result.cards:
            state.hands[holder].take_back(result.cards)
        if result.reopens is not None:
            state.waiting[result.reopens] = result.who
        if result.banked_again:
            state.banked[holder].used = False
        for submission in state.submissions.values():
            if submission.at == result.unresolves:
                submission.resolved -= 1
            if submission.closed == entry:
                submission.closed = 0


def _has_lapsed(state: Falkenstein, past: Past, seq: int) -> bool:
    """A random event waits for its ruling only until the next night opens."""
    return past.event(seq).type == EventDrawn.TYPE and seq not in state.had_event.values()


def _push_reopened(past: Past, voided: Event) -> int | None:
    """A push waits again without its follow-up, or without the one ruling that dropped it."""
    command = voided.body.command
    if isinstance(command, Attempt):
        return command.follows
    if not isinstance(command, RulingGiven) or is_void(past, command.entry):
        return None
    trial = past.event(command.entry).body.result
    rulings = sum(later.type == RulingGiven.TYPE for later in citing(past, command.entry))
    was_push = isinstance(trial, Trial) and trial.outcome == "push"
    return command.entry if was_push and rulings == 1 else None


def _withdraw_submission(state: Falkenstein, entry: int) -> None:
    """If the entry is a player's current list, the one that it replaced counts again."""
    for holder, submission in list(state.submissions.items()):
        submission.replaced = earlier = [old for old in submission.replaced if old[1] != entry]
        if submission.at == entry and earlier:
            state.submissions[holder] = Submission(*earlier[-1], replaced=earlier[:-1])
        elif submission.at == entry:
            del state.submissions[holder]
