"""A fold that is fed as the log grows gives what one pass over the whole log gives."""

import pytest

from ledger import Ledger, load_key, moves
from projections.folds.luck import Drawn
from projections.folds.outcomes import Outcomes
from projections.folds.pending import Pending
from projections.folds.timeline import Timeline
from projections.luck import luck
from tests.cli.web.pages import played
from tests.support import seeded_ledger, viewer

ADDED = [moves.AddCharacter("Ada"), moves.AddCharacter("Bram")]
# In each, later moves change how earlier entries read: reveals, rulings, voids and a new name.
NIGHTS = {
    "falkenstein": [
        *ADDED,
        moves.OpenSession(),
        moves.Deal(),
        moves.Draw("Ada", hidden=True),
        moves.Draw("Bram"),
        moves.Contest("Ada", "Stealth", against="Bram", resist="Perception", play=["best"]),
        moves.Answer("last", draw=True),
        moves.Challenge("Ada", "Stealth", difficulty=18, stand=True, private=True),
        moves.SetCharacter("Ada", rename="Cleo"),
        moves.Reveal(["last"]),
        moves.Rule("last", "She falls."),
        moves.Void("last", "She does not."),
        moves.CloseSession(),
        moves.Reveal(session=1),
    ],
    "dicepool": [
        moves.AddCharacter("Ada", {"Willpower": "2"}),
        moves.OpenSession(),
        moves.Roll("Ada", dice=3),
        moves.Rule("last", "It holds."),
        moves.Void("last", "It does not."),
        moves.Roll("Ada", dice=4, blind=True),
        moves.Reveal(["last"]),
        moves.StartExtended(["Ada"], 3, rolls_each=4),
        moves.Roll("Ada", dice=1, reported=[2], check="last"),
        moves.SetCharacter("Ada", rename="Cleo"),
        moves.SpendWillpower("Cleo"),
        moves.Roll("Cleo", dice=2, reported=[1, 1]),
        moves.Void("last", "Mistyped."),
    ],
}


def new_folds(view):
    game, rules = view.game, view.teller.ruleset
    return Outcomes(game), Pending(game, rules), Timeline(game, rules), Drawn(game)


def read(view, folds):
    outcomes, pending, line, drawn = map(view.catch_up, folds)
    teller = view.teller
    return {
        "outcomes": outcomes.read(teller),
        "pending": pending.read(teller),
        "entries": [line.entry(seq, teller) for seq in range(line.size)],
        "tracks": (line.places, line.decks, line.outcomes(teller), line.waits(teller)),
        "luck": luck(view, fold=drawn),
    }


@pytest.mark.parametrize("rules", NIGHTS)
def test_folds_that_follow_a_growing_log_serve_every_viewer(tmp_path, rules):
    with seeded_ledger(tmp_path / "campaign.ledger", rules) as ledger:
        kept, public = new_folds(viewer(ledger)), []
        for move in NIGHTS[rules]:
            ledger.play(move)
            for whose in ({"gm": True}, {"character": "Ada"}, {}):
                view = viewer(ledger, **whose)
                found = read(view, kept)
                assert found == read(view, new_folds(view))
                assert [item._asdict() for item in sorted(found["pending"])] == view.pending()
            public.append(found["outcomes"])
    first_read = {o.entry: o for outcomes in reversed(public) for o in outcomes}
    opened = [o for o in public[-1] if o.result.outcome != first_read[o.entry].result.outcome]
    assert opened and {outcome.name for outcome in opened} == {"Cleo"}


@pytest.mark.parametrize(
    "game",
    [("falkenstein", "roster.csv", "night.txt"), ("dicepool", "party.csv", "long-evening.txt")],
)
def test_a_fold_can_stop_at_any_entry(tmp_path, game):
    cli = played(tmp_path, *game)
    with Ledger.open(cli.ledger, load_key(cli.key)) as ledger:
        view = viewer(ledger, gm=True)
        folds = new_folds(view)
        for seq in range(ledger.size):
            assert [view.catch_up(fold, seq).size for fold in folds] == [seq + 1] * 4
        assert read(view, folds) == read(view, new_folds(view))


def test_a_fold_refuses_an_entry_out_of_turn(tmp_path):
    with seeded_ledger(tmp_path / "campaign.ledger", "dicepool") as ledger:
        ledger.play_all(ADDED)
        view = viewer(ledger)
        fold = view.catch_up(Outcomes(view.game), 0)
        for seq in (0, 2):
            with pytest.raises(ValueError, match=f"takes #1 next, not #{seq}"):
                fold.feed(next(view.walk(seq, seq + 1)))
