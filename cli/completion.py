"""Shell completion of characters, abilities and traits. It reads only the public state."""

from collections.abc import Callable, Iterable

import click

from cli.context import Context
from cli.screen import safe
from ledger.errors import FairdealError
from ledger.rules.names import fold, words
from ledger.rules.ruleset import Ruleset
from ledger.rules.state import State


def _complete(
    ctx: click.Context, typed: str, choices: Callable[[Ruleset, State], Iterable[str]]
) -> list[str]:
    from ledger import Ledger
    from ledger.store.locations import is_database

    context: Context = ctx.obj
    try:
        if not is_database(context.location):
            return []  # An export would have to be verified first.
        with Ledger.open(context.location, campaign=context.campaign) as ledger:
            log = ledger._log
            known = list(choices(log.origin.ruleset, log.load(log.size).state))
    except FairdealError:
        return []
    start = fold(typed.lstrip("\"'"))
    return [safe(n) for n in known if any(part.startswith(start) for part in (fold(n), *words(n)))]


def characters(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return _complete(
        ctx, typed, lambda _, s: (c.name for c in s.characters.values() if not c.retired)
    )


def traits(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return _complete(ctx, typed, lambda ruleset, state: ruleset.sheets.known(state))
