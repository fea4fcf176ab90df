"""Outcomes: each result, with the spends, rulings and voids that came after it."""

from collections.abc import Iterable

from ledger.rules.common.corrections import Rule
from ledger.rules.past import VOID
from projections.history import Entry
from projections.teller import Fields


def outcomes(history: Iterable[Entry], size: int) -> list[Fields]:
    """Folds the first `size` entries. An entry that `amends` another gives it a new outcome."""
    found: dict[int, Fields] = {}
    for entry in history:
        fields = entry.fields
        voided = entry.voided if entry.voided is not None and entry.voided < size else None
        if "amends" in fields:
            if voided is None:
                amended = {name: fields[name] for name in ("successes", "outcome")}
                found[fields["amends"]] |= amended | {"amended": entry.entry}
        elif entry.type == Rule.TYPE:
            if voided is None and fields["about"] in found:
                found[fields["about"]]["rulings"].append(fields["ruling"])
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
