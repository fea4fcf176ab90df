"""Makes fixtures/forged/: `python -m tests.support.forged`. Only the envelopes differ between runs.

Each case states its own verdict; the verifier is never asked.
"""

import json

from ledger import moves as m
from ledger.campaign.history import checkpoint_line
from ledger.chance.lanes import dice
from ledger.log.canonical import b64, encode, tagged
from ledger.log.heads import Head, sign_checkpoint
from tests.support import (
    FIXTURES,
    forged_actions,
    forged_freeform,
    forged_notes,
    forged_paper,
    forged_version_2,
    seeded_key,
)
from tests.support.forgery import Cases, Forger

FORGED = FIXTURES / "forged"
CASES = case = Cases()
ROLL = 5  # In `evening`, the first of three rolls.


def party(version=1):
    """Ada is #1 and Bo #2, and the session opens at #3."""
    ada, bo = m.AddCharacter("Ada", {"Willpower": 1}), m.AddCharacter("Bo")
    return Forger.new("dicepool", ada, bo, m.OpenSession(), version=version)


def evening():
    """Then a cut at #4, and rolls at #5 to #7."""
    host = party()
    host.play(m.Cut("otter"), *[m.Roll("Ada", dice=4)] * 3)
    return host


def night(*moves, version=1):
    """Ada is #1 and Bo #2. The session opens at #3, with its decks at #4 to #6, `main` at #5."""
    host = Forger.new("falkenstein", version=version)
    for name in ("Ada", "Bo"):
        # A sheet without ranks is all Average, and keeps the file small.
        host.append("character.added", {"name": name, "sheet": {}})
    host.play(m.OpenSession(), *moves)
    return host


def set_dice(body, faces):
    body["draw"]["dice"] = body["result"]["dice"] = faces
    count = sum(face >= 5 for face in faces)
    outcomes = ("failure", "barely", "done", "well", "great")
    body["result"] |= {"successes": count, "outcome": outcomes[count]}


def reroll(host, seq, **changes):
    """Changes a draw's inputs, and gives it the dice that follow from them."""
    draw = host.body(seq)["draw"] | changes
    seed = tagged("seed", host.campaign, *map(draw.get, ("lane", "n", "link", "contribution")))
    host.body(seq)["draw"] = draw
    set_dice(host.body(seq), dice(seed, 4))


def kept(word, receipt):
    return {"cuts": [{"name": "Ada", "word": word, "receipt": receipt}]}


@case("wrong-dice", 5)
def changed_die():
    host = evening()
    first, *rest = host.body(ROLL)["draw"]["dice"]
    set_dice(host.body(ROLL), [first % 6 + 1, *rest])
    return host


@case("wrong-slots", 7)
def changed_slot():
    host = night(m.Draw("Ada"))
    body = host.body()
    slot = (body["draw"]["slots"][0] + 1) % 54
    opening = host.opening(f"random-5:{slot}")
    body["draw"]["slots"], body["openings"] = [slot], [opening]
    body["result"]["cards"] = [opening["ref"]]
    return host


@case("wrong-link", 6)
def skipped_link():
    host = evening()
    del host.entries[6]
    return host


@case("wrong-link", 6)
def reused_link():
    host = evening()
    reroll(host, 6, link=host.body(5)["draw"]["link"])
    return host


@case("wrong-contribution", 5)
def ignored_word():
    host = evening()
    reroll(host, ROLL, contribution="badger")
    return host


@case("duplicate-card", 16)
def fifth_ace():
    host = night(*[m.Draw("Ada", hidden=True)] * 5)
    refs = [host.body(seq)["result"]["cards"][0] for seq in range(7, 12)]
    host.stack(dict(zip(refs, (0, 13, 26, 39, 39), strict=True)))
    for ref in refs:
        host.reveal(ref)
    return host


@case("not-in-hand", 10)
def card_played_twice():
    host = night(m.Deal(), m.Challenge("Ada", "Fencing", 10, play=["best"]))
    host.entries.append(host.entries[9])
    return host


@case("not-in-hand", 9)
def card_from_another_hand():
    host = night(m.Deal(), m.Challenge("Ada", "Fencing", 10, play=["best"]))
    ours, theirs = host.body(9)["command"]["choice"]["cards"], host.body(8)["result"]["cards"]
    host.entries[9] = json.loads(json.dumps(host.entries[9]).replace(ours[0], theirs[0]))
    return host


@case("bad-opening", 8)
def difficulty_opened_as_another():
    host = night(m.Challenge("Ada", "Fencing", 10, draw=True))
    host.reveal(host.body(7)["command"]["difficulty"]["sealed"])
    host.body()["openings"][0]["value"] = 30
    return host


@case("wrong-claim", 8)
def difficulty_changed_after_the_draw():
    host = night(m.Challenge("Ada", "Fencing", 10), m.Answer(draw=True))
    host.body(8)["claims"][1] |= {"difficulty": host.seal(90), "says": "fumble"}
    host.body(8)["result"]["outcome"] = "fumble"
    return host


@case("false-claim", 7)
def false_total():
    host = night()
    with host.lying(total=40):
        host.play(m.Challenge("Ada", "Fencing", 10, draw=True))
    host.play(m.Reveal([7]))
    return host


@case("no-willpower", 7)
def willpower_from_an_empty_pool():
    host = party()
    failed = m.Roll("Ada", dice=1, reported=[1])
    host.play(failed, m.SpendWillpower("Ada"), failed)
    host.append("willpower.spent", {"who": 1, "roll": 6}, result=host.body(5)["result"])
    return host


@case("wrong-word", 4)
def invented_word():
    return evening(), kept("heron", party().receipt)


@case("wrong-word", 7)
def second_word_slipped_in():
    host = party()
    receipt = host.receipt
    host.play(m.Cut("otter"), m.Roll("Ada", dice=4), m.Cut("badger"), m.Roll("Ada", dice=4))
    return host, kept("otter", receipt)


@case("late-commitment", 6)
def lane_after_the_receipt():
    host = party()
    receipt = host.receipt
    with host.desk() as desk:
        desk.step(desk.ruleset.command("lanes.committed", {"owners": [1]}))
    host.play(m.Cut("otter"), m.Roll("Ada", dice=4))
    return host, kept("otter", receipt)


@case("late-commitment", 9)
def deck_after_the_receipt():
    host = night()
    receipt = host.receipt
    host.play(m.Shuffle(), m.Cut("otter"), m.Draw("Ada"))
    return host, kept("otter", receipt)


@case("word-used", 8)
def repeated_word():
    host = evening()
    host.entries.append(host.entries[4])
    return host


@case("wrong-blind", 4)
def swapped_blind_value():
    host = party()
    host.play(m.Roll("Ada", dice=4, blind=True))
    value = host.body(4)["draw"]["blind"]["value"]
    other = host.seal("chosen to suit")["sealed"]
    host.entries[4] = json.loads(json.dumps(host.entries[4]).replace(value, other))
    return host


@case("rewound", 6)
def rewound_log():
    host = evening()
    receipt = host.receipt
    host.rewind(6)
    return host, {"receipts": [receipt]}


@case("rewritten", 7)
def rewound_and_played_again():
    host = evening()
    receipt = host.receipt
    host.rewind(6)
    host.play(*[m.Roll("Bo", dice=2)] * 3)
    return host, {"receipts": [receipt]}


@case("bad-signature", 5)
def edited_line():
    lines = evening().lines()
    lines[5] = lines[5].replace(b"T20:00:00Z", b"T21:00:00Z")
    return lines


@case("wrong-seq", 5)
def dropped_line():
    lines = evening().lines()
    return lines[:5] + lines[6:]


@case("wrong-seq", 5)
def swapped_lines():
    lines = evening().lines()
    lines[5], lines[6] = lines[6], lines[5]
    return lines


@case("wrong-prev", 6)
def line_from_another_history():
    other = evening()
    other.body(5)["command"]["purpose"] = "something else"
    return evening().lines()[:6] + other.lines()[6:]


@case("ends-early", 7)
def cut_off_line():
    lines = evening().lines()
    return [*lines[:7], lines[7][:100]]


@case("ends-early", 8)
def no_checkpoint():
    return evening().lines()[:-1]


@case("wrong-checkpoint", 7)
def dropped_last_entry():
    lines = evening().lines()
    return lines[:7] + lines[8:]


@case("bad-checkpoint", 8)
def checkpoint_of_another_key():
    host = evening()
    *lines, last = host.lines()
    head = Head(8, json.loads(last)["checkpoint"].split("\n")[2])
    return [*lines, checkpoint_line(sign_checkpoint(seeded_key("other"), host.campaign, head))]


@case("trailing-data", 8)
def trailing_data():
    lines = evening().lines()
    return [*lines, lines[7]]


@case("malformed", 5)
def duplicate_key():
    lines = evening().lines()
    lines[5] = lines[5].replace(b'"draw":{', b'"draw":{"dice":[6,6,6,6],')
    return lines


@case("unknown-type", 5)
def unknown_type():
    host = evening()
    host.entries[5]["type"] = "dice.juggled"
    return host


@case("unknown-field", 5)
def unknown_field():
    host = evening()
    host.body(5)["luck"] = 1
    return host


@case("weak-key", 0)
def weak_key():
    """The neutral point as a key, under which the same signature holds for every message."""
    neutral, first = b"\1" + bytes(31), Forger.new("dicepool", version=1).entries[0]
    first["body"]["host"], first["sig"] = b64(neutral), b64(neutral + bytes(32))
    return [encode(first), Forger.new("dicepool", version=1).lines()[-1]]


def files():
    """Each file of the folder, by name."""
    made, verdicts = {}, []
    cases = CASES | forged_version_2.CASES | forged_notes.CASES | forged_actions.CASES
    for name, (forge, verdict) in (cases | forged_paper.CASES | forged_freeform.CASES).items():
        forged = forge()
        lines, more = forged if isinstance(forged, tuple) else (forged, {})
        made[name] = b"\n".join(lines.lines() if isinstance(lines, Forger) else lines) + b"\n"
        verdicts.append(json.dumps(verdict | more))
    return made | {"verdicts.json": ("[\n" + ",\n".join(verdicts) + "\n]\n").encode()}


if __name__ == "__main__":
    for name, data in files().items():
        (FORGED / name).write_bytes(data)
