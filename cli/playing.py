"""Commands that write: each builds a move, which is played, and whose entries are then told."""

import sys
from collections.abc import Callable, Container, Sequence
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from cli.confirming import ask_first, at_terminal
from cli.context import CHARACTER, WORKERS, Command, Context, command
from cli.terminal import screen
from cli.terminal.entries import footer, tell_entries, tell_entry
from ledger.play.book import Book
from ledger.play.transaction import play
from ledger.rules.moves.common import Join

if TYPE_CHECKING:
    from ledger import Move, Played
    from projections import Entry

Fields = dict[str, Any]
Summary = Callable[[Sequence["Entry"]], Fields]
_WEAKEST_FIRST = ("reported", "dealer", "cut", "joint")
_TO_COME = ("card", "total", "difficulty", "pool", "dice", "successes", "outcome")
lender_option = click.option(
    "--with",
    "opponent",
    metavar="NAME",
    help="For an NPC: wait for this player's key.",
    **CHARACTER,
)


class MoveCommand(Command):
    """Its function returns a move. `summary` adds JSON fields made from all of its entries."""

    def __init__(
        self, *args: Any, chance: bool = False, summary: Summary | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.summary = summary
        self.chance = chance
        if chance:
            self.params += [
                click.Option(["--purpose"], default="", metavar="TEXT", help="What it is for."),
                click.Option(["--uncut"], is_flag=True, help="Draw even if that falls to dealer."),
                click.Option(["--absent"], is_flag=True, help="Do not wait for a keyed player."),
            ]
        self.params += [
            click.Option(["--once"], metavar="TOKEN", help="Act once, however often retried."),
            click.Option(["--out"], metavar="FILE|-", help="On a copy: write the request here."),
        ]

    def build(self, ctx: click.Context) -> "Move":
        assert self.callback is not None
        params = {name: value for name, value in ctx.params.items() if name != "out"}
        common = {name: params.pop(name) for name in ("once", "uncut", "absent") if name in params}
        move: Move = self.callback(ctx.obj, **params)
        return replace(move, **common)

    def open(self, context: Context) -> "Book":
        return context.for_writing()

    def invoke(self, ctx: click.Context) -> None:
        context: Context = ctx.obj
        move, book = self.build(ctx), self.open(context)
        if context.wants_gm or context.character is not None:
            context.view(book)  # A mistyped --as must fail before anything is written.
        if at_terminal() and not context.json:
            ask_first(context, book)
        # What only a copy needs is loaded only there, to keep the host's commands quick.
        if (out := ctx.params["out"]) is not None or isinstance(move, Join):
            from cli.posting import own_copy, write_out

            copy = own_copy(book)
            write_out(context, copy, copy.request(move, copy.seen), out or "-")
        elif book.is_host:
            self.report(context, book, play(book, [move])[0])
        else:
            from cli.copies import show_turns
            from cli.posting import own_copy
            from ledger.remote.online import client_for

            client = client_for(own_copy(book), move, context.alarms, WORKERS)
            with screen.progress("Verifying") as progress:
                sent = client.play(move, progress, client.copy.seen)
            self.report(context, book, sent.played, only=sent.own)
            sys.stdout.flush()
            client.copy.settle(sent.requests)
            show_turns(client.copy)

    def report(
        self,
        context: Context,
        book: "Book",
        played: "Played",
        only: Container[int] | None = None,
    ) -> None:
        """`only` leaves out the entries of others that came in between."""
        span = played.entries
        view = context.view(book)
        told = view.history(span[0], span[-1]) if span else ()
        entries = [entry for entry in told if only is None or entry.entry in only]
        if context.json:
            screen.emit(self.result(played, entries))
            if played.repeated:  # Apart from the JSON, which a retry must repeat exactly.
                screen.say("Already done. That was the first result.", err=True)
        else:
            self.tell(played, entries)
            for about in [e.fields["about"] for e in entries[-1:] if e.type == "entry.voided"]:
                screen.say("That was:")
                tell_entry(next(view.history(about, about)))
            footer(played.receipt, entries, view.name)
        for warning in played.warnings:
            screen.warn(warning)

    def result(self, played: "Played", entries: Sequence["Entry"]) -> Fields:
        grade: Fields = {"grade": None} if self.chance else {}
        return grade | result_of(played, entries) | (self.summary(entries) if self.summary else {})

    def tell(self, played: "Played", entries: Sequence["Entry"]) -> None:
        if played.repeated:
            screen.hint("Already done. The first result was:")
        if not entries:
            screen.say("There was nothing to do, so nothing was logged.")
        tell_entries(entries)


def result_of(played: "Played", entries: Sequence["Entry"]) -> Fields:
    """The fields of the entry with the result, and the weakest grade of all."""
    main = next((entry for entry in entries if entry.entry == played.entry), None)
    grades = [name for name in _WEAKEST_FIRST if any(entry.grade == name for entry in entries)]
    return {
        **dict.fromkeys(_TO_COME if main and main.type == "draw.asked" else ()),
        **({"type": main.type, "text": main.text, **main.fields} if main else {}),
        **({"grade": grades[0]} if grades else {}),
        "entry": played.entry,
        "entries": [entry.entry for entry in entries],
        "receipt": played.receipt,
        "warnings": played.warnings,
    }


def move_command(
    name: str,
    example: str,
    group: click.Group | None = None,
    cls: type[MoveCommand] = MoveCommand,
    **more: Any,
) -> Callable[[Callable[..., "Move"]], Command]:
    return command(name, example, group, cls, **more)
