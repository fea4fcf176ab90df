"""A night on which Ada and Bo have keys, and yet play with printed cards and slips."""

from msgspec.structs import replace

from ledger import moves as m
from tests.support.players import Player
from tests.support.random_play import RandomGM
from tests.support.slices import Feed
from tests.support.tables import challenge, table


class PaperGM(RandomGM):
    """A careless GM, half of whose moves are on paper."""

    def move(self, chance, state, size):
        move, pick = super().move(chance, state, size), chance.choice
        card = pick(["QC", "2H", "RJ"])
        if chance.random() < 0.4:
            return move
        match move:
            case m.Deal():
                return replace(move, paper=True, packs=pick([1, 2]))
            case m.Bank():
                return replace(move, card=card)
            case m.Challenge() | m.Contest() | m.Answer() if move.play or move.stand:
                return replace(move, stand=False, play=[card], when=pick([None, "2027-01-02"]))
            case m.Challenge():
                return replace(move, draw=False, reported=None, total=6, when="2027-01-02 9:00Z")
            case m.Contest():
                return replace(move, draw=False, reported=None, total=6, their_total=pick([2, 6]))
        return move


def duel(name="Ada", against="Bo", **more):
    return m.Contest(name, "Stealth", against, "Stealth", **more)


def paper_night():
    """Gives the host, Ada, feeds for her and then for Bo, and what rests on her paper."""
    host, ada, bo = table("falkenstein", "Ada", "Bo")
    feeds = [Feed(host, one.key, discreet) for one in (ada, bo) for discreet in (True, False)]
    gm = Player(host, "gm")
    gm.play(m.Join(gm="Gil"))
    host.play(m.Deal(["Ada"]), m.Deal(["Bo"], paper=True))
    host.play(m.Void("last", "too soon"), m.Deal(["Bo"], paper=True, packs=2))
    hers = [
        gm.play(m.Deal(["Ada"], paper=True)),
        host.play(m.Answer(host.play(challenge()), play="QC", when="2027-01-09")),
        opened := gm.play(duel(play="3H")),
        bo.play(m.Answer(opened, draw=True)),
        gm.play(challenge(total=14, when="2027-01-09 19:00Z")),
        host.play(duel("Bo", "Ada", total=9, their_total=12)),
        gm.play(duel(total=9, their_total=9, private=True)),
        host.play(duel(total=7, their_total=9, follows="last")),
        gm.play(m.Bank("Ada", "KC")),
    ]
    host.play(challenge("Bo", play=["2S", "2S"]), m.Void("last", "mistaken"))
    host.play(challenge("Bo", total=3), challenge("Bo", 4, redo="last"))
    ada.play(m.Answer(host.play(duel("Bo", "Ada", play=["4S", "4S", "5S"])), stand=True))
    host.play(m.CloseSession(), m.SubmitActions("Ada", "Spy.", "on that"))
    hers.append(host.play(m.ResolveAction("Ada", "Stealth", 9, use_card=True)))
    return host, ada, feeds, hers
