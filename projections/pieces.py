"""The pieces from which a game builds its part of a page. Pages draw them, and know no game.

Each becomes JSON with `msgspec.to_builtins`. Where several kinds may stand in one place, the field
`piece` names the kind.
"""

import msgspec


class _Piece(msgspec.Struct, frozen=True, tag_field="piece", tag=str.lower):
    pass


class PlayingCard(_Piece, frozen=True, tag="card"):
    """A code that is no playing card's is the card's own name."""

    code: str | None  # None lies face down.


class Die(_Piece, frozen=True):
    """Six-sided, with pips."""

    face: int | None  # None is sealed.
    hit: bool = False


class Thrown(_Piece, frozen=True, omit_defaults=True):
    """A die of any `kind`, such as "d20" or "dF". One that is `dropped` does not count."""

    kind: str
    face: int
    hit: bool = False
    dropped: bool = False
    exploded: bool = False


class Token(_Piece, frozen=True):
    """Whatever else chance gave, by its name, such as a coin."""

    text: str
    hit: bool = False


class Word(_Piece, frozen=True):
    text: str


class Nothing(_Piece, frozen=True):
    text: str  # As in "no dice".


class Total(_Piece, frozen=True):
    value: int | None


class Spot(msgspec.Struct, frozen=True, omit_defaults=True):
    """Things that lie together on the table, with a caption under them that `title` opens."""

    things: list[PlayingCard | Die | Thrown | Token | Word | Nothing | Total]
    caption: str = ""
    title: str = ""


class Scene(msgspec.Struct, frozen=True, omit_defaults=True):
    """What an entry puts on the table."""

    spots: list[Spot]
    between: str = ""  # As in "against".
    dull: bool = False  # A report does not open on it.


class Tag(msgspec.Struct, frozen=True):
    text: str
    harm: bool = False


class Gauge(_Piece, frozen=True):
    """A counter in words, and as `most` chips of which some are `full`."""

    text: str
    full: int = 0
    most: int = 0
    tags: list[Tag] = []


class Worth(msgspec.Struct, frozen=True):
    value: int
    when: str  # As in "off suit".


class Row(msgspec.Struct, frozen=True):
    heading: str
    cards: list[str | None]
    if_empty: str = ""


class Hand(_Piece, frozen=True):
    rows: list[Row]
    proven: bool = True  # Whether the page's check can show that these were dealt to her.


class Trait(msgspec.Struct, frozen=True):
    name: str
    value: int | None
    note: str = ""
    dots: int = 0  # With these, the value also shows as so many of them filled.


class Traits(msgspec.Struct, frozen=True):
    caption: str
    traits: list[Trait]
    suit: str = ""


class Sheet(_Piece, frozen=True):
    heading: str
    groups: list[Traits]
    remarks: list[tuple[str, str]] = []  # A label and its text.


class Handout(msgspec.Struct, frozen=True):
    sections: list[Hand | Gauge | Sheet]
    proves: int | None = None  # The entry whose proof it carries, in place of the whole export.
