"""Reading a script: a command a line, parsed by the very commands that the shell runs."""

import re
from collections.abc import Iterator
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple

import click

from cli.context import Context, LookCommand
from cli.formats.inputs import read_text
from cli.main import root, usage_error
from cli.playing import MoveCommand
from ledger import FairdealError, Move, Unreadable, limits
from ledger.rules.moves.base import Desk, entry_number
from ledger.rules.past import earlier

_CURLY = "“”„‟"
_QUOTES = '"' + _CURLY
# Quotes pair with their own kind, and the other kind is text between them. Failing that, any pair.
_GROUPS = [
    re.compile(f'"[^"]*"|[{_CURLY}][^{_CURLY}]*[{_CURLY}]'),
    re.compile(f"[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]"),
]
_WORDS = [re.compile(rf"(?:[^\s{_QUOTES}]+|{group.pattern})++|(\S)") for group in _GROUPS]
_EDGES = " \t\xa0\ufeff\u200b"


class Line(NamedTuple):
    number: int
    command: MoveCommand | LookCommand
    move: Move | None = None
    at: int | None = None


class _Look(Move, frozen=True):
    """Fails, while the script can still be dropped, if there is no such entry to show."""

    at: int

    def _carry_out(self, desk: Desk) -> None:
        earlier(desk.past, self.at)


def split_words(line: str) -> list[str]:
    """Only double quotes group words."""
    for pattern, group in zip(_WORDS, _GROUPS, strict=True):
        words = []
        for match in pattern.finditer(line):
            if match[1]:
                break
            words.append(group.sub(lambda quoted: quoted[0][1:-1], _undash(match[0])))
        else:
            return words
    raise Unreadable("usage", "A double quote is not closed. Close it, or delete it.")


def _check_habits(line: str) -> None:
    """What would otherwise be taken for more names or traits, and refused as those."""
    bare = _GROUPS[1].sub("", _GROUPS[0].sub("", line))
    if re.search(r"\s#\s", bare):
        raise Unreadable("usage", "A comment needs a line of its own. Move it there.")
    if re.search(r"«[^«»\s]*\s[^«»]*»|»[^«»\s]*\s[^«»]*«", bare):
        raise Unreadable("usage", 'Only double quotes group words. Write " for « and ».')


def _undash(word: str) -> str:
    """A word processor turns an option's two hyphens, or a minus sign, into a dash."""
    if word[0] not in "–—−" or not word[1:2].isalnum():
        return word
    return ("-" if word[1].isdigit() else "--") + word[1:]


class _Parser:
    def __init__(self, context: Context) -> None:
        self._root = click.Context(root, info_name="fairdeal", obj=context, help_option_names=[])
        self._slim: dict[tuple[object, ...], tuple[click.Command, dict[str, Any]]] = {}

    def parse(self, number: int, words: list[str]) -> Line:
        found: click.Command = root
        ctx = self._root
        while isinstance(found, click.Group):
            if not words:
                ctx.fail("Name a command.")
            name, inner, words = found.resolve_command(ctx, [words[0].lower(), *words[1:]])
            assert inner is not None
            found = inner
            if isinstance(found, click.Group):
                ctx = click.Context(found, ctx, name)
        if not isinstance(found, MoveCommand | LookCommand):
            ctx.fail(f"A script holds moves, `show` and `receipt`. Run `{found.name}` alone.")
        ctx = self._read(found, words, ctx)
        if isinstance(found, LookCommand):
            at = entry_number(ctx.params.get("at") or "last")
            return Line(number, found, None if at is None else _Look(at), at)
        if ctx.params["out"] is not None or ctx.params.get("dry_run"):
            ctx.fail("A script takes neither --out nor --dry-run.")
        return Line(number, found, found.build(ctx))

    def _read(self, found: click.Command, words: list[str], parent: click.Context) -> click.Context:
        """click spends most of its time on the options that a line lacks.

        So a line with the same options as an earlier one takes their defaults from that one.
        """
        flags = {word.partition("=")[0] for word in words if word.startswith("--")}
        key = (found, frozenset(flags))
        if key in self._slim:
            slim, defaults = self._slim[key]
            ctx = slim.make_context(found.name, words, parent)
            ctx.params = defaults | ctx.params
            return ctx
        ctx, slim = found.make_context(found.name, words, parent), copy(found)
        slim.params = [
            param
            for param in found.params
            if isinstance(param, click.Argument) or flags & {*param.opts, *param.secondary_opts}
        ]
        self._slim[key] = slim, dict(ctx.params)
        return ctx


def read_script(context: Context, file: str, encoding: str | None = None) -> Iterator[Line]:
    text = read_text(file, limits.SCRIPT_BYTES, encoding).removesuffix("\n")
    if text.count("\n") >= limits.SCRIPT_LINES:
        raise Unreadable("too-large", f"A script may have {limits.SCRIPT_LINES:,} lines. Split it.")
    context.folder, parser = Path(file).parent, _Parser(context)
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip().strip(_EDGES)
        if not line or line.startswith("#"):
            continue
        try:
            if len(line) > limits.SCRIPT_LINE:
                raise Unreadable("too-long", f"A line may have {limits.SCRIPT_LINE:,} characters.")
            words = split_words(line)
            _check_habits(line)
            yield parser.parse(number, words[words[0].lower() == "fairdeal" :])
        except click.ClickException as error:
            raise on_line(usage_error(error), number) from None
        except FairdealError as error:
            raise on_line(error, number) from None


def on_line(error: FairdealError, number: int) -> FairdealError:
    located = type(error)(
        error.code, f"line {number}: {error.message} Nothing was logged.", error.entry
    )
    located.details = error.details
    return located
