"""How things stand, now or at any entry."""

import click

from cli.context import CHARACTER, Context, Group, LookCommand, command
from cli.terminal import screen, tables
from cli.terminal.entries import hint_hidden, signed_by
from projections import times
from projections.teller import Fields
from projections.viewer import Viewer

show = Group(
    "show", "Show hands, pools, outcomes, sheets, decks or open business.", "show hands --gm"
)


class ShowCommand(LookCommand):
    def __init__(self, name: str, table: tables.Table, help: str, example: str = "") -> None:
        at = click.Option(["--at"], metavar="ENTRY", help="Just after this entry.")
        super().__init__(name, help=help, params=[at], example=f"show {name}{example}")
        self._table = table

    def look(self, view: Viewer, at: tables.At) -> Fields:
        return self._table.look(view, at)

    def draw(self, view: Viewer, at: tables.At) -> bool:
        return bool(self._table.draw(view, at))

    def invoke(self, ctx: click.Context) -> None:
        view, at = ctx.obj.view(), ctx.params["at"]
        if ctx.obj.json:
            screen.emit(self.look(view, at))
            return
        if self.draw(view, at):
            hint_hidden(view.name)
        if view.name == "player" and at is None:
            screen.hint(f"This copy ends at #{view.log.size - 1}. `sync` or `import` updates it.")


for _command in (
    ShowCommand("hands", tables.HANDS, "The cards that each player holds.", " --as Zoë --at 40"),
    ShowCommand(
        "pools", tables.POOLS, "Each character's willpower and harm, or named pools.", " --at 12"
    ),
    ShowCommand(
        "outcomes", tables.OUTCOMES, "Every challenge's and roll's result, with what came after it."
    ),
    ShowCommand("sheets", tables.SHEETS, "The characters and their traits.", " --gm"),
    ShowCommand("decks", tables.DECKS, "The live decks, and where their cards are."),
    ShowCommand("pending", tables.PENDING, "Who has to act, and on what."),
    ShowCommand(
        "actions", tables.ACTIONS, "Out-of-game actions by item, and who has sent none.", " --gm"
    ),
    ShowCommand("seats", tables.SEATS, "The keys that may act in this campaign."),
):
    show.add_command(_command)


@command("willpower", "show willpower Ignaz", group=show)
@click.argument("name", **CHARACTER)
@click.option("--at", metavar="ENTRY", help="Just after this entry.")
def willpower(context: Context, name: str, at: str | None) -> None:
    """Every change of one character's willpower, and the balance."""
    view = context.view()
    _tell_statement(context, view, view.willpower(name, at), "willpower", "rating")


@command("pool", "show pool Ann HP", group=show)
@click.argument("name", **CHARACTER)
@click.argument("pool")
@click.option("--at", metavar="ENTRY", help="Just after this entry.")
def pool(context: Context, name: str, pool: str, at: str | None) -> None:
    """Every change of one character's named pool, and the balance."""
    view = context.view()
    _tell_statement(context, view, view.pool(name, pool, at), "value", "max")


def _tell_statement(
    context: Context, view: Viewer, statement: Fields, value: str, most: str
) -> None:
    if context.json:
        screen.emit(statement)
        return
    lines = sorted(statement["changes"] + statement["unchanged"], key=lambda line: line["entry"])
    rows = (_statement_row(line, line[value], view) for line in lines)
    screen.table(("Entry", "When", "Change", "Left", "Why"), rows)
    left = f"{statement[value]}" + f" of {statement[most]}" * (statement[most] is not None)
    screen.say(f"{statement['name']} has {left} {statement['pool']}.", bold=True)


def _statement_row(line: Fields, left: int, view: Viewer) -> tuple[object, ...]:
    why = line["text"]
    why += f" [{signed_by(line['entry'], view)}]" if line["by"] == "player" else ""
    why += f" [voided at #{line['voided']}]" * bool(line["voided"])
    change = f"{line['change']:+}" if line["change"] else "0"
    return f"#{line['entry']}", times.moment(line["time"]), change, left, why
