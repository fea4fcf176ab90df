"""Honest games for the browser's verifier, which between them have every kind of draw."""

import json
import random
from contextlib import suppress

import msgspec

from ledger import FairdealError, limits, load_key
from ledger.rules.events import Request
from tests.support import Cli
from tests.support.club import Club
from tests.support.forgery import Forger
from tests.support.random_play import RandomGM, opening_moves

CARDS = """
character add "Zoë d’Arc" Stealth=Good Fencing=Poor
character add Rupert Athletics=Good
character add Guard Perception=Good --npc
session open
cut otter
deal
challenge Zoë Stealth --difficulty 13 --draw --purpose "slip past"
challenge Zoë Fencing --difficulty 13 --draw --redo last
challenge Rupert Athletics --difficulty Great --play best
contest Zoë Stealth --play best --against Rupert --resist Perception
answer last --draw
challenge Zoë Fencing --difficulty 10 --reported AS
draw Guard
draw Rupert --hidden
character add Late
shuffle
draw Late --uncut
cut heron --for Late
draw Late
session close
cut badger
events draw
reveal --session 1
"""
DICE = """
character add Agathe Perception=3 Research=2
character add Konrad Dexterity=3 Ride=1
session open
cut fox --for Agathe
roll Agathe Perception --blind
roll Konrad Dexterity --uncut
roll Konrad Dexterity --modifier -4 --redo last
roll Konrad Dexterity Ride --redo last
roll Agathe Perception --modifier -5
roll Agathe Perception --blind
roll Agathe Perception Research --blind --redo last
reveal last
roll Agathe Perception --reported 1,2,3
roll Agathe Perception --purpose "read the cipher"
void last --reason mistaken
character set Konrad --npc
roll Konrad Ride --uncut
character add Old
character retire Old
session close
session open
roll Agathe Research
"""


def play(folder, rules, script):
    """The export of a game, in the folder of its host."""
    host = Cli(folder)
    host(f"init 'Winter Ball' --rules {rules}")
    host("run -", stdin=script)
    host("export log.jsonl")
    return host.folder / "log.jsonl"


def keyed_dice(folder):
    """Joint draws, an ask, a further GM, a refusal of each kind of roll, and a dismissal."""
    club = Club(folder, "dicepool")
    ada, bram = club["Ada"], club["Bram"]
    club.send(ada, "roll Ada Perception")
    club.send(ada, "roll Ada Perception --blind")
    club.send(ada, "cut heron")
    gm = club.seat("Second", "join --role gm")
    club.send(gm, "roll Ada Ride")
    club.send(ada, "approve last")
    club.send(gm, "roll Ada Ride --absent")
    posts = [club.post(bram, f"roll Bram Ride {how}") for how in ("", "--blind")]
    club.host("character set Bram Ride=3")
    for post in posts:
        club.turns_away(post)
    club.host("check extended --who Ada --target 9 --rolls-each 3")
    club.host("roll Ada Ride --check last")
    club.host("check end last")
    club.send(ada, "renew")
    club.send(ada, "roll Ada Ride")
    club.host("dismiss Bram")
    return club.export()


def keyed_cards(folder):
    """Hands by approval, and draws that come too late for the deck or for its free slots."""
    club = Club(folder, "falkenstein")
    ada, bram = club["Ada"], club["Bram"]
    club.host("deal Ada")
    club.send(ada, "approve last")
    club.host("challenge Ada Stealth --difficulty 13 --draw")
    club.send(ada, "approve last")
    club.host("challenge Ada Stealth --difficulty 13 --private")
    club.send(ada, "answer last --draw")
    club.send(ada, "contest Ada Stealth --play best --against Bram --resist Perception")
    club.host("answer last --draw")
    club.send(bram, "approve last")
    club.host("contest Ada Stealth --draw --against Guard --resist Perception --private")
    club.send(ada, "approve last")
    club.send(ada, "bank Ada best")
    post = club.post(bram, "draw Bram")
    club.host("run -", stdin="draw Guard\n" * 47)
    club.accept(post)
    post = club.post(bram, "draw Bram")
    club.host("shuffle")
    club.host.run("accept -", stdin=post)
    return club.export()


def random_game(rules, seed, turns, options=None):
    chance, gm = random.Random(seed), RandomGM(rules)
    host = Forger.new(rules, *opening_moves(rules), seed=seed, options=options)
    for _ in range(turns):
        with suppress(FairdealError):
            host.play(gm.move(chance, host.state, len(host.entries)))
    return host


def host_of(log):
    """The host of one of these games, who can now forge it."""
    key = log.parent / ("host/key.pem" if (log.parent / "host").exists() else "key.pem")
    return Forger(load_key(key), log.read_bytes().splitlines()[:-1])


def keys_beside(log):
    return {key.public: key for key in map(load_key, log.parent.glob("*/key.pem"))}


def sign_again(request, key):
    request.pop("sig", None)
    text = json.dumps(request, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    request["sig"] = key.sign(f"fairdeal/1 request\n{text}".encode())


def revealed(host, kinds=None):
    """Goes on to open every secret, or those of some kinds."""
    shares = [share for entry in host.entries for share in entry["body"].get("shares", ())]
    refs = [*dict.fromkeys(s["ref"] for s in shares if kinds is None or s["kind"] in kinds)]
    for start in range(0, len(refs), limits.SECRETS_PER_ENTRY):
        host.reveal(*refs[start : start + limits.SECRETS_PER_ENTRY])
    return host


def answer(host, request, veto=None):
    with host.desk() as desk:
        desk.answer(msgspec.convert(request, Request), seats=True, veto=veto)
