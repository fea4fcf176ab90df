"""The browser finds a character by the same names as the command."""

from ledger import Refused
from ledger import moves as m
from tests.ledger.rules.test_letters import DIGESTS, LATER, digest, every_character
from tests.support.forgery import Forger

NAMES = ["Captain Rupert von Hentzau", "Dr. Łucja Ørsted", "Zoë d’Arc", "Anne Marie", "Marie Anne"]
NAMES += ["Lady Grey", "Lord Grey", "Old Tom", "Young Tom", "Οδυσσεύς", "Mira Vale"]
TYPED = ["Rupert", "captain", "von hentzau", "Rupert Hentzau", "Rup", "lucja", "ORSTED", "dr"]
TYPED += ["Dr. Lucja", "zoe d'arc", "d´Arc", "Anne", "Marie", "Grey", "lady", "Tom", "Old Tom"]
TYPED += ["ΟΔΥΣΣΕΥΣ", "Mira", "Vale", "Mira Vale", " mira   frost ", "", ".", "Nobody"]
NAMES += [
    'Thomas "Tick" Reed',
    "🌙Luna🌙",
    "Eva-Lotte Voss",
    "Ilse ⚔️",
    "Ilse ⚔ II",
    "Jo 'Kid' O'Hara",
]
TYPED += ["Tick", "Thomas “Tick” Reed", "luna", "Eva", "lotte voss", "Ilse ⚔", "Il\xadse", "kid"]
TYPED += ["Hara", "«O’Hara»", "🌙", "-"]

FIND_EACH = """async ([text, typed]) => {
  const { log } = await examine(text);
  return typed.map((name) => {
    try {
      return findCharacter(log.characters, name);
    } catch (fault) {
      return fault.code;
    }
  });
}"""


def test_full_former_first_and_partial_names(inside):
    changes = m.SetCharacter("Old Tom", retired=True), m.SetCharacter("Mira", rename="Mira Frost")
    host = Forger.new("dicepool", *map(m.AddCharacter, NAMES), *changes)

    def find(name):
        try:
            return host.state.find(name).id
        except Refused as refusal:
            return refusal.code

    found = inside(FIND_EACH, [b"\n".join(host.lines()).decode(), TYPED])
    assert found == [*map(find, TYPED)]
    assert (found[0], found[TYPED.index("Grey")]) == (1, "ambiguous-name")


def test_every_character_is_treated_as_in_unicode_14(inside):
    code = "(text) => [foldName(text), composed(text), foldWord(text, 2)]"
    assert [*map(digest, inside(code, every_character()))] == DIGESTS


def test_names_that_only_a_later_unicode_finds_alike(verifier):
    host = Forger.new("dicepool", *map(m.AddCharacter, LATER), version=1)
    assert verifier.caught(b"\n".join(host.lines())) == []
