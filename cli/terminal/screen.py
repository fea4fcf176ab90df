"""The terminal. All that is printed passes through here, so users' text stays text."""

import codecs
import io
import json
import os
import re
import sys
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, TextIO

import click

# Control characters, line separators, the marks that reorder text, and lone surrogates.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)
_RED = re.compile(r"\b(?:[AJQK2-9]|10)[♥♦]")
_PLAIN = dict(zip("♣♦♥♠“”„’‘−–—·█▌░øØłŁ", 'CDHS"""\'\'---.##.oOlL', strict=True))
_PLAIN |= {"…": "...", "→": "->", "ß": "ss", "æ": "ae", "Æ": "Ae"}
_PATIENCE = 0.5
_BLOCKS = "█▀▄ "  # Two modules of a QR code, of which the light ones are drawn.
_INK = (231, 16)  # White and black among the 256 colours. Themes change only the first 16.


def _simplify(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    plain = (
        _PLAIN.get(char) or unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
        for char in error.object[error.start : error.end]
    )
    return "".join(text or "?" for text in plain), error.end


def prepare() -> None:
    """Let a console that is not UTF-8 show QH for Q♥, and not fail."""
    codecs.register_error("fairdeal", _simplify)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed, as by `>&-`.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="fairdeal")
    if sys.platform == "win32":  # Its consoles print colour codes as text unless told otherwise.
        from colorama import just_fix_windows_console

        just_fix_windows_console()


def safe(text: str) -> str:
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def width(stream: TextIO | None = None) -> int | None:
    """The terminal's columns; None for a pipe, where lines stay whole."""
    try:
        return max(os.get_terminal_size((stream or sys.stdout).fileno()).columns or 80, 40)
    except (OSError, ValueError):
        return None


def _write(line: str, stream: TextIO, **style: Any) -> None:
    if stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        line = click.style(line, **style) if style else _RED.sub(_in_red, line)
    stream.write(line + "\n")


def _in_red(match: re.Match[str]) -> str:
    return click.style(match[0], fg="red")


def _wrap(text: str, columns: int | None, indent: int) -> list[str]:
    if columns is None or len(text) <= columns:
        return [text]
    import textwrap

    return textwrap.wrap(text, columns, subsequent_indent=" " * indent, break_on_hyphens=False)


def say(text: str = "", *, indent: int = 0, err: bool = False, **style: Any) -> None:
    """One paragraph. `indent` is for the lines that it wraps to; `style` is click's."""
    stream = sys.stderr if err else sys.stdout
    for line in _wrap(safe(text), width(stream), indent):
        _write(line, stream, **style)


def verbatim(text: str) -> None:
    """Lines that must not be wrapped, such as a command to copy."""
    for line in text.splitlines():
        _write(safe(line), sys.stdout)


def hint(text: str) -> None:
    say(text, dim=True)


def warn(text: str) -> None:
    sys.stdout.flush()
    say(f"Warning: {text}", err=True, indent=2, fg="yellow")


def alarm(code: str, text: str, entry: int | None) -> None:
    sys.stdout.flush()
    where = "" if entry is None else f" at #{entry}"
    say(f"ALARM{where} ({code}): {text}", err=True, indent=2, fg="red")


def percent(chance: float) -> str:
    """Rounding must not make the unlikely look impossible, or the likely certain."""
    return "<0.1%" if 0 < chance < 0.001 else ">99.9%" if 0.999 < chance < 1 else f"{chance:.1%}"


def emit(value: dict[str, Any]) -> None:
    sys.stdout.write(json.dumps(value) + "\n")


def qr_code(text: str) -> None:
    """Black on white, whatever the terminal's own colours: not every scanner reads a negative."""
    import segno

    rows = [*segno.make(text, micro=False).matrix_iter()]
    try:
        _BLOCKS.encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        lines = ["".join(click.style("  ", bg=_INK[dark]) for dark in row) for row in rows]
    else:
        pairs = zip(rows[::2], [*rows[1::2], rows[0]], strict=True)  # The odd row gets a margin.
        lines = ["".join(_BLOCKS[2 * a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
        if sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
            lines = [click.style(line, fg=_INK[0], bg=_INK[1]) for line in lines]
    sys.stdout.writelines(f"{line}\n" for line in lines)


def table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Plain columns, of which the last wraps. rich's tables would double a command's time."""
    from rich.cells import cell_len

    lines = [list(headers), *([safe(str(cell)) for cell in row] for row in rows)]
    widths = [max(cell_len(line[i]) for line in lines) for i in range(len(headers) - 1)]
    columns, indent = width(), sum(widths) + 2 * len(widths)
    for index, line in enumerate(lines):
        start = "".join(c + " " * (w + 2 - cell_len(c)) for c, w in zip(line, widths, strict=False))
        hanging = indent if columns is None or columns - indent >= 24 else 4
        for part in _wrap((start + line[-1]).rstrip(), columns, hanging):
            _write(part, sys.stdout, **({} if index else {"bold": True}))


@contextmanager
def progress(doing: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal's stderr, which appears only once the work proves to be long."""
    started = time.monotonic()
    bars: list[Any] = []

    def report(done: int) -> None:
        if not bars and sys.stderr.isatty() and time.monotonic() - started > _PATIENCE:
            from rich import progress as rich
            from rich.console import Console

            count = rich.TextColumn("{task.completed:,}")
            columns = (rich.TextColumn(doing), rich.BarColumn(), count, rich.TimeElapsedColumn())
            bar = rich.Progress(
                *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
            )
            bars.extend((stack.enter_context(bar), bar.add_task(doing, total=total)))
        if bars:
            bars[0].update(bars[1], completed=done)

    with ExitStack() as stack:
        yield report
