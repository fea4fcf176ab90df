"""Writes the second half of docs/commands.md from the commands.

Run it as `python -m tests.support.reference`.
"""

import inspect

import click

from tests.support import ROOT
from tests.support.interface import sections_commands

PAGE = ROOT / "docs" / "commands.md"
START = "<!-- The rest is written by `python -m tests.support.reference`. -->\n"
SHARED = {"--once", "--uncut", "--absent"}


def _cell(text):
    return text.replace("|", "\\|")


def _describe(path, command):
    ctx = click.Context(command, help_option_names=[])
    usage = [piece for p in command.params for piece in p.get_usage_pieces(ctx)]
    yield f"### `{' '.join([*path, *usage])}`\n"
    yield inspect.cleandoc(command.help) + "\n"
    flags = (p for p in command.params if isinstance(p, click.Option))
    options = [record for p in flags if (record := p.get_help_record(ctx))]
    own = [o for o in options if o[0].split()[0] not in SHARED and not o[1].startswith("On a copy")]
    if own:
        rows = (f"| `{_cell(name)}` | {_cell(' '.join(text.split()))} |" for name, text in own)
        yield "\n".join(["| Option | Meaning |", "|---|---|", *rows]) + "\n"
    yield "".join(f"    fairdeal {line}\n" for line in command.example.splitlines())


def page():
    parts = [PAGE.read_text("utf-8").partition(START)[0] + START]
    for heading, commands in sections_commands():
        parts.append(f"## {heading}\n")
        for path, command in commands:
            if not isinstance(command, click.Group):
                parts += _describe(path, command)
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
