import base64
import hashlib
import json
import re

import pytest

from ledger import Ledger, load_key, moves
from projections.explain import BY_HAND, explain, explanations
from tests.support import viewer
from tests.support.club import Club
from tests.support.forgery import Forger
from tests.support.scripted import scripted


def told(host, seq=None, verbose=False, **whose):
    """Each section's sentences, as one text."""
    found = explain(viewer(host.ledger(), **whose), host.last if seq is None else seq, verbose)
    return {heading: "\n".join(sentences) for heading, sentences in found.sections}


def ball(*more, options=None):
    ada = moves.AddCharacter("Ada", {"Stealth": "Great"})
    bram = moves.AddCharacter("Bram", {"Perception": "Good"})
    start = (ada, bram, moves.OpenSession(), moves.Cut("otter"), moves.Deal())
    return Forger.new("falkenstein", *start, *more, options=options)


def evening(*more):
    ada = moves.AddCharacter("Ada", {"Dexterity": "3", "Ride": "2", "Willpower": "2", "Greed": "1"})
    bram = moves.AddCharacter("Bram", {"Ride": "1"})
    return Forger.new("dicepool", ada, bram, moves.OpenSession(), *more)


@pytest.mark.parametrize(
    ("card", "difficulty", "sentences"),
    [
        ("QC", 11, ["Q♣ is in that suit, and adds 12 (F3)", "12 + 12 = 24", "more than twice 11"]),
        ("QH", 13, ["Q♥ is not in that suit, and adds 1", "13 equals 13: a push"]),
        ("AC", 15, ["A♣ is an ace", "12 - 5 = 7", "7 is less than half of 15: a fumble (F11)"]),
        ("BJ", 4, ["black joker", "12 - 10 = 2", "2 is below 4, but not less than half"]),
    ],
)
def test_a_total_is_worked_out_with_its_rules(card, difficulty, sentences):
    host = ball(moves.Challenge("Ada", "Stealth", difficulty, reported=card))
    sections = told(host, gm=True)
    assert "Ada's Stealth is Great, worth 12 (F1)" in sections["How it works out"]
    assert all(sentence in sections["How it works out"] for sentence in sentences)
    assert "could have typed in anything" in sections["Where the chance came from"]


def test_a_house_rule_is_named():
    host = ball(
        moves.Challenge("Ada", "Stealth", 12, stand=True), options={"unopposed-tie": "failure"}
    )
    assert "house rule that is a failure" in told(host, gm=True)["How it works out"]
    assert "at or below the difficulty" in told(host)["How it works out"]


def test_what_is_proven_depends_on_the_viewer_and_on_later_openings():
    host = ball(moves.Challenge("Ada", "Stealth", 987, stand=True))
    seq, total, word = host.last, "Ada's total is 12", "What is still the GM's word"
    assert total in told(host)[word] and total in told(host, character="Bram")[word]
    own = told(host, character="Ada")
    assert f"Proven to you, but the GM's word to the public: {total}" in own["What is proven"]
    assert "“fumble”" in own[word] and "987" not in str(own)
    host.play(moves.Reveal([seq]))
    assert f"Proven to everyone: {total}" in told(host, seq)["What is proven"]


def test_a_false_total_is_called_false():
    host = ball()
    with host.lying(total=30):
        host.play(moves.Challenge("Ada", "Stealth", 10, stand=True))
    sections = told(host, character="Ada")
    assert "Ada's total is 30" in sections["What is FALSE"]
    assert "Ada's total is 12. But the GM logged 30." in sections["How it works out"]


@pytest.mark.parametrize("whose", [{}, {"character": "Bram"}, {"character": "Ada"}, {"gm": True}])
def test_f9_an_unanswered_contest_has_no_total_for_anyone(whose):
    host = ball(moves.Contest("Ada", "Stealth", "Bram", "Perception", reported="KC"))
    sections = told(host, verbose=True, **whose)
    assert "no total until the answer" in sections["How it works out"]
    assert not re.search(
        r"total is|\b25\b", sections["How it works out"] + sections["What is proven"]
    )
    assert ("K♣" in sections[BY_HAND]) == (whose in ({"character": "Ada"}, {"gm": True}))


def test_a_roll_has_its_state_modifiers_and_what_came_after():
    host = evening(moves.Harm("Ada", health=4))
    roll = {"modifier": 1, "against_virtue": "Greed", "helpers": [("Bram", "Ride")]}
    seq = host.play(moves.Roll("Ada", ["Dexterity", "Ride"], reported=[1, 4], **roll))
    spend = host.play(moves.SpendWillpower("Ada"))
    void = host.play(moves.Void(spend, "too late"))
    host.play(moves.Rule(seq, "She falls."))
    sections = told(host, seq)
    assert "2 of 2 willpower, and harm that cost four dice for Health" in sections["Before"]
    for sentence in (
        "Acting against Greed takes away one die (D15)",
        "Bram's help with Ride gives one die (D9)",
        "3 + 2 - 1 + 1 + 1 - 4 = 2",
        "fair dice fail 44.4% of the time",
    ):
        assert sentence in sections["How it works out"]
    assert f"That was voided at #{void}." in sections["Afterwards"]
    assert "She falls." in sections["Afterwards"]
    assert "2 - 1 = 1" in told(host, spend)["How it works out"]


def test_each_grade_is_explained(tmp_path):
    host = evening(moves.Roll("Ada", dice=2))
    assert "“dealer”, because no player's word" in told(host)["Where the chance came from"]
    cut = host.play(moves.Cut("heron"), moves.Roll("Ada", dice=2))
    assert f"“heron”, given at #{cut - 1}" in told(host)["Where the chance came from"]
    host.play(moves.Roll("Ada", dice=3, redo=cut))
    assert f"keeps the chance of #{cut}" in told(host)["Where the chance came from"]
    club = Club(tmp_path, "dicepool", players=("Ada",))
    text = club.host.text("explain -v", club.send(club["Ada"], "roll Ada Ride")["entry"])
    assert "“joint”" in text and "A player asked for it" in text and "The player's:" in text


def redo_by_hand(text):
    """Follows the instructions with SHA-256 alone. Gives each label's inputs and digests."""
    steps = {}
    for typed, said in re.findall(r'(\["fairdeal/1 .*\]) gives (0x[0-9a-f]{64}|\S{43}=)', text):
        digest = hashlib.sha256(typed.encode()).digest()
        assert said in (base64.b64encode(digest).decode(), f"0x{digest.hex()}")
        label, *inputs = json.loads(typed)
        steps.setdefault(label.split()[1], []).append((inputs, digest))
    return steps


def text_of(step):
    return base64.b64encode(step[1]).decode()


@pytest.mark.parametrize("blind", [False, True])
def test_the_hashes_lead_from_the_lane_to_the_dice(blind):
    host = evening(moves.Cut("otter"), moves.Roll("Ada", dice=7, blind=blind))
    steps = redo_by_hand(told(host, verbose=True, gm=blind)[BY_HAND])
    [link], [seed] = steps["link"], steps["seed"]
    assert text_of(link) in [lane["tip"] for lane in host.body(3)["lanes"]]
    assert seed[0][3:] == [*link[0], "otter"]
    if blind:
        assert steps["blind"][0][0][0] == text_of(seed)
        assert host.body()["draw"]["blind"]["value"] in map(text_of, steps["sealed"])
        [seed] = steps["blind"]
    assert [inputs for inputs, _ in steps["pick"]] == [[text_of(seed), i] for i in range(7)]
    [entry] = viewer(host.ledger(), gm=True).history(host.last)
    assert [int.from_bytes(d) % 6 + 1 for _, d in steps["pick"]] == entry.fields["dice"]


def test_the_hashes_lead_past_taken_slots_to_the_card():
    host = ball(*[moves.Draw("Ada")] * 50)
    text = told(host, verbose=True)[BY_HAND]
    steps, deck = redo_by_hand(text), host.body(5)["deck"]
    *passed, slot = [int.from_bytes(digest) % 54 for _, digest in steps["pick"]]
    takers = [int(seq) for seq in re.findall(r"which #(\d+) had taken", text)]
    assert passed and [host.body(seq)["draw"]["slots"][0] for seq in takers] == passed
    assert [slot] == host.body()["draw"]["slots"]
    card = host.body()["openings"][0]["value"]
    assert text_of(steps["slot"][0]) == deck["by_slot"][slot]
    assert text_of(steps["card"][0]) == deck["by_card"][card]


@pytest.mark.parametrize("script", ["three-nights", "long-evening"])
def test_every_entry_is_explained_and_the_public_gets_no_secret(tmp_path, script):
    cli = scripted(tmp_path, script)
    with Ledger.open(cli.ledger, load_key(cli.key)) as ledger:
        public, gm = viewer(ledger), viewer(ledger, gm=True)
        for view in (gm, public):
            found = list(explanations(view))
            assert [e.entry for e in found] == list(range(ledger.size))
            assert all(e == explain(view, e.entry) for e in found[::-17])
        export = b"".join(ledger.lines()).decode()
        sample = [e.entry for e in gm.history() if "outcome" in e.fields]
        hashed = {
            view: [redo_by_hand("\n".join(explain(view, n, True).sections[-1][1])) for n in sample]
            for view in (public, gm)
        }

    def salts(view):
        sealed = [inputs[1] for steps in hashed[view] for inputs, _ in steps.get("sealed", ())]
        return sealed + [
            inputs[-1] for steps in hashed[view] for inputs, _ in steps.get("slot", ())
        ]

    assert all(salt in export for salt in salts(public))
    assert any(salt not in export for salt in salts(gm))
    for secret in ("behind the palms", "a maid remembers", "the embassy", "at the window all"):
        assert secret not in repr(found)


def test_the_command(cli):
    cli("init T --rules dicepool")
    cli("character add Ada")
    seq = cli("roll Ada --dice 2 --blind")["entry"]
    found = cli("explain last")
    assert found["entry"] == seq and BY_HAND not in [s["heading"] for s in found["sections"]]
    assert "--gm" in cli.text("explain", f"#{seq}") and "The dice show" in cli.text(
        "explain last --gm"
    )
    assert cli.fails(3, "explain 99")["code"] == "unknown-entry"
    assert cli.fails(2, "explain x")["code"] == "bad-entry"


def test_a_played_card_is_traced_to_its_deal():
    contest = moves.Contest("Ada", "Stealth", "Bram", "Perception", play=["best"])
    host = ball(contest, moves.Answer(reported="QH"))
    for seq in (host.last - 1, host.last):
        source = told(host, seq)["Where the chance came from"]
        assert "drawn for Ada at #8.\nThat draw's grade is “cut”" in source
    assert "Its grade is “reported”" in source and "for Bram" not in source
