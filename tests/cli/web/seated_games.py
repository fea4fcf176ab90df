"""Honest games with keyed players, in memory and in either version.

Each gives the host, and the players' keys by their public halves.
"""

import random
from contextlib import suppress

from ledger import FairdealError
from ledger import moves as m
from tests.support.forgery import Forger
from tests.support.players import Player
from tests.support.random_play import RandomGM, opening_moves
from tests.support.tables import challenge, hand_of, table

CONTEST = m.Contest("Ada", "Stealth", "Guard", "Stealth", draw=True)
LENT = m.Roll("Guard", ["Ride"], opponent="Ada")


def with_keys(host, *players):
    return host, {player.key.public: player.key for player in players}


def further_gm(host):
    gm = Player(host, "gm")
    gm.play(m.Join(gm="Gil"))
    return gm


def cards(version):
    """Hands, each way to a card, answers, a redo, cuts, vetoes and a refusal with grounds."""
    host, ada, bo = table("falkenstein", "Ada", "Bo", version=version)
    gm = further_gm(host)
    ada.approve(m.Deal(["Ada"]))
    bo.approve(m.Deal(["Bo"]), veto="No.")
    host.play(challenge(difficulty=3, redo=ada.approve(challenge(draw=True))))
    ada.approve(challenge(draw=True, deck="main", private=True))
    ada.play(m.Answer(host.play(challenge()), play=["best"]))
    ada.play(m.Answer(host.play(challenge(private=True)), draw=True))
    bo.play(m.Approve(gm.play(challenge("Bo", draw=True))))
    host.play(challenge(draw=True), m.Approve())
    host.play(m.Answer(ada.play(CONTEST), draw=True))
    ada.play(CONTEST, veto="No.")
    bo.play(m.Cut("his", ["Bo"]))
    ada.play(m.Cut("hers", ["Ada"] if version == 1 else []))
    ada.play(m.Bank("Ada", "best"), veto="No.")
    late = bo.sign(m.Draw("Bo"))
    host.play(m.Shuffle())
    bo.send(late)
    ada.play(m.Cut("again", ["Ada"] if version == 1 else []))
    ada.play(m.Renew())
    host.play(m.CloseSession())
    ada.play(m.SubmitActions("Ada", "spy"), veto="No.")
    return with_keys(host, ada, bo, gm)


def dice(version):
    """Open and blind rolls, asks, vetoes, a refusal with grounds, and in version 2 lent links."""
    host, ada, bo = table("dicepool", "Ada", "Bo", version=version)
    gm = further_gm(host)
    for veto in (None, "No."):
        ada.play(m.Roll("Ada", ["Ride"]), veto)
        bo.approve(m.Roll("Bo", ["Ride"], blind=True), veto)
        gm.play(m.Roll("Guard", ["Ride"]), veto)
        if version > 1:
            ada.approve(LENT, veto)
    if version > 1:
        ada.play(m.Approve(gm.play(LENT)))
        host.play(m.Roll("Guard", dice=9, redo="last"), LENT, m.Approve())
        bo.play(m.Cut("лиса"))
    late = bo.sign(m.Roll("Bo", ["Ride"]))
    host.play(m.SetCharacter("Bo", {"Ride": 1}, rename="Bodo"))
    bo.send(late)
    host.play(m.CloseSession())
    return with_keys(host, ada, bo, gm)


def freeform(version=2):
    """Rolls, draws, gifts and pools: asked for, requested, vetoed, and refused with grounds."""
    host, ada, bo = table("freeform", "Ada", "Bo", version=version)
    gm = further_gm(host)
    host.play(m.AddDeck("Omens", ["Fox", "Owl", "Fox", "Key", "Moon", "Sun"]))
    gm.play(m.SetPool("Ada", "HP", 5, max=6))
    for veto in (None, "No."):
        ada.play(m.RollDice("Ada", "4d2!kh3+Dex >= dF"), veto)
        bo.approve(m.RollDice("Bo", "2d6ro<3", blind=True), veto)
        ada.approve(m.RollDice("Guard", "d20", opponent="Ada"), veto)
        ada.play(m.DrawCard("Ada", hidden=True), veto)
        ada.play(m.ChangePool("Ada", "HP", spend=2), veto)
    host.play(m.RollDice("Guard", "2d20kl", redo=ada.play(m.RollDice("Ada", "d20"))))
    late = bo.sign(m.RollDice("Bo", "d20+Dex"))
    host.play(m.SetCharacter("Bo", {"Dex": 1}))
    bo.send(late)
    ada.play(m.GiveCards("Ada", hand_of(host, "Ada"), "Bo"))
    bo.play(m.PlayCards("Bo", hand_of(host, "Bo")))
    late = bo.sign(m.DrawCard("Bo"))
    host.play(m.Shuffle())
    bo.send(late)
    bo.approve(m.DealCards(["Bo"], cards=2, face_up=True))
    host.play(m.CloseSession())
    return with_keys(host, ada, bo, gm)


def upgraded():
    """A night of version 1, a request that is held over the upgrade, and a night of version 2."""
    host, ada = table("falkenstein", "Ada", version=1)
    ada.approve(challenge(draw=True))
    host.play(m.CloseSession())
    held = ada.sign(m.SubmitActions("Ada", "spy"))
    host.play(m.Upgrade())
    ada.send(held)
    host.play(m.OpenSession())
    ada.approve(challenge(draw=True, deck="main"))
    ada.play(m.Renew())
    ada.approve(challenge(draw=True))
    ada.approve(m.Deal(["Ada"]))
    return with_keys(host, ada)


def random_game(rules, version, seed, turns):
    """A careless GM. Two players have keys, and make or approve whatever moves they may."""
    chance, gm = random.Random(seed), RandomGM(rules)
    host = Forger.new(rules, *opening_moves(rules), seed=seed, version=version)
    players = [Player.seated(host, one.name) for one in host.state.player_characters()[:2]]
    for _ in range(turns):
        move, player = gm.move(chance, host.state, len(host.entries)), chance.choice(players)
        veto = chance.choice([None] * 4 + ["No."])
        with suppress(FairdealError, ValueError):  # A move that makes no request, or several.
            if chance.random() < 0.3:
                player.play(move, veto)
            else:
                host.play(move)
        for ask in list(host.state.asks):
            with suppress(FairdealError):
                player.play(m.Approve(ask), veto)
    return with_keys(host, *players)
