"""The dice-pool game, in words."""

from ledger.rules.dicepool import checks, rolls, sheets, values, willpower
from ledger.rules.dicepool.state import Check
from ledger.rules.dicepool.voids import Refunds
from ledger.rules.events import Event
from projections.games.common.holdings import Due
from projections.games.common.sentences import Sentences
from projections.teller import Fields, Teller, Told, aside, counted, listed

ENDINGS = {
    "succeeded": "It has succeeded.",
    "failed": "It has failed.",
    "escaped": "The quarry escapes.",
    "convinced": "The character is convinced.",
    "resisted": "The character has resisted.",
    "waiting": "The successes may now be bought down.",
    "ended": "The GM ends it.",
}


class DicePoolSentences(Sentences):
    STAKES = {"name": "the character", "traits": "the traits", "pool": "the pool"}

    def tell(self, event: Event, teller: Teller) -> Told:
        match command := event.body.command:
            case rolls.DiceRolled():
                return _roll(command, event, teller)
            case willpower.WillpowerStep():
                return _willpower(command, event, teller)
            case willpower.HarmSet():
                return _harmed(command, event, teller)
            case checks.CheckStarted():
                return _started(command, event, teller)
            case checks.CheckEnded():
                return _ended(command, event, teller)
            case sheets.TraitDefined():
                return _defined(command)
        return super().tell(event, teller)

    def task(self, due: Due, teller: Teller) -> str:
        match due.kind:
            case "resist":
                successes = counted(due.detail, "success", "successes")
                return f"buy down the persuasion's {successes}, or let the roll stand"
            case "check":
                return f"roll: the {score(due.detail, teller)}"
        return super().task(due, teller)

    def asked(self, command: object, teller: Teller) -> str:
        assert isinstance(command, rolls.DiceRolled)
        extras = [f"{command.modifier:+} dice"] * bool(command.modifier)
        for word, leaning in (("with", command.virtue), ("against", command.against)):
            if leaning:
                dice = "" if leaning.dice is None else f" for {leaning.dice}"
                extras.append(f"{word} {leaning.virtue}{dice}")
        extras += [f"helped by {teller.name(who)}'s {skill}" for who, skill in command.helpers]
        extras += ["against fear"] * command.fear + _secrecy(command)
        extras += [f"in the check of #{command.check}"] * (command.check is not None)
        extras += ["untrained"] * command.untrained + [f"redoing #{command.redo}"] * (
            command.redo is not None
        )
        if command.reported is not None:
            extras.append(f"with the dice typed in as {' '.join(map(str, command.reported))}")
        whose = f"{teller.name(command.who)}'s opposing roll" if command.opponent else "a roll"
        purpose = aside(purpose_of(command, teller))
        return f"{whose} of {', '.join([_rolled(command), *extras])}{purpose}"

    def signed(self, command: object, teller: Teller) -> str:
        if not isinstance(command, willpower.WillpowerSpent):
            return ""
        roll = self.asked(teller.past.event(command.roll).body.command, teller)
        return f"a point of willpower on #{command.roll}, {roll}"

    def changes(self, sheet: sheets.Dots, teller: Teller, new: bool) -> Told:
        told = [f"{name} {dots}" for name, dots in sheet.dots]
        if sheet.quirk is not None:
            told.append(f"the quirk “{sheet.quirk}”" if sheet.quirk else "no quirk")
        told += [
            f"{'no more' if note is None else 'the'} contact {n}" for n, note in sheet.contacts
        ]
        return ", ".join(told), {"traits": dict(sheet.dots)}

    def refunds(self, result: Refunds, teller: Teller) -> Told:
        if result.willpower and result.who is not None:
            verb = "gets back" if result.willpower > 0 else "gives up"
            text = f"{teller.name(result.who)} {verb} {abs(result.willpower)} willpower."
            return text, {"refund": result.willpower}
        return "", {}


def score(check: Check, teller: Teller) -> str:
    sums = listed(f"{teller.name(who)} {n}" for who, n in zip(check.who, check.sums, strict=True))
    if check.kind == "chase":
        return f"chase stands at {sums}; a lead of {check.target} escapes"
    rolled = f"with {sum(check.rolls)} of {check.total or check.each * len(check.who)} rolls made"
    if check.subject is not None:
        name = teller.name(check.subject)
        return (
            f"persuasion of {name} stands at {check.sums[0]} against Willpower {check.target}, "
            f"{rolled}"
        )
    reached = sum(check.sums) if check.total else sums
    return f"extended check stands at {reached} of {check.target} successes, {rolled}"


def _in_check(told: Told, check: Check | None, teller: Teller) -> Told:
    if check is None:
        return told
    text = f"{told[0]} The {score(check, teller)}. {ENDINGS.get(check.status, '')}".strip()
    return text, told[1] | check_fields(check, teller)


def check_fields(check: Check | None, teller: Teller) -> Fields:
    if check is None:
        return {}
    sums = {teller.name(who): n for who, n in zip(check.who, check.sums, strict=True)}
    return {"check": check.entry, "status": check.status, "sums": sums}


def _rolled(command: rolls.DiceRolled) -> str:
    dice = [counted(command.dice, "die", "dice")] * bool(command.dice or not command.traits)
    return " + ".join([*command.traits, *dice])


def _secrecy(command: rolls.DiceRolled) -> list[str]:
    return ["blind"] * command.blind + ["in private"] * bool(command.private)


def purpose_of(command: rolls.DiceRolled, teller: Teller) -> str | None:
    """None if it is sealed."""
    if not command.private:
        return command.purpose
    purpose = (teller.value(command.private, dict) or {}).get("purpose")
    return purpose if isinstance(purpose, str) else None


def label(part: rolls.Part, teller: Teller) -> str:
    if part.who is not None:
        return f"{teller.name(part.who)}'s {part.name}"
    if part.kind in ("health", "psyche"):
        return f"harm to {part.kind.title()}"
    return f"against {part.name}" if part.kind == "against" else part.name or part.kind


def dice_of(result: rolls.Rolled, teller: Teller) -> list[int] | None:
    """None if they are sealed, or open to something that is not dice."""
    dice = teller.value(result.dice, list)
    return dice if all(type(die) is int and 1 <= die <= 6 for die in dice or ()) else None


def _result(successes: int) -> str:
    return f"{counted(successes, 'success', 'successes')}, {values.outcome(successes)}"


def _roll(command: rolls.DiceRolled, event: Event, teller: Teller) -> Told:
    result: rolls.Rolled = event.body.result
    name, dice = teller.name(command.who), dice_of(result, teller)
    successes = None if dice is None else values.successes(dice)
    changes = [
        f"{p.dice:+} {label(p, teller)}" for p in result.parts if p.kind not in ("trait", "dice")
    ]
    text = f"Redoing #{command.redo}: " * (command.redo is not None)
    text += f"{name} rolls {', '.join([_rolled(command), *changes])}"
    opponent = teller.name(command.opponent) if command.opponent else None
    text += f", against {opponent}" * bool(opponent)
    purpose, manner = purpose_of(command, teller), ["against fear"] * command.fear
    text += "".join(f", {how}" for how in manner + _secrecy(command)) + aside(purpose)
    if dice is None or successes is None:
        text += f": {counted(result.pool, 'die', 'dice')}, sealed."
    elif not dice:
        text += (
            f": {'no willpower is left' if result.frightened else 'the pool is empty'}, failure."
        )
    else:
        text += f": {' '.join(map(str, dice))}, {_result(successes)}."
    parts = [{"kind": p.kind, "name": label(p, teller), "dice": p.dice} for p in result.parts]
    fields = {
        "name": name,
        "traits": list(command.traits),
        "parts": parts,
        "pool": result.pool,
        "dice": dice,
        "successes": successes,
        "outcome": None if successes is None else values.outcome(successes),
        "purpose": purpose,
        "blind": command.blind,
        **({"private": True} if command.private else {}),
        "fear": command.fear,
        "redo": command.redo,
        **({"opponent": opponent} if opponent else {}),
    }
    return _in_check((text, fields), result.check, teller)


def _willpower(command: willpower.WillpowerStep, event: Event, teller: Teller) -> Told:
    result: willpower.Willpower = event.body.result
    name = teller.name(command.who)
    fields: Fields = {"name": name, "willpower": result.willpower, "change": result.change}
    regains = f"regains {counted(result.change, 'point')}"
    if isinstance(command, willpower.WillpowerSpent) and result.successes is not None:
        does = f"spends a point on #{command.roll}, which counts as {_result(result.successes)}"
        fields |= {"amends": command.roll, "successes": result.successes, "outcome": result.outcome}
    elif isinstance(command, willpower.WillpowerResisted):
        bought = counted(command.points, "success", "successes")
        does = f"buys down {bought}" if command.points else "lets the roll stand"
    elif isinstance(command, willpower.WillpowerSlept):
        does = f"sleeps {counted(command.hours, 'hour')} and {regains}"
    else:
        assert isinstance(command, willpower.WillpowerIndulged)
        does = f"indulges {command.virtue}{aside(command.purpose)} and {regains}"
        fields["purpose"] = command.purpose
    return _in_check(
        (f"{name} {does}. Willpower: {result.willpower}.", fields), result.check, teller
    )


def _harmed(command: willpower.HarmSet, event: Event, teller: Teller) -> Told:
    name, health, psyche = (
        teller.name(command.who),
        event.body.result.health,
        event.body.result.psyche,
    )
    text = f"{name}'s harm now costs {counted(health, 'die', 'dice')} for Health"
    text += f" and {counted(psyche, 'die', 'dice')} for Psyche{aside(command.purpose)}."
    return text, {"name": name, "health": health, "psyche": psyche, "purpose": command.purpose}


def beginning(command: checks.CheckStarted, teller: Teller) -> str:
    who = teller.names(command.who)
    if command.kind == "chase":
        text = f"{teller.name(command.who[0])} flees from {teller.names(command.who[1:])}"
    elif command.subject is not None:
        text = f"{who} sets out to persuade {teller.name(command.subject)}"
    else:
        text = f"An extended check begins for {who}"
    return f"{text}{aside(command.purpose)}."


def _started(command: checks.CheckStarted, event: Event, teller: Teller) -> Told:
    told = beginning(command, teller), {"kind": command.kind, "purpose": command.purpose}
    return _in_check(told, event.body.result.check, teller)


def _ended(command: checks.CheckEnded, event: Event, teller: Teller) -> Told:
    return _in_check(
        (f"The check of #{command.entry} is over.", {}), event.body.result.check, teller
    )


def _defined(command: sheets.TraitDefined) -> Told:
    trait = command.trait
    needs = ["training"] * trait.training + trait.requires
    text = f"{trait.name} counts as {trait.kind}" + (
        f", and needs {listed(needs)}." if needs else "."
    )
    fields = {"training": trait.training, "requires": list(trait.requires)}
    return text, {"trait": trait.name, "kind": trait.kind, **fields}
