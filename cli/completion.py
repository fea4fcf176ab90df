"""Shell completion of characters, abilities and traits. It reads only the public state."""

import os
from collections.abc import Callable, Iterable

import click
from click.shell_completion import BashComplete, add_completion_class, split_arg_string

from cli.context import Context
from cli.screen import safe
from ledger.errors import FairdealError
from ledger.rules.names import fold, words
from ledger.rules.ruleset import Ruleset
from ledger.rules.state import State

# `-o filenames` has bash quote what it inserts, and `-o default` offers files if nothing else fits.
_BASH = """\
%(complete_func)s() {
    local line
    COMPREPLY=()
    while IFS= read -r line; do
        [[ $line == plain,* ]] && COMPREPLY+=("${line#plain,}")
    done < <(env FAIRDEAL_TYPED="${COMP_LINE:0:COMP_POINT}" %(complete_var)s=bash_complete "$1")
    return 0
}
complete -o filenames -o default -F %(complete_func)s %(prog_name)s
"""


class _Bash(BashComplete):
    """click's own script inserts names unquoted, and splits words at = and at a colon."""

    source_template = _BASH

    def get_completion_args(self) -> tuple[list[str], str]:
        if "FAIRDEAL_TYPED" not in os.environ:
            return super().get_completion_args()
        # The added letter keeps the last word, even if it is empty or its quote is open.
        *args, last = split_arg_string(os.environ["FAIRDEAL_TYPED"] + "x")
        return args[1:], last[:-1]


add_completion_class(_Bash)


def _complete(
    ctx: click.Context, typed: str, choices: Callable[[Ruleset, State], Iterable[str]]
) -> list[str]:
    from ledger import Ledger
    from ledger.store.locations import is_database

    context: Context = ctx.obj
    location = os.path.expanduser(context.location)  # The shell has not expanded the line yet.
    try:
        if not is_database(location):
            return []  # An export would have to be verified first.
        with Ledger.open(location, campaign=context.campaign) as ledger:
            log = ledger._log
            known = list(choices(log.origin.ruleset, log.load(log.size).state))
    except FairdealError:
        return []
    start = fold(typed.lstrip("\"'"))
    found = [name for name in known if fold(name).startswith(start)]
    found = found or [name for name in known if any(w.startswith(start) for w in words(name))]
    # bash leaves $ unquoted, and the names in a copy were chosen by someone else.
    return [safe(name) for name in found if not any(char in name for char in "$`!")]


def characters(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return _complete(
        ctx, typed, lambda _, s: (c.name for c in s.characters.values() if not c.retired)
    )


def traits(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return _complete(ctx, typed, lambda ruleset, state: ruleset.sheets.known(state))
