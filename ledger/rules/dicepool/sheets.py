"""D1, D6, D10, D14, D16, D17: sheets, which are public."""

import re
from contextlib import suppress
from typing import Any, ClassVar

from msgspec.structs import replace

from ledger import limits
from ledger.errors import Refused, Unreadable
from ledger.log.canonical import Int
from ledger.rules.command import Command
from ledger.rules.common.characters import CharacterAdded, CharacterChanged, Sheet
from ledger.rules.common.sheets import Clerk, Sheets, TypedTraits
from ledger.rules.dicepool.state import DicePool, Person
from ledger.rules.dicepool.traits import CONTACTS, ENGLISH, PREFIXES, SPARE, VIRTUES, Kind, Trait
from ledger.rules.dicepool.values import MOST_DOTS, STRONG_VIRTUE
from ledger.rules.names import (
    begun,
    check_name,
    check_number,
    check_text,
    fold,
    spaced,
    tidy,
    whole_number,
)
from ledger.rules.state import State
from ledger.rules.table import Table

QUIRK = "Quirk"
_FIXED = ("virtue", "dynamic")


def _with_traits(state: DicePool, declared: list[Trait]) -> dict[str, Trait]:
    traits = state.traits | {trait.name: trait for trait in declared}
    if len(set(map(spaced, traits))) != len(traits):
        raise Refused("too-many", "A new trait is given in two spellings. Keep one.")
    if len(traits) > limits.TRAITS:
        raise Refused("too-many", f"A campaign may have {limits.TRAITS} different traits.")
    for trait in declared:
        check_name(trait.name, "the trait")
        if trait.kind in _FIXED or state.traits.get(trait.name, trait).kind in _FIXED:
            raise Refused("bad-trait", "The virtues and game dynamics are fixed by the game.")
        if trait.training and trait.kind != "skill":
            raise Refused("bad-trait", f"Only a skill can need training, and {trait.name} is none.")
        involved = [traits.get(name) for name in (trait.name, *trait.requires)]
        if trait.name in trait.requires or (
            trait.requires and not all(t and t.kind == "background" for t in involved)
        ):
            raise Refused("bad-trait", "Only a background can require others, all backgrounds.")
    return traits


def _check_backgrounds(traits: dict[str, Trait], dots: dict[str, int], whose: str) -> None:
    for name, rating in dots.items():
        if rating and (lacking := [n for n in traits[name].requires if not dots.get(n)]):
            raise Refused(
                "background-needed",
                f"{whose} needs a dot in {' and '.join(lacking)} to have {name}. "
                f"Give that too, or set {name}=0.",
            )


class Dots(Sheet):
    """A contact is a name and a note; without a note, the contact is lost."""

    declares: list[Trait] = []
    dots: list[tuple[str, Int]] = []
    quirk: str | None = None
    contacts: list[tuple[str, str | None]] = []

    def decide(self, state: DicePool, who: int, table: Table) -> None:
        traits = _with_traits(state, self.declares)
        for name, rating in self.dots:
            if name not in traits:
                state.trait(name)
            check_number(rating, 0, MOST_DOTS, name)
        person = state.people.get(who, Person())
        _check_backgrounds(traits, person.dots | dict(self.dots), "A character")
        check_text(self.quirk or "")
        if len(person.contacts) + len(self.contacts) > limits.TRAITS:
            raise Refused("too-many", f"A character may have {limits.TRAITS} contacts.")
        for name, note in self.contacts:
            check_name(name, "the contact")
            check_text(note or "")

    def evolve(self, state: DicePool, who: int) -> None:
        state.traits.update((trait.name, trait) for trait in self.declares)
        person = state.people.setdefault(who, Person())
        before = person.rating
        person.dots = {name: n for name, n in (person.dots | dict(self.dots)).items() if n}
        person.willpower = min(person.willpower + max(person.rating - before, 0), person.rating)
        if self.quirk is not None:
            person.quirk = self.quirk
        for name, note in self.contacts:
            if note is None:
                person.contacts.pop(name, None)
            else:
                person.contacts[name] = note


class Added(CharacterAdded):
    sheet: Dots


class Changed(CharacterChanged):
    sheet: Dots | None = None

    def decide(self, state: State, table: Table) -> None:
        super().decide(state, table)
        assert isinstance(state, DicePool)
        character = state.characters[self.who]
        # Prerequisites may have been added while it was retired. A new sheet has been checked.
        if character.retired and self.sheet is None and state.version > 1:
            _check_backgrounds(state.traits, state.people[self.who].dots, character.name)


class TraitDefined(Command[DicePool, None]):
    TYPE: ClassVar[str] = "trait.defined"
    CAST: ClassVar[bool] = True

    trait: Trait

    def decide(self, state: DicePool, table: Table) -> None:
        traits = _with_traits(state, [self.trait])
        for who, person in state.people.items():
            if not state.characters[who].retired:
                _check_backgrounds(traits, person.dots, state.characters[who].name)

    def evolve(self, state: DicePool, result: None, seq: int) -> None:
        state.traits[self.trait.name] = self.trait


def read_dots(text: str) -> int | None:
    """Dots as a number, or drawn as on a paper sheet."""
    drawn = re.fullmatch("([●•*]*)[○◦]*", text.replace(" ", ""))
    return len(drawn[1]) if drawn and drawn[0] else whole_number(text)


def proper_name(state: DicePool, typed: str) -> str:
    """The campaign's spelling of a trait; the typed one if it has no such trait."""
    if typed in state.traits:
        return typed
    key = spaced(typed)
    known = (name for name in state.traits if spaced(name) == key)
    return next(known, None) or ENGLISH.get(key, tidy(typed))


def known_trait(state: DicePool, typed: str) -> Trait:
    """A trait of the campaign, or else one of the game's that it has yet to declare."""
    name = proper_name(state, typed)
    if name not in state.traits and (spare := SPARE.get(spaced(name))):
        return state.traits.get(proper_name(state, spare.name), spare)
    return state.trait(name)


def name_in_play(state: DicePool, typed: str, kind: Kind | None = None) -> str:
    """As `proper_name`, but a beginning will do, of a trait of that kind. English comes first."""
    with suppress(Refused):
        return known_trait(state, typed).name
    names = [name for name, trait in state.rollable().items() if kind in (None, trait.kind)]
    german = ENGLISH | {spelling: trait.name for spelling, trait in SPARE.items()}
    return (
        begun(typed, {spaced(name): name for name in names})
        or begun(typed, {spelling: name for spelling, name in german.items() if name in names})
        or tidy(typed)
    )


def _declared(state: DicePool, label: str) -> tuple[str, Any]:
    """The name in a label, and the kind that it gives or that the campaign knows."""
    prefix, colon, name = label.partition(":")
    if not colon:
        if fold(label) in ("quirk", "marotte"):
            return QUIRK, "quirk"
        trait = known_trait(state, label)
        return trait.name, trait.kind
    kind = PREFIXES.get(spaced(prefix))
    if kind is None:
        raise Refused(
            "bad-trait",
            f"“{prefix}” is not a kind of trait. Use attribute, skill, background, gift, "
            "disadvantage or contact.",
        )
    if kind == "contact":
        return tidy(name), kind
    name = proper_name(state, name)
    heading = kind in _FIXED or spaced(prefix).startswith(("advantage", "vorteil"))
    return name, state.traits[name].kind if heading and name in state.traits else kind


class DicePoolSheets(Sheets):
    add = Added
    change = Changed

    def trait(self, state: DicePool, label: str) -> str:
        name, kind = _declared(state, label)
        return f"contact:{name}" if kind == "contact" else name

    def is_spare(self, state: DicePool, label: str) -> bool:
        return spaced(label) in SPARE and proper_name(state, label) not in state.traits

    def is_value(self, text: str) -> bool:
        return read_dots(text) in range(MOST_DOTS + 1)

    def known(self, state: DicePool) -> list[str]:
        return list(state.traits)

    def read(
        self, state: DicePool, clerk: Clerk, who: int | None, typed: TypedTraits
    ) -> Dots | None:
        person = Person() if who is None else state.people[who]
        sheet, dots = Dots(), dict[str, int]()
        for label, text in typed:
            name, kind = _declared(state, label)
            if kind == "quirk":
                sheet.quirk = None if text.strip() == person.quirk else text.strip()
            elif kind == "contact":
                name = next((known for known in person.contacts if fold(known) == fold(name)), name)
                note = None if fold(text) in ("", "0", "no", "none") else text.strip()
                if note != person.contacts.get(name):
                    sheet.contacts.append((name, note))
            else:
                rating = read_dots(text) if text.strip() else 0
                if rating is None:
                    raise Unreadable("bad-value", f"{name} needs 0 to {MOST_DOTS} dots.")
                if dots.setdefault(name, rating) != rating:
                    raise Unreadable("bad-value", f"{name} is given twice. Keep one.")
                if name not in state.traits:
                    sheet.declares.append(Trait(name, kind))
                elif state.traits[name].kind != kind:
                    sheet.declares.append(Trait(name, kind))
                    clerk.warn(f"{name} now counts as {kind}, on every sheet of the campaign.")
        sheet.dots = [(name, n) for name, n in dots.items() if n != person.dots.get(name, 0)]
        if who is None and len(sheet.contacts) > dots.get(CONTACTS, 0):
            clerk.warn(
                f"{len(sheet.contacts)} contacts are more than the Contacts background "
                f"({dots.get(CONTACTS, 0)}) gives a new character."
            )
        return sheet if who is None or sheet != Dots() else None

    def lacking(self, state: DicePool, who: int) -> list[str]:
        person = state.people[who]
        if state.characters[who].npc:
            return []
        lacking = {
            f"a virtue at {STRONG_VIRTUE} or more": all(
                person.dots.get(virtue, 0) < STRONG_VIRTUE for virtue in VIRTUES
            ),
            "a quirk": not person.quirk,
        }
        return [what for what, lacks in lacking.items() if lacks]


def redefined(trait: Trait, kind: Any, training: bool | None, requires: list[str] | None) -> Trait:
    return replace(
        trait,
        kind=kind or trait.kind,
        training=trait.training if training is None else training,
        requires=trait.requires if requires is None else requires,
    )


SHEETS = DicePoolSheets()
