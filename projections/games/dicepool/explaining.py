"""The dice-pool game's arithmetic, step by step."""

from collections.abc import Iterator

from ledger.rules.dicepool import checks, rolls, values, willpower
from ledger.rules.dicepool.state import Check, DicePool
from ledger.rules.events import Claim, Event
from projections.games.common.explaining import Explaining
from projections.games.dicepool.odds import odds_of
from projections.games.dicepool.sentences import dice_of, score
from projections.teller import Teller, counted, listed

_PARTS = {
    "trait": ("{name}", "D2"),
    "dice": ("The number of dice named", "D2"),
    "modifier": ("The modifier", "the GM's call"),
    "virtue": ("Acting in the spirit of {name}", "D15"),
    "against": ("Acting against {name}", "D15"),
    "helper": ("{who}'s help with {name}", "D9"),
    "health": ("Harm to Health", "D5"),
    "psyche": ("Harm to Psyche", "D5"),
}


class DicePoolExplaining(Explaining):
    def before(self, event: Event, state: DicePool, teller: Teller) -> Iterator[str]:
        command = event.body.command
        if not isinstance(command, rolls.DiceRolled | willpower.WillpowerStep | willpower.HarmSet):
            yield from super().before(event, state, teller)
            return
        yield _person(command.who, state, teller)
        for seq in (getattr(command, "roll", None), getattr(command, "redo", None)):
            if seq is not None:
                yield self.retold(seq, teller)
        result = event.body.result
        if isinstance(result, checks.InCheck) and result.prior is not None:
            check = teller.past.event(result.prior).body.result.check
            yield f"As of #{result.prior}, the {score(check, teller)}."

    def reckoning(self, event: Event, teller: Teller) -> Iterator[str]:
        match command := event.body.command:
            case rolls.DiceRolled():
                return _roll(command, event, teller)
            case willpower.WillpowerStep():
                return _willpower(command, event, teller)
            case willpower.HarmSet():
                return _harmed()
            case checks.CheckStep():
                return _check(event.body.result.check, teller)
        return super().reckoning(event, teller)

    def blind_dice(self, event: Event, teller: Teller) -> tuple[int, list[int]]:
        return (
            (event.body.result.pool, []) if event.body.redo else super().blind_dice(event, teller)
        )

    def subject(self, claim: Claim, event: Event, teller: Teller) -> str:
        if isinstance(claim, rolls.BlindDice):
            return "the sealed dice are those that the lane gave"
        return super().subject(claim, event, teller)


def _person(who: int, state: DicePool, teller: Teller) -> str:
    person = state.people[who]
    harms = (("Health", person.health), ("Psyche", person.psyche))
    harm = listed(f"{counted(n, 'die', 'dice')} for {what}" for what, n in harms if n)
    return f"{teller.name(who)} had {person.willpower} of {person.rating} willpower, and " + (
        f"harm that cost {harm}." if harm else "no harm."
    )


def _check(check: Check | None, teller: Teller) -> Iterator[str]:
    if check is None:
        return
    if check.kind == "chase":
        rule = "the quarry escapes with a big enough lead, once all have rolled in a round (D8)"
    elif check.kind == "persuasion":
        rule = "the successes, summed, have to exceed the Willpower rating (D12)"
    elif check.total:
        rule = "everyone's successes are pooled, within a limit on all their rolls (D7)"
    else:
        rule = "someone has to reach the target alone, within their own rolls (D7)"
    yield f"In the check of #{check.entry}, {rule}."
    yield f"After this entry, the {score(check, teller)}. Its status is “{check.status}”."


def _pool(result: rolls.Rolled, teller: Teller) -> Iterator[str]:
    for part in result.parts:
        form, rule = _PARTS[part.kind]
        what = form.format(name=part.name, who="" if part.who is None else teller.name(part.who))
        verb = "takes away" if part.dice < 0 else "gives"
        yield f"{what} {verb} {counted(abs(part.dice), 'die', 'dice')} ({rule})."
    terms = [part.dice for part in result.parts] or [0]
    summed = "".join(f" {'-' if n < 0 else '+'} {abs(n)}" for n in terms[1:])
    summed = f"{terms[0]}{summed} = {sum(terms)}" if summed else str(terms[0])
    if result.frightened:
        yield "It is a roll against fear with no willpower left, which fails with no dice (D13)."
    elif not result.pool:
        yield f"The pool is {summed}. A pool of 0 or less rolls nothing, and fails (D5)."
    else:
        yield f"The pool is {summed}, which is {values.pool_quality(result.pool)} (D4)."


def _roll(command: rolls.DiceRolled, event: Event, teller: Teller) -> Iterator[str]:
    result: rolls.Rolled = event.body.result
    if command.untrained:
        yield "The GM allows it even without training (D6)."
    yield from _pool(result, teller)
    dice = dice_of(result, teller)
    if dice is None and not command.blind:
        yield "The roll is private: its dice are sealed to the GMs and those who rolled."
    elif dice is None:
        yield "The roll is blind: its dice are sealed to the GMs."
    elif dice:
        count = values.successes(dice)
        yield (
            f"The dice show {' '.join(map(str, dice))}. Each 5 or 6 is a success (D2), which makes "
            f"{counted(count, 'success', 'successes')}: “{values.outcome(count)}” (D3)."
        )
        row = next(r for r in odds_of(len(dice))["odds"] if r["outcome"] == values.outcome(count))
        chance, what = (
            (row["or_better"], "do this well or better") if count else (row["chance"], "fail")
        )
        percent = (
            "under 0.1%" if chance < 0.001 else "over 99.9%" if chance > 0.999 else f"{chance:.1%}"
        )
        yield f"With this pool, fair dice {what} {percent} of the time (D4)."
    yield from _check(result.check, teller)


def _willpower(command: willpower.WillpowerStep, event: Event, teller: Teller) -> Iterator[str]:
    result: willpower.Willpower = event.body.result
    if isinstance(command, willpower.WillpowerSpent):
        if teller.state.options["willpower"] == "adds":
            yield "By this campaign's house rule, one point adds one success to a roll (D11)."
        else:
            yield "One point makes a roll that had no success count as one success (D11)."
    elif isinstance(command, willpower.WillpowerResisted):
        yield "Straight after a persuasion roll, each point cancels one of its successes (D12)."
    elif isinstance(command, willpower.WillpowerSlept):
        yield f"Sleep of {values.SLEEP_HOURS} hours or more restores one point (D13)."
    else:
        yield f"Indulging a virtue rated {values.STRONG_VIRTUE} or more restores willpower (D13)."
    if isinstance(command, willpower.WillpowerSlept | willpower.WillpowerIndulged):
        yield "The pool never exceeds the rating (D10, D13)."
    change = f"{'-' if result.change < 0 else '+'} {abs(result.change)}"
    yield f"Willpower is {result.willpower - result.change} {change} = {result.willpower}."
    yield from _check(result.check, teller)


def _harmed() -> Iterator[str]:
    yield "The GM sets each penalty, and both are taken from every roll from here on (D5)."
