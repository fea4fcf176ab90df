"""Turning entries into words and plain values, with only what the viewer may know."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ledger.campaign.knowledge import Knowledge
from ledger.chance.cards import Card
from ledger.chance.sealed import Sealed
from ledger.errors import Refused
from ledger.rules.events import Hidden
from ledger.rules.state import State

Fields = dict[str, Any]
Told = tuple[str, Fields]  # A sentence or two, and the same facts as JSON values.
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Teller:
    """Gives None for a secret that the viewer does not know, and then sets `withheld`.

    Characters go by their names in `state`, so that history finds those who were renamed, unless
    other `names` are given.
    """

    def __init__(
        self, state: State, knowledge: Knowledge, names: Mapping[int, str] | None = None
    ) -> None:
        self.state = state
        self.knowledge = knowledge
        self.ruleset = knowledge.origin.ruleset
        self.past = knowledge.past
        self.withheld = False
        self._names = names
        self._cards: dict[str, Card | None] = {}

    def name(self, who: int) -> str:
        return self.state.characters[who].name if self._names is None else self._names[who]

    def names(self, everyone: Iterable[int]) -> str:
        return listed(map(self.name, everyone))

    def known(self, look: Callable[[Knowledge], Any]) -> Any:
        try:
            return look(self.knowledge)
        except (Hidden, Refused):
            self.withheld = True
            return None

    def value(self, value: object, kind: type = object) -> Any:
        """A plain value as it is, or what a sealed one holds if that is of the expected kind."""
        if isinstance(value, Sealed):
            ref = value.sealed
            value = self.known(lambda knowledge: knowledge.value(ref))
        return value if isinstance(value, kind) else None

    def card(self, ref: str) -> Card | None:
        if ref not in self._cards:
            self._cards[ref] = self.known(lambda knowledge: knowledge.card(ref))
        self.withheld |= self._cards[ref] is None
        return self._cards[ref]


class Marked(str):
    """A sentence that names a command. Users can type backticks too, so pages go by `parts`."""

    parts: tuple[str, str, str]


def with_command(before: str, command: str, after: str) -> Marked:
    sentence = Marked(f"{before}`{command}`{after}")
    sentence.parts = before, command, after
    return sentence


def listed(items: Iterable[str], word: str = "and") -> str:
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} {word} {last}" if rest else last


def counted(number: int, one: str, many: str | None = None) -> str:
    word = _NUMBERS[number] if 0 <= number < len(_NUMBERS) else f"{number:,}"
    return f"{word} {one if number == 1 else many or one + 's'}"


def aside(purpose: object) -> str:
    return f" (“{purpose}”)" if purpose else ""


def codes(cards: Iterable[Card | None]) -> list[str | None]:
    return [card.code if card else None for card in cards]


def symbols(cards: Iterable[Card | None]) -> str:
    """The cards in words; empty unless at least one is known."""
    cards = list(cards)
    return ", ".join(card.symbol if card else "?" for card in cards) if any(cards) else ""
