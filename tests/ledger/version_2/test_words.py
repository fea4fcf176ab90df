"""Words in any script, and the lanes that a player's key may cut."""

import sys
import unicodedata

import pytest

from ledger import KeptCut
from ledger import moves as m
from ledger.chance.words import fold_word, is_word
from tests.support.tables import refusal, table

FOLDED = {
    " Ötter! ": "otter",
    "ЛИСА-7": "лиса7",
    "żółć": "zołc",
    "Straße": "strasse",
    "ΟΔΥΣΣΕΎΣ": "οδυσσευσ",
    "Οδυσσεύς": "οδυσσευσ",
    "İstanbul": "istanbul",
    "「狐」。": "「狐」",
    "ＯＴＴＥＲ": "otter",
    "여우": "여우",
    "🦊\ufe0f": "🦊",
    "don’t\u200b": "dont",
    "\U0001ccd6": "\U0001ccd6",  # Unicode 16 made it a kind of A. Older tables do not know it.
}


@pytest.mark.parametrize("typed", FOLDED)
def test_folding(typed):
    assert fold_word(typed, 2) == FOLDED[typed]


def test_whatever_is_typed_folds_once_and_for_all_to_what_the_gate_takes():
    letters = (chr(n) for n in range(min(sys.maxunicode, 0xFFFF)) if not 0xD800 <= n < 0xE000)
    for folded in filter(None, (fold_word(letter, 2) for letter in letters)):
        assert is_word(folded, 2) and fold_word(folded, 2) == folded, ascii(folded)


def test_version_1_folds_european_words_as_release_1_did():
    for letter in map(chr, range(0x250)):
        plain = unicodedata.normalize("NFKD", letter).casefold()
        assert fold_word(letter, 1) == "".join(c for c in plain if c.isascii() and c.isalnum())


def test_only_her_very_word_confirms():
    [host] = table("dicepool")
    receipt = host.receipt
    cut = host.play(m.Cut("Лиса 7"))
    rolled = host.play(m.Roll("Ada", dice=1))
    assert host.verify(cuts=[KeptCut("Ada", "лиса7", receipt)]).cuts[0].confirmed == [rolled]
    assert host.caught(cuts=[KeptCut("Ada", "волк7", receipt)]) == [("wrong-word", cut)]
    host.body(cut)["command"]["word"] = "Лиса7"  # The gate lets it by, but it is another seed.
    host.rewind(cut + 1)
    assert host.caught() == []
    assert host.caught(cuts=[KeptCut("Ada", "Лиса7", receipt)]) == [("wrong-word", cut)]


def test_version_1_says_that_it_drops_letters():
    [host] = table("dicepool", version=1)
    with host.desk() as desk:
        desk.play(m.Cut("żółć"))
    assert "logged as “zoc”" in desk.warnings[0]


@pytest.mark.parametrize(
    ("word", "version"), [("", 2), ("Otter", 2), ("a b", 2), ("я" * 201, 2), ("я", 1)]
)
def test_a_forged_word(word, version):
    [host] = table("dicepool", version=version)
    host.body(seq := host.play(m.Cut("otter")))["command"]["word"] = word
    assert host.caught() == [("bad-word", seq)]


def test_a_players_key_cuts_the_npcs_lane_and_leaves_anothers_word():
    host, ada = table("falkenstein", "Ada")
    npcs, hers, his = host.state.table_lanes.values()
    assert host.body(ada.play(m.Cut("first")))["result"]["lanes"] == [npcs, hers, his]
    host.play(m.Cut("own", ["Bo"]))
    body = host.body(seq := ada.play(m.Cut("again")))
    assert body["result"]["lanes"] == [npcs, hers]
    body["result"]["lanes"].append(his)
    assert host.caught() == [("wrong-result", seq)]


def test_under_version_1_it_cuts_only_her_own():
    _, ada = table("falkenstein", "Ada", version=1)
    assert refusal(ada.sign, m.Cut("otter", ["Guard"])) == "not-your-character"
