"""Keyed players at a Forger's table, all in memory. Each sees the whole log when it signs.

host = Forger.new("dicepool", AddCharacter("Ada"), OpenSession())
ada = Player.seated(host, "Ada")
seq = ada.play(Roll("Ada", dice=3))        # or: held = ada.sign(move); ...; ada.send(held)
assert ada.doubts() == []
"""

from msgspec.structs import replace

from ledger import moves
from ledger.log.canonical import SAFE
from ledger.play.desks.seat import SeatDesk
from ledger.rules.common.requests import sign_request
from ledger.store.outbox import Outbox, Posted
from tests.support import seeded_key, seeded_world


class _Outbox(Outbox):
    def __init__(self, log, posted):
        self._log, self.posted = log, posted


class Player:
    def __init__(self, host, name):
        self.host, self.name, self.key = host, name, seeded_key(f"player {name}")
        self._world, self._posted = seeded_world(f"player {name}"), []

    @classmethod
    def seated(cls, host, name):
        player = cls(host, name)
        player.play(moves.Join([name]))
        return player

    def copy(self):
        """This player at a copy of the table, where the host can try things out."""
        twin = Player(self.host.copy(), self.name)
        twin._posted, twin._world = list(self._posted), seeded_world(f"twin {self.host.last}")
        return twin

    def sign(self, move, seen=SAFE):
        """The request that this player's own copy would make."""
        with self.host.desk() as hosts:
            log = hosts.draft
            desk = SeatDesk(log.campaign, log, self.key, self._world, _Outbox(log, self._posted))
            desk.move, desk.seen = move, seen
            desk.carry_out(move)
        self._posted += [Posted(request, "") for request in desk.requests]
        [request] = desk.requests
        return request

    def resigned(self, request, **changes):
        """A request that no honest copy would make."""
        return sign_request(self.key, replace(request, **changes))

    def send(self, request, veto=None):
        """The entry with which the host answers."""
        with self.host.desk() as desk:
            return desk.answer(request, True, veto)

    def play(self, move, veto=None):
        return self.send(self.sign(move), veto)

    def approve(self, move, veto=None):
        """The GM makes a move that asks for a draw, and the player approves it."""
        return self.play(moves.Approve(self.host.play(move)), veto)

    def verify(self, **options):
        return self.host.verify(key=self.key, **options)

    def doubts(self):
        return doubts_in(self.verify())


def doubts_in(verdict):
    assert verdict.problems == []
    return [(doubt.code, doubt.entry) for doubt in verdict.doubts]
