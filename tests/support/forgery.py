"""A dishonest host, who holds the real key and so can sign anything.

    host = Forger.new("dicepool")              # or Forger.of(ledger)
    seq = host.play(AddCharacter("Ada"), Roll("Ada", dice=3))
    host.body(seq)["draw"]["dice"][0] = 6      # `entries` is a plain list of dicts
    assert host.caught() == [("wrong-dice", seq)]

Whatever is done to `entries`, the export is numbered, chained and signed afresh.
"""

import copy
import io
import json
from contextlib import closing, contextmanager
from pathlib import Path
from unittest import mock

import msgspec

from ledger import Ledger, Problem, Unverified, Verdict
from ledger.audit.exports import audit
from ledger.audit.intake import new_draft, read_origin
from ledger.campaign.aggregate import Campaign, Origin
from ledger.campaign.draft import Draft
from ledger.campaign.history import checkpoint_line
from ledger.chance.dealer import Dealer
from ledger.chance.decks import card_ref, commit_pair, locate
from ledger.chance.sealed import seal
from ledger.log.canonical import b64, encode
from ledger.log.entries import campaign_id, sign_entry
from ledger.log.envelopes import Opening
from ledger.log.heads import Head, sign_checkpoint
from ledger.log.merkle import Tree, leaf_hash
from ledger.play.book import Book
from ledger.play.desks.host import HostDesk, _Dealing, found
from tests.support import seeded_key, seeded_world


def verdict_of(lines, **options):
    """What `verify` says of an export's lines."""
    lines = iter(lines)
    try:
        draft = new_draft(read_origin(lines))
    except Unverified as fault:
        return Verdict(problems=[Problem.of(fault)])
    with closing(draft):
        return audit(draft, lines, **options)


def caught_in(lines, **options):
    return [(problem.code, problem.entry) for problem in verdict_of(lines, **options).problems]


class Cases(dict):
    """Forgeries with their verdicts, by the name of their file."""

    def __call__(self, code, entry):
        """A case gives a Forger or lines, and may add `receipts` or `cuts` to its verdict."""

        def register(forge):
            name = forge.__name__.replace("_", "-") + ".jsonl"
            self[name] = forge, {"file": name, "code": code, "entry": entry}
            return forge

        return register


class Forger:
    def __init__(self, key, raws, seed=0):
        self.key = key
        self.entries = [json.loads(raw) for raw in raws]
        self._world = seeded_world(f"forger {seed}")
        self._secrets = {}  # Openings that the log's envelopes do not give.
        self._draft = None

    @classmethod
    def new(cls, rules, *moves, seed=0, options=None, version=None):
        key = seeded_key(seed)
        host = cls(
            key, [found(key, seeded_world(seed), "Test", rules, options or {}, version).raw], seed
        )
        host.play(*moves)
        return host

    @classmethod
    def of(cls, ledger):
        """Takes over a ledger that was opened with the host's key. The ledger is left alone."""
        return cls(ledger._book.key, list(ledger.lines())[:-1])

    def copy(self):
        twin = copy.copy(self)
        twin.entries, twin._secrets = copy.deepcopy(self.entries), dict(self._secrets)
        twin._world, twin._draft = seeded_world(f"{self.campaign} {self.last}"), None
        return twin

    @property
    def last(self):
        return len(self.entries) - 1

    def body(self, seq=-1):
        return self.entries[seq]["body"]

    def find(self, entry_type):
        """The latest entry of a type."""
        return max(seq for seq, entry in enumerate(self.entries) if entry["type"] == entry_type)

    def append(self, entry_type, command, **body):
        """Signs a step without asking the rules. Its parts are dicts or Records."""
        body = json.loads(encode({"command": command, **body}))
        self.entries.append({"body": body, "time": self._world.clock(), "type": entry_type})
        return self.last

    def rewind(self, size):
        del self.entries[size:]

    def play(self, *moves):
        """Plays on by the rules, and gives the last entry."""
        with self.desk() as desk:
            for move in moves:
                desk.play(move)
        return self.last

    @contextmanager
    def desk(self):
        """The host's own desk, as for `desk.answer(request)`. The log so far must pass the gate."""
        draft = self._admitted()
        desk, start = HostDesk(draft, self.key, self._world), draft.size
        desk.dealer = _Crooked(self.key, draft.origin.id, self._secrets)
        for opening in self._secrets.values():
            desk.keep(opening)
        yield desk
        self.entries += map(json.loads, draft.raws(start, draft.size))

    @contextmanager
    def lying(self, **says):
        """Within this, claims of these kinds say this: `total=30`, `was_push=True`."""

        def lie(source, claim, sealed):
            kind = claim.__struct_config__.tag.replace("-", "_")
            if kind not in says:
                return truthful(source, claim, sealed)
            return source._desk.seal(says[kind]) if sealed else says[kind]

        truthful = _Dealing.says
        with mock.patch.object(_Dealing, "says", lie):
            yield

    def seal(self, value):
        """A sealed value, sensible or not, as it stands in an entry."""
        opening = seal(self.campaign, b64(self._world.entropy()), value)
        self._secrets[opening.ref] = opening
        return {"sealed": opening.ref}

    def stack(self, cards):
        """Goes back to a deck's entry and puts cards, by number, at refs. The first of two equal
        cards gets the deck's one commitment for it. Envelopes already sent are not mended."""
        for ref, card in reversed(cards.items()):
            name, seq, slot = locate(ref)
            deck, salt = self.body(seq)["deck"], b64(self._world.entropy())
            pair = commit_pair(self.campaign, name, slot, card, salt)
            deck["by_slot"][slot], deck["by_card"][card] = pair
            self._secrets[ref] = Opening(ref, salt, card)

    def opening(self, ref):
        return self._openings([ref])[0]

    def _openings(self, refs):
        known = dict(self._secrets)
        if lacking := [ref for ref in refs if ref not in known]:
            with self.desk() as desk:
                known |= {ref: desk.opening(ref) for ref in lacking}
        return [msgspec.to_builtins(known[ref]) for ref in refs]

    def reveal(self, *refs):
        """Opens secrets, whether or not the gate would let it."""
        return self.append("secrets.revealed", {"refs": refs}, openings=self._openings(refs))

    def _signed(self):
        tree, raws = Tree(), []
        for seq, entry in enumerate(self.entries):
            chained = {**entry, "seq": seq, "prev": b64(tree.root()), "sig": ""}
            raws.append(sign_entry(self.key, encode(chained)))
            tree.append(leaf_hash(raws[-1]))
        return raws, Head(tree.size, b64(tree.root()))

    def _admitted(self):
        raws, head = self._signed()
        if self._draft is None or self._draft.campaign.head != head:
            self._draft = Draft(Campaign(Origin(raws[0])), None, io.BytesIO())
            for raw in raws[1:]:
                self._draft.append(raw)
        return self._draft

    @property
    def campaign(self):
        return campaign_id(sign_entry(self.key, encode(self.entries[0])))

    @property
    def receipt(self):
        return self._signed()[1].receipt

    @property
    def state(self):
        return self._admitted().campaign.state

    def lines(self):
        """The export, without line ends."""
        raws, head = self._signed()
        return [*raws, checkpoint_line(sign_checkpoint(self.key, campaign_id(raws[0]), head))]

    def write(self, path):
        Path(path).write_bytes(b"".join(line + b"\n" for line in self.lines()))
        return path

    def ledger(self):
        """A ledger for views, as it stands now."""
        draft, self._draft = self._admitted(), None
        draft.checkpoint = sign_checkpoint(self.key, draft.origin.id, draft.campaign.head)
        return Ledger(Book(draft, self.key))

    def verify(self, **options):
        return verdict_of(self.lines(), **options)

    def caught(self, **options):
        """The code and entry of each problem that a stranger finds."""
        return caught_in(self.lines(), **options)


class _Crooked(Dealer):
    """Deals stacked cards where there are any."""

    def __init__(self, key, campaign, stacked):
        super().__init__(key, campaign)
        self._stacked = stacked

    def open_card(self, deck, slot):
        return self._stacked.get(card_ref(deck.deck, slot)) or super().open_card(deck, slot)
