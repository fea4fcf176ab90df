"""Makes the frozen files of a format: `python -m tests.support.freeze FOLDER`.

A folder that was released is never made again; a new format or ruleset version gets a new one.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.support import FIXTURES, Cli
from tests.support.club import Club

PROJECTIONS = ("hands", "pools", "outcomes", "sheets", "decks", "pending", "seats")
GAMES = {
    "falkenstein": """
        character add "Zoë d’Arc" Stealth=Great Fencing=Good clubs:Riding=Good --player "Seat 1"
        character add "Captain Rupert Thorne" Perception=Good Fencing=Good --player "Seat 2"
        character add "Palace Guard" Fencing=Good --npc
        session open
        shuffle ballroom
        cut otter
        deal
        contest Zoë Fencing --stand --against Guard --resist Fencing --private --purpose duel
        answer last --stand
        challenge Zoë Riding --difficulty 9 --draw --deck ballroom --follows last
        challenge Zoë Fencing --difficulty 10 --reported AS --once bell
        rule last "The rope holds."
        challenge Rupert Charm --difficulty 12 --draw
        challenge Rupert Courage --difficulty 8 --redo last
        draw Rupert --hidden
        tell last Zoë
        bank Zoë best
        character add Odile
        cut heron --for Odile
        session close
        events draw
        action submit Zoë actions.txt --card-use "on the burglary"
        action resolve Zoë Stealth --difficulty 14 --shift 1 --use-card
        reveal --session 1
        character rename Odile "Odile Varga"
        session open
        cut badger
        deal
        challenge Zoë Stealth --difficulty 13 --play best
        contest Rupert Fencing --play best --against Zoë --resist Fencing
    """,
    "dicepool": """
        character import party.csv
        character add Stranger Persuasion=3 "contact:Harbour master=owes a favour" Contacts=1 --npc
        trait Lodge --kind background --requires Status
        session open
        cut lantern
        harm Konrad --health 1
        check extended --who Ignaz --who Agathe --target 9 --rolls-total 3
        roll Ignaz Dexterity Mechanik --helper Konrad:Mechanik --virtue Greed:1 --check last
        check chase --quarry Konrad --pursuer Stranger
        roll Konrad Dexterity Ride --check last
        check end last
        check persuade Agathe --by Stranger --rolls 2
        roll Stranger Persuasion --reported 5,6,1 --check last
        willpower resist Agathe 1
        willpower sleep Agathe --hours 7
        roll Marguerite Perception --blind --purpose "a face at the window"
        roll Marguerite Perception --modifier 1 --redo last
        rule last "She sees nothing."
        roll Ignaz Perception Research --reported 1,4,2 --fear
        willpower spend Ignaz
        willpower indulge Ignaz Greed
        void last --reason "not needless"
        session close
        session open
        cut owl
        roll Agathe Perception Research --purpose "find the register"
    """,
}


def state_of(cli, *words):
    """Every projection, for the public and for the GM, and the grades and claims."""
    state = {}
    for viewer, flags in (("public", ()), ("gm", ("--gm",))):
        state[viewer] = {name: cli(f"show {name}", *flags, *words)[name] for name in PROJECTIONS}
        verdict = cli("verify", *flags, *words)
        state[viewer] |= {name: verdict[name] for name in ("receipt", "grades", "claims")}
    return state


def keep(cli, folder, name):
    shutil.copy(cli.ledger, folder / f"{name}.ledger")
    cli("export", folder / f"{name}.jsonl")
    (folder / f"{name}.state.json").write_text(json.dumps(state_of(cli)), "utf-8")


def freeze_table(work, folder, rules):
    cli = Cli(work / rules)
    shutil.copy(folder / "test-key.pem", cli.key)
    shutil.copy(FIXTURES / "party.csv", cli.folder)
    (cli.folder / "actions.txt").write_text("Burgle the embassy.\n")
    cli(f"init Frozen --rules {rules}")
    cli("run -", stdin=GAMES[rules])
    entry = cli("show outcomes")["outcomes"][-1]["entry"]
    cli(f"prove {entry} --out", folder / f"{rules}.proof.json")
    keep(cli, folder, rules)


def freeze_keyed(work, folder, rules):
    (work / "host").mkdir(parents=True)
    shutil.copy(folder / "test-key.pem", work / "host" / "key.pem")
    club = Club(work, rules)
    ada, bram, gm = club["Ada"], club["Bram"], club.seat("Second", "join --role gm Second")
    own = "roll {} Perception" if rules == "dicepool" else "draw {} --hidden"
    club.send(gm, "roll Ada Ride --blind" if rules == "dicepool" else "deal Ada")
    club.send(ada, "approve last")
    club.send(bram, "renew")
    club.send(bram, own.format("Bram"))
    held = club.post(bram, own.format("Bram"))
    club.host("harm Bram --health 1" if rules == "dicepool" else "shuffle")
    club.turns_away(held)
    club.host(own.format("Bram") + " --absent")
    club.send(bram, "cut heron")
    club.host("dismiss Second")
    backup = club.host.ledger.read_bytes()
    club.send(ada, own.format("Ada"))
    keep(club.host, folder, f"keyed-{rules}")
    if rules == "dicepool":
        (folder / "request.txt").write_text(club.post(ada, "roll Ada Ride"))
        shutil.copy(ada.ledger, folder / "player.ledger")
        shutil.copy(ada.key, folder / "test-player-key.pem")
        club.host.ledger.write_bytes(backup)
        for _ in range(3):
            club.host("roll Guard Ride --uncut")
        ada.fails(1, "import", club.export())
        shutil.copy(next(ada.folder.glob("fork-*")), folder / "fork.json")


def main(folder):
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as work:
        Cli(work)("key new --key", folder / "test-key.pem")
        for rules in GAMES:
            freeze_keyed(Path(work, f"keyed-{rules}"), folder, rules)
        for rules in GAMES:
            freeze_table(Path(work), folder, rules)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
