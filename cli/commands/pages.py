"""Pages for a browser: the report, and the players' handouts and letters."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import click

from cli.context import CHARACTER, Context, command
from cli.terminal import screen
from ledger import Refused, Unreadable
from ledger.play.book import Book
from ledger.rules.state import Character
from ledger.store.files import make_folder, write_file

_whose = click.argument("names", nargs=-1, metavar="[NAME]...", **CHARACTER)
_all = click.option("--all", "everyone", is_flag=True, help="For every player.")
_out = click.option(
    "--out", required=True, metavar="DIR", help="The folder; it is made if missing."
)


@command("report", "report winter-ball.html")
@click.argument("file", metavar="FILE.html")
def report(context: Context, file: str) -> None:
    """Write the campaign as one web page to scrub through.

    It has the table at every entry, explanations, luck charts and a verifier, and needs no
    network. It is the public view; with --gm or --as it is private, and says so.
    """
    from cli.web.pages.report import render_report

    if Path(file).suffix.lower() not in (".html", ".htm"):
        raise Unreadable("usage", "A report is a web page. Give it a name that ends in .html.")
    book = context.for_reading()
    view = context.view(book)
    with screen.progress("Replaying", view.log.size) as progress:
        page = render_report(view, progress=progress)
    private, head = view.private, view.log.head(view.log.size)
    write_file(file, [page.encode()], private=private)
    if context.json:
        screen.emit(
            {"file": file, "entries": head.size, "receipt": head.receipt, "private": private}
        )
        return
    screen.say(f"Wrote a report of {head.size:,} entries to {file}. Open it in a browser.")
    screen.say(
        "It is private: it shows hidden values. Do not pass it on."
        if private
        else "It is the public view, so anyone may have it."
    )


@command("handout", "handout Zoë Rupert --out handouts\nhandout --all --out handouts")
@_whose
@_all
@_out
def handout(context: Context, names: tuple[str, ...], everyone: bool, out: str) -> None:
    """Write a private page for each player, to print or send.

    It has the hand, the pools, the sheet, the receipt and a verifier. It holds only what
    --as NAME shows.
    """
    from cli.web.pages.handout import Handouts, file_name
    from projections.viewer import Viewer

    _check_chosen(names, everyone)
    book = context.for_writing()
    players = _players(book, names)
    pages, written = Handouts(context.watch(Viewer(book, gm=True))), []
    with screen.progress("Writing", len(players)) as progress:
        for characters in players:
            path = _write_private(out, file_name(characters[0]), pages.render(characters))
            written.append(([character.name for character in characters], path))
            progress(len(written))
    if context.json:
        screen.emit({"handouts": [{"characters": who, "file": file} for who, file in written]})
        return
    screen.table(("For", "File"), ((" and ".join(who), file) for who, file in written))
    screen.hint("Each page is private. Give it only to its player.")


@command("letter", "letter --all --out letters\nletter Zoë --out letters --format html")
@_whose
@_all
@_out
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "html"], case_sensitive=False),
    default="text",
    help="text is for a message, html for print.",
)
def letter(
    context: Context,
    names: tuple[str, ...],
    everyone: bool,
    out: str,
    form: Literal["text", "html"],
) -> None:
    """Write each player what they may know since the last night.

    A letter has the results of their actions, their notes, and the narration. It never shows
    whether a random event or a rival was behind a note.
    """
    from cli.web.pages.letter import letter_file
    from projections.letters import Mailbag
    from projections.viewer import Viewer

    _check_chosen(names, everyone)
    book = context.for_writing()
    players, view = _players(book, names), context.watch(Viewer(book, gm=True))
    bag, written = Mailbag(view.game, view.teller), []
    for characters in players:
        told = view.letter(characters[0].name, bag)
        path = _write_private(out, *letter_file(told, characters[0], form))
        written.append({"characters": told["characters"], "file": path})
    early = view.name == "gm" and view.state.is_settling()
    warnings = ["Some actions or events are not settled yet. See `fairdeal show pending`."] * early
    if context.json:
        screen.emit({"letters": written, "warnings": warnings})
    else:
        screen.table(("For", "File"), ((" and ".join(w["characters"]), w["file"]) for w in written))
        screen.hint("Each letter is private. Give it only to its player.")
    for warning in warnings:
        screen.warn(warning)


def _check_chosen(names: Sequence[str], everyone: bool) -> None:
    if bool(names) == everyone:
        raise Unreadable("usage", "Name the characters, or give --all, but not both.")


def _write_private(folder: str, name: str, content: str) -> str:
    path = Path(folder, name)
    make_folder(path.parent, private=True)
    write_file(path, [content.encode()], private=True)
    return str(path)


def _players(book: Book, names: Sequence[str]) -> list[list[Character]]:
    """The characters of each player who is asked for. A player's key serves only that player."""
    state = book.log.load(book.log.size).state
    seat, players = state.seats.get(book.own_key().public), state.players()

    def readable(character: Character) -> bool:
        return seat is None or seat.may_read([one.id for one in players[character.holder]])

    asked = [*map(state.find, names)] or [*filter(readable, state.player_characters())]
    if not asked:
        raise Refused("no-players", "There are no players yet. `fairdeal character add` adds one.")
    for character in asked:
        if not readable(character):
            raise Unreadable(
                "wrong-key", f"This key does not play {character.name}. Ask the GM for that page."
            )
    named = {character.id for character in asked}
    return [
        [one for one in players[holder] if not one.retired or one.id in named]
        for holder in dict.fromkeys(character.holder for character in asked)
    ]
