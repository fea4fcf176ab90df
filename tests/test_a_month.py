"""Two nights with three GMs, partly on paper, the weeks between, and an audit a month later."""

import json
import re
import shutil
from types import SimpleNamespace

import pytest

from tests.support import Cli
from tests.support.phones import running_table

FORCED = "You come home to find your desk forced."
PLAYERS = ("Ada", "Bram", "Cleo", "Dora")


def start(folder, rules, sheet):
    host = Cli(folder / "host")
    host(f"init Embassy --rules {rules}")
    for name in PLAYERS:
        host(f"character add {name} {sheet}")
    return host


def consoles(table):
    """The second and third GM. The first is the host, at the command line."""
    return [table.enter(table.invite("--role", "gm")) for _ in "12"]


def play(phone, move, **args):
    phone.follow()
    return phone.play(move, **args)


def kept(host):
    """All that is left a month later: the ledger, and the key that opens its secrets."""
    auditor = Cli(host.folder.parent / "auditor")
    shutil.copy(host.ledger, auditor.ledger)
    shutil.copy(host.key, auditor.key)
    return auditor


@pytest.fixture(scope="module")
def cards(tmp_path_factory):
    """Bram robs Ada between the nights, and the same befalls Cleo by chance."""
    host = start(tmp_path_factory.mktemp("cards"), "falkenstein", "Stealth=Great")
    with running_table(host) as table:
        hall, cellar = consoles(table)
        phones = {name: table.phone(name) for name in PLAYERS[:3]}
        ada, bram, cleo = phones.values()

        host("session open")
        host("cut otter")
        host("deal Dora --paper")
        queen = play(cellar, "Challenge", name="Dora", ability="Charm", difficulty=9, play=["QC"])
        first = play(hall, "Challenge", name="Ada", ability="Charm", difficulty=12)
        play(ada, "Answer", entry=first, draw=True)
        slip = {"name": "Dora", "ability": "Stealth", "total": 14, "when": "yesterday 21:30"}
        play(cellar, "Challenge", difficulty=31, **slip)
        host("contest Dora Charm --against Cleo --resist Charm --total 9 --their-total 12")
        other_room = play(hall, "Challenge", name="Cleo", ability="Charm", difficulty=3, total=5)
        redo = play(cellar, "Challenge", name="Dora", ability="Stealth", difficulty=13, redo="last")
        host("session close")

        play(bram, "SubmitActions", name="Bram", text="1. Burgle Ada.\n2. Call on the duke.")
        host("events draw --uncut")
        burglary = host("action resolve Bram Stealth --item 1 --against Ada --resist Perception")
        host("rule", burglary["entry"], "You find her letters.")
        play(hall, "AnswerAction", name="Bram", text="The duke is away.", item=2)
        host("action close Bram")
        for event in host("log --type event.drawn")["entries"]:
            host("rule", event["entry"], "As the notes have it.")
        for name in ("Ada", "Cleo"):
            play(cellar, "Note", name=name, text=FORCED)
        host("letter --all --out letters")
        on_phones = {name: phone.call("my-letter") for name, phone in phones.items()}

        host("session open")
        host("cut heron")
        play(hall, "Deal", names=["Dora"], paper=True)
        play(hall, "Challenge", name="Dora", ability="Charm", difficulty=9, play=["2H"])
        terms = {"ability": "Charm", "against": "Cleo", "resist": "Charm"}
        play(cleo, "Answer", entry=play(ada, "Contest", name="Ada", draw=True, **terms), draw=True)
        host("session close")
    letters = {name: next(host.folder.glob(f"letters/*-{name.lower()}-*")) for name in PLAYERS}
    return SimpleNamespace(
        audit=kept(host),
        queen=queen,
        redo=redo,
        other_room=other_room,
        burglary=burglary["entry"],
        letters={name: path.read_text("utf-8") for name, path in letters.items()},
        on_phones=on_phones,
        ada=ada,
    )


def test_the_month_verifies(cards):
    assert cards.audit("verify --gm")["ok"]


def test_i_never_played_that_queen(cards):
    told = " ".join(cards.audit.text("log --character Dora --card queen --as Dora").split())
    assert re.findall(r"#(\d+) \d\d:\d\d", told) == [str(cards.queen)]
    assert "Dora plays one paper card (Q♣) on Charm" in told and "the GM's word" in told


def test_you_changed_the_difficulty(cards):
    told = " ".join(cards.audit.text(f"explain {cards.redo} --gm").split())
    assert "the difficulty from 31 to 13" in told
    untouched = " ".join(cards.audit.text(f"explain {cards.other_room} --gm").split())
    assert "No later entry rules on it, changes it or voids it" in untouched


def test_a_rivals_work_reads_like_chance(cards):
    assert FORCED in cards.letters["Ada"] and "You find her letters." in cards.letters["Bram"]
    assert cards.letters["Ada"].replace("Ada", "Cleo") == cards.letters["Cleo"]
    assert cards.on_phones["Ada"]["sections"] == cards.on_phones["Cleo"]["sections"]


def test_neither_her_phone_nor_her_log_names_the_burglar(cards):
    assert cards.burglary not in cards.ada.entries
    assert FORCED in json.dumps(cards.ada.opened())
    assert "Burgle" not in json.dumps([cards.ada.heard, cards.ada.opened()])
    hers = cards.audit.text("log --character Ada --as Ada")
    assert FORCED in " ".join(hers.split()) and "Bram" not in hers
    everything = cards.audit("log --as Ada")["entries"]
    assert [one for one in everything if re.search("Bram.*Ada|Ada.*Bram", one["text"])] == []


def test_i_had_one_more_willpower(tmp_path):
    host = start(tmp_path, "dicepool", "Ride=2 Willpower=3")
    failed = {"name": "Ada", "traits": ["Ride"], "reported": [1, 2]}
    with running_table(host) as table:
        (hall, cellar), ada = consoles(table), table.phone("Ada")
        host("session open")
        play(hall, "Roll", **failed)
        first = play(ada, "SpendWillpower", name="Ada")
        host("session close")
        slept = host("willpower sleep Ada Bram --hours 8")["entries"][0]
        host("session open")
        play(cellar, "Roll", **failed)
        mistake = play(cellar, "SpendWillpower", name="Ada")
        host("roll Bram Ride --reported 6,1")
        refund = play(cellar, "Void", entry="last", reason="She had not asked.")
        last = play(ada, "SpendWillpower", name="Ada")
        host("session close")
    changes = kept(host)("show willpower Ada")["changes"]
    assert [(one["entry"], one["change"], one["willpower"]) for one in changes] == [
        (1, 3, 3),
        (first, -1, 2),
        (slept, 1, 3),
        (mistake, -1, 2),
        (refund, 1, 3),
        (last, -1, 2),
    ]
