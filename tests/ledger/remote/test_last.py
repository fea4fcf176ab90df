"""Which entry `last` takes, with other GMs and players writing to the same log."""

import contextvars

import pytest

from ledger import Ledger
from ledger import moves as m
from ledger.store.keyfiles import load_key


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr("cli.playing.at_terminal", lambda: True)


def test_each_gm_redoes_their_own_challenge(cards):
    gil = cards.seat("Gil", "join --role gm Gil")
    his = cards.send(gil, "challenge Guard Charm --difficulty 9 --stand")["entry"]
    hosts = cards.host("challenge Guard Stealth --difficulty 9 --draw")["entry"]
    again = cards.send(gil, "challenge Guard Fencing --difficulty 9 --redo last")
    assert again["redo"] == his
    redone = cards.host("challenge Guard Perception --difficulty 9 --redo last")
    assert redone["redo"] == hosts
    assert f"not #{again['entry']}, which is another GM's" in redone["warnings"][0]


def test_another_gms_entry_needs_its_number(cards):
    gil = cards.seat("Gil", "join --role gm Gil")
    his = cards.send(gil, "challenge Guard Charm --difficulty 9")["entry"]
    for line in ("void last --reason oops", "answer last --stand"):
        error = cards.host.fails(3, line)
        assert (error["code"], f"#{his}" in error["message"]) == ("unknown-entry", True)
    assert cards.host(f"answer {his} --stand")["answers"] == his


def test_a_players_answer_belongs_to_the_gm_who_asked(dice):
    gil = dice.seat("Gil", "join --role gm Gil")
    dice.host("roll Ada Ride")
    dice.send(gil, "roll Bram Ride")
    hers = dice.send(dice["Ada"], "approve last")["entry"]
    his = dice.send(dice["Bram"], "approve last")["entry"]
    assert dice.host("rule last Fine")["about"] == hers
    assert dice.send(gil, "rule last Fine")["about"] == his


def test_a_players_own_roll_is_last_until_there_is_a_second_gm(dice):
    hosts = dice.host("roll Guard Ride")["entry"]
    hers = dice.send(dice["Ada"], "roll Ada Ride")["entry"]
    ruled = dice.host("rule last Fine")
    assert (ruled["about"], ruled["warnings"]) == (hers, [])
    dice.seat("Gil", "join --role gm Gil")
    ruled = dice.host("rule last Fine")
    assert ruled["about"] == hosts and ruled["warnings"]


@pytest.mark.parametrize("line", ["rule last Fine", "void last --reason oops"])
def test_a_program_is_warned_of_a_skipped_move(dice, terminal, line):
    roll = dice.host("roll Guard Ride")["entry"]
    skipped = dice.host("character set Guard Ride=3")["entry"]
    done = dice.host(line)
    assert done["about"] == roll
    assert f"your latest move, #{skipped} (character.changed)" in done["warnings"][0]


def test_a_terminal_shows_the_target_and_asks(dice, terminal):
    roll = dice.host("roll Guard Ride --purpose gallop")["entry"]
    dice.host("character set Guard Ride=3")
    before = dice.host("receipt")
    no = dice.host.run("void last --reason oops", stdin="\n")
    assert (no.code, "gallop" in no.out, dice.host("receipt")) == (3, True, before)
    yes = dice.host.run("void last --reason oops", stdin="y\n")
    assert (yes.code, yes.err) == (0, "")
    assert dice.host.fails(3, f"void {roll} --reason again")["code"] == "voided"


def test_a_terminal_does_not_ask_about_the_move_just_made(dice, terminal):
    dice.host("roll Guard Ride")
    for line in ("rule last One", "rule last Two", *["void last --reason oops"] * 3):
        assert "Go ahead" not in dice.host.text(line)


def test_a_yes_holds_only_for_the_entry_that_was_shown(dice, terminal, monkeypatch):
    roll = dice.host("roll Guard Ride")["entry"]
    dice.host("character set Guard Ride=3")
    asked = []

    def confirm(question):
        asked.append(question)
        if len(asked) == 1:
            with Ledger.open(dice.host.ledger, load_key(dice.host.key)) as other:
                # As another program would: this write is none of the command's own.
                contextvars.Context().run(other.play, m.Roll("Guard", ["Ride"]))
        return len(asked) == 1

    monkeypatch.setattr("click.confirm", confirm)
    assert dice.host.run("void last --reason oops").code == 3
    assert asked == [f"Go ahead with #{roll}?", f"Go ahead with #{roll + 2}?"]
