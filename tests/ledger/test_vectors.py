"""The worked values of format 1, and the public Merkle and signed-note cases."""

import json
from base64 import b64decode
from itertools import islice

import pytest

from ledger import Key, Unverified
from ledger.campaign.history import checkpoint_line
from ledger.chance import lanes
from ledger.chance.cards import read_card
from ledger.chance.decks import Deck, commit_pair
from ledger.chance.sealed import seal
from ledger.chance.words import fold_word
from ledger.log import merkle
from ledger.log.canonical import b64, canonical, parse
from ledger.log.entries import campaign_id, check_entry, sign_entry
from ledger.log.heads import Head, open_checkpoint, open_note, sign_checkpoint
from ledger.rules.table import Table
from tests.support import VECTORS, needs_vectors

pytestmark = needs_vectors


def load(name):
    return json.loads((VECTORS / f"{name}.json").read_bytes())


@pytest.fixture(scope="module")
def worked():
    return load("format-1")


def name_and_key(vkey):
    name, _, key = vkey.split("+", 2)
    return name, b64(b64decode(key)[1:])


def test_entries_checkpoint_and_receipt(worked):
    key, tree = Key(bytes.fromhex(worked["example_key_seed_hex"])), merkle.Tree()
    *raws, last = (line.encode() for line in worked["export_lines"])
    for seq, raw in enumerate(raws):
        entry = parse(raw)
        assert canonical(entry) == raw and entry["prev"] == b64(tree.root())
        assert sign_entry(key, canonical(entry | {"sig": ""})) == raw
        check_entry(key.public, raw, seq)
        tree.append(merkle.leaf_hash(raw))
    campaign, head = campaign_id(raws[0]), Head(tree.size, b64(tree.root()))
    assert (campaign, head.receipt) == (worked["campaign"], worked["receipt"])
    assert name_and_key(worked["vkey"]) == (f"fairdeal/{campaign}", key.public)
    assert checkpoint_line(sign_checkpoint(key, campaign, head)) == last
    assert open_checkpoint(parse(last)["checkpoint"], campaign, key.public) == head


def test_links_dice_and_slots(worked):
    links = worked["links_0_to_3"]
    assert lanes.chain(links[-1])[-4:] == links
    assert all(map(lanes.follows, links[1:], links))
    for case in worked["draws"]:
        draw = lanes.Draw(case["lane"], case["n"], case["link"], case["contribution"], who=1)
        assert draw.seed(worked["campaign"]) == case["seed"]
        assert lanes.dice(case["seed"], 10) == case["ten_dice"]
        deck, slots = Deck("random-1", 1, case["deck_size"], dict.fromkeys(case["taken"], 2)), []
        list(islice(Table._take(deck, case["seed"], slots), 4))
        assert slots == case["four_slots"]


def test_commitments_blind_dice_and_words(worked):
    campaign, sealed, pair, blind = map(worked.get, ("campaign", "sealed", "deck_pair", "blind"))
    assert seal(campaign, sealed["salt"], sealed["value"]).ref == sealed["commitment"]
    made = commit_pair(campaign, pair["deck"], pair["s"], pair["c"], pair["salt"])
    assert made == (pair["by_slot"], pair["by_card"])
    assert read_card(pair["card"]).number == pair["c"]
    assert lanes.dice(lanes.blind_seed(blind["seed"], blind["value"]), 10) == blind["ten_dice"]
    for word, folded in worked["folded_words"]:
        assert fold_word(word, 1) == (folded or "")


def test_public_roots():
    cases, tree = load("public/merkle-roots"), merkle.Tree()
    leaves = [merkle.leaf_hash(bytes.fromhex(leaf)) for leaf in cases["leaves_hex"]]
    roots = [tree.root().hex()]
    for leaf in leaves:
        tree.append(leaf)
        roots.append(tree.root().hex())
    assert roots == cases["roots_hex_by_size"]
    assert roots == [merkle.Prover(leaves).root(0, size).hex() for size in range(len(roots))]


def wrongly_judged(name, check):
    cases = load(name)
    assert len(cases) == 98
    paths = ([b64decode(node) for node in case["proof"] or ()] for case in cases)
    return [
        c["file"] for c, path in zip(cases, paths, strict=True) if check(c, path) == c["wantErr"]
    ]


def test_public_inclusion_cases():
    def check(case, path):
        leaf, root = b64decode(case["leafHash"]), b64decode(case["root"])
        return merkle.check_inclusion(leaf, case["leafIdx"], case["treeSize"], path, root)

    assert wrongly_judged("public/merkle-inclusion", check) == []


def test_public_consistency_cases():
    def check(case, path):
        old, new = b64decode(case["root1"]), b64decode(case["root2"])
        return merkle.check_consistency(case["size1"], old, case["size2"], new, path)

    assert wrongly_judged("public/merkle-consistency", check) == []


def test_public_signed_notes():
    for case in load("public/signed-notes"):
        for name, key in map(name_and_key, case["vkeys"]):
            assert open_note(case["note"], name, key) == case["note"].split("\n\n")[0] + "\n"
            with pytest.raises(Unverified):
                open_note("x" + case["note"], name, key)
