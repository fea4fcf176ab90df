"""Characters and their sheets."""

import click

from cli.context import CHARACTER, TRAIT, Context, Group
from cli.formats.inputs import encoding_option, pairs
from cli.playing import move_command
from cli.roster_changes import ImportCommand
from ledger import Move, Unreadable, moves

character = Group("character", "Add, change and import characters.", "character import roster.csv")


@move_command(
    "add", 'character add "Palace Guard" Fencing=Great clubs:Riding=Good --npc', character
)
@click.argument("name")
@click.argument("traits", nargs=-1, metavar="[TRAIT=VALUE]...", **TRAIT)
@click.option("--player", default="", metavar="NAME", help="Who plays this character.")
@click.option("--npc", is_flag=True, help="The GM plays this character.")
def add(context: Context, name: str, traits: tuple[str, ...], player: str, npc: bool) -> Move:
    """Add a character.

    Declare a trait of your own with its suit or kind: clubs:Riding=Good, skill:Mechanics=3,
    background:Title=2, "gift:Night Eyes=1", "contact:Inspector Bauer=harbour police". In
    freeform, give numbers and saved rolls: Dex=3 Attack=d20+Dex.
    """
    return moves.AddCharacter(name, pairs(traits, "TRAIT=VALUE"), player, npc)


@move_command("set", "character set Zoë Fencing=Great", character)
@click.argument("name", **CHARACTER)
@click.argument("traits", nargs=-1, metavar="TRAIT=VALUE...", **TRAIT)
@click.option("--player", metavar="NAME", help="Who plays this character from now on.")
@click.option("--npc/--pc", default=None, help="Whether the GM plays this character.")
def set_traits(
    context: Context, name: str, traits: tuple[str, ...], player: str | None, npc: bool | None
) -> Move:
    """Change a sheet.

    In the dice pool, 0 removes a trait or a contact. In freeform, Dex= removes Dex.
    """
    if not traits and player is None and npc is None:
        raise Unreadable("usage", "Say what changes, as in Fencing=Great or --player NAME.")
    return moves.SetCharacter(name, pairs(traits, "TRAIT=VALUE"), player, npc)


@move_command("import", "character import roster.xlsx --dry-run", character, ImportCommand)
@click.argument("file", type=click.Path(readable=False))
@click.option("--dry-run", is_flag=True, help="Show what would change, and log nothing.")
@encoding_option
def import_roster(context: Context, file: str, dry_run: bool, encoding: str | None) -> Move:
    """Add or update characters from a CSV, TSV or xlsx file.

    Give each character a row, and each trait a column. Name, Player, NPC and Quirk are known
    columns; declare a trait of your own in its heading, as in clubs:Riding or skill:Mechanics.

    Importing again logs only the differences. An empty cell stands for the default; a trait
    without a column, and a character without a row, stay as they are.
    """
    from cli.formats.rosters import read_roster

    return moves.ImportRoster(read_roster(context.find(file), encoding))


@move_command("rename", 'character rename Zoë "Zoë de Winter"', character)
@click.argument("name", **CHARACTER)
@click.argument("new_name")
def rename(context: Context, name: str, new_name: str) -> Move:
    """Give a character a new name. The old one still finds them."""
    return moves.SetCharacter(name, rename=new_name)


@move_command("retire", "character retire Odile", character)
@click.argument("name", **CHARACTER)
@click.option("--undo", is_flag=True, help="Bring the character back.")
def retire(context: Context, name: str, undo: bool) -> Move:
    """Take a character out of play. Their history stays."""
    return moves.SetCharacter(name, retired=not undo)
