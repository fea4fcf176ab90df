import base64
import copy
import json
import os
import random

import pytest

from ledger import FairdealError, moves, verify
from ledger.api import prove
from ledger.audit.excerpts import check_proof
from tests.support import FIXTURES, Cli
from tests.support.club import Club
from tests.support.forgery import Forger
from tests.support.proofs import faults, signed_proof
from tests.support.scripted import entry_for, scripted

OTHER_HASH = base64.b64encode(bytes(32)).decode()


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    return scripted(tmp_path_factory.mktemp("night"), "night")


@pytest.fixture(scope="module")
def played(night):
    """The proof of one played Fortune card, as text."""
    night("prove --out card.json", entry_for(night, "leap to the balcony"))
    return (night.folder / "card.json").read_text("utf-8")


def cards_in(document):
    return [opening for opening in document.get("openings", ()) if ":" in opening["ref"]]


def test_a_stranger_checks_one_played_card_and_learns_no_other(night, played, tmp_path):
    stranger, document = Cli(tmp_path), json.loads(played)
    (tmp_path / "card.json").write_text(played, "utf-8")
    verdict = stranger("verify card.json")
    assert len(played.encode()) < 30_000 and not stranger.key.exists()
    assert (verdict["ok"], verdict["kind"], verdict["entries"]) == (True, "proof", 4)
    assert verdict["claims"] == {"proven": 1, "sealed": 1, "false": 0}
    assert played.count('"salt"') == 2 and len(cards_in(document)) == 1
    assert document["openings"][1]["value"] == 12  # Rupert's Athletics is Great.
    told = stranger.text("verify card.json")
    assert "Athletics rank of Captain Rupert Thorne" in told
    assert "Only the whole log" in told


@pytest.mark.parametrize(
    ("entry_type", "viewer", "cards"),
    [("opened", "", 1), ("answered", "", 2), ("answered", "--as Zoë", 1)],
)
def test_a_card_played_in_a_contest_proves_in_under_30_kb(night, entry_type, viewer, cards):
    seq = entry_for(night, "lift the dispatch", entry_type)
    assert night(f"prove {seq} --out c.json {viewer}")["bytes"] < 30_000
    assert len(cards_in(json.loads((night.folder / "c.json").read_bytes()))) == cards
    assert night("verify c.json")["ok"]


def _set(*path, to):
    def change(document):
        for key in path[:-1]:
            document = document[key]
        document[path[-1]] = to(document[path[-1]]) if callable(to) else to

    return change


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (_set("openings", 0, "value", to=lambda card: (card + 1) % 54), "bad-opening"),
        (_set("openings", 0, "salt", to=OTHER_HASH), "bad-opening"),
        (_set("openings", 0, "ref", to="fortune-28:999"), "bad-opening"),
        (_set("openings", 1, "value", to=18), "bad-opening"),
        (_set("entries", 3, "path", 0, to=OTHER_HASH), "bad-path"),
        (_set("entries", 0, "path", to=[]), "bad-path"),
        (_set("entries", 1, "path", 2, to="?"), "bad-path"),
        (_set("entries", 3, "entry", "body", "command", "purpose", to="fly"), "bad-signature"),
        (_set("entries", to=lambda e: [e[0], *e[2:]]), "bad-opening"),
        (_set("entries", to=lambda e: [*e[:2], e[3]]), "bad-opening"),
        (_set("entries", to=lambda e: e[::-1]), "malformed"),
        (_set("entries", to=lambda e: e[1:]), "wrong-seq"),
        (_set("checkpoint", to=lambda note: note.replace("\n", "\n1", 1)), "bad-checkpoint"),
        (_set("proof", to=3), "unknown-format"),
        (_set("note", to="trust me"), "unknown-field"),
    ],
)
def test_a_changed_proof_fails(played, change, code):
    document = json.loads(played)
    change(document)
    assert [found for found, _ in faults(document)] == [code]


def test_no_change_to_one_value_passes_or_crashes(played, tmp_path):
    original, chance = json.loads(played), random.Random(4)
    for _ in range(150):
        document = parent = copy.deepcopy(original)
        while True:
            key = chance.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
            if not (
                parent[key] and isinstance(parent[key], dict | list) and chance.random() < 0.85
            ):
                break
            parent = parent[key]
        parent[key] = chance.choice([None, -1, 2**40, "x", "\ud800", [None], {"x": 1}, True])
        (tmp_path / "p.json").write_text(json.dumps(document))
        assert not verify(tmp_path / "p.json").ok, key


@pytest.mark.parametrize(
    "spell",
    [
        lambda d: json.dumps(d, indent=2).replace("\n", "\r\n").encode("utf-16"),
        lambda d: ("\n" + json.dumps(dict(reversed(d.items())), ensure_ascii=False)).encode(
            "cp1252"
        ),
        lambda d: json.dumps(d, indent=1).encode("utf-8-sig"),
        lambda d: page(json.dumps(d)).encode(),
    ],
)
def test_any_spelling_of_a_proof_passes(played, tmp_path, spell):
    (tmp_path / "file").write_bytes(spell(json.loads(played)))
    verdict = verify(tmp_path / "file")
    assert (verdict.ok, verdict.kind) == (True, "proof")


def page(*texts):
    decoy = """<script>find('<script type="application/json" id="fairdeal-data">')</script>"""
    scripts = (
        f'<script type="application/json" id="fairdeal-data">{data}</script>'
        for data in (json.dumps(text).replace("<", "\\u003c") for text in texts)
    )
    return f"<!doctype html>\n{decoy}\n{''.join(scripts)}"


def test_a_page_holds_exactly_one_export_or_proof(night, played):
    night("export log.jsonl")
    export, file = (night.folder / "log.jsonl").read_text("utf-8"), night.folder / "page.html"
    file.write_text(page(export), "utf-8")
    verdict = night("verify page.html")
    assert (verdict["kind"], verdict["in_page"]) == ("log", True)
    assert "not what the page says" in verdict["notes"][0]
    assert night("show hands --at 58 --ledger page.html") == night("show hands --at 58")
    for text in (page(), page(played, played), page(played)[:-200]):
        file.write_text(text, "utf-8")
        assert night.fails(2, "verify page.html")["code"] == "not-a-log"


def test_a_cut_off_or_oversized_proof_and_one_used_as_a_ledger(night, played, monkeypatch):
    (night.folder / "cut.json").write_text(played[:-500], "utf-8")
    assert night.fails(1, "verify cut.json")["code"] == "malformed"
    assert "fairdeal verify" in night.fails(2, "log --ledger card.json")["message"]
    monkeypatch.setattr("ledger.limits.PROOF_BYTES", 10_000)
    assert night.fails(2, "verify card.json")["code"] == "too-large"
    assert night.fails(3, "prove --for Zoë --out big.json")["code"] == "too-large"


def test_a_receipt_or_cut_never_passes_unchecked(night, played):
    receipt = night("receipt")["receipt"]
    assert night("verify card.json --receipt", receipt)["receipts"] == [receipt]
    other = f"{receipt.split('-')[0]}-{'0' * 32}"
    assert night.fails(1, "verify card.json --receipt", other)["code"] == "rewritten"
    assert night.fails(2, "verify card.json --receipt", f"2-{'0' * 32}")["code"] == "needs-log"
    assert night.fails(2, "verify card.json --cut", f"Zoë=otter@{receipt}")["code"] == "needs-log"


def test_a_fork_file_is_recognised(cli):
    fork = FIXTURES / "format-1" / "fork.json"
    assert cli.fails(1, "verify", fork)["code"] == "forked"
    assert cli.run("verify", fork).out.count("The host signed the head") == 2


def test_the_command_lists_what_it_opens_and_logs_nothing(night):
    seq, receipt = entry_for(night, "slip past the footmen"), night("receipt")["receipt"]
    dry = night(f"prove {seq} --dry-run --out dry.json")["opened"]
    assert [(s["kind"], s["value"]) for s in dry] == [("card", None), ("rank", None)]
    assert not (night.folder / "dry.json").exists()
    opened = night(f"prove {seq} --difficulty --gm --out p.html")["opened"]
    assert (opened[0]["kind"], opened[0]["value"]) == ("difficulty", 13)
    assert night("verify p.html")["claims"] == {"proven": 2, "sealed": 0, "false": 0}
    assert os.name != "posix" or (night.folder / "p.html").stat().st_mode & 0o777 == 0o600
    assert night("receipt")["receipt"] == receipt
    for line in ("prove --out x", f"prove {seq}", f"prove {seq} --for Zoë --out x"):
        assert night.fails(2, line)["code"] == "usage"
    assert night.fails(2, f"prove {seq} --out campaign.ledger")["code"] == "would-overwrite"


def test_for_a_character_opens_only_what_that_one_may_know(night):
    opened = night("prove --for Zoë --difficulty --as Zoë --out zoe.json")["opened"]
    assert all(s["value"] is not None and s["text"].startswith("Zoë") for s in opened)
    assert [s["kind"] for s in opened].count("card") == 6  # A hand, one drawn, one reported.
    assert {s["kind"] for s in opened} == {"card", "rank"}
    assert night("verify zoe.json")["claims"]["proven"] == 3


def test_a_players_key_proves_her_own_cards_and_no_others(tmp_path):
    club = Club(tmp_path, "falkenstein")
    club.host("deal --absent")
    hers, his = (e["entry"] for e in club.host("log --type hand.dealt")["entries"])
    club.update(club["Ada"])
    assert len(club["Ada"](f"prove {hers} --out p.json")["opened"]) == 4
    assert club.host("verify", club["Ada"].folder / "p.json")["ok"]
    ran = club["Ada"].run(f"prove {his} --out p.json")
    assert "cannot open 4 secrets" in ran.err
    assert b'"salt"' not in (club["Ada"].folder / "p.json").read_bytes()


@pytest.mark.parametrize("script", ["three-nights", "long-evening"])
def test_every_kind_of_entry_proves(tmp_path, script):
    cli = scripted(tmp_path, script)
    entries = cli("log")["entries"]
    kinds = {(e["type"], e["grade"], e["hidden"], e["fields"].get("private")): e for e in entries}
    for entry in kinds.values():
        cli("prove --difficulty --out p.json", entry["entry"])
        assert cli("verify p.json")["claims"]["false"] == 0


def test_dice_are_worked_out_from_their_lane():
    rolls = [moves.Roll("Ada", dice=5)] * 3
    host = Forger.new("dicepool", moves.AddCharacter("Ada"), moves.OpenSession(), *rolls)
    proof = json.loads(prove(host.ledger(), "last"))
    assert [included["entry"]["seq"] for included in proof["entries"]] == [0, 2, 5]
    dice = " ".join(map(str, host.body()["draw"]["dice"]))
    assert check_proof(proof).shown == [
        f"#5 is a roll for Ada. It is draw 3 of its lane, and gives the dice {dice}."
    ]
    for field, value, code in (
        ("dice", [6] * 5, "wrong-dice"),
        ("n", 2, "wrong-link"),
        ("n", 2**50, "wrong-link"),
        ("link", OTHER_HASH, "wrong-link"),
    ):
        forged = host.copy()
        forged.body()["draw"][field] = value
        assert faults(signed_proof(forged, 2, 5)) == [(code, 5)]
    redo = host.play(moves.Roll("Ada", dice=7, redo=5))
    assert faults(json.loads(prove(host.ledger(), redo))) == []
    host.body()["redo"]["dice"] = [6] * 7
    assert faults(signed_proof(host, 2, 5, redo)) == [("wrong-dice", redo)]
    with pytest.raises(FairdealError, match="Name the entry"):
        prove(Forger.new("dicepool").ledger())


def ball():
    return Forger.new("falkenstein", moves.AddCharacter("Ada"), moves.OpenSession(), moves.Deal())


def test_a_false_total_fails_its_proof():
    host = ball()
    with host.lying(total=30):
        seq = host.play(moves.Challenge("Ada", "Stealth", 10, stand=True))
    assert faults(json.loads(prove(host.ledger(), seq))) == [("false-claim", seq)]


def test_a_doubled_card_or_a_senseless_deck_fails_its_proof():
    host = ball()
    refs, seq = host.body()["result"]["cards"][:2], host.last
    host.stack(dict.fromkeys(refs, 0))
    proof = signed_proof(host, 3, seq, openings=map(host.opening, refs))
    assert faults(proof) == [("duplicate-card", seq)]
    host.body(3)["deck"]["jokers"] = -52
    assert faults(signed_proof(host, 3, seq)) == [("wrong-deck", 3)]
