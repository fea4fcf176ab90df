"""D4: the exact odds of a pool, before it is rolled."""

from ledger.rules.dicepool import values
from ledger.rules.dicepool.moves import Roll, command_of
from ledger.rules.dicepool.rolls import DiceRolled
from ledger.rules.dicepool.state import DicePool
from projections.games.dicepool.sentences import label
from projections.teller import Fields, Teller


def odds_of(pool: int) -> Fields:
    """For each outcome: its chance, and the chance of it or better."""
    cases, top = 3**pool, len(values.OUTCOMES) - 1
    exactly = [values.ways(pool, count) for count in range(top)]
    exactly.append(cases - sum(exactly))
    rows = [
        {
            "successes": count,
            "outcome": values.outcome(count),
            "chance": ways / cases,
            "or_better": sum(exactly[count:]) / cases,
        }
        for count, ways in enumerate(exactly)
    ]
    return {"pool": pool, "quality": values.pool_quality(pool), "odds": rows}


def odds_for(roll: Roll, teller: Teller) -> Fields:
    assert isinstance(teller.state, DicePool)
    return odds_ahead(command_of(roll, teller.state), teller)


def odds_ahead(command: DiceRolled, teller: Teller) -> Fields:
    state = teller.state
    assert isinstance(state, DicePool)
    parts = command.parts(state)
    named = [{"kind": p.kind, "name": label(p, teller), "dice": p.dice} for p in parts]
    return {
        "name": teller.name(command.who),
        "parts": named,
        **odds_of(command.pool(state, parts)[0]),
    }
