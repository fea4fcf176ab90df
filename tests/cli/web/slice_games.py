"""Honest games at random, with phones that join at the start and in mid-campaign."""

import random
from contextlib import suppress

import msgspec

from ledger import FairdealError
from ledger import moves as m
from tests.support.forgery import Forger
from tests.support.players import Player
from tests.support.random_play import RandomGM, opening_moves
from tests.support.slices import Feed


class Followed(Feed):
    """A feed that notes, with each part, what the host's own state says of her then."""

    def follow(self, request=None):
        if self.head and self.head.size == len(self.host.entries):
            return self
        before = len(self.sent)
        super().follow()
        if request and request.draw:
            self.sent[before]["request"] = msgspec.to_builtins(request)
        self.sent[-1]["truth"] = truth_of(self._state, self.key.public)
        return self


def truth_of(state, key):
    if not (seat := state.seats.get(key)):
        return None
    waiting = {seq: ask.who for seq, ask in state.asks.items()}
    if hasattr(state, "pools"):
        holdings = {who: _hand_and_pools(state, who) for who in seat.characters}
    elif hasattr(state, "hands"):
        waiting |= state.waiting
        holdings = {who: _cards(state, who) for who in seat.characters}
    else:
        waiting |= {check.last: check.subject for check in state.checks.values() if check.offered}
        holdings = {who: _condition(state, who) for who in seat.characters}
    return {
        "waits": sorted(seq for seq, who in waiting.items() if who in seat.characters),
        "holdings": {str(who): held for who, held in holdings.items() if held},
        "session": [state.session, state.open],
    }


def _cards(state, who):
    holder, own = state.characters[who].holder, state.seat_of(who).characters
    if not set(state.siblings(who)) <= set(own):
        return None  # She is not sent what her player's other character does.
    hand, banked = state.hands.get(holder), state.banked.get(holder)
    return {"hand": hand and list(hand.cards), "banked": banked and banked.card}


def _hand_and_pools(state, who):
    pools = {name: pool.value for name, pool in state.pools.get(who, {}).items()}
    decks = {name: deck.id for name, deck in state.decks.items()}
    return {"hand": sorted(state.hands.get(who, ())), "pools": pools, "decks": decks}


def _condition(state, who):
    person = state.people[who]
    checks = [c.last for c in state.checks.values() if who in (*c.who, c.subject)]
    harm = {"health": person.health, "psyche": person.psyche}
    return {"willpower": person.willpower, **harm, "checks": sorted(checks)}


def random_table(rules, seed, turns):
    """Gives the host, and every feed. A phone is lost now and then, or restored from its key."""
    chance, gm = random.Random(seed), RandomGM(rules)
    options = {"willpower": "adds"} if rules == "dicepool" and seed % 2 else None
    host = Forger.new(rules, *opening_moves(rules), seed=seed, options=options)
    players, feeds = {}, []

    def watch(player):
        feeds.extend(Followed(host, player.key, discreet) for discreet in (True, False))

    def seat(name):
        if name in players:
            host.play(m.Dismiss(name))
            del players[name]
        player = Player(host, f"{name} {host.last}")
        player.play(m.Join([name]))
        players[name] = player
        watch(player)

    def request(player, move):
        try:
            signed = player.sign(move)
        except ValueError:  # The move comes to no request, or to several.
            return
        seq = player.send(signed, chance.choice([None] * 9 + ["No."]))
        for feed in feeds:
            answered = feed.key is player.key and host.entries[seq]["type"] == signed.type
            feed.follow(signed if answered else None)

    seat("Ada")
    for turn in range(turns):
        move, player = gm.move(chance, host.state, len(host.entries)), None
        if players:
            player = chance.choice([*players.values()])
        with suppress(FairdealError):
            if turn == turns // 3 or turn == 3 * turns // 4:
                seat("Bo")
            elif turn in (turns // 2, turns - 5) and player:
                watch(player)
            elif rules == "dicepool" and chance.random() < 0.05:
                host.play(m.Roll("Guard", ["Ride"], opponent=chance.choice(["Ada", "Bo"])))
            elif rules == "freeform" and chance.random() < 0.05:
                host.play(m.RollDice("Guard", "2d4!", opponent=chance.choice(["Ada", "Bo"])))
            elif chance.random() < 0.03 and player:
                request(player, m.Renew())
            elif chance.random() < 0.4 and player:
                request(player, move)
            else:
                host.play(move)
        for feed in feeds:
            feed.follow()
        for ask in list(host.state.asks):
            for player in list(players.values()) * (chance.random() < 0.6):
                with suppress(FairdealError):
                    request(player, m.Approve(ask))
            with suppress(FairdealError):
                host.play(*[m.Approve(ask)] * (chance.random() < 0.1))
            for feed in feeds:
                feed.follow()
    for feed in feeds[::3]:
        while feed.floor:
            feed.older()
    return host, feeds
