"""Shell completion of characters, abilities and traits. It reads only the public state."""

import os
from collections.abc import Callable, Iterable
from contextlib import closing

from click.shell_completion import (
    BashComplete,
    CompletionItem,
    ShellComplete,
    ZshComplete,
    add_completion_class,
    split_arg_string,
)

from cli.terminal.screen import safe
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

# -U keeps names that match only without accents. Several go in a menu, as their common start
# would replace what was typed.
_ZSH = """\
#compdef %(prog_name)s
%(complete_func)s() {
    local kind value help
    local -a described names
    env COMP_WORDS="${words[*]}" COMP_CWORD=$((CURRENT-1)) %(complete_var)s=zsh_complete \\
        %(prog_name)s | while read -r kind && read -r value && read -r help; do
        [[ $kind == plain ]] || continue
        if [[ $help == _ ]]; then names+=("$value"); else described+=("$value:$help"); fi
    done
    compset -P 1 '--*='
    if (( $#described )); then
        _describe -V unsorted described
    elif (( $#names )); then
        compadd -U -i "$IPREFIX" -V unsorted -a names
        (( $#names == 1 )) || compstate[insert]=menu
    else
        _files
    fi
}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
    %(complete_func)s "$@"
else
    (( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
    compdef %(complete_func)s %(prog_name)s
fi
"""

# Where the condition fails, fish offers files.
_FISH = """\
function %(complete_func)s
    set -l typed (commandline -cp | string collect)
    set -l lines (env FAIRDEAL_TYPED="$typed" %(complete_var)s=fish_complete %(prog_name)s)
    set -g %(complete_func)s_offers (string match -r -- '.+' $lines '')
    set -q %(complete_func)s_offers[1]
end
complete -c %(prog_name)s -f -n %(complete_func)s -a '$%(complete_func)s_offers'
"""


def _typed() -> tuple[list[str], str]:
    # The added letter keeps the last word, even if it is empty or its quote is open.
    *args, last = split_arg_string(os.environ.get("FAIRDEAL_TYPED", "") + "x")
    return args[1:], last[:-1]


class _Bash(BashComplete):
    """click's own script inserts names unquoted, and splits words at = and at a colon."""

    source_template = _BASH

    def get_completion_args(self) -> tuple[list[str], str]:
        return _typed() if "FAIRDEAL_TYPED" in os.environ else super().get_completion_args()


class _Zsh(ZshComplete):
    """click's own script offers no files, and drops the option from --as=NAME."""

    source_template = _ZSH


class _Fish(ShellComplete):
    """click's own script offers no files, and cuts a name off at a comma."""

    name = "fish"
    source_template = _FISH

    def get_completion_args(self) -> tuple[list[str], str]:
        return _typed()

    def format_completion(self, item: CompletionItem) -> str:
        if item.type != "plain":
            return ""
        typed, option = _typed()[1], ""
        if typed.startswith("--") and "=" in typed:
            option, typed = typed[: typed.index("=") + 1], typed.partition("=")[2]
        value, about = item.value, item.help or ""
        if typed.lower() not in value.lower():
            # fish drops a name whose accents were not typed, and the plain spelling works too.
            value, about = fold(value), value
        return f"{option}{value}\t{' '.join(about.split())}".rstrip("\t")


for _shell in (_Bash, _Zsh, _Fish):
    add_completion_class(_shell)


def _complete(
    location: str,
    campaign: str | None,
    typed: str,
    choices: Callable[[Ruleset, State], Iterable[str]],
) -> list[str]:
    from ledger.play.book import open_book
    from ledger.store.locations import is_database

    location = os.path.expanduser(location)  # The shell has not expanded the line yet.
    try:
        if not is_database(location):
            return []  # An export would have to be verified first.
        with closing(open_book(location, campaign=campaign)) as book:
            known = list(choices(book.origin.ruleset, book.state()))
    except FairdealError:
        return []
    start = fold(typed.lstrip("\"'"))
    found = [name for name in known if fold(name).startswith(start)]
    found = found or [name for name in known if any(w.startswith(start) for w in words(name))]
    # bash leaves $ unquoted, and the names in a copy were chosen by someone else.
    return [safe(name) for name in found if not any(char in name for char in "$`!")]


def characters(location: str, campaign: str | None, typed: str) -> list[str]:
    return _complete(
        location,
        campaign,
        typed,
        lambda _, s: (c.name for c in s.characters.values() if not c.retired),
    )


def traits(location: str, campaign: str | None, typed: str) -> list[str]:
    return _complete(location, campaign, typed, lambda ruleset, state: ruleset.sheets.known(state))
