"""The browser's building blocks, on worked values and on other people's conformance cases."""

import base64
import json
import sys
import unicodedata

import pytest

from ledger.chance.words import fold_word
from tests.ledger.version_2.test_words import FOLDED
from tests.support import VECTORS, needs_vectors


def vectors(name):
    return json.loads((VECTORS / name).read_bytes())


@needs_vectors
def test_the_worked_export(inside):
    worked = vectors("format-1.json")
    found = inside(
        """async (lines) => {
          const parsed = lines.map((line) => parseJson(line));
          const [entries, tree] = [parsed.slice(0, -1), new Tree()];
          const host = await signerOf(entries[0].body.host);
          const id = hex(await leafHash(entryBytes(entries[0]))).slice(0, 32);
          for (const entry of entries) {
            await demandSigned(entry, host);
            demand(entry.prev === await tree.root(), "wrong-prev", `prev of ${entry.seq}`);
            await tree.append(await leafHash(entryBytes(entry)));
          }
          const signed = await openCheckpoint(parsed.at(-1).checkpoint, { id, host });
          const built = { size: tree.size, root: await tree.root() };
          return [parsed.map(canonical), id, receiptOf(signed), receiptOf(built)];
        }""",
        worked["export_lines"],
    )
    assert found == [worked[name] for name in ("export_lines", "campaign", "receipt", "receipt")]


@needs_vectors
def test_the_worked_draws(inside):
    worked = vectors("format-1.json")
    for draw in worked["draws"]:
        found = inside(
            """async ([campaign, draw]) => {
              const seed = await seedOf(campaign, draw);
              const order = await Array.fromAsync(slotsOf(seed, draw.deck_size));
              const slots = order.filter((slot) => !draw.taken.includes(slot)).slice(0, 4);
              return [await tagged("link", draw.link), seed, await rollDice(seed, 10), slots];
            }""",
            [worked["campaign"], draw],
        )
        before = worked["links_0_to_3"][draw["n"] - 1]
        assert found == [before, draw["seed"], draw["ten_dice"], draw["four_slots"]]


@needs_vectors
def test_the_worked_secrets_and_words(inside):
    worked = vectors("format-1.json")
    found = inside(
        """async ({ campaign, sealed, deck_pair: pair, blind, folded_words: words }) => {
          const secrets = new Secrets({ id: campaign });
          const [by_slot, by_card] = [{ [pair.s]: pair.by_slot }, { [pair.c]: pair.by_card }];
          secrets.decks.set(pair.deck, { size: 54, jokers: 2, by_slot, by_card, cards: [] });
          const ref = `${pair.deck}:${pair.s}`;
          await secrets.open({ ref, salt: pair.salt, value: pair.c });
          await secrets.open({ ...sealed, ref: sealed.commitment });
          const dice = await rollDice(await blindSeed(blind.seed, blind.value), 10);
          const folded = words.map(([word]) => [word, foldWord(word, 1) || null]);
          return [secrets.card(ref), dice, folded];
        }""",
        worked,
    )
    assert found == ["queen of hearts", worked["blind"]["ten_dice"], worked["folded_words"]]


@needs_vectors
def test_public_merkle_cases(inside):
    tree = vectors("public/merkle-roots.json")
    roots = inside(
        """async (leaves) => {
          const tree = new Tree();
          const roots = [await tree.root()];
          for (const leaf of leaves) {
            await tree.append(await leafHash(leaf));
            roots.push(await tree.root());
          }
          return roots;
        }""",
        [list(bytes.fromhex(leaf)) for leaf in tree["leaves_hex"]],
    )
    assert [base64.b64decode(root).hex() for root in roots] == tree["roots_hex_by_size"]
    for name, call in {
        "inclusion": "isIncluded(unbase64(c.leafHash), c.leafIdx, head(c.treeSize, c.root), path)",
        "consistency": "isConsistent(head(c.size1, c.root1), head(c.size2, c.root2), path)",
    }.items():
        cases = vectors(f"public/merkle-{name}.json")
        held = inside(
            f"""(cases) => Promise.all(cases.map((c) => {{
              const head = (size, root) => ({{ size, root }});
              const path = (c.proof ?? []).map(unbase64);
              return {call};
            }}))""",
            cases,
        )
        assert held == [not case["wantErr"] for case in cases]


@needs_vectors
def test_public_signed_notes(inside):
    code = "async ([note, name, key]) => openNote(note, name, await signerOf(key))"
    for case in vectors("public/signed-notes.json"):
        for vkey in case["vkeys"]:
            name, _, typed_key = vkey.split("+", 2)
            key = base64.b64encode(base64.b64decode(typed_key)[1:]).decode()
            assert inside(code, [case["note"], name, key]) == case["note"].split("\n\n")[0] + "\n"
            assert inside(code, ["x" + case["note"], name, key]) is None


@pytest.mark.parametrize("version", [1, 2])
def test_every_character_folds_alike_in_both_verifiers(inside, version):
    assigned = [
        char
        for char in map(chr, range(sys.maxunicode + 1))
        if unicodedata.category(char) not in ("Cn", "Co", "Cs")
    ]
    words = [*assigned, *FOLDED]
    code = "([text, version]) => text.map((word) => foldWord(word, version)).join()"
    found = inside(code, [words, version])
    assert found.split(",") == [fold_word(word, version) for word in words]


def test_keys_of_small_order_are_refused_in_every_spelling(inside):
    p = 2**255 - 19
    d = -121665 * pow(121666, -1, p) % p

    def doubled(y):
        xx = (y * y - 1) * pow(d * y * y + 1, -1, p)
        return (y * y + xx) * pow(2 + xx - y * y, -1, p) % p

    small = [int(y) for y in inside("() => SMALL_ORDER.map(String)")]
    # The eight points whose eighth multiple is the neutral one have five y coordinates.
    assert [doubled(doubled(doubled(y))) for y in set(small)] == [1] * 5
    spellings = [y + sign for y in [*small, p, p + 1, p + 3] for sign in (0, 2**255)]
    keys = [base64.b64encode(y.to_bytes(32, "little")).decode() for y in spellings]
    code = "(keys) => Promise.all(keys.map((key) => signerOf(key).catch((fault) => fault.code)))"
    assert inside(code, keys) == ["weak-key"] * len(keys)
