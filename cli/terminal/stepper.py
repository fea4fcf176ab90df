"""Stepping through a replay: by keys on a terminal, and by lines from a pipe."""

import re
import sys
from collections.abc import Iterator, Sequence

import click

from cli.terminal import screen, tables
from cli.terminal.entries import hint_hidden, tell_entry
from cli.terminal.explanation import tell_explanation
from projections.explain import explain
from projections.replay import Frame
from projections.teller import Fields
from projections.viewer import Viewer

_FEW = 6
_TABLE = {"hands": tables.HANDS, "pools": tables.POOLS, "pending": tables.PENDING}
_KEY = re.compile(r"\x1b[\[O][0-9;]*[A-Z~]|[\xe0\x00].|.", re.DOTALL)
_ORDERS = {
    "next": ("", "n", " ", "\r", "\n", "\x1b[C", "\x1b[B", "\x1bOC", "\x1bOB", "\xe0M", "\xe0P"),
    "back": ("b", "p", "\x7f", "\x08", "\x1b[D", "\x1b[A", "\x1bOD", "\x1bOA", "\xe0K", "\xe0H"),
    "first": ("f", "\x1b[H", "\x1bOH", "\x1b[1~", "\xe0G"),
    "last": ("l", "\x1b[F", "\x1bOF", "\x1b[4~", "\xe0O"),
    "table": ("t",),
    "explain": ("e",),
    "quit": ("q", "\x1b"),
}
_ORDER_OF = {key: order for order, keys in _ORDERS.items() for key in (order, *keys)}
_HELP = "n next, b back, f first, l last, NUMBER go there, t table, e explain, q quit"


def tell_frame(frame: Frame, most: int = _FEW) -> None:
    tell_entry(frame.entry)
    margin = " " * (len(str(frame.entry.entry)) + 2)
    shown = frame.changes if len(frame.changes) <= most else frame.changes[: most - 1]
    for change in shown:
        screen.say(f"{margin}· {change.text}", indent=len(margin) + 2)
    if rest := len(frame.changes) - len(shown):
        screen.say(f"{margin}· and {rest:,} more changes")


def table_at(view: Viewer, seq: int) -> Fields:
    return {name: value for part in _TABLE.values() for name, value in part.look(view, seq).items()}


def tell_table(view: Viewer, seq: int) -> None:
    table, hidden = table_at(view, seq), False
    screen.say()
    screen.say(f"After #{seq}:", bold=True)
    for name, part in _TABLE.items():
        if part is tables.PENDING or table[name]:
            screen.say()
            hidden |= bool(part.draw(view, seq))
    if hidden:
        hint_hidden(view.name)


def _keys() -> Iterator[str]:
    """Each key, or a number once Enter ends it."""
    digits = ""
    while True:
        try:
            typed = click.getchar()
        except (KeyboardInterrupt, EOFError):
            return
        for key in _KEY.findall(typed):
            if key.isascii() and key.isdigit():
                digits += key
                click.echo(key, nl=False)
            else:
                yield digits if digits and key in "\r\n" else key
                digits = ""
        if not typed:
            return


def _lines() -> Iterator[str]:
    for line in sys.stdin.buffer:
        yield line.decode(errors="replace").strip(" \t\r\n\ufeff#").lower()


def step_through(view: Viewer, frames: Sequence[Frame]) -> None:
    live = sys.stdin.isatty() and sys.stdout.isatty()
    first, last = frames[0].entry.entry, frames[-1].entry.entry
    seq, order, orders = first, "first", _keys() if live else _lines()
    while order != "quit":
        goals = {"next": seq + 1, "back": seq - 1, "first": first, "last": last}
        goal = int(order) if re.fullmatch("[0-9]{1,15}", order) else goals.get(order, seq)
        moved = first <= goal <= last and (order in goals or order.isdecimal())
        seq = goal if moved else seq
        if live:
            click.clear()
            screen.say(f"Replay of #{first} to #{last}", bold=True)
            screen.say()
        if order == "explain":
            tell_explanation(explain(view, seq))
        elif moved or live:
            tell_frame(frames[seq - first], most=2 * _FEW)
        if order == "table":
            tell_table(view, seq)
        if not first <= goal <= last:
            screen.hint(f"The replay runs from #{first} to #{last}.")
        elif live or not (moved or order in _ORDERS):
            screen.say()
        if live or not (order in _ORDERS or order.isdecimal()):
            screen.hint(_HELP)
        sys.stdout.flush()
        key = next(orders, "q")
        order = _ORDER_OF.get(key, key)
