"""Working out a proof's draws again, as far as the entries that it includes allow."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from ledger.chance import lanes
from ledger.chance.decks import card_ref, locate
from ledger.chance.lanes import Draw, LaneCommitment
from ledger.errors import Unverified
from ledger.log.canonical import tagged
from ledger.log.keys import fingerprint
from ledger.rules.disclosure import in_words
from ledger.rules.events import Event, Redo
from ledger.rules.proving import Excerpt


class _Lane:
    """A lane, as of the last of its draws that the proof has shown."""

    def __init__(self, made: LaneCommitment) -> None:
        self.seat = made.seat
        self.n, self.link, self.theirs, self.blinds = 0, made.tip, made.theirs, made.blinds

    def advance(self, event: Event, draw: Draw) -> None:
        steps, request = draw.n - self.n, event.body.request
        if not self.n < draw.n <= lanes.LINKS or _hashed(draw.link, steps) != self.link:
            raise Unverified("wrong-link", "The draw's link is not one of its lane.")
        if self.seat:
            signed = request.draw if request and request.key == self.seat else None
            if (
                signed is None
                or (signed.lane, signed.n, signed.link) != (draw.lane, draw.n, draw.contribution)
                or _hashed(signed.link, steps) != self.theirs
            ):
                raise Unverified("wrong-contribution", "The lane's player did not sign this draw.")
            stakes, blind = signed.stakes, draw.blind
            # Dice with sides may call for more. Their game compares them with the stakes.
            count = stakes.dice if draw.sides else len(draw.dice or ())
            if (
                (draw.dice and (stakes.dice, stakes.blind) != (count, False))
                or (blind and (stakes.dice or stakes.cards, stakes.blind) != (blind.count, True))
                or (draw.slots and stakes.deck != draw.deck)
            ):
                raise Unverified("stakes-changed", "The player signed for other dice or cards.")
        self.n, self.link, self.theirs = draw.n, draw.link, draw.contribution

    def holds(self, blind: lanes.Blind, between: Sequence[str]) -> bool:
        """Whether the lane committed to this blind value, after those in between."""
        tip = blind.rest
        for value in reversed([*between, blind.value]):
            tip = lanes.blind_tip(value, tip)
        if held := tip == self.blinds:
            self.blinds = blind.rest
        return held


def _hashed(link: str, times: int) -> str:
    for _ in range(times):
        link = tagged("link", link)
    return link


def redraw(
    excerpt: Excerpt, campaign: str, blinds: Mapping[int, Sequence[str]]
) -> Iterator[tuple[int, str]]:
    """Each entry with chance, and a sentence on how far that is shown. Raises at a false one."""
    known: dict[str, _Lane] = {}
    for seq, event in excerpt.events.items():
        known |= {made.lane: _Lane(made) for made in event.body.lanes}
        try:
            _check_sources(excerpt, campaign, event)
            if (draw := event.body.draw) is None:
                told = _kept(excerpt, campaign, event)
            elif lane := known.get(draw.lane):
                between = blinds.get(seq)
                told = _drawn(excerpt, campaign, event, draw, lane, between)
            else:
                told = "The proof does not show how it was drawn."
        except Unverified as fault:
            raise fault.at(seq) from None
        if told:
            yield seq, told


def _check_sources(excerpt: Excerpt, campaign: str, event: Event) -> None:
    """What an entry makes of its chance has to be of that very draw."""
    body, draw = event.body, event.body.draw
    used = [body.draw, body.redo, body.reported]
    if used.count(None) < 2 or (draw and [draw.dice, draw.slots, draw.blind].count(None) < 2):
        raise Unverified("wrong-draw", "The entry has more than one source of chance.")
    if event.drawer is not None and event.drawer not in body.command.characters(body.result):
        raise Unverified("wrong-draw", "The draw is for someone who takes no part in the entry.")
    if body.redo and body.redo.entry in excerpt.events:
        draw = excerpt.events[body.redo.entry].body.draw
    elif body.redo:
        return
    source = (draw.seed(campaign), draw.blind.value) if draw and draw.blind else None
    for claim in body.claims:
        if hasattr(claim, "seed") and (claim.seed, getattr(claim, "value", None)) != source:
            raise Unverified("wrong-blind", "The blind result is not that of the entry's draw.")
    if draw and draw.slots:
        refs = {*(share.ref for share in body.shares), *(o.ref for o in body.openings)}
        if {*filter(locate, refs)} - {card_ref(str(draw.deck), slot) for slot in draw.slots}:
            raise Unverified("wrong-slots", "The entry has a card that its draw did not take.")


def _kept(excerpt: Excerpt, campaign: str, event: Event) -> str:
    if (redo := event.body.redo) is None:
        return ""
    told = f"It is a redo, which keeps the draw of #{redo.entry}"
    if redo.dice and redo.entry in excerpt.events:
        told += _dice(excerpt.events[redo.entry].body.draw, campaign, redo)
    return f"{told}."


def _dice(draw: Draw | None, campaign: str, rolled: Draw | Redo) -> str:
    dice, seed = rolled.dice or [], draw.seed(campaign) if draw else ""
    due = [*map(lanes.Cup(seed).roll, rolled.sides)] or lanes.dice(seed, len(dice))
    if draw is None or dice != due:
        raise Unverified("wrong-dice", "The dice are not those that the seed gives.")
    return (
        ", and gives just these dice" if rolled.sides else f", and gives the dice {in_words(dice)}"
    )


def _drawn(
    excerpt: Excerpt,
    campaign: str,
    event: Event,
    draw: Draw,
    lane: _Lane,
    between: Sequence[str] | None,
) -> str:
    steps = draw.n - lane.n
    lane.advance(event, draw)
    told = f"It is draw {draw.n} of its lane"
    told += f", signed for by the key {fingerprint(lane.seat)}" if lane.seat else ""
    if draw.dice:
        return f"{told}{_dice(draw, campaign, draw)}."
    if draw.blind:
        if len(between or ()) < steps and lane.holds(draw.blind, between or ()):
            return f"{told}, with a blind value that was fixed with the lane."
        if between is not None:
            raise Unverified("wrong-blind", "The blind value is not one of its lane.")
        return f"{told}. The proof does not show that its blind value was fixed beforehand."
    if draw.slots and _first_picks(excerpt, campaign, draw) == draw.slots:
        return f"{told}, and picks just these places in the deck."
    return f"{told}. The proof does not show that it picks these places." * bool(draw.slots)


def _first_picks(excerpt: Excerpt, campaign: str, draw: Draw) -> list[int] | None:
    """The slots that the draw takes if the deck is whole, as a player's own deck is."""
    place = locate(card_ref(str(draw.deck), 0))
    deck = excerpt.events[place[1]].body.deck if place and place[1] in excerpt.events else None
    if not (deck and deck.by_slot and draw.slots):
        return None
    picks = islice(lanes.picks(draw.seed(campaign), len(deck.by_slot)), 8 * len(draw.slots))
    return list(dict.fromkeys(picks))[: len(draw.slots)]
