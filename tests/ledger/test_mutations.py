"""Whatever a host signs, `verify` gives a verdict, and a log that passes can be shown."""

import copy
import json
import random
from contextlib import suppress
from functools import cache
from itertools import product

import pytest

from cli.web.pages.report import render_report
from ledger import FairdealError, Unverified
from ledger import moves as m
from ledger.campaign import gate
from ledger.log.canonical import encode, tagged
from ledger.log.entries import sign_entry
from projections import View
from projections.explain import explanations
from tests.cli.web import seated_games
from tests.support import soak
from tests.support.forged import night, party
from tests.support.forgery import Forger
from tests.support.tables import hand_of

GAMES = ["falkenstein", "dicepool"]
VERSIONS = [*product(GAMES, [1, 2]), ("freeform", 2)]
NUMBERS = [-1, 0, 1, 2, 3, 7, 1000, 10**6, 2**53 - 1, 1 - 2**53]
TEXTS = ["", " ", "x", "\0", "void 9", "random-5:0", "random-5:54", "random-3:0", "a-999:0"]
ODD = [None, True, False, [], [[]], [0], {}, {"sealed": tagged("x")}, {"sealed": "random-5:1"}]

ON_PAPER = (
    *(m.AddCharacter("Cook", npc=True), m.Deal(["Cook"], paper=True)),
    m.Challenge("Cook", "Charm", 9, play=["QH", "2S"], when="2027-01-02"),
    m.Challenge("Bo", "Charm", 9, total=12, when="2027-01-02 21:30Z"),
    m.Contest("Bo", "Charm", "Cook", "Charm", total=12, their_total=7),
)


@cache
def honest(game, version=1):
    """A log with every type of entry that needs no second key."""
    host = a_night_of(game, version)
    if version > 1:
        # A test takes the reveal out, so no entry that a later one cites may follow it.
        reveal = host.entries.pop(host.find("secrets.revealed"))
        host.play(*afterwards(game))
        host.entries.append(reveal)
    return host


def afterwards(game):
    """What version 2 adds between nights."""
    if game == "falkenstein":
        yield from (m.Rule("last", "x"), m.ResolveOpposed("Ada", "Charm", "Bo", "Charm"))
        yield from (m.DropPush(), m.AnswerAction("Ada", "x"), m.CloseActions(["Ada"]))
    yield from (m.Note("Bo", "x"), m.Narrate("x"))


def a_freeform_night():
    sheet = {"Dex": 3, "Attack": "d20+Dex"}
    host = Forger.new("freeform", m.AddCharacter("Ada", sheet), m.AddCharacter("Bo"))
    host.play(
        *(m.SetCharacter("Ada", {"Attack": "", "Wit": -1}), m.OpenSession()),
        m.RollDice("Ada", "-(3d4ro1!kh2+Dex)/2 < 2dFcs>0*Wit", purpose="x"),
        *(m.RollDice("Ada", "2d4dl1", redo="last"), m.Rule("last", "x")),
        *(m.RollDice("Bo", "d6!", reported=[6, 2]), m.RollDice("Bo", "2d8>=9", blind=True)),
        *(m.Tell("last", "Ada"), m.SetPool("Ada", "HP", 5, max=6, min=-1)),
        *(m.ChangePool("Ada", "HP", gain=3), m.Void("last", "x"), m.SetPool("Ada", "HP", 2)),
        *(m.Void("last", "x"), m.AddDeck("Omens", ["Fox", "Owl", "Fox", "Key"])),
        *(m.DrawCard("Bo", hidden=True), m.Void("last", "x"), m.DrawCard("Bo", discard=True)),
        m.DealCards(["Ada"], cards=3),
    )
    first, second, third = hand_of(host, "Ada")
    host.play(
        *(m.GiveCards("Ada", [first], "Bo"), m.Void("last", "x"), m.DiscardCards("Ada", [third])),
        *(m.PlayCards("Ada", [first, second]), m.Void("last", "x"), m.Shuffle()),
        *(m.Cut("a"), m.RollDice("Ada", "d6", blind=True), m.Reveal(["last"]), m.CloseSession()),
    )
    return host


def a_night_of(game, version):
    if game == "freeform":
        return a_freeform_night()
    if game == "dicepool":
        host, failed = party(version), m.Roll("Ada", dice=1, reported=[1])
        sheet = {
            "Willpower": 3,
            "Greed": 3,
            "skill:Sail": 2,
            "contact:Ida": "a clerk",
            "Quirk": "x",
        }
        host.play(
            *(m.AddCharacter("Guard", npc=True), m.SetCharacter("Ada", sheet), m.Cut("a", ["Ada"])),
            *(m.DefineTrait("Library", requires=["Status"]), m.Harm("Bo", 1), m.Void("last", "x")),
            m.Roll(
                "Ada", ["Sail"], 1, 1, "Greed:2", "Bravery", [("Bo", "Ride")], True, purpose="x"
            ),
            *(m.Roll("Ada", dice=2, redo="last"), m.Rule("last", "x")),
            *(m.Roll("Ada", dice=2, blind=True), m.Rule("last", "x"), m.Tell("last", "Bo")),
            m.StartExtended(["Ada", "Bo"], 2, rolls_total=2, purpose="x"),
            m.Roll("Ada", dice=1, reported=[1], check="last"),
            *(m.SpendWillpower("Ada"), m.Void("last", "x"), m.StartChase("Ada", ["Bo"])),
            *(m.EndCheck(), m.StartPersuasion("Ada", "Guard", 2)),
            *(m.Roll("Guard", dice=1, reported=[6], check="last"), m.Resist("Ada", 1)),
            *(failed, m.Sleep("Ada", 8), m.Indulge("Ada", "Greed", 2), m.AddCharacter("Cy")),
            *(m.Reveal(["last"]), m.CloseSession()),
        )
        return host
    private = {"private": True, "purpose": "x"}
    return night(
        *(m.SetCharacter("Ada", {"clubs:Riding": "Good"}, "Eve", rename="Ada B"), m.Cut("a")),
        *(m.Deal(), m.Draw("Ada"), m.Draw("Bo", hidden=True), m.Tell("last", "Ada")),
        *(m.Challenge("Ada", "Riding", 9, draw=True), m.Challenge("Ada", "Riding", 8, redo="last")),
        m.Challenge("Bo", "Charm", 6, stand=True, **private),
        *(m.Challenge("Bo", "Charm", 6, follows="last"), m.Answer(reported="QH")),
        *(m.Rule("last", "x"), m.Contest("Ada", "Riding", "Bo", "Charm", play=["best"])),
        *(m.Answer(play=["best"]), m.Void("last", "x"), m.Answer(draw=True)),
        *(m.Contest("Ada", "Riding", "Bo", "Charm", stand=True, **private), m.Bank("Ada", "best")),
        *(ON_PAPER if version > 1 else ()),
        *(m.CloseSession(), m.DrawEvents(), m.SubmitActions("Ada", "spy", "to bribe")),
        *(m.ResolveAction("Ada", "Riding", 9, 1, use_card=True), m.Reveal(["last"])),
        version=version,
    )


@cache
def upgraded(game):
    """The honest log of version 1, and then a little of version 2."""
    host = honest(game).copy()
    host.play(*(m.Void(seq, "unanswered") for seq in host.state.unanswered()))
    host.play(m.Upgrade(), *afterwards(game), m.OpenSession(), m.Cut("лиса"))
    if game == "dicepool":
        host.play(m.Roll("Ada", dice=2), m.Roll("Bo", dice=2, blind=True))
    else:
        host.play(m.Challenge("Bo", "Charm", 6), m.Answer(draw=True), *ON_PAPER)
    return host


@cache
def keyed(game):
    """Version 2 with seats: own decks, blind cards, lent links and vetoes."""
    plays = {"falkenstein": seated_games.cards, "dicepool": seated_games.dice}
    return plays.get(game, seated_games.freeform)(2)[0]


LOGS = {"upgraded": upgraded, "version 2": lambda game: honest(game, 2), "keyed": keyed}
KEYLESS = [*product(["upgraded", "version 2"], GAMES), ("version 2", "freeform")]
KEYED = [*product(["keyed"], GAMES), soak(("keyed", "freeform"))]


@pytest.fixture(params=KEYLESS, ids="-".join)
def log(request):
    kind, game = request.param
    return LOGS[kind](game)


def test_the_honest_log_has_every_type_of_its_game(log):
    with log.desk() as desk:
        lacking = set(desk.ruleset.commands) - {entry["type"] for entry in log.entries}
    seats = {"seat.taken", "seat.dismissed", "lane.renewed", "draw.asked", "request.refused"}
    born_new = {"rules.upgraded"} if log.body(0)["version"] == 2 else set()
    assert lacking <= {*seats, *born_new, "secrets.delivered", "lanes.committed"}


def places(node):
    """Each field and item as its holder and key. A long list's first two stand for all."""
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(min(len(node), 2)):
            yield node, key
            yield from places(node[key])


def mutate(chance, root, seq, strings):
    """Changes one field, mostly to a value of its own type, so that it gets past the decoder."""
    holder, key = chance.choice(list(places(root)))
    old, roll = holder[key], chance.random()
    if roll < 0.15:
        del holder[key]
    elif roll < 0.25 or old is None:
        holder[key] = copy.deepcopy(chance.choice(ODD + NUMBERS + TEXTS))
    elif isinstance(old, bool):
        holder[key] = not old
    elif isinstance(old, int):
        holder[key] = chance.choice([chance.choice(NUMBERS), chance.randrange(seq + 2)])
    elif isinstance(old, str):
        holder[key] = chance.choice(chance.choice([TEXTS, strings]))
    elif isinstance(old, list):
        holder[key] = chance.choice([old * 2, old[::-1], [*old, chance.choice(NUMBERS)]])
    else:
        name = chance.choice(["who", "redo", "follows", "check", "asked", "reported", "session"])
        old[name] = chance.randrange(-1, seq + 2)


def strings_in(host):
    found = (holder[key] for e in host.entries for holder, key in places(e["body"]))
    return sorted({text for text in found if isinstance(text, str) and len(text) < 40})


def show_everything(host):
    ledger = host.ledger()
    for view in (View(ledger), View(ledger, gm=True)):
        shown = [view.hands(), view.pools(), view.sheets(), view.decks(), view.pending()]
        shown += [view.seats(), view.outcomes(), list(view.history()), view.luck()]
        assert encode(shown)
    assert list(explanations(view._viewer)) and render_report(view._viewer)


def passes(host):
    """Whether the log passes the gate. If it does, it can also be shown."""
    verdict = host.verify(key=host.key, gm=True)
    assert all(problem.entry is not None for problem in verdict.problems)
    if verdict.receipt:
        show_everything(host)
    return bool(verdict.receipt)


def before_each_entry(log):
    """A host whose log ends just before each entry in turn, that entry, and those after it."""
    entries, host = log.entries, log.copy()
    for seq in range(1, len(entries)):
        host.entries = copy.deepcopy(entries[:seq])
        yield host, json.dumps(entries[seq]), entries[seq + 1 :]


@pytest.mark.parametrize("log", KEYLESS + KEYED, ids="-".join, indirect=True)
def test_any_field_of_any_body(log, seed=0, tries=40, followed=8):
    chance, strings, admitted, codes = random.Random(seed), strings_in(log), [], set()
    for host, text, later in before_each_entry(log):
        with host.desk() as desk:
            head = desk.campaign.head
        for _ in range(tries):
            entry = json.loads(text) | {"seq": head.size, "prev": head.root, "sig": ""}
            mutate(chance, entry["body"], head.size, strings)
            line = sign_entry(host.key, encode(entry))
            try:
                gate.admit(desk.campaign, desk.draft, line)
            except Unverified as fault:
                assert fault.entry == head.size
                codes.add(fault.code)
            else:
                admitted.append([*host.entries, entry, *later])
    assert len(codes) > 12
    for entries in chance.sample(admitted, followed):
        host.entries = entries
        passes(host)


def test_any_command_with_the_result_that_the_rules_give_it(log, seed=0, tries=10, followed=12):
    """A changed command mostly fails on its old result. This host works that out again."""
    chance, strings, changed = random.Random(seed), strings_in(log), []
    for host, text, _ in before_each_entry(log):
        size, entry = len(host.entries), json.loads(text)
        for _ in range(tries):
            body = {"command": json.loads(text)["body"]["command"]}
            mutate(chance, body, size, strings)
            with suppress(FairdealError), host.desk() as desk:
                desk.step(desk.ruleset.command(entry["type"], body.get("command")))
            if len(host.entries) > size:
                changed.append(host.entries)
                host.entries = host.entries[:size]
    for entries in chance.sample(changed, followed):
        host.entries = entries
        assert passes(host)


@pytest.mark.parametrize(
    "value", [{"ability": [], "shift": {}}, *map(soak, (None, -(10**9), "", [7, "x"]))], ids=str
)
@pytest.mark.parametrize(("game", "version"), VERSIONS)
def test_secrets_that_turn_out_to_be_nonsense(game, version, value):
    """For each kind of sealed value in turn, the host has sealed this instead, and reveals all."""
    log = honest(game, version)
    entries = [e for e in log.entries if e["type"] != "secrets.revealed"]
    shares = [share for entry in entries for share in entry["body"].get("shares", ())]
    sealed = {s["ref"]: s["kind"] for s in shares if ":" not in s["ref"] and s["kind"] != "blind"}
    for kind in sorted(set(sealed.values())):
        host, text = log.copy(), json.dumps(entries)
        refs = {share["ref"]: share["ref"] for share in shares}
        for ref in (ref for ref in sealed if sealed[ref] == kind):
            refs[ref] = host.seal(value)["sealed"]
            text = text.replace(ref, refs[ref])
        host.entries = json.loads(text)
        host.reveal(*refs.values())
        assert passes(host)
