"""All that programs may rely on, as data.

`python -m tests.support.interface` pins what has been added since release 1.0.0.
"""

import inspect
import json
import shutil
import tempfile
from pathlib import Path

import click
import msgspec

import ledger
import projections
from cli.main import command_in, root, sections
from ledger import moves
from tests.support import FIXTURES, Cli
from tests.support.club import Club
from tests.support.freeze import GAMES, PROJECTIONS

RELEASED, ADDED = FIXTURES / "format-1" / "interface.json", FIXTURES / "interface-added.json"
READING = [
    *(f"show {name}" for name in PROJECTIONS),
    *("log", "replay", "explain last", "luck", "receipt", "verify", "campaigns", "key show"),
    *("export log.jsonl", "import log.jsonl --ledger copy.ledger", "recover --out saved.ledger"),
    *("report report.html", "handout --all --out pages", "verifier --out verifier.html"),
    "letter --all --out letters",
]
# Objects whose keys are data: names of characters and traits, or cards.
BY_NAME = {"hands", "values", "pools", "traits", "ranks", "suits", "kinds", "sums", "events"}
BY_NAME |= {"contacts", "voided", "refused", "options"}


def commands(group=root, path=()):
    """Every command and group, with the words that name it."""
    for name in getattr(group, "commands", None) or group.list_commands(None):
        command = group.get_command(None, name)
        yield (*path, name), command
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))


def sections_commands():
    """Each heading of the help, with its commands and groups. Games may share a name."""
    for heading, modules in sections().items():
        own = [command_in(m, name) for m, names in modules.items() for name in names.split()]
        yield heading, [*commands(click.Group(commands=own))]


def _parameters(function):
    """Positional ones by their place and name; others by name. `=` marks an optional one."""
    found = {}
    for place, p in enumerate(inspect.signature(function).parameters.values()):
        where = "keyword" if p.kind is p.KEYWORD_ONLY else place
        found[p.name] = f"{where}{'' if p.default is p.empty else '='}"
    return found


def _exported(value):
    if value is ledger.Key:
        return {}  # Programs only pass one on.
    if not inspect.isclass(value):
        return _parameters(value)
    public = (item for item in inspect.getmembers(value) if not item[0].startswith("_"))
    members = {
        name: _parameters(member) if inspect.isfunction(member) or inspect.ismethod(member) else {}
        for name, member in public
        if not hasattr(Exception, name) and not hasattr(tuple, name)
    }
    built = issubclass(value, msgspec.Struct | tuple) or value is projections.View
    return members | ({"()": _parameters(value)} if built else {})


def python_api():
    modules = (ledger, moves, projections)
    return {m.__name__: {name: _exported(getattr(m, name)) for name in m.__all__} for m in modules}


def command_line():
    found = {}
    for heading, own in [("", [((), root)]), *sections_commands()]:
        for path, command in own:
            name = " ".join(path)
            flags = {flag: {} for p in command.params for flag in p.opts + p.secondary_opts}
            found[f"{name}, in {heading}" if name in found else name] = flags
    return found


def _fields(value, into, by_name=False):
    if isinstance(value, list):
        for item in value:
            _fields(item, into)
    elif isinstance(value, dict):
        for key, item in value.items():
            _fields(item, into.setdefault("*" if by_name else key, {}), key in BY_NAME)
    return into


def json_fields(folder):
    found = {}

    def note(name, result):
        _fields(result, found.setdefault(name, {}))

    for rules, script in GAMES.items():
        cli = Cli(folder / rules)
        shutil.copy(FIXTURES / "party.csv", cli.folder)
        (cli.folder / "actions.txt").write_text("Burgle the embassy.\n")
        note("init", cli(f"init Pinned --rules {rules}"))
        ran = cli("run -", stdin=script)
        for result in ran["results"]:
            note(result.get("type", "character import"), result)
        note("run", ran | {"results": []})
        # Frozen chance, so that no field depends on a lucky draw.
        shutil.copy(FIXTURES / "format-1" / f"{rules}.ledger", cli.ledger)
        shutil.copy(FIXTURES / "format-1" / "test-key.pem", cli.key)
        entry = cli("show outcomes")["outcomes"][-1]["entry"]
        for line in [*READING, f"prove {entry} --out proof.json", "odds --dice 3"]:
            words = line.split()
            note(" ".join(words[: 1 + (words[0] in ("show", "key"))]), cli(line, "--gm"))
        note("error", {"error": cli.fails(3, "session open")})
    club = Club(folder / "club", "dicepool")
    club.update(club["Ada"])
    note("--out", request := club["Ada"]("roll Ada Ride --out -"))
    note("accept", club.accept(request["request"]))
    note("import", club.update(club["Ada"]))
    return found


def interface(folder):
    return {"python": python_api(), "commands": command_line(), "json": json_fields(folder)}


def missing_from(now, pinned, path=""):
    """Where `now` lacks or changes something pinned. It may have further fields."""
    if isinstance(pinned, dict) and isinstance(now, dict):
        lost = [f"{path}/{key}" for key in pinned if key not in now]
        pairs = [(key, now[key], pinned[key]) for key in pinned if key in now]
    elif isinstance(pinned, list) and isinstance(now, list) and len(now) == len(pinned):
        lost, pairs = [], list(zip(range(len(now)), now, pinned, strict=True))
    else:
        return [] if now == pinned else [path]
    return lost + [gone for key, a, b in pairs for gone in missing_from(a, b, f"{path}/{key}")]


def added_to(released, now):
    added = {key: now[key] for key in now if key not in released}
    kept = (key for key in released if isinstance(now.get(key), dict))
    return added | {key: more for key in kept if (more := added_to(released[key], now[key]))}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work:
        added = added_to(json.loads(RELEASED.read_bytes()), interface(Path(work)))
    ADDED.write_text(json.dumps(added, indent=1, sort_keys=True) + "\n")
