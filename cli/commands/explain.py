"""Settling a dispute."""

import click

from cli.context import Context, command
from cli.terminal import screen
from cli.terminal.entries import hint_hidden
from cli.terminal.explanation import tell_explanation
from projections.explain import explain


@command("explain", "explain 57\nexplain last --as Zoë -v")
@click.argument("entry")
@click.option("-v", "--verbose", is_flag=True, help="Add the hashes, to redo it by hand.")
def explain_command(context: Context, entry: str, verbose: bool) -> None:
    """Tell the story of one result, in plain words.

    How things stood, who asked, the arithmetic with its rules, where the chance came from, what
    happened later, and what is proven.
    """
    view = context.view()
    found = explain(view, entry, verbose)
    if context.json:
        screen.emit(found.fields())
        return
    tell_explanation(found)
    if view.teller.withheld:
        screen.say()
        hint_hidden(view.name)
