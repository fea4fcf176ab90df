"""Simulated fair tables, for `luck`.

`python -m tests.support.fair_tables N` measures its false alarms.
"""

import random
import sys
from collections import defaultdict

from ledger.chance.cards import Card
from projections.folds.luck import Draws, Kind, Source
from projections.games.dicepool.luck import DicePoolLuck
from projections.games.falkenstein.luck import FalkensteinLuck
from projections.luck import compare


def dice_table(chance, players):
    table, everyone = Draws(), defaultdict(Draws)
    for player in range(players):
        for kind, most in ((Kind("dice"), 400), (Kind("dice", reported=True), 60)):
            dice = chance.choices(range(1, 7), k=chance.randint(1, most))
            for draws in (table, everyone[f"P{player}"]):
                draws.seen[kind].dice.update(dice)
    return DicePoolLuck(), table, everyone


def card_table(chance, players):
    """Some nights of hands, random cards and events, dealt from real shuffled decks."""
    table, everyone = Draws(), defaultdict(Draws)

    def deal(kind, source, player, card):
        for draws in (table, everyone[f"P{player}"]):
            draws.seen[Kind(kind)].cards[source].append(card)

    def shuffled(packs, size):
        cards = [Card(number % size) for number in range(packs * size)]
        return tuple(cards), chance.sample(cards, len(cards))

    for night in range(chance.randint(1, 12)):
        cards, deck = shuffled(1 + players // 12, 54)
        for player in 4 * list(range(players)):
            deal("fortune", Source(f"fortune-{night}", cards), player, deck.pop())
        cards, deck = shuffled(1, 54)
        for card in deck[: chance.randint(0, 54)]:
            deal("random", Source(f"random-{night}", cards), chance.randrange(players), card)
        cards, deck = shuffled(1, 52)
        source = Source(f"events-{night}", tuple(c for c in cards if c.face not in (7, 8)))
        for player in range(players):
            owed = 1
            while owed:
                card = deck.pop()
                owed += 1 if card.face in (7, 8) else -1
                if card.face not in (7, 8):
                    deal("events", source, player, card)
    return FalkensteinLuck(), table, everyone


def false_alarms(make, tables, players):
    chance = random.Random(f"{make.__name__} {players}")
    return sum(compare(*make(chance, players))["alarm"] for _ in range(tables))


if __name__ == "__main__":
    for make, players in ((dice_table, 5), (dice_table, 25), (card_table, 5), (card_table, 25)):
        tables = int(sys.argv[1]) * (5 if make is dice_table else 1)
        alarms = false_alarms(make, tables, players)
        print(f"{make.__name__}, {players} players: {alarms} of {tables}", flush=True)
