"""The browser and `fairdeal verify` say the same of honest, forged and mangled files."""

import base64
import json
from functools import reduce
from operator import getitem

import pytest

from ledger import moves
from tests.cli.web import verifier_games as games
from tests.cli.web.verifier_games import host_of, keys_beside, random_game, sign_again
from tests.cli.web.verifier_page import by_command, faults, receipt_before
from tests.support import FIXTURES
from tests.support.forgery import Forger
from tests.support.frozen import frozen

FROZEN = FIXTURES / "format-1"
VERDICTS = json.loads((FIXTURES / "forged" / "verdicts.json").read_bytes())
FIELDS = ("ok", "kind", "campaign", "title", "host", "entries", "receipt", "claims")
OTHER = "B" * 42 + "A="


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    return {
        "cards": games.play(folder / "cards", "falkenstein", games.CARDS),
        "dice": games.play(folder / "dice", "dicepool", games.DICE),
        "keyed-cards": games.keyed_cards(folder / "keyed-cards"),
        "keyed-dice": games.keyed_dice(folder / "keyed-dice"),
    }


def test_honest_logs_get_the_same_grades_and_receipt(verifier, cli, logs):
    totals = dict.fromkeys(("joint", "cut", "dealer", "reported"), 0)
    for path in [*logs.values(), *frozen("*.jsonl")]:
        ours, theirs = verifier.verify(path.read_bytes()), by_command(cli, path.read_bytes())
        assert (ours["ok"], ours["problems"]) == (True, []), path
        for field in (*FIELDS, "grades"):
            assert ours[field] == theirs[field], (path, field)
        totals = {grade: n + ours["grades"][grade] for grade, n in totals.items()}
    assert all(totals.values())


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ("falkenstein", {}),
        ("falkenstein", {"unopposed-tie": "failure", "hand-size": 2, "max-fortune-cards": 1}),
        ("dicepool", {}),
        ("dicepool", {"willpower": "adds"}),
    ],
)
def test_a_careless_but_honest_gm_is_never_accused(verifier, rules, options):
    host = random_game(rules, len(options), 150, options)
    hosts = [host, games.revealed(host.copy())]
    for ours, game in zip(verifier.verify_all(hosts), hosts, strict=True):
        theirs = game.verify()
        assert (ours["problems"], ours["receipt"]) == ([], theirs.receipt)
        assert (ours["grades"], ours["claims"]) == (theirs.grades, theirs.claims)
    assert ours["entries"] > 60
    assert ours["claims"]["proven"] > ours["claims"]["sealed"] == 0


@pytest.mark.smoke
def test_every_forged_fixture_gets_its_verdict(verifier):
    found, due = {}, {}
    for case in VERDICTS:
        kept = {name: case[name] for name in ("receipts", "cuts") if name in case}
        caught = verifier.caught((FIXTURES / "forged" / case["file"]).read_bytes(), **kept)
        found[case["file"]], due[case["file"]] = caught[:1], [(case["code"], case["entry"])]
    assert found == due
    assert set(due) == {path.name for path in (FIXTURES / "forged").glob("*.jsonl")}


def test_a_file_may_be_saved_in_any_way(verifier, cli, logs):
    text = logs["cards"].read_text(encoding="utf-8")
    entries = [json.loads(line) for line in text.splitlines()]
    encodings = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    files = [text.encode(encoding) for encoding in encodings]
    files += [text.replace("\n", end).encode() for end in ("\r\n", "\r", "\n \t\n\n")]
    files += ["\n".join(json.dumps(dict(reversed(e.items()))) for e in entries).encode()]
    files += [f"\n\n{text}\x1a".encode()]
    receipt = by_command(cli, text.encode())["receipt"]
    for data in files:
        for verdict in (verifier.verify(data), by_command(cli, data)):
            assert (verdict["ok"], verdict["receipt"]) == (True, receipt), data[:40]


def test_json_that_could_be_read_in_two_ways_is_malformed(verifier, cli, logs):
    lines = logs["dice"].read_bytes().splitlines()
    spellings = [b"5.0", b"5e0", b"05", b'5,"seq":5', rb'5,"\u0073eq":5', b"NaN", b"9" * 16]
    spellings += [rb'5,"z":"\ud800"', '5,"é":1'.encode(), b'5,"z":' + b"[" * 30 + b"]" * 30]
    for spelling in spellings:
        changed = lines[5].replace(b'"seq":5', b'"seq":' + spelling)
        data = b"\n".join([*lines[:5], changed, *lines[6:]])
        assert verifier.caught(data) == faults(by_command(cli, data)) == [("malformed", 5)]


def test_kept_words_confirm_the_same_draws(verifier, cli, logs):
    data = logs["cards"].read_bytes()
    before = {word: receipt_before(logs["cards"], word) for word in ("otter", "heron", "badger")}
    for name, words, codes in [
        ("zoe d'arc", ["otter", "badger"], set()),
        ("RUPERT", ["badger"], set()),
        ("Guard", ["otter"], set()),
        ("Late", ["heron", "badger"], set()),
        ("Zoë", ["otter"], set()),
        ("Rupert", ["heron"], {"wrong-word"}),
        ("Nobody", ["otter"], {"unknown-character"}),
    ]:
        cuts = [{"name": name, "word": f"{w.upper()}!", "receipt": before[w]} for w in words]
        ours, theirs = verifier.verify(data, cuts=cuts), by_command(cli, data, cuts=cuts)
        assert faults(ours) == faults(theirs)
        assert {code for code, _ in faults(ours)} == codes
        if not codes:
            assert (ours["cuts"], ours["players"]) == (theirs["cuts"], theirs["players"])
            assert ours["cuts"][0]["confirmed"]


@pytest.mark.parametrize(
    ("words", "confirmed"),
    [(["cut otter"], [5]), (["cut otter --for Ada", "cut heron --for Guard"], None)],
)
def test_a_word_does_not_cover_a_lane_that_the_host_moved_her_to(verifier, cli, words, confirmed):
    script = ["character add Ada", "character add Guard --npc", "session open", *words]
    script += ["roll Ada --dice 1", "character set Ada --npc", "roll Ada --dice 1"]
    log = games.play(cli.folder, "dicepool", "\n".join(script))
    cuts = [{"name": "Ada", "word": "otter", "receipt": receipt_before(log, "otter")}]
    ours = verifier.verify(log.read_bytes(), cuts=cuts)
    theirs = by_command(cli, log.read_bytes(), cuts=cuts)
    assert faults(ours) == faults(theirs) == ([] if confirmed else [("wrong-word", 8)])
    if confirmed:
        assert ours["cuts"] == theirs["cuts"] == [{"name": "Ada", "confirmed": [5], "others": [7]}]


def test_receipts_are_read_alike(verifier, cli, logs):
    data, receipt = logs["dice"].read_bytes(), receipt_before(logs["dice"], "fox")
    for typed, due in [
        (f" {receipt[:9].upper()} - {receipt[9:]} ", []),
        (receipt.replace("-", " "), []),
        (receipt[:-1], [("bad-receipt", None)]),
        ("4-" + "0" * 32, [("rewritten", 3)]),
        ("999-" + "0" * 32, [("rewound", len(data.splitlines()) - 1)]),
    ]:
        theirs = faults(by_command(cli, data, receipts=[typed]))
        assert verifier.caught(data, receipts=[typed]) == theirs == due


# The first entry of a game that has a field, the change to it (... drops it), and the fault.
CHANGES = [
    ("dice", "format", 2, "unknown-format"),
    ("dice", "rules", "chess", "unknown-rules"),
    ("dice", "options", {}, "bad-option"),
    ("dice", "options", {"willpower": "rescues", "luck": 1}, "unknown-option"),
    ("dice", "box", "A" * 43 + "=", "weak-key"),
    ("dice", "draw.blind", ..., "wrong-blind"),
    ("dice", "draw.blind.count", 9, "wrong-dice"),
    ("cards", "openings", ..., "missing-opening"),
    ("dice", "lanes.1.owner", 2, "wrong-lanes"),
    ("dice", "lanes.0.lane", "lane-9-0", "wrong-lanes"),
    ("dice", "result.lanes", ["lane-3-2"], "wrong-result"),
    ("dice", "draw.blind.rest", OTHER, "wrong-blind"),
    ("dice", "claims.0.seed", OTHER, "wrong-claim"),
    ("dice", "draw.who", 2, "wrong-draw"),
    ("dice", "draw", ..., "wrong-draw"),
    ("dice", "redo.dice", [7], "wrong-dice"),
    ("dice", "reported", ..., "wrong-record"),
    ("dice", "result.dice.0", 7, "wrong-result"),
    ("dice", "openings.0.salt", OTHER, "bad-opening"),
    ("dice", "envelopes.0.ref", OTHER, "wrong-record"),
    ("dice", "shares.0", {"ref": OTHER, "kind": "blind", "luck": 1}, "unknown-field"),
    ("cards", "deck.packs", 2, "wrong-deck"),
    ("cards", "deck.deck", "fortune-1", "wrong-deck"),
    ("cards", "draw.deck", "random-99", "wrong-slots"),
    ("cards", "result.cards.0", "fortune-5:99", "wrong-result"),
    ("cards", "result.sides.0.cards", ["random-6:99"], "wrong-result"),
    ("cards", "openings.0.value", 54, "bad-opening"),
    ("keyed-dice", "request", ..., "request-needed"),
    ("keyed-dice", "request.counter", 7, "bad-request"),
    ("keyed-dice", "lanes.0.theirs", OTHER, "wrong-lanes"),
    ("keyed-dice", "draw.contribution", OTHER, "wrong-contribution"),
    ("keyed-dice", "command.traits", ["Ride"], "wrong-request"),
    ("keyed-dice", "asked", ..., "wrong-request"),
    ("keyed-dice", "openings", ..., "missing-opening"),
]
# The same, where the player signs the changed request.
SIGNED_CHANGES = [
    ("keyed-dice", "request.campaign", "0" * 32, "wrong-campaign"),
    ("keyed-dice", "request.head.root", OTHER, "unknown-head"),
    ("keyed-dice", "request.draw.link", OTHER, "out-of-turn"),
    ("keyed-dice", "request.draw.n", 2, "out-of-turn"),
    ("keyed-dice", "request.draw.stakes.dice", 9, "stakes-changed"),
    ("keyed-cards", "request.draw.stakes.cards", 3, "stakes-changed"),
]


def change_first(host, field, value):
    """Ends the log with the first entry that has the field, changed."""
    *way, last = [int(step) if step.isdigit() else step for step in field.split(".")]
    for seq, entry in enumerate(host.entries):
        try:
            holder = reduce(getitem, way, entry["body"])
            holder[last]
        except (KeyError, IndexError):
            continue
        if value is ...:
            del holder[last]
        else:
            holder[last] = value
        return host.rewind(seq + 1)
    raise LookupError(field)


def both_catch(verifier, host):
    caught = verifier.caught(b"\n".join(host.lines()))
    assert caught == host.caught()
    return caught


def test_a_host_who_signs_a_changed_field_is_caught_by_both(verifier, logs):
    for change in CHANGES + SIGNED_CHANGES:
        game, field, value, code = change
        host = host_of(logs[game])
        change_first(host, field, value)
        if change in SIGNED_CHANGES:
            request = host.body()["request"]
            sign_again(request, keys_beside(logs[game])[request["key"]])
        assert both_catch(verifier, host) == [(code, host.last)], field


def test_a_request_cannot_be_answered_twice_or_after_a_dismissal(verifier, logs):
    for entry_type, code in (("lanes.cut", "request-used"), ("request.refused", "no-seat")):
        host = host_of(logs["keyed-dice"])
        host.entries.append(host.entries[host.find(entry_type)])
        assert both_catch(verifier, host) == [(code, host.last)]


def test_a_refusal_cannot_keep_its_dice_to_itself(verifier, logs):
    host = host_of(logs["keyed-dice"])
    host.rewind(host.find("request.refused"))
    del host.body()["draw"]["dice"]
    assert both_catch(verifier, host) == [("wrong-dice", host.last)]


def test_a_challenge_cannot_have_a_card_that_was_never_drawn(verifier, logs):
    host = host_of(logs["cards"])
    host.rewind(host.find("challenge.answered") + 1)
    del host.body()["draw"]
    assert both_catch(verifier, host) == [("wrong-draw", host.last)]


def test_false_blind_dice_are_caught_once_they_are_opened(verifier):
    host = Forger.new("dicepool", moves.AddCharacter("Ada"), moves.OpenSession())
    with host.lying(blind_dice=[6] * 12):
        roll = host.play(moves.Roll("Ada", dice=12, blind=True))
    assert both_catch(verifier, host) == []
    host.reveal(*(share["ref"] for share in host.body(roll)["shares"]))
    assert both_catch(verifier, host) == [("false-claim", roll)]


def changed(name, field, change):
    document = json.loads((FROZEN / name).read_bytes())
    *way, last = [int(step) if step.lstrip("-").isdigit() else step for step in field.split(".")]
    holder = reduce(getitem, way, document)
    holder[last] = change(holder[last])
    return json.dumps(document, indent=1).encode()


def test_proofs_hold_for_both(verifier, cli):
    for name in ("dicepool.proof.json", "falkenstein.proof.json"):
        data = (FROZEN / name).read_bytes()
        ours, theirs = verifier.verify(data), by_command(cli, data)
        assert [ours[field] for field in FIELDS] == [theirs[field] for field in FIELDS]
        assert (ours["ok"], ours["kind"]) == (True, "proof")
        size = int(ours["receipt"].split("-")[0])
        for receipt, due in [
            (ours["receipt"], []),
            (f"{size}-{'0' * 32}", [("rewritten", size - 1)]),
            (f"2-{'0' * 32}", [("needs-log", None)]),
        ]:
            theirs = faults(by_command(cli, data, receipts=[receipt]))
            assert verifier.caught(data, receipts=[receipt]) == theirs == due


def test_a_changed_proof_fails_for_both(verifier, cli):
    for field, change, code in [
        ("openings.0.value", lambda card: (card + 1) % 54, "bad-opening"),
        ("openings.0.salt", lambda _: OTHER, "bad-opening"),
        ("openings.-1.value", lambda value: value + 3, "bad-opening"),
        ("openings.0.ref", lambda _: OTHER, "bad-opening"),
        ("entries.-1.path.0", lambda _: OTHER, "bad-path"),
        ("entries.-1.path", lambda path: path[:-1], "bad-path"),
        ("entries.-1.entry.time", lambda time: "1" + time[1:], "bad-signature"),
        ("entries", lambda entries: entries[:1] + entries[1:][::-1], "malformed"),
        ("entries", lambda entries: entries[1:], "wrong-seq"),
        ("checkpoint", lambda note: note.replace("\n", "\n1", 1), "bad-checkpoint"),
        ("proof", lambda _: 3, "unknown-format"),
    ]:
        data = changed("falkenstein.proof.json", field, change)
        [fault] = verifier.caught(data)
        assert (fault[0], [fault]) == (code, faults(by_command(cli, data))), field


def test_a_fork_file_shows_two_histories_only_if_it_is_whole(verifier, cli):
    for field, change, code in [
        ("fork", lambda same: same, "forked"),
        ("root", lambda _: OTHER, "bad-fork"),
        ("path", lambda path: [*path, OTHER], "bad-fork"),
        ("checkpoints", lambda notes: notes[1:] * 2, "bad-fork"),
        ("first.body.title", lambda _: "Another", "bad-fork"),
    ]:
        data = changed("fork.json", field, change)
        [fault] = verifier.caught(data)
        assert (fault[0], [fault]) == (code, faults(by_command(cli, data))), field


def test_a_proof_answers_for_an_earlier_receipt_in_both(verifier, cli):
    data = (FROZEN / "falkenstein.proof.json").read_bytes()
    [head] = json.loads(data)["heads"]
    kept = [f"{head['size']}-{base64.b64decode(head['root'])[:16].hex()}"]
    for verdict in (verifier.verify(data, receipts=kept), by_command(cli, data, receipts=kept)):
        assert (verdict["ok"], verdict["receipts"], verdict["unvouched"]) == (
            True,
            kept,
            [35, 40, 43],
        )
    other = [f"{head['size']}-{'0' * 32}"]
    due = [("rewritten", head["size"] - 1)]
    assert verifier.caught(data, receipts=other) == faults(by_command(cli, data, other)) == due
    for field, value in [("root", OTHER), ("root", "?"), ("size", 0), ("size", 2), ("path", [])]:
        forged = changed("falkenstein.proof.json", f"heads.0.{field}", lambda _, value=value: value)
        assert verifier.caught(forged) == faults(by_command(cli, forged)) == [("bad-path", None)]
