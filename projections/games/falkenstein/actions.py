"""Out-of-game actions: each item of a list, with its answers."""

from typing import Any

from ledger.rules.events import Event, Past
from ledger.rules.falkenstein import actions, values
from ledger.rules.falkenstein.state import Falkenstein, Submission
from ledger.rules.past import citing
from projections.teller import Fields, Teller


def item_of(command: Any, teller: Teller) -> Fields:
    """The number and words of the item that a step answers, if it names one for this viewer."""
    item = teller.value(command.item, dict)
    if not actions.is_item(item):
        return {"item": None, "action": None}
    return {"item": item["number"], "action": item["text"]}


def opponent_of(command: actions.ActionResolved, teller: Teller) -> tuple[int, str] | None:
    """The defender and their ability. Only a GM can tell an opposed check from another."""
    opponent = teller.value(command.opponent, dict)
    state = teller.state
    if not (isinstance(state, Falkenstein) and actions.is_opponent(state, opponent)):
        return None
    return opponent["character"], opponent["ability"]


def overview(state: Falkenstein, past: Past, teller: Teller) -> Fields:
    """`past` ends where the state does."""
    lists = sorted(state.submissions.values(), key=lambda one: one.at)
    return {
        "lists": [list_told(state, one, past, teller) for one in lists],
        "sent_none": [teller.name(who) for who in state.without_list()],
    }


def list_told(state: Falkenstein, submission: Submission, past: Past, teller: Teller) -> Fields:
    """`other_answers` are those that name no item, as far as this viewer can tell."""
    command: Any = past.event(submission.at).body.command
    text = teller.value(command.text, str)
    items: dict[int, Fields] = {
        number: {"item": number, "action": words, "answers": []}
        for number, words in enumerate(values.action_items(text or ""), 1)
    }
    others: list[Fields] = []
    for event in citing(past, submission.at):
        if isinstance(event.body.command, actions.ActionResolved | actions.ActionAnswered):
            item = items.get(item_of(event.body.command, teller)["item"])
            (item["answers"] if item else others).append(_answer(event, teller))
    return {
        "entry": submission.at,
        "name": teller.name(submission.who),
        "open": not state.is_finished(submission),
        "items": None if text is None else list(items.values()),
        "card_use": teller.value(command.card_use, str),
        "other_answers": others,
    }


def _answer(event: Event, teller: Teller) -> Fields:
    command = event.body.command
    if isinstance(command, actions.ActionAnswered):
        return {"entry": event.seq, "outcome": None, "answer": teller.value(command.text, str)}
    outcome = teller.value(event.body.result.outcome, str)
    return {"entry": event.seq, "outcome": outcome, "answer": None}
