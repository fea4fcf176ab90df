"""Each check that the gate makes in every game, against an entry that the host really signed."""

import json
from functools import cache, reduce

import pytest

from ledger import Unreadable, limits
from ledger import moves as m
from ledger.audit import intake
from ledger.log.canonical import b64, tagged
from tests.support.forged import night, party
from tests.support.forgery import Forger, caught_in, verdict_of

GONE, HASH = object(), tagged("some hash")
IDLE = {"lane": "lane-3-2", "n": 1, "link": HASH, "contribution": "otter", "who": 2}
BOTH_VERSIONS = pytest.mark.parametrize("version", [1, 2], ids="v{}".format)


@cache
def honest(game, version=2):
    if game == "dice":  # Entries 4 to 9.
        host = party(version)
        roll = m.Roll("Ada", dice=4)
        host.play(m.Cut("otter"), roll, m.Roll("Ada", dice=2, blind=True))
        host.play(m.Roll("Bo", dice=1, reported=[6]), m.Roll("Ada", dice=5, redo=5))
        return host
    return night(  # Entries 7 to 11.
        m.Draw("Ada"),
        m.Draw("Ada", hidden=True),
        m.Challenge("Ada", "Charm", 9, draw=True),
        m.Challenge("Ada", "Charm", 9, stand=True, private=True),
        m.Reveal([9], difficulty=True),
        version=version,
    )


def put(entry, path, value):
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    holder = reduce(lambda node, step: node[step], steps, entry)
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value(holder[last]) if callable(value) else value


def nested(depth):
    return reduce(lambda inner, _: [inner], range(depth), 0)


def twice(items):
    return items * 2


EDITS = [
    ("dice", 0, "body.format", 2, "unknown-format"),
    ("dice", 0, "body.rules", "chess", "unknown-rules"),
    ("dice", 0, "body.version", 3, "unknown-rules"),
    ("dice", 0, "body.version", 0, "unknown-rules"),
    ("dice", 0, "body.motto", "x", "unknown-field"),
    ("dice", 0, "body.host", GONE, "malformed"),
    ("dice", 0, "body.host", 5, "malformed"),
    ("dice", 0, "body.host", HASH, "bad-signature"),
    ("dice", 0, "body.box", b64(bytes(32)), "weak-key"),
    ("dice", 0, "body.nonce", "", "malformed"),
    ("dice", 0, "body.title", " ", "bad-name"),
    ("dice", 0, "body.options", {}, "bad-option"),
    ("dice", 0, "body.options.willpower", "triples", "bad-option"),
    ("dice", 0, "body.options.luck", 1, "unknown-option"),
    ("dice", 0, "type", "session.opened", "malformed"),
    ("dice", 0, "time", "noon", "bad-time"),
    ("dice", 5, "time", "2027-13-09T20:00:00Z", "bad-time"),
    ("dice", 5, "time", "2027-01-09T20:00:00+01:00", "bad-time"),
    ("dice", 5, "type", "campaign.created", "unknown-type"),
    ("dice", 5, "type", "card.drawn", "unknown-type"),
    ("dice", 5, "type", 'hidden"dice.rolled', "unknown-type"),
    ("dice", 5, "type", 7, "malformed"),
    ("dice", 5, "weather", "fair", "unknown-field"),
    ("dice", 5, "body.draw.grade", "joint", "unknown-field"),
    ("dice", 5, "body.command.modifier", 0, "not-canonical"),
    ("dice", 5, "body.command.who", True, "malformed"),
    ("dice", 5, "body.command.modifier", 2**53, "malformed"),
    ("dice", 5, "body.command.purpose", "x" * limits.LINE_BYTES, "too-long"),
    ("dice", 5, "body.once", "token", "malformed"),
    ("dice", 5, "body.asked", 4, "not-asked"),
    # Lanes and draws
    ("dice", 3, "body.lanes", GONE, "wrong-lanes"),
    ("dice", 3, "body.lanes", twice, "wrong-lanes"),
    ("dice", 3, "body.lanes.1.lane", "lane-3-0", "wrong-lanes"),
    ("dice", 3, "body.lanes.1.owner", 2, "wrong-lanes"),
    ("dice", 3, "body.lanes.1.theirs", HASH, "wrong-lanes"),
    ("dice", 3, "body.lanes.1.tip", "later", "malformed"),
    ("dice", 3, "body.lanes.1.nonce", "", "malformed"),
    ("dice", 3, "body.lanes.1.blinds", GONE, "malformed"),
    ("cards", 3, "body.lanes.1.blinds", HASH, "wrong-lanes"),
    ("dice", 4, "body.result.lanes", lambda lanes: lanes[:1], "wrong-result"),
    ("dice", 5, "body.draw", GONE, "wrong-draw"),
    ("dice", 5, "body.draw.who", 2, "wrong-draw"),
    ("dice", 5, "body.draw.lane", "lane-3-2", "wrong-link"),
    ("dice", 5, "body.draw.n", 2, "wrong-link"),
    ("dice", 5, "body.draw.link", HASH, "wrong-link"),
    ("dice", 5, "body.draw.link", "link", "malformed"),
    ("dice", 5, "body.draw.contribution", "", "wrong-contribution"),
    ("dice", 5, "body.draw.dice", twice, "wrong-dice"),
    ("dice", 5, "body.draw.slots", [1], "wrong-slots"),
    ("dice", 5, "body.result", GONE, "wrong-result"),
    ("dice", 5, "body.result.successes", lambda n: n + 1, "wrong-result"),
    ("dice", 5, "body.result.outcome", "stunning", "wrong-result"),
    ("dice", 5, "body.reported", 1, "wrong-record"),
    ("dice", 6, "body.draw.blind", GONE, "wrong-blind"),
    ("dice", 6, "body.draw.blind.rest", HASH, "wrong-blind"),
    ("dice", 6, "body.draw.blind.count", 3, "wrong-dice"),
    ("dice", 6, "body.claims.0.seed", HASH, "wrong-claim"),
    ("dice", 6, "body.claims.0.says", [6, 6], "wrong-claim"),
    ("dice", 7, "body.reported", GONE, "wrong-record"),
    ("dice", 7, "body.draw", IDLE, "wrong-draw"),
    ("dice", 9, "body.redo", GONE, "wrong-dice"),
    ("dice", 9, "body.redo.entry", 6, "wrong-dice"),
    ("dice", 9, "body.redo.dice.4", lambda die: die % 6 + 1, "wrong-dice"),
    # Decks, secrets and claims
    ("cards", 5, "body.deck", GONE, "wrong-deck"),
    ("cards", 5, "body.deck.deck", "fortune-4", "wrong-deck"),
    ("cards", 5, "body.deck.name", "fortune", "wrong-deck"),
    ("cards", 5, "body.deck.packs", 2, "wrong-deck"),
    ("cards", 5, "body.deck.jokers", 0, "wrong-deck"),
    ("cards", 5, "body.deck.by_slot", twice, "wrong-deck"),
    ("cards", 5, "body.deck.by_card.53", GONE, "wrong-deck"),
    ("cards", 5, "body.deck.by_card.53", "", "malformed"),
    ("cards", 7, "body.draw.deck", "fortune-4", "wrong-slots"),
    ("cards", 7, "body.openings", GONE, "missing-opening"),
    ("cards", 7, "body.openings", twice, "wrong-openings"),
    ("cards", 7, "body.openings.0.value", lambda card: card ^ 1, "bad-opening"),
    ("cards", 7, "body.openings.0.salt", HASH, "bad-opening"),
    ("cards", 8, "body.draw.slots.0", lambda slot: slot ^ 1, "wrong-slots"),
    ("cards", 8, "body.draw.slots", twice, "wrong-slots"),
    ("cards", 8, "body.shares.0.to", [2], "wrong-record"),
    ("cards", 8, "body.envelopes.0.ref", "void 7", "wrong-record"),
    ("cards", 8, "body.envelopes.0.box", "QR==", "not-canonical"),
    ("cards", 9, "body.command.difficulty.sealed", "fortune-4:0", "malformed"),
    ("cards", 9, "body.claims", GONE, "wrong-claim"),
    ("cards", 9, "body.claims", twice, "wrong-claim"),
    ("cards", 9, "body.claims.0.says", "many", "wrong-claim"),
    ("cards", 9, "body.claims.0.says", True, "wrong-claim"),
    ("cards", 9, "body.claims.0.says", {"sealed": HASH}, "wrong-claim"),
    ("cards", 9, "body.claims.0.basis.rank", HASH, "wrong-claim"),
    ("cards", 9, "body.claims.0.cards", GONE, "wrong-claim"),
    ("cards", 9, "body.claims.1.says", "triumph", "wrong-claim"),
    ("cards", 9, "body.claims.1.tie", "success", "wrong-claim"),
    ("cards", 9, "body.result.sides.0.total", 99, "wrong-result"),
    ("cards", 10, "body.claims.0.says", 6, "wrong-claim"),
    ("cards", 11, "body.command.refs.0", GONE, "wrong-openings"),
    ("cards", 11, "body.openings.0.value", 10, "bad-opening"),
    ("cards", 11, "body.openings.0.value", 0.5, "malformed"),
    ("cards", 11, "body.openings.0.value", nested(20), "bad-opening"),
    ("cards", 11, "body.openings.0.value", nested(21), "malformed"),
]


@BOTH_VERSIONS
@pytest.mark.parametrize("game", ["dice", "cards"])
def test_the_logs_pass_before_they_are_forged(game, version):
    assert honest(game, version).caught() == []


@BOTH_VERSIONS
@pytest.mark.parametrize(
    ("game", "seq", "path", "value", "code"), EDITS, ids=[f"{e[0]} {e[1]} {e[2]}" for e in EDITS]
)
def test_an_edit_that_the_host_signed(game, version, seq, path, value, code):
    host = honest(game, version).copy()
    put(host.entries[seq], path, value)
    assert host.caught() == [(code, seq)]


@pytest.mark.parametrize(
    ("path", "value", "code"),
    [
        ("body.command.to", 1, "bad-version"),
        ("body.command.to", GONE, "malformed"),
        ("body.command.since", 1, "unknown-field"),
        ("body.result", 2, "malformed"),
        ("body.names", [[1, "Ada"]], "wrong-record"),
        ("body.draw", IDLE, "wrong-draw"),
    ],
)
def test_an_edit_to_an_upgrade(path, value, code):
    host = honest("dice", 1).copy()
    seq = host.play(m.CloseSession(), m.Upgrade())
    put(host.entries[seq], path, value)
    assert host.caught() == [(code, seq)]


@BOTH_VERSIONS
def test_an_entry_keeps_to_the_version_in_force(version):
    """Only version 2 has an entry name its characters."""
    host = honest("dice", version).copy()
    put(host.entries[5], "body.names", [[1, "Ada"]] if version == 1 else GONE)
    assert host.caught() == [("wrong-record", 5)]


def test_an_outsiders_edit_is_not_blamed_on_the_host():
    lines = honest("dice").lines()
    for old, new in ((b'"n":1', b'"n":2'), (b'"who":1', b'"who":9'), (b'"n":1', b'"new":1')):
        edited = [*lines[:5], lines[5].replace(old, new), *lines[6:]]
        assert caught_in(edited) == [("bad-signature", 5)]


def test_a_draw_needs_a_lane_of_this_session():
    host = honest("dice").copy()
    host.rewind(6)
    roll = host.entries.pop()
    host.play(m.CloseSession(), m.OpenSession())
    host.entries.append(roll)
    assert host.caught() == [("wrong-link", 7)]
    host.rewind(3)
    host.entries.append(roll)
    assert host.caught() == [("lane-needed", 3)]


def test_a_lane_ends_with_its_last_link():
    host = Forger.new("dicepool", m.AddCharacter("Ada"), *[m.Roll("Ada", dice=1)] * 1025)
    assert [entry["type"] for entry in host.entries[-2:]] == ["lanes.committed", "dice.rolled"]
    del host.entries[-2]
    assert host.caught() == [("lane-needed", host.last)]


def test_a_lane_ends_with_its_last_blind_value():
    blind = m.Roll("Ada", dice=1, blind=True)
    host = Forger.new("dicepool", m.AddCharacter("Ada"), *[blind] * 129)
    assert [entry["type"] for entry in host.entries[-2:]] == ["lanes.committed", "dice.rolled"]
    del host.entries[-2]
    assert host.caught() == [("lane-needed", host.last)]


def test_spacing_escapes_and_key_order_make_no_difference():
    host = honest("cards")
    respelled = [json.dumps(dict(reversed(json.loads(line).items()))) for line in host.lines()]
    assert verdict_of(map(str.encode, respelled)) == host.verify()


def test_a_signature_checked_late_is_still_the_first_fault(monkeypatch):
    monkeypatch.setattr(intake, "SERIAL", 2)
    lines = honest("dice").lines()
    lines[5] = lines[5].replace(b"T20:", b"T21:")
    verdict = verdict_of(lines, workers=1)
    assert [(p.code, p.entry) for p in verdict.problems] == [("bad-signature", 5)]
    assert (verdict.entries, verdict.receipt) == (5, None)


@pytest.mark.parametrize("lines", [[], [b"Name,Player"], [b'{"name":"Ada"}']], ids=str)
def test_a_file_that_is_no_log_is_unreadable_rather_than_forged(lines):
    with pytest.raises(Unreadable) as error:
        verdict_of(lines)
    assert error.value.code == "not-a-log"


LINES = {
    "no entry 0": (lambda lines: lines[1:], "wrong-seq", 0),
    "a repeated line": (lambda lines: [*lines[:6], *lines[5:]], "wrong-seq", 6),
    "prose": (lambda lines: [*lines[:5], b"Hello", *lines[5:]], "malformed", 5),
    "an unsigned value": (lambda lines: [*lines[:5], b"[1]", *lines[5:]], "bad-signature", 5),
    "entry 0 alone": (lambda lines: lines[:1], "ends-early", 1),
    "half a checkpoint": (lambda lines: [*lines[:-1], lines[-1][:60]], "ends-early", 10),
    "an early checkpoint": (lambda lines: [*lines[:5], lines[-1]], "wrong-checkpoint", 5),
    "a broken checkpoint": (lambda lines: [*lines[:-1], b'{"checkpoint":"\\x"}'], "malformed", 10),
    "an empty checkpoint": (
        lambda lines: [*lines[:-1], b'{"checkpoint":""}'],
        "bad-checkpoint",
        10,
    ),
    "two checkpoints": (lambda lines: [*lines, lines[-1]], "trailing-data", 10),
}


@pytest.mark.parametrize("fault", LINES)
def test_an_export_with(fault):
    spoil, code, entry = LINES[fault]
    assert caught_in(spoil(honest("dice").lines())) == [(code, entry)]


def test_the_checkpoint_of_another_history_of_the_same_length():
    other = honest("dice").copy()
    other.body()["command"]["purpose"] = "something else"
    lines = [*honest("dice").lines()[:-1], other.lines()[-1]]
    assert caught_in(lines) == [("wrong-checkpoint", 10)]
