"""Printing luck, with histograms."""

from collections.abc import Iterator

from cli.terminal import screen
from cli.terminal.entries import hint_hidden
from projections.games.common.luck import Dice, Luck
from projections.luck.samples import in_words
from projections.teller import Fields

_BAR = 36


def tell_luck(found: Fields, game: Luck, of_one: bool) -> None:
    screen.say(found["summary"], bold=True, fg="red" if found["alarm"] else None)
    if of_one:
        _in_full(found["characters"][0])
    else:
        _in_full(found["table"])
        _overview(found["characters"], game)
    for who in found["characters"]:
        if who["sentences"]:
            screen.say()
            screen.say(f"{who['name']}: {' '.join(who['sentences'])}", indent=2)
    screen.say()
    if not any(who["sentences"] for who in found["characters"]):
        screen.say("No draw was voided, redone, refused or idle.")
    for note in found["notes"]:
        screen.hint(note)
    if any(s["unseen"] for s in found["table"]["samples"]):
        hint_hidden(found["viewer"])


def _in_full(who: Fields) -> None:
    for sample in (s for s in who["samples"] if s["count"]):
        screen.say()
        screen.say(f"{who['name']}: {sample['title']}", bold=True)
        screen.say(" ".join(sample["sentences"]))
        screen.table(("Face", "Seen", "Fair", ""), _bars(sample["histogram"]))
    unseen = [s for s in who["samples"] if not s["count"] and s["unseen"]]
    if unseen:
        kinds = (f"{s['title'].partition(',')[0]} ({s['unseen']:,})" for s in unseen)
        screen.say()
        screen.say(f"{who['name']}, hidden from you: {', '.join(kinds)}.", indent=2)


def _bars(histogram: list[Fields]) -> Iterator[tuple[str, ...]]:
    """Each bar is what was seen, and is shaded on to what was expected if it falls short."""
    most = max(max(row["observed"], row["expected"]) for row in histogram)
    scale = min(_BAR / most, 6)
    for row in histogram:
        seen, fair = round(row["observed"] * scale), round(row["expected"] * scale)
        bar = "█" * seen + "░" * (fair - seen)
        yield row["label"], f"{row['observed']:4,}", f"{row['expected']:4,.1f}", bar


def _overview(characters: list[Fields], game: Luck) -> None:
    samples = [(who["name"], s) for who in characters for s in who["samples"] if s["count"]]
    for title in dict.fromkeys(sample["title"] for _, sample in samples):
        rows = [(name, s) for name, s in samples if s["title"] == title]
        measure = game.measure(rows[0][1]["kind"])
        score = measure.score[1] if isinstance(measure, Dice) else "sum"
        screen.say()
        screen.table(
            (title, measure.unit[1].capitalize(), score.capitalize(), "Fair", "This far off"),
            (
                (name, s["count"], s["observed"], f"{s['expected']:.1f}", _how_often(s))
                for name, s in rows
            ),
        )


def _how_often(sample: Fields) -> str:
    if sample["selected"]:
        return "not judged"
    words = in_words(sample["chance"]).removeprefix("about ").removesuffix(" times")
    return f"{words}: ALARM" if sample["alarm"] else words
