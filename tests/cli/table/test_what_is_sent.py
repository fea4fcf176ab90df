"""A phone is sent its own slice, by every route, and nothing of anyone else's."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from msgspec.structs import replace

from ledger import FairdealError, Ledger, load_key
from ledger.api import book_of
from ledger.hosting import slices
from ledger.log.canonical import canonical, unb64
from ledger.log.heads import Head
from ledger.log.merkle import Tree, leaf_hash
from projections import View
from tests.support import seeded_key, seeded_ledger
from tests.support.phones import Denied, running_table
from tests.support.random_play import TRACED, RandomGM, opening_moves

EVERYONES = ("campaign.", "character.", "trait.", "seat.", "session.", "lanes.", "secrets.revealed")


def ball(cli):
    cli("init Ball --rules falkenstein")
    for name in ("Ada", "Bo", "Cy"):
        cli("character add", name, "Charm=Great")
    cli("session open")


def contest(phone, name, against, **choice):
    terms = {"name": name, "ability": "Charm", "against": against, "resist": "Courage"}
    return phone.play("Contest", **terms, **(choice or {"stand": True}))


def refusal(phone, move, **args):
    with pytest.raises(Denied) as raised:
        phone.prepare(move, **args)
    return raised.value.code, raised.value.message


@pytest.mark.parametrize("rules", ["falkenstein", "dicepool"])
@pytest.mark.parametrize("discreet", [True, pytest.param(False, marks=pytest.mark.soak)])
def test_whatever_the_gm_does_a_phone_learns_only_what_its_character_may(cli, rules, discreet):
    cli.key.write_bytes(seeded_key(3).to_pem())
    gm, chance = RandomGM(rules), random.Random(3)
    with seeded_ledger(cli.ledger, rules, 3) as ledger, running_table(cli, discreet) as table:
        ledger.play_all(opening_moves(rules))
        for turn in range(160):
            if turn == 80:
                bo = table.phone("Bo")
            move = gm.move(chance, book_of(ledger).state(), ledger.size)
            with suppress(FairdealError):
                ledger.play(replace(move, absent=True))
        bo.follow()
        while bo.floor:
            bo.older()
        bo.follow()
        story = {entry.entry: entry for entry in View(ledger, gm=True).history()}
        log = book_of(ledger).latest()
        bodies = {seq: log.event(seq).body for seq in story}
        known = {
            text for e in View(ledger, character="Bo").history() for text in TRACED.findall(e.text)
        }
    his = {s.ref for body in bodies.values() for s in body.shares if 2 in s.to}
    assert set(bo.opened()) == his
    assert gm.secret - known or rules == "dicepool"  # It seals no texts but rulings.
    assert set(TRACED.findall(json.dumps(bo.heard))) & gm.secret <= known
    about_him = {n for n, body in bodies.items() if 2 in body.command.characters(body.result)}
    rulings = {
        n for n in story if story[n].type == "ruling.given" and bodies[n].result.readers == []
    }
    for_gms = {n for n in story if rulings & {n, story[n].fields.get("about")}}
    assert about_him - for_gms <= set(bo.entries)
    if not discreet:
        assert set(bo.entries) == set(story)
        return
    assert len(bo.entries) < len(story) and for_gms.isdisjoint(bo.entries)
    for seq in set(bo.entries) - about_him:
        body, entry = bodies[seq], story[seq]
        check = getattr(body.result, "check", None)
        assert (
            entry.type.startswith(EVERYONES)
            or (body.deck and not entry.characters)
            or story[entry.fields.get("about", seq)].type == "scene.narrated"
            or getattr(body.command, "seat", "") == bo.key.public
            or (check and 2 in (*check.who, check.subject))
            or any(2 in share.to for share in body.shares)
        ), entry


def test_no_route_and_no_error_tells_of_two_others_contest(cli):
    ball(cli)
    with running_table(cli) as table:
        ada, bo, cy = map(table.phone, ("Ada", "Bo", "Cy"))
        seq = contest(ada, "Ada", "Bo", draw=True)
        assert seq in [entry["seq"] for entry in bo.follow()]
        cy.follow()
        cy.take(cy.call("history", head=cy.head, before=cy.head.size))
        assert cy.head.size > seq and seq not in cy.entries
        for move, args in (("Answer", {"stand": True}), ("Approve", {})):
            assert refusal(cy, move, entry=seq, **args) == refusal(cy, move, entry=999, **args)
        assert refusal(cy, "Bank", name="Ada", card="best")[0] == "not-your-character"
        assert refusal(cy, "Void", entry=seq, reason="x")[0] == "not-allowed"
        with pytest.raises(Denied, match="not-published"):
            cy.call("published")


def test_a_dismissed_key_is_not_told_what_its_character_learns_later(cli):
    ball(cli)
    with running_table(cli) as table:
        lost = table.phone("Ada")
        seq = cli("challenge Ada Charm --difficulty 77 --stand")["entry"]
        new = table.phone("Ada")
        cli(f"tell {seq} Ada --difficulty")
        for phone in (lost, new):
            phone.follow()
            phone.take(phone.call("history", head=phone.head, before=phone.head.size))
            assert seq in phone.entries
        assert "against 77" in new.sentences[seq]
        assert "against 77" not in "".join(lost.sentences.values())


def test_publishing_wakes_each_phone_and_shows_the_log_that_far(cli):
    ball(cli)
    with running_table(cli) as table, ThreadPoolExecutor() as pool:
        ada, cy = map(table.phone, ("Ada", "Cy"))
        seq = contest(ada, "Ada", "Bo")
        waiting = pool.submit(cy.follow, wait=True)
        receipt = cli("publish")["receipt"]
        assert (waiting.result(), cy.published) == ([], seq + 1)
        contest(ada, "Ada", "Bo")
        first, *lines, last = map(json.loads, cy.call("published", **{"from": 5}).splitlines())
    tree = Tree(5, [*map(unb64, first["peaks"])])
    for entry in lines:
        tree.append(leaf_hash(canonical(entry)))
    assert f"{tree.size}-{tree.root()[:16].hex()}" == receipt == cy._opened(last).receipt


def test_a_waiting_phone_gets_the_command_lines_entries_and_counts_as_connected(cli):
    ball(cli)
    with running_table(cli) as table, ThreadPoolExecutor() as pool:
        ada = table.phone("Ada")
        waiting = pool.submit(ada.follow, wait=True)
        while ada.key.public not in table.table.connected():
            assert not waiting.done()
        cli("challenge Bo Charm --difficulty 5")
        seq = cli("challenge Ada Charm --difficulty 5")["entry"]
        assert [entry["seq"] for entry in waiting.result()] == [seq]


def test_a_new_phone_begins_with_tonight_and_what_still_waits(cli, monkeypatch):
    monkeypatch.setattr(slices, "PART", 3)
    ball(cli)
    waits = cli("challenge Ada Charm --difficulty 5 --private")["entry"]
    old, latest = (cli("challenge Ada Charm --difficulty 5 --draw")["entry"] for _ in "12")
    cli("session close")
    tonight = cli("session open")["entry"]
    dealt = cli("deal Ada")["entry"]
    with running_table(cli) as table:
        ada = table.phone("Ada")
        assert (ada.floor, ada.head.receipt) == (tonight, cli("receipt")["receipt"])
        assert {waits, latest, dealt} <= set(ada.entries) and old not in ada.entries
        assert set(ada.entries[dealt]["body"]["result"]["cards"]) <= set(ada.opened())
        ada.older()
        [card] = ada.entries[old]["body"]["result"]["sides"][0]["cards"]
        assert ada.floor == min(ada.entries) == 0 and card not in ada.opened()
        ada.follow()
        assert card in ada.opened()
        receipt = cli("receipt")
        ada.take(ada.call("history", head=ada.head, before=tonight))
        assert cli("receipt") == receipt


def test_a_head_that_the_table_does_not_have_is_answered_with_the_evidence(cli):
    ball(cli)
    with running_table(cli) as table:
        ada = table.phone("Ada")
        ahead = ada.call("slice", head=Head(ada.head.size + 5, ada.head.root), wait=True)
        assert ada._opened(ahead["part"]) == ada.head and "root" not in ahead
        other = ada.call("slice", head=Head(3, ada.head.root), wait=True)
        assert (other["root"], other["part"]["entries"]) == (ada.entries[3]["prev"], [])


def test_a_ledger_that_is_put_back_from_a_backup_is_read_anew(cli):
    ball(cli)
    with running_table(cli) as table:
        ada = table.phone("Ada")
        backup, then = cli.ledger.read_bytes(), ada.head
        contest(ada, "Ada", "Bo")
        cli.ledger.unlink()
        with pytest.raises(Denied, match="unavailable") as raised:
            ada.follow()
        assert cli.ledger.name not in raised.value.message
        cli.ledger.write_bytes(backup)
        assert ada._opened(ada.call("slice", head=ada.head)["part"]) == then


@pytest.mark.parametrize("many", [6, pytest.param(40, marks=pytest.mark.soak)])
def test_phones_get_their_hands_at_the_same_moment_all_joint(cli, many):
    cli("init Ball --rules falkenstein")
    script = "".join(f"character add Guest{n}\n" for n in range(many))
    cli("run -", stdin=script)
    with running_table(cli, tls=True) as table, ThreadPoolExecutor(many) as pool:
        phones = list(pool.map(table.enter, cli("invite --all")["invites"].values()))
        gm = table.console()
        gm.play("OpenSession")
        gm.play("Deal")

        def sign(phone):
            phone.follow()
            return phone.signed(*phone.prepare("Approve", entry=phone.latest("draw.asked")["seq"]))

        requests = list(pool.map(sign, phones))
        for _ in "12":  # The second time is a resend, which must draw nothing.
            list(pool.map(lambda phone, request: phone.send([request]), phones, requests))
    for phone in phones:
        assert (
            len({*phone.latest("hand.dealt")["body"]["result"]["cards"]} & {*phone.opened()}) == 4
        )
    with Ledger.open(cli.ledger, load_key(cli.key)) as ledger:
        assert [entry.grade for entry in View(ledger).history(type="hand.dealt")] == [
            "joint"
        ] * many
