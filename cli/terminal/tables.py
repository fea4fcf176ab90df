"""How things stand at an entry: as JSON, and drawn for people in the game's own words."""

from collections.abc import Callable
from typing import NamedTuple

from cli.terminal import screen
from ledger.rules.moves.base import EntryName
from projections import inventory
from projections.folds.outcomes import Outcome
from projections.teller import Fields, listed
from projections.viewer import Viewer

At = EntryName | None


class Table(NamedTuple):
    look: Callable[[Viewer, At], Fields]
    draw: Callable[[Viewer, At], bool | None]  # Whether some of it was hidden.


def _look_at_hands(view: Viewer, at: At) -> Fields:
    """Hands come with any banked cards, and with what each card is worth."""
    then = view.at(at)
    hands, banked = inventory.hands(then, view.game), inventory.banked(then, view.game)
    held = {code for cards in (*hands.values(), banked.values()) for code in cards if code}
    values = {code: view.game.wording.worth(code) for code in sorted(held)}
    paper = inventory.on_paper(then, view.game)
    return {"hands": hands, "banked": banked, "values": values, "paper": paper}


def _hands(view: Viewer, at: At) -> bool:
    found, wording = _look_at_hands(view, at), view.game.wording
    hands = found["hands"] | {f"{name} (banked)": [card] for name, card in found["banked"].items()}
    if not hands:
        screen.say(wording.no_hands)
        return False
    rows = (
        (name, f"{len(hand)} on paper")
        if name in found["paper"]
        else (name, "  ".join(wording.card(code) if code else "??" for code in hand) or "none")
        for name, hand in hands.items()
    )
    screen.table(("Character", "Cards"), rows)
    cards = [card for name, hand in hands.items() if name not in found["paper"] for card in hand]
    if any(cards) and wording.hands_hint:
        screen.hint(wording.hands_hint)
    return not all(cards)


def _pools(view: Viewer, at: At) -> None:
    wording = view.game.wording
    pools = {name: wording.pool(pool) for name, pool in view.pools(at).items()}
    if not pools:
        screen.say(wording.no_pools)
        return
    columns = list(dict.fromkeys(column for cells in pools.values() for column in cells))
    rows = ((name, *(cells.get(c, "·") for c in columns)) for name, cells in pools.items())
    screen.table(("Character", *columns), rows)


def _outcome(outcome: Outcome) -> tuple[str, ...]:
    result = outcome.result
    ending = "sealed" if result.outcome is None else f"{result.score}, {result.outcome}"
    notes = filter(None, (result.matter, result.part_of, *outcome.notes()))
    return f"#{outcome.entry}", outcome.name, ending, "; ".join(notes)


def _outcomes(view: Viewer, at: At) -> bool:
    if found := view.outcomes(at):
        screen.table(("Entry", "Character", "Result", "For"), map(_outcome, found))
    else:
        screen.say("There are no outcomes yet.")
    return any(outcome.result.hidden for outcome in found)


def _sheets(view: Viewer, at: At) -> bool:
    found = view.sheets(at)
    if not found:
        screen.say("There are no characters yet. Add one with `fairdeal character add`.")
    for sheet in found:
        notes = [
            sheet["player"],
            *(word for word in ("npc", "retired", "unfinished") if sheet.get(word)),
        ]
        notes += [f"once {name}" for name in sheet["former_names"]]
        aside = ", ".join("NPC" if note == "npc" else note for note in notes if note)
        traits = view.game.wording.traits(sheet)
        screen.say(f"{sheet['name']}{f' ({aside})' if aside else ''}: {traits}", indent=4)
    return any(None in sheet["traits"].values() for sheet in found)


def _decks(view: Viewer, at: At) -> None:
    if found := inventory.decks(view.at(at).state, view.game):
        rows = ((d.name, f"#{d.entry}", d.size, d.free, d.held, d.used) for d in found)
        screen.table(("Deck", "Since", "Cards", "Undrawn", "Held", "Used"), rows)
    else:
        screen.say("No deck is in play.")


def _pending(view: Viewer, at: At) -> None:
    if found := view.pending(at):
        rows = ((f"#{item['entry']}", item["who"], item["text"]) for item in found)
        screen.table(("Entry", "Who", "Has to"), rows)
    else:
        screen.say("Nothing is waiting for anyone.")
    if view.name == "gm":
        then = view.at(at)
        _sent_none([then.name(who) for who in view.game.without_actions(then.state)])


def _sent_none(names: list[str]) -> None:
    if names:
        screen.say(f"No out-of-game actions yet from {listed(names)}.", indent=2)


def _actions(view: Viewer, at: At) -> bool:
    found = view.actions(at)
    for one in found["lists"]:
        standing = "open" if one["open"] else "finished"
        screen.say(f"#{one['entry']} {one['name']}: {standing}", bold=True)
        for item in one["items"] or ():
            screen.say(f"  {item['item']}. {item['action']}", indent=5)
            for line in [*map(_answer, item["answers"])] or ["no answer"]:
                screen.say(f"     → {line}", indent=7)
        if one["card_use"]:
            screen.say(f"  The banked card: {one['card_use']}", indent=5)
        if one["other_answers"]:
            others = ", ".join(map(_answer, one["other_answers"]))
            screen.say(f"  {'Other answers' if one['items'] else 'Answers'}: {others}", indent=5)
    _sent_none(found["sent_none"])
    if not found["lists"] and not found["sent_none"]:
        screen.say("There are no lists of out-of-game actions.")
    return any(one["items"] is None for one in found["lists"])


def _answer(answer: Fields) -> str:
    told = f"“{answer['answer']}”" if answer["answer"] else answer["outcome"] or "sealed"
    return f"#{answer['entry']} {told}"


def _seats(view: Viewer, at: At) -> None:
    found = view.seats(at)
    rows = ((s["fingerprint"], s["role"], ", ".join(s["characters"]) or s["name"]) for s in found)
    screen.table(("Key", "Role", "For"), rows)


HANDS = Table(_look_at_hands, _hands)
POOLS = Table(lambda view, at: {"pools": view.pools(at)}, _pools)
OUTCOMES = Table(lambda view, at: {"outcomes": [o.fields() for o in view.outcomes(at)]}, _outcomes)
SHEETS = Table(lambda view, at: {"sheets": view.sheets(at)}, _sheets)
DECKS = Table(lambda view, at: {"decks": view.decks(at)}, _decks)
PENDING = Table(lambda view, at: {"pending": view.pending(at)}, _pending)
ACTIONS = Table(Viewer.actions, _actions)
SEATS = Table(lambda view, at: {"seats": view.seats(at)}, _seats)
