"""Playing on a copy: a move becomes a signed request."""

from cli.context import Context
from cli.playing import MoveCommand
from ledger import Ledger, Move
from ledger.api import wrong_key


def send(
    command: MoveCommand, context: Context, ledger: Ledger, move: Move, out: str | None
) -> None:
    raise wrong_key()
