"""The dice-pool game at the GM's console."""

from ledger.rules.dicepool import rolls, values
from ledger.rules.dicepool.state import Check, DicePool
from projections.games.common.console import Console
from projections.games.common.holdings import Due
from projections.teller import Fields, Teller


class DicePoolConsole(Console):
    def facts(self, state: DicePool) -> Fields:
        return {
            "purposes": state.version > 1,  # Whether harm and indulging take one.
            "kinds": {name: trait.kind for name, trait in state.rollable().items()},
            "most_dots": values.MOST_DOTS,
            "lead": values.CHASE_LEAD,
        }

    def character(self, state: DicePool, who: int, teller: Teller, secrets: bool) -> Fields:
        person = state.people[who]
        return {
            "dots": dict(person.dots),
            "quirk": person.quirk,
            "contacts": dict(person.contacts),
            "willpower": person.willpower,
            "health": person.health,
            "psyche": person.psyche,
            "latest": None if person.spent else person.latest,
        }

    def due(self, due: Due, teller: Teller) -> Fields:
        if due.kind == "resist":
            return {"offered": due.detail}
        check: Check = due.detail
        sides = check.who if check.kind == "chase" else [check.subject or 0]
        players = [who for who in sides if who and not teller.state.characters[who].npc]
        return {"opponents": players}  # Whom an NPC's roll in it is against.

    def again(self, command: object, teller: Teller) -> Fields | None:
        if not isinstance(command, rolls.DiceRolled):
            return None
        return {
            "name": teller.name(command.who),
            "traits": list(command.traits),
            "dice": command.dice,
            "modifier": command.modifier,
            "virtue": _typed(command.virtue),
            "against_virtue": _typed(command.against),
            "helpers": [(teller.name(who), skill) for who, skill in command.helpers],
            "fear": command.fear,
            "untrained": command.untrained,
            "blind": command.blind,
            "reported": command.reported,
            "private": bool(command.private),
            "purpose": command.purpose,
        }


def _typed(leaning: rolls.Leaning | None) -> str | None:
    if leaning is None:
        return None
    return leaning.virtue if leaning.dice is None else f"{leaning.virtue}:{leaning.dice}"
