"""The dice-pool game's pools and sheets, for the terminal and for files."""

from projections.games.common.holdings import Balance, Pool
from projections.games.common.wording import Wording
from projections.teller import Fields

_COUNTERS = {"rating": "willpower rating", "health": "Health harm", "psyche": "Psyche harm"}


class DicePoolWording(Wording):
    no_hands = "Nobody holds Fortune cards."
    no_pools = "Nobody has a willpower pool."

    def pool(self, pool: Pool) -> dict[str, object]:
        return {
            "Willpower": f"{pool['willpower']} of {pool['rating']}",
            "Health": -pool["health"] or "·",
            "Psyche": -pool["psyche"] or "·",
        }

    def new_pool(self, pool: Pool) -> str:
        return f"willpower {pool['willpower']} of {pool['rating']}"

    def counter(self, name: str) -> str:
        return _COUNTERS.get(name, name)

    def in_statement(self, text: str, before: Balance | None, after: Balance) -> str:
        if before is None:
            return f"The sheet begins with a rating of {after.most}."
        if before.most != after.most:
            return f"The GM changes the rating from {before.most} to {after.most}."
        return text.replace(f" Willpower: {after.value}.", "")

    def traits(self, sheet: Fields) -> str:
        told = [f"{name} {dots}" for name, dots in sheet["traits"].items()]
        told += [f"quirk: {sheet['quirk']}"] if sheet["quirk"] else []
        told += [f"contact: {name} ({note})" for name, note in sheet["contacts"].items()]
        return ", ".join(told)

    def cells(self, fields: Fields) -> Fields:
        if "parts" not in fields:
            return fields
        parts = fields["parts"]
        return fields | {
            "traits": " + ".join(fields["traits"]),
            "modifiers": sum(p["dice"] for p in parts if p["kind"] not in ("trait", "dice")),
            "parts": ", ".join(f"{part['name']} {part['dice']:+}" for part in parts),
        }
