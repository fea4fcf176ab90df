"""Printing an explanation."""

from cli.terminal import screen
from projections.explain import BY_HAND, Explanation


def tell_explanation(found: Explanation) -> None:
    number = f"#{found.entry} "
    screen.say(number + found.headline, indent=len(number), bold=True)
    for heading, sentences in found.sections:
        screen.say()
        screen.say(heading, bold=True)
        for sentence in sentences:
            if heading == BY_HAND:
                screen.verbatim(screen.safe(f"- {sentence}"))  # A wrapped text has another hash.
            else:
                screen.say(f"- {sentence}", indent=2)
