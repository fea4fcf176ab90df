"""Who else drew from a shared deck, and how freely the host could choose what they took.

A draw passes over each slot that is taken. So a host who can aim other draws, with words or lanes
of his own choosing, can take away any card that a player's draw would have given.
"""

from collections.abc import Mapping
from enum import IntEnum

from ledger.campaign.history import Log
from ledger.chance.decks import Deck, locate
from ledger.chance.lanes import NPCS, Draw, lane_place
from ledger.rules.common.seats import player_key
from ledger.rules.common.sessions import LanesCut, word_mark
from ledger.rules.events import Event
from ledger.rules.past import rebuild_deck


class Rests(IntEnum):
    """On whose word or key a draw rests, as far as the player who asks can tell."""

    ON_HERS = 0
    ON_A_PLAYERS = 1  # That this was a real player's free choice is the GM's word.
    ON_NOBODYS = 2


class Takers:
    def __init__(self, log: Log, words: Mapping[str, int], key: str | None) -> None:
        """`words` are those that the player witnessed, each with the log's size before it."""
        self._log = log
        self._words = words
        self._key = key
        self._decks: dict[str, Deck] = {}
        self._rests: dict[int, Rests] = {}

    def passed_over(self, draw: Draw) -> dict[int, Rests]:
        """The entries that had taken a slot which this draw's seed picked."""
        deck = self._deck(draw.deck)
        takers = (deck.taken[slot] for slot in draw.passed_over(self._log.origin.id, deck.size))
        return {seq: self._rests[seq] for seq in takers}

    def kept_out(self, draw: Draw) -> list[Rests]:
        """On whom the draws rest that took the cards which were not shuffled into this deck."""
        made = self._log.event(self._deck(draw.deck).at).body
        places = filter(None, map(locate, made.command.kept_out(made.result)))
        takers = [self._deck(deck).taken[slot] for deck, _, slot in places]
        return [self._rests[at] for at in takers]

    def drawn_off(self, draw: Draw, seq: int) -> tuple[int, int]:
        """How many cards had gone to draws that rest on nobody's word or key, and of how many."""
        deck, out = self._deck(draw.deck), self.kept_out(draw)
        before = [self._rests[at] for at in deck.taken.values() if at < seq]
        return [*out, *before].count(Rests.ON_NOBODYS), deck.size + len(out)

    def _deck(self, deck_id: str | None) -> Deck:
        assert deck_id is not None
        if deck_id not in self._decks:
            deck = rebuild_deck(self._log, deck_id, self._log.size)
            assert deck is not None
            self._decks[deck_id] = deck
            for seq in sorted(set(deck.taken.values())):
                self._rests[seq] = self._judge(self._log.event(seq), deck)
        return self._decks[deck_id]

    def _judge(self, event: Event, deck: Deck) -> Rests:
        draw = event.body.draw
        assert draw is not None
        if key := player_key(self._log, event):
            return Rests.ON_HERS if key == self._key else Rests.ON_A_PLAYERS
        # A draw that was itself pushed off its slot was aimed by whatever pushed it.
        return max([self._by_word(draw, deck), *self.passed_over(draw).values()])

    def _by_word(self, draw: Draw, deck: Deck) -> Rests:
        if not draw.contribution:
            return Rests.ON_NOBODYS
        log, (lane_at, index) = self._log, lane_place(draw.lane)
        committed, cut = (
            max(lane_at, deck.at),
            log.event(log.marked(word_mark(draw.contribution))[0]),
        )
        if committed >= min(cut.seq, self._words.get(draw.contribution, cut.seq)):
            return Rests.ON_NOBODYS
        if draw.contribution in self._words:
            return Rests.ON_HERS
        if player_key(log, cut):
            return Rests.ON_A_PLAYERS
        assert isinstance(cut.body.command, LanesCut)
        named = bool(cut.body.command.who)
        if named and log.event(lane_at).body.lanes[index].owner == NPCS:
            return Rests.ON_NOBODYS
        # The table gives one word for each shuffle, and a player one more for her own lane.
        for earlier in map(log.event, range(cut.seq - 1, committed, -1)):
            body = earlier.body
            if body.deck and not body.command.characters(body.result):
                break
            again = isinstance(body.command, LanesCut) and bool(body.command.who) == named
            if again and draw.lane in body.result.lanes and not player_key(log, earlier):
                return Rests.ON_NOBODYS
        return Rests.ON_A_PLAYERS
