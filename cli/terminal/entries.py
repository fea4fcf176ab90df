"""Printing entries, and what follows them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from cli.terminal import screen

if TYPE_CHECKING:
    from projections import Entry
    from projections.viewer import Viewer

_COMMITS = ("session.opened", "session.closed", "lanes.committed", "deck.shuffled")
_FEW = 6
_HOW_TO_SEE = {
    "public": "Hidden values show with --gm or --as NAME.",
    "player": "Hidden values are not yours to know until the GM tells or reveals them.",
    "gm": "Hidden values were not sent to this key. The host's key opens all.",
}


def tell_entry(entry: "Entry", labelled: bool = True) -> None:
    """A GM who has just made a move needs no label to say that it is the GM's word."""
    _tell(entry, f"#{entry.entry}", _notes(entry, labelled))


def tell_dated(entries: Iterable["Entry"], view: "Viewer") -> Iterator["Entry"]:
    """Prints each under its day, with its time and who asked for it, and passes it on."""
    from projections import times

    heading = None
    for entry in entries:
        if heading != (day := f"{times.day(entry.time)}, {times.zone(entry.time)}"):
            screen.say(f"{day}, by the GM's clock", bold=True)
            heading = day
        by_player = entry.by == "player" and entry.type != "seat.taken"  # That says whose it is.
        signed = [signed_by(entry.entry, view)] if by_player else []
        _tell(entry, f"#{entry.entry} {times.clock(entry.time)}", _notes(entry, True) + signed)
        yield entry


def signed_by(seq: int, view: "Viewer") -> str:
    """It names the player, since the answer to a contest also shows the other side's card."""
    from projections.games.common.sentences import signer

    return f"signed by the player of {signer(view.log.event(seq), view.teller)}"


def _tell(entry: "Entry", start: str, notes: list[str]) -> None:
    screen.say(f"{start} {entry.text}{''.join(f' [{n}]' for n in notes)}", indent=len(start) + 1)


def _notes(entry: "Entry", labelled: bool) -> list[str]:
    notes = [entry.grade] if entry.grade else []
    if entry.by == "player" and entry.grade == "dealer":
        notes = [f"dealer: {entry.grade_reason}"]  # The player had every reason to expect joint.
    notes += ["the GM's word"] * (labelled and entry.gms_word)
    notes += [f"voided at #{entry.voided}"] if entry.voided is not None else []
    return notes


def tell_entries(entries: Sequence["Entry"]) -> None:
    """Many entries that differ only in what is hidden come to one line."""
    for (_, grade, hidden), group in groupby(entries, lambda e: (e.type, e.grade, e.hidden)):
        alike = list(group)
        shown = alike[:1] if hidden and len(alike) > _FEW else alike
        for entry in shown:
            tell_entry(entry, labelled=entry.by == "player")
        if rest := alike[len(shown) :]:
            span = f"#{rest[0].entry} to #{rest[-1].entry}"
            screen.say(f"{span}: likewise for {len(rest)} more.{f' [{grade}]' if grade else ''}")


def hint_hidden(viewer: str) -> None:
    screen.hint(_HOW_TO_SEE.get(viewer, "Hidden values show with --gm."))


def footer(receipt: str, entries: Sequence["Entry"], viewer: str | None) -> None:
    """Without a viewer to address, it gives no hints."""
    for entry in entries:
        for secret in entry.fields.get("opened", ()):
            if secret["text"] not in entry.text:
                screen.say(f"  {secret['text']}", indent=4)
    if viewer and any(entry.hidden for entry in entries):
        hint_hidden(viewer)
    # A deck for one keyed player needs neither a receipt nor a word.
    entries = [entry for entry in entries if not (entry.type in _COMMITS and entry.characters)]
    if any(entry.type in _COMMITS for entry in entries):
        screen.say(f"Receipt: {receipt}", bold=True)
        if viewer and entries[-1].type in _COMMITS and entries[-1].type != "session.closed":
            whose = " --for NAME" * any(entry.type.startswith("character.") for entry in entries)
            screen.hint(f"Players keep it. Then one of them gives a word: fairdeal cut WORD{whose}")
    elif any(entry.fields.get("waiting") and "difficulty" in entry.fields for entry in entries):
        screen.say(f"Receipt: {receipt}", bold=True)
        if viewer:
            screen.hint("A player who keeps it before answering can tell if this is changed later.")
