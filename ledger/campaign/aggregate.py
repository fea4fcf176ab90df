"""The campaign aggregate: the public state and the Merkle tree, after some number of entries."""

from typing import ClassVar

import msgspec

from ledger.errors import Refused, Unverified
from ledger.log.canonical import Int, Record, b64, check_hash, encode
from ledger.log.entries import campaign_id, check_entry, check_time
from ledger.log.heads import Head
from ledger.log.keys import box_key
from ledger.log.merkle import EMPTY_ROOT, Tree, leaf_hash
from ledger.rules.command import Command
from ledger.rules.events import Body, Event
from ledger.rules.names import check_name
from ledger.rules.registry import find_ruleset
from ledger.rules.ruleset import NEWER, Ruleset, undecodable
from ledger.rules.state import Seat, State
from ledger.rules.steps import evolve

FORMAT = 1


class CampaignCreated(Command[State, None]):
    """The body of entry 0."""

    TYPE: ClassVar[str] = "campaign.created"
    CAST: ClassVar[bool] = True

    format: Int
    host: str
    box: str
    nonce: str
    title: str
    rules: str
    version: Int
    options: dict[str, Int | str]


class First(Record):
    body: CampaignCreated
    prev: str
    seq: Int
    sig: str
    time: str
    type: str


class Origin:
    """Entry 0, checked: all that is needed to read the rest."""

    def __init__(self, raw: bytes) -> None:
        try:
            loose = msgspec.json.decode(raw)
            if loose["seq"] != 0:
                raise Unverified("wrong-seq", "The log does not start at entry 0.", 0)
            check_entry(loose["body"]["host"], raw, 0)
            if loose["body"]["format"] != FORMAT:
                raise Unverified("unknown-format", f"The log's format is unknown. {NEWER}", 0)
            first = msgspec.convert(loose, First)
            self.ruleset = _check_first(raw, first)
        except (KeyError, TypeError, AttributeError):
            raise Unverified("malformed", "The log does not start with a campaign.", 0) from None
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise undecodable(error).at(0) from None
        except (Refused, Unverified) as error:
            raise error.at(0) from None
        self.raw = raw
        self.id = campaign_id(raw)
        self.created = first.body
        self.host = first.body.host
        self.event = Event(Body(first.body), first.prev, 0, first.sig, first.time, first.type)


def _check_first(raw: bytes, first: First) -> Ruleset:
    created = first.body
    if first.type != CampaignCreated.TYPE or first.prev != b64(EMPTY_ROOT) or encode(first) != raw:
        raise Unverified("malformed", "The log does not start with a campaign.")
    check_time(first.time)
    check_hash(created.nonce)
    box_key(created.box)
    check_name(created.title, "the campaign")
    ruleset = find_ruleset(created.rules, created.version)
    if ruleset.read_options(created.options) != created.options:
        raise Refused("bad-option", "The house rules are incomplete.")
    return ruleset


class Campaign:
    def __init__(
        self, origin: Origin, state: State | None = None, tree: Tree | None = None
    ) -> None:
        """The campaign just after entry 0, or as a snapshot's state and tree have it."""
        created = origin.created
        host = {created.host: Seat(created.host, created.box, "host", "the host")}
        self.origin = origin
        self.id = origin.id
        self.ruleset = origin.ruleset
        self.state = state or self.ruleset.state(
            campaign=self.id,
            title=created.title,
            options=created.options,
            version=created.version,
            seats=host,
        )
        self.tree = tree or Tree(1, [leaf_hash(origin.raw)])
        self.snapshot_size = self.tree.size

    @property
    def version(self) -> int:
        return self.tree.size - 1

    @property
    def head(self) -> Head:
        return Head(self.tree.size, b64(self.tree.root()))

    def apply(self, raw: bytes, event: Event) -> None:
        evolve(self.ruleset, self.state, event)
        self.tree.append(leaf_hash(raw))
