"""A seat's desk: it checks each step on the seat's own copy, and signs a request for it."""

from contextlib import suppress
from itertools import count

from msgspec.structs import replace

from ledger.campaign.aggregate import Campaign
from ledger.campaign.history import Log
from ledger.chance.dealer import Dealer
from ledger.chance.lanes import BLINDS, LINKS, Lane
from ledger.errors import Refused
from ledger.log.envelopes import Envelope, seal_envelope
from ledger.log.keys import Key
from ledger.play.desks.trial import TrialDesk
from ledger.play.world import World
from ledger.rules.command import AnyCommand
from ledger.rules.common.requests import sign_request
from ledger.rules.common.seats import Chain, LaneRenewed, SeatTaken
from ledger.rules.events import Contribution, Request, Stakes
from ledger.rules.past import Before
from ledger.rules.probe import SharedDeck, shared_deck, stakes_of
from ledger.rules.state import Seat
from ledger.rules.table import old_lane
from ledger.store.outbox import Outbox

_NEW_LANES = (SeatTaken.TYPE, LaneRenewed.TYPE)


class SeatDesk(TrialDesk):
    def __init__(
        self, campaign: Campaign, log: Log, key: Key, world: World, outbox: Outbox
    ) -> None:
        super().__init__(campaign, log, key, world)
        self.requests: list[Request] = []
        self.decks: list[SharedDeck] = []  # Those that the requests draw from.
        self._log = log
        self._outbox = outbox
        self._dealer = Dealer(key, campaign.id)

    def new_chain(self) -> Chain:
        nonce = self.nonce()
        return Chain(self._dealer.link(nonce, 0), nonce)

    def step(self, command: AnyCommand, asked: int | None = None) -> None:
        request = self.request_for(command, asked)
        if asked is None:
            request.envelopes = [*map(self._envelope, command.secrets())]
        request = sign_request(self.key, self._numbered(request))
        if stakes := self.stakes_for(command, request):
            seat = self.state.seats[self.acting]
            if asked is not None:
                self._check_shown(command, asked, stakes)
            if deck := shared_deck(self.state, self.past, stakes, seat.characters):
                self.decks.append(deck)
            request = sign_request(self.key, replace(request, draw=self._bind(seat, stakes)))
        self.requests.append(request)

    def _check_shown(self, command: AnyCommand, asked: int, stakes: Stakes) -> None:
        """An approval is signed only for the stakes that its player saw."""
        if self.seen >= self.past.size:
            return
        then, shown = self._log.load(self.seen).state, None
        with suppress(Refused):
            shown = stakes_of(self.ruleset, then, Before(self.past, self.seen), command)
        if shown != stakes:
            raise Refused(
                "stakes-changed",
                f"The dice, deck or terms of #{asked} have changed since you saw them, so nothing "
                "was signed. Look again with `fairdeal sync`.",
            )

    def _numbered(self, request: Request) -> Request:
        mine = [*(posted.request for posted in self._outbox.posted), *self.requests]
        # A copy made anew has an empty outbox, so the log is asked too.
        tried = (replace(request, counter=n) for n in count(mine[-1].counter + 1 if mine else 1))
        return next(numbered for numbered in tried if not self._outbox.logged(numbered))

    def _envelope(self, ref: str) -> Envelope:
        host = next(seat for seat in self.state.seats.values() if seat.role == "host")
        opening = self.opening(ref)
        assert opening is not None
        return seal_envelope(opening, ref, self.key.public, host.key, host.box, self.state.version)

    def _bind(self, seat: Seat, stakes: Stakes) -> Contribution:
        lane = self.state.lanes[seat.lane]
        opened = self.past.event(lane.at).body
        mine = [*(posted.request for posted in self._outbox.posted), *self.requests]
        n = next_link(lane, opened.request, mine, self._outbox, stakes.blind)
        assert isinstance(opened.command, SeatTaken | LaneRenewed) and opened.command.chain
        return Contribution(lane.id, n, self._dealer.link(opened.command.chain.nonce, n), stakes)


def next_link(
    lane: Lane, opened: Request | None, mine: list[Request], outbox: Outbox, blind: bool
) -> int:
    """The next link that no request has had, on a lane whose whole past this copy knows.

    A phone has the same rule, and fixtures/outbox.json holds both to it.
    """
    bound = [r for r in mine if r.draw and r.draw.lane == lane.id]
    last = max((r.draw.n for r in bound if r.draw), default=0)
    waiting = [r for r in bound if r.draw and r.draw.n > lane.n]
    latest = [r for r in bound if r.draw and r.draw.n == lane.n]
    followed = last >= lane.n and all(map(outbox.answer, latest))
    if opened is None or opened not in mine or not followed:
        raise _renew(
            "This copy was restored or made anew, so it cannot know which links of your lane "
            "were already given away."
        )
    if any(r.type in _NEW_LANES for r in mine[mine.index(opened) + 1 :]):
        # Or the host could ignore a renewal, and be given a link that it may already know.
        raise _renew("You asked for a new lane, and the log does not give you one yet.")
    if any(map(outbox.logged, waiting)):
        raise _renew("Another copy has made requests with your key.")
    if blind and not lane.blinds:
        raise old_lane()
    if last >= LINKS or lane.blinds_used + len(waiting) >= BLINDS:
        raise _renew("Your joint lane is used up.")
    return last + 1


def _renew(cause: str) -> Refused:
    return Refused("renew-needed", f"{cause} Ask for a new lane with `fairdeal renew`.")
