"""Rulings and voids."""

import click

from cli.context import Context
from cli.playing import move_command
from ledger import Move, moves


@move_command("rule", 'rule last "The rope holds, and the bell rings."')
@click.argument("entry")
@click.argument("text")
def rule(context: Context, entry: str, text: str) -> Move:
    """Give a GM's ruling on an outcome or a random event.

    It is as secret as its entry.
    """
    return moves.Rule(entry, text)


@move_command("void", 'void last --reason "wrong character"')
@click.argument("entry")
@click.option("--reason", required=True, metavar="TEXT", help="As secret as the entry.")
def void(context: Context, entry: str, reason: str) -> Move:
    """Take an entry back, in the open. The original stays.

    Spent points and played cards come back, but Fortune cards only while the night is open. No
    lane or deck is rewound.
    """
    return moves.Void(entry, reason)
