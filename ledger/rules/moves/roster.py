"""Importing a roster: a row a character, a column a trait. No message repeats a trait's cell."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ledger import limits
from ledger.errors import FairdealError, Refused, Unreadable
from ledger.rules.moves.addresses import FOR_GOOD, has_address, player_name
from ledger.rules.moves.base import Desk, Move
from ledger.rules.moves.common import AddCharacter, SetCharacter
from ledger.rules.moves.roster_headings import NAME, NPC, PLAYER, TRAIT, asks_senders_name
from ledger.rules.moves.roster_layout import Column, Fault, Layout, Rows, fault
from ledger.rules.names import fold, look, tidy, whole_number

UNCOMPUTED = "#FORMULA!"  # Stands for a formula whose result was not saved.
_FAULTS_A_ROW = 10
_BROKEN = re.compile(r"#(?:REF!|N/A|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|BEZUG!|NV|WERT!|FORMULA!)")
_MARKUP = re.compile(r"</[a-z]+>|<br ?/?>|&#?\w+;|^\*\*.*\*\*$|\x1b\[", re.IGNORECASE)
_SKIPPED = re.compile(r"Skipped (column [A-Z]+)(?: \((.*)\))?, which is not a trait\.")
_YES = ("yes", "y", "true", "1", "x", "npc", "ja", "j", "wahr", "nsc", "✓", "✔")
_NO = ("", "no", "n", "false", "0", "pc", "nein", "falsch", "sc")
_IS_NPC = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)


def skipped_columns(warnings: Sequence[str]) -> list[str]:
    """The headings of the columns that an import's warnings name as skipped."""
    return [found[2] or found[1] for found in map(_SKIPPED.fullmatch, warnings) if found]


class ImportRoster(Move, frozen=True):
    """Adds the characters that are new, and changes what differs in the others.

    `rows` holds each row's number and the texts of its cells. An empty cell stands for the default.
    A trait without a column, and a character without a row, stay as they are.
    """

    rows: Rows

    def _carry_out(self, desk: Desk) -> None:
        layout = Layout(desk.ruleset.sheets, desk.state, self.rows)
        faults, seen = layout.faults, dict[int | str, int]()
        absent = set(desk.state.characters)
        moves: list[tuple[int, AddCharacter | SetCharacter]] = []
        for number, cells in layout.rows:
            if not any(column.of(cells) for column in layout.columns):
                layout.skipped_rows.append(number)
                continue
            name = layout.name.of(cells)
            known = desk.state.named_alike(name[: limits.NAME + 1])
            found = list(islice(_check_cells(desk, layout, number, cells), _FAULTS_A_ROW))
            first = seen.setdefault(known.id if known else look(name[: limits.TEXT]), number)
            if name and first != number:
                cause = f"This character is also in row {first}. Keep one, or rename one."
                found.append(fault(number, layout.name, cause))
            faults += found
            absent.discard(known.id if known else 0)
            if known and known.retired:
                desk.warn(f"Skipped row {number}: {known.name} has retired.")
            elif not found:
                moves.append((number, _move(desk, layout.columns, cells)))
                if not known and sum(map(bool, cells)) == 1 < len(layout.columns):
                    desk.warn(f"Row {number} has only a name, and makes a character: {name}.")
                if not known and _MARKUP.search(name):
                    desk.warn(
                        f"Row {number} has HTML, Markdown or colour codes in its name, which count "
                        "as part of it. `fairdeal character rename` changes a name."
                    )
        if not seen and not faults:
            cause = f"There is no character below the headings in row {layout.top}. Add some."
            raise Unreadable("bad-roster", cause)
        _warn_of_players(desk, layout, moves)
        _warn_of_new_traits(desk, layout)
        _warn(desk, layout, [move for _, move in moves], absent)
        for number, move in moves:
            try:
                desk.carry_out(move)
            except (Refused, Unreadable) as error:
                faults.append(Fault(number, None, error))
        if faults:
            raise _all_at_once(faults)


def _check_cells(desk: Desk, layout: Layout, row: int, cells: Sequence[str]) -> Iterator[Fault]:
    for column in layout.columns:
        if cause := _cause(desk, column, column.of(cells)):
            yield fault(row, column, cause)


def _cause(desk: Desk, column: Column, text: str) -> str | None:
    """What is wrong with a cell."""
    sheets = desk.ruleset.sheets
    if not text:
        return "The name is missing." if column.role == NAME else None
    if len(text) > limits.TEXT:
        return f"A text may have {limits.TEXT:,} characters. Shorten it."
    if _BROKEN.fullmatch(text):
        return "Its formula has no result. Mend it, or save the file from a spreadsheet program."
    if column.role == NPC:
        return None if fold(text) in _IS_NPC else "Write yes or no."
    if column.role != PLAYER and has_address(text):
        return f"This is an e-mail address. {FOR_GOOD} Remove it."
    if column.role != TRAIT:
        return _slipped(desk, column, text)
    if column.trait == "Quirk" or column.trait.startswith("contact:") or sheets.is_value(text):
        return None
    try:
        sheets.read(desk.state, desk, None, [(column.label, "?")])
    except FairdealError as error:
        return error.message  # The game's own words for what it takes.
    return None


def _slipped(desk: Desk, column: Column, text: str) -> str | None:
    """A name is public, so a rank that has slipped into its cell must not be logged."""
    initials = text.isalpha() and len(text) <= 3
    seat_number = column.role == PLAYER and whole_number(text) is not None
    if desk.ruleset.sheets.is_value(text) and not (initials or seat_number):
        return "This is a rank or dots, not a name. Have the cells slipped?"
    return None


def _move(
    desk: Desk, columns: Sequence[Column], cells: Sequence[str]
) -> AddCharacter | SetCharacter:
    own = {column.role: column.of(cells) for column in columns}
    traits = {column.label: column.of(cells) for column in columns if column.role == TRAIT}
    player = player_name(desk, own[PLAYER]) if PLAYER in own else None
    npc = _IS_NPC[fold(own[NPC])] if NPC in own else None
    known = desk.state.named_alike(own[NAME])
    if known is None:
        return AddCharacter(own[NAME], traits, player or "", bool(npc))
    # A column that is only taken for the player changes no character who is in the log already.
    guessed = any(c.role == PLAYER and asks_senders_name(c.heading) for c in columns)
    stays = guessed or player is None or fold(player) == fold(known.player)
    return SetCharacter(known.name, traits, None if stays else player, npc)


def _warn_of_players(
    desk: Desk, layout: Layout, moves: Sequence[tuple[int, AddCharacter | SetCharacter]]
) -> None:
    """Says what the log gets to know of real people, where the headings do not make that plain."""
    column = next((column for column in layout.columns if column.role == PLAYER), None)
    named = [(number, move.player) for number, move in moves if move.player]
    if column is None or not named:
        return
    if asks_senders_name(column.heading):
        desk.gives_away(
            f"The {column} is taken for the player, whose name everyone can read in the log."
        )
    cells = dict(layout.rows)
    tags = {name: None for number, name in named if name != tidy(column.of(cells[number]))}
    if tags:
        desk.warn(
            f"The e-mail addresses in {column} stay out of the log, which is public. It has "
            f"these names instead: {_some([*tags])}. The same address always gets the same one."
        )


def _warn_of_new_traits(desk: Desk, layout: Layout) -> None:
    """Where any heading makes a trait, a form's ages and postcodes would be logged as well."""
    sheets = desk.ruleset.sheets
    traits = (column for column in layout.columns if column.role == TRAIT)
    new = [column.trait for column in traits if sheets.is_spare(desk.state, column.label)]
    if new and sheets.takes_any_name:
        desk.gives_away(
            f"These columns go onto the sheets, which everyone can read: {', '.join(new)}. "
            "To skip one, start its heading with #."
        )


def _warn(
    desk: Desk, layout: Layout, moves: Sequence[AddCharacter | SetCharacter], absent: set[int]
) -> None:
    for column in layout.skipped_columns:
        desk.warn(f"Skipped {column}, which is not a trait.")
    for number in sorted(layout.skipped_rows):
        desk.warn(f"Skipped row {number}, which does not look like a character.")
    by_player: dict[str, list[AddCharacter]] = {}
    for move in moves:
        if isinstance(move, AddCharacter) and move.player and not move.npc:
            by_player.setdefault(fold(move.player), []).append(move)
    for first, *rest in by_player.values():
        if rest:
            desk.warn(
                f"{first.name} and {_some([move.name for move in rest])} have one player, "
                f"“{first.player}”, who knows the secrets of each and has one hand for all."
            )
    others = [desk.state.characters[who] for who in sorted(absent)]
    names = [other.name for other in others if not other.retired and not other.npc]
    if names and any(isinstance(move, AddCharacter) for move in moves):
        desk.warn(
            f"Not in this roster, and unchanged: {_some(names)}. A new name makes a new character; "
            "`fairdeal character rename` changes an old one's."
        )


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:5]) + f" and {len(names) - 5} more" * (len(names) > 5)


def _all_at_once(faults: list[Fault]) -> FairdealError:
    kind = Refused if all(isinstance(f.error, Refused) for f in faults) else Unreadable
    count = f"{len(faults):,} faults" if len(faults) > 1 else "a fault"
    error = kind("bad-roster", f"The roster has {count}, so nothing was imported.")
    faults.sort(key=lambda f: (f.row, f.column.at if f.column else -1))
    error.details = [str(fault) for fault in faults]
    return error
