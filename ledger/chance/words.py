"""Cut words. The writer folds what was typed. The gate checks only what needs no Unicode table."""

import re
import unicodedata

from ledger import limits

# The blocks whose case, accents and width are folded. Unicode no longer changes these properties
# there, so every Python and every browser folds alike. All other letters stay as they are typed.
_SETTLED = re.compile(
    "[\0-\u10ff\u1c90-\u1cbf\u1e00-\u1fff\u3000-\u30ff\ufb00-\ufb4f\uff00-\uffef]"
)
_SPELT_OUT = str.maketrans({"ß": "ss", "ς": "σ"})
_NEVER = "\0-/:-`{-\xbf"  # Below the accented letters, all but a to z and the digits.
# Accents, spaces, punctuation and what is invisible.
_DROPPED = re.compile(f"[{_NEVER}\u02bc\u0300-\u036f\u2000-\u206f\u3000-\u3003\ufe00-\ufe0f\ufeff]")
_UNFOLDED = {1: re.compile("[^a-z0-9]"), 2: re.compile(f"[{_NEVER}]")}


def fold_word(word: str, version: int) -> str:
    """The word as it is logged. Version 1 keeps only a to z and digits."""
    plain = _SETTLED.sub(lambda found: unicodedata.normalize("NFKD", found[0]), word)
    # A letter at a time, since the lower case of a whole word depends on each letter's neighbours.
    plain = _SETTLED.sub(lambda found: found[0].lower(), plain).translate(_SPELT_OUT)
    return _UNFOLDED[version].sub("", _DROPPED.sub("", plain))


def loses_letters(word: str, version: int) -> bool:
    return fold_word(word, version) != fold_word(word, 2)


def is_word(logged: str, version: int) -> bool:
    return 0 < len(logged) <= limits.NAME and not _UNFOLDED[version].search(logged)
