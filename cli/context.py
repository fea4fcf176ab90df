"""The options that work everywhere, and the ledger, key and view that they choose."""

import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cli.terminal import screen
from ledger.errors import Unreadable

if TYPE_CHECKING:
    from ledger import Key, Problem
    from ledger.play.book import Book
    from projections.viewer import Viewer

# The gate has a core of its own. Two workers keep up with it, so more would only take memory.
WORKERS = min((os.cpu_count() or 1) - 1, 2)
_DASHES = "−–—"


class Context:
    """One run of the command. Where an option is given twice, the later one counts."""

    def __init__(self, cleanup: ExitStack) -> None:
        self.location = os.environ.get("FAIRDEAL_LEDGER") or "campaign.ledger"
        self.campaign = os.environ.get("FAIRDEAL_CAMPAIGN") or None
        self.key_file = os.environ.get("FAIRDEAL_KEY") or None
        self.rules: str | None = None  # The campaign's game, once a command has had to ask.
        self.json = False
        self.gm = False
        self.character: str | None = None
        self.folder: Path | None = None  # Of the script that is being run.
        self.cleanup = cleanup
        self.alarms: list[Problem] = []  # Of entries already stored, so they must not get lost.
        self._views: list[Viewer] = []
        self._told_of_lock = False

    @property
    def key_path(self) -> Path:
        return Path(self.key_file or Path(click.get_app_dir("fairdeal"), "key.pem"))

    @property
    def wants_gm(self) -> bool:
        by_default = os.environ.get("FAIRDEAL_GM", "").lower() in ("1", "true", "yes", "on")
        return self.gm or (by_default and self.character is None)

    def key(self, prompt: bool = True) -> "Key":
        from ledger.store.keyfiles import needs_relocking

        key = self.unlocked_key(prompt)
        if needs_relocking(self.key_path) and not self._told_of_lock:
            self._told_of_lock = True
            screen.warn(
                f"{self.key_path} has an older kind of lock, under which a passphrase is quick to "
                "guess. Run `fairdeal key protect`, and then replace your backups of it."
            )
        return key

    def unlocked_key(self, prompt: bool = True) -> "Key":
        from ledger import load_key

        try:
            return load_key(self.key_path, os.environ.get("FAIRDEAL_PASSPHRASE"))
        except Unreadable as error:
            if not (prompt and error.code == "passphrase-needed" and sys.stdin.isatty()):
                raise
        return load_key(self.key_path, click.prompt("Passphrase", hide_input=True, err=True))

    def key_or_new(self) -> "Key":
        from ledger import create_key

        if self.key_path.exists():
            return self.key()
        try:
            key = create_key(self.key_path, os.environ.get("FAIRDEAL_PASSPHRASE"))
        except Unreadable as error:
            if error.code != "would-overwrite":
                raise
            return self.key()  # Another command made it first.
        screen.say(f"Made a key at {self.key_path}. Back it up, and show it to nobody.", err=True)
        return key

    def reading_key(self, prompt: bool = False) -> "Key | None":
        """The key if a private view needs it, or if it is at hand and so may be a player's."""
        if self.wants_gm or self.character is not None:
            return self.key()
        with suppress(Unreadable):
            return self.key(prompt)
        return None

    def open(self, key: "Key | None") -> "Book":
        from ledger.play.book import open_book

        with screen.progress("Verifying") as progress:
            book = open_book(self.location, key, self.campaign, WORKERS, progress)
        for warning in book.warnings:
            screen.warn(warning)
        return self.cleanup.enter_context(closing(book))

    def for_writing(self) -> "Book":
        from ledger.store.locations import is_database

        is_database(self.location)  # A missing ledger is the likelier mistake, so comes first.
        return self.open(self.key())

    def for_reading(self) -> "Book":
        return self.open(self.reading_key())

    def view(self, book: "Book | None" = None) -> "Viewer":
        from projections.viewer import Viewer

        book = book or self.for_reading()
        return self.watch(Viewer(book, gm=self.wants_gm, character=self.character))

    def watch(self, view: "Viewer") -> "Viewer":
        """Whatever envelopes fail to open for it are reported when the command ends."""
        self._views.append(view)
        return view

    def take_alarms(self) -> "list[Problem]":
        alarms = list(dict.fromkeys(self.alarms))
        self.alarms.clear()
        return alarms

    def report_leftovers(self) -> bool:
        """Tell what the command met and did not report itself. Whether that was an alarm."""
        for warning in dict.fromkeys(w for view in self._views for w in view.warnings):
            screen.warn(warning)
        alarms = self.take_alarms()
        for problem in alarms:
            screen.alarm(problem.code, problem.message, problem.entry)
        return bool(alarms)

    def whole_file(self, path: str) -> str:
        """For `-`, a private copy of standard input, which can be read more than once."""
        if path != "-":
            return path
        from shutil import copyfileobj
        from tempfile import TemporaryDirectory

        copy = Path(self.cleanup.enter_context(TemporaryDirectory()), "input")
        with copy.open("wb") as file:
            copyfileobj(sys.stdin.buffer, file)
        return str(copy)

    def find(self, path: str) -> str:
        """A file that a command names. In a script, it may also lie beside the script."""
        if self.folder and not Path(path).exists() and (self.folder / path).exists():
            return str(self.folder / path)
        return path


def _completer(name: str) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    def complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
        from cli.terminal import completion

        found: list[str] = getattr(completion, name)(ctx.obj.location, ctx.obj.campaign, typed)
        return found

    return complete


CHARACTER: dict[str, Any] = {"shell_complete": _completer("characters")}
TRAIT: dict[str, Any] = {"shell_complete": _completer("traits")}


def _setter(attribute: str) -> Callable[[click.Context, click.Parameter, Any], None]:
    def store(ctx: click.Context, param: click.Parameter, value: Any) -> None:
        if value is None or value is False or ctx.obj is None:
            return
        if ctx.obj.folder:
            raise click.UsageError(f"Give {param.opts[0]} to `run`, not in the script.")
        setattr(ctx.obj, attribute, value)

    return store


def everywhere(hidden: bool = True) -> list[click.Parameter]:
    """The options that every level takes. Only the top level's help lists them."""
    options = (
        ("--ledger", "location", "PATH|URL", "The ledger, or an export. [FAIRDEAL_LEDGER]"),
        ("--key", "key_file", "FILE", "Your key. [FAIRDEAL_KEY]"),
        ("--campaign", "campaign", "ID", "One of a database's campaigns. [FAIRDEAL_CAMPAIGN]"),
        ("--json", "json", None, "Print one JSON object."),
        ("--gm", "gm", None, "Show all that the key opens. [FAIRDEAL_GM=1]"),
        ("--as", "character", "NAME", "Show what that character may know."),
    )
    return [
        click.Option(
            [flag, f"everywhere_{attribute}"],
            is_flag=metavar is None or None,
            metavar=metavar,
            help=text,
            hidden=hidden,
            expose_value=False,
            is_eager=True,
            callback=_setter(attribute),
            **(CHARACTER if flag == "--as" else {}),
        )
        for flag, attribute, metavar, text in options
    ]


class _Whole(click.types.IntParamType):
    """A whole number, also with the minus sign or dash that a word processor writes."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isinstance(value, str) and value.startswith(tuple(_DASHES)):
            value = f"-{value[1:]}"
        return super().convert(value, param, ctx)


class Command(click.Command):
    """Takes the options that work everywhere, passes the Context first, and shows its example."""

    def __init__(self, *args: Any, example: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.example = example
        for param in self.params:
            if param.type is click.INT:
                param.type = _Whole()
        self.params += everywhere()

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A word processor or a phone turns an option's two hyphens into a dash."""

        def undashed(word: str) -> str:
            flag = f"--{word[1:].partition('=')[0]}" if word.startswith(tuple(_DASHES)) else None
            known = flag and any(flag in (*p.opts, *p.secondary_opts) for p in self.params)
            return f"--{word[1:]}" if known else word

        return super().parse_args(ctx, [*map(undashed, args)])

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_example(formatter, self.example)

    def invoke(self, ctx: click.Context) -> Any:
        assert self.callback is not None
        return self.callback(ctx.obj, **ctx.params)


class LookCommand(Command):
    """One that only reads, and that a script may hold between its moves."""

    def look(self, view: "Viewer", at: int | str | None) -> dict[str, Any]:
        raise NotImplementedError

    def draw(self, view: "Viewer", at: int | str | None) -> bool:
        """Print it for people. Whether some of it was hidden."""
        raise NotImplementedError


class Group(click.Group):
    def __init__(self, name: str, help: str, example: str) -> None:
        super().__init__(name, help=help, params=everywhere())
        self.example = example

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_example(formatter, self.example)


def write_example(formatter: click.HelpFormatter, example: str) -> None:
    with formatter.section("Example"):
        for line in example.splitlines():
            formatter.write(f"  {'' if line.startswith(' ') else 'fairdeal '}{line}\n")


def command(
    name: str,
    example: str,
    group: click.Group | None = None,
    cls: type[Command] = Command,
    **more: Any,
) -> Callable[[Callable[..., Any]], Command]:
    def decorate(function: Callable[..., Any]) -> Command:
        made = click.command(name, cls=cls, example=example, **more)(function)
        if group:
            group.add_command(made)
        return made

    return decorate
