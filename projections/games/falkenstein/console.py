"""Falkenstein at the GM's console."""

from typing import Any

from ledger.chance.cards import CODES
from ledger.chance.sealed import Sealed
from ledger.rules.falkenstein import challenges, values
from ledger.rules.falkenstein.slips import ContestReported, Slip
from ledger.rules.falkenstein.state import Falkenstein
from ledger.rules.falkenstein.typing_in import packs_tonight
from projections.games.common.console import Console
from projections.games.common.holdings import Due
from projections.games.falkenstein.actions import list_told
from projections.games.falkenstein.sentences import card_values, ranks_of, terms_of
from projections.teller import Fields, Teller

_CARDS = {card.code: {"suit": card.suit, "worth": card_values(card)} for card in CODES.values()}


class FalkensteinConsole(Console):
    def facts(self, state: Falkenstein) -> Fields:
        return {
            "suits": dict(sorted(state.suits.items())),
            "natures": values.NATURES,
            "ranks": values.RANKS,
            "cards": _CARDS,
            "packs": packs_tonight(state),
            "random_decks": list(state.random_decks),
            "sent_none": state.without_list(),
            "itemised": state.version > 1,
        }

    def character(self, state: Falkenstein, who: int, teller: Teller, secrets: bool) -> Fields:
        holder = state.characters[who].holder
        banked, submission = state.banked.get(holder), state.submissions.get(holder)
        return {
            "ranks": ranks_of(state, who, teller) if secrets else None,
            "banked": bool(banked and not banked.used),
            "actions": submission and list_told(state, submission, teller.past, teller),
            "had_event": who in state.had_event,
        }

    def due(self, due: Due, teller: Teller) -> Fields:
        if due.kind == "actions":
            return {"of": due.detail[0]}
        terms = terms_of(teller.past.event(due.entry).body.command, teller)
        return {"ability": terms.get("resist", terms["ability"])}

    def again(self, command: Any, teller: Teller) -> Fields | None:
        if isinstance(command, challenges.ChallengeAnswered):
            command = teller.past.event(command.entry).body.command
        if not isinstance(command, challenges.Attempt):
            return None
        fields = {"name": teller.name(command.who), "private": isinstance(command.private, Sealed)}
        if isinstance(command, Slip):
            fields["slip"] = True
        if isinstance(command, challenges.ContestOpened | ContestReported):
            fields["against"] = teller.name(command.against)
        return fields | terms_of(command, teller)
