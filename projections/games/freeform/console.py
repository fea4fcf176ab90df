"""Freeform at the GM's console."""

from ledger.rules.freeform.rolls import DiceRolled
from ledger.rules.freeform.state import Freeform
from ledger.rules.freeform.writing import written
from projections.games.common.console import Console
from projections.teller import Fields, Teller


class FreeformConsole(Console):
    def facts(self, state: Freeform) -> Fields:
        return {"discards": {name: len(state.drawn(name)[1]) for name in state.packs}}

    def character(self, state: Freeform, who: int, teller: Teller, secrets: bool) -> Fields:
        return {
            "sheet": dict(state.sheets[who]),
            "pools": dict(state.pools.get(who, {})),
            "refs": list(state.hands.get(who, ())),
        }

    def again(self, command: object, teller: Teller) -> Fields | None:
        if not isinstance(command, DiceRolled):
            return None
        return {
            "name": teller.name(command.who),
            "expression": written(command.expression),
            "blind": command.blind,
            "reported": command.reported,
            "purpose": command.purpose,
        }
