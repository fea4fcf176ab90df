"""Paper is the GM's word, even to a player with a key."""

from ledger import moves as m
from projections.explain import explain
from projections.luck import luck
from tests.support import viewer
from tests.support.paper_night import paper_night
from tests.support.proofs import proof_of, story
from tests.support.tables import challenge, refusal, table


def test_nothing_on_paper_counts_as_checked():
    host, ada, _, hers = paper_night()
    verdict = host.verify(key=ada.key)
    [found] = verdict.players
    assert verdict.ok and verdict.fixed == 0
    assert found.checked == found.confirmed == found.fixed == []
    assert set(hers) <= set(found.gms_word)
    view = viewer(host.ledger(), gm=True)
    assert [sample["title"] for sample in luck(view)["table"]["samples"]] == ["Random cards"]
    for seq in (hers[0], hers[1], hers[4], hers[-1]):
        assert "GM's word" in story(proof_of(host, seq))
        assert "could have typed in anything" in str(explain(view, seq).sections)


def test_a_player_cannot_name_her_own_card_or_total():
    host, ada = table("falkenstein", "Ada")
    host.play(m.Deal(["Ada"], paper=True), challenge())
    slip = m.Contest("Ada", "Stealth", "Bo", "Stealth", total=30, their_total=3)
    for move in (m.Answer(play="RJ"), m.Bank("Ada", "RJ"), slip):
        assert refusal(ada.sign, move) == "not-allowed"


def test_version_1_is_told_to_upgrade():
    [host] = table("falkenstein", version=1)
    for move in (m.Deal(paper=True), challenge(total=9), challenge(reported="QC", when="19:00")):
        assert refusal(host.play, move) == "upgrade-needed"
