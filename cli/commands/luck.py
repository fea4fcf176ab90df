"""Was it really that unlucky?"""

import click

from cli.context import CHARACTER, Context, command
from cli.terminal import screen
from cli.terminal.luck import tell_luck
from projections.luck import luck


@command("luck", "luck\nluck Zoë --as Zoë")
@click.argument("name", required=False, **CHARACTER)
def luck_command(context: Context, name: str | None) -> None:
    """Compare the dice and cards with what fair ones would give.

    Without a name: the table's histograms, and a line for each character. It also lists voided,
    redone, refused and idle draws, since those are how a GM could steer.
    """
    view = context.view()
    found = luck(view, name)
    if context.json:
        screen.emit(found)
    else:
        tell_luck(found, view.game.luck, of_one=name is not None)
