"""Each kind of claim: the host's word while it is sealed, and proven or false once opened."""

from functools import partial

import pytest

from ledger import import_log
from ledger import moves as m
from ledger.campaign.knowledge import Knowledge
from ledger.chance.cards import read_card
from ledger.chance.sealed import Sealed
from ledger.log.canonical import b64
from ledger.log.envelopes import Opening, seal_envelope
from ledger.rules.falkenstein import actions, challenges, trials
from projections import View
from tests.support import forged


@pytest.fixture(params=[1, 2], ids="v{}".format)
def version(request):
    return request.param


@pytest.fixture
def night(version):
    return partial(forged.night, version=version)


def false_only_once_opened(host, seq):
    assert host.caught() == [] and host.verify().claims["sealed"] > 0
    host.play(m.Reveal([seq], difficulty=True))
    assert host.caught() == [("false-claim", seq)] and host.verify().claims["false"] >= 1


def challenge(**more):
    return m.Challenge("Ada", "Charm", 9, **more)


def test_true_claims_are_proven_as_their_secrets_open(night):
    host = night(challenge(draw=True))
    counts = [host.verify().claims]
    for difficulty in (False, True):
        host.play(m.Reveal([7], difficulty=difficulty))
        counts.append(host.verify().claims)
    assert counts == [{"proven": n, "sealed": 2 - n, "false": 0} for n in range(3)]


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("lie", [{"total": 26}, {"outcome": "overwhelming"}], ids=str)
def test_a_false_total_or_outcome(night, lie, private):
    host = night()
    with host.lying(**lie):
        seq = host.play(challenge(reported="2H", private=private))
    false_only_once_opened(host, seq)


def test_a_total_that_rests_on_no_secret_is_false_at_once(night):
    host = night()
    with host.lying(total=7):
        seq = host.play(challenge(stand=True))
    assert host.caught() == [("false-claim", seq)]


@pytest.mark.parametrize(
    ("choice", "possible", "impossible"),
    [({"stand": True}, [3, 18], [0, 7, 21]), ({"draw": True}, [-7, 4, 31, 38], [-8, -6, 33, 39])],
)
def test_a_total_that_no_rank_and_card_could_give_is_false_unopened(
    night, choice, possible, impossible
):
    for total in (*possible, *impossible):
        host = night(m.SetCharacter("Ada", {"Charm": "Good"}))
        with host.lying(total=total):
            seq = host.play(challenge(**choice))
        assert host.caught() == [("false-claim", seq)] * (total in impossible), total


def test_opening_the_card_or_the_rank_alone_can_show_a_total_impossible(night):
    for opened in ("card", "rank"):
        host = night(m.SetCharacter("Ada", {"Charm": "Good"}))
        with host.lying(total=31):
            seq = host.play(challenge(reported="2H"))
        [claim, _] = host.body(seq)["claims"]
        assert host.caught() == []
        host.reveal(claim["cards"][0] if opened == "card" else claim["basis"]["rank"])
        assert host.caught() == [("false-claim", seq)]


def test_a_follow_up_to_a_sealed_outcome_that_was_no_push(night):
    host = night(challenge(stand=True, private=True))
    with host.lying(was_push=True):
        seq = host.play(challenge(stand=True, follows=7))
    false_only_once_opened(host, seq)


def test_false_blind_dice(version):
    host = forged.party(version)
    with host.lying(blind_dice=[6] * 12):
        seq = host.play(m.Roll("Ada", dice=12, blind=True))
    false_only_once_opened(host, seq)


def submit(host, text):
    text = Sealed(**host.seal(text))
    with host.lying(fits=True), host.desk() as desk:
        desk.step(actions.ActionsSubmitted(1, text))
    return host.last


def test_a_list_of_21_lines_said_to_fit(night):
    host = night(m.CloseSession())
    false_only_once_opened(host, submit(host, "spy\n" * 21))


def test_a_list_admitted_not_to_fit(night):
    host = night(m.CloseSession())
    seq = submit(host, "spy\n" * 21)
    host.body(seq)["claims"][0]["says"] = False
    assert host.caught() == [("too-many-lines", seq)]


def event_card(night, code):
    """A log whose last entry is an event of one card, which is then stacked to be this one."""
    host = night(m.CloseSession())
    while True:
        with host.desk() as desk:
            desk.step(desk.ruleset.command("event.drawn", {"who": 1}))
        if "discarded" not in host.body()["result"]:
            break
        host.play(m.Void("last", "again"))
    [ref] = host.body()["result"]["cards"]
    host.stack({ref: read_card(code).number})
    return host, ref


def test_a_seven_that_was_not_discarded(night):
    host, _ = event_card(night, "7S")
    false_only_once_opened(host, host.last)


def test_a_king_discarded_as_if_a_seven(night):
    host, ref = event_card(night, "KS")
    host.body()["openings"] = [host.opening(ref)]
    assert host.caught() == [("wrong-openings", host.last)]


@pytest.mark.parametrize(
    ("rank", "card", "difficulty"), [(7, 0, 9), ("Good", 0, 9), (9, 54, 9), (9, 0, "hard")]
)
def test_a_secret_that_the_game_does_not_have_makes_its_claim_false(night, rank, card, difficulty):
    host = night()
    rank, card, difficulty = map(host.seal, (rank, card, difficulty))
    share = {"ref": rank["sealed"], "kind": "rank", "to": [1]}
    names = {"names": [[1, "Ada"]]} if host.state.version > 1 else {}
    changed = {"who": 1, "sheet": {"ranks": [["Charm", rank]]}}
    host.append("character.changed", changed, shares=[share], **names)
    choice = trials.Choice("reported", card=Sealed(**card))
    made = challenges.ChallengeMade(
        who=1, ability="Charm", choice=choice, difficulty=Sealed(**difficulty)
    )
    with host.lying(total=4, outcome="fumble"), host.desk() as desk:
        desk.step(made)
    false_only_once_opened(host, 8)


def test_private_terms_that_name_no_ability(night):
    host = night()
    terms, difficulty = Sealed(**host.seal({"ability": "Luck"})), Sealed(**host.seal(9))
    stand = trials.Choice("stand")
    with host.lying(total=18), host.desk() as desk:
        desk.step(
            challenges.ChallengeMade(who=1, choice=stand, private=terms, difficulty=difficulty)
        )
    false_only_once_opened(host, 7)


def test_the_hosts_own_key_judges_sealed_claims_only_when_asked(night):
    host = night()
    with host.lying(total=26):
        seq = host.play(challenge(draw=True))
    assert host.caught(key=host.key) == []
    assert host.caught(key=host.key, gm=True) == [("false-claim", seq)]


def test_a_copy_learns_of_an_old_lie_when_its_cards_are_revealed(night, tmp_path):
    host, copy, export = night(m.Deal()), tmp_path / "copy.ledger", tmp_path / "log.jsonl"
    with host.lying(total=26):
        seq = host.play(challenge(play=["best"]))
    assert import_log(host.write(export), copy).problems == []
    host.play(m.Reveal(session=1))
    problems = import_log(host.write(export), copy).problems
    assert [(problem.code, problem.entry) for problem in problems] == [("false-claim", seq)]


def test_one_pass_over_the_log_learns_what_look_ups_do(night):
    host = night(m.Deal(), m.Draw("Bo"))
    log = host.ledger()._book.log
    refs = [ref for seq in (7, 8, 9) for ref in host.body(seq)["result"]["cards"]]
    for key, characters, count in ((None, None, 1), (host.key, [1], 5), (host.key, None, 9)):
        lazy, eager = Knowledge(log, key, characters), Knowledge(log, key, characters)
        eager.learn_all()
        known = list(map(eager.opening, refs))
        assert known == list(map(lazy.opening, refs)) and sum(map(bool, known)) == count


def another_card(host, envelope):
    true = Opening(**host.opening(envelope["ref"]))
    commitment = host.body(5)["deck"]["by_slot"][int(true.ref.partition(":")[2])]
    false, key = Opening(true.ref, true.salt, true.value ^ 1), host.key
    return {
        "box": b64(
            seal_envelope(
                false, commitment, key.public, key.public, key.box_public, host.state.version
            ).box
        )
    }


@pytest.mark.parametrize(
    "spoil",
    [another_card, lambda *_: {"box": b64(bytes(97))}, lambda *_: {"to": "someone else"}],
    ids=["another card", "noise", "missing"],
)
def test_a_reader_is_told_of_an_envelope_that_does_not_open(night, spoil):
    host = night(m.Draw("Ada", hidden=True))
    [envelope] = host.body(7)["envelopes"]
    envelope |= spoil(host, envelope)
    assert host.caught() == []
    assert host.caught(key=host.key, gm=True) == [("bad-envelope", 7)]
    view = View(host.ledger(), gm=True)
    assert [entry.fields["card"] for entry in view.history(7)] == [None]
    assert len(view.warnings) == (envelope["to"] != "someone else")
