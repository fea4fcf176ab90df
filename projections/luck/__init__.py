"""Observed against expected, for each character and for the table. docs/luck.md has the method."""

from collections.abc import Iterator, Mapping

from projections.folds.luck import Drawn, Draws
from projections.games.common.luck import Luck
from projections.luck.samples import FALSE_ALARM_RATE, sample
from projections.teller import Fields, listed, with_command
from projections.viewer import Viewer

__all__ = ["compare", "luck", "notes"]

_TABLE = "The table"
_LISTED = 20
_LISTS = {
    "voided": "Voided draws",
    "redone": "Redone draws, whose stakes were set with the result known",
    "refused": "Refused draws",
    "idle": "Idle draws, with no purpose and no stakes",
}


def luck(view: Viewer, name: str | None = None, fold: Drawn | None = None) -> Fields:
    """Plain values. With a `name`, `characters` has only that one, judged as one among all.

    A `fold` that is kept from call to call is fed only the new entries.
    """
    only = None if name is None else view.state.find(name).name
    table, everyone = view.catch_up(fold or Drawn(view.game)).read(view.teller, view.is_told)
    named = {c.name: everyone[c.id] for c in view.state.characters.values() if c.id in everyone}
    return {"viewer": view.name, **compare(view.game.luck, table, named, only)}


def compare(
    game: Luck, table: Draws, everyone: Mapping[str, Draws], only: str | None = None
) -> Fields:
    # Samples that are still sealed count too, so that opening only striking ones gains nothing.
    looks = sum(len(draws.seen) for draws in (table, *everyone.values()))
    chosen = everyone if only is None else {only: everyone.get(only, Draws())}
    whole = _report(game, _TABLE, table, looks)
    characters = [_report(game, name, draws, looks) for name, draws in chosen.items()]
    reports = characters if only else [whole, *characters]
    alarms = [(who["name"], s["title"]) for who in reports for s in who["samples"] if s["alarm"]]
    if alarms:
        where = listed(f"{name} ({title})" for name, title in alarms)
        summary = f"Too far from fair to put down to luck: {where}."
    elif any(s["count"] and not s["selected"] for who in reports for s in who["samples"]):
        summary = "Nothing that can be judged here is beyond ordinary luck."
    else:
        summary = "There is nothing to judge yet: no draws, or none that you can see in full."
    return {
        "alarm": bool(alarms),
        "false_alarm_rate": FALSE_ALARM_RATE,
        "looks": looks,
        "summary": summary,
        "notes": list(map(str, notes(whole))),
        "table": whole,
        "characters": characters,
    }


def _report(game: Luck, name: str, draws: Draws, looks: int) -> Fields:
    lists = {what: sorted(getattr(draws, what)) for what in _LISTS}
    return {
        "name": name,
        "samples": [
            sample(kind, game.measure(kind.name), seen, looks)
            for kind, seen in sorted(draws.seen.items())
        ],
        **lists,
        "sentences": [f"{_LISTS[what]}: {_numbers(seqs)}." for what, seqs in lists.items() if seqs],
    }


def _numbers(seqs: list[int]) -> str:
    more = f" and {len(seqs) - _LISTED:,} more" if len(seqs) > _LISTED else ""
    return ", ".join(f"#{seq}" for seq in seqs[:_LISTED]) + more


def notes(table: Fields) -> Iterator[str]:
    """The small print under a report. One that names a command is `Marked`."""
    samples = table["samples"]
    if any(s["count"] for s in samples):
        yield (
            f"At most one fair table in {1 / FALSE_ALARM_RATE:.0f} raises an alarm, however many "
            "play. An alarm is a reason to look closer, and its absence does not prove fairness."
        )
    if any(s["unseen"] for s in samples):
        yield (
            "Only what you can see is counted. Cards or dice that were opened later may be a "
            "selection, so they are judged only once all of their kind are open."
        )
    if any(s["reported"] for s in samples):
        yield "Reported draws were typed in from the table, and are kept apart."
    if any(table[what] for what in _LISTS):
        yield with_command(
            "A GM who foresees results could steer by voided, redone, refused or idle draws. "
            "Most are innocent: ",
            "fairdeal explain ENTRY",
            " tells each.",
        )
