"""All that programs may rely on, as data.

`python -m tests.support.interface` pins what has been added since the latest release.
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
from cli.web.table.server import make_app
from ledger import moves
from tests.support import FIXTURES, Cli
from tests.support.club import Club
from tests.support.frozen import HOST_KEY, PROJECTIONS, RELEASES
from tests.support.phones import running_table
from tests.support.scripts import VERSION_2, bring_files

RELEASED = [release / "interface.json" for release in RELEASES]
ADDED = FIXTURES / "interface-added.json"
READING = [
    *(f"show {name}" for name in PROJECTIONS),
    *("log", "replay", "explain last", "luck", "receipt", "verify", "campaigns", "key show"),
    *("export log.jsonl", "import log.jsonl --ledger copy.ledger", "recover --out saved.ledger"),
    *("report report.html", "handout --all --out pages", "verifier --out verifier.html"),
    *("letter --all --out letters", "recap", "show actions", "app --out site"),
]
OWN_READING = {
    "falkenstein": [],
    "dicepool": ["odds --dice 3", "show willpower Ignaz"],
    "freeform": ["odds d20>=10", "show pool Ann HP"],
}
# Objects whose keys are data: names of characters and traits, or cards.
BY_NAME = {"hands", "values", "pools", "traits", "ranks", "suits", "kinds", "sums", "events"}
BY_NAME |= {"contacts", "voided", "refused", "options", "invites"}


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

    for rules, script in VERSION_2.items():
        cli = bring_files(Cli(folder / rules))
        own = "freeform: " * (rules == "freeform")  # Its entries share types with the others'.
        note("init", cli(f"init Pinned --rules {rules}"))
        ran = cli("run -", stdin=script)
        for result in ran["results"]:
            note(own + result.get("type", "character import"), result)
        note("run", ran | {"results": []})
        # Frozen chance, so that no field depends on a lucky draw.
        for frozen in filter(Path.exists, (each / f"{rules}.ledger" for each in RELEASES)):
            reader = Cli(cli.folder / frozen.parent.name)
            shutil.copy(frozen, reader.ledger)
            reader.key = HOST_KEY
            entry = reader("show outcomes")["outcomes"][-1]["entry"]
            for line in [*READING, *OWN_READING[rules], f"prove {entry} --out proof.json"]:
                words = line.split()
                note(
                    own + " ".join(words[: 1 + (words[0] in ("show", "key"))]), reader(line, "--gm")
                )
        note("error", {"error": reader.fails(3, "session open")})
    note("upgrade", reader("upgrade"))
    with running_table(reader):
        note("invite", reader("invite Ann"))
        note("publish", reader("publish"))
    club = Club(folder / "club", "dicepool")
    club.update(club["Ada"])
    note("--out", request := club["Ada"]("roll Ada Ride --out -"))
    note("accept", club.accept(request["request"]))
    note("import", club.update(club["Ada"]))
    return found


def table_routes():
    paths = (route.path for route in make_app(None).routes)
    return {path: {} for path in paths if path.startswith("/api/")}


def interface(folder):
    found = {"python": python_api(), "commands": command_line(), "json": json_fields(folder)}
    return found | {"routes": table_routes()}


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
        added = added_to(json.loads(RELEASED[-1].read_bytes()), interface(Path(work)))
    ADDED.write_text(json.dumps(added, indent=1, sort_keys=True) + "\n")
