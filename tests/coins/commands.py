"""A real game has this as cli/commands/NAME.py."""

import click

from cli.context import CHARACTER
from cli.playing import move_command
from tests.coins.rules.moves import Toss


@move_command("toss", "toss Ada", chance=True)
@click.argument("name", **CHARACTER)
def toss(context, name, purpose):
    """Toss a coin. Heads wins it."""
    return Toss(name, purpose)
