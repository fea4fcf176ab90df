"""Scripts that between them make each kind of entry that a host can, in each game."""

import shutil

from tests.support import FIXTURES

# All that release 1.0.0 can play.
VERSION_1 = {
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
_STORY = """
    note {0} "A letter waits for you."
    narrate "The lights go out."
"""
VERSION_2 = {
    "falkenstein": VERSION_1["falkenstein"]
    + _STORY.format("Zoë")
    + """
        answer last --stand
        contest Rupert Charm --stand --against Zoë --resist Fencing --redo last
        session close
        action submit Rupert actions.txt
        action resolve Rupert Perception --against Guard --resist Fencing
        rule last "Neither gives way."
        action answer Rupert "Nobody is at home."
        action close Rupert
        session open
        cut żółć
        deal Zoë --paper
        challenge Zoë Stealth --difficulty 9 --play QH
        challenge Rupert Charm --difficulty 9 --total 9 --when "2026-01-09 21:30"
        drop last
        contest Zoë Charm --against Rupert --resist Charm --total 8 --their-total 12
        void last --reason "the wrong slip"
        challenge Rupert Fencing --difficulty 11
        answer last --draw
    """,
    "dicepool": VERSION_1["dicepool"]
    + _STORY.format("Agathe")
    + """
        harm Agathe --psyche 1 --purpose "the face"
        roll Agathe Perception --private --purpose "read the letter"
        reveal last
        tell last Konrad
        roll Konrad Ride --blind
    """,
    "freeform": """
        character add Ann Dex=3 Attack=d20+Dex
        character add Bo --player "Seat 2"
        character add Orc --npc
        session open
        deck add fate --cards tarot
        deck add loot --cards loot.txt
        cut otter
        character set Bo Luck=1
        roll Ann Attack
        roll Ann -(4d6ro1!kh3 + d%) / 2 < 4dF
        rule last "She slips."
        roll Orc 8d10cs>=7 --blind
        roll Orc 6d10cs>=7 --redo last
        roll Bo 2d6! --reported 6,2,3
        deal --deck fate --cards 3
        draw Ann --deck fate --discard
        deal Ann --deck loot --cards 3
        tell last Bo
        play Ann goblin
        discard Ann goblin
        give Ann gold --to Bo
        void last --reason "not yet"
        draw Bo --deck loot --uncut
        draw Orc --deck fate --hidden --uncut
        reveal last
        pool Ann HP --set 10 --max 12 --min -2
        pool Ann HP --spend 3
        pool Ann HP --gain 9
        void last --reason "no potion"
        session close
        session open
        cut heron
    """
    + _STORY.format("Ann")
    + "roll Ann d20+Dex>=12 --blind",
}


def bring_files(cli):
    """Those that the scripts name."""
    shutil.copy(FIXTURES / "party.csv", cli.folder)
    (cli.folder / "actions.txt").write_text("Burgle the embassy.\n")
    (cli.folder / "loot.txt").write_text("2x Goblin\nGold\n")
    return cli
