"""Settling a dispute."""

import click

from cli.context import Context, command
from cli.playing import Fields, hint_hidden
from cli.terminal import screen
from projections.explain import BY_HAND, explain


@command("explain", "explain 57\nexplain last --as Zoë -v")
@click.argument("entry")
@click.option("-v", "--verbose", is_flag=True, help="Add the hashes, to redo it by hand.")
def explain_command(context: Context, entry: str, verbose: bool) -> None:
    """Tell the story of one result, in plain words.

    How things stood, who asked, the arithmetic with its rules, where the chance came from, what
    happened later, and what is proven.
    """
    view = context.view()
    found = explain(view, entry, verbose).fields()
    if context.json:
        screen.emit(found)
        return
    tell_explanation(found)
    if view.teller.withheld:
        screen.say()
        hint_hidden(view.name)


def tell_explanation(found: Fields) -> None:
    number = f"#{found['entry']} "
    screen.say(number + found["headline"], indent=len(number), bold=True)
    for section in found["sections"]:
        heading, sentences = section["heading"], section["sentences"]
        screen.say()
        screen.say(heading, bold=True)
        for sentence in sentences:
            if heading == BY_HAND:
                screen.verbatim(screen.safe(f"- {sentence}"))  # A wrapped text has another hash.
            else:
                screen.say(f"- {sentence}", indent=2)
