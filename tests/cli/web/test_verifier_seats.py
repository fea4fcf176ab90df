"""What a host and a seat sign together against the rules is caught by both verifiers."""

import pytest

from ledger import limits
from ledger.log.canonical import tagged
from tests.cli.web import verifier_games as games
from tests.cli.web.verifier_page import faults
from tests.support import seeded_key
from tests.support.forged import party

ADA, GM, STRANGER = map(seeded_key, (1, 2, 3))
ROLL = {"who": 1, "dice": 1}
ASK = {"who": 1, "type": "dice.rolled", "command": ROLL}
NO = {"code": "vetoed", "reason": "no"}


def request(host, key, entry_type, command, **more):
    with host.desk() as desk:
        head = desk.campaign.head
    made = {"campaign": host.campaign, "key": key.public, "counter": head.size, "type": entry_type}
    made |= {"head": {"size": head.size, "root": head.root}, "command": command, **more}
    games.sign_again(made, key)
    return made


def joining(key, *who, tip="a tip"):
    seat = {"role": "player" if who else "gm", "name": "Someone", "box": key.box_public}
    return seat | ({"who": who, "chain": {"tip": tagged(tip), "nonce": tagged("n")}} if who else {})


def club(version):
    """Ada (#1) and a further GM have keys, and Bo (#2) has none. #4 is an NPC, and #7 asks Ada."""
    host = party(version)
    host.append("character.added", {"name": "Guard", "npc": True, "sheet": {}})
    for key, seat in ((ADA, joining(ADA, 1, tip="hers")), (GM, joining(GM))):
        games.answer(host, request(host, key, "seat.taken", seat))
    host.append("draw.asked", ASK)
    return host


# Who requests it, if anyone does; the entry's type and command; and the fault.
BREACHES = [
    (ADA, "harm.set", {"who": 1}, "not-allowed"),
    (ADA, "draw.asked", ASK, "not-allowed"),
    (ADA, "dice.rolled", ROLL | {"reported": [6]}, "not-allowed"),
    (ADA, "dice.rolled", ROLL | {"who": 2}, "not-your-character"),
    (ADA, "dice.rolled", ROLL, "stakes-changed"),
    (ADA, "dice.rolled", ROLL | {"purpose": "x" * limits.REQUEST_BYTES}, "too-long"),
    (ADA, "lane.renewed", {"chain": joining(ADA, 1, tip="hers")["chain"]}, "tip-used"),
    (ADA, "seat.taken", joining(ADA), "seat-taken"),
    (GM, "seat.dismissed", {"key": ADA.public}, "not-allowed"),
    (GM, "lane.renewed", {"chain": joining(GM, 1)["chain"]}, "not-a-player"),
    (STRANGER, "seat.taken", joining(STRANGER, 1), "seat-taken"),
    (STRANGER, "seat.taken", joining(STRANGER, 4), "not-a-player"),
    (STRANGER, "seat.taken", joining(STRANGER) | {"role": "player"}, "bad-seat"),
    (None, "seat.dismissed", {"key": STRANGER.public}, "no-seat"),
    (None, "character.changed", {"who": 1, "npc": True}, "seat-taken"),
    (None, "draw.asked", ASK | {"who": 2}, "no-seat"),
    (None, "draw.asked", ASK | {"type": "harm.set", "command": {"who": 1}}, "bad-command"),
    (None, "draw.asked", ASK | {"type": "dice.juggled"}, "bad-command"),
]


@pytest.mark.parametrize("version", [1, 2])
def test_each_breach_by_a_seat_or_against_one(verifier, version):
    first, cases = club(version), []

    def breach(code, entry_type, command, host=first, **body):
        host = host.copy()
        host.append(entry_type, command, **body)
        cases.append((host, code))

    everyones = [(ADA, "lanes.cut", {"word": "a"}, "not-allowed")] if version == 1 else []
    for key, entry_type, command, code in BREACHES + everyones:
        signed = {"request": request(first, key, entry_type, command)} if key else {}
        breach(code, entry_type, command, **signed)
    breach("not-asked", "dice.rolled", ROLL | {"dice": 2}, asked=7)
    stranger = request(first, STRANGER, "seat.taken", joining(STRANGER))
    breach("request-needed", "request.refused", NO, request=stranger)

    refused = first.copy()
    games.answer(refused, request(refused, ADA, "dice.rolled", ROLL, asked=7))
    again = request(refused, ADA, "dice.rolled", ROLL, asked=7)
    breach("not-asked", "dice.rolled", ROLL, refused, request=again, asked=7)

    cut, renewed = {"word": "a", "who": [1]}, first.copy()
    renewed.append("lanes.committed", {"owners": [1]})
    renewed.body()["lanes"] = [first.body(3)["lanes"][1] | {"lane": "lane-8-0"}]
    held = request(first, ADA, "lanes.cut", cut)
    breach("late-commitment", "lanes.cut", cut, renewed, request=held)

    verdicts = verifier.verify_all(host for host, _ in cases)
    for (host, code), verdict in zip(cases, verdicts, strict=True):
        assert faults(verdict) == host.caught() == [(code, host.last)], host.body()["command"]
