"""Falkenstein's arithmetic, step by step."""

from collections.abc import Iterator
from typing import Any

from ledger.campaign.knowledge import is_fixed
from ledger.chance.cards import Card
from ledger.chance.sealed import Sealed
from ledger.rules.events import Claim, Event
from ledger.rules.falkenstein import actions, challenges, claims, decks, values
from ledger.rules.falkenstein.paper import HandReported
from ledger.rules.falkenstein.slips import Slip
from ledger.rules.falkenstein.state import Falkenstein
from ledger.rules.falkenstein.trials import Side, Trial, TrialCommand
from projections.games.common.explaining import Explaining
from projections.games.falkenstein.actions import opponent_of
from projections.games.falkenstein.sentences import card_values, ranks_of, terms_of
from projections.teller import Teller, counted, symbols

_COMPARED = {
    "overwhelming": "{0} is more than twice {1}: an overwhelming success (F11)",
    "success": "{0} is above {1}, but not more than twice that: a success (F10, F11)",
    "push": "{0} equals {1}: a push, which is not a success (F10)",
    "failure": "{0} is below {1}, but not less than half of it: a failure (F10, F11)",
    "fumble": "{0} is less than half of {1}: a fumble (F11)",
}
_TIE_FAILS = "{0} equals {1}, and by this campaign's house rule that is a failure (F10)"
_DEEDS = {
    "stand": "stands, and adds no card",
    "draw": "draws one random card",
    "reported": "draws one card from a real deck",
}


class FalkensteinExplaining(Explaining):
    def before(self, event: Event, state: Falkenstein, teller: Teller) -> Iterator[str]:
        command = event.body.command
        if isinstance(command, actions.ON_A_LIST):
            yield self.retold(command.submission, teller)
            if isinstance(command, actions.ActionResolved):
                yield from _opposed(command, state, teller)
            return
        if not isinstance(command, TrialCommand | actions.CardBanked):
            yield from super().before(event, state, teller)
            return
        if isinstance(command, challenges.ChallengeAnswered):
            yield self.retold(command.entry, teller)
        for seq in (getattr(command, "follows", None), getattr(command, "redo", None)):
            if seq:
                yield self.retold(seq, teller)
        for who in () if isinstance(command, Slip) else command.characters(event.body.result):
            hand = state.hands.get(state.characters[who].holder)
            cards = hand.cards if hand else []
            if state.is_on_paper(who):
                yield f"{teller.name(who)} had {counted(len(cards), 'paper card')} left."
                continue
            shown = symbols(map(teller.card, cards))
            held = counted(len(cards), "Fortune card") + (f": {shown}" if shown else "")
            yield f"{teller.name(who)} held {held}."

    def reckoning(self, event: Event, teller: Teller) -> Iterator[str]:
        match command := event.body.command:
            case TrialCommand():
                return _trial(command, event, teller)
            case decks.HandDealt():
                return _dealt(event, teller)
            case HandReported():
                return _dealt_on_paper(command)
            case decks.CardDrawn():
                return _drawn()
            case decks.DeckShuffled():
                return _shuffled()
            case decks.EventDrawn():
                return _random_event(event, teller)
            case actions.CardBanked():
                return _banked()
            case actions.ActionsSubmitted():
                return _submitted()
            case actions.ActionAnswered():
                return iter(["An action that needs no check is answered by the GM's word (F14)."])
            case actions.ActionsClosed():
                return iter(["A list waits for the GM until it is closed (F13)."])
        return super().reckoning(event, teller)

    def subject(self, claim: Claim, event: Event, teller: Teller) -> str:
        match claim:
            case claims.Total():
                return _total_claimed(claim, event, teller)
            case claims.Outcome():
                outcome = teller.value(claim.says, str)
                what = f"“{outcome}”" if outcome else "the outcome"
                return f"{what} follows from the total and difficulty"
            case claims.WasPush():
                return "the private challenge before it was a push"
            case claims.Counts():
                card = teller.card(claim.card)
                return f"{card.symbol if card else 'a card that was kept'} is no 7 or 8"
            case claims.BlindCard():
                return "the card is the one that the lane gave"
            case claims.OutcomeTable():
                return "the outcome fixed for each total follows from the difficulty"
            case claims.OutcomeRow():
                return f"the outcome is the one that #{claim.entry} fixed for this total"
            case claims.Unrepeated():
                return "no card was named more often than this hand's packs hold it"
            case claims.Fits():
                return "the list keeps to its lines"
        return super().subject(claim, event, teller)


def _total_claimed(claim: claims.Total, event: Event, teller: Teller) -> str:
    totals = [other for other in event.body.claims if isinstance(other, claims.Total)]
    side = next(s for s, c in zip(event.body.result.sides, totals, strict=True) if c is claim)
    total = teller.value(claim.says, int)
    given = ", if the cards were as the GM typed them" * (side.kind == "paper")
    return (
        f"{teller.name(side.who)}'s total is {'added up right' if total is None else total}{given}"
    )


def _card(card: Card, suit: str) -> str:
    if card.suit is None:
        why = f"The {card.symbol} has a fixed value"
    elif card.face == 1:
        why = f"{card.symbol} is an ace, whatever its suit"
    else:
        why = f"{card.symbol} is {'in' if card.suit == suit else 'not in'} that suit"
    return f"{why}, and adds {values.card_value(card, suit)} (F3)."


def _deed(side: Side, teller: Teller) -> str:
    if side.kind == "paper":
        cards = counted(len(side.cards), "card")
        return f"{teller.name(side.who)} plays {cards} from a paper hand, says the GM (F19)."
    deed = _DEEDS.get(side.kind or "") or f"plays {counted(len(side.cards), 'Fortune card')}"
    return f"{teller.name(side.who)} {deed} (F4)."


def _side(side: Side, claim: claims.Total, ability: object, teller: Teller) -> Iterator[str]:
    name, total = teller.name(side.who), teller.value(side.total, int)
    chosen, worth = teller.known(claim.basis.chosen), teller.known(claim.basis.worth)
    if chosen is None:
        yield f"Which ability {name} used is private."
    else:
        ref, suit, shift = chosen
        rank = teller.value(Sealed(ref), int) if ref else values.AVERAGE
        rated = f"{values.RANK_NAMES[rank]}, worth {rank}" if worth else "sealed"
        yield f"{name}'s {ability} is {rated} (F1). Its suit is {suit} (F2)."
        if shift:
            moved = f"{counted(abs(shift), 'rank')} {'up' if shift > 0 else 'down'}"
            yield f"The GM shifts it {moved}{f', which gives {worth[0]}' if worth else ''} (F14)."
    yield _deed(side, teller)
    cards = list(filter(None, map(teller.card, claim.cards)))
    if chosen:
        yield from (_card(card, chosen[1]) for card in cards)
    truth = teller.known(claim.judge)
    if truth is None:
        said = "private" if total is None else f"{total}, says the GM: its parts are sealed"
        yield f"{name}'s total is {said}."
        return
    added = (values.card_value(card, worth[1]) for card in cards)
    terms = str(worth[0]) + "".join(f" {'-' if n < 0 else '+'} {abs(n)}" for n in added)
    logged = "" if total in (None, truth) else f" But the GM logged {total}."
    yield f"{name}'s total is {terms}{f' = {truth}' * bool(cards)}.{logged}"


def _opposed(command: actions.ActionResolved, state: Falkenstein, teller: Teller) -> Iterator[str]:
    """No claim ties the difficulty to the defender, since it would name them. A GM can compare."""
    opponent = opponent_of(command, teller)
    if opponent is None or not actions.is_opponent(state, teller.value(command.opponent)):
        return
    who, ability = opponent
    rank, level = ranks_of(state, who, teller)[ability], teller.value(command.difficulty, int)
    logged = "That is the difficulty" if rank == level else f"But the difficulty is {level}"
    yield f"{teller.name(who)} opposed it with {ability}, worth {rank}. {logged} (F14)."


def _waiting(trial: Trial, teller: Teller) -> Iterator[str]:
    if len(trial.sides) == 1:
        yield "The GM seals the difficulty before any card is chosen or drawn (F7)."
        return
    yield _deed(trial.sides[0], teller)
    yield (
        f"{teller.name(trial.sides[1].who)} learns the kind of card and how many, but not their "
        "value, and then chooses. There is no total until the answer publishes both (F9)."
    )


def _trial(command: TrialCommand, event: Event, teller: Teller) -> Iterator[str]:
    trial: Trial = event.body.result
    opening: Any = command
    if isinstance(command, challenges.ChallengeAnswered):
        opening = teller.past.event(command.entry).body.command
    if (follows := getattr(opening, "follows", None)) is not None:
        yield f"It follows up the push of #{follows}, and cards spent there stay spent (F12)."
    if trial.outcome is None:
        yield from _waiting(trial, teller)
        return
    terms = terms_of(opening, teller)
    if isinstance(command, Slip):
        yield from _slip(trial, teller)
    totals = [claim for claim in event.body.claims if isinstance(claim, claims.Total)]
    for side, claim, field in zip(trial.sides, totals, ("ability", "resist"), strict=False):
        yield from _side(side, claim, terms[field], teller)
    if getattr(command, "use_card", False):
        yield "That card is the banked one, which counts once (F15)."
    total, outcome = teller.value(trial.sides[0].total, int), teller.value(trial.outcome, str)
    if len(trial.sides) > 1:
        difficulty = teller.value(trial.sides[1].total, int)
        yield f"{teller.name(trial.sides[1].who)}'s total is the difficulty (F8)."
    else:
        difficulty = teller.value(opening.difficulty, int)
        level = "a sealed difficulty" if difficulty is None else f"a difficulty of {difficulty}"
        yield f"The GM set {level} (F7). {_when_set(opening, event, teller)}"
    yield from _outcome(event, total, difficulty, outcome)


def _slip(trial: Trial, teller: Teller) -> Iterator[str]:
    yield "It was settled on paper, so the log has no rank or card behind a total (F20)."
    for side in trial.sides:
        total = teller.value(side.total, int)
        said = "private" if total is None else f"{total}, says the GM"
        yield f"{teller.name(side.who)}'s total is {said}."


def _when_set(opening: Any, event: Event, teller: Teller) -> str:
    if isinstance(opening, Slip) or opening.happened():
        return "It was entered afterwards, so nothing shows that it was set before the total."
    if (redo := getattr(opening, "redo", None)) is not None:
        return f"It replaces that of #{redo}, and was set with that entry in sight."
    if is_fixed(event, teller.knowledge):
        return (
            "If that key is the player's own, the outcome of every total was fixed before the "
            "player chose or drew. That does not show that the difficulty was reasonable, and the "
            "GM who set it knew the player's hand."
        )
    return "A later change would show to whoever kept a receipt or a copy from after it was set."


def _outcome(
    event: Event, total: int | None, difficulty: int | None, said: str | None
) -> Iterator[str]:
    if said not in _COMPARED:
        yield "The outcome is private."
        return
    if total is None or difficulty is None:
        compared = _COMPARED[said].format("the total" if total is None else total, "the difficulty")
        if said == "failure" and _tie(event) == "failure":
            compared = compared.replace("is below", "is at or below")
        yield f"The GM says that {compared}."
    else:
        truth = values.outcome(total, difficulty, _tie(event))
        form = _TIE_FAILS if total == difficulty and truth != "push" else _COMPARED[truth]
        logged = "" if truth == said else f" But the GM logged “{said}”."
        yield f"{form.format(total, difficulty)}.{logged}"
    if said in values.NEEDS_RULING:
        yield "That calls for a ruling by the GM (F11)."


def _tie(event: Event) -> str:
    return next((c.tie for c in event.body.claims if isinstance(c, claims.Outcome)), "push")


def _dealt(event: Event, teller: Teller) -> Iterator[str]:
    yield "A hand is dealt once a night. It is never refilled, or passed to another player (F5)."
    for card in filter(None, map(teller.card, event.body.result.cards)):
        own, other = card_values(card)
        worth = "to any ability" if own == other else f"in {card.suit}, and {other} otherwise"
        yield f"The {card.symbol} adds {own} {worth} (F3)."


def _dealt_on_paper(command: HandReported) -> Iterator[str]:
    yield "The hand is of printed cards. The GM names each as it is played or banked (F19)."
    yield (
        "The log holds it to the size of a hand, and to no more of one card than "
        f"{counted(command.packs, 'pack')} can give. It cannot show which cards were really held."
    )


def _drawn() -> Iterator[str]:
    yield "One card comes from a random deck (F6). It is part of no total."


def _shuffled() -> Iterator[str]:
    yield (
        "The GM shuffles, and locks each card to one place in the deck without showing it. "
        "After this no card can be moved, doubled or swapped without the check failing."
    )


def _random_event(event: Event, teller: Teller) -> Iterator[str]:
    result: decks.RandomEvent = event.body.result
    yield "Between nights, a card is drawn for each player character's random event (F16)."
    for card in filter(None, map(teller.card, result.discarded)):
        yield f"{card.symbol} is discarded in the open, and two cards are drawn instead (F17)."
    cards = list(filter(None, map(teller.card, result.cards)))
    for card in cards:
        nature = values.NATURES[card.suit or ""]
        yield f"{card.symbol} is {values.fortune(card)} (F16), and its nature is {nature} (F18)."
    if len(cards) < len(result.cards):
        yield "The cards that count are sealed to the GMs (F18)."


def _banked() -> Iterator[str]:
    yield "A player may hand in one unspent Fortune card for out-of-game actions (F15)."


def _submitted() -> Iterator[str]:
    limit = f"{values.ACTION_LINES} lines of {values.ACTION_WIDTH} characters"
    yield f"A list of actions may have {limit}, and is sealed to the GMs and its player (F13)."
