"""Where an entry's chance came from, and what its grade means."""

from ledger.chance.decks import Deck
from ledger.chance.grades import REASONS, Grade
from ledger.rules.events import Event
from ledger.rules.past import find_deck, origin
from ledger.rules.state import State
from projections.teller import Teller, counted, listed

_MEANINGS = {
    "joint": "if that key is the player's own, the GM could neither foresee nor choose the result, "
    "only refuse it in the open",
    "cut": "the GM could foresee the result, and choose when to use it and for what. If a player "
    "gave that word after the lane's receipt, the GM could not choose the lane's numbers",
    "dealer": "the GM could have chosen the results in advance, but has not changed them since",
    "reported": "the GM could have typed in anything",
}


def source(event: Event, state: State, teller: Teller) -> list[str]:
    """`state` is the one just before the entry."""
    body = event.body
    if body.redo:
        return [f"Nothing new was drawn: it keeps the chance of #{body.redo.entry}."]
    if body.reported is not None:
        return ["It came from real dice or cards at the table, and the GM typed it in."]
    if (draw := body.draw) is None:
        return []
    lane = state.lanes[draw.lane]
    shared = state.characters[draw.who].npc and not lane.theirs
    whose = (
        "the NPCs'"
        if shared
        else f"{teller.name(body.command.asked_of() or draw.who if lane.theirs else draw.who)}'s"
    )
    told = [
        f"This is draw {draw.n:,} of {whose} lane: a row of secret numbers that the GM locked in "
        f"at #{lane.at}, and has to use in order."
    ]
    if lane.theirs:
        told.append("The GM's number was mixed with one that only the player knew until then.")
    elif draw.contribution:
        told.append(f"Its number was mixed with the word “{lane.word}”, given at #{lane.word_at}.")
    if draw.deck and draw.slots and (deck := find_deck(state, teller.past, draw.deck, event.seq)):
        places = "place" + "s" * (len(draw.slots) > 1)
        told.append(
            f"That picked {places} {listed(map(str, draw.slots))} of {_deck(deck, teller)}, which "
            f"was shuffled and locked in at #{deck.at}. Of its {deck.size:,} cards, {deck.free:,} "
            "had not been drawn."
        )
    elif draw.blind and state.BLIND_CARDS:
        told.append(
            "That, with a sealed number which was locked in with the lane, gave one card off a "
            "whole pack. No other draw has any bearing on it."
        )
    elif draw.blind:
        told.append(
            f"That, with a sealed number which was locked in with the lane, gave "
            f"{counted(draw.blind.count, 'die', 'dice')}."
        )
    elif draw.dice:
        told.append(f"That alone gave the {'dice' if len(draw.dice) > 1 else 'die'}.")
    return told


def _deck(deck: Deck, teller: Teller) -> str:
    made = teller.past.event(deck.at).body
    assert made.deck is not None
    if owners := made.command.characters(made.result):
        return f"{teller.names(owners)}'s own face-down deck"
    return f"the shared face-down deck “{made.deck.name}”"


def earlier_draws(event: Event, teller: Teller) -> list[Event]:
    """The entries that drew the cards which this one plays or counts."""
    body = event.body
    counted_in = (ref for claim in body.claims for ref in getattr(claim, "cards", ()))
    found = (origin(teller.past, ref) for ref in (*body.command.cards(), *counted_in))
    drawn = {hid[0].seq: hid[0] for hid in found if hid and hid[0].drawer is not None}
    return [drawn[seq] for seq in sorted(drawn) if seq != event.seq]


def inherited(drawn: Event, grade: Grade | None, in_doubt: bool, teller: Teller) -> list[str]:
    assert drawn.drawer is not None
    return [
        f"It uses what was drawn for {teller.name(drawn.drawer)} at #{drawn.seq}.",
        *meaning(grade, in_doubt, "That draw's"),
    ]


def meaning(grade: Grade | None, in_doubt: bool, whose: str = "Its") -> list[str]:
    if grade is None:
        return []
    if grade.reason == "redo":
        means = "the GM set the stakes with the result in sight"
    elif in_doubt and grade.name in ("joint", "cut"):
        return [f"{whose} grade is “{grade.name}”, but that settles nothing: it is in doubt."]
    else:
        means = _MEANINGS[grade.name]
    why = f", because {REASONS[grade.reason]}" if grade.reason else ""
    return [f"{whose} grade is “{grade.name}”{why}: {means}."]
