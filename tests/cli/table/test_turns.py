"""Phones that draw from one small deck at once: in turn, so that each draw stays `joint`."""

import asyncio
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from cli.web.server.door import TurnedAway
from cli.web.table import turns
from tests.support import soak
from tests.support.phones import Denied, running_table

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed"]


@pytest.fixture(autouse=True)
def long_turns(monkeypatch):
    """A busy machine must not pass for a phone that stalls."""
    monkeypatch.setattr(turns, "TURN_SECONDS", 60)
    monkeypatch.setattr(turns, "WAIT_SECONDS", 60)


@contextmanager
def seated(cli, names, cards="3x Goblin\n4x Gold", discreet=False):
    (cli.folder / "cards.txt").write_text(cards)
    cli("init Race --rules freeform")
    lines = [f"character add {name}" for name in [*names, "Orc --npc"]]
    cli("run -", stdin="\n".join([*lines, "deck add Loot --cards cards.txt"]))
    with running_table(cli, discreet) as table:
        yield table, {name: table.phone(name) for name in names}


def in_turn(phone, move, **args):
    """The signed requests, while it is her turn."""
    update = phone.call("prepare", move=move, args=args, head=phone.head, turn=True)
    phone.take(update)
    return [*map(phone.signed, update["steps"])]


def told(cli):
    entries = cli("log --gm")["entries"]
    return Counter(e["type"] for e in entries), {e["grade"] for e in entries if e["grade"]}


@pytest.mark.parametrize("discreet", [False, soak(True)])
def test_racing_phones_all_draw_jointly_across_new_decks(cli, discreet):
    with seated(cli, NAMES, discreet=discreet) as (_, phones), ThreadPoolExecutor(5) as pool:
        start = threading.Barrier(len(NAMES))

        def draw(name):
            for _ in range(3):
                start.wait()
                phones[name].send(in_turn(phones[name], "DrawCard", name=name, discard=True))

        list(pool.map(draw, NAMES))
    types, grades = told(cli)
    assert (types["cards.drawn"], types["deck.shuffled"], types["request.refused"]) == (15, 2, 0)
    assert grades == {"joint"}


def test_a_phone_that_vanishes_loses_its_turn_and_its_late_draw_waits(cli, monkeypatch):
    with seated(cli, NAMES[:2]) as (table, phones), ThreadPoolExecutor(2) as pool:
        gm, (ann, bob) = table.console(), phones.values()
        monkeypatch.setattr(turns, "TURN_SECONDS", 0.05)
        late = in_turn(ann, "DrawCard", name="Ann")
        monkeypatch.setattr(turns, "TURN_SECONDS", 60)
        his = in_turn(bob, "DrawCard", name="Bob")
        npcs = [*map(gm.signed, gm.prepare("DrawCard", name="Orc"))]
        others = [pool.submit(ann.send, late), pool.submit(gm.send, npcs)]
        while len(table.table.turns._line) < 2:
            assert not any(other.done() for other in others)
            threading.Event().wait(0.01)
        [first] = bob.send(his)
        assert all(other.result()[0]["entry"] > first["entry"] for other in others)


def test_no_turn_is_kept_for_a_roll_or_a_move_that_fails(cli):
    with seated(cli, ["Ann"]) as (table, phones):
        in_turn(phones["Ann"], "RollDice", name="Ann", expression="d6")
        assert not table.table.turns.holder
        with pytest.raises(Denied, match="unknown-deck"):
            in_turn(phones["Ann"], "DrawCard", name="Ann", deck="Tarot")
        assert not table.table.turns.holder


def test_a_key_that_asks_again_and_again_has_one_place_at_the_back():
    async def queue():
        line, served = turns.Turns(), []

        async def draw(key):
            await line.take(key)
            served.append(key)
            line.end(key)

        await line.take("first")
        waiting = [asyncio.create_task(draw(key)) for key in ("greedy", "patient", "greedy")]
        await asyncio.sleep(0)
        line.end("first")
        return served, await asyncio.gather(*waiting, return_exceptions=True)

    served, [earlier, *_] = asyncio.run(queue())
    assert served == ["patient", "greedy"]
    assert isinstance(earlier, TurnedAway)
