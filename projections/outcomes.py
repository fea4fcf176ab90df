"""Outcomes: each result, with the spends, rulings and voids that came after it."""

from collections.abc import Iterable

from ledger.rules.common.corrections import RulingGiven
from ledger.rules.past import VOID
from projections.history import Entry
from projections.teller import Fields

_AMENDED = ("successes", "outcome", "status", "sums")


def outcomes(history: Iterable[Entry], size: int) -> list[Fields]:
    """Folds the first `size` entries. An entry that `amends` another gives it a new outcome."""
    found: dict[int, Fields] = {}
    amends: dict[int, int] = {}
    for entry in history:
        fields = entry.fields
        voided = entry.voided if entry.voided is not None and entry.voided < size else None
        if "amends" in fields:
            if voided is None:
                amends[entry.entry] = fields["amends"]
                amended = {name: fields[name] for name in _AMENDED if name in fields}
                found[fields["amends"]] |= amended | {"amended": entry.entry}
        elif entry.type == RulingGiven.TYPE:
            about = amends.get(fields["about"], fields["about"])
            if voided is None and about in found:
                found[about]["rulings"].append(fields["ruling"])
        elif entry.type == VOID:
            if fields["about"] in found:
                found[fields["about"]]["void_reason"] = fields["reason"]
        elif "outcome" in fields and not fields.get("waiting"):
            found[entry.entry] = {
                "entry": entry.entry,
                "session": entry.session,
                "type": entry.type,
                **fields,
                "grade": entry.grade,
                "rulings": [],
                "voided": voided,
            }
    return list(found.values())
