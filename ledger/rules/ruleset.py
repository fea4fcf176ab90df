"""What a game consists of, and how its entries are decoded."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

import msgspec

from ledger import limits
from ledger.errors import Refused, Unverified
from ledger.rules.command import AnyCommand
from ledger.rules.common.sheets import Sheets
from ledger.rules.events import Body, Claim, Event
from ledger.rules.names import nearest
from ledger.rules.proving import Proving
from ledger.rules.state import Options, State

NEWER = "It may need a newer release of fairdeal."


class Option(NamedTuple):
    """A house rule. Its values are the given words, or the numbers of a range."""

    default: int | str | None
    values: Sequence[str] | range


class Holding(NamedTuple):
    """Something that outlasts a session, and that an entry sets, brings or takes away."""

    who: int | None  # None if it is the table's.
    name: str  # A card's is its ref.
    held: bool  # After that entry.


def _nothing_owed(state: Any) -> Iterator[AnyCommand]:
    return iter(())


class Ruleset:
    """A game in all its versions up to `version`. A rule asks the state which is in force."""

    def __init__(
        self,
        name: str,
        version: int,
        *,
        state: type[State],
        commands: Sequence[type[AnyCommand]],
        claims: Sequence[type[Claim]],
        options: Mapping[str, Option],
        sheets: Sheets,
        shuffle: Callable[[Any, str | None, bool], AnyCommand | None] = lambda *_: None,
        owed: Callable[[Any], Iterator[AnyCommand]] = _nothing_owed,
        holdings: Callable[[Body], Iterable[Holding]] = lambda body: (),
        proving: Proving | None = None,
    ) -> None:
        self.name = name
        self.version = version
        self.state = state
        self.commands = {command.TYPE: command for command in commands}
        self.options = options
        self.sheets = sheets
        # The step that replaces a deck, given its name and whether lanes were just renewed.
        self.shuffle = shuffle
        self.owed = owed  # Steps that the host takes unasked, such as a new session's decks.
        self.holdings = holdings  # Those that an entry changes.
        self.proving = proving or Proving()
        self._claims = claims
        self._decoders: dict[bytes, Callable[[bytes], Event]] = {}

    def read_options(self, typed: Mapping[str, int | str]) -> Options:
        """Every house rule with its value, so that no later default can change a campaign."""
        options = {name: o.default for name, o in self.options.items() if o.default is not None}
        for name, value in typed.items():
            if name not in self.options:
                raise Refused(
                    "unknown-option",
                    f"{self.name} has no option “{name}”.{nearest(name, self.options)}",
                )
            values, text = self.options[name].values, str(value).strip().lower()
            options[name] = int(text) if text.isdecimal() and len(text) < 9 else text
            if options[name] not in values:
                allowed = (
                    f"a number from {values[0]} to {values[-1]}"
                    if isinstance(values, range)
                    else " or ".join(values)
                )
                raise Refused("bad-option", f"The option {name} must be {allowed}.")
        return options

    def command(self, entry_type: str, fields: dict[str, Any]) -> AnyCommand:
        """The command inside a request or an ask."""
        try:
            return msgspec.convert(fields, self.commands[entry_type])
        except (KeyError, msgspec.ValidationError):
            raise Refused("bad-command", f"This game has no such command. {NEWER}") from None

    def decode(self, raw: bytes) -> Event:
        """Any entry but the first, from bytes that end as a canonical entry does."""
        # No text can imitate the key, since its quotes would be escaped.
        start = raw.rfind(b'"type":"') + 8
        if start < 8:
            raise Unverified("malformed", "The entry cannot be read: it has no type.")
        name = raw[start : raw.find(b'"', start)]
        try:
            return (self._decoders.get(name) or self._decoder(name))(raw)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise undecodable(error) from None

    def _decoder(self, name: bytes) -> Callable[[bytes], Event]:
        command = self.commands.get(name.decode("latin-1"))
        if command is None:
            shown = name[: limits.NAME].decode(errors="replace")
            raise Unverified("unknown-type", f"The entry type “{shown}” is unknown. {NEWER}")
        claim: Any = reduce(or_, self._claims or [Claim])
        result = None if command.RESULT is None else command.RESULT | None
        fields: Any = [("command", command), ("result", result, None), ("claims", list[claim], [])]
        body = msgspec.defstruct("Body", fields, bases=(Body,))
        event: Any = msgspec.defstruct("Event", [("body", body)], bases=(Event,))
        self._decoders[name] = msgspec.json.Decoder(event).decode
        return self._decoders[name]


def undecodable(error: Exception) -> Unverified:
    if "unknown field" in str(error):
        return Unverified("unknown-field", f"{str(error)[: limits.NAME]}. {NEWER}")
    return Unverified("malformed", f"The entry cannot be read: {str(error)[: limits.NAME]}.")
