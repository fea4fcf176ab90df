"""A forgery for each check of notes, narration and private rolls."""

from ledger import moves as m
from tests.support.forged_version_2 import dice, ending
from tests.support.forgery import Cases

CASES = case = Cases()
SEAL = {"sealed": "A" * 43 + "="}


def private(*first, name="Bo", **more):
    return dice(*first, m.Roll(name, dice=1, private=True, **more))[0]


@case("upgrade-needed", 5)
def note_before_the_upgrade():
    shares = [{"ref": SEAL["sealed"], "kind": "text", "to": [1]}]
    return ending(dice(version=1), "note.sent", {"who": 1, "text": SEAL}, shares=shares)


@case("upgrade-needed", 5)
def narration_before_the_upgrade():
    return ending(dice(version=1), "scene.narrated", {"text": "Rain."})


@case("empty-text", 5)
def empty_narration():
    return ending(dice(), "scene.narrated", {"text": " "})


@case("too-long", 5)
def endless_narration():
    return ending(dice(), "scene.narrated", {"text": "a" * 10_001})


@case("wrong-record", 5)
def note_shared_with_a_rival():
    host, _ = dice(m.Note("Bo", "Rain."))
    host.body()["shares"][0]["to"] = [2, 1]
    return host


@case("retired", 6)
def note_to_a_retired_character():
    host, _ = dice(m.Note("Bo", "Rain."))
    note = host.entries.pop()
    host.play(m.SetCharacter("Bo", retired=True))
    host.entries.append(note)
    return host


@case("not-allowed", 5)
def narration_by_a_player():
    host, ada = dice()
    request = ada.resigned(ada.sign(m.Renew()), type="scene.narrated", command={"text": "I win."})
    host.append("scene.narrated", {"text": "I win."}, request=request)
    return host


@case("upgrade-needed", 5)
def private_roll_before_the_upgrade():
    return ending(dice(version=1), "dice.rolled", {"who": 2, "dice": 1, "private": SEAL})


@case("wrong-secrecy", 6)
def private_roll_with_an_open_purpose():
    host = private()
    host.body()["command"]["purpose"] = "spy"
    return host


@case("wrong-record", 6)
def private_dice_kept_from_their_roller():
    host = private()
    del host.body()["shares"][-1]["to"]
    return host


@case("bad-blind", 6)
def private_roll_of_typed_dice():
    host = private()
    host.body()["command"]["reported"] = [6]
    return host


@case("bad-loan", 6)
def link_lent_to_a_private_roll():
    host = private(name="Guard")
    host.body()["command"]["opponent"] = 1
    return host


@case("bad-redo", 8)
def private_roll_redone_with_an_open_purpose():
    host = private(m.Roll("Bo", dice=1, blind=True, private=True), redo="last")
    del host.body()["command"]["private"], host.body()["shares"][0], host.body()["envelopes"][0]
    return host


@case("no-roll", 7)
def willpower_on_a_private_roll():
    host, _ = table = dice(
        m.SetCharacter("Bo", {"Willpower": 1}), m.Roll("Bo", dice=0, private=True)
    )
    return ending(table, "willpower.spent", {"who": 2, "roll": host.last})
