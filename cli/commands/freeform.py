"""Any game: dice notation, your own decks, and named pools."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import click

from cli.context import CHARACTER, TRAIT, Command, Context, Group, command
from cli.formats.inputs import encoding_option
from cli.playing import Fields, MoveCommand, lender_option, move_command
from cli.terminal import screen
from ledger import Move, Unreadable, moves
from ledger.rules.freeform.notation import has_dice, read_roll
from ledger.rules.freeform.packs import PACKS
from ledger.rules.names import fold, whole_number

if TYPE_CHECKING:
    from projections import Entry

_ROWS = 24
_BAR = 36
name = click.argument("name", **CHARACTER)
purpose = click.option("--purpose", default="", metavar="TEXT", help="What it is for.")
which_deck = click.option("--deck", metavar="DECK", help="Not needed if there is only one.")
held = click.argument("cards", nargs=-1, required=True, metavar="CARD...")


class TakesDice(Command):
    """A roll may begin with a minus sign, which click would take for an option's."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = (p for p in self.params if isinstance(p, click.Option) and not p.is_flag)
        valued = {flag for option in options for flag in option.opts}
        marked = [
            word if before in valued else re.sub(r"^-(?!-|h$)(?=.)", "−", word)
            for before, word in pairwise(["", *args])
        ]
        return super().parse_args(ctx, marked)


class RollCommand(TakesDice, MoveCommand):
    pass


def _faces(ctx: click.Context, param: click.Parameter, typed: str | None) -> list[int] | None:
    if typed is None:
        return None
    faces = [whole_number(face) for face in re.split(r"[\s,]+", typed) if face]
    if None in faces:
        raise click.BadParameter("list every die in the order rolled, as in 5,3")
    return [face for face in faces if face is not None]


@move_command(
    "roll",
    'roll Ann 2d6+3\nroll Ann "d20+Dex >= 15"\nroll Ann Attack',
    cls=RollCommand,
    chance=True,
)
@name
@click.argument("expression", nargs=-1, required=True, metavar="EXPRESSION", **TRAIT)
@click.option("--blind", is_flag=True, help="Seal the dice to the GMs.")
@lender_option
@click.option("--reported", callback=_faces, metavar="5,3", help="Real dice, in the order rolled.")
@click.option("--redo", metavar="ENTRY", help="Void a mistyped roll, and keep its seed.")
def roll(context: Context, expression: Sequence[str], **given: Any) -> Move:
    """Roll dice as you would write them, or a saved roll.

    It knows 2d6, d%, 4dF, + - * / and brackets, 4d6kh3 (kl, dh, dl), 3d6! to explode, 2d6ro1 to
    reroll once, 8d10cs>=7 to count, and a closing comparison. In a shell, put quotes round it.
    """
    return moves.RollDice(expression=" ".join(expression), **given)


@command("odds", 'odds 4d6kh3\nodds Ann "d20+Dex >= 15"', cls=TakesDice)
@click.argument("words", nargs=-1, required=True, metavar="[NAME] EXPRESSION", **CHARACTER)
def odds(context: Context, words: Sequence[str]) -> None:
    """Show the odds of a roll, without making it.

    They are exact, unless it says that they are an estimate.
    """
    from projections.games.freeform.odds import odds_of

    if words[1:] and words[0][:1].isalpha() and not has_dice(words[0]):
        view = context.view()
        found = view.game.odds(moves.RollDice(words[0], " ".join(words[1:])), view.teller)
    else:
        found = odds_of(read_roll(" ".join(words), {}))
    if context.json:
        screen.emit(found)
        return
    about = "" if found["exact"] else "about "
    spread = "{expression} gives {min:,} to {max:,}".format_map(found)
    screen.say(f"{spread}, and {about}{found['mean']:,.2f} on average.", bold=True)
    if found["success"] is not None:
        screen.say(f"It succeeds {about}{screen.percent(found['success'])} of the time.", bold=True)
    screen.table(("Total", "Chance", "Or more", ""), _rows(found["odds"]))
    if not found["exact"]:
        screen.say(
            f"This is an estimate, from {found['trials']:,} trial rolls. A chance may be off by "
            f"{100 / found['trials'] ** 0.5:.1f} points, and rare totals are missing."
        )


def _rows(totals: list[Fields]) -> Iterator[tuple[str, ...]]:
    """Rare totals join the first or last row, and a long run of totals is put into bands."""
    common = [at for at, row in enumerate(totals) if 0.0005 < row["or_better"] < 0.9995] or [0]
    short = len(totals) <= _ROWS
    first, last = (0, len(totals) - 1) if short else (max(common[0] - 1, 0), common[-1])
    starts = [0, *range(first, last + 1, (last - first) // _ROWS + 1)[1:], len(totals)]
    bands = [totals[start:stop] for start, stop in pairwise(starts)]
    chances = [sum(row["chance"] for row in band) for band in bands]
    for band, chance in zip(bands, chances, strict=True):
        label = " to ".join(dict.fromkeys(f"{row['total']:,}" for row in (band[0], band[-1])))
        shares = (screen.percent(share).rjust(6) for share in (chance, band[0]["or_better"]))
        yield label, *shares, "█" * round(_BAR * chance / max(chances))


deck = Group("deck", "Add a deck of cards.", "deck add fate --cards tarot")


@move_command("add", "deck add fate --cards tarot\ndeck add loot --cards loot.csv", deck)
@click.argument("deck")
@click.option("--cards", default="standard", metavar="standard|jokers|tarot|FILE", help="Which.")
@encoding_option
def add_deck(context: Context, deck: str, cards: str, encoding: str | None) -> Move:
    """Add a deck, and shuffle it. Anyone can read which cards it has.

    A text file has a card on each line, as in "3x Goblin" for copies. A CSV file has the columns
    Card and Copies.
    """
    from cli.formats.card_lists import read_cards

    is_pack = fold(cards) in PACKS
    return moves.AddDeck(deck, cards if is_pack else read_cards(context.find(cards), encoding))


def _hands(entries: Sequence["Entry"]) -> Fields:
    hands: dict[str, list[str | None]] = {}
    for fields in (entry.fields for entry in entries if "cards" in entry.fields):
        hands.setdefault(fields["name"], []).extend(fields["cards"])
    return {"hands": hands}


@move_command("deal", "deal Ann Bo --deck fate --cards 5", chance=True, summary=_hands)
@click.argument("names", nargs=-1, metavar="[NAME]...", **CHARACTER)
@which_deck
@click.option("--cards", type=int, default=1, metavar="N", help="How many each gets.")
@click.option("--face-up", is_flag=True, help="Show them to everyone.")
def deal(context: Context, **given: Any) -> Move:
    """Deal hidden cards: to the named, or to all who have a player."""
    return moves.DealCards(**given)


@move_command("draw", "draw Ann --deck fate --hidden", chance=True)
@name
@which_deck
@click.option("--hidden", is_flag=True, help="Seal the card to the GMs and the character.")
@click.option("--discard", is_flag=True, help="Only turn it over, and put it aside.")
def draw(context: Context, **given: Any) -> Move:
    """Draw one card into a hand."""
    return moves.DrawCard(**given)


@move_command("play", 'play Ann QH "The Fool"')
@name
@held
@purpose
def play(context: Context, **given: Any) -> Move:
    """Play cards from a hand, face up. They join the discards."""
    return moves.PlayCards(**given)


@move_command("discard", "discard Ann 2C")
@name
@held
@purpose
def discard(context: Context, **given: Any) -> Move:
    """Discard cards from a hand, face up."""
    return moves.DiscardCards(**given)


@move_command("give", "give Ann QH --to Bo")
@name
@held
@click.option("--to", required=True, metavar="NAME", help="Who gets them.", **CHARACTER)
@purpose
def give(context: Context, **given: Any) -> Move:
    """Give cards to another character. Hidden ones stay hidden."""
    return moves.GiveCards(**given)


@move_command("pool", "pool Ann HP --set 12 --max 12\npool Ann HP --spend 3")
@name
@click.argument("pool")
@click.option("--set", "value", type=int, metavar="N", help="Start the pool, or set it anew.")
@click.option("--max", type=int, metavar="N", help="The most that it holds.")
@click.option("--min", type=int, metavar="N", help="The least, if that is not 0.")
@click.option("--spend", type=int, metavar="N", help="Take so many from it.")
@click.option("--gain", type=int, metavar="N", help="Add so many, as far as its maximum.")
@purpose
def pool(context: Context, spend: int | None, gain: int | None, **given: Any) -> Move:
    """Set or change a named pool, such as hit points.

    `show pool NAME POOL` lists its changes.
    """
    sets = any(given[option] is not None for option in ("value", "max", "min"))
    if [sets, spend is not None, gain is not None].count(True) != 1:
        raise Unreadable("usage", "Give one of --set N, --spend N and --gain N.")
    if sets:
        return moves.SetPool(**given)
    return moves.ChangePool(given["name"], given["pool"], spend or 0, gain or 0, given["purpose"])
