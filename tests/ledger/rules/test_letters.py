"""No verdict depends on which Unicode the interpreter knows."""

import sys
import unicodedata
from hashlib import sha256

import pytest

from ledger import Refused
from ledger import moves as m
from ledger.chance.words import fold_word
from ledger.rules.falkenstein.values import action_lines
from ledger.rules.letters import composed
from ledger.rules.names import fold
from tests.support import seeded_ledger
from tests.support.forgery import Forger

# Pairs that Unicode 15 or 16 folds alike: by decomposition, by case, and by the order of marks.
LATER = ["A", "\U0001ccd6", "а", "\U0001e030", "\ua7cb", "ɤ", "x\u0897\u05b0", "x\u05b0\u0897"]
# Of what release 1.0.0 makes of `every_character` on Python 3.11: a name, NFC, and then a word.
DIGESTS = ["0aecbc3bb772d454", "eb3d9db09216f0b2", "eba74783397cc475"]


def digest(text):
    return sha256(text.encode()).hexdigest()[:16]


def every_character():
    """Those of the planes with letters, each between marks that it might be sorted among."""
    points = [*range(0xD800), *range(0xE000, 0x20000), *range(0x2F800, 0x30000)]
    text = "".join(f"a\u059a{chr(point)}\u05b0 " for point in points)
    old = (char for char in map(chr, points) if unicodedata.ucd_3_2_0.category(char) != "Cn")
    apart = unicodedata.normalize("NFD", " ".join(old))
    return f"{text}{apart}\U00011099\U000110ba\U000105d2\u0307\U00016d67\U00016d67"


def test_every_character_folds_as_in_unicode_14():
    assert digest(fold.__wrapped__(every_character())) == DIGESTS[0]


@pytest.mark.soak
def test_every_character_composes_and_makes_a_word_as_in_unicode_14():
    text = every_character()
    assert [digest(composed(text)), digest(fold_word(text, 2))] == DIGESTS[1:]


def test_white_space_is_what_the_format_lists():
    listed = [*range(9, 14), *range(0x1C, 0x21), 0x85, 0xA0, 0x1680, *range(0x2000, 0x200B)]
    listed += [0x2028, 0x2029, 0x202F, 0x205F, 0x3000]
    assert [*map(ord, filter(str.isspace, map(chr, range(sys.maxunicode + 1))))] == listed


@pytest.mark.parametrize("version", [1, 2])
def test_names_that_only_a_later_unicode_finds_alike(version):
    assert Forger.new("dicepool", *map(m.AddCharacter, LATER), version=version).caught() == []


def test_a_list_is_measured_alike_everywhere():
    assert action_lines("e\u0301" * 80) == 1
    assert action_lines("\U000105d2\u0307" * 80) == 2


def test_a_word_of_later_letters_cannot_be_used_twice(tmp_path):
    with seeded_ledger(tmp_path / "a.ledger", "dicepool") as ledger:
        for move in (m.AddCharacter("Ada"), m.OpenSession(), m.Cut("\U0001e4d0\U000323b0")):
            ledger.play(move)
        with pytest.raises(Refused) as caught:
            ledger.play(m.Cut("\U0001e4d0\U000323b0"))
    assert caught.value.code == "word-used"
