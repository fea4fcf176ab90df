"""Choosing among games that each have a command of one name, before its line is parsed."""

import re
from collections.abc import Sequence
from contextlib import suppress

import click

from cli.context import Context
from ledger.errors import FairdealError
from ledger.rules.registry import GAMES

_WHERE = click.Command(
    None,
    params=[click.Option(["--ledger"]), click.Option(["--campaign"])],
    add_help_option=False,
    context_settings={"ignore_unknown_options": True, "allow_extra_args": True},
)


def games_for(context: Context, line: Sequence[str]) -> list[str]:
    """The games whose command a line may be, the likeliest first. Empty for a common command."""
    games = [name for name, game in GAMES.items() if line[0] in game.commands.split()]
    if len(games) < 2:
        return games
    if (played := _played(context, line[1:])) in games:
        return [played]
    hallmarks = {name: GAMES[name].hallmark for name in games if GAMES[name].hallmark}
    return [name for name, mark in hallmarks.items() if re.search(mark, " ".join(line))] or games


def _played(context: Context, args: Sequence[str]) -> str:
    """Empty if the campaign cannot be read. The command then meets that fault, and tells it."""
    from ledger.play.book import rules_of

    if context.rules is None:
        where = _WHERE.make_context(None, list(args), resilient_parsing=True).params
        context.rules = ""
        with suppress(FairdealError):
            location = where["ledger"] or context.location
            context.rules = rules_of(location, where["campaign"] or context.campaign)
    return context.rules
