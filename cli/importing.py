"""Telling what a roster changed, or would change."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from cli import screen
from cli.playing import Fields, MoveCommand, tell_entry
from ledger.rules.common.characters import AddCharacter, ChangeCharacter
from ledger.rules.common.roster import SkippedColumn

if TYPE_CHECKING:
    from ledger import Played
    from projections import Entry


def _skipped(warnings: Sequence[str]) -> list[str]:
    return [warning.heading for warning in warnings if isinstance(warning, SkippedColumn)]


def _names(entries: Sequence["Entry"], entry_type: str) -> list[str]:
    return [entry.fields["name"] for entry in entries if entry.type == entry_type]


class ImportCommand(MoveCommand):
    def result(self, played: "Played", entries: Sequence["Entry"]) -> Fields:
        return {
            "added": _names(entries, AddCharacter.TYPE),
            "changed": _names(entries, ChangeCharacter.TYPE),
            "skipped": _skipped(played.warnings),
            "entry": played.entry,
            "entries": list(played.entries),
            "receipt": played.receipt,
            "warnings": played.warnings,
        }

    def tell(self, played: "Played", entries: Sequence["Entry"]) -> None:
        if played.repeated:
            screen.hint("Already done. The first result was:")
        for entry in entries:
            tell_entry(entry)
        fields = self.result(played, entries)
        screen.say(f"{len(fields['added'])} added, {len(fields['changed'])} changed.")

    def invoke(self, ctx: click.Context) -> None:
        if not ctx.params["dry_run"]:
            super().invoke(ctx)
            return
        trial = ctx.obj.for_writing()._try(self.build(ctx))
        screen.say(f"{len(trial.commands)} characters would be added or changed.")
