"""The desk at which the host words a move with no more than one character's player could."""

from msgspec.structs import replace

from ledger.campaign.knowledge import Knowledge
from ledger.errors import Refused
from ledger.play.desks.host import HostDesk
from ledger.play.desks.trial import TrialDesk
from ledger.rules.command import AnyCommand
from ledger.rules.common.requests import for_gms, permit_player
from ledger.rules.common.seats import characters_for
from ledger.rules.common.sessions import LanesCut
from ledger.rules.events import Hidden
from ledger.rules.moves.base import Move


class CharacterDesk(TrialDesk):
    """It knows only that player's secrets, so that no error tells her more."""

    def __init__(self, host: HostDesk, name: str) -> None:
        super().__init__(host.campaign, host.draft, host.key, host.world)
        character = self.state.find(name)
        if character.npc:
            raise Refused("not-allowed", f"{character.name} is an NPC, and so has no player.")
        seat = self.state.seat_of(character.id)
        self._characters = seat.characters if seat else characters_for(self.state, [character])
        self._knowledge = Knowledge(host.draft, host.key, self._characters)
        self._host = host

    def carry_out(self, move: Move) -> None:
        self.move = move
        try:
            super().carry_out(move)
        except Hidden:
            raise for_gms() from None
        if not self.commands:  # Only a GM's move can find nothing to do.
            raise for_gms()
        self._host.warnings += self.warnings

    def own_characters(self) -> list[int]:
        return [who for who in self._characters if not self.state.characters[who].retired]

    def step(self, command: AnyCommand, asked: int | None = None) -> None:
        if isinstance(command, LanesCut):
            command = self._own_cut(command)
        request = self.request_for(command, asked)
        permit_player(self.state, self.past, request, command, self._characters)
        self.commands.append(command)
        self._host.fresh |= self.fresh
        self._host.step(command, asked)

    def _own_cut(self, cut: LanesCut) -> LanesCut:
        """The entry is the host's, whose word would displace other players' as hers cannot."""
        if not set(cut.who) <= set(self._characters):
            raise Refused("not-your-character", "You can cut only for your own characters.")
        return replace(cut, who=cut.who or self.own_characters() or self._characters)
