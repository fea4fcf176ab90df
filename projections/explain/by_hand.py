"""The hashes behind an entry, spelled out so that any SHA-256 tool can repeat them."""

from collections.abc import Iterator, Sequence

from ledger.chance.cards import JOKERS, PACK
from ledger.chance.lanes import blind_seed, card_off_a_pack, die_seed, picks
from ledger.log.canonical import encode, tagged, unb64
from ledger.rules.disclosure import behind
from ledger.rules.events import Event
from ledger.rules.past import commitment_of, deck_of, find_deck
from ledger.rules.state import State
from projections.games.common.explaining import Explaining
from projections.secrets import describe_secret
from projections.teller import Teller

_HOW = (
    "Take the SHA-256 of each text in square brackets, brackets included, as UTF-8 with no line "
    "end. In a shell: printf %s 'TEXT' | openssl dgst -sha256 -binary | base64"
)
_PACKS = (
    "pack after pack: clubs, diamonds, hearts and spades from ace to king, then any jokers, "
    "red first"
)


def _hash(label: str, *fields: object, as_hex: bool = False) -> str:
    digest = tagged(label, *fields)
    text = encode((f"fairdeal/1 {label}", *fields)).decode()
    return f"{text} gives {f'0x{unb64(digest).hex()}' if as_hex else digest}"


def _dice(seed: str, count: int, sides: Sequence[int]) -> Iterator[str]:
    """Without `sides`, they are so many six-sided dice, straight from the seed."""
    sizes = dict.fromkeys(sides)
    yield from (f"The seed of each d{size}: {_hash('die', seed, size)}" for size in sizes)
    seeds = {size: die_seed(seed, size) for size in sizes} or {6: seed}
    streams = {size: enumerate(picks(own, size)) for size, own in seeds.items()}
    for place, size in enumerate(sides or [6] * count, 1):
        i, pick = next(streams[size])
        hashed = _hash("pick", seeds[size], i, as_hex=True)
        yield f"Die {place}: {hashed}, mod {size} is {pick}, so {pick + 1}."


def draw(event: Event, state: State, game: Explaining, teller: Teller) -> list[str]:
    """From the link to the dice or slots. `state` is the one just before the entry."""
    body, campaign = event.body, state.campaign
    drawn = teller.past.event(body.redo.entry).body.draw if body.redo else body.draw
    if drawn is None:
        return []
    told, seed = [], drawn.seed(campaign)
    if not body.redo:
        lane = state.lanes[drawn.lane]
        was = f"the link of its draw {lane.n}" if lane.n else f"its tip in #{lane.at}"
        told.append(f"The lane's link: {_hash('link', drawn.link)}, which is {was}.")
        if lane.theirs:
            told.append(f"The player's: {_hash('link', drawn.contribution)}, which was their last.")
    fields = (campaign, drawn.lane, drawn.n, drawn.link, drawn.contribution)
    told.append(f"The seed: {_hash('seed', *fields)}")
    if drawn.blind:
        if opening := teller.knowledge.opening(drawn.blind.value):
            told.append(f"The blind seed: {_hash('blind', seed, opening.value)}")
            if any(share.kind == "card" for share in body.shares):
                pick = _hash("pick", blind_seed(seed, opening.value), 0, as_hex=True)
                number = card_off_a_pack(seed, opening.value).number
                told.append(f"The card: {pick}, mod {PACK + JOKERS} is {number}, its number.")
            else:
                told += _dice(blind_seed(seed, opening.value), *game.blind_dice(event, teller))
    elif not drawn.slots:
        rolled = body.redo or drawn
        told += _dice(seed, len(rolled.dice or ()), rolled.sides)
    elif body.redo:
        told.append(f"`fairdeal explain -v {body.redo.entry}` leads from there to the slot.")
    elif deck := find_deck(state, teller.past, drawn.deck or "", event.seq):
        taken = dict(deck.taken)
        for i, slot in enumerate(picks(seed, deck.size)):
            fate = f"which #{taken[slot]} had taken" if slot in taken else "the slot drawn"
            pick = _hash("pick", seed, i, as_hex=True)
            told.append(f"Pick {i}: {pick}, mod {deck.size} is {slot}, {fate}.")
            taken.setdefault(slot, event.seq)
            if len(taken) - len(deck.taken) >= len(drawn.slots):
                break
    return told


def _secret(ref: str, what: str, teller: Teller) -> Iterator[str]:
    campaign, opening = teller.state.campaign, teller.knowledge.opening(ref)
    if opening is None:
        yield f"{what} stays sealed, as {commitment_of(teller.past, ref)}"
    elif place := deck_of(teller.past, ref):
        deck, slot = place
        fields = (campaign, deck.deck, slot, opening.value, opening.salt)
        order = "down the deck's list" if deck.cards else _PACKS
        yield f"{what} is card {opening.value}. Cards count from 0, {order}."
        yield f"Its slot: {_hash('slot', *fields)}, which is by_slot[{slot}] of {deck.deck}."
        yield f"Its face: {_hash('card', *fields)}, which is by_card[{opening.value}]."
    else:
        yield f"{what}. {_hash('sealed', campaign, opening.salt, opening.value)}, as sealed."


def sentences(event: Event, drawn: list[str], teller: Teller) -> list[str]:
    told = [
        f"The campaign is {teller.state.campaign}. The entries before this one have the root "
        f"{event.prev}",
        f"The GM's key {teller.knowledge.origin.host} signed it with {event.sig}",
    ]
    hashes = list(drawn)
    hidden = behind(teller.past, teller.knowledge, event, difficulty=True)
    for ref in hidden:
        what = describe_secret(ref, teller)["text"]
        hashes += _secret(ref, what[0].upper() + what[1:], teller)
    for opening in event.body.openings:
        card = teller.card(opening.ref) if deck_of(teller.past, opening.ref) else None
        if opening.ref not in hidden:
            hashes += _secret(opening.ref, f"The {card.symbol if card else 'value'}", teller)
    return [*told, _HOW, *hashes] if hashes else told
