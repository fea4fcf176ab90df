"""The host's desk: it deals, seals, signs, and passes each entry through the gate."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec

from ledger.campaign.aggregate import FORMAT, Campaign, CampaignCreated, First, Origin
from ledger.campaign.draft import Draft
from ledger.chance.dealer import Dealer
from ledger.chance.decks import DeckCommitment
from ledger.chance.lanes import Blind, Lane, LaneCommitment
from ledger.errors import Refused, Unverified
from ledger.log.canonical import b64, encode, tagged
from ledger.log.entries import sign_entry
from ledger.log.envelopes import Envelope, Opening, open_envelope, seal_envelope
from ledger.log.keys import Key
from ledger.log.merkle import EMPTY_ROOT
from ledger.play.desks.keyed import KeyedDesk, check_encodable, encoded
from ledger.play.world import World
from ledger.rules import steps
from ledger.rules.command import AnyCommand, Needs
from ledger.rules.common import requests
from ledger.rules.common.characters import CharacterAdded, CharacterChanged
from ledger.rules.common.seats import DrawAsked, SeatTaken
from ledger.rules.common.secrets import SecretsDelivered
from ledger.rules.common.sessions import LanesCommitted
from ledger.rules.events import Body, Claim, Event, Hidden, Request, Stakes
from ledger.rules.moves.base import Desk, Move
from ledger.rules.names import check_name, tidy
from ledger.rules.past import check_opening, commitment_of, deck_of, once_mark, request_mark
from ledger.rules.registry import find_ruleset, latest
from ledger.rules.state import Options, Seat
from ledger.rules.table import NeedsLane, Table
from ledger.store.stored import Note

_REASON = 500


def found(
    key: Key, world: World, title: str, rules: str, options: Options, version: int | None = None
) -> Origin:
    """Entry 0 of a new campaign. Only tests start one on an older `version`."""
    if rules not in latest():
        raise Refused("unknown-rules", f"The games are {', '.join(latest())}. Choose one.")
    version = version or latest()[rules]
    check_encodable(title)
    check_name(title, "the campaign")
    ruleset, nonce = find_ruleset(rules, version), b64(world.entropy())
    options = ruleset.read_options(options)
    body = CampaignCreated(
        FORMAT, key.public, key.box_public, nonce, tidy(title), rules, version, options
    )
    first = First(body, b64(EMPTY_ROOT), 0, "", world.clock(), CampaignCreated.TYPE)
    return Origin(sign_entry(key, encode(first)))


class _Keyed(Exception):
    """The draw is for the character in the argument, whose player must approve it."""


class HostDesk(KeyedDesk):
    """One transaction."""

    def __init__(self, draft: Draft, key: Key, world: World, restored: int = 0) -> None:
        """Table lanes from before entry `restored` may have been used in entries that are lost."""
        super().__init__(draft.campaign, draft, key, world)
        self.draft = draft
        self.dealer = Dealer(key, self.state.campaign)
        self._restored = restored
        self.notes: list[Note] = []  # To be saved with the entries.
        self._once = ""
        self._lanes_changed = False
        self._sequels: list[AnyCommand] = []

    def play(self, move: Move, token: str | None = None, worded_at: Desk | None = None) -> range:
        """The entries of a move: new ones, or those that the same token made before.

        Another desk may word it, and hand its steps to this one.
        """
        self.move, self._once = move, ""
        if token is not None:
            if done := self.done(token):
                return done
            self._once = tagged("once", self.state.campaign, token)
        start = self.draft.size
        (worded_at or self).carry_out(move)
        if self.draft.size > start:
            self._catch_up()
        return range(start, self.draft.size)

    def done(self, token: str) -> range:
        seqs = self.past.marked(once_mark(tagged("once", self.state.campaign, token)))
        return range(seqs[0], seqs[-1] + 1) if seqs else range(0)

    def answer(
        self, request: Request, seats: bool, veto: str | None, owed: Iterable[str] | None = None
    ) -> int:
        """The entry that answers a request. Raises Refused for one that may not enter the log.

        A new seat gets the secrets in `owed`, or else all that it is entitled to.
        """
        requests.check_signed(self.state.campaign, request)
        for seq in self.past.marked(request_mark(request)):
            if self.past.event(seq).body.request == request:
                return seq
        requests.check_loggable(self.state, self.past, self.campaign.head.root, request)
        if request.type == SeatTaken.TYPE and not seats:
            raise Refused(
                "no-seats-here", "A seat is given only by `fairdeal accept`, without --no-seats."
            )
        # Whether a further GM's draw may fall to `dealer` was settled at that GM's desk.
        self.move, self._once = Move(uncut=True, absent=request.absent), ""
        try:
            if veto is not None:
                raise Refused("vetoed", veto)
            command = self.ruleset.command(request.type, request.command)
            if isinstance(command, requests.RequestRefused):
                raise Refused("not-allowed", "Only the host can do that.")
            self._take_secrets(request, command)
            seq = self._step(Body(command, request=request, asked=request.asked))
        except (Refused, Unverified) as no:
            if request.key not in self.state.seats:
                raise Refused(no.code, no.message) from None
            refusal = requests.RequestRefused(no.code, no.message[:_REASON])
            seq = self._step(Body(refusal, request=request))
        else:
            if isinstance(command, SeatTaken):
                seat = self.state.seats[request.key]
                self.deliver(seat, self._entitled(seat) if owed is None else owed)
        self._catch_up()
        return seq

    def _take_secrets(self, request: Request, command: AnyCommand) -> None:
        """A seat must know what it seals. Otherwise it could be handed someone else's secret."""
        seat = self.state.seats.get(request.key)
        if request.asked is not None or seat is None:
            return
        sent = {envelope.ref: envelope for envelope in request.envelopes}
        version = self.draft.version_at(request.head.size)
        for ref in command.secrets():
            opening = ref in sent and open_envelope(sent[ref], ref, request.key, self.key, version)
            if not opening or deck_of(self.past, ref):
                raise Refused("bad-envelope", "A sealed value of the request does not open.")
            check_opening(self.past, self.state.campaign, opening)
            if not command.fits(self.state, ref, opening.value):
                raise Refused("bad-secret", "A sealed value is not one that this command takes.")
            self.fresh[ref] = opening

    def step(self, command: AnyCommand, asked: int | None = None) -> None:
        self._step(Body(command, asked=asked))

    def _step(self, wanted: Body) -> int:
        while True:
            body = Body(wanted.command, request=wanted.request, asked=wanted.asked, once=self._once)
            table = Table(self.ruleset, self.state, self.past, _Dealing(self, body), body)
            try:
                steps.decide(self.state, self.campaign.head.root, table)
            except NeedsLane as need:
                self.step(LanesCommitted([need.owner]))
            except Needs as need:
                self.step(need.step)
            except _Keyed as keyed:
                fields = msgspec.json.decode(encoded(body.command))
                wanted = Body(
                    DrawAsked(keyed.args[0], body.command.TYPE, fields), request=body.request
                )
            except Hidden:
                raise Refused(
                    "bad-envelope", "A sealed value that this needs does not open."
                ) from None
            else:
                seats = self.state.seats.values()
                for share in body.shares:
                    body.envelopes += self._envelopes(
                        share.ref, [seat for seat in seats if seat.may_read(share.to)]
                    )
                return self.log(body)

    def log(self, body: Body) -> int:
        head, command = self.campaign.head, body.command
        event = Event(body, head.root, head.size, "", self.world.clock(), command.TYPE)
        self.draft.append(sign_entry(self.key, encoded(event)))
        spent = body.draw is not None and self.state.lanes[body.draw.lane].spent
        self._lanes_changed |= spent or isinstance(command, CharacterAdded | CharacterChanged)
        if sequel := command.sequel(self.past, head.size):
            self._sequels.append(sequel)
        return head.size

    def _envelopes(self, ref: str, seats: list[Seat]) -> list[Envelope]:
        opening, commitment = self.opening(ref), commitment_of(self.past, ref)
        if opening is None:
            raise Refused("bad-envelope", "A sealed value that this needs does not open.")
        host, version = self.key.public, self.state.version
        return [seal_envelope(opening, commitment, host, s.key, s.box, version) for s in seats]

    def deliver(self, seat: Seat, refs: Iterable[str]) -> None:
        for batch in self.batches(dict.fromkeys(refs)):
            envelopes = [envelope for ref in batch for envelope in self._envelopes(ref, [seat])]
            self.log(Body(SecretsDelivered(seat.key), envelopes=envelopes))

    def _entitled(self, seat: Seat) -> Iterator[str]:
        # Vouched for, or someone who can edit the database could write themselves into a share.
        raws = self.draft.vouched(Campaign(self.draft.origin).tree, self.draft.size)
        for event in map(self.ruleset.decode, raws):
            self._knowledge.learn(event)
            yield from (share.ref for share in event.body.shares if seat.may_read(share.to))

    def _catch_up(self) -> None:
        """Commit what is owed now, so that players can see it before they cut or draw."""
        while self._sequels:
            with suppress(Refused):  # As when its cards are gone. The step then waits for a move.
                self.step(self._sequels.pop(0))
        state = self.state
        if self._lanes_changed and state.session:
            lanes = {o: state.lanes.get(state.table_lanes.get(o, "")) for o in state.lane_owners()}
            if owners := [owner for owner, lane in lanes.items() if lane is None or lane.spent]:
                self.step(LanesCommitted(owners))
        self._lanes_changed = False
        for command in list(self.ruleset.owed(state)):
            self.step(command)

    def stale_lanes(self) -> bool:
        if not self._restored:
            return False
        state = self.state
        lanes = (state.table_lanes.get(owner) for owner in state.lane_owners())
        return any(lane and state.lanes[lane].at < self._restored for lane in lanes)

    def renew_lanes(self) -> bool:
        if stale := self.stale_lanes():
            self.step(LanesCommitted())
        return stale

    def opening(self, ref: str) -> Opening | None:
        if place := deck_of(self.past, ref):
            return self.dealer.open_card(*place)
        return super().opening(ref)

    def keep(self, opening: Opening) -> None:
        self.fresh[opening.ref] = opening


class _Dealing:
    """The host's source of chance and secrets, for one step."""

    def __init__(self, desk: HostDesk, body: Body) -> None:
        self._desk = desk
        self._dealer = desk.dealer
        self._body = body

    def lane(self, lane: str, blinds: bool) -> LaneCommitment:
        nonce = self._desk.nonce()
        blind_tip = self._dealer.blinds_from(nonce, 0) if blinds else ""
        return LaneCommitment(lane, self._dealer.link(nonce, 0), nonce, blind_tip)

    def deck(self, deck: str, size: int) -> DeckCommitment:
        return self._dealer.shuffle(deck, size, self._desk.nonce())

    def wants(self, who: int, stakes: Stakes) -> None:
        desk, body = self._desk, self._body
        if body.by_player(desk.state):
            return
        if (player := desk.player_to_ask(body.command, body.asked)) is not None:
            raise _Keyed(player)
        if desk.stale_lanes():
            raise Needs(LanesCommitted(), "The ledger was restored, and needs new lanes.")
        desk.guard_cut(who, stakes, desk.draft.start)

    def link(self, lane: Lane) -> str:
        return self._dealer.link(lane.nonce, lane.n + 1)

    def blind(self, lane: Lane, count: int) -> Blind:
        value = self._dealer.blind_value(lane.nonce, lane.blinds_used)
        self._desk.keep(value)
        return Blind(count, value.ref, self._dealer.blinds_from(lane.nonce, lane.blinds_used + 1))

    def opening(self, ref: str) -> Opening | None:
        return self._desk.opening(ref)

    def says(self, claim: Claim, sealed: bool) -> Any:
        truth = claim.judge(self._desk)
        return self._desk.seal(truth) if sealed else truth
