"""The moves on a list of actions: submitting it, answering its items, and closing it."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET

from ledger import limits
from ledger.chance.sealed import Sealed
from ledger.errors import Refused, Unreadable
from ledger.rules.common.notes import check_words
from ledger.rules.common.requests import for_gms
from ledger.rules.falkenstein import actions, values
from ledger.rules.falkenstein.state import Falkenstein, Submission
from ledger.rules.falkenstein.trials import basis
from ledger.rules.falkenstein.typing_in import ability_named, sealed_difficulty
from ledger.rules.moves.base import Desk, Move, for_players, listed
from ledger.rules.names import check_number, check_text
from ledger.rules.past import citing
from ledger.rules.table import check_version


def _list_of(desk: Desk, who: int) -> Submission:
    """For a move of version 2 that only a GM may make, since it reads the list."""
    state = desk.game(Falkenstein)
    check_version(state, actions.ActionsClosed(who, 0))
    if desk.own_characters() is not None:
        raise for_gms()
    return actions.submission_of(state, who)


def _read(desk: Desk, sealed: object) -> Any:
    """None if this key was not sent it."""
    opening = desk.opening(sealed.sealed) if isinstance(sealed, Sealed) else None
    return opening and opening.value


def _items(desk: Desk, submission: Submission) -> list[str]:
    command: Any = desk.past.event(submission.at).body.command
    text = _read(desk, command.text)
    return values.action_items(text) if isinstance(text, str) else []


def _sealed_item(desk: Desk, who: int, number: int | None) -> Sealed | None:
    """Without a number, it is the list's only item, or else none."""
    items = _items(desk, _list_of(desk, who))
    if number is None and len(items) != 1:
        return None
    number = 1 if number is None else number
    if not 1 <= number <= len(items):
        raise Refused(
            "unknown-item",
            f"That list has no item {number}. `fairdeal show actions --gm` numbers them.",
        )
    return desk.seal({"number": number, "text": items[number - 1]})


def _defence(desk: Desk, who: int, defender: int, ability: str) -> int:
    """The rank with which a defender stands against this character's action."""
    _list_of(desk, who)
    if defender == who:
        raise Refused("bad-contest", "An opposed check needs two characters. Name another.")
    return basis(desk.game(Falkenstein), defender, ability, None).worth(desk)[0]


@for_players
class SubmitActions(Move, frozen=True):
    name: str
    text: str
    card_use: str = ""

    def _carry_out(self, desk: Desk) -> None:
        desk.game(Falkenstein)
        text = "\n".join(line.rstrip() for line in self.text.splitlines()).strip("\n")
        if not 0 < (lines := values.action_lines(text)) <= values.ACTION_LINES:
            raise actions.too_long(f" This one has {lines}.")
        check_text(self.card_use)
        use = desk.seal(self.card_use) if self.card_use.strip() else None
        desk.step(actions.ActionsSubmitted(desk.who(self.name), desk.seal(text), use))


class ResolveAction(Move, frozen=True):
    name: str
    ability: str
    difficulty: int | str
    shift: int = 0
    use_card: bool = False
    purpose: str = ""
    item: int | None = None

    def _carry_out(self, desk: Desk) -> None:
        _check_action(desk, self, self.difficulty, opponent={})


class ResolveOpposed(Move, frozen=True):
    """An action's check, whose difficulty is a defender's rank in `resist`."""

    name: str
    ability: str
    against: str
    resist: str
    shift: int = 0
    use_card: bool = False
    purpose: str = ""
    item: int | None = None

    def _carry_out(self, desk: Desk) -> None:
        defender, resist = (
            desk.who(self.against),
            ability_named(desk.game(Falkenstein), self.resist),
        )
        rank = _defence(desk, desk.who(self.name), defender, resist)
        _check_action(desk, self, rank, opponent={"character": defender, "ability": resist})


def _check_action(
    desk: Desk, move: ResolveAction | ResolveOpposed, level: int | str, opponent: dict[str, object]
) -> None:
    state = desk.game(Falkenstein)
    who, ability = desk.who(move.name), ability_named(state, move.ability)
    check_text(move.purpose)
    check_number(move.shift, -limits.NUMBER, limits.NUMBER, "A shift")
    terms = desk.seal({"ability": ability, "shift": move.shift, "purpose": move.purpose})
    submission = actions.submission_of(state, who).at
    check = actions.ActionResolved(
        who, submission, terms, sealed_difficulty(desk, level), move.use_card
    )
    if state.version > 1 or move.item is not None:
        check.item = _sealed_item(desk, who, move.item) or UNSET
        check.opponent = desk.seal(opponent)
    desk.step(check)


class AnswerAction(Move, frozen=True):
    """Answers one item of a player's list in words, without a check."""

    name: str
    text: str
    item: int | None = None

    def _carry_out(self, desk: Desk) -> None:
        who = desk.who(self.name)
        item = _sealed_item(desk, who, self.item)
        if item is None:
            raise Unreadable(
                "usage", "Say which item, with --item. `fairdeal show actions --gm` numbers them."
            )
        check_words(self.text, "what comes of the action")
        desk.step(actions.ActionAnswered(who, _list_of(desk, who).at, item, desk.seal(self.text)))


class CloseActions(Move, frozen=True):
    """Ends the GM's work on these players' lists."""

    names: Sequence[str]

    def _carry_out(self, desk: Desk) -> None:
        state = desk.game(Falkenstein)
        if not self.names:
            raise Unreadable("usage", "Name the characters whose lists to close.")
        for who in {state.holder(who): who for who in map(desk.who, listed(self.names))}.values():
            submission, name = _list_of(desk, who), state.characters[who].name
            if waiting := _awaiting_a_ruling(desk, submission):
                raise Refused(
                    "ruling-needed",
                    f"{name}'s list waits for a ruling on {waiting}. Give it with `fairdeal rule`, "
                    "or end a push with `fairdeal drop`.",
                )
            desk.step(actions.ActionsClosed(who, submission.at))
            if unanswered := _unanswered(desk, submission):
                desk.warn(f"In {name}'s list, no answer names item {unanswered}.")


def _awaiting_a_ruling(desk: Desk, submission: Submission) -> str:
    unruled = (seq for seq in submission.checks if seq in desk.state.rulings)
    outcomes = {seq: _read(desk, desk.past.event(seq).body.result.outcome) for seq in unruled}
    settled = ("success", "failure")
    return ", ".join(f"#{seq}" for seq, outcome in outcomes.items() if outcome not in settled)


def _unanswered(desk: Desk, submission: Submission) -> str:
    commands = (event.body.command for event in citing(desk.past, submission.at))
    items = (_read(desk, getattr(command, "item", None)) for command in commands)
    answered = {item["number"] for item in items if actions.is_item(item)}
    numbers = range(1, len(_items(desk, submission)) + 1)
    return " or ".join(str(number) for number in numbers if number not in answered)
