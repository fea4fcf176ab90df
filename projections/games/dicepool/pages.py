"""The dice-pool game's dice and chips on the table and in a handout."""

from collections.abc import Sequence

from ledger.rules.dicepool import values
from ledger.rules.dicepool.rolls import DiceRolled, Rolled
from ledger.rules.dicepool.state import DicePool, Person
from ledger.rules.events import Event
from ledger.rules.state import Character
from projections.games.common.holdings import Pool
from projections.games.common.pages import Pages, whose
from projections.games.dicepool.sentences import dice_of, label
from projections.pieces import Die, Gauge, Handout, Nothing, Scene, Sheet, Spot, Tag, Trait, Traits
from projections.teller import Teller


class DicePoolPages(Pages):
    footnote = "Chips are willpower. Gold dice are successes."

    def scene(self, event: Event, teller: Teller) -> Scene | None:
        if isinstance(event.body.command, DiceRolled):
            return _roll(event.body.result, teller)
        return super().scene(event, teller)

    def gauges(self, pool: Pool) -> list[Gauge]:
        left, rating = pool["willpower"], pool["rating"]
        harms = [name for name in ("health", "psyche") if pool[name]]
        tags = [Tag(f"{name.title()} -{pool[name]}", harm=True) for name in harms]
        return [Gauge(f"Willpower {left} of {rating}", left, rating, tags)]

    def handout(self, state: DicePool, characters: Sequence[Character], teller: Teller) -> Handout:
        handout = Handout([])
        for character in characters:
            person, owner = state.people[character.id], whose(character, characters)
            if not character.retired:
                handout.sections.append(_willpower(person, owner))
            handout.sections.append(_sheet(state, person, owner))
        return handout


def _roll(rolled: Rolled, teller: Teller) -> Scene:
    faces = dice_of(rolled, teller)
    if faces is None:
        dice = [Die(None)] * rolled.pool
    else:
        dice = [Die(face, hit=bool(values.successes([face]))) for face in faces]
    parts = " · ".join(f"{label(part, teller)} {part.dice}" for part in rolled.parts)
    return Scene([Spot([*dice] if dice else [Nothing("no dice")], parts)], dull=faces == [])


def _willpower(person: Person, owner: str) -> Gauge:
    def harm(name: str, lost: int) -> Tag:
        cost = f"-{lost} {'die' if lost == 1 else 'dice'}" if lost else "unharmed"
        return Tag(f"{name}: {cost}", harm=bool(lost))

    tags = [harm("Health", person.health), harm("Psyche", person.psyche)]
    text = f"{owner} willpower: {person.willpower} of {person.rating}"
    return Gauge(text, person.willpower, person.rating, tags)


def _sheet(state: DicePool, person: Person, owner: str) -> Sheet:
    kinds: dict[str, list[Trait]] = {}
    for name, dots in sorted(person.dots.items()):
        trait = Trait(name, dots, dots=max(dots, values.MOST_DOTS))
        kinds.setdefault(state.traits[name].kind, []).append(trait)
    remarks = [("Quirk", person.quirk)] if person.quirk else []
    remarks += [("Contact", f"{n} ({note})" if note else n) for n, note in person.contacts.items()]
    return Sheet(f"{owner} sheet", [Traits(f"{k}s", kinds[k]) for k in sorted(kinds)], remarks)
