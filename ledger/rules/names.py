"""Matching the names that people type."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from ledger import limits
from ledger.errors import Refused
from ledger.rules.letters import caseless, composed

# Letters whose stroke or ligature Unicode does not decompose, and the kinds of apostrophe.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("\u2010\u2011\u2013", "-")
)
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘`´ʼʻ′‛", "'"))
# What does not show, such as a soft hyphen or the mark that makes a symbol an emoji, and quotes.
_LOOKS = str.maketrans(
    dict.fromkeys("\xad\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f") | dict.fromkeys("“”„‟«»", '"')
)
# Between letters, digits and apostrophes: spaces, punctuation, symbols and emoji.
_ORNAMENT = re.compile(
    "[\0-&(-/:-@\\[-`{-\xbf\u2000-\u2bff\u3000-\u3003\u3008-\u301f\U0001f000-\U0001faff]+"
)
_TITLES = frozenset(
    {"baron", "baroness", "captain", "colonel", "contessa", "count", "countess", "dame", "doctor"}
    | {"don", "dr", "duchess", "duke", "father", "frau", "graf", "grafin", "herr", "lady", "lord"}
    | {"leutnant", "lieutenant", "madame", "major", "miss", "monsieur", "mr", "mrs", "ms"}
    | {"prince", "princess", "professor", "sir", "sister", "the"}
)


@lru_cache(maxsize=16384)
def fold(name: str) -> str:
    """A name without its case, accents, Unicode form, spacing or kind of apostrophe."""
    letters = caseless(name.translate(_APOSTROPHES))
    bare = "".join(c for c in letters if not "\u0300" <= c <= "\u036f" and c not in "\u200b\ufeff")
    return " ".join(bare.translate(_PLAIN).split())


@lru_cache(maxsize=16384)
def words(name: str) -> tuple[str, ...]:
    return tuple(word.strip(".,") for word in fold(name).split())


@lru_cache(maxsize=16384)
def look(name: str) -> str:
    """The same for names that people cannot tell apart, though the gate's `fold` may."""
    return fold(fold(name).translate(_LOOKS))


@lru_cache(maxsize=16384)
def bare_words(name: str) -> str:
    """A name without the quotes, hyphens and emoji around its words."""
    return " ".join(filter(None, (word.strip("'") for word in _ORNAMENT.split(look(name)))))


def first_name(name: str) -> str:
    return next((word for word in words(name) if word not in _TITLES), "")


def tidy(name: str) -> str:
    return " ".join(composed(name).split())


def nearest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the closest of the known names, or nothing if there are none."""
    from difflib import SequenceMatcher

    typed = fold(name[: limits.NAME])

    def likeness(other: str) -> float:
        return max(SequenceMatcher(None, typed, w).ratio() for w in (fold(other), *words(other)))

    close = sorted(dict.fromkeys(known), key=likeness, reverse=True)[:3]
    close = [other for other in close if likeness(other) >= 0.6] or close
    return f" Nearest: {', '.join(close)}." if close else ""


def begun(typed: str, spellings: Mapping[str, str]) -> str | None:
    """The trait whose spelling is this, or alone begins so. Raises Refused if several do."""
    start = spaced(typed)
    found = [name for spelling, name in spellings.items() if spelling == start] or sorted(
        {name for spelling, name in spellings.items() if start and spelling.startswith(start)}
    )
    if len(found) > 1:
        raise Refused(
            "unknown-trait", f"“{typed}” could be {', '.join(found[:8])}. Give more of it."
        )
    return found[0] if found else None


def check_name(name: str, what: str) -> None:
    if not fold(name) or len(name) > limits.NAME:
        raise Refused("bad-name", f"Give {what} a name of 1 to {limits.NAME} characters.")


def check_text(text: str) -> None:
    if len(text) > limits.TEXT:
        raise Refused("too-long", f"A text may have {limits.TEXT:,} characters. Shorten it.")


def check_number(number: int, low: int, high: int, what: str) -> None:
    if not low <= number <= high:
        raise Refused("out-of-range", f"{what} must be from {low:,} to {high:,}.")


def spaced(name: str) -> str:
    """A trait's name, also without its spaces, hyphens and underscores."""
    return re.sub(r"[ _\-]", "", fold(name))


def whole_number(text: str) -> int | None:
    """A whole number as people and spreadsheets write it: 3, +3, −3, 3.0, 3,0 or 3.00E+00."""
    plain = fold(text).replace("−", "-")
    if match := re.fullmatch(r"([+-]?[0-9]{1,15})(?:[.,]0{1,2})?", plain):
        return int(match[1])
    if match := re.fullmatch(r"([+-]?[0-9])(?:[.,]([0-9]{1,20}))?e\+?0?([0-9])", plain):
        decimals, places = (match[2] or "").rstrip("0"), int(match[3])
        return int(match[1] + decimals.ljust(places, "0")) if len(decimals) <= places else None
    return None
