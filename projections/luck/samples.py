"""Observed against expected, for one kind of draw, in numbers and in words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from ledger.chance.cards import Card
from projections.folds.luck import Kind, Seen
from projections.games.common.luck import Cards, Dice, Measure
from projections.luck import tails
from projections.teller import Fields, counted

FALSE_ALARM_RATE = 0.01
_STRIKING = 0.05
_MARGIN = 2  # For cards, since the chance of a long sum comes from a fitted curve.
_FEW_CARDS = 30
_BARS = 20
T = TypeVar("T")
_BANDS = ((range(2, 7), "2–6"), (range(7, 9), "7–8"), (range(9, 14), "9–K"))


class _Finding(NamedTuple):
    total: int
    observed: int
    expected: float
    chance: float
    adjusted: float  # The chance, allowing for each way in which this sample was looked at.
    bars: list[tuple[str, int, float]]
    told: list[str]


def _bands(things: Sequence[T]) -> list[Sequence[T]]:
    """One for each, unless they are too many for a bar each."""
    size = 1 if len(things) <= _BARS else -(-2 * len(things) // _BARS)
    return [things[at : at + size] for at in range(0, len(things), size)]


def _span(labels: Iterable[str]) -> str:
    first, *rest = labels
    return f"{first} to {rest[-1]}" if rest else first


def _dice(dice: Dice, rolled: Counter[int]) -> _Finding:
    total, hits = rolled.total(), sum(rolled[face] for face in dice.hits)
    sides, share = len(dice.faces), len(dice.hits) / len(dice.faces)
    expected = total * share
    by_hits = tails.binomial(hits, total, share)
    by_face, face = min((tails.binomial(rolled[f], total, 1 / sides), f) for f in dice.faces)
    # A die can be loaded and still give a fair share of successes. The two looks split the
    # chance 3 to 1, and the faces' quarter is split among them.
    chance, by_face = by_hits, by_face * sides
    adjusted = min(by_hits * 4 / 3, by_face * 4)
    told = [
        f"{counted(total, *dice.unit).capitalize()} gave {counted(hits, *dice.score)}"
        f", against {expected:,.1f} expected."
    ]
    if by_face * 4 == adjusted < _STRIKING:
        chance, fair = by_face, total / sides
        times = counted(rolled[face], "time")
        told.append(f"The {dice.label(face)} came up {times}, against {fair:,.1f}.")
    bars = [
        (_span(map(dice.label, band)), sum(rolled[f] for f in band), total * len(band) / sides)
        for band in _bands(dice.faces)
    ]
    return _Finding(total, hits, expected, chance, adjusted, bars, told)


def _cards(measure: Cards, seen: Seen) -> _Finding:
    drawn = [card for cards in seen.cards.values() for card in cards]
    listed = [*dict.fromkeys(card for source in seen.cards for card in source.cards)]
    named = listed if any(card.name for card in listed) else []
    places = {card: place for place, card in enumerate(named, 1)}
    spans = {card: _span(c.symbol for c in band) for band in _bands(named) for card in band}
    valued = "counting each by its place in the deck's list" if named else measure.valued

    def worth(card: Card) -> int:
        return places.get(card) or measure.worth(card)

    def label(card: Card) -> str:
        if named:
            return spans[card]
        bands = (name for faces, name in _BANDS if card.face in faces and len(drawn) < _FEW_CARDS)
        return next(bands, card.code[:-1] if card.suit else card.code)

    draws = []
    fair: dict[Card, float] = {}
    bars: dict[str, float] = {}
    alike: defaultdict[tuple[Card, ...], list[int]] = defaultdict(list)
    for source, cards in seen.cards.items():
        alike[source.cards].append(len(cards))
    for deck, numbers in alike.items():
        worths = tuple(map(worth, deck))
        draws += [tails.Taken(worths, number) for number in numbers]
        for card in deck:
            fair[card] = fair.get(card, 0) + sum(numbers) / len(deck)
    observed, expected = sum(map(worth, drawn)), tails.expected_sum(draws)
    counts = Counter(map(label, drawn))
    for card in sorted(fair, key=worth):
        bars[label(card)] = bars.get(label(card), 0.0) + fair[card]
    told = [
        f"{counted(len(drawn), *measure.unit).capitalize()} came to {observed:,} "
        f"({valued}), against {expected:,.1f} expected."
    ]
    rows = [(name, counts[name], share) for name, share in bars.items()]
    chance = tails.card_sum(observed, draws)
    return _Finding(len(drawn), observed, expected, chance, chance * _MARGIN, rows, told)


def in_words(chance: float) -> str:
    if chance >= 0.4:
        return "more often than not" if chance > 0.6 else "about half of the time"
    if chance < 1e-6:
        return "less than once in a million times"
    times = float(f"{1 / chance:.2g}")
    return f"about once in {times:,.0f} times"


def _verdict(found: _Finding, anywhere: float, looks: int, selected: bool) -> Iterable[str]:
    yield f"Fair chance strays this far, up or down, {in_words(found.chance)}."
    if selected:
        yield "But those that you see may have been picked, so they are not judged."
    elif anywhere <= FALSE_ALARM_RATE:
        allowing = f", even allowing for {looks:,} comparisons at this table" * (looks > 1)
        yield f"That is too rare to put down to luck{allowing}."
    elif found.chance < _STRIKING:
        among = f" among {looks:,} comparisons at this table" * (looks > 1)
        yield f"That stands out, but is not rare enough{among} to raise an alarm."


def sample(kind: Kind, measure: Measure, seen: Seen, looks: int) -> Fields:
    """`looks` is the number of samples at the table, any of which might have stood out."""
    title = "reported " * kind.reported + measure.title
    title = title[0].upper() + title[1:] + ", sealed when drawn" * kind.sealed
    fields: Fields = {
        "kind": kind.name,
        "title": title,
        "reported": kind.reported,
        "count": 0,
        "unseen": seen.unseen,
        "selected": bool(seen.unseen),
        **dict.fromkeys(("observed", "expected", "chance", "chance_anywhere")),
        "alarm": False,
        "histogram": [],
        "sentences": [f"You cannot see {counted(seen.unseen, *measure.unit)}."] * bool(seen.unseen),
    }
    if not (seen.dice or seen.cards):
        return fields
    found = _dice(measure, seen.dice) if isinstance(measure, Dice) else _cards(measure, seen)
    anywhere = min(1.0, found.adjusted * looks)
    verdict = _verdict(found, anywhere, looks, fields["selected"])
    return fields | {
        "count": found.total,
        "observed": found.observed,
        "expected": round(found.expected, 2),
        "chance": found.chance,
        "chance_anywhere": anywhere,
        "alarm": anywhere <= FALSE_ALARM_RATE and not fields["selected"],
        "histogram": [
            {"label": label, "observed": observed, "expected": round(expected, 2)}
            for label, observed, expected in found.bars
        ],
        "sentences": [*found.told, *fields["sentences"], *verdict],
    }
