"""How things stand, now or at any entry."""

from collections.abc import Callable
from typing import Any

import click

from cli.context import Command, Group, LookCommand, command
from cli.playing import Fields, hint_hidden
from cli.terminal import screen
from ledger.chance.cards import read_card
from projections.viewer import Viewer

show = Group(
    "show", "Show hands, pools, outcomes, sheets, decks or open business.", "show hands --gm"
)
Render = Callable[[Any], bool | None]


class ShowCommand(LookCommand):
    """Shows the projection that it is named after. Its function draws that for people."""

    def look(self, view: Viewer, at: int | str | None) -> Fields:
        assert self.name is not None
        return {self.name: getattr(view, self.name)(at)}

    def draw(self, found: Fields) -> bool:
        assert self.callback is not None and self.name is not None
        return bool(self.callback(found[self.name]))

    def invoke(self, ctx: click.Context) -> None:
        view, at = ctx.obj.view(), ctx.params["at"]
        found = self.look(view, at)
        if ctx.obj.json:
            screen.emit(found)
            return
        if self.draw(found):
            hint_hidden(view.name)
        if view.name == "player" and at is None:
            screen.hint(f"This copy ends at #{view.log.size - 1}. `sync` or `import` updates it.")


class HandsCommand(ShowCommand):
    """Hands come with any banked cards, and with what each card is worth."""

    def look(self, view: Viewer, at: int | str | None) -> Fields:
        then = view.at(at)
        hands, banked = view.game.hands(then), view.game.banked(then)
        held = {code for cards in (*hands.values(), banked.values()) for code in cards if code}
        return {"hands": hands, "banked": banked, "values": {c: _worth(c) for c in sorted(held)}}

    def draw(self, found: Fields) -> bool:
        banked = {f"{name} (banked)": [card] for name, card in found["banked"].items()}
        return super().draw({"hands": found["hands"] | banked})


def shows(
    name: str, example: str, cls: type[ShowCommand] = ShowCommand
) -> Callable[[Render], Command]:
    at = click.option("--at", metavar="ENTRY", help="Just after this entry.")
    return lambda draw: command(name, f"show {name}{example}", show, cls)(at(draw))


def _worth(code: str) -> dict[str, int]:
    from projections.games.falkenstein import card_values

    return dict(zip(("in_suit", "off_suit"), card_values(read_card(code)), strict=True))


def _card(code: str | None) -> str:
    if code is None:
        return "??"
    card, own = read_card(code), _worth(code)["in_suit"]
    return f"{card.symbol if card.suit else code} {own:+}".ljust(7)


@shows("hands", " --as Zoë --at 40", HandsCommand)
def hands(found: dict[str, list[str | None]]) -> bool:
    """The Fortune cards that each player holds."""
    if not found:
        screen.say("Nobody holds Fortune cards.")
        return False
    screen.table(
        ("Character", "Cards"), ((n, "  ".join(map(_card, h)) or "none") for n, h in found.items())
    )
    cards = [card for hand in found.values() for card in hand]
    if any(cards):
        screen.hint("Values are in suit. Off suit a card adds 1; any ace -5, RJ +20, BJ -10.")
    return not all(cards)


@shows("pools", " --at 12")
def pools(found: dict[str, dict[str, int]]) -> None:
    """Each character's willpower, and the dice lost to harm."""
    if not found:
        screen.say("Nobody has a willpower pool.")
        return
    rows = (
        (name, f"{p['willpower']} of {p['rating']}", -p["health"] or "·", -p["psyche"] or "·")
        for name, p in found.items()
    )
    screen.table(("Character", "Willpower", "Health", "Psyche"), rows)


def _result(outcome: Fields) -> str:
    if outcome["outcome"] is None:
        return "sealed"
    if "successes" in outcome:
        score = f"{outcome['successes']} of {outcome['pool']}"
    else:
        score = str(outcome["total"]) + (
            "" if outcome["difficulty"] is None else f" v {outcome['difficulty']}"
        )
    return f"{score}, {outcome['outcome']}"


def _matter(outcome: Fields) -> str:
    notes = [outcome["purpose"] or outcome.get("ability") or " + ".join(outcome.get("traits", ()))]
    if "check" in outcome:
        # The status is that of just after the roll, which a spend may have changed.
        settled = outcome["status"] not in ("open", "waiting") and "amended" not in outcome
        notes.append(f"check #{outcome['check']}" + f" {outcome['status']}" * settled)
    notes += [f"willpower at #{outcome['amended']}"] if "amended" in outcome else []
    notes += [f"ruled “{text}”" if text else "ruled under seal" for text in outcome["rulings"]]
    notes += [f"voided at #{outcome['voided']}"] if outcome["voided"] else []
    return "; ".join(str(note) for note in notes if note)


@shows("outcomes", "")
def outcomes(found: list[Fields]) -> bool:
    """Every challenge's and roll's result, with what came after it."""
    if not found:
        screen.say("There are no outcomes yet.")
        return False
    rows = ((f"#{o['entry']}", o["name"], _result(o), _matter(o)) for o in found)
    screen.table(("Entry", "Character", "Result", "For"), rows)
    return any(o["outcome"] is None or o.get("difficulty", 0) is None for o in found)


def _traits(sheet: Fields) -> str:
    if "ranks" not in sheet:
        told = [f"{name} {dots}" for name, dots in sheet["traits"].items()]
        told += [f"quirk: {sheet['quirk']}"] if sheet.get("quirk") else []
        told += [f"contact: {name} ({note})" for name, note in sheet.get("contacts", {}).items()]
        return ", ".join(told)
    ranks = sheet["ranks"]
    sealed = None in ranks.values()
    told = [f"{name} {rank}" for name, rank in ranks.items() if rank not in (None, "Average")]
    return ", ".join([*told, f"{'others' if told else 'all'} {'sealed' if sealed else 'Average'}"])


@shows("sheets", " --gm")
def sheets(found: list[Fields]) -> bool:
    """The characters and their traits."""
    if not found:
        screen.say("There are no characters yet. Add one with `fairdeal character add`.")
    for sheet in found:
        notes = [
            sheet["player"],
            *(word for word in ("npc", "retired", "unfinished") if sheet.get(word)),
        ]
        notes += [f"once {name}" for name in sheet["former_names"]]
        aside = ", ".join("NPC" if note == "npc" else note for note in notes if note)
        screen.say(f"{sheet['name']}{f' ({aside})' if aside else ''}: {_traits(sheet)}", indent=4)
    return any(None in sheet["traits"].values() for sheet in found)


@shows("decks", "")
def decks(found: list[Fields]) -> None:
    """The live decks, and where their cards are."""
    if not found:
        screen.say("No deck is in play.")
        return
    rows = (
        (d["name"], f"#{d['entry']}", d["size"], d["free"], d["held"], d["used"]) for d in found
    )
    screen.table(("Deck", "Since", "Cards", "Undrawn", "Held", "Used"), rows)


@shows("pending", "")
def pending(found: list[Fields]) -> None:
    """Who has to act, and on what."""
    if found:
        screen.table(
            ("Entry", "Who", "Has to"), ((f"#{p['entry']}", p["who"], p["text"]) for p in found)
        )
    else:
        screen.say("Nothing is waiting for anyone.")


@shows("seats", "")
def seats(found: list[Fields]) -> None:
    """The keys that may act in this campaign."""
    rows = ((s["fingerprint"], s["role"], ", ".join(s["characters"]) or s["name"]) for s in found)
    screen.table(("Key", "Role", "For"), rows)
