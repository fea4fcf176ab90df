"""The GM's own words: notes and narration."""

import click

from cli.context import CHARACTER, Context
from cli.playing import move_command
from ledger import Move, moves


@move_command("note", 'note Zoë "You come home to find your desk forced."')
@click.argument("name", **CHARACTER)
@click.argument("text")
def note(context: Context, name: str, text: str) -> Move:
    """Tell one character something, under seal.

    It is tied to no other entry, so chance and a rival look alike. The log does show when it was
    written: settle all actions and events first, and then write the notes.
    """
    return moves.Note(name, text)


@move_command("narrate", 'narrate "At midnight the lights go out."')
@click.argument("text")
def narrate(context: Context, text: str) -> Move:
    """Tell everyone a scene or an aside.

    It is public, and goes into the recap.
    """
    return moves.Narrate(text)
