"""The dice-pool game."""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import click

from cli.context import CHARACTER, TRAIT, Command, Context, Group, command
from cli.playing import Fields, MoveCommand, lender_option, move_command
from cli.terminal import screen
from ledger import Move, Unreadable, limits, moves
from ledger.rules.dicepool.pools import read_dice
from ledger.rules.dicepool.values import CHASE_LEAD
from ledger.rules.names import check_number

if TYPE_CHECKING:
    from projections import Entry

name = click.argument("name", **CHARACTER)
purpose = click.option("--purpose", default="", metavar="TEXT", help="What it is for.")


def _helpers(ctx: click.Context, param: click.Parameter, typed: tuple[str, ...]) -> list[Any]:
    if not all(":" in helper for helper in typed):
        raise click.BadParameter("write a helper as NAME:SKILL")
    return [tuple(helper.rsplit(":", 1)) for helper in typed]


def _one(ctx: click.Context, param: click.Parameter, typed: tuple[str, ...]) -> str | None:
    if len(typed) > 1:
        raise click.BadParameter("a roll takes one virtue each way; use --modifier for more dice")
    return typed[0] if typed else None


def _faces(ctx: click.Context, param: click.Parameter, typed: str | None) -> list[int] | None:
    if typed is not None and not re.fullmatch(r"[\s,;]*([1-6]([\s,;]+|$))*", typed):
        raise click.BadParameter("list the dice, each from 1 to 6, as in 5,6,1")
    return None if typed is None else [int(face) for face in re.findall("[1-6]", typed)]


class PoolCommand(Command):
    """In `Wits -2`, the number is part of the pool, and no option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = (p for p in self.params if isinstance(p, click.Option) and not p.is_flag)
        takes_value = {flag for option in options for flag in option.opts}
        words = [
            word if before in takes_value else re.sub("^-(?=[0-9])", "−", word)
            for before, word in zip(["", *args], args, strict=False)
        ]
        return super().parse_args(ctx, words)


class RollCommand(PoolCommand, MoveCommand):
    pass


def pool(function: Callable[..., Any]) -> Callable[..., Any]:
    virtue = "V[:DICE]"
    for parameter in (
        click.option("--untrained", is_flag=True, help="Allow a skill that needs training."),
        click.option(
            "--helper",
            "helpers",
            multiple=True,
            callback=_helpers,
            metavar="NAME:SKILL",
            help="Adds that skill in dice.",
            **CHARACTER,
        ),
        click.option("--fear", is_flag=True, help="Fails if the willpower pool is empty."),
        click.option(
            "--against-virtue",
            multiple=True,
            callback=_one,
            metavar=virtue,
            help="Takes dice away.",
            **TRAIT,
        ),
        click.option(
            "--virtue",
            multiple=True,
            callback=_one,
            metavar=virtue,
            help="Adds its rating in dice.",
            **TRAIT,
        ),
        click.option(
            "--modifier",
            multiple=True,
            type=int,
            callback=lambda ctx, param, typed: sum(typed),
            metavar="N",
            help="Dice more, or fewer. Several are summed.",
        ),
        click.option("--dice", type=int, metavar="N", help="Dice besides any traits."),
        click.argument("traits", nargs=-1, metavar="[TRAIT [TRAIT]]", **TRAIT),
    ):
        function = parameter(function)
    return function


@move_command(
    "roll",
    'roll Agathe Perception Research --purpose "find the register"\nroll Agathe Wits+Stealth-1\n'
    "roll Agathe 5d6",
    cls=RollCommand,
    chance=True,
)
@name
@pool
@click.option("--check", metavar="ENTRY", help="The check that this roll is part of.")
@click.option("--blind", is_flag=True, help="Seal the dice to the GMs.")
@click.option("--private", is_flag=True, help="Seal the purpose and dice from the others.")
@lender_option
@click.option("--reported", callback=_faces, metavar="5,6,1", help="Physical dice, typed in.")
@click.option("--redo", metavar="ENTRY", help="Void a mistyped roll, and keep its seed.")
def roll(context: Context, **given: Any) -> Move:
    """Roll one d6 for each dot. Each 5 or 6 is a success."""
    return moves.Roll(**given)


@command("odds", "odds Agathe Perception Research --modifier -2\nodds --dice 10", cls=PoolCommand)
@click.argument("name", required=False, **CHARACTER)
@pool
def odds(context: Context, name: str | None, **given: Any) -> None:
    """Show the exact odds of a roll, without making it."""
    from projections.games.dicepool.odds import odds_of

    if name and not given["traits"] and given["dice"] is None and (dice := read_dice(name)):
        name, given["dice"] = None, dice
    if name is not None:
        view = context.view()
        found = view.game.odds(moves.Roll(name, **given), view.teller)
    elif given["dice"] is None:
        raise Unreadable("usage", "Name a character and traits, or give --dice N.")
    elif any(value for option, value in given.items() if option not in ("dice", "modifier")):
        raise Unreadable("usage", "Virtues, helpers and fear need a character. Name one.")
    else:
        check_number(given["dice"], 0, limits.DICE, "The number of dice")
        dice = max(given["dice"] + given["modifier"], 0)
        check_number(dice, 0, limits.DICE, "A pool")
        found = odds_of(dice)
    if context.json:
        screen.emit(found)
        return
    parts = ", ".join(f"{part['name']} {part['dice']:+}" for part in found.get("parts", ()))
    screen.say(
        f"A pool of {found['pool']}, which is {found['quality']}{': ' * bool(parts)}{parts}."
    )
    rows = [
        [str(row["successes"]), row["outcome"]]
        + [screen.percent(row[share]).rjust(6) for share in ("chance", "or_better")]
        for row in found["odds"][: found["pool"] + 1]
    ]
    if found["pool"] >= len(found["odds"]):
        rows[-1][0] += " or more"
    screen.table(("Successes", "Outcome", "Chance", "Or better"), rows)


willpower = Group("willpower", "Spend and regain willpower.", "willpower spend Ignaz")


@move_command("spend", "willpower spend Ignaz", willpower)
@name
@click.option("--roll", default="last", metavar="ENTRY", help="Spend on this roll, or on none.")
def spend(context: Context, name: str, roll: str) -> Move:
    """Spend a point, so that the latest roll counts as one success."""
    return moves.SpendWillpower(name, roll)


@move_command("resist", "willpower resist Konrad 2", willpower)
@name
@click.argument("points", type=int)
def resist(context: Context, name: str, points: int) -> Move:
    """Buy a persuasion roll's successes down. 0 lets it stand."""
    return moves.Resist(name, points)


def _rested(entries: Sequence["Entry"]) -> Fields:
    return {"slept": [entry.fields for entry in entries if entry.type == "willpower.slept"]}


@move_command("sleep", "willpower sleep Ignaz Agathe --hours 7", willpower, summary=_rested)
@click.argument("name", nargs=-1, required=True, metavar="NAME...", **CHARACTER)
@click.option(
    "--hours", required=True, type=click.FloatRange(0, 24), metavar="N", help="Of this night."
)
def sleep(context: Context, name: tuple[str, ...], hours: float) -> Move:
    """Log a night's sleep. Six full hours restore a point."""
    if hours != hours:
        raise Unreadable("usage", "--hours takes a number.")
    return moves.Sleep(name, int(hours))


@move_command("indulge", "willpower indulge Ignaz Greed", willpower)
@name
@click.argument("virtue", **TRAIT)
@click.option("--points", default=1, metavar="N", help="If the GM gives more than one.")
@purpose
def indulge(context: Context, **given: Any) -> Move:
    """Regain willpower by indulging a virtue rated 3 or more."""
    return moves.Indulge(**given)


@move_command("harm", 'harm Konrad --health 1 --psyche 1 --purpose "the fall"')
@name
@click.option("--health", "--gesundheit", type=int, metavar="N", help="Dice lost to wounds.")
@click.option("--psyche", type=int, metavar="N", help="Dice lost to shock.")
@purpose
def harm(context: Context, **given: Any) -> Move:
    """Set the penalties that cut into every roll. 0 heals."""
    return moves.Harm(**given)


check = Group(
    "check",
    "Extended checks, chases and persuasion.",
    "check chase --quarry Ignaz --pursuer Konrad\nroll Ignaz Dexterity Ride --check last",
)


@move_command("extended", "check extended --who Ignaz --target 8 --rolls-total 4", check)
@click.option(
    "--who",
    "names",
    multiple=True,
    required=True,
    metavar="NAME",
    help="Each who rolls.",
    **CHARACTER,
)
@click.option("--target", required=True, type=int, metavar="N", help="The successes to reach.")
@click.option("--rolls-each", type=int, metavar="N", help="Someone must reach it alone.")
@click.option("--rolls-total", type=int, metavar="N", help="Successes are pooled.")
@purpose
def extended(
    context: Context, rolls_each: int | None, rolls_total: int | None, **given: Any
) -> Move:
    """Start a check that takes several rolls."""
    if (rolls_each is None) == (rolls_total is None):
        raise Unreadable("usage", "Give either --rolls-each N or --rolls-total N.")
    return moves.StartExtended(rolls_each=rolls_each or 0, rolls_total=rolls_total or 0, **given)


@move_command("chase", "check chase --quarry Ignaz --pursuer Konrad --pursuer Agathe", check)
@click.option("--quarry", required=True, metavar="NAME", help="Who flees.", **CHARACTER)
@click.option(
    "--pursuer",
    "pursuers",
    multiple=True,
    required=True,
    metavar="NAME",
    help="Each who follows.",
    **CHARACTER,
)
@click.option(
    "--lead", default=CHASE_LEAD, metavar="N", help="The lead that escapes; 6 unless given."
)
@purpose
def chase(context: Context, **given: Any) -> Move:
    """Start a chase, in rounds of one roll each."""
    return moves.StartChase(**given)


@move_command("persuade", 'check persuade Konrad --by "The Stranger" --rolls 3', check)
@name
@click.option("--by", required=True, metavar="NPC", help="Who persuades.", **CHARACTER)
@click.option("--rolls", required=True, type=int, metavar="N", help="The most rolls.")
@purpose
def persuade(context: Context, **given: Any) -> Move:
    """Let an NPC try to convince a character."""
    return moves.StartPersuasion(**given)


@move_command("end", "check end last", check)
@click.argument("entry")
def end(context: Context, entry: str) -> Move:
    """End a check, as when the quarry is caught."""
    return moves.EndCheck(entry)


@move_command("trait", "trait Medicine --training\ntrait Lodge --kind background --requires Status")
@click.argument("name", **TRAIT)
@click.option("--kind", metavar="KIND", help="attribute, skill, background, gift or disadvantage.")
@click.option("--training/--no-training", default=None, help="Whether a skill needs training.")
@click.option(
    "--requires",
    multiple=True,
    metavar="BACKGROUND|none",
    help="Each that it needs a dot in.",
    **TRAIT,
)
def trait(context: Context, requires: tuple[str, ...], **given: Any) -> Move:
    """Define a trait, its need of training, or its prerequisites."""
    return moves.DefineTrait(requires=() if requires == ("none",) else requires or None, **given)
