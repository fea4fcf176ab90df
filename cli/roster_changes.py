"""Telling what a roster changed, or would change."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

import click

from cli.context import Context
from cli.playing import Fields, MoveCommand
from cli.terminal import screen
from cli.terminal.entries import hint_hidden, tell_entry
from ledger.campaign.knowledge import Knowledge
from ledger.play.book import wrong_key
from ledger.play.desks.trial import TrialDesk
from ledger.play.transaction import try_out
from ledger.rules.command import AnyCommand
from ledger.rules.common.characters import CharacterAdded, CharacterChanged
from ledger.rules.events import Body, Event
from ledger.rules.moves.roster import skipped_columns

if TYPE_CHECKING:
    from ledger import Played
    from projections import Entry
    from projections.viewer import Viewer


def summarise(changes: list[Fields], warnings: list[str]) -> Fields:
    return {
        "added": [change["name"] for change in changes if change["type"] == CharacterAdded.TYPE],
        "changed": [
            change["name"] for change in changes if change["type"] == CharacterChanged.TYPE
        ],
        "changes": changes,
        "skipped": skipped_columns(warnings),
        "warnings": warnings,
    }


def counts(summary: Fields, would: str = "") -> str:
    if not summary["changes"]:
        return "The sheets already agree with the roster."
    return f"{len(summary['added'])} {would}added, {len(summary['changed'])} {would}changed."


def foresee(
    trial: TrialDesk, view: "Viewer", sees: Callable[[AnyCommand], bool]
) -> Iterator[tuple[Fields, bool]]:
    """Each change as its entry would tell it, and whether a value is hidden."""
    from projections.teller import Teller

    state, public = trial.state, Knowledge(view.log)
    knowing = _Sealed(view, trial)
    for command in trial.commands:
        teller = Teller(state, knowing if sees(command) else public)
        text, fields = view.game.sentences.tell(
            Event(Body(command), "", 0, "", "", command.TYPE), teller
        )
        yield {"type": command.TYPE, "text": text, **fields}, teller.withheld


class _Sealed(Knowledge):
    """Knows the values that a trial has sealed."""

    def __init__(self, view: "Viewer", trial: TrialDesk) -> None:
        super().__init__(view.log)
        self._known.update(trial.fresh)


class ImportCommand(MoveCommand):
    def result(self, played: "Played", entries: Sequence["Entry"]) -> Fields:
        changes = [
            {"type": entry.type, "text": entry.text, **entry.fields}
            for entry in entries
            if entry.type in (CharacterAdded.TYPE, CharacterChanged.TYPE)
        ]
        return {
            **summarise(changes, played.warnings),
            "entry": played.entry,
            "entries": [entry.entry for entry in entries],
            "receipt": played.receipt,
        }

    def tell(self, played: "Played", entries: Sequence["Entry"]) -> None:
        if played.repeated:
            screen.hint("Already done. The first result was:")
        for entry in entries:
            tell_entry(entry)
        screen.say(counts(self.result(played, entries)))

    def invoke(self, ctx: click.Context) -> None:
        if not ctx.params["dry_run"]:
            super().invoke(ctx)
            return
        context: Context = ctx.obj
        move, book = self.build(ctx), context.for_writing()
        view = context.view(book)
        if book.own_key().public not in view.state.seats:
            raise wrong_key()
        trial = try_out(book, move)
        named = context.character
        own = [] if named is None else trial.state.siblings(trial.who(named))

        def sees(step: AnyCommand) -> bool:
            return context.wants_gm or (isinstance(step, CharacterChanged) and step.who in own)

        foreseen = list(foresee(trial, view, sees))
        summary = summarise([change for change, _ in foreseen], trial.warnings)
        if context.json:
            unlogged: Fields = {"entry": None, "entries": [], "receipt": book.receipt}
            screen.emit({**summary, **unlogged, "dry_run": True})
        else:
            for change in summary["changes"]:
                screen.say(change["text"], indent=2)
            screen.say(f"{counts(summary, 'would be ')} Nothing was logged.")
            if any(hidden for _, hidden in foreseen):
                hint_hidden(view.name)
        for warning in trial.warnings:
            screen.warn(warning)
