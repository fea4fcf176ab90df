"""Years of play in each game, made through the public API.

The choices of players and GM are seeded. Cards and dice are fresh, so no move here rests on them
without first looking at the ledger.
"""

import random
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from ledger import Key, Ledger, Move, moves
from projections import View

Batches = Iterator[list[Move]]
GAMES = ("falkenstein", "dicepool", "freeform")
PLAYERS, PARTY = 25, 5
NPC = "Palace Guard"

_ABILITIES = ("Athletics", "Charm", "Courage", "Education", "Fencing", "Perception", "Stealth")
_RANKS = ("Poor", "Good", "Good", "Great", "Exceptional")
_ATTRIBUTES = ("Strength", "Dexterity", "Perception", "Wits", "Charisma")
_SKILLS = ("Athletics", "Empathy", "Occult", "Research", "Ride", "Stealth")
_PURPOSES = (
    "",
    "slip past the footmen",
    "find the ship's register",
    "talk the Gräfin out of sending for the police",
)
_NEED_RULING = ("fumble", "overwhelming")
_RULING = "It works, but the whole ballroom has seen it."
_ACTIONS = "Call on the ambassador, and ask who paid for the airship.\n" * 6


def name(number: int) -> str:
    return f"Guest {number:03}"


class Nights:
    """Falkenstein: a night is some 280 entries, with the weeks after it."""

    def __init__(self, ledger: Ledger, players: int = PLAYERS) -> None:
        self.ledger = ledger
        self.pick = random.Random(1)
        self.names = [name(number) for number in range(players)]
        self.words = (f"word{number}" for number in count())
        self.held: dict[str, int] = {}

    def setup(self) -> list[Move]:
        return [
            moves.AddCharacter(
                who, {ability: self.pick.choice(_RANKS) for ability in _ABILITIES}, npc=who == NPC
            )
            for who in (*self.names, NPC)
        ]

    def opening(self) -> list[Move]:
        self.held = dict.fromkeys(self.names, 3)  # The fourth card may be banked.
        return [moves.OpenSession(), moves.Cut(next(self.words)), moves.Deal()]

    def single(self) -> Move:
        return moves.Challenge(self.pick.choice(self.names), "Charm", 9, stand=True)

    def session(self, number: int) -> Batches:
        start = self.ledger.size
        yield self.opening()
        for scene in range(3):
            # No scene can draw a whole deck, and a fresh deck needs a fresh cut.
            fresh = [moves.Shuffle(), moves.Cut(next(self.words))] if scene else []
            yield [*fresh, *(move for _ in range(36) for move in self._moment())]
        hands = View(self.ledger, gm=True).hands()
        bankers = self.pick.sample(self.names, 4)
        yield [*(moves.Bank(who, hands[who][0]) for who in bankers), moves.CloseSession()]
        yield [moves.DrawEvents(), *self._actions(bankers)]
        yield [
            moves.Rule(entry.entry, _RULING)
            for entry in View(self.ledger, gm=True).history(start)
            if entry.voided is None
            and (entry.type == "event.drawn" or entry.fields.get("outcome") in _NEED_RULING)
        ]
        if number % 3 == 1:
            yield [moves.Reveal(session=number)]

    def _choice(self, who: str) -> dict:
        luck = self.pick.random()
        if luck < 0.35 and self.held.get(who):
            self.held[who] -= 1
            return {"play": ["best"]}
        return {"draw": True} if luck < 0.8 else {"stand": True}

    def _moment(self) -> list[Move]:
        pick = self.pick
        who, other = pick.sample([*self.names, NPC], 2)
        ability, luck, purpose = pick.choice(_ABILITIES), pick.random(), pick.choice(_PURPOSES)
        if luck < 0.1:
            return [moves.Draw(who, hidden=luck < 0.05, purpose=purpose)]
        terms = {"purpose": purpose, "private": pick.random() < 0.05, **self._choice(who)}
        if luck < 0.4:
            contest = moves.Contest(who, ability, other, pick.choice(_ABILITIES), **terms)
            return [contest, moves.Answer(**self._choice(other))]
        challenge = moves.Challenge(who, ability, pick.randint(6, 16), **terms)
        return [challenge, moves.Void("last", "wrong character")] if luck > 0.99 else [challenge]

    def _actions(self, bankers: list[str]) -> Iterator[Move]:
        for who in dict.fromkeys([*bankers, *self.pick.sample(self.names, 10)]):
            banked = who in bankers
            yield moves.SubmitActions(who, _ACTIONS, "on the first" if banked else "")
            ability, difficulty = self.pick.choice(_ABILITIES), self.pick.randint(6, 16)
            yield moves.ResolveAction(who, ability, difficulty, self.pick.randint(-2, 1), banked)


class Evenings:
    """The dice pool: an evening is some 130 entries."""

    def __init__(self, ledger: Ledger, players: int = PARTY) -> None:
        self.ledger = ledger
        self.pick = random.Random(1)
        self.names = [name(number) for number in range(players)]
        self.words = (f"word{number}" for number in count())

    def setup(self) -> list[Move]:
        fixed = {"Willpower": 5, "Curiosity": 3, "Quirk": "reads other people's letters"}
        return [
            moves.AddCharacter(
                who,
                {trait: self.pick.randint(1, 4) for trait in (*_ATTRIBUTES, *_SKILLS)} | fixed,
                npc=who == NPC,
            )
            for who in (*self.names, NPC)
        ]

    def opening(self) -> list[Move]:
        return [moves.OpenSession(), moves.Cut(next(self.words))]

    def single(self) -> Move:
        return self._roll(self.pick.choice(self.names))

    def session(self, number: int) -> Batches:
        yield self.opening()
        for _ in range(3):
            start = self.ledger.size
            yield [*self._check(), *(self._moment() for _ in range(30))]
            yield list(self._aftermath(start))
        rest = [moves.Sleep(who, 8) for who in self.names[:PARTY]]
        yield [*rest, moves.Indulge(self.names[0], "Curiosity"), moves.CloseSession()]
        if number % 3 == 1:
            blind = [e.entry for e in View(self.ledger).history(session=number) if e.hidden]
            yield [moves.Reveal(blind)] if blind else []

    def _roll(self, who: str, **more) -> Move:
        traits = [self.pick.choice(_ATTRIBUTES), self.pick.choice(_SKILLS)]
        return moves.Roll(who, traits, purpose=self.pick.choice(_PURPOSES), **more)

    def _check(self) -> list[Move]:
        """One that is ended before its rolls could settle it."""
        pair = self.pick.sample(self.names, 2)
        if self.pick.random() < 0.5:
            start = moves.StartExtended(pair, 50, rolls_each=5)
        else:
            start = moves.StartChase(pair[0], pair[1:], lead=50)
        return [start, *(self._roll(who, check="last") for who in pair * 3), moves.EndCheck()]

    def _moment(self) -> Move:
        pick = self.pick
        (who, helper), luck = pick.sample([*self.names, NPC], 2), pick.random()
        if luck < 0.08:
            return moves.Harm(who, pick.randint(0, 2), pick.randint(0, 1))
        if luck < 0.13:
            return self._roll(who, blind=True)
        if luck < 0.2:
            return self._roll(who, helpers=[(helper, pick.choice(_SKILLS))])
        if luck < 0.3:
            return self._roll(who, virtue="Curiosity")
        return self._roll(who, modifier=pick.choice((0, 0, -1, -2)))

    def _aftermath(self, start: int) -> Iterator[Move]:
        """Willpower on each latest roll that failed, and a ruling."""
        view = View(self.ledger)
        latest = {e.characters[0]: e for e in view.history(start, type="dice.rolled")}
        pools = view.pools()
        for who, entry in latest.items():
            failed = entry.fields["successes"] == 0 and entry.fields.get("check") is None
            if failed and not entry.fields["blind"] and who != NPC and pools[who]["willpower"]:
                yield moves.SpendWillpower(who)
        yield moves.Rule(entry.entry, _RULING)


class Adventures:
    """Freeform: an evening is some 130 entries."""

    def __init__(self, ledger: Ledger, players: int = PARTY) -> None:
        self.ledger = ledger
        self.pick = random.Random(1)
        self.names = [name(number) for number in range(players)]
        self.words = (f"word{number}" for number in count())

    def setup(self) -> list[Move]:
        sheet = {"Dex": 3, "Attack": "d20+Dex>=13"}
        cast = [moves.AddCharacter(who, sheet) for who in self.names]
        return [*cast, *(moves.SetPool(who, "HP", 0) for who in self.names), moves.AddDeck("fate")]

    def opening(self) -> list[Move]:
        return [moves.OpenSession(), moves.Shuffle(), moves.Cut(next(self.words))]

    def single(self) -> Move:
        roll = self.pick.choice(("Attack", "2d6+Dex", "4d6kh3", "8d10!cs>=8", "d%"))
        return moves.RollDice(
            self.pick.choice(self.names), roll, purpose=self.pick.choice(_PURPOSES)
        )

    def session(self, number: int) -> Batches:
        gains = [moves.ChangePool(self.pick.choice(self.names), "HP", gain=1) for _ in range(20)]
        yield [
            *self.opening(),
            moves.DealCards(cards=2),
            *gains,
            *(self.single() for _ in range(90)),
        ]
        hands = View(self.ledger, gm=True).hands().items()
        plays = (moves.PlayCards(who, [card]) for who, hand in hands for card in hand)
        yield [*plays, moves.CloseSession()]


def build(path: Path, key: Key, game: str, size: int, **players: int) -> None:
    """A ledger of `size` entries that ends in the middle of a session, with hands dealt."""
    with Ledger.create(path, key, "Benchmark", game) as ledger:
        table = dict(zip(GAMES, (Nights, Evenings, Adventures), strict=True))[game](
            ledger, **players
        )
        ledger.play_all(table.setup())
        longest = 15 * len(table.names) + 100  # No session has more entries.
        for number in count(1):
            if ledger.size + longest + len(table.names) > size:
                break
            for batch in table.session(number):
                ledger.play_all(batch)
        ledger.play_all(table.opening())
        ledger.play_all([table.single() for _ in range(size - ledger.size)])
