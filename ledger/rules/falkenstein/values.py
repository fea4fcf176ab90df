"""The numbers of the game: ranks, suits, card values and outcomes."""

import re
from functools import lru_cache

from ledger.chance.cards import BLACK_JOKER, JOKERS, PACK, RED_JOKER, SUITS, Card
from ledger.rules.letters import composed

RANKS = {"Poor": 3, "Average": 6, "Good": 9, "Great": 12, "Exceptional": 15, "Extraordinary": 18}
RANK_NAMES = {value: name for name, value in RANKS.items()}
AVERAGE = RANKS["Average"]
NATURES = {"clubs": "physical", "hearts": "emotional", "diamonds": "mental", "spades": "social"}
ABILITIES = {
    ability: suit
    for suit, abilities in {
        "clubs": "Athletics, Fencing, Fisticuffs, Marksmanship, Physique, Stealth",
        "hearts": "Charisma, Charm, Comeliness, Courage, Glamour, Performance",
        "diamonds": "Education, Helmsmanship, Perception, Physician, Sorcery, Tinkering",
        "spades": "Connections, Etherealness, Exchequer, Social Graces",
    }.items()
    for ability in abilities.split(", ")
}
OUTCOMES = ("fumble", "failure", "push", "success", "overwhelming")
NEEDS_RULING = ("fumble", "overwhelming")
ACTION_LINES, ACTION_WIDTH = 20, 80
_MARKER = re.compile(r"(?:[-*•–]|[0-9]{1,2}[.)])\s+")


def card_value(card: Card, suit: str | None) -> int:
    """F3: what a card adds to an ability of this suit."""
    if card.suit is None:
        return {RED_JOKER: 20, BLACK_JOKER: -10}[card.number]
    if card.face == 1:
        return -5
    return card.face if card.suit == suit else 1


@lru_cache(maxsize=64)
def sums_of(cards: int) -> frozenset[int]:
    """All that so many unknown cards could add."""
    each = {card_value(Card(number), SUITS[0]) for number in range(PACK + JOKERS)}
    sums = {0}
    for _ in range(cards):
        sums = {so_far + one for so_far in sums for one in each}
    return frozenset(sums)


def outcome(total: int, difficulty: int, tie: str = "push") -> str:
    """F10, then F11."""
    if total == difficulty and tie == "push":
        return "push"
    if total > difficulty:
        return "overwhelming" if total > 2 * difficulty else "success"
    return "fumble" if 2 * total < difficulty else "failure"


def shifted(rank: int, shift: int) -> int:
    """F14."""
    return min(max(rank + 3 * shift, RANKS["Poor"]), RANKS["Extraordinary"])


def action_lines(text: str) -> int:
    """F13: a long line counts as the lines that it wraps to."""
    lines = composed(text).strip("\n").splitlines()
    return sum(max(1, -(-len(line.rstrip()) // ACTION_WIDTH)) for line in lines)


def action_items(text: str) -> list[str]:
    """F13: a list's items, divided by numbers or dashes, else by empty lines, else one a line."""
    lines = text.strip("\n").splitlines()
    marked = any(map(_MARKER.match, lines))
    spaced = not all(map(str.strip, lines))
    items: list[list[str]] = [[]]
    for line in lines:
        marker = _MARKER.match(line)
        if marker or not line.strip() or not (marked or spaced):
            items.append([])
        items[-1] += line[marker.end() if marker else 0 :].split()
    return [" ".join(words) for words in items if words]


def is_redrawn(card: Card) -> bool:
    """F17."""
    return card.face in (7, 8)


def fortune(card: Card) -> str:
    """F16."""
    return "bad" if card.face <= 6 else "good"
