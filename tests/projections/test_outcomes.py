from ledger import moves
from projections import View
from tests.support.forgery import Forger


def test_a_roll_takes_over_the_status_and_the_ruling_of_its_spend():
    ada = moves.AddCharacter("Ada", {"Willpower": "2"})
    host = Forger.new("dicepool", ada, moves.StartExtended(["Ada"], 1, rolls_each=1))
    roll = host.play(moves.Roll("Ada", dice=1, reported=[2], check="last"))
    host.play(moves.SpendWillpower("Ada"), moves.Rule("last", "Just in time."))
    view = View(host.ledger())
    [before], [after] = view.outcomes(roll), view.outcomes()
    assert (before["outcome"], before["status"], before["rulings"]) == ("failure", "failed", [])
    assert (after["outcome"], after["status"]) == ("barely", "succeeded")
    assert after["rulings"] == ["Just in time."]


def test_voiding_a_spend_takes_back_its_outcome_and_its_ruling():
    host = Forger.new("dicepool", moves.AddCharacter("Ada", {"Willpower": "2"}))
    roll = host.play(moves.Roll("Ada", dice=1, reported=[2]))
    spend = host.play(moves.SpendWillpower("Ada"))
    host.play(moves.Rule(spend, "Just in time."), moves.Void(spend, "She had not asked."))
    view = View(host.ledger())
    assert view.outcomes() == view.outcomes(roll) != view.outcomes(spend)
