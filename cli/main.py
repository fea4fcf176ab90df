"""The entry point: finds the command, and turns every failure into a message and an exit code."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from importlib import import_module
from typing import Any

import click

from cli.context import Context, everywhere, write_example
from cli.sharing import games_for
from cli.terminal import screen
from ledger.errors import FairdealError, Refused, Unreadable, Unverified
from ledger.rules.names import nearest
from ledger.rules.registry import GAMES
from ledger.store.writes import owning_up

Sections = dict[str, dict[str, str]]  # Headings of the help, their modules, and their commands.
_BEFORE_GAMES: Sections = {
    "Setting up": {
        "demo": "demo",
        "setup": "init campaigns session shuffle cut upgrade",
        "characters": "character",
        "script": "run",
    },
}
_AFTER_GAMES: Sections = {
    "Rulings and corrections": {"corrections": "rule void"},
    "Telling the story": {"notes": "note narrate", "pages": "letter"},
    "Looking back": {
        "show": "show",
        "history": "log recap replay",
        "explain": "explain",
        "luck": "luck",
        "pages": "report handout",
    },
    "Proving": {
        "transfer": "receipt export",
        "importing": "import recover",
        "secrets": "reveal tell",
        "prove": "prove",
        "verify": "verify",
        "verifier": "verifier",
    },
    "Playing from phones": {"table": "table invite publish app"},
    "Players with keys": {
        "seats": "key join accept dismiss approve renew",
        "remote": "serve sync",
    },
}
EXIT_CODES = {Unverified: 1, Unreadable: 2, Refused: 3}
WRITTEN, INTERRUPTED, PIPE_CLOSED = 4, 130, 141
_GARBAGE = 100_000  # New objects between collections. Few of ours form cycles.


def sections() -> Sections:
    def located(common: Sections) -> Sections:
        return {
            heading: {f"cli.commands.{module}": names for module, names in modules.items()}
            for heading, modules in common.items()
        }

    games = {game.heading: {game.module: game.commands} for game in GAMES.values()}
    return located(_BEFORE_GAMES) | games | located(_AFTER_GAMES)


def _modules() -> dict[str, str]:
    """The module of each command, which is imported only when that is run. The first counts."""
    found: dict[str, str] = {}
    for modules in sections().values():
        for module, names in modules.items():
            found |= {name: module for name in names.split() if name not in found}
    return found


def command_in(module: str, name: str) -> click.Command:
    found = vars(import_module(module)).values()
    return next(c for c in found if isinstance(c, click.Command) and c.name == name)


class Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = _modules().get(cmd_name)
        return command_in(module, cmd_name) if module else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _modules() and not ctx.resilient_parsing:
            ctx.fail(f"There is no command “{args[0]}”.{nearest(args[0], _modules())}")
        if not (games := games_for(ctx.obj, args)):
            return super().resolve_command(ctx, args)
        name, *rest = args
        commands = [command_in(GAMES[game].module, name) for game in games]
        if games[1:] and {*rest} & {*ctx.help_option_names} and not ctx.resilient_parsing:
            for game, command in zip(games, commands, strict=True):
                text = command.get_help(click.Context(command, ctx, name))
                click.echo(f"{GAMES[game].heading}:\n\n{text}\n")
            ctx.exit()
        return name, commands[0], rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, modules in sections().items():
            commands = [
                command_in(m, name) for m, names in modules.items() for name in names.split()
            ]
            with formatter.section(heading):
                formatter.write_dl([(f"{c.name:9}", c.get_short_help_str(65)) for c in commands])

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_example(formatter, 'demo\ninit "Winter Ball" --rules falkenstein')


def _version(ctx: click.Context, param: click.Parameter, wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        screen.say(f"fairdeal {version('fairdeal')}")
        ctx.exit()


root = Root(
    "fairdeal",
    help="A signed, append-only ledger for role-playing games, which players can check.\n\n"
    "Output is the public view unless you give --gm or --as. These options also work after the "
    "command.",
    params=[
        *everywhere(hidden=False),
        click.Option(
            ["--version"],
            is_flag=True,
            is_eager=True,
            expose_value=False,
            callback=_version,
            help="Show the version and exit.",
        ),
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)


def usage_error(error: click.ClickException) -> Unreadable:
    ctx = getattr(error, "ctx", None)
    path = ctx.command_path if ctx else "fairdeal"
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        return Unreadable("usage", f"Name a command. See `{path} --help`.")
    message = " ".join(error.format_message().split())
    return Unreadable(
        "usage", f"{message}{'' if message[-1:] in '.?)' else '.'} See `{path} --help`."
    )


def _fail(error: FairdealError, as_json: bool) -> None:
    from ledger.store.urls import hide_passwords

    # A usage error can echo a URL that was put in the wrong place.
    message, *details = map(hide_passwords, (error.message, *error.details))
    with suppress(OSError):  # If the output is what failed, then stderr is left.
        sys.stdout.flush()
        if as_json:
            more: dict[str, Any] = {} if error.entry is None else {"entry": error.entry}
            more |= {"written": True} if error.written else {}
            whole = "\n".join([message, *details])
            screen.emit({"error": {"code": error.code, "message": whole, **more}})
            sys.stdout.flush()
            return
    where = "" if error.entry is None else f" at #{error.entry}"
    word = "Refused" if isinstance(error, Refused) else "Error"
    with suppress(OSError):
        screen.say(f"{word}{where}: {message}", err=True, indent=2, fg="red")
        for detail in details:
            screen.say(f"  {detail}", err=True, indent=4)


def _dispatch(args: list[str], context: Context) -> int:
    try:
        with root.make_context("fairdeal", list(args), obj=context) as ctx:
            root.invoke(ctx)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        if "--json" in args:
            raise usage_error(error) from None
        click.echo(error.format_message(), err=True)
        return EXIT_CODES[Unreadable]
    except click.ClickException as error:
        raise usage_error(error) from None
    finally:
        alarmed = context.report_leftovers()
    return EXIT_CODES[Unverified] if alarmed else 0


@owning_up(apart=True)
def _finish(args: list[str], context: Context) -> int:
    """A command is done only once its output has left."""
    try:
        with context.cleanup:
            code = _dispatch(args, context)
        sys.stdout.flush()
    except BrokenPipeError:
        return PIPE_CLOSED
    except OSError as error:
        cause = error if error.filename else f"Cannot write the output: {error.strerror or error}"
        raise Unreadable("file-error", f"{cause}. Check the disk, and try again.") from None
    return code


def run(args: Sequence[str]) -> int:
    """Run one command line, and give its exit code."""
    context = Context(ExitStack())
    try:
        return _finish(list(args), context)
    except FairdealError as error:
        _fail(error, context.json or "--json" in args)
        # Programs retry on a lost server's exit code, and may: a kept request acts once.
        safe_to_retry = error.code == "server-unreachable"
        if error.written and not (safe_to_retry or isinstance(error, Unverified)):
            return WRITTEN
        return next(code for kind, code in EXIT_CODES.items() if isinstance(error, kind))
    except (KeyboardInterrupt, click.Abort):
        message = (
            "Interrupted. A command is logged whole or not at all; `fairdeal log` shows which."
        )
        _fail(Unreadable("interrupted", message), context.json)
        return INTERRUPTED


class _Ended(BaseException):
    """A signal to stop, raised so that temporary files are removed on the way out."""


def _end(number: int, frame: object) -> None:
    signal.signal(number, signal.SIG_DFL)
    raise _Ended(number)


def main() -> None:
    gc.set_threshold(_GARBAGE)
    screen.prepare()
    if "_FAIRDEAL_COMPLETE" in os.environ:
        import_module("cli.terminal.completion")  # Brings a bash script that quotes names.
        root.main(prog_name="fairdeal", obj=Context(ExitStack()))
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _end)
    try:
        code = run(sys.argv[1:])
    except _Ended as ended:
        signal.raise_signal(ended.args[0])
        raise
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # Python would flush again on its way out, and change the exit code.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()  # All is closed, so spare Python its last search for garbage.
    sys.exit(code)
