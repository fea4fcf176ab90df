"""A forgery for each check on paper hands and slips. `forged.py` writes them with the others."""

from ledger import limits
from ledger import moves as m
from ledger.log.canonical import tagged
from tests.support.forged_version_2 import cards, ending, redo_by_a_player
from tests.support.forgery import Cases, Forger
from tests.support.tables import challenge

CASES = case = Cases()
SEALED = {"sealed": tagged("anything")}
PAPER = {"kind": "paper", "named": [SEALED]}
SLIP = {"who": 1, "ability": "Stealth", "total": 9, "difficulty": SEALED}
DUEL = {"who": 1, "against": 2, "ability": "Charm", "resist": "Charm", "total": 9, "their_total": 8}


def night(*moves, **options):
    """Ada (#1) and Bo (#2) in a session that opens at #3. No decks keep the file small."""
    host = Forger.new("falkenstein", options=options)
    for name in ("Ada", "Bo"):
        host.append("character.added", {"name": name, "sheet": {}})
    host.play(m.OpenSession())
    host.rewind(4)
    for move in moves:
        size = len(host.entries)
        host.play(move)
        host.rewind(size + 1)
    return host


def dealt(*moves, **options):
    """Ada's hand on paper is #4."""
    return night(m.Deal(["Ada"], paper=True), *moves, **options)


def then(host, entry_type, command, **body):
    return ending((host, None), entry_type, command, **body)


def challenged(host, choice):
    made = {"who": 1, "ability": "Stealth", "difficulty": SEALED, "choice": choice}
    return then(host, "challenge.made", made)


def voided(host, entry):
    void = {"entry": entry, "reason": "mistaken"}
    return then(host, "entry.voided", void, result={"about": {"who": [1]}})


@case("upgrade-needed", 6)
def paper_hand_before_the_upgrade():
    return ending(cards(version=1), "hand.reported", {"who": 1, "packs": 1}, reported=1)


@case("upgrade-needed", 6)
def paper_card_before_the_upgrade():
    return challenged(cards(version=1)[0], PAPER)


@case("upgrade-needed", 6)
def paper_card_banked_before_the_upgrade():
    return ending(cards(version=1), "card.banked", {"who": 1, "card": SEALED})


@case("upgrade-needed", 6)
def real_card_dated_before_the_upgrade():
    choice = {"kind": "reported", "card": SEALED, "when": "2027-01-09"}
    return challenged(cards(version=1)[0], choice)


@case("upgrade-needed", 6)
def slip_before_the_upgrade():
    return ending(cards(version=1), "challenge.reported", SLIP)


@case("already-dealt", 5)
def second_paper_hand():
    return then(dealt(), "hand.reported", {"who": 1, "packs": 1}, reported=1)


@case("out-of-range", 4)
def paper_hand_from_no_pack():
    return then(night(), "hand.reported", {"who": 1, "packs": 0}, reported=1)


@case("too-long", 4)
def paper_hand_with_an_endless_purpose():
    command = {"who": 1, "packs": 1, "purpose": "x" * (limits.TEXT + 1)}
    return then(night(), "hand.reported", command, reported=1)


@case("wrong-record", 4)
def paper_hand_that_is_not_reported():
    return then(night(), "hand.reported", {"who": 1, "packs": 1})


@case("wrong-record", 5)
def paper_card_that_is_not_reported():
    host = dealt(challenge(play="QC"))
    del host.body()["reported"]
    return host


@case("wrong-record", 8)
def banked_paper_card_that_is_not_reported():
    listed = m.SubmitActions("Ada", "Spy.", "on that")
    used = m.ResolveAction("Ada", "Charm", 9, use_card=True)
    host = dealt(m.Bank("Ada", "QC"), m.CloseSession(), listed, used)
    del host.body()["reported"]
    return host


@case("not-in-hand", 4)
def paper_card_without_a_paper_hand():
    return challenged(night(), PAPER)


@case("not-in-hand", 5)
def paper_hand_played_as_if_dealt():
    return challenged(dealt(**{"hand-size": 1}), {"kind": "play", "cards": ["paper"]})


@case("not-in-hand", 6)
def more_paper_cards_than_were_dealt():
    return challenged(dealt(challenge(play="QC"), **{"hand-size": 1}), PAPER)


@case("too-many-cards", 5)
def more_paper_cards_than_the_house_allows():
    host = dealt(challenge(play=["QC", "2H"]))
    strict = dealt(**{"max-fortune-cards": 1})
    strict.entries.append(host.entries[-1])
    return strict


@case("mixed-cards", 5)
def paper_card_while_standing():
    return challenged(dealt(), PAPER | {"kind": "stand"})


@case("card-repeated", 6)
def paper_card_admittedly_repeated():
    host = dealt(challenge(play="QC"), challenge(play="2H"))
    host.body()["claims"][0]["says"] = False
    return host


@case("false-claim", 6)
def paper_card_played_twice():
    host = dealt(challenge(play="QC"))
    with host.lying(unrepeated=True):
        host.play(challenge(play="QC"))
    host.rewind(7)
    host.reveal(*host.body()["claims"][0]["named"])
    return host


@case("entry-in-use", 6)
def paper_hand_voided_after_a_play():
    return voided(dealt(challenge(play="QC")), 4)


@case("not-voidable", 6)
def paper_hand_voided_after_its_night():
    return voided(dealt(m.CloseSession()), 4)


@case("not-on-paper", 4)
def standing_backdated():
    return challenged(night(), {"kind": "stand", "when": "2027-01-09"})


@case("not-allowed", 6)
def paper_card_named_by_a_player():
    return redo_by_a_player("challenge.answered", {"entry": 5, "who": 1, "choice": PAPER})


@case("not-allowed", 6)
def paper_contest_opened_by_a_player():
    return redo_by_a_player("contest.opened", {"who": 1, "against": 2, "choice": PAPER})


@case("not-allowed", 6)
def paper_card_banked_by_a_player():
    return redo_by_a_player("card.banked", {"who": 1, "card": SEALED})


@case("not-allowed", 6)
def slip_entered_by_a_player():
    return redo_by_a_player("contest.reported", DUEL)


@case("malformed", 4)
def slip_with_no_real_time():
    return then(night(), "challenge.reported", SLIP | {"when": "21:30"})


@case("malformed", 4)
def slip_with_a_choice():
    return then(night(), "challenge.reported", SLIP | {"choice": {"kind": "stand"}})


@case("wrong-secrecy", 4)
def public_slip_with_a_sealed_total():
    return then(night(), "challenge.reported", SLIP | {"total": SEALED})


@case("out-of-range", 4)
def slip_with_an_endless_total():
    return then(night(), "contest.reported", DUEL | {"total": 10**9})


@case("unknown-trait", 4)
def slip_in_no_ability():
    return then(night(), "contest.reported", DUEL | {"resist": "Juggling"})


@case("bad-contest", 4)
def slip_against_herself():
    return then(night(), "contest.reported", DUEL | {"against": 1})


@case("wrong-result", 4)
def slip_with_another_outcome():
    host = night(m.Contest("Ada", "Charm", "Bo", "Charm", total=9, their_total=8))
    host.body()["result"]["outcome"] = "failure"
    return host


@case("wrong-record", 4)
def slip_that_is_not_reported():
    host = night(challenge(total=9))
    del host.body()["reported"]
    return host


@case("bad-redo", 6)
def real_card_redone_as_a_slip():
    host = night(challenge(reported="QC"), m.Void(4, "mistaken"))
    return then(host, "challenge.reported", SLIP | {"redo": 4})
