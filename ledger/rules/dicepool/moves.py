"""The moves of the dice-pool game."""

import re
from collections.abc import Sequence

from ledger.errors import Refused, Unreadable
from ledger.rules.dicepool import checks, rolls, sheets, willpower
from ledger.rules.dicepool.pools import read_pool
from ledger.rules.dicepool.state import DicePool
from ledger.rules.dicepool.traits import PREFIXES, Trait
from ledger.rules.dicepool.values import CHASE_LEAD
from ledger.rules.moves.base import Desk, EntryName, Move, entry_number, for_players, listed
from ledger.rules.moves.common import check_lender, to_redo, void_for_redo, withdraw_ask
from ledger.rules.moves.last import own_entry
from ledger.rules.names import check_text, spaced


@for_players
class Roll(Move, frozen=True):
    """`traits` may be a sum, such as "Wits+Stealth", "Wits-2" or "5d6".

    A virtue may give its dice, as in "Bravery:2". Each helper is a name and a skill.

    An NPC's roll with an `opponent` waits for a link from that character's keyed player.
    A `private` one seals its purpose and dice to the GMs and, unless it is blind, those who roll.
    """

    name: str
    traits: Sequence[str] = ()
    dice: int | None = None
    modifier: int = 0
    virtue: str | None = None
    against_virtue: str | None = None
    helpers: Sequence[tuple[str, str]] = ()
    fear: bool = False
    untrained: bool = False
    blind: bool = False
    reported: Sequence[int] | None = None
    check: EntryName | None = None
    redo: EntryName | None = None
    purpose: str = ""
    opponent: str | None = None
    private: bool = False

    def _carry_out(self, desk: Desk) -> None:
        state = desk.game(DicePool)
        roll, private = command_of(self, state), self.private
        if self.redo is not None:
            kind = rolls.DiceRolled.TYPE
            event = to_redo(desk, self.redo, lambda e: e.type == kind, kind, "roll to redo")
            if (before := withdraw_ask(desk, event, kind)) is None:
                if not isinstance(before := event.body.command, rolls.DiceRolled):
                    raise Refused(
                        "bad-redo", f"#{event.seq} is no roll. Name one, or use `fairdeal void`."
                    )
                void_for_redo(desk, event)
                roll.redo = event.seq
            roll.check, roll.blind = before.check, roll.blind or before.blind
            private = private or bool(before.private)
            roll.purpose = roll.purpose or _purpose(desk, before)
            if state.character(roll.who).npc:
                roll.opponent = roll.opponent or before.opponent
            if roll.reported is None and roll.pool(state, roll.parts(state))[0]:
                roll.reported = before.reported
        if self.check is not None:
            theirs = {entry for entry, check in state.checks.items() if roll.who in check.who}
            roll.check = desk.entry(self.check, theirs, "open check for that character").seq
        if self.opponent is not None and state.version > 1:
            check_lender(state, self.opponent)
        if private:
            check_text(roll.purpose)
            roll.private, roll.purpose = desk.seal({"purpose": roll.purpose}), ""
        elif roll.blind and roll.purpose:
            desk.warn(
                "The dice of a blind roll are sealed, but anyone can read its purpose. A private "
                "roll seals that too. "
                f"Add --private{', after `fairdeal upgrade`' * (state.version < 2)}."
            )
        if roll.check is None and not roll.is_sealed:
            _warn_of_checks(desk, state, roll.who)
        desk.step(roll)


def _purpose(desk: Desk, roll: rolls.DiceRolled) -> str:
    opening = desk.opening(roll.private.sealed) if roll.private else None
    return str(opening.value["purpose"]) if opening else roll.purpose


def _warn_of_checks(desk: Desk, state: DicePool, who: int) -> None:
    for check in state.checks.values():
        if check.status == "open" and who in checks.to_roll(check):
            desk.warn(
                f"The check of #{check.entry} waits for a roll by {state.character(who).name}, and "
                f"this one does not count for it. One that does needs `--check {check.entry}`."
            )


def command_of(roll: Roll, state: DicePool) -> rolls.DiceRolled:
    """The roll, without what it takes from earlier entries."""
    who, pool = state.find(roll.name).id, read_pool(state, listed(roll.traits))
    if not pool.traits and pool.dice is None and roll.dice is None:
        raise Unreadable("bad-pool", "Name one or two traits to roll, or give --dice N.")
    return rolls.DiceRolled(
        who,
        pool.traits,
        (roll.dice or 0) + (pool.dice or 0),
        roll.modifier + pool.modifier,
        _leaning(state, roll.virtue),
        _leaning(state, roll.against_virtue),
        [(state.find(name).id, sheets.name_in_play(state, s, "skill")) for name, s in roll.helpers],
        roll.fear,
        roll.untrained,
        roll.blind,
        None if roll.reported is None else list(roll.reported),
        purpose=roll.purpose,
        opponent=0 if roll.opponent is None else state.find(roll.opponent).id,
    )


def _leaning(state: DicePool, typed: str | None) -> rolls.Leaning | None:
    if typed is None:
        return None
    if match := re.fullmatch(r"(.*)[:=]\s*\+?([0-9]{1,9})\s*", typed):
        return rolls.Leaning(sheets.name_in_play(state, match[1], "virtue"), int(match[2]))
    return rolls.Leaning(sheets.name_in_play(state, typed, "virtue"))


@for_players
class SpendWillpower(Move, frozen=True):
    """With a `roll`, the point goes on that one or on none."""

    name: str
    roll: EntryName = "last"

    def _carry_out(self, desk: Desk) -> None:
        state, who = desk.game(DicePool), desk.who(self.name)
        person, named = state.person(who), entry_number(self.roll)
        roll, blind = person.latest, person.blind
        # Whoever knows of a later blind roll may mean that one.
        if blind is not None and (named == blind or (named is None and blind < desk.seen)):
            if roll is None or person.spent:
                raise willpower.is_blind(blind)
            raise willpower.is_blind(blind, f"For the open roll before it, add --roll {roll}.")
        if roll is None or named not in (None, roll):
            raise willpower.no_roll(state, who)
        check = desk.past.event(roll).body.result.check
        if check and willpower.ended_later(checks.latest(state, desk.past, check.entry), roll):
            desk.warn(
                f"A later entry ended the check of #{check.entry}, and that stands. The point "
                "counts for this roll alone; `fairdeal void` takes it back."
            )
        desk.step(willpower.WillpowerSpent(who, roll))


@for_players
class Resist(Move, frozen=True):
    """Buys down the latest persuasion roll that waits for this character."""

    name: str
    points: int

    def _carry_out(self, desk: Desk) -> None:
        state, who = desk.game(DicePool), desk.who(self.name)
        waiting = [c for c in state.checks.values() if c.subject == who and c.offered]
        if not waiting:
            raise willpower.nothing_to_resist(state, who)
        check = max(waiting, key=lambda c: c.last)
        desk.step(willpower.WillpowerResisted(who, check.entry, check.last, self.points))


class Sleep(Move, frozen=True):
    """A night's sleep of one character, or of each in a list."""

    name: str | Sequence[str]
    hours: int

    def _carry_out(self, desk: Desk) -> None:
        desk.game(DicePool)
        for who in dict.fromkeys(map(desk.who, listed(self.name) or [""])):
            desk.step(willpower.WillpowerSlept(who, self.hours))


class Indulge(Move, frozen=True):
    name: str
    virtue: str
    points: int = 1
    purpose: str = ""

    def _carry_out(self, desk: Desk) -> None:
        virtue = sheets.name_in_play(desk.game(DicePool), self.virtue, "virtue")
        desk.step(
            willpower.WillpowerIndulged(desk.who(self.name), virtue, self.points, self.purpose)
        )


class Harm(Move, frozen=True):
    """Sets the penalties in dice. None leaves one as it is."""

    name: str
    health: int | None = None
    psyche: int | None = None
    purpose: str = ""

    def _carry_out(self, desk: Desk) -> None:
        desk.game(DicePool)
        if self.health is None and self.psyche is None:
            raise Unreadable("bad-value", "Give --health N, --psyche N or both; 0 heals.")
        desk.step(willpower.HarmSet(desk.who(self.name), self.health, self.psyche, self.purpose))


class StartExtended(Move, frozen=True):
    names: Sequence[str]
    target: int
    rolls_each: int = 0
    rolls_total: int = 0
    purpose: str = ""

    def _carry_out(self, desk: Desk) -> None:
        desk.game(DicePool)
        who, limits = [*map(desk.who, listed(self.names))], (self.rolls_each, self.rolls_total)
        desk.step(checks.CheckStarted("extended", who, self.target, *limits, purpose=self.purpose))


class StartChase(Move, frozen=True):
    quarry: str
    pursuers: Sequence[str]
    lead: int = CHASE_LEAD
    purpose: str = ""

    def _carry_out(self, desk: Desk) -> None:
        desk.game(DicePool)
        who = [*map(desk.who, (self.quarry, *listed(self.pursuers)))]
        desk.step(checks.CheckStarted("chase", who, self.lead, purpose=self.purpose))


class StartPersuasion(Move, frozen=True):
    name: str
    by: str
    rolls: int
    purpose: str = ""

    def _carry_out(self, desk: Desk) -> None:
        desk.game(DicePool)
        by, subject = [desk.who(self.by)], desk.who(self.name)
        desk.step(checks.CheckStarted("persuasion", by, 0, 0, self.rolls, subject, self.purpose))


class EndCheck(Move, frozen=True):
    entry: EntryName = "last"

    def _carry_out(self, desk: Desk) -> None:
        running = set(desk.game(DicePool).checks)
        desk.step(checks.CheckEnded(own_entry(desk, self.entry, running, "open check").seq))


class DefineTrait(Move, frozen=True):
    """Adds a trait to the campaign, or changes one. None leaves a property as it is."""

    name: str
    kind: str | None = None
    training: bool | None = None
    requires: Sequence[str] | None = None

    def _carry_out(self, desk: Desk) -> None:
        state = desk.game(DicePool)
        name = sheets.proper_name(state, self.name)
        kind = None if self.kind is None else PREFIXES.get(spaced(self.kind), "contact")
        if kind == "contact":
            raise Refused(
                "bad-trait", "A trait is an attribute, skill, background, gift or disadvantage."
            )
        trait = state.traits.get(name, Trait(name, "skill")) if kind else None
        trait, requires = trait or sheets.known_trait(state, name), None
        if self.requires is not None:
            needed = [sheets.known_trait(state, typed) for typed in listed(self.requires)]
            for background in needed:
                if background.name not in state.traits:
                    desk.step(sheets.TraitDefined(background))
            requires = [background.name for background in needed]
        desk.step(sheets.TraitDefined(sheets.redefined(trait, kind, self.training, requires)))
