"""Castle Falkenstein."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from cli.context import CHARACTER, TRAIT, Context, Group
from cli.formats.inputs import encoding_option, read_text
from cli.playing import Fields, move_command
from ledger import Move, Unreadable, moves
from ledger.rules.falkenstein.state import MAIN

if TYPE_CHECKING:
    from projections import Entry

_ACTION_BYTES = 2**20
difficulty = partial(
    click.option, "--difficulty", metavar="N|RANK|ask", help="Sealed; `ask` prompts without echo."
)
item = click.option("--item", type=int, metavar="N", help="As `show actions` numbers it.")


def _cards(ctx: click.Context, param: click.Parameter, typed: tuple[str, ...]) -> list[str]:
    return [card.strip() for group in typed for card in group.split(",")]


def choice(function: Callable[..., Move]) -> Callable[..., Move]:
    for option in (
        click.option("--when", metavar="TIME", help="When it was played on paper, as in 21:30."),
        click.option("--deck", metavar="NAME", help="Draw from this shared deck."),
        click.option("--reported", metavar="CARD", help="A random card from a physical deck."),
        click.option("--draw", is_flag=True, help="Add one random card."),
        click.option(
            "--play",
            multiple=True,
            callback=_cards,
            metavar="CARDS|best",
            help="Add Fortune cards, as in QH,3S.",
        ),
        click.option("--stand", is_flag=True, help="Add no card."),
    ):
        function = option(function)
    return function


def attempt(function: Callable[..., Move]) -> Callable[..., Move]:
    for parameter in (
        click.option("--follows", metavar="ENTRY", help="The push that this follows up."),
        click.option("--private", is_flag=True, help="Seal it to the GMs and those involved."),
        click.option("--total", type=int, metavar="N", help="Enter it from a slip, by its total."),
        choice,
        click.argument("ability", **TRAIT),
        click.argument("name", **CHARACTER),
    ):
        function = parameter(function)
    return function


def _asked(typed: str) -> str:
    if typed.lower() != "ask":
        return typed
    if sys.stdin.isatty():
        answer: str = click.prompt("Difficulty", hide_input=True, err=True)
    elif not (answer := sys.stdin.readline(200)):
        raise Unreadable("usage", "There is no terminal to ask. Give the difficulty itself.")
    return answer.strip()


def _by_name(field: str, as_field: str) -> Callable[[Sequence["Entry"]], Fields]:
    return lambda entries: {
        as_field: {e.fields["name"]: e.fields[field] for e in entries if field in e.fields}
    }


@move_command(
    "deal", "deal\ndeal Zoë Rupert --paper", chance=True, summary=_by_name("cards", "hands")
)
@click.argument("names", nargs=-1, metavar="[NAME]...", **CHARACTER)
@click.option("--paper", is_flag=True, help="Real cards, which the ledger does not know.")
@click.option("--packs", type=int, metavar="N", help="How many real packs were mixed for it.")
def deal(context: Context, **given: Any) -> Move:
    """Deal Fortune hands: to the named, or to all who lack one.

    The cards of a --paper hand are named as they are played or banked.
    """
    return moves.Deal(**given)


@move_command("draw", 'draw Séamus --hidden --purpose "the fortune teller\'s card"', chance=True)
@click.argument("name", **CHARACTER)
@click.option("--deck", default=MAIN, metavar="NAME", help="The random deck to draw from.")
@click.option("--hidden", is_flag=True, help="Seal the card to the GMs and the character.")
def draw(context: Context, **given: Any) -> Move:
    """Draw one random card."""
    return moves.Draw(**given)


@move_command(
    "challenge",
    "challenge Zoë Stealth --difficulty 13 --play best\n"
    "challenge Zoë Charm --difficulty 9 --total 14 --when 21:30",
    chance=True,
)
@attempt
@difficulty(required=True)
@click.option("--redo", metavar="ENTRY", help="Void a mistyped challenge, and keep its card.")
def challenge(context: Context, difficulty: str, **given: Any) -> Move:
    """Test an ability against a sealed difficulty.

    Without --stand, --play, --draw, --reported or --total, it stays open until `answer`.
    """
    return moves.Challenge(difficulty=_asked(difficulty), **given)


@move_command(
    "contest", "contest Zoë Stealth --draw --against Rupert --resist Perception", chance=True
)
@attempt
@click.option("--against", required=True, metavar="NAME", help="The defender.", **CHARACTER)
@click.option("--resist", required=True, metavar="ABILITY", help="The defender's ability.", **TRAIT)
@click.option("--their-total", type=int, metavar="N", help="The defender's total on the slip.")
@click.option("--redo", metavar="ENTRY", help="Void a mistyped contest, and keep its cards.")
def contest(context: Context, **given: Any) -> Move:
    """Start an opposed challenge, which the defender answers.

    With --total and --their-total it is entered from a slip, and is settled at once.
    """
    return moves.Contest(**given)


@move_command("answer", "answer Rupert --draw\nanswer last --play best", chance=True)
@click.argument("entry", metavar="ENTRY|NAME", **CHARACTER)
@choice
def answer(context: Context, **given: Any) -> Move:
    """Answer a contest, or a challenge that was left open."""
    return moves.Answer(**given)


@move_command("drop", "drop last")
@click.argument("entry")
def drop(context: Context, entry: str) -> Move:
    """Let a push rest, without a follow-up.

    It is logged as a ruling. To say more, use `rule`.
    """
    return moves.DropPush(entry)


@move_command("bank", "bank Zoë QH")
@click.argument("name", **CHARACTER)
@click.argument("card")
def bank(context: Context, **given: Any) -> Move:
    """Keep one Fortune card for out-of-game actions.

    Do it before the session closes. CARD may be `best`, unless the hand is on paper.
    """
    return moves.Bank(**given)


action = Group("action", "Submit and answer out-of-game actions.", "action submit Zoë zoe.txt")


@move_command("submit", 'action submit Zoë zoe.txt --card-use "on the burglary"', action)
@click.argument("name", **CHARACTER)
@click.argument("file", metavar="FILE|-")
@click.option("--card-use", default="", metavar="TEXT", help="How the banked card is to be used.")
@encoding_option
def submit(context: Context, name: str, file: str, card_use: str, encoding: str | None) -> Move:
    """Seal a player's actions: 20 lines of 80 characters."""
    text = read_text(context.find(file), _ACTION_BYTES, encoding)
    return moves.SubmitActions(name, text, card_use)


@move_command("resolve", "action resolve Zoë Stealth --difficulty 14 --shift -2 --gm", action)
@click.argument("name", **CHARACTER)
@click.argument("ability", **TRAIT)
@item
@difficulty()
@click.option("--against", metavar="NAME", help="The defender. Only GMs learn it.", **CHARACTER)
@click.option("--resist", metavar="ABILITY", help="The defender's ability.", **TRAIT)
@click.option("--shift", default=0, metavar="RANKS", help="About -2 if vague, +1 if thorough.")
@click.option("--use-card", is_flag=True, help="Add the banked card.")
@click.option("--purpose", default="", metavar="TEXT", help="Which action this is.")
def resolve(
    context: Context, difficulty: str | None, against: str | None, resist: str | None, **given: Any
) -> Move:
    """Answer an item of a player's list with a check.

    Give --difficulty, or for an opposed check --against and --resist. The result is sealed to the
    GMs and the player. The defender is told nothing.
    """
    if difficulty is not None and against is None and resist is None:
        return moves.ResolveAction(difficulty=_asked(difficulty), **given)
    if difficulty is None and against is not None and resist is not None:
        return moves.ResolveOpposed(against=against, resist=resist, **given)
    raise Unreadable("usage", "Give either --difficulty, or --against with --resist.")


@move_command("answer", 'action answer Zoë "The Gräfin is not at home." --item 2', action)
@click.argument("name", **CHARACTER)
@click.argument("text")
@item
def answer_action(context: Context, **given: Any) -> Move:
    """Answer an item of a player's list in words alone.

    They are sealed to the GMs and the player.
    """
    return moves.AnswerAction(**given)


@move_command("close", "action close Zoë Rupert", action)
@click.argument("names", nargs=-1, required=True, metavar="NAME...", **CHARACTER)
def close_actions(context: Context, **given: Any) -> Move:
    """Close players' lists, which are pending until then."""
    return moves.CloseActions(**given)


events = Group("events", "Random events between nights.", "events draw --gm")


@move_command("draw", "events draw --gm", events, chance=True, summary=_by_name("event", "events"))
def draw_events(context: Context, purpose: str) -> Move:
    """Draw a random event for each player character who is due one."""
    return moves.DrawEvents(purpose)
