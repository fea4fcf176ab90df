"""Starting a campaign, and its sessions."""

from collections.abc import Container
from contextlib import closing
from pathlib import Path

import click

from cli.context import CHARACTER, Context, Group, command
from cli.formats.inputs import pairs
from cli.playing import MoveCommand, move_command
from cli.terminal import screen
from ledger import Move, Played, list_campaigns, moves
from ledger.log.keys import fingerprint
from ledger.play.book import Book, create_book
from ledger.play.tokens import REUSED
from ledger.play.transaction import try_out
from ledger.rules.names import check_name, tidy
from ledger.rules.registry import find_ruleset, latest
from ledger.store.files import exists
from ledger.store.locations import is_url


@command("init", 'init "Winter Ball" --rules falkenstein --option hand-size=5')
@click.argument("title")
@click.option(
    "--rules",
    required=True,
    type=click.Choice(list(latest()), case_sensitive=False),
    help="The game.",
)
@click.option("--option", "options", multiple=True, metavar="NAME=VALUE", help="A house rule.")
@click.option("--once", metavar="TOKEN", help="Act once, however often retried.")
def init(
    context: Context, title: str, rules: str, options: tuple[str, ...], once: str | None
) -> None:
    """Start a campaign, and make a key if you have none.

    Falkenstein's options are hand-size=N, max-fortune-cards=N and unopposed-tie=failure. The dice
    pool's is willpower=adds.
    """
    house_rules = find_ruleset(rules, latest()[rules]).read_options(pairs(options, "NAME=VALUE"))
    check_name(title, "the campaign")  # Before a key is made for nothing.
    if once is None and not is_url(context.location) and Path(context.location).exists():
        raise exists(context.location)
    key = context.key_or_new()
    with closing(create_book(context.location, key, title, rules, house_rules, once)) as book:
        receipt, made = book.log.head(1).receipt, book.origin.created
        if (made.title, made.rules, made.options) != (tidy(title), rules, house_rules):
            screen.warn(REUSED)
        if context.json:
            fields = {"campaign": book.id, "title": book.title, "rules": rules}
            fields |= {"host": fingerprint(key.public), "key": key.public}
            screen.emit({**fields, "entry": 0, "receipt": receipt})
            return
        screen.say(f"#0 “{book.title}” begins, under the {rules} rules.")
        screen.say(f"Campaign {book.id}, hosted by the key {fingerprint(key.public)}.")
        if is_url(context.location):
            screen.hint(f"Among several campaigns, choose this one with --campaign {book.id[:12]}")
        screen.hint("Next: fairdeal character import FILE, or fairdeal character add NAME")


class UpgradeCommand(MoveCommand):
    def report(
        self, context: Context, book: Book, played: Played, only: Container[int] | None = None
    ) -> None:
        version = book.state().version
        self.summary = lambda entries: {"version": version}
        super().report(context, book, played, only)
        if not context.json:
            screen.say(f"The campaign plays version {version} of its rules.")


@move_command("upgrade", "upgrade", cls=UpgradeCommand)
def upgrade(context: Context) -> Move:
    """Move an older campaign to the latest rules.

    Do it between sessions, once every player has this release: 1.0.0 cannot read the campaign
    afterwards. Phones, notes and slips need it, as do keyed players' own decks.
    """
    return moves.Upgrade()


@command("campaigns", "campaigns --ledger postgresql://gm@localhost/club")
def campaigns(context: Context) -> None:
    """List the campaigns in a database. Choose one with --campaign."""
    found = list_campaigns(context.location)
    if context.json:
        screen.emit({"campaigns": found})
    else:
        rows = ((c["campaign"][:12], c["rules"], f"{c['entries']:,}", c["title"]) for c in found)
        screen.table(("Campaign", "Rules", "Entries", "Title"), rows)


session = Group("session", "Open or close a night of play.", "session open")


@move_command("open", "session open", session)
def open_session(context: Context) -> Move:
    """Commit the night's lanes and decks, and print a receipt."""
    return moves.OpenSession()


class ClosingCommand(MoveCommand):
    """A night cannot be reopened, so its loose ends can be looked at first."""

    def invoke(self, ctx: click.Context) -> None:
        if not ctx.params["dry_run"]:
            super().invoke(ctx)
            return
        warnings = try_out(ctx.obj.for_writing(), self.build(ctx)).warnings
        if ctx.obj.json:
            screen.emit({"dry_run": True, "warnings": warnings})
            return
        for line in (*(warnings or ["There are no loose ends."]), "The night is still open."):
            screen.say(line, indent=2)


@move_command("close", "session close", session, cls=ClosingCommand)
@click.option("--dry-run", is_flag=True, help="Only name the loose ends.")
def close_session(context: Context, dry_run: bool) -> Move:
    """End the night, discard any Fortune hands, and print a receipt.

    It names unanswered contests, players who could still bank a card, and unfinished actions.
    """
    return moves.CloseSession()


@move_command("shuffle", "shuffle ballroom")
@click.argument("deck", required=False)
def shuffle(context: Context, deck: str | None) -> Move:
    """Commit a fresh random deck, or shuffle in a deck's discards.

    In Falkenstein, a new name adds a deck. In a ledger restored by `import`, this also starts the
    new lanes that it needs.
    """
    return moves.Shuffle(deck)


@move_command("cut", "cut otter")
@click.argument("word")
@click.option("--for", "names", multiple=True, metavar="NAME", help="Only this lane.", **CHARACTER)
def cut(context: Context, word: str, names: tuple[str, ...]) -> Move:
    """Mix a player's word into the draws to come.

    Take the word only after the players have the receipt.
    """
    return moves.Cut(word, names)
