"""A tour that plays Falkenstein and the dice pool with the very commands that it prints."""

import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager, nullcontext, redirect_stdout
from itertools import count
from pathlib import Path

import click

from cli.context import Context, command
from cli.formats.scripts import split_words
from cli.hosting import host_table
from cli.main import run
from cli.terminal import screen
from cli.web.table.address import Wanted
from ledger import Key, Ledger, Unreadable, Unverified, create_key
from ledger.campaign.history import checkpoint_line
from ledger.log.canonical import b64, canonical, parse
from ledger.log.entries import sign_entry
from ledger.log.heads import Head, sign_checkpoint
from ledger.log.merkle import Tree, leaf_hash
from ledger.store.files import make_folder, write_file

KEY, BALL, MANOR = "demo-key.pem", "ball.ledger", "manor.ledger"
FORGED = "forged.jsonl"
_GUESTS = (
    'character add "Zoë d’Arc" Stealth=Great Fencing=Good',
    'character add "Captain Rupert Thorne" Perception=Good Athletics=Great',
)


class Tour:
    def __init__(self, ledger: str) -> None:
        self._options = ["--key", KEY, "--ledger", ledger]
        self._ledger = ledger

    def do(self, line: str, expect: int = 0) -> None:
        screen.say(f"$ fairdeal {line}", indent=4, fg="cyan")
        self._run(line, expect)
        screen.say()

    def quietly(self, *lines: str) -> None:
        for line in lines:
            with redirect_stdout(io.StringIO()):
                self._run(line, 0)

    def _run(self, line: str, expect: int) -> None:
        if (code := run([*self._options, *split_words(line)])) != expect:
            raise Unverified("demo-failed", f"`fairdeal {line}` ended with {code}, not {expect}.")

    @property
    def receipt(self) -> str:
        with Ledger.open(self._ledger) as ledger:
            return ledger.receipt

    @property
    def last(self) -> int:
        return int(self.receipt.partition("-")[0]) - 1


def _chapter(title: str, text: str) -> None:
    screen.say(title, bold=True)
    screen.say(text)
    screen.say()


def _ball() -> None:
    tour = Tour(BALL)
    _chapter(
        "1. A night of Castle Falkenstein",
        "The GM commits to the decks first. Then a player's word decides where they are cut.",
    )
    tour.quietly(
        'init "The Winter Ball" --rules falkenstein',
        *_GUESTS,
    )
    tour.do("session open")
    receipt = tour.receipt
    tour.do("cut otter")
    tour.do("deal")
    dealt = tour.last
    tour.do("show hands")
    tour.do('challenge Zoë Stealth --difficulty 13 --play best --purpose "slip past the footmen"')
    challenge = tour.last
    tour.do("contest Rupert Athletics --draw --against Zoë --resist Fencing")
    tour.do("answer last --play best")
    tour.quietly("session close")
    _chapter(
        "2. The hidden hands, proven",
        "After the night the GM opens the cards. Each must match what was committed before the "
        f"cut. Replayed to entry #{dealt}, the hands now show to anyone. With a rank and a "
        "difficulty opened too, one total and its outcome are proven. The rest stay sealed.",
    )
    tour.do("reveal --session 1")
    tour.do(f"reveal {challenge} --difficulty")
    tour.quietly("export ball.jsonl")
    tour.do(f"show hands --at {dealt}")
    tour.do(f"verify ball.jsonl --cut Zoë=otter@{receipt}")


def _manor(key: Key) -> int:
    tour = Tour(MANOR)
    _chapter("3. An evening of dice and willpower", "Each 5 or 6 is a success.")
    tour.quietly(
        'init "The Empty Manor" --rules dicepool',
        'character add "Agathe Brandt" Perception=3 Research=4 Willpower=4 Curiosity=4 Quirk=pries',
        'character add "Ignaz Hölzl" Perception=2 Research=1 Willpower=2 Greed=3 Quirk=haggles',
        "session open",
        "cut lantern",
    )
    tour.do('roll Agathe Perception Research --purpose "find the register"')
    roll = tour.last
    tour.do("roll Ignaz Perception Research --reported 1,4,2")
    tour.do("willpower spend Ignaz")
    tour.do("show pools")
    tour.do(f"show pools --at {roll}")
    tour.quietly("session close", "export manor.jsonl")
    before, after = _forge(key, roll)
    _chapter(
        "4. A forged roll",
        f"A dishonest GM turns Agathe's first die at #{roll} from {before} into {after}, and signs "
        "the changed log with the real key.",
    )
    tour.do(f"verify {FORGED}", expect=1)
    return roll


def _forge(key: Key, seq: int) -> tuple[int, int]:
    """Write the evening with one die changed, and every signature in order."""
    with Ledger.open(MANOR) as ledger:
        campaign, entries = ledger.id, [parse(line) for line in ledger.lines()][:-1]
    body = entries[seq]["body"]
    before = body["draw"]["dice"][0]
    after = body["draw"]["dice"][0] = body["result"]["dice"][0] = 1 if before >= 5 else 6
    tree, lines = Tree(), []
    for entry in entries:
        lines.append(sign_entry(key, canonical(entry | {"prev": b64(tree.root())})))
        tree.append(leaf_hash(lines[-1]))
    lines.append(checkpoint_line(sign_checkpoint(key, campaign, Head(tree.size, b64(tree.root())))))
    write_file(FORGED, (line + b"\n" for line in lines))
    return before, after


def _folder(wanted: str | None) -> Path:
    if wanted is None:
        names = (Path("fairdeal-demo" + f"-{n}" * (n > 1)) for n in count(1))
        return next(name for name in names if not name.exists())
    files = (KEY, BALL, MANOR, FORGED, "ball.jsonl", "manor.jsonl")
    if any(Path(wanted, name).exists() for name in files):
        raise Unreadable("would-overwrite", f"{wanted} already has a demo. Name another folder.")
    return Path(wanted)


@contextmanager
def _without_settings() -> Iterator[None]:
    """The user's own ledger, key and view have no part in the demo."""
    settings = {
        name: os.environ.pop(name) for name in [*os.environ] if name.startswith("FAIRDEAL_")
    }
    try:
        yield
    finally:
        os.environ.update(settings)


def _table(context: Context, folder: Path, wanted: Wanted) -> None:
    with chdir(folder), _without_settings():
        create_key(KEY)
        Tour(BALL).quietly(
            'init "The Winter Ball" --rules falkenstein',
            *_GUESTS,
            'character add "Gräfin von Adler" Charm=Exceptional Courage=Good Fisticuffs=Poor',
            'character add "Palace Guard" Perception=Good Fisticuffs=Good --npc',
            "session open",
        )
        context.location, context.key_file, context.campaign = BALL, KEY, None
        if not context.json:
            _chapter(
                "A night of Castle Falkenstein, ready to play",
                "Open the console, and then each player's link, on a phone or in a private window. "
                "Deal from the console, and let one player challenge another. To come back later, "
                f"run `fairdeal --ledger {BALL} --key {KEY} table` in {folder}.",
            )
        host_table(context, wanted, invite_all=True)


@command("demo", "demo\ndemo --table")
@click.argument("directory", required=False, metavar="[DIR]")
@click.option("--table", is_flag=True, help="Host a ready game for phones instead.")
@click.option("--host", metavar="ADDRESS", help="With --table, as for `table`.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Likewise.")
def demo(
    context: Context, directory: str | None, table: bool, host: str | None, port: int | None
) -> None:
    """Play two short games, replay them, and catch a forgery.

    It uses fresh chance and a key of its own, and leaves its files in DIR (fairdeal-demo).
    """
    if not table and (host, port) != (None, None):
        raise Unreadable("usage", "--host and --port go with --table.")
    folder = _folder(directory)
    make_folder(folder)
    if table:
        _table(context, folder, Wanted(host, port))
        return
    silence = redirect_stdout(io.StringIO()) if context.json else nullcontext()
    with chdir(folder), _without_settings(), silence:
        key = create_key(KEY)
        _ball()
        roll = _manor(key)
    if context.json:
        files = {"key": KEY, "falkenstein": BALL, "dicepool": MANOR, "forged": FORGED}
        screen.emit({"folder": str(folder), **{k: str(folder / name) for k, name in files.items()}})
        return
    _chapter("What to try next", f"The ledgers are in {folder}, and can be played on.")
    lines = [
        f"cd {_quoted(str(folder))}",
        f"fairdeal --ledger {MANOR} explain {roll}",
        f"fairdeal --ledger {BALL} replay --step",
        f"fairdeal --ledger {BALL} report ball.html",
        f"fairdeal --ledger {BALL} --key {KEY} log --gm",
        f"fairdeal --ledger {MANOR} --key {KEY} roll Agathe Perception",
    ]
    activate = Path(sys.executable).with_name("activate")
    if shutil.which("fairdeal") is None and activate.exists():
        lines.insert(0, ". " * (os.name != "nt") + _quoted(str(activate)))
    screen.verbatim("\n".join(f"  {line}" for line in lines))


def _quoted(path: str) -> str:
    return f'"{path}"' if " " in path else path
